//! The folder in which changed outputs wait until all are rendered.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::Content;
use crate::files::{PARTIAL, create_folder_of, create_in_place_of};

/// It is made by the first write, and removed when this is dropped.
pub(super) struct Staging {
    generated: PathBuf,
    had_generated: bool,
}

impl Staging {
    /// Also clears what a killed run left.
    pub fn new(generated: PathBuf) -> Self {
        let staging = Self {
            had_generated: generated.exists(),
            generated,
        };
        staging.clear();
        staging
    }

    /// Writes the file that is to take the place of `target`.
    pub fn write(&self, name: &str, target: &Path, content: Content) -> io::Result<()> {
        let staged = self.folder().join(name);
        _ = fs::remove_file(&staged);

        let mut file = BufWriter::with_capacity(1 << 16, create_in_place_of(&staged, target)?);
        content(&mut file)?;
        file.flush()
    }

    /// Moves a written file into its place.
    pub fn install(&self, name: &str, target: &Path) -> io::Result<()> {
        create_folder_of(target)?;
        fs::rename(self.folder().join(name), target)
    }

    fn folder(&self) -> PathBuf {
        self.generated.join(PARTIAL)
    }

    fn clear(&self) {
        _ = fs::remove_dir_all(self.folder()).or_else(|_| fs::remove_file(self.folder()));
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.clear();

        // A first build that fails leaves no empty folder behind.
        if !self.had_generated {
            _ = fs::remove_dir(&self.generated);
        }
    }
}
