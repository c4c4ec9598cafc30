//! From what the sources say about a collection to its records.

mod entity;
mod field;
mod testimony;

use std::collections::{BTreeMap, HashMap};

use cotejo_model::text::{fold, key, quote, some_of};
use cotejo_model::{Code, Date, Diagnostic, FieldInfo, Record, Release, Rule, Status, Trail};
use indexmap::IndexMap;

pub(crate) use self::entity::{Entity, Place};
use crate::curate::Curator;
use crate::read::{Listing, Listings};
use crate::{Shape, SourcePage};

/// One page's listing of an entity.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub page: &'a SourcePage,
    /// The page's index among the sources.
    pub source: usize,
    pub listing: &'a Listing,
}

impl Entry<'_> {
    fn date(&self) -> Option<Date> {
        self.page.source.as_of
    }

    fn locate(&self) -> cotejo_model::Location {
        self.page
            .document
            .locate(self.listing.header, &self.listing.name)
    }

    fn table(&self) -> (usize, usize) {
        (self.source, self.listing.table)
    }
}

/// An entity as the last release has it.
#[derive(Clone, Copy)]
pub(crate) struct Released<'a> {
    pub release: &'a Release,
    pub record: &'a Record,
    pub trail: Option<&'a Trail>,
}

/// Decides one collection.
pub(crate) struct Decider<'a> {
    pub shape: &'a Shape,
    pub pages: &'a [SourcePage],
    pub last_release: Option<&'a Release>,
    pub curator: &'a Curator<'a>,
    /// The date of the newest source that supplies the collection, or the one that it extends.
    pub newest: Option<Date>,
}

impl<'a> Decider<'a> {
    /// The entities by identity. `listings` has one entry for each page, newest first.
    pub fn decide(
        &self,
        listings: &[&'a Listings],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> IndexMap<String, Entity> {
        let mut entries: IndexMap<&str, Vec<Entry>> = IndexMap::new();
        for (source, (page, listings)) in self.pages.iter().zip(listings).enumerate() {
            for (identity, listing) in *listings {
                entries.entry(identity).or_default().push(Entry {
                    page,
                    source,
                    listing,
                });
            }
        }
        let mut released = self.released();
        // A row that is blank in every source, and was never released, is a subheading.
        let is_blank = |entry: &Entry| {
            entry
                .listing
                .cells
                .iter()
                .flatten()
                .all(|cell| cell.printed.is_empty())
        };
        entries.retain(|identity, entries| {
            !entries.iter().all(is_blank) || released.contains_key(*identity)
        });
        let mut freshest: HashMap<(usize, usize), Option<Date>> = HashMap::new();
        for entries in entries.values() {
            for entry in entries {
                let date = freshest.entry(entry.table()).or_default();
                *date = entries[0].date().max(*date);
            }
        }
        let mut entities = IndexMap::new();
        for (&identity, entries) in &entries {
            let (last, date) = (released.remove(identity), entries[0].date());
            let is_dropped = entries.iter().all(|entry| entry.date().is_some())
                && entries
                    .iter()
                    .any(|entry| entry.date() == date && freshest[&entry.table()] > date);
            let mut entity = entity::decide(self, identity, entries, last, diagnostics);
            entity.record.status = if is_dropped {
                Status::Unlisted
            } else {
                Status::Listed
            };
            entities.insert(
                identity.to_owned(),
                self.guard_against_regress(entity, entries, last, diagnostics),
            );
        }
        entities.extend(
            released
                .into_iter()
                .map(|(identity, last)| (identity, self.kept(last, Status::Unlisted))),
        );
        self.warn_of_older_tables(&entries, &freshest, diagnostics);
        self.warn_of_twins(&entries, &entities, diagnostics);
        entities
    }

    fn released(&self) -> BTreeMap<String, Released<'a>> {
        let name = &self.shape.name;
        let records = self.last_release.into_iter().flat_map(|release| {
            release
                .catalog
                .collections
                .get(name)
                .into_iter()
                .flatten()
                .map(move |record| (release, record))
        });
        let by_identity = records.map(|(release, (key, record))| {
            let trail = release
                .provenance
                .get(name)
                .and_then(|trails| trails.get(key));
            (
                self.shape.identity(&record.name),
                Released {
                    release,
                    record,
                    trail,
                },
            )
        });
        by_identity.collect()
    }

    /// An entity with its last released values, less any whose field is gone or has another type.
    fn kept(&self, last: Released, status: Status) -> Entity {
        let before = last.release.catalog.fields.get(&self.shape.name);
        let is_same = |name: &String| {
            let now = self
                .shape
                .collection
                .fields
                .get(name)
                .map(|field| FieldInfo {
                    kind: field.kind,
                    unit: field.unit.clone(),
                });
            now.is_some() && now.as_ref() == before.and_then(|fields| fields.get(name))
        };
        let name = self
            .shape
            .canonical(&last.record.name)
            .unwrap_or(&last.record.name)
            .to_owned();
        let (mut record, mut trail) = (
            Record {
                name,
                status,
                ..last.record.clone()
            },
            last.trail.cloned().unwrap_or_default(),
        );
        record.values.retain(|field, _| is_same(field));
        trail.fields.retain(|field, _| is_same(field));
        trail
            .fields
            .values_mut()
            .for_each(|decision| decision.rule = Rule::LastRelease);
        Entity {
            record,
            trail,
            places: Vec::new(),
        }
    }

