//! Which way a table runs, and whether it is a collection's at all.

use std::collections::HashSet;

use cotejo_parser::{Cell, FlawKind, Lexicon, Table};

use super::value::{Said, read_slot};
use crate::{Shape, Slot};

/// How far from the top or left the labels may be; titles and categories come before them.
const LABEL_ROWS: usize = 6;
const LABEL_COLUMNS: usize = 2;

/// A table seen as lanes, one for each field, that cross positions, one for each entity.
pub(super) struct Layout<'a> {
    pub table: &'a Table,
    /// Whether the lanes are rows, and so the entities columns.
    pub lanes_are_rows: bool,
    /// The position that holds the labels.
    pub labels_at: usize,
    /// What each lane's label stands for, if it is known.
    pub slots: Vec<Option<Slot>>,
}

/// What stands beside the labels; the most like data sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    /// Values of a field that claims the table, be they whole or damaged.
    Values,
    /// Other figures, or a pasted row that could not be cut into them.
    Figures,
    /// No figures, as in a glossary that explains the same labels.
    Sentences,
}

impl<'a> Layout<'a> {
    /// The way that shows the most known labels, if one of them claims the table and the table holds figures.
    pub fn find(table: &'a Table, shape: &Shape, lexicon: &Lexicon) -> Option<Self> {
        let ways = (0..LABEL_COLUMNS)
            .map(|at| (true, at))
            .chain((0..LABEL_ROWS.min(table.rows.len())).map(|at| (false, at)));
        let layouts = ways.map(|(lanes_are_rows, labels_at)| {
            let mut layout = Self {
                table,
                lanes_are_rows,
                labels_at,
                slots: Vec::new(),
            };
            layout.slots = (0..layout.lanes())
                .map(|lane| slot(table, shape, layout.label(lane)?))
                .collect();
            layout
        });
        let (content, best) = layouts
            .filter(|layout| !layout.positions().is_empty())
            .filter(|layout| {
                layout
                    .slots
                    .iter()
                    .flatten()
                    .any(|&slot| shape.claims(slot))
            })
            .map(|layout| (layout.content(shape, lexicon), layout))
            // A lone label heads both its row and its column; its figures tell which is meant.
            .min_by_key(|(content, layout)| (layout.rank().0, *content, layout.unknown_labels()))?;
        (content != Content::Sentences).then_some(best)
    }

    /// Lower is better: more fields known, then fewer labels unknown.
    pub fn rank(&self) -> (isize, usize) {
        let fields = self
            .slots
            .iter()
            .filter(|slot| matches!(slot, Some(Slot::Field(_) | Slot::Compound(_))))
            .count();
        (-(fields as isize), self.unknown_labels())
    }

    pub fn unknown_labels(&self) -> usize {
        self.slots.iter().filter(|slot| slot.is_none()).count()
    }

    pub fn lanes(&self) -> usize {
        if self.lanes_are_rows {
            self.table.rows.len()
        } else {
            self.table.rows[self.labels_at].len()
        }
    }

    /// The positions after the labels.
    pub fn positions(&self) -> std::ops::Range<usize> {
        self.labels_at + 1..if self.lanes_are_rows {
            self.table.width
        } else {
            self.table.rows.len()
        }
    }

    pub fn row_of(&self, lane: usize, position: usize) -> usize {
        if self.lanes_are_rows { lane } else { position }
    }

    pub fn cell(&self, lane: usize, position: usize) -> Option<&'a Cell> {
        let (row, column) = if self.lanes_are_rows {
            (lane, position)
        } else {
            (position, lane)
        };
        self.table.rows.get(row)?.get(column)
    }

    pub fn label(&self, lane: usize) -> Option<&'a Cell> {
        self.cell(lane, self.labels_at)
    }

    /// A lane's own cells: not blank, and not its label spanning on.
    pub fn filled(&self, lane: usize) -> impl Iterator<Item = &'a Cell> {
        let label = self.label(lane).map(|label| label.span);
        self.positions()
            .filter_map(move |position| self.cell(lane, position))
            .filter(move |cell| !cell.text.is_empty() && Some(cell.span) != label)
    }

    fn content(&self, shape: &Shape, lexicon: &Lexicon) -> Content {
        let is_bare_figure = |cell: &Cell| {
            cell.text.starts_with(|c: char| c.is_numeric() || c == '-')
                && cell.text.split_whitespace().count() <= 3
        };
        let is_value = |slot: Slot, cell: &Cell| {
            read_slot(shape, slot, &cell.text, lexicon)
                .iter()
                .any(|said| matches!(said, Said::OneOf(_)))
                || (cell.text.contains(char::is_numeric)
                    && cell.text.split_whitespace().count() == 1)
        };
        let mut claiming = self
            .slots
            .iter()
            .enumerate()
            .filter_map(|(lane, slot)| Some((lane, slot.filter(|&slot| shape.claims(slot))?)));
        if claiming.any(|(lane, slot)| self.filled(lane).any(|cell| is_value(slot, cell))) {
            Content::Values
        } else if (0..self.lanes()).any(|lane| self.filled(lane).any(is_bare_figure))
            || self
                .table
                .flaws
                .iter()
                .any(|flaw| flaw.kind == FlawKind::Unsplit)
        {
            Content::Figures
        } else {
            Content::Sentences
        }
    }

    /// The lane of the entities' names.
    pub fn name_lane(&self) -> Option<usize> {
        let named = self.slots.iter().position(|&slot| slot == Some(Slot::Name));
        let unknown =
            |lane: &usize| self.slots[*lane].is_none() && self.filled(*lane).next().is_some();
        if !self.lanes_are_rows {
            return named.or_else(|| (0..self.lanes()).find(unknown));
        }
        let first_field = self
            .slots
            .iter()
            .position(|slot| matches!(slot, Some(Slot::Field(_) | Slot::Compound(_))))?;
        let mut headers = (0..first_field).filter(|&lane| {
            self.slots[lane] != Some(Slot::Ignored) && self.filled(lane).next().is_some()
        });
        let (first, second) = (headers.next()?, headers.next());
        // A row of spanning cells above a row of distinct names only groups them.
        let distinct = |lane| {
            self.filled(lane)
                .map(|cell| &cell.text)
                .collect::<HashSet<_>>()
                .len()
                == self.positions().len()
        };
        let spans = self
            .filled(first)
            .map(|cell| cell.span)
            .collect::<HashSet<_>>()
            .len()
            < self.filled(first).count();
        let names_below = second.filter(|&lane| {
            distinct(lane)
                && self
                    .filled(lane)
                    .all(|cell| cell.text.contains(char::is_alphabetic))
        });
        Some(names_below.filter(|_| spans).unwrap_or(first))
    }
}

/// What a label stands for. A footnote mark may have fused to its end.
fn slot(table: &Table, shape: &Shape, label: &Cell) -> Option<Slot> {
    let unfused = || {
        table
            .footnotes
            .keys()
            .find_map(|mark| shape.slot(label.text.strip_suffix(mark.as_str())?))
    };
    if label.text.len() > 400 {
        None
    } else {
        shape.slot(&label.text).or_else(unfused)
    }
}
