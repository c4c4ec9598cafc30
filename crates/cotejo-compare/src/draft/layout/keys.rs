//! Finds the lanes that tell apart the records of one name.

use std::collections::{HashMap, HashSet};

use cotejo_model::text::fold;

use super::{Layout, Obstacle, Shape};
use crate::draft::look::Look;

/// The most lanes that are proposed as keys.
const MOST_KEYS: usize = 3;
/// A cell with more words is a sentence, and the last choice for a key.
const MOST_WORDS: usize = 5;

impl Layout<'_> {
    pub(super) fn find_keys(&mut self) -> Result<(), Obstacle> {
        let mut repeats = self.repeats();
        // A few repeats are a slip of the page, which a key of figures would hide.
        let is_slip = 4 * repeats.len() <= self.records.len();

        for lane in self.possible_keys() {
            if repeats.is_empty() || self.keys.len() == MOST_KEYS || self.values.len() == 1 {
                break;
            }
            if !(is_slip && self.is_figures(lane)) && self.tells_apart(lane) {
                self.make_key(lane);
                repeats = self.repeats();
            }
        }

        let name = |position| self.sheet.wording(self.names, position);
        let repeated: HashSet<String> = repeats.iter().map(|&at| fold(&name(at))).collect();
        let (lost, kept): (Vec<usize>, Vec<usize>) = self
            .records
            .iter()
            .partition(|&&at| repeated.contains(&fold(&name(at))));
        if kept.is_empty() {
            return Err(Obstacle::Repeats(name(repeats[0])));
        }

        self.records = kept;
        self.pass_over(
            lost,
            "its name repeats with other figures, and no key tells them apart",
        );
        Ok(())
    }

    /// The lanes with a label and no gap: short words first, then figures, then sentences.
    fn possible_keys(&self) -> Vec<usize> {
        let mut lanes = self.values.clone();
        lanes.retain(|&lane| self.may_be_key(lane));
        lanes.sort_by_cached_key(|&lane| {
            let mut lengths = self
                .lane(lane)
                .map(|it| it.cell.text.split_whitespace().count());
            let has_sentence = lengths.any(|words| words > MOST_WORDS);
            (has_sentence, self.is_figures(lane))
        });
        lanes
    }

    pub fn may_be_key(&self, lane: usize) -> bool {
        let stated = self
            .lane(lane)
            .filter(|it| !matches!(it.look(), Look::Absent));
        !self.sheet.wording(lane, 0).is_empty() && stated.count() == self.records.len()
    }

    fn is_figures(&self, lane: usize) -> bool {
        self.records
            .iter()
            .all(|&at| self.sheet.is_numeric(lane, at))
    }

    /// Whether two records of one identity differ in a lane.
    fn tells_apart(&self, lane: usize) -> bool {
        let mut first = HashMap::new();
        self.records.iter().any(|&position| {
            let text = fold(&self.sheet.wording(lane, position));
            *first.entry(self.identity(position)).or_insert(text.clone()) != text
        })
    }

    pub fn make_key(&mut self, lane: usize) {
        self.values.retain(|&value| value != lane);
        self.keys.push(lane);
        self.keys.sort_unstable();
    }

    /// A record's name and keys, folded.
    pub fn identity(&self, position: usize) -> Vec<String> {
        if self.shape == Shape::Pairs {
            return Vec::new();
        }
        let lanes = std::iter::once(&self.names).chain(&self.keys);
        lanes
            .map(|&lane| fold(&self.sheet.wording(lane, position)))
            .collect()
    }

    /// The records that have the identity of an earlier one, and other values.
    fn repeats(&self) -> Vec<usize> {
        let mut first = HashMap::new();
        let is_repeat = |&position: &usize| {
            let earlier = *first.entry(self.identity(position)).or_insert(position);
            let differs = |&lane: &usize| {
                self.sheet.wording(lane, earlier) != self.sheet.wording(lane, position)
            };
            earlier != position && self.values.iter().any(differs)
        };
        self.records.iter().copied().filter(is_repeat).collect()
    }
}
