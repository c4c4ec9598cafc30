//! A project's configuration, and the way from it to a catalog and its outputs in memory.

use std::collections::HashSet;
use std::path::Path;

use cotejo_generator::{Files, Generator, Input, Templates};
use cotejo_model::text::suggest;
use cotejo_model::{Catalog, Diagnostic, Document, Release, Source, limits, yaml};
use cotejo_ptu::Mismatch;
use cotejo_reconcile::{Compiled, Curation, Inputs, Rules, SourcePage};
use rayon::prelude::*;

use crate::embedded;
use crate::files::Root;
use crate::releases::Releases;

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
                "no-project",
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

    /// Reads and parses the sources.
    pub fn pages(&self) -> Result<Vec<SourcePage>, Diagnostic> {
        let pages = self.sources.par_iter().map(|source| {
            let shown = path_of(source);
            SourcePage::parse(
                source.clone(),
                &shown,
                &self.root.read(&shown, limits::FILE_BYTES)?,
            )
        });
        // Gathered first, so that the error does not depend on which thread met one first.
        pages.collect::<Vec<_>>().into_iter().collect()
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

    /// Recomputes the pages' worked examples, and adds a warning for each that does not hold.
    pub(crate) fn check_examples(&self, compiled: &mut Compiled) -> Vec<Mismatch> {
        let check = |page: &SourcePage| {
            cotejo_ptu::check_examples(
                &compiled.release,
                &page.source.path,
                &page.document,
                &page.page,
                &self.rules.lexicon,
            )
        };
        let mismatches: Vec<Mismatch> = compiled.pages.iter().flat_map(check).collect();
        compiled.report(
            mismatches
                .iter()
                .map(|mismatch| mismatch.diagnostic.clone()),
        );
        mismatches
    }

    /// Renders every output of a sound catalog.
    pub(crate) fn render(
        &self,
        generator: &Generator,
        release: &Release,
        mismatches: &[Mismatch],
    ) -> Result<Files, Diagnostic> {
        let history = cotejo_reconcile::history(self.released().chain([&release.catalog]));
        let (
            Rules {
                schema, vocabulary, ..
            },
            extra,
        ) = (&self.rules, cotejo_ptu::reference(release, mismatches));
        generator.generate(Input {
            schema,
            vocabulary,
            release,
            history: &history,
            extra: &extra,
        })
    }
}

/// The built-in templates, each replaced by the project's own of that name; and a warning for each file that replaces none.
pub(crate) fn generator(root: &Root) -> Result<(Generator, Vec<Diagnostic>), Diagnostic> {
    let (templates, mut own, mut warnings) = (embedded::templates(), Templates::new(), Vec::new());
    for name in root.list("templates")? {
        let path = format!("templates/{name}");
        if templates.contains_key(&name)
            || (name.starts_with("locales/") && name.ends_with(".yaml"))
        {
            own.insert(name, root.read_text(&path, limits::CONFIG_BYTES)?);
        } else {
            let help = suggest(
                &name,
                templates.keys().map(String::as_str),
                "give it the name of the template that it replaces",
            );
            warnings.push(
                Diagnostic::warning(
                    "unknown-template",
                    format!("{path} replaces no built-in template, so it is not used"),
                )
                .help(help),
            );
        }
    }
    Ok((Generator::new(templates, own)?, warnings))
}

pub(crate) fn read_sources(document: &Document, rules: &Rules) -> Result<Vec<Source>, Diagnostic> {
    let mut sources: Vec<Source> = yaml::read(document)?;
    let mut paths = HashSet::new();
    for source in &mut sources {
        let written = source.path.clone();
        let refuse = |culprit: &str, problem: &str| {
            Diagnostic::error(
                "config",
                format!("{}: `{culprit}` {problem}", document.path),
            )
            .at(document.find_after(&written, culprit))
        };
        source.path = written.replace('\\', "/").trim_start_matches("./").into();
        if Path::new(&source.path).has_root() {
            return Err(refuse(
                &written,
                "must be relative to docs-src/, and inside the project",
            ));
        }
        if !paths.insert(source.path.clone()) {
            return Err(refuse(&written, "is listed twice"));
        }
        if !Source::is_locale(&source.locale) {
            return Err(refuse(
                &source.locale,
                "is not a language tag, such as es or pt-BR",
            ));
        }
        if let Some(unknown) = source
            .supplies
            .iter()
            .flatten()
            .find(|name| rules.shape(name).is_none())
        {
            let help = suggest(
                unknown,
                rules.schema.collections.keys().map(String::as_str),
                "declare it in catalog.yaml",
            );
            return Err(refuse(unknown, "is not a collection").help(help));
        }
    }
    Ok(sources)
}
