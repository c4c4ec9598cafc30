//! Looks at HTML source for what a tree does not keep: where tags and text are.

use std::ops::Range;

use crate::delimited::trimmed;

/// How far to look for the text that follows a tag.
const REACH: usize = 2048;

/// Whether `markup` starts with the opening tag `name`.
pub(crate) fn opens(markup: &str, name: &str) -> bool {
    markup
        .strip_prefix('<')
        .is_some_and(|rest| is_named(rest, name))
}

fn closes(markup: &str, name: &str) -> bool {
    markup
        .strip_prefix("</")
        .is_some_and(|rest| is_named(rest, name))
}

fn is_named(rest: &str, name: &str) -> bool {
    rest.as_bytes()
        .split_at_checked(name.len())
        .is_some_and(|(head, tail)| {
            head.eq_ignore_ascii_case(name.as_bytes())
                && tail
                    .first()
                    .is_none_or(|&b| b == b'>' || b == b'/' || b.is_ascii_whitespace())
        })
}

/// The start of the last `<table>` or `</table>`.
pub(crate) fn last_table_tag(text: &str) -> Option<usize> {
    memchr::memrchr_iter(b'<', text.as_bytes())
        .find(|&at| opens(&text[at..], "table") || closes(&text[at..], "table"))
}

/// The offset after the `</table>` that closes the table at `start`, or the end of the text.
pub(crate) fn end_of_table(text: &str, start: usize) -> usize {
    let mut depth = 0_usize;
    for at in memchr::memchr_iter(b'<', &text.as_bytes()[start..]).map(|at| start + at) {
        depth += usize::from(opens(&text[at..], "table"));
        if closes(&text[at..], "table") {
            depth = depth.saturating_sub(1);
            if depth == 0 {
                return text[at..].find('>').map_or(text.len(), |end| at + end + 1);
            }
        }
    }
    text.len()
}

/// The offset of the `</table>` soon after a table's last cell.
pub(super) fn after_table(text: &str, last_cell: usize) -> usize {
    let near = near(text, last_cell);
    text[near.clone()]
        .match_indices('<')
        .find(|(at, _)| closes(&text[near.start + at..], "table"))
        .map_or(near.start, |(at, _)| near.start + at)
}

fn near(text: &str, from: usize) -> Range<usize> {
    text.floor_char_boundary(from)..text.floor_char_boundary(from + REACH)
}

/// The first run of text at or after `from`, without leaving a cell that `from` is in.
pub(super) fn first_text(text: &str, from: usize) -> Range<usize> {
    let near = near(text, from);
    let mut at = near.start;
    loop {
        let tag = memchr::memchr(b'<', &text.as_bytes()[at..near.end])
            .map_or(near.end, |found| at + found);
        let words = trimmed(text, at..tag);
        if !words.is_empty() {
            return words;
        }
        let markup = &text[tag..near.end];
        match markup.find('>') {
            Some(end)
                if !["td", "th", "tr"]
                    .iter()
                    .any(|name| opens(markup, name) || closes(markup, name)) =>
            {
                at = tag + end + 1
            }
            _ => return near.start..near.start,
        }
    }
}

/// The attributes of the tag that `tag` starts with.
pub(crate) fn attributes(tag: &str) -> impl Iterator<Item = (&str, &str)> {
    let named = tag
        .strip_prefix('<')
        .map(|rest| rest.trim_start_matches('/'));
    let named = named
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()))
        .unwrap_or("");
    let ends_name = |c: char| c.is_ascii_whitespace() || c == '>' || c == '/';
    let mut rest = named.trim_start_matches(|c| !ends_name(c));
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| c != '>' && ends_name(c));
        // In HTML, a name may start with `=`.
        let (end, _) = rest
            .char_indices()
            .find(|&(at, c)| ends_name(c) || (c == '=' && at > 0))?;
        let (name, after) = (end > 0).then(|| rest.split_at(end))?;
        let (value, after) = match after
            .trim_ascii_start()
            .strip_prefix('=')
            .map(str::trim_ascii_start)
        {
            None => ("", after),
            Some(quoted) if quoted.starts_with(['"', '\'']) => {
                quoted[1..].split_once(&quoted[..1])?
            }
            Some(bare) => bare.split_at(bare.find(|c: char| c.is_ascii_whitespace() || c == '>')?),
        };
        rest = after;
        Some((name, value))
    })
}
