//! What each lane and position of a sheet is for: names, keys, values or nothing.

mod keys;

use cotejo_parser::{Orientation, is_figure_cell};

use super::look::Look;
use super::sheet::{Entry, Sheet};
use super::synonyms::distinct;

/// From so many columns of one unit, their headers are taken for the values of a key.
const WIDE: usize = 5;

/// A sheet that can be drafted.
pub(super) struct Layout<'a> {
    pub sheet: Sheet<'a>,
    pub shape: Shape,
    /// The lane of the names, or the header of name/value pairs.
    pub names: usize,
    pub keys: Vec<usize>,
    /// Every other lane that holds anything.
    pub values: Vec<usize>,
    /// The positions that hold records.
    pub records: Vec<usize>,
    /// The positions that go on with the labels, and may give units.
    pub subheaders: Vec<usize>,
    /// The one of those that has a header of its own, such as "Unit".
    pub units: Option<usize>,
    pub passed_over: Vec<PassedOver>,
}

/// How a table is to be declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// Names, and a field for each label.
    Records,
    /// Name/value pairs about one entity.
    Pairs,
    /// Names, and one field whose labels are the values of a key.
    Wide,
}

/// A position that holds no record.
pub(super) struct PassedOver {
    pub position: usize,
    /// It reads on from "since". A subheading has none, for nothing is lost with it.
    pub why: Option<&'static str>,
}

/// Why a table cannot be laid out.
pub(super) enum Obstacle {
    NoFigure,
    FewFigures,
    NoNames,
    /// This name repeats, and nothing tells its records apart.
    Repeats(String),
}

/// Whether any cell besides the labels and names may hold a figure, be it in a ragged row.
pub(super) fn has_figures(sheet: &Sheet) -> bool {
    let rows = sheet.printings.iter().flat_map(|printing| {
        let rows = &printing.table().rows;
        rows.iter().skip(usize::from(rows.len() > 1))
    });
    let mut cells = rows.flat_map(|row| row.iter().skip(1));
    cells.any(|cell| is_figure_cell(&cell.text))
}

impl<'a> Layout<'a> {
    /// Lays out a sheet that runs the right way.
    pub fn of(sheet: Sheet<'a>) -> Result<Self, Obstacle> {
        let mut layout = Self {
            sheet,
            shape: Shape::Records,
            names: 0,
            keys: Vec::new(),
            values: Vec::new(),
            records: Vec::new(),
            subheaders: Vec::new(),
            units: None,
            passed_over: Vec::new(),
        };
        layout.check_figures()?;
        layout.find_records();

        if layout.records.is_empty() {
            return Err(Obstacle::NoFigure);
        } else if layout.runs_across() && layout.records.len() == 1 {
            layout.shape = Shape::Pairs;
        } else {
            layout.find_names()?;
        }

        let others = (0..layout.sheet.lanes()).filter(|&lane| lane != layout.names);
        let is_filled = |&lane: &usize| {
            let positions = layout.records.iter();
            let mut entries = positions.flat_map(|&at| layout.sheet.entries(lane, at));
            entries.any(|entry| !entry.cell.is_blank())
        };
        layout.values = others.filter(is_filled).collect();

        if layout.shape == Shape::Records {
            layout.find_keys()?;
            if layout.is_wide() {
                layout.shape = Shape::Wide;
            }
        }
        Ok(layout)
    }

    /// Whether its entities are printed as columns.
    pub fn runs_across(&self) -> bool {
        self.sheet.lead().view.orientation == Orientation::EntitiesInColumns
    }

