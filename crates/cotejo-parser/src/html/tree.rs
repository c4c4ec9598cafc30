//! Feeds a page to html5ever, notes where its tags are, and stops at the limits.

use std::cell::Cell;

use cotejo_model::{Diagnostic, limits};
use encoding_rs::Encoding;
use html5ever::TokenizerResult;
use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer,
};
use html5ever::tree_builder::{Tracer, TreeBuilder, TreeSink};

use super::dom::{Dom, DomSink, Handle};
use crate::markup::{heading_level, is_void, tag};

/// The bytes that are read between two looks at the limits.
const PIECE: usize = 32 << 10;
/// The start tags between two measurements of the depth.
const TAGS_BETWEEN_CHECKS: usize = 64;
/// The bytes in which a browser looks for `<meta charset>`.
const HEAD: usize = 1024;
/// Elements that take all the text up to their end tag, so that `<title/>` would swallow the page.
const RAW_TEXT: [&str; 6] = ["title", "script", "style", "textarea", "iframe", "noscript"];

#[derive(Clone, Copy, Default)]
pub(super) struct Settings {
    /// Whether the text outside tables, captions and headings is needed.
    pub keeps_prose: bool,
    /// Whether any element may close itself, as in XHTML and JSX.
    pub is_xml: bool,
}

pub(super) struct Tree {
    pub dom: Dom,
    /// Whether a table was still open when the text ended.
    pub ends_in_table: bool,
}

pub(super) fn build(text: &str, settings: Settings, path: &str) -> Result<Tree, Diagnostic> {
    let input = BufferQueue::default();
    let tokenizer = tokenizer(settings, &input);
    let sink = &tokenizer.sink;
    while sink.fed.get() < text.len() {
        let start = sink.fed.get();
        sink.push(&text[start..text.floor_char_boundary(start + PIECE)]);
        while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}

        // The tokenizer takes quadratic time in a tag's attributes, so those of a tag that is
        // longer than a piece are counted ahead of it.
        if let Some(at) = sink.last_token.get().filter(|&at| at < start) {
            sink.last_token.set(None);
            if let Some(tag) = text.get(at..).and_then(tag::Tag::at_start_of) {
                sink.check_attributes(tag.attributes().take(limits::ATTRIBUTES + 1).count());
            }
        }
        if let Some(Excess { limit, what }) = sink.excess.get() {
            return Err(limits::exceeded(path, limit, what));
        }
    }

    tokenizer.end();
    Ok(Tree {
        ends_in_table: tokenizer.sink.open_tables.get() > 0,
        dom: tokenizer.sink.builder.sink.finish(),
    })
}

/// The encoding that a `<meta>` declares where a browser would look for it.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]);
    head.to_ascii_lowercase().find("charset")?;

    let input = BufferQueue::default();
    let tokenizer = tokenizer(Settings::default(), &input);
    tokenizer.sink.push(&head);
    loop {
        match tokenizer.feed(&input) {
            TokenizerResult::EncodingIndicator(label) => {
                return Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding);
            }
            TokenizerResult::Done => return None,
            TokenizerResult::Script(_) => {}
        }
    }
}

fn tokenizer(settings: Settings, input: &BufferQueue) -> Tokenizer<Sink<'_>> {
    let sink = Sink {
        builder: TreeBuilder::new(DomSink::new(), Default::default()),
        input,
        settings,
        fed: Cell::new(0),
        last_token: Cell::new(Some(0)),
        start_tags: Cell::new(0),
        open_tables: Cell::new(0),
        open_others: Cell::new(0),
        excess: Cell::new(None),
    };
    Tokenizer::new(sink, Default::default())
}

/// A limit that the page is past.
#[derive(Clone, Copy)]
struct Excess {
    limit: usize,
    what: &'static str,
}

struct Sink<'a> {
    builder: TreeBuilder<Handle, DomSink>,
    input: &'a BufferQueue,
    settings: Settings,
    /// The bytes that have been put in `input`.
    fed: Cell<usize>,
    /// The offset after the last token, until what follows it has been looked at.
    last_token: Cell<Option<usize>>,
    start_tags: Cell<usize>,
    open_tables: Cell<usize>,
    /// How many headings, captions of figures and style sheets are open.
    open_others: Cell<usize>,
    excess: Cell<Option<Excess>>,
}

