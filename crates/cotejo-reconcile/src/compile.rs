//! From pages to a catalog with its provenance.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use cotejo_model::text::key;
use cotejo_model::{
    Catalog, Code, Diagnostic, Document, FORMAT, FieldInfo, Location, Release, Source, Version,
};
use cotejo_parser::{Format, Page, Scope};
use rayon::prelude::*;

use crate::curate::Curator;
use crate::decide::{Decider, Place};
use crate::{Curation, Rules, Shape, next_version, pasted_tables, read};

/// A source and what its page holds.
#[derive(Clone, Debug)]
pub struct SourcePage {
    /// Its entry in `sources.yaml`. Compiling fills in a missing date from the page.
    pub source: Source,
    /// Its text.
    pub document: Document,
    /// Its tables and prose.
    pub page: Page,
}

impl SourcePage {
    /// Parses a source's bytes. `shown` is the path that diagnostics give.
    pub fn parse(source: Source, shown: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let format = Format::of(&source.path)?;
        let mut document = format.decode(shown, bytes)?;
        if !source.locale.is_empty() {
            document = document.in_locale(&source.locale);
        }
        Ok(Self {
            page: format.parse(&document, Scope::Everything)?,
            source,
            document,
        })
    }

    pub(crate) fn supplies(&self, rules: &Rules, shape: &Shape) -> bool {
        let is_named = |names: &Vec<String>| {
            names
                .iter()
                .any(|name| *name == shape.name || name == rules.schema.base_of(&shape.name))
        };
        self.source.supplies.as_ref().is_none_or(is_named)
    }

    fn may_be_pasted(&self) -> bool {
        Format::of(&self.source.path) == Ok(Format::Text)
            && self
                .source
                .supplies
                .as_ref()
                .is_none_or(|supplies| !supplies.is_empty())
    }
}

/// What a catalog is made from.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    /// The schema and vocabulary.
    pub rules: &'a Rules,
    /// `curated.yaml`, if there is one.
    pub curation: Option<&'a Curation>,
    /// The last release, if there is one.
    pub last_release: Option<&'a Release>,
}

/// A catalog, and all that was found on the way. If any diagnostic is an error, the catalog is only partial.
#[derive(Debug)]
pub struct Compiled {
    /// The catalog and its provenance.
    pub release: Release,
    /// The problems, worst first and then in the order of the pages.
    pub diagnostics: Vec<Diagnostic>,
    /// The pages, newest first.
    pub pages: Vec<SourcePage>,
    /// By collection and key.
    places: HashMap<(String, String), Vec<Place>>,
}

