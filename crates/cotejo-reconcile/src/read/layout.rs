//! A table as one collection sees it: which way it runs, and what each of its lanes is for.
//!
//! A *lane* is the row or column under one label. A *position* is the column or row that crosses
//! the lanes under one header, which mostly names an entity.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use cotejo_model::{Field, Origin};
use cotejo_parser::{
    Cell, Flaw, FlawKind, Lexicon, Measure, Orientation, Oriented, Reading, Table,
};

use super::{headings, label, measure};
use crate::{Shape, Slot};

/// What a lane is for, going by its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It holds names.
    Names,
    /// It holds the values of a field or compound.
    Values(Slot),
    /// Its label is itself a value, such as a region in a wide table.
    Wide,
    /// It gives the unit of each position's figures.
    Units,
    Ignored,
    Unknown,
}

pub(super) struct Layout<'r, 'a> {
    pub shape: &'r Shape,
    pub lexicon: &'r Lexicon,
    pub view: Oriented<'a>,
    /// The position that holds the labels.
    pub labels_at: usize,
    /// By lane.
    pub roles: Vec<Role>,
    /// The lane that holds the headers of the positions.
    pub name_lane: Option<usize>,
}

impl<'r, 'a> Layout<'r, 'a> {
    pub fn new(
        shape: &'r Shape,
        lexicon: &'r Lexicon,
        view: Oriented<'a>,
        labels_at: usize,
    ) -> Self {
        let mut layout = Self {
            shape,
            lexicon,
            view,
            labels_at,
            roles: Vec::new(),
            name_lane: None,
        };
        layout.roles = (0..view.lanes()).map(|lane| layout.role(lane)).collect();
        layout.name_lane = layout.find_name_lane();
        layout.mark_wide_lanes();
        layout
    }

