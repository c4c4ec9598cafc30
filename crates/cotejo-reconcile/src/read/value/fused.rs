//! Footnote marks that lost their raising, as in a page pasted from a browser.

use super::{Candidate, Chooser, Said};

/// A footnote that the page defines for a table.
#[derive(Clone, Copy, Debug)]
pub struct Mark<'a> {
    /// Its mark, such as `1`.
    pub text: &'a str,
    /// Whether the table uses the mark in plain sight. If so, a sound figure is not suspected of
    /// ending in it.
    pub is_used: bool,
}

impl<'a> Chooser<'a> {
    /// Each mark that a text may end in, and the text without it.
    pub(super) fn without_marks<'t>(
        &self,
        text: &'t str,
        is_readable: bool,
    ) -> Vec<(&'a str, &'t str)> {
        let is_suspect =
            |mark: &&Mark| !is_readable || (self.field.kind.is_numeric() && !mark.is_used);
        let stripped = self.marks.iter().filter(is_suspect).filter_map(|mark| {
            let bare = text.strip_suffix(mark.text)?.trim_end();
            (!bare.is_empty()).then_some((mark.text, bare))
        });
        stripped.collect()
    }
}

impl Said {
    /// Adds what the cell says without a mark at its end.
    pub(super) fn add_repair(&mut self, repaired: Self, mark: &str) {
        let Self::OneOf(mut candidates) = repaired else {
            return;
        };
        for candidate in &mut candidates {
            candidate.fused = Some(mark.into());
        }
        self.add_candidates(candidates);
    }

    pub(super) fn add_candidates(&mut self, candidates: Vec<Candidate>) {
        let Self::OneOf(known) = self else {
            *self = Self::OneOf(candidates);
            return;
        };
        for candidate in candidates {
            if known.iter().all(|other| other.value != candidate.value) {
                known.push(candidate);
            }
        }
    }
}
