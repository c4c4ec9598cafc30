//! The headings and tabs of a Markdown page, from which each table gets its path.

use std::collections::VecDeque;
use std::ops::Range;

use cotejo_model::{Diagnostic, Span};

use super::dialect::Directive;
use super::inline::Renderer;
use crate::budget::Budget;
use crate::cell::Cell;
use crate::heading::{Heading, HeadingKind, Outline};
use crate::markup::heading_level;
use crate::markup::tag::{self, Tag};
use crate::source::{trimmed, within};
use crate::table::Table;

/// The bytes of a heading that are read.
const LONGEST: usize = 1024;
/// Components that hold one tab.
const TAB_COMPONENTS: [&str; 6] = [
    "Tab",
    "TabItem",
    "Tabs.Tab",
    "TabPanel",
    "TabPane",
    "TabsContent",
];
/// Attributes that may hold the label of a tab, the most telling first.
const LABELS: [&str; 8] = [
    "label", "title", "heading", "header", "tabname", "name", "tab", "value",
];

/// Each place at which the path changes, in order.
#[derive(Default)]
pub(super) struct Landmarks {
    found: Vec<Landmark>,
    /// How each open tab ends, innermost last.
    open_tabs: Vec<TabEnd>,
    /// Labels that a group has listed for its tabs: `<Tabs items={["a", "b"]}>`.
    listed: VecDeque<String>,
}

struct Landmark {
    place: Range<usize>,
    change: Change,
}

enum Change {
    /// The place holds the Markdown of a heading, or of a tab's label.
    Enter {
        kind: HeadingKind,
        anchor: Option<String>,
    },
    /// The place holds a tag that opens a tab with this label.
    EnterTab(String),
    LeaveTab,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TabEnd {
    /// At the next tab or rule, as on Microsoft Learn.
    Rule,
    /// At a line with no more than this indent, as in MkDocs.
    Dedent(usize),
    /// At its end tag.
    Tag,
}

impl Landmarks {
    pub fn count(&self) -> usize {
        self.found.len()
    }

    /// A heading, or on Microsoft Learn a tab: `# [Linux](#tab/linux)`.
    pub fn heading(&mut self, text: &str, level: u8, words: Range<usize>) {
        let line = within(&text[words.clone()], LONGEST);
        let (title, mut anchor) = split_anchor(line);
        let place = words.start..words.start + title.len();

        let mut kind = HeadingKind::Section(level);
        if let Some((_, target)) = line.split_once("](#tab/") {
            self.rule(place.start);
            self.open_tabs.push(TabEnd::Rule);
            kind = HeadingKind::Tab;
            anchor = target.split([')', '/']).next();
        }

        let anchor = anchor.map(String::from);
        self.add(place, Change::Enter { kind, anchor });
    }

    /// A rule. Says whether it ends a tab.
    pub fn rule(&mut self, at: usize) -> bool {
        let ends_tab = self.open_tabs.last() == Some(&TabEnd::Rule);
        if ends_tab {
            self.leave_tab(at);
        }
        ends_tab
    }

    /// A line that may open a tab of MkDocs: `=== "Linux"`.
    pub fn indented_tab(&mut self, text: &str, line: Range<usize>, indent: usize) {
        let Some(rest) = text[line.clone()].strip_prefix("===") else {
            return;
        };
        let quoted = rest.trim_start_matches(['+', '!', ' ']);
        if quoted.len() > 1 && quoted.starts_with('"') && quoted.ends_with('"') {
            let label = trimmed(text, line.end - quoted.len() + 1..line.end - 1);
            let (kind, anchor) = (HeadingKind::Tab, None);
            self.open_tabs.push(TabEnd::Dedent(indent));
            self.add(label, Change::Enter { kind, anchor });
        }
    }

    /// A line with this indent.
    pub fn dedent(&mut self, at: usize, indent: usize) {
        while matches!(self.open_tabs.last(), Some(&TabEnd::Dedent(own)) if indent <= own) {
            self.leave_tab(at);
        }
    }

    /// A tag of HTML or MDX, with the rest of its line.
    pub fn tag(&mut self, text: &str, tag: Tag, place: Range<usize>, opens_line: bool) {
        let source = within(&text[place.start..], LONGEST);
        if let Some(level) = heading_level(tag.name).filter(|_| opens_line && !tag.is_end) {
            let end = place.start + tag::end_of_element(source, 0, tag.name);
            return self.heading(text, level, place.start..end.min(place.end));
        }
        if tag.name == "Tabs" && opens_line {
            let items = tag.attribute("items").unwrap_or_default();
            let labels = items.split(['"', '\'']).skip(1).step_by(2);
            self.listed = labels.map(String::from).collect();
        }
        if !TAB_COMPONENTS.contains(&tag.name) {
            return;
        }

        let own = &source[..tag::after(source, 0, ">")];
        if tag.is_end {
            self.close_tab(place.start);
        } else if !own.ends_with("/>") {
            let listed = self.listed.pop_front();
            let label = LABELS.iter().find_map(|name| tag.attribute(name));
            let label = label.map(String::from).or(listed).unwrap_or_default();
            self.open_tab(label, place.start..place.start + own.len());
        }
    }

