//! The report of `compare`: one file that works offline, filled in from `report.html.hbs`.

use std::collections::HashMap;

use cotejo::compare::{Exhibit, Finding};
use cotejo::model::text::fingerprint;
use cotejo::model::{Code, Diagnostic, Severity};
use cotejo::translations::{Compared, Translations};
use handlebars::Handlebars;
use indexmap::IndexMap;
use serde::Serialize;

const TEMPLATE: &str = include_str!("report.html.hbs");

/// The kinds of finding, from those that mislead a reader to those that only leave something out.
const WORST_FIRST: [Code; 7] = [
    Code::ValueDiffers,
    Code::UnitDiffers,
    Code::IdentifierDiffers,
    Code::BrokenMarkup,
    Code::MissingTable,
    Code::MissingColumn,
    Code::MissingRow,
];

/// A key that sorts the worst finding first.
pub fn rank(found: &Diagnostic) -> impl Ord + use<> {
    let position = WORST_FIRST.iter().position(|&code| code == found.code);
    (
        found.severity,
        position.unwrap_or(WORST_FIRST.len()),
        found.code,
    )
}

#[derive(Serialize)]
struct Context<'a> {
    headline: &'a str,
    style: &'static str,
    script: &'static str,
    kinds: Vec<Kind>,
    languages: Vec<Language<'a>>,
    findings: Vec<Card<'a>>,
}

/// A column of the table of counts.
#[derive(Serialize)]
struct Kind {
    /// Its name in the filter.
    name: &'static str,
    meaning: &'static str,
    total: usize,
}

/// A row of the table of counts.
#[derive(Serialize)]
struct Language<'a> {
    locale: &'a str,
    counts: Vec<Count>,
    total: usize,
}

#[derive(Serialize)]
struct Count {
    kind: &'static str,
    number: usize,
}

/// One finding.
#[derive(Serialize)]
struct Card<'a> {
    anchor: String,
    page: &'a str,
    code: Code,
    severity: Severity,
    message: Vec<Stretch<'a>>,
    help: Option<&'a str>,
    place: Option<String>,
    /// Its suspects, with spaces between.
    languages: String,
    exhibit: Option<&'a Exhibit>,
}

/// A stretch of a message.
#[derive(Serialize)]
struct Stretch<'a> {
    text: &'a str,
    is_quoted: bool,
}

/// The report on these pages. `general` holds the problems that are no single page's.
pub fn report(
    headline: &str,
    translations: &Translations,
    general: Vec<Diagnostic>,
    pages: &[Compared],
) -> Result<String, Diagnostic> {
    let general: Vec<Finding> = general.into_iter().map(Finding::from).collect();
    let mut findings: Vec<(&str, &Finding)> = general.iter().map(|found| ("", found)).collect();
    for (copies, page) in translations.pages.iter().zip(pages) {
        findings.extend(
            page.findings
                .iter()
                .map(|finding| (copies.name.as_str(), finding)),
        );
    }
    findings.sort_by_key(|(_, finding)| rank(&finding.diagnostic));

    let kinds = kinds(&findings);
    let mut anchors = HashMap::new();
    let context = Context {
        headline,
        style: include_str!("report.css"),
        script: include_str!("report.js"),
        languages: languages(&translations.locales, &kinds, &findings),
        kinds,
        findings: findings
            .iter()
            .map(|(page, found)| card(page, found, &mut anchors))
            .collect(),
    };

    let mut engine = Handlebars::new();
    engine.set_strict_mode(true);
    engine.set_prevent_indent(true);
    engine.register_escape_fn(cotejo::generator::escape::html);
    engine.render_template(TEMPLATE, &context).map_err(|error| {
        Diagnostic::error(
            Code::Template,
            format!("the report does not render: {error}"),
        )
    })
}

fn kinds(findings: &[(&str, &Finding)]) -> Vec<Kind> {
    let mut totals: IndexMap<Code, usize> = IndexMap::new();
    for (_, finding) in findings {
        *totals.entry(finding.diagnostic.code).or_default() += 1;
    }

    let kind = |(code, total): (Code, usize)| Kind {
        name: code.name(),
        meaning: code.documentation(),
        total,
    };
    totals.into_iter().map(kind).collect()
}

/// The counts of each language, those with the worst findings first.
fn languages<'a>(
    locales: &'a [String],
    kinds: &[Kind],
    findings: &[(&str, &Finding)],
) -> Vec<Language<'a>> {
    let mut numbers: HashMap<(&str, &str), usize> = HashMap::new();
    for (_, finding) in findings {
        for locale in &finding.suspects {
            *numbers
                .entry((locale, finding.diagnostic.code.name()))
                .or_default() += 1;
        }
    }

    let mut languages = Vec::new();
    for locale in locales {
        let count = |kind: &Kind| Count {
            kind: kind.name,
            number: numbers.get(&(locale, kind.name)).copied().unwrap_or(0),
        };
        let counts: Vec<Count> = kinds.iter().map(count).collect();
        let total = counts.iter().map(|count| count.number).sum();
        languages.push(Language {
            locale,
            counts,
            total,
        });
    }

    languages.sort_by_cached_key(|language| {
        std::cmp::Reverse(Vec::from_iter(
            language.counts.iter().map(|count| count.number),
        ))
    });
    languages
}

/// `anchors` counts the uses of each anchor so far.
fn card<'a>(page: &'a str, finding: &'a Finding, anchors: &mut HashMap<u32, usize>) -> Card<'a> {
    let found = &finding.diagnostic;

    // It holds no line or rank, so that a link to a finding still works in the next report.
    let subject = finding
        .ids
        .first()
        .map_or_else(|| found.message.clone(), u64::to_string);
    let hash = (fingerprint(&format!("{page}\n{subject}")) >> 32) as u32;
    let uses = anchors.entry(hash).or_default();
    *uses += 1;
    let anchor = match *uses {
        1 => format!("finding-{hash:08x}"),
        uses => format!("finding-{hash:08x}-{uses}"),
    };

    Card {
        anchor,
        page,
        code: found.code,
        severity: found.severity,
        message: stretches(&found.message),
        help: found.help.as_deref(),
        place: found.locations.first().map(ToString::to_string),
        languages: finding.suspects.join(" "),
        exhibit: finding.exhibit.as_ref(),
    }
}

/// Splits a message at its backticks. If a quoted text has an odd one, all stay as they are.
fn stretches(message: &str) -> Vec<Stretch<'_>> {
    if message.matches('`').count() % 2 == 1 {
        return vec![Stretch {
            text: message,
            is_quoted: false,
        }];
    }
    let pieces = message.split('`').enumerate();
    pieces
        .map(|(index, text)| Stretch {
            text,
            is_quoted: index % 2 == 1,
        })
        .collect()
}
