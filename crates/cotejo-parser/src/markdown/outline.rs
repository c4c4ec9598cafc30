//! The block structure of a Markdown page.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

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
    pub fn of(text: &str, body: Range<usize>) -> Self {
        let mut outline = Self::default();
        for (event, place) in Parser::new(&text[body.clone()]).into_offset_iter() {
            let place = body.start + place.start..body.start + place.end;
            match event {
                Event::Start(Tag::CodeBlock(_)) if !outline.hides(place.start) => outline.hidden.push(place),
                Event::Start(Tag::Heading { .. }) if !outline.hides(place.start) => outline.headings.push(place),
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => outline.scan_html(text, place),
                _ => {}
            }
        }
        outline
    }

    fn scan_html(&mut self, text: &str, markup: Range<usize>) {
        for at in memchr::memchr_iter(b'<', text[markup.clone()].as_bytes()).map(|at| markup.start + at) {
            if self.hides(at) {
                continue;
            }
            let tag = &text[at..];
            let verbatim = [("script", "</script"), ("pre", "</pre"), ("style", "</style")];
            let closer = verbatim.into_iter().find(|(name, _)| html::opens(tag, name)).map(|(_, closer)| closer);
            if tag.starts_with("<!--") {
                self.hidden.push(at..tag.find("-->").map_or(text.len(), |end| at + end + 3));
            } else if let Some(closer) = closer {
                self.hidden.push(at..text[at..markup.end].find(closer).map_or(markup.end, |end| at + end));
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
        let place = self.headings[..self.headings.partition_point(|heading| heading.end <= offset)].last()?;
        let place = place.start..text.floor_char_boundary(place.end.min(place.start + 1024));
        let line = text[place.clone()].lines().next()?;
        let (title, id) = line.split_once("{#").map_or((line, None), |(title, id)| (title, id.split('}').next()));
        let anchor = id.or_else(|| {
            html::attributes(title).find(|(name, _)| matches!(*name, "name" | "id")).map(|(_, value)| value)
        });
        let bare = title.trim_start_matches('#');
        let start = place.start + title.len() - bare.len();
        let words = start..start + bare.trim_end().trim_end_matches('#').len();
        let heading = inline::render(text, std::slice::from_ref(&words)).pop()?.cell(Default::default()).text;
        Some((heading, anchor.map(Into::into)))
    }
}
