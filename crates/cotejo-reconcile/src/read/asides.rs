//! What stands around a table's values and may change what they mean: captions, footers, titles,
//! further header rows and short footnotes. Each is applied, found harmless, or refused.

use cotejo_model::text::{is_hyphen, quote};
use cotejo_model::{Code, Diagnostic, Kind, Location};
use cotejo_parser::{Cell, Measure, Unit, is_figure_cell};

use super::feed::{self, Feed};
use super::layout::{Role, is_filled, is_plain_value};
use super::ledger::Fate;
use super::table::Reader;
use super::{label, measure};
use crate::Slot;

/// A footnote with more words is prose, in which a unit may stand for any reason.
const LONGEST_NOTE: usize = 6;

impl<'a> Reader<'_, 'a> {
    /// Reads all that holds for whole lanes, before their cells are read.
    pub(super) fn read_asides(&mut self, feeds: &mut [Feed<'a>]) {
        let layout = self.layout;
        let table = layout.table();

        self.check_heading(feeds);
        self.check_corner(feeds);
        self.check_footnotes(feeds);

        for caption in &table.caption {
            if !self.refuse_stray_value(caption, "above") {
                self.read_title(caption, feeds);
            }
        }
        for footer in &table.footer {
            if !self.refuse_stray_value(footer, "below") {
                self.read_footer(footer, feeds);
            }
        }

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

    /// A heading that ends in a unit in brackets, such as `Storage (GB)`, works as a caption.
    fn check_heading(&mut self, feeds: &[Feed<'a>]) {
        let Some(heading) = self.layout.table().path.last() else {
            return;
        };
        let Some((_, bracketed)) = heading.text.rsplit_once(['(', '（']) else {
            return;
        };

        // One letter there is more likely a name, as in `Plan (B)`.
        let is_word = bracketed.trim_end_matches([')', '）']).chars().count() > 1;
        if is_word && self.changes_own_units(bracketed, feeds) && !self.is_ignored(&heading.text) {
            self.refuse_text(
                &heading.text,
                self.document.locate(heading.span, &heading.text),
            );
        }
    }

    /// The label of the names may give the scale of the whole table, as in `Class (in thousands)`.
    fn check_corner(&mut self, feeds: &[Feed<'a>]) {
        let layout = self.layout;
        let Some(corner) = layout.corner() else {
            return;
        };

        // The vocabulary vouches for a unit in a label that it lists: the names may be sizes.
        let text = corner.wording();
        let is_listed = layout.shape.slot(&text).is_some();
        let has_scale = || {
            layout
                .lexicon
                .measures(&text)
                .iter()
                .any(|it| it.scale.is_some())
        };
        if self.changes_own_units(&text, feeds) && (!is_listed || has_scale()) {
            self.refuse_text(&text, corner.locate(self.document));
        }
    }

    /// Reads a text that speaks of the whole table. If it is nothing but a unit or a scale, and the
    /// table has one field of numbers, it applies to that.
    pub(super) fn read_title(&mut self, title: &Cell, feeds: &mut [Feed<'a>]) -> Fate {
        let (shape, lexicon) = (self.layout.shape, self.layout.lexicon);
        if self.is_ignored(&title.wording()) {
            return Fate::Dismissed;
        }

        let numeric = feeds
            .iter()
            .flat_map(|feed| &feed.targets)
            .map(|it| it.field);
        let mut numeric = numeric.filter(|&field| shape.field(field).kind.is_numeric());
        let first = numeric.next();
        let has_one_field = first.is_some() && numeric.all(|field| Some(field) == first);

        let text = measure::text_of(title);
        let whole = lexicon.whole_measures(&text);
        if has_one_field && !whole.is_empty() && self.changes_figures(&text, feeds) {
            for feed in feeds {
                feed.set_measures(shape, &whole);
            }
            return Fate::Read;
        }
        self.check_title(title, feeds)
    }

    /// Refuses a text that may change the figures of these lanes.
    pub(super) fn check_title(&mut self, title: &Cell, feeds: &[Feed<'a>]) -> Fate {
        let text = measure::text_of(title);
        if self.is_ignored(&title.wording()) || !self.changes_figures(&text, feeds) {
            return Fate::Dismissed;
        }
        self.refuse_text(&text, title.locate(self.document));
        Fate::Refused
    }

    /// Refuses a value right outside the table, which may be of a row that was cut off.
    fn refuse_stray_value(&mut self, cell: &Cell, side: &str) -> bool {
        if !is_plain_value(cell, self.layout.lexicon) || self.is_ignored(&cell.wording()) {
            return false;
        }

        let message = format!("{} stands {side} the table's rows", quote(&cell.wording()));
        let help = format!("move it into the table, or {}", self.how_to_ignore());
        let refusal = Diagnostic::error(Code::UnreadText, message).help(help);
        self.diagnostics
            .push(refusal.at(cell.locate(self.document)));
        true
    }

    /// A footer mostly qualifies the figures in some way, so one that gives no unit still warns.
    fn read_footer(&mut self, footer: &Cell, feeds: &mut [Feed<'a>]) {
        let text = footer.wording();
        if self.read_title(footer, feeds) == Fate::Dismissed && !self.is_ignored(&text) {
            let message = format!("the table's footer {} is not read", quote(&text));
            let warning = Diagnostic::warning(Code::UnreadText, message);
            let help = self.how_to_ignore();
            self.diagnostics
                .push(warning.at(footer.locate(self.document)).help(help));
        }
    }

    /// A note on a label, such as "in thousands", may do the work of a caption.
    fn check_footnotes(&mut self, feeds: &[Feed<'a>]) {
        let layout = self.layout;
        for (mark, note) in layout.table().footnotes() {
            let is_short = note.split_whitespace().nth(LONGEST_NOTE).is_none();
            if !is_short || self.is_ignored(note) {
                continue;
            }

            let cites = |cell: &&Cell| cell.notes.iter().any(|cited| cited == mark);
            for feed in feeds {
                if !self.changes_own_units(note, std::slice::from_ref(feed)) {
                    continue;
                }

                let headers = layout
                    .name_lane
                    .into_iter()
                    .flat_map(|it| layout.filled(it));
                let of_lane = std::iter::once(feed.label).chain(layout.filled(feed.lane));
                if let Some(cell) = of_lane.chain(layout.corner()).chain(headers).find(cites) {
                    self.refuse_text(note, cell.locate(self.document));
                    break;
                }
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
        let is_value = !is_text && feed::holds_value(layout, feed.lane, cell);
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
                .is_some_and(|it| it.wording() == cell.wording());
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

    /// Whether a text mentions a scale, or a unit that is not that of the lanes' figures.
    pub(super) fn changes_figures(&self, text: &str, feeds: &[Feed<'a>]) -> bool {
        let (shape, lexicon) = (self.layout.shape, self.layout.lexicon);
        let mentions = lexicon.measures(text);
        if mentions.is_empty() {
            return false;
        }

        if self.changes_own_units(text, feeds) {
            return true;
        }

        // A unit that no field has, such as bits among bytes, may be the true one of any of them.
        let units: Vec<Unit> = feeds
            .iter()
            .flat_map(|feed| feed.fields(shape))
            .filter_map(|it| Some(lexicon.unit(it.unit.as_ref()?)))
            .collect();
        let dimensions: Vec<_> = units.iter().filter_map(Unit::dimension).collect();
        let mut mentioned = mentions
            .iter()
            .filter_map(|it| it.unit.as_ref()?.dimension());
        !dimensions.is_empty() && mentioned.any(|dimension| !dimensions.contains(&dimension))
    }

    /// Whether a text mentions a scale, or another unit of the dimension of a lane's figures.
    fn changes_own_units(&self, text: &str, feeds: &[Feed<'a>]) -> bool {
        let (shape, lexicon) = (self.layout.shape, self.layout.lexicon);
        let mut fields = feeds.iter().flat_map(|feed| feed.fields(shape));
        fields.any(|field| !measure::changing(text, field, false, lexicon).is_empty())
    }

    fn is_ignored(&self, text: &str) -> bool {
        self.layout.shape.slot(text) == Some(Slot::Ignored)
    }

    fn refuse_text(&mut self, text: &str, place: Location) {
        let message = format!("{} may give the figures another unit or scale", quote(text));
        let help = format!(
            "make that the field's `unit`, or put it in the label of each row or column that it is \
             for; if it changes no figure, {}",
            self.how_to_ignore()
        );
        self.diagnostics.push(
            Diagnostic::error(Code::UnreadText, message)
                .at(place)
                .help(help),
        );
    }

    fn how_to_ignore(&self) -> String {
        format!(
            "add it to `ignore` under `{}` in vocabulary.yaml",
            self.layout.shape.name
        )
    }
}

/// Whether a cell is neither empty nor a dash.
fn says_something(cell: &Cell) -> bool {
    is_filled(cell) && !cell.wording().chars().all(is_hyphen)
}
