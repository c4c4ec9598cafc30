//! The reader that knows no language, until its callers have moved.

mod date;
mod figure;
mod lexicon;
mod numeral;

pub use self::figure::Figure;
pub use self::lexicon::{Lexicon, Meaning};
use super::{Notation, numeral};

use std::sync::{Arc, LazyLock};

/// Use `Lexicon::dates`.
pub fn dates(text: &str, lexicon: &super::Lexicon) -> Vec<jiff::civil::Date> {
    date::dates(text, lexicon.old())
}

impl super::Lexicon {
    fn old(&self) -> &Lexicon {
        static BUILT_IN: LazyLock<Lexicon> = LazyLock::new(Lexicon::built_in);
        self.old.as_deref().unwrap_or_else(|| &BUILT_IN)
    }

    /// Use `Lexicon::of`.
    pub fn built_in() -> Self {
        Self::of("mul")
    }

    /// Use `Lexicons::new`.
    pub fn with(self, words: &cotejo_model::Words) -> Self {
        let old = Some(Arc::new(self.old().clone().with(words)));
        self.with_old(words, old)
    }

    /// Use `lookup`.
    pub fn meanings(&self, text: &str) -> &[Meaning] {
        self.old().meanings(text)
    }

    /// Use `figures_in`.
    pub fn figures<'a>(&'a self, text: &str) -> Vec<Figure<'a>> {
        self.old().figures(text)
    }

    /// Use `figures_in`.
    pub fn readings<'a>(
        &'a self,
        numbers: impl Iterator<Item = (rust_decimal::Decimal, Notation)>,
        text: &str,
        end: usize,
    ) -> Vec<figure::Reading<'a>> {
        self.old().readings(numbers, text, end)
    }

    /// Use `is_pointer`.
    pub fn points_elsewhere(&self, text: &str) -> bool {
        self.old().points_elsewhere(text)
    }
}
