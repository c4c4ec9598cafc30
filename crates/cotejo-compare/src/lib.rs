//! Pairs the tables of translated pages by their content, with no schema.

pub mod learn;
