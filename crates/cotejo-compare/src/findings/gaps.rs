//! Finds the tables, rows and columns that some copies have and others lack.

use std::collections::HashSet;

use cotejo_model::Code;
use cotejo_parser::{Cell, PageEnding};

use super::camps::Camps;
use super::{Comparison, Spot};
use crate::baseline::Claims;
use crate::pair::Group;

/// One table, row or column that is not in every copy.
pub(crate) struct Gap {
    pub spot: Spot,
    pub has: Vec<usize>,
    /// For a row or column, only sides that have its table.
    pub lacks: Vec<usize>,
}

/// One side's copy of a row of the common grid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SideRow {
    pub side: usize,
    pub table: usize,
    pub row: usize,
}

impl Gap {
    pub fn code(&self) -> Code {
        match self.spot {
            Spot { row: Some(_), .. } => Code::MissingRow,
            Spot {
                column: Some(_), ..
            } => Code::MissingColumn,
            _ => Code::MissingTable,
        }
    }

    pub fn claims(&self, page: &Comparison) -> Claims {
        let camps = Camps::new(vec![self.has.clone(), self.lacks.clone()], page.source);
        Claims::new(page, self.code(), &camps, |side| {
            vec![page.name(side, self.spot)]
        })
    }
}

/// The gaps of a page, in its order.
pub(super) fn find(page: &Comparison) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for (table, paired) in page.tables.iter().enumerate() {
        let (present, lacks): (Vec<usize>, Vec<usize>) =
            (0..page.sides.len()).partition(|&side| paired.tables[side].is_some());
        if !lacks.is_empty() {
            gaps.push(Gap {
                spot: Spot::table(table),
                has: present.clone(),
                lacks,
            });
        }

        for (column, group) in paired.columns.iter().enumerate() {
            gaps.extend(gap_at(page, Spot::column(table, column), group, &present));
        }
        for (row, group) in paired.rows.iter().enumerate() {
            gaps.extend(gap_at(page, Spot::row(table, row), group, &present));
        }
    }
    gaps
}

/// The gap at a row or column, unless every side has it or it is empty.
fn gap_at(page: &Comparison, spot: Spot, group: &Group, present: &[usize]) -> Option<Gap> {
    if present.iter().all(|&side| group[side].is_some()) {
        return None;
    }

    let (mut has, lacks): (Vec<usize>, Vec<usize>) =
        present.iter().partition(|&&side| group[side].is_some());
    has.retain(|&side| !page.cells(side, spot).all(Cell::is_blank));
    (!has.is_empty()).then_some(Gap { spot, has, lacks })
}

/// The rows in which a page breaks off. They are part of the loss that follows, not more damage.
pub(super) fn cut_rows(page: &Comparison, gaps: &[Gap]) -> HashSet<SideRow> {
    let mut cut = HashSet::new();
    for (side, copy) in page.sides.iter().enumerate() {
        let is_closed = copy.document.text().trim_end().ends_with('|');
        if copy.page.ending != PageEnding::InsideRow || is_closed {
            continue;
        }
        let Some(last) = last_row(page, side) else {
            continue;
        };

        let end = Spot::row(last.table, last.row);
        if gaps
            .iter()
            .any(|gap| gap.spot > end && gap.lacks.contains(&side))
        {
            cut.insert(last);
        }
    }
    cut
}

/// The last row of the common grid that a side has.
fn last_row(page: &Comparison, side: usize) -> Option<SideRow> {
    let table = page
        .tables
        .iter()
        .rposition(|paired| paired.tables[side].is_some())?;
    let row = page.tables[table]
        .rows
        .iter()
        .rposition(|group| group[side].is_some())?;
    Some(SideRow { side, table, row })
}
