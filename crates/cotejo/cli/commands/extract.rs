//! `extract`: what the parser sees. Pages are read in parallel and printed in order, a batch at a time.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use cotejo::model::{Diagnostic, Document, Severity};
use cotejo::parser::{Cell, Format as PageFormat, Scope, Table};
use cotejo::{Project, files};
use rayon::prelude::*;
use serde::Serialize;

use super::Status;
use crate::output::{self, harmless, harmless_json};
use crate::render;
use crate::report::Report;

/// Pages in memory at one time.
const BATCH: usize = 512;

#[derive(Args)]
#[command(after_help = "\
Examples:
  cotejo extract page.html
  cotejo extract docs --format json
  cotejo extract limits.md --format csv > limits.csv")]
pub struct Arguments {
    /// Pages, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Show each repair and warning in full
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

/// A page's tables as text, and what is wrong with them.
type Extracted = (Vec<String>, Vec<Diagnostic>);

impl Arguments {
    pub fn run(self, project: &Path) -> Status {
        let paths: Vec<PathBuf> = self
            .paths
            .iter()
            .flat_map(|path| files::pages(path))
            .collect::<Result<_, _>>()?;
        let has_text = paths.iter().any(|path| {
            path.extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
        });
        let project = (has_text && Project::exists(project))
            .then(|| Project::open(project))
            .transpose()?;
        let (mut report, mut printed, mut is_whole) = (Report::default(), 0, true);
        let (open, between) = if self.format == Format::Json {
            ("{\"tables\": [\n", ",\n")
        } else {
            ("", "\n")
        };
        let mut text = String::from(open);
        for batch in paths.chunks(BATCH) {
            for extracted in batch
                .par_iter()
                .map(|path| self.extract(path, project.as_ref(), paths.len() > 1))
                .collect::<Vec<_>>()
            {
                match extracted {
                    Ok((tables, diagnostics)) => {
                        for table in tables {
                            text.extend([if printed > 0 { between } else { "" }, &table]);
                            printed += 1;
                        }
                        report.diagnostics.extend(diagnostics);
                    }
                    Err(refusal) if paths.len() == 1 => return Err(refusal),
                    Err(refusal) => {
                        is_whole = false;
                        output::error(&if self.format == Format::Json {
                            render::text::snippet(&refusal)
                        } else {
                            String::new()
                        });
                        report.diagnostics.push(refusal);
                    }
                }
            }
            output::print(&text)?;
            text.clear();
        }
        if self.format == Format::Json {
            output::print(&format!(
                "{text}\n], \"diagnostics\": {}}}\n",
                render::json::pretty(&report.diagnostics).trim_end()
            ))?;
        } else {
            output::error(&render::text::diagnostics(&report, self.verbose));
            output::error(if printed == 0 {
                "No tables found. A space-separated table needs a project, for its schema.\n"
            } else {
                ""
            });
        }
        Ok(if is_whole {
            u8::from(report.count(Severity::Error) > 0)
        } else {
            2
        }
        .into())
    }

    fn extract(
        &self,
        path: &Path,
        project: Option<&Project>,
        among_others: bool,
    ) -> Result<Extracted, Diagnostic> {
        let (format, document) = files::read_page(path)?;
        let (mut page, mut diagnostics) = (format.parse(&document, Scope::Tables)?, Vec::new());
        if let (PageFormat::Text, Some(project)) = (format, project) {
            let is_known = |shape: &cotejo::reconcile::Shape, name: &str| {
                shape.canonical(name).is_some()
                    || project
                        .released()
                        .any(|catalog| catalog.find(&shape.name, name).is_some())
            };
            diagnostics = cotejo::reconcile::pasted_tables(
                &project.rules,
                &document,
                &mut page,
                &is_known,
                false,
            );
        }
        diagnostics.extend(page.tables.iter().flat_map(|table| {
            table
                .flaws
                .iter()
                .map(|flaw| table.diagnose(flaw, &document))
        }));
        let mut position = document.positions();
        let tables = page.tables.iter().map(|table| match self.format {
            Format::Text => as_text(table, &document),
            Format::Json => as_json(table, &document.path, &mut position),
            Format::Csv => as_csv(table, &document, among_others || page.tables.len() > 1),
        });
        Ok((tables.collect(), diagnostics))
    }
}

fn title(table: &Table, document: &Document) -> String {
    format!(
        "{}:{}  {}",
        document.path,
        document.position(table.span.start).0,
        table.heading
    )
    .trim_end()
    .into()
}

fn as_text(table: &Table, document: &Document) -> String {
    let shown = |cell: &Cell| {
        cell.notes
            .iter()
            .fold(cell.text.replace('\n', " ⏎ "), |text, mark| {
                format!("{text}[^{mark}]")
            })
    };
    let rows: Vec<Vec<String>> = table
        .rows
        .iter()
        .map(|row| row.iter().map(shown).collect())
        .collect();
    harmless(&format!(
        "{}\n{}",
        title(table, document),
        crate::grid::grid(&rows)
    ))
    .into_owned()
}

fn as_json(
    table: &Table,
    path: &str,
    position: &mut impl FnMut(usize) -> (usize, usize),
) -> String {
    #[derive(Serialize)]
    struct Shown<'a> {
        path: &'a str,
        line: usize,
        heading: &'a str,
        rows: Vec<Vec<Placed<'a>>>,
    }
    #[derive(Serialize)]
    struct Placed<'a> {
        text: &'a str,
        notes: &'a [String],
        line: usize,
        column: usize,
    }
    let line = position(table.span.start).0;
    let rows = table.rows.iter().map(|row| {
        let cells = row.iter().map(|cell| {
            let (line, column) = position(cell.span.start);
            Placed {
                text: &cell.text,
                notes: &cell.notes,
                line,
                column,
            }
        });
        cells.collect()
    });
    let shown = Shown {
        path,
        line,
        heading: &table.heading,
        rows: rows.collect(),
    };
    let json = serde_json::to_string(&shown).unwrap_or_default();
    if let std::borrow::Cow::Owned(escaped) = harmless_json(&json) {
        escaped
    } else {
        json
    }
}

/// One table is a plain grid. Several each get a title row, and a blank line between them.
fn as_csv(table: &Table, document: &Document, is_titled: bool) -> String {
    // A spreadsheet would run these as formulas; an apostrophe makes them text. A negative number is only a number.
    let inert = |text: &str| {
        let is_number = text.strip_prefix('-').is_some_and(|digits| {
            digits
                .chars()
                .all(|c| c.is_ascii_digit() || matches!(c, '.' | ','))
        });
        if text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_number {
            format!("'{text}")
        } else {
            text.into()
        }
    };
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    // Writing to memory cannot fail.
    _ = is_titled.then(|| writer.write_record([inert(&title(table, document))]));
    table
        .rows
        .iter()
        .for_each(|row| _ = writer.write_record(row.iter().map(|cell| inert(&cell.text))));
    harmless(&String::from_utf8_lossy(
        &writer.into_inner().unwrap_or_default(),
    ))
    .into_owned()
}
