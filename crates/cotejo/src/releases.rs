//! `docs-src/releases/`: one JSON file for each released version, never rewritten.

use cotejo_model::{Catalog, Code, Diagnostic, Release, Version, limits};

use crate::files::Root;

const FOLDER: &str = "docs-src/releases";

#[derive(Debug, Default)]
pub(crate) struct Releases {
    /// Oldest first. Only the changelog needs them, so their provenance is not read.
    pub earlier: Vec<Catalog>,
    pub last: Option<Release>,
}

impl Releases {
    pub fn read(root: &Root) -> Result<Self, Diagnostic> {
        let mut names: Vec<(Option<Version>, String)> = Vec::new();
        for name in root.list(FOLDER)? {
            names.extend(
                name.strip_suffix(".json")
                    .map(|stem| (stem.parse().ok(), format!("{FOLDER}/{name}"))),
            );
        }
        names.sort();
        let mut releases = Self::default();
        for (index, (version, path)) in names.iter().enumerate() {
            let document = root.read_text(path, limits::STORED_BYTES)?;
            let found = if index + 1 == names.len() {
                &releases.last.insert(Release::read(&document)?).catalog
            } else {
                releases.earlier.push(Catalog::read(&document)?);
                &releases.earlier[index]
            };
            if version.as_ref() != Some(&found.version) || !found.version.pre.is_empty() {
                let help = "a release is named after its version, as `cotejo release` writes it; move any other file out";
                return Err(Diagnostic::error(
                    Code::Stored,
                    format!("{path} holds version {}", found.version),
                )
                .at(document.find("\"version\""))
                .help(help));
            }
        }
        Ok(releases)
    }

    pub fn write(root: &Root, release: &Release) -> Result<(), Diagnostic> {
        let text = serde_json::to_string_pretty(release)
            .map_err(|error| Diagnostic::error(Code::Io, error.to_string()))?
            + "\n";
        root.write(
            &format!("{FOLDER}/{}.json", release.catalog.version),
            text.as_bytes(),
        )
    }
}
