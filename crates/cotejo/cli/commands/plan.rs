//! `plan`: many workloads, their quota, and their cost.

use std::path::{Path, PathBuf};

use clap::Args;
use cotejo::files;
use cotejo::model::{Diagnostic, Exact, limits};
use cotejo::ptu::plan::{Outcome, Plan};

use super::Status;
use crate::grid::{grid, grouped};
use crate::report::{Report, Style};

#[derive(Args)]
#[command(after_help = "\
Examples:
  cotejo plan examples/plan.yaml
  cotejo plan ours.yaml --format json")]
pub struct Arguments {
    /// A YAML file of workloads, prices and reservations
    file: PathBuf,
    #[command(flatten)]
    style: Style,
}

pub fn read(path: &Path) -> Result<Plan, Diagnostic> {
    Plan::read(files::read_text(
        path,
        &files::shown(path),
        limits::CONFIG_BYTES,
    )?)
}

impl Arguments {
    pub fn run(self, project: &Path) -> Status {
        let plan = read(&self.file)?;
        let catalog = match super::size::catalog(project)? {
            Ok(catalog) => catalog,
            Err(errors) => return errors.finish(self.style),
        };
        let (outcome, diagnostics) = plan.settle(&catalog);
        let mut report = Report {
            diagnostics,
            ..Report::default()
        };
        if let Some(outcome) = outcome {
            let (hours, currency) = (
                grouped(outcome.hours),
                outcome
                    .currency
                    .as_deref()
                    .map(|currency| format!(" {currency}"))
                    .unwrap_or_default(),
            );
            let cost = outcome.cost.as_ref().map(|cost| {
                let [reserved, hourly, total] =
                    [cost.reserved, cost.hourly, cost.total].map(|amount| money(Some(amount)));
                format!(
                    "Cost over {hours} h: {reserved} reserved + {hourly} hourly = {total}{currency}"
                )
            });
            report.headline = format!(
                "{} (catalog {}).",
                cost.unwrap_or("No cost, since the plan has no prices".into()),
                catalog.version
            );
            report.text = tables(&outcome);
            report.facts = serde_json::json!(outcome)
                .as_object()
                .cloned()
                .unwrap_or_default();
        }
        report.fact("version", &catalog.version).finish(self.style)
    }
}

fn money(amount: Option<Exact>) -> String {
    amount.map_or("—".into(), |amount| grouped(format!("{:.2}", amount.0)))
}

fn tables(outcome: &Outcome) -> String {
    let table = |header: &[&str], rows: Vec<Vec<String>>| {
        let header = header.iter().map(|&label| label.into()).collect();
        if rows.is_empty() {
            String::new()
        } else {
            grid(&[vec![header], rows].concat()) + "\n"
        }
    };
    let deployments = outcome.deployments.iter().map(|one| {
        let names = [
            one.name.clone(),
            one.model.clone(),
            one.deployment.to_string(),
            one.region.clone(),
            grouped(one.ptu),
        ];
        [
            &names[..],
            &[one.covered_ptu_hours, one.overage_ptu_hours].map(grouped),
            &[money(one.hourly_cost)],
        ]
        .concat()
    });
    let quota = outcome.quota.iter().map(|one| {
        vec![
            one.subscription.clone(),
            one.region.clone(),
            one.deployment.to_string(),
            grouped(one.ptu),
        ]
    });
    let reservations = outcome.reservations.iter().map(|one| {
        vec![
            one.name.clone(),
            one.scope.clone(),
            grouped(one.ptu),
            grouped(one.used_ptu_hours),
            grouped(one.unused_ptu_hours),
            money(one.cost),
        ]
    });
    table(
        &[
            "Workload",
            "Model",
            "Type",
            "Region",
            "PTU",
            "Covered PTU·h",
            "Overage PTU·h",
            "Overage cost",
        ],
        deployments.collect(),
    ) + &table(
        &["Subscription", "Region", "Type", "Quota needed"],
        quota.collect(),
    ) + &table(
        &[
            "Reservation",
            "Scope",
            "PTU",
            "Used PTU·h",
            "Unused PTU·h",
            "Cost",
        ],
        reservations.collect(),
    )
}
