//! A renderer for each format of report.

pub mod github;
pub mod html;
pub mod json;
pub mod markdown;
pub mod sarif;
pub mod text;

use std::path::{Component, Path, PathBuf};

/// A path as GitHub matches it with a file: from the folder that the program runs in, without `./`.
fn repository_path(path: &str) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let path = Path::new(path);

    let parts = path.strip_prefix(here).unwrap_or(path).components();
    let plain: PathBuf = parts.filter(|part| *part != Component::CurDir).collect();
    cotejo::files::shown(&plain)
}