    pub fn table(&self) -> &'a Table {
        self.view.table
    }

    pub fn lanes_are_rows(&self) -> bool {
        self.view.orientation == Orientation::EntitiesInColumns
    }

    pub fn lanes(&self) -> Range<usize> {
        0..self.roles.len()
    }

    /// The positions after the labels.
    pub fn positions(&self) -> Range<usize> {
        self.labels_at + 1..self.view.positions()
    }

    pub fn label(&self, lane: usize) -> Option<&'a Cell> {
        self.view.cell(lane, self.labels_at)
    }

    /// The cell that heads a position.
    pub fn header(&self, position: usize) -> Option<&'a Cell> {
        self.view.cell(self.name_lane?, position)
    }

    /// The label of the names.
    pub fn corner(&self) -> Option<&'a Cell> {
        self.header(self.labels_at)
    }

    /// A lane's own cells: not blank, and not its label spanning on.
    pub fn filled(&self, lane: usize) -> impl Iterator<Item = &'a Cell> {
        let label = self.label(lane).map(|label| label.span);
        self.positions()
            .filter_map(move |position| self.view.cell(lane, position))
            .filter(move |cell| is_filled(cell) && Some(cell.span) != label)
    }

    /// A position's own cells: not blank, and not its header spanning on.
    pub fn filled_under(&self, position: usize) -> impl Iterator<Item = &'a Cell> {
        let header = self.header(position).map(|header| header.span);
        self.lanes()
            .filter(|&lane| self.roles[lane] != Role::Ignored && !self.is_above_names(lane))
            .filter_map(move |lane| self.view.cell(lane, position))
            .filter(move |cell| is_filled(cell) && Some(cell.span) != header)
    }

    /// Whether a lane is a row of titles or groups above the row of names.
    pub fn is_above_names(&self, lane: usize) -> bool {
        self.lanes_are_rows() && self.name_lane.is_some_and(|names| lane < names)
    }

    /// The flaw of a row whose cells cannot be told from their neighbours.
    pub fn ragged(&self, row: usize) -> Option<&'a Flaw> {
        let flaws = &self.table().flaws;
        flaws[flaws.partition_point(|flaw| flaw.row < row)..]
            .iter()
            .take_while(|flaw| flaw.row == row)
            .find(|flaw| matches!(flaw.kind, FlawKind::Ragged | FlawKind::Unsplit))
    }

    /// Whether the vocabulary lists a lane's label as a value of the wide field.
    pub fn has_listed_value(&self, lane: usize) -> bool {
        let (Some(field), Some(label)) = (self.shape.wide_field(), self.label(lane)) else {
            return false;
        };
        let (value, _) = self.wide_label(label);
        self.shape.canonical_value(field, &value).is_some()
    }

    /// The value that a label of a wide table is, and any unit or scale in brackets after it.
    pub fn wide_label(&self, label: &'a Cell) -> (Cow<'a, str>, Vec<Measure>) {
        let text = label.wording();
        let field = self.shape.wide_field();
        let is_listed =
            field.is_some_and(|field| self.shape.canonical_value(field, &text).is_some());

        match measure::after_name(label, self.lexicon) {
            Some(suffixed) if !is_listed => (suffixed.stem.into(), suffixed.measures),
            _ => (text, Vec::new()),
        }
    }

    /// Whether a lane's label says that it feeds this field.
    pub fn has_lane_for(&self, field: usize) -> bool {
        let mut slots = self.lanes().filter_map(|lane| self.slot(lane));
        slots.any(|slot| self.shape.fields_of(slot).contains(&field))
    }

    /// The name and the declaration of a key that nothing in or above the table gives.
    pub fn missing_key(&self) -> Option<(&'r str, &'r Field)> {
        let is_given = |field: usize, key: &Field| {
            let is_elsewhere = match key.from {
                Origin::Heading => headings::value_of(self.shape, field, self.table()).is_some(),
                Origin::Header => self.roles.contains(&Role::Wide),
                Origin::Column | Origin::Ticks => key.in_header,
            };
            is_elsewhere || self.has_lane_for(field)
        };
        let mut keys = self.shape.collection.keys();
        let (_, name, key) = keys.find(|&(field, _, key)| !is_given(field, key))?;
        Some((name, key))
    }

    /// The field or compound that a lane's cells feed.
    pub fn slot(&self, lane: usize) -> Option<Slot> {
        match self.roles[lane] {
            Role::Values(slot) => Some(slot),
            Role::Wide => match self.shape.collection.fed_by_wide_tables() {
                Some(name) => self.shape.slot_named(name),
                None => self.shape.wide_field().map(Slot::Field),
            },
            _ => None,
        }
    }

    /// Whether a lane gives each position its name or its unit.
    pub fn describes_positions(&self, lane: usize) -> bool {
        Some(lane) == self.name_lane || self.roles[lane] == Role::Units
    }

    /// Whether a lane of a wide table adds up the others.
    pub fn holds_sums(&self, lane: usize) -> bool {
        let is_total = |label: &Cell| self.lexicon.is_total(&label.text);
        self.roles[lane] == Role::Wide
            && self.label(lane).is_some_and(is_total)
            && !self.has_listed_value(lane)
    }

    /// Whether a lane only names the same entities again, in the same words or by their ids.
    pub fn holds_other_names(&self, lane: usize) -> bool {
        let Some(names) = self.name_lane else {
            return self.roles[lane] == Role::Names && !self.lanes_are_rows();
        };
        let texts = |lane| self.filled(lane).map(Cell::wording);
        if texts(names).eq(texts(lane)) {
            return true;
        }

        // With values on both sides, a column of names starts a second table beside the first.
        let holds_values = |lane| self.slot(lane).is_some();
        let starts_table =
            (names..lane).any(holds_values) && (lane..self.roles.len()).any(holds_values);
        self.roles[lane] == Role::Names && !self.lanes_are_rows() && !starts_table
    }

    fn role(&self, lane: usize) -> Role {
        let Some(label) = self.label(lane) else {
            return Role::Unknown;
        };
        match label::slot(self.shape, self.table(), label, self.lexicon) {
            Some(Slot::Name) => Role::Names,
            Some(Slot::Ignored) => Role::Ignored,
            Some(slot) => Role::Values(slot),
            None if self.shape.heads_units(&label.text) => Role::Units,
            None if self.has_listed_value(lane) => Role::Wide,
            None => Role::Unknown,
        }
    }

    /// Unless the wide field is `known_only`, any label that means nothing else is a value of it.
    fn mark_wide_lanes(&mut self) {
        let wide_field = self.shape.wide_field();
        if wide_field.is_none_or(|field| self.shape.field(field).known_only) {
            return;
        }

        // Where the wide field has a lane of its own, the table is in the long form.
        let is_long = self
            .roles
            .iter()
            .any(|&role| wide_field.is_some_and(|field| role == Role::Values(Slot::Field(field))));
        if is_long {
            return;
        }

        for lane in self.lanes() {
            let has_label = self.label(lane).is_some_and(is_filled);
            let is_other = Some(lane) != self.name_lane && !self.is_above_names(lane);
            if self.roles[lane] == Role::Unknown && has_label && is_other {
                self.roles[lane] = Role::Wide;
            }
        }
    }

    fn find_name_lane(&self) -> Option<usize> {
        let is_single = self.shape.collection.single.is_some();
        if self.lanes_are_rows() {
            // Name/value pairs need no header, and a first row of values is not one.
            let is_value = |cell: &Cell| {
                cell.text.starts_with(char::is_numeric) || is_plain_value(cell, self.lexicon)
            };
            let names = self.row_of_names()?;
            let is_data = is_single && self.filled(names).any(is_value);
            return (!is_data).then_some(names);
        }
        if is_single {
            return None;
        }

        let labelled = self.roles.iter().position(|&role| role == Role::Names);
        labelled.or_else(|| {
            let mut unknown = self
                .lanes()
                .filter(|&lane| self.roles[lane] == Role::Unknown);
            unknown.find(|&lane| self.filled(lane).next().is_some())
        })
    }

    /// The row that names the columns, above the first row of values.
    fn row_of_names(&self) -> Option<usize> {
        let holds_values = |lane: &usize| matches!(self.roles[*lane], Role::Values(_) | Role::Wide);
        let labelled = self.roles.iter().position(|&role| role == Role::Names);
        let end = self
            .lanes()
            .find(holds_values)
            .or(labelled.map(|lane| lane + 1))?;

        let mut above = (0..end).filter(|&lane| {
            matches!(self.roles[lane], Role::Names | Role::Unknown)
                && self.filled(lane).next().is_some()
        });
        let first = above.next()?;
        match above.next() {
            Some(second) if self.groups(first, second) => Some(second),
            _ => Some(first),
        }
    }

    /// Whether a row of spanning cells only groups the distinct names in a row below it.
    fn groups(&self, upper: usize, lower: usize) -> bool {
        let spans: HashSet<_> = self.filled(upper).map(|cell| cell.span).collect();
        let names: HashSet<_> = self.filled(lower).map(|cell| &cell.text).collect();

        spans.len() < self.filled(upper).count()
            && names.len() == self.positions().len()
            && names.iter().all(|name| name.contains(char::is_alphabetic))
    }
}

/// Whether a cell shows anything but footnote marks.
pub(super) fn is_filled(cell: &Cell) -> bool {
    !cell.text.is_empty() || cell.insets.len() > cell.notes.len()
}

/// Whether a cell is a figure, a bound or "unlimited", with no words that the lexicon lacks.
pub(super) fn is_plain_value(cell: &Cell, lexicon: &Lexicon) -> bool {
    lexicon
        .read(cell)
        .whole
        .iter()
        .any(|reading| match reading {
            Reading::Quantity(quantity) => {
                let unit = quantity.unit.as_ref();
                unit.is_none_or(|unit| unit.unknown_words().next().is_none())
            }
            Reading::Bounds { .. } | Reading::Unlimited => true,
            _ => false,
        })
}
