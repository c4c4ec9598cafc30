//! Sorts the lines of a page: text, headings, directives, code and comments.

use std::ops::Range;

use cotejo_model::Diagnostic;

use super::dialect::{self, Comment, Directive};
use super::landmarks::Landmarks;
use super::nesting::{Margin, Nesting};
use super::pipes::is_delimiter;
use crate::budget::Budget;
use crate::markup::tag::{self, Tag};
use crate::markup::{Element, is_void};
use crate::source::{end_of_line, lines, trimmed, within};

/// The bytes of a tag that are searched for its attributes.
const LONGEST_TAG: usize = 1024;

/// A line that is neither blank nor a comment.
pub(super) struct SourceLine {
    pub kind: Kind,
    /// The offset of its margin.
    pub start: usize,
    /// Its text, without its margin, and without directives outside the pipes of a row.
    pub content: Range<usize>,
    /// Whether a blank line or a comment stands above it.
    pub after_gap: bool,
    /// Whether it opens a list item or a quote.
    pub opens_block: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    /// Text that has been taken into a table.
    Row,
    Heading,
    /// An instruction to the site generator, which prints nothing.
    Directive,
    /// An instruction to print another file.
    Include,
    /// A rule, or the first line of a block of code.
    Divider,
}

/// The structure of a page.
pub(super) struct Scan {
    pub lines: Vec<SourceLine>,
    /// The place of each outermost HTML table.
    pub html_tables: Vec<Range<usize>>,
    pub landmarks: Landmarks,
    /// What would close a block of code or a comment that the page leaves open.
    pub missing_closer: Option<String>,
}

impl Scan {
    pub fn of(
        text: &str,
        body_start: usize,
        is_mdx: bool,
        budget: &mut Budget,
    ) -> Result<Self, Diagnostic> {
        let mut scanner = Scanner {
            text,
            scan: Self {
                lines: Vec::new(),
                html_tables: Vec::new(),
                landmarks: Landmarks::default(),
                missing_closer: None,
            },
            nesting: Nesting::new(is_mdx),
            after_gap: true,
            quotes: 0,
            hidden_until: 0,
            unclosed_until: 0,
        };
        for line in lines(text, body_start) {
            let landmarks = scanner.scan.landmarks.count();
            scanner.scan_line(line);
            budget.spend(1 + scanner.scan.landmarks.count() - landmarks)?;
        }

        let mut scan = scanner.scan;
        scan.missing_closer = scan.missing_closer.or(scanner.nesting.unclosed_fence());
        Ok(scan)
    }
}

struct Scanner<'a> {
    text: &'a str,
    scan: Scan,
    nesting: Nesting,
    after_gap: bool,
    /// How deep the last line was quoted.
    quotes: usize,
    /// The end of the last comment or hidden element.
    hidden_until: usize,
    /// The end of a paragraph in which a comment was found to have no closer.
    unclosed_until: usize,
}

