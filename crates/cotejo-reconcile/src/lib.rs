//! Reads tables by a schema, and reconciles their sources into one versioned catalog.
//!
//! [`Rules`] join a schema to its vocabulary. [`compile`] applies them to pages, and always gives a result: a catalog
//! of what could be decided, and a diagnostic for everything else.

mod changes;
mod compile;
mod curate;
mod decide;
pub mod learn;
mod quote;
pub mod read;
mod rules;
mod version;

pub use changes::{Coverage, changes};
pub use compile::{Compiled, Inputs, SourcePage, compile};
pub use curate::Curation;
pub use read::{header_names, pasted_tables};
pub use rules::*;
pub use version::{history, next_version};
