//! The block structure of a Markdown page.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::inline;
use crate::html;

/// Where the headings, the HTML tables, and the text that is not content are.
#[derive(Default)]
pub(super) struct Outline {
    /// Code blocks and comments, in order.
    hidden: Vec<Range<usize>>,
    headings: Vec<Range<usize>>,
    /// The start of each `<table>` tag.
    pub html_tables: Vec<usize>,
}

impl Outline {
    /// `skipped` are parts of the body that cannot change its structure, in order. They are not parsed.
    pub fn of(text: &str, body: Range<usize>, skipped: impl Iterator<Item = Range<usize>>) -> Self {
        // Each piece that is kept, by its start in the shortened text and in the whole one.
        let (mut kept, mut pieces, mut from) =
            (String::with_capacity(body.len()), Vec::new(), body.start);
        for gap in skipped.chain(std::iter::once(body.end..body.end)) {
            pieces.push((kept.len(), from));
            kept.push_str(&text[std::mem::replace(&mut from, gap.end)..gap.start]);
        }
        let in_whole = |at: usize| {
            let (in_kept, start) = pieces[pieces.partition_point(|(start, _)| *start <= at) - 1];
            start + at - in_kept
        };
        let mut outline = Self::default();
        let events = Parser::new(&kept).into_offset_iter();
        for (event, place) in
            events.filter(|(event, _)| matches!(event, Event::Start(_) | Event::InlineHtml(_)))
        {
            let place = in_whole(place.start)..in_whole(place.end);
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
                    if is_admonition(text, &place) => {}
                Event::Start(Tag::CodeBlock(_)) if !outline.hides(place.start) => {
                    outline.hidden.push(place)
                }
                Event::Start(Tag::Heading { .. }) if !outline.hides(place.start) => {
                    outline.headings.push(place)
                }
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                    outline.scan_html(text, place)
                }
                _ => {}
            }
        }
        outline
    }

    fn scan_html(&mut self, text: &str, markup: Range<usize>) {
        for at in
            memchr::memchr_iter(b'<', text[markup.clone()].as_bytes()).map(|at| markup.start + at)
        {
            if self.hides(at) {
                continue;
            }
            let tag = &text[at..];
            let verbatim = [
                ("script", "</script"),
                ("pre", "</pre"),
                ("style", "</style"),
            ];
            let closer = verbatim
                .into_iter()
                .find(|(name, _)| html::opens(tag, name))
                .map(|(_, closer)| closer);
            if tag.starts_with("<!--") {
                self.hidden
                    .push(at..tag.find("-->").map_or(text.len(), |end| at + end + 3));
            } else if let Some(closer) = closer {
                self.hidden.push(
                    at..text[at..markup.end]
                        .find(closer)
                        .map_or(markup.end, |end| at + end),
                );
            } else if html::opens(tag, "table") {
                self.html_tables.push(at);
            }
        }
    }

    pub fn hides(&self, offset: usize) -> bool {
        self.hidden
            .get(self.hidden.partition_point(|hidden| hidden.end <= offset))
            .is_some_and(|hidden| hidden.start <= offset)
    }

    /// The text and anchor of the last heading before `offset`.
    pub fn heading_above(&self, text: &str, offset: usize) -> Option<(String, Option<String>)> {
        let place = self.headings[..self
            .headings
            .partition_point(|heading| heading.end <= offset)]
            .last()?;
        let place = place.start..text.floor_char_boundary(place.end.min(place.start + 1024));
        let line = text[place.clone()].lines().next()?;
        let (title, id) = line
            .split_once("{#")
            .map_or((line, None), |(title, id)| (title, id.split('}').next()));
        let anchor = id.or_else(|| {
            html::attributes(&title[title.find('<')?..])
                .find(|(name, _)| matches!(*name, "name" | "id"))
                .map(|(_, value)| value)
        });
        let bare = title.trim_start_matches('#');
        let start = place.start + title.len() - bare.len();
        let words = start..start + bare.trim_end().trim_end_matches('#').len();
        let heading = inline::render(text, std::slice::from_ref(&words))
            .pop()?
            .cell(Default::default())
            .text;
        Some((heading, anchor.map(Into::into)))
    }
}

/// Whether indented text is the body of a MkDocs admonition or tab, with no fenced code, and so not code itself.
fn is_admonition(text: &str, block: &Range<usize>) -> bool {
    let opener = text[..block.start]
        .trim_end()
        .rsplit('\n')
        .next()
        .unwrap_or_default()
        .trim_start();
    ["!!! ", "??? ", "???+ ", "=== "]
        .iter()
        .any(|mark| opener.starts_with(mark))
        && !["```", "~~~", "<!--"]
            .iter()
            .any(|fence| text[block.clone()].contains(fence))
}
