//! An entity's own part of the site: its values and their sources, its notes and its history.

use std::collections::HashMap;

use cotejo_model::text::clip;
use cotejo_model::{ChangeKind, Decision, Rule, Stance, Witness};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::View;
use super::evidence::decisions;
use crate::escape::push_html;
use crate::language::Language;
use crate::outline::{Chapter, Entity, Event, Row, Slice};
use crate::site::Fill::{self, Markup, Text};
use crate::site::version_anchor;
use crate::slots::{Piece, pieces};

/// A longer note stands whole only once on a page, however many entities have it.
pub(super) const SHORT_NOTE: usize = 200;

/// How many other collections an entity links to.
pub(super) const MOST_NAMESAKES: usize = 6;

/// A footnote or a curator's reason, and the fields that it is about.
#[derive(Serialize)]
pub(super) struct Note<'a> {
    label: String,
    /// Empty where the language is not known.
    locale: &'a str,
    text: &'a str,
}

impl<'a> View<'a> {
    pub(super) fn html_entities(&self, slice: &Slice) -> String {
        let chapter = self.chapter(slice);
        let mut html = String::new();
        let mut long_notes = HashMap::new();

        for entity in &chapter.entities[slice.entities.clone()] {
            let rows = chapter.rows_of(entity);
            let fills = [
                Text(&chapter.anchor(entity)),
                Text(&self.search_text(chapter, entity)),
                Text(self.name(chapter, entity)),
                Markup(&self.unlisted_tag(rows.iter().all(Row::is_unlisted))),
                Markup(&self.facts(chapter, entity)),
                Markup(&self.evidence(chapter, entity)),
                Markup(&self.html_notes(chapter, entity, &mut long_notes)),
                Markup(&self.history(chapter, entity)),
            ];
            self.publication.parts.entity.write(&mut html, fills);
        }
        html
    }

