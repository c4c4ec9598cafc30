//! Markdown. pulldown-cmark says what is code, comment, heading or HTML, and renders the cells. The rows are split
//! here, because its own tables pad, cut or drop damaged rows in silence.

mod inline;
mod outline;
mod pipes;

use std::ops::Range;

use cotejo_model::{Diagnostic, limits};

use self::outline::Outline;
use crate::delimited::{lines, trimmed};
use crate::format::Budget;
use crate::{Line, Page, Scope, html};

pub(crate) fn parse(text: &str, scope: Scope, budget: &mut Budget) -> Result<Page, Diagnostic> {
    let (metadata, body) = front_matter(text);
    let mut page = Page {
        metadata,
        ..Page::default()
    };
    let blocks = pipes::blocks(text, body, budget)?;
    let last_html =
        html::last_table_tag(text).map(|at| at + text[at..].find('\n').unwrap_or(text.len() - at));
    // Nothing after the last table can change how a table reads.
    let end = match scope {
        Scope::Everything => text.len(),
        Scope::Tables => blocks
            .last()
            .map(pipes::Block::end)
            .max(last_html)
            .unwrap_or(body),
    };
    if end <= body {
        return Ok(page);
    }
    let is_markup = |&b: &u8| matches!(b, b'\n' | b']' | b'>') || inline::is_special(b);
    if end > limits::MARKUP && text.bytes().filter(is_markup).count() > limits::MARKUP {
        return Err(limits::exceeded(
            budget.path,
            limits::MARKUP,
            "lines and characters of markup",
        ));
    }
    let outline = Outline::of(
        text,
        body..end,
        blocks.iter().filter_map(|block| block.plain_body(text)),
    );
    page.tables.extend(
        blocks
            .into_iter()
            .filter_map(|block| block.table(text, &outline)),
    );
    let mut read_until = 0;
    for &start in &outline.html_tables {
        if start >= read_until {
            read_until = html::end_of_table(text, start);
            page.tables.extend(
                html::parse(&text[start..read_until], start, Scope::Tables, budget)?.tables,
            );
        }
    }
    page.tables.sort_by_key(|table| table.span.start);
    for table in &mut page.tables {
        if let Some((heading, anchor)) = outline.heading_above(text, table.span.start) {
            table.anchor = anchor;
            if table.heading.is_empty() {
                table.heading = heading;
            }
        }
    }
    if scope == Scope::Everything {
        budget.spend(memchr::memchr_iter(b'\n', text.as_bytes()).count())?;
        page.prose = prose(text, body, &page, &outline);
    }
    Ok(page)
}

/// The flat `key: value` entries of the front matter, and where the body starts. Translated front matter is often not
/// valid YAML, and only its dates and revisions matter.
fn front_matter(text: &str) -> (Vec<(String, String)>, usize) {
    let mut lines = lines(text, 0).skip_while(|(_, line)| line.trim().is_empty());
    let mut metadata = Vec::new();
    if lines
        .next()
        .is_some_and(|(_, line)| line.trim_end() == "---")
    {
        for (place, line) in lines {
            if matches!(line.trim_end(), "---" | "...") {
                return (metadata, place.end);
            }
            if line.starts_with('|') {
                break;
            }
            if let Some((key, value)) = line.split_once(':')
                && Page::is_known_key(key.trim())
            {
                let value = value
                    .split(" #")
                    .next()
                    .unwrap_or_default()
                    .trim()
                    .trim_matches(['"', '\'']);
                metadata.push((key.trim().to_ascii_lowercase(), value.into()));
            }
        }
    }
    (Vec::new(), 0)
}

/// A line without the marks of the quotes and the indent that contain it.
fn content(text: &str, line: Range<usize>) -> Range<usize> {
    let inner = text[line.clone()].trim_start_matches(|c: char| c == '>' || c.is_whitespace());
    trimmed(text, line.end - inner.len()..line.end)
}

fn prose(text: &str, body: usize, page: &Page, outline: &Outline) -> Vec<Line> {
    let (mut places, mut continues, mut follows) = (Vec::new(), Vec::new(), false);
    let mut tables = page.tables.iter().map(|table| table.span).peekable();
    for (line, _) in lines(text, body) {
        let mut place = content(text, line);
        while tables.next_if(|table| table.end <= place.start).is_some() {}
        let in_table = tables.peek().is_some_and(|table| table.start < place.end);
        let is_prose = !place.is_empty() && !in_table && !outline.hides(place.start);
        let hashes = text[place.clone()]
            .bytes()
            .take_while(|&b| b == b'#')
            .count();
        place.start += hashes;
        if is_prose {
            places.push(place);
            continues.push(follows && hashes == 0);
        }
        follows = is_prose && hashes == 0;
    }
    let written = inline::render(text, &places)
        .into_iter()
        .zip(places)
        .zip(continues);
    let lines = written.map(|((writer, place), continues)| Line {
        text: writer.prose(),
        span: place.into(),
        continues,
    });
    lines.filter(|line| !line.text.is_empty()).collect()
}

/// An `[!INCLUDE]` directive, and how it stands in its line.
pub(crate) struct IncludeLine {
    pub directive: Range<usize>,
    pub target: Range<usize>,
    pub indent: Range<usize>,
    pub stands_alone: bool,
    pub in_row: bool,
}

pub(crate) fn includes(document: &cotejo_model::Document) -> Result<Vec<IncludeLine>, Diagnostic> {
    let text = document.text();
    let outline = Outline::of(text, body(text), std::iter::empty());
    let mut found = Vec::new();
    for (place, line) in lines(text, body(text).start) {
        let inner = content(text, place.clone());
        let Some(start) = line.to_ascii_lowercase().find("[!include") else {
            continue;
        };
        let (Some(open), Some(close)) = (line[start..].find("]("), line[start..].find(")]")) else {
            continue;
        };
        let start = place.start + start;
        if open < close && !outline.hides(start) {
            found.push(IncludeLine {
                directive: start..start + close + 2,
                target: start + open + 2..start + close,
                indent: place.start..inner.start,
                stands_alone: inner == (start..start + close + 2),
                in_row: line.contains('|'),
            });
        }
    }
    Ok(found)
}

pub(crate) fn body(text: &str) -> Range<usize> {
    trimmed(text, front_matter(text).1..text.len())
}

pub(crate) fn is_rows(text: &str) -> bool {
    text.starts_with('|') && !text.contains("---")
}
