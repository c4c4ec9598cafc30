//! The table of an entity's values, with what each source prints for them.

use cotejo_model::{Decision, Rule, Stance, Witness};
use indexmap::IndexMap;

use super::View;
use crate::outline::{Chapter, Entity, Marks, Matrix, Row};
use crate::site::Fill::{Markup, Text};

/// The columns after an entity's values.
struct Columns<'a> {
    /// Whether any value was decided by more than being the only one.
    has_rules: bool,
    /// The paths of the sources that speak of it, newest first.
    sources: Vec<&'a str>,
}

/// One value, or several that are alike in all but the key that a matrix runs across.
struct Entry {
    label: String,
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
            sources: Vec::new(),
        };
        for (_, decision) in rows.iter().flat_map(|row| decisions(chapter, *row)) {
            columns.has_rules |= decision.rule != Rule::OnlySource;
            for witness in decision.sources.iter() {
                if !columns.sources.contains(&witness.source.as_str()) {
                    columns.sources.push(&witness.source);
                }
            }
        }

        // A source that only an earlier release knew comes last.
        let rank = |path: &&str| {
            self.sources
                .get(path)
                .map_or(usize::MAX, |dated| dated.rank)
        };
        columns.sources.sort_by_key(rank);
        columns
    }

    fn key_labels(&self, chapter: &Chapter) -> String {
        let across = chapter.matrix.as_ref().map(|matrix| matrix.across.name);
        let keys = chapter.keys().filter(|key| Some(key.name) != across);
        let labels: Vec<String> = keys
            .map(|key| self.naming(chapter).label(key.name))
            .collect();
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
        for path in &columns.sources {
            let date = self.sources.get(path).map_or("", |dated| &dated.date);
            parts.source_head.write(&mut head, [Text(path), Text(date)]);
        }
        head
    }

    fn entries(&self, chapter: &'a Chapter, row: &Row<'a>, columns: &Columns) -> Vec<Entry> {
        let entry = |(field, decision)| Entry {
            label: self.naming(chapter).label(field),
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
    ) -> Vec<(String, Vec<Entry>)> {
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
            label: format!(
                "{}: {}",
                self.naming(chapter).label(field),
                heads.join(", ")
            ),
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
        if row.is_unlisted() && chapter.keys().next().is_some() {
            value += " †";
        }
        parts.value.write(&mut cells, [Text(&value)]);
        if columns.has_rules {
            parts.rule.write(
                &mut cells,
                [Text(self.language.word(&["rule", decision.rule.name()]))],
            );
        }

        for path in &columns.sources {
            let witness = decision
                .sources
                .iter()
                .find(|witness| *witness.source == **path);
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
