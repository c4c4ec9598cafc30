//! Pairs two copies: the tables of a page, and the columns and rows of a table.

use std::cell::OnceCell;

use cotejo_model::text::fingerprint;
use cotejo_parser::{Cell, Table};

use super::align::{align, in_place};
use super::features::{self, Feature, Kind, mix};
use super::join::Pairing;
use super::likeness::Pair;
use crate::{Side, sense};

/// A longer cell is no name, so its text is not looked for at other places.
const LONGEST_NAME: usize = 64;

/// One copy of a table, with what pairing needs to know of its cells.
pub(super) struct Grid<'a> {
    pub table: &'a Table,
    /// One for each row and column, with short rows filled up.
    sketches: Vec<Sketch>,
    /// The same. Most tables pair by their sketches, and never need these.
    features: OnceCell<Vec<Vec<Feature>>>,
}

/// What can be told of a cell at a glance.
#[derive(Clone, Copy, Default)]
struct Sketch {
    /// A hash of its digits.
    digits: u64,
    answer: Option<bool>,
    /// What it would be known by at another place: a hash of its text, or in prose of its digits.
    name: Option<u64>,
    is_prose: bool,
}

impl Sketch {
    fn of(cell: &Cell, side: &Side) -> Self {
        let digits = cell.text.bytes().filter(u8::is_ascii_digit);
        let digits = digits.fold(0, |hash, digit| mix(hash, digit.into()));
        let answer = sense::answer(cell, &side.lexicon);

        let is_prose = cell.text.len() > LONGEST_NAME;
        let name = if is_prose {
            (digits != 0).then_some(digits)
        } else {
            (answer.is_none() && !cell.text.is_empty()).then(|| fingerprint(&cell.text))
        };
        Self {
            digits,
            answer,
            name,
            is_prose,
        }
    }

    /// Prose often spells a figure out, so its digits alone are no sign of a move.
    fn matches(&self, other: &Self) -> bool {
        self.answer == other.answer
            && (self.digits == other.digits || (self.is_prose && other.is_prose))
    }
}

impl<'a> Grid<'a> {
    pub fn all_of(side: &'a Side) -> Vec<Self> {
        let grid = |table: &'a Table| Self {
            table,
            sketches: map_cells(table, |cell| Sketch::of(cell, side)),
            features: OnceCell::new(),
        };
        side.page.tables.iter().map(grid).collect()
    }

    fn height(&self) -> usize {
        self.table.rows.len()
    }

    fn sketch(&self, row: usize, column: usize) -> &Sketch {
        &self.sketches[row * self.table.width + column]
    }

    fn features(&self, row: usize, column: usize) -> impl Iterator<Item = Feature> {
        let width = self.table.width;
        let all = self.features.get_or_init(|| {
            let cells = map_cells(self.table, Some).into_iter().zip(&self.sketches);
            let of_cell = |(cell, sketch): (Option<&Cell>, &Sketch)| {
                cell.map_or_else(Vec::new, |cell| features::of_cell(cell, sketch.answer))
            };
            cells.map(of_cell).collect()
        });
        all[row * width + column].iter().copied()
    }

    /// The first row that says anything, since many tables leave the one above the rule empty.
    fn header(&self) -> usize {
        let says_anything = |row: &Vec<Cell>| !row.iter().all(Cell::is_blank);
        self.table.rows.iter().position(says_anything).unwrap_or(0)
    }

    /// The features of the table as a whole.
    fn of_table(&self) -> Vec<Feature> {
        let mut all = features::of_text(self.table.title());
        all.push(Feature::new(Kind::Figure, self.table.width as u64));
        all.push(Feature::new(Kind::Figure, (self.height() as u64) << 32));
        if let Some(anchor) = self.table.anchor() {
            all.push(Feature::new(Kind::Title, fingerprint(anchor)));
        }

        for row in 0..self.height() {
            for column in 0..self.table.width {
                all.extend(self.features(row, column));
            }
        }
        features::finish(all)
    }

    /// The features of each row in these columns. If the columns are paired, a feature counts only
    /// in its own column.
    fn of_rows(&self, columns: &[usize], are_paired: bool) -> Vec<Vec<Feature>> {
        let header = self.header();
        let of_row = |row: usize| {
            let mut all = Vec::new();
            if row == header {
                all.push(Feature::new(Kind::Title, 0));
            }

            for (place, &column) in columns.iter().enumerate() {
                for mut feature in self.features(row, column) {
                    if place == 0 {
                        feature = feature.in_name();
                    }
                    all.push(if are_paired {
                        feature.at(place)
                    } else {
                        feature
                    });
                }
            }
            features::finish(all)
        };
        (0..self.height()).map(of_row).collect()
    }

    /// The features of each column in these paired rows.
    fn of_columns(&self, rows: &[usize]) -> Vec<Vec<Feature>> {
        let header = self.header();
        let of_column = |column: usize| {
            let mut all = Vec::new();
            for (place, &row) in rows.iter().enumerate() {
                for mut feature in self.features(row, column) {
                    if row == header {
                        feature = feature.in_name();
                    }
                    // Down a whole column, a pattern of answers tells as much as one of figures.
                    if feature.kind == Kind::Answer {
                        feature.kind = Kind::Figure;
                    }
                    all.push(feature.at(place));
                }
            }

            // A few figures in a column of words are as good as in prose.
            if 2 * all.iter().filter(|feature| feature.kind.is_fact()).count() < rows.len() {
                all.iter_mut()
                    .for_each(|feature| feature.is_in_prose = true);
            }
            features::finish(all)
        };
        (0..self.table.width).map(of_column).collect()
    }
}

