//! The shipped catalog.
