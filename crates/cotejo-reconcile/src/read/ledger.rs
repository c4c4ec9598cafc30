//! Keeps track of what becomes of each cell of a table, and counts its figures.

use std::collections::HashSet;
use std::sync::Arc;

use cotejo_model::{Location, Span};
use cotejo_parser::{Cell, Heading, Orientation, Oriented, is_figure_cell};

use super::layout::is_filled;

/// How many figures a page's tables hold, and what became of them.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Figures {
    /// Those that a collection read.
    pub read: usize,
    /// Those that the project leaves out.
    pub dismissed: usize,
    /// The rest, for which there is a diagnostic.
    pub unread: usize,
    /// Each table that holds figures or that a collection read.
    pub tables: Vec<TableFigures>,
}

/// How many figures one table holds, and what became of them.
#[derive(Clone, Debug, serde::Serialize)]
pub struct TableFigures {
    /// The table's index in its page.
    #[serde(skip)]
    pub index: usize,
    /// Where the table starts.
    pub place: Location,
    /// The collection that read it.
    pub collection: Option<String>,
    /// Those that the collection read.
    pub read: usize,
    /// Those that the project leaves out.
    pub dismissed: usize,
    /// The rest, for which there is a diagnostic.
    pub unread: usize,
    /// The headings and tabs above it, outermost first.
    #[serde(skip)]
    pub headings: Arc<[Heading]>,
    /// The label of its names, as printed, if the vocabulary knows it.
    #[serde(skip)]
    pub name_label: Option<String>,
    /// The places of the unread figures that a collection has refused.
    #[serde(skip)]
    pub(super) refused: HashSet<Span>,
}

impl Figures {
    /// Counts a refused cell as dismissed, since an override stands in for it.
    pub fn dismiss_overridden(&mut self, cell: Span) {
        for table in &mut self.tables {
            if table.refused.remove(&cell) {
                table.unread -= 1;
                table.dismissed += 1;
                self.unread -= 1;
                self.dismissed += 1;
            }
        }
    }

    pub(super) fn add(&mut self, table: TableFigures) {
        self.read += table.read;
        self.dismissed += table.dismissed;
        self.unread += table.unread;

        if table.collection.is_some() || table.read + table.dismissed + table.unread > 0 {
            self.tables.push(table);
        }
    }
}

/// What may become of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    /// It gave a value, a name, a label or a unit.
    Read,
    /// The project leaves it out, or it is a title or a sum.
    Dismissed,
    /// A diagnostic covers it.
    Refused,
}

/// The fate of each cell of a table. The first that a cell is given stands.
pub(super) struct Ledger<'a> {
    view: Oriented<'a>,
    /// Row after row.
    fates: Vec<Option<Fate>>,
    /// Where each row starts in `fates`, and where the last one ends.
    starts: Vec<usize>,
}

impl<'a> Ledger<'a> {
    pub fn new(view: Oriented<'a>) -> Self {
        let mut starts = vec![0];
        let mut cells = 0;
        for row in &view.table.rows {
            cells += row.len();
            starts.push(cells);
        }
        Self {
            view,
            fates: vec![None; cells],
            starts,
        }
    }

    fn row_mut(&mut self, row: usize) -> &mut [Option<Fate>] {
        &mut self.fates[self.starts[row]..self.starts[row + 1]]
    }

    pub fn cell(&mut self, lane: usize, position: usize, fate: Fate) {
        let column = self.view.column_of(lane, position);
        let row = self.row_mut(self.view.row_of(lane, position));
        if let Some(entry) = row.get_mut(column) {
            entry.get_or_insert(fate);
        }
    }

    pub fn lane(&mut self, lane: usize, fate: Fate) {
        match self.view.orientation {
            Orientation::EntitiesInRows => self.column(lane, fate),
            Orientation::EntitiesInColumns => self.row(lane, fate),
        }
    }

    pub fn position(&mut self, position: usize, fate: Fate) {
        match self.view.orientation {
            Orientation::EntitiesInRows => self.row(position, fate),
            Orientation::EntitiesInColumns => self.column(position, fate),
        }
    }

