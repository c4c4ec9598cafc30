//! Settles reservations hour by hour, in PTU-minutes.

use std::collections::BTreeSet;
use std::ops::Range;

use super::file::{PlannedWorkload, Reservation, Scope};

/// A deployment, and the minutes of the period in which it exists.
pub(super) struct Usage<'a> {
    pub planned: &'a PlannedWorkload,
    pub model: &'a str,
    pub ptu: u64,
    pub minutes: Range<u64>,
}

/// PTU-minutes covered for each deployment, and used of each reservation.
pub(super) struct Settled {
    pub covered: Vec<u128>,
    pub used: Vec<u128>,
}

fn matches(reservation: &Reservation, planned: &PlannedWorkload) -> bool {
    let in_scope = match reservation.scope() {
        Scope::ResourceGroup(subscription, group) => {
            subscription == planned.subscription && Some(group) == planned.resource_group.as_deref()
        }
        Scope::Subscription(subscription) => subscription == planned.subscription,
        Scope::ManagementGroup(group) => Some(group) == planned.management_group.as_deref(),
        Scope::Shared => true,
    };
    in_scope
        && reservation.deployment == planned.deployment
        && reservation
            .region
            .as_ref()
            .is_none_or(|region| *region == planned.region)
}

/// `length` is in minutes, and the period starts on the hour.
pub(super) fn settle(usages: &[Usage], reservations: &[Reservation], length: u64) -> Settled {
    let mut settled = Settled {
        covered: vec![0; usages.len()],
        used: vec![0; reservations.len()],
    };
    // The narrowest scope goes first; within a scope, a reservation that is tied to a region.
    let mut order: Vec<(usize, Vec<usize>)> = reservations
        .iter()
        .enumerate()
        .map(|(index, reservation)| {
            (
                index,
                (0..usages.len())
                    .filter(|&usage| matches(reservation, usages[usage].planned))
                    .collect(),
            )
        })
        .collect();
    order.sort_by_key(|(index, _)| {
        (
            reservations[*index].scope(),
            reservations[*index].region.is_none(),
        )
    });
    // Between these hours nothing starts or ends, so one hour stands for all.
    let edges = usages
        .iter()
        .flat_map(|usage| [usage.minutes.start, usage.minutes.end])
        .chain([0, length]);
    let edges: Vec<u64> = edges
        .flat_map(|minute| [minute / 60, minute.div_ceil(60)])
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    for pair in edges.windows(2) {
        let (hour, repeats) = (
            pair[0] * 60..(pair[0] * 60 + 60).min(length),
            u128::from(pair[1] - pair[0]),
        );
        let in_hour = |minutes: &Range<u64>| {
            u128::from(
                minutes
                    .end
                    .min(hour.end)
                    .saturating_sub(minutes.start.max(hour.start)),
            )
        };
        let mut open: Vec<u128> = usages
            .iter()
            .map(|usage| u128::from(usage.ptu) * in_hour(&usage.minutes))
            .collect();
        for (index, matching) in &order {
            let mut left = u128::from(reservations[*index].ptu.0) * in_hour(&hour);
            for &usage in matching {
                let taken = left.min(open[usage]);
                (left, open[usage]) = (left - taken, open[usage] - taken);
                settled.covered[usage] += taken * repeats;
                settled.used[*index] += taken * repeats;
            }
        }
    }
    settled
}
