//! Cuts a line of words into cells, and knows whether there is more than one way.

use std::collections::BTreeMap;
use std::ops::Range;

/// The most words in one cell.
const LONGEST_CELL: usize = 12;

/// How many cells a way has made so far, and whether one of them was a guess.
type Progress = (usize, bool);

/// The last step of a way, and whether another way leads to the same point.
#[derive(Clone, Copy)]
struct Step {
    from: usize,
    guessed_before: bool,
    unique: bool,
}

/// How well some words do as a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    No,
    Yes,
    /// Acceptable, but only once in a line.
    Guess,
}

/// Every way to cut a line.
pub(super) struct Splits(Vec<BTreeMap<Progress, Step>>);

impl Splits {
    /// `fit` judges a range of words as the cell of a given index.
    pub fn of(words: usize, mut fit: impl FnMut(usize, Range<usize>) -> Fit) -> Self {
        let mut ways = vec![BTreeMap::new(); words + 1];
        ways[0].insert(
            (0, false),
            Step {
                from: 0,
                guessed_before: false,
                unique: true,
            },
        );
        for from in 0..words {
            for ((cells, guessed_before), Step { unique, .. }) in ways[from].clone() {
                for (to, reached) in ways
                    .iter_mut()
                    .enumerate()
                    .skip(from + 1)
                    .take(LONGEST_CELL)
                {
                    let guessed = match fit(cells, from..to) {
                        Fit::Yes => guessed_before,
                        Fit::Guess if !guessed_before => true,
                        _ => continue,
                    };
                    let step = Step {
                        from,
                        guessed_before,
                        unique,
                    };
                    reached
                        .entry((cells + 1, guessed))
                        .and_modify(|step: &mut Step| step.unique = false)
                        .or_insert(step);
                }
            }
        }
        Self(ways)
    }

    /// The numbers of cells that the line can be cut into.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.0
            .last()
            .into_iter()
            .flat_map(|end| end.keys().map(|(cells, _)| *cells))
    }

    /// The cut into this many cells, if there is exactly one. A cut with no guess outranks any with one.
    pub fn only(&self, cells: usize) -> Option<Vec<Range<usize>>> {
        let mut to = self.0.len() - 1;
        let mut guessed = !self.0[to].contains_key(&(cells, false));
        let mut cut = Vec::new();
        for made in (1..=cells).rev() {
            let step = self.0[to]
                .get(&(made, guessed))
                .filter(|step| step.unique)?;
            cut.push(step.from..to);
            (to, guessed) = (step.from, step.guessed_before);
        }
        cut.reverse();
        Some(cut)
    }
}
