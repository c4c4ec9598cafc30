//! Many workloads at once: their PTUs, the quota that they need, and what reservations cover and cost.

mod cover;
mod file;
mod regions;

use std::collections::BTreeMap;

use cotejo_model::{Catalog, Code, Decimal, Diagnostic, Exact};
use serde::Serialize;

pub use self::file::Plan;
use self::file::{PlannedWorkload, Reservation};
use crate::exact::rounded;
use crate::{Deployment, Offer};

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

fn hours(minutes: impl Into<Decimal>) -> Exact {
    Exact(rounded(minutes.into() / Decimal::from(60), 4).normalize())
}

impl Plan {
    /// Each workload's name and size, or why it has none.
    pub fn sizes(&self, catalog: &Catalog) -> Vec<(&str, Result<u64, Diagnostic>)> {
        self.file
            .workloads
            .iter()
            .map(|workload| {
                (
                    workload.name.as_str(),
                    self.size(workload, catalog).map(|(_, ptu, _)| ptu),
                )
            })
            .collect()
    }

    fn size<'a>(
        &self,
        planned: &PlannedWorkload,
        catalog: &'a Catalog,
    ) -> Result<(Offer<'a>, u64, Vec<Diagnostic>), Diagnostic> {
        let at_entry = |diagnostic: Diagnostic| {
            // Options of `size` are keys here.
            let help = diagnostic.help.as_deref().map(as_keys);
            Diagnostic {
                message: format!("{}: {}", planned.name, diagnostic.message),
                help,
                ..diagnostic
            }
            .at(self.locate(&planned.name, &planned.model))
        };
        let offer = Offer::find(catalog, &planned.model).map_err(at_entry)?;
        let sizing = planned
            .traffic()
            .map(|(workload, rpm)| offer.size(planned.deployment, &workload, rpm))
            .transpose()
            .map_err(at_entry)?;
        let (needed, mut warnings) =
            sizing.map_or((0, Vec::new()), |sizing| (sizing.ptu, sizing.warnings));
        let ptu = planned.ptu.map_or(needed, |ptu| ptu.0);
        offer
            .terms(planned.deployment)
            .and_then(|terms| terms.admit(ptu))
            .map_err(at_entry)?;
        warnings.extend((ptu < needed).then(|| {
            Diagnostic::warning(
                Code::Undersized,
                format!("{ptu} PTUs are planned, but the traffic needs {needed}"),
            )
        }));
        Ok((offer, ptu, warnings.into_iter().map(at_entry).collect()))
    }

    /// Works the plan out. There is no outcome if any diagnostic is an error.
    pub fn settle(&self, catalog: &Catalog) -> (Option<Outcome>, Vec<Diagnostic>) {
        let (file, mut diagnostics, mut sized) = (&self.file, Vec::new(), Vec::new());
        for planned in &file.workloads {
            match self.size(planned, catalog) {
                Ok((offer, ptu, warnings)) => {
                    diagnostics.extend(warnings);
                    sized.push(cover::Usage {
                        planned,
                        model: &offer.record.name,
                        ptu,
                        minutes: self.minutes(planned),
                    });
                }
                Err(refusal) => diagnostics.push(refusal),
            }
        }
        let settled = cover::settle(&sized, &file.reservations, self.length());
        let is_priced = !file.prices.is_empty();
        let deployments = sized.iter().zip(&settled.covered).map(|(usage, &covered)| {
            let (planned, total) = (
                usage.planned,
                u128::from(usage.ptu) * u128::from(usage.minutes.end - usage.minutes.start),
            );
            let overage = Decimal::from(total - covered);
            let price = if overage.is_zero() {
                Some(Decimal::ZERO)
            } else {
                self.hourly_price(planned)
            };
            if is_priced && price.is_none() {
                let message = format!(
                    "{}: the plan has no hourly price for {} in {}",
                    planned.name, planned.deployment, planned.region
                );
                diagnostics.push(
                    Diagnostic::error(Code::NoPrice, message)
                        .at(self.locate(&planned.name, "deployment"))
                        .help("add one under `prices`"),
                );
            }
            Deployed {
                name: planned.name.clone(),
                model: usage.model.into(),
                deployment: planned.deployment,
                region: planned.region.clone(),
                ptu: usage.ptu,
                ptu_hours: hours(total),
                covered_ptu_hours: hours(covered),
                overage_ptu_hours: hours(overage),
                hourly_cost: price
                    .filter(|_| is_priced)
                    .map(|price| money(overage * price, 60)),
            }
        });
        let deployments: Vec<Deployed> = deployments.collect();
        let reservations: Vec<Reserved> = file
            .reservations
            .iter()
            .zip(settled.used)
            .map(|(reservation, used)| self.reserved(reservation, used))
            .collect();
        let sum = |costs: &mut dyn Iterator<Item = Option<Exact>>| {
            costs
                .map(|cost| cost.map(|cost| cost.0))
                .sum::<Option<Decimal>>()
        };
        let costs = sum(&mut deployments.iter().map(|one| one.hourly_cost))
            .zip(sum(&mut reservations.iter().map(|one| one.cost)));
        let cost = costs.filter(|_| is_priced).map(|(hourly, reserved)| Cost {
            hourly: Exact(hourly),
            reserved: Exact(reserved),
            total: Exact(hourly + reserved),
        });
        let outcome = Outcome {
            hours: hours(self.length()),
            currency: file.currency.clone(),
            quota: quota(&sized),
            deployments,
            reservations,
            cost,
        };
        (
            (!diagnostics.iter().any(Diagnostic::is_error)).then_some(outcome),
            diagnostics,
        )
    }

    fn reserved(&self, reservation: &Reservation, used: u128) -> Reserved {
        let (ptu, length) = (reservation.ptu.0, self.length());
        let price = reservation
            .price
            .zip(reservation.term)
            .map(|(price, term)| {
                money(
                    price.0 * Decimal::from(ptu) * Decimal::from(length),
                    self.term_minutes(term),
                )
            });
        Reserved {
            name: reservation.name.clone(),
            scope: reservation.scope().to_string(),
            ptu,
            used_ptu_hours: hours(used),
            unused_ptu_hours: hours(u128::from(ptu) * u128::from(length) - used),
            cost: price,
        }
    }
}

