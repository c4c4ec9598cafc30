//! The table of an entity's values, with what each source prints for them.

use std::borrow::{Borrow, Cow};
use std::cmp::Reverse;

use cotejo_model::{Decision, Rule, Stance, Witness};
use indexmap::IndexMap;

use super::View;
use crate::outline::{Chapter, Entity, Marks, Matrix, Row};
use crate::site::Fill::{Markup, Text};

/// The columns after an entity's values.
struct Columns<'a> {
    /// Whether any value took more to decide than that its sources agree.
    has_rules: bool,
    /// A witness of each page that speaks of it, newest first.
    pages: Vec<&'a Witness>,
}

/// The entries of one record, or of one line of a matrix.
struct Group<'a> {
    keys: String,
    entries: Vec<Entry<'a>>,
}

/// One value, or several that are alike in all but the key that a matrix runs across.
struct Entry<'a> {
    label: Cow<'a, str>,
    /// The HTML of the value, its rule and its sources.
    cells: String,
}

/// The decisions of a record's fields that are no keys.
pub(super) fn decisions<'a>(
    chapter: &'a Chapter,
    row: Row<'a>,
) -> impl Iterator<Item = (&'a str, &'a Decision)> {
    let figures = chapter
        .declared
        .fields
        .iter()
        .filter(|(_, field)| !field.key);
    figures.filter_map(move |(name, _)| Some((name.as_str(), row.trail.fields.get(name.as_str())?)))
}

impl<'a> View<'a> {
    /// The inside of the table.
    pub(super) fn evidence(&self, chapter: &'a Chapter, entity: &Entity) -> String {
        let parts = &self.publication.parts;
        let rows = chapter.rows_of(entity);
        let columns = self.evidence_columns(chapter, rows);

        let groups: Vec<Group> = match &chapter.matrix {
            Some(matrix) if matrix.marks == Marks::Answers => {
                self.entries_of_matrix(chapter, matrix, rows, &columns)
            }
            _ => {
                let group = |row| Group {
                    keys: self.keys(chapter, row),
                    entries: self.entries(chapter, row, &columns),
                };
                rows.iter().map(group).collect()
            }
        };

        let key_labels = self.key_labels(chapter);
        let mut body = String::new();
        for Group { keys, entries } in &groups {
            // The keys stand once, beside all the entries of their record.
            let mut keys_cell = String::new();
            if !key_labels.is_empty() {
                parts.keys.write(
                    &mut keys_cell,
                    [Text(&entries.len().to_string()), Text(keys)],
                );
            }
            for Entry { label, cells } in entries {
                parts
                    .evidence_row
                    .write(&mut body, [Markup(&keys_cell), Text(label), Markup(cells)]);
                keys_cell.clear();
            }
        }

        let head = self.evidence_head(&key_labels, &columns);
        parts.evidence.fill([Markup(&head), Markup(&body)])
    }

