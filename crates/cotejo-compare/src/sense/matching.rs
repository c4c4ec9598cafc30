//! Matches the numbers of two cells.

use std::collections::{BTreeMap, BTreeSet};

use cotejo_model::Decimal;

use super::numbers::{Number, Numbers};

/// A unit that only one side names may be in the other's header.
fn clash(one: &Number, other: &Number) -> bool {
    // Translators do not keep the case that tells bits from bytes; a rate spelled `Mbps` may be either.
    one.unit
        .zip(other.unit)
        .is_some_and(|(one, other)| !one.eq_ignore_ascii_case(other))
}

fn starting_at<'a, 'u>(
    numbers: &'a Numbers<'u>,
    group: usize,
) -> impl Iterator<Item = &'a Number<'u>> {
    let readings = &numbers.readings;
    readings[readings.partition_point(|number| number.groups.start < group)..]
        .iter()
        .take_while(move |number| number.groups.start == group)
}

/// Whether both cells can be read as the same numbers in the same order, and if so whether units must then clash.
pub(super) fn in_order(one: &Numbers, other: &Numbers) -> Option<bool> {
    let (mut open, end) = (
        BTreeSet::from([(0, 0, false)]),
        (one.groups.len(), other.groups.len()),
    );
    // Readings branch, but real cells leave only a few ways open; the bound keeps odd ones linear.
    while let Some((ours, theirs, clashed)) = open.pop_first() {
        if (ours, theirs) == end {
            return Some(clashed);
        }
        for our in starting_at(one, ours) {
            let equal = starting_at(other, theirs).filter(|their| {
                their.value == our.value
                    && their.groups.end.abs_diff(our.groups.end) <= 64.max(end.0.abs_diff(end.1))
            });
            open.extend(equal.map(|their| {
                (
                    our.groups.end,
                    their.groups.end,
                    clashed || clash(our, their),
                )
            }));
        }
    }
    None
}

/// The groups of digits that found no partner, on each side.
pub(super) struct Leftovers {
    open: [Vec<bool>; 2],
    pub units_clash: bool,
}

pub(super) fn in_any_order(one: &Numbers, other: &Numbers) -> Leftovers {
    let mut leftovers = Leftovers {
        open: [one, other].map(|numbers| vec![true; numbers.groups.len()]),
        units_clash: false,
    };
    let mut by_value: BTreeMap<Decimal, Vec<&Number>> = BTreeMap::new();
    other
        .readings
        .iter()
        .for_each(|number| by_value.entry(number.value).or_default().push(number));
    let mut ours: Vec<&Number> = one.readings.iter().collect();
    ours.sort_by_key(|number| std::cmp::Reverse(number.groups.len()));
    // The plainest readings pair first. Two runs never pair as lists, or `1.2` would be `2.1`.
    for (needs_whole, needs_same_unit, allows_clash) in [
        (true, true, false),
        (true, false, false),
        (false, false, false),
        (true, false, true),
    ] {
        for our in &ours {
            let Some(candidates) = by_value
                .get_mut(&our.value)
                .filter(|_| leftovers.is_open(0, our))
            else {
                continue;
            };
            let fits = |their: &&Number| {
                let is_plain = if needs_whole {
                    our.is_whole && their.is_whole
                } else {
                    our.is_whole || their.is_whole
                };
                is_plain
                    && (!needs_same_unit || our.unit == their.unit)
                    && (allows_clash || !clash(our, their))
                    && leftovers.is_open(1, their)
            };
            if let Some(at) = candidates.iter().rev().take(64).position(fits) {
                let their = candidates.swap_remove(candidates.len() - 1 - at);
                leftovers.units_clash |= clash(our, their);
                leftovers.open[0][our.groups.clone()].fill(false);
                leftovers.open[1][their.groups.clone()].fill(false);
            }
        }
    }
    leftovers
}

impl Leftovers {
    fn is_open(&self, side: usize, number: &Number) -> bool {
        !self.open[side][number.groups.clone()].contains(&false)
    }

    pub fn has_any(&self, side: usize) -> bool {
        self.open[side].contains(&true)
    }

    pub fn is_empty(&self) -> bool {
        !self.has_any(0) && !self.has_any(1)
    }

    /// Settles a side's leftovers that have one of these values.
    pub fn excuse(&mut self, side: usize, own: &Numbers, values: &[Decimal]) {
        let values: BTreeSet<&Decimal> = values.iter().collect();
        // A part of a number is not excused on its own, or `1,000` would pass for "one", and `3,3` for 3 twice.
        for number in own
            .readings
            .iter()
            .filter(|number| number.is_whole && values.contains(&number.value))
        {
            self.open[side][number.groups.clone()].fill(false);
        }
    }
}
