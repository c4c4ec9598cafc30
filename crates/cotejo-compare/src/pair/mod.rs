//! Pairs tables, then their columns, then their rows, across any number of copies of a page.

mod align;
mod features;
mod pages;

use cotejo_parser::{Cell, Table};

use self::features::{Feature, Features};
pub use self::pages::{Signature, pair_pages};
use crate::Side;

/// The index of one thing in each copy that has it.
pub(crate) type Group = Vec<Option<usize>>;

/// One table in every copy that has it, on a common grid.
pub(crate) struct Paired<'a> {
    pub tables: Vec<Option<&'a Table>>,
    pub columns: Vec<Group>,
    pub rows: Vec<Group>,
}

impl<'a> Paired<'a> {
    pub fn row(&self, side: usize, row: usize) -> Option<&'a [Cell]> {
        Some(&self.tables[side]?.rows[self.rows[row][side]?])
    }

    pub fn cell(&self, side: usize, row: usize, column: usize) -> Option<&'a Cell> {
        self.row(side, row)?.get(self.columns[column][side]?)
    }

    /// The copies that have the table.
    pub fn present(&self) -> impl Iterator<Item = usize> {
        (0..self.tables.len()).filter(|&side| self.tables[side].is_some())
    }
}

/// A table's features, cell by cell.
type Grid = Vec<Vec<Features>>;

pub(crate) fn pair_tables(sides: &[Side]) -> Vec<Paired<'_>> {
    let grid_of = |table: &Table| {
        table
            .rows
            .iter()
            .map(|row| row.iter().map(features::of_cell).collect())
            .collect::<Grid>()
    };
    let grids: Vec<Vec<Grid>> = sides
        .iter()
        .map(|side| side.page.tables.iter().map(grid_of).collect())
        .collect();
    let lengths: Vec<Option<usize>> = grids.iter().map(|grids| Some(grids.len())).collect();
    let groups = merge(&lengths, |side, index| {
        let table = &sides[side].page.tables[index];
        grids[side][index]
            .iter()
            .flatten()
            .flatten()
            .copied()
            .chain(features::of_frame(table))
            .collect()
    });
    let paired = groups.into_iter().map(|group| {
        let tables: Vec<Option<&Table>> = group
            .iter()
            .zip(sides)
            .map(|(index, side)| Some(&side.page.tables[(*index)?]))
            .collect();
        let grid = |side: usize| group[side].map_or(&[][..], |index| &grids[side][index]);
        let lengths = |length: fn(&Table) -> usize| {
            tables
                .iter()
                .map(|table| table.map(length))
                .collect::<Vec<_>>()
        };
        let columns = merge(&lengths(|table| table.width), |side, column| {
            let cells = grid(side)
                .iter()
                .enumerate()
                .filter_map(|(row, cells)| Some((row, cells.get(column)?)));
            cells
                .flat_map(|(row, cell)| cell.iter().map(move |feature| feature.within(0, row == 0)))
                .collect()
        });
        // A figure pairs two rows only when it stands in the same column of both.
        let mut common: Vec<Vec<usize>> = tables
            .iter()
            .map(|table| vec![0; table.map_or(0, |table| table.width)])
            .collect();
        for (column, group) in columns.iter().enumerate() {
            group
                .iter()
                .zip(&mut common)
                .for_each(|(own, common)| own.iter().for_each(|&own| common[own] = column));
        }
        let rows = merge(&lengths(|table| table.rows.len()), |side, row| {
            let cells = grid(side)[row].iter().zip(&common[side]);
            cells
                .flat_map(|(cell, &column)| {
                    cell.iter()
                        .map(move |feature| feature.within(column, column == 0))
                })
                .chain((row == 0).then(Feature::header))
                .collect()
        });
        Paired {
            tables,
            columns,
            rows,
        }
    });
    paired.collect()
}

/// Aligns each copy's items with the groups that the copies before it have formed.
fn merge(lengths: &[Option<usize>], features: impl Fn(usize, usize) -> Features) -> Vec<Group> {
    let (mut groups, mut known): (Vec<Group>, Vec<Features>) = (Vec::new(), Vec::new());
    for (side, length) in lengths
        .iter()
        .enumerate()
        .filter_map(|(side, length)| Some((side, (*length)?)))
    {
        let mut own: Vec<Features> = (0..length)
            .map(|index| features::distinct(features(side, index)))
            .collect();
        let pairs = align::align(&known, &own);
        let merged = pairs.into_iter().map(|(earlier, index)| {
            let mut group = earlier.map_or_else(
                || vec![None; lengths.len()],
                |earlier| std::mem::take(&mut groups[earlier]),
            );
            group[side] = index;
            let features = earlier
                .map(|earlier| &mut known[earlier])
                .or(index.map(|index| &mut own[index]));
            (group, features.map(std::mem::take).unwrap_or_default())
        });
        (groups, known) = merged.collect();
    }
    groups
}
