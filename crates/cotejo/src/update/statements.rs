//! What a source says, in a form in which two copies of it can be compared.

use std::collections::{BTreeMap, BTreeSet};

use cotejo_model::{Decision, Rule, Source, Stance, Value, Witness};
use cotejo_reconcile::Compiled;

/// All that a catalog takes from one source, quoted facts included.
#[derive(PartialEq)]
pub(super) struct Statements<'a>(BTreeMap<Subject<'a>, Statement<'a>>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Subject<'a> {
    collection: &'a str,
    record: &'a str,
    /// `None` for the record itself.
    field: Option<&'a str>,
}

#[derive(PartialEq)]
enum Statement<'a> {
    Listed,
    Value(&'a Value),
    /// The text of a cell that cannot be read.
    Text(&'a str),
}

impl<'a> Statements<'a> {
    pub fn of(compiled: &'a Compiled, source: &Source) -> Self {
        let mut statements = BTreeMap::new();
        for (collection, trails) in &compiled.release.provenance {
            for (record, trail) in trails {
                let subject = |field| Subject {
                    collection,
                    record,
                    field,
                };

                for (field, decision) in trail.fields.iter() {
                    let Some(witness) = witness_of(source, decision) else {
                        continue;
                    };
                    statements.insert(subject(None), Statement::Listed);

                    // How a cell words that it states nothing is no figure.
                    let statement = match &witness.value {
                        Some(value) => Statement::Value(value),
                        None if witness.stance == Stance::Silent => continue,
                        None => Statement::Text(witness.printed.as_str()),
                    };
                    statements.insert(subject(Some(field.as_str())), statement);
                }
            }
        }
        Self(statements)
    }

    /// Whether it speaks of everything that another does.
    pub fn covers(&self, other: &Self) -> bool {
        other.0.keys().all(|subject| self.0.contains_key(subject))
    }

    /// Whether it speaks of every collection that another does.
    pub fn has_collections_of(&self, other: &Self) -> bool {
        other.collections().is_subset(&self.collections())
    }

    fn collections(&self) -> BTreeSet<&str> {
        self.0.keys().map(|subject| subject.collection).collect()
    }
}

/// What the source's page says today. What a release remembers of it is not on the page.
fn witness_of<'a>(source: &Source, decision: &'a Decision) -> Option<&'a Witness> {
    let is_current = |witness: &&Witness| *witness.source == source.path && witness.as_of.is_none();
    let witness = decision.sources.iter().find(is_current);
    witness.filter(|_| decision.rule != Rule::LastRelease)
}

/// All the text of a source's tables: headings, captions, cells, footers and footnotes.
pub(super) fn table_texts(compiled: &Compiled, source: &Source) -> Vec<String> {
    let pages = compiled
        .pages
        .iter()
        .filter(|page| page.source.path == source.path);

    let mut texts = Vec::new();
    for table in pages.flat_map(|page| &page.page.tables) {
        texts.extend(table.path.iter().map(|heading| heading.text.to_string()));
        texts.extend(table.cells().map(|cell| cell.shown().to_string()));
        texts.extend(table.footnotes().map(|(_, text)| text.to_owned()));
    }
    texts
}
