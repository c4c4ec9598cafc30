//! Many workloads at once: their PTUs, the quota that they need, and what reservations cover and
//! cost.

mod check;
mod cover;
mod file;
mod outcome;
mod scalars;

use std::ops::Range;

use cotejo_model::text::{quote, suggest};
use cotejo_model::yaml::{self, Place, Places};
use cotejo_model::{Catalog, Code, Date, Diagnostic, Document};

use self::file::{File, PlannedWorkload};
pub use self::outcome::{Cost, Deployed, Outcome, Quota, Reserved};
use self::scalars::Region;
use crate::{Deployment, Offer, known_regions};

/// Workloads, prices and reservations over one period.
#[derive(Debug)]
pub struct Plan {
    file: File,
    places: Places,
}

/// A plan, worked out.
#[derive(Debug)]
pub struct Settlement {
    /// `None` if any diagnostic is an error.
    pub outcome: Option<Outcome>,
    /// What is wrong, and what the user should know before they buy.
    pub diagnostics: Vec<Diagnostic>,
}

/// A workload with its size, and the minutes of the period in which it is deployed.
struct SizedWorkload<'a> {
    planned: &'a PlannedWorkload,
    offer: Offer<'a>,
    ptu: u64,
    minutes: Range<u64>,
    warnings: Vec<Diagnostic>,
}

/// The JSON Schema of a plan's file, for editors.
pub fn plan_schema() -> schemars::Schema {
    schemars::schema_for!(File)
}

impl Plan {
    /// Reads a plan and checks all that does not depend on the catalog.
    pub fn read(document: Document) -> Result<Self, Diagnostic> {
        let plan = Self {
            file: yaml::read(&document)?,
            places: Places::new(document),
        };
        plan.check()?;
        Ok(plan)
    }

    /// Each workload's name and size, or why it has none.
    pub fn sizes(&self, catalog: &Catalog) -> Vec<(&str, Result<u64, Diagnostic>)> {
        let mut sizes = Vec::new();
        for (index, planned) in self.file.workloads.iter().enumerate() {
            let size = self.size(index, catalog).map(|sized| sized.ptu);
            sizes.push((planned.name.as_str(), size));
        }
        sizes
    }

