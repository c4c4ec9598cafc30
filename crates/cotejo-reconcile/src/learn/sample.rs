//! The part of a table that is enough to learn its labels from.

use cotejo_model::Decimal;
use cotejo_parser::{Cell, Lexicon, Orientation, Oriented, Table, is_figure_cell};

use super::evidence::figures;

/// How many of a table's positions are looked at. More would add time, and no certainty.
const SAMPLE_SIZE: usize = 60;

/// A table taken one way, and some of its positions. It is the same for every collection.
pub(super) struct Sample<'a> {
    pub view: Oriented<'a>,
    /// The position that holds the labels.
    pub labels_at: usize,
    /// The first lane that is no title.
    pub first_lane: usize,
    pub positions: Vec<Position>,
}

pub(super) struct Position {
    pub index: usize,
    /// By lane: the numbers that its cell may hold, if that is a cell of figures.
    pub numbers: Vec<Vec<Decimal>>,
}

impl<'a> Sample<'a> {
    pub fn both_ways(table: &'a Table, lexicon: &Lexicon) -> [Self; 2] {
        let is_title = |row: &&Vec<Cell>| row.iter().all(|cell| cell.span == row[0].span);
        let titles = table.rows.iter().take_while(is_title).count();

        Oriented::both_ways(table).map(|view| {
            let (labels_at, first_lane) = match view.orientation {
                Orientation::EntitiesInRows => (titles.max(table.header_rows.saturating_sub(1)), 0),
                Orientation::EntitiesInColumns => (0, titles),
            };

            let numbers_of = |cell: Option<&Cell>| match cell {
                Some(cell) if is_figure_cell(&cell.text) => figures(&cell.text, lexicon).concat(),
                _ => Vec::new(),
            };
            let position = |index| Position {
                index,
                numbers: (0..view.lanes())
                    .map(|lane| numbers_of(view.cell(lane, index)))
                    .collect(),
            };
            let step = view.positions().div_ceil(SAMPLE_SIZE).max(1);
            let indices = (labels_at + 1..view.positions()).step_by(step);

            Self {
                view,
                labels_at,
                first_lane,
                positions: indices.map(position).collect(),
            }
        })
    }
}
