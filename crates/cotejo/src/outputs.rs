//! `generated/`: compares it with freshly rendered files, and brings it up to date.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use cotejo_generator::Files;
use cotejo_model::{Catalog, Code, Diagnostic, Location, limits};

use rayon::prelude::*;

use crate::files::{PARTIAL, Root, failure};

/// Lists the files that Cotejo wrote, so that it removes or replaces no other.
const MANIFEST: &str = ".cotejo-outputs";
const CATALOG: &str = "catalog.json";

fn path_of(name: &str) -> String {
    format!("generated/{name}")
}

fn manifest<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.fold(
        "# The files that Cotejo wrote here. It touches no others.\n".into(),
        |text, name| text + name + "\n",
    )
}

/// The catalog that is in `generated/` now, if it is there and whole.
pub(crate) fn previous_catalog(root: &Root) -> Option<Catalog> {
    Catalog::read(
        &root
            .read_text(&path_of(CATALOG), limits::STORED_BYTES)
            .ok()?,
    )
    .ok()
}

/// How one output differs from what it should be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Missing,
    Different,
    /// It is no longer generated.
    Obsolete,
}

/// What it takes to bring `generated/` up to date.
pub(crate) struct Update<'a> {
    root: &'a Root,
    files: Files,
    /// `None` if there is no manifest.
    owned: Option<BTreeSet<String>>,
    pending: Vec<(String, State)>,
}

impl<'a> Update<'a> {
    pub fn plan(root: &'a Root, mut files: Files) -> Result<Self, Diagnostic> {
        let listed = root
            .has(&path_of(MANIFEST))
            .then(|| root.read_text(&path_of(MANIFEST), limits::CONFIG_BYTES))
            .transpose()?;
        let is_below = |name: &&str| {
            !name.is_empty()
                && !name.starts_with('#')
                && Path::new(name)
                    .components()
                    .all(|part| matches!(part, Component::Normal(_)))
        };
        let owned: Option<BTreeSet<String>> = listed.map(|listed| {
            listed
                .text()
                .lines()
                .filter(is_below)
                .map(Into::into)
                .collect()
        });
        files.insert(MANIFEST.into(), manifest(files.keys()));
        let states = files.par_iter().map(|(name, text)| {
            let found = root
                .has(&path_of(name))
                .then(|| root.read(&path_of(name), limits::STORED_BYTES))
                .transpose()?;
            let state = found.map_or(Some(State::Missing), |found| {
                (!is_same(&found, text.as_bytes())).then_some(State::Different)
            });
            Ok(state.map(|state| (name.clone(), state)))
        });
        let mut pending = states
            .collect::<Vec<_>>()
            .into_iter()
            .filter_map(Result::transpose)
            .collect::<Result<Vec<_>, Diagnostic>>()?;
        let obsolete = owned
            .iter()
            .flatten()
            .filter(|name| !files.contains_key(*name) && root.has(&path_of(name)));
        pending.extend(obsolete.map(|name| (name.clone(), State::Obsolete)));
        Ok(Self {
            root,
            files,
            owned,
            pending,
        })
    }

    /// The outputs that are not as they should be.
    pub fn paths(&self) -> Vec<String> {
        self.pending
            .iter()
            .filter(|(name, _)| name != MANIFEST || self.pending.len() == 1)
            .map(|(name, _)| path_of(name))
            .collect()
    }

