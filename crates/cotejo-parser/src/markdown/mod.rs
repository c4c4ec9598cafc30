//! Markdown, in the dialects of docs sites.
//!
//! The lines are sorted here, because a CommonMark parser takes the inside of a tab or a component
//! for code, and pads, cuts or drops damaged rows in silence. pulldown-cmark renders what is inside
//! a line.

mod dialect;
mod front_matter;
mod gather;
mod includes;
mod inline;
mod landmarks;
mod nesting;
mod pipes;
mod scan;

use cotejo_model::{Diagnostic, limits};

pub(crate) use self::includes::{IncludeLine, Spliceable};
use self::inline::Renderer;
use self::scan::{Kind, Scan, SourceLine};
use crate::budget::Budget;
use crate::html;
use crate::markup::tag;
use crate::page::{Page, PageEnding, Scope};
use crate::prose::Line;

pub(crate) fn parse(
    text: &str,
    is_mdx: bool,
    scope: Scope,
    budget: &mut Budget,
) -> Result<Page, Diagnostic> {
    let (metadata, body_start) = front_matter::read(text);
    let mut page = Page {
        metadata,
        ..Page::default()
    };
    let end = match scope {
        Scope::Everything => text.len(),
        Scope::Tables => end_of_tables(text),
    };
    if end <= body_start {
        return Ok(page);
    }
    refuse_too_much_markup(&text[..end], budget.path)?;

    let mut scan = Scan::of(&text[..end], body_start, is_mdx, budget)?;
    let renderer = Renderer::new(text);
    for block in gather::blocks(text, &mut scan.lines, budget)? {
        page.tables.push(block.into_table(text, &renderer));
    }
    page.ending = ending(text, &page);

    add_html_tables(&mut page, text, &scan, budget)?;
    page.tables.sort_by_key(|table| table.span.start);
    scan.landmarks
        .give_paths(&mut page.tables, &renderer, budget)?;
    page.tables = html::rejoin(text, page.tables);

    if scope == Scope::Everything {
        page.prose = prose(&scan, &renderer);
    }
    Ok(page)
}

/// The end of the paragraph in which the last table ends. Nothing later changes how a table reads.
fn end_of_tables(text: &str) -> usize {
    let last_pipe = memchr::memrchr(b'|', text.as_bytes());
    match last_pipe.max(tag::last_of_tables(text)) {
        Some(last) => tag::after(text, last, "\n\n"),
        None => 0,
    }
}

/// pulldown-cmark keeps a node for each line and each character of markup.
fn refuse_too_much_markup(text: &str, path: &str) -> Result<(), Diagnostic> {
    let is_markup = |&byte: &u8| matches!(byte, b'\n' | b']' | b'>') || inline::is_special(byte);
    if text.len() > limits::MARKUP && text.bytes().filter(is_markup).count() > limits::MARKUP {
        let what = "lines and characters of markup";
        return Err(limits::exceeded(path, limits::MARKUP, what));
    }
    Ok(())
}

fn ending(text: &str, page: &Page) -> PageEnding {
    // A header that lacks its delimiter row is no table yet.
    let printed = text.trim_end();
    let last_line = printed.rsplit('\n').next().unwrap_or_default();
    let last_row = if last_line.trim_start().starts_with('|') {
        Some(printed.len())
    } else {
        page.tables.last().map(|table| table.span.end)
    };
    last_row.map_or(PageEnding::OutsideTables, |end| {
        PageEnding::of(&text[end..])
    })
}

fn add_html_tables(
    page: &mut Page,
    text: &str,
    scan: &Scan,
    budget: &mut Budget,
) -> Result<(), Diagnostic> {
    for place in &scan.html_tables {
        let source = dialect::blank_comments(&text[place.clone()]);
        let mut read = html::parse_table(&source, place.start, budget)?;

        // The outermost table closes last.
        if let Some(table) = read.tables.last_mut() {
            let first = scan.lines.partition_point(|line| line.start <= place.start);
            let inside = scan.lines[first..]
                .iter()
                .take_while(|line| line.start < place.end);
            for include in inside.filter(|line| line.kind == Kind::Include) {
                let before = text[..include.start].trim_end();
                if ["</tr>", "<tbody>", "</thead>"]
                    .iter()
                    .any(|tag| before.ends_with(tag))
                {
                    table.add_unexpanded(include.content.clone().into());
                }
            }
        }
        page.tables.extend(read.tables);
        if read.ending == PageEnding::InsideRow {
            page.ending = read.ending;
        }
    }
    Ok(())
}

fn prose(scan: &Scan, renderer: &Renderer) -> Vec<Line> {
    let mut html_tables = scan.html_tables.iter().peekable();
    let mut lines = Vec::new();
    let mut follows_text = false;
    for SourceLine {
        kind,
        content,
        after_gap,
        ..
    } in &scan.lines
    {
        while html_tables
            .next_if(|table| table.end <= content.start)
            .is_some()
        {}
        let is_in_table = html_tables
            .peek()
            .is_some_and(|table| table.start < content.end);

        let is_text = *kind == Kind::Text && !is_in_table;
        if is_text || matches!(kind, Kind::Heading | Kind::Directive) && !is_in_table {
            lines.push(Line {
                text: String::new(),
                span: content.clone().into(),
                continues: is_text && follows_text && !after_gap,
            });
        }
        follows_text = is_text;
    }

    renderer.fill_prose(&mut lines);
    lines.retain(|line| !line.text.is_empty());
    lines
}
