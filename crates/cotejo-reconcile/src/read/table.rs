//! Reads one table that a collection has claimed, and accounts for each of its cells.

mod asides;
mod header_rows;
mod record;

use cotejo_model::text::quote;
use cotejo_model::{Code, Diagnostic, Document, Location, Origin, Severity, limits};
use cotejo_parser::{Cell, Flaw, FlawKind, Line, Table};

pub(super) use self::record::Ticks;
use super::feed::{CellReader, Feed};
use super::header::{Heads, Named};
use super::layout::{Layout, Role, is_plain_value};
use super::ledger::{Fate, Ledger, TableFigures};
use super::page::place_of;
use super::value::Mark;
use super::{IsKnown, Listings, Observation, headings, label};

/// The most records times fields that one collection takes from one page. A header that names many
/// entities, or a schema with many fields, multiplies what the page's cells alone would cost.
const MOST_VALUES: usize = 8_000_000;

/// Reads one table into a page's listings.
pub(super) struct Reader<'r, 'a> {
    pub layout: &'r Layout<'r, 'a>,
    pub document: &'r Document,
    /// The table's index in its page.
    pub index: usize,
    /// The paragraphs right above and below it.
    pub beside: &'r [&'r [Line]],
    pub is_known: &'r IsKnown<'r>,
    /// The footnote marks that may have fused to the end of a cell.
    pub marks: &'r [Mark<'r>],
    /// What the headings above the table say, by field.
    pub from_headings: Vec<(usize, Observation<'a>)>,
    pub listings: &'r mut Listings<'a>,
    pub ticks: &'r mut Ticks<'a>,
    pub ledger: Ledger<'a>,
    pub diagnostics: &'r mut Vec<Diagnostic>,
}

/// The numbered footnotes of a table whose format cannot raise their marks.
pub(super) fn fused_marks(table: &Table) -> Vec<Mark<'_>> {
    if !table.lost_markup {
        return Vec::new();
    }

    let is_used = |mark: &str| {
        let mut cited = table.rows.iter().flatten().flat_map(|cell| &cell.notes);
        cited.any(|cited| cited == mark)
    };
    let marks = table.footnotes().map(|(mark, _)| mark);
    marks
        .filter(|mark| mark.bytes().all(|byte| byte.is_ascii_digit()))
        .map(|text| Mark {
            text,
            is_used: is_used(text),
        })
        .collect()
}

impl<'r, 'a> Reader<'r, 'a> {
    /// Adds the table's records to the listings, and counts its figures.
    pub fn read(mut self) -> TableFigures {
        self.report_flaws();

        match self.check_header().and_then(|()| self.read_headings()) {
            Ok(()) => {
                let mut feeds = self.read_labels();
                self.read_asides(&mut feeds);
                self.read_header_rows(&mut feeds);
                self.read_positions(&mut feeds);
            }
            Err(refusal) => {
                self.diagnostics.push(refusal);
                self.ledger.rest(Fate::Refused);
            }
        }
        self.close()
    }

