//! What a plan comes to: sizes, quota, cover and cost.

use std::collections::BTreeMap;

use cotejo_model::{Decimal, Exact};
use serde::Serialize;

use super::file::{File, Reservation};
use super::{SizedWorkload, cover};
use crate::exact::rounded;
use crate::{Deployment, Seller};

/// What a plan comes to.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    /// The length of the period.
    pub hours: Exact,
    /// The plan's currency.
    pub currency: Option<String>,
    /// One for each workload.
    pub deployments: Vec<Deployed>,
    /// The most PTUs deployed at one time, for each subscription, region and type.
    pub quota: Vec<Quota>,
    /// One for each reservation.
    pub reservations: Vec<Reserved>,
    /// The totals, if the plan has prices.
    pub cost: Option<Cost>,
}

/// One workload's deployment.
#[derive(Clone, Debug, Serialize)]
pub struct Deployed {
    /// The workload's name.
    pub name: String,
    /// The model's name.
    pub model: String,
    /// Who sells the model.
    pub seller: Option<Seller>,
    /// The type.
    pub deployment: Deployment,
    /// The region.
    pub region: String,
    /// The size.
    pub ptu: u64,
    /// PTUs times hours deployed.
    pub ptu_hours: Exact,
    /// The part that reservations cover.
    pub covered_ptu_hours: Exact,
    /// The part that is billed by the hour.
    pub overage_ptu_hours: Exact,
    /// What that part costs.
    pub hourly_cost: Option<Exact>,
}

/// The quota that one pool needs.
#[derive(Clone, Debug, Serialize)]
pub struct Quota {
    /// The subscription.
    pub subscription: String,
    /// The region.
    pub region: String,
    /// The type.
    pub deployment: Deployment,
    /// The most PTUs deployed at one time.
    pub ptu: u64,
}

/// One reservation's use.
#[derive(Clone, Debug, Serialize)]
pub struct Reserved {
    /// Its name.
    pub name: String,
    /// Its scope, in words.
    pub scope: String,
    /// Its size.
    pub ptu: u64,
    /// The cover that deployments use.
    pub used_ptu_hours: Exact,
    /// The cover that is lost.
    pub unused_ptu_hours: Exact,
    /// The period's share of its price.
    pub cost: Option<Exact>,
}

/// The cost of the period: the sums of the rounded lines, as on an invoice.
#[derive(Clone, Debug, Serialize)]
pub struct Cost {
    /// What is billed by the hour.
    pub hourly: Exact,
    /// What the reservations cost.
    pub reserved: Exact,
    /// Both.
    pub total: Exact,
}

impl Outcome {
    pub(super) fn of(file: &File, sized: &[SizedWorkload]) -> Self {
        let cover = cover::settle(sized, &file.reservations, file.length());

        let deployments: Vec<Deployed> = std::iter::zip(sized, cover.covered)
            .map(|(workload, covered)| Deployed::of(file, workload, covered))
            .collect();
        let reservations: Vec<Reserved> = std::iter::zip(&file.reservations, cover.used)
            .map(|(reservation, used)| Reserved::of(file, reservation, used))
            .collect();

        Self {
            hours: hours(file.length().into()),
            currency: file.currency.clone(),
            quota: Quota::of(sized),
            cost: Cost::of(&deployments, &reservations),
            deployments,
            reservations,
        }
    }
}

impl Deployed {
    /// `covered` is in PTU-minutes.
    fn of(file: &File, sized: &SizedWorkload, covered: u128) -> Self {
        let planned = sized.planned;
        let total = u128::from(sized.ptu) * u128::from(sized.minutes.end - sized.minutes.start);
        let overage = total - covered;

        // What is wholly covered needs no price of its own.
        let price = if overage == 0 && !file.prices.is_empty() {
            Some(Decimal::ZERO)
        } else {
            file.hourly_price(planned)
        };
        Self {
            name: planned.name.clone(),
            model: sized.offer.name().into(),
            seller: sized.offer.seller(),
            deployment: planned.deployment,
            region: planned.region.0.clone(),
            ptu: sized.ptu,
            ptu_hours: hours(total),
            covered_ptu_hours: hours(covered),
            overage_ptu_hours: hours(overage),
            hourly_cost: price.map(|price| money(price, overage, 60)),
        }
    }
}

impl Reserved {
    /// `used` is in PTU-minutes.
    fn of(file: &File, reservation: &Reservation, used: u128) -> Self {
        let total = u128::from(reservation.ptu.0) * u128::from(file.length());
        let priced = reservation.price.as_ref().zip(reservation.term);

        Self {
            name: reservation.name.clone(),
            scope: reservation.scope().to_string(),
            ptu: reservation.ptu.0,
            used_ptu_hours: hours(used),
            unused_ptu_hours: hours(total - used),
            cost: priced.map(|(price, term)| money(price.0, total, file.term_minutes(term))),
        }
    }
}

impl Quota {
    fn of(sized: &[SizedWorkload]) -> Vec<Self> {
        let mut pools: BTreeMap<_, Vec<&SizedWorkload>> = BTreeMap::new();
        for workload in sized {
            let planned = workload.planned;
            let subscription = planned.subscription.to_lowercase();
            let pool = (subscription, &planned.region.0, planned.deployment);
            pools.entry(pool).or_default().push(workload);
        }

        let quota = |pool: Vec<&SizedWorkload>| Self {
            subscription: pool[0].planned.subscription.clone(),
            region: pool[0].planned.region.0.clone(),
            deployment: pool[0].planned.deployment,
            ptu: peak(&pool),
        };
        pools.into_values().map(quota).collect()
    }
}

impl Cost {
    /// The totals, if every line has a cost.
    fn of(deployments: &[Deployed], reservations: &[Reserved]) -> Option<Self> {
        let mut hourly = Decimal::ZERO;
        for deployed in deployments {
            hourly += deployed.hourly_cost?.0;
        }
        let mut reserved = Decimal::ZERO;
        for reservation in reservations {
            reserved += reservation.cost?.0;
        }

        Some(Self {
            hourly: Exact(hourly),
            reserved: Exact(reserved),
            total: Exact(hourly + reserved),
        })
    }
}

/// The most PTUs that are deployed at one time.
fn peak(pool: &[&SizedWorkload]) -> u64 {
    let mut changes: BTreeMap<u64, i128> = BTreeMap::new();
    for workload in pool {
        *changes.entry(workload.minutes.start).or_default() += i128::from(workload.ptu);
        *changes.entry(workload.minutes.end).or_default() -= i128::from(workload.ptu);
    }

    let (mut level, mut peak) = (0, 0);
    for change in changes.into_values() {
        level += change;
        peak = peak.max(level);
    }
    peak.try_into().unwrap_or(u64::MAX)
}

fn hours(minutes: u128) -> Exact {
    Exact(rounded(Decimal::from(minutes) / Decimal::from(60), 4).normalize())
}

/// The cost of some PTU-minutes at a price for `minutes_priced`. It divides last, and rounds to
/// cents.
fn money(price: Decimal, ptu_minutes: u128, minutes_priced: u64) -> Exact {
    let amount = price * Decimal::from(ptu_minutes) / Decimal::from(minutes_priced);
    Exact(rounded(amount, 2))
}
