//! One of a catalog's locales, and its words.

use cotejo_model::{Date, Diagnostic, Month};
use cotejo_parser::Wording as Cldr;
use serde_json::{Value as Json, json};

use crate::Templates;
use crate::wording::{Wording, same_language};

/// The language whose wording stands in for any that a locale lacks.
pub(crate) const ENGLISH: &str = "en";

pub(crate) struct Language {
    pub code: String,
    /// Its own wording, over CLDR's words, over the English wording.
    pub wording: Wording,
    /// What the files of this very language say under `catalogs`.
    pub catalogs: Json,
    cldr: Option<&'static Cldr>,
}

impl Language {
    pub fn read(
        code: &str,
        english: &Wording,
        templates: &Templates,
        folders: &[&str],
    ) -> Result<Self, Diagnostic> {
        let own = if code == ENGLISH {
            english.clone()
        } else {
            Wording::read(templates, folders, code)?
        };

        let mut wording = english.clone();
        wording.overlay(&json!({ "language": name_of(code) }));
        let cldr = Cldr::of(code);
        if let Some(cldr) = cldr {
            let words = json!({
                "affirmative": cldr.yes,
                "negative": cldr.no,
                "unlimited": cldr.unlimited,
            });
            wording.overlay(&json!({ "value": words }));
        }
        wording.overlay(&own.0);

        Ok(Self {
            code: code.into(),
            catalogs: own.0["catalogs"].clone(),
            wording,
            cldr,
        })
    }

    /// The wording at a path; nothing if even the English has none.
    pub fn word(&self, path: &[&str]) -> &str {
        self.wording.get(path).unwrap_or_default()
    }

    /// Whether a source of this locale is in this language.
    pub fn is(&self, locale: &str) -> bool {
        same_language(&self.code, locale)
    }

    pub fn is_right_to_left(&self) -> bool {
        self.cldr.is_some_and(|cldr| cldr.is_right_to_left)
    }

    /// The value of HTML's `dir`.
    pub fn direction(&self) -> &'static str {
        if self.is_right_to_left() {
            "rtl"
        } else {
            "ltr"
        }
    }

    pub fn date(&self, date: Date) -> String {
        match self.cldr {
            // The mark keeps the day beside its month inside a sentence that has no translation.
            Some(cldr) if cldr.is_right_to_left => format!("\u{200f}{}", cldr.date(date)),
            Some(cldr) => cldr.date(date),
            None => date.to_string(),
        }
    }

    pub fn month(&self, month: Month) -> String {
        self.cldr
            .map_or_else(|| month.to_string(), |cldr| cldr.month(month))
    }

    /// A schema's unit as this language writes it, or else as it is.
    pub fn unit(&self, unit: &str) -> String {
        let written = self.cldr.and_then(|cldr| cldr.unit(unit));
        written.unwrap_or_else(|| unit.into())
    }
}

/// What a language calls itself, with a capital as in a menu; or else its code.
pub(crate) fn name_of(locale: &str) -> String {
    let Some(cldr) = Cldr::of(locale) else {
        return locale.into();
    };

    // Georgian has capitals only for whole titles.
    let mut letters = cldr.language.chars();
    match letters.next() {
        Some(first) if !same_language(locale, "ka") => {
            first.to_uppercase().chain(letters).collect()
        }
        _ => cldr.language.clone(),
    }
}
