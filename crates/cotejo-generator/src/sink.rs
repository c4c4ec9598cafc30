//! Where the outputs go.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, PoisonError};

use cotejo_model::{Code, Diagnostic};

/// The text of each output, by its path under `generated/`.
pub type Files = BTreeMap<String, String>;

/// Takes the outputs one at a time, so that a large catalog's are never all in memory. They come
/// from several threads, in no order.
pub trait Sink: Sync {
    /// Takes the file at `path` under `generated/`. `content` writes its bytes, and writes the
    /// same ones if it is called again.
    fn write(
        &self,
        path: &str,
        content: &dyn Fn(&mut dyn io::Write) -> io::Result<()>,
    ) -> Result<(), Diagnostic>;

    /// Takes a file whose text is at hand.
    fn write_text(&self, path: &str, text: &str) -> Result<(), Diagnostic> {
        self.write(path, &|file| file.write_all(text.as_bytes()))
    }
}

/// A sink that keeps every file.
#[derive(Debug, Default)]
pub struct Memory(Mutex<Files>);

impl Memory {
    /// The files that it took.
    pub fn into_files(self) -> Files {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sink for Memory {
    fn write(
        &self,
        path: &str,
        content: &dyn Fn(&mut dyn io::Write) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        let mut bytes = Vec::new();
        content(&mut bytes).map_err(|error| {
            Diagnostic::error(Code::Template, format!("{path} does not render: {error}"))
        })?;

        let text = String::from_utf8_lossy(&bytes).into_owned();
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        files.insert(path.into(), text);
        Ok(())
    }
}
