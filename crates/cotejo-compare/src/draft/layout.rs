//! What each lane and position of a sheet is for: names, keys, values or nothing.

use std::collections::{HashMap, HashSet};

use cotejo_model::text::{fold, quote};
use cotejo_parser::{Orientation, is_figure_cell};

use super::look::Look;
use super::sheet::Sheet;

/// The most columns that are proposed as keys.
const MOST_KEYS: usize = 3;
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
    /// The positions that go on with the header, and may give units.
    pub subheaders: Vec<usize>,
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
    pub cause: Option<&'static str>,
}

/// Makes the header the first position. It takes a sheet that has not been turned.
pub(super) fn find_header(sheet: &mut Sheet) {
    let mut has_header = sheet.lead().table().header_rows > 0;
    while sheet.positions() > 1 && stands_above_header(sheet) {
        has_header &= !is_blank(sheet, 0, 0);
        for printing in &mut sheet.printings {
            printing.positions.remove(0);
        }
    }

    let starts_with_value = sheet.lanes() == 2
        && sheet.entry(1, 0).is_some_and(|entry| {
            let is_label = entry.wording().len() > 2 && !entry.look().is_value();
            let unit = entry.look().form().and_then(|form| form.figures[0].unit());
            unit.is_some() || !(has_header || is_label || entry.cell.is_blank())
        });
    if starts_with_value {
        for printing in &mut sheet.printings {
            printing.positions.insert(0, None);
        }
    }
}

/// Whether the first row is empty, a title, or spanning cells that group the labels below them.
fn stands_above_header(sheet: &Sheet) -> bool {
    let spans: Vec<_> = (0..sheet.lanes())
        .filter_map(|lane| Some(sheet.lead().cell(lane, 0)?.span))
        .collect();
    let groups_labels = spans.windows(2).any(|pair| pair[0] == pair[1])
        && (1..sheet.lanes()).all(|lane| !is_numeric(sheet, lane, 1))
        && (1..sheet.lanes()).all(|lane| !sheet.wording(lane, 1).is_empty());

    groups_labels || is_blank(sheet, 0, 0)
}

/// Whether a position is empty in every language, from a lane on.
fn is_blank(sheet: &Sheet, first_lane: usize, position: usize) -> bool {
    let mut entries = (first_lane..sheet.lanes()).flat_map(|lane| sheet.entries(lane, position));
    entries.all(|entry| entry.cell.is_blank())
}

fn is_numeric(sheet: &Sheet, lane: usize, position: usize) -> bool {
    let entry = sheet.entry(lane, position);
    entry.is_some_and(|entry| entry.look().is_numeric())
}

/// Whether any cell besides the labels and names may hold a figure.
pub(super) fn has_figures(sheet: &Sheet) -> bool {
    let cells =
        (1..sheet.lanes()).flat_map(|lane| (1..sheet.positions()).map(move |at| (lane, at)));
    let mut entries = cells.filter_map(|(lane, position)| sheet.entry(lane, position));
    entries.any(|entry| is_figure_cell(&entry.cell.text))
}

