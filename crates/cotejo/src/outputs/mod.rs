//! `generated/`: compares it with the outputs as they are rendered, and brings it up to date.
//!
//! No output is held in memory. Each streams past the file on disk, and one that differs is
//! written aside until all are ready.

mod comparing;
mod staging;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use cotejo_generator::Sink;
use cotejo_model::{Catalog, Code, Diagnostic, Location, limits};

use self::comparing::has_content;
use self::staging::Staging;
use crate::files::{Root, failure};

const FOLDER: &str = "generated";
/// Lists the files that Cotejo wrote, so that it removes or replaces no other.
const MANIFEST: &str = ".cotejo-outputs";
const CATALOG: &str = "catalog.json";

/// Writes an output's bytes.
type Content<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

fn path_of(name: &str) -> String {
    format!("{FOLDER}/{name}")
}

/// The catalog that is in `generated/` now, if it is there and whole.
pub(crate) fn previous_catalog(root: &Root) -> Option<Catalog> {
    let document = root.read_text(&path_of(CATALOG), limits::STORED_BYTES);
    Catalog::read(&document.ok()?).ok()
}

/// How a file stands to what it should be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Current,
    Missing,
    Different,
    /// It is no longer generated.
    Obsolete,
}

/// Takes the rendered outputs. The caller holds the project's lock.
pub(crate) struct Outputs<'a> {
    root: &'a Root,
    /// `None` if nothing is to be written.
    staging: Option<Staging>,
    states: Mutex<BTreeMap<String, State>>,
}

impl<'a> Outputs<'a> {
    /// Only compares.
    pub fn for_checking(root: &'a Root) -> Self {
        Self {
            root,
            staging: None,
            states: Mutex::default(),
        }
    }

    /// Also prepares the files for [`Update::apply`].
    pub fn for_writing(root: &'a Root) -> Result<Self, Diagnostic> {
        Ok(Self {
            staging: Some(Staging::new(root.resolve(FOLDER)?)),
            ..Self::for_checking(root)
        })
    }

    /// Ends the rendering, and works out what is left to do.
    pub fn finish(mut self) -> Result<Update<'a>, Diagnostic> {
        let manifest = manifest(self.states().keys());
        self.write_text(MANIFEST, &manifest)?;

        let mut states = std::mem::take(self.states());
        let owned = read_manifest(self.root)?;
        for name in owned.iter().flatten() {
            if !states.contains_key(name) && self.root.has(&path_of(name)) {
                states.insert(name.clone(), State::Obsolete);
            }
        }

        Ok(Update {
            root: self.root,
            staging: self.staging,
            states,
            owned,
        })
    }

    fn states(&mut self) -> &mut BTreeMap<String, State> {
        self.states
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn compare(&self, path: &str, content: Content) -> Result<State, Diagnostic> {
        if !self.root.has(path) {
            return Ok(State::Missing);
        }

        let file = File::open(self.root.plain_file(path)?);
        let file = file.map_err(|error| failure("read", path, &error))?;
        match has_content(file, content) {
            Ok(true) => Ok(State::Current),
            Ok(false) => Ok(State::Different),
            Err(error) => Err(refusal("read", path, &error)),
        }
    }
}

impl Sink for Outputs<'_> {
    fn write(&self, name: &str, content: Content) -> Result<(), Diagnostic> {
        let path = path_of(name);
        let state = self.compare(&path, content)?;

        match (state, &self.staging) {
            (State::Current, _) => Ok(()),
            (_, Some(staging)) => staging.write(name, &place(self.root, name)?, content),
            // A fault in a template is the first thing to mend, so a check must meet it too.
            (_, None) => content(&mut io::sink()),
        }
        .map_err(|error| refusal("write", &path, &error))?;

        let mut states = self.states.lock().unwrap_or_else(PoisonError::into_inner);
        states.insert(name.into(), state);
        Ok(())
    }
}

/// What it takes to bring `generated/` up to date.
pub(crate) struct Update<'a> {
    root: &'a Root,
    staging: Option<Staging>,
    states: BTreeMap<String, State>,
    /// What the old manifest lists; `None` if there is none.
    owned: Option<BTreeSet<String>>,
}

impl<'a> Update<'a> {
    /// The outputs that are not as they should be.
    pub fn paths(&self) -> Vec<String> {
        self.reported().into_iter().map(path_of).collect()
    }