    pub fn cells(&self) -> CellReader<'r> {
        CellReader {
            shape: self.layout.shape,
            lexicon: self.layout.lexicon,
            marks: self.marks,
        }
    }

    /// A ragged row is left for later: it spoils only its own cells, which a newer source may
    /// outrank.
    fn report_flaws(&mut self) {
        let table = self.layout.table();
        for flaw in &table.flaws {
            if flaw.kind.is_repaired() {
                self.diagnostics.push(table.diagnose(flaw, self.document));
            } else if !matches!(flaw.kind, FlawKind::Ragged | FlawKind::Unsplit) {
                self.diagnostics.push(self.refusal_of(flaw));
            }
        }
    }

    /// Without a sound header, no cell can be told whose it is.
    fn check_header(&self) -> Result<(), Diagnostic> {
        let layout = self.layout;

        let header_row = if layout.lanes_are_rows() {
            layout.name_lane
        } else {
            Some(layout.labels_at)
        };
        if let Some(flaw) = header_row.and_then(|row| layout.ragged(row)) {
            return Err(self.refusal_of(flaw));
        }

        // Under an unknown label, cells that are all values are a row or column of data.
        let has_names = layout.name_lane.is_some_and(|lane| {
            let is_name = |cell: &Cell| {
                cell.wording().contains(char::is_alphabetic)
                    && !is_plain_value(cell, layout.lexicon)
            };
            layout.roles[lane] == Role::Names || layout.filled(lane).any(is_name)
        });
        if has_names || layout.shape.collection.single.is_some() {
            return Ok(());
        }

        let message = format!(
            "this table of `{}` has no names for its entities",
            layout.shape.name
        );
        let help = "restore its header; if the names are figures, add their label to `name_labels` \
                    in vocabulary.yaml";
        Err(Diagnostic::error(Code::NoName, message)
            .at(self.place())
            .help(help))
    }

    /// Reads the fields that come from a heading. Only a key needs one.
    fn read_headings(&mut self) -> Result<(), Diagnostic> {
        let (shape, table) = (self.layout.shape, self.layout.table());

        for (field, declared) in shape.collection.fields.values().enumerate() {
            // A table may also print such a field among its cells, as people's own tables do.
            if declared.from != Origin::Heading || self.layout.has_lane_for(field) {
                continue;
            }
            if let Some((text, span)) = headings::value_of(shape, field, table) {
                let observation = self.cells().observe_text(field, text.into(), span);
                self.from_headings.push((field, observation));
            }
        }

        let Some((name, key)) = self.layout.missing_key() else {
            return Ok(());
        };
        let (lack, help) = match key.from {
            Origin::Heading if key.known_only => (
                "stands under no heading that gives",
                "add its heading to that field's `values` in vocabulary.yaml",
            ),
            Origin::Heading => (
                "stands under no heading that gives",
                "restore the heading, or change that field's `level`",
            ),
            _ => (
                "has no row or column for",
                "add its label to `labels` in vocabulary.yaml",
            ),
        };
        let message = format!("this table of `{}` {lack} the key `{name}`", shape.name);
        Err(Diagnostic::error(Code::NoKey, message)
            .at(self.place())
            .help(help))
    }

    /// Gives the lanes that feed fields, and settles the others.
    fn read_labels(&mut self) -> Vec<Feed<'a>> {
        let layout = self.layout;
        let mut feeds = Vec::new();
        let mut spare_lanes = Vec::new();

        for lane in layout.lanes().filter(|&lane| !layout.is_above_names(lane)) {
            if let Some(label) = layout.label(lane).filter(|_| layout.holds_sums(lane)) {
                self.note_total(label, "values");
                self.ledger.lane(lane, Fate::Dismissed);
            } else if let Some(feed) = Feed::new(layout, lane, self.cells()) {
                self.ledger.cell(lane, layout.labels_at, Fate::Read);
                feeds.push(feed);
            } else if layout.describes_positions(lane) {
                self.ledger.cell(lane, layout.labels_at, Fate::Read);
            } else {
                spare_lanes.push(lane);
            }
        }

        for lane in spare_lanes {
            let fate = self.read_spare_lane(lane, &feeds);
            self.ledger.lane(lane, fate);
        }
        feeds
    }

    /// Settles a lane that feeds no field.
    fn read_spare_lane(&mut self, lane: usize, feeds: &[Feed<'a>]) -> Fate {
        let layout = self.layout;
        let is_empty = layout.filled(lane).next().is_none();

        match layout.label(lane) {
            _ if layout.roles[lane] == Role::Ignored => Fate::Dismissed,
            Some(label) if is_empty && layout.lanes_are_rows() => {
                self.read_lone_label(lane, label, feeds)
            }
            Some(label) if !is_empty && !layout.holds_other_names(lane) => {
                let refusal = label::unknown(layout.shape, label, self.document);
                self.diagnostics.push(refusal);
                Fate::Refused
            }
            _ => Fate::Dismissed,
        }
    }

    /// Settles a row that has only its first cell. It is a subheading, unless it holds a value too.
    fn read_lone_label(&mut self, row: usize, cell: &Cell, feeds: &[Feed<'a>]) -> Fate {
        let layout = self.layout;
        let is_fused = label::is_fused_with_value(layout.shape, cell, layout.lexicon);

        let refusal = match layout.ragged(row) {
            Some(flaw) if is_fused || cell.text.contains(char::is_numeric) => self.refusal_of(flaw),
            None if is_fused => label::unknown(layout.shape, cell, self.document),
            _ => return self.check_title(cell, feeds),
        };
        self.diagnostics.push(refusal);
        Fate::Refused
    }

    fn refusal_of(&self, flaw: &Flaw) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            ..self.layout.table().diagnose(flaw, self.document)
        }
    }

    fn read_positions(&mut self, feeds: &mut [Feed<'a>]) {
        let layout = self.layout;
        let mut is_below_entities = false;

        for position in layout.positions() {
            let mut heads = layout.heads(position);
            if matches!(heads, Heads::Entities(_)) && self.is_unit_row(position, feeds) {
                heads = Heads::Title;
            }

            let fate = match (heads, layout.header(position)) {
                (Heads::Entities(entities), _) => {
                    is_below_entities = true;
                    self.read_records(position, entities, feeds)
                }
                (Heads::ForAll, _) => match self.all_entities() {
                    entities if entities.is_empty() => Some(self.refuse_nameless(position)),
                    entities => self.read_records(position, entities, feeds),
                },
                (Heads::Labels, _) => Some(self.read_further_labels(position, feeds)),
                // Below some entities, a unit may be meant for those above it or for those below.
                (Heads::Title, Some(title)) if is_below_entities => {
                    Some(self.check_title(title, feeds))
                }
                (Heads::Title, Some(title)) => Some(self.read_title(title, feeds)),
                (Heads::Total, Some(header)) => {
                    self.note_total(header, "names");
                    Some(Fate::Dismissed)
                }
                (Heads::Nameless, _) => Some(self.refuse_nameless(position)),
                (Heads::Nothing | Heads::Ignored(_) | Heads::Units, _)
                | (Heads::Title | Heads::Total, None) => Some(Fate::Dismissed),
            };
            if let Some(fate) = fate {
                self.ledger.position(position, fate);
            }

            if self.is_full() {
                self.refuse_size();
                return;
            }
        }
    }

    /// Whether a row with only its first cell filled gives a unit or a scale, and names no entity.
    fn is_unit_row(&self, position: usize, feeds: &[Feed<'a>]) -> bool {
        let layout = self.layout;
        let is_empty = layout.filled_under(position).next().is_none();
        let header = layout.header(position).filter(|_| is_empty);

        header.map(Cell::wording).is_some_and(|text| {
            self.changes_figures(&text, feeds) && layout.shape.canonical(&text).is_none()
        })
    }

    /// Whether the page has given the collection more than it can hold.
    pub fn is_full(&self) -> bool {
        self.listings.len() * self.layout.shape.collection.fields.len() > MOST_VALUES
    }

    fn refuse_size(&mut self) {
        let what = format!("values of `{}`", self.layout.shape.name);
        let refusal = limits::exceeded(&self.document.path, MOST_VALUES, &what);
        self.diagnostics.push(refusal.at(self.place()));
        self.ledger.rest(Fate::Refused);
    }

    /// The entities that any header of the table names, each once.
    fn all_entities(&self) -> Vec<Named> {
        let mut entities = indexmap::IndexMap::new();
        for position in self.layout.positions() {
            if let Heads::Entities(named) | Heads::Ignored(named) = self.layout.heads(position) {
                for named in named {
                    entities
                        .entry(self.layout.shape.identity(&named.name))
                        .or_insert(named);
                }
            }
        }
        entities.into_values().collect()
    }

    fn note_total(&mut self, header: &Cell, list: &str) {
        let message = format!("{} heads sums, so it is left out", quote(&header.text));
        let help = format!("if it is no sum, add it to `{list}` in vocabulary.yaml");
        let note = Diagnostic::note(Code::LeftOut, message).help(help);
        self.diagnostics.push(note.at(header.locate(self.document)));
    }

    fn refuse_nameless(&mut self, position: usize) -> Fate {
        let layout = self.layout;
        let header = layout.header(position);
        let message = format!(
            "these figures are headed by {}, which names no {}",
            quote(&header.map(Cell::wording).unwrap_or_default()),
            layout.shape.noun()
        );

        let cell = header.or_else(|| layout.filled_under(position).next());
        let refusal = Diagnostic::error(Code::NoName, message)
            .at_all(cell.map(|cell| cell.locate(self.document)))
            .help("mend the header, or add it to `headers` or `ignore` in vocabulary.yaml");
        self.diagnostics.push(refusal);
        Fate::Refused
    }

    /// Refuses whatever has no fate yet, so that nothing is dropped by default.
    fn close(self) -> TableFigures {
        let layout = self.layout;
        if let Some(cell) = self.ledger.open_cells().next() {
            let message = format!("{} belongs to no field and no entity", quote(&cell.shown()));
            let help = "mend its row on the page, or give it a label and a header";
            let refusal = Diagnostic::error(Code::UnreadText, message).help(help);
            self.diagnostics
                .push(refusal.at(cell.locate(self.document)));
        }

        let has_name_label = layout
            .name_lane
            .is_some_and(|lane| layout.roles[lane] == Role::Names);
        let name_label = layout.corner().filter(|_| has_name_label);
        TableFigures {
            collection: Some(layout.shape.name.clone()),
            name_label: name_label.map(|label| label.wording().into()),
            ..self
                .ledger
                .count(self.index, place_of(layout.table(), self.document))
        }
    }

    /// The place at which to report a fault of the whole table.
    fn place(&self) -> Location {
        match self.layout.corner() {
            Some(corner) => corner.locate(self.document),
            None => place_of(self.layout.table(), self.document),
        }
    }
}
