//! Settles reservations hour by hour, in PTU-minutes.

use std::collections::BTreeSet;
use std::ops::Range;

use super::SizedWorkload;
use super::file::{PlannedWorkload, Reservation, Scope};
use crate::Deployment;

const HOUR: u64 = 60;

/// PTU-minutes over the whole period.
pub(super) struct Cover {
    /// What is covered of each deployment.
    pub covered: Vec<u128>,
    /// What is used of each reservation.
    pub used: Vec<u128>,
}

/// A reservation, and the deployments that it may cover.
struct Reach {
    reservation: usize,
    deployments: Vec<usize>,
}

/// `length` is in minutes, and the period starts on the hour.
pub(super) fn settle(
    deployments: &[SizedWorkload],
    reservations: &[Reservation],
    length: u64,
) -> Cover {
    let mut cover = Cover {
        covered: vec![0; deployments.len()],
        used: vec![0; reservations.len()],
    };
    let reaches = reaches(deployments, reservations);

    for hours in steady_hours(deployments, length) {
        let repeats = u128::from(hours.end - hours.start);
        let hour = hours.start * HOUR..((hours.start + 1) * HOUR).min(length);
        let ptu_minutes = |ptu: u64, minutes: &Range<u64>| {
            let overlap = minutes.end.min(hour.end);
            u128::from(ptu) * u128::from(overlap.saturating_sub(minutes.start.max(hour.start)))
        };

        let mut uncovered: Vec<u128> = deployments
            .iter()
            .map(|deployment| ptu_minutes(deployment.ptu, &deployment.minutes))
            .collect();
        for reach in &reaches {
            let mut left = ptu_minutes(reservations[reach.reservation].ptu.0, &hour);
            for &deployment in &reach.deployments {
                let taken = left.min(uncovered[deployment]);
                left -= taken;
                uncovered[deployment] -= taken;
                cover.covered[deployment] += taken * repeats;
                cover.used[reach.reservation] += taken * repeats;
            }
        }
    }
    cover
}

/// Each reservation's reach, the narrowest scope first.
fn reaches(deployments: &[SizedWorkload], reservations: &[Reservation]) -> Vec<Reach> {
    let mut reaches = Vec::new();
    for (index, reservation) in reservations.iter().enumerate() {
        let is_reached = |&index: &usize| covers(reservation, deployments[index].planned);
        reaches.push(Reach {
            reservation: index,
            deployments: (0..deployments.len()).filter(is_reached).collect(),
        });
    }
    reaches.sort_by_key(|reach| reservations[reach.reservation].scope());
    reaches
}

fn covers(reservation: &Reservation, planned: &PlannedWorkload) -> bool {
    // Azure takes no notice of case in these names.
    let is = |name: &str, other: Option<&str>| {
        other.is_some_and(|other| name.to_lowercase() == other.to_lowercase())
    };
    let in_subscription = |subscription| is(subscription, Some(&planned.subscription));
    let in_scope = match reservation.scope() {
        Scope::ResourceGroup {
            subscription,
            group,
        } => in_subscription(subscription) && is(group, planned.resource_group.as_deref()),
        Scope::Subscription(subscription) => in_subscription(subscription),
        Scope::ManagementGroup(group) => is(group, planned.management_group.as_deref()),
        Scope::Shared => true,
    };
    let in_region = reservation.deployment == Deployment::Global
        || reservation.region.as_ref() == Some(&planned.region);

    reservation.deployment == planned.deployment && in_scope && in_region
}

/// Cuts the period into runs of hours in which nothing starts or ends, so that one hour of each
/// stands for all.
fn steady_hours(deployments: &[SizedWorkload], length: u64) -> Vec<Range<u64>> {
    let changes = deployments
        .iter()
        .flat_map(|deployment| [deployment.minutes.start, deployment.minutes.end]);

    let mut edges = BTreeSet::new();
    for minute in changes.chain([0, length]) {
        edges.extend([minute / HOUR, minute.div_ceil(HOUR)]);
    }
    let ends = edges.iter().skip(1);
    edges
        .iter()
        .zip(ends)
        .map(|(&start, &end)| start..end)
        .collect()
}
