//! Reads one table that a collection has claimed.

use std::collections::HashSet;

use cotejo_model::text::{closest, quote};
use cotejo_model::{Code, Diagnostic, Document, Kind};
use cotejo_parser::{Cell, Flaw, Lexicon, Meaning};

use super::header::{self, Named};
use super::layout::Layout;
use super::value::{Refusal, Said, read_with_marks};
use super::{Listing, Listings, Observation};
use crate::{Shape, Slot};

pub(super) struct Reader<'a> {
    pub shape: &'a Shape,
    pub lexicon: &'a Lexicon,
    pub document: &'a Document,
    pub layout: Layout<'a>,
    /// The table's index in its page.
    pub index: usize,
}

/// A position in the table, and the entities that its header names.
struct Column<'a> {
    position: usize,
    header: &'a Cell,
    named: Vec<Named>,
}

impl<'a> Reader<'a> {
    /// Adds the table's entities to `listings`, and says whether the table was the collection's after all.
    pub fn read(
        &self,
        is_known: &dyn Fn(&str) -> bool,
        listings: &mut Listings,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> bool {
        let (layout, table) = (&self.layout, self.layout.table);
        let name_lane = layout.name_lane().filter(|&lane| {
            self.shape.collection.single.is_none() || self.is_header_of_pairs(lane)
        });
        let columns = match self.columns(name_lane, diagnostics) {
            Ok(columns) => columns,
            Err(refusal) => {
                let is_error = refusal.is_error();
                diagnostics.push(refusal);
                return is_error;
            }
        };
        diagnostics.extend(
            table
                .flaws
                .iter()
                .filter(|flaw| flaw.kind.is_repaired())
                .map(|flaw| table.diagnose(flaw, self.document)),
        );
        let lanes = self.lanes(name_lane, diagnostics);
        let used: HashSet<&String> = table
            .rows
            .iter()
            .flatten()
            .flat_map(|cell| &cell.notes)
            .collect();
        let numbered = table
            .footnotes
            .keys()
            .filter(|mark| mark.bytes().all(|b| b.is_ascii_digit()));
        let marks: Vec<(&str, bool)> = numbered
            .map(|mark| (mark.as_str(), used.contains(mark)))
            .collect();
        for Column {
            position,
            header,
            named,
        } in columns
        {
            let cells: Vec<(usize, Observation)> = lanes
                .iter()
                .flat_map(|&(lane, slot)| self.observe(lane, slot, position, header, &marks))
                .collect();
            for Named { name, field } in named {
                let name = self.unfused(name, header, &marks, is_known, diagnostics);
                let in_header = field.into_iter().flat_map(|(index, text)| {
                    let said = read_with_marks(
                        self.shape,
                        Slot::Field(index),
                        &text,
                        &marks,
                        self.lexicon,
                    );
                    said.into_iter().map(move |said| {
                        (
                            index,
                            Observation {
                                span: header.span,
                                printed: text.clone(),
                                notes: Vec::new(),
                                said,
                            },
                        )
                    })
                });
                let listing = listings
                    .entry(self.shape.identity(&name))
                    .or_insert_with(|| Listing {
                        name,
                        header: header.span,
                        table: self.index,
                        cells: vec![None; self.shape.collection.fields.len()],
                    });
                for (index, observation) in in_header.chain(cells.iter().cloned()) {
                    diagnostics.extend(self.record(listing, index, observation));
                }
            }
        }
        true
    }

    /// Name/value pairs need no header, and a first row of figures is not one.
    fn is_header_of_pairs(&self, lane: usize) -> bool {
        self.layout.lanes_are_rows
            && !self
                .layout
                .filled(lane)
                .any(|cell| cell.text.starts_with(char::is_numeric))
    }

    fn is_total(&self, header: &str) -> bool {
        let is_declared =
            || self.shape.collection.single.is_some() || self.shape.canonical(header).is_some();
        self.lexicon
            .meanings(header.trim_end_matches(':'))
            .contains(&Meaning::Total)
            && !is_declared()
    }

    fn ragged(&self, row: usize) -> Option<&'a Flaw> {
        let flaws = &self.layout.table.flaws;
        let mut on_row = flaws[flaws.partition_point(|flaw| flaw.row < row)..]
            .iter()
            .take_while(|flaw| flaw.row == row);
        on_row.find(|flaw| !flaw.kind.is_repaired())
    }

