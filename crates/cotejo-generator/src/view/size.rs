//! Estimates how many bytes an entity takes on a page, in the wordiest language. Pages are cut
//! before any is rendered, and at the same places in every language, so that links hold.

use std::collections::HashSet;

use cotejo_model::Value;

use super::entity::SHORT_NOTE;
use super::evidence::{decisions, remark};
use crate::outline::{Chapter, Entity, Marks, Outline};
use crate::publication::Edition;

// The built-in markup and wording around each thing, rounded up.
const ROW: usize = 100;
const CELL: usize = 30;
const MARK: usize = 20;
const ENTITY: usize = 650;
const SOURCE_HEAD: usize = 45;
const VALUE: usize = 60;
const TAG: usize = 50;
const NOTE: usize = 90;
const EVENT: usize = 130;

/// For each collection, the mean bytes of its fields' labels in the wordiest language.
pub(crate) struct Labels(Vec<usize>);

impl Labels {
    pub fn new(outline: &Outline, editions: &[Edition]) -> Self {
        let mean = |chapter: &Chapter, edition: &Edition| {
            let naming = &edition.namings[chapter.index];
            let labels = naming.columns.iter().map(|column| column.heading.len());
            labels.sum::<usize>().div_ceil(chapter.columns.len().max(1))
        };
        let wordiest = |chapter| {
            editions
                .iter()
                .map(|one| mean(chapter, one))
                .max()
                .unwrap_or(0)
        };
        Self(outline.chapters.values().map(wordiest).collect())
    }
}

pub(crate) fn in_table(chapter: &Chapter, entity: &Entity) -> usize {
    let rows = chapter.rows_of(entity);
    let keys = chapter.keys().count();

    // A key's value may stand in a filter as well as in its cell.
    let line = ROW + names(chapter, entity) + keys * CELL;
    let Some(matrix) = &chapter.matrix else {
        let texts = rows
            .iter()
            .flat_map(|row| row.record.values.values())
            .map(text);
        return rows.len() * (line + chapter.columns.len() * CELL) + texts.sum::<usize>();
    };

    let lines = rows.iter().map(|row| matrix.line_of(row, chapter.keys()));
    let lines = lines.collect::<HashSet<_>>().len();
    lines * chapter.figures().count() * (line + keys * CELL + matrix.heads.len() * MARK)
}

pub(crate) fn with_evidence(chapter: &Chapter, entity: &Entity, labels: &Labels) -> usize {
    let label = labels.0[chapter.index];
    let shares_rows = chapter
        .matrix
        .as_ref()
        .is_some_and(|one| one.marks == Marks::Answers);

    let mut bytes = ENTITY + names(chapter, entity) + entity.events.len() * (EVENT + label);
    let mut most_sources = 0;
    for row in chapter.rows_of(entity) {
        let keys = chapter.keys().filter_map(|key| row.value(key.name));
        bytes += keys.map(|value| text(value) + CELL / 2).sum::<usize>();

        for (field, decision) in decisions(chapter, *row) {
            let mut entry = VALUE + label + row.value(field).map_or(0, text);
            let mut notes = 0;
            for witness in decision.sources.iter() {
                entry += "<td>".len() + witness.printed.len() + remark(witness).map_or(0, |_| TAG);
                let lengths = witness.notes.iter().map(|note| note.len().min(SHORT_NOTE));
                notes = notes.max(lengths.map(|length| NOTE + label + length).sum());
            }

            notes += decision
                .reason
                .as_ref()
                .map_or(0, |reason| NOTE + label + reason.len());
            bytes += notes + if shares_rows { entry / 3 } else { entry };
            most_sources = most_sources.max(decision.sources.len());
        }
    }
    bytes + most_sources * SOURCE_HEAD
}

/// Its names are shown, searched and linked.
fn names(chapter: &Chapter, entity: &Entity) -> usize {
    let names = chapter.rows_of(entity)[0].record.names();
    2 * names.map(str::len).sum::<usize>() + chapter.anchor(entity).len()
}

/// What a value takes beyond a short figure.
fn text(value: &Value) -> usize {
    match value {
        Value::Text(text) => text.len(),
        Value::List(items) => items.iter().map(|item| text(item) + 4).sum(),
        Value::Date(_) | Value::Month(_) | Value::Bounds(_) | Value::Unlimited => 20,
        Value::Number(_) | Value::Boolean(_) | Value::NotApplicable => 0,
    }
}
