//! `build` and `release`: a summary that fits one screen.

use std::fmt::Write;
use std::path::Path;

use clap::Args;
use cotejo::Outcome;
use cotejo::model::text::{count, some_of};
use cotejo::model::{Code, Release, Rule, Severity, Stance, Status as Listing};
use indexmap::IndexMap;

use super::{Status, list_changes};
use crate::report::{Report, Style};

/// The most lines that one part of the summary takes, unless it is verbose.
const MOST_LINES: usize = 10;

#[derive(Args)]
#[command(after_help = "\
Examples:
  cotejo build
  cotejo -C examples/parcels build --verbose
  cotejo release")]
pub struct Arguments {
    #[command(flatten)]
    style: Style,
}

impl Arguments {
    pub fn report(self, outcome: Outcome, project: &Path, is_release: bool) -> Status {
        let Outcome {
            compiled,
            changes,
            outdated,
            released,
            ..
        } = outcome;
        let (is_sound, catalog) = (compiled.is_sound(), &compiled.release.catalog);
        let most = if self.style.verbose {
            usize::MAX
        } else {
            MOST_LINES
        };
        let mut report = Report {
            diagnostics: compiled.diagnostics,
            summed_up: &[Code::Stale],
            ..Report::default()
        };
        let written = if outdated.is_empty() {
            "generated/ was up to date".into()
        } else {
            format!("{} written", count(outdated.len(), "file"))
        };
        report.headline = match (is_sound, is_release, released) {
            (false, ..) => format!(
                "{}; nothing was written.",
                count(report.count(Severity::Error), "error")
            ),
            (_, false, _) => format!("Built {} {}; {written}.", catalog.name, catalog.version),
            (_, true, true) => format!("Released {} {}; {written}.", catalog.name, catalog.version),
            (_, true, false) => format!(
                "{} {} is already released; {written}.",
                catalog.name, catalog.version
            ),
        };
        if is_sound {
            let repairs = |code| {
                report
                    .diagnostics
                    .iter()
                    .filter(|found| found.code == code)
                    .count()
            };
            let (repaired, renamed) = (
                count(repairs(Code::Repaired), "repair"),
                count(repairs(Code::OtherName), "other name"),
            );
            report.text = format!(
                "{}Read with {repaired} and {renamed}; --verbose shows each.\n{}",
                contents(&compiled.release, most),
                stale(&compiled.release, most)
            );
            if !changes.is_empty() {
                _ = write!(
                    report.text,
                    "{}:\n{}",
                    count(changes.len(), "change"),
                    list_changes(&changes, most)
                );
            }
        }
        report
            .fact("version", &catalog.version)
            .fact("changes", changes)
            .fact("written", outdated)
            .seen_from_outside(project, self.style)
            .finish(self.style)
    }
}

fn contents(Release { catalog, .. }: &Release, most: usize) -> String {
    let sources: Vec<&str> = catalog
        .sources
        .iter()
        .map(|source| source.path.as_str())
        .collect();
    let filled = catalog
        .collections
        .iter()
        .filter(|(_, records)| !records.is_empty());
    let sizes = filled.map(|(name, records)| {
        match records
            .values()
            .filter(|record| record.status == Listing::Unlisted)
            .count()
        {
            0 => format!("{name} {}", records.len()),
            unlisted => format!("{name} {} ({unlisted} unlisted)", records.len()),
        }
    });
    format!(
        "Sources: {}\nRecords: {}\n",
        some_of(&sources, most / 2),
        some_of(&sizes.collect::<Vec<_>>(), most)
    )
}

/// The stale values by page, with a line for each entity.
fn stale(
    Release {
        catalog,
        provenance,
    }: &Release,
    most: usize,
) -> String {
    let mut pages: IndexMap<&str, IndexMap<&str, Vec<String>>> = catalog
        .sources
        .iter()
        .map(|source| (source.path.as_str(), IndexMap::new()))
        .collect();
    for (record, trail) in catalog
        .collections
        .values()
        .zip(provenance.values())
        .flat_map(|(records, trails)| records.values().zip(trails.values()))
    {
        for (field, decision) in trail
            .fields
            .iter()
            .filter(|(_, decision)| !matches!(decision.rule, Rule::LastRelease | Rule::NotCarried))
        {
            for witness in decision
                .sources
                .iter()
                .filter(|witness| witness.stance == Stance::Stale)
            {
                let [old, new] =
                    [witness.value.as_ref(), record.values.get(field)].map(cotejo::model::stated);
                pages
                    .entry(&witness.source)
                    .or_default()
                    .entry(&record.name)
                    .or_default()
                    .push(format!("{field} {old} → {new}"));
            }
        }
    }
    pages.retain(|_, entities| !entities.is_empty());
    let (mut text, share) = (String::new(), most / pages.len().max(1));
    for (path, entities) in pages {
        let width = entities
            .keys()
            .take(share)
            .map(|name| name.chars().count())
            .max()
            .unwrap_or(0);
        _ = writeln!(
            text,
            "{} in {path}:",
            count(entities.values().map(Vec::len).sum(), "stale value")
        );
        entities.iter().take(share).for_each(|(name, values)| {
            _ = writeln!(text, "  {name:width$}  {}", values.join(", "))
        });
        if entities.len() > share {
            _ = writeln!(
                text,
                "  and those of {} more; see generated/discrepancies.md",
                entities.len() - share
            );
        }
    }
    text
}
