//! The rows and columns of a table that hold neither its labels nor values: titles and groups
//! before the labels, further header rows after them, and lanes of units.

use cotejo_model::text::{is_hyphen, quote};
use cotejo_model::{Code, Diagnostic, Kind};
use cotejo_parser::{Cell, Measure, is_figure_cell};

use super::Reader;
use crate::Slot;
use crate::read::feed::{self, Feed};
use crate::read::layout::{Role, is_filled};
use crate::read::ledger::Fate;
use crate::read::{label, measure};

impl<'a> Reader<'_, 'a> {
    /// Reads those that hold for whole lanes, before the lanes' cells are read.
    pub(super) fn read_header_rows(&mut self, feeds: &mut [Feed<'a>]) {
        let layout = self.layout;

        for position in 0..layout.labels_at {
            let fate = self.read_above_labels(position, feeds);
            self.ledger.position(position, fate);
        }
        for lane in layout.lanes().filter(|&lane| layout.is_above_names(lane)) {
            let fate = self.read_above_names(lane, feeds);
            self.ledger.lane(lane, fate);
        }

        // A column of units may follow the figures that it is for.
        for position in layout.positions() {
            let header = layout.header(position);
            if header.is_some_and(|header| layout.shape.heads_units(&header.wording())) {
                let fate = self.read_further_labels(position, feeds);
                self.ledger.position(position, fate);
            }
        }
    }

    /// Reads a title, or the groups or units of the lanes, that stand before their labels.
    fn read_above_labels(&mut self, position: usize, feeds: &mut [Feed<'a>]) -> Fate {
        let layout = self.layout;
        let cell_in = |lane| {
            layout
                .view
                .cell(lane, position)
                .filter(|cell| is_filled(cell))
        };

        if let Some(title) = cell_in(0)
            && layout
                .lanes()
                .filter_map(cell_in)
                .all(|cell| cell.span == title.span)
        {
            return self.read_title(title, feeds);
        }

        if let Some(header) = layout.name_lane.and_then(cell_in) {
            if self.is_ignored(&header.wording()) {
                return Fate::Dismissed;
            }
            if self.check_title(header, feeds) == Fate::Refused {
                return Fate::Refused;
            }
        }

        for index in 0..feeds.len() {
            let Feed { lane, label, .. } = feeds[index];
            let Some(cell) = cell_in(lane).filter(|cell| cell.span != label.span) else {
                continue;
            };

            // CSV and Markdown write a merged cell as one filled cell and some empty ones.
            let may_span = feeds
                .get(index + 1)
                .is_some_and(|next| next.has_numbers(layout.shape) && cell_in(next.lane).is_none());
            let feed = &mut feeds[index..=index];
            let fate = if self.refuse_value_above(cell, &feed[0]) {
                Fate::Refused
            } else if may_span {
                self.check_title(cell, feed)
            } else {
                self.read_title(cell, feed)
            };
            if fate == Fate::Refused {
                return fate;
            }
        }
        Fate::Dismissed
    }

    /// Refuses a value before its lane's label, where a row of data has strayed.
    fn refuse_value_above(&mut self, cell: &Cell, feed: &Feed<'a>) -> bool {
        let layout = self.layout;
        let text = cell.wording();

        let is_text = feed
            .fields(layout.shape)
            .all(|field| field.kind == Kind::Text);
        let is_value = !is_text && feed::holds_value(layout, feed.lane, [cell]);
        let is_figure = text.starts_with(char::is_numeric) && is_figure_cell(&text);
        let is_measure = || !layout.lexicon.whole_measures(&text).is_empty();
        if !(is_value || is_figure) || is_measure() || self.is_ignored(&text) {
            return false;
        }

        let message = format!("{} stands before the table's labels", quote(&text));
        let help = format!("move its row below the header, or {}", self.how_to_ignore());
        let refusal = Diagnostic::error(Code::UnreadText, message).help(help);
        self.diagnostics
            .push(refusal.at(cell.locate(self.document)));
        true
    }

    /// Reads a title, or the groups of the entities, above the row of names.
    fn read_above_names(&mut self, lane: usize, feeds: &[Feed<'a>]) -> Fate {
        let layout = self.layout;
        if layout.roles[lane] == Role::Ignored {
            return Fate::Dismissed;
        }

        let cells = layout.label(lane).into_iter().chain(layout.filled(lane));
        let mut fates = cells.map(|cell| self.check_title(cell, feeds));
        fates
            .find(|&fate| fate == Fate::Refused)
            .unwrap_or(Fate::Dismissed)
    }

    /// Reads a further header row, which may repeat the labels or give the units of the lanes. Any
    /// other words in it may change what the figures mean.
    pub(super) fn read_further_labels(&mut self, position: usize, feeds: &mut [Feed<'a>]) -> Fate {
        let layout = self.layout;
        let (shape, lexicon) = (layout.shape, layout.lexicon);
        let mut feeds = feeds.iter_mut().peekable();
        let mut fate = Fate::Read;

        for lane in layout
            .lanes()
            .filter(|&lane| !layout.describes_positions(lane))
        {
            let feed = feeds.next_if(|feed| feed.lane == lane);
            let Some(cell) = layout
                .view
                .cell(lane, position)
                .filter(|cell| says_something(cell))
            else {
                continue;
            };

            let slot = label::slot(shape, layout.table(), cell, lexicon);
            let measures = lexicon.whole_measures(&measure::text_of(cell));
            let is_same = layout
                .label(lane)
                .is_some_and(|label| label.wording() == cell.wording());
            match (feed, slot) {
                _ if is_same => {}
                (_, Some(Slot::Ignored)) | (None, None) => {}
                (Some(feed), Some(slot)) if slot == feed.slot => {
                    feed.take_measures_of(cell, self.cells());
                }
                (Some(feed), None) if !measures.is_empty() && feed.is_one_number(shape) => {
                    feed.set_measures(shape, &measures);
                }
                _ => {
                    self.diagnostics
                        .push(label::unknown(shape, cell, self.document));
                    fate = Fate::Refused;
                }
            }
        }
        fate
    }

    /// The unit or scale of one position's figures, from a lane of units. `None` if it is refused.
    pub(super) fn measures_at(
        &mut self,
        position: usize,
        feeds: &[Feed<'a>],
    ) -> Option<Vec<Measure>> {
        let layout = self.layout;
        let (shape, lexicon) = (layout.shape, layout.lexicon);

        if let Some(header) = layout.header(position) {
            let is_checked = match shape.collection.single {
                Some(_) => true,
                None => {
                    measure::after_name(header, lexicon).is_some()
                        && shape.canonical(&header.wording()).is_none()
                }
            };
            if is_checked && self.check_title(header, feeds) == Fate::Refused {
                return None;
            }
        }

        let mut measures = Vec::new();
        for lane in layout
            .lanes()
            .filter(|&lane| layout.roles[lane] == Role::Units)
        {
            let cell = layout.view.cell(lane, position);
            let Some(cell) = cell.filter(|cell| says_something(cell)) else {
                continue;
            };

            let own = lexicon.whole_measures(&measure::text_of(cell));
            if own.is_empty() && !shape.ignores_cell(&cell.wording()) {
                let message = format!("{} is no unit or scale", quote(&cell.wording()));
                let help = "add it to `words.units` or to `ignore_cells` in vocabulary.yaml";
                let refusal = Diagnostic::error(Code::UnreadText, message).help(help);
                self.diagnostics
                    .push(refusal.at(cell.locate(self.document)));
                return None;
            }
            measures = measure::combined(&own, &measures);
        }
        Some(measures)
    }
}

/// Whether a cell is neither empty nor a dash.
fn says_something(cell: &Cell) -> bool {
    is_filled(cell) && !cell.wording().chars().all(is_hyphen)
}
