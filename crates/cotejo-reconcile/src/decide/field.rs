//! Decides one value. Rank decides, never a count of heads.

use cotejo_model::text::quote;
use cotejo_model::{Code, Decision, Diagnostic, Rule, Severity, Stance, Value};

use super::Released;
use super::testimony::Testimony;
use crate::read::Said;

/// Which testimonies decide, as one flag for each.
pub(super) enum Bench {
    /// Those of the newest sources that list the entity, and of undated ones.
    Newest(Vec<bool>),
    /// The newest have no row for the field, but these older ones describe the same revision.
    Carried(Vec<bool>),
    /// Only sources of other revisions have the field.
    Empty,
}

pub(super) struct Case<'a> {
    pub name: &'a str,
    pub field: &'a str,
    /// The field, or the compound that feeds it, so that one bad cell gives one message.
    pub cell: &'a str,
    pub testimonies: &'a [Testimony<'a>],
    pub bench: Bench,
    pub last: Option<Released<'a>>,
}

impl Case<'_> {
    pub fn decide(&self, diagnostics: &mut Vec<Diagnostic>) -> (Option<Value>, Decision) {
        let Self {
            name,
            field,
            testimonies,
            ..
        } = *self;
        let decides = |index: usize| matches!(&self.bench, Bench::Newest(flags) | Bench::Carried(flags) if flags[index]);
        let deciders: Vec<&Testimony> = testimonies
            .iter()
            .enumerate()
            .filter(|(index, _)| decides(*index))
            .map(|(_, one)| one)
            .collect();
        let overrider = deciders.iter().find(|one| one.overridden.is_some());
        let rivals: Vec<&&Testimony> = deciders
            .iter()
            .filter(|one| {
                if overrider.is_some() {
                    one.overridden.is_some()
                } else {
                    one.value().is_some()
                }
            })
            .collect();
        let winner = rivals.first().copied().or(deciders.first()).copied();
        let value = winner.and_then(Testimony::value);
        let in_conflict = rivals.iter().any(|rival| rival.value() != value);
        if in_conflict {
            let cited: Vec<String> = rivals.iter().map(|rival| rival.cite()).collect();
            diagnostics.push(
                Diagnostic::error(Code::Conflict, format!("sources of equal rank disagree on {name} {field}: {}", cited.join(", ")))
                    .at_all(rivals.iter().map(|rival| rival.locate()))
                    .help("give each source its true `as_of` date in sources.yaml, or settle it under `overrides` in curated.yaml"),
            );
        }
        let is_settled = !in_conflict && winner.is_none_or(|winner| winner.stated().is_some());
        let mut sources = Vec::with_capacity(testimonies.len());
        for (index, testimony) in testimonies.iter().enumerate() {
            let stance = match testimony.stated() {
                _ if testimony.overridden.is_some() => Stance::Overridden,
                stated if decides(index) && overrider.is_some() && stated != Some(value) => {
                    Stance::Overridden
                }
                None => Stance::Unreadable,
                Some(None) => Stance::Silent,
                Some(own) if own == value => Stance::Agrees,
                Some(_) => Stance::Stale,
            };
            diagnostics.extend(match stance {
                Stance::Unreadable => testimony.refusal(
                    &format!("{name} {}", self.cell),
                    if decides(index) {
                        Severity::Error
                    } else {
                        Severity::Warning
                    },
                ),
                // An emptied cell has a warning of its own.
                Stance::Stale
                    if value.is_none()
                        && winner.is_some_and(|winner| winner.cell.said == Said::Empty) =>
                {
                    None
                }
                Stance::Stale if is_settled => Some(self.outranked(testimony, winner)),
                Stance::Silent if decides(index) => self.emptied(testimony, value),
                _ => None,
            });
            if let (Some(mark), Some(value)) = (testimony.fused, testimony.value()) {
                let message = format!(
                    "{name} {field}: {} is {value} with footnote {mark}",
                    quote(&testimony.cell.printed)
                );
                diagnostics.push(Diagnostic::note(Code::Repaired, message).at(testimony.locate()));
            }
            sources.push(testimony.witness(stance));
        }
        let rule = match self.bench {
            _ if overrider.is_some() => Rule::Override,
            Bench::Empty => Rule::NotCarried,
            Bench::Carried(_) => Rule::Carried,
            Bench::Newest(_) if sources.len() == 1 => Rule::OnlySource,
            Bench::Newest(_)
                if sources
                    .iter()
                    .all(|source| source.stance == sources[0].stance) =>
            {
                Rule::Unanimous
            }
            Bench::Newest(_) => Rule::Newest,
        };
        let reason = overrider
            .and_then(|one| one.overridden.as_ref())
            .map(|(_, reason)| (*reason).into());
        (
            value.filter(|_| is_settled).cloned(),
            Decision {
                rule,
                reason,
                sources,
            },
        )
    }

    /// The report on an older source that gives another value.
    fn outranked(&self, older: &Testimony, winner: Option<&Testimony>) -> Diagnostic {
        let subject = format!("{} {}", self.name, self.field);
        let Some(winner) = winner else {
            let message = format!(
                "{subject} is left not stated: it is {}, which describes another revision",
                older.cite()
            );
            return Diagnostic::warning(Code::NotCarried, message)
                .at(older.locate())
                .help("add a current page that has this field, or state it under `facts` in curated.yaml");
        };
        let diagnostic = match self.released_text(older) {
            Some(before) => {
                let message = format!(
                    "{subject} changed from {} to {} while that source's date did not, and it is {}",
                    quote(before),
                    older.cite(),
                    winner.cite()
                );
                Diagnostic::error(Code::UndatedChange, message).help(
                    "give the source its new `as_of` date in sources.yaml, or settle it under `overrides` in curated.yaml",
                )
            }
            None => Diagnostic::warning(
                Code::Stale,
                format!("{subject} is {}, but {}", older.cite(), winner.cite()),
            )
            .help("the newer value is used; update the older page when you can"),
        };
        diagnostic.at(older.locate()).at(winner.locate())
    }

    /// What the cell printed at the last release, if it has changed since then under the same date.
    fn released_text(&self, testimony: &Testimony) -> Option<&str> {
        let last = self.last?;
        let source = last
            .release
            .catalog
            .sources
            .iter()
            .find(|source| source.path == testimony.path())?;
        let decision = last
            .trail?
            .fields
            .get(self.field)
            .filter(|decision| decision.rule != Rule::LastRelease)?;
        let before = decision
            .sources
            .iter()
            .find(|witness| witness.source == source.path)?;
        let has_changed =
            before.printed != testimony.cell.printed && before.value.as_ref() != testimony.value();
        (source.as_of == testimony.entry.date() && has_changed).then_some(&before.printed)
    }

    /// The report on a deciding cell that is empty where another source, or the last release, has a value.
    fn emptied(&self, empty: &Testimony, value: Option<&Value>) -> Option<Diagnostic> {
        let other = self
            .testimonies
            .iter()
            .find(|other| other.value().is_some());
        let released = || {
            Some(format!(
                "{} in the last release",
                self.last?.record.values.get(self.field)?
            ))
        };
        let elsewhere = other
            .map(Testimony::cite)
            .or_else(released)
            .filter(|_| empty.cell.said == Said::Empty)?;
        let outcome = if value.is_some() {
            ""
        } else {
            ", so it is now not stated"
        };
        let message = format!(
            "{} {} is empty in {}{outcome}; it is {elsewhere}",
            self.name,
            self.field,
            empty.path()
        );
        let help = "if the cell was lost by accident, mend the page or declare it under `overrides` in curated.yaml";
        Some(
            Diagnostic::warning(Code::Emptied, message)
                .at(empty.locate())
                .at_all(other.map(Testimony::locate))
                .help(help),
        )
    }
}
