//! How alike the items of two lists are. The rarer a feature is, the more it counts.

use std::cmp::Ordering;

use super::features::{Feature, Kind};

/// A feature of more items than this suggests no partner for any of them.
const MOST_OWNERS: usize = 16;

/// An item of the left list and an item of the right one, by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair {
    pub left: usize,
    pub right: usize,
}

/// Two lists of items whose features have been weighed.
pub(super) struct Likeness {
    left: Vec<Item>,
    right: Vec<Item>,
    /// The pairs that share a rare feature, in order.
    pub candidates: Vec<Pair>,
    /// The pairs that share a feature which nothing else has, in order.
    pub unique: Vec<Pair>,
}

#[derive(Clone, Default)]
struct Item {
    /// The features that the other list has too, in order.
    shared: Vec<Weighed>,
    /// The weight of all its features.
    weight: f32,
    facts: Tally,
}

/// How many facts of each kind there are outside prose.
#[derive(Clone, Copy, Default)]
struct Tally {
    answers: usize,
    figures: usize,
    identifiers: usize,
}

impl Tally {
    fn add(&mut self, feature: Feature) {
        match feature.kind {
            _ if feature.is_in_prose => {}
            Kind::Answer => self.answers += 1,
            Kind::Figure => self.figures += 1,
            Kind::Identifier => self.identifiers += 1,
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
struct Weighed {
    feature: Feature,
    weight: f32,
}

struct Occurrence {
    feature: Feature,
    is_right: bool,
    item: usize,
}

impl Likeness {
    pub fn new(left: &[Vec<Feature>], right: &[Vec<Feature>]) -> Self {
        let mut occurrences = Vec::new();
        for (is_right, items) in [(false, left), (true, right)] {
            for (item, features) in items.iter().enumerate() {
                let own = features.iter();
                occurrences.extend(own.map(|&feature| Occurrence {
                    feature,
                    is_right,
                    item,
                }));
            }
        }
        occurrences.sort_unstable_by_key(|found| (found.feature.identity(), found.is_right));

        let mut likeness = Self {
            left: vec![Item::default(); left.len()],
            right: vec![Item::default(); right.len()],
            candidates: Vec::new(),
            unique: Vec::new(),
        };
        for owners in
            occurrences.chunk_by(|one, next| one.feature.identity() == next.feature.identity())
        {
            likeness.add(owners);
        }

        for pairs in [&mut likeness.candidates, &mut likeness.unique] {
            pairs.sort_unstable();
            pairs.dedup();
        }
        likeness
    }

    /// Takes in every occurrence of one feature.
    fn add(&mut self, owners: &[Occurrence]) {
        let kind = owners[0].feature.kind;
        let (left, right) = owners.split_at(owners.partition_point(|owner| !owner.is_right));
        let is_shared = !left.is_empty() && !right.is_empty();

        // A word that only one list has was most likely translated, and says little against a pair.
        let trust = match kind {
            _ if is_shared => 1.0,
            Kind::Figure => 0.7,
            _ => 0.15,
        };
        let commonness = (owners.len() as f32 / 2.0).max(1.0).sqrt();
        let weight = kind.weight() * trust / commonness;

        for owner in owners {
            let items = if owner.is_right {
                &mut self.right
            } else {
                &mut self.left
            };
            let item = &mut items[owner.item];
            item.weight += weight;
            item.facts.add(owner.feature);
            if is_shared {
                item.shared.push(Weighed {
                    feature: owner.feature,
                    weight,
                });
            }
        }

        if owners.len() > MOST_OWNERS {
            return;
        }
        for one in left {
            for other in right {
                let pair = Pair {
                    left: one.item,
                    right: other.item,
                };
                self.candidates.push(pair);
                if owners.len() == 2 {
                    self.unique.push(pair);
                }
            }
        }
    }

    /// The number of items in the left list.
    pub fn lefts(&self) -> usize {
        self.left.len()
    }

    /// The number of items in the right list.
    pub fn rights(&self) -> usize {
        self.right.len()
    }

    /// The features that both items have, as the left one has them.
    fn common(&self, pair: Pair) -> impl Iterator<Item = Weighed> {
        self.left[pair.left].shared_with(&self.right[pair.right])
    }

    /// The share of their weight that two items have in common, from 0 to 1.
    pub fn of(&self, pair: Pair) -> f32 {
        self.with_bonus(pair, 0.0)
    }

    /// The same, as if they shared one more feature, of the weight `bonus`.
    pub fn with_bonus(&self, pair: Pair, bonus: f32) -> f32 {
        let common: f32 = self.common(pair).map(|found| found.weight).sum();
        let total = self.left[pair.left].weight + self.right[pair.right].weight;

        // The 1 keeps two items that have next to no features from being wholly alike.
        2.0 * (common + bonus) / (total + 2.0 * bonus + 1.0)
    }

    /// The weight of what shows that two items are one. Any two rows may share a yes or a no.
    pub fn evidence(&self, pair: Pair) -> f32 {
        let telling = self
            .common(pair)
            .filter(|found| found.feature.kind != Kind::Answer);
        telling.map(|found| found.weight).sum()
    }

    /// Whether two items differ in nothing but words. An answer may be in a word that is not known.
    pub fn have_same_facts(&self, pair: Pair) -> bool {
        let (left, right) = (&self.left[pair.left], &self.right[pair.right]);
        let keeps_all = |own: &Item, kept: Tally| {
            kept.figures == own.facts.figures && kept.identifiers == own.facts.identifiers
        };

        let kept = left.facts_in(right);
        kept.answers == left.facts.answers.min(right.facts.answers)
            && keeps_all(left, kept)
            && keeps_all(right, right.facts_in(left))
    }

    /// Whether both items have identifiers, and none in common.
    pub fn have_other_identifiers(&self, pair: Pair) -> bool {
        let (left, right) = (&self.left[pair.left], &self.right[pair.right]);
        left.facts.identifiers > 0
            && right.facts.identifiers > 0
            && left.facts_in(right).identifiers == 0
    }
}

impl Item {
    /// Its features that another item has too.
    fn shared_with(&self, other: &Self) -> impl Iterator<Item = Weighed> {
        let mut ours = self.shared.as_slice();
        let mut theirs = other.shared.as_slice();

        std::iter::from_fn(move || {
            loop {
                let (our, their) = (ours.first()?, theirs.first()?);
                match our.feature.identity().cmp(&their.feature.identity()) {
                    Ordering::Less => ours = &ours[1..],
                    Ordering::Greater => theirs = &theirs[1..],
                    Ordering::Equal => {
                        ours = &ours[1..];
                        return Some(*our);
                    }
                }
            }
        })
    }

    /// Its facts that another item has too.
    fn facts_in(&self, other: &Self) -> Tally {
        let mut tally = Tally::default();
        self.shared_with(other)
            .for_each(|found| tally.add(found.feature));
        tally
    }
}
