//! The context of the changelog.

use cotejo_model::{Change, ChangeKind, Revision, Value};
use indexmap::IndexSet;
use serde_json::{Value as Json, json};

use super::View;
use super::mention::Room;
use crate::naming::humanize;
use crate::outline::Chapter;

impl View<'_> {
    /// An entry for each version, newest first.
    pub fn changelog(&self) -> Json {
        let mut room = Room::new(self.medium);
        let history = self.publication.input.history.iter();
        history
            .map(|revision| self.entry(revision, &mut room))
            .collect()
    }

    fn entry(&self, revision: &Revision, room: &mut Room) -> Json {
        let is_quiet = revision.changes.is_empty()
            && revision.fields_added.is_empty()
            && revision.fields_removed.is_empty()
            && revision.fields_retyped.is_empty();
        let mut entry = json!({
            "version": revision.version,
            "as_of": self.date(revision.as_of),
            "fields_added": revision.fields_added,
            "fields_removed": revision.fields_removed,
            "fields_retyped": revision.fields_retyped,
            "quiet": is_quiet,
        });

        let collections = revision
            .changes
            .chunk_by(|one, next| one.collection == next.collection);
        entry["collections"] = collections
            .map(|changes| self.section(revision, changes, room))
            .collect();
        entry["omitted"] = room
            .take_omitted()
            .map(|count| self.notation.count(count))
            .into();
        entry
    }

    /// The changes of one version to one collection.
    fn section(&self, revision: &Revision, changes: &[Change], room: &mut Room) -> Json {
        let collection: &str = &changes[0].collection;
        let chapter = self.publication.outline.chapters.get(collection);
        let title = chapter.map_or_else(
            || humanize(collection),
            |one| self.naming(one).title.clone(),
        );
        let mut section = json!({ "title": title });

        let changed: Vec<&Change> = changes
            .iter()
            .filter(|change| change.field().is_some())
            .collect();
        let changed = room.fit(&changed).iter();
        section["changed"] = changed
            .filter_map(|change| self.changed(chapter, change))
            .collect();

        for (list, kind) in [
            ("removed", ChangeKind::Removed),
            ("unlisted", ChangeKind::Unlisted),
            ("relisted", ChangeKind::Relisted),
            ("added", ChangeKind::Added),
        ] {
            let of_kind = changes.iter().filter(|change| change.kind == kind);
            let keys: IndexSet<&str> = of_kind
                .map(|change| subject(chapter, revision, change))
                .collect();
            let mut keys = Vec::from_iter(keys);
            keys.sort_by_cached_key(|key| chapter.and_then(|chapter| chapter.entity_index(key)));

            section[list] = room
                .fit(&keys)
                .iter()
                .map(|key| self.listed(collection, key))
                .collect();
        }
        section
    }

    fn changed(&self, chapter: Option<&Chapter>, change: &Change) -> Option<Json> {
        let ChangeKind::Changed { field, old, new } = &change.kind else {
            return None;
        };

        let text = |value: &Option<Value>| match chapter {
            Some(chapter) => self.value_of_field(chapter, field, value.as_ref()),
            None => self.notation.value(value.as_ref(), 0),
        };
        let mention = self.mention(&change.collection, &change.entity);
        Some(json!({
            "name": mention.name,
            "link": mention.link,
            "label": chapter.map_or_else(|| humanize(field).into(), |one| self.label(one, field)),
            "old": text(old),
            "new": text(new),
        }))
    }
}

/// The key of what a change is about. An entity that comes with many records is named once.
fn subject<'a>(chapter: Option<&'a Chapter>, revision: &Revision, change: &'a Change) -> &'a str {
    if change.kind == ChangeKind::Added
        && let Some(chapter) = chapter
        && let Some(index) = chapter.entity_index(&change.entity)
        && let entity = &chapter.entities[index]
        && entity
            .since
            .is_some_and(|since| since.version == revision.version)
    {
        return &entity.key;
    }
    &change.entity
}
