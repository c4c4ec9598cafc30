//! The words that the sources in one language print.

use std::collections::{HashMap, HashSet};

use cotejo_model::text::fold;
use cotejo_model::{Stance, Terms, Value};

use indexmap::IndexSet;

use crate::outline::{Chapter, Column, Row};

/// The words around one table that a collection was read from.
#[derive(Clone, Debug, Default)]
pub struct Caption {
    /// The collection.
    pub collection: String,
    /// The locale of the page.
    pub locale: String,
    /// The headings above the table, outermost first.
    pub headings: Vec<String>,
    /// The label of its row or column of names.
    pub name_label: Option<String>,
}

/// The nearest heading that all these tables stand under.
pub(super) fn shared_heading<'a>(captions: &[&'a Caption]) -> Option<&'a str> {
    let is_shared = |heading: &&String| captions.iter().all(|one| one.headings.contains(heading));
    captions
        .first()?
        .headings
        .iter()
        .rev()
        .find(is_shared)
        .map(String::as_str)
}

/// A record's name as these sources print it. The catalog's own wins if any of them has it.
pub(super) fn name<'a>(row: Row<'a>, sources: &HashSet<&str>) -> &'a str {
    let own = row.record.name.as_str();
    let mut newest = None;
    for (source, printed) in row.trail.names.iter() {
        let printed = printed.as_str();
        if !sources.contains(source.as_str()) {
            continue;
        }

        if printed == own || fold(printed) == fold(own) {
            return own;
        }
        newest = newest.or(Some(printed));
    }
    newest.unwrap_or(own)
}

/// For each text of a field that the vocabulary translates, the spelling that these sources print.
pub(super) fn texts(
    chapter: &Chapter,
    column: &Column,
    terms: Option<&Terms>,
    sources: &HashSet<&str>,
) -> HashMap<String, String> {
    let mut texts = HashMap::new();
    let Some(spellings) = terms.and_then(|terms| terms.values.get(column.name)) else {
        return texts;
    };

    let mut printed_as_is = HashSet::new();
    for (item, source, cell) in agreeing_cells(chapter, column.name) {
        let text = item.to_string();
        let all = [&text]
            .into_iter()
            .chain(spellings.get(&text).into_iter().flatten());
        let Some(spelling) = spelling_in(cell, all).cloned() else {
            continue;
        };

        if spelling == text {
            printed_as_is.insert(item);
        }
        if sources.contains(source) {
            texts.entry(text).or_insert(spelling);
        }
    }

    // A text that no page prints is the project's own word for what they say, such as a seller
    // that a heading implies. Its spellings are no translations of it, unless it is a key.
    if !column.field.key {
        texts.retain(|text, _| printed_as_is.contains(&Value::text(text)));
    }
    texts
}

/// Each text of a field, with a source that agrees and the cell that it prints; each such once.
fn agreeing_cells<'a>(
    chapter: &Chapter<'a>,
    field: &str,
) -> IndexSet<(&'a Value, &'a str, &'a str)> {
    let mut cells = IndexSet::new();
    for row in &chapter.rows {
        let Some(decision) = row.trail.fields.get(field) else {
            continue;
        };

        for witness in decision
            .sources
            .iter()
            .filter(|one| one.stance == Stance::Agrees)
        {
            for item in row.items(field) {
                cells.insert((item, witness.source.as_str(), witness.printed.as_str()));
            }
        }
    }
    cells
}

/// The longest spelling that stands in a cell, which may hold other values too.
fn spelling_in<'a>(cell: &str, spellings: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let cell = fold(cell);
    let present = spellings.filter(|spelling| cell.contains(&fold(spelling)));
    present.min_by_key(|spelling| std::cmp::Reverse(fold(spelling).len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_the_nearest_heading_above_every_table() {
        let under = |headings: &[&str]| Caption {
            headings: headings.iter().map(ToString::to_string).collect(),
            ..Caption::default()
        };
        let (one, other) = (under(&["Sizes", "A series"]), under(&["Sizes", "B series"]));

        assert_eq!(shared_heading(&[&one]), Some("A series"));
        assert_eq!(shared_heading(&[&one, &other]), Some("Sizes"));
        assert_eq!(shared_heading(&[&one, &under(&["Prices"])]), None);
    }
}
