//! A locale's wording and its way of writing numbers.

use std::cell::RefCell;
use std::collections::BTreeMap;

use cotejo_model::{Decimal, Diagnostic, Value};
use icu_decimal::DecimalFormatter;
use icu_locale_core::Locale;
use serde_json::Value as Json;

use crate::Templates;
use crate::wording::Wording;
pub(crate) use crate::wording::same_language;

pub(crate) struct Language {
    pub code: String,
    /// The locale's file, over the English one.
    pub wording: Wording,
}

impl Language {
    pub fn read(templates: &Templates, folders: &[&str], code: &str) -> Result<Self, Diagnostic> {
        let mut wording = Wording::read(templates, folders, "en")?;
        if !same_language(code, "en") {
            wording.0["language"] = code.into();
        }
        wording.overlay(&Wording::read(templates, folders, code)?.0);
        Ok(Self {
            code: code.into(),
            wording,
        })
    }

    /// The wording at a path, if there is one.
    pub fn word(&self, path: &[&str]) -> Option<&str> {
        self.wording.get(path)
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
