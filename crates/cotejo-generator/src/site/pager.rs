//! The ways from one page of tables or entities to the others.

use serde_json::{Value as Json, json};

use crate::outline::{Pages, Slice};
use crate::publication::Publication;
use crate::view::View;

/// How many collections or parts of them the list of contents reaches before and after a page.
const REACH: usize = 12;

/// Whether the tables or the entities take more than one page.
pub(super) fn is_needed(publication: &Publication) -> bool {
    publication.tables.count() > 1 || publication.sources.count() > 1
}

/// The list of contents of one page, and its neighbours.
pub(super) fn context(view: &View, pages: &Pages, number: usize) -> Json {
    let here = pages.on(number);
    let listed = here.start.saturating_sub(REACH)..pages.slices.len().min(here.end + REACH);
    let contents: Vec<Json> = pages.slices[listed]
        .iter()
        .map(|slice| entry(view, pages, slice, number))
        .collect();
    let neighbour = |place: usize| {
        let slice = pages.slices.get(place)?;
        Some(json!({ "file": pages.file(slice.page), "name": view.chapter(slice).name }))
    };

    json!({
        "name": pages.name,
        "index": number,
        "is_split": pages.count() > 1,
        "number": view.notation.count(number + 1),
        "count": view.notation.count(pages.count()),
        "previous": here.start.checked_sub(1).and_then(neighbour),
        "next": neighbour(here.end),
        "contents": if contents.len() > 1 { contents } else { Vec::new() },
    })
}

fn entry(view: &View, pages: &Pages, slice: &Slice, current: usize) -> Json {
    let chapter = view.chapter(slice);
    let file = if slice.page == current {
        String::new()
    } else {
        pages.file(slice.page)
    };
    json!({
        "name": chapter.name,
        "title": view.naming(chapter).title,
        "span": view.span(slice),
        "link": format!("{file}#{}", chapter.name),
        "current": pages.count() > 1 && slice.page == current,
    })
}

/// Every entity as JSON, for the script that searches other pages than the open one: its anchor,
/// the indices of its pages among the tables and the entities, and its names, a line for each.
pub(super) fn names(publication: &Publication) -> String {
    let mut lines = Vec::new();
    for chapter in publication.outline.chapters.values() {
        for (index, entity) in chapter.entities.iter().enumerate() {
            let names: Vec<&str> = chapter.rows_of(entity)[0].record.names().collect();
            let table = publication.tables.page_of(chapter, index);
            let source = publication.sources.page_of(chapter, index);
            lines.push(json!([chapter.anchor(entity), table, source, names]).to_string());
        }
    }
    lines.join(",\n")
}
