//! What a source says, in a form in which two copies of it can be compared.

use std::collections::BTreeMap;

use cotejo_model::{Rule, Source, Value};
use cotejo_reconcile::{Compiled, SourcePage};

/// All that a catalog takes from one source, quoted facts included.
#[derive(PartialEq)]
pub(super) struct Statements<'a>(BTreeMap<Subject<'a>, Statement<'a>>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Subject<'a> {
    collection: &'a str,
    record: &'a str,
    /// `None` for the record's name.
    field: Option<&'a str>,
}

#[derive(PartialEq)]
enum Statement<'a> {
    Listed,
    Value(&'a Value),
    /// A cell that has no value.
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
                    // What the last release remembers of a page is not on the page.
                    let mut witnesses = decision.sources.iter().filter(|witness| {
                        *witness.source == source.path && witness.as_of.is_none()
                    });
                    if decision.rule != Rule::LastRelease
                        && let Some(witness) = witnesses.next()
                    {
                        let statement = match &witness.value {
                            Some(value) => Statement::Value(value),
                            None => Statement::Text(witness.printed.as_str()),
                        };
                        statements.insert(subject(Some(field.as_str())), statement);
                        statements.insert(subject(None), Statement::Listed);
                    }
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

    fn collections(&self) -> std::collections::BTreeSet<&str> {
        self.0.keys().map(|subject| subject.collection).collect()
    }
}

/// All the text of a page's tables: headings, captions, cells, footers and footnotes.
pub(super) fn table_texts(page: &SourcePage) -> Vec<String> {
    let mut texts = Vec::new();
    for table in &page.page.tables {
        let rows = table.rows.iter().flatten();
        let cells = table.caption.iter().chain(rows).chain(&table.footer);

        texts.extend(table.path.iter().map(|heading| heading.text.to_string()));
        texts.extend(cells.map(|cell| cell.shown().to_string()));
        texts.extend(table.footnotes().map(|(_, text)| text.to_owned()));
    }
    texts
}
