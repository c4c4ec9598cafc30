//! HTML, as a page of its own or as a table in Markdown.

mod dom;
mod grid;
mod places;
mod rejoin;
mod styles;
mod tabs;
mod tree;
mod walk;

use cotejo_model::Diagnostic;

pub(crate) use self::rejoin::rejoin;
use self::tree::Settings;
pub(crate) use self::tree::declared_encoding;
use crate::budget::Budget;
use crate::markup::tag;
use crate::page::{Page, PageEnding, Scope};

pub(crate) fn parse_page(
    text: &str,
    is_xhtml: bool,
    scope: Scope,
    budget: &mut Budget,
) -> Result<Page, Diagnostic> {
    // Only the tree can tell where a table that is made of ARIA roles ends.
    let scope = if text.contains("columnheader") {
        Scope::Everything
    } else {
        scope
    };
    let text = match (scope, tag::last_of_tables(text)) {
        (Scope::Everything, _) => text,
        (Scope::Tables, None) => return Ok(Page::default()),
        // Nothing after the last table can change how a table reads.
        (Scope::Tables, Some(last)) if text[last..].starts_with("</") => {
            &text[..tag::after(text, last, ">")]
        }
        (Scope::Tables, Some(_)) => text,
    };

    let settings = Settings {
        keeps_prose: scope == Scope::Everything || tabs::may_be_in(text),
        is_xml: is_xhtml || text.starts_with("<?xml"),
    };
    let mut page = parse(text, 0, settings, budget)?;
    page.tables.sort_by_key(|table| table.span.start);
    page.tables = rejoin(text, page.tables);
    Ok(page)
}

/// Reads a table that starts at the offset `base` of a Markdown page.
pub(crate) fn parse_table(
    text: &str,
    base: usize,
    budget: &mut Budget,
) -> Result<Page, Diagnostic> {
    let settings = Settings {
        keeps_prose: false,
        is_xml: true,
    };
    parse(text, base, settings, budget)
}

fn parse(
    text: &str,
    base: usize,
    settings: Settings,
    budget: &mut Budget,
) -> Result<Page, Diagnostic> {
    let tree = tree::build(text, settings, budget.path)?;
    let mut page = walk::page(&tree.dom, places::Source { text, base }, budget)?;
    if tree.ends_in_table {
        page.ending = PageEnding::InsideRow;
    }
    Ok(page)
}