impl Sink<'_> {
    fn push(&self, piece: &str) {
        self.input.push_back(piece.into());
        self.fed.update(|fed| fed + piece.len());
    }

    fn offset(&self) -> usize {
        let unread = self
            .input
            .peek_front_chunk_mut()
            .map_or(0, |chunk| chunk.len());
        self.fed.get().saturating_sub(unread)
    }

    fn is_text_needed(&self) -> bool {
        self.settings.keeps_prose || self.open_tables.get() > 0 || self.open_others.get() > 0
    }

    fn check(&self, count: usize, limit: usize, what: &'static str) {
        if count > limit && self.excess.get().is_none() {
            self.excess.set(Some(Excess { limit, what }));
        }
    }

    fn check_attributes(&self, count: usize) {
        self.check(count, limits::ATTRIBUTES, "attributes in one tag");
    }

    /// The builder takes quadratic time in depth, and reopens unclosed formatting in every
    /// paragraph.
    fn check_size(&self) {
        let tags = self.start_tags.get();
        let nodes = self.builder.sink.count_nodes();
        let depth = Count::default();
        self.builder.trace_handles(&depth);

        let keeps_reopening = nodes > 32 * tags + 100_000;
        let nested = if keeps_reopening {
            nodes
        } else {
            depth.0.get()
        };
        self.check(nested, limits::NESTING, "nested elements");
        self.check(tags.max(nodes / 2), limits::CELLS, "elements");
    }

    fn process_tag(&self, mut tag: Tag, line: u64) -> TokenSinkResult<Handle> {
        self.check_attributes(tag.attrs.len());
        if tag.self_closing && RAW_TEXT.contains(&&*tag.name) {
            return TokenSinkResult::Continue;
        }

        self.count_open(&tag);
        if tag.kind == TagKind::EndTag {
            return self.builder.process_token(Token::TagToken(tag), line);
        }

        self.start_tags.update(|tags| tags + 1);
        if self.start_tags.get().is_multiple_of(TAGS_BETWEEN_CHECKS) {
            self.check_size();
        }

        // The builder itself honours `/>` on void elements, and in SVG and MathML.
        let closes_itself = tag.self_closing && self.settings.is_xml && !is_void(&tag.name);
        let end_tag = closes_itself.then(|| Tag {
            kind: TagKind::EndTag,
            self_closing: false,
            attrs: Vec::new(),
            ..tag.clone()
        });
        tag.self_closing &= !closes_itself;

        let result = self.builder.process_token(Token::TagToken(tag), line);
        end_tag.map_or(result, |end_tag| self.process_tag(end_tag, line))
    }

    fn count_open(&self, tag: &Tag) {
        let open = match &*tag.name {
            "table" => &self.open_tables,
            "figcaption" | "style" => &self.open_others,
            name if heading_level(name).is_some() => &self.open_others,
            _ => return,
        };
        match tag.kind {
            TagKind::StartTag => open.update(|count| count + 1),
            TagKind::EndTag => open.update(|count| count.saturating_sub(1)),
        }
    }
}

impl TokenSink for Sink<'_> {
    type Handle = Handle;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<Handle> {
        if matches!(token, Token::ParseError(_)) || self.excess.get().is_some() {
            return TokenSinkResult::Continue;
        }

        let offset = self.offset();
        self.last_token.set(Some(offset));
        self.builder.sink.offset.set(offset);
        match token {
            Token::TagToken(tag) => self.process_tag(tag, line),
            Token::CommentToken(_) => TokenSinkResult::Continue,
            Token::CharacterTokens(_) if !self.is_text_needed() => TokenSinkResult::Continue,
            _ => self.builder.process_token(token, line),
        }
    }

    fn end(&self) {
        self.builder.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.builder
            .adjusted_current_node_present_but_not_in_html_namespace()
    }
}

/// Counts the elements that the builder holds open.
#[derive(Default)]
struct Count(Cell<usize>);

impl Tracer for Count {
    type Handle = Handle;

    fn trace_handle(&self, _: &Handle) {
        self.0.update(|count| count + 1);
    }
}