    /// An error for each of them.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let shown = self
            .pending
            .iter()
            .filter(|(name, _)| name != MANIFEST || self.pending.len() == 1);
        let errors = shown.map(|(name, state)| {
            let problem = match state {
                State::Missing => "is missing",
                State::Different => "is out of date",
                State::Obsolete => "is no longer generated",
            };
            Diagnostic::error(Code::Outdated, format!("{} {problem}", path_of(name)))
                .at(Location::file(&path_of(name)))
                .help("run `cotejo build`")
        });
        errors.collect()
    }

    /// Refuses to replace a file that is someone else's. `had_catalog` vouches for a folder that has lost its manifest.
    pub fn check_ownership(&self, had_catalog: bool) -> Result<(), Diagnostic> {
        let is_ours = |name: &String| {
            name == MANIFEST
                || self
                    .owned
                    .as_ref()
                    .map_or(had_catalog, |owned| owned.contains(name))
        };
        let foreign = self
            .pending
            .iter()
            .find(|(name, state)| *state == State::Different && !is_ours(name));
        foreign.map_or(Ok(()), |(name, _)| {
            Err(Diagnostic::error(
                Code::ForeignFile,
                format!(
                    "{} is in the way, and Cotejo did not write it",
                    path_of(name)
                ),
            )
            .help("move it elsewhere, or delete it"))
        })
    }

    /// Writes everything aside first, then renames each file into place, so that no file is ever half-written.
    pub fn apply(&self) -> Result<(), Diagnostic> {
        let folder = self.root.resolve("generated")?;
        let staging = folder.join(PARTIAL);
        _ = fs::remove_dir_all(&staging).or_else(|_| fs::remove_file(&staging));
        if self.pending.is_empty() {
            return Ok(());
        }
        // The manifest first claims both old and new files, so that a kill at any point leaves none unclaimed.
        let claimed: BTreeSet<&String> = self
            .owned
            .iter()
            .flatten()
            .chain(self.files.keys())
            .filter(|name| *name != MANIFEST)
            .collect();
        let interim = manifest(claimed.into_iter());
        let changed = self
            .pending
            .iter()
            .filter(|(name, state)| *state != State::Obsolete && name != MANIFEST);
        let mut writes: Vec<(&str, &str)> = changed
            .map(|(name, _)| (name.as_str(), self.files[name].as_str()))
            .collect();
        // The catalog goes last: until it is replaced, the next build still reports the same changes.
        writes.sort_by_key(|(name, _)| *name == CATALOG);
        let steps = [(MANIFEST, interim.as_str())]
            .into_iter()
            .chain(writes)
            .chain([(MANIFEST, self.files[MANIFEST].as_str())]);
        let steps: Vec<(PathBuf, &str)> = steps
            .map(|(name, text)| Ok((self.place(name)?, text)))
            .collect::<Result<_, Diagnostic>>()?;
        let obsolete = self
            .pending
            .iter()
            .filter(|(_, state)| *state == State::Obsolete)
            .map(|(name, _)| self.place(name));
        let done = commit(&staging, &steps, &obsolete.collect::<Result<Vec<_>, _>>()?);
        _ = fs::remove_dir_all(&staging);
        done.map_err(|error| failure("write", "generated/", &error))
    }

    /// An output's path with its folder resolved. A link in the file's own place is replaced, never followed.
    fn place(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        let path = path_of(name);
        let (folder, file) = path.rsplit_once('/').unwrap_or_default();
        Ok(self.root.resolve(folder)?.join(file))
    }
}

fn commit(staging: &Path, steps: &[(PathBuf, &str)], obsolete: &[PathBuf]) -> io::Result<()> {
    let staged = |index: usize| staging.join(index.to_string());
    fs::create_dir_all(staging)?;
    steps
        .par_iter()
        .enumerate()
        .try_for_each(|(index, (_, text))| fs::write(staged(index), text))?;
    let folders: BTreeSet<&Path> = steps.iter().filter_map(|(path, _)| path.parent()).collect();
    folders.into_iter().try_for_each(fs::create_dir_all)?;
    for (index, (path, _)) in steps.iter().enumerate() {
        if index + 1 == steps.len() {
            for path in obsolete {
                fs::remove_file(path)?;
                // Only an empty folder goes.
                _ = path.parent().map(fs::remove_dir);
            }
        }
        fs::rename(staged(index), path)?;
    }
    Ok(())
}

/// A checkout on Windows ends lines with CRLF, which is not drift.
fn is_same(found: &[u8], wanted: &[u8]) -> bool {
    let without_returns = || {
        found
            .iter()
            .enumerate()
            .filter(|&(at, _)| !found[at..].starts_with(b"\r\n"))
            .map(|(_, byte)| byte)
    };
    found == wanted || (found.len() > wanted.len() && without_returns().eq(wanted))
}
