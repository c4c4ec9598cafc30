//! The words that a project adds to the built-in ones.

use indexmap::IndexMap;
use serde::Deserialize;

/// Words that belong to a language rather than to a catalog.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Words {
    /// Whole cells that mean "not applicable".
    pub not_applicable: Vec<String>,
    /// Words that open a pointer to another place.
    pub see: Vec<String>,
    /// Headers of a row or column of sums, which is no entity.
    pub total: Vec<String>,
    /// Whole cells that mean yes.
    pub yes: Vec<String>,
    /// Whole cells that mean no.
    pub no: Vec<String>,
    /// Words that multiply the number before them, by their factor.
    pub scales: IndexMap<u64, Vec<String>>,
    /// The spellings of each unit.
    pub units: IndexMap<String, Vec<String>>,
    /// Numbers written as words, by their value.
    pub numbers: IndexMap<u64, Vec<String>>,
    /// The names of the months, by their number.
    pub months: IndexMap<i8, Vec<String>>,
}
