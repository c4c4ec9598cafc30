//! Pairs and compares the tables of translated pages, with no schema.
