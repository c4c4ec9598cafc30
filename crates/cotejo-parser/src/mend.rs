//! Makes a table of printed rows. A row is repaired only where exactly one repair fits.

use std::collections::BTreeMap;

use cotejo_model::Span;

use crate::{Cell, Flaw, FlawKind, Table};

/// What the markup says about the end of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The row is complete as it stands, so it is never repaired.
    Exact,
    /// Its last cell is closed.
    Closed,
    /// Its last cell is open, although the other rows close theirs.
    Unfinished,
    /// The format has no closing mark.
    Unmarked,
}

/// The cells of one printed line.
pub(crate) struct Printed {
    pub cells: Vec<Cell>,
    pub span: Span,
    /// Whether a delimiter opens its first cell.
    pub opened: bool,
    pub ending: Ending,
    /// Damage that the format's reader has already repaired.
    pub flaw: Option<Flaw>,
}

impl Printed {
    pub fn new(cells: Vec<Cell>, span: Span, ending: Ending) -> Self {
        Self {
            cells,
            span,
            opened: false,
            ending,
            flaw: None,
        }
    }

    /// Whether it ends as a line does that breaks between a name and its version.
    pub fn trails_comma(&self) -> bool {
        self.cells
            .last()
            .is_some_and(|cell| cell.text.ends_with(','))
    }

    /// Whether `next` starts in the middle of this row's last cell.
    fn shares_cell_with(&self, next: &Self) -> bool {
        self.ending != Ending::Closed && !next.opened
    }

    fn absorb(&mut self, next: Self) {
        let shared = self.shares_cell_with(&next);
        let mut cells = next.cells.into_iter();
        if shared && let (Some(last), Some(first)) = (self.cells.last_mut(), cells.next()) {
            last.span = if last.text.is_empty() {
                first.span
            } else {
                (last.span.start..first.span.end).into()
            };
            last.text = [last.text.as_str(), first.text.as_str()]
                .join("\n")
                .trim()
                .into();
            last.notes.extend(first.notes);
            last.links.extend(first.links);
        }
        self.cells.extend(cells);
        (self.span.end, self.ending) = (next.span.end, next.ending);
    }
}

/// The most common of these widths; the earliest wins a tie.
pub(crate) fn usual_width(widths: impl IntoIterator<Item = usize>) -> usize {
    let mut votes = BTreeMap::new();
    for (order, width) in widths.into_iter().enumerate() {
        votes
            .entry(width)
            .or_insert((0, std::cmp::Reverse(order)))
            .0 += 1;
    }
    votes
        .into_iter()
        .max_by_key(|(_, rank)| *rank)
        .map_or(0, |(width, _)| width)
}

pub(crate) fn table(printed: Vec<Printed>, width: usize) -> Table {
    let span = printed
        .first()
        .zip(printed.last())
        .map(|(first, last)| (first.span.start..last.span.end).into());
    let mut table = Table {
        span: span.unwrap_or_default(),
        width,
        ..Table::default()
    };
    table.rows.reserve(printed.len());
    let mut printed = printed.into_iter();
    while let Some(mut row) = printed.next() {
        let index = table.rows.len();
        table
            .flaws
            .extend(row.flaw.take().map(|flaw| Flaw { row: index, ..flaw }));
        let span = row.span;
        let mut flaw = |kind| {
            table.flaws.push(Flaw {
                kind,
                row: index,
                span,
            })
        };
        if let Some(pieces) = continuation(&row, printed.as_slice(), width) {
            printed
                .by_ref()
                .take(pieces)
                .for_each(|piece| row.absorb(piece));
            flaw(FlawKind::BrokenRow);
        } else if row.ending != Ending::Exact && drop_stray_cells(&mut row.cells, width, index == 0)
        {
            flaw(FlawKind::StrayCell);
        } else if row.cells.len() != width {
            flaw(FlawKind::Ragged);
        }
        table.rows.push(row.cells);
    }
    table
}

/// How many of the following lines complete a broken row.
fn continuation(row: &Printed, following: &[Printed], width: usize) -> Option<usize> {
    let (mut last, mut cells, mut pieces) = (row, row.cells.len(), 0);
    for next in following.iter().take(width.min(256) + 8) {
        let both_short = cells < width && next.cells.len() < width;
        let joins = match last.ending {
            Ending::Exact => false,
            Ending::Unfinished => true,
            Ending::Closed => both_short && !next.opened,
            Ending::Unmarked => both_short || last.trails_comma(),
        };
        let joined = cells + next.cells.len() - usize::from(last.shares_cell_with(next));
        if !joins || joined > width {
            break;
        }
        (last, cells, pieces) = (next, joined, pieces + 1);
    }
    (pieces > 0 && cells == width).then_some(pieces)
}

/// Drops a long row's excess, if every choice of empty cells to drop leaves the same row.
fn drop_stray_cells(cells: &mut Vec<Cell>, width: usize, is_header: bool) -> bool {
    let Some(excess) = cells.len().checked_sub(width).filter(|&excess| excess > 0) else {
        return false;
    };
    // A header's empty corner holds the place of the row labels.
    let blanks: Vec<usize> = (usize::from(is_header)..cells.len())
        .filter(|&index| cells[index].is_blank())
        .collect();
    let adjacent = blanks.windows(2).all(|pair| pair[1] == pair[0] + 1);
    if blanks.len() < excess || (blanks.len() > excess && !adjacent) {
        return false;
    }
    let mut indices = 0..;
    cells.retain(|_| {
        indices
            .next()
            .is_some_and(|index| blanks[..excess].binary_search(&index).is_err())
    });
    true
}