/// A value for each row and column of a table, row by row.
fn map_cells<'a, T: Default>(table: &'a Table, map: impl Fn(&'a Cell) -> T) -> Vec<T> {
    let mut values = Vec::with_capacity(table.rows.len() * table.width);
    for row in &table.rows {
        values.extend((0..table.width).map(|column| row.get(column).map_or_else(T::default, &map)));
    }
    values
}

fn lefts(pairs: &[Pair]) -> Vec<usize> {
    pairs.iter().map(|pair| pair.left).collect()
}

fn rights(pairs: &[Pair]) -> Vec<usize> {
    pairs.iter().map(|pair| pair.right).collect()
}

/// The columns and rows that correspond in two copies of a table.
pub(super) struct GridPairing {
    pub columns: Vec<Pair>,
    pub rows: Vec<Pair>,
    agreement: f32,
}

impl<'a> Pairing<&Grid<'a>> for GridPairing {
    /// A move changes at least two places, and takes its digits, answers and names along.
    fn is_plain(left: &Grid, right: &Grid) -> bool {
        if left.table.width != right.table.width || left.height() != right.height() {
            return false;
        }
        let places = || left.sketches.iter().zip(&right.sketches);
        if places().filter(|(one, other)| !one.matches(other)).count() > 1 {
            return false;
        }

        let renamed = || places().filter(|(one, other)| one.name != other.name);
        let mut names: Vec<u64> = renamed().filter_map(|(one, _)| one.name).collect();
        names.sort_unstable();
        !renamed()
            .filter_map(|(_, other)| other.name)
            .any(|name| names.binary_search(&name).is_ok())
    }

    /// Rows show which columns correspond, and those in turn show the rows more surely.
    fn new(left: &Grid, right: &Grid) -> Self {
        let unpaired = |grid: &Grid| grid.of_rows(&Vec::from_iter(0..grid.table.width), false);
        let rows = align(&unpaired(left), &unpaired(right));

        let columns = align(
            &left.of_columns(&lefts(&rows)),
            &right.of_columns(&rights(&rows)),
        );
        let rows = align(
            &left.of_rows(&lefts(&columns), true),
            &right.of_rows(&rights(&columns), true),
        );

        let mut matching = 0;
        for row in &rows {
            for column in &columns {
                let theirs = right.sketch(row.right, column.right);
                matching += usize::from(left.sketch(row.left, column.left).matches(theirs));
            }
        }
        let agreement = matching as f32 / (rows.len() * columns.len()).max(1) as f32;
        Self {
            columns,
            rows,
            agreement,
        }
    }

    fn agreement(&self) -> f32 {
        self.agreement
    }
}

/// The tables that correspond in two copies of a page.
pub(super) struct PagePairing {
    pub tables: Vec<Pair>,
    agreement: f32,
}

impl<'a> Pairing<&[Grid<'a>]> for PagePairing {
    fn is_plain(left: &[Grid], right: &[Grid]) -> bool {
        left.len() == right.len() && (left.len() < 2 || unsettled(left, right).len() < 2)
    }

    fn new(left: &[Grid], right: &[Grid]) -> Self {
        let tables = if left.len() == right.len() {
            pair_unsettled(left, right)
        } else {
            let of_tables = |page: &[Grid]| page.iter().map(Grid::of_table).collect::<Vec<_>>();
            align(&of_tables(left), &of_tables(right))
        };

        let is_plain = |pair: &&Pair| GridPairing::is_plain(&left[pair.left], &right[pair.right]);
        let agreement = tables.iter().filter(is_plain).count() as f32 / tables.len().max(1) as f32;
        Self { tables, agreement }
    }

    fn agreement(&self) -> f32 {
        self.agreement
    }
}

/// The places at which two pages with as many tables do not plainly have the same one.
fn unsettled(left: &[Grid], right: &[Grid]) -> Vec<usize> {
    let places = 0..left.len();
    places
        .filter(|&place| !GridPairing::is_plain(&left[place], &right[place]))
        .collect()
}

/// Pairs two pages with as many tables, of which only the unsettled ones can have moved.
fn pair_unsettled(left: &[Grid], right: &[Grid]) -> Vec<Pair> {
    let places = unsettled(left, right);
    let of_tables =
        |page: &[Grid]| -> Vec<_> { places.iter().map(|&place| page[place].of_table()).collect() };

    let mut pairs = in_place(left.len());
    pairs.retain(|pair| places.binary_search(&pair.left).is_err());
    for pair in align(&of_tables(left), &of_tables(right)) {
        pairs.push(Pair {
            left: places[pair.left],
            right: places[pair.right],
        });
    }
    pairs
}
