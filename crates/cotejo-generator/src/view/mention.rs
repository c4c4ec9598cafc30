//! Names of entities and records where a text refers to them.

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::{Medium, View};
use crate::outline::{Chapter, Entity, Row, Slice};

/// How many names and rows a report has on the site, so that its page stays small.
const MOST_ON_A_PAGE: usize = 1_000;

/// And how many of them one list may take, so that the lists after it get some.
const MOST_IN_A_LIST: usize = 200;

/// A name in the reader's language, and on the site the address of its entity.
#[derive(Serialize)]
pub(super) struct Mention {
    pub name: String,
    pub link: Option<String>,
}

/// What is left of a report's room on its page.
pub(super) struct Room {
    left: usize,
    per_list: usize,
    omitted: usize,
}

impl Room {
    pub fn new(medium: Medium) -> Self {
        let (left, per_list) = match medium {
            Medium::File => (usize::MAX, usize::MAX),
            Medium::Page => (MOST_ON_A_PAGE, MOST_IN_A_LIST),
        };
        Self {
            left,
            per_list,
            omitted: 0,
        }
    }

    /// As much of a list as fits.
    pub fn fit<'l, T>(&mut self, list: &'l [T]) -> &'l [T] {
        let shown = list.len().min(self.left).min(self.per_list);
        self.left -= shown;
        self.omitted += list.len() - shown;
        &list[..shown]
    }

    /// How many items have not fitted since the last call, if any.
    pub fn take_omitted(&mut self) -> Option<usize> {
        Some(std::mem::take(&mut self.omitted)).filter(|omitted| *omitted > 0)
    }
}

impl<'a> View<'a> {
    pub(super) fn name(&self, chapter: &Chapter, entity: &Entity) -> &'a str {
        &self.naming(chapter).names[entity.index]
    }

    /// The address of the entity at this place in its chapter.
    pub(super) fn link(&self, chapter: &Chapter, entity: usize) -> String {
        let pages = &self.publication.sources;
        let file = pages.file(pages.page_of(chapter, entity));
        format!("{file}#{}", chapter.anchor(&chapter.entities[entity]))
    }

    /// The values of a record's keys, which tell it from the others of its name.
    pub(super) fn keys(&self, chapter: &Chapter, row: &Row) -> String {
        let stated = chapter
            .keys()
            .filter_map(|key| Some((key, row.value(key.name)?)));
        let texts: Vec<String> = stated
            .map(|(key, value)| self.value(chapter, key, Some(value)))
            .collect();
        texts.join(" · ")
    }

    /// The record or entity with this key. One that is gone has only the key to show.
    pub(super) fn mention(&self, collection: &str, key: &str) -> Mention {
        let chapter = self.publication.outline.chapters.get(collection);
        let found = chapter.and_then(|chapter| Some((chapter, chapter.entity_index(key)?)));
        let Some((chapter, index)) = found else {
            return Mention {
                name: key.into(),
                link: None,
            };
        };

        let entity = &chapter.entities[index];
        let name = self.name(chapter, entity);
        let keys = self.keys_of_record(chapter, entity, key);
        Mention {
            name: if keys.is_empty() {
                name.into()
            } else {
                format!("{name} ({keys})")
            },
            link: (self.medium == Medium::Page).then(|| self.link(chapter, index)),
        }
    }

    /// The keys of one of an entity's records, which may be gone.
    pub(super) fn keys_of_record(&self, chapter: &Chapter, entity: &Entity, key: &str) -> String {
        if key == entity.key {
            return String::new();
        }
        match chapter.row(key) {
            Some(row) => self.keys(chapter, &row),
            None => key
                .trim_start_matches(&*entity.key)
                .trim_start_matches('/')
                .replace('/', " · "),
        }
    }

    /// An item of a list of names: a text in a file, and an object with its link on the site.
    pub(super) fn listed(&self, collection: &str, key: &str) -> Json {
        let mention = self.mention(collection, key);
        match self.medium {
            Medium::File => mention.name.into(),
            Medium::Page => json!(mention),
        }
    }

    /// The first and the last name of a slice, unless it is its whole collection.
    pub fn span(&self, slice: &Slice) -> Option<String> {
        let chapter = self.chapter(slice);
        let entities = &chapter.entities[slice.entities.clone()];
        let (first, last) = (entities.first()?, entities.last()?);
        (entities.len() < chapter.entities.len()).then(|| {
            format!(
                "{} – {}",
                self.name(chapter, first),
                self.name(chapter, last)
            )
        })
    }
}
