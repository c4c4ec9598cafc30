//! The way from markup to a cell. Every format goes through here.

use cotejo_model::Span;
use cotejo_model::text::printable;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::{Cell, footnote};

impl Cell {
    /// A cell of text that has no markup.
    pub fn plain(text: &str, span: Span) -> Self {
        let mut writer = Writer::default();
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                writer.line_break();
            }
            writer.write(line);
        }
        writer.cell(span)
    }
}

/// Collects text as a browser would show it.
#[derive(Default)]
pub(crate) struct Writer {
    text: String,
    pub links: Vec<String>,
    code: String,
    /// The element that raises the text, and where that text starts.
    raised: Option<(String, usize)>,
    in_code: bool,
}

impl Writer {
    pub fn write(&mut self, text: &str) {
        if self.in_code {
            self.code.push_str(text);
        }
        let at_gap = |written: &str| written.is_empty() || written.ends_with([' ', '\n']);
        let mut rest = text;
        loop {
            let (tidy, odd) = rest.split_at(tidy_length(rest));
            self.text.push_str(if at_gap(&self.text) {
                tidy.trim_start()
            } else {
                tidy
            });
            let Some(c) = odd.chars().next() else { return };
            match c {
                '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => {}
                _ if c.is_whitespace() && at_gap(&self.text) => {}
                _ if c.is_ascii_whitespace() => self.text.push(' '),
                _ => self.text.push(printable(c)),
            }
            rest = &odd[c.len_utf8()..];
        }
    }

    pub fn line_break(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        if !self.text.is_empty() {
            self.text.push('\n');
        }
    }

    /// Applies the start of an HTML element.
    pub fn open(&mut self, tag: &str) {
        match tag {
            "sup" => self.raise(tag),
            // A figure does not go on in a link or in small print, so what follows it there is a mark.
            "a" | "small" if self.ends_in_digit() => self.raise(tag),
            "code" | "kbd" | "tt" => self.in_code = true,
            _ => self.either_end(tag),
        }
    }

    /// Applies an attribute of the element just opened.
    pub fn attribute(&mut self, tag: &str, name: &str, value: &str) {
        match (tag, name) {
            ("a", "href") | ("img", "src") => self.links.push(value.into()),
            ("img", "alt") => self.write(value),
            // Word processors and site generators raise a mark without <sup>.
            (_, "style") if declares(value, "vertical-align:super") => self.raise(tag),
            (_, "role" | "class")
                if value.contains("noteref") || value.contains("footnote-ref") =>
            {
                self.raise(tag)
            }
            (_, "class") if self.ends_in_digit() && value.contains("note") => self.raise(tag),
            _ => {}
        }
    }

    /// Applies the end of an HTML element.
    pub fn close(&mut self, tag: &str) {
        if let Some((_, from)) = self
            .raised
            .take_if(|(raiser, _)| raiser == tag)
            .filter(|(_, from)| self.text.is_char_boundary(*from))
        {
            let raised = self.text.split_off(from);
            let are_decimals =
                self.ends_in_digit() && matches!(raised.as_bytes(), [b'.' | b',', b'0'..=b'9', ..]);
            self.text += &match footnote::list(&raised) {
                _ if are_decimals => raised,
                // Marks take the form that plain text gives them, so that one reader finds all marks.
                Some(marks) => format!("^{}^", marks.join(",")),
                // Other digits, such as a negative power, must not close up with the number before them.
                None if raised.contains(char::is_numeric) => format!("^{raised}"),
                None => raised,
            };
        }
        match tag {
            "code" | "kbd" | "tt" => self.in_code = false,
            _ => self.either_end(tag),
        }
    }

    fn ends_in_digit(&self) -> bool {
        self.text.ends_with(|c: char| c.is_ascii_digit())
    }

    fn raise(&mut self, tag: &str) {
        self.raised
            .get_or_insert_with(|| (tag.into(), self.text.len()));
    }

    fn either_end(&mut self, tag: &str) {
        match tag {
            // Struck and lowered text stays marked, so that it cannot pass for part of a figure.
            "s" | "del" | "strike" => self.write("~~"),
            "sub" => self.write("~"),
            _ if is_block(tag) => self.line_break(),
            _ => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// The text with its footnote marks left in.
    pub fn prose(self) -> String {
        finish(self.text)
    }

    pub fn cell(self, span: Span) -> Cell {
        let (text, notes) = footnote::take_marks(self.text, &self.code);
        Cell {
            text: finish(text),
            notes: notes.into(),
            insets: Default::default(),
            span,
            links: self.links.into(),
            has_code: !self.code.is_empty(),
        }
    }
}

/// Whether an HTML element starts a line of its own.
pub(crate) fn is_block(tag: &str) -> bool {
    matches!(
        tag,
        "br" | "hr"
            | "p"
            | "div"
            | "li"
            | "ul"
            | "ol"
            | "dt"
            | "dd"
            | "pre"
            | "blockquote"
            | "section"
    ) || matches!(
        tag,
        "tr" | "td" | "th" | "table" | "caption" | "figcaption" | "summary"
    ) || is_heading(tag)
}

pub(crate) fn is_heading(tag: &str) -> bool {
    matches!(tag.as_bytes(), [b'h', b'1'..=b'6'])
}

/// Whether an element with this attribute is kept from sight.
pub(crate) fn hides(attribute: &str, value: &str) -> bool {
    match attribute {
        "hidden" => true,
        // `sxs-lookup` holds the English original beside each sentence of Microsoft's translations.
        "class" => value
            .split_ascii_whitespace()
            .any(|class| matches!(class, "sr-only" | "visually-hidden" | "sxs-lookup")),
        "style" => declares(value, "display:none") || declares(value, "visibility:hidden"),
        _ => false,
    }
}

fn declares(style: &str, declaration: &str) -> bool {
    style.len() >= declaration.len()
        && style
            .to_ascii_lowercase()
            .replace(char::is_whitespace, "")
            .contains(declaration)
}

/// The offset of the first control character, doubled space, or character that may be invisible or a space.
fn tidy_length(text: &str) -> usize {
    let is_odd = |(&b, &next): (&u8, &u8)| {
        (b < b' ')
            | (b == 0x7f)
            | (b == 0xc2)
            | matches!(b, 0xe1..=0xe3 | 0xef)
            | ((b == b' ') & (next == b' '))
    };
    let bytes = text.as_bytes();
    // Whole blocks are tested with no branch, so that the test runs on vectors.
    let is_tidy = |block: &[u8]| {
        !block[..16]
            .iter()
            .zip(&block[1..17])
            .fold(false, |found, pair| found | is_odd(pair))
    };
    let from = 16
        * bytes
            .windows(17)
            .step_by(16)
            .take_while(|block| is_tidy(block))
            .count();
    (from..bytes.len())
        .find(|&at| is_odd((&bytes[at], bytes.get(at + 1).unwrap_or(&0))))
        .unwrap_or(bytes.len())
}

fn finish(mut text: String) -> String {
    text.truncate(text.trim_end().len());
    // Nothing below U+0300, whose first byte is 0xCC, changes under composition.
    let composed =
        text.bytes().fold(0, u8::max) < 0xcc || is_nfc_quick(text.chars()) == IsNormalized::Yes;
    if composed { text } else { text.nfc().collect() }
}
