//! `curated.yaml`: what people decide, each tied to the words of a source so that it can expire.

use serde::Deserialize;

/// Overrides, facts from prose, and removals.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Curated {
    /// Values that replace a cell of their source.
    pub overrides: Vec<Statement>,
    /// Values that their source states outside its tables.
    pub facts: Vec<Statement>,
    /// Entities that no longer exist.
    pub removals: Vec<Removal>,
}

/// A value, and the words that back it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statement {
    /// The collection.
    pub collection: String,
    /// The entities that it holds for, by any of their names.
    pub entities: Vec<String>,
    /// The field.
    pub field: String,
    /// The value as a cell would print it, or `not applicable`, or `not stated`.
    pub value: String,
    /// The path of the source, as in `sources.yaml`.
    pub source: String,
    /// A few words that the source prints.
    pub quote: String,
    /// Why a person had to step in.
    pub reason: String,
}

/// Entities to drop from the catalog.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Removal {
    /// The collection.
    pub collection: String,
    /// The entities, by any of their names.
    pub entities: Vec<String>,
    /// The path of a source that announces the removal, if one does.
    pub source: Option<String>,
    /// A few words of that announcement.
    pub quote: Option<String>,
    /// Why they are gone.
    pub reason: String,
}
