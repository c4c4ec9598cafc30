//! JSON that users keep: catalogs, releases and baselines. Each carries the number of its format.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Code, Diagnostic, Document, Location};

/// Reads a file whose format is at most `newest`.
pub fn read<T: DeserializeOwned>(document: &Document, newest: u64) -> Result<T, Diagnostic> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    let (path, text) = (&document.path, document.text());
    // Every file that Cotejo writes opens with its format, which saves a pass over the rest.
    let opening = text
        .split_once(',')
        .and_then(|(first, _)| serde_json::from_str::<Header>(&format!("{first}}}")).ok());
    let damaged = |error: serde_json::Error| {
        Diagnostic::error(
            Code::Stored,
            format!("{path} is damaged, or is another kind of file: {error}"),
        )
        .at(Location {
            line: error.line().max(1),
            column: error.column().max(1),
            ..Location::file(path)
        })
        .help("restore the file from version control")
    };
    let Header { format } = opening
        .map_or_else(|| serde_json::from_str(text), Ok)
        .map_err(damaged)?;
    if format > newest {
        let message = format!(
            "{path} has format {format}, newer than format {newest}, which this Cotejo reads"
        );
        return Err(Diagnostic::error(Code::Stored, message)
            .at(document.find("\"format\""))
            .help("upgrade Cotejo"));
    }
    serde_json::from_str(text).map_err(damaged)
}
