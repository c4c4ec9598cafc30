//! Puts any number of copies on a common grid, from pairings of two.
//!
//! Copies that plainly have the same layout pair in place, and the first of them leads the rest.
//! Leaders are paired with each other, and every copy with the source. Where these pairings
//! contradict each other, the source's stand, and then those in which most cells agree. So a third
//! copy never parts two that have the same layout, nor changes how one pairs with the source.

use super::Group;
use super::likeness::Pair;

/// A copy is tried against no more leaders than this, which keeps the time linear in the copies.
const MOST_LEADERS: usize = 8;

/// How two copies of a `T` correspond.
pub(super) trait Pairing<T> {
    /// Whether nothing suggests that any part has come, gone or moved.
    fn is_plain(left: T, right: T) -> bool;

    /// Pairs two copies that are not plain.
    fn new(left: T, right: T) -> Self;

    /// The share of the paired parts that look the same, from 0 to 1.
    fn agreement(&self) -> f32;
}

/// Two sides and their pairing.
struct Link<P> {
    left: usize,
    right: usize,
    /// `None` if they pair in place.
    pairing: Option<P>,
}

/// The links among some sides, the most trusted first.
pub(super) struct Network<P> {
    links: Vec<Link<P>>,
}

impl<P> Network<P> {
    /// Links these sides. The source, if it is among them, is the first.
    pub fn new<T>(sides: &[usize], source: Option<usize>, copy: impl Fn(usize) -> T) -> Self
    where
        P: Pairing<T>,
    {
        let source = source.filter(|source| sides.first() == Some(source));
        let paired = |left: usize, right: usize| Link {
            left,
            right,
            pairing: Some(P::new(copy(left), copy(right))),
        };

        let mut links = Vec::new();
        let mut leaders: Vec<usize> = Vec::new();
        for &side in sides {
            let is_plain = |leader: &usize| P::is_plain(copy(*leader), copy(side));
            if let Some(leader) = leaders.iter().copied().find(is_plain) {
                links.push(Link {
                    left: leader,
                    right: side,
                    pairing: None,
                });
                if let Some(source) = source.filter(|&source| source != leader) {
                    links.push(paired(source, side));
                }
            } else {
                links.extend(leaders.iter().map(|&leader| paired(leader, side)));
                if leaders.len() < MOST_LEADERS {
                    leaders.push(side);
                }
            }
        }

        let trust = |link: &Link<P>| link.pairing.as_ref().map_or(f32::MAX, P::agreement);
        links.sort_by(|one, other| trust(other).total_cmp(&trust(one)));
        links.sort_by_key(|link| Some(link.left) != source);
        Self { links }
    }

    /// The groups of items that correspond. `counts` has the number of items in every side, and
    /// `pairs` picks those items from a pairing.
    pub fn groups(&self, counts: &[usize], pairs: impl Fn(&P) -> &Vec<Pair>) -> Vec<Group> {
        if self.links.iter().all(|link| link.pairing.is_none()) {
            let longest = counts.iter().copied().max().unwrap_or(0);
            let group = |index| {
                counts
                    .iter()
                    .map(|&count| (index < count).then_some(index))
                    .collect()
            };
            return (0..longest).map(group).collect();
        }

        let mut sets = Sets::new(counts);
        for link in &self.links {
            match &link.pairing {
                Some(pairing) => sets.apply(link.left, link.right, pairs(pairing)),
                None => sets.apply(
                    link.left,
                    link.right,
                    &super::align::in_place(counts[link.left]),
                ),
            }
        }
        sets.in_order()
    }
}

/// One item of one side.
#[derive(Clone, Copy)]
struct Member {
    side: usize,
    index: usize,
}

/// The items of all sides, in sets that are known to correspond.
struct Sets {
    members: Vec<Vec<Member>>,
    /// The set of each item, by side and index.
    set_of: Vec<Vec<usize>>,
    /// For each two sides, whether a link has said which of their items correspond.
    is_settled: Vec<Vec<bool>>,
}

impl Sets {
    fn new(counts: &[usize]) -> Self {
        let mut sets = Self {
            members: Vec::new(),
            set_of: Vec::new(),
            is_settled: Vec::new(),
        };
        for (side, &count) in counts.iter().enumerate() {
            let first = sets.members.len();
            sets.set_of.push((first..first + count).collect());
            sets.members
                .extend((0..count).map(|index| vec![Member { side, index }]));
            sets.is_settled
                .push((0..counts.len()).map(|other| other == side).collect());
        }
        sets
    }

    /// Joins the sets of each pair, unless an earlier link has kept two of their members apart.
    fn apply(&mut self, left: usize, right: usize, pairs: &[Pair]) {
        for pair in pairs {
            let kept = self.set_of[left][pair.left];
            let gone = self.set_of[right][pair.right];
            if kept == gone || self.are_apart(kept, gone) {
                continue;
            }

            for member in std::mem::take(&mut self.members[gone]) {
                self.set_of[member.side][member.index] = kept;
                self.members[kept].push(member);
            }
        }

        self.is_settled[left][right] = true;
        self.is_settled[right][left] = true;
    }

    fn are_apart(&self, one: usize, other: usize) -> bool {
        self.members[one].iter().any(|ours| {
            let is_settled = &self.is_settled[ours.side];
            self.members[other]
                .iter()
                .any(|theirs| is_settled[theirs.side])
        })
    }

    /// The sets in the order of the first side. What that lacks follows its own predecessor.
    fn in_order(&self) -> Vec<Group> {
        // A linked list, whose head is the entry after the last set's.
        let head = self.members.len();
        let mut next: Vec<Option<usize>> = vec![None; head + 1];
        let mut is_placed = vec![false; head];

        for sets in &self.set_of {
            let mut previous = head;
            for &set in sets {
                if !is_placed[set] {
                    is_placed[set] = true;
                    next[set] = next[previous].replace(set);
                }
                previous = set;
            }
        }

        let group = |set: usize| {
            let mut group = vec![None; self.set_of.len()];
            for member in &self.members[set] {
                group[member.side] = Some(member.index);
            }
            group
        };
        std::iter::successors(next[head], |&set| next[set])
            .map(group)
            .collect()
    }
}
