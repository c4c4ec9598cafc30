//! The nouns of Cotejo: documents, diagnostics, values, schemas and catalogs, and the one YAML reader.

mod bounds;
mod catalog;
mod change;
mod code;
mod curated;
mod diagnostic;
mod document;
pub mod limits;
mod month;
mod provenance;
mod schema;
mod source;
pub mod stored;
pub mod text;
mod value;
mod vocabulary;
mod words;
pub mod yaml;

pub use bounds::{Bounds, End};
pub use catalog::{Catalog, FORMAT, FieldInfo, Record, Release, Status};
pub use change::{Bump, Change, ChangeKind, Revision};
pub use code::Code;
pub use curated::{Curated, Removal, Statement};
pub use diagnostic::{Diagnostic, Excerpt, Location, Severity};
pub use document::{Document, Span};
pub use jiff::civil::Date;
pub use month::Month;
pub use provenance::{Decision, Provenance, Rule, Stance, Trail, Witness};
pub use rust_decimal::Decimal;
pub use schema::*;
pub use semver::Version;
pub use source::*;
pub use value::{Exact, Value, iso_date, stated};
pub use vocabulary::*;
pub use words::*;
