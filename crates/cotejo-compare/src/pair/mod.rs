//! Finds which tables, columns and rows correspond across the copies of a page.
//!
//! Copies are paired two at a time: [`grid`] pairs tables and [`align`] pairs any two lists, by
//! the [`features`] that survive translation. [`join`] then puts all copies on a common grid.

mod align;
mod features;
mod grid;
mod join;
mod likeness;
mod order;
mod pages;
#[cfg(test)]
mod tests;

use cotejo_parser::{Cell, Table};

use self::grid::{Grid, GridPairing, PagePairing};
use self::join::Network;
pub use self::pages::{Signature, pair_pages};
use crate::Side;

/// The index of one table, row or column in each side that has it.
pub(crate) type Group = Vec<Option<usize>>;

/// One table in every side that has it, on a common grid.
pub(crate) struct Paired<'a> {
    pub tables: Vec<Option<&'a Table>>,
    pub columns: Vec<Group>,
    pub rows: Vec<Group>,
}

impl<'a> Paired<'a> {
    /// A side's cells in a row of the common grid.
    pub fn row(&self, side: usize, row: usize) -> Option<&'a [Cell]> {
        Some(&self.tables[side]?.rows[self.rows[row][side]?])
    }

    /// A side's cell in a row and column of the common grid.
    pub fn cell(&self, side: usize, row: usize, column: usize) -> Option<&'a Cell> {
        self.row(side, row)?.get(self.columns[column][side]?)
    }

    /// The sides that have the table.
    pub fn present(&self) -> impl Iterator<Item = usize> {
        (0..self.tables.len()).filter(|&side| self.tables[side].is_some())
    }
}

/// Pairs the tables of a page. Tables, rows and columns come in the order of the first side.
pub(crate) fn pair_tables(sides: &[Side]) -> Vec<Paired<'_>> {
    pair_with_source(sides, None)
}

/// Pairs the tables of a page. Each side pairs with the source just as it would alone.
pub(crate) fn pair_with_source(sides: &[Side], source: Option<usize>) -> Vec<Paired<'_>> {
    let pages: Vec<Vec<Grid>> = sides.iter().map(Grid::all_of).collect();

    // In this order, the result does not depend on the order of the arguments.
    let mut ranked: Vec<usize> = (0..sides.len()).collect();
    ranked.sort_by_key(|&side| (Some(side) != source, sides[side].locale()));

    let network = Network::<PagePairing>::new(&ranked, source, |side| pages[side].as_slice());
    let counts: Vec<usize> = pages.iter().map(Vec::len).collect();
    let groups = network.groups(&counts, |pairing| &pairing.tables);

    let mut paired = Vec::with_capacity(groups.len());
    for group in groups {
        let copies = group.iter().zip(&pages);
        let grids: Vec<_> = copies.map(|(index, page)| Some(&page[(*index)?])).collect();
        paired.push(pair_cells(&grids, &ranked, source));
    }
    paired
}

/// Pairs the columns and rows of one table's copies.
fn pair_cells<'a>(
    grids: &[Option<&Grid<'a>>],
    ranked: &[usize],
    source: Option<usize>,
) -> Paired<'a> {
    let mut present = ranked.to_vec();
    present.retain(|&side| grids[side].is_some());
    let network = Network::<GridPairing>::new(&present, source, |side| {
        grids[side].expect("only the sides that have the table are paired")
    });

    let tables: Vec<_> = grids.iter().map(|grid| Some((*grid)?.table)).collect();
    let counts = |count: fn(&Table) -> usize| -> Vec<usize> {
        tables.iter().map(|table| table.map_or(0, count)).collect()
    };
    Paired {
        columns: network.groups(&counts(|table| table.width), |pairing| &pairing.columns),
        rows: network.groups(&counts(|table| table.rows.len()), |pairing| &pairing.rows),
        tables,
    }
}
