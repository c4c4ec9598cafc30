//! From one page's tables to what it says about each entity.

mod header;
mod layout;
mod listing;
mod pasted;
mod split;
mod value;

use cotejo_model::{Code, Diagnostic, Span};
use indexmap::IndexMap;

pub use self::header::header_names;
use self::layout::Layout;
pub use self::pasted::pasted_tables;
pub(crate) use self::value::{Refusal, Said, read_field};
use crate::{Rules, Shape, SourcePage};

/// What one page says about one entity.
#[derive(Debug)]
pub(crate) struct Listing {
    /// The name as printed.
    pub name: String,
    pub header: Span,
    /// The index of its first table in the page.
    pub table: usize,
    /// By field; `None` where the page has no row for it.
    pub cells: Vec<Option<Observation>>,
}

/// What one cell says about one field.
#[derive(Clone, Debug)]
pub(crate) struct Observation {
    pub span: Span,
    pub printed: String,
    pub notes: Vec<String>,
    pub said: Said,
}

/// One collection's listings on one page, by identity.
pub(crate) type Listings = IndexMap<String, Listing>;

/// Reads a page: one set of listings for each collection.
pub(crate) fn page(
    rules: &Rules,
    page: &SourcePage,
    is_known: &dyn Fn(&Shape, &str) -> bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Listings> {
    let mut listings: Vec<Listings> = rules.shapes.iter().map(|_| Listings::new()).collect();
    let mut claimed = vec![false; rules.shapes.len()];
    for (index, table) in page.page.tables.iter().enumerate() {
        let shapes = rules.shapes.iter().enumerate().filter(|(_, shape)| {
            page.supplies(rules, shape)
                && shape.headings.admit(&crate::Headings::new(
                    std::slice::from_ref(&table.heading),
                    &[],
                ))
        });
        let layouts = shapes.filter_map(|(collection, shape)| {
            Some((collection, Layout::find(table, shape, &rules.lexicon)?))
        });
        if let Some((collection, layout)) =
            layouts.min_by_key(|(_, layout)| (layout.unknown_labels(), layout.rank()))
        {
            let shape = &rules.shapes[collection];
            let reader = listing::Reader {
                shape,
                lexicon: &rules.lexicon,
                document: &page.document,
                layout,
                index,
            };
            claimed[collection] |= reader.read(
                &|name| is_known(shape, name),
                &mut listings[collection],
                diagnostics,
            );
        }
    }
    let yields = |name: &str| {
        rules
            .schema
            .collections
            .get_index_of(name)
            .is_some_and(|collection| claimed[collection])
    };
    let missing = match &page.source.supplies {
        Some(supplies) => supplies
            .iter()
            .filter(|name| !yields(name))
            .map(|name| format!("`{name}`"))
            .collect(),
        None if claimed.contains(&true) => Vec::new(),
        None => vec!["any collection".into()],
    };
    diagnostics.extend(missing.into_iter().map(|wanted| {
        let place = page.page.tables.first().map_or_else(|| page.document.find(""), |table| table.rows[0][0].locate(&page.document));
        Diagnostic::error(Code::NoTable, format!("{} has no table of {wanted}", page.document.path)).at(place).help(
            "restore its tables, add their labels to vocabulary.yaml, or name it .csv if it is one; a page cited only for prose has `supplies: []`",
        )
    }));
    listings
}
