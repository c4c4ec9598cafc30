//! A project's configuration, and the way from it to a catalog.

use std::path::Path;

use cotejo_model::{Catalog, Code, Diagnostic, Source, limits};
use cotejo_reconcile::{Compiled, Curation, Inputs, Rules, SourcePage};

use crate::files::Root;
use crate::releases::Releases;
use crate::sources::read_sources;

pub(crate) const SCHEMA: &str = "docs-src/catalog.yaml";
pub(crate) const VOCABULARY: &str = "docs-src/vocabulary.yaml";
pub(crate) const SOURCES: &str = "docs-src/sources.yaml";
pub(crate) const CURATED: &str = "docs-src/curated.yaml";

/// The path of a source from the project's folder.
pub(crate) fn path_of(source: &Source) -> String {
    format!("docs-src/{}", source.path)
}

/// The files of `docs-src/`, apart from the pages.
#[derive(Debug)]
pub struct Project {
    /// The project's folder.
    pub root: Root,
    /// The schema and vocabulary.
    pub rules: Rules,
    /// The entries of `sources.yaml`.
    pub sources: Vec<Source>,
    curation: Option<Curation>,
    pub(crate) releases: Releases,
}

impl Project {
    /// Whether a folder holds a project.
    pub fn exists(folder: &Path) -> bool {
        folder.join(SCHEMA).exists()
    }

    /// Reads a project's configuration.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        let root = Root::open(folder.as_ref())?;
        if !root.has(SCHEMA) {
            return Err(Diagnostic::error(
                Code::NoProject,
                format!("{} has no {SCHEMA}", crate::files::shown(folder.as_ref())),
            )
            .help("name the project's folder with `-C DIR`, or start one with `cotejo init`"));
        }
        let config = |path| root.read_text(path, limits::CONFIG_BYTES);
        let (rules, stored) = rayon::join(
            || Rules::read(&config(SCHEMA)?, &config(VOCABULARY)?),
            || {
                Ok::<_, Diagnostic>((
                    Releases::read(&root)?,
                    root.has(CURATED)
                        .then(|| Curation::read(config(CURATED)?))
                        .transpose()?,
                ))
            },
        );
        let (rules, (releases, curation)) = (rules?, stored?);
        Ok(Self {
            sources: read_sources(&config(SOURCES)?, &rules)?,
            root,
            rules,
            curation,
            releases,
        })
    }

    /// Compiles the project's sources.
    pub fn compile(&self) -> Result<Compiled, Diagnostic> {
        self.compile_pages(&self.rules, self.pages()?)
    }

    pub(crate) fn compile_pages(
        &self,
        rules: &Rules,
        pages: Vec<SourcePage>,
    ) -> Result<Compiled, Diagnostic> {
        cotejo_reconcile::compile(
            Inputs {
                rules,
                curation: self.curation.as_ref(),
                last_release: self.releases.last.as_ref(),
            },
            pages,
        )
    }

    /// Compiles one page or CSV alone, by the project's schema and vocabulary.
    pub fn compile_alone(&self, path: &Path) -> Result<Compiled, Diagnostic> {
        let shown = crate::files::shown(path);
        let bytes = crate::files::read(path, &shown, limits::FILE_BYTES)?;
        let page = SourcePage::parse(
            Source {
                path: shown.clone(),
                ..Source::default()
            },
            &shown,
            &bytes,
        )?;
        cotejo_reconcile::compile(
            Inputs {
                rules: &self.rules,
                curation: None,
                last_release: None,
            },
            vec![page],
        )
    }

    /// The released catalogs, oldest first.
    pub fn released(&self) -> impl Iterator<Item = &Catalog> {
        self.releases
            .earlier
            .iter()
            .chain(self.releases.last.iter().map(|last| &last.catalog))
    }
}