impl Scanner<'_> {
    fn scan_line(&mut self, line: Range<usize>) {
        let text = self.text;
        if line.start < self.hidden_until {
            self.after_gap = true;
            if self.hidden_until < line.end {
                self.scan_content(
                    line.start,
                    trimmed(text, self.hidden_until..line.end),
                    false,
                );
            }
            return;
        }

        let margin = Margin::of(&text[line.clone()]);
        let mut content = trimmed(text, line.start + margin.length..line.end);
        if self.nesting.is_fenced(margin, &text[content.clone()]) {
            return;
        }
        if content.is_empty() {
            self.after_gap = true;
            return;
        }

        self.nesting.dedent(margin);
        self.scan.landmarks.dedent(line.start, margin.indent);
        if self.nesting.is_indented_code(margin) && !self.goes_on(&content) {
            return self.push(Kind::Divider, line.start, content, false);
        }
        if self.scan_rule(&content) {
            return self.push(Kind::Divider, line.start, content, false);
        }

        let marker = self.nesting.open_item(margin, &text[content.clone()]);
        let item = content.start + marker.unwrap_or(0)..content.end;
        if self.nesting.open_fence(margin, &text[item.clone()]) {
            return self.push(Kind::Divider, line.start, content, false);
        }
        // A table or a heading may open on the very line that opens its list item.
        if marker.is_some() && text[item.clone()].starts_with('|') && self.heads_table(line.end) {
            content = item;
        }

        if dialect::opens_container(&text[content.clone()]) {
            self.nesting.open_free(margin);
            self.scan
                .landmarks
                .indented_tab(text, content.clone(), margin.indent);
        }
        let opens_quote = margin.quotes > std::mem::replace(&mut self.quotes, margin.quotes);
        self.scan_content(line.start, content, marker.is_some() || opens_quote);
    }

    /// Whether a line goes on with a paragraph or with rows, however far it is indented.
    fn goes_on(&self, content: &Range<usize>) -> bool {
        let Some(last) = self.scan.lines.last() else {
            return false;
        };
        if matches!(last.kind, Kind::Heading | Kind::Divider) {
            return false;
        }

        let is_row = |content: &Range<usize>| self.text[content.clone()].starts_with('|');
        let heads_table = || self.heads_table(end_of_line(self.text, content.end));
        !self.after_gap || (is_row(content) && is_row(&last.content) && !heads_table())
    }

    /// Whether a delimiter row follows the line that ends here.
    fn heads_table(&self, line_end: usize) -> bool {
        let below = lines(self.text, line_end + 1).next();
        below.is_some_and(|below| is_delimiter(self.text[below].trim_start_matches([' ', '>'])))
    }

    /// Whether a line is a rule, or underlines a heading.
    fn scan_rule(&mut self, content: &Range<usize>) -> bool {
        let line = &self.text[content.clone()];
        let marker = line.as_bytes()[0];
        if !b"-=*_".contains(&marker) || !line.bytes().all(|b| b == marker || b == b' ') {
            return false;
        }

        let is_rule = marker != b'=' && line.bytes().filter(|&b| b == marker).count() >= 3;
        if is_rule && self.scan.landmarks.rule(content.start) {
            return true;
        }

        if matches!(marker, b'-' | b'=')
            && line.len() > 1
            && !line.contains(' ')
            && !self.after_gap
            && let Some(above) = self.scan.lines.last_mut()
            && above.kind == Kind::Text
            && !above.opens_block
            && !self.text[above.content.clone()].contains(['|', '<', '{'])
        {
            above.kind = Kind::Heading;
            let level = if marker == b'=' { 1 } else { 2 };
            self.scan
                .landmarks
                .heading(self.text, level, above.content.clone());
            return true;
        }
        is_rule
    }

    fn scan_content(&mut self, start: usize, content: Range<usize>, opens_block: bool) {
        let text = self.text;
        let line_end = content.end;
        let content = trimmed(text, content.start..self.scan_markup(content));
        let line = &text[content.clone()];

        let words = line.trim_start_matches('#');
        let level = line.len() - words.len();
        let is_heading = (1..=6).contains(&level)
            && words.starts_with([' ', '\t'])
            && !(line.contains('|') && self.heads_table(end_of_line(text, line_end)));
        if is_heading {
            let words = trimmed(text, content.start + level..content.end);
            self.scan
                .landmarks
                .heading(text, level as u8, words.clone());
            return self.push(Kind::Heading, start, words, true);
        }

        match dialect::sort_line(text, content.clone()) {
            dialect::Sorted::Nothing => self.after_gap = true,
            dialect::Sorted::Directive => self.push(Kind::Directive, start, content, false),
            dialect::Sorted::Include => self.push(Kind::Include, start, content, false),
            dialect::Sorted::Text(bare) => self.push(Kind::Text, start, bare, opens_block),
        }
    }

    /// Notes the tables, tabs and headings that tags open in a line. Gives the offset at which the
    /// line's visible text ends: before a comment or a hidden element that goes on below.
    fn scan_markup(&mut self, content: Range<usize>) -> usize {
        let text = self.text;
        let mut from = content.start;
        while let Some(found) =
            memchr::memchr3(b'<', b'{', b'`', &text.as_bytes()[from..content.end])
        {
            let at = from + found;
            let opens_line = at == content.start;
            from = at + 1;

            if text[at..].starts_with('`') {
                from = at + dialect::code_span(&text[at..content.end]);
            } else if let Some(end) = self.end_of_hidden(at, &content) {
                if end > content.end || (opens_line && end == content.end) {
                    self.hidden_until = end;
                    return at;
                }
                from = end;
            } else if let Some(tag) = Tag::at_start_of(within(&text[at..], LONGEST_TAG)) {
                self.scan_tag(tag, at..content.end, opens_line);
            } else if let Some(directive) = Directive::at_start_of(&text[at..content.end]) {
                from = at + directive.length;
                self.scan.landmarks.shortcode(&directive, at..from);
            }
        }
        content.end
    }

    fn scan_tag(&mut self, tag: Tag, rest_of_line: Range<usize>, opens_line: bool) {
        let at = rest_of_line.start;
        let tables = &mut self.scan.html_tables;
        if tables.last().is_some_and(|table| at < table.end) {
            return;
        }

        if tag.is("table") && !tag.is_end {
            tables.push(at..tag::end_of_element(self.text, at, "table"));
        } else {
            self.scan
                .landmarks
                .tag(self.text, tag, rest_of_line, opens_line);
        }
    }

    /// The end of the comment or the hidden element that starts at an offset of a line.
    fn end_of_hidden(&mut self, at: usize, line: &Range<usize>) -> Option<usize> {
        let text = self.text;
        let Some(comment) = Comment::at_start_of(&text[at..]) else {
            let name = hiding_element(&text[at..line.end]).filter(|_| at == line.start)?;
            return Some(tag::end_of_element(text, at, name));
        };

        // In a paragraph, what is not closed before the next blank line is no comment.
        let is_in_paragraph = !text[line.start..].starts_with(['<', '{']);
        if is_in_paragraph && at < self.unclosed_until {
            return None;
        }
        let Some(length) = comment.length(&text[at..]) else {
            if is_in_paragraph {
                self.unclosed_until = text.len();
                return None;
            }
            self.scan.missing_closer = Some(comment.closer().into());
            return Some(text.len());
        };

        let end = at + length;
        if is_in_paragraph && comment != Comment::Liquid && text[at..end].contains("\n\n") {
            self.unclosed_until = end;
            return None;
        }
        Some(end)
    }

    fn push(&mut self, kind: Kind, start: usize, content: Range<usize>, opens_block: bool) {
        let after_gap = std::mem::take(&mut self.after_gap);
        let is_divider = |line: &SourceLine| line.kind == Kind::Divider;
        if kind == Kind::Divider && self.scan.lines.last().is_some_and(is_divider) {
            return;
        }

        self.scan.lines.push(SourceLine {
            kind,
            start,
            content,
            after_gap,
            opens_block,
        });
    }
}

/// The name of the element that a line opens with, if that keeps whole blocks from sight, or shows
/// them as code or struck out.
fn hiding_element(line: &str) -> Option<&str> {
    let line = within(line, LONGEST_TAG);
    let tag = Tag::at_start_of(line).filter(|tag| !tag.is_end && !line.ends_with("/>"))?;
    // A component, such as `<Tab hidden>`, gives its attributes a meaning of its own.
    if tag.name.starts_with(char::is_uppercase) && tag.name.contains(char::is_lowercase) {
        return None;
    }

    let element = Element {
        name: &tag.name.to_ascii_lowercase(),
        attributes: tag.attributes().collect(),
    };
    let stands_alone = line.find('>') == Some(line.len() - 1);
    let hides = match element.name {
        "pre" | "script" | "style" => true,
        // The HTML parser knows where the parts of a table end without an end tag.
        "tr" | "td" | "th" | "tbody" | "thead" | "tfoot" | "p" | "li" => false,
        name => stands_alone && !is_void(name) && (element.is_hidden() || element.is_struck()),
    };
    hides.then_some(tag.name)
}
