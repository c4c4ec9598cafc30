//! What a user says about their traffic.

use cotejo_model::{Code, Decimal, Diagnostic};
use cotejo_parser::numeral;
use serde::{Deserialize, Serialize};

/// The shape of a mean request.
#[derive(Clone, Copy, Debug, Default)]
pub struct Workload {
    /// Prompt tokens.
    pub prompt: Decimal,
    /// Response tokens.
    pub response: Decimal,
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
}

/// How long a cache write lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Context {
    /// The usual ones.
    Short,
    /// Those of long context.
    Long,
}

/// A kind of number that users give, with the bound that catches nonsense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    /// Requests per minute, tokens or PTUs.
    Count,
    /// A share of the prompt.
    Percent,
    /// The weight of a class of token.
    Weight,
    /// A price.
    Price,
}

impl Amount {
    /// The most decimal places in an amount.
    pub const PLACES: u32 = 6;

    /// The greatest amount of this kind.
    pub fn most(self) -> Decimal {
        match self {
            Self::Count => 100_000_000.into(),
            Self::Price => 10_000_000.into(),
            Self::Percent => 100.into(),
            Self::Weight => 1000.into(),
        }
    }

    /// Reads a number as people type it, in any notation that has one meaning.
    pub fn parse(self, text: &str) -> Result<Decimal, String> {
        let bare = text
            .trim()
            .trim_end_matches(if self == Self::Percent { "%" } else { " " })
            .trim_end()
            .replace('_', "");
        let (sign, digits) = bare
            .strip_prefix('-')
            .map_or((Decimal::ONE, bare.as_str()), |digits| {
                (Decimal::NEGATIVE_ONE, digits)
            });
        let mut readings: Vec<Decimal> = numeral(digits).map(|(value, _)| sign * value).collect();
        // In a share, a weight or a price, a point is a decimal point; only a count is ever grouped with one.
        if self != Self::Count && !digits.contains(',') && readings.len() > 1 {
            readings.remove(0);
        }
        match readings[..] {
            [value] => self.check(value),
            [grouped, fraction] => Err(format!(
                "`{text}` may be {grouped} or {}; write it with no thousands separator",
                fraction.normalize()
            )),
            _ => Err(format!(
                "`{text}` is not a number; write it like 1500 or 2.5"
            )),
        }
    }

    /// Reads a number of PTUs, which is whole, so that `1,000` has one meaning.
    pub fn parse_ptu(text: &str) -> Result<u64, String> {
        let whole = numeral(text.trim())
            .map(|(value, _)| value)
            .find(|value| value.fract().is_zero() && !value.is_zero());
        let refusal = || {
            format!(
                "`{text}` is not a number of PTUs; give a whole number from 1 to {}",
                Self::Count.most()
            )
        };
        whole
            .filter(|ptu| *ptu <= Self::Count.most())
            .and_then(|ptu| ptu.try_into().ok())
            .ok_or_else(refusal)
    }

    /// Checks the bounds.
    pub fn check(self, value: Decimal) -> Result<Decimal, String> {
        if value < Decimal::ZERO || value > self.most() {
            Err(format!(
                "{value} is out of range; give a number from 0 to {}",
                self.most()
            ))
        } else if value.normalize().scale() > Self::PLACES {
            Err(format!(
                "{value} is too fine; give at most {} decimal places",
                Self::PLACES
            ))
        } else {
            Ok(value.normalize())
        }
    }
}

impl Workload {
    /// Checks that the figures make sense, alone and together.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let counts = [("prompt", self.prompt), ("response", self.response)]
            .map(|(name, count)| (name, Amount::Count, Some(count)));
        let shares = [("cache", self.cache), ("cache write", self.cache_write)]
            .map(|(name, share)| (name, Amount::Percent, Some(share)));
        let weights = [
            self.output_weight,
            self.cached_weight,
            self.cache_write_weight,
        ]
        .map(|weight| ("weight", Amount::Weight, weight));
        for (name, kind, value) in counts.into_iter().chain(shares).chain(weights) {
            value
                .map(|value| kind.check(value))
                .transpose()
                .map_err(|why| Diagnostic::error(Code::Workload, format!("{name}: {why}")))?;
        }
        if self.cache + self.cache_write > Decimal::ONE_HUNDRED {
            let message = format!(
                "the cache reads {}% of the prompt and writes {}%, which is more than all of it",
                self.cache, self.cache_write
            );
            return Err(
                Diagnostic::error(Code::Workload, message).help("lower one of the two shares")
            );
        }
        Ok(())
    }
}
