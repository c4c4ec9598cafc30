//! The best way to pair two lists if nothing has moved, though items may have come or gone.

use std::ops::Range;

use super::likeness::{Likeness, Pair};

/// What pairing two items is worth even if they share nothing.
const PAIRING: f32 = 0.4;
/// How far the search strays from the diagonal, which keeps it linear.
const WIDEST_BAND: usize = 64;
/// How alike two items must be to serve as a fixed point in long lists.
const PINNED: f32 = 0.45;

/// The pairs, in the order of both lists.
pub(super) fn best(likeness: &Likeness) -> Vec<Pair> {
    let end = Pair {
        left: likeness.lefts(),
        right: likeness.rights(),
    };
    let mut pairs = Vec::new();
    let mut start = Pair { left: 0, right: 0 };

    // Long lists are cut at the pairs that are beyond doubt, and searched between them.
    if end.left.max(end.right) > WIDEST_BAND {
        let mut pins = likeness.unique.clone();
        pins.retain(|&pair| likeness.of(pair) >= PINNED);
        pins.dedup_by_key(|pair| pair.left);

        for pin in longest_in_order(&pins) {
            pairs.extend(search(
                likeness,
                start.left..pin.left,
                start.right..pin.right,
            ));
            pairs.push(pin);
            start = Pair {
                left: pin.left + 1,
                right: pin.right + 1,
            };
        }
    }

    pairs.extend(search(
        likeness,
        start.left..end.left,
        start.right..end.right,
    ));
    pairs
}

/// The longest run of pins that is in order on the right, as all are on the left.
fn longest_in_order(pins: &[Pair]) -> Vec<Pair> {
    // `ends[n]` is the pin that ends the best run of n + 1 pins so far.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous: Vec<Option<usize>> = Vec::new();

    for (index, pin) in pins.iter().enumerate() {
        let length = ends.partition_point(|&end| pins[end].right < pin.right);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        if length == ends.len() {
            ends.push(index);
        } else {
            ends[length] = index;
        }
    }

    let backwards = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut run: Vec<Pair> = backwards.map(|index| pins[index]).collect();
    run.reverse();
    run
}

/// The best score for the first so many items of each list, kept only near the diagonal.
struct Scores {
    lefts: usize,
    rights: usize,
    rows: Vec<Vec<f32>>,
}

impl Scores {
    /// The counts of right items that are tried with this count of left ones.
    fn band(&self, lefts: usize) -> Range<usize> {
        let diagonal = lefts * self.rights / self.lefts;
        let reach = WIDEST_BAND + self.rights / self.lefts;
        diagonal.saturating_sub(reach)..(diagonal + reach).min(self.rights) + 1
    }

    fn get(&self, lefts: usize, rights: usize) -> f32 {
        let offset = rights.checked_sub(self.band(lefts).start);
        let score = offset.and_then(|offset| self.rows[lefts].get(offset));
        score.copied().unwrap_or(f32::MIN)
    }
}

/// The best pairs among these items, by dynamic programming.
fn search(likeness: &Likeness, left: Range<usize>, right: Range<usize>) -> Vec<Pair> {
    if left.is_empty() || right.is_empty() {
        return Vec::new();
    }
    let last_of = |lefts: usize, rights: usize| Pair {
        left: left.start + lefts - 1,
        right: right.start + rights - 1,
    };

    let mut scores = Scores {
        lefts: left.len(),
        rights: right.len(),
        rows: Vec::new(),
    };
    scores.rows.push(vec![0.0; scores.band(0).len()]);
    for lefts in 1..=left.len() {
        scores.rows.push(Vec::new());
        for rights in scores.band(lefts) {
            let mut score = scores.get(lefts - 1, rights);
            if rights > 0 {
                let gain = PAIRING + likeness.of(last_of(lefts, rights));
                score = score.max(scores.get(lefts, rights - 1));
                score = score.max(scores.get(lefts - 1, rights - 1) + gain);
            }
            scores.rows[lefts].push(score);
        }
    }

    // On a tie the gap goes last, since revisions append more often than they insert.
    let mut pairs = Vec::new();
    let (mut lefts, mut rights) = (left.len(), right.len());
    while lefts > 0 && rights > 0 {
        let as_good = scores.get(lefts, rights) - 1e-4;
        if scores.get(lefts - 1, rights) >= as_good {
            lefts -= 1;
        } else if scores.get(lefts, rights - 1) >= as_good {
            rights -= 1;
        } else {
            pairs.push(last_of(lefts, rights));
            lefts -= 1;
            rights -= 1;
        }
    }
    pairs.reverse();
    pairs
}
