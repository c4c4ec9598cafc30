//! The catalog's versions.

use cotejo_model::{Change, ChangeKind};
use serde::Serialize;

use super::View;

#[derive(Serialize)]
pub(super) struct Entry<'a> {
    version: String,
    as_of: Option<String>,
    fields_added: &'a [String],
    fields_removed: &'a [String],
    fields_retyped: &'a [String],
    collections: Vec<Section<'a>>,
    /// Whether only notes or sources changed.
    quiet: bool,
}

#[derive(Default, Serialize)]
struct Section<'a> {
    title: String,
    added: Vec<&'a str>,
    removed: Vec<&'a str>,
    unlisted: Vec<&'a str>,
    relisted: Vec<&'a str>,
    changed: Vec<Changed<'a>>,
}

#[derive(Serialize)]
struct Changed<'a> {
    name: &'a str,
    label: String,
    old: String,
    new: String,
}

impl<'a> View<'a> {
    pub(super) fn changelog(&self) -> Vec<Entry<'a>> {
        let entries = self.input.history.iter().map(|revision| Entry {
            version: revision.version.to_string(),
            as_of: revision.as_of.map(|date| date.to_string()),
            fields_added: &revision.fields_added,
            fields_removed: &revision.fields_removed,
            fields_retyped: &revision.fields_retyped,
            collections: revision
                .changes
                .chunk_by(|one, next| one.collection == next.collection)
                .map(|changes| self.section(changes))
                .collect(),
            quiet: revision.changes.len()
                + revision.fields_added.len()
                + revision.fields_removed.len()
                + revision.fields_retyped.len()
                == 0,
        });
        entries.collect()
    }

    fn section(&self, changes: &'a [Change]) -> Section<'a> {
        let mut section = Section {
            title: self.title(&changes[0].collection),
            ..Section::default()
        };
        for Change {
            kind,
            collection,
            entity,
        } in changes
        {
            let record = self
                .input
                .release
                .catalog
                .collections
                .get(collection)
                .and_then(|records| records.get(entity));
            let name = record.map_or(entity, |record| &record.name);
            match kind {
                ChangeKind::Added => section.added.push(name),
                ChangeKind::Removed => section.removed.push(name),
                ChangeKind::Unlisted => section.unlisted.push(name),
                ChangeKind::Relisted => section.relisted.push(name),
                ChangeKind::Changed { field, old, new } => {
                    let [old, new] = [old, new].map(|value| self.writer.value(value.as_ref()));
                    section.changed.push(Changed {
                        name,
                        label: self.label(collection, field),
                        old,
                        new,
                    });
                }
            }
        }
        section
    }
}
