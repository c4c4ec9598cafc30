//! Pairs the tables of translated pages by their content, with no schema. The pairing serves three jobs: finding where
//! translations differ, drafting a schema, and learning a new page's labels.

mod baseline;
pub mod draft;
mod exhibit;
mod findings;
pub mod learn;
mod pair;
mod sense;

use cotejo_model::Document;
use cotejo_parser::Page;

pub use crate::baseline::Baseline;
pub use crate::exhibit::{Exhibit, MarkedCell, Panel};
pub use crate::findings::{Comparer, Finding};
pub use crate::pair::{Signature, pair_pages};

/// One language's copy of a page.
#[derive(Debug)]
pub struct Side {
    /// Its text, with its locale.
    pub document: Document,
    /// Its tables.
    pub page: Page,
}

impl Side {
    fn locale(&self) -> &str {
        self.document.locale.as_deref().unwrap_or_default()
    }
}
