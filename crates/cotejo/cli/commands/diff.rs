//! `diff`: two catalogs, versions, pages or tables.

use std::path::Path;

use clap::Args;
use cotejo::Project;
use cotejo::model::text::{count, some_of};
use cotejo::model::{Catalog, Change, ChangeKind, Code, Diagnostic, Severity, Version, limits};
use cotejo::reconcile::{Compiled, Coverage, changes};

use super::Status;
use crate::report::{Format, Report, Style};

#[derive(Args)]
#[command(after_help = "\
Examples:
  cotejo diff 1.0.0 generated/catalog.json
  cotejo diff docs-src/es/sizing.md new-page.html
  cotejo diff ours.csv generated/catalog.json")]
pub struct Arguments {
    /// A catalog file, a released version, or a page or CSV to read by the project's schema
    old: String,
    /// The same
    new: String,
    #[command(flatten)]
    style: Style,
}

enum Side {
    Whole(Box<Catalog>),
    Page(Box<Compiled>),
}

impl Side {
    fn read(name: &str, project: &Path) -> Result<Self, Diagnostic> {
        let path = Path::new(name);
        if let Some(version) = name
            .trim_start_matches('v')
            .parse::<Version>()
            .ok()
            .filter(|_| !path.exists())
        {
            let project = Project::open(project)?;
            let released = project
                .released()
                .find(|catalog| catalog.version == version)
                .cloned();
            return released.map(Box::new).map(Self::Whole).ok_or_else(|| {
                let versions: Vec<String> = project
                    .released()
                    .map(|catalog| catalog.version.to_string())
                    .collect();
                let help = if versions.is_empty() {
                    "nothing is released yet".into()
                } else {
                    format!("the releases are {}", some_of(&versions, 20))
                };
                Diagnostic::error(Code::Usage, format!("there is no release {version}"))
                    .help(help + "; a draft is in generated/catalog.json")
            });
        }
        if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        {
            return Catalog::read(&cotejo::files::read_text(path, name, limits::STORED_BYTES)?)
                .map(Box::new)
                .map(Self::Whole);
        }
        let mut compiled = Project::open(project)?.compile_alone(path)?;
        // People's own tables have columns of their own; a date does not matter to a page that stands alone.
        let is_own_table = cotejo::parser::Format::of(name)? == cotejo::parser::Format::Csv;
        compiled
            .diagnostics
            .retain(|found| found.code != Code::PageDate);
        for found in compiled
            .diagnostics
            .iter_mut()
            .filter(|found| is_own_table && found.code == Code::UnknownLabel)
        {
            (found.severity, found.message) = (
                Severity::Warning,
                format!("{}, so it is not compared", found.message),
            );
        }
        Ok(Self::Page(compiled.into()))
    }

    fn catalog(&self) -> &Catalog {
        match self {
            Self::Whole(catalog) => catalog,
            Self::Page(compiled) => &compiled.release.catalog,
        }
    }

    fn page(&self) -> Option<&Compiled> {
        if let Self::Page(compiled) = self {
            Some(compiled)
        } else {
            None
        }
    }
}

impl Arguments {
    pub fn run(self, project: &Path) -> Status {
        let (old, new) = (
            Side::read(&self.old, project)?,
            Side::read(&self.new, project)?,
        );
        let pages = || [&new, &old].into_iter().filter_map(Side::page);
        let coverage = if pages().next().is_some() {
            Coverage::Partial
        } else {
            Coverage::Whole
        };
        let changes = changes(
            &rekeyed(old.catalog(), new.catalog()),
            new.catalog(),
            coverage,
        );
        let mut report = Report {
            diagnostics: pages().flat_map(|page| page.diagnostics.clone()).collect(),
            failed: !changes.is_empty(),
            ..Report::default()
        };
        let is_lone = |change: &&Change| coverage == Coverage::Partial && change.field().is_none();
        let places = |change: &Change| {
            pages()
                .filter_map(|page| {
                    page.locations(&change.collection, &change.entity, change.field())
                        .into_iter()
                        .next()
                })
                .collect::<Vec<_>>()
        };
        for change in changes.iter().filter(|change| !is_lone(change)) {
            report.text += &format!(
                "{change}{}\n",
                places(change)
                    .first()
                    .map(|at| format!("  ({at})"))
                    .unwrap_or_default()
            );
        }
        for (kind, side) in [
            (ChangeKind::Removed, &self.old),
            (ChangeKind::Added, &self.new),
        ] {
            let keys: Vec<&str> = changes
                .iter()
                .filter(is_lone)
                .filter(|change| change.kind == kind)
                .map(|change| change.entity.as_str())
                .collect();
            report.text.extend(
                (!keys.is_empty()).then(|| format!("Only in {side}: {}\n", keys.join(", "))),
            );
        }
        if !matches!(self.style.format, Format::Text | Format::Json) {
            report.diagnostics.extend(changes.iter().map(|change| {
                Diagnostic::warning(Code::Drift, change.to_string()).at_all(places(change))
            }));
        }
        report.headline = match (report.count(Severity::Error), changes.len()) {
            (0, 0) => "No differences.".into(),
            (0, found) => format!("{}.", count(found, "difference")),
            (errors, found) => {
                format!(
                    "{} in what could be read; {}.",
                    count(found, "difference"),
                    count(errors, "error")
                )
            }
        };
        report.fact("changes", changes).finish(self.style)
    }
}

/// A page alone keys an entity by its own spelling, so each record takes the key that the other side has for it.
fn rekeyed(catalog: &Catalog, other: &Catalog) -> Catalog {
    let mut catalog = catalog.clone();
    for (collection, records) in &mut catalog.collections {
        let Some(theirs) = other.collections.get(collection) else {
            continue;
        };
        let unmatched = theirs.iter().filter(|(key, _)| !records.contains_key(*key));
        let mut keys: std::collections::HashMap<String, &String> = unmatched
            .map(|(key, record)| (cotejo::model::text::fold(&record.name), key))
            .collect();
        let renamed = std::mem::take(records).into_iter().map(|(key, record)| {
            (
                keys.remove(&cotejo::model::text::fold(&record.name))
                    .cloned()
                    .unwrap_or(key),
                record,
            )
        });
        *records = renamed.collect();
    }
    catalog
}
