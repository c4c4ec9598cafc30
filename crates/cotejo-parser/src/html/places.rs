//! Looks at HTML source for what a tree does not keep: where its text is.

use std::ops::Range;

use cotejo_model::Span;

use crate::markup::tag::Tag;
use crate::source::trimmed;

/// How far to look for the text or the end tag that follows an offset.
const REACH: usize = 2048;

/// HTML that starts at the offset `base` of its document. Offsets that are given to it count from
/// its own start, and spans that it gives count from the document's.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub text: &'a str,
    pub base: usize,
}

impl Source<'_> {
    /// The first run of text at or after `from`, without leaving a cell that `from` is in.
    pub fn first_text(self, from: usize) -> Span {
        let near = self.near(from);
        let mut at = near.start;
        loop {
            let next_tag = self.text[at..near.end].find('<');
            let next_tag = next_tag.map_or(near.end, |found| at + found);
            let words = trimmed(self.text, at..next_tag);
            if !words.is_empty() {
                return self.span(words);
            }

            let markup = &self.text[next_tag..near.end];
            let leaves_cell = Tag::at_start_of(markup)
                .is_some_and(|tag| ["td", "th", "tr"].iter().any(|name| tag.is(name)));
            match markup.find('>') {
                Some(end) if !leaves_cell => at = next_tag + end + 1,
                _ => return self.span(near.start..near.start),
            }
        }
    }

    /// The start of the tag that ends at `end`.
    pub fn tag_before(self, end: usize) -> Span {
        let end = self.text.floor_char_boundary(end);
        self.span(self.text[..end].rfind('<').unwrap_or(0)..end)
    }

    /// The offset of the `</table>` soon after a table's last cell.
    pub fn after_table(self, table: Span) -> usize {
        let near = self.near(table.end - self.base);
        let mut tags = self.text[near.clone()].match_indices('<');
        let end_tag = tags.find(|(at, _)| {
            Tag::at_start_of(&self.text[near.start + at..near.end])
                .is_some_and(|tag| tag.is_end && tag.is("table"))
        });
        near.start + end_tag.map_or(0, |(at, _)| at)
    }

    fn near(self, from: usize) -> Range<usize> {
        self.text.floor_char_boundary(from)..self.text.floor_char_boundary(from + REACH)
    }

    fn span(self, range: Range<usize>) -> Span {
        (self.base + range.start..self.base + range.end).into()
    }
}
