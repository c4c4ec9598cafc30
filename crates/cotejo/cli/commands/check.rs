//! `check`: the gate for CI.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use cotejo::Outcome;
use cotejo::model::text::{count, some_of};
use cotejo::model::{Catalog, Code, Diagnostic, Severity};
use cotejo::ptu::plan::Plan;
use serde::Serialize;

use super::Status;
use super::figures::Census;
use crate::report::{Report, Style};

/// The outdated files that are named, unless the report is verbose.
const MOST_FILES: usize = 5;

#[derive(Args)]
#[command(after_help = "\
Examples:
  cotejo check
  cotejo check --format github --deny warnings
  cotejo check --plan examples/plan.yaml")]
pub struct Arguments {
    /// Also fail on these
    #[arg(long, value_enum)]
    deny: Option<Denied>,
    /// Show what the drift does to the deployments of this plan
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
}

#[derive(Clone, Copy, ValueEnum)]
enum Denied {
    Warnings,
}

impl Arguments {
    pub fn run(self, project: &Path) -> Status {
        let plan = self.plan.as_deref().map(super::plan::read).transpose()?;
        let Outcome {
            mut compiled,
            previous,
            changes,
            outdated,
            ..
        } = cotejo::check(project)?;

        let is_fault = |found: &&Diagnostic| {
            found.is_error() && !matches!(found.code, Code::Drift | Code::Outdated)
        };
        let faults = compiled.diagnostics.iter().filter(is_fault).count();
        let impacts = match (&plan, &previous) {
            (Some(plan), Some(old)) if faults == 0 => {
                Some(impacts(plan, old, &compiled.release.catalog))
            }
            _ => None,
        };
        compiled.report(impacts.iter().flatten().map(Impact::diagnostic));

        let mut report = Report {
            diagnostics: std::mem::take(&mut compiled.diagnostics),
            summed_up: match self.deny {
                Some(Denied::Warnings) => &[Code::Drift, Code::Outdated, Code::Impact],
                None => &[Code::Drift, Code::Outdated, Code::Impact, Code::Stale],
            },
            ..Report::default()
        };
        report.text += &section(&report, Code::Drift, "The docs and generated/ disagree");
        report.text += &section(&report, Code::Impact, "PTUs of the plan's deployments");
        if impacts.as_ref().is_some_and(Vec::is_empty) && !changes.is_empty() {
            report.text += "No deployment of the plan changes size.\n";
        }
        if !outdated.is_empty() {
            let most = if self.style.verbose {
                usize::MAX
            } else {
                MOST_FILES
            };
            report.text += &format!("Out of date: {}\n", some_of(&outdated, most));
        }

        let catalog = &compiled.release.catalog;
        let warnings = report.count(Severity::Warning);
        report.failed = self.deny.is_some() && warnings > 0;
        report.headline = if faults > 0 {
            format!("{} in the docs.", count(faults, "error"))
        } else if !outdated.is_empty() {
            format!(
                "{} and {} out of date. If that is right, run `{}`.",
                count(changes.len(), "change"),
                count(outdated.len(), "file"),
                super::command_line(project, "build")
            )
        } else {
            let denied = if report.failed {
                ", which are denied"
            } else {
                ""
            };
            let warnings = count(warnings, "warning");
            format!(
                "{} {} is up to date, with {warnings}{denied}.",
                catalog.name, catalog.version
            )
        };

        let report = report
            .fact("version", &catalog.version)
            .fact("changes", &changes)
            .fact("outdated", outdated)
            .fact("impacts", impacts.unwrap_or_default())
            .fact("figures", Census::of(&compiled.figures));

        super::leave_to_the_system((compiled, previous));
        report
            .seen_from_outside(project, self.style)
            .finish(self.style)
    }
}

/// A title above one line for each diagnostic of a code, or nothing if there is none.
fn section(report: &Report, code: Code, title: &str) -> String {
    let mut lines = String::new();
    for found in report.diagnostics.iter().filter(|found| found.code == code) {
        lines += &format!(
            "  {}\n",
            super::with_place(&found.message, found.locations.first())
        );
    }
    if lines.is_empty() {
        lines
    } else {
        format!("{title}:\n{lines}")
    }
}

/// A workload whose size the drift changes; a side is null where it cannot be sized.
#[derive(Serialize)]
struct Impact<'a> {
    workload: &'a str,
    old: Option<u64>,
    new: Option<u64>,
    #[serde(skip)]
    refusal: Option<Diagnostic>,
}

fn impacts<'a>(plan: &'a Plan, old: &Catalog, new: &Catalog) -> Vec<Impact<'a>> {
    let mut impacts = Vec::new();
    for ((workload, before), (_, after)) in plan.sizes(old).into_iter().zip(plan.sizes(new)) {
        let impact = Impact {
            workload,
            old: before.ok(),
            new: after.as_ref().ok().copied(),
            refusal: after.err(),
        };
        if impact.old != impact.new || impact.new.is_none() {
            impacts.push(impact);
        }
    }
    impacts
}

impl Impact<'_> {
    fn diagnostic(&self) -> Diagnostic {
        let size = |ptu: Option<u64>| ptu.map_or("no size".into(), |ptu| ptu.to_string());
        let mut message = format!(
            "{}: {} to {}",
            self.workload,
            size(self.old),
            size(self.new)
        );
        if let Some(refusal) = &self.refusal {
            message += refusal.message.trim_start_matches(self.workload);
        }
        Diagnostic::warning(Code::Impact, message)
    }
}
