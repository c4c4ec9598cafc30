//! What the catalog says about one model, in the terms that sizing needs.
//!
//! This module alone knows the names of the PTU schema's collections and fields. A project may
//! lack any collection but the models.

mod cautions;
mod regions;
mod weights;

use cotejo_model::text::{fold, quote, suggest};
use cotejo_model::{Catalog, Code, Decimal, Diagnostic, Record, Status, Value, iso_date};
use serde::Serialize;

pub use self::regions::{known_regions, region_id};
pub use self::weights::{ImageFactors, Weights};
use crate::{Deployment, Terms};

pub(crate) const MODELS: &str = "models";
const WEIGHTS: &str = "weights";
const IMAGE_FACTORS: &str = "image_factors";
const AVAILABILITY: &str = "availability";

/// How Fireworks' ids begin, in lower case.
const FIREWORKS_PREFIX: &str = "fw-";

/// Who sells a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Seller {
    /// Azure itself.
    Azure,
    /// Fireworks, on Microsoft Foundry.
    Fireworks,
}

impl std::fmt::Display for Seller {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Azure => "Azure",
            Self::Fireworks => "Fireworks",
        })
    }
}

/// A model's share of requests that are faster than a speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Latency {
    /// The share of requests.
    pub percent: Decimal,
    /// Output tokens per second.
    pub tps: Decimal,
}

/// One model of a catalog.
#[derive(Clone, Copy, Debug)]
pub struct Offer<'a> {
    /// Its key.
    pub key: &'a str,
    /// Its record.
    pub record: &'a Record,
    /// The catalog, for the model's records in other collections.
    catalog: Option<&'a Catalog>,
    /// The version that the user named, if they did.
    version: Option<&'a Value>,
    /// Whether the user's name for it says who sells it.
    is_seller_named: bool,
}

impl<'a> Offer<'a> {
    /// Every model; none if the catalog is not about PTUs.
    pub fn all(catalog: &'a Catalog) -> impl Iterator<Item = Self> {
        let has_throughput = |record: &Record| record.values.contains_key("input_tpm_per_ptu");
        let models = catalog.collections.get(MODELS);

        models
            .filter(|models| models.values().any(has_throughput))
            .into_iter()
            .flatten()
            .map(|(key, record)| Self::new(catalog, key, record))
    }

    /// The model that has this name or alias. The name may end in a version, as in Azure's API:
    /// `gpt-4o-2024-08-06`.
    pub fn find(catalog: &'a Catalog, name: &str) -> Result<Self, Diagnostic> {
        if let Some((key, record)) = catalog.find(MODELS, name) {
            return Ok(Self {
                is_seller_named: is_fireworks_id(name),
                ..Self::new(catalog, key, record)
            });
        }

        if let Some((model, version)) = split_version(name)
            && let Some((key, record)) = catalog.find(MODELS, model)
        {
            return Self::new(catalog, key, record).in_version(version);
        }

        let names = Self::all(catalog).flat_map(|offer| offer.record.names());
        let help = suggest(name, names, "`cotejo size` with no model lists them all");
        let message = format!("the catalog has no model {}", quote(name));
        Err(Diagnostic::error(Code::UnknownModel, message).help(help))
    }

    /// A model from a record alone, as one page gives it.
    pub(crate) fn alone(key: &'a str, record: &'a Record) -> Self {
        Self {
            key,
            record,
            catalog: None,
            version: None,
            is_seller_named: false,
        }
    }

    fn new(catalog: &'a Catalog, key: &'a str, record: &'a Record) -> Self {
        Self {
            catalog: Some(catalog),
            ..Self::alone(key, record)
        }
    }

    fn in_version(self, wanted: &str) -> Result<Self, Diagnostic> {
        // Where the sizing page names a version, its figures are for that one alone.
        let versions = match self.record.values.get("version") {
            Some(sized) => vec![sized],
            None => self.versions_in_regions(),
        };
        let version = versions.iter().find(|known| known.to_string() == wanted);
        if let Some(&version) = version {
            return Ok(Self {
                version: Some(version),
                ..self
            });
        }

        let name = self.name();
        let known: Vec<String> = versions.iter().map(ToString::to_string).collect();
        let help = if known.is_empty() {
            format!("no page gives its versions, so write `{name}` alone")
        } else {
            format!("the pages have {}", known.join(", "))
        };
        let message = format!("the catalog has no version {wanted} of {name}");
        Err(Diagnostic::error(Code::UnknownModel, message).help(help))
    }

