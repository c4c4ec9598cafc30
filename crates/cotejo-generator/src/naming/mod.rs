//! What a collection, its fields and its values are called in one language.
//!
//! The wording that a locale has for this very catalog comes first. Next is what the sources in
//! that language print, then the English wording, and last the names in the schema.

mod compound;
mod printed;
mod unit;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use cotejo_model::{Schema, Terms};
use serde_json::Value as Json;

pub use self::printed::Caption;
use self::unit::{Label, says};
use crate::Input;
use crate::language::{ENGLISH, Language};
use crate::outline::{Chapter, Column, Entity};
use crate::wording::same_language;

pub(crate) struct Naming<'a> {
    pub title: String,
    /// What stands above the entities' names.
    pub noun: String,
    pub description: Option<String>,
    /// For each column of the chapter.
    pub columns: Vec<ColumnNaming>,
    /// For each entity of the chapter.
    pub names: Vec<Cow<'a, str>>,
}

pub(crate) struct ColumnNaming {
    pub label: String,
    /// Its unit, unless the label says it.
    pub unit: Option<String>,
    /// The label with the unit.
    pub heading: String,
    /// Its texts that this language has other words for.
    pub texts: HashMap<String, String>,
}

/// What the naming of one collection draws on.
struct Namer<'a, 'b> {
    input: Input<'a>,
    chapter: &'b Chapter<'a>,
    language: &'b Language,
    terms: Option<&'a Terms>,
    /// The wording for this collection in this language.
    own: &'b Json,
    /// The same, with English for what it lacks.
    any: &'b Json,
    /// The paths of the sources whose names translate the catalog's.
    sources: HashSet<&'a str>,
}

impl<'a> Naming<'a> {
    pub fn new(
        input: Input<'a>,
        chapter: &Chapter<'a>,
        language: &Language,
        captions: &[&Caption],
    ) -> Self {
        // The names in an English catalog are English already. What an English page prints
        // in their place is another spelling, which the project has chosen not to use.
        let translates = !(language.is(ENGLISH) && is_language_of_schema(input.schema, language));
        let sources = input.release.catalog.sources.iter();
        let sources = sources.filter(|source| translates && language.is(&source.locale));
        let namer = Namer {
            input,
            chapter,
            language,
            terms: input.vocabulary.collections.get(chapter.name),
            own: &language.catalogs[&input.schema.name][chapter.name],
            any: &language.wording.0["catalogs"][&input.schema.name][chapter.name],
            sources: sources.map(|source| source.path.as_str()).collect(),
        };

        let captions_in = |locale: &str| -> Vec<&Caption> {
            let all = captions.iter().copied();
            all.filter(|caption| same_language(&caption.locale, locale))
                .collect()
        };
        let own_captions = captions_in(&language.code);
        let title = namer
            .choose("title", printed::shared_heading(&own_captions))
            .or_else(|| printed::shared_heading(&captions_in(ENGLISH)).map(Into::into))
            .unwrap_or_else(|| humanize(chapter.name));
        let name_label = own_captions
            .iter()
            .find_map(|one| one.name_label.as_deref());
        let noun = namer.choose("noun", name_label);

        let columns = chapter.columns.iter();
        Self {
            noun: noun.unwrap_or_else(|| namer.plain_noun()),
            // A draft describes a collection by its heading, which is its title too.
            description: namer.description().filter(|text| *text != title),
            title,
            columns: columns.map(|column| namer.column(column)).collect(),
            names: chapter
                .entities
                .iter()
                .map(|entity| namer.name(entity))
                .collect(),
        }
    }
}

