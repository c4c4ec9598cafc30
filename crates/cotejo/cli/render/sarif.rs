//! SARIF 2.1.0.

use std::collections::BTreeSet;

use cotejo::model::{Diagnostic, Location};
use serde_json::{Value as Json, json};

pub fn log<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic>) -> String {
    let diagnostics: Vec<&Diagnostic> = diagnostics.collect();
    let codes: BTreeSet<&str> = diagnostics.iter().map(|found| found.code.name()).collect();
    let rules: Vec<Json> = codes
        .into_iter()
        .map(|code| json!({ "id": code }))
        .collect();
    let mut log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "cotejo", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "columnKind": "unicodeCodePoints",
        }],
    });
    log["runs"][0]["results"] = diagnostics.into_iter().map(result).collect();
    super::json::pretty(&log)
}

fn result(diagnostic: &Diagnostic) -> Json {
    let text = diagnostic
        .help
        .iter()
        .fold(diagnostic.message.clone(), |message, help| {
            format!("{message}\n{help}")
        });
    let mut places = diagnostic
        .locations
        .iter()
        .enumerate()
        .map(|(id, at)| location(id, at));
    // Square brackets would start an embedded link.
    let text = text
        .replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]");
    let mut result = json!({ "ruleId": diagnostic.code, "level": diagnostic.severity.name(), "message": { "text": text } });
    result["locations"] = places.by_ref().take(1).collect();
    result["relatedLocations"] = places.collect();
    result
}

fn location(id: usize, at: &Location) -> Json {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
    let uri: String = at
        .path
        .bytes()
        .map(|byte| {
            if is_plain(byte) {
                char::from(byte).into()
            } else {
                format!("%{byte:02X}")
            }
        })
        .collect();
    let end = at.column
        + at.excerpt
            .as_ref()
            .map_or(0, |excerpt| excerpt.marked.chars().count());
    let region = json!({ "startLine": at.line, "startColumn": at.column, "endColumn": end });
    json!({ "id": id, "physicalLocation": { "artifactLocation": { "uri": uri }, "region": region } })
}
