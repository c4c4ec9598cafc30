//! Inline Markdown to text.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{BrokenLink, CowStr, Event, LinkType, Options, Parser, Tag, TagEnd};

use crate::html;
use crate::writer::{Writer, hides};

/// Renders each of these single lines of `text` on its own.
pub(super) fn render(text: &str, places: &[Range<usize>]) -> Vec<Writer> {
    let mut writers: Vec<Writer> = places.iter().map(|_| Writer::default()).collect();
    // One parser serves all lines with markup. Each is a heading, the cheapest block that holds any inline text.
    let (mut batch, mut marked_up) = (String::new(), Vec::new());
    for (place, writer) in places.iter().zip(&mut writers) {
        let source = &text[place.clone()];
        if !source.bytes().fold(false, |found, b| found | is_special(b)) {
            writer.write(source);
            continue;
        }
        batch.push_str("# ");
        batch.push_str(source);
        batch.push_str(" #\n");
        marked_up.push(writer);
    }
    if marked_up.is_empty() {
        return writers;
    }
    // The page's link definitions are not in the batch, so references arrive as broken links.
    let mut defined = None;
    let resolve = |link: BrokenLink| {
        let is_link = link.link_type != LinkType::Shortcut
            || (!link.reference.starts_with('^')
                && batch[link.span.end..].bytes().next() != Some(b':')
                && defined
                    .get_or_insert_with(|| link_definitions(text))
                    .contains(&link.reference.to_lowercase()));
        is_link.then(|| {
            (
                CowStr::from(link.reference.to_string()),
                CowStr::Borrowed(""),
            )
        })
    };
    let mut events = Parser::new_with_broken_link_callback(&batch, Options::empty(), Some(resolve));
    for writer in marked_up {
        let mut hidden_by = None;
        for event in events
            .by_ref()
            .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))))
        {
            match event {
                Event::InlineHtml(tag) => apply_tag(&tag, writer, &mut hidden_by),
                _ if hidden_by.is_some() => {}
                Event::Text(words) => writer.write(&words),
                Event::Code(code) => {
                    writer.open("code");
                    writer.write(&code.replace("\\|", "|"));
                    writer.close("code");
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    writer.open("a");
                    writer.attribute("a", "href", &dest_url);
                }
                Event::End(TagEnd::Link | TagEnd::Image) => writer.close("a"),
                _ => {}
            }
        }
    }
    writers
}

/// Whether a byte can start inline markup. It has no branches, so that a scan with it runs on vectors.
pub(super) fn is_special(b: u8) -> bool {
    (b == b'*') | (b == b'_') | (b == b'`') | (b == b'[') | (b == b'<') | (b == b'&') | (b == b'\\')
}

fn link_definitions(text: &str) -> HashSet<String> {
    let ends = memchr::memmem::find_iter(text.as_bytes(), "]:");
    let labels = ends.filter_map(|end| {
        text[text.ceil_char_boundary(end.saturating_sub(200))..end].rsplit_once('[')
    });
    labels.map(|(_, label)| label.to_lowercase()).collect()
}

/// Applies a raw HTML tag. `hidden_by` is the element that hides the text, and how deep it is nested in itself.
fn apply_tag(tag: &str, writer: &mut Writer, hidden_by: &mut Option<(String, usize)>) {
    let closes = tag.starts_with("</");
    let name = tag
        .trim_start_matches(['<', '/'])
        .split(|c: char| !c.is_ascii_alphanumeric())
        .next()
        .unwrap_or_default();
    let name = name.to_ascii_lowercase();
    let can_hold_text =
        !tag.ends_with("/>") && !matches!(name.as_str(), "br" | "hr" | "img" | "input" | "");
    match hidden_by {
        Some((hider, 1)) if *hider == name && closes => *hidden_by = None,
        Some((hider, depth)) if *hider == name => {
            *depth = if closes { *depth - 1 } else { *depth + 1 }
        }
        Some(_) => {}
        None if closes => writer.close(&name),
        None if can_hold_text
            && (html::is_unseen(&name)
                || html::attributes(tag).any(|(key, value)| hides(key, value))) =>
        {
            *hidden_by = Some((name, 1));
        }
        None => {
            writer.open(&name);
            html::attributes(tag).for_each(|(key, value)| writer.attribute(&name, key, value));
        }
    }
}
