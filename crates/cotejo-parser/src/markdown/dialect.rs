//! What site generators add to Markdown: DocFX, MDX, MkDocs, Hugo and Liquid.

use std::borrow::Cow;
use std::ops::Range;

use crate::markup::{icon_label, tag};
use crate::source::{after_prefix, trimmed, within};

/// The bytes of the longest directive or span of code that is looked for.
const REACH: usize = 1024;
/// Names of directives that print another file.
const INCLUDES: [&str; 9] = [
    "include", "import", "data", "render", "partial", "readfile", "snippet", "insert", "embed",
];
/// Names of Liquid tags that only choose what is printed.
const CONDITIONS: [&str; 6] = ["if", "else", "elsif", "endif", "unless", "endunless"];

/// A Liquid tag (`{% if x %}`) or a Hugo shortcode (`{{< tab "x" >}}`).
pub(super) struct Directive<'a> {
    pub name: &'a str,
    pub arguments: &'a str,
    /// Its bytes in all.
    pub length: usize,
}

impl<'a> Directive<'a> {
    pub fn at_start_of(text: &'a str) -> Option<Self> {
        let brackets = [("{%", "%}"), ("{{<", ">}}"), ("{{%", "%}}")];
        let (opener, closer) = brackets
            .into_iter()
            .find(|(opener, _)| text.starts_with(opener))?;
        let (inside, _) = within(&text[opener.len()..], REACH).split_once(closer)?;

        let words = inside.trim_matches([' ', '-']);
        let (name, arguments) = words.split_once(' ').unwrap_or((words, ""));
        Some(Self {
            name,
            arguments: arguments.trim(),
            length: opener.len() + inside.len() + closer.len(),
        })
    }

    fn is_include(&self) -> bool {
        // A loop prints rows from data that is somewhere else.
        self.name == "for" || INCLUDES.iter().any(|name| self.name.starts_with(name))
    }

    fn is_condition(&self) -> bool {
        self.name == "ifversion" || CONDITIONS.contains(&self.name)
    }
}

/// A way to write what is not shown, or is shown as code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comment {
    Html,
    Mdx,
    Liquid,
}

impl Comment {
    /// The kind of comment that `text` starts with.
    pub fn at_start_of(text: &str) -> Option<Self> {
        if text.starts_with("<!--") {
            Some(Self::Html)
        } else if text.starts_with("{/*") || text.starts_with("{ /*") {
            Some(Self::Mdx)
        } else {
            let directive = Directive::at_start_of(text)?;
            (directive.name == "comment").then_some(Self::Liquid)
        }
    }

    /// The bytes of the comment that `text` starts with, if it is closed.
    pub fn length(self, text: &str) -> Option<usize> {
        let through_brace = |end: usize| {
            let rest = text[end..].trim_start_matches([' ', '-', '%', '>']);
            text.len() - rest.trim_start_matches('}').len()
        };
        match self {
            Self::Html => Some(text[2..].find("-->")? + 5),
            Self::Mdx => {
                let mut ends = text.match_indices("*/").map(|(at, _)| at + 2);
                ends.find(|&end| text[end..].trim_start().starts_with('}'))
                    .map(through_brace)
            }
            Self::Liquid if text.starts_with("{{") => {
                Some(through_brace(text.find("/comment")? + 8))
            }
            Self::Liquid => Some(through_brace(text.find("endcomment")? + 10)),
        }
    }

    pub fn closer(self) -> &'static str {
        match self {
            Self::Html => "-->",
            Self::Mdx => "*/}",
            Self::Liquid => "{% endcomment %}",
        }
    }
}

/// The bytes of the comment that `text` starts with, if it is closed soon.
pub(super) fn comment_length(text: &str) -> Option<usize> {
    Comment::at_start_of(text)?.length(within(text, 8 * REACH))
}

/// The bytes of the span of code that `text` starts with, or of its backticks if it is not closed.
pub(super) fn code_span(text: &str) -> usize {
    let rest = text.trim_start_matches('`');
    let ticks = &text[..text.len() - rest.len()];
    match within(rest, REACH).find(ticks) {
        Some(at) => at + 2 * ticks.len(),
        None => ticks.len(),
    }
}

/// Whether a line opens something whose content is indented below it.
pub(super) fn opens_container(line: &str) -> bool {
    match line.as_bytes() {
        [b'<', name, ..] => name.is_ascii_alphabetic(),
        [b'{', b'{' | b'%', ..] | [b':', b':', b':', ..] => true,
        [b'!', b'!', b'!', ..] | [b'?', b'?', b'?', ..] | [b'=', b'=', b'=', ..] => true,
        // The text of a footnote goes on in indented paragraphs.
        [b'[', b'^', ..] => true,
        _ => false,
    }
}

/// What a line is, once its directives and comments are set aside.
pub(super) enum Sorted {
    /// It is a comment.
    Nothing,
    Directive,
    Include,
    /// Text, at this place.
    Text(Range<usize>),
}

