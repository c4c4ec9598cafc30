//! `add`: takes in a page.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use cotejo::add::{Added, Request};
use cotejo::compare::learn::Learned;
use cotejo::model::text::{fold, quote, some_of};
use cotejo::model::{Code, Date, Severity, Source};

use super::{Status, locale, pair};
use crate::report::{Report, Style};

#[derive(Args)]
#[command(after_help = "\
Examples:
  cotejo add pagina.md --locale nl --as-of 2026-06-26
  cotejo add seite.html --locale de --label \"Anbieter=ignore\" --name \"Kimi Denken=Kimi K2 Thinking\"")]
pub struct Arguments {
    /// The page
    file: PathBuf,
    /// Its language, such as de or pt-BR
    #[arg(long, value_parser = locale)]
    locale: String,
    /// The date of the revision that it translates; else its own date
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = Source::parse_date)]
    as_of: Option<Date>,
    /// Where `update` can download it from
    #[arg(long)]
    url: Option<String>,
    /// Its file name in the project
    #[arg(long = "as", value_name = "NAME")]
    file_name: Option<String>,
    /// Overwrite a source of the same name
    #[arg(long)]
    replace: bool,
    /// Say what a label stands for: a field, `name` or `ignore`
    #[arg(long, value_name = "LABEL=FIELD", value_parser = pair)]
    label: Vec<(String, String)>,
    /// Say which entity a name means, or in which collection it is new
    #[arg(long, value_name = "PRINTED=ENTITY", value_parser = pair)]
    name: Vec<(String, String)>,
    #[command(flatten)]
    style: Style,
}

impl Arguments {
    pub fn run(self, project: &Path) -> Status {
        let Self {
            file,
            locale,
            as_of,
            url,
            file_name,
            replace,
            label,
            name,
            style,
        } = &self;
        let request = Request {
            file,
            locale,
            as_of: *as_of,
            url: url.as_deref(),
            name: file_name.as_deref(),
            replace: *replace,
            labels: label,
            names: name,
        };
        let Added {
            path,
            learned,
            diagnostics,
        } = cotejo::add::add(project, &request)?;
        let mut report = Report {
            diagnostics,
            summed_up: &[Code::Stale],
            ..Report::default()
        };
        let lines: String = learned
            .iter()
            .filter_map(|(collection, item)| describe(collection, item))
            .collect();
        report.text.extend((!lines.is_empty()).then(|| {
            format!(
                "{}:\n{lines}",
                if path.is_some() {
                    "Learned"
                } else {
                    "Settled so far"
                }
            )
        }));
        let mut seen = HashSet::new();
        let new: Vec<&String> = learned
            .iter()
            .filter_map(|(_, item)| {
                if let Learned::New { name } = item {
                    Some(name)
                } else {
                    None
                }
            })
            // A collection that extends another names the same entities again.
            .filter(|name| seen.insert(fold(name)))
            .collect();
        report.text.extend(
            (!new.is_empty()).then(|| format!("New to the catalog: {}\n", some_of(&new, 30))),
        );
        report.headline = match (&path, report.count(Severity::Error)) {
            (Some(path), 0) => format!("Added {path}. Run `cotejo build` next."),
            (Some(path), _) => {
                format!(
                    "Added {path}. Settle the cells above in curated.yaml, then run `cotejo build`."
                )
            }
            (None, _) => "Nothing was written. Settle the errors above, and run this again.".into(),
        };
        report
            .fact("path", path)
            .fact(
                "learned",
                learned.iter().map(|(_, item)| item).collect::<Vec<_>>(),
            )
            .finish(*style)
    }
}

fn describe(collection: &str, item: &Learned) -> Option<String> {
    let (text, meaning) = match item {
        Learned::Label { label, field } => (label, format!("is {collection}.{field}")),
        Learned::NameLabel { label } => (label, format!("heads the names of {collection}")),
        Learned::Ignored { label } => (label, format!("is left out of {collection}")),
        Learned::Name { printed, name } => (printed, format!("is {name}")),
        Learned::Unit { spelling, unit } => (spelling, format!("is the unit {unit}")),
        Learned::NotApplicable { words } => (words, "means not applicable".into()),
        Learned::New { .. } => return None,
    };
    Some(format!("  {} {meaning}\n", quote(text)))
}
