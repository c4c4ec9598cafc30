//! Drafts a project from pages.
//!
//! The tables of a page and its translations are paired into *sheets*. Each sheet gets a direction
//! and a *layout*, sheets of one kind are *grouped* into a collection, and the cells under each
//! label become fields. The resulting *plan* is then put on *trial*: it is compiled like any
//! project, and what the compiler refuses is left out, until the draft builds.
//!
//! Nothing here reads a figure. The draft only chooses among the readings of the one cell reader.

mod collection;
mod column;
mod direction;
mod forms;
mod group;
mod layout;
mod look;
mod naming;
mod nouns;
mod number;
mod pairing;
mod part;
mod plan;
mod remark;
mod seat;
mod sheet;
mod synonyms;
mod trial;
mod yaml;

use cotejo_model::{Diagnostic, Severity};
use cotejo_parser::Lexicons;
use cotejo_reconcile::SourcePage;

use self::plan::{Amendments, Material, Plan};
use self::trial::Verdict;

/// One page in each of its languages.
#[derive(Debug)]
pub struct Translated {
    /// Its name, for tables under no heading.
    pub name: String,
    /// The copy that gives the names comes first. A source's `as_of` is taken to be a guess.
    pub copies: Vec<SourcePage>,
}

/// A project that builds.
#[derive(Debug, Default)]
pub struct Draft {
    /// Its YAML files. It has none if no table could be drafted.
    pub files: Option<Files>,
    /// The paths of the sources that it reads.
    pub sources: Vec<String>,
    /// Its collections, each with its number of records.
    pub collections: Vec<(String, usize)>,
    /// Each guess, and each thing that is left out.
    pub diagnostics: Vec<Diagnostic>,
}

/// The text of each of a draft's YAML files.
#[derive(Debug)]
pub struct Files {
    /// `catalog.yaml`
    pub schema: String,
    /// `vocabulary.yaml`
    pub vocabulary: String,
    /// `sources.yaml`
    pub sources: String,
    /// `curated.yaml`, if any value is in doubt.
    pub curated: Option<String>,
}

impl Files {
    /// How many things are marked TODO.
    pub fn todos(&self) -> usize {
        let texts = [&self.schema, &self.vocabulary, &self.sources];
        let texts = texts.into_iter().chain(&self.curated);
        texts.map(|text| text.matches(yaml::TODO).count()).sum()
    }
}

/// Drafts a catalog of this name, whose guides are in these locales.
pub fn draft(name: &str, locales: &[String], pages: &[Translated]) -> Result<Draft, Diagnostic> {
    let material = Material::new(name, locales, pages);
    let mut amendments = Amendments::default();

    // Each round that fails leaves out more, so there is a last one.
    loop {
        let plan = Plan::new(&material, &amendments);
        if amendments.leave_out_unfit(&plan) {
            continue;
        }

        let mut draft = if plan.collections.is_empty() {
            Draft::default()
        } else {
            match trial::run(&plan, &mut amendments)? {
                Verdict::Builds(draft) => *draft,
                Verdict::Amended => continue,
            }
        };

        let remarks = plan.remarks().map(|remark| remark.diagnostic.clone());
        draft.diagnostics.extend(remarks);
        draft.diagnostics.sort_by_cached_key(|found| {
            let place = found.locations.first();
            let place = place.map(|at| (at.path.clone(), at.line, at.column));
            (found.severity == Severity::Note, place)
        });
        draft.diagnostics.dedup();
        return Ok(draft);
    }
}

impl<'a> Material<'a> {
    fn new(name: &'a str, locales: &'a [String], pages: &'a [Translated]) -> Self {
        let (mut sources, mut sheets, mut bases) = (Vec::new(), Vec::new(), Vec::new());
        for (index, page) in pages.iter().enumerate() {
            let own = pairing::sheets(index, &page.copies, sources.len());
            bases.push(number::shown_base(own.iter()));
            sources.extend(&page.copies);
            sheets.extend(own);
        }

        let nouns = nouns::spellings(&sheets);
        let lexicons = Lexicons::new(&cotejo_model::Words {
            units: nouns.clone(),
            ..Default::default()
        });
        if !nouns.is_empty() {
            for printing in sheets.iter_mut().flat_map(|sheet| &mut sheet.printings) {
                printing.use_lexicon(lexicons.of(printing.locale()));
            }
        }

        direction::orient(&mut sheets);
        Self {
            name,
            locales,
            pages,
            sources,
            sheets,
            bases,
            nouns,
        }
    }
}
