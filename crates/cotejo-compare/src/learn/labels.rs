//! Settles unknown labels: by their figures on the whole page, and then by the order of the rows.

use std::collections::BTreeMap;

use cotejo_model::text::{fold, quote};
use cotejo_model::{Code, Diagnostic, Document};

use super::grid::{Grid, Score};
use super::{Known, Label, Learned, Lesson};

/// The slots whose figures match a label best, by folded label.
type Candidates = BTreeMap<String, Vec<usize>>;

pub(super) fn settle(grids: &mut [Grid], document: &Document, known: &Known, lesson: &mut Lesson) {
    let candidates = candidates(grids, known);
    while let Some((label, slot)) =
        by_figures(grids, &candidates).or_else(|| by_order(grids, &candidates))
    {
        lesson.note(Learned::Label {
            label: label.replace('\n', " "),
            field: known.slots[slot].name.clone(),
        });
        let lanes = grids.iter_mut().flat_map(|grid| &mut grid.lanes);
        lanes
            .filter(|lane| fold(&lane.label.text) == fold(&label))
            .for_each(|lane| lane.meaning = Label::Slot(slot));
    }
    let order = |item: &Learned| {
        known
            .slots
            .iter()
            .position(|slot| matches!(item, Learned::Label { field, .. } if *field == slot.name))
    };
    lesson.learned.sort_by_key(order);
    for grid in grids.iter() {
        if (known.label)(&grid.corner.text) == Label::Unknown && !grid.corner.text.is_empty() {
            lesson.note(Learned::NameLabel {
                label: grid.corner.text.replace('\n', " "),
            });
        }
        for lane in grid
            .lanes
            .iter()
            .filter(|lane| lane.meaning == Label::Unknown)
        {
            let names: Vec<&str> = open_slots(grid, &candidates[&fold(&lane.label.text)])
                .into_iter()
                .map(|slot| known.slots[slot].name.as_str())
                .collect();
            let why = if names.is_empty() {
                "its figures match no free field".into()
            } else {
                format!("its figures match {}", names.join(" and "))
            };
            let (label, collection) = (&lane.label.text, known.collection);
            lesson.questions.push(
                Diagnostic::error(Code::UnknownLabel, format!("what does {} stand for? {why}", quote(label)))
                    .at(lane.label.locate(document))
                    .help(format!("run again with `--label \"{label}={collection}.FIELD\"`, or with `={collection}.ignore` to leave it out")),
            );
        }
    }
}

fn candidates(grids: &[Grid], known: &Known) -> Candidates {
    let mut scores: BTreeMap<String, Vec<Score>> = BTreeMap::new();
    for (grid, lane) in grids
        .iter()
        .flat_map(|grid| grid.lanes.iter().map(move |lane| (grid, lane)))
        .filter(|(_, lane)| lane.meaning == Label::Unknown)
    {
        let totals = scores
            .entry(fold(&lane.label.text))
            .or_insert_with(|| vec![Score::default(); known.slots.len()]);
        for (slot, total) in totals.iter_mut().enumerate() {
            let Score { hits, compared } = grid.score(lane, slot, known);
            *total = Score {
                hits: total.hits + hits,
                compared: total.compared + compared,
            };
        }
    }
    let best = |scores: Vec<Score>| {
        let most = scores
            .iter()
            .filter(|score| score.is_good())
            .map(|score| score.hits)
            .max();
        (0..scores.len())
            .filter(|&slot| scores[slot].is_good() && Some(scores[slot].hits) == most)
            .collect()
    };
    scores
        .into_iter()
        .map(|(label, scores)| (label, best(scores)))
        .collect()
}

/// The candidates that no other lane of the table has taken.
fn open_slots(grid: &Grid, candidates: &[usize]) -> Vec<usize> {
    candidates
        .iter()
        .copied()
        .filter(|&slot| {
            grid.lanes
                .iter()
                .all(|lane| lane.meaning != Label::Slot(slot))
        })
        .collect()
}

/// The unknown lanes of a table, each with its index and its open slots.
fn unknown(grid: &Grid, candidates: &Candidates) -> Vec<(usize, Vec<usize>)> {
    let lanes = grid
        .lanes
        .iter()
        .enumerate()
        .filter(|(_, lane)| lane.meaning == Label::Unknown);
    lanes
        .map(|(index, lane)| {
            (
                index,
                open_slots(grid, &candidates[&fold(&lane.label.text)]),
            )
        })
        .collect()
}

/// A label that has one open slot, which no other lane of its table needs as much.
fn by_figures(grids: &[Grid], candidates: &Candidates) -> Option<(String, usize)> {
    grids.iter().find_map(|grid| {
        let unknown = unknown(grid, candidates);
        let (index, slots) = unknown.iter().find(|(_, slots)| {
            slots.len() == 1 && unknown.iter().filter(|(_, other)| other == slots).count() == 1
        })?;
        Some((grid.lanes[*index].label.text.clone(), slots[0]))
    })
}

/// Among as many rows of equal figures as there are slots for them, the first row takes the first slot. That holds
/// only where the rows that are already known keep the usual order too.
fn by_order(grids: &[Grid], candidates: &Candidates) -> Option<(String, usize)> {
    let keeps_order = |grid: &&Grid| {
        grid.lanes
            .iter()
            .filter_map(|lane| {
                if let Label::Slot(slot) = lane.meaning {
                    Some(slot)
                } else {
                    None
                }
            })
            .is_sorted()
    };
    grids.iter().filter(keeps_order).find_map(|grid| {
        let unknown = unknown(grid, candidates);
        let (index, slots) = unknown.iter().find(|(_, slots)| {
            slots.len() > 1
                && unknown.iter().filter(|(_, other)| other == slots).count() == slots.len()
        })?;
        Some((grid.lanes[*index].label.text.clone(), slots[0]))
    })
}
