//! Which file is which page in which language, going by paths alone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cotejo_model::{Code, Diagnostic, Source};
use globset::{Glob, GlobSet, GlobSetBuilder};
use rayon::prelude::*;

use super::{Copies, Translations};
use crate::files;

/// The two-letter codes of languages that docs are written in. Without the list, `js/` and `ci/` would be languages.
const LANGUAGES: &str = "af am ar az be bg bn bs ca cs cy da de el en eo es et eu fa fi fr ga gl gu he hi hr hu hy id is it ja ka kk km \
    kn ko lo lt lv mk ml mn mr ms mt my nb ne nl nn no pa pl pt ro ru si sk sl sq sr sv sw ta te th tl tr uk ur uz vi zh";

/// A file or folder of pages.
#[derive(Clone, Debug)]
pub struct Tree {
    /// Its language; `None` for a folder that is laid out by language, as `es/a.md` or `a.es.md`.
    pub locale: Option<String>,
    /// Where it is.
    pub path: PathBuf,
}

/// Which pages to take.
#[derive(Debug)]
pub struct Selection {
    include: GlobSet,
    exclude: GlobSet,
    /// The language of pages whose path names none.
    unmarked: String,
}

impl Selection {
    /// The globs match a page's path within its tree, or any folder or file name in it.
    pub fn new(
        include: &[String],
        exclude: &[String],
        source: Option<&str>,
    ) -> Result<Self, Diagnostic> {
        let compile = |globs: &[String]| {
            let forms = globs
                .iter()
                .map(|glob| glob.trim_start_matches("./").trim_end_matches('/'))
                .flat_map(|glob| [format!("**/{glob}"), format!("**/{glob}/**")]);
            let set = forms
                .into_iter()
                .try_fold(GlobSetBuilder::new(), |mut set, glob| {
                    set.add(Glob::new(&glob)?);
                    Ok(set)
                });
            set.and_then(|set| set.build())
                .map_err(|error| Diagnostic::error(Code::Usage, error.to_string()))
        };
        Ok(Self {
            include: compile(include)?,
            exclude: compile(exclude)?,
            unmarked: source.unwrap_or("en").into(),
        })
    }

    fn takes(&self, path: &str) -> bool {
        (self.include.is_empty() || self.include.is_match(path))
            && (self.exclude.is_empty() || !self.exclude.is_match(path))
    }
}

fn is_language(text: &str) -> bool {
    let is_region = |part: &str| matches!(part.len(), 2 | 4) || part == "419";
    Source::is_locale(text)
        && LANGUAGES
            .split(' ')
            .any(|code| text.split(['-', '_']).next() == Some(code))
        && text.split(['-', '_']).skip(1).all(is_region)
}

/// A path's language, as a suffix of its stem or else as a folder, and the path without it.
fn split_locale(path: &str, is_wanted: &dyn Fn(&str) -> bool) -> Option<(String, String)> {
    let (stem, extension) = path.rsplit_once('.')?;
    if let Some((stem, locale)) = stem
        .rsplit_once('.')
        .filter(|(_, locale)| is_wanted(locale))
    {
        return Some((locale.into(), format!("{stem}.{extension}")));
    }
    let mut parts: Vec<&str> = path.split('/').collect();
    let locale = parts.remove(
        parts[..parts.len() - 1]
            .iter()
            .position(|part| is_wanted(part))?,
    );
    // Many sites keep their translations in a folder of their own, beside the originals.
    parts.retain(|part| !matches!(*part, "i18n" | "translations" | "locales"));
    Some((locale.into(), parts.join("/")))
}

pub(super) fn by_path(trees: &[Tree], selection: &Selection) -> Result<Translations, Diagnostic> {
    let found: Vec<Result<Vec<PathBuf>, Diagnostic>> = trees
        .par_iter()
        .map(|tree| files::pages(&tree.path).collect())
        .collect();
    let named: Vec<&str> = trees
        .iter()
        .filter_map(|tree| tree.locale.as_deref())
        .collect();
    let mut locales: Vec<String> = named.iter().fold(Vec::new(), |mut locales, locale| {
        locales
            .extend((!locales.iter().any(|known| known == locale)).then(|| (*locale).to_owned()));
        locales
    });
    let are_files = trees.len() == locales.len() && trees.iter().all(|tree| !tree.path.is_dir());
    let mut pages: BTreeMap<String, Copies> = BTreeMap::new();
    for (tree, paths) in trees.iter().zip(found) {
        let inner: Vec<&Path> = trees
            .iter()
            .map(|other| other.path.as_path())
            .filter(|other| *other != tree.path && other.starts_with(&tree.path))
            .collect();
        let is_shared = trees
            .iter()
            .filter(|other| other.path == tree.path)
            .nth(1)
            .is_some();
        for path in paths?
            .into_iter()
            .filter(|path| !inner.iter().any(|inner| path.starts_with(inner)))
        {
            let within = path
                .strip_prefix(&tree.path)
                .ok()
                .filter(|within| !within.as_os_str().is_empty());
            let relative =
                files::shown(within.or(path.file_name().map(Path::new)).unwrap_or(&path));
            let (locale, name) = match &tree.locale {
                None => split_locale(&relative, &is_language)
                    .unwrap_or((selection.unmarked.clone(), relative.clone())),
                Some(own) => match split_locale(&relative, &|part| {
                    part == own || (is_shared && named.contains(&part))
                }) {
                    Some((other, _)) if other != *own => continue,
                    Some((_, name))
                        if is_shared
                            || relative.matches('/').count() == name.matches('/').count() =>
                    {
                        (own.clone(), name)
                    }
                    _ => (own.clone(), relative.clone()),
                },
            };
            if !selection.takes(&relative)
                && (relative == name
                    || !selection.takes(&name)
                    || selection.exclude.is_match(&relative))
            {
                continue;
            }
            let index = locales
                .iter()
                .position(|known| *known == locale)
                .unwrap_or_else(|| {
                    locales.push(locale);
                    locales.len() - 1
                });
            // The extension does not count, unless one language has the page in two formats.
            let stem = name
                .rsplit_once('.')
                .map_or(name.as_str(), |(stem, _)| stem);
            let key = pages
                .keys()
                .next()
                .filter(|_| are_files)
                .cloned()
                .unwrap_or_else(|| stem.to_lowercase());
            let is_taken = pages
                .get(&key)
                .is_some_and(|page| page.paths.get(index).is_some_and(Option::is_some));
            let (key, stem) = if is_taken {
                (name.clone(), name.as_str())
            } else {
                (key, stem)
            };
            let page = pages.entry(key).or_insert_with(|| Copies {
                name: stem.into(),
                paths: Vec::new(),
            });
            page.paths.resize(page.paths.len().max(index + 1), None);
            page.paths[index] = Some(path);
        }
    }
    pages
        .values_mut()
        .for_each(|page| page.paths.resize(locales.len(), None));
    if let Some(empty) = (0..locales.len())
        .find(|&locale| pages.values().all(|page| page.paths[locale].is_none()))
        .map(|locale| &locales[locale])
    {
        return Err(
            Diagnostic::error(Code::Usage, format!("no page was found for {empty}"))
                .help("check its path and the globs; pages end in .md, .html, .txt, .csv or .tsv"),
        );
    }
    Ok(Translations {
        locales,
        pages: pages.into_values().collect(),
    })
}
