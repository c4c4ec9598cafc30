//! Learns what a new page calls things, by matching its figures to those of a catalog.
//!
//! There are three steps, and the caller adds each step's lessons to the vocabulary before the
//! next. [Labels](Learner::labels) make the page's tables readable. [Names](Learner::names) tie
//! their rows to records. [Words](Learner::words) make the remaining cells readable.
//!
//! Learning must change no meaning. A new name, key or word may be something new, so it is taken
//! for an old one only on a *translation*: a page for which the project has an *original*, which
//! is a source of the same revision in another language.

mod evidence;
mod fit;
mod grid;
mod known;
mod labels;
mod likeness;
mod matching;
mod names;
mod sample;
mod words;

use cotejo_model::Diagnostic;
use cotejo_parser::Format;
use serde::Serialize;

use self::known::Known;
use crate::{Compiled, Rules, Shape, SourcePage};

/// One thing learned.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Learned {
    /// `label` stands for `field`.
    Label { label: String, field: String },
    /// `label` heads the entities' names.
    NameLabel { label: String },
    /// `label` is to be left out.
    Ignored { label: String },
    /// The collection's tables stand under `heading`.
    Heading { heading: String },
    /// `printed` is another name of `name`.
    Name { printed: String, name: String },
    /// `printed` is another spelling of `value`, in a key or another `field` of text.
    Value {
        printed: String,
        field: String,
        value: String,
    },
    /// `name` is an entity that the catalog does not have yet.
    New { name: String },
    /// `spelling` is a way to write `unit`.
    Unit { spelling: String, unit: String },
    /// `words` mean "not applicable".
    NotApplicable { words: String },
    /// `words` mean "unlimited".
    Unlimited { words: String },
}

/// One thing learned about one collection.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lesson {
    /// The collection's name.
    pub collection: String,
    /// What was learned.
    pub learned: Learned,
}

impl Lesson {
    /// A lesson about this collection.
    pub fn new(shape: &Shape, learned: Learned) -> Self {
        Self {
            collection: shape.name.clone(),
            learned,
        }
    }
}

/// What a page's unknown names and keys turn out to be.
#[derive(Debug, Default)]
pub struct Names {
    /// Those that are settled.
    pub lessons: Vec<Lesson>,
    /// An error for each that a person must settle.
    pub questions: Vec<Diagnostic>,
}

/// A new page, and the catalog from which it learns.
pub struct Learner<'a> {
    page: &'a SourcePage,
    /// By collection.
    known: Vec<Known<'a>>,
}

impl<'a> Learner<'a> {
    /// `is_same_revision` says which of the catalog's sources the page is known to be as old as.
    pub fn new(
        rules: &Rules,
        catalog: &'a Compiled,
        page: &'a SourcePage,
        is_same_revision: impl Fn(&SourcePage) -> bool,
    ) -> Self {
        let is_original = |other: &&SourcePage| {
            other.source.locale != page.source.locale && is_same_revision(other)
        };
        let originals = catalog.pages.iter().filter(is_original).cloned().collect();

        Self {
            page,
            known: Known::all(rules, &catalog.release, originals),
        }
    }

    /// The labels and headings of the tables that hold the catalog's figures. A label that stays
    /// unknown is left for the reader to refuse.
    pub fn labels(&self, rules: &Rules) -> Vec<Lesson> {
        labels::learn(self, rules)
    }

    /// The names and keys that the catalog does not have.
    pub fn names(&self, rules: &Rules) -> Names {
        names::learn(self, rules)
    }

    /// The units and other words in cells that cannot be read.
    pub fn words(&self, rules: &Rules) -> Vec<Lesson> {
        words::learn(self, rules)
    }

    /// Whether the page has an original.
    fn is_translation(&self) -> bool {
        self.known.iter().any(|known| known.has_original)
    }

    /// A copy of the page to read, with any tables that only spaces separate. They are cut at the
    /// catalog's names, which the page alone could not vouch for.
    fn page_with_pastes(&self, rules: &Rules, any_label: bool) -> [SourcePage; 1] {
        let mut copy = self.page.clone();
        if Format::of(&copy.source.path) == Ok(Format::Text) {
            let is_known = |shape: &Shape, name: &str| {
                shape.canonical(name).is_some()
                    || !self.known[shape.index].named(shape, name).is_empty()
            };
            crate::pasted_tables(rules, &copy.document, &mut copy.page, &is_known, any_label);
        }
        [copy]
    }
}
