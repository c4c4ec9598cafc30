//! The one table type.

use std::collections::BTreeMap;

use cotejo_model::text::count;
use cotejo_model::{Code, Diagnostic, Document, Span};

use crate::Cell;

/// Rows of cells, with spans expanded and sure repairs made.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Its place.
    pub span: Span,
    /// Its caption, or the heading above it.
    pub heading: String,
    /// The heading's anchor, which translations keep.
    pub anchor: Option<String>,
    /// The number of columns. A row of another length is left as it was printed, with a flaw.
    pub width: usize,
    /// The rows, header included. None is empty.
    pub rows: Vec<Vec<Cell>>,
    /// The damage to its markup.
    pub flaws: Vec<Flaw>,
    /// The text of each footnote below it, by mark.
    pub footnotes: BTreeMap<String, String>,
}

/// Damage to a table's markup.
#[derive(Clone, Debug)]
pub struct Flaw {
    /// What is wrong.
    pub kind: FlawKind,
    /// The row that it affects.
    pub row: usize,
    /// Its place.
    pub span: Span,
}

/// A kind of damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// The delimiter row is missing, of the wrong width, or holds odd characters.
    Delimiter,
    /// A row had an empty cell too many.
    StrayCell,
    /// A row was broken over lines.
    BrokenRow,
    /// A blank line or a comment cut the table in two.
    Interrupted,
    /// A row is too short or too long.
    Ragged,
    /// A space-separated row does not split into the table's columns in exactly one way.
    Unsplit,
}

impl FlawKind {
    /// Whether it has one sure repair, which has been made.
    pub fn is_repaired(self) -> bool {
        !matches!(self, Self::Ragged | Self::Unsplit)
    }
}

impl Table {
    /// What a flaw is, in words.
    pub fn describe(&self, flaw: &Flaw) -> String {
        match flaw.kind {
            FlawKind::Delimiter => "the delimiter row does not fit the table".into(),
            FlawKind::StrayCell => "the row has a stray empty cell".into(),
            FlawKind::BrokenRow => "the row is broken over lines".into(),
            FlawKind::Interrupted => "the table is cut in two above this row".into(),
            FlawKind::Unsplit => {
                format!(
                    "the row does not split in exactly one way into {}",
                    count(self.width, "cell")
                )
            }
            FlawKind::Ragged => {
                format!(
                    "the row has {}, but the table has {}",
                    count(self.rows[flaw.row].len(), "cell"),
                    count(self.width, "column")
                )
            }
        }
    }

    /// A note for a repaired flaw, or a warning for a ragged row.
    pub fn diagnose(&self, flaw: &Flaw, document: &Document) -> Diagnostic {
        let diagnostic = match flaw.kind {
            FlawKind::Ragged | FlawKind::Unsplit => {
                Diagnostic::warning(Code::RaggedRow, self.describe(flaw))
                    .help("mend the row on the page; no cell is padded, cut or shifted on a guess")
            }
            _ => Diagnostic::note(Code::Repaired, format!("{}; repaired", self.describe(flaw))),
        };
        diagnostic.at(document.locate(flaw.span, &self.rows[flaw.row][0].text))
    }
}
