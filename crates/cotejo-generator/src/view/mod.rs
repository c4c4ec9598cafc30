//! The context that templates see, in one locale. `docs/templates.md` describes it.

mod audit;
mod changelog;
mod collection;
mod discrepancies;
mod entity;
mod evidence;
mod mention;
pub(crate) mod size;
mod table;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use cotejo_model::{Date, Source, Value, Witness};
use handlebars::Context;
use serde_json::{Map, Value as Json, json};

pub(crate) use self::audit::Audit;
use crate::engine::Template;
use crate::language::Language;
use crate::naming::{Naming, humanize};
use crate::notation::Notation;
use crate::outline::{Chapter, Column, Slice};
use crate::publication::{Edition, Publication};

/// Where a text will be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    /// In a file of its own, which is whole and links to nothing.
    File,
    /// On the site, where names are links and long lists are cut short.
    Page,
}

/// A catalog seen in one language.
pub(crate) struct View<'a> {
    publication: &'a Publication<'a>,
    edition: &'a Edition<'a>,
    language: &'a Language,
    medium: Medium,
    pub notation: Notation<'a>,
    /// The sources, by their path.
    sources: HashMap<&'a str, &'a Source>,
    /// The sources' dates in this language. Nearly every date of a record is one of them.
    dates: BTreeMap<Date, String>,
}

impl<'a> View<'a> {
    pub fn new(publication: &'a Publication<'a>, edition: &'a Edition<'a>, medium: Medium) -> Self {
        let language = &edition.language;
        let sources = publication.input.release.catalog.sources.iter();
        let dates = sources.clone().filter_map(|source| source.as_of);

        Self {
            publication,
            edition,
            language,
            medium,
            notation: Notation::new(language),
            sources: sources
                .map(|source| (source.path.as_str(), source))
                .collect(),
            dates: dates.map(|date| (date, language.date(date))).collect(),
        }
    }

    /// What every template sees. Nothing in it grows with the number of records.
    pub fn context(&self) -> Context {
        let input = self.publication.input;
        let catalog = &input.release.catalog;

        let languages = self
            .publication
            .editions
            .iter()
            .map(|Edition { language, .. }| {
                json!({
                    "code": language.code,
                    "name": language.word(&["language"]),
                    "dir": language.direction(),
                    "title": self.title(language),
                    "current": language.code == self.language.code,
                })
            });
        let mut extra = Map::new();
        for (key, value) in input
            .extensions
            .iter()
            .flat_map(|extension| &extension.context)
        {
            extra.insert(key.clone(), self.localize(value));
        }

        let mut root = json!({
            "locale": self.language.code,
            "dir": self.language.direction(),
            "languages": languages.collect::<Json>(),
            "title": self.title(self.language),
            "credit": input.schema.credit,
            "version": catalog.version,
            "as_of": self.date(catalog.as_of),
            "sources": catalog.sources.iter().map(|source| self.source(source)).collect::<Json>(),
            "on_site": self.medium == Medium::Page,
        });
        root["t"] = self.language.wording.0.clone();
        root["extra"] = extra.into();
        root.into()
    }

    /// Adds the large parts of the context that a project's own template names. A built-in
    /// template is given the one that it is about, and no other.
    pub fn complete(&self, context: &mut Context, template: &Template) {
        let root = context.data_mut();
        let mut add = |key: &str, make: &dyn Fn() -> Json| {
            if template.is_own() && template.mentions(key) && root.get(key).is_none() {
                root[key] = make();
            }
        };

        // Such a template has no use for links in Markdown.
        let whole = Self::new(self.publication, self.edition, Medium::File);
        add("collections", &|| whole.collections(template));
        add("discrepancies", &|| whole.discrepancies());
        add("changelog", &|| whole.changelog());
    }

    fn title<'t>(&'t self, language: &'t Language) -> &'t str {
        let schema = self.publication.input.schema;
        let worded = language.wording.get(&["catalogs", &schema.name, "title"]);
        worded.or(schema.title.as_deref()).unwrap_or(&schema.name)
    }

    fn source(&self, source: &Source) -> Json {
        let mut entry = json!(source);
        entry["as_of"] = self.date(source.as_of).into();
        entry["language"] = crate::language::name_of(&source.locale).into();
        entry
    }

    fn date(&self, date: Option<Date>) -> Option<String> {
        let date = date?;
        let written = self.dates.get(&date).cloned();
        Some(written.unwrap_or_else(|| self.language.date(date)))
    }

    /// The date of the page that a witness speaks for.
    fn date_of(&self, witness: &Witness) -> Option<Date> {
        witness
            .as_of
            .or_else(|| self.sources.get(witness.source.as_str())?.as_of)
    }

    pub fn chapter(&self, slice: &Slice) -> &'a Chapter<'a> {
        &self.publication.outline.chapters[slice.chapter]
    }

    pub fn naming(&self, chapter: &Chapter) -> &'a Naming<'a> {
        &self.edition.namings[chapter.index]
    }

    /// A field's label with its unit. One that no record states any more has only its name.
    fn label(&self, chapter: &Chapter, field: &str) -> Cow<'a, str> {
        match chapter.column(field) {
            Some(column) => self.naming(chapter).columns[column.index]
                .heading
                .as_str()
                .into(),
            None => humanize(field).into(),
        }
    }

    /// A value of a column, in the reader's language.
    fn value(&self, chapter: &Chapter, column: &Column, value: Option<&Value>) -> String {
        let is_identifier = column.field.key || column.field.in_header;
        match value {
            Some(Value::List(items)) => self
                .notation
                .list(items, |item| self.value(chapter, column, Some(item))),
            Some(Value::Text(text)) => {
                let texts = &self.naming(chapter).columns[column.index].texts;
                texts
                    .get(&**text)
                    .map_or_else(|| text.to_string(), Clone::clone)
            }
            // A date that tells versions apart is typed, not read.
            Some(day @ (Value::Date(_) | Value::Month(_))) if is_identifier => day.to_string(),
            _ => self.notation.value(value, column.places),
        }
    }

    /// The same for a field that may have no column any more.
    fn value_of_field(&self, chapter: &Chapter, field: &str, value: Option<&Value>) -> String {
        match chapter.column(field) {
            Some(column) => self.value(chapter, column, value),
            None => self.notation.value(value, 0),
        }
    }

    /// A domain's context, with each number as text and each record with its name and link.
    fn localize(&self, context: &Json) -> Json {
        match context {
            Json::Number(_) => {
                let number = serde_json::from_value(context.clone()).ok();
                self.notation.value(number.as_ref(), 0).into()
            }
            Json::Array(items) => items.iter().map(|item| self.localize(item)).collect(),
            Json::Object(entries) => {
                let entries = entries
                    .iter()
                    .map(|(key, value)| (key.clone(), self.localize(value)));
                let mut localized: Json = entries.collect();
                if let Some(collection) = context["collection"].as_str()
                    && let Some(key) = context["key"].as_str()
                {
                    let mention = self.mention(collection, key);
                    localized["name"] = mention.name.into();
                    localized["link"] = mention.link.into();
                }
                localized
            }
            _ => context.clone(),
        }
    }
}