    fn evidence_columns(&self, chapter: &'a Chapter, rows: &[Row<'a>]) -> Columns<'a> {
        let mut columns = Columns {
            has_rules: false,
            pages: Vec::new(),
        };
        for (_, decision) in rows.iter().flat_map(|row| decisions(chapter, *row)) {
            columns.has_rules |= !matches!(decision.rule, Rule::OnlySource | Rule::Unanimous);
            for (place, witness) in decision.sources.iter().enumerate() {
                if self.find_page(&columns.pages, place, witness).is_none() {
                    columns.pages.push(witness);
                }
            }
        }

        columns
            .pages
            .sort_by_cached_key(|witness| Reverse(self.date_of(witness)));

        columns
    }

    /// The one among these witnesses that speaks for the same page as `wanted`. An entity's values
    /// mostly have the same sources in the same order, so the same `place` is tried first.
    fn find_page<'w, W: Borrow<Witness>>(
        &self,
        witnesses: &'w [W],
        place: usize,
        wanted: &Witness,
    ) -> Option<&'w Witness> {
        // A page that has been replaced keeps its path, and differs from its successor in its date.
        let is_same = |one: &&Witness| {
            one.source == wanted.source
                && (one.as_of == wanted.as_of || self.date_of(one) == self.date_of(wanted))
        };
        witnesses
            .get(place)
            .into_iter()
            .chain(witnesses)
            .map(W::borrow)
            .find(is_same)
    }

    fn key_labels(&self, chapter: &Chapter) -> String {
        let across = chapter.matrix.as_ref().map(|matrix| matrix.across.name);
        let keys = chapter.keys().filter(|key| Some(key.name) != across);
        let labels: Vec<_> = keys.map(|key| self.label(chapter, key.name)).collect();
        labels.join(" · ")
    }

    fn evidence_head(&self, key_labels: &str, columns: &Columns) -> String {
        let parts = &self.publication.parts;
        let titles = [
            Some(key_labels).filter(|labels| !labels.is_empty()),
            Some(self.language.word(&["field"])),
            Some(self.language.word(&["value", "heading"])),
            columns
                .has_rules
                .then(|| self.language.word(&["sources", "rule"])),
        ];

        let mut head = String::new();
        for title in titles.into_iter().flatten() {
            parts.head.write(&mut head, [Text(title)]);
        }
        for page in &columns.pages {
            let date = self.date(self.date_of(page));
            let date = date
                .as_deref()
                .unwrap_or_else(|| self.language.word(&["sources", "undated"]));
            parts
                .source_head
                .write(&mut head, [Text(&page.source), Text(date)]);
        }
        head
    }

    fn entries(&self, chapter: &'a Chapter, row: &Row<'a>, columns: &Columns) -> Vec<Entry<'a>> {
        let entry = |(field, decision)| Entry {
            label: self.label(chapter, field),
            cells: self.evidence_cells(chapter, row, field, decision, columns),
        };
        decisions(chapter, *row).map(entry).collect()
    }

    /// The entries of each line of a matrix. Columns with the same answer share one.
    fn entries_of_matrix(
        &self,
        chapter: &'a Chapter,
        matrix: &Matrix<'a>,
        rows: &[Row<'a>],
        columns: &Columns,
    ) -> Vec<Group<'a>> {
        /// The columns that have each answer, by its field and the HTML of its cells.
        type Heads<'f> = IndexMap<(&'f str, String), Vec<String>>;

        let mut lines: IndexMap<String, Heads> = IndexMap::new();
        for row in rows {
            let down = chapter.keys().filter(|key| key.name != matrix.across.name);
            let keys: Vec<String> = down
                .map(|key| self.value(chapter, key, row.value(key.name)))
                .collect();
            let heads_by_cells = lines.entry(keys.join(" · ")).or_default();

            let head = self.value(chapter, &matrix.across, row.value(matrix.across.name));
            for (field, decision) in decisions(chapter, *row) {
                let cells = self.evidence_cells(chapter, row, field, decision, columns);
                heads_by_cells
                    .entry((field, cells))
                    .or_default()
                    .push(head.clone());
            }
        }

        let entry = |((field, cells), heads): ((&str, String), Vec<String>)| Entry {
            label: format!("{}: {}", self.label(chapter, field), heads.join(", ")).into(),
            cells,
        };
        let lines = lines.into_iter();
        lines
            .map(|(keys, entries)| Group {
                keys,
                entries: entries.into_iter().map(entry).collect(),
            })
            .collect()
    }

    fn evidence_cells(
        &self,
        chapter: &Chapter,
        row: &Row,
        field: &str,
        decision: &Decision,
        columns: &Columns,
    ) -> String {
        let parts = &self.publication.parts;
        let mut cells = String::with_capacity(128);

        let mut value = self.value_of_field(chapter, field, row.value(field));
        if row.is_unlisted() && chapter.has_keys() {
            value += " †";
        }
        parts.value.write(&mut cells, [Text(&value)]);
        if columns.has_rules {
            parts.rule.write(
                &mut cells,
                [Text(self.language.word(&["rule", decision.rule.name()]))],
            );
        }

        for (place, page) in columns.pages.iter().enumerate() {
            let witness = self.find_page(&decision.sources, place, page);
            let printed = witness.map_or("", |witness| &witness.printed);
            let tag = witness.and_then(remark).map_or_else(String::new, |remark| {
                parts
                    .tag
                    .fill([Text(self.language.word(&["stance", remark]))])
            });
            parts
                .printed
                .write(&mut cells, [Text(printed), Markup(&tag)]);
        }
        cells
    }
}

/// The key under `stance` of where a source stands, unless it plainly agrees.
pub(super) fn remark(witness: &Witness) -> Option<&'static str> {
    match witness.stance {
        Stance::Agrees if witness.repaired => Some("repaired"),
        Stance::Agrees => None,
        stance => Some(stance.name()),
    }
}
