//! What a page holds, whatever its format.

use cotejo_model::{Date, Diagnostic, Document};

use crate::footnote;
use crate::heading::{Heading, HeadingKind};
use crate::metadata::Metadata;
use crate::prose::Line;
use crate::table::Table;

/// How many lines above a table of plain text its heading may stand.
const HEADING_REACH: usize = 6;

/// How much of a page to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Tables and their headings, which is much faster.
    Tables,
    /// The prose too, and with it the text of footnotes.
    Everything,
}

/// Metadata, tables and prose.
#[derive(Clone, Debug, Default)]
pub struct Page {
    /// The tables, in order.
    pub tables: Vec<Table>,
    /// The lines outside tables and code.
    pub prose: Vec<Line>,
    /// Whether the text ends in a table, as that of a cut download may.
    pub ending: PageEnding,
    pub(crate) metadata: Metadata,
    /// Whether its format can neither raise a footnote mark nor mark a heading.
    pub(crate) lost_markup: bool,
}

/// Where the text of a page ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PageEnding {
    /// Something follows the last table, or its markup closes it.
    #[default]
    OutsideTables,
    /// After the line end of a row. More rows may have followed.
    AfterRow,
    /// In the line of a row, or in an HTML table that is never closed.
    InsideRow,
}

impl PageEnding {
    /// The ending of a page whose rows are lines, from all that follows its last row.
    pub(crate) fn of(rest: &str) -> Self {
        match rest.split_once('\n') {
            None => Self::InsideRow,
            Some((_, below)) if below.trim().is_empty() => Self::AfterRow,
            // Too little of the next line may be there to look like a row.
            Some((_, below)) if !below.contains('\n') => Self::InsideRow,
            Some(_) => Self::OutsideTables,
        }
    }
}

impl Page {
    /// The date that the page gives itself.
    pub fn date(&self, document: &Document) -> Result<Option<Date>, Diagnostic> {
        self.metadata.date(document)
    }

    /// The revision of the original that the page says it translates.
    pub fn revision(&self) -> Option<&str> {
        self.metadata.revision()
    }

    /// The paragraphs that may speak for the table of this index: those right above and below it,
    /// unless they head or lead up to something else.
    pub fn paragraphs_beside(&self, index: usize) -> Vec<&[Line]> {
        let table = &self.tables[index];
        let previous = self.tables[..index].last().map(|other| other.span.end);
        let heading = table.path.last().map(|heading| heading.span.end);
        let from = previous.max(heading).unwrap_or(0);

        let mut to = usize::MAX;
        if let Some(next) = self.tables.get(index + 1) {
            let starts = next.path.iter().map(|heading| heading.span.start);
            let mut starts_below = starts.filter(|&start| start >= table.span.end);
            to = starts_below.next().unwrap_or(next.span.start);
        }

        let paragraphs = |from: usize, to: usize| {
            let first_after = |at| self.prose.partition_point(|line| line.span.start < at);
            let lines = self.prose.get(first_after(from)..first_after(to));
            lines.unwrap_or_default().chunk_by(|_, next| next.continues)
        };
        let leads_on = |lines: &[Line]| lines.last().is_some_and(|line| line.text.ends_with(':'));

        let above = paragraphs(from, table.span.start).next_back();
        let below = paragraphs(table.span.end, to).next();
        let below = below.filter(|lines| !leads_on(lines));
        above.into_iter().chain(below).collect()
    }

    /// Puts the tables in order and gives each its footnotes, and in plain text its heading. Call
    /// it again after adding a table.
    pub fn arrange(&mut self) {
        self.tables.sort_by_key(|table| table.span.start);
        self.prose.sort_by_key(|line| line.span.start);

        if self.lost_markup {
            for table in &mut self.tables {
                table.lost_markup = true;
                table.path = plain_heading(table, &self.prose).into_iter().collect();
                // A table that was added since may have come between this one and its notes.
                table.footnotes.clear();
            }
        }
        footnote::attach(&mut self.tables, &self.prose);
    }
}

/// The line of plain text that serves as a table's heading.
fn plain_heading(table: &Table, prose: &[Line]) -> Option<Heading> {
    let kind = HeadingKind::Section(1);
    if let Some(title) = table.caption.last() {
        return Some(Heading::new(kind, &title.text, None, title.span));
    }

    let above = prose.partition_point(|line| line.span.start < table.span.start);
    let mut near = prose[..above].iter().rev().take(HEADING_REACH);
    let title = near.find(|line| line.is_title())?;
    Some(Heading::new(kind, &title.text, None, title.span))
}
