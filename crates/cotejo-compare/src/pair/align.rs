//! Aligns two sequences by their features. Unique features pin most items, so only short gaps need a search.

use std::collections::HashMap;
use std::ops::Range;

use super::features::{FIGURE, Feature, Features};

/// An item of either side, or one of each.
pub(super) type Pair = (Option<usize>, Option<usize>);

/// What pairing two items is worth even if they share nothing. It makes position the tie-break.
const PAIRING: f32 = 0.4;
/// How much better than the plain order an alignment of equal counts must be.
const STRONG_GAIN: f32 = 0.9;
/// How alike two items must be to pair out of order.
const ALIKE: f32 = 0.45;
/// How far a search strays from the diagonal.
const WIDEST_BAND: usize = 128;

/// Items whose features are weighed by rarity.
struct Weighed {
    sides: [Vec<Vec<(Feature, f32)>>; 2],
    totals: [Vec<f32>; 2],
    /// Pairs of items that share a feature which no other item has, with its weight.
    unique: Vec<(usize, usize, u8)>,
}

impl Weighed {
    fn new(old: &[Features], new: &[Features]) -> Self {
        let mut all: Vec<(Feature, bool, usize)> = Vec::new();
        for (is_new, items) in [(false, old), (true, new)] {
            all.extend(items.iter().enumerate().flat_map(|(index, features)| {
                features
                    .iter()
                    .map(move |&feature| (feature, is_new, index))
            }));
        }
        all.sort_unstable();
        let mut weighed = Self {
            sides: [old, new].map(|items| vec![Vec::new(); items.len()]),
            totals: [old, new].map(|items| vec![0.0; items.len()]),
            unique: Vec::new(),
        };
        for owners in all.chunk_by(|one, next| one.0 == next.0) {
            let is_shared = owners[0].1 != owners[owners.len() - 1].1;
            // A word that only one side has is most likely just translated, and says nothing against a pair.
            let doubt = if is_shared {
                1.0
            } else if owners[0].0.weight() == FIGURE {
                0.7
            } else {
                0.15
            };
            let weight = f32::from(owners[0].0.weight()) * doubt
                / (owners.len() as f32 / 2.0).max(1.0).sqrt();
            for &(feature, is_new, index) in owners {
                weighed.sides[usize::from(is_new)][index]
                    .extend(is_shared.then_some((feature, weight)));
                weighed.totals[usize::from(is_new)][index] += weight;
            }
            if let [(feature, false, old), (_, true, new)] = *owners {
                weighed.unique.push((old, new, feature.weight()));
            }
        }
        weighed
    }

    /// From 0 to 1.
    fn likeness(&self, old: usize, new: usize) -> f32 {
        let (mut ours, mut theirs, mut shared) =
            (&self.sides[0][old][..], &self.sides[1][new][..], 0.0);
        while let ([(one, weight), ours_after @ ..], [(other, _), theirs_after @ ..]) =
            (ours, theirs)
        {
            shared += if one == other { *weight } else { 0.0 };
            (ours, theirs) = (
                if one <= other { ours_after } else { ours },
                if other <= one { theirs_after } else { theirs },
            );
        }
        2.0 * shared / (self.totals[0][old] + self.totals[1][new] + 1.0)
    }

    /// Pairs that more than one lone figure holds together, in the old side's order.
    fn pins(&self) -> Vec<(usize, usize)> {
        let mut votes: HashMap<(usize, usize), u32> = HashMap::new();
        self.unique.iter().for_each(|&(old, new, weight)| {
            *votes.entry((old, new)).or_default() += u32::from(weight)
        });
        let mut strong: Vec<_> = votes
            .into_iter()
            .filter(|&((old, new), votes)| {
                votes >= 2 * u32::from(FIGURE) && self.likeness(old, new) >= ALIKE
            })
            .collect();
        strong.sort_unstable_by_key(|&(pair, votes)| (std::cmp::Reverse(votes), pair));
        let mut taken = [
            vec![false; self.totals[0].len()],
            vec![false; self.totals[1].len()],
        ];
        let mut is_free = |old: usize, new: usize| {
            let is_free = !taken[0][old] && !taken[1][new];
            (taken[0][old], taken[1][new]) = (taken[0][old] | is_free, taken[1][new] | is_free);
            is_free
        };
        let mut pins: Vec<(usize, usize)> = strong
            .into_iter()
            .map(|(pair, _)| pair)
            .filter(|&(old, new)| is_free(old, new))
            .collect();
        pins.sort_unstable();
        pins
    }

