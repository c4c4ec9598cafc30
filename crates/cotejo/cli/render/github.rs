//! Workflow commands, which GitHub shows as annotations.

use cotejo::model::text::printable;
use cotejo::model::{Diagnostic, Severity};

pub fn annotation(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.severity == Severity::Note {
        "notice"
    } else {
        diagnostic.severity.name()
    };
    let place = diagnostic.locations.first().map(|at| {
        format!(
            "file={},line={},col={},",
            property(&at.path),
            at.line,
            at.column
        )
    });
    let others = diagnostic
        .locations
        .iter()
        .skip(1)
        .take(10)
        .map(|at| format!("\nsee {at}"));
    let message: String = [diagnostic.message.clone()]
        .into_iter()
        .chain(others)
        .chain(diagnostic.help.iter().map(|help| format!("\n{help}")))
        .collect();
    format!(
        "::{level} {}title={}::{}\n",
        place.unwrap_or_default(),
        diagnostic.code,
        data(&message)
    )
}

fn data(text: &str) -> String {
    text.chars()
        .map(printable)
        .collect::<String>()
        .replace('%', "%25")
        .replace('\n', "%0A")
        .replace("##[", "##\\[")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
