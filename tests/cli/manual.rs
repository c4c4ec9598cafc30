//! The manual, held against the program.
