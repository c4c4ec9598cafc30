//! Builds scraper's tree through a sink that notes where tags are, and stops at the limits.

use std::cell::Cell;

use cotejo_model::{Diagnostic, limits};
use ego_tree::NodeId;
use encoding_rs::Encoding;
use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer,
};
use html5ever::tree_builder::{Tracer, TreeBuilder, TreeSink};
use html5ever::{Attribute, QualName, TokenizerResult, local_name, ns};
use scraper::node::Element;
use scraper::{Html, HtmlTreeSink};

use super::markup::attributes;
use crate::Scope;
use crate::writer::{is_block, is_heading};

/// The bytes that are read between two looks at the limits.
const PIECE: usize = 32 << 10;

/// The offset after an element's start tag.
pub(super) fn offset(element: &Element) -> usize {
    let noted = element
        .attrs
        .iter()
        .find(|(name, _)| name.ns == ns!(xml) && name.local == local_name!("offset"));
    noted
        .and_then(|(_, offset)| offset.parse().ok())
        .unwrap_or(0)
}

pub(super) fn build(text: &str, scope: Scope, path: &str) -> Result<Html, Diagnostic> {
    let input = BufferQueue::default();
    let tokenizer = tokenizer(scope, &input);
    let sink = &tokenizer.sink;
    while sink.fed.get() < text.len() {
        let start = sink.fed.get();
        sink.push(&text[start..text.floor_char_boundary(start + PIECE)]);
        while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
        // The tokenizer takes quadratic time in a tag's attributes, so one that spans a piece is counted ahead.
        if let Some(at) = sink.last_token.get().filter(|&at| at < start) {
            sink.last_token.set(None);
            sink.count_attributes(
                attributes(text.get(at..).unwrap_or(""))
                    .take(limits::ATTRIBUTES + 1)
                    .count(),
            );
        }
        if let Some((limit, what)) = sink.exceeded.get() {
            return Err(limits::exceeded(path, limit, what));
        }
    }
    tokenizer.end();
    Ok(tokenizer.sink.builder.sink.finish())
}

/// The encoding that a `<meta>` declares where a browser would look for it.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
    head.to_ascii_lowercase().find("charset")?;
    let input = BufferQueue::default();
    let tokenizer = tokenizer(Scope::Tables, &input);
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

fn tokenizer(scope: Scope, input: &BufferQueue) -> Tokenizer<Sink<'_>> {
    let builder = TreeBuilder::new(HtmlTreeSink::new(Html::new_document()), Default::default());
    let sink = Sink {
        builder,
        input,
        fed: 0.into(),
        last_token: Some(0).into(),
        scope,
        tags: 0.into(),
        wanted: 0.into(),
        exceeded: None.into(),
    };
    Tokenizer::new(sink, Default::default())
}

struct Sink<'a> {
    builder: TreeBuilder<NodeId, HtmlTreeSink>,
    input: &'a BufferQueue,
    /// The bytes that have been put in `input`.
    fed: Cell<usize>,
    /// The offset after the last token, until what follows it has been looked at.
    last_token: Cell<Option<usize>>,
    scope: Scope,
    tags: Cell<usize>,
    /// How many tables and headings are open; outside them, text is not needed for `Scope::Tables`.
    wanted: Cell<usize>,
    /// The limit that the page is past, and what it counts.
    exceeded: Cell<Option<(usize, &'static str)>>,
}

impl Sink<'_> {
    fn push(&self, piece: &str) {
        self.input.push_back(piece.into());
        self.fed.set(self.fed.get() + piece.len());
    }

    fn offset(&self) -> usize {
        self.fed.get().saturating_sub(
            self.input
                .peek_front_chunk_mut()
                .map_or(0, |unread| unread.len()),
        )
    }

    fn limit(&self, count: usize, limit: usize, what: &'static str) {
        self.exceeded.set(
            self.exceeded
                .get()
                .or((count > limit).then_some((limit, what))),
        );
    }

    fn count_attributes(&self, count: usize) {
        self.limit(count, limits::ATTRIBUTES, "attributes in one tag");
    }

    fn note(&self, tag: &mut Tag) {
        self.count_attributes(tag.attrs.len());
        let opens = tag.kind == TagKind::StartTag;
        if tag.name == local_name!("table") || is_heading(&tag.name) {
            self.wanted.set(if opens {
                self.wanted.get() + 1
            } else {
                self.wanted.get().saturating_sub(1)
            });
        }
        if !opens {
            return;
        }
        if is_block(&tag.name) && (self.scope == Scope::Everything || tag.name.starts_with('t')) {
            // No attribute of a page is in this namespace under this name, so none can pose as it.
            let name = QualName::new(None, ns!(xml), local_name!("offset"));
            tag.attrs.push(Attribute {
                name,
                value: self.offset().to_string().into(),
            });
        }
        // The builder takes quadratic time in depth, and reopens unclosed formatting in every paragraph.
        if self.tags.replace(self.tags.get() + 1) % 64 == 63 {
            let depth = Count::default();
            self.builder.trace_handles(&depth);
            let nodes = self.builder.sink.0.borrow().tree.values().len();
            let keeps_reopening = nodes > 32 * self.tags.get() + 100_000;
            self.limit(
                if keeps_reopening {
                    nodes
                } else {
                    depth.0.get()
                },
                limits::NESTING,
                "nested elements",
            );
            self.limit(self.tags.get().max(nodes / 2), limits::CELLS, "elements");
        }
    }
}

impl TokenSink for Sink<'_> {
    type Handle = NodeId;

    fn process_token(&self, mut token: Token, line: u64) -> TokenSinkResult<NodeId> {
        if matches!(token, Token::ParseError(_)) || self.exceeded.get().is_some() {
            return TokenSinkResult::Continue;
        }
        self.last_token.set(Some(self.offset()));
        match &mut token {
            Token::TagToken(tag) => self.note(tag),
            Token::CharacterTokens(_) if self.scope == Scope::Tables && self.wanted.get() == 0 => {
                return TokenSinkResult::Continue;
            }
            Token::CommentToken(_) => return TokenSinkResult::Continue,
            _ => {}
        }
        self.builder.process_token(token, line)
    }

    fn end(&self) {
        self.builder.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.builder
            .adjusted_current_node_present_but_not_in_html_namespace()
    }
}

#[derive(Default)]
struct Count(Cell<usize>);

impl Tracer for Count {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.set(self.0.get() + 1);
    }
}