    /// A shortcode of Hugo or a tag of Liquid.
    pub fn shortcode(&mut self, directive: &Directive, place: Range<usize>) {
        let arguments = directive.arguments;
        match directive.name {
            "/tab" | "endtab" | "endnavtab" => self.close_tab(place.start),
            "tab" | "navtab" if !arguments.ends_with('/') => {
                let named = || {
                    let mut labels = LABELS
                        .iter()
                        .filter_map(|name| tag::attribute(arguments, name));
                    labels.find(|label| !label.is_empty())
                };
                let label = match arguments.strip_prefix('"') {
                    Some(quoted) => quoted.split('"').next(),
                    None => named(),
                };
                self.open_tab(label.unwrap_or(arguments).into(), place);
            }
            _ => {}
        }
    }

    /// Gives each table the headings and tabs that are open where it starts.
    pub fn give_paths(
        &self,
        tables: &mut [Table],
        renderer: &Renderer,
        budget: &mut Budget,
    ) -> Result<(), Diagnostic> {
        let landmarks = self.above(tables);
        let written = landmarks
            .iter()
            .filter(|one| matches!(one.change, Change::Enter { .. }));
        let mut words = renderer
            .cells(written.map(|one| one.place.clone()))
            .into_iter();

        let mut outline = Outline::default();
        let mut landmarks = landmarks.into_iter().peekable();
        for table in tables {
            while let Some(landmark) = landmarks.next_if(|one| one.place.start <= table.span.start)
            {
                let span = Span::from(landmark.place.clone());
                match &landmark.change {
                    Change::Enter { kind, anchor } => {
                        let words = words.next().unwrap_or_default();
                        outline.enter(Heading::new(
                            *kind,
                            &words.wording(),
                            anchor.as_deref(),
                            span,
                        ));
                    }
                    Change::EnterTab(label) => {
                        let words = Cell::plain(label, span);
                        outline.enter(Heading::new(HeadingKind::Tab, &words.wording(), None, span));
                    }
                    Change::LeaveTab => outline.leave_tab(),
                }
            }
            table.path = outline.path(budget)?;
        }
        Ok(())
    }

    /// The landmarks that may be in the path of a table. Rendering headings takes time, and most
    /// of them end before a table comes.
    fn above(&self, tables: &[Table]) -> Vec<&Landmark> {
        let mut starts = tables.iter().map(|table| table.span.start).rev().peekable();
        let mut kept = Vec::new();
        // Sections of this level or deeper end before the next table.
        let mut ended = 0;
        for landmark in self.found.iter().rev() {
            while starts
                .next_if(|&start| start >= landmark.place.start)
                .is_some()
            {
                ended = u8::MAX;
            }

            match landmark.change {
                Change::Enter {
                    kind: HeadingKind::Section(level),
                    ..
                } if level >= ended => continue,
                Change::Enter {
                    kind: HeadingKind::Section(level),
                    ..
                } => ended = level,
                _ => ended = u8::MAX,
            }
            kept.push(landmark);
        }
        kept.reverse();
        kept
    }

    fn open_tab(&mut self, label: String, place: Range<usize>) {
        self.open_tabs.push(TabEnd::Tag);
        self.add(place, Change::EnterTab(label));
    }

    /// Ends the innermost tab that a tag opened, and any others inside it.
    fn close_tab(&mut self, at: usize) {
        if let Some(index) = self.open_tabs.iter().rposition(|&end| end == TabEnd::Tag) {
            while self.open_tabs.len() > index {
                self.leave_tab(at);
            }
        }
    }

    fn leave_tab(&mut self, at: usize) {
        self.open_tabs.pop();
        self.add(at..at, Change::LeaveTab);
    }

    fn add(&mut self, place: Range<usize>, change: Change) {
        self.found.push(Landmark { place, change });
    }
}

/// A heading's words and its anchor, which is written as `{#id}` or as `<a name="id">`.
fn split_anchor(line: &str) -> (&str, Option<&str>) {
    if let Some((title, attributes)) = line
        .strip_suffix('}')
        .and_then(|line| line.rsplit_once('{'))
        && let Some(id) = attributes.trim_start_matches([':', ' ']).strip_prefix('#')
    {
        return (title.trim_end_matches(['\\', ' ']), id.split(' ').next());
    }

    // A heading may be closed by hashes, but `C#` is a word.
    let unclosed = line.trim_end_matches('#');
    let title = if unclosed.ends_with(' ') {
        unclosed
    } else {
        line
    };
    let tag = title
        .find('<')
        .and_then(|at| Tag::at_start_of(&title[at..]));
    let anchor = tag.and_then(|tag| tag.attribute("name").or(tag.attribute("id")));
    (title, anchor)
}