    fn columns(
        &self,
        name_lane: Option<usize>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Column<'a>>, Diagnostic> {
        let (layout, shape, table) = (&self.layout, self.shape, self.layout.table);
        let corner = name_lane
            .and_then(|lane| layout.label(lane))
            .unwrap_or(&table.rows[0][0]);
        let header_row = if layout.lanes_are_rows {
            name_lane
        } else {
            Some(layout.labels_at)
        };
        if let Some(flaw) = header_row.and_then(|row| self.ragged(row)) {
            return Err(Diagnostic {
                severity: cotejo_model::Severity::Error,
                ..table.diagnose(flaw, self.document)
            });
        }
        let are_figures = |lane: usize| {
            layout.slots[lane].is_none()
                && layout
                    .filled(lane)
                    .all(|cell| !cell.text.contains(char::is_alphabetic))
        };
        if shape.collection.single.is_none() && name_lane.is_none_or(are_figures) {
            return Err(Diagnostic::error(
                Code::NoName,
                format!("this table of `{}` has no names for its entities", shape.name),
            )
            .at(corner.locate(self.document))
            .help(
                "restore its header; if the names are figures, add their label to `name_labels` in vocabulary.yaml",
            ));
        }
        let (mut columns, mut unworded) = (Vec::new(), Vec::<&Cell>::new());
        for position in layout.positions() {
            let header = name_lane.and_then(|lane| layout.cell(lane, position));
            let mut own = (0..layout.lanes())
                .filter(|&lane| Some(lane) != name_lane)
                .filter_map(|lane| layout.cell(lane, position));
            let first_value = own.find(|cell| !cell.text.is_empty());
            // A spanning title, a repeated header or an ignored column names no entity.
            let is_title = header
                .zip(first_value)
                .is_some_and(|(header, value)| header.span == value.span);
            let text = header.map_or("", |header| &header.text);
            let has_figure =
                first_value.is_some_and(|value| value.text.starts_with(char::is_numeric));
            let is_header = header.is_some_and(|header| header.span == corner.span) || !has_figure;
            if !text.is_empty() && !layout.lanes_are_rows && text == corner.text && is_header {
                diagnostics.extend(
                    self.unknown_sublabels(position)
                        .map(|cell| self.unknown_label(cell)),
                );
                continue;
            }
            if is_title
                || shape.slot(text) == Some(Slot::Ignored)
                || (text.is_empty() && first_value.is_none())
            {
                continue;
            }
            let Some(header) = header.or(first_value) else {
                continue;
            };
            if self.is_total(text) {
                let note = Diagnostic::note(
                    Code::LeftOut,
                    format!("{} heads sums, so it is left out", quote(text)),
                );
                diagnostics.push(
                    note.at(header.locate(self.document))
                        .help("if it is an entity, add it to `names` in vocabulary.yaml"),
                );
                continue;
            }
            let named = match &shape.collection.single {
                Some(name) => vec![Named {
                    name: name.clone(),
                    field: None,
                }],
                None => header::read(shape, text, self.lexicon),
            };
            if named.is_empty() {
                unworded.push(header)
            } else {
                columns.push(Column {
                    position,
                    header,
                    named,
                })
            }
        }
        let words = shape
            .headers
            .first()
            .filter(|_| shape.collection.worded_headers);
        if let (Some(words), Some(header), true) = (words, unworded.first(), columns.is_empty()) {
            let message = format!(
                "this table has labels of `{}`, but no header like `{words}`, so it is left out",
                shape.name
            );
            let help =
                "if it does hold that collection, add its wording to `headers` in vocabulary.yaml";
            return Err(Diagnostic::note(Code::LeftOut, message)
                .at(header.locate(self.document))
                .help(help));
        }
        diagnostics.extend(unworded.into_iter().map(|header| {
            Diagnostic::error(
                Code::NoName,
                format!(
                    "these figures are headed by {}, which names no {}",
                    quote(&header.text),
                    shape.noun()
                ),
            )
            .at(header.locate(self.document))
            .help("mend the header, or add it to `headers` or `ignore` in vocabulary.yaml")
        }));
        Ok(columns)
    }

