//! Why each value is what it is. It holds no line numbers, so that an edit to prose changes nothing.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::Value;
use crate::change::present;

/// The trail of each entity, by collection and key.
pub type Provenance = IndexMap<String, BTreeMap<String, Trail>>;

/// What the sources say about one entity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    /// The name that each source prints, by the source's path.
    pub names: IndexMap<String, String>,
    /// How each field was decided.
    pub fields: IndexMap<String, Decision>,
}

/// How one value was decided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// The rule that decided.
    pub rule: Rule,
    /// The reason that `curated.yaml` gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What each source prints, newest first.
    pub sources: Vec<Witness>,
}

/// A way to decide a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// Only one source has it.
    OnlySource,
    /// Every source that has it agrees.
    Unanimous,
    /// The newest source outranks older ones that differ.
    Newest,
    /// Only an older source has it, and that describes the same revision.
    Carried,
    /// Only an older source has it, and that describes another revision; so it is not stated.
    NotCarried,
    /// An override in `curated.yaml`.
    Override,
    /// A fact in `curated.yaml`.
    Fact,
    /// No source lists the entity any more, so the last release's value stands.
    LastRelease,
}

impl Rule {
    /// The name that JSON uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::OnlySource => "only-source",
            Self::Unanimous => "unanimous",
            Self::Newest => "newest",
            Self::Carried => "carried",
            Self::NotCarried => "not-carried",
            Self::Override => "override",
            Self::Fact => "fact",
            Self::LastRelease => "last-release",
        }
    }

    /// The rule in a few words.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::OnlySource => "only one source has it",
            Self::Unanimous => "all sources agree",
            Self::Newest => "the newest source decides",
            Self::Carried => "carried from an older source that agrees on every shared field",
            Self::NotCarried => {
                "only a source of another revision has it, and revisions are never mixed"
            }
            Self::Override => "overridden in curated.yaml",
            Self::Fact => "quoted in curated.yaml",
            Self::LastRelease => "kept from the last release",
        }
    }
}

/// What one source prints for one value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Witness {
    /// The source's path.
    pub source: String,
    /// Where it stands against the catalog.
    pub stance: Stance,
    /// The text of the cell, or the quoted words.
    pub printed: String,
    /// What the text means, if it states anything.
    #[serde(
        default,
        deserialize_with = "present",
        skip_serializing_if = "Option::is_none"
    )]
    pub value: Option<Value>,
    /// Whether the text had to be repaired to be read.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repaired: bool,
    /// The footnotes of the cell and its labels.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// Where a source stands against the catalog's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stance {
    /// It gives the same value.
    Agrees,
    /// It is older and gives another.
    Stale,
    /// Its cell states nothing.
    Silent,
    /// Its cell cannot be read.
    Unreadable,
    /// An override replaces its cell.
    Overridden,
}

impl Stance {
    /// The name that JSON uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Agrees => "agrees",
            Self::Stale => "stale",
            Self::Silent => "silent",
            Self::Unreadable => "unreadable",
            Self::Overridden => "overridden",
        }
    }
}
