//! Renders what is inside a line: the text of a cell, a heading or a line of prose.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{
    BrokenLink, CowStr, Event, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream,
};

use super::dialect;
use crate::cell::Cell;
use crate::markup::{Element, Writer, is_void, tag};
use crate::prose::Line;
use crate::source::holds;

/// The bytes of the longest label of a link that is looked for.
const LONGEST_LABEL: usize = 200;

/// Whether a byte can start inline markup.
pub(super) fn is_special(byte: u8) -> bool {
    matches!(byte, b'*' | b'_' | b'`' | b'[' | b'<' | b'&' | b'\\' | b'~')
}

/// Renders single lines of one page, each on its own.
pub(super) struct Renderer<'a> {
    text: &'a str,
    /// The labels of the page's link definitions, in lower case.
    labels: OnceCell<HashSet<String>>,
}

impl<'a> Renderer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            labels: OnceCell::new(),
        }
    }

    pub fn cells(&self, places: impl Iterator<Item = Range<usize>> + Clone) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.render(places, |place, source| {
            let mut writer = Writer::default();
            source.write(&mut writer, Writer::write);
            cells.push(writer.into_cell(place.into()));
        });
        cells
    }

    /// Gives each line its text. What is struck out may run over the lines of a paragraph.
    pub fn fill_prose(&self, lines: &mut [Line]) {
        let places: Vec<_> = lines
            .iter()
            .map(|line| line.span.start..line.span.end)
            .collect();
        let mut lines = lines.iter_mut();
        let mut is_striking = false;
        self.render(places.into_iter(), |_, source| {
            let Some(line) = lines.next() else { return };
            let mut writer = Writer::default();
            if is_striking && line.continues {
                writer.strike("del");
            }

            match source {
                Source::Plain(text) => writer.write(text),
                // A `~~` with no partner in its line arrives in pieces.
                Source::Markup(events) => {
                    let mut merged = TextMergeStream::new(events);
                    Source::Markup(&mut merged).write(&mut writer, write_striking);
                }
            }
            is_striking = writer.is_striking();
            line.text = writer.into_prose();
        });
    }

    /// Hands each line to `take`. One parser serves all that have markup. Each goes to it as a
    /// heading, the cheapest block that holds any inline text.
    fn render(
        &self,
        places: impl Iterator<Item = Range<usize>> + Clone,
        mut take: impl FnMut(Range<usize>, Source),
    ) {
        let mut batch = String::new();
        let mut has_markup = Vec::new();
        for place in places.clone() {
            let line = dialect::translate(&self.text[place.clone()]);
            let is_marked_up = line.len() != place.len() || holds(&line, is_special);
            has_markup.push(is_marked_up);
            if is_marked_up {
                batch.extend(["# ", &line, " #\n"]);
            }
        }

        let resolve = |link| self.resolve(link, &batch);
        let options = Options::ENABLE_STRIKETHROUGH;
        let mut events = None;
        if !batch.is_empty() {
            events = Some(Parser::new_with_broken_link_callback(
                &batch,
                options,
                Some(resolve),
            ));
        }

        for (place, is_marked_up) in places.zip(has_markup) {
            match events.as_mut().filter(|_| is_marked_up) {
                Some(events) => {
                    let is_inside =
                        |event: &Event| !matches!(event, Event::End(TagEnd::Heading(_)));
                    take(place, Source::Markup(&mut events.take_while(is_inside)));
                }
                None => take(place.clone(), Source::Plain(&self.text[place])),
            }
        }
    }

    /// The page's link definitions are not in the batch, so its references arrive as broken links.
    fn resolve<'b>(&self, link: BrokenLink<'b>, batch: &str) -> Option<(CowStr<'b>, CowStr<'b>)> {
        let is_footnote = link.reference.starts_with('^');
        if link.link_type == LinkType::Shortcut {
            let is_definition = batch[link.span.end..].starts_with(':');
            let labels = || self.labels.get_or_init(|| link_labels(self.text));
            if is_footnote || is_definition || !labels().contains(&link.reference.to_lowercase()) {
                return None;
            }
        }
        (!is_footnote).then_some((link.reference, CowStr::Borrowed("")))
    }
}

fn link_labels(text: &str) -> HashSet<String> {
    let mut labels = HashSet::new();
    for end in memchr::memmem::find_iter(text.as_bytes(), "]:") {
        let near = &text[text.ceil_char_boundary(end.saturating_sub(LONGEST_LABEL))..end];
        if let Some((_, label)) = near.rsplit_once('[') {
            labels.insert(label.to_lowercase());
        }
    }
    labels
}

/// One line, ready to be written.
enum Source<'a, 'b> {
    Plain(&'a str),
    Markup(&'a mut dyn Iterator<Item = Event<'b>>),
}

impl Source<'_, '_> {
    fn write(self, writer: &mut Writer, write_text: impl Fn(&mut Writer, &str)) {
        let events = match self {
            Self::Plain(text) => return writer.write(text),
            Self::Markup(events) => events,
        };

        while let Some(event) = events.next() {
            match event {
                Event::Text(text) => write_text(writer, &text),
                Event::Code(code) => {
                    writer.open(&Element::named("code"));
                    writer.write(&code.replace("\\|", "|"));
                    writer.close("code");
                }
                Event::InlineHtml(markup) => write_tag(writer, &markup),
                Event::Start(Tag::Image { dest_url, .. }) => {
                    let label = text_of_image(events);
                    let attributes = vec![("alt", &*label), ("src", &*dest_url)];
                    writer.open(&Element {
                        name: "img",
                        attributes,
                    });
                }
                Event::Start(Tag::Link { dest_url, .. }) => {
                    let attributes = vec![("href", &*dest_url)];
                    writer.open(&Element {
                        name: "a",
                        attributes,
                    });
                }
                Event::Start(Tag::Strikethrough) => writer.open(&Element::named("del")),
                Event::End(TagEnd::Link) => writer.close("a"),
                Event::End(TagEnd::Strikethrough) => writer.close("del"),
                Event::Start(Tag::Heading { .. }) => {}
                _ => writer.change_style(),
            }
        }
    }
}

/// Writes text in which each `~~` starts or ends what is struck out.
fn write_striking(writer: &mut Writer, text: &str) {
    for (index, part) in text.split("~~").enumerate() {
        if index > 0 && writer.is_striking() {
            writer.close("del");
        } else if index > 0 {
            writer.open(&Element::named("del"));
        }
        writer.write(part);
    }
}

fn text_of_image<'b>(events: &mut dyn Iterator<Item = Event<'b>>) -> String {
    let mut label = String::new();
    for event in events {
        match event {
            Event::Text(text) | Event::Code(text) => label.push_str(&text),
            Event::End(TagEnd::Image) => break,
            _ => {}
        }
    }
    label
}

fn write_tag(writer: &mut Writer, markup: &str) {
    let Some(tag) = tag::Tag::at_start_of(markup) else {
        return;
    };
    let name = match tag.name.to_ascii_lowercase() {
        // One name for all three lets a line close what the line above opened.
        name if name == "s" || name == "strike" => "del".into(),
        name => name,
    };

    if !tag.is_end {
        let attributes = tag.attributes().collect();
        writer.open(&Element {
            name: &name,
            attributes,
        });
    }
    if tag.is_end || (markup.ends_with("/>") && !is_void(&name)) {
        writer.close(&name);
    }
}
