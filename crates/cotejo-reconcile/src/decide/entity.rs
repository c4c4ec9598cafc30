//! Decides one entity, without mixing its revisions.

use cotejo_model::text::{fold, key, quote};
use cotejo_model::{Code, Diagnostic, Record, Span, Status, Trail};

use super::field::{Bench, Case};
use super::testimony::Testimony;
use super::{Decider, Entry, Released};
use crate::read::Said;

/// A decided entity.
pub(crate) struct Entity {
    pub record: Record,
    pub trail: Trail,
    pub places: Vec<Place>,
}

/// Where a source prints an entity's name or one of its values.
#[derive(Debug)]
pub(crate) struct Place {
    /// The page's index among the sources.
    pub source: usize,
    /// The field's index; `None` for the name.
    pub field: Option<usize>,
    pub span: Span,
    pub text: String,
}

/// `entries` are newest first, with the undated last.
pub(super) fn decide(
    decider: &Decider,
    identity: &str,
    entries: &[Entry],
    last: Option<Released>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Entity {
    let (shape, as_of) = (decider.shape, entries[0].date());
    let newest_name = &entries[0].listing.name;
    let name = shape
        .canonical(newest_name)
        .or(last.map(|last| last.record.name.as_str()))
        .unwrap_or(newest_name);
    let mut record = Record {
        name: name.into(),
        status: Status::Listed,
        as_of,
        aliases: aliases(decider, name, entries),
        values: Default::default(),
    };
    let (mut trail, mut places) = (Trail::default(), Vec::new());
    for entry in entries {
        let printed = &entry.listing.name;
        trail
            .names
            .insert(entry.page.source.path.clone(), printed.clone());
        places.push(Place {
            source: entry.source,
            field: None,
            span: entry.listing.header,
            text: printed.clone(),
        });
        if printed != name && fold(printed) != identity {
            diagnostics.push(
                Diagnostic::note(Code::OtherName, format!("{} is {name}", quote(printed)))
                    .at(entry.locate()),
            );
        }
    }
    let by_field: Vec<Vec<Testimony>> = (0..shape.collection.fields.len())
        .map(|field| hear(decider, identity, entries, field, diagnostics))
        .collect();
    let is_newest = |entry: &Entry| entry.date().is_none() || entry.date() == as_of;
    // An older page describes the same revision if it agrees on all that both state, telling fields included.
    let is_same_revision = |older: &Entry| {
        by_field
            .iter()
            .zip(shape.collection.fields.values())
            .all(|(testimonies, field)| {
                let own = testimonies
                    .iter()
                    .find(|testimony| testimony.entry.source == older.source);
                let newest = testimonies
                    .iter()
                    .filter(|testimony| is_newest(&testimony.entry))
                    .find_map(Testimony::value);
                match (own.map(Testimony::stated), newest) {
                    (Some(Some(Some(own))), Some(newest)) => own == newest,
                    (Some(None), Some(_)) => false,
                    _ => !field.tells_revisions,
                }
            })
    };
    for (index, (field, testimonies)) in shape
        .collection
        .fields
        .keys()
        .zip(&by_field)
        .enumerate()
        .filter(|(_, (_, heard))| !heard.is_empty())
    {
        let bench = if testimonies
            .iter()
            .any(|testimony| is_newest(&testimony.entry))
        {
            Bench::Newest(
                testimonies
                    .iter()
                    .map(|testimony| is_newest(&testimony.entry))
                    .collect(),
            )
        } else if let Some(first) = testimonies
            .iter()
            .find(|testimony| is_same_revision(&testimony.entry))
        {
            Bench::Carried(
                testimonies
                    .iter()
                    .map(|testimony| {
                        testimony.entry.date() == first.entry.date()
                            && is_same_revision(&testimony.entry)
                    })
                    .collect(),
            )
        } else {
            Bench::Empty
        };
        let compound = shape
            .collection
            .compounds
            .iter()
            .find(|(_, pattern)| pattern.slots().any(|slot| slot == field));
        let case = Case {
            name,
            field,
            cell: compound.map_or(field, |(compound, _)| compound),
            testimonies,
            bench,
            last,
        };
        let (value, decision) = case.decide(diagnostics);
        record
            .values
            .extend(value.map(|value| (field.clone(), value)));
        trail.fields.insert(field.clone(), decision);
        let place = |testimony: &Testimony| Place {
            source: testimony.entry.source,
            field: Some(index),
            span: testimony.cell.span,
            text: testimony.cell.printed.clone(),
        };
        places.extend(testimonies.iter().map(place));
    }
    Entity {
        record,
        trail,
        places,
    }
}

/// What each source that has a row for the field says, with overrides applied.
fn hear<'a>(
    decider: &Decider<'a>,
    identity: &str,
    entries: &[Entry<'a>],
    field: usize,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Testimony<'a>> {
    let cells = || {
        entries
            .iter()
            .filter_map(|entry| Some((*entry, entry.listing.cells[field].as_ref()?)))
    };
    let sure = cells().filter_map(|(_, cell)| match &cell.said {
        Said::OneOf(candidates) if candidates.len() == 1 => Some(&candidates[0].value),
        _ => None,
    });
    let sure: Vec<_> = sure.collect();
    let mut testimonies: Vec<Testimony> = cells()
        .map(|(entry, cell)| Testimony::new(entry, cell, &sure))
        .collect();
    for index in 0..testimonies.len() {
        let Testimony { entry, cell, .. } = testimonies[index];
        let Some(rule) = decider.curator.override_for(
            decider.shape,
            identity,
            field,
            entry.source,
            cell,
            diagnostics,
        ) else {
            continue;
        };
        let mut rivals = testimonies
            .iter()
            .filter(|other| other.entry.date().is_none() || other.entry.date() == entry.date());
        if rivals.all(|other| {
            other
                .printed
                .as_ref()
                .is_ok_and(|printed| *printed == rule.value)
        }) {
            diagnostics.push(
                rule.redundant("the cell now says the same")
                    .at(testimonies[index].locate()),
            );
        } else if let Some(newer) = testimonies
            .iter()
            .find(|other| entry.date().is_some() && other.entry.date() > entry.date())
        {
            diagnostics.push(
                rule.redundant(&format!("a newer source decides: {}", newer.cite()))
                    .at(newer.locate()),
            );
        }
        testimonies[index].overridden = Some((rule.value.clone(), &rule.statement.reason));
    }
    testimonies
}

/// The vocabulary's other names, and any other spelling that a source prints.
fn aliases(decider: &Decider, name: &str, entries: &[Entry]) -> Vec<String> {
    let mut keys = vec![key(name)];
    let spellings = decider
        .shape
        .aliases(name)
        .iter()
        .chain(entries.iter().map(|entry| &entry.listing.name));
    let is_new = |spelling: &&String| {
        let key = key(spelling);
        let is_new = !keys.contains(&key);
        keys.push(key);
        is_new
    };
    spellings.filter(is_new).cloned().collect()
}
