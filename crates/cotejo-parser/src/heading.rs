//! The headings and tabs that a table stands under.

use std::sync::Arc;

use cotejo_model::text::clip;
use cotejo_model::{Diagnostic, Span};

use crate::budget::Budget;

/// The characters of a heading that are kept.
const LONGEST: usize = 1024;
/// The text that takes as much room as an empty cell.
const BYTES_OF_A_CELL: usize = 64;

/// A heading, or the label of a tab.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// Its words, without markup or footnote marks.
    pub text: Arc<str>,
    /// The name that links use for it, which translations keep.
    pub anchor: Option<Arc<str>>,
    /// Whether it heads a section or a tab.
    pub kind: HeadingKind,
    /// Its place.
    pub span: Span,
}

/// What a [`Heading`] heads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeadingKind {
    /// A section of this level, from 1 to 6.
    Section(u8),
    /// One tab of a group, whether it is shown at first or not.
    Tab,
}

impl Heading {
    pub(crate) fn new(kind: HeadingKind, text: &str, anchor: Option<&str>, span: Span) -> Self {
        Self {
            text: clip(text, LONGEST).into(),
            anchor: anchor.map(Into::into),
            kind,
            span,
        }
    }

    /// Whether it is the label of a tab.
    pub fn is_tab(&self) -> bool {
        self.kind == HeadingKind::Tab
    }

    /// The level of a section's heading. A tab has none.
    pub fn level(&self) -> Option<u8> {
        match self.kind {
            HeadingKind::Section(level) => Some(level),
            HeadingKind::Tab => None,
        }
    }
}

/// The headings and tabs that are open at one point of a page.
#[derive(Default)]
pub(crate) struct Outline {
    open: Vec<Heading>,
    /// The same, for all the tables until the next change.
    shared: Option<Arc<[Heading]>>,
}

impl Outline {
    /// Opens a section or a tab. A section ends those of its level or deeper, but only inside the
    /// innermost tab; a tab ends nothing.
    pub fn enter(&mut self, heading: Heading) {
        if let Some(level) = heading.level() {
            while self
                .open
                .pop_if(|open| open.level() >= Some(level))
                .is_some()
            {}
        }
        self.open.push(heading);
        self.shared = None;
    }

    /// Ends the innermost tab, and the sections inside it.
    pub fn leave_tab(&mut self) {
        if let Some(tab) = self.open.iter().rposition(Heading::is_tab) {
            self.open.truncate(tab);
            self.shared = None;
        }
    }

    /// The path of a table that starts here.
    pub fn path(&mut self, budget: &mut Budget) -> Result<Arc<[Heading]>, Diagnostic> {
        // The path is shared, but an output may print it for every table.
        let bytes: usize = self.open.iter().map(|heading| heading.text.len()).sum();
        budget.spend(self.open.len() + bytes / BYTES_OF_A_CELL)?;

        let shared = self.shared.get_or_insert_with(|| self.open[..].into());
        Ok(shared.clone())
    }
}
