//! A comment or description for a pull request.

use cotejo::generator::escape::markdown as escape;
use cotejo::model::text::{clip, count};
use cotejo::model::{Code, Diagnostic, Severity};

/// GitHub refuses a body of over 65,536 characters. Lines stop well short of that, which leaves
/// room for the frames of later sections and for what a workflow adds.
const MOST_BYTES: usize = 56_000;
/// Nobody reads more lines than this of one section.
const MOST_LINES: usize = 100;
/// The most characters of the headline or a message, and of a place.
const LONGEST_MESSAGE: usize = 1_000;
const LONGEST_PLACE: usize = 400;
const MOST_PLACES: usize = 3;

const TABLE_HEAD: &str = "| Kind | Finding | Place |\n|---|---|---|\n";

/// `diagnostics` are sorted by severity. The worst are in view, and the others are folded away.
pub fn report(headline: &str, diagnostics: &[&Diagnostic]) -> String {
    let with_code = |code: Code| -> Vec<&Diagnostic> {
        diagnostics
            .iter()
            .copied()
            .filter(|found| found.code == code)
            .collect()
    };
    let outdated = with_code(Code::Outdated);
    let impacts = with_code(Code::Impact);
    let mut findings = diagnostics.to_vec();
    findings.retain(|found| !matches!(found.code, Code::Outdated | Code::Impact));

    // The short sections take their room first, though they come last.
    let mut room = Room(MOST_BYTES / 4);
    let mut ending = String::new();
    if !impacts.is_empty() {
        ending += &format!(
            "\n**PTUs of the plan's deployments**\n{}",
            room.list(&impacts)
        );
    }
    if !outdated.is_empty() {
        let summary = format!("{} out of date", count(outdated.len(), "file"));
        ending += &folded(&summary, &room.list(&outdated));
    }

    let mut text = format!("### Cotejo\n\n{}\n", message(headline));
    let mut room = Room(MOST_BYTES.saturating_sub(text.len() + ending.len()));
    for (index, group) in findings
        .chunk_by(|one, next| one.severity == next.severity)
        .enumerate()
    {
        let severity = group[0].severity;
        let table = room.table(group);
        if index == 0 && (severity == Severity::Error || outdated.is_empty()) {
            text += &table;
        } else {
            text += &folded(&count(group.len(), severity.name()), &table);
        }
    }
    text + &ending
}

/// The bytes that are left for lines.
struct Room(usize);

impl Room {
    fn list(&mut self, diagnostics: &[&Diagnostic]) -> String {
        let item =
            |found: &Diagnostic| format!("- {}\n", escape(&clip(&found.message, LONGEST_MESSAGE)));
        self.section("", diagnostics, item)
    }

    fn table(&mut self, diagnostics: &[&Diagnostic]) -> String {
        self.section(TABLE_HEAD, diagnostics, row)
    }

    /// A line for each diagnostic while they fit, and a count of the rest.
    fn section(
        &mut self,
        head: &str,
        diagnostics: &[&Diagnostic],
        line: impl Fn(&Diagnostic) -> String,
    ) -> String {
        let mut text = format!("\n{head}");
        let mut left_out = diagnostics.len();

        for line in diagnostics.iter().take(MOST_LINES).map(|found| line(found)) {
            let Some(room) = self.0.checked_sub(line.len()) else {
                break;
            };
            self.0 = room;
            text += &line;
            left_out -= 1;
        }

        if left_out > 0 {
            text += &format!("\nAnd {left_out} more.\n");
        }
        text
    }
}

fn row(found: &Diagnostic) -> String {
    let places = found.locations.iter().take(MOST_PLACES);
    let places: Vec<_> = places
        .map(|place| escape(&clip(&place.to_string(), LONGEST_PLACE)))
        .collect();
    format!(
        "| {} | {} | {} |\n",
        found.code,
        message(&found.message),
        places.join("<br>")
    )
}

fn folded(summary: &str, body: &str) -> String {
    format!("\n<details><summary>{summary}</summary>\n{body}\n</details>\n")
}

/// Messages quote in backticks, but the quoted text may hold backticks too. So they all become
/// quotation marks, and the whole is escaped.
fn message(text: &str) -> String {
    escape(&clip(text, LONGEST_MESSAGE).replace('`', "\""))
}
