//! From the pages' tables to what they say about each record.
//!
//! Each table is dismissed by the vocabulary, claimed by one collection, or left unread with a
//! diagnostic. A claimed table is read into listings, while a ledger keeps track of its cells so
//! that none is dropped in silence.
//!
//! | Step | Module |
//! |---|---|
//! | Cut space-separated tables out of the prose | `pasted` |
//! | Find each table's collection, and the way it runs | `owner`, `layout` |
//! | Read its labels, the texts around it, and its records | `table` |
//! | Read one cell as one field | `feed`, [`value`] |
//! | Report what nobody read | `unread` |

mod feed;
mod header;
pub(crate) mod headings;
mod known;
mod label;
mod layout;
mod ledger;
mod listing;
pub(crate) mod measure;
mod owner;
mod page;
mod pasted;
mod source;
mod table;
mod unread;
pub mod value;

use cotejo_model::{Code, Diagnostic, Release};
use rayon::prelude::*;

pub(crate) use self::feed::CellReader;
pub use self::header::header_names;
use self::known::KnownNames;
pub use self::ledger::{Figures, TableFigures};
pub(crate) use self::listing::{Listing, Listings, Observation};
use self::page::PageReading;
pub use self::pasted::pasted_tables;
pub use self::source::SourcePage;
use crate::{Rules, Shape};

/// Says whether a name is that of one of a collection's entities.
pub type IsKnown<'a> = dyn Fn(&Shape, &str) -> bool + 'a;

/// What the pages say.
pub(crate) struct Read<'a> {
    /// The pages, with their space-separated tables cut out of their prose.
    pub pages: &'a [SourcePage],
    /// By page, then by collection.
    pub listings: Vec<Vec<Listings<'a>>>,
    /// By page.
    pub figures: Vec<Figures>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Reads pages, which have their dates and come newest first.
pub(crate) fn pages<'a>(
    rules: &Rules,
    pages: &'a mut [SourcePage],
    last_release: Option<&Release>,
) -> Read<'a> {
    let of_pastes = cut_pasted_tables(rules, pages, last_release);
    let pages: &'a [SourcePage] = pages;

    let known = KnownNames::new(rules, pages, last_release);
    let mut readings: Vec<PageReading> = (0..pages.len())
        .into_par_iter()
        .map(|index| page::read(rules, &pages[index], index, &known))
        .collect();
    listing::unify_keys(rules, &mut readings);

    let mut diagnostics = Vec::new();
    for (index, of_paste) in of_pastes.into_iter().enumerate() {
        let mut gaps = unread::diagnose(rules, pages, &readings, index, last_release);
        if of_paste.iter().any(Diagnostic::is_error) {
            // A table whose header is refused is not also a missing table.
            gaps.retain(|gap| gap.code != Code::NoTable);
        }

        diagnostics.extend(of_paste);
        diagnostics.append(&mut readings[index].diagnostics);
        diagnostics.extend(gaps);
    }

    let (listings, figures) = readings
        .into_iter()
        .map(|reading| (reading.listings, reading.figures))
        .unzip();
    Read {
        pages,
        listings,
        figures,
        diagnostics,
    }
}

/// Adds each page's space-separated tables to its tables, and gives each page's diagnostics.
fn cut_pasted_tables(
    rules: &Rules,
    pages: &mut [SourcePage],
    last_release: Option<&Release>,
) -> Vec<Vec<Diagnostic>> {
    // Only tables whose cells are plainly delimited vouch for the names that cut a header.
    let known = KnownNames::new(rules, pages, last_release);
    let pastes: Vec<pasted::Found> = pages
        .par_iter()
        .enumerate()
        .map(|(index, page)| {
            if !page.may_be_pasted() {
                return pasted::Found::default();
            }
            let is_known = |shape: &Shape, name: &str| known.apart_from(index, shape, name);
            pasted::find(rules, &page.document, &page.page.prose, &is_known, false)
        })
        .collect();

    let with_pages = pastes.into_iter().zip(pages);
    with_pages
        .map(|(found, page)| found.move_into(&mut page.page))
        .collect()
}
