//! Makes listings of the cells under one header: one for each entity, or in a wide table one for
//! each entity and lane.

use std::borrow::Cow;
use std::collections::HashMap;

use cotejo_model::text::quote;
use cotejo_model::{Code, Diagnostic, Span, Value};
use cotejo_parser::{Cell, InsetKind, Measure, Referent};
use indexmap::map::Entry;

use super::Reader;
use crate::Slot;
use crate::read::feed::Feed;
use crate::read::header::Named;
use crate::read::layout::is_filled;
use crate::read::ledger::Fate;
use crate::read::listing::ticked;
use crate::read::value::{Refusal, Said};
use crate::read::{Listing, Observation};

/// Each tick that a page gives, by record and by label, so that a contradiction shows.
pub(in crate::read) type Ticks<'a> = HashMap<(String, Value), Observation<'a>>;

/// What some cells say, by field.
#[derive(Clone, Default)]
struct Cells<'a> {
    said: Vec<(usize, Observation<'a>)>,
    /// For a field `from: ticks`, each label with what its cell says.
    ticks: Vec<(Value, Observation<'a>)>,
    has_filled: bool,
}

impl<'a> Cells<'a> {
    fn with(mut self, other: &Self) -> Self {
        self.said.extend(other.said.iter().cloned());
        self.has_filled |= other.has_filled;
        self
    }
}

impl<'a> Reader<'_, 'a> {
    /// Reads a position as the records of these entities.
    ///
    /// Its cells are settled one by one, so that none counts as read unseen. If it makes no records
    /// after all, the result is the fate of the whole position.
    pub(super) fn read_records(
        &mut self,
        position: usize,
        entities: Vec<Named>,
        feeds: &[Feed<'a>],
    ) -> Option<Fate> {
        let layout = self.layout;
        let first_cell = || {
            layout
                .lanes()
                .find_map(|lane| layout.view.cell(lane, position))
        };
        let header = layout.header(position).or_else(first_cell)?;

        if self.is_subheading(position, feeds) {
            return Some(Fate::Dismissed);
        }
        let Some(measures) = self.measures_at(position, feeds) else {
            return Some(Fate::Refused);
        };

        let records = self.cells_of_records(position, feeds, &measures);
        let copies = std::iter::repeat_n(records, entities.len());
        for (entity, records) in entities.into_iter().zip(copies) {
            if !self.is_full() {
                self.add_entity(entity, header, records);
            }
        }

        for lane in layout
            .lanes()
            .filter(|&lane| layout.describes_positions(lane))
        {
            self.ledger.cell(lane, position, Fate::Read);
        }
        None
    }

    /// Where keys come from cells, a name with no cells can be no record.
    fn is_subheading(&self, position: usize, feeds: &[Feed<'a>]) -> bool {
        let layout = self.layout;
        let gives_key = |feed: &Feed| feed.fields(layout.shape).any(|field| field.key);
        let is_ragged = |feed: &Feed| {
            layout
                .ragged(layout.view.row_of(feed.lane, position))
                .is_some()
        };

        layout.filled_under(position).next().is_none()
            && feeds.iter().any(gives_key)
            && !feeds.iter().any(is_ragged)
    }

    fn add_entity(&mut self, entity: Named, header: &Cell, records: Vec<Cells<'a>>) {
        let name = self.without_fused_mark(entity.name, header);
        let in_header = self
            .layout
            .shape
            .header_field()
            .zip(entity.field)
            .map(|(field, text)| {
                (
                    field,
                    self.cells().observe_text(field, text.into(), header.span),
                )
            });

        for mut cells in records {
            cells.said.splice(..0, in_header.clone());
            if let Err(refusal) = self.add_record(&name, header.span, cells) {
                self.diagnostics.push(refusal);
            }
        }
    }

    /// The cells of each record at a position. The lanes of a wide table each make a record, and
    /// share the other lanes.
    fn cells_of_records(
        &mut self,
        position: usize,
        feeds: &[Feed<'a>],
        measures: &[Measure],
    ) -> Vec<Cells<'a>> {
        let shape = self.layout.shape;
        let mut shared = Cells {
            said: self.from_headings.clone(),
            // Where every empty cell means no, a row of them is as good as a filled one.
            has_filled: feeds.iter().all(|feed| feed.is_empty_an_answer(shape)),
            ..Cells::default()
        };
        let mut wide = Vec::new();

        for feed in feeds {
            let Some((label, field)) = feed.wide_value.as_ref().zip(shape.wide_field()) else {
                self.observe(feed, position, measures, &mut shared);
                continue;
            };

            let mut own = Cells::default();
            self.observe(feed, position, measures, &mut own);
            match label.said.only() {
                Some(Value::List(items)) if feed.is_tick(shape) => {
                    let ticks = own.said.into_iter().map(|(_, tick)| tick);
                    shared.ticks.extend(items.iter().cloned().zip(ticks));
                    shared.has_filled |= own.has_filled;
                }
                _ => {
                    own.said.push((field, label.clone()));
                    wide.push(own);
                }
            }
        }

        if wide.is_empty() {
            return vec![shared];
        }
        wide.into_iter().map(|own| own.with(&shared)).collect()
    }

    /// Adds what one cell says, and settles it in the ledger.
    fn observe(
        &mut self,
        feed: &Feed<'a>,
        position: usize,
        measures: &[Measure],
        into: &mut Cells<'a>,
    ) {
        let (layout, table) = (self.layout, self.layout.table());
        let row = layout.view.row_of(feed.lane, position);
        let header = layout.header(position);

        let cell = layout.view.cell(feed.lane, position);
        let Some(cell) = cell.filter(|_| layout.ragged(row).is_none()) else {
            let first = &table.rows[row][0];
            let why = layout.ragged(row).map(|flaw| table.describe(flaw));
            let observation = Observation {
                span: first.span,
                printed: first.wording(),
                notes: Box::default(),
                said: Said::Unreadable(Refusal::Ragged(why.unwrap_or_default())),
            };
            into.said.extend(
                feed.targets
                    .iter()
                    .map(|target| (target.field, observation.clone())),
            );
            into.has_filled = true;
            self.ledger.row(row, Fate::Refused);
            return;
        };

        // A name or a label that spans on into this lane is no value of it.
        if cell.span == feed.label.span || header.is_some_and(|header| header.span == cell.span) {
            self.ledger.cell(feed.lane, position, Fate::Read);
            return;
        }

        let said = self.cells().read(feed, cell, measures);
        let fate = if layout.shape.ignores_cell(&cell.wording()) {
            Fate::Dismissed
        } else if said.iter().flatten().all(Said::is_readable) {
            Fate::Read
        } else {
            Fate::Refused
        };
        self.ledger.cell(feed.lane, position, fate);

        into.has_filled |= is_filled(cell);
        for (target, said) in feed.targets.iter().zip(said) {
            let Some(said) = said else { continue };
            let observation = Observation {
                span: cell.span,
                printed: printed(cell),
                notes: self.notes(&said, [Some(cell), Some(feed.label), header]),
                said,
            };
            into.said.push((target.field, observation));
        }
    }

    /// The text of the footnotes that these cells cite, or that had fused to the value.
    fn notes(&self, said: &Said, cells: [Option<&Cell>; 3]) -> Box<[&'a str]> {
        let fused = match said {
            Said::OneOf(candidates) => candidates
                .iter()
                .find_map(|candidate| candidate.fused.as_ref()),
            _ => None,
        };
        let cited = cells.into_iter().flatten().flat_map(|cell| &cell.notes);

        let table = self.layout.table();
        let marks = fused.into_iter().chain(cited);
        let mut notes: Vec<&str> = marks.filter_map(|mark| table.footnote(mark)).collect();
        notes.dedup_by(|one, other| std::ptr::eq(*one, *other));
        notes.into()
    }

    fn add_record(&mut self, name: &str, header: Span, cells: Cells<'a>) -> Result<(), Diagnostic> {
        let (shape, document) = (self.layout.shape, self.document);
        let mut row = Listing {
            name: name.into(),
            keys: Vec::new(),
            header,
            table: self.index,
            is_blank: !cells.has_filled,
            cells: vec![None; shape.collection.fields.len()],
        };
        for (field, observation) in cells.said {
            row.add(shape, document, field, observation)?;
        }
        for (field, ..) in shape.collection.keys() {
            row.keys.push(self.key_of(&row, field)?);
        }

        let identity = shape.record_identity(name, &row.keys);
        if let Some(field) = shape.wide_field().filter(|_| !cells.ticks.is_empty()) {
            row.cells[field] = Some(self.list_of_ticks(&row, &identity, field, cells.ticks)?);
        }

        match self.listings.entry(identity) {
            Entry::Occupied(mut first) => {
                let table = self.layout.table().span;
                first.get_mut().merge(shape, document, row, table)
            }
            Entry::Vacant(entry) => {
                entry.insert(row);
                Ok(())
            }
        }
    }

    /// A key says which record the other cells are of, so it must be beyond doubt on its own page.
    fn key_of(&self, row: &Listing, field: usize) -> Result<Value, Diagnostic> {
        let key = self.layout.shape.name_of(Slot::Field(field));
        let Some(cell) = &row.cells[field] else {
            let message = format!("{} has no value for the key `{key}`", row.name);
            let refusal = Diagnostic::error(Code::NoKey, message).help("mend its row on the page");
            return Err(refusal.at(self.document.locate(row.header, &row.name)));
        };

        let why = match (&cell.said, cell.said.only()) {
            (_, Some(value)) if *value != Value::NotApplicable => return Ok(value.clone()),
            (Said::Unreadable(Refusal::Ragged(why)), _) => {
                let refusal =
                    Diagnostic::error(Code::RaggedRow, why).help("mend the row on the page");
                return Err(refusal.at(self.document.locate(cell.span, &cell.printed)));
            }
            (Said::Unreadable(Refusal::Text(why)), _) => why.as_str(),
            (Said::OneOf(_), None) => "has more than one reading",
            _ => "gives no value",
        };

        let message = format!(
            "the key `{key}` of {} is {}, which {why}",
            row.name,
            quote(&cell.printed)
        );
        let help =
            "mend the page; for a key of text, `values` in vocabulary.yaml may say what it means";
        let refusal = Diagnostic::error(Code::NoKey, message).help(help);
        Err(refusal.at(self.document.locate(cell.span, &cell.printed)))
    }

    /// The labels whose cells are ticked, or else the first cell that is neither yes nor no.
    fn list_of_ticks(
        &mut self,
        row: &Listing<'a>,
        identity: &str,
        field: usize,
        ticks: Vec<(Value, Observation<'a>)>,
    ) -> Result<Observation<'a>, Diagnostic> {
        let mut items = Vec::new();
        for (label, tick) in ticks {
            let is_answer = tick.said.only().is_some();
            if !is_answer && !self.layout.shape.ignores_cell(&tick.printed) {
                return Ok(tick);
            }
            if tick.said.only() == Some(&Value::Boolean(true)) {
                items.push(label.clone());
            }

            let first = self
                .ticks
                .entry((identity.into(), label))
                .or_insert_with(|| tick.clone());
            if first.said != tick.said {
                return Err(row.listed_twice(
                    self.layout.shape,
                    self.document,
                    field,
                    [&tick, first],
                ));
            }
        }
        Ok(ticked(row.header, items))
    }

    /// A new name that is a known one plus a footnote mark must not become a twin.
    fn without_fused_mark(&mut self, name: String, header: &Cell) -> String {
        let is_known = |name: &str| (self.is_known)(self.layout.shape, name);
        let found = self
            .marks
            .iter()
            .filter(|mark| !mark.is_used)
            .find_map(|mark| {
                let bare = name.strip_suffix(mark.text)?;
                (is_known(bare.trim_end()) && !is_known(&name)).then_some((bare, mark.text))
            });
        let Some((bare, mark)) = found else {
            return name;
        };

        let (whole, known) = (quote(&name), quote(bare.trim_end()));
        let diagnostic = if bare.ends_with(char::is_alphabetic) {
            Diagnostic::note(
                Code::Repaired,
                format!("{whole} is {known} with footnote {mark}"),
            )
        } else {
            let message = format!("{whole} may be a new name, or {known} with footnote {mark}");
            let help =
                "add it to `names` in vocabulary.yaml, as a name of its own or as another name";
            Diagnostic::error(Code::Ambiguous, message).help(help)
        };
        self.diagnostics
            .push(diagnostic.at(header.locate(self.document)));
        bare.trim_end().into()
    }
}

/// A cell as messages and the provenance give it: without its footnote marks, unless they or other
/// markup may be part of what it says.
fn printed(cell: &Cell) -> Cow<'_, str> {
    let is_plain_mark = |kind| {
        matches!(
            kind,
            InsetKind::Note | InsetKind::Raised(Referent::Sole | Referent::Shared)
        )
    };
    if cell.insets.iter().all(|inset| is_plain_mark(inset.kind)) {
        cell.wording()
    } else {
        cell.shown()
    }
}