    /// When a newer page drops an entity, an older page that still lists it must not bring back older values.
    fn guard_against_regress(
        &self,
        entity: Entity,
        entries: &[Entry],
        last: Option<Released>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Entity {
        let record = &entity.record;
        let differs = |last: &Released| {
            record.values.iter().any(|(field, value)| {
                last.record
                    .values
                    .get(field)
                    .is_some_and(|old| old != value)
            })
        };
        let Some(last) = last.filter(|last| {
            record.as_of.is_some() && last.record.as_of > record.as_of && differs(last)
        }) else {
            return entity;
        };
        let decided_by = last.trail.and_then(|trail| trail.names.keys().next());
        if entries
            .iter()
            .any(|entry| Some(&entry.page.source.path) == decided_by)
        {
            return entity;
        }
        let keep = record.status == Status::Unlisted
            || self
                .pages
                .iter()
                .any(|page| Some(&page.source.path) == decided_by);
        let outcome = if keep {
            "the released values are kept"
        } else {
            "its values go back to that page's"
        };
        let message = format!(
            "only a page older than the last release lists {}; {outcome}",
            record.name
        );
        diagnostics.push(
            Diagnostic::warning(Code::OlderThanRelease, message)
                .at(entries[0].locate())
                .help("add a current page that lists it"),
        );
        if keep {
            self.kept(last, record.status)
        } else {
            entity
        }
    }

    fn warn_of_older_tables(
        &self,
        entries: &IndexMap<&str, Vec<Entry>>,
        freshest: &HashMap<(usize, usize), Option<Date>>,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let mut tables: BTreeMap<(usize, usize), Vec<Entry>> = BTreeMap::new();
        for entry in entries.values().map(|entries| entries[0]) {
            if entry.date().is_some()
                && entry.date() < self.newest
                && freshest[&entry.table()] == entry.date()
            {
                tables.entry(entry.table()).or_default().push(entry);
            }
        }
        diagnostics.extend(tables.into_values().filter_map(|entries| {
            let names: Vec<&str> = entries.iter().map(|entry| entry.listing.name.as_str()).collect();
            let (date, newest) = (entries[0].date()?, self.newest?);
            let message = format!("no source of {newest} has the table of {}, so its figures are those of {date}", some_of(&names, 3));
            let help = "if the table moved, add its new page; if its labels were all retranslated, add them to vocabulary.yaml";
            Some(Diagnostic::warning(Code::OlderTable, message).at(entries[0].locate()).help(help))
        }));
    }

    /// A translated name that the vocabulary lacks makes one entity into two with the same values, on different pages.
    fn warn_of_twins(
        &self,
        entries: &IndexMap<&str, Vec<Entry>>,
        entities: &IndexMap<String, Entity>,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let (fields, released) = (&self.shape.collection.fields, self.released());
        let mut alike: IndexMap<Vec<_>, Vec<(&[Entry], &Record)>> = IndexMap::new();
        for (identity, Entity { record, .. }) in entities {
            let telling: Vec<_> = record
                .values
                .iter()
                .filter(|(field, _)| fields[*field].tells_revisions)
                .collect();
            let figures = if telling.is_empty() {
                record.values.iter().collect()
            } else {
                telling
            };
            alike.entry(figures).or_default().push((
                entries.get(identity.as_str()).map_or(&[], Vec::as_slice),
                record,
            ));
        }
        let words = |name: &str| key(name).split('-').map(fold).collect::<Vec<_>>();
        // A large group of equal figures says nothing about any two of its names.
        for group in alike.values().filter(|group| group.len() <= 50) {
            for (index, (new_entries, new)) in group.iter().enumerate() {
                for (old_entries, old) in &group[index + 1..] {
                    let apart = !new_entries
                        .iter()
                        .any(|one| old_entries.iter().any(|other| one.source == other.source));
                    let agree = || {
                        new.values.iter().all(|(field, value)| {
                            old.values.get(field).is_none_or(|other| other == value)
                        })
                    };
                    let is_settled = |name: &str| {
                        self.shape.canonical(name).is_some()
                            || released.contains_key(&self.shape.identity(name))
                    };
                    let is_known_pair = || is_settled(&new.name) && is_settled(&old.name);
                    let related = || {
                        words(&new.name)
                            .iter()
                            .any(|word| words(&old.name).contains(word))
                    };
                    if apart && !new_entries.is_empty() && agree() && related() && !is_known_pair()
                    {
                        let message = format!(
                            "{} and {} have the same figures and are never on one page",
                            quote(&new.name),
                            quote(&old.name)
                        );
                        let help = "if they are one, list one as the other's name in vocabulary.yaml; if not, list each there on its own";
                        let places = new_entries
                            .first()
                            .into_iter()
                            .chain(old_entries.first())
                            .map(Entry::locate);
                        diagnostics.push(
                            Diagnostic::warning(Code::PossibleTwin, message)
                                .at_all(places)
                                .help(help),
                        );
                    }
                }
            }
        }
    }
}
