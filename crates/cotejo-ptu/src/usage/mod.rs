//! Sizing from measured traffic.
//!
//! A file is read into [`Usage`], which is tokens by the minute. A model's weights turn that into
//! a [`Profile`] of loads, which says what each size carries and costs.

mod columns;
mod cost;
mod monitor;
mod profile;
mod steps;
mod table;
mod tally;
mod time;

use std::io::{self, Read};

use cotejo_model::{Code, Diagnostic, Location};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub use self::cost::{Costs, Prices};
pub use self::profile::{Fit, Profile, Rates};
pub use self::time::{DateOrder, Minute};

/// How much of a file is read to tell its format and find its header.
const OPENING_BYTES: u64 = 64 << 10;

/// How to get metrics by the minute.
const HOW_TO_EXPORT: &str = "export it with `az monitor metrics list --resource ID --metrics \
    ProcessedPromptTokens GeneratedTokens --aggregation Total --interval PT1M --offset 30d`";

/// What the user says about a file that leaves it open.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choices<'a> {
    /// The deployment to size, if the file has several.
    pub deployment: Option<&'a str>,
    /// How to read a date such as `01/02/2027`.
    pub date_order: Option<DateOrder>,
}

/// The tokens of one minute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tokens {
    /// Input that is not known to come from the cache.
    pub input: u64,
    /// Input read from the cache.
    pub cached: u64,
    /// Output.
    pub output: u64,
}

impl Tokens {
    fn sum(minutes: &[Self]) -> Self {
        let mut total = Self::default();
        for minute in minutes {
            total.input += minute.input;
            total.cached += minute.cached;
            total.output += minute.output;
        }
        total
    }
}

/// The traffic of one deployment, from the file's first minute through its last.
#[derive(Clone, Debug)]
pub struct Usage {
    /// The first minute.
    pub from: Minute,
    /// The tokens of each minute, idle ones too. Some minute has tokens.
    pub minutes: Vec<Tokens>,
    /// Whether the file counts cached tokens.
    pub has_cache_figure: bool,
    /// What the user should know about how the file was read.
    pub warnings: Vec<Diagnostic>,
}

impl Usage {
    /// Reads Azure Monitor's JSON, a Log Analytics CSV or a plain log. A CSV is streamed, so memory
    /// grows with its period and not with its rows. `path` is the file's name in messages.
    pub fn read(path: &str, file: impl Read, choices: Choices) -> Result<Self, Diagnostic> {
        // Windows PowerShell writes UTF-16 when it redirects to a file.
        let mut text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(file);

        let mut opening = Vec::new();
        (&mut text)
            .take(OPENING_BYTES)
            .read_to_end(&mut opening)
            .map_err(|error| unreadable(path, &error))?;
        let whole = opening.chain(text);

        let tally = match opening.trim_ascii_start().first() {
            Some(b'{' | b'[') => monitor::read(path, whole, choices)?,
            _ => table::read(path, &opening, whole, choices)?,
        };
        tally.finish(path)
    }

    /// The last minute.
    pub fn through(&self) -> Minute {
        self.from.plus(self.minutes.len().saturating_sub(1))
    }

    /// The tokens of the whole period.
    pub fn total(&self) -> Tokens {
        Tokens::sum(&self.minutes)
    }
}

fn unreadable(path: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::error(Code::Io, format!("cannot read {path}: {error}"))
}

/// The refusal of a file as a whole.
fn refusal(path: &str, problem: &str) -> Diagnostic {
    Diagnostic::error(Code::UsageFile, format!("{path} {problem}")).at(Location::file(path))
}

/// The refusal of one line of a file.
fn refusal_at(path: &str, line: usize, problem: &str) -> Diagnostic {
    Diagnostic::error(Code::UsageFile, format!("line {line} of {path}: {problem}")).at(Location {
        line,
        ..Location::file(path)
    })
}

/// Whether an interval is one minute, as the REST API, `az` or Log Analytics writes it.
fn is_one_minute(interval: &[u8]) -> bool {
    matches!(interval, b"PT1M" | b"PT60S" | b"0:01:00" | b"00:01:00")
}

/// The refusal of totals over steps longer than a minute.
fn too_coarse(path: &str, step: &str) -> Diagnostic {
    let problem = format!("has totals in steps of {step}, which hide the busiest minutes");
    refusal(path, &problem).help(HOW_TO_EXPORT)
}