    /// The lanes that feed fields. Any other lane with something in it is an error.
    fn lanes(
        &self,
        name_lane: Option<usize>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<(usize, Slot)> {
        let layout = &self.layout;
        let texts = |lane| layout.filled(lane).map(|cell| &cell.text);
        let first = if layout.lanes_are_rows {
            name_lane.unwrap_or(0)
        } else {
            0
        };
        let corner = name_lane
            .and_then(|lane| layout.label(lane))
            .map(|label| &label.text);
        let mut lanes = Vec::new();
        for lane in (first..layout.lanes()).filter(|&lane| Some(lane) != name_lane) {
            match (layout.slots[lane], layout.label(lane)) {
                (Some(slot @ (Slot::Field(_) | Slot::Compound(_))), _) => lanes.push((lane, slot)),
                (Some(Slot::Ignored), _) | (_, None) => {}
                _ if texts(lane).next().is_none()
                    || name_lane.is_some_and(|names| texts(names).eq(texts(lane))) => {}
                // A key beside the name adds no figures, but the same label again starts a second table.
                (Some(Slot::Name), Some(label))
                    if !layout.lanes_are_rows && Some(&label.text) != corner => {}
                (_, Some(label)) => diagnostics.push(self.unknown_label(label)),
            }
        }
        lanes
    }

    /// A further header row may repeat the labels or give units. Other words, such as "in thousands", may change what
    /// the figures mean.
    fn unknown_sublabels(&self, position: usize) -> impl Iterator<Item = &'a Cell> {
        let Self {
            layout,
            shape,
            lexicon,
            ..
        } = self;
        layout
            .slots
            .iter()
            .enumerate()
            .filter_map(move |(lane, slot)| {
                let (slot, cell) = ((*slot)?, layout.cell(lane, position)?);
                let field = &shape.collection.fields[*shape.fields_of(slot).first()?];
                let meanings = lexicon.meanings(cell.text.trim_matches(['(', ')', '[', ']']));
                let is_unit = field
                    .unit
                    .iter()
                    .flat_map(|unit| lexicon.meanings(unit))
                    .any(|own| meanings.contains(own));
                let is_known = cell.text.is_empty()
                    || cell.text == layout.label(lane)?.text
                    || shape
                        .slot(&cell.text)
                        .is_some_and(|known| known == slot || known == Slot::Ignored);
                (!is_unit && !is_known).then_some(cell)
            })
    }

    fn unknown_label(&self, label: &Cell) -> Diagnostic {
        let collection = &self.shape.name;
        if label.text.is_empty() || self.shape.slot(&label.text).is_some() {
            let message = match label.text.as_str() {
                "" => format!("cells of a table of `{collection}` have no label"),
                text => format!(
                    "the label {} starts another table inside this one",
                    quote(text)
                ),
            };
            let help =
                "give each table a header of its own, and a label to each of its rows and columns";
            return Diagnostic::error(Code::UnknownLabel, message)
                .at(label.locate(self.document))
                .help(help);
        }
        let similar = closest(&label.text, self.shape.label_spellings())
            .and_then(|known| Some((known, self.shape.name_of(self.shape.slot(known)?))));
        let hint = similar.map(|(known, field)| {
            format!(" (it looks like `{known}`, a label of `{field}`, but check what it means)")
        });
        Diagnostic::error(
            Code::UnknownLabel,
            format!(
                "the label {} is not known in `{collection}`",
                quote(&label.text)
            ),
        )
        .at(label.locate(self.document))
        .help(format!(
            "add it to `labels` or `ignore` under `{collection}` in vocabulary.yaml{}",
            hint.unwrap_or_default()
        ))
    }

