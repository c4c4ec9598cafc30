//! A comment or description for a pull request.

use cotejo::generator::escape::markdown as escape;
use cotejo::model::text::count;
use cotejo::model::{Code, Diagnostic, Severity};

/// With more rows, a comment could pass the size that GitHub accepts.
const MOST_ROWS: usize = 100;

pub fn report<'a>(headline: &str, diagnostics: impl Iterator<Item = &'a Diagnostic>) -> String {
    let (outdated, found): (Vec<&Diagnostic>, Vec<_>) =
        diagnostics.partition(|found| found.code == Code::Outdated);
    let (impacts, found): (Vec<&Diagnostic>, Vec<_>) = found
        .into_iter()
        .partition(|found| found.code == Code::Impact);
    let mut text = format!("### Cotejo\n\n{}\n", message(headline));
    let worst = found
        .first()
        .map(|found| found.severity)
        .filter(|&worst| worst == Severity::Error || outdated.is_empty());
    for group in found.chunk_by(|one, next| one.severity == next.severity) {
        let severity = group[0].severity;
        text += &if Some(severity) == worst {
            table(group)
        } else {
            folded(&count(group.len(), severity.name()), &table(group))
        };
    }
    if !impacts.is_empty() {
        text += &format!("\n**PTUs of the plan's deployments**\n{}", list(&impacts));
    }
    if !outdated.is_empty() {
        text += &folded(
            &format!("{} out of date", count(outdated.len(), "file")),
            &list(&outdated),
        );
    }
    text
}

fn list(diagnostics: &[&Diagnostic]) -> String {
    diagnostics
        .iter()
        .take(MOST_ROWS)
        .fold("\n".into(), |list, found| {
            format!("{list}- {}\n", escape(&found.message))
        })
}

fn folded(summary: &str, body: &str) -> String {
    format!("\n<details><summary>{summary}</summary>\n{body}\n</details>\n")
}

/// Messages quote in backticks, but the quoted text may hold backticks too; so all of it is escaped, and they become quotes.
fn message(text: &str) -> String {
    escape(&text.replace('`', "\""))
}

fn table(diagnostics: &[&Diagnostic]) -> String {
    let rows = diagnostics.iter().take(MOST_ROWS).map(|found| {
        let places: Vec<String> = found
            .locations
            .iter()
            .take(3)
            .map(|at| escape(&at.to_string()))
            .collect();
        format!(
            "| {} | {} | {} |\n",
            found.code,
            message(&found.message),
            places.join("<br>")
        )
    });
    let rest = diagnostics
        .len()
        .checked_sub(MOST_ROWS)
        .filter(|&rest| rest > 0)
        .map(|rest| format!("\nAnd {rest} more.\n"));
    format!(
        "\n| Kind | Finding | Place |\n|---|---|---|\n{}{}",
        rows.collect::<String>(),
        rest.unwrap_or_default()
    )
}