impl<'a> Namer<'a, '_> {
    fn name(&self, entity: &Entity) -> Cow<'a, str> {
        match self.own["names"][&*entity.key].as_str() {
            Some(worded) => worded.to_owned().into(),
            None => printed::name(self.chapter.rows_of(entity)[0], &self.sources).into(),
        }
    }

    fn choose(&self, key: &str, printed: Option<&str>) -> Option<String> {
        let chosen = self.own[key]
            .as_str()
            .or(printed)
            .or(self.any[key].as_str());
        chosen.map(Into::into)
    }

    fn plain_noun(&self) -> String {
        match &self.chapter.declared.entity {
            Some(entity) if is_language_of_schema(self.input.schema, self.language) => {
                humanize(entity)
            }
            _ => self.language.word(&["name"]).into(),
        }
    }

    fn description(&self) -> Option<String> {
        // A draft leaves reminders there, which are not for readers.
        let declared = self.chapter.declared.description.as_deref();
        let declared = declared.filter(|text| {
            is_language_of_schema(self.input.schema, self.language) && !text.contains("TODO")
        });
        self.own["description"]
            .as_str()
            .or(declared)
            .map(Into::into)
    }

    fn column(&self, column: &Column) -> ColumnNaming {
        let Column { name, field, .. } = *column;

        let mut texts = printed::texts(self.chapter, column, self.terms, &self.sources);
        for (value, text) in self.own["values"][name].as_object().into_iter().flatten() {
            if let Some(text) = text.as_str() {
                texts.insert(value.clone(), text.into());
            }
        }

        // A label in the wording says its unit itself, where one is wanted.
        let worded = |wording: &Json| {
            let text = wording["fields"][name].as_str()?.into();
            Some(Label {
                text,
                has_unit: true,
            })
        };
        let Label {
            text: label,
            has_unit,
        } = worded(self.own)
            .or_else(|| self.fitted_label(column, &self.language.code))
            .or_else(|| worded(self.any))
            .or_else(|| self.fitted_label(column, ENGLISH))
            .or_else(|| self.label_of_any_source(column))
            .unwrap_or_else(|| Label::fit(&humanize(name), ENGLISH, field));

        let unit = field.unit.as_deref().map(|unit| self.language.unit(unit));
        let unit = unit.filter(|unit| !has_unit && !says(&label, unit));
        let heading = match &unit {
            Some(unit) => format!("{label} ({unit})"),
            None => label.clone(),
        };
        ColumnNaming {
            label,
            unit,
            heading,
            texts,
        }
    }

    /// A field's label on the pages of a language, or its part of a compound's label there.
    fn printed_label(&self, field: &str, locale: &str) -> Option<String> {
        let label_of = |name: &str| {
            let labels = self.terms?.labels.get(name)?;
            let of_language = || labels.iter().find(|(code, _)| same_language(code, locale));
            labels
                .get(locale)
                .or_else(|| Some(of_language()?.1))?
                .first()
        };

        let declared = self.chapter.declared;
        if !declared.compounds.contains_key(field)
            && let Some(label) = label_of(field)
        {
            return Some(label.clone());
        }

        let mut compounds = declared.compounds.iter();
        compounds.find_map(|(name, found)| compound::part(label_of(name)?, found, field, declared))
    }

    /// The label of the newest source that has one.
    fn label_of_any_source(&self, column: &Column) -> Option<Label> {
        let mut sources = self.input.release.catalog.sources.iter();
        sources.find_map(|source| self.fitted_label(column, &source.locale))
    }

    fn fitted_label(&self, column: &Column, locale: &str) -> Option<Label> {
        let printed = self.printed_label(column.name, locale)?;
        Some(Label::fit(&printed, locale, column.field))
    }
}

/// Numbers the collections that would have one title, since their tables stand under one heading.
pub(crate) fn tell_titles_apart(namings: &mut [Naming]) {
    let mut places: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, naming) in namings.iter().enumerate() {
        places.entry(naming.title.clone()).or_default().push(place);
    }

    for (title, alike) in places.iter().filter(|(_, alike)| alike.len() > 1) {
        for (number, place) in (1..).zip(alike) {
            namings[*place].title = format!("{title} ({number})");
        }
    }
}

/// A schema is taken to be written in the first of its locales.
fn is_language_of_schema(schema: &Schema, language: &Language) -> bool {
    schema
        .locales
        .first()
        .is_none_or(|first| language.is(first))
}

/// `max_weight` as `Max weight`.
pub(crate) fn humanize(name: &str) -> String {
    let mut words = name.replace('_', " ");
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}
