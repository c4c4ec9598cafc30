//! What stands above a table: it picks the table out, and may give the values of fields.

use std::cell::LazyCell;
use std::collections::HashSet;

use cotejo_model::text::fold;
use cotejo_model::{Level, Span};
use cotejo_parser::{Heading, Table};

use super::{SourcePage, label};
use crate::{Headings, Rules, Shape};

/// A table's headings, as the vocabulary may ask for them.
pub(crate) fn above(table: &Table) -> Headings {
    // A tab often repeats its label as a heading, so tabs count as nearest wherever they stand.
    let last_section = table.path.iter().rposition(|heading| !heading.is_tab());
    let mut nearest: Vec<String> = table
        .caption
        .iter()
        .map(|line| line.wording().into())
        .collect();
    let mut further = Vec::new();

    for (depth, heading) in table.path.iter().enumerate() {
        let is_nearest = heading.is_tab() || Some(depth) == last_section;
        let names = if is_nearest {
            &mut nearest
        } else {
            &mut further
        };
        names.push(heading.text.to_string());
        names.extend(heading.anchor.iter().map(|anchor| format!("#{anchor}")));
    }

    if table.path.is_empty() {
        nearest.push(String::new());
    }
    Headings::new(&nearest, &further)
}

/// The text and the place of the heading that gives a field its value.
pub(super) fn value_of<'a>(
    shape: &Shape,
    field: usize,
    table: &'a Table,
) -> Option<(&'a str, Span)> {
    let declared = shape.field(field);
    let has_level = |heading: &&Heading| match declared.level {
        None => true,
        Some(Level::Tab) => heading.is_tab(),
        Some(Level::Heading(level)) => heading.level() == Some(level),
    };
    let headings = table.path.iter().rev().filter(has_level);

    // CSV has no headings, and there a line of title serves.
    let captions = table.caption.iter().rev();
    let captions = captions.filter(|_| table.path.is_empty() && declared.level.is_none());

    headings
        .map(|heading| (&*heading.text, heading.span))
        .chain(captions.map(|caption| (caption.text.as_str(), caption.span)))
        .find(|(text, _)| !declared.known_only || shape.canonical_value(field, text).is_some())
}

/// For each table of a page, whether the project leaves it out.
pub(super) fn dismissed_tables(rules: &Rules, page: &SourcePage) -> Vec<bool> {
    let tables = &page.page.tables;
    let path = &page.source.path;
    let dismissals: Vec<_> = rules
        .dismissals
        .iter()
        .filter(|dismissal| dismissal.sources.is_empty() || dismissal.sources.contains(path))
        .collect();
    if page.is_only_quoted() || dismissals.is_empty() {
        return vec![page.is_only_quoted(); tables.len()];
    }

    let mut matches = vec![0; dismissals.len()];
    let mut dismissed = vec![false; tables.len()];
    for (index, table) in tables.iter().enumerate() {
        let headings = above(table);
        let labels = LazyCell::new(|| -> HashSet<String> {
            label::cells(table)
                .map(|cell| fold(&cell.wording()))
                .collect()
        });

        for (dismissal, matches) in dismissals.iter().zip(&mut matches) {
            let has_labels = || dismissal.labels.iter().all(|label| labels.contains(label));
            if dismissal.headings.admit(&headings) && has_labels() {
                *matches += 1;
                dismissed[index] |= dismissal.number.is_none_or(|nth| nth.get() == *matches);
            }
        }
    }
    dismissed
}
