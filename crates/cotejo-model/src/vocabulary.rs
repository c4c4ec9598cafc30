//! `vocabulary.yaml`: what the pages call things.

use indexmap::IndexMap;
use serde::Deserialize;

use crate::{Pattern, Words};

/// Labels, names and words in any language.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Vocabulary {
    /// The terms of each collection.
    pub collections: IndexMap<String, Terms>,
    /// Additions to the built-in words.
    pub words: Words,
}

/// What the pages call one collection's fields and entities.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Terms {
    /// The labels of each field or compound, by locale. Every label counts in every locale.
    pub labels: IndexMap<String, IndexMap<String, Vec<String>>>,
    /// Labels of the row or column that holds the entities' names.
    pub name_labels: Vec<String>,
    /// Labels of rows and columns to leave out.
    pub ignore: Vec<String>,
    /// The headings that its tables stand under. Left out, its labels alone decide which tables are its own.
    pub headings: Vec<String>,
    /// Words around a name in a header, such as `{name} token cost`.
    pub headers: Vec<Pattern>,
    /// Each entity's name, and its other names.
    pub names: IndexMap<String, Vec<String>>,
}
