//! How many normalized tokens each class of token counts as.

use cotejo_model::{Decimal, Record};

use super::{IMAGE_FACTORS, Offer, WEIGHTS, number};
use crate::Context;
use crate::exact::product;

/// The shortest prompt that any page calls long context.
const USUAL_LONG_CONTEXT: u32 = 128_000;

/// From this GPT generation on, a model has a weight for each class of token.
const FIRST_WEIGHTED_GENERATION: u32 = 6;

/// The weight of each class of token; `None` where no page says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weights {
    /// Input that does not touch the cache.
    pub input: Option<Decimal>,
    /// Input read from the cache.
    pub cached: Option<Decimal>,
    /// Input written to the cache for thirty minutes.
    pub write_30m: Option<Decimal>,
    /// Input written to the cache for twelve hours.
    pub write_12h: Option<Decimal>,
    /// Output.
    pub output: Option<Decimal>,
    /// An image sent to an image model.
    pub image_input: Option<Decimal>,
    /// An image that an image model makes.
    pub image_output: Option<Decimal>,
}

/// The two factors of Microsoft's formula for an image model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageFactors {
    /// How many text input tokens one image input token counts as.
    pub image_to_text: Decimal,
    /// How many image input tokens one image output token counts as.
    pub output_ratio: Decimal,
}

impl<'a> Offer<'a> {
    /// The weights of short or long context.
    pub fn weights(&self, context: Context) -> Weights {
        if let Some(table) = self.weight_table() {
            return weights_in(table, context);
        }

        // One input token is the unit, except in the long context of a weighted model.
        let unit = Weights {
            input: Some(Decimal::ONE),
            ..Weights::default()
        };
        if let Some(factors) = self.image_factors() {
            return Weights {
                image_input: Some(factors.image_to_text),
                image_output: product(factors.image_to_text, factors.output_ratio),
                ..unit
            };
        }

        let output = self.output_ratio();
        if self.is_weighted() && context == Context::Long {
            return Weights::default();
        }
        if self.is_weighted() || output.is_none() {
            return Weights { output, ..unit };
        }

        // With a single ratio, cached input is free and a cache write is ordinary input.
        Weights {
            cached: Some(Decimal::ZERO),
            write_30m: Some(Decimal::ONE),
            write_12h: Some(Decimal::ONE),
            output,
            ..unit
        }
    }

    /// Whether the model has a weight for each class of token, be they in the catalog or not.
    pub fn is_weighted(&self) -> bool {
        self.weight_table().is_some() || self.generation() >= Some(FIRST_WEIGHTED_GENERATION)
    }

    /// Whether it makes images.
    pub fn is_image_model(&self) -> bool {
        self.key.split('-').any(|word| word == "image") || self.image_factors().is_some()
    }

    /// The factors of an image model, if a page gives them.
    pub fn image_factors(&self) -> Option<ImageFactors> {
        let record = self.records_in(IMAGE_FACTORS).next()?;
        Some(ImageFactors {
            image_to_text: number(record, "image_to_text")?,
            output_ratio: number(record, "image_output_ratio")?,
        })
    }

    /// The prompt size above which a page says that context is long.
    pub fn stated_long_context(&self) -> Option<Decimal> {
        number(self.record, "long_context_tokens")
    }

    /// The prompt size above which context is, or may be, long.
    pub(crate) fn long_above(&self) -> Decimal {
        self.stated_long_context()
            .unwrap_or(USUAL_LONG_CONTEXT.into())
    }

    /// Whether the weights of a large prompt depend on a threshold that no page gives.
    pub(crate) fn asks_context(&self) -> bool {
        self.is_weighted() && self.stated_long_context().is_none()
    }

    pub(crate) fn output_ratio(&self) -> Option<Decimal> {
        number(self.record, "output_ratio")
    }

    fn weight_table(&self) -> Option<&'a Record> {
        self.records_in(WEIGHTS).next()
    }
}

fn weights_in(table: &Record, context: Context) -> Weights {
    let prefix = match context {
        Context::Short => "short",
        Context::Long => "long",
    };
    let weight = |class: &str| number(table, &format!("{prefix}_{class}"));

    Weights {
        input: weight("input"),
        cached: weight("cached_input"),
        write_30m: weight("cache_write_30m"),
        write_12h: weight("cache_write_12h"),
        output: weight("output"),
        ..Weights::default()
    }
}
