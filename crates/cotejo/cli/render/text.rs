//! Diagnostics for people: source snippets for what must be mended, and one line for the rest.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use cotejo::model::{Diagnostic, Excerpt, Location, Severity};

use crate::output::harmless;
use crate::report::Report;

/// After this many snippets, diagnostics take one line each.
const MOST_SNIPPETS: usize = 60;
const MOST_PLACES: usize = 6;

pub fn diagnostics(report: &Report, verbose: bool) -> String {
    let shown = report.diagnostics.iter().filter(|found| {
        verbose || (found.severity != Severity::Note && !report.summed_up.contains(&found.code))
    });
    let texts = shown.enumerate().map(|(index, found)| {
        let is_detailed = (found.is_error() || report.details_warnings) && index < MOST_SNIPPETS;
        if verbose || is_detailed {
            snippet(found)
        } else {
            line(found)
        }
    });
    texts.collect()
}

fn line(diagnostic: &Diagnostic) -> String {
    let Diagnostic {
        severity,
        code,
        message,
        locations,
        ..
    } = diagnostic;
    let place = locations
        .first()
        .map(|at| format!("{at}: "))
        .unwrap_or_default();
    harmless(&format!("{place}{}[{code}]: {message}\n", severity.name())).into_owned()
}

pub fn snippet(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut group = Group::with_title(
        level
            .primary_title(harmless(&diagnostic.message))
            .id(diagnostic.code.name()),
    );
    for place in diagnostic.locations.iter().take(MOST_PLACES) {
        group = match &place.excerpt {
            Some(excerpt) => group.element(source(place, excerpt)),
            None => group.element(
                Origin::path(harmless(&place.path))
                    .line(place.line)
                    .char_column(place.column),
            ),
        };
    }
    let more = diagnostic
        .locations
        .len()
        .checked_sub(MOST_PLACES)
        .filter(|&more| more > 0);
    let group = group.elements(more.map(|more| {
        Level::NOTE.message(format!(
            "and {more} more places; `--format json` has them all"
        ))
    }));
    let group = group.elements(
        diagnostic
            .help
            .as_deref()
            .map(|help| Level::HELP.message(harmless(help))),
    );
    format!(
        "{}\n\n",
        Renderer::styled()
            .term_width(120)
            .render(&[group])
            .trim_end()
    )
}

/// The renderer works the column out from the line that it is given, so the part that was cut off is made up with spaces.
fn source<'a>(
    place: &'a Location,
    excerpt: &Excerpt,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let tidy = |text: &str| harmless(&text.replace('\t', "│")).into_owned();
    let (before, marked) = (tidy(&excerpt.before), tidy(&excerpt.marked));
    let lead = " ".repeat((place.column - 1).saturating_sub(before.chars().count())) + &before;
    let span = lead.len()..lead.len() + marked.len();
    Snippet::source(lead + &marked + &tidy(&excerpt.after) + " ")
        .path(harmless(&place.path))
        .line_start(place.line)
        .annotation(AnnotationKind::Primary.span(span))
}