    /// Works the plan out. `today` only decides whether the catalog's figures are old.
    pub fn settle(&self, catalog: &Catalog, today: Date) -> Settlement {
        let mut diagnostics = Vec::new();
        let mut sized = Vec::new();
        for index in 0..self.file.workloads.len() {
            match self.size(index, catalog) {
                Ok(mut workload) => {
                    diagnostics.append(&mut workload.warnings);
                    sized.push(workload);
                }
                Err(refusal) => diagnostics.push(refusal),
            }
        }
        diagnostics.extend(self.unknown_regions(catalog));
        diagnostics.extend(old_figures(&sized, today));

        let mut outcome = None;
        if sized.len() == self.file.workloads.len() {
            let settled = Outcome::of(&self.file, &sized);
            diagnostics.extend(self.missing_prices(&settled));
            outcome = Some(settled);
        }
        Settlement {
            outcome: outcome.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)),
            diagnostics,
        }
    }

    fn size<'a>(
        &'a self,
        index: usize,
        catalog: &'a Catalog,
    ) -> Result<SizedWorkload<'a>, Diagnostic> {
        let planned = &self.file.workloads[index];
        let deployment = planned.deployment;
        let at = |key: &'static str| move |diagnostic| self.about(index, key, diagnostic);

        let offer = Offer::find(catalog, &planned.model).map_err(at("model"))?;
        let terms = offer.terms(deployment).map_err(at("deployment"))?;

        let (needed, cautions) = match planned.traffic() {
            Some(traffic) => {
                let sizing = offer.size(deployment, &traffic.workload, traffic.rpm);
                let sizing = sizing.map_err(at("model"))?;
                (sizing.ptu, sizing.warnings)
            }
            None => (0, offer.cautions(terms)),
        };
        let mut warnings: Vec<Diagnostic> = cautions.into_iter().map(at("model")).collect();

        let ptu = planned.ptu.as_ref().map_or(needed, |ptu| ptu.0);
        terms.admit(ptu).map_err(at("ptu"))?;
        if ptu < needed {
            let message = format!("{ptu} PTUs are planned, but the traffic needs {needed}");
            warnings.push(at("ptu")(Diagnostic::warning(Code::Undersized, message)));
        }

        let doubt = self.check_region(catalog, &offer, planned);
        warnings.extend(doubt.map_err(at("region"))?.map(at("region")));

        Ok(SizedWorkload {
            planned,
            offer,
            ptu,
            minutes: self.file.minutes(planned),
            warnings,
        })
    }

    /// As for one workload, except that the plan may vouch for a region that the catalog lacks.
    fn check_region(
        &self,
        catalog: &Catalog,
        offer: &Offer,
        planned: &PlannedWorkload,
    ) -> Result<Option<Diagnostic>, Diagnostic> {
        let region = &planned.region;
        if self.file.regions.contains(region) && !known_regions(catalog).contains(&region.0) {
            return Ok(Some(offer.unchecked_region(planned.deployment, &region.0)));
        }
        offer.check_region(planned.deployment, &region.0)
    }

    /// Ties a diagnostic of `size` to a key of a workload.
    fn about(&self, index: usize, key: &str, diagnostic: Diagnostic) -> Diagnostic {
        let name = &self.file.workloads[index].name;
        let reworded = Diagnostic {
            message: format!("{name}: {}", diagnostic.message),
            help: diagnostic.help.as_deref().map(options_as_keys),
            ..diagnostic
        };
        reworded.at(self.places.at("workloads").at(index).at(key).value())
    }

    /// An error for each deployment whose overage has no price, in a plan that has prices.
    fn missing_prices(&self, outcome: &Outcome) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for (index, deployed) in outcome.deployments.iter().enumerate() {
            if deployed.hourly_cost.is_none() && !self.file.prices.is_empty() {
                let message = format!(
                    "the plan has no hourly price for {} in {}",
                    deployed.deployment, deployed.region
                );
                let error =
                    Diagnostic::error(Code::NoPrice, message).help("add one under `prices`");
                errors.push(self.about(index, "deployment", error));
            }
        }
        errors
    }

    /// A warning for each price or reservation in a region that nothing else names. It would apply
    /// to nothing, as it does if the region is misspelt.
    fn unknown_regions(&self, catalog: &Catalog) -> Vec<Diagnostic> {
        let file = &self.file;
        let in_use = file.workloads.iter().map(|workload| &workload.region);
        let mut known = known_regions(catalog);
        known.extend(in_use.chain(&file.regions).map(|region| region.0.clone()));

        let mut warnings = Vec::new();
        let mut check = |entry: Place, region: &Option<Region>| {
            let Some(Region(region)) = region.as_ref().filter(|id| !known.contains(&id.0)) else {
                return;
            };
            let message = format!("{} is not a known region", quote(region));
            let otherwise = "a region that is newer than the catalog goes under `regions`";
            let help = suggest(region, known.iter().map(String::as_str), otherwise);
            let warning = Diagnostic::warning(Code::UnknownRegion, message).help(help);
            warnings.push(warning.at(entry.at("region").value()));
        };

        for (index, price) in file.prices.iter().enumerate() {
            check(self.places.at("prices").at(index), &price.region);
        }
        for (index, reservation) in file.reservations.iter().enumerate() {
            if reservation.deployment != Deployment::Global {
                check(
                    self.places.at("reservations").at(index),
                    &reservation.region,
                );
            }
        }
        warnings
    }
}

/// A warning for each set of old figures, however many workloads use it.
fn old_figures(sized: &[SizedWorkload], today: Date) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for SizedWorkload { offer, .. } in sized {
        let ages = [offer.old_figures(today), offer.old_regions(today)];
        for warning in ages.into_iter().flatten() {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
    }
    warnings
}

/// Rewrites `--output-weight` as `output_weight`, and `--context long` as `context: long`.
fn options_as_keys(help: &str) -> String {
    let as_key = |part: &str| match part.strip_prefix("--") {
        Some(option) => option.replace('-', "_").replace(' ', ": "),
        None => part.into(),
    };
    help.split('`').map(as_key).collect::<Vec<_>>().join("`")
}

#[cfg(test)]
mod tests;
