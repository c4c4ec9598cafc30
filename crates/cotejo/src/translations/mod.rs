//! Translated pages on disk: finds the copies of each page, and compares them in parallel.

mod layout;

use std::path::PathBuf;

use cotejo_compare::{Baseline, Comparer, Exhibit, Finding, Side, Signature, pair_pages};
use cotejo_model::{Code, Diagnostic, Location, Severity};
use cotejo_parser::Scope;
use rayon::prelude::*;

pub use self::layout::{Selection, Tree};
use crate::files;

/// The copies of each page, in some languages.
#[derive(Debug)]
pub struct Translations {
    /// The languages, in the order given.
    pub locales: Vec<String>,
    /// The pages, in the order of their names.
    pub pages: Vec<Copies>,
}

/// One page in the languages that have it.
#[derive(Debug)]
pub struct Copies {
    /// Its path without language or extension.
    pub name: String,
    /// One for each locale.
    pub paths: Vec<Option<PathBuf>>,
}

/// What comparing one page gave.
#[derive(Debug, Default)]
pub struct Compared {
    /// Its findings that are not in the baseline.
    pub findings: Vec<Finding>,
    /// Its findings that are.
    pub known: Vec<Finding>,
    /// Copies that could not be read or are missing.
    pub problems: Vec<Diagnostic>,
    /// Its tables that have findings, if they were asked for.
    pub exhibits: Vec<Exhibit>,
    /// How many tables its copies have.
    pub tables: usize,
}

impl Translations {
    /// Finds the pages of these trees, and pairs them: by path, and where that fails by content.
    pub fn find(trees: &[Tree], selection: &Selection) -> Result<Self, Diagnostic> {
        let mut translations = layout::by_path(trees, selection)?;
        translations.pair_by_content();
        Ok(translations)
    }

    fn pair_by_content(&mut self) {
        let lone: Vec<usize> = (0..self.pages.len())
            .filter(|&page| self.pages[page].paths.contains(&None))
            .collect();
        let signature = |&page: &usize| {
            let (format, document) =
                files::read_page(self.pages[page].paths.iter().flatten().next()?).ok()?;
            Some(Signature::of(&format.parse(&document, Scope::Tables).ok()?))
        };
        let signatures: Vec<Signature> = lone
            .par_iter()
            .map(|page| signature(page).unwrap_or_default())
            .collect();
        let mut merged_into: Vec<usize> = (0..self.pages.len()).collect();
        for pair in pair_pages(&signatures) {
            let root = |index: usize| {
                std::iter::successors(Some(lone[index]), |&page| {
                    Some(merged_into[page]).filter(|&next| next != page)
                })
                .last()
                .unwrap_or(0)
            };
            let (one, other) = (
                root(pair.0).min(root(pair.1)),
                root(pair.0).max(root(pair.1)),
            );
            let Ok([kept, gone]) = self.pages.get_disjoint_mut([one, other]) else {
                continue;
            };
            if kept
                .paths
                .iter()
                .zip(&gone.paths)
                .all(|(one, other)| one.is_none() || other.is_none())
            {
                kept.paths
                    .iter_mut()
                    .zip(&mut gone.paths)
                    .for_each(|(kept, gone)| *kept = kept.take().or(gone.take()));
                merged_into[other] = one;
            }
        }
        self.pages
            .retain(|page| page.paths.iter().any(Option::is_some));
    }

    /// Reads the copies of a page. One that cannot be read is reported, and the others go on.
    pub fn read(&self, page: &Copies) -> (Vec<Side>, Vec<Diagnostic>) {
        let (mut sides, mut problems) = (Vec::new(), Vec::new());
        for (locale, path) in self
            .locales
            .iter()
            .zip(&page.paths)
            .filter_map(|(locale, path)| Some((locale, path.as_ref()?)))
        {
            let read = files::read_page(path).and_then(|(format, document)| {
                Ok(Side {
                    page: format.parse(&document, Scope::Tables)?,
                    document: document.in_locale(locale),
                })
            });
            match read {
                Ok(side) => sides.push(side),
                Err(mut refusal) => {
                    refusal.locations.extend(
                        refusal
                            .locations
                            .is_empty()
                            .then(|| Location::file(&files::shown(path))),
                    );
                    refusal
                        .locations
                        .iter_mut()
                        .for_each(|place| place.locale = Some(locale.as_str().into()));
                    problems.push(refusal);
                }
            }
        }
        (sides, problems)
    }

    /// Compares every page, and calls `progress` after each. Only the pages in hand are in memory.
    pub fn compare(
        &self,
        comparer: Comparer,
        baseline: &Baseline,
        wants_exhibits: bool,
        progress: &(dyn Fn() + Sync),
    ) -> Vec<Compared> {
        let compare = |page: &Copies| {
            let (sides, problems) = self.read(page);
            let mut compared = Compared {
                problems,
                tables: sides.iter().map(|side| side.page.tables.len()).sum(),
                ..Compared::default()
            };
            compared.problems.extend(self.missing_page(page, &sides));
            let mut is_known = baseline.of_page(&page.name);
            let mut keep = |finding: &Finding| {
                let is_known = is_known(finding);
                compared.known.extend(is_known.then(|| finding.clone()));
                !is_known
            };
            compared.findings = comparer.compare(
                &sides,
                &mut keep,
                wants_exhibits.then_some(&mut compared.exhibits),
            );
            progress();
            compared
        };
        self.pages.par_iter().map(compare).collect()
    }

    /// A page that is not translated yet is usual, so it is only a note.
    fn missing_page(&self, page: &Copies, sides: &[Side]) -> Option<Diagnostic> {
        let lacking: Vec<&str> = self
            .locales
            .iter()
            .zip(&page.paths)
            .filter(|(_, path)| path.is_none())
            .map(|(locale, _)| locale.as_str())
            .collect();
        let places: Vec<Location> = sides
            .iter()
            .filter(|_| !lacking.is_empty())
            .filter_map(|side| Some(side.page.tables.first()?.rows[0][0].locate(&side.document)))
            .collect();
        (!places.is_empty()).then(|| {
            Diagnostic::new(
                Severity::Note,
                Code::MissingPage,
                format!(
                    "this page has tables, and no copy in {}",
                    lacking.join(", ")
                ),
            )
            .at_all(places)
        })
    }
}
