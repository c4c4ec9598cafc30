//! A walk over an HTML tree that keeps what a reader would see.

use cotejo_model::{Diagnostic, Span};
use ego_tree::iter::Edge;
use ego_tree::{NodeId, NodeRef};

use super::dom::{Dom, Node, Tagged};
use super::grid::Grid;
use super::places::Source;
use super::styles::Styles;
use super::tabs::Tabs;
use crate::budget::Budget;
use crate::cell::Cell;
use crate::heading::{Heading, HeadingKind, Outline};
use crate::markup::{Element, Writer, heading_level, is_block, is_void};
use crate::page::Page;
use crate::prose::Line;

/// The name of an element that is a table only by its role.
const ROLE_TABLE: &str = "role=table";

pub(super) fn page(dom: &Dom, source: Source, budget: &mut Budget) -> Result<Page, Diagnostic> {
    let mut walk = Walk {
        source,
        page: Page::default(),
        outline: Outline::default(),
        tabs: Tabs::new(dom),
        panels: Vec::new(),
        styles: Styles::default(),
        grids: Vec::new(),
        line: Writer::default(),
        line_start: 0,
        heading: None,
        figure: Figure::default(),
        striker: None,
    };

    let mut hidden_by = None;
    for edge in dom.root().traverse() {
        match edge {
            Edge::Close(node) if hidden_by == Some(node.id()) => hidden_by = None,
            _ if hidden_by.is_some() => {}
            Edge::Open(node) => match node.value() {
                Node::Text(text) => walk.writer().write(text),
                Node::Element(tagged) => match walk.shown(node, tagged) {
                    Some(element) => walk.open(node, element, tagged.offset(), budget)?,
                    None => hidden_by = Some(node.id()),
                },
                Node::Other => {}
            },
            Edge::Close(node) => {
                if let Node::Element(tagged) = node.value() {
                    walk.close(node.id(), walk.name_of(tagged), budget)?;
                }
            }
        }
    }

    walk.end_line();
    Ok(walk.page)
}

struct Walk<'a> {
    source: Source<'a>,
    page: Page,
    outline: Outline,
    tabs: Tabs<'a>,
    /// The tab panels that are open, innermost last.
    panels: Vec<NodeId>,
    styles: Styles,
    /// The tables that are open, innermost last.
    grids: Vec<Grid>,
    /// The line of prose that is being written, and where it starts.
    line: Writer,
    line_start: usize,
    heading: Option<OpenHeading<'a>>,
    figure: Figure,
    /// The outermost open element that strikes its text out, in however many lines and cells.
    striker: Option<(NodeId, &'a str)>,
}

struct OpenHeading<'a> {
    level: u8,
    anchor: Option<&'a str>,
}

/// What the page held when the last `<figure>` and its `<figcaption>` opened.
#[derive(Default)]
struct Figure {
    tables_before: usize,
    lines_before: usize,
    caption: Vec<Cell>,
}

impl<'a> Walk<'a> {
    fn writer(&mut self) -> &mut Writer {
        match self.grids.last_mut() {
            Some(grid) => &mut grid.writer,
            None => &mut self.line,
        }
    }

    /// An element as its role and the style sheets so far make it, unless it is not shown.
    fn shown(&mut self, node: NodeRef<'a, Node>, tagged: &'a Tagged) -> Option<Element<'a>> {
        let mut element = tagged.to_element();
        element.name = self.name_of(tagged);
        self.styles.apply(&mut element);

        if element.name == "style"
            && let Some(Node::Text(sheet)) = node.first_child().map(|child| child.value())
        {
            self.styles.add_sheet(sheet);
        }