    /// What the page calls a lane.
    pub fn lane_noun(&self) -> &'static str {
        if self.runs_across() { "row" } else { "column" }
    }

    /// What the page calls a position.
    pub fn position_noun(&self) -> &'static str {
        if self.runs_across() { "column" } else { "row" }
    }

    /// The lead's cells in a lane, one for each record.
    fn lane(&self, lane: usize) -> impl Iterator<Item = Entry<'_>> {
        let positions = self.records.iter();
        positions.filter_map(move |&at| self.sheet.entry(lane, at))
    }

    /// The lead's cells at a position, after its name.
    fn position(&self, position: usize) -> impl Iterator<Item = Entry<'_>> {
        (1..self.sheet.lanes()).filter_map(move |lane| self.sheet.entry(lane, position))
    }

    /// A table is worth drafting if figures are more than strays in some printed column.
    fn check_figures(&self) -> Result<(), Obstacle> {
        let sheet = &self.sheet;
        let columns = sheet.lanes().max(sheet.positions());
        let (mut figures, mut filled) = (vec![0; columns], vec![0; columns]);

        for (lane, position) in sheet.body() {
            if let Some(entry) = sheet.entry(lane, position) {
                let column = if self.runs_across() { position } else { lane };
                figures[column] += usize::from(entry.look().is_value());
                filled[column] += usize::from(!entry.cell.is_blank());
            }
        }

        let mut columns = figures
            .iter()
            .zip(filled)
            .filter(|(figures, _)| **figures > 0);
        if figures.iter().all(|&figures| figures == 0) {
            Err(Obstacle::NoFigure)
        } else if columns.all(|(&figures, filled)| figures < 4 && 6 * figures < filled) {
            Err(Obstacle::FewFigures)
        } else {
            Ok(())
        }
    }

    fn find_records(&mut self) {
        let figures_at = |at| self.position(at).filter(|it| it.look().is_value()).count();
        let figures: Vec<usize> = (0..self.sheet.positions()).map(figures_at).collect();
        let most = figures.iter().skip(1).copied().max().unwrap_or(0);
        let corner = self.sheet.wording(0, 0);

        for (position, &figures) in figures.iter().enumerate().skip(1) {
            let name = self.sheet.wording(0, position);
            let goes_on_with_labels = figures == 0 && (name.is_empty() || name == corner);

            if self.is_subheading(position) {
                self.passed_over.push(PassedOver {
                    position,
                    why: None,
                });
            } else if goes_on_with_labels && !self.runs_across() {
                self.subheaders.push(position);
            } else if figures == 0 && self.units.is_none() && self.gives_units(position) {
                self.subheaders.push(position);
                self.units = Some(position);
            } else if self.runs_across() && self.holds_remarks(position, figures, most) {
                self.passed_over.push(PassedOver {
                    position,
                    why: Some("it holds remarks rather than figures"),
                });
            } else {
                self.records.push(position);
            }
        }
    }

    /// Whether a position holds nothing but its name, in every language.
    fn is_subheading(&self, position: usize) -> bool {
        let mut entries = (1..self.sheet.lanes()).flat_map(|it| self.sheet.entries(it, position));
        entries.all(|entry| {
            let name = entry.printing.cell(0, position);
            entry.cell.is_blank() || name.is_some_and(|name| name.span == entry.cell.span)
        })
    }

    fn gives_units(&self, position: usize) -> bool {
        let is_unit = |entry: &Entry| !entry.lexicon().whole_measures(&entry.wording()).is_empty();
        let stated = || {
            self.position(position)
                .filter(|it| !matches!(it.look(), Look::Absent))
        };
        let units = stated().filter(is_unit).count();
        units > 0 && 2 * units >= stated().count()
    }

    /// Whether a column has far fewer figures than the others, and words in their place. One that
    /// says "contact us" again and again is an entity still.
    fn holds_remarks(&self, position: usize, figures: usize, most_figures: usize) -> bool {
        let words = self
            .position(position)
            .filter(|it| matches!(it.look(), Look::Words));
        let wordings = distinct(words.map(|entry| entry.wording())).len();
        let is_last = position + 1 == self.sheet.positions();

        let are_many = wordings >= most_figures.div_ceil(2) || (is_last && wordings > 0);
        3 * figures <= most_figures && wordings > figures && are_many
    }

    /// The names are in the first lane, unless that numbers the rows or has gaps.
    fn find_names(&mut self) -> Result<(), Obstacle> {
        let is_named = |lane, at| !self.sheet.wording(lane, at).is_empty();
        let is_full = |lane| self.records.iter().all(|&at| is_named(lane, at));
        let is_words = |lane| self.lane(lane).all(|entry| !entry.look().is_numeric());

        let corner = self.sheet.wording(0, 0);
        let is_numbered = |(entry, number): (Entry, usize)| entry.cell.text == number.to_string();
        let numbers_rows =
            !corner.contains(char::is_alphabetic) && self.lane(0).zip(1..).all(is_numbered);
        if is_full(0) && !numbers_rows {
            return Ok(());
        }

        if let Some(lane) = (1..self.sheet.lanes()).find(|&it| is_full(it) && is_words(it)) {
            self.names = lane;
            return Ok(());
        }

        let (named, nameless): (Vec<_>, Vec<_>) =
            self.records.iter().partition(|&&at| is_named(0, at));
        // Nameless records are ignored by their empty name, which an empty corner would share.
        if named.is_empty() || (corner.is_empty() && !nameless.is_empty()) {
            return Err(Obstacle::NoNames);
        }
        self.records = named;
        self.pass_over(nameless, "it has no name");
        Ok(())
    }

    fn pass_over(&mut self, positions: Vec<usize>, why: &'static str) {
        let why = Some(why);
        let passed = positions
            .into_iter()
            .map(|position| PassedOver { position, why });
        self.passed_over.extend(passed);
    }

    /// Whether the labels are values: they are figures themselves, or many head one unit.
    fn is_wide(&self) -> bool {
        let has_corner = !self.sheet.wording(self.names, 0).is_empty();
        if self.runs_across() || self.values.len() < 2 || !has_corner {
            return false;
        }

        let mut units = Vec::new();
        for entry in self.values.iter().flat_map(|&lane| self.lane(lane)) {
            match entry.look() {
                Look::Absent | Look::Unlimited => {}
                Look::Figures(form) => units.push(form.figures[0].unit()),
                Look::Plain(_) | Look::Code | Look::Words => return false,
            }
        }
        units.dedup();
        let [unit] = units[..] else {
            return false;
        };

        let labels = || self.values.iter().filter_map(|&it| self.sheet.entry(it, 0));
        let is_figure = |label: Entry| match label.look() {
            Look::Figures(form) => form.only().is_some_and(|it| it.has_known_words()),
            look => look.is_value(),
        };
        let is_name = |label: Entry| {
            let wording = label.wording();
            let is_short = (1..=3).contains(&wording.split_whitespace().count());
            is_short && label.lexicon().measures(&wording).is_empty()
        };

        let are_many_names = unit.is_some() && self.values.len() >= WIDE && labels().all(is_name);
        let all_differ = distinct(labels().map(|it| it.wording())).len() == self.values.len();
        all_differ && (are_many_names || labels().all(is_figure))
    }
}
