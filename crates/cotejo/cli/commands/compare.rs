//! `compare`: translated trees against each other.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use cotejo::compare::{Baseline, Comparer};
use cotejo::files;
use cotejo::model::text::count;
use cotejo::model::{Code, Diagnostic, Severity, Vocabulary, limits, yaml};
use cotejo::parser::Lexicon;
use cotejo::translations::{Selection, Translations, Tree};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Status, locale};
use crate::render;
use crate::report::{Report, Style};

#[derive(Args)]
#[command(after_help = "\
Examples:
  cotejo compare en=docs/en es=docs/es --source en
  cotejo compare docs --html report.html            docs/es/a.md or docs/a.es.md
  cotejo compare docs --write-baseline known.json   then, in CI:
  cotejo compare docs --baseline known.json --format github")]
pub struct Arguments {
    /// A page or folder for each language, or one folder that is laid out by language
    #[arg(value_name = "LOCALE=PATH", value_parser = tree, required = true)]
    trees: Vec<Tree>,
    /// The language of the original, so that findings say which side is off
    #[arg(long, value_name = "LOCALE", value_parser = locale)]
    source: Option<String>,
    #[command(flatten)]
    globs: Globs,
    /// Leave out the findings that this file holds
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record today's findings in this file, and pass
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    /// Also write a report with the tables side by side
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
}

#[derive(Args)]
pub struct Globs {
    /// Take only pages whose path matches
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// Leave out pages whose path matches
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
}

impl Globs {
    pub fn find(&self, trees: &[Tree], source: Option<&str>) -> Result<Translations, Diagnostic> {
        Translations::find(
            trees,
            &Selection::new(&self.include, &self.exclude, source)?,
        )
    }
}

pub fn tree(text: &str) -> Result<Tree, String> {
    match text.split_once('=').filter(|_| !Path::new(text).exists()) {
        Some((code, path)) => Ok(Tree {
            locale: Some(locale(code)?),
            path: path.into(),
        }),
        None => Ok(Tree {
            locale: None,
            path: text.into(),
        }),
    }
}

impl Arguments {
    pub fn run(self, project: &Path) -> Status {
        let translations = self.globs.find(&self.trees, self.source.as_deref())?;
        let locales = translations.locales.join(", ");
        if translations.locales.len() < 2
            || self
                .source
                .as_ref()
                .is_some_and(|source| !translations.locales.contains(source))
        {
            let found = if locales.is_empty() { "none" } else { &locales };
            return Err(Diagnostic::error(
                Code::Usage,
                format!("comparing needs two languages, the source among them; found: {found}"),
            )
            .help("name each as LOCALE=PATH"));
        }
        let read = |path: &Path, limit| files::read_text(path, &files::shown(path), limit);
        let baseline = self
            .baseline
            .as_deref()
            .map(|path| Baseline::read(&read(path, limits::STORED_BYTES)?))
            .transpose()?
            .unwrap_or_default();
        let vocabulary =
            Some(project.join("docs-src/vocabulary.yaml")).filter(|path| path.exists());
        let vocabulary: Vocabulary = vocabulary
            .map(|path| yaml::read(&read(&path, limits::CONFIG_BYTES)?))
            .transpose()?
            .unwrap_or_default();
        let comparer = Comparer {
            lexicon: &Lexicon::built_in().with(&vocabulary.words),
            source: self.source.as_deref(),
        };
        // The bar draws itself only on a terminal.
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} pages")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(translations.pages.len() as u64).with_style(style);
        let pages = translations.compare(comparer, &baseline, self.html.is_some(), &|| bar.inc(1));
        bar.finish_and_clear();

        let (known, tables) = pages.iter().fold((0, 0), |(known, tables), page| {
            (known + page.known.len(), tables + page.tables)
        });
        let (mut report, mut recorded, mut exhibits) = (
            Report {
                details_warnings: true,
                ..Report::default()
            },
            Baseline::default(),
            Vec::new(),
        );
        for (copies, page) in translations.pages.iter().zip(pages) {
            recorded.record(
                &copies.name,
                page.findings
                    .iter()
                    .filter(|_| self.write_baseline.is_some()),
            );
            report.diagnostics.extend(
                page.problems
                    .into_iter()
                    .chain(page.findings.into_iter().map(|finding| finding.diagnostic)),
            );
            exhibits.extend(
                page.exhibits
                    .into_iter()
                    .map(|exhibit| (copies.name.as_str(), exhibit)),
            );
        }
        report.diagnostics.sort_by_key(|found| found.severity);
        let mut kinds: BTreeMap<&str, usize> = BTreeMap::new();
        report
            .diagnostics
            .iter()
            .filter(|found| found.severity != Severity::Note)
            .for_each(|found| *kinds.entry(found.code.name()).or_default() += 1);
        report.text = kinds
            .iter()
            .map(|(code, found)| format!("{found:6}  {code}\n"))
            .collect();
        let tally = [Severity::Error, Severity::Warning, Severity::Note]
            .map(|severity| count(report.count(severity), severity.name()))
            .join(", ");
        report.headline = format!(
            "Compared {} with {} in {locales}: {tally}.",
            count(translations.pages.len(), "page"),
            count(tables, "table")
        );
        report.headline.extend(self.baseline.is_some().then(|| {
            format!(
                " The baseline holds {known} more, and {} that are gone.",
                baseline.count() - known
            )
        }));
        if let Some(path) = &self.html {
            let others: Vec<&Diagnostic> = report
                .diagnostics
                .iter()
                .filter(|found| found.is_error() || found.code == Code::MissingPage)
                .collect();
            files::replace(
                path,
                render::html::report(&report.headline, &others, &exhibits).as_bytes(),
            )?;
        }
        if let Some(path) = &self.write_baseline {
            files::replace(path, render::json::pretty(&recorded).as_bytes())?;
            report.diagnostics.retain(Diagnostic::is_error);
            report.headline += &format!(
                " Recorded {} in {}.",
                count(recorded.count(), "finding"),
                files::shown(path)
            );
        }
        report.failed = report.count(Severity::Warning) > 0;
        report
            .fact("locales", &translations.locales)
            .fact("pages", translations.pages.len())
            .fact("tables", tables)
            .fact("in_baseline", known)
            .finish(self.style)
    }
}
