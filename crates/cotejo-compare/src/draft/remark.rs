//! What a draft tells its reader: each guess, and each thing that it leaves out.

use cotejo_model::{Code, Diagnostic, Location};

use super::sheet::Entry;

/// One thing to tell. A warning is also marked TODO in the draft.
#[derive(Clone, Debug)]
pub(super) struct Remark {
    pub diagnostic: Diagnostic,
    /// The field that it is about.
    pub field: Option<String>,
}

impl Remark {
    /// A choice that could change a value.
    pub fn guess(message: String, entry: &Entry) -> Self {
        Self::guess_at(message, entry.locate())
    }

    pub fn guess_at(message: String, place: Location) -> Self {
        Self::of(Diagnostic::warning(Code::Guess, message).at(place))
    }

    /// Figures that the catalog will lack.
    pub fn lost(message: String, place: Location) -> Self {
        Self::of(Diagnostic::warning(Code::NotDrafted, message).at(place))
    }

    /// Something that is left out, and holds no figures.
    pub fn left_out(message: String, place: Location) -> Self {
        Self::of(Diagnostic::note(Code::NotDrafted, message).at(place))
    }

    fn of(diagnostic: Diagnostic) -> Self {
        Self {
            diagnostic,
            field: None,
        }
    }

    pub fn about(self, field: &str) -> Self {
        Self {
            field: Some(field.into()),
            ..self
        }
    }

    pub fn is_todo(&self) -> bool {
        self.diagnostic.severity != cotejo_model::Severity::Note
    }
}
