//! Lays an HTML table's cells on a grid, with `rowspan` and `colspan` expanded.

use cotejo_model::{Diagnostic, Span};
use scraper::node::Element;

use crate::format::Budget;
use crate::mend::{self, Ending, Printed};
use crate::writer::Writer;
use crate::{Cell, Table};

/// A table that is being read.
pub(super) struct Grid {
    start: usize,
    heading: String,
    anchor: Option<String>,
    /// Rows by group; a `rowspan` ends with its group.
    groups: Vec<Vec<Vec<Spanning>>>,
    /// The text of the open cell or caption.
    pub writer: Writer,
}

struct Spanning {
    cell: Cell,
    columns: usize,
    rows: usize,
}

/// Reads a span as a browser does: the leading digits count, and the rest is ignored.
fn span(element: &Element, name: &str) -> Option<usize> {
    let value = element.attr(name)?.trim_start().trim_start_matches('+');
    let digits = value
        .split(|c: char| !c.is_ascii_digit())
        .next()
        .filter(|digits| !digits.is_empty())?;
    Some(digits.parse().unwrap_or(usize::MAX))
}

impl Grid {
    pub fn new(start: usize, heading: String, anchor: Option<String>) -> Self {
        Self {
            start,
            heading,
            anchor,
            groups: Vec::new(),
            writer: Writer::default(),
        }
    }

    pub fn open_group(&mut self) {
        self.groups.push(Vec::new());
    }

    pub fn open_row(&mut self) {
        self.groups
            .last_mut()
            .into_iter()
            .for_each(|group| group.push(Vec::new()));
    }

    fn row(&mut self) -> Option<&mut Vec<Spanning>> {
        self.groups.last_mut()?.last_mut()
    }

    pub fn open_cell(&mut self, element: &Element, place: Span) {
        self.writer = Writer::default();
        let (mut columns, mut rows) = (1, 1);
        if element.attrs.len() > 1 {
            columns = span(element, "colspan").unwrap_or(1).clamp(1, 1000);
            rows = span(element, "rowspan")
                .map_or(1, |rows| if rows == 0 { usize::MAX } else { rows });
        }
        let cell = Cell {
            span: place,
            ..Cell::default()
        };
        self.row().into_iter().for_each(|row| {
            row.push(Spanning {
                cell: cell.clone(),
                columns,
                rows,
            })
        });
    }

    pub fn close_cell(&mut self) {
        let writer = std::mem::take(&mut self.writer);
        if let Some(last) = self.row().and_then(|row| row.last_mut()) {
            last.cell = writer.cell(last.cell.span);
        }
    }

    pub fn close_caption(&mut self) {
        self.heading = std::mem::take(&mut self.writer).cell(Span::default()).text;
    }

    pub fn expand(mut self, budget: &mut Budget) -> Result<Option<Table>, Diagnostic> {
        // A row of one cell is often given a huge span to mean "all the way".
        let widths = self
            .groups
            .iter()
            .flatten()
            .filter(|row| row.len() > 1)
            .map(|row| row.iter().map(|cell| cell.columns).sum());
        let widest: usize = widths.max().unwrap_or(usize::MAX);
        for group in &mut self.groups {
            let height = group.len();
            for (index, cell) in group
                .iter_mut()
                .enumerate()
                .flat_map(|(index, row)| row.iter_mut().map(move |cell| (index, cell)))
            {
                (cell.rows, cell.columns) =
                    (cell.rows.min(height - index), cell.columns.min(widest));
                let copies = cell.rows * cell.columns;
                let bytes = cell.cell.text.len()
                    + cell
                        .cell
                        .links
                        .iter()
                        .chain(&cell.cell.notes)
                        .map(|text| 32 + text.len())
                        .sum::<usize>();
                budget.spend(copies.saturating_add((copies - 1).saturating_mul(bytes / 64)))?;
            }
        }
        let mut printed = Vec::new();
        for group in self.groups {
            for cells in lay_out(group, budget)? {
                let starts = || cells.iter().map(|cell| cell.span);
                // Cells that hang down from above are not where this row is.
                let above = printed.last().map_or(0, |row: &Printed| row.span.end);
                let own = starts()
                    .find(|span| span.start >= above)
                    .or(starts().next());
                let span = own
                    .zip(starts().map(|span| span.end).max())
                    .map(|(own, end)| (own.start..end).into());
                printed.extend(span.map(|span| Printed::new(cells, span, Ending::Exact)));
            }
        }
        if printed.is_empty() {
            return Ok(None);
        }
        let width = mend::usual_width(printed.iter().map(|row| row.cells.len()));
        let table = mend::table(printed, width);
        let span = (self.start..table.span.end.max(self.start)).into();
        Ok(Some(Table {
            span,
            heading: self.heading,
            anchor: self.anchor,
            ..table
        }))
    }
}

fn lay_out(group: Vec<Vec<Spanning>>, budget: &mut Budget) -> Result<Vec<Vec<Cell>>, Diagnostic> {
    let mut grid: Vec<Vec<Option<Cell>>> = vec![Vec::new(); group.len()];
    for (index, row) in group.into_iter().enumerate() {
        let mut column = 0;
        for Spanning {
            cell,
            columns,
            rows,
        } in row
        {
            while grid[index].get(column).is_some_and(Option::is_some) {
                column += 1;
            }
            let mut copies = std::iter::repeat_n(cell, rows * columns);
            for line in &mut grid[index..index + rows] {
                budget.spend(column.saturating_sub(line.len()))?;
                line.resize(line.len().max(column + columns), None);
                line[column..column + columns].fill_with(|| copies.next());
            }
            column += columns;
        }
    }
    // A hole left of a hanging cell makes its row short; closing it up keeps the row ragged rather than padded.
    Ok(grid
        .into_iter()
        .map(|line| line.into_iter().flatten().collect())
        .collect())
}
