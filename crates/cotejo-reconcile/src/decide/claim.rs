//! What one source says about one value, once the other sources have settled any doubt in it.

use cotejo_model::text::{clip, quote};
use cotejo_model::{
    Code, Date, Diagnostic, Location, Printed, Severity, Stance, Value, Witness, stated,
};

use super::{Entry, Texts};
use crate::curate::Override;
use crate::read::Observation;
use crate::read::value::{Candidate, Refusal, Said};

/// One source's cell for one value.
pub(super) struct Claim<'a> {
    pub entry: &'a Entry<'a>,
    pub cell: &'a Observation<'a>,
    /// The one reading of the cell that is left, if there is one.
    pub reading: Option<&'a Candidate>,
    /// What `curated.yaml` puts in the cell's place.
    pub replacement: Option<&'a Override<'a>>,
    /// Whether the source has a say in the value.
    pub decides: bool,
}

impl<'a> Claim<'a> {
    /// The claims of the entries that have a cell for a field. A cell with several readings takes
    /// the one that another source prints beyond doubt.
    pub fn all(entries: &'a [Entry<'a>], field: usize) -> Vec<Self> {
        let cells = || {
            let cell_of =
                move |entry: &'a Entry| Some((entry, entry.listing.cells[field].as_ref()?));
            entries.iter().filter_map(cell_of)
        };
        let is_sure = |value: &Value| {
            cells().any(|(_, cell)| matches!(readings(cell), [only] if only.value == *value))
        };

        let mut claims = Vec::with_capacity(entries.len());
        for (entry, cell) in cells() {
            let reading = match readings(cell) {
                [only] => Some(only),
                several => the_only(several.iter().filter(|one| is_sure(&one.value))),
            };
            claims.push(Self {
                entry,
                cell,
                reading,
                replacement: None,
                decides: false,
            });
        }
        claims
    }

    /// The value that the cell itself gives.
    pub fn printed_value(&self) -> Option<&'a Value> {
        self.reading.map(|reading| &reading.value)
    }

    /// The value that counts: the override's, or else the cell's.
    pub fn value(&self) -> Option<&'a Value> {
        match self.replacement {
            Some(replacement) => replacement.value(),
            None => self.printed_value(),
        }
    }

    /// Whether the cell itself is empty, or only points elsewhere.
    pub fn is_silent(&self) -> bool {
        matches!(self.cell.said, Said::Empty | Said::Elsewhere)
    }

    pub fn is_empty(&self) -> bool {
        self.cell.said == Said::Empty
    }

    /// Whether nobody can tell what the source says.
    pub fn is_unreadable(&self) -> bool {
        self.reading.is_none() && self.replacement.is_none() && !self.is_silent()
    }

    /// Whether an override says that the value is `not stated`.
    pub fn is_withheld(&self) -> bool {
        self.replacement.is_some() && self.value().is_none()
    }

    pub fn date(&self) -> Option<Date> {
        self.entry.date()
    }

    pub fn path(&self) -> &'a str {
        &self.entry.page.source.path
    }

    pub fn locate(&self) -> Location {
        self.entry
            .page
            .document
            .locate(self.cell.span, &self.cell.printed)
    }

    /// "800 in pt-BR/a.txt (2026-05-01)".
    pub fn cite(&self) -> String {
        let value = clip(&stated(self.value()), 70);
        match self.date() {
            Some(date) => format!("{value} in {} ({date})", self.path()),
            None => format!("{value} in {} (undated)", self.path()),
        }
    }

    /// The claim as the provenance keeps it.
    pub fn witness(&self, stance: Stance, texts: &Texts) -> Witness {
        Witness {
            source: texts.paths[self.entry.source].clone(),
            as_of: None,
            stance,
            printed: Printed::new(self.cell.printed.to_string(), self.cell.span),
            value: self.printed_value().cloned(),
            quoted: false,
            repaired: self.reading.is_some_and(|reading| reading.fused.is_some()),
            notes: self
                .cell
                .notes
                .iter()
                .map(|note| texts.note(note))
                .collect(),
        }
    }

    /// Why the cell cannot be read. `subject` names the record and the field.
    pub fn refusal(&self, subject: &str, severity: Severity) -> Diagnostic {
        let printed = quote(&self.cell.printed);
        let refusal = match &self.cell.said {
            Said::Unreadable(Refusal::Ragged(why)) => {
                Diagnostic::new(severity, Code::RaggedRow, why)
                    .help("mend the row on the page; no cell is padded, cut or shifted on a guess")
            }
            Said::Unreadable(Refusal::Text(why)) => {
                let message = format!("{subject} is {printed}, which {why}");
                Diagnostic::new(severity, Code::Unreadable, message).help(
                    "mend the cell, teach a word under `words` in vocabulary.yaml, or declare the \
                     value under `overrides` in curated.yaml",
                )
            }
            Said::OneOf(_) | Said::Empty | Said::Elsewhere => {
                let readings: Vec<String> = readings(self.cell).iter().map(describe).collect();
                let message = format!(
                    "{subject} is {printed}, which may be {}",
                    readings.join(" or ")
                );
                Diagnostic::new(severity, Code::Ambiguous, message).help(
                    "add a source that prints it beyond doubt, narrow the field's range, or \
                     declare the value under `overrides` in curated.yaml",
                )
            }
        };
        refusal.at(self.locate())
    }
}

/// "8450 with footnote 1".
pub(super) fn describe(reading: &Candidate) -> String {
    match &reading.fused {
        Some(mark) => format!("{} with footnote {mark}", reading.value),
        None => reading.value.to_string(),
    }
}

fn readings<'a>(cell: &'a Observation) -> &'a [Candidate] {
    match &cell.said {
        Said::OneOf(candidates) => candidates,
        Said::Empty | Said::Elsewhere | Said::Unreadable(_) => &[],
    }
}

fn the_only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.next().is_none().then_some(first)
}
