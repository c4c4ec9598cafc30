//! What the label of a row or column stands for.

use cotejo_model::text::{closest, fold, quote};
use cotejo_model::{Code, Diagnostic, Document};
use cotejo_parser::{Cell, Lexicon, Table};

use super::feed::CellReader;
use super::measure;
use super::value::Said;
use crate::{Shape, Slot};

/// How far from the top or the left the labels may be; titles and categories come before them.
pub(super) const ROWS: usize = 6;
pub(super) const COLUMNS: usize = 2;

/// A longer text is a paragraph, and not worth looking up.
const LONGEST: usize = 400;
/// The most words and marks in a unit, such as `(in thousands of USD per month)`.
const MOST_UNIT_WORDS: usize = 8;

/// The cells in which labels may stand.
pub(super) fn cells(table: &Table) -> impl Iterator<Item = &Cell> {
    table.rows.iter().enumerate().flat_map(|(index, row)| {
        let reach = if index < ROWS { row.len() } else { COLUMNS };
        row.iter().take(reach)
    })
}

/// The folded texts by which the vocabulary may know a label: as it is, or without a footnote mark
/// that has fused to its end.
fn whole_spellings(table: &Table, label: &Cell) -> Vec<String> {
    if label.text.len() > LONGEST {
        return Vec::new();
    }

    let text = label.wording();
    let mut spellings = vec![fold(&text)];
    if table.lost_markup {
        let unfused = table
            .footnotes()
            .filter_map(|(mark, _)| text.strip_suffix(mark));
        spellings.extend(unfused.filter(|bare| !bare.is_empty()).map(fold));
    }
    spellings
}

/// The last few ways to cut a cell in two, at a space or a mark.
fn cuts(cell: &Cell) -> impl Iterator<Item = (&str, &str)> {
    const MARKS: [char; 10] = [' ', '\n', '(', '[', ':', ',', ';', '/', '（', '：'];

    let text = if cell.text.len() > LONGEST {
        ""
    } else {
        &cell.text
    };
    text.rmatch_indices(MARKS)
        .take(MOST_UNIT_WORDS)
        .map(|(at, mark)| (measure::stem(&text[..at]), &text[at + mark.len()..]))
        .filter(|(start, _)| !start.is_empty())
}

/// The folded starts of a label, any of which may be a known label that a unit follows.
fn stems(label: &Cell) -> impl Iterator<Item = String> {
    cuts(label).map(|(start, _)| fold(start))
}

/// Every folded text by which the vocabulary may know a label, and some by which it may not.
pub(super) fn spellings(table: &Table, label: &Cell) -> impl Iterator<Item = String> {
    whole_spellings(table, label)
        .into_iter()
        .chain(stems(label))
}

/// What a label stands for in a collection. A label of a number may have a unit or a scale added.
pub(super) fn slot(shape: &Shape, table: &Table, label: &Cell, lexicon: &Lexicon) -> Option<Slot> {
    let whole = whole_spellings(table, label);
    if let Some(slot) = whole.iter().find_map(|folded| shape.slot_of_folded(folded)) {
        return Some(slot);
    }

    // Looking for a unit costs more than looking for a stem, and most cells have neither.
    stems(label).find_map(|stem| shape.slot_of_folded(&stem))?;
    let slot = shape.slot(&measure::at_end(label, lexicon)?.stem)?;
    let is_number = |&field: &usize| shape.field(field).kind.is_numeric();
    matches!(&shape.fields_of(slot)[..], [field] if is_number(field)).then_some(slot)
}

/// Whether a cell is a known label followed by a value, as in a row that has lost its border.
pub(super) fn is_fused_with_value(shape: &Shape, cell: &Cell, lexicon: &Lexicon) -> bool {
    let reader = CellReader::new(shape, lexicon);

    cuts(cell).any(|(start, rest)| {
        let Some(slot) = shape.slot(start) else {
            return false;
        };
        let said = reader.read_plain(slot, rest.trim());
        said.iter()
            .flatten()
            .any(|said| matches!(said, Said::OneOf(_)))
    })
}

/// The refusal of a label that has no place in a table of the collection.
pub(super) fn unknown(shape: &Shape, label: &Cell, document: &Document) -> Diagnostic {
    let collection = &shape.name;
    let text = label.wording();
    let refusal =
        |message| Diagnostic::error(Code::UnknownLabel, message).at(label.locate(document));

    let of_layout = "give each table a header of its own, and a label to each row and column";
    if text.is_empty() {
        return refusal(format!("cells of a table of `{collection}` have no label"))
            .help(of_layout);
    }
    if shape.slot(&text).is_some() {
        let message = format!(
            "the label {} starts another table inside this one",
            quote(&text)
        );
        return refusal(message).help(of_layout);
    }

    let mut help =
        format!("add it to `labels` or `ignore` under `{collection}` in vocabulary.yaml");
    if let Some(similar) = closest(&text, shape.label_spellings())
        && let Some(slot @ (Slot::Field(_) | Slot::Compound(_))) = shape.slot(similar)
    {
        let field = shape.name_of(slot);
        help +=
            &format!(" (it looks like `{similar}`, a label of `{field}`, but check what it means)");
    }
    refusal(format!(
        "the label {} is not known in `{collection}`",
        quote(&text)
    ))
    .help(help)
}
