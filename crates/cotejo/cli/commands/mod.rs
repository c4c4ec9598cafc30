//! The commands.

mod add;
mod build;
mod check;
mod compare;
mod completions;
mod diff;
mod explain;
mod extract;
mod init;
mod plan;
mod size;
mod update;

use std::path::Path;
use std::process::ExitCode;

use clap::Subcommand;
use cotejo::model::{Change, Diagnostic};

/// The exit status, or why the command could not run.
type Status = Result<ExitCode, Diagnostic>;

#[derive(Subcommand)]
pub enum Command {
    /// Compile docs-src/ to generated/
    Build(build::Arguments),
    /// Fail if the docs have errors or generated/ is out of date; write nothing
    Check(check::Arguments),
    /// Build, and record the catalog in docs-src/releases/
    Release(build::Arguments),
    /// Show how two catalogs, versions, pages or CSV files differ
    Diff(diff::Arguments),
    /// Show what each source prints for a value, and the rule that decided
    Explain(explain::Arguments),
    /// Copy a page in as a source, and learn its labels and names from its figures
    Add(add::Arguments),
    /// Download each source that has a `url` again
    Update(update::Arguments),
    /// Print the tables of files or folders
    Extract(extract::Arguments),
    /// Compare the tables of translated pages or trees; needs no project
    Compare(compare::Arguments),
    /// Draft a project from pages, or write out the Azure PTU project
    Init(init::Arguments),
    /// Work out the PTUs for a workload, or the traffic that some PTUs carry
    Size(size::Arguments),
    /// Work out PTUs, quota, reservation cover and cost for many workloads
    Plan(plan::Arguments),
    /// Print a shell's completion script
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self, project: &Path) -> Status {
        match self {
            Self::Build(arguments) => arguments.report(cotejo::build(project)?, project, false),
            Self::Release(arguments) => arguments.report(cotejo::release(project)?, project, true),
            Self::Check(arguments) => arguments.run(project),
            Self::Diff(arguments) => arguments.run(project),
            Self::Explain(arguments) => arguments.run(project),
            Self::Add(arguments) => arguments.run(project),
            Self::Update(arguments) => arguments.run(project),
            Self::Extract(arguments) => arguments.run(project),
            Self::Compare(arguments) => arguments.run(project),
            Self::Init(arguments) => arguments.run(project),
            Self::Size(arguments) => arguments.run(project),
            Self::Plan(arguments) => arguments.run(project),
            Self::Completions(arguments) => arguments.run(),
        }
    }
}

/// A command as the user would type it for this project.
fn command_line(project: &Path, command: &str) -> String {
    if project == Path::new(".") {
        format!("cotejo {command}")
    } else {
        format!("cotejo -C {} {command}", cotejo::files::shown(project))
    }
}

/// Indented lines for the first `most` changes.
fn list_changes(changes: &[Change], most: usize) -> String {
    let lines: String = changes
        .iter()
        .take(most)
        .map(|change| format!("  {change}\n"))
        .collect();
    if changes.len() > most {
        format!(
            "{lines}  and {} more; --verbose lists them\n",
            changes.len() - most
        )
    } else {
        lines
    }
}

/// Reads `KEY=VALUE`; the key may hold `=` itself.
fn pair(text: &str) -> Result<(String, String), String> {
    text.rsplit_once('=')
        .map(|(key, value)| (key.trim().into(), value.trim().into()))
        .ok_or_else(|| "write it as TEXT=MEANING".into())
}

fn locale(text: &str) -> Result<String, String> {
    cotejo::model::Source::is_locale(text)
        .then(|| text.into())
        .ok_or_else(|| format!("`{text}` is not a language tag, such as es or pt-BR"))
}
