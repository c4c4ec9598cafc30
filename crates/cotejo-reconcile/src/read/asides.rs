//! What stands around a table's values and may change what they mean: captions, footers, titles,
//! further header rows and short footnotes. Each is applied, found harmless, or refused.

use cotejo_model::text::quote;
use cotejo_model::{Code, Diagnostic, Location};
use cotejo_parser::{Cell, Measure, Reading, Unit, is_figure_cell};

use super::feed::{self, Feed};
use super::layout::{Role, is_filled};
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

        for caption in &table.caption {
            if !self.refuse_stray_figure(caption, "above") {
                self.read_title(caption, feeds);
            }
        }
        for footer in &table.footer {
            if !self.refuse_stray_figure(footer, "below") {
                self.read_footer(footer, feeds);
            }
        }
        self.check_footnotes(feeds);

        for position in 0..layout.labels_at {
            self.read_above_labels(position, feeds);
        }
        for lane in layout.lanes().filter(|&lane| layout.is_above_names(lane)) {
            self.read_above_names(lane, feeds);
        }

        // A column of units may follow the figures that it is for.
        for position in layout.positions() {
            let header = layout.header(position);
            if header.is_some_and(|header| layout.shape.heads_units(&header.text)) {
                self.read_further_labels(position, feeds);
            }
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

    /// Refuses a plain figure right outside the table, which may be of a row that was cut off.
    fn refuse_stray_figure(&mut self, cell: &Cell, side: &str) -> bool {
        let is_plain_figure = |reading: &Reading| match reading {
            Reading::Quantity(quantity) => {
                let unit = quantity.unit.as_ref();
                unit.is_none_or(|unit| unit.unknown_words().next().is_none())
            }
            _ => false,
        };
        let readings = self.layout.lexicon.read(cell).whole;
        if !readings.iter().any(is_plain_figure) || self.is_ignored(&cell.wording()) {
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
                let changes =
                    |field| !measure::changing(note, field, false, layout.lexicon).is_empty();
                if !feed.fields(layout.shape).any(changes) {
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
    fn read_above_labels(&mut self, position: usize, feeds: &mut [Feed<'a>]) {
        let layout = self.layout;
        let view = layout.view;
        let cell_in = |lane| view.cell(lane, position).filter(|cell| is_filled(cell));

        let header = layout.header(position).filter(|cell| is_filled(cell));
        if header.is_some_and(|header| self.is_ignored(&header.wording())) {
            self.ledger.position(view, position, Fate::Dismissed);
            return;
        }

        let mut cells = layout.lanes().filter_map(cell_in);
        let first = cells.next();
        let is_first_cell =
            |cell: &Cell| view.cell(0, position).map(|it| it.span) == Some(cell.span);
        if let Some(title) = first.filter(|first| is_first_cell(first))
            && cells.all(|cell| cell.span == title.span)
        {
            let fate = self.read_title(title, feeds);
            self.ledger.position(view, position, fate);
            return;
        }

        for feed in feeds {
            let Some(cell) = cell_in(feed.lane).filter(|cell| cell.span != feed.label.span) else {
                continue;
            };
            let fate = self.read_above_label(cell, feed);
            self.ledger.cell(view, feed.lane, position, fate);
            if fate == Fate::Refused && !layout.lanes_are_rows() {
                self.ledger.position(view, position, Fate::Refused);
                return;
            }
        }
        self.ledger.position(view, position, Fate::Dismissed);
    }

    fn read_above_label(&mut self, cell: &Cell, feed: &mut Feed<'a>) -> Fate {
        let layout = self.layout;
        let text = cell.wording();
        if self.is_ignored(&text) {
            return Fate::Dismissed;
        }

        let feeds = std::slice::from_mut(feed);
        let is_text = feeds[0]
            .fields(layout.shape)
            .all(|it| it.kind == cotejo_model::Kind::Text);
        let is_value = !is_text && feed::holds_value(layout, feeds[0].lane, cell);
        let is_figure = cell.text.starts_with(char::is_numeric) && is_figure_cell(&cell.text);
        let is_measure = !layout.lexicon.whole_measures(&cell.text).is_empty();
        if (is_value || is_figure) && !is_measure {
            let message = format!("{} stands before the table's labels", quote(&text));
            let help = format!("move its row below the header, or {}", self.how_to_ignore());
            let refusal = Diagnostic::error(Code::UnreadText, message).help(help);
            self.diagnostics
                .push(refusal.at(cell.locate(self.document)));
            return Fate::Refused;
        }
        self.read_title(cell, feeds)
    }

    /// Reads a title, or the groups of the entities, above the row of names.
    fn read_above_names(&mut self, lane: usize, feeds: &mut [Feed<'a>]) {
        let view = self.layout.view;
        let mut cells: Vec<&Cell> = (self.layout.labels_at..view.positions())
            .filter_map(|position| view.cell(lane, position))
            .filter(|cell| is_filled(cell))
            .collect();
        cells.dedup_by_key(|cell| cell.span);

        let mut fate = Fate::Dismissed;
        if self.layout.roles[lane] != Role::Ignored {
            for cell in cells {
                if self.check_title(cell, feeds) == Fate::Refused {
                    fate = Fate::Refused;
                }
            }
        }
        self.ledger.lane(view, lane, fate);
    }

    /// Reads a further header row, which may repeat the labels or give the units of the lanes. Any
    /// other words in it may change what the figures mean.
    pub(super) fn read_further_labels(&mut self, position: usize, feeds: &mut [Feed<'a>]) {
        let layout = self.layout;
        let (shape, lexicon) = (layout.shape, layout.lexicon);

        for feed in feeds {
            let cell = layout.view.cell(feed.lane, position);
            let Some(cell) = cell.filter(|cell| is_filled(cell) && !is_dash(cell)) else {
                continue;
            };

            let slot = label::slot(shape, layout.table(), cell, lexicon);
            let measures = lexicon.whole_measures(&measure::text_of(cell));
            if cell.wording() == feed.label.wording() || slot == Some(Slot::Ignored) {
                continue;
            } else if slot == Some(feed.slot) {
                feed.take_measures_of(cell, self.cells());
            } else if slot.is_none() && !measures.is_empty() && feed.targets.len() == 1 {
                feed.set_measures(shape, &measures);
            } else {
                self.diagnostics
                    .push(label::unknown(shape, cell, self.document));
                self.ledger
                    .cell(layout.view, feed.lane, position, Fate::Refused);
            }
        }
        self.ledger.position(layout.view, position, Fate::Read);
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
            let Some(cell) = cell.filter(|cell| is_filled(cell) && !is_dash(cell)) else {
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

        let fields = || feeds.iter().flat_map(|feed| feed.fields(shape));
        if fields().any(|field| !measure::changing(text, field, false, lexicon).is_empty()) {
            return true;
        }

        // A unit that no field has, such as bits among bytes, may be the true one of any of them.
        let units: Vec<Unit> = fields()
            .filter_map(|it| Some(lexicon.unit(it.unit.as_ref()?)))
            .collect();
        let dimensions: Vec<_> = units.iter().filter_map(Unit::dimension).collect();
        let mut mentioned = mentions
            .iter()
            .filter_map(|it| it.unit.as_ref()?.dimension());
        !dimensions.is_empty() && mentioned.any(|dimension| !dimensions.contains(&dimension))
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

fn is_dash(cell: &Cell) -> bool {
    !cell.text.is_empty() && cell.text.chars().all(cotejo_model::text::is_hyphen)
}
