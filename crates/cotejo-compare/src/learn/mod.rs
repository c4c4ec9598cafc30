//! Learns what a page calls things, by matching its figures to those that a catalog already has.

mod grid;
mod labels;
mod names;

use cotejo_model::{Diagnostic, Document, Value};
use cotejo_parser::{Lexicon, Table};
use serde::Serialize;

use self::grid::Grid;

/// What is known of one collection.
pub struct Known<'a> {
    /// Its name.
    pub collection: &'a str,
    /// What its labels can stand for, in the order of the rows.
    pub slots: Vec<KnownSlot>,
    /// Its entities, in the order of the pages.
    pub entities: Vec<KnownEntity>,
    /// Whether it has one entity, whose tables are name/value pairs.
    pub is_single: bool,
    /// What a label stands for.
    pub label: &'a dyn Fn(&str) -> Label,
    /// The names in a header.
    pub names: &'a dyn Fn(&str) -> Vec<String>,
    /// The index of the entity that has a name.
    pub entity: &'a dyn Fn(&str) -> Option<usize>,
    /// Whether the vocabulary has a name, be it in the catalog yet or not.
    pub is_declared: &'a dyn Fn(&str) -> bool,
}

/// A field, or several that share a cell.
pub struct KnownSlot {
    /// Its name in the schema.
    pub name: String,
    /// The unit of its last figure.
    pub unit: Option<String>,
}

/// An entity and its figures.
pub struct KnownEntity {
    /// Its name.
    pub name: String,
    /// For each slot, what each revision gives its fields.
    pub values: Vec<Vec<Vec<Value>>>,
}

/// What the vocabulary says of a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// It stands for the slot at this index.
    Slot(usize),
    /// It heads the names.
    Name,
    /// It is left out.
    Ignored,
    /// Nothing.
    Unknown,
}

/// One thing learned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Learned {
    /// `label` stands for `field`.
    Label { label: String, field: String },
    /// `label` heads the entities' names.
    NameLabel { label: String },
    /// `label` is to be left out.
    Ignored { label: String },
    /// `printed` is another name of `name`.
    Name { printed: String, name: String },
    /// `name` is an entity that the catalog does not have yet.
    New { name: String },
    /// `spelling` is a way to write `unit`.
    Unit { spelling: String, unit: String },
    /// `words` mean "not applicable".
    NotApplicable { words: String },
}

/// What a page teaches about one collection, and what it leaves open.
#[derive(Debug, Default)]
pub struct Lesson {
    /// What is settled.
    pub learned: Vec<Learned>,
    /// An error for each thing that a person must settle.
    pub questions: Vec<Diagnostic>,
}

impl Lesson {
    fn note(&mut self, item: Learned) {
        if !self.learned.contains(&item) {
            self.learned.push(item);
        }
    }
}

/// Learns from a page's tables.
pub fn learn(tables: &[Table], document: &Document, known: &Known, lexicon: &Lexicon) -> Lesson {
    let mut grids =
        grid::of_collection(tables.iter().filter_map(|table| Grid::of(table, known, lexicon)).collect(), known);
    let mut lesson = Lesson::default();
    labels::settle(&mut grids, document, known, &mut lesson);
    names::settle(&grids, document, known, &mut lesson);
    grids.iter().for_each(|grid| grid.learn_words(known, &mut lesson));
    lesson
}
