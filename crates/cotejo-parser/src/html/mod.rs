//! HTML: a walk over the tree that keeps what a reader would see.

mod grid;
mod markup;
mod tree;

use cotejo_model::Diagnostic;
use ego_tree::iter::Edge;
use scraper::Node;
use scraper::node::Element;

use self::grid::Grid;
pub(crate) use self::markup::{attributes, end_of_table, last_table_tag, opens};
pub(crate) use self::tree::declared_encoding;
use crate::format::Budget;
use crate::writer::{Writer, hides, is_block, is_heading};
use crate::{Line, Page, Scope};

/// Whether an element's text is never shown.
pub(crate) fn is_unseen(tag: &str) -> bool {
    matches!(tag, "script" | "style" | "template" | "noscript" | "title")
}

/// Reads HTML that starts at the offset `base` of its document.
pub(crate) fn parse(
    text: &str,
    base: usize,
    scope: Scope,
    budget: &mut Budget,
) -> Result<Page, Diagnostic> {
    let text = match (scope, last_table_tag(text)) {
        (Scope::Everything, _) => text,
        (Scope::Tables, None) => return Ok(Page::default()),
        (Scope::Tables, Some(last)) if opens(&text[last..], "table") => text,
        (Scope::Tables, Some(last)) => {
            &text[..text[last..]
                .find('>')
                .map_or(text.len(), |end| last + end + 1)]
        }
    };
    let html = tree::build(text, scope, budget.path)?;
    let mut walk = Walk {
        text,
        base,
        ..Walk::default()
    };
    let mut hidden_by = None;
    for edge in html.tree.root().traverse() {
        match (edge, hidden_by) {
            (Edge::Close(node), Some(hider)) if node.id() == hider => hidden_by = None,
            (_, Some(_)) => {}
            (Edge::Open(node), None) => match node.value() {
                Node::Text(words) => walk.writer().write(words),
                Node::Element(element) if is_hidden(element) => hidden_by = Some(node.id()),
                Node::Element(element) => walk.open(element),
                _ => {}
            },
            (Edge::Close(node), None) => {
                if let Node::Element(element) = node.value() {
                    walk.close(element.name(), budget)?;
                }
            }
        }
    }
    walk.end_line();
    Ok(walk.page)
}

fn is_hidden(element: &Element) -> bool {
    is_unseen(element.name()) || element.attrs().any(|(name, value)| hides(name, value))
}

#[derive(Default)]
struct Walk<'a> {
    text: &'a str,
    base: usize,
    page: Page,
    /// The tables that are open, innermost last.
    grids: Vec<Grid>,
    line: Writer,
    line_start: usize,
    heading: String,
    anchor: Option<String>,
    in_heading: bool,
}

impl Walk<'_> {
    fn writer(&mut self) -> &mut Writer {
        self.grids
            .last_mut()
            .map_or(&mut self.line, |grid| &mut grid.writer)
    }

    fn span_of_text(&self, from: usize) -> cotejo_model::Span {
        let place = markup::first_text(self.text, from);
        (self.base + place.start..self.base + place.end).into()
    }

    fn open(&mut self, element: &Element) {
        let tag = element.name();
        let offset = || tree::offset(element).min(self.text.len());
        match (tag, self.grids.last_mut()) {
            ("table", outer) => {
                // The outer cell is not empty, and must not read as if it were.
                outer
                    .into_iter()
                    .for_each(|outer| outer.writer.write("[table]"));
                let start = self.base
                    + self.text[..self.text.floor_char_boundary(offset())]
                        .rfind('<')
                        .unwrap_or(0);
                self.end_line();
                self.grids
                    .push(Grid::new(start, self.heading.clone(), self.anchor.clone()));
            }
            ("thead" | "tbody" | "tfoot", Some(grid)) => grid.open_group(),
            ("tr", Some(grid)) => grid.open_row(),
            ("td" | "th", Some(_)) => {
                let span = self.span_of_text(tree::offset(element));
                self.grids
                    .last_mut()
                    .into_iter()
                    .for_each(|grid| grid.open_cell(element, span));
            }
            ("meta", _) => {
                let key = element
                    .attr("name")
                    .or(element.attr("property"))
                    .filter(|key| Page::is_known_key(key));
                let entry = key.zip(element.attr("content"));
                self.page.metadata.extend(
                    entry.map(|(key, value)| (key.to_ascii_lowercase(), value.trim().into())),
                );
            }
            (_, None) if is_block(tag) => {
                let start = offset();
                self.end_line();
                self.line_start = start;
                if is_heading(tag) {
                    (self.in_heading, self.anchor) = (true, element.attr("id").map(Into::into));
                }
            }
            _ => {
                if self.in_heading && self.anchor.is_none() {
                    self.anchor = element.attr("name").or(element.attr("id")).map(Into::into);
                }
                let writer = self.writer();
                writer.open(tag);
                element
                    .attrs()
                    .for_each(|(name, value)| writer.attribute(tag, name, value));
            }
        }
    }

    fn close(&mut self, tag: &str, budget: &mut Budget) -> Result<(), Diagnostic> {
        match (tag, self.grids.last_mut()) {
            ("td" | "th", Some(grid)) => grid.close_cell(),
            ("caption", Some(grid)) => grid.close_caption(),
            ("table", Some(_)) => {
                if let Some(table) = self
                    .grids
                    .pop()
                    .map(|grid| grid.expand(budget))
                    .transpose()?
                    .flatten()
                {
                    self.line_start = markup::after_table(self.text, table.span.end - self.base);
                    self.page.tables.push(table);
                }
            }
            (_, None) if is_block(tag) => self.end_line(),
            _ => self.writer().close(tag),
        }
        Ok(())
    }

    fn end_line(&mut self) {
        let is_heading = std::mem::take(&mut self.in_heading);
        if self.line.is_empty() {
            return;
        }
        let text = std::mem::take(&mut self.line).prose();
        if is_heading {
            self.heading = cotejo_model::text::clip(&text, 1024);
        }
        self.page.prose.push(Line {
            text,
            span: self.span_of_text(self.line_start),
            continues: false,
        });
    }
}
