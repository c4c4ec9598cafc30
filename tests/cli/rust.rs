//! The generated Rust and JSON.
