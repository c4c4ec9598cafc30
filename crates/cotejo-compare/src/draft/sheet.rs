//! One table in all the languages that print it.

use std::cell::OnceCell;
use std::rc::Rc;

use cotejo_model::{Location, Span};
use cotejo_parser::{Cell, Lexicon, Orientation, Oriented, Table};
use cotejo_reconcile::SourcePage;

use super::look::Look;

/// Which table of which source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct TableId {
    pub source: usize,
    pub index: usize,
}

/// One language's printing of a table.
#[derive(Clone, Debug)]
pub(super) struct Printing<'a> {
    pub id: TableId,
    pub page: &'a SourcePage,
    pub lexicon: Lexicon,
    pub view: Oriented<'a>,
    /// For each lane of the sheet, this printing's own.
    pub lanes: Vec<Option<usize>>,
    /// For each position of the sheet, this printing's own.
    pub positions: Vec<Option<usize>>,
    /// The look of each cell, row after row, once it has been asked for.
    looks: Rc<[OnceCell<Look>]>,
}

/// A table as lanes, one for each label, that cross positions, one for each entity. Both count
/// from the header.
#[derive(Clone, Debug)]
pub(super) struct Sheet<'a> {
    /// The page that it is on, which its translations share.
    pub page: usize,
    /// The one that gives the names comes first. There is at least one.
    pub printings: Vec<Printing<'a>>,
}

/// One language's cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<'a> {
    pub cell: &'a Cell,
    pub printing: &'a Printing<'a>,
    look: &'a OnceCell<Look>,
}

impl<'a> Printing<'a> {
    /// A table on its own, with its entities in rows.
    pub fn new(id: TableId, page: &'a SourcePage) -> Self {
        let [view, _] = Oriented::both_ways(&page.page.tables[id.index]);
        Self {
            id,
            page,
            lexicon: Lexicon::of(&page.source.locale),
            view,
            lanes: (0..view.lanes()).map(Some).collect(),
            positions: (0..view.positions()).map(Some).collect(),
            looks: no_looks(view.table),
        }
    }

    /// Looks at its cells anew, with more words.
    pub fn use_lexicon(&mut self, lexicon: Lexicon) {
        self.lexicon = lexicon;
        self.looks = no_looks(self.table());
    }

    pub fn table(&self) -> &'a Table {
        self.view.table
    }

    pub fn locale(&self) -> &'a str {
        &self.page.source.locale
    }

    pub fn cell(&self, lane: usize, position: usize) -> Option<&'a Cell> {
        let (lane, position) = (self.lanes[lane]?, self.positions[position]?);

        // In a ragged row no cell can be told from its neighbours.
        let row = self.table().rows.get(self.view.row_of(lane, position))?;
        let is_whole = row.len() == self.table().width;
        self.view.cell(lane, position).filter(|_| is_whole)
    }

    pub fn entry(&self, lane: usize, position: usize) -> Option<Entry<'_>> {
        let cell = self.cell(lane, position)?;
        let (lane, position) = (self.lanes[lane]?, self.positions[position]?);
        let row = self.view.row_of(lane, position);
        let column = lane + position - row;

        Some(Entry {
            cell,
            printing: self,
            look: &self.looks[row * self.table().width + column],
        })
    }

    /// Takes the table the other way.
    pub fn turn(&mut self) {
        self.view.orientation = match self.view.orientation {
            Orientation::EntitiesInRows => Orientation::EntitiesInColumns,
            Orientation::EntitiesInColumns => Orientation::EntitiesInRows,
        };
        std::mem::swap(&mut self.lanes, &mut self.positions);
    }
}

fn no_looks(table: &Table) -> Rc<[OnceCell<Look>]> {
    let cells = 0..table.rows.len() * table.width;
    cells.map(|_| OnceCell::new()).collect()
}

impl<'a> Sheet<'a> {
    pub fn lead(&self) -> &Printing<'a> {
        &self.printings[0]
    }

    pub fn lanes(&self) -> usize {
        self.lead().lanes.len()
    }

    pub fn positions(&self) -> usize {
        self.lead().positions.len()
    }

    /// Swaps its lanes and its positions.
    pub fn turn(&mut self) {
        self.printings.iter_mut().for_each(Printing::turn);
    }

    /// The cell in each language that has it.
    pub fn entries(&self, lane: usize, position: usize) -> impl Iterator<Item = Entry<'_>> {
        let printings = self.printings.iter();
        printings.filter_map(move |printing| printing.entry(lane, position))
    }

    /// The cell in the first language that has it.
    pub fn entry(&self, lane: usize, position: usize) -> Option<Entry<'_>> {
        self.entries(lane, position).next()
    }

    /// The lane and the position of each cell besides the labels and the names.
    pub fn body(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let positions = self.positions();
        (1..self.lanes()).flat_map(move |lane| (1..positions).map(move |at| (lane, at)))
    }

    /// Whether the cell belongs in a field of numbers.
    pub fn is_numeric(&self, lane: usize, position: usize) -> bool {
        let entry = self.entry(lane, position);
        entry.is_some_and(|entry| entry.look().is_numeric())
    }

    /// The words of the cell in the first language that has it.
    pub fn wording(&self, lane: usize, position: usize) -> String {
        let entry = self.entry(lane, position);
        entry.map(|entry| entry.wording()).unwrap_or_default()
    }

    /// The words of the cell in each language that fills it.
    pub fn wordings(&self, lane: usize, position: usize) -> Vec<String> {
        let wordings = self.entries(lane, position).map(|entry| entry.wording());
        wordings.filter(|wording| !wording.is_empty()).collect()
    }

    pub fn ids(&self) -> impl Iterator<Item = TableId> {
        self.printings.iter().map(|printing| printing.id)
    }
}

impl<'a> Entry<'a> {
    pub fn look(&self) -> &'a Look {
        let look = || Look::of(self.cell, self.lexicon());
        self.look.get_or_init(look)
    }

    pub fn lexicon(&self) -> &'a Lexicon {
        &self.printing.lexicon
    }

    /// Its words on one line, as a label or a name.
    pub fn wording(&self) -> String {
        one_line(&self.cell.wording())
    }

    /// What tells it from every other cell.
    pub fn place(&self) -> (TableId, Span) {
        (self.printing.id, self.cell.span)
    }

    pub fn locate(&self) -> Location {
        self.cell.locate(&self.printing.page.document)
    }
}

pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The digits of a text, which its translations keep.
pub(super) fn digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}