    /// Its name in the catalog.
    pub fn name(&self) -> &'a str {
        &self.record.name
    }

    /// Whether the newest pages list it.
    pub fn is_listed(&self) -> bool {
        self.record.status == Status::Listed
    }

    /// Who sells it, if a page or its id says.
    pub fn seller(&self) -> Option<Seller> {
        let stated = self.record.values.get("seller").map(Value::to_string);
        match stated.as_deref() {
            Some("Azure") => Some(Seller::Azure),
            Some("Fireworks") => Some(Seller::Fireworks),
            _ if self.record.names().any(is_fireworks_id) => Some(Seller::Fireworks),
            _ => None,
        }
    }

    /// The id by which Fireworks' page names it.
    pub(crate) fn fireworks_id(&self) -> Option<&'a str> {
        self.record.names().find(|name| is_fireworks_id(name))
    }

    /// The terms of a deployment type, or why there are none.
    pub fn terms(&self, deployment: Deployment) -> Result<Terms, Diagnostic> {
        let value = |field: &str| self.record.values.get(field);
        let throughput = value("input_tpm_per_ptu");
        let (offered, figures) = match deployment {
            Deployment::Global => (
                value("global_offered"),
                [value("global_min"), value("global_increment"), throughput],
            ),
            Deployment::DataZone => (
                value("data_zone_offered"),
                [
                    value("data_zone_min").or(value("global_min")),
                    value("data_zone_increment").or(value("global_increment")),
                    value("data_zone_input_tpm_per_ptu").or(throughput),
                ],
            ),
            Deployment::Regional => (
                value("regional_offered"),
                [
                    value("regional_min"),
                    value("regional_increment"),
                    throughput,
                ],
            ),
        };

        let name = self.name();
        let refuse = |message: String| {
            Err(Diagnostic::error(Code::NotOffered, message)
                .help("choose another deployment type or another model"))
        };
        let is_unticked = offered.is_some_and(|offered| *offered != Value::Boolean(true));
        if is_unticked || figures.contains(&Some(&Value::NotApplicable)) {
            return refuse(format!(
                "{name} is not offered as a {deployment} deployment"
            ));
        }

        match figures.map(positive_count) {
            [Some(minimum), Some(increment), Some(input_tpm_per_ptu)] => Ok(Terms {
                minimum,
                increment,
                input_tpm_per_ptu,
            }),
            _ => refuse(format!("no page gives the {deployment} sizes of {name}")),
        }
    }

    /// Its latency target.
    pub fn latency(&self) -> Option<Latency> {
        Some(Latency {
            percent: number(self.record, "latency_percent")?,
            tps: number(self.record, "latency_tps")?,
        })
    }

    /// The GPT generation that the name gives: 5 for `gpt-5.2`, and 3 for `gpt-35-turbo`.
    fn generation(&self) -> Option<u32> {
        let rest = self.key.strip_prefix("gpt-")?;
        match rest.split(|c: char| !c.is_ascii_digit()).next()? {
            "35" => Some(3),
            digits => digits.parse().ok(),
        }
    }

    /// The model's records in another collection.
    fn records_in(&self, collection: &str) -> impl Iterator<Item = &'a Record> + use<'a> {
        let name = fold(self.name());
        let records = self
            .catalog
            .and_then(|catalog| catalog.collections.get(collection));

        records
            .into_iter()
            .flat_map(|records| records.values())
            .filter(move |record| fold(&record.name) == name)
    }
}

fn number(record: &Record, field: &str) -> Option<Decimal> {
    record.values.get(field)?.number()
}

fn positive_count(value: Option<&Value>) -> Option<u64> {
    let count = u64::try_from(value?.number()?).ok()?;
    (count > 0).then_some(count)
}

fn is_fireworks_id(name: &str) -> bool {
    name.to_lowercase().starts_with(FIREWORKS_PREFIX)
}

/// Cuts `gpt-4o-2024-08-06` into the model and its version.
fn split_version(name: &str) -> Option<(&str, &str)> {
    let (model, version) = name.split_at_checked(name.len().checked_sub("YYYY-MM-DD".len())?)?;
    iso_date(version)?;
    Some((model.trim_end_matches(['-', ',', ':', '@', ' ']), version))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{catalog, offer};

    #[test]
    fn a_name_may_end_in_a_version_that_the_pages_have() {
        assert_eq!(offer("gpt-5.2-2025-12-11").key, "gpt-5.2");
        assert_eq!(offer("gpt-4o-2024-08-06").key, "gpt-4o");

        let refusal = Offer::find(catalog(), "gpt-4o-2023-01-01").unwrap_err();
        assert_eq!(
            refusal.help.unwrap(),
            "the pages have 2024-08-06, 2024-11-20"
        );
    }

    #[test]
    fn a_misspelt_name_gets_a_suggestion() {
        let refusal = Offer::find(catalog(), "gpt-6-sool").unwrap_err();
        assert_eq!(refusal.code, Code::UnknownModel);
        assert_eq!(refusal.help.unwrap(), "did you mean `gpt-6-sol`?");
    }

    #[test]
    fn data_zone_has_the_global_terms_unless_it_has_its_own() {
        let minimum = |name| offer(name).terms(Deployment::DataZone).unwrap().minimum;
        assert_eq!(minimum("gpt-5.2"), 15);
        assert_eq!(minimum("DeepSeek v3.2"), 320);
    }

    #[test]
    fn a_type_that_is_unticked_or_has_no_sizes_is_refused() {
        let message = |deployment| offer("FW-Kimi-K3").terms(deployment).unwrap_err().message;
        assert!(message(Deployment::DataZone).contains("is not offered"));
        assert!(message(Deployment::Regional).contains("no page gives"));
    }

    #[test]
    fn the_seller_comes_from_the_field_or_else_the_id() {
        assert_eq!(offer("gpt-5.2").seller(), Some(Seller::Azure));
        assert_eq!(offer("FW-Kimi-K3").seller(), Some(Seller::Fireworks));
        assert_eq!(offer("gpt-4-turbo").seller(), None);
    }
}
