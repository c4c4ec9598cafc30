//! The nouns of Cotejo: documents, diagnostics, values, schemas and catalogs, and the one YAML reader.

mod catalog;
mod change;
mod curated;
mod diagnostic;
mod document;
pub mod limits;
mod provenance;
mod schema;
mod source;
pub mod stored;
pub mod text;
mod value;
mod vocabulary;
pub mod yaml;

pub use catalog::{Catalog, FORMAT, FieldInfo, Record, Release, Status};
pub use change::{Bump, Change, ChangeKind, Revision};
pub use curated::{Curated, Removal, Statement};
pub use diagnostic::{Diagnostic, Excerpt, Location, Severity};
pub use document::{Document, Span};
pub use jiff::civil::Date;
pub use provenance::{Decision, Provenance, Rule, Stance, Trail, Witness};
pub use rust_decimal::Decimal;
pub use schema::{Collection, Field, Kind, Pattern, Piece, Schema};
pub use semver::Version;
pub use source::Source;
pub use value::{Exact, Value, iso_date, stated};
pub use vocabulary::{Terms, Vocabulary, Words};
