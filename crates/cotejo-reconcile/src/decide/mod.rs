//! From what the sources say about a collection to its records.

mod claim;
mod presence;
mod record;
mod released;
mod twins;
mod value;

use std::collections::HashMap;

use cotejo_model::text::clip;
use cotejo_model::{Date, Diagnostic, Location, Record, Release, Shared, Trail};
use indexmap::IndexMap;
use rayon::prelude::*;

use self::presence::Presence;
use self::released::Released;
use crate::curate::Curator;
use crate::read::{Listing, Listings};
use crate::{Shape, SourcePage};

/// The characters of a footnote that are kept with each value that it marks.
const LONGEST_NOTE: usize = 1000;

/// The records that are decided at a time.
const BATCH: usize = 2048;

/// A record, and how it was decided.
pub(crate) struct Decided {
    pub record: Record,
    pub trail: Trail,
}

/// A collection's records, by their identity. Boxed, each is freed as it moves into the catalog.
pub(crate) type Records = IndexMap<String, Box<Decided>>;

/// One page's listing of a record.
struct Entry<'a> {
    page: &'a SourcePage,
    /// The page's index among the sources.
    source: usize,
    listing: Listing<'a>,
}

impl Entry<'_> {
    fn date(&self) -> Option<Date> {
        self.page.source.as_of
    }

    fn locate(&self) -> Location {
        self.page
            .document
            .locate(self.listing.header, &self.listing.name)
    }
}

/// Each record's entries by its identity: newest first, with the undated last.
type Entries<'a> = IndexMap<String, Vec<Entry<'a>>>;

/// Decides one collection.
#[derive(Clone, Copy)]
pub(crate) struct Decider<'a> {
    pub shape: &'a Shape,
    /// Newest first, with the undated last.
    pub pages: &'a [SourcePage],
    pub last_release: Option<&'a Release>,
    pub curator: &'a Curator<'a>,
    /// The date of the newest source that supplies the collection, or the one that it extends.
    pub newest: Option<Date>,
}

impl<'a> Decider<'a> {
    /// Decides every record. `listings` has an item for each page.
    pub fn decide(self, listings: Vec<Listings<'a>>, diagnostics: &mut Vec<Diagnostic>) -> Records {
        let mut released = Released::by_identity(self.last_release, self.shape);
        let entries = self.gather(listings, &released);
        let texts = Texts::new(self, &entries);

        let presence = Presence::of(&entries);
        diagnostics.extend(presence.older_tables(&entries, self.newest));

        // A batch's listings are freed as it is decided, so listings and records are never both
        // held whole.
        let mut records = Records::with_capacity(entries.len());
        let mut entries = entries.into_iter();
        while entries.len() > 0 {
            let batch: Vec<_> = entries.by_ref().take(BATCH).collect();
            let outcomes = batch.into_par_iter().map(|(identity, entries)| {
                let last = released.get(&identity).copied();
                let mut found = Vec::new();
                let mut decided =
                    record::decide(self, &texts, &identity, &entries, last, &mut found);
                presence.set_status(&mut decided, &entries, last);
                (identity, Box::new(decided), found)
            });

            for (identity, decided, found) in outcomes.collect::<Vec<_>>() {
                records.insert(identity, decided);
                diagnostics.extend(found);
            }
        }

        let settled: Vec<String> = released.keys().cloned().collect();
        released.retain(|identity, _| !records.contains_key(identity));
        for (identity, last) in released {
            records.insert(identity, last.unlisted(self.shape, self.pages).into());
        }

        diagnostics.extend(twins::find(self, &records, &settled));
        records
    }

    fn gather(
        self,
        listings: Vec<Listings<'a>>,
        released: &IndexMap<String, Released>,
    ) -> Entries<'a> {
        let mut entries = Entries::new();
        for (source, (page, listings)) in self.pages.iter().zip(listings).enumerate() {
            for (identity, listing) in listings {
                let own = entries.entry(identity).or_default();
                own.reserve_exact(1);
                own.push(Entry {
                    page,
                    source,
                    listing,
                });
            }
        }

        // A row that is blank in every source, and was never released, is a subheading.
        entries.retain(|identity, entries| {
            entries.iter().any(|entry| !entry.listing.is_blank) || released.contains_key(identity)
        });
        entries
    }
}

/// The one copy of each text that many records repeat.
struct Texts<'a> {
    /// By the page's index.
    paths: Vec<Shared>,
    /// By the field's index.
    fields: Vec<Shared>,
    /// By the note's start.
    notes: HashMap<&'a str, Shared>,
}

impl<'a> Texts<'a> {
    fn new(decider: Decider, entries: &Entries<'a>) -> Self {
        let mut notes = HashMap::new();
        for entry in entries.values().flatten() {
            let cells = entry.listing.cells.iter().flatten();
            for note in cells.flat_map(|cell| &cell.notes) {
                let shared = || clip(note, LONGEST_NOTE).into();
                notes.entry(Self::start_of(note)).or_insert_with(shared);
            }
        }

        let paths = decider
            .pages
            .iter()
            .map(|page| page.source.path.as_str().into());
        let fields = decider.shape.collection.fields.keys();
        Self {
            paths: paths.collect(),
            fields: fields.map(|name| name.as_str().into()).collect(),
            notes,
        }
    }

    /// Enough of a note to hold all that is kept of it, at four bytes a character.
    fn start_of(note: &str) -> &str {
        &note[..note.floor_char_boundary(4 * LONGEST_NOTE)]
    }

    fn note(&self, note: &str) -> Shared {
        let known = self.notes.get(Self::start_of(note));
        known.cloned().unwrap_or_default()
    }
}
