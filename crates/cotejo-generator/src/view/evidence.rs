//! The table of an entity's values, with what each source prints for them.

use std::borrow::Cow;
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

        let groups = match &chapter.matrix {
            Some(matrix) if matrix.marks == Marks::Answers => {
                self.entries_of_matrix(chapter, matrix, rows, &columns)
            }
            _ => {
                let entries = |row| {
                    (
                        self.keys(chapter, row),
                        self.entries(chapter, row, &columns),
                    )
                };
                rows.iter().map(entries).collect()
            }
        };

        let key_labels = self.key_labels(chapter);
        let mut body = String::new();
        for (keys, entries) in &groups {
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
            for witness in decision.sources.iter() {
                if !columns.pages.iter().any(|page| is_same_page(page, witness)) {
                    columns.pages.push(witness);
                }
            }
        }

        let catalog = &self.publication.input.release.catalog;
        columns
            .pages
            .sort_by_cached_key(|witness| Reverse(witness.date(catalog)));
        columns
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
            let date = self.date(page.date(&self.publication.input.release.catalog));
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
    ) -> Vec<(String, Vec<Entry<'a>>)> {
        let mut lines: IndexMap<String, IndexMap<(&str, String), Vec<String>>> = IndexMap::new();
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
            .map(|(keys, entries)| (keys, entries.into_iter().map(entry).collect()))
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

        for page in &columns.pages {
            let witness = decision
                .sources
                .iter()
                .find(|witness| is_same_page(page, witness));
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

/// A page that has been replaced keeps its path, and is told from its successor by its date.
fn is_same_page(one: &Witness, other: &Witness) -> bool {
    one.source == other.source && one.as_of == other.as_of
}

/// The key under `stance` of where a source stands, unless it plainly agrees.
pub(super) fn remark(witness: &Witness) -> Option<&'static str> {
    match witness.stance {
        Stance::Agrees if witness.repaired => Some("repaired"),
        Stance::Agrees => None,
        stance => Some(stance.name()),
    }
}
