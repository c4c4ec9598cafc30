//! The site, the guides and the list of outputs.
