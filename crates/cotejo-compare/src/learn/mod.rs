//! Learns what a page calls things, by matching its figures to those that a catalog already has.

mod grid;
mod labels;
mod names;

use cotejo_model::{Diagnostic, Document, Value};
use cotejo_parser::{Lexicon, Table};
use serde::Serialize;

use self::grid::Grid;

/// An answer that the vocabulary gives about a text.
pub type Lookup<'a, T> = Box<dyn Fn(&str) -> T + 'a>;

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
    pub label: Lookup<'a, Label>,
    /// The names in a header.
    pub names: Lookup<'a, Vec<String>>,
    /// The index of the entity that has a name.
    pub entity: Lookup<'a, Option<usize>>,
    /// Whether the vocabulary has a name, be it in the catalog yet or not.
    pub is_declared: Lookup<'a, bool>,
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

/// Learns from a page's tables: one lesson for each collection. A table teaches only the collection that it fits best.
pub fn learn(
    tables: &[Table],
    document: &Document,
    collections: &[Known],
    lexicon: &Lexicon,
) -> Vec<Lesson> {
    let mut by_collection: Vec<Vec<Grid>> = collections.iter().map(|_| Vec::new()).collect();
    for table in tables {
        let grids = collections
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(index, known)| Some((index, Grid::of(table, known, lexicon)?)));
        if let Some((index, grid)) =
            grids.max_by_key(|(index, grid)| grid.fit(&collections[*index]))
        {
            by_collection[index].push(grid);
        }
    }
    let lessons = by_collection
        .into_iter()
        .zip(collections)
        .map(|(grids, known)| {
            let (mut grids, mut lesson) = (grid::convincing(grids, known), Lesson::default());
            labels::settle(&mut grids, document, known, &mut lesson);
            names::settle(&grids, document, known, &mut lesson);
            grids
                .iter()
                .for_each(|grid| grid.learn_words(known, &mut lesson));
            lesson
        });
    lessons.collect()
}