impl<'a> Layout<'a> {
    /// Lays out a sheet that runs the right way, or says why that cannot be done.
    pub fn of(sheet: Sheet<'a>) -> Result<Self, String> {
        let mut layout = Self {
            sheet,
            shape: Shape::Records,
            names: 0,
            keys: Vec::new(),
            values: Vec::new(),
            records: Vec::new(),
            subheaders: Vec::new(),
            passed_over: Vec::new(),
        };
        layout.find_records();
        if layout.records.is_empty() {
            return Err("none of its cells reads as a figure".into());
        }

        if layout.is_mostly_words() {
            return Err("it is a table of words, with few figures".into());
        }

        if layout.runs_across() && layout.records.len() == 1 {
            layout.shape = Shape::Pairs;
        } else {
            layout.find_names()?;
        }

        let is_filled = |&lane: &usize| {
            let positions = layout.records.iter();
            let mut entries = positions.flat_map(|&at| layout.sheet.entries(lane, at));
            entries.any(|entry| !entry.cell.is_blank())
        };
        let others = (0..layout.sheet.lanes()).filter(|&lane| lane != layout.names);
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

    fn find_records(&mut self) {
        let sheet = &self.sheet;
        let figures_at = |position: usize| {
            let lanes = 1..sheet.lanes();
            let entries = lanes.filter_map(|lane| sheet.entry(lane, position));
            entries.filter(|entry| entry.look().is_value()).count()
        };
        let figures: Vec<usize> = (0..sheet.positions()).map(figures_at).collect();
        let most = figures.iter().skip(1).copied().max().unwrap_or(0);
        if most == 0 {
            return;
        }

        let (corner, runs_across) = (sheet.wording(0, 0), self.runs_across());
        for (position, &figures) in figures.iter().enumerate().skip(1) {
            let name = sheet.wording(0, position);
            let spans = [0, 1].map(|lane| sheet.entry(lane, position).map(|it| it.cell.span));

            let cause = if is_blank(sheet, 1, position) || spans[0] == spans[1] {
                None
            } else if figures == 0 && (name.is_empty() || name == corner) && !runs_across {
                self.subheaders.push(position);
                continue;
            } else if runs_across && 3 * figures <= most && self.is_remarks(position, most) {
                Some("it holds remarks rather than figures")
            } else {
                self.records.push(position);
                continue;
            };
            self.passed_over.push(PassedOver { position, cause });
        }
    }

    /// Whether figures are rare in the table, and fill none of its columns.
    fn is_mostly_words(&self) -> bool {
        let sheet = &self.sheet;
        let mut columns = vec![(0, 0); sheet.lanes().max(sheet.positions())];
        for lane in 1..sheet.lanes() {
            for position in 1..sheet.positions() {
                let Some(entry) = sheet.entry(lane, position).filter(|it| !it.cell.is_blank())
                else {
                    continue;
                };
                let (figures, all) = &mut columns[if self.runs_across() { position } else { lane }];
                *figures += usize::from(entry.look().is_value());
                *all += 1;
            }
        }
        columns
            .iter()
            .all(|&(figures, all)| figures == 0 || (6 * figures < all && figures < 4))
    }

    /// Whether a column with few figures holds words, and not just "not applicable".
    fn is_remarks(&self, position: usize, most_figures: usize) -> bool {
        let entries = (1..self.sheet.lanes()).filter_map(|lane| self.sheet.entry(lane, position));
        let words = entries.filter(|entry| matches!(entry.look(), Look::Words));
        let is_last = position + 1 == self.sheet.positions();
        words.count() >= if is_last { 1 } else { most_figures.div_ceil(2) }
    }

    /// The names are in the first lane, unless that numbers the rows or has gaps.
    fn find_names(&mut self) -> Result<(), String> {
        let is_full = |lane| {
            let mut positions = self.records.iter();
            positions.all(|&at| !self.sheet.wording(lane, at).is_empty())
        };
        let is_words = |lane| {
            self.records
                .iter()
                .all(|&at| !is_numeric(&self.sheet, lane, at))
        };
        let numbers_rows = self.sheet.wording(0, 0).chars().all(|c| !c.is_alphabetic())
            && (self.records.iter().zip(1..))
                .all(|(&at, number): (_, usize)| self.sheet.wording(0, at) == number.to_string());

        let other = || (1..self.sheet.lanes()).find(|&lane| is_full(lane) && is_words(lane));
        let found = match (is_full(0), numbers_rows) {
            (true, false) => Some(0),
            (true, true) => other().or(Some(0)),
            (false, _) => other(),
        };
        self.names = found
            .ok_or_else(|| format!("a {} of its figures has no name", self.position_noun()))?;
        Ok(())
    }

    /// Where names repeat, takes the lanes that tell their records apart: words before figures.
    fn find_keys(&mut self) -> Result<(), String> {
        let mut repeated = self.repeated();
        if repeated.is_empty() {
            return Ok(());
        }

        let is_full = |&lane: &usize| {
            let mut positions = self.records.iter();
            !self.sheet.wording(lane, 0).is_empty()
                && positions.all(|&at| {
                    let entry = self.sheet.entry(lane, at);
                    entry.is_some_and(|entry| !matches!(entry.look(), Look::Absent))
                })
        };
        let mut candidates: Vec<usize> = self.values.iter().copied().filter(is_full).collect();
        candidates.sort_by_cached_key(|&lane| {
            let mut positions = self.records.iter();
            let is_figures = positions.all(|&at| is_numeric(&self.sheet, lane, at));
            let is_sentence = |&at: &usize| self.sheet.wording(lane, at).len() > 60;
            (self.records.iter().any(is_sentence), is_figures)
        });

        // A few repeats are a slip of the page, which a key of figures would hide.
        let is_slip = 4 * repeated.len() <= self.records.len();
        for lane in candidates {
            if self.keys.len() == MOST_KEYS || self.values.len() == 1 {
                break;
            }
            let is_figures = is_numeric(&self.sheet, lane, self.records[0]);
            if is_figures && is_slip {
                continue;
            }

            let before = self.identities();
            self.make_key(lane);
            if self.identities() == before {
                self.keys.retain(|&key| key != lane);
                self.values.push(lane);
                self.values.sort_unstable();
            }
            repeated = self.repeated();
            if repeated.is_empty() {
                return Ok(());
            }
        }
        self.pass_over_repeats(&repeated)
    }

    pub fn make_key(&mut self, lane: usize) {
        self.values.retain(|&value| value != lane);
        self.keys.push(lane);
        self.keys.sort_unstable();
    }

    fn pass_over_repeats(&mut self, repeated: &[usize]) -> Result<(), String> {
        let name = |position| self.sheet.wording(self.names, position);
        let names: HashSet<String> = repeated.iter().map(|&at| fold(&name(at))).collect();
        let (lost, kept): (Vec<usize>, Vec<usize>) = self
            .records
            .iter()
            .partition(|&&at| names.contains(&fold(&name(at))));

        if kept.is_empty() {
            return Err(format!(
                "the name {} repeats, and no {} tells its records apart",
                quote(&name(repeated[0])),
                self.lane_noun()
            ));
        }
        self.records = kept;
        self.passed_over
            .extend(lost.into_iter().map(|position| PassedOver {
                position,
                cause: Some("its name repeats with other figures, and nothing tells them apart"),
            }));
        Ok(())
    }

    /// A record's name and keys, folded.
    pub fn identity(&self, position: usize) -> Vec<String> {
        let lanes = std::iter::once(&self.names).chain(&self.keys);
        let lanes = lanes.filter(|_| self.shape != Shape::Pairs);
        lanes
            .map(|&lane| fold(&self.sheet.wording(lane, position)))
            .collect()
    }

    fn identities(&self) -> usize {
        let identities = self.records.iter().map(|&at| self.identity(at));
        identities.collect::<HashSet<_>>().len()
    }

    /// The records that have the identity of an earlier one, and other values.
    fn repeated(&self) -> Vec<usize> {
        let mut first = HashMap::new();
        let is_repeat = |&position: &usize| {
            let earlier = *first.entry(self.identity(position)).or_insert(position);
            let differs = |&lane: &usize| {
                self.sheet.wording(lane, earlier) != self.sheet.wording(lane, position)
            };
            earlier != position && self.values.iter().any(differs)
        };
        self.records.iter().copied().filter(is_repeat).collect()
    }

    /// Whether the labels are values: they are figures themselves, or many head one unit.
    fn is_wide(&self) -> bool {
        let sheet = &self.sheet;
        if self.runs_across() || self.values.len() < 2 || sheet.wording(self.names, 0).is_empty() {
            return false;
        }

        let mut units = Vec::new();
        for &lane in &self.values {
            for entry in self.records.iter().filter_map(|&at| sheet.entry(lane, at)) {
                match entry.look() {
                    Look::Absent | Look::Unlimited => {}
                    Look::Figures(form) => units.push(form.figures[0].unit().cloned()),
                    Look::Plain(_) | Look::Code | Look::Words => return false,
                }
            }
        }

        let labels: Vec<_> = (self.values.iter())
            .filter_map(|&lane| sheet.entry(lane, 0))
            .collect();
        let are_figures = labels.iter().all(|label| {
            let look = label.look();
            matches!(look, Look::Plain(_)) || look.form().is_some_and(|it| it.only().is_some())
        });
        let are_names = labels.iter().all(|label| {
            let wording = label.wording();
            (1..=3).contains(&wording.split_whitespace().count())
                && label.lexicon().measures(&wording).is_empty()
        });

        let has_one_unit = units.windows(2).all(|pair| pair[0] == pair[1]);
        let has_unit = units.first().is_some_and(Option::is_some);
        let differ = labels.iter().map(|it| fold(&it.wording()));
        has_one_unit
            && differ.collect::<HashSet<_>>().len() == self.values.len()
            && (are_figures || (are_names && has_unit && self.values.len() >= WIDE))
    }
}