    fn observe(
        &self,
        lane: usize,
        slot: Slot,
        position: usize,
        header: &Cell,
        marks: &[(&str, bool)],
    ) -> Vec<(usize, Observation)> {
        let (layout, table, fields) = (&self.layout, self.layout.table, self.shape.fields_of(slot));
        let row = layout.row_of(lane, position);
        let (None, Some(cell)) = (self.ragged(row), layout.cell(lane, position)) else {
            let (first, why) = (
                &table.rows[row][0],
                self.ragged(row)
                    .map(|flaw| table.describe(flaw))
                    .unwrap_or_default(),
            );
            let said = Said::Unreadable(Refusal::Ragged(why));
            let observation = Observation {
                span: first.span,
                printed: first.text.clone(),
                notes: Vec::new(),
                said,
            };
            return fields
                .into_iter()
                .map(|index| (index, observation.clone()))
                .collect();
        };
        let is_decimal = fields
            .iter()
            .any(|&index| self.shape.collection.fields[index].kind == Kind::Decimal);
        let mut undefined = cell
            .notes
            .iter()
            .filter(|mark| !table.footnotes.contains_key(*mark));
        let doubt = undefined.find_map(|mark| doubt_of_mark(&cell.text, mark, is_decimal));
        let observations = read_with_marks(self.shape, slot, &cell.text, marks, self.lexicon)
            .into_iter()
            .map(|mut said| {
                if let Some(doubt) = &doubt {
                    said = Said::Unreadable(Refusal::Text(doubt.clone()));
                }
                let fused = if let Said::OneOf(candidates) = &said {
                    candidates.iter().find_map(|one| one.fused.as_ref())
                } else {
                    None
                };
                let marked = [Some(cell), layout.label(lane), Some(header)]
                    .into_iter()
                    .flatten()
                    .flat_map(|cell| &cell.notes);
                let mut notes: Vec<String> = fused
                    .into_iter()
                    .chain(marked)
                    .filter_map(|mark| table.footnotes.get(mark).cloned())
                    .collect();
                notes.dedup();
                Observation {
                    span: cell.span,
                    printed: cell.text.clone(),
                    notes,
                    said,
                }
            });
        fields.into_iter().zip(observations).collect()
    }

    /// A new name that is a known one plus a footnote mark must not become a twin.
    fn unfused(
        &self,
        name: String,
        header: &Cell,
        marks: &[(&str, bool)],
        is_known: &dyn Fn(&str) -> bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> String {
        let unused = marks.iter().filter(|(_, used)| !used);
        let found = unused
            .filter_map(|(mark, _)| Some((name.strip_suffix(mark)?.trim_end(), mark)))
            .find(|(bare, _)| is_known(bare) && !is_known(&name));
        let Some((bare, mark)) = found else {
            return name;
        };
        let diagnostic = if name[..name.len() - mark.len()].ends_with(char::is_alphabetic) {
            Diagnostic::note(
                Code::Repaired,
                format!("{} is {} with footnote {mark}", quote(&name), quote(bare)),
            )
        } else {
            Diagnostic::error(
                Code::Ambiguous,
                format!(
                    "{} may be a new name, or {} with footnote {mark}",
                    quote(&name),
                    quote(bare)
                ),
            )
            .help("add it to `names` in vocabulary.yaml, as a name of its own or as another name")
        };
        diagnostics.push(diagnostic.at(header.locate(self.document)));
        bare.into()
    }

    /// A page may say a thing twice, but not in two ways.
    fn record(
        &self,
        listing: &mut Listing,
        index: usize,
        observation: Observation,
    ) -> Option<Diagnostic> {
        let is_silent = |said: &Said| matches!(said, Said::Empty | Said::Elsewhere);
        match &listing.cells[index] {
            Some(first) if first.said == observation.said || is_silent(&observation.said) => None,
            Some(first) if !is_silent(&first.said) => {
                let (field, printed) = (
                    self.shape.name_of(Slot::Field(index)),
                    [first, &observation].map(|one| quote(&one.printed)),
                );
                let message = format!(
                    "this page gives {} two values for {field}: {} and {}",
                    listing.name, printed[0], printed[1]
                );
                let places =
                    [&observation, first].map(|one| self.document.locate(one.span, &one.printed));
                Some(
                    Diagnostic::error(Code::ListedTwice, message)
                        .at_all(places)
                        .help("mend the page, or add the surplus header to `ignore` in vocabulary.yaml"),
                )
            }
            _ => {
                listing.cells[index] = Some(observation);
                None
            }
        }
    }
}

/// Why raised digits that the page never defines may be part of the figure: 10⁶ is a million, and 4⁹⁹ a price.
fn doubt_of_mark(text: &str, mark: &str, is_decimal: bool) -> Option<String> {
    let other = match mark.parse::<u8>().ok()? {
        3.. if matches!(text, "10" | "2") => "a power",
        _ if is_decimal && mark.len() == 2 && !text.contains(['.', ',']) => "decimals",
        _ => return None,
    };
    Some(format!(
        "has a raised {mark} that may be {other} or a footnote"
    ))
}
