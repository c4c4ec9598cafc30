//! Finds the tables that a paste from a browser has left with only spaces between their cells.
//!
//! ```text
//! Topic Small box Crate
//! Weight limit 2 kg 31 kg
//! ```
//!
//! Nothing in such lines says where a cell ends, so the project has to. A known label starts a row,
//! the type of its field cuts the rest into values, and known names cut the header. A line is cut
//! only if exactly one way fits; otherwise it is refused.

mod columns;
mod names;
mod rows;
mod splits;
mod words;

use std::ops::Range;

use cotejo_model::text::fold;
use cotejo_model::{Diagnostic, Document, Span};
use cotejo_parser::{Cell, Flaw, FlawKind, Lexicon, Line, Page, Table};

use self::words::Words;
use super::IsKnown;
use super::feed::CellReader;
use super::value::Said;
use crate::{Rules, Shape, Slot};

/// Moves a page's space-separated tables from its prose to its tables.
///
/// With `any_label`, a row of figures counts whatever its label, which is how the labels of a new
/// language are learned.
pub fn pasted_tables(
    rules: &Rules,
    document: &Document,
    page: &mut Page,
    is_known: &IsKnown,
    any_label: bool,
) -> Vec<Diagnostic> {
    find(rules, document, &page.prose, is_known, any_label).move_into(page)
}

/// The space-separated tables of one page.
#[derive(Default)]
pub(super) struct Found {
    tables: Vec<Table>,
    /// By line of prose: whether it is part of a table, even of one that is refused.
    is_taken: Vec<bool>,
    diagnostics: Vec<Diagnostic>,
}

impl Found {
    /// Moves the tables from the page's prose to its tables, and gives the diagnostics.
    pub fn move_into(self, page: &mut Page) -> Vec<Diagnostic> {
        if self.is_taken.contains(&true) {
            let mut is_taken = self.is_taken.into_iter();
            page.prose.retain(|_| is_taken.next() != Some(true));
            page.tables.extend(self.tables);
            page.arrange();
        }
        self.diagnostics
    }
}

/// Some lines that make one table.
struct Block {
    lines: Range<usize>,
    /// `None` if its header cannot be cut.
    table: Option<Table>,
    diagnostics: Vec<Diagnostic>,
}

/// Lets each collection in turn look for its tables among the lines that are left.
pub(super) fn find(
    rules: &Rules,
    document: &Document,
    prose: &[Line],
    is_known: &IsKnown,
    any_label: bool,
) -> Found {
    let lexicon = rules
        .lexicons
        .of(document.locale.as_deref().unwrap_or_default());
    let mut found = Found {
        is_taken: vec![false; prose.len()],
        ..Found::default()
    };

    for shape in &rules.shapes {
        let cutter = Cutter {
            shape,
            lexicon: &lexicon,
            document,
            is_known,
            any_label,
        };
        for run in free_runs(&found.is_taken) {
            for block in cutter.blocks(&prose[run.clone()]) {
                found.is_taken[run.clone()][block.lines].fill(true);
                found.tables.extend(block.table);
                found.diagnostics.extend(block.diagnostics);
            }
        }
    }
    found
}

/// The stretches of lines that no table has taken.
fn free_runs(is_taken: &[bool]) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut start = 0;
    for run in is_taken.chunk_by(|one, next| one == next) {
        if !run[0] {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}

/// Cuts lines into the tables of one collection.
struct Cutter<'a> {
    shape: &'a Shape,
    lexicon: &'a Lexicon,
    document: &'a Document,
    is_known: &'a IsKnown<'a>,
    any_label: bool,
}

/// A known label among the words of a line.
struct Label {
    slot: Slot,
    words: Range<usize>,
}

