//! The context that templates see, in one locale. `docs/templates.md` describes it.

mod changelog;
mod collection;
mod discrepancies;
mod evidence;

use cotejo_model::{Collection, Source};
use handlebars::Context;
use serde::Serialize;
use serde_json::Value as Json;

use crate::Input;
use crate::language::{Language, Writer, same_language};

#[derive(Serialize)]
struct Root<'a> {
    locale: &'a str,
    languages: Vec<Choice<'a>>,
    t: &'a Json,
    title: &'a str,
    credit: Option<&'a str>,
    version: String,
    as_of: Option<String>,
    sources: &'a [Source],
    collections: Vec<collection::Table<'a>>,
    discrepancies: Vec<discrepancies::Report<'a>>,
    changelog: Vec<changelog::Entry<'a>>,
    extra: Json,
}

#[derive(Serialize)]
struct Choice<'a> {
    code: &'a str,
    name: &'a str,
    title: &'a str,
    current: bool,
}

/// A catalog seen in one language.
struct View<'a> {
    input: Input<'a>,
    writer: Writer<'a>,
}

pub(crate) fn context(input: Input, language: &Language, all: &[Language]) -> Context {
    let (view, catalog) = (
        View {
            input,
            writer: language.writer(),
        },
        &input.release.catalog,
    );
    let choices = all.iter().map(|one| Choice {
        code: &one.code,
        name: one.word(&["language"]).unwrap_or(&one.code),
        title: title(input, one),
        current: one.code == language.code,
    });
    let root = Root {
        locale: &language.code,
        languages: choices.collect(),
        t: &language.wording.0,
        title: title(input, language),
        credit: input.schema.credit.as_deref(),
        version: catalog.version.to_string(),
        as_of: catalog.as_of.map(|date| date.to_string()),
        sources: &catalog.sources,
        collections: view.tables(),
        discrepancies: view.discrepancies(),
        changelog: view.changelog(),
        extra: view.writer.numbers_in(
            &input
                .extensions
                .iter()
                .flat_map(|extension| extension.context.clone())
                .collect(),
        ),
    };
    // Only a map with keys that are not strings could fail, and the context has none.
    serde_json::to_value(root).unwrap_or_default().into()
}

fn title<'a>(Input { schema, .. }: Input<'a>, language: &'a Language) -> &'a str {
    language
        .word(&["catalogs", &schema.name, "title"])
        .or(schema.title.as_deref())
        .unwrap_or(&schema.name)
}

impl<'a> View<'a> {
    /// Wording that the locale has for this very catalog.
    fn own_word(&self, path: &[&str]) -> Option<&'a str> {
        self.writer
            .language
            .word(&[&["catalogs", &self.input.schema.name], path].concat())
    }

    fn declared(&self, collection: &str) -> Option<&'a Collection> {
        self.input.schema.collections.get(collection)
    }

    fn title(&self, collection: &str) -> String {
        self.own_word(&[collection, "title"])
            .map_or_else(|| humanize(collection), Into::into)
    }

    /// A field's label: the locale's wording, or else the vocabulary's label in that language, or else its name.
    fn label(&self, collection: &str, field: &str) -> String {
        let labels = self
            .input
            .vocabulary
            .collections
            .get(collection)
            .and_then(|terms| terms.labels.get(field));
        let printed = || {
            labels?
                .iter()
                .find(|(locale, _)| same_language(locale, &self.writer.language.code))?
                .1
                .first()
        };
        self.own_word(&[collection, "fields", field])
            .or_else(|| printed().map(String::as_str))
            .map_or_else(|| humanize(field), Into::into)
    }
}

fn humanize(name: &str) -> String {
    let mut words = name.replace('_', " ");
    words
        .get_mut(..1)
        .into_iter()
        .for_each(str::make_ascii_uppercase);
    words
}
