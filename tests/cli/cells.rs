//! What a cell means to a field.