    /// Its names but the one that is shown.
    pub(super) fn other_names(&self, chapter: &'a Chapter, entity: &Entity) -> Vec<&'a str> {
        let shown = self.name(chapter, entity);
        let names = chapter.rows_of(entity)[0].record.names();
        names.filter(|name| *name != shown).collect()
    }

    /// The sentences below its name.
    fn facts(&self, chapter: &'a Chapter, entity: &Entity) -> String {
        let rows = chapter.rows_of(entity);
        let mut facts = String::new();

        if let Some(date) = self.date(rows.iter().filter_map(|row| row.record.as_of).max()) {
            self.write_sentence(&mut facts, &["sources", "as_of"], Text(&date));
        }
        if let Some(since) = entity.since {
            let version = since.version.to_string();
            self.write_sentence(&mut facts, &["sources", "added_in"], Text(&version));
        }

        let names = self.other_names(chapter, entity).join(", ");
        if !names.is_empty() {
            self.write_sentence(&mut facts, &["sources", "aliases"], Text(&names));
        }
        let namesakes = self.namesakes(chapter, entity).join(", ");
        if !namesakes.is_empty() {
            self.write_sentence(&mut facts, &["sources", "also_in"], Markup(&namesakes));
        }
        if chapter.has_keys() && rows.iter().any(Row::is_unlisted) {
            self.write_sentence(&mut facts, &["legend_unlisted"], Text(""));
        }
        facts
    }

    /// Appends wording that has at most one slot.
    fn write_sentence(&self, html: &mut String, path: &[&str], fill: Fill) {
        if !html.is_empty() {
            html.push(' ');
        }
        for piece in pieces(self.language.word(path)) {
            match (piece, fill) {
                (Piece::Words(markup), _) | (Piece::Slot(_), Markup(markup)) => {
                    html.push_str(markup)
                }
                (Piece::Slot(_), Text(text)) => push_html(html, text),
            }
        }
    }

    /// A link to the entity of the same name in each other collection.
    fn namesakes(&self, chapter: &Chapter, entity: &Entity) -> Vec<String> {
        let indices = self
            .publication
            .namesakes
            .get(&*entity.key)
            .into_iter()
            .flatten();
        let others = indices
            .filter(|index| **index != chapter.index)
            .take(MOST_NAMESAKES);

        let mut links = Vec::new();
        for other in others.map(|index| &self.publication.outline.chapters[*index]) {
            if let Some(index) = other.entity_index(&entity.key) {
                let fills = [
                    Text(&self.link(other, index)),
                    Text(&self.naming(other).title),
                ];
                links.push(self.publication.parts.link.fill(fills));
            }
        }
        links
    }

    /// The notes of these records, each once.
    pub(super) fn notes(&self, chapter: &'a Chapter, rows: &[Row<'a>]) -> Vec<Note<'a>> {
        /// Where a note applies.
        #[derive(Default)]
        struct Uses<'a> {
            locale: &'a str,
            fields: IndexSet<&'a str>,
            records: IndexSet<&'a str>,
        }

        let mut uses: IndexMap<&str, Uses> = IndexMap::new();
        for row in rows {
            for (field, decision) in decisions(chapter, *row) {
                for (locale, text) in self.notes_of(decision) {
                    let found = uses.entry(text).or_insert(Uses {
                        locale,
                        ..Uses::default()
                    });
                    found.fields.insert(field);
                    found.records.insert(row.key);
                }
            }
        }

        let note = |(text, uses): (&'a str, Uses<'a>)| {
            let labels = uses.fields.iter().map(|field| self.label(chapter, field));
            let mut label = labels.collect::<Vec<_>>().join(", ");
            if uses.records.len() < rows.len() {
                let records = uses.records.iter().filter_map(|key| chapter.row(key));
                let keys: Vec<String> = records.map(|row| self.keys(chapter, &row)).collect();
                label = format!("{label} ({})", keys.join("; "));
            }
            Note {
                label,
                locale: uses.locale,
                text,
            }
        };
        uses.into_iter().map(note).collect()
    }

    /// The curator's reason and the footnotes of one value, each after its locale.
    fn notes_of(&self, decision: &'a Decision) -> Vec<(&'a str, &'a str)> {
        let mut notes = Vec::new();
        if decision.rule == Rule::NotCarried {
            return notes;
        }

        if let Some(reason) = &decision.reason {
            notes.push(("", &**reason));
        }
        if let Some(witness) = self.annotating_source(decision) {
            let locale = self.locale_of(witness);
            notes.extend(witness.notes.iter().map(|text| (locale, text.as_str())));
        }
        notes
    }

    /// The source whose footnotes are shown: one that decided, or a translation of it.
    fn annotating_source(&self, decision: &'a Decision) -> Option<&'a Witness> {
        if decision
            .sources
            .iter()
            .all(|witness| witness.notes.is_empty())
        {
            return None;
        }

        let in_force = decision
            .sources
            .iter()
            .filter(|witness| witness.stance != Stance::Stale);
        let newest = self.date_of(in_force.clone().next()?);
        let deciding = in_force
            .clone()
            .find(|one| self.date_of(one) == newest && !one.notes.is_empty())?;

        // The reader's language, or else the catalog's first.
        let translations = in_force.filter(|one| one.notes.len() == deciding.notes.len());
        let in_language = |language: &Language| {
            translations
                .clone()
                .find(|one| language.is(self.locale_of(one)))
        };
        in_language(self.language)
            .or_else(|| in_language(&self.publication.editions[0].language))
            .or(Some(deciding))
    }

    fn locale_of(&self, witness: &Witness) -> &'a str {
        let source = self.sources.get(witness.source.as_str());
        source.map_or("", |source| &source.locale)
    }

    /// `long_notes` has the identifier of each long note that is on the page so far.
    fn html_notes(
        &self,
        chapter: &'a Chapter,
        entity: &Entity,
        long_notes: &mut HashMap<&'a str, String>,
    ) -> String {
        let parts = &self.publication.parts;
        let mut html = String::new();
        for Note {
            label,
            locale,
            text,
        } in self.notes(chapter, chapter.rows_of(entity))
        {
            let (label, locale) = (Text(&label), Text(locale));
            if text.len() <= SHORT_NOTE {
                parts.note.write(&mut html, [label, locale, Text(text)]);
            } else if let Some(id) = long_notes.get(text) {
                let start = clip(text, SHORT_NOTE / 3);
                parts
                    .note_again
                    .write(&mut html, [Text(id), label, locale, Text(&start)]);
            } else {
                let id = format!("{}.note-{}", chapter.name, long_notes.len() + 1);
                parts
                    .long_note
                    .write(&mut html, [Text(&id), label, locale, Text(text)]);
                long_notes.insert(text, id);
            }
        }
        html
    }

    /// What has happened to it since it was added, newest first.
    fn history(&self, chapter: &Chapter, entity: &Entity) -> String {
        if entity.events.is_empty() {
            return String::new();
        }

        let parts = &self.publication.parts;
        let mut events = String::new();
        let versions = entity
            .events
            .chunk_by(|one, next| one.revision.version == next.revision.version);
        for event in versions.rev().flatten() {
            let version = &event.revision.version;
            let fills = [
                Text(&format!("changelog.html#{}", version_anchor(version))),
                Text(&version.to_string()),
                Text(&self.describe(chapter, entity, event)),
            ];
            parts.event.write(&mut events, fills);
        }
        parts.history.fill([
            Text(self.language.word(&["history", "heading"])),
            Markup(&events),
        ])
    }

    fn describe(&self, chapter: &Chapter, entity: &Entity, Event { change, .. }: &Event) -> String {
        let word = |key| self.language.word(&["history", key]).to_owned();
        let what = match &change.kind {
            ChangeKind::Added => word("added"),
            ChangeKind::Removed => word("removed"),
            ChangeKind::Unlisted => word("unlisted"),
            ChangeKind::Relisted => word("relisted"),
            ChangeKind::Changed { field, old, new } => {
                let old = self.value_of_field(chapter, field, old.as_ref());
                let new = self.value_of_field(chapter, field, new.as_ref());
                let arrow = if self.language.is_right_to_left() {
                    '←'
                } else {
                    '→'
                };
                format!("{}: {old} {arrow} {new}", self.label(chapter, field))
            }
        };

        let keys = self.keys_of_record(chapter, entity, &change.entity);
        if keys.is_empty() {
            what
        } else {
            format!("{keys} · {what}")
        }
    }
}
