//! `build`, `check` and `release`. They render the same files in memory, and differ only in what they do with them.

use std::path::Path;

use cotejo_model::{Catalog, Change, ChangeKind, Code, Diagnostic, Location};
use cotejo_reconcile::{Compiled, Coverage, changes};

use crate::Project;
use crate::files::Root;
use crate::outputs::{Update, previous_catalog};
use crate::project::SOURCES;
use crate::releases::Releases;
use crate::render::generator;

/// What a build, a check or a release found.
#[derive(Debug)]
pub struct Outcome {
    /// The catalog and all diagnostics. If one is an error, nothing was written.
    pub compiled: Compiled,
    /// The catalog that was in `generated/`.
    pub previous: Option<Catalog>,
    /// How the catalog differs from that one.
    pub changes: Vec<Change>,
    /// The outputs that were not up to date.
    pub outdated: Vec<String>,
    /// Whether a release was recorded.
    pub released: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Check,
    Build,
    Release,
}

/// Compiles `docs-src/` to `generated/`.
pub fn build(folder: impl AsRef<Path>) -> Result<Outcome, Diagnostic> {
    run(folder.as_ref(), Action::Build)
}

/// Compiles `docs-src/` and writes nothing. Each drifted value and each outdated file is an error.
pub fn check(folder: impl AsRef<Path>) -> Result<Outcome, Diagnostic> {
    run(folder.as_ref(), Action::Check)
}

/// Builds, and records the catalog in `docs-src/releases/` if it differs from the last release.
pub fn release(folder: impl AsRef<Path>) -> Result<Outcome, Diagnostic> {
    run(folder.as_ref(), Action::Release)
}

/// The text of `catalog.rs`, for a build script to put in `OUT_DIR`. It writes nothing, and fails on the first error.
pub fn rust_module(folder: impl AsRef<Path>) -> Result<String, Diagnostic> {
    let project = Project::open(folder)?;
    let compiled = project.compile()?;
    match compiled.diagnostics.iter().find(|found| found.is_error()) {
        Some(error) => Err(error.clone()),
        None => generator(&project.root)?
            .0
            .rust(&project.rules.schema, &compiled.release.catalog),
    }
}

fn run(folder: &Path, action: Action) -> Result<Outcome, Diagnostic> {
    let root = Root::open(folder)?;
    let _lock = root.lock()?;
    let project = Project::open(folder)?;
    let (compiled, (generator, previous)) = rayon::join(
        || project.compile(),
        || rayon::join(|| generator(&root), || previous_catalog(&root)),
    );
    let (mut compiled, (generator, warnings)) = (compiled?, generator?);
    if project.sources.is_empty() {
        return Err(
            Diagnostic::error(Code::Config, format!("{SOURCES} lists no page"))
                .help("restore it, or add a page with `cotejo add`"),
        );
    }
    compiled.report(warnings);
    let mut outcome = Outcome {
        compiled,
        previous,
        changes: Vec::new(),
        outdated: Vec::new(),
        released: false,
    };
    let (compiled, previous) = (&mut outcome.compiled, &outcome.previous);
    let mismatches = project.check_examples(compiled);
    if !compiled.is_sound() {
        return Ok(outcome);
    }
    outcome.released =
        action == Action::Release && !compiled.release.catalog.version.pre.is_empty();
    if outcome.released {
        compiled.release.catalog.version.pre = Default::default();
    }
    let update = Update::plan(
        &root,
        project.render(&generator, &compiled.release, &mismatches)?,
    )?;
    outcome.changes = previous
        .iter()
        .flat_map(|previous| changes(previous, &compiled.release.catalog, Coverage::Whole))
        .collect();
    outcome.outdated = update.paths();
    if action == Action::Check {
        let drift: Vec<Diagnostic> = outcome
            .changes
            .iter()
            .map(|change| drift(compiled, change))
            .collect();
        compiled.report(drift.into_iter().chain(update.diagnostics()));
        return Ok(outcome);
    }
    update.check_ownership(previous.is_some())?;
    if outcome.released {
        Releases::write(&root, &compiled.release)?;
    }
    update.apply()?;
    Ok(outcome)
}

/// A change as an error at the cell that decides it, or else at the entity's name.
fn drift(compiled: &Compiled, change: &Change) -> Diagnostic {
    let first = |field| {
        compiled
            .locations(&change.collection, &change.entity, field)
            .into_iter()
            .next()
    };
    let is_stated = !matches!(change.kind, ChangeKind::Changed { new: None, .. });
    let place = first(change.field().filter(|_| is_stated)).or_else(|| first(None));
    Diagnostic::error(Code::Drift, change.to_string())
        .at(place.unwrap_or_else(|| Location::file("generated/catalog.json")))
        .help("if the change is right, run `cotejo build` and commit generated/")
}
