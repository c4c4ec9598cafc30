//! What each source gets wrong, has out of date or lacks, in no language yet.

use std::collections::HashSet;

use cotejo_model::text::fold;
use cotejo_model::{Decision, Rule, Source, Stance, Witness};
use indexmap::IndexMap;

use super::evidence::remark;
use crate::Input;
use crate::outline::{Chapter, Entity, Outline, Row};

/// The faults of each source, by its path.
pub(crate) struct Audit<'a>(pub(super) IndexMap<&'a str, Faults<'a>>);

pub(super) struct Faults<'a> {
    pub source: &'a Source,
    /// Values that a newer source has changed.
    pub stale: Vec<Cell<'a>>,
    /// Cells that had to be repaired, overridden or passed over.
    pub damaged: Vec<Cell<'a>>,
    pub renamed: Vec<Renamed<'a>>,
    /// What newer sources list and it does not, in collections that it supplies.
    pub missing: Vec<Subject<'a>>,
    /// What it lists and newer sources have dropped.
    pub dropped: Vec<Subject<'a>>,
    /// By collection and field, how many of its records have a value that it has no cell for.
    pub lacking: IndexMap<(&'a str, &'a str), usize>,
}

/// A record, or all the records of an entity.
pub(super) struct Subject<'a> {
    pub collection: &'a str,
    pub key: String,
}

pub(super) struct Cell<'a> {
    pub collection: &'a str,
    pub row: Row<'a>,
    pub field: &'a str,
    pub witness: &'a Witness,
}

pub(super) struct Renamed<'a> {
    pub collection: &'a str,
    pub row: Row<'a>,
    pub printed: &'a str,
}

impl<'a> Audit<'a> {
    pub fn new(input: Input<'a>, outline: &Outline<'a>) -> Self {
        let sources = input.release.catalog.sources.iter();
        let mut audit = Self(
            sources
                .map(|one| (one.path.as_str(), Faults::new(one)))
                .collect(),
        );

        for chapter in outline.chapters.values() {
            let rows = chapter.rows.iter().filter(|row| is_current(row));
            for row in rows.clone() {
                audit.note_values(chapter, *row);
            }

            let suppliers: HashSet<&str> = rows
                .flat_map(|row| row.trail.names.keys())
                .map(|path| &**path)
                .collect();
            for path in suppliers {
                if let Some(faults) = audit.0.get_mut(path) {
                    faults.note_names(chapter);
                }
            }
        }
        audit
    }

    fn note_values(&mut self, chapter: &Chapter<'a>, row: Row<'a>) {
        let collection = chapter.name;
        for (field, decision) in row.trail.fields.iter() {
            let field: &str = field;
            let is_stated = decision
                .sources
                .iter()
                .any(|witness| witness.value.is_some());

            // What a page printed before it was replaced is no fault of the page that stands now.
            let standing = decision
                .sources
                .iter()
                .filter(|witness| witness.as_of.is_none());
            for witness in standing.filter(|witness| remark(witness).is_some()) {
                let Some(faults) = self.0.get_mut(witness.source.as_str()) else {
                    continue;
                };

                let cell = Cell {
                    collection,
                    row,
                    field,
                    witness,
                };
                match witness.stance {
                    Stance::Silent if !is_stated => {}
                    Stance::Stale => faults.stale.push(cell),
                    _ => faults.damaged.push(cell),
                }
            }

            if decision.sources.len() < row.trail.names.len() && row.value(field).is_some() {
                self.note_lack(collection, row, field, decision);
            }
        }
    }

    /// Counts a value against each source that lists its record and has no cell for it.
    fn note_lack(&mut self, collection: &'a str, row: Row, field: &'a str, decision: &Decision) {
        // A fact comes from prose, so no table is expected to have it.
        if decision.rule == Rule::Fact {
            return;
        }

        for path in row.trail.names.keys() {
            if decision
                .sources
                .iter()
                .all(|witness| *witness.source != **path)
                && let Some(faults) = self.0.get_mut(&**path)
            {
                *faults.lacking.entry((collection, field)).or_default() += 1;
            }
        }
    }
}

impl<'a> Faults<'a> {
    fn new(source: &'a Source) -> Self {
        Self {
            source,
            stale: Vec::new(),
            damaged: Vec::new(),
            renamed: Vec::new(),
            missing: Vec::new(),
            dropped: Vec::new(),
            lacking: IndexMap::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.stale.is_empty()
            && self.damaged.is_empty()
            && self.renamed.is_empty()
            && self.missing.is_empty()
            && self.dropped.is_empty()
            && self.lacking.is_empty()
    }

    fn note_names(&mut self, chapter: &Chapter<'a>) {
        let source = self.source;
        let printed = |row: &Row<'a>| row.trail.names.get(source.path.as_str());

        for entity in &chapter.entities {
            self.missing.extend(subjects(chapter, entity, |row| {
                printed(row).is_none() && !row.is_unlisted() && row.record.as_of > source.as_of
            }));
            self.dropped.extend(subjects(chapter, entity, |row| {
                printed(row).is_some() && row.is_unlisted()
            }));

            let mut rows = chapter.rows_of(entity).iter().filter(|row| is_current(row));
            if let Some((row, printed)) = rows.find_map(|row| Some((*row, printed(row)?)))
                && **printed != *row.record.name
                && fold(printed) != fold(&row.record.name)
            {
                self.renamed.push(Renamed {
                    collection: chapter.name,
                    row,
                    printed,
                });
            }
        }
    }
}

/// The entity if the test holds for all its records, and else each record for which it holds.
fn subjects<'a>(
    chapter: &Chapter<'a>,
    entity: &Entity,
    test: impl Fn(&Row<'a>) -> bool,
) -> Vec<Subject<'a>> {
    let subject = |key: &str| Subject {
        collection: chapter.name,
        key: key.into(),
    };
    let rows = chapter.rows_of(entity);
    let found: Vec<&Row> = rows
        .iter()
        .filter(|row| test(row) && is_current(row))
        .collect();
    if found.len() == rows.len() {
        return vec![subject(&entity.key)];
    }
    found.into_iter().map(|row| subject(row.key)).collect()
}

/// A trail from the last release tells what the pages said then, not what they say now.
fn is_current(row: &Row) -> bool {
    row.trail
        .fields
        .values()
        .all(|decision| decision.rule != Rule::LastRelease)
}
