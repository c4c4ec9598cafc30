//! The words that the sources in one language print.

use std::collections::HashMap;

use cotejo_model::text::fold;
use cotejo_model::{Stance, Terms, Value};

use crate::outline::{Chapter, Row};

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
pub(super) fn name<'a>(row: Row<'a>, sources: &[&str]) -> &'a str {
    let own: &str = &row.record.name;
    let mut newest = None;
    for source in sources {
        let Some(printed) = row.trail.names.get(*source) else {
            continue;
        };

        let printed: &str = printed;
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
    field: &str,
    terms: Option<&Terms>,
    sources: &[&str],
) -> HashMap<String, String> {
    let mut texts = HashMap::new();
    let Some(spellings) = terms.and_then(|terms| terms.values.get(field)) else {
        return texts;
    };

    for row in &chapter.rows {
        let items = match row.value(field) {
            Some(Value::List(items)) => &items[..],
            Some(value) => std::slice::from_ref(value),
            None => continue,
        };
        let Some(printed) = agreeing_text(row, field, sources) else {
            continue;
        };

        for item in items {
            let text = item.to_string();
            if !texts.contains_key(&text)
                && let Some(others) = spellings.get(&text)
                && let Some(spelling) = spelling_in(printed, [&text].into_iter().chain(others))
            {
                texts.insert(text.clone(), spelling.clone());
            }
        }
    }
    texts
}

fn agreeing_text<'a>(row: &Row<'a>, field: &str, sources: &[&str]) -> Option<&'a str> {
    let mut witnesses = row.trail.fields.get(field)?.sources.iter();
    let witness = witnesses
        .find(|one| one.stance == Stance::Agrees && sources.contains(&one.source.as_str()))?;
    Some(&witness.printed)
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
