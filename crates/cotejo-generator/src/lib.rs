//! Renders a catalog as JSON, Rust, guides and a static site.