    /// The best pairs in order among these items.
    fn search(&self, old: &[usize], new: &[usize]) -> Vec<(usize, usize)> {
        let in_order = || old.iter().copied().zip(new.iter().copied());
        if old.is_empty() || new.is_empty() || (old.len() == 1 && new.len() == 1) {
            return in_order().collect();
        }
        let reach = (old.len().abs_diff(new.len()) + 8).min(WIDEST_BAND) + new.len() / old.len();
        let band = |row: usize| -> Range<usize> {
            (row * new.len() / old.len()).saturating_sub(reach)
                ..(row * new.len() / old.len() + reach).min(new.len()) + 1
        };
        let mut best: Vec<Vec<f32>> = vec![vec![0.0; band(0).len()]];
        let at = |best: &[Vec<f32>], row: usize, column: usize| {
            column
                .checked_sub(band(row).start)
                .and_then(|offset| best[row].get(offset).copied())
                .unwrap_or(f32::MIN)
        };
        for row in 1..=old.len() {
            best.push(Vec::new());
            for column in band(row) {
                let before = column.checked_sub(1).map(|left| {
                    (at(&best, row - 1, left) + PAIRING + self.likeness(old[row - 1], new[left]))
                        .max(at(&best, row, left))
                });
                let score = before.unwrap_or(0.0).max(at(&best, row - 1, column));
                best[row].push(score);
            }
        }
        let (mut row, mut column, mut pairs) = (old.len(), new.len(), Vec::new());
        if row == column
            && at(&best, row, column)
                - in_order()
                    .map(|(old, new)| PAIRING + self.likeness(old, new))
                    .sum::<f32>()
                < STRONG_GAIN
        {
            return in_order().collect();
        }
        // On a tie the gap goes last, since revisions append more often than they insert.
        while row > 0 && column > 0 {
            let score = at(&best, row, column) - 1e-4;
            if at(&best, row - 1, column) >= score {
                row -= 1;
            } else if at(&best, row, column - 1) >= score {
                column -= 1;
            } else {
                (row, column) = (row - 1, column - 1);
                pairs.push((old[row], new[column]));
            }
        }
        pairs
    }
}

/// Every item of both sides once, in the old side's order.
pub(super) fn align(old: &[Features], new: &[Features]) -> Vec<Pair> {
    let mut partner: Vec<Option<usize>> = vec![None; old.len()];
    if old == new || (old.len(), new.len()) == (1, 1) {
        return (0..old.len())
            .map(|index| (Some(index), Some(index)))
            .collect();
    }
    let mut is_paired = vec![false; new.len()];
    if !old.is_empty() && !new.is_empty() {
        let weighed = Weighed::new(old, new);
        let pins = weighed.pins();
        pins.iter()
            .for_each(|&(old, new)| (partner[old], is_paired[new]) = (Some(new), true));
        let mut from = (0, 0);
        for (old_end, new_end) in longest_in_order(&pins)
            .into_iter()
            .chain([(old.len(), new.len())])
        {
            let olds: Vec<usize> = (from.0..old_end)
                .filter(|&index| partner[index].is_none())
                .collect();
            let news: Vec<usize> = (from.1..new_end)
                .filter(|&index| !is_paired[index])
                .collect();
            weighed
                .search(&olds, &news)
                .into_iter()
                .for_each(|(old, new)| (partner[old], is_paired[new]) = (Some(new), true));
            from = (old_end, new_end);
        }
        // What is left on both sides may have moved, as in a table that each language sorts its own way.
        let mut loose: Vec<usize> = (0..new.len())
            .filter(|&index| !is_paired[index])
            .take(WIDEST_BAND)
            .collect();
        for (index, partner) in partner
            .iter_mut()
            .enumerate()
            .filter(|(_, partner)| partner.is_none())
        {
            let best = loose
                .iter()
                .enumerate()
                .map(|(at, &new)| (at, weighed.likeness(index, new)))
                .max_by(|one, other| one.1.total_cmp(&other.1));
            *partner = best
                .filter(|(_, likeness)| *likeness >= ALIKE)
                .map(|(at, _)| loose.remove(at));
            partner.iter().for_each(|&new| is_paired[new] = true);
        }
    }
    let unpaired_from = |start: usize| {
        (start..new.len())
            .take_while(|&index| !is_paired[index])
            .map(|index| (None, Some(index)))
    };
    let olds = partner.iter().enumerate().flat_map(|(old, &new)| {
        [(Some(old), new)]
            .into_iter()
            .chain(unpaired_from(new.map_or(usize::MAX, |new| new + 1)))
    });
    unpaired_from(0).chain(olds).collect()
}

/// The longest run of pins that is in order on both sides.
fn longest_in_order(pins: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let (mut tails, mut before): (Vec<usize>, Vec<Option<usize>>) = (Vec::new(), Vec::new());
    for (index, &(_, new)) in pins.iter().enumerate() {
        let length = tails.partition_point(|&tail| pins[tail].1 < new);
        before.push(length.checked_sub(1).map(|shorter| tails[shorter]));
        if length == tails.len() {
            tails.push(index)
        } else {
            tails[length] = index
        }
    }
    let mut run: Vec<_> = std::iter::successors(tails.last().copied(), |&index| before[index])
        .map(|index| pins[index])
        .collect();
    run.reverse();
    run
}
