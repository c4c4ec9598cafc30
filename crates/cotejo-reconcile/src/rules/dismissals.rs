//! How the vocabulary picks out tables: to give them to a collection, or to leave them out.

use std::num::NonZeroUsize;

use cotejo_model::text::fold;
use cotejo_model::yaml::Places;
use cotejo_model::{Diagnostic, Dismissals};

use super::mistake;

/// Folded headings: those that a table has, or those that the vocabulary asks for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Headings {
    /// Right above the table.
    nearest: Vec<String>,
    /// At any depth above it.
    any_depth: Vec<String>,
}

impl Headings {
    pub fn new(nearest: &[String], any_depth: &[String]) -> Self {
        Self {
            nearest: folded(nearest),
            any_depth: folded(any_depth),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.nearest.is_empty() && self.any_depth.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.nearest
            .iter()
            .chain(&self.any_depth)
            .map(String::as_str)
    }

    /// Whether a table has one of these headings. With none asked for, any table will do.
    pub fn admit(&self, table: &Self) -> bool {
        let is_nearest = |heading| self.nearest.contains(heading);
        let is_above = |heading: &str| self.any_depth.iter().any(|asked| asked == heading);
        self.is_empty() || table.nearest.iter().any(is_nearest) || table.all().any(is_above)
    }
}

/// One entry of `dismiss.tables`.
#[derive(Clone, Debug)]
pub(crate) struct Dismissal {
    pub headings: Headings,
    /// Folded.
    pub labels: Vec<String>,
    /// Empty if it holds for every source.
    pub sources: Vec<String>,
    pub number: Option<NonZeroUsize>,
}

impl Dismissal {
    pub(super) fn all(declared: &Dismissals, places: &Places) -> Result<Vec<Self>, Diagnostic> {
        let mut dismissals = Vec::new();
        for (index, table) in declared.tables.iter().enumerate() {
            let dismissal = Self {
                headings: Headings::new(&table.heading.0, &table.under.0),
                labels: folded(&table.labels),
                sources: table.source.0.clone(),
                number: table.number,
            };

            if dismissal.headings.is_empty() && table.labels.is_empty() && table.number.is_none() {
                let place = places.at("dismiss").at("tables").at(index).value();
                let problem = "a dismissed table needs a `heading`, `under`, `labels` or `number`";
                let help = "to read no table of a page, give it `supplies: []` in sources.yaml";
                return Err(mistake(place, problem).help(help));
            }
            dismissals.push(dismissal);
        }
        Ok(dismissals)
    }
}

fn folded(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| fold(text)).collect()
}
