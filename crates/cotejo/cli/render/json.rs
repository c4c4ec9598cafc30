//! One JSON object.

use cotejo::model::Diagnostic;
use serde::Serialize;

use crate::output::harmless_json;
use crate::report::Report;

pub fn pretty(value: &impl Serialize) -> String {
    // Only a map with keys that are not strings could fail, and no report has one.
    harmless_json(&serde_json::to_string_pretty(value).unwrap_or_default()).into_owned() + "\n"
}

pub fn report(report: &Report) -> String {
    #[derive(Serialize)]
    struct Object<'a> {
        #[serde(flatten)]
        facts: &'a serde_json::Map<String, serde_json::Value>,
        diagnostics: &'a [Diagnostic],
    }
    pretty(&Object {
        facts: &report.facts,
        diagnostics: &report.diagnostics,
    })
}
