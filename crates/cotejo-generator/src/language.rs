//! A locale's wording and its way of writing numbers.

use std::cell::RefCell;
use std::collections::BTreeMap;

use cotejo_model::{Decimal, Diagnostic, Document, Value, yaml};
use icu_decimal::DecimalFormatter;
use icu_locale_core::Locale;
use serde_json::Value as Json;

use crate::Templates;

pub(crate) struct Language {
    pub code: String,
    /// The locale's file, over the English one.
    pub wording: Json,
}

/// The files under `locales/`, by their code. A project's own come first.
pub(crate) struct Wordings(Vec<(String, Json)>);

impl Wordings {
    pub fn read(built_in: &Templates, own: &Templates) -> Result<Self, Diagnostic> {
        fn locales(templates: &Templates) -> impl Iterator<Item = (String, &Document)> {
            let code = |path: &str| {
                Some(
                    path.strip_prefix("locales/")?
                        .strip_suffix(".yaml")?
                        .to_owned(),
                )
            };
            templates
                .iter()
                .filter_map(move |(path, file)| Some((code(path)?, file)))
        }
        let own = locales(own).map(|(code, file)| Ok((code, yaml::read(file)?)));
        let built_in =
            locales(built_in).map(|(code, file)| Ok((code, yaml::read_own(file.text()))));
        own.chain(built_in).collect::<Result<_, _>>().map(Self)
    }

    /// The languages of these codes; English if there are none.
    pub fn languages(&self, codes: &[String]) -> Vec<Language> {
        let exactly = |code: &str| {
            self.0
                .iter()
                .find(|(own, _)| own.eq_ignore_ascii_case(code))
        };
        let languages = codes
            .iter()
            .map(String::as_str)
            .chain(codes.is_empty().then_some("en"))
            .map(|code| {
                let own = exactly(code)
                    .or_else(|| self.0.iter().find(|(own, _)| same_language(own, code)));
                let mut wording = serde_json::json!({});
                exactly("en")
                    .into_iter()
                    .for_each(|(_, english)| merge(&mut wording, english));
                wording["language"] = code.into();
                own.into_iter()
                    .for_each(|(_, own)| merge(&mut wording, own));
                Language {
                    code: code.into(),
                    wording,
                }
            });
        languages.collect()
    }
}

impl Language {
    /// The wording at a path, if there is one.
    pub fn word(&self, path: &[&str]) -> Option<&str> {
        path.iter()
            .fold(&self.wording, |wording, part| &wording[part])
            .as_str()
    }

    pub fn writer(&self) -> Writer<'_> {
        let locale: Locale = self
            .code
            .replace('_', "-")
            .parse()
            .unwrap_or(Locale::UNKNOWN);
        Writer {
            language: self,
            numbers: DecimalFormatter::try_new(locale.into(), Default::default()).ok(),
            written: RefCell::default(),
        }
    }
}

pub(crate) fn same_language(one: &str, other: &str) -> bool {
    let language = |code: &str| code.split(['-', '_']).next().map(str::to_ascii_lowercase);
    language(one) == language(other)
}

fn merge(base: &mut Json, over: &Json) {
    match (base, over) {
        (Json::Object(base), Json::Object(over)) => over
            .iter()
            .for_each(|(key, value)| merge(base.entry(key).or_insert(Json::Null), value)),
        (Json::Object(_), _) | (_, Json::Null) => {}
        (base, _) => *base = over.clone(),
    }
}

/// Writes values as a locale does.
pub(crate) struct Writer<'a> {
    pub language: &'a Language,
    numbers: Option<DecimalFormatter>,
    /// Most figures recur.
    written: RefCell<BTreeMap<Decimal, String>>,
}

impl Writer<'_> {
    pub fn number(&self, number: Decimal) -> String {
        let write = || {
            let digits = number.normalize().to_string();
            match (&self.numbers, digits.parse()) {
                (Some(numbers), Ok(number)) => numbers.format_to_string(&number),
                _ => digits,
            }
        };
        self.written
            .borrow_mut()
            .entry(number)
            .or_insert_with(write)
            .clone()
    }

    pub fn value(&self, value: Option<&Value>) -> String {
        let word = |key| self.language.word(&["value", key]).unwrap_or(key).into();
        match value {
            None => word("not_stated"),
            Some(Value::NotApplicable) => word("not_applicable"),
            Some(Value::Boolean(answer)) => word(if *answer { "affirmative" } else { "negative" }),
            Some(Value::Number(number)) => self.number(*number),
            Some(value) => value.to_string(),
        }
    }

    /// A copy of a context with each number as text.
    pub fn numbers_in(&self, context: &Json) -> Json {
        match context {
            Json::Number(_) => self
                .value(serde_json::from_value(context.clone()).ok().as_ref())
                .into(),
            Json::Array(items) => items.iter().map(|item| self.numbers_in(item)).collect(),
            Json::Object(entries) => entries
                .iter()
                .map(|(key, value)| (key.clone(), self.numbers_in(value)))
                .collect(),
            _ => context.clone(),
        }
    }
}
