//! One source's word on one value, once other sources have settled any doubt in its reading.

use cotejo_model::text::quote;
use cotejo_model::{Code, Diagnostic, Location, Severity, Stance, Value, Witness};

use super::Entry;
use crate::read::{Observation, Refusal, Said};

pub(super) struct Testimony<'a> {
    pub entry: Entry<'a>,
    pub cell: &'a Observation,
    /// What the cell states, if anything, or why it cannot be read.
    pub printed: Result<Option<Value>, Doubt<'a>>,
    /// The footnote mark that was taken off its end.
    pub fused: Option<&'a str>,
    /// What an override puts in its place, and why.
    pub overridden: Option<(Option<Value>, &'a str)>,
}

pub(super) enum Doubt<'a> {
    Refused(&'a Refusal),
    /// These readings all survive.
    Between(String),
}

impl<'a> Testimony<'a> {
    /// `sure` are the values that other cells give the same field beyond doubt.
    pub fn new(entry: Entry<'a>, cell: &'a Observation, sure: &[&Value]) -> Self {
        let mut fused = None;
        let printed = match &cell.said {
            Said::Empty | Said::Elsewhere => Ok(None),
            Said::Unreadable(refusal) => Err(Doubt::Refused(refusal)),
            Said::OneOf(candidates) => {
                let mut left = candidates
                    .iter()
                    .filter(|candidate| candidates.len() == 1 || sure.contains(&&candidate.value));
                if let (Some(only), None) = (left.next(), left.next()) {
                    fused = only.fused.as_deref();
                    Ok(Some(only.value.clone()))
                } else {
                    let readings = candidates.iter().map(|one| match &one.fused {
                        Some(mark) => format!("{} with footnote {mark}", one.value),
                        None => one.value.to_string(),
                    });
                    Err(Doubt::Between(readings.collect::<Vec<_>>().join(" or ")))
                }
            }
        };
        Self {
            entry,
            cell,
            printed,
            fused,
            overridden: None,
        }
    }

    /// What counts: the override, or else the cell. `None` if it is unreadable.
    pub fn stated(&self) -> Option<Option<&Value>> {
        self.overridden
            .as_ref()
            .map(|(value, _)| value)
            .or(self.printed.as_ref().ok())
            .map(Option::as_ref)
    }

    pub fn value(&self) -> Option<&Value> {
        self.stated().flatten()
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
        let date = self
            .entry
            .date()
            .map_or("undated".into(), |date| date.to_string());
        format!(
            "{} in {} ({date})",
            cotejo_model::text::clip(&cotejo_model::stated(self.value()), 70),
            self.path()
        )
    }

    pub fn witness(&self, stance: Stance) -> Witness {
        Witness {
            source: self.path().into(),
            stance,
            printed: self.cell.printed.clone(),
            value: self.printed.as_ref().ok().cloned().flatten(),
            repaired: self.fused.is_some(),
            notes: self.cell.notes.clone(),
        }
    }

    /// Why the cell cannot be read. `subject` is the entity and the field or compound.
    pub fn refusal(&self, subject: &str, severity: Severity) -> Option<Diagnostic> {
        let printed = quote(&self.cell.printed);
        let (code, message, help) = match self.printed.as_ref().err()? {
            Doubt::Refused(Refusal::Ragged(why)) => (
                Code::RaggedRow,
                why.clone(),
                "mend the row on the page; no cell is padded, cut or shifted on a guess",
            ),
            Doubt::Refused(Refusal::Text(why)) => (
                Code::Unreadable,
                format!("{subject} is {printed}, which {why}"),
                "mend the cell, declare its value under `overrides` in curated.yaml, or teach a word under `words` in vocabulary.yaml",
            ),
            Doubt::Between(readings) => (
                Code::Ambiguous,
                format!("{subject} is {printed}, which may be {readings}"),
                "add a source that prints it beyond doubt, narrow the field's range, or declare it under `overrides` in curated.yaml",
            ),
        };
        Some(
            Diagnostic::new(severity, code, message)
                .at(self.locate())
                .help(help),
        )
    }
}
