//! The texts around a table that may change what its figures mean: its heading, caption, footer,
//! short footnotes and the prose beside it. Each is applied, found harmless, or refused.

use cotejo_model::text::quote;
use cotejo_model::{Code, Diagnostic, Location};
use cotejo_parser::{Cell, Unit};

use super::Reader;
use crate::Slot;
use crate::read::feed::Feed;
use crate::read::layout::{Layout, is_plain_value};
use crate::read::ledger::Fate;
use crate::read::owner::is_sentence;
use crate::read::{label, measure};

/// A footnote with more words is prose, in which a unit may stand for any reason.
const LONGEST_NOTE: usize = 6;
/// The most words of a paragraph that works as a caption.
const LONGEST_PARAGRAPH: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Above,
    Below,
}

impl<'a> Reader<'_, 'a> {
    /// Reads them all, before the cells that they may change.
    pub(super) fn read_asides(&mut self, feeds: &mut [Feed<'a>]) {
        let layout = self.layout;
        let table = layout.table();

        self.check_heading(feeds);
        self.check_prose(feeds);
        self.check_corner(feeds);
        self.check_footnotes(feeds);

        for caption in &table.caption {
            if !self.refuse_stray_value(caption, Side::Above) {
                self.read_title(caption, feeds);
            }
        }
        for footer in &table.footer {
            if !self.refuse_stray_value(footer, Side::Below) {
                self.read_footer(footer, feeds);
            }
        }
    }

    /// A heading such as `Storage (GB)` or `Storage in GB` works as a caption.
    fn check_heading(&mut self, feeds: &[Feed<'a>]) {
        let Some(heading) = self.layout.table().path.last() else {
            return;
        };
        let text: &str = &heading.text;
        let bracketed = text
            .rfind(['(', '（'])
            .map_or("", |opening| &text[opening..]);

        // One letter there is more likely a name, as in `Plan (B)`.
        let is_word = bracketed.chars().count() > "(B)".len();
        let changes_units = is_word && self.changes_own_units(bracketed, feeds);
        if (changes_units || self.announces_other_units(text, feeds)) && !self.is_ignored(text) {
            self.refuse_text(text, self.document.locate(heading.span, text));
        }
    }

    /// Markdown has no captions, so a paragraph such as "All sizes are in GB." does their work.
    fn check_prose(&mut self, feeds: &[Feed<'a>]) {
        for paragraph in self.beside {
            let words = paragraph
                .iter()
                .flat_map(|line| line.text.split_whitespace());
            let words: Vec<&str> = words.take(LONGEST_PARAGRAPH + 1).collect();
            if words.len() > LONGEST_PARAGRAPH {
                continue;
            }

            // A footnote speaks only for the cells that cite it.
            let text = words.join(" ");
            let mut notes = self.layout.table().footnotes();
            if notes.any(|(_, note)| text.contains(note)) {
                continue;
            }

            if self.announces_other_units(&text, feeds) && !self.is_ignored(&text) {
                self.refuse_text(&text, self.document.locate(paragraph[0].span, &text));
            }
        }
    }

    fn announces_other_units(&self, text: &str, feeds: &[Feed<'a>]) -> bool {
        let announcements = measure::announcements(text, self.layout.lexicon);
        announcements
            .iter()
            .any(|words| self.changes_own_units(words, feeds))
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
                .any(|measure| measure.scale.is_some())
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
            .map(|target| target.field);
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
    fn refuse_stray_value(&mut self, cell: &Cell, side: Side) -> bool {
        let Layout { shape, lexicon, .. } = *self.layout;
        let is_row = !is_sentence(cell) && label::is_fused_with_value(shape, cell, lexicon);
        let is_stray = is_plain_value(cell, lexicon) || (is_row && side == Side::Below);
        if !is_stray || self.is_ignored(&cell.wording()) {
            return false;
        }

        let side = if side == Side::Above {
            "above"
        } else {
            "below"
        };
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
                    .flat_map(|lane| layout.filled(lane));
                let of_lane = std::iter::once(feed.label).chain(layout.filled(feed.lane));
                if let Some(cell) = of_lane.chain(layout.corner()).chain(headers).find(cites) {
                    self.refuse_text(note, cell.locate(self.document));
                    break;
                }
            }
        }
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
            .filter_map(|field| Some(lexicon.unit(field.unit.as_ref()?)))
            .collect();
        let dimensions: Vec<_> = units.iter().filter_map(Unit::dimension).collect();
        let mut mentioned = mentions
            .iter()
            .filter_map(|mention| mention.unit.as_ref()?.dimension());
        !dimensions.is_empty() && mentioned.any(|dimension| !dimensions.contains(&dimension))
    }

    /// Whether a text mentions a scale, or another unit of the dimension of a lane's figures.
    fn changes_own_units(&self, text: &str, feeds: &[Feed<'a>]) -> bool {
        let (shape, lexicon) = (self.layout.shape, self.layout.lexicon);
        let mut fields = feeds.iter().flat_map(|feed| feed.fields(shape));
        fields.any(|field| !measure::changing(text, field, false, lexicon).is_empty())
    }

    pub(super) fn is_ignored(&self, text: &str) -> bool {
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

    pub(super) fn how_to_ignore(&self) -> String {
        format!(
            "add it to `ignore` under `{}` in vocabulary.yaml",
            self.layout.shape.name
        )
    }
}