        // The title of a drawing is its label, but that of the page is not on it.
        let is_page_title = element.name == "title" && !tagged.is_foreign;
        (!element.is_hidden() && !is_page_title).then_some(element)
    }

    /// An element's name, or the name of the part of a table that its role makes it.
    fn name_of(&self, element: &'a Tagged) -> &'a str {
        let has_roles = self.grids.last().is_some_and(|grid| grid.is_made_of_roles);
        if !matches!(element.name(), "div" | "span") {
            return element.name();
        }

        match element.attribute("role") {
            Some("table" | "grid") => ROLE_TABLE,
            Some("row") if has_roles => "tr",
            Some("cell" | "gridcell") if has_roles => "td",
            Some("columnheader" | "rowheader") if has_roles => "th",
            _ => element.name(),
        }
    }

    fn new_writer(&self) -> Writer {
        let mut writer = Writer::default();
        if let Some((_, name)) = self.striker {
            writer.strike(name);
        }
        writer
    }

    /// `offset` is where the element's start tag ends.
    fn open(
        &mut self,
        node: NodeRef<'a, Node>,
        element: Element<'a>,
        offset: usize,
        budget: &mut Budget,
    ) -> Result<(), Diagnostic> {
        if self.striker.is_none() && element.is_struck() {
            self.striker = Some((node.id(), element.name));
        }
        self.tabs.pass(node, &element);
        if element.is_tab_panel() {
            self.open_panel(node.id(), &element, offset);
        }

        match element.name {
            "table" | ROLE_TABLE => self.open_table(element.name, offset, budget)?,
            "meta" => {
                let key = element.attribute("name").or(element.attribute("property"));
                if let (Some(key), Some(value)) = (key, element.attribute("content")) {
                    self.page.metadata.add(key, value);
                }
            }
            _ if self.grids.is_empty() => self.open_in_prose(&element, offset),
            _ => self.open_in_table(&element, offset),
        }
        Ok(())
    }

    fn open_panel(&mut self, id: NodeId, panel: &Element, offset: usize) {
        let label = self.tabs.enter(panel);
        let span = self.source.tag_before(offset);
        let tab = Heading::new(HeadingKind::Tab, &label, panel.attribute("id"), span);
        self.outline.enter(tab);
        self.panels.push(id);
    }

    fn open_table(
        &mut self,
        name: &str,
        offset: usize,
        budget: &mut Budget,
    ) -> Result<(), Diagnostic> {
        match self.grids.last_mut() {
            Some(outer) => outer.writer.picture("table"),
            None => self.end_line(),
        }

        let start = self.source.tag_before(offset).start;
        let path = self.outline.path(budget)?;
        self.grids.push(Grid::new(start, path, name == ROLE_TABLE));
        Ok(())
    }

    fn open_in_prose(&mut self, element: &Element<'a>, offset: usize) {
        let anchor = || element.attribute("name").or(element.attribute("id"));
        let breaks_heading = self.heading.is_some() && heading_level(element.name).is_none();
        if !is_block(element.name) || breaks_heading {
            if let Some(heading) = &mut self.heading {
                heading.anchor = heading.anchor.or_else(anchor);
            }
            return self.line.open(element);
        }

        self.end_line();
        self.line_start = offset;
        if let Some(level) = heading_level(element.name) {
            let anchor = anchor();
            self.heading = Some(OpenHeading { level, anchor });
        }
        match element.name {
            "figure" => self.figure.tables_before = self.page.tables.len(),
            "figcaption" => self.figure.lines_before = self.page.prose.len(),
            _ => {}
        }
    }

    fn open_in_table(&mut self, element: &Element, offset: usize) {
        let is_cell = matches!(element.name, "td" | "th" | "caption");
        let cell = is_cell.then(|| (self.new_writer(), self.source.first_text(offset)));
        let Some(grid) = self.grids.last_mut() else {
            return;
        };

        match (element.name, cell) {
            (_, Some((writer, span))) => grid.open_cell(element, writer, span),
            ("thead" | "tbody" | "tfoot", _) => grid.open_group(element.name),
            ("tr", _) => grid.open_row(),
            _ => grid.writer.open(element),
        }
    }

    fn close(&mut self, id: NodeId, name: &str, budget: &mut Budget) -> Result<(), Diagnostic> {
        self.striker.take_if(|(striker, _)| *striker == id);

        match (name, self.grids.last_mut()) {
            ("td" | "th", Some(grid)) => grid.close_cell(),
            ("caption", Some(grid)) => grid.close_caption(),
            ("table" | ROLE_TABLE, Some(_)) => self.close_table(budget)?,
            _ if is_void(name) => {}
            (_, Some(grid)) => grid.writer.close(name),
            (_, None) => self.close_in_prose(name),
        }

        if self.panels.pop_if(|panel| *panel == id).is_some() {
            self.outline.leave_tab();
            self.tabs.leave();
        }
        Ok(())
    }

    fn close_table(&mut self, budget: &mut Budget) -> Result<(), Diagnostic> {
        if let Some(grid) = self.grids.pop()
            && let Some(table) = grid.into_table(budget)?
        {
            self.line_start = self.source.after_table(table.span);
            self.page.tables.push(table);
        }
        if self.grids.is_empty() {
            self.line = self.new_writer();
        }
        Ok(())
    }

    fn close_in_prose(&mut self, name: &str) {
        if !is_block(name) || (self.heading.is_some() && heading_level(name).is_none()) {
            return self.line.close(name);
        }

        self.end_line();
        match name {
            "figcaption" => {
                let lines = self.page.prose[self.figure.lines_before..].iter();
                self.figure.caption = lines
                    .map(|line| Cell::plain(&line.text, line.span))
                    .collect();
                self.figure.lines_before = self.page.prose.len();
            }
            "figure" => {
                let caption = std::mem::take(&mut self.figure.caption);
                // A table closes after any that are nested in it.
                if let Some(table) = self.page.tables[self.figure.tables_before..].last_mut() {
                    table.caption.extend(caption);
                }
            }
            _ => {}
        }
    }

    fn end_line(&mut self) {
        let next = self.new_writer();
        let text = std::mem::replace(&mut self.line, next).into_prose();
        let heading = self.heading.take();
        if text.is_empty() {
            return;
        }

        let span = self.source.first_text(self.line_start);
        if let Some(OpenHeading { level, anchor }) = heading {
            // Site generators end a heading with a link to itself.
            let words = Cell::plain(text.trim_end_matches(['¶', '#']), Span::default());
            let kind = HeadingKind::Section(level);
            self.outline
                .enter(Heading::new(kind, &words.wording(), anchor, span));
        }
        self.page.prose.push(Line {
            text,
            span,
            continues: false,
        });
    }
}
