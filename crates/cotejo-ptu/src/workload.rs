//! What a user says about their traffic.

use cotejo_model::{Code, Decimal, Diagnostic};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Amount;

/// The shape of a mean request.
#[derive(Clone, Copy, Debug, Default)]
pub struct Workload {
    /// Prompt tokens; for an image model, those of the text.
    pub prompt: Decimal,
    /// Response tokens.
    pub response: Decimal,
    /// Image tokens sent to an image model.
    pub image_input: Decimal,
    /// Image tokens that an image model makes.
    pub image_output: Decimal,
    /// The percentage of the prompt that is read from the cache.
    pub cache: Decimal,
    /// The percentage of the prompt that is written to the cache.
    pub cache_write: Decimal,
    /// How long a cache write lasts.
    pub cache_ttl: CacheLifetime,
    /// Whether the prompt is long context; left out, its size decides.
    pub context: Option<Context>,
    /// A weight for output tokens, in place of the catalog's.
    pub output_weight: Option<Decimal>,
    /// A weight for cached input, in place of the catalog's.
    pub cached_weight: Option<Decimal>,
    /// A weight for cache writes, in place of the catalog's.
    pub cache_write_weight: Option<Decimal>,
    /// A weight for image input, in place of the catalog's.
    pub image_input_weight: Option<Decimal>,
    /// A weight for image output, in place of the catalog's.
    pub image_output_weight: Option<Decimal>,
}

/// How long a cache write lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
pub enum CacheLifetime {
    /// Thirty minutes.
    #[default]
    #[serde(rename = "30m")]
    HalfHour,
    /// Twelve hours.
    #[serde(rename = "12h")]
    HalfDay,
}

/// Which weights a prompt takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Context {
    /// The usual ones.
    Short,
    /// Those of long context.
    Long,
}

impl Workload {
    /// Checks that the figures make sense, alone and together.
    pub fn check(&self) -> Result<(), Diagnostic> {
        check_amount("prompt", Amount::Count, self.prompt)?;
        check_amount("response", Amount::Count, self.response)?;
        check_amount("image input", Amount::Count, self.image_input)?;
        check_amount("image output", Amount::Count, self.image_output)?;
        check_amount("cache", Amount::Percent, self.cache)?;
        check_amount("cache write", Amount::Percent, self.cache_write)?;

        let weights = [
            self.output_weight,
            self.cached_weight,
            self.cache_write_weight,
            self.image_input_weight,
            self.image_output_weight,
        ];
        for weight in weights.into_iter().flatten() {
            check_amount("weight", Amount::Weight, weight)?;
        }

        if self.cache + self.cache_write > Decimal::ONE_HUNDRED {
            let message = format!(
                "the cache reads {}% of the prompt and writes {}%, which is more than all of it",
                self.cache, self.cache_write
            );
            let refusal = Diagnostic::error(Code::Workload, message);
            return Err(refusal.help("lower one of the two shares"));
        }
        Ok(())
    }

    /// Whether a request has image tokens.
    pub(crate) fn has_images(&self) -> bool {
        !self.image_input.is_zero() || !self.image_output.is_zero()
    }
}

pub(crate) fn check_amount(name: &str, kind: Amount, value: Decimal) -> Result<(), Diagnostic> {
    match kind.check(value) {
        Ok(_) => Ok(()),
        Err(why) => Err(Diagnostic::error(Code::Workload, format!("{name}: {why}"))),
    }
}
