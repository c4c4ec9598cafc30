//! Which sides agree with which.

use std::cmp::Reverse;

/// The sides that have a say on one difference, in camps that agree among themselves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Camps {
    /// The camps that differ from the reference, the smallest first.
    pub odd: Vec<Vec<usize>>,
    /// The camp that they are held against. If it has the source, that comes first.
    pub reference: Vec<usize>,
    pub authority: Authority,
}

/// Why a camp is the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Authority {
    /// It has the source.
    Source,
    /// Its markup is whole.
    Sound,
    /// It is the largest, which does not make it right.
    Majority,
    /// Another camp is as large.
    Tie,
}

impl Camps {
    /// Picks the reference among two or more camps.
    pub fn new(mut camps: Vec<Vec<usize>>, source: Option<usize>) -> Self {
        let has_source = |camp: &[usize]| source.is_some_and(|source| camp.contains(&source));
        camps.sort_by_key(|camp| (has_source(camp), camp.len()));

        let mut reference = camps.pop().unwrap_or_default();
        reference.sort_by_key(|&side| Reverse(Some(side) == source));

        let authority = if has_source(&reference) {
            Authority::Source
        } else if camps.iter().all(|camp| camp.len() < reference.len()) {
            Authority::Majority
        } else {
            Authority::Tie
        };
        Self {
            odd: camps,
            reference,
            authority,
        }
    }

    /// Two camps, of which one is plainly broken.
    pub fn with_sound(broken: Vec<usize>, sound: Vec<usize>) -> Self {
        Self {
            odd: vec![broken],
            reference: sound,
            authority: Authority::Sound,
        }
    }

    /// Every camp, the reference last.
    pub fn all(&self) -> impl Iterator<Item = &[usize]> {
        self.odd.iter().chain([&self.reference]).map(Vec::as_slice)
    }

    /// Every side, those of the reference last.
    pub fn sides(&self) -> impl Iterator<Item = usize> {
        self.all().flatten().copied()
    }

    /// The sides that someone should look at.
    pub fn suspects(&self) -> impl Iterator<Item = usize> {
        self.sides().filter(|side| self.is_suspect(*side))
    }

    pub fn is_suspect(&self, side: usize) -> bool {
        self.authority == Authority::Tie || !self.reference.contains(&side)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_source_outranks_the_majority() {
        let camps = vec![vec![0, 1], vec![2, 3, 4]];

        let by_size = Camps::new(camps.clone(), None);
        assert_eq!(Vec::from_iter(by_size.suspects()), [0, 1]);

        let by_source = Camps::new(camps, Some(1));
        assert_eq!(Vec::from_iter(by_source.suspects()), [2, 3, 4]);
        assert_eq!(by_source.reference, [1, 0]);
    }

    #[test]
    fn a_tie_takes_no_side() {
        let camps = Camps::new(vec![vec![0], vec![1]], None);
        assert_eq!(Vec::from_iter(camps.suspects()), [0, 1]);
    }
}
