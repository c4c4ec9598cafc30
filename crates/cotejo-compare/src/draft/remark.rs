//! What a draft tells its reader: each guess, and each thing that it leaves out.

use cotejo_model::{Code, Diagnostic, Location, Severity};

/// One thing to tell. A warning is also marked TODO in the draft.
#[derive(Clone, Debug)]
pub(super) struct Remark {
    pub diagnostic: Diagnostic,
    /// The field that it is about.
    pub field: Option<String>,
}

impl Remark {
    /// A choice that could change a value.
    pub fn guess(message: String, place: Location) -> Self {
        Self {
            diagnostic: Diagnostic::warning(Code::Guess, message).at(place),
            field: None,
        }
    }

    /// Something that the catalog will lack. It is a mere note unless figures are lost with it.
    pub fn left_out(message: String, place: Location, loses_figures: bool) -> Self {
        let severity = if loses_figures {
            Severity::Warning
        } else {
            Severity::Note
        };
        Self {
            diagnostic: Diagnostic::new(severity, Code::NotDrafted, message).at(place),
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
        self.diagnostic.severity != Severity::Note
    }
}
