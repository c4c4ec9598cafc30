//! Matches the numbers of two cells.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use cotejo_model::Decimal;

use super::numbers::{Number, Numbers};
use super::qualifiers::units_clash;

/// How far the matching looks. Real cells leave only a few ways open, and this keeps odd ones
/// linear.
const REACH: usize = 64;

/// What sets two equal numbers apart; the mildest sorts first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Clash {
    #[default]
    None,
    Unit,
    Sign,
}

fn clash(one: &Number, other: &Number) -> Clash {
    if one
        .is_negative
        .zip(other.is_negative)
        .is_some_and(|(own, theirs)| own != theirs)
    {
        Clash::Sign
    } else if units_clash(one.unit.as_ref(), other.unit.as_ref()) {
        Clash::Unit
    } else {
        Clash::None
    }
}

fn starting_at(numbers: &Numbers, group: usize) -> impl Iterator<Item = &Number> {
    let first = numbers
        .readings
        .partition_point(|number| number.groups.start < group);
    numbers.readings[first..]
        .iter()
        .take_while(move |number| number.groups.start == group)
}

/// How far a matching in order has come.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    ours: usize,
    theirs: usize,
    clash: Clash,
}

/// The mildest clash with which both cells read as the same numbers in the same order, if they do.
pub(super) fn in_order(one: &Numbers, other: &Numbers) -> Option<Clash> {
    let reach = REACH.max(one.groups.len().abs_diff(other.groups.len()));
    let mut open = BTreeSet::from([Progress::default()]);

    while let Some(progress) = open.pop_first() {
        if progress.ours == one.groups.len() && progress.theirs == other.groups.len() {
            return Some(progress.clash);
        }
        for our in starting_at(one, progress.ours) {
            for their in starting_at(other, progress.theirs) {
                if their.value == our.value && their.groups.end.abs_diff(our.groups.end) <= reach {
                    open.insert(Progress {
                        ours: our.groups.end,
                        theirs: their.groups.end,
                        clash: progress.clash.max(clash(our, their)),
                    });
                }
            }
        }
    }
    None
}

/// The groups of digits of one cell that have no partner yet.
pub(super) struct Unmatched<'a> {
    numbers: &'a Numbers,
    is_open: Vec<bool>,
}

impl<'a> Unmatched<'a> {
    pub fn of(numbers: &'a Numbers) -> Self {
        Self {
            numbers,
            is_open: vec![true; numbers.groups.len()],
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.is_open.contains(&true)
    }

    fn holds(&self, number: &Number) -> bool {
        !self.is_open[number.groups.clone()].contains(&false)
    }

    fn settle(&mut self, number: &Number) {
        self.is_open[number.groups.clone()].fill(false);
    }

    /// Settles the numbers that have one of these values. A part of a number is not settled on its
    /// own, or `1,000` would pass for "one", and `3,3` for 3 twice.
    pub fn excuse(&mut self, values: impl IntoIterator<Item = Decimal>) {
        let values: BTreeSet<Decimal> = values.into_iter().collect();
        for number in self
            .numbers
            .whole()
            .filter(|number| values.contains(&number.value))
        {
            self.settle(number);
        }
    }

    /// Pairs the whole numbers that are related in some way, and says whether any were.
    pub fn pair_by(
        &mut self,
        other: &mut Self,
        are_related: impl Fn(&Number, &Number) -> bool,
    ) -> bool {
        let open = |side: &Self| -> Vec<&'a Number> {
            side.numbers
                .whole()
                .filter(|number| side.holds(number))
                .take(REACH)
                .collect()
        };
        let (ours, theirs) = (open(self), open(other));

        let mut has_paired = false;
        for our in ours {
            let partner = theirs
                .iter()
                .find(|their| other.holds(their) && are_related(our, their));
            if let Some(their) = partner
                && self.holds(our)
            {
                self.settle(our);
                other.settle(their);
                has_paired = true;
            }
        }
        has_paired
    }

    /// Pairs equal numbers in any order, and returns the worst clash among the pairs.
    pub fn pair_equal(&mut self, other: &mut Self) -> Clash {
        let mut by_value: BTreeMap<Decimal, Vec<&Number>> = BTreeMap::new();
        for number in &other.numbers.readings {
            by_value.entry(number.value).or_default().push(number);
        }
        let mut ours: Vec<&Number> = self.numbers.readings.iter().collect();
        ours.sort_by_key(|number| Reverse(number.groups.len()));

        let mut worst = Clash::None;
        for likeness in Likeness::ALL {
            for our in &ours {
                let Some(candidates) = by_value.get_mut(&our.value).filter(|_| self.holds(our))
                else {
                    continue;
                };
                let mut nearest = (0..candidates.len()).rev().take(REACH);
                let found = nearest
                    .find(|&at| other.holds(candidates[at]) && likeness.holds(our, candidates[at]));
                if let Some(at) = found {
                    let their = candidates.swap_remove(at);
                    worst = worst.max(clash(our, their));
                    self.settle(our);
                    other.settle(their);
                }
            }
        }
        worst
    }
}

/// How alike two equal numbers must be to pair. The most alike pair first.
#[derive(Clone, Copy)]
enum Likeness {
    /// They are written in the same way.
    SameForm,
    /// Both take in their whole run.
    BothWhole,
    /// One is part of a list. Two parts never pair, or `1.2` would be `2.1`.
    OneWhole,
    /// Both are whole, but have another unit or sign.
    Clashing,
}

impl Likeness {
    const ALL: [Self; 4] = [
        Self::SameForm,
        Self::BothWhole,
        Self::OneWhole,
        Self::Clashing,
    ];

    fn holds(self, one: &Number, other: &Number) -> bool {
        let are_whole = one.is_whole && other.is_whole;
        let is_alike = match self {
            Self::SameForm => {
                are_whole && one.groups.len() == other.groups.len() && one.unit == other.unit
            }
            Self::BothWhole => are_whole,
            Self::OneWhole => one.is_whole || other.is_whole,
            Self::Clashing => return are_whole,
        };
        is_alike && clash(one, other) == Clash::None
    }
}
