//! `curated.yaml`: what people decide, each tied to the words of a source so that it can expire.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

/// Overrides, facts from prose, and removals.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Curated {
    /// Values that replace a cell of their source.
    pub overrides: Vec<Statement>,
    /// Values that their source states outside its tables.
    pub facts: Vec<Statement>,
    /// Entities that no longer exist.
    pub removals: Vec<Removal>,
}

/// The shapes in which YAML may give a text: `15` and `true` need no quotes.
#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it only describes the file to editors")]
enum Scalar {
    Text(String),
    Number(f64),
    Boolean(bool),
}

/// A value, and the words that back it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Statement {
    /// The collection.
    pub collection: String,
    /// The entities that it holds for, by any of their names.
    #[schemars(with = "Vec<Scalar>")]
    pub entities: Vec<String>,
    /// The value of each key, in a collection that has keys.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Scalar>")]
    pub keys: BTreeMap<String, String>,
    /// The field.
    pub field: String,
    /// The value as a cell would print it, or `not applicable`, or `not stated`.
    #[schemars(with = "Scalar")]
    pub value: String,
    /// The path of the source, as in `sources.yaml`.
    pub source: String,
    /// A few words that the source prints. An override quotes its own cell, and `""` an empty one.
    #[schemars(with = "Scalar")]
    pub quote: String,
    /// Why a person had to step in.
    pub reason: String,
}

/// Entities to drop from the catalog.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Removal {
    /// The collection.
    pub collection: String,
    /// The entities, by any of their names.
    #[schemars(with = "Vec<Scalar>")]
    pub entities: Vec<String>,
    /// The value of each key, to remove one record. Left out, all of an entity's records go.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Scalar>")]
    pub keys: BTreeMap<String, String>,
    /// The path of a source that announces the removal, if one does.
    pub source: Option<String>,
    /// A few words of that announcement.
    pub quote: Option<String>,
    /// Why they are gone.
    pub reason: String,
}
