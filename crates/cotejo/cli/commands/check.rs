//! `check`: the gate.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use cotejo::model::text::{count, some_of};
use cotejo::model::{Catalog, Code, Diagnostic, Severity};
use cotejo::ptu::plan::Plan;
use serde::Serialize;

use super::Status;
use crate::report::{Report, Style};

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

/// A workload whose size the drift changes; a side is null where it cannot be sized.
#[derive(Serialize)]
struct Impact<'a> {
    workload: &'a str,
    old: Option<u64>,
    new: Option<u64>,
    #[serde(skip)]
    refusal: Option<Diagnostic>,
}

impl Arguments {
    pub fn run(self, project: &Path) -> Status {
        let plan = self.plan.as_deref().map(super::plan::read).transpose()?;
        let cotejo::Outcome {
            mut compiled,
            previous,
            changes,
            outdated,
            ..
        } = cotejo::check(project)?;
        let faults = compiled
            .diagnostics
            .iter()
            .filter(|found| found.is_error() && !matches!(found.code, Code::Drift | Code::Outdated))
            .count();
        let impacts = plan
            .as_ref()
            .zip(previous.as_ref())
            .filter(|_| faults == 0)
            .map(|(plan, old)| impacts(plan, old, &compiled.release.catalog));
        compiled.report(impacts.iter().flatten().map(Impact::diagnostic));
        let summed_up: &[Code] = if self.deny.is_some() {
            &[Code::Drift, Code::Outdated, Code::Impact]
        } else {
            &[Code::Drift, Code::Outdated, Code::Impact, Code::Stale]
        };
        let mut report = Report {
            diagnostics: compiled.diagnostics,
            summed_up,
            ..Report::default()
        };
        let with_code = |code| {
            report
                .diagnostics
                .iter()
                .filter(move |found| found.code == code)
        };
        let mut text = String::new();
        for (code, title) in [
            (Code::Drift, "The docs and generated/ disagree"),
            (Code::Impact, "PTUs of the plan's deployments"),
        ] {
            text.extend(with_code(code).next().map(|_| format!("{title}:\n")));
            for found in with_code(code) {
                _ = writeln!(
                    text,
                    "  {}{}",
                    found.message,
                    found
                        .locations
                        .first()
                        .map(|at| format!("  ({at})"))
                        .unwrap_or_default()
                );
            }
        }
        text.extend(
            (impacts.as_ref().is_some_and(Vec::is_empty) && !changes.is_empty())
                .then_some("No deployment of the plan changes size.\n"),
        );
        text.extend((!outdated.is_empty()).then(|| {
            format!(
                "Out of date: {}\n",
                some_of(&outdated, if self.style.verbose { usize::MAX } else { 5 })
            )
        }));
        let (catalog, warnings) = (&compiled.release.catalog, report.count(Severity::Warning));
        let build = super::command_line(project, "build");
        report.failed = self.deny.is_some() && warnings > 0;
        report.headline = match (faults, outdated.len()) {
            (0, 0) => format!(
                "{} {} is up to date, with {}{}.",
                catalog.name,
                catalog.version,
                count(warnings, "warning"),
                if report.failed {
                    ", which are denied"
                } else {
                    ""
                }
            ),
            (0, files) => format!(
                "{} and {} out of date. If that is right, run `{build}`.",
                count(changes.len(), "change"),
                count(files, "file")
            ),
            _ => format!("{} in the docs.", count(faults, "error")),
        };
        let report = Report { text, ..report }
            .fact("version", &catalog.version)
            .fact("changes", &changes)
            .fact("outdated", outdated);
        report
            .fact("impacts", impacts.unwrap_or_default())
            .seen_from_outside(project, self.style)
            .finish(self.style)
    }
}

fn impacts<'a>(plan: &'a Plan, old: &Catalog, new: &Catalog) -> Vec<Impact<'a>> {
    let pairs = plan.sizes(old).into_iter().zip(plan.sizes(new));
    let impacts = pairs.map(|((workload, old), (_, new))| Impact {
        workload,
        old: old.ok(),
        new: new.as_ref().ok().copied(),
        refusal: new.err(),
    });
    impacts
        .filter(|impact| impact.old != impact.new || impact.new.is_none())
        .collect()
}

impl Impact<'_> {
    fn diagnostic(&self) -> Diagnostic {
        let old = self.old.map_or("no size".into(), |ptu| ptu.to_string());
        let why = self
            .refusal
            .as_ref()
            .map(|refusal| refusal.message.trim_start_matches(self.workload));
        let new = self.new.map_or_else(
            || format!("no size{}", why.unwrap_or_default()),
            |ptu| ptu.to_string(),
        );
        Diagnostic::warning(Code::Impact, format!("{}: {old} to {new}", self.workload))
    }
}