impl Compiled {
    /// Whether the catalog is whole.
    pub fn is_sound(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Where each source prints a value, or with no field the entity's name. The order is that of the provenance.
    pub fn locations(&self, collection: &str, key: &str, field: Option<&str>) -> Vec<Location> {
        let index = field.map(|field| {
            self.release
                .catalog
                .fields
                .get(collection)
                .and_then(|fields| fields.get_index_of(field))
        });
        let places = self
            .places
            .get(&(collection.into(), key.into()))
            .into_iter()
            .flatten();
        let wanted = places.filter(|place| place.field.map(Some) == index);
        wanted
            .map(|place| {
                self.pages[place.source]
                    .document
                    .locate(place.span, &place.text)
            })
            .collect()
    }

    /// Adds diagnostics, and keeps them all in order.
    pub fn report(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        self.diagnostics.extend(diagnostics);
        let rank = |diagnostic: &Diagnostic| {
            (
                diagnostic.severity,
                diagnostic
                    .locations
                    .first()
                    .map(|at| (at.path.clone(), at.line, at.column)),
            )
        };
        self.diagnostics.sort_by_cached_key(rank);
        // One cell or row may feed many values, and each finds the same fault.
        self.diagnostics.dedup();
    }
}

/// Compiles pages. It fails only on a mistake in `curated.yaml`; faults in the pages are diagnostics in the result.
pub fn compile(inputs: Inputs, mut pages: Vec<SourcePage>) -> Result<Compiled, Diagnostic> {
    let Inputs {
        rules,
        curation,
        last_release,
    } = inputs;
    let mut diagnostics = Vec::new();
    for page in pages.iter_mut().filter(|page| page.source.as_of.is_none()) {
        page.source.as_of = page
            .page
            .date(&page.document)
            .map_err(|refusal| diagnostics.push(refusal))
            .unwrap_or(None);
    }
    pages.sort_by_cached_key(|page| (Reverse(page.source.as_of), page.source.path.clone()));
    let listings = read_all(inputs, &mut pages, &mut diagnostics);
    let curator = curation
        .map(|curation| Curator::new(curation, rules, &pages, &mut diagnostics))
        .transpose()?
        .unwrap_or_default();
    let catalog = Catalog {
        format: FORMAT,
        name: rules.schema.name.clone(),
        version: Version::new(0, 0, 0),
        as_of: pages.iter().filter_map(|page| page.source.as_of).max(),
        sources: pages
            .iter()
            .map(|page| Source {
                supplies: None,
                ..page.source.clone()
            })
            .collect(),
        fields: Default::default(),
        collections: Default::default(),
    };
    let (mut release, mut places) = (
        Release {
            catalog,
            provenance: Default::default(),
        },
        HashMap::new(),
    );
    for (index, shape) in rules.shapes.iter().enumerate() {
        let base = rules
            .schema
            .collections
            .get_index_of(rules.schema.base_of(&shape.name))
            .unwrap_or(index);
        let suppliers = pages
            .iter()
            .zip(&listings)
            .filter(|(_, found)| !found[index].is_empty() || !found[base].is_empty());
        let newest = suppliers.filter_map(|(page, _)| page.source.as_of).max();
        let decider = Decider {
            shape,
            pages: &pages,
            last_release,
            curator: &curator,
            newest,
        };
        let mut entities = decider.decide(
            &listings
                .iter()
                .map(|found| &found[index])
                .collect::<Vec<_>>(),
            &mut diagnostics,
        );
        curator.apply(shape, &mut entities, &mut diagnostics);
        let (mut records, mut trails) = (BTreeMap::new(), BTreeMap::new());
        for entity in entities.into_values() {
            let key = key(&entity.record.name);
            places.insert((shape.name.clone(), key.clone()), entity.places);
            trails.insert(key.clone(), entity.trail);
            records.insert(key, entity.record);
        }
        let fields = shape.collection.fields.iter().map(|(name, field)| {
            (
                name.clone(),
                FieldInfo {
                    kind: field.kind,
                    unit: field.unit.clone(),
                },
            )
        });
        release
            .catalog
            .fields
            .insert(shape.name.clone(), fields.collect());
        release
            .catalog
            .collections
            .insert(shape.name.clone(), records);
        release.provenance.insert(shape.name.clone(), trails);
    }
    release.catalog.version = next_version(last_release, &release);
    drop(curator);
    let mut compiled = Compiled {
        release,
        diagnostics: Vec::new(),
        pages,
        places,
    };
    compiled.report(diagnostics);
    Ok(compiled)
}

/// Reads every page. Doubtful headers are settled by names from tables whose cells are plainly delimited, so those
/// are gathered first.
fn read_all(
    inputs: Inputs,
    pages: &mut [SourcePage],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Vec<read::Listings>> {
    let rules = inputs.rules;
    let mut names: HashMap<&str, HashSet<String>> = HashMap::new();
    for (shape, release) in rules
        .shapes
        .iter()
        .flat_map(|shape| inputs.last_release.map(|release| (shape, release)))
    {
        let records = release
            .catalog
            .collections
            .get(&shape.name)
            .into_iter()
            .flat_map(BTreeMap::values);
        names
            .entry(&shape.name)
            .or_default()
            .extend(records.map(|record| shape.identity(&record.name)));
    }
    let mut readings: Vec<_> = pages
        .par_iter()
        .map(|page| {
            let mut found = Vec::new();
            (
                read::page(
                    rules,
                    page,
                    &|shape, name| shape.canonical(name).is_some(),
                    &mut found,
                ),
                found,
            )
        })
        .collect();
    // How many pages print each name, so that a page does not vouch for itself.
    let mut printings: HashMap<(String, String), usize> = HashMap::new();
    for (shape, listings) in readings
        .iter()
        .flat_map(|(listings, _)| rules.shapes.iter().zip(listings))
    {
        listings.keys().for_each(|identity| {
            *printings
                .entry((shape.name.clone(), identity.clone()))
                .or_default() += 1
        });
    }
    pages
        .par_iter_mut()
        .zip(&mut readings)
        .for_each(|(page, (listings, found))| {
            let is_known = |shape: &Shape, name: &str| {
                let identity = shape.identity(name);
                let here = rules
                    .schema
                    .collections
                    .get_index_of(&shape.name)
                    .is_some_and(|index| listings[index].contains_key(&identity));
                shape.canonical(name).is_some()
                    || names
                        .get(shape.name.as_str())
                        .is_some_and(|released| released.contains(&identity))
                    || printings
                        .get(&(shape.name.clone(), identity))
                        .is_some_and(|&pages| pages > usize::from(here))
            };
            let tables = page.page.tables.len();
            let doubts = if page.may_be_pasted() {
                pasted_tables(rules, &page.document, &mut page.page, &is_known, false)
            } else {
                Vec::new()
            };
            let may_be_fused =
                listings
                    .iter()
                    .flat_map(|listings| listings.values())
                    .any(|listing| {
                        page.page.tables[listing.table]
                            .footnotes
                            .keys()
                            .any(|mark| listing.name.ends_with(mark.as_str()))
                    });
            if page.page.tables.len() > tables || may_be_fused {
                found.clear();
                *listings = read::page(rules, page, &is_known, found);
            }
            // A table whose header is refused is not also a missing table.
            found.retain(|diagnostic| {
                diagnostic.code != Code::NoTable || !doubts.iter().any(Diagnostic::is_error)
            });
            found.splice(..0, doubts);
        });
    let (listings, found): (Vec<_>, Vec<_>) = readings.into_iter().unzip();
    diagnostics.extend(found.into_iter().flatten());
    listings
}
