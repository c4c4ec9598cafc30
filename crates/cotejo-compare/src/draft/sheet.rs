//! One table in all the languages that print it.

use std::cell::OnceCell;

use cotejo_model::Location;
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
#[derive(Clone, Debug)]
pub(super) struct Entry<'a> {
    pub cell: &'a Cell,
    pub printing: &'a Printing<'a>,
    look: OnceCell<Look>,
}

impl<'a> Printing<'a> {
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
        self.view
            .cell(lane, position)
            .filter(|_| row.len() == self.table().width)
    }

    pub fn entry(&'a self, cell: &'a Cell) -> Entry<'a> {
        Entry {
            cell,
            printing: self,
            look: OnceCell::new(),
        }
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
        printings.filter_map(move |it| Some(it.entry(it.cell(lane, position)?)))
    }

    /// The cell in the first language that has it.
    pub fn entry(&self, lane: usize, position: usize) -> Option<Entry<'_>> {
        self.entries(lane, position).next()
    }

    /// The words of that cell, if any.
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

impl Entry<'_> {
    pub fn look(&self) -> &Look {
        self.look
            .get_or_init(|| Look::of(self.cell, self.lexicon()))
    }

    pub fn lexicon(&self) -> &Lexicon {
        &self.printing.lexicon
    }

    /// Its words on one line, as a label or a name.
    pub fn wording(&self) -> String {
        one_line(&self.cell.wording())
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
