//! The whole promise, on generated pages.
