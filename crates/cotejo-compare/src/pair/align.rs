//! Pairs the items of two lists: tables, columns or rows.
//!
//! There are three accounts of how the lists relate: each item kept its place; most kept their
//! order, while some came, went or moved; or each list is sorted its own way. The simplest one
//! stands unless the next has clearly more evidence.

use super::features::Feature;
use super::likeness::{Likeness, Pair};
use super::order;

/// The weight of keeping one's order, as a feature: more than a figure, less than an identifier.
const ORDER: f32 = 5.0;
/// The weight of keeping one's order in lists that are sorted differently, where it breaks ties.
const TIE_BREAK: f32 = 0.2;
/// The evidence that a less simple account must add. Two figures that swap places fall short.
const CLEAR_GAIN: f32 = 6.5;
/// The share of its evidence that another sorting must add, since chance alone would add some.
const SORTING_GAIN: f32 = 0.25;
/// How alike two items must be to pair out of order, though their facts differ.
const ALIKE: f32 = 0.45;
/// The most items of each list that are tried against all others when no rare feature ties them.
const MOST_LEFTOVERS: usize = 128;

/// Each item at its own index.
pub(super) fn in_place(count: usize) -> Vec<Pair> {
    (0..count)
        .map(|index| Pair {
            left: index,
            right: index,
        })
        .collect()
}

/// The items that correspond, in the order of the left list.
pub(super) fn align(left: &[Vec<Feature>], right: &[Vec<Feature>]) -> Vec<Pair> {
    let likeness = Likeness::new(left, right);
    let evidence = |pairs: &[Pair]| {
        pairs
            .iter()
            .map(|&pair| likeness.evidence(pair))
            .sum::<f32>()
    };
    let in_order = order::best(&likeness);

    let candidates = likeness.candidates.iter();
    let moved: Vec<Offer> = candidates
        .map(|&pair| Offer::new(&likeness, pair, 0.0))
        .filter(|offer| offer.is_sure(&likeness))
        .collect();

    let mut best = mostly_in_order(&likeness, &in_order, &moved);
    if left.len() == right.len() {
        let unmoved = in_place(left.len());
        if evidence(&best) - evidence(&unmoved) < CLEAR_GAIN {
            best = unmoved;
        }
    }

    let resorted = in_any_order(&likeness, &in_order, &moved);
    let gain = evidence(&resorted) - evidence(&best);
    if gain >= CLEAR_GAIN.max(SORTING_GAIN * evidence(&resorted)) {
        best = resorted;
    }

    best.sort_unstable();
    best
}

fn mostly_in_order(likeness: &Likeness, in_order: &[Pair], moved: &[Offer]) -> Vec<Pair> {
    let mut choice = Choice::new(likeness);

    let kept = in_order
        .iter()
        .map(|&pair| Offer::new(likeness, pair, ORDER));
    let alike = moved.iter().filter(|offer| offer.score >= ALIKE);
    choice.take_best(kept.chain(alike.copied()).collect());

    // Words alone never show that one item went and another came, so these have moved too.
    choice.take_leftovers(|pair| likeness.have_same_facts(pair) || likeness.of(pair) >= ALIKE);
    choice.pairs
}

fn in_any_order(likeness: &Likeness, in_order: &[Pair], moved: &[Offer]) -> Vec<Pair> {
    let mut choice = Choice::new(likeness);

    let kept = in_order
        .iter()
        .map(|&pair| Offer::new(likeness, pair, TIE_BREAK))
        .filter(|offer| offer.is_sure(likeness));
    choice.take_best(kept.chain(moved.iter().copied()).collect());

    choice.take_leftovers(|pair| likeness.have_same_facts(pair));
    choice.take_leftovers(|pair| !likeness.have_other_identifiers(pair));
    choice.pairs
}

/// A pair that could be taken.
#[derive(Clone, Copy)]
struct Offer {
    pair: Pair,
    score: f32,
}

impl Offer {
    fn new(likeness: &Likeness, pair: Pair, bonus: f32) -> Self {
        Self {
            pair,
            score: likeness.with_bonus(pair, bonus),
        }
    }

    /// Whether its items are one even if they have moved.
    fn is_sure(&self, likeness: &Likeness) -> bool {
        self.score >= ALIKE || likeness.have_same_facts(self.pair)
    }
}

/// The pairs taken so far. No item is in two.
struct Choice<'a> {
    likeness: &'a Likeness,
    pairs: Vec<Pair>,
    is_left_taken: Vec<bool>,
    is_right_taken: Vec<bool>,
}

impl<'a> Choice<'a> {
    fn new(likeness: &'a Likeness) -> Self {
        Self {
            likeness,
            pairs: Vec::new(),
            is_left_taken: vec![false; likeness.lefts()],
            is_right_taken: vec![false; likeness.rights()],
        }
    }

    /// Takes each offer whose items are still free, the best first.
    fn take_best(&mut self, mut offers: Vec<Offer>) {
        offers.sort_by(|one, other| other.score.total_cmp(&one.score));

        for Offer { pair, .. } in offers {
            if !self.is_left_taken[pair.left] && !self.is_right_taken[pair.right] {
                self.is_left_taken[pair.left] = true;
                self.is_right_taken[pair.right] = true;
                self.pairs.push(pair);
            }
        }
    }

    /// Pairs the items that are still free, where that is allowed.
    fn take_leftovers(&mut self, is_allowed: impl Fn(Pair) -> bool) {
        let free = |is_taken: &[bool]| -> Vec<usize> {
            let indices = (0..is_taken.len()).filter(|&index| !is_taken[index]);
            indices.take(MOST_LEFTOVERS).collect()
        };
        let rights = free(&self.is_right_taken);

        let mut offers = Vec::new();
        for left in free(&self.is_left_taken) {
            for &right in &rights {
                let pair = Pair { left, right };
                if is_allowed(pair) {
                    offers.push(Offer::new(self.likeness, pair, 0.0));
                }
            }
        }
        self.take_best(offers);
    }
}