pub(super) fn sort_line(text: &str, place: Range<usize>) -> Sorted {
    let line = &text[place.clone()];
    if line.is_empty() || line.starts_with("[//]:") || line.starts_with("[comment]:") {
        return Sorted::Nothing;
    }

    let is_docfx_include = after_prefix(line, "[!include").is_some() && line.ends_with(")]");
    if (is_docfx_include && !line.contains('|')) || line.starts_with("--8<--") {
        return Sorted::Include;
    }
    if is_plain_directive(line) {
        return Sorted::Directive;
    }

    // GitHub's docs put a condition on rows in a row of its own.
    let inside = line.trim_matches(['|', ' ']);
    if inside.starts_with("{%") && without_directives(inside, Directive::is_condition).is_empty() {
        return Sorted::Directive;
    }

    let prints_nothing = |directive: &Directive| !directive.is_include();
    let rest = without_directives(line, prints_nothing);
    if rest.is_empty() {
        let is_comment = without_directives(line, |_| false).is_empty();
        return if is_comment {
            Sorted::Nothing
        } else {
            Sorted::Directive
        };
    }
    if without_directives(rest, |_| true).is_empty() {
        return Sorted::Include;
    }

    let mut bare = place.clone();
    if rest.starts_with('|') {
        bare.start = place.end - rest.len();
    }
    if line.ends_with(['}', '>'])
        && let Some((_, tail)) = line.rsplit_once('|')
        && without_directives(tail, prints_nothing).is_empty()
    {
        bare.end = (place.end - tail.len()).max(bare.start);
    }
    Sorted::Text(trimmed(text, bare))
}

/// Whether a line is a DocFX or VitePress marker, a list of attributes, or the border of a grid.
fn is_plain_directive(line: &str) -> bool {
    if let Some(rest) = line.strip_prefix(":::") {
        return !rest.starts_with("no-loc") && !rest.starts_with("image");
    }

    let is_border =
        line.starts_with('+') && line.len() > 3 && line.chars().all(|c| "+-=:".contains(c));
    is_border || ((line.starts_with("{:") || line.starts_with("{.")) && line.ends_with('}'))
}

/// What is left of a text after the comments and the skipped directives that it starts with.
fn without_directives<'a>(mut text: &'a str, skips: impl Fn(&Directive<'a>) -> bool) -> &'a str {
    loop {
        text = text.trim_start();
        let length = comment_length(text).or_else(|| {
            let directive = Directive::at_start_of(text).filter(&skips)?;
            Some(directive.length)
        });
        match length {
            Some(length) => text = &text[length..],
            None => return text,
        }
    }
}

/// HTML with each comment that its parser would not know blanked out, so that offsets stay.
pub(super) fn blank_comments(html: &str) -> Cow<'_, str> {
    let mut blanked = Cow::Borrowed(html);
    let mut from = 0;
    for (at, _) in html.match_indices('{') {
        if at < from {
            continue;
        }
        if let Some(comment) = Comment::at_start_of(&html[at..]) {
            let Some(length) = comment.length(&html[at..]) else {
                break;
            };
            from = at + length;
            let as_html = format!("<!{}>", " ".repeat(length - 3));
            blanked.to_mut().replace_range(at..from, &as_html);
        }
    }
    blanked
}

/// A line with the inline syntax of site generators written as plain Markdown or HTML.
pub(super) fn translate(line: &str) -> Cow<'_, str> {
    let mut translated = String::new();
    let mut copied = 0;
    let mut from = 0;
    while let Some(found) = memchr::memchr3(b':', b'{', b'`', &line.as_bytes()[from..]) {
        let at = from + found;
        let rest = &line[at..];
        if rest.starts_with('`') {
            from = at + code_span(rest);
            continue;
        }

        from = at + 1;
        let found = match rest.strip_prefix(":::") {
            Some(extension) => docfx(extension).map(|(plain, length)| (plain, length + 3)),
            None if rest.starts_with(':') => emoji(&line[..at], rest),
            None => braces(rest),
        };
        if let Some((plain, length)) = found {
            translated.push_str(&line[copied..at]);
            translated.push_str(&plain);
            copied = at + length;
            from = copied;
        }
    }

    if copied == 0 {
        return Cow::Borrowed(line);
    }
    Cow::Owned(translated + &line[copied..])
}

/// Plain Markdown for some syntax, and the bytes of that syntax.
type Translation = Option<(String, usize)>;

/// `no-loc text="A":::` or `image source="a.png" alt-text="Yes":::`.
fn docfx(extension: &str) -> Translation {
    let (inside, _) = within(extension, REACH).split_once(":::")?;
    let (name, attributes) = inside.trim().split_once(' ')?;
    let attribute = |name| tag::attribute(attributes, name).unwrap_or_default();

    let plain = match name {
        "no-loc" => format!(
            "<span>{}</span>",
            escaped(tag::attribute(attributes, "text")?)
        ),
        "image" => image(attribute("alt-text"), attribute("source")),
        _ => return None,
    };
    Some((plain, inside.len() + 3))
}

/// `:white_check_mark:`, but not a part of `arn:aws:s3`.
fn emoji(before: &str, rest: &str) -> Translation {
    let (name, after) = within(&rest[1..], 64).split_once(':')?;
    let is_name = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name
            .bytes()
            .all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'));
    let stands_apart = !before.ends_with(|c: char| c.is_alphanumeric() || ":/}".contains(c))
        && !after.starts_with(|c: char| c.is_alphanumeric() || "`/*".contains(c));

    (is_name && stands_apart).then(|| (image(icon_label(name), ""), name.len() + 2))
}

/// A comment, or one of GitHub's icons: `{% octicon "check" aria-label="Supported" %}`.
fn braces(rest: &str) -> Translation {
    if let Some(length) = comment_length(rest) {
        return Some((String::new(), length));
    }

    let icon = Directive::at_start_of(rest).filter(|directive| directive.name == "octicon")?;
    let name = icon.arguments.split(['"', '\'']).nth(1)?;
    let label = match icon_label(name) {
        label if label == name => tag::attribute(icon.arguments, "aria-label").unwrap_or(name),
        sign => sign,
    };
    Some((image(label, ""), icon.length))
}

fn image(label: &str, source: &str) -> String {
    let [label, source] = [label, source].map(|text| text.replace('"', "'"));
    if source.is_empty() {
        return format!("<img alt=\"{label}\">");
    }
    format!("<img alt=\"{label}\" src=\"{source}\">")
}

/// Text that Markdown takes as it is.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\`*_[]<~".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