    /// An error for each of them.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let diagnose = |name: &str| {
            let problem = match self.states[name] {
                State::Missing => "is missing",
                State::Obsolete => "is no longer generated",
                State::Different | State::Current => "is out of date",
            };
            let path = path_of(name);
            Diagnostic::error(Code::Outdated, format!("{path} {problem}"))
                .at(Location::file(&path))
                .help("run `cotejo build`")
        };
        self.reported().into_iter().map(diagnose).collect()
    }

    /// Refuses to replace a file that is someone else's. `had_catalog` vouches for a folder that
    /// has lost its manifest.
    pub fn check_ownership(&self, had_catalog: bool) -> Result<(), Diagnostic> {
        for name in self.outputs_that_are(&[State::Different]) {
            let is_ours = match &self.owned {
                Some(owned) => owned.contains(name),
                None => had_catalog,
            };
            if !is_ours {
                let path = path_of(name);
                let message = format!("{path} is in the way, and Cotejo did not write it");
                return Err(Diagnostic::error(Code::ForeignFile, message)
                    .help("move it elsewhere, or delete it"));
            }
        }
        Ok(())
    }

    /// Renames each prepared file into place, so that none is ever half-written.
    pub fn apply(&self) -> Result<(), Diagnostic> {
        let Some(staging) = &self.staging else {
            return Ok(());
        };
        if self.reported().is_empty() {
            return Ok(());
        }

        // The manifest first claims both old and new files, so that a kill leaves none unclaimed.
        self.install_manifest(staging, self.states.keys())?;

        // The catalog goes last: until it is replaced, the next build reports the same changes.
        let mut changed = self.outputs_that_are(&[State::Missing, State::Different]);
        changed.sort_by_key(|&name| name == CATALOG);
        for name in changed {
            staging
                .install(name, &place(self.root, name)?)
                .map_err(|error| failure("write", &path_of(name), &error))?;
        }

        for name in self.outputs_that_are(&[State::Obsolete]) {
            remove(&place(self.root, name)?)
                .map_err(|error| failure("remove", &path_of(name), &error))?;
        }

        let is_kept = |name: &&String| self.states[*name] != State::Obsolete;
        self.install_manifest(staging, self.states.keys().filter(is_kept))
    }

    fn install_manifest<'n>(
        &self,
        staging: &Staging,
        names: impl Iterator<Item = &'n String>,
    ) -> Result<(), Diagnostic> {
        let target = place(self.root, MANIFEST)?;
        let text = manifest(names);

        staging
            .write(MANIFEST, &target, &|file| file.write_all(text.as_bytes()))
            .and_then(|()| staging.install(MANIFEST, &target))
            .map_err(|error| failure("write", &path_of(MANIFEST), &error))
    }

    /// The names in these states, without the manifest.
    fn outputs_that_are(&self, wanted: &[State]) -> Vec<&str> {
        self.states
            .iter()
            .filter(|(name, state)| *name != MANIFEST && wanted.contains(state))
            .map(|(name, _)| name.as_str())
            .collect()
    }

    /// The manifest follows from the other files, so it is named only when it alone is wrong.
    fn reported(&self) -> Vec<&str> {
        let names = self.outputs_that_are(&[State::Missing, State::Different, State::Obsolete]);
        if names.is_empty() && self.states[MANIFEST] != State::Current {
            return vec![MANIFEST];
        }
        names
    }
}

fn manifest<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let mut text = String::from("# The files that Cotejo wrote here. It touches no others.\n");
    for name in names.filter(|name| *name != MANIFEST) {
        text += name;
        text += "\n";
    }
    text
}

fn read_manifest(root: &Root) -> Result<Option<BTreeSet<String>>, Diagnostic> {
    let path = path_of(MANIFEST);
    if !root.has(&path) {
        return Ok(None);
    }

    let is_below = |name: &&str| {
        let mut parts = Path::new(name).components();
        parts.all(|part| matches!(part, Component::Normal(_)))
    };
    let document = root.read_text(&path, limits::CONFIG_BYTES)?;
    let lines = document.text().lines();
    let names = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    Ok(Some(names.filter(is_below).map(Into::into).collect()))
}

/// An output's path with its folder resolved. A link in the file's own place is replaced, never
/// followed.
fn place(root: &Root, name: &str) -> Result<PathBuf, Diagnostic> {
    let path = path_of(name);
    let (folder, file) = path.rsplit_once('/').unwrap_or_default();
    Ok(root.resolve(folder)?.join(file))
}

/// Removes a file, and the folders that it leaves empty. The manifest keeps `generated/` itself.
fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)?;
    for folder in path.ancestors().skip(1) {
        if fs::remove_dir(folder).is_err() {
            break;
        }
    }
    Ok(())
}

/// An error that does not come from the system is the renderer's.
fn refusal(action: &str, path: &str, error: &io::Error) -> Diagnostic {
    if error.raw_os_error().is_some() {
        failure(action, path, error)
    } else {
        Diagnostic::error(Code::Template, format!("{path} does not render: {error}"))
    }
}
