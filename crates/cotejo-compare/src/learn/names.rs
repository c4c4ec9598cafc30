//! Settles unknown names. Equal figures alone do not make two names one: whole families of models share theirs.

use std::collections::{BTreeSet, HashSet};

use cotejo_model::text::{key, quote};
use cotejo_model::{Code, Diagnostic, Document};

use super::grid::Grid;
use super::{Known, Label, Learned, Lesson};

/// A name's words, and its numbers, which translation leaves alone.
struct Parts {
    words: BTreeSet<String>,
    numbers: Vec<String>,
}

impl Parts {
    fn of(name: &str) -> Self {
        let runs = name
            .split(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | ','))
            .map(|run| run.trim_matches(['.', ',']).replace(',', "."));
        let mut numbers: Vec<String> = runs.filter(|run| !run.is_empty()).collect();
        numbers.sort();
        Self {
            words: key(name).split('-').map(Into::into).collect(),
            numbers,
        }
    }

    fn shared(&self, other: &Self) -> usize {
        self.words.intersection(&other.words).count()
    }

    /// Whether it may be the other with one word translated or added.
    fn resembles(&self, other: &Self) -> bool {
        self.extends(other)
            || (self.words.len() == other.words.len()
                && self.shared(other) + 1 >= other.words.len().max(2))
    }

    /// A name that only adds a word to another is more often a sibling than a translation.
    fn extends(&self, other: &Self) -> bool {
        self.words != other.words
            && (self.words.is_subset(&other.words) || other.words.is_subset(&self.words))
    }
}

pub(super) fn settle(grids: &[Grid], document: &Document, known: &Known, lesson: &mut Lesson) {
    let columns = || {
        grids.iter().flat_map(|grid| {
            grid.columns
                .iter()
                .enumerate()
                .map(move |(position, column)| (grid, position, column))
        })
    };
    let present: HashSet<usize> = columns()
        .flat_map(|(.., column)| &column.names)
        .filter_map(|name| (known.entity)(name))
        .collect();
    let absent: Vec<(usize, Parts)> = known
        .entities
        .iter()
        .enumerate()
        .filter(|(index, _)| !present.contains(index))
        .map(|(index, entity)| (index, Parts::of(&entity.name)))
        .collect();
    let mut open = Vec::new();
    for (grid, position, column) in columns() {
        for printed in column
            .names
            .iter()
            .filter(|name| (known.entity)(name).is_none() && !(known.is_declared)(name))
        {
            let own = Parts::of(printed);
            let has_figures_of = |entity: usize| {
                let lanes = grid.lanes.iter().filter_map(|lane| {
                    if let Label::Slot(slot) = lane.meaning {
                        Some((lane, slot))
                    } else {
                        None
                    }
                });
                let outcomes: Vec<bool> = lanes
                    .filter_map(|(lane, slot)| {
                        grid.agrees(lane.cells[position], &known.entities[entity].values[slot])
                    })
                    .collect();
                !outcomes.is_empty() && !outcomes.contains(&false)
            };
            let related: Vec<&(usize, Parts)> = absent
                .iter()
                .filter(|(_, other)| other.numbers == own.numbers)
                .collect();
            let mut equal: Vec<&(usize, Parts)> = related
                .iter()
                .copied()
                .filter(|(entity, other)| !own.extends(other) && has_figures_of(*entity))
                .collect();
            let most = equal.iter().map(|(_, other)| own.shared(other)).max();
            equal.retain(|(_, other)| Some(own.shared(other)) == most);
            let alike = related
                .iter()
                .filter(|(_, other)| own.resembles(other))
                .map(|(entity, _)| *entity);
            open.push((
                printed,
                column.header,
                equal.iter().map(|(entity, _)| *entity).collect::<Vec<_>>(),
                alike.collect::<Vec<_>>(),
            ));
        }
    }
    for (index, (printed, header, equal, alike)) in open.iter().enumerate() {
        let rivals = |among: &[_]| {
            among
                .iter()
                .filter(|(_, _, other, _): &&(_, _, Vec<usize>, _)| other == equal)
                .count()
        };
        // As many names as entities of equal figures are paired in order.
        if !equal.is_empty() && rivals(&open) == equal.len() {
            lesson.note(Learned::Name {
                printed: (*printed).clone(),
                name: known.entities[equal[rivals(&open[..index])]].name.clone(),
            });
        } else if let Some(&entity) = equal.first().or(alike.first()) {
            let name = &known.entities[entity].name;
            lesson.questions.push(
                Diagnostic::error(
                    Code::UnknownName,
                    format!(
                        "is {} another name of {name}, or something new? its figures do not settle it",
                        quote(printed)
                    ),
                )
                .at(header.locate(document))
                .help(format!(
                    "run again with `--name \"{printed}={name}\"`, or with `={}` if it is new there",
                    known.collection
                )),
            );
        } else {
            lesson.learned.push(Learned::New {
                name: (*printed).clone(),
            });
        }
    }
}
