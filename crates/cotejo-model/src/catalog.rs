//! The reconciled catalog, as `catalog.json` and the releases store it.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use jiff::civil::Date;
use semver::Version;
use serde::{Deserialize, Serialize};

use crate::text::fold;
use crate::{Diagnostic, Document, Kind, Provenance, Source, Value, stored};

/// The format of catalogs and releases that this version writes, and the newest that it reads.
pub const FORMAT: u64 = 1;

/// Every entity and its values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    /// See [`FORMAT`].
    pub format: u64,
    /// The schema's name.
    pub name: String,
    /// Follows from the last release and the content.
    pub version: Version,
    /// The date of the newest source.
    pub as_of: Option<Date>,
    /// The sources, newest first, each with the date that it was given or printed.
    #[serde(default)]
    pub sources: Vec<Source>,
    /// The type and unit of each collection's fields.
    #[serde(default)]
    pub fields: IndexMap<String, IndexMap<String, FieldInfo>>,
    /// Each collection's records, by key.
    pub collections: IndexMap<String, BTreeMap<String, Record>>,
}

/// The part of a field's declaration that users of its values depend on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldInfo {
    /// The type.
    #[serde(rename = "type")]
    pub kind: Kind,
    /// The unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
}

/// One entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Its name.
    pub name: String,
    /// Whether the newest pages still list it.
    pub status: Status,
    /// The date of the source that decided it.
    pub as_of: Option<Date>,
    /// Its other names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// Its values; a field that is not stated has no entry.
    pub values: IndexMap<String, Value>,
}

impl Record {
    /// Its name, then its other names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name]
            .into_iter()
            .chain(&self.aliases)
            .map(String::as_str)
    }
}

/// Whether an entity is still on the pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The newest pages list it.
    Listed,
    /// A newer page dropped it, which need not mean that it is retired.
    Unlisted,
}

/// A catalog with its provenance, which holds each source's figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Release {
    /// The catalog.
    #[serde(flatten)]
    pub catalog: Catalog,
    /// Where its values came from.
    pub provenance: Provenance,
}

impl Catalog {
    /// Reads a `catalog.json` or a release.
    pub fn read(document: &Document) -> Result<Self, Diagnostic> {
        stored::read(document, FORMAT)
    }

    /// The key and record of the entity that has this name or alias.
    pub fn find(&self, collection: &str, name: &str) -> Option<(&str, &Record)> {
        let (records, wanted) = (self.collections.get(collection)?, fold(name));
        let by_any_name = || {
            records
                .iter()
                .find(|(_, record)| record.names().any(|name| fold(name) == wanted))
        };
        let (key, record) = records
            .get_key_value(&crate::text::key(name))
            .or_else(by_any_name)?;
        Some((key, record))
    }
}

impl Release {
    /// Reads a release.
    pub fn read(document: &Document) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct Rest {
            provenance: Provenance,
        }
        Ok(Self {
            catalog: Catalog::read(document)?,
            provenance: stored::read::<Rest>(document, FORMAT)?.provenance,
        })
    }
}
