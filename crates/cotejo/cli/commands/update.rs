//! `update`: downloads the sources again.

use std::path::Path;
use std::time::Duration;

use clap::Args;
use cotejo::model::text::count;
use cotejo::model::{Date, Source};
use cotejo::update::{Fate, Updated};
use serde_json::json;

use super::{Status, list_changes};
use crate::download::Downloader;
use crate::report::{Report, Style};

#[derive(Args)]
#[command(after_help = "\
Examples:
  cotejo update
  cotejo update it/sizing.html --as-of 2026-11-18

HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY are honoured.")]
pub struct Arguments {
    /// Only these sources, by their paths in sources.yaml
    sources: Vec<String>,
    /// The date of the revision, for pages whose figures changed
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = Source::parse_date)]
    as_of: Option<Date>,
    /// Seconds to allow each attempt
    #[arg(long, value_name = "SECONDS", default_value_t = 15, value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
    #[command(flatten)]
    style: Style,
}

impl Arguments {
    pub fn run(self, project: &Path) -> Status {
        let downloader = Downloader::new(Duration::from_secs(self.timeout));
        let Updated {
            sources,
            changes,
            diagnostics,
        } = cotejo::update::update(project, &self.sources, self.as_of, &|url| {
            downloader.get(url)
        })?;
        let mut report = Report {
            diagnostics,
            ..Report::default()
        };
        for (path, fate) in &sources {
            let outcome = match fate {
                Fate::Unchanged => "unchanged",
                Fate::Updated => "updated",
                Fate::Kept => "kept as it was",
            };
            report.text += &format!("{path}: {outcome}\n");
        }
        if !changes.is_empty() {
            report.text += &format!(
                "{}:\n{}",
                count(changes.len(), "change"),
                list_changes(&changes, if self.style.verbose { usize::MAX } else { 20 })
            );
        }
        report.headline = match sources
            .iter()
            .filter(|(_, fate)| *fate == Fate::Updated)
            .count()
        {
            _ if sources.is_empty() => "No source has a `url` in docs-src/sources.yaml.".into(),
            0 => "No source was replaced.".into(),
            updated => format!(
                "{} updated. Run `cotejo build` next.",
                count(updated, "source")
            ),
        };
        let sources: Vec<_> = sources
            .iter()
            .map(|(path, fate)| json!({ "path": path, "outcome": fate }))
            .collect();
        report
            .fact("sources", sources)
            .fact("changes", changes)
            .seen_from_outside(project, self.style)
            .finish(self.style)
    }
}
