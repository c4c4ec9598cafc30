//! `init`: starts a project.

use std::path::Path;

use clap::Args;
use cotejo::model::text::{count, some_of};
use cotejo::translations::Tree;

use super::Status;
use super::compare::{Globs, tree};
use crate::report::{Report, Style};

#[derive(Args)]
#[command(after_help = "\
Examples:
  cotejo -C ptu init
  cotejo -C limits init en=docs/en/limits.md es=docs/es/limits.md")]
pub struct Arguments {
    /// Pages or folders to draft from, as for `compare`; with none, the Azure PTU project is written
    #[arg(value_name = "LOCALE=PATH", value_parser = tree)]
    trees: Vec<Tree>,
    #[command(flatten)]
    globs: Globs,
    #[command(flatten)]
    style: Style,
}

impl Arguments {
    pub fn run(self, project: &Path) -> Status {
        let started = if self.trees.is_empty() {
            cotejo::init::built_in(project)?
        } else {
            cotejo::init::draft(project, &self.globs.find(&self.trees, None)?)?
        };
        let mut report = Report {
            diagnostics: started.diagnostics,
            ..Report::default()
        };
        let collections: Vec<String> = started
            .collections
            .iter()
            .map(|(name, entities)| format!("{name} ({})", count(*entities, "entity")))
            .collect();
        report.text.extend(
            (!collections.is_empty()).then(|| format!("Drafted {}.\n", some_of(&collections, 12))),
        );
        report.text.extend((started.todos > 0).then(|| {
            format!(
                "{} left for you; search docs-src/ for TODO.\n",
                count(started.todos, "thing")
            )
        }));
        report.headline = match started.files.len() {
            0 => "Nothing was written.".into(),
            files => format!(
                "Wrote {} in {}. Run `{}` next.",
                count(files, "file"),
                cotejo::files::shown(&project.join("docs-src")),
                super::command_line(project, "build")
            ),
        };
        report
            .fact("files", started.files)
            .fact("todos", started.todos)
            .finish(self.style)
    }
}