    fn column(&mut self, column: usize, fate: Fate) {
        for row in 0..self.view.table.rows.len() {
            if let Some(entry) = self.row_mut(row).get_mut(column) {
                entry.get_or_insert(fate);
            }
        }
    }

    /// Settles a printed row, with any cells that it has beyond the table's width.
    pub fn row(&mut self, row: usize, fate: Fate) {
        for entry in self.row_mut(row) {
            entry.get_or_insert(fate);
        }
    }

    /// Settles every cell that is still open.
    pub fn rest(&mut self, fate: Fate) {
        for entry in &mut self.fates {
            entry.get_or_insert(fate);
        }
    }

    /// The cells that show something and have no fate.
    pub fn open_cells(&self) -> impl Iterator<Item = &'a Cell> {
        let cells = self.view.table.rows.iter().flatten().zip(&self.fates);
        cells
            .filter(|(cell, fate)| fate.is_none() && is_filled(cell))
            .map(|(cell, _)| cell)
    }

    /// Counts the figures by their fates. One with no fate is unread.
    pub fn count(&self, index: usize, place: Location) -> TableFigures {
        let mut figures = TableFigures {
            index,
            place,
            collection: None,
            read: 0,
            dismissed: 0,
            unread: 0,
            headings: self.view.table.path.clone(),
            name_label: None,
            refused: HashSet::new(),
        };

        let rows = &self.view.table.rows;
        for (row, cells) in rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let left = column.checked_sub(1).map(|left| &cells[left]);
                let above = row.checked_sub(1).and_then(|above| rows[above].get(column));
                let spans_on = left
                    .into_iter()
                    .chain(above)
                    .any(|other| other.span == cell.span);
                if spans_on || !is_figure_cell(&cell.text) {
                    continue;
                }

                match self.fates[self.starts[row] + column] {
                    Some(Fate::Read) => figures.read += 1,
                    Some(Fate::Dismissed) => figures.dismissed += 1,
                    Some(Fate::Refused) => {
                        figures.unread += 1;
                        figures.refused.insert(cell.span);
                    }
                    None => figures.unread += 1,
                }
            }
        }
        figures
    }
}

#[cfg(test)]
mod tests {
    use cotejo_model::Document;
    use cotejo_parser::{Format, Page, Scope};

    use super::*;

    fn page() -> Page {
        let html = "<table><tr><th>Class<th>Stock<th>Sold\
                    <tr><td>Letter<td colspan=2>40<tr><td>Crate<td>7<td>3</table>";
        let document = Document::new("a.html", html);
        Format::Html.parse(&document, Scope::Tables).unwrap()
    }

    #[test]
    fn a_cell_with_no_fate_stays_open_and_counts_as_unread() {
        let page = page();
        let mut ledger = Ledger::new(Oriented::both_ways(&page.tables[0])[0]);
        ledger.lane(0, Fate::Read);
        ledger.lane(1, Fate::Read);
        ledger.position(0, Fate::Read);
        ledger.position(1, Fate::Dismissed);

        let open: Vec<&str> = ledger.open_cells().map(|cell| cell.text.as_str()).collect();
        let figures = ledger.count(0, Location::file("a.html"));

        assert_eq!(open, ["3"]);
        assert_eq!([figures.read, figures.dismissed, figures.unread], [2, 0, 1]);
    }

    #[test]
    fn an_overridden_cell_is_dismissed_once() {
        let page = page();
        let mut ledger = Ledger::new(Oriented::both_ways(&page.tables[0])[0]);
        ledger.rest(Fate::Refused);
        let mut figures = Figures::default();
        figures.add(ledger.count(0, Location::file("a.html")));

        let cell = page.tables[0].rows[2][1].span;
        figures.dismiss_overridden(cell);
        figures.dismiss_overridden(cell);

        assert_eq!([figures.dismissed, figures.unread], [1, 2]);
    }
}
