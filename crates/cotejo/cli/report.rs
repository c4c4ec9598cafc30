//! What a command has to say, apart from the format that it says it in.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use cotejo::model::{Code, Diagnostic, Location, Severity};
use serde::Serialize;

use crate::{output, render};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One JSON object, which always has `diagnostics`
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// For a pull request
    Markdown,
}

#[derive(Args, Clone, Copy)]
pub struct Style {
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Show every warning and note in full
    #[arg(short, long)]
    pub verbose: bool,
}

#[derive(Default)]
pub struct Report {
    /// The result in one line.
    pub headline: String,
    /// The result in full, for people.
    pub text: String,
    /// The result for programs.
    pub facts: serde_json::Map<String, serde_json::Value>,
    pub diagnostics: Vec<Diagnostic>,
    /// Codes that `text` sums up, so that they are not also shown one by one.
    pub summed_up: &'static [Code],
    /// Whether warnings get a snippet, as errors do, or only a line.
    pub details_warnings: bool,
    /// Whether the command fails even with no error.
    pub failed: bool,
    /// The project's folder, as CI tools see it. [`Report::seen_from_outside`] sets it.
    pub project: PathBuf,
}

impl Report {
    pub fn fact(mut self, key: &str, value: impl Serialize) -> Self {
        // Only a map with keys that are not strings could fail, and no report has one.
        self.facts
            .insert(key.into(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics
            .iter()
            .filter(|found| found.severity == severity)
            .count()
    }

    /// CI tools take paths from where they run, not from the project's folder.
    pub fn seen_from_outside(mut self, project: &Path, style: Style) -> Self {
        let here = std::env::current_dir().unwrap_or_default();
        let project = project.strip_prefix(here).unwrap_or(project);
        let project = project.strip_prefix(".").unwrap_or(project);
        if !matches!(style.format, Format::Github | Format::Sarif) || project.is_absolute() {
            return self;
        }

        for place in self
            .diagnostics
            .iter_mut()
            .flat_map(|found| &mut found.locations)
        {
            place.path = cotejo::files::shown(&project.join(&*place.path)).into();
        }
        Self {
            project: project.into(),
            ..self
        }
    }

    /// Prints the report, and gives the exit status.
    pub fn finish(self, style: Style) -> Result<ExitCode, Diagnostic> {
        if style.format == Format::Text {
            output::error(&render::text::diagnostics(&self, style.verbose));
        }
        output::print(&self.render(style))?;

        let has_failed = self.failed || self.count(Severity::Error) > 0;
        Ok(u8::from(has_failed).into())
    }

    /// What goes to standard output.
    fn render(&self, style: Style) -> String {
        // Each of GitHub's formats has a limit, so the worst come first.
        let mut shown: Vec<&Diagnostic> = self.diagnostics.iter().collect();
        shown.retain(|found| style.verbose || found.severity != Severity::Note);
        shown.sort_by_key(|found| found.severity);

        let mut headline = self.headline.clone();
        if !headline.is_empty() {
            headline.push('\n');
        }

        match style.format {
            Format::Text => output::harmless(&format!("{}{headline}", self.text)).into_owned(),
            Format::Json => render::json::report(self),
            Format::Github => render::github::annotations(&shown) + &output::harmless(&headline),
            Format::Sarif => {
                let home = cotejo::files::shown(&self.project.join("docs-src/catalog.yaml"));
                render::sarif::log(&shown, &Location::file(&home))
            }
            Format::Markdown => {
                output::harmless(&render::markdown::report(&self.headline, &shown)).into_owned()
            }
        }
    }
}