impl Cutter<'_> {
    fn blocks(&self, mut lines: &[Line]) -> Vec<Block> {
        let mut blocks = Vec::new();
        let (mut offset, mut at) = (0, 0);

        while at < lines.len() {
            let block = self.entities_in_rows(lines, at);
            let Some(mut block) = block.or_else(|| self.entities_in_columns(lines, at)) else {
                at += 1;
                continue;
            };

            // The next table must not reach back into this one.
            lines = &lines[block.lines.end..];
            block.lines = offset + block.lines.start..offset + block.lines.end;
            (offset, at) = (block.lines.end, 0);
            blocks.push(block);
        }
        blocks
    }

    /// The longest known label that starts at a word.
    fn label_at(&self, words: &Words, start: usize) -> Option<Label> {
        let mut longest = None;

        for end in start + 1..=words.len() {
            let folded = fold(&words.cell(start..end).text);
            let mut slot = self.shape.slot_of_folded(&folded);
            if slot.is_none() && !words.is_figure(end - 1) {
                // A footnote mark may have fused to its last word.
                let unfused = folded.trim_end_matches(|c: char| c.is_ascii_digit());
                slot = self.shape.slot_of_folded(unfused);
            }

            if let Some(slot) = slot {
                longest = Some(Label {
                    slot,
                    words: start..end,
                });
            }
            if !self.shape.a_label_starts_with(&folded) {
                break;
            }
        }
        longest
    }

    /// Whether some words can be one cell under a label.
    fn is_cell(&self, slot: Slot, words: &Words, range: Range<usize>) -> bool {
        // Most ranges hold more figures than the slot has fields, which shows without reading them.
        let fields = self.shape.fields_of(slot);
        let is_one_number = |&field: &usize| {
            let field = self.shape.field(field);
            field.kind.is_numeric() && !field.bounds && !field.list
        };
        if fields.iter().all(is_one_number) && words.figures_in(range.clone()) > fields.len() {
            return false;
        }

        // A damaged figure still holds its column; reading the table will repair or refuse it.
        let text = words.cell(range.clone()).text;
        let is_lone_figure = range.len() == 1 && words.is_figure(range.start);
        let is_plain_field = match slot {
            Slot::Compound(_) => self
                .shape
                .collection
                .fields
                .contains_key(self.shape.name_of(slot)),
            _ => true,
        };
        if is_lone_figure && is_plain_field && !text.starts_with('0') {
            return true;
        }

        let without_mark = text
            .strip_suffix(|c: char| c.is_ascii_digit())
            .filter(|bare| bare.ends_with(char::is_alphabetic));
        let reads = |text: &str| {
            let reader = CellReader::new(self.shape, self.lexicon);
            reader
                .read_plain(slot, text)
                .iter()
                .flatten()
                .all(|said| match said {
                    Said::Elsewhere => self.is_one_pointer(words, range.clone()),
                    said => said.is_readable(),
                })
        };
        reads(&text) || without_mark.is_some_and(reads)
    }

    /// "See …" would swallow any words, so it ends at a figure or at the next pointer.
    fn is_one_pointer(&self, words: &Words, range: Range<usize>) -> bool {
        (range.start + 1..range.end).all(|word| {
            // A pointer has at least two words, and its second may lie past the range.
            let end = range.end.max(word + 2).min(words.len());
            !words.is_figure(word) && !self.lexicon.is_pointer(&words.cell(word..end).text)
        })
    }
}

/// A table of these rows. One that has not `width` cells could not be cut.
fn table(rows: Vec<Vec<Cell>>, width: usize) -> Table {
    let mut flaws = Vec::new();
    for (row, cells) in rows.iter().enumerate() {
        if cells.len() != width {
            flaws.push(Flaw {
                kind: FlawKind::Unsplit,
                row,
                span: span_of(cells.iter()),
            });
        }
    }

    Table {
        span: span_of(rows.iter().flatten()),
        width,
        rows,
        flaws,
        lost_markup: true,
        ..Table::default()
    }
}

fn span_of<'c>(mut cells: impl DoubleEndedIterator<Item = &'c Cell>) -> Span {
    let first = cells.next().map(|cell| cell.span).unwrap_or_default();
    let last = cells.next_back().map_or(first, |cell| cell.span);
    (first.start..last.end).into()
}
