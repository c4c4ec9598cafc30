//! The count that keeps a page within its limits.

use cotejo_model::{Diagnostic, limits};

/// What a page may still spend before it is past a limit.
pub(crate) struct Budget<'a> {
    /// The page.
    pub path: &'a str,
    cells: usize,
}

impl<'a> Budget<'a> {
    pub fn new(path: &'a str) -> Self {
        Self {
            path,
            cells: limits::CELLS,
        }
    }

    /// Pays for cells, lines, or anything else that takes about as much room.
    pub fn spend(&mut self, cells: usize) -> Result<(), Diagnostic> {
        let Some(left) = self.cells.checked_sub(cells) else {
            let what = "cells and lines, with spans expanded";
            return Err(limits::exceeded(self.path, limits::CELLS, what));
        };

        self.cells = left;
        Ok(())
    }
}
