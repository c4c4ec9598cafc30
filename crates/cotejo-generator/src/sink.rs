//! Where the outputs go.

use std::io;

use cotejo_model::Diagnostic;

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
