//! The headings and tabs that a table stands under.

use std::sync::Arc;

use cotejo_model::Span;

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
