//! The checks that a plan makes sense, apart from any catalog.

use std::collections::HashSet;

use cotejo_model::text::quote;
use cotejo_model::yaml::Place;
use cotejo_model::{Code, Diagnostic};

use super::Plan;
use super::file::{PlannedWorkload, Reservation};
use crate::Deployment;

/// The longest period, which keeps every product of PTUs, minutes and price exact.
const MOST_DAYS: u64 = 3 * 366;

impl Plan {
    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        let file = &self.file;
        if file.workloads.is_empty() {
            let message = "the plan has no `workloads`; list at least one";
            return Err(
                Diagnostic::error(Code::Plan, message).at(self.places.at("workloads").key())
            );
        }
        self.check_period()?;
        self.check_prices()?;

        let mut names = HashSet::new();
        for (index, workload) in file.workloads.iter().enumerate() {
            let entry = self.places.at("workloads").at(index);
            if let Some(problem) = self.workload_problem(workload) {
                return Err(refusal(&entry, &workload.name, &problem));
            }
            if !names.insert(&workload.name) {
                let problem = "names two workloads; give each its own name";
                return Err(refusal(&entry, &workload.name, problem));
            }
        }

        for (index, reservation) in file.reservations.iter().enumerate() {
            if let Some(problem) = self.reservation_problem(reservation) {
                let entry = self.places.at("reservations").at(index);
                return Err(refusal(&entry, &reservation.name, problem));
            }
        }
        Ok(())
    }

    fn check_period(&self) -> Result<(), Diagnostic> {
        let Some(period) = &self.file.period else {
            return Ok(());
        };
        let refuse = |key: &str, message: &str| {
            let place = self.places.at("period").at(key).value();
            Err(Diagnostic::error(Code::Plan, message).at(place))
        };

        if period.from.0.minute() != 0 {
            return refuse("from", "the `period` must start on the hour");
        }
        if !(1..=MOST_DAYS * 24 * 60).contains(&self.file.length()) {
            let message = "the `period` must end after its start, and within three years";
            return refuse("until", message);
        }
        Ok(())
    }

    fn check_prices(&self) -> Result<(), Diagnostic> {
        let mut priced = HashSet::new();
        for (index, price) in self.file.prices.iter().enumerate() {
            if !priced.insert((price.deployment, &price.region)) {
                let deployment = price.deployment;
                let message = format!("{deployment} has two prices for one region; keep one");
                let place = self.places.at("prices").at(index).at("hourly").value();
                return Err(Diagnostic::error(Code::Plan, message).at(place));
            }
        }
        Ok(())
    }

    fn workload_problem(&self, workload: &PlannedWorkload) -> Option<String> {
        let figures = [
            &workload.rpm,
            &workload.prompt,
            &workload.response,
            &workload.image_input,
            &workload.image_output,
        ];
        let is_fixed = workload.ptu.is_some() && figures.iter().all(|figure| figure.is_none());
        match workload.traffic() {
            Some(traffic) => {
                if let Err(refusal) = traffic.workload.check() {
                    return Some(format!("is not possible: {}", refusal.message));
                }
            }
            None if is_fixed => {}
            None => {
                let needs = "needs `rpm`, `prompt` and `response` (or `image_output`), or a \
                             fixed `ptu`";
                return Some(needs.into());
            }
        }

        let (from, until) = (&workload.from, &workload.until);
        if self.file.period.is_none() && (from.is_some() || until.is_some()) {
            return Some("has `from` or `until`, so the plan needs a `period`".into());
        }
        if let (Some(from), Some(until)) = (from, until)
            && from.0 >= until.0
        {
            return Some("must have its `from` before its `until`".into());
        }
        if self.file.minutes(workload).is_empty() {
            return Some("lies outside the plan's `period`".into());
        }
        None
    }

    fn reservation_problem(&self, reservation: &Reservation) -> Option<&'static str> {
        if reservation.region.is_none() && reservation.deployment != Deployment::Global {
            return Some("needs a `region`; only a Global reservation covers all");
        }
        if reservation.resource_group.is_some() && reservation.subscription.is_none() {
            return Some("needs the `subscription` of its resource group");
        }
        if reservation.management_group.is_some() && reservation.subscription.is_some() {
            return Some("has two scopes; keep `management_group` or `subscription`");
        }

        let has_price = reservation.price.is_some();
        let needs_price = has_price || !self.file.prices.is_empty();
        if needs_price && !(has_price && reservation.term.is_some()) {
            return Some(
                "needs a `term` (month or year), and the `price` of one PTU for that term",
            );
        }
        if has_price && self.file.period.is_none() {
            return Some("has a price for a calendar term, so the plan needs a `period`");
        }
        None
    }
}

/// The refusal of a workload or a reservation, at its name.
fn refusal(entry: &Place, name: &str, problem: &str) -> Diagnostic {
    Diagnostic::error(Code::Plan, format!("{} {problem}", quote(name))).at(entry.at("name").value())
}
