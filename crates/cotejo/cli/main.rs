//! The command line. Each command is a file that turns its arguments into a report.

mod commands;
mod download;
mod grid;
mod output;
mod render;
mod report;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;

/// Cells and records are many small allocations, which take the system's allocator far longer.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Compiles the tables of translated docs into a catalog that programs can trust.
///
/// Every value is right, or it is refused with its place and the reason.
#[derive(Parser)]
#[command(
    name = "cotejo",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  cotejo init && cotejo build               start from the Azure PTU project
  cotejo check                              fail if the docs and generated/ have drifted apart
  cotejo compare en=docs/en es=docs/es      compare translated tables, with no setup
  cotejo size gpt-5.2 --deployment global --rpm 1000 --prompt 200 --response 20

Exit status: 0 fine, 1 errors in the docs, drift or a refused sizing, 2 could not run."
)]
struct Cli {
    /// The project's folder
    #[arg(short = 'C', value_name = "DIR", default_value = ".", global = true)]
    project: PathBuf,
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let Cli { project, command } = Cli::parse();
    command.run(&project).unwrap_or_else(|refusal| {
        output::error(&render::text::snippet(&refusal));
        ExitCode::from(2)
    })
}
