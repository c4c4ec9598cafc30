//! What the catalog says about one model, in the terms that sizing needs.

use cotejo_model::text::suggest;
use cotejo_model::{Catalog, Code, Decimal, Diagnostic, Record, Status, Value};
use serde::{Deserialize, Serialize};

/// A type of provisioned deployment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deployment {
    /// Served from any region.
    Global,
    /// Served within a data zone.
    DataZone,
    /// Served from one region.
    Regional,
}

impl Deployment {
    /// Every type.
    pub const ALL: [Self; 3] = [Self::Global, Self::DataZone, Self::Regional];
}

impl std::fmt::Display for Deployment {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Global => "Global",
            Self::DataZone => "Data Zone",
            Self::Regional => "Regional",
        })
    }
}

/// The sizes in which a deployment comes, and what each PTU of it carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Terms {
    /// The fewest PTUs.
    pub minimum: u64,
    /// The step between sizes.
    pub increment: u64,
    /// Normalized tokens per minute.
    pub input_tpm_per_ptu: u64,
}

/// How many normalized tokens each class of token counts as; `None` where no page says.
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
}

/// One model of a catalog.
#[derive(Clone, Copy, Debug)]
pub struct Offer<'a> {
    /// Its key.
    pub key: &'a str,
    /// Its record.
    pub record: &'a Record,
    weights: Option<&'a Record>,
}

/// The collections of the PTU schema.
pub(crate) const MODELS: &str = "models";
const WEIGHTS: &str = "weights";
/// The shortest prompt that any page calls long context.
const USUAL_LONG_CONTEXT: u32 = 128_000;

impl<'a> Offer<'a> {
    /// Every model; none if the catalog is not about PTUs.
    pub fn all(catalog: &'a Catalog) -> impl Iterator<Item = Self> {
        let models = catalog.collections.get(MODELS).into_iter().flatten();
        let has_ptu_fields = models
            .clone()
            .any(|(_, record)| record.values.contains_key("input_tpm_per_ptu"));
        models
            .filter(move |_| has_ptu_fields)
            .map(|(key, record)| Self::new(catalog, key, record))
    }

    /// The model that has this name or alias.
    pub fn find(catalog: &'a Catalog, name: &str) -> Result<Self, Diagnostic> {
        let (key, record) = catalog.find(MODELS, name).ok_or_else(|| {
            let names = Self::all(catalog).flat_map(|offer| offer.record.names());
            Diagnostic::error(
                Code::UnknownModel,
                format!("the catalog has no model `{name}`"),
            )
            .help(suggest(name, names, "leave the model out to see them all"))
        })?;
        Ok(Self::new(catalog, key, record))
    }

    fn new(catalog: &'a Catalog, key: &'a str, record: &'a Record) -> Self {
        Self {
            key,
            record,
            weights: catalog
                .find(WEIGHTS, &record.name)
                .map(|(_, weights)| weights),
        }
    }

    /// A model from a record alone, as one page gives it.
    pub(crate) fn alone(key: &'a str, record: &'a Record) -> Self {
        Self {
            key,
            record,
            weights: None,
        }
    }

    pub(crate) fn number(&self, field: &str) -> Option<Decimal> {
        self.record.values.get(field)?.number()
    }

    /// The terms of a deployment type, or why there are none.
    pub fn terms(&self, deployment: Deployment) -> Result<Terms, Diagnostic> {
        let values = &self.record.values;
        let (own, shared) = match deployment {
            Deployment::Global => ("global_", "global_"),
            Deployment::DataZone => ("data_zone_", "global_"),
            Deployment::Regional => ("regional_", "regional_"),
        };
        let value = |own_field: &str, shared_field: String| {
            values
                .get(&format!("{own}{own_field}"))
                .or_else(|| values.get(&shared_field))
        };
        let figures = [
            value("min", format!("{shared}min")),
            value("increment", format!("{shared}increment")),
            value("input_tpm_per_ptu", "input_tpm_per_ptu".into()),
        ];
        let offered = values.get(&format!("{own}offered"));
        let is_withheld = offered.is_some_and(|offered| *offered != Value::Boolean(true))
            || figures.contains(&Some(&Value::NotApplicable));
        match figures.map(|figure| {
            u64::try_from(figure?.number()?)
                .ok()
                .filter(|&figure| figure > 0)
        }) {
            [Some(minimum), Some(increment), Some(input_tpm_per_ptu)] if !is_withheld => {
                Ok(Terms {
                    minimum,
                    increment,
                    input_tpm_per_ptu,
                })
            }
            _ => {
                let name = &self.record.name;
                let message = if is_withheld {
                    format!("{name} is not offered as a {deployment} deployment")
                } else {
                    format!("no page gives the {deployment} sizes of {name}")
                };
                Err(Diagnostic::error(Code::NotOffered, message)
                    .help("choose another deployment type or another model"))
            }
        }
    }

    /// The GPT generation that the name gives: 5 for `gpt-5.2`, and 3 for `gpt-35-turbo`.
    fn generation(&self) -> Option<u32> {
        let rest = self.key.strip_prefix("gpt-")?;
        rest.split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
            .map(|number| if number == 35 { 3 } else { number })
    }

    /// Whether the model has a weight for each class of token, be they in the catalog or not.
    pub fn is_weighted(&self) -> bool {
        self.weights.is_some() || self.generation().is_some_and(|generation| generation >= 6)
    }

    /// Whether it makes images, which another formula sizes.
    pub fn is_image_model(&self) -> bool {
        self.key.split('-').any(|word| word == "image")
    }

    /// Whether it is older than GPT-4o, so that large calls cost more than their tokens.
    pub fn minds_call_shape(&self) -> bool {
        self.generation() == Some(3) || self.key == "gpt-4" || self.key.starts_with("gpt-4-")
    }

    /// Whether the newest pages list it.
    pub fn is_listed(&self) -> bool {
        self.record.status == Status::Listed
    }

    /// The weights of short or long context.
    pub fn weights(&self, is_long: bool) -> Weights {
        let (one, ratio) = (Some(Decimal::ONE), self.number("output_ratio"));
        match (self.weights, ratio) {
            (Some(weights), _) => {
                let weight = |class| {
                    weights
                        .values
                        .get(&format!(
                            "{}_{class}",
                            if is_long { "long" } else { "short" }
                        ))?
                        .number()
                };
                let [input, cached, write_30m, write_12h, output] = [
                    "input",
                    "cached_input",
                    "cache_write_30m",
                    "cache_write_12h",
                    "output",
                ]
                .map(weight);
                Weights {
                    input,
                    cached,
                    write_30m,
                    write_12h,
                    output,
                }
            }
            _ if self.is_weighted() && is_long => Weights::default(),
            // With a single ratio, cached input is free and a cache write is ordinary input.
            (None, Some(_)) if !self.is_weighted() => Weights {
                input: one,
                cached: Some(Decimal::ZERO),
                write_30m: one,
                write_12h: one,
                output: ratio,
            },
            (None, _) => Weights {
                input: one,
                output: ratio,
                ..Weights::default()
            },
        }
    }

    /// The prompt size above which a page says that context is long.
    pub fn stated_long_context(&self) -> Option<Decimal> {
        self.number("long_context_tokens")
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

    /// The share of requests, and the output tokens per second, of its latency target.
    pub fn latency(&self) -> Option<(Decimal, Decimal)> {
        self.number("latency_percent")
            .zip(self.number("latency_tps"))
    }
}
