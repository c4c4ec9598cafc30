//! `compare`: translated trees against each other.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use cotejo::compare::{Baseline, Comparer};
use cotejo::files;
use cotejo::model::text::count;
use cotejo::model::{Code, Diagnostic, Document, Severity, Source, Vocabulary, limits, yaml};
use cotejo::translations::{Compared, Selection, Translations, Tree};
use indicatif::{ProgressBar, ProgressStyle};

use super::Status;
use crate::render::{self, html};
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
    #[arg(long, value_name = "LOCALE", value_parser = Source::parse_locale)]
    source: Option<String>,
    #[command(flatten)]
    globs: Globs,
    /// Leave out the findings that this file holds
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record today's findings in this file, and pass
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    /// Also write a report with the differing cells side by side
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

/// Reads `LOCALE=PATH`, or a path alone.
pub fn tree(text: &str) -> Result<Tree, String> {
    match text.split_once('=').filter(|_| !Path::new(text).exists()) {
        Some((code, path)) => Ok(Tree {
            locale: Some(Source::parse_locale(code)?),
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
        let translations = self.translations(project)?;
        let baseline = match &self.baseline {
            Some(path) => Baseline::read(&read(path, limits::STORED_BYTES)?)?,
            None => Baseline::default(),
        };
        let pages = self.compare(&translations, &baseline);

        let mut general = translations.problems.clone();
        general.extend(translations.unknown_languages());
        let mut report = Report {
            details_warnings: true,
            ..Report::default()
        };
        let findings = pages.iter().flat_map(|page| &page.findings);
        report.diagnostics.extend(general.iter().cloned());
        report
            .diagnostics
            .extend(findings.map(|finding| finding.diagnostic.clone()));
        report.diagnostics.sort_by_key(html::rank);

        let tables: usize = pages.iter().map(|page| page.tables).sum();
        let known: usize = pages.iter().map(|page| page.known).sum();
        report.text = self.summary(&report.diagnostics);
        report.headline = headline(&report, &translations, tables);
        if self.baseline.is_some() {
            let gone = baseline.count() - known;
            report.headline +=
                &format!(" The baseline holds {known} more, and {gone} that are gone.");
        }

        if let Some(path) = &self.html {
            let page = html::report(&report.headline, &translations, general, &pages)?;
            files::replace(path, page.as_bytes())?;
        }
        if let Some(path) = &self.write_baseline {
            let recorded = count(write_baseline(path, &translations, &pages)?, "finding");
            report.headline += &format!(" Recorded {recorded} in {}.", files::shown(path));
            report.diagnostics.retain(Diagnostic::is_error);
        }

        report.failed = report.count(Severity::Warning) > 0;
        report
            .fact("locales", &translations.locales)
            .fact("pages", translations.pages.len())
            .fact("tables", tables)
            .fact("in_baseline", known)
            .finish(self.style)
    }

    /// The pages to compare, read with the project's words if there is a project.
    fn translations(&self, project: &Path) -> Result<Translations, Diagnostic> {
        let mut translations = self.globs.find(&self.trees, self.source.as_deref())?;

        let locales = &translations.locales;
        let lacks_source = self
            .source
            .as_ref()
            .is_some_and(|source| !locales.contains(source));
        if locales.len() < 2 || lacks_source {
            let found = if locales.is_empty() {
                "none".into()
            } else {
                locales.join(", ")
            };
            let message =
                format!("comparing needs two languages, the source among them; found: {found}");
            return Err(Diagnostic::error(Code::Usage, message).help("name each as LOCALE=PATH"));
        }

        let path = project.join("docs-src/vocabulary.yaml");
        if path.exists() {
            let vocabulary: Vocabulary = yaml::read(&read(&path, limits::CONFIG_BYTES)?)?;
            translations.add_words(&vocabulary.words);
        }
        Ok(translations)
    }

    fn compare(&self, translations: &Translations, baseline: &Baseline) -> Vec<Compared> {
        let comparer = Comparer {
            source: self.source.as_deref(),
            wants_exhibits: self.html.is_some(),
        };

        // The bar draws itself only on a terminal.
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} pages")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(translations.pages.len() as u64).with_style(style);
        let pages = translations.compare(comparer, baseline, &|| bar.inc(1));
        bar.finish_and_clear();
        pages
    }

    /// A count of each kind of error and warning, and the languages that are only half understood.
    fn summary(&self, diagnostics: &[Diagnostic]) -> String {
        let mut kinds: BTreeMap<&str, usize> = BTreeMap::new();
        let mut caveats = String::new();
        for found in diagnostics {
            if found.severity != Severity::Note {
                *kinds.entry(found.code.name()).or_default() += 1;
            } else if found.code == Code::UnknownLanguage && !self.style.verbose {
                caveats += &format!("note[{}]: {}\n", found.code, found.message);
            }
        }

        let lines = kinds
            .iter()
            .map(|(code, number)| format!("{number:6}  {code}\n"));
        caveats + &lines.collect::<String>()
    }
}

fn read(path: &Path, limit: usize) -> Result<Document, Diagnostic> {
    files::read_text(path, &files::shown(path), limit)
}

fn headline(report: &Report, translations: &Translations, tables: usize) -> String {
    let severities = [Severity::Error, Severity::Warning, Severity::Note];
    format!(
        "Compared {} with {} in {}: {}.",
        count(translations.pages.len(), "page"),
        count(tables, "table"),
        translations.locales.join(", "),
        severities
            .map(|severity| count(report.count(severity), severity.name()))
            .join(", "),
    )
}

/// Records the findings, and gives their number.
fn write_baseline(
    path: &Path,
    translations: &Translations,
    pages: &[Compared],
) -> Result<usize, Diagnostic> {
    let mut baseline = Baseline::default();
    for (copies, page) in translations.pages.iter().zip(pages) {
        baseline.record(&copies.name, &page.findings);
    }
    files::replace(path, render::json::pretty(&baseline).as_bytes())?;
    Ok(baseline.count())
}