/// Divides last, and rounds to cents.
fn money(amount: Decimal, divisor: u64) -> Exact {
    Exact(rounded(amount / Decimal::from(divisor), 2))
}

/// Rewrites `--output-weight` as `output_weight`, and `--context long` as `context: long`.
fn as_keys(help: &str) -> String {
    let parts = help.split('`').map(|part| {
        part.strip_prefix("--").map_or(part.into(), |option| {
            option.replace('-', "_").replace(' ', ": ")
        })
    });
    parts.collect::<Vec<String>>().join("`").replace(
        "leave the model out to see them all",
        "run `cotejo size` with no model to see them all",
    )
}

fn quota(sized: &[cover::Usage]) -> Vec<Quota> {
    let mut pools: BTreeMap<_, BTreeMap<u64, i128>> = BTreeMap::new();
    for cover::Usage {
        planned,
        ptu,
        minutes,
        ..
    } in sized
    {
        let steps = pools
            .entry((&planned.subscription, &planned.region, planned.deployment))
            .or_default();
        *steps.entry(minutes.start).or_default() += i128::from(*ptu);
        *steps.entry(minutes.end).or_default() -= i128::from(*ptu);
    }
    let quota = pools
        .into_iter()
        .map(|((subscription, region, deployment), steps)| {
            let levels = steps.into_values().scan(0, |level, step| {
                *level += step;
                u64::try_from(*level).ok()
            });
            Quota {
                subscription: subscription.clone(),
                region: region.clone(),
                deployment,
                ptu: levels.max().unwrap_or(0),
            }
        });
    quota.collect()
}
