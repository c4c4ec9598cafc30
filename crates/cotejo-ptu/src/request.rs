//! One request in normalized tokens.

use cotejo_model::{Code, Decimal, Diagnostic};

use crate::exact::{product, sum};
use crate::sizing::too_large;
use crate::{CacheLifetime, Context, Offer, Weights, Workload};

/// The tokens of one class in a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TokenClass {
    /// `input`, `cached input`, `cache write`, `output`, `image input` or `image output`.
    pub name: &'static str,
    /// How many there are.
    pub tokens: Decimal,
    /// How many normalized tokens each counts as.
    pub weight: Decimal,
    /// Whether the user gave the weight.
    pub is_given: bool,
}

/// A request whose every token has a weight.
pub(crate) struct Request {
    pub classes: Vec<TokenClass>,
    pub normalized: Decimal,
}

/// A class of token, with the weights that it might take.
struct Unweighed {
    name: &'static str,
    tokens: Decimal,
    stated: Option<Decimal>,
    given: Option<Decimal>,
    /// The option that gives the weight.
    option: Option<&'static str>,
}

impl Request {
    /// Weighs the classes of token that the workload has. One that it lacks needs no weight.
    pub fn weigh(offer: &Offer, workload: &Workload, context: Context) -> Result<Self, Diagnostic> {
        let mut classes = Vec::new();
        let mut normalized = Decimal::ZERO;

        for class in classes_of(workload, offer.weights(context)).ok_or_else(too_large)? {
            if class.tokens.is_zero() {
                continue;
            }
            let Some(weight) = class.given.or(class.stated) else {
                return Err(unknown_weight(offer, &class, context));
            };

            normalized = product(class.tokens, weight)
                .and_then(|weighed| sum(normalized, weighed))
                .ok_or_else(too_large)?;
            classes.push(TokenClass {
                name: class.name,
                tokens: class.tokens.normalize(),
                weight: weight.normalize(),
                is_given: class.given.is_some(),
            });
        }

        Ok(Self {
            classes,
            normalized: normalized.normalize(),
        })
    }
}

fn classes_of(workload: &Workload, stated: Weights) -> Option<[Unweighed; 6]> {
    let share = |percent: Decimal| product(workload.prompt, percent / Decimal::ONE_HUNDRED);
    let uncached = Decimal::ONE_HUNDRED - workload.cache - workload.cache_write;

    Some([
        Unweighed {
            name: "input",
            tokens: share(uncached)?,
            stated: stated.input,
            given: None,
            option: None,
        },
        Unweighed {
            name: "cached input",
            tokens: share(workload.cache)?,
            stated: stated.cached,
            given: workload.cached_weight,
            option: Some("--cached-weight"),
        },
        Unweighed {
            name: "cache write",
            tokens: share(workload.cache_write)?,
            stated: match workload.cache_ttl {
                CacheLifetime::HalfHour => stated.write_30m,
                CacheLifetime::HalfDay => stated.write_12h,
            },
            given: workload.cache_write_weight,
            option: Some("--cache-write-weight"),
        },
        Unweighed {
            name: "output",
            tokens: workload.response,
            stated: stated.output,
            given: workload.output_weight,
            option: Some("--output-weight"),
        },
        Unweighed {
            name: "image input",
            tokens: workload.image_input,
            stated: stated.image_input,
            given: workload.image_input_weight,
            option: Some("--image-input-weight"),
        },
        Unweighed {
            name: "image output",
            tokens: workload.image_output,
            stated: stated.image_output,
            given: workload.image_output_weight,
            option: Some("--image-output-weight"),
        },
    ])
}

fn unknown_weight(offer: &Offer, class: &Unweighed, context: Context) -> Diagnostic {
    let qualifier = if context == Context::Long && offer.is_weighted() {
        "long-context "
    } else {
        ""
    };
    let message = format!(
        "no page states the {qualifier}{} weight of {}",
        class.name,
        offer.name()
    );
    let help = match class.option {
        Some(option) => format!("measure it, and pass it with `{option}`"),
        None => "add a page that has the model's token weights".into(),
    };
    Diagnostic::error(Code::UnknownWeight, message).help(help)
}
