//! The files that a page includes: where a project has them, and how they come along with a page.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use cotejo_model::{Diagnostic, Document, limits};
use cotejo_parser::{Format, Include, expand_includes};

use crate::files;

/// The bytes of files, by their paths from the project's folder.
pub(crate) type Contents = BTreeMap<String, Vec<u8>>;

/// Gives the bytes of the file at a path, or `None` if there is none.
pub(crate) type Read<'a> = dyn FnMut(&str) -> Result<Option<Vec<u8>>, Diagnostic> + 'a;

/// Gives the same for an included file, by its path in the project and its way from the page's
/// folder, such as `../includes/limits.md`.
type Fetch<'a> = dyn FnMut(&str, &str) -> Result<Option<Vec<u8>>, Diagnostic> + 'a;

/// Finds an included file. Only Markdown within the project can be one, and nothing hidden.
pub(crate) fn load(
    include: &Include,
    locale: &str,
    read: &mut Read,
) -> Result<Option<Document>, Diagnostic> {
    let is_visible = |path: &String| !path.split('/').any(|name| name.starts_with('.'));
    let is_markdown = |path: &String| Format::of(path) == Ok(Format::Markdown);

    for path in places(include)
        .into_iter()
        .filter(is_visible)
        .filter(is_markdown)
    {
        if let Some(bytes) = read(&path)? {
            return Ok(Some(
                Format::Markdown.decode(&path, &bytes)?.in_locale(locale),
            ));
        }
    }
    Ok(None)
}

/// `~/` and `/` stand for the top of the docs, which may be any folder above the including file.
fn places(include: &Include) -> Vec<String> {
    let path = &include.path;
    let Some(below) = path.strip_prefix("~/").or(path.strip_prefix('/')) else {
        return vec![path.clone()];
    };

    let including = &include.location.path;
    let ends = including
        .rmatch_indices('/')
        .map(|(at, _)| at + 1)
        .chain([0]);
    let below = below.trim_start_matches('/');
    ends.map(|end| format!("{}{below}", &including[..end]))
        .collect()
}

/// All that the page at `path` in the project includes, at any depth.
pub(crate) fn gather(path: &str, bytes: &[u8], fetch: &mut Fetch) -> Result<Contents, Diagnostic> {
    let mut contents = Contents::new();
    if Format::of(path)? != Format::Markdown {
        return Ok(contents);
    }

    let mut read = |included: &str| {
        let found = fetch(included, &way(path, included))?;
        if let Some(bytes) = &found {
            contents.insert(included.into(), bytes.clone());
        }
        Ok(found)
    };
    let page = Format::Markdown.decode(path, bytes)?;
    expand_includes(page, &mut |include| load(include, "", &mut read))?;
    Ok(contents)
}

/// The way from the folder of one file to another file.
fn way(from: &str, to: &str) -> String {
    let mut folders: Vec<&str> = from.split('/').collect();
    folders.pop();
    let to: Vec<&str> = to.split('/').collect();

    let shared = folders.iter().zip(&to).take_while(|(a, b)| a == b).count();
    "../".repeat(folders.len() - shared) + &to[shared..].join("/")
}

/// A page on the user's disk, whose included files lie around it.
pub(crate) struct Outside<'a> {
    pub file: &'a Path,
    pub bytes: &'a [u8],
}

impl Outside<'_> {
    /// As many of the page's own folders as its includes climb out of, such as `articles/`. Under
    /// them the page needs no edit, and its includes stay within the folder of its language.
    pub fn folders(&self, name: &str) -> Result<String, Diagnostic> {
        let folder = self.folder();
        let folders: Vec<String> = folder
            .components()
            .filter(|part| matches!(part, Component::Normal(_)))
            // A hidden folder would hide the includes too.
            .map(|part| part.as_os_str().to_string_lossy().replacen('.', "_", 1) + "/")
            .collect();

        let path = folders.concat() + name;
        let climb = |included: &String| way(&path, included).matches("../").count();
        let depth = self.included(&path)?.keys().map(climb).max().unwrap_or(0);
        Ok(folders[folders.len() - depth..].concat())
    }

    /// The included files, as they lie when the page is at `path` in the project.
    pub fn included(&self, path: &str) -> Result<Contents, Diagnostic> {
        let folder = self.folder();
        gather(
            path,
            self.bytes,
            &mut |_, way| match folder.join(way).canonicalize() {
                Ok(file) if file.is_file() && belongs_with(&folder, &file) => {
                    files::read(&file, &files::shown(&file), limits::FILE_BYTES).map(Some)
                }
                _ => Ok(None),
            },
        )
    }

    fn folder(&self) -> std::path::PathBuf {
        let folder = Path::new(".").join(self.file).with_file_name("");
        folder.canonicalize().unwrap_or(folder)
    }
}

/// A page must not be able to have any file of the disk copied into a project. An included file is
/// in the page's folder, docset or repository; outside those, DocFX's `includes` folders count.
fn belongs_with(page_folder: &Path, file: &Path) -> bool {
    let is_top = |folder: &&Path| {
        ["docfx.json", ".git"]
            .iter()
            .any(|it| folder.join(it).exists())
    };
    let is_in_includes = file
        .iter()
        .any(|name| name.eq_ignore_ascii_case("includes"));
    let top = page_folder.ancestors().find(is_top).unwrap_or(page_folder);

    Format::of(&files::shown(file)) == Ok(Format::Markdown)
        && (file.starts_with(top) || is_in_includes)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ways that a page at `docs-src/en/a/page.md` asks for, when none of them is there.
    fn asked_for(target: &str) -> Vec<String> {
        let page = format!("[!INCLUDE [x]({target})]\n");
        let mut ways = Vec::new();
        let mut fetch = |_: &str, way: &str| {
            ways.push(way.to_owned());
            Ok(None)
        };

        gather("docs-src/en/a/page.md", page.as_bytes(), &mut fetch).unwrap();
        ways
    }

    #[test]
    fn a_file_is_asked_for_by_its_way_from_the_page() {
        assert_eq!(asked_for("./b/x.md"), ["b/x.md"]);
        assert_eq!(asked_for("../includes/x.md"), ["../includes/x.md"]);
        assert_eq!(
            asked_for("~/x.md"),
            ["x.md", "../x.md", "../../x.md", "../../../x.md"]
        );
    }

    #[test]
    fn only_visible_markdown_within_the_project_is_asked_for() {
        for target in [
            "../../../../x.md",
            "~/../x.md",
            "../../../.github/x.md",
            "x.yaml",
        ] {
            assert_eq!(asked_for(target), [""; 0], "{target}");
        }
    }
}
