//! `sources.yaml`: the pages to read.

use jiff::civil::Date;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{iso_date, yaml};

/// One page of the documentation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// Relative to `docs-src/`; the extension gives the format.
    pub path: String,
    /// The page's language.
    pub locale: String,
    /// The date of the revision that the page translates.
    #[serde(default, deserialize_with = "optional_date")]
    pub as_of: Option<Date>,
    /// The collections to read from it, each of which it must yield. Left out, it must yield some collection.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub supplies: Option<Vec<String>>,
    /// Whether the page is no translation. It cannot lag, so a download may date it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub original: bool,
    /// Where `update` downloads it from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

impl Source {
    /// Whether the text has the shape of a language tag, which also makes it a safe folder name.
    pub fn is_locale(text: &str) -> bool {
        let mut parts = text.split(['-', '_']);
        parts.next().is_some_and(|first| {
            matches!(first.len(), 2 | 3) && first.bytes().all(|b| b.is_ascii_alphabetic())
        }) && parts.all(|part| {
            matches!(part.len(), 2..=8) && part.bytes().all(|b| b.is_ascii_alphanumeric())
        })
    }

    /// Reads a declared date, which is always `YYYY-MM-DD` so that day and month cannot swap.
    pub fn parse_date(text: &str) -> Result<Date, String> {
        iso_date(text).ok_or_else(|| format!("`{text}` is not a date; write it as YYYY-MM-DD"))
    }
}

fn optional_date<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Date>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Declared(#[serde(deserialize_with = "date")] Date);

    fn date<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Date, D::Error> {
        yaml::parsed(deserializer, Source::parse_date)
    }
    Ok(Option::<Declared>::deserialize(deserializer)?.map(|declared| declared.0))
}
