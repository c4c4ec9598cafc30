//! `sources.yaml`, and the pages that it lists.

use std::collections::HashSet;
use std::path::Path;

use cotejo_model::text::suggest;
use cotejo_model::{Code, Diagnostic, Document, Source, limits, yaml};
use cotejo_reconcile::{Rules, SourcePage};
use rayon::prelude::*;

use crate::Project;
use crate::project::path_of;

impl Project {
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
}

pub(crate) fn read_sources(document: &Document, rules: &Rules) -> Result<Vec<Source>, Diagnostic> {
    let mut sources: Vec<Source> = yaml::read(document)?;
    let mut paths = HashSet::new();
    for source in &mut sources {
        let written = source.path.clone();
        let refuse = |culprit: &str, problem: &str| {
            Diagnostic::error(
                Code::Config,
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
