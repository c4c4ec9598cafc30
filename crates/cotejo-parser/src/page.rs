//! What a page holds, whatever its format.

use cotejo_model::{Code, Date, Diagnostic, Document, Span, iso_date};

use crate::{Table, footnote};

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
    /// The front matter or `<meta>` entries that date the page or name its revision.
    pub(crate) metadata: Vec<(String, String)>,
    /// The tables, in order.
    pub tables: Vec<Table>,
    /// The lines outside tables and code.
    pub prose: Vec<Line>,
    /// Whether the text ends in a table, as that of a cut download may.
    pub ending: PageEnding,
    /// Whether its format cannot raise a footnote mark.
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

/// A line of prose.
#[derive(Clone, Debug)]
pub struct Line {
    /// The text without markup; footnote marks stay in it.
    pub text: String,
    /// Its place.
    pub span: Span,
    /// Whether it follows another line of the same paragraph.
    pub continues: bool,
}

/// Keys that date a page, the most trusted first.
const DATE_KEYS: [&str; 6] = [
    "ms.date",
    "last_updated",
    "lastmod",
    "article:modified_time",
    "dcterms.date",
    "date",
];
/// Keys that name the revision that a page translates.
const REVISION_KEYS: [&str; 3] = ["ms.sourcegitcommit", "source-git-commit", "sourcecommit"];

impl Page {
    pub(crate) fn is_known_key(key: &str) -> bool {
        DATE_KEYS
            .iter()
            .chain(&REVISION_KEYS)
            .any(|known| known.eq_ignore_ascii_case(key))
    }

    fn entry(&self, keys: &[&str]) -> Option<&(String, String)> {
        keys.iter().find_map(|key| {
            self.metadata
                .iter()
                .find(|(name, value)| name == key && !value.is_empty())
        })
    }

    /// The date that the page gives itself.
    pub fn date(&self, document: &Document) -> Result<Option<Date>, Diagnostic> {
        let Some((key, text)) = self.entry(&DATE_KEYS) else {
            return Ok(None);
        };
        let month_first = || {
            Date::strptime("%m/%d/%Y", text.split(' ').next()?)
                .ok()
                .filter(|date| date.year() > 999)
        };
        let date = text
            .get(..10)
            .and_then(iso_date)
            .or_else(|| (key == "ms.date").then(month_first)?);
        date.map(Some).ok_or_else(|| {
            Diagnostic::error(
                Code::PageDate,
                format!("the page's `{key}` is `{text}`, which is not a sure date"),
            )
            .at(document.find(text))
            .help("give the source an `as_of: YYYY-MM-DD` in sources.yaml")
        })
    }

    /// The revision of the original that the page says it translates.
    pub fn revision(&self) -> Option<&str> {
        self.entry(&REVISION_KEYS)
            .map(|(_, revision)| revision.as_str())
    }

    /// Puts the tables in order and gives each the footnotes below it. Call it again after adding a table.
    pub fn arrange(&mut self) {
        self.tables.sort_by_key(|table| table.span.start);
        self.prose.sort_by_key(|line| line.span.start);
        let named = footnote::named(&self.prose);
        let line_at = |offset: usize| self.prose.partition_point(|line| line.span.start < offset);
        let mut end = self.prose.len();
        for table in self.tables.iter_mut().rev() {
            table.footnotes =
                footnote::definitions(&self.prose[line_at(table.span.end).min(end)..end]);
            table.footnotes.extend(footnote::in_footer(&table.rows));
            table.lost_markup = self.lost_markup;
            end = line_at(table.span.start);
            if !named.is_empty() {
                let used = table.rows.iter().flatten().flat_map(|cell| &cell.notes);
                table
                    .footnotes
                    .extend(used.filter_map(|mark| Some((mark.clone(), named.get(mark)?.clone()))));
            }
        }
    }
}

impl Line {
    /// Whether a line of plain text looks like a heading: short, and not a sentence.
    pub fn is_title(&self) -> bool {
        self.text.len() < 100
            && self.text.contains(' ')
            && !self.text.ends_with(['.', ':', ';'])
            && !self.text.contains('=')
            && self.text.starts_with(char::is_uppercase)
    }
}
