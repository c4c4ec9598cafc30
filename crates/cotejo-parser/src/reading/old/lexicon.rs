//! The words of the languages, ready to look up.

use std::collections::{HashMap, HashSet};

use cotejo_model::text::{fold, is_hyphen};
use cotejo_model::{Words, yaml};
use rust_decimal::Decimal;

use super::numeral::is_space;

/// What a word or phrase can stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The field does not apply.
    NotApplicable,
    /// The start of a pointer to another place.
    See,
    /// The header of a row or column of sums.
    Total,
    /// Yes or no.
    Boolean(bool),
    /// A factor on the number before it.
    Scale(Decimal),
    /// A unit, by its usual name.
    Unit(String),
    /// A number in words.
    Number(Decimal),
    /// A month, from 1.
    Month(i8),
}

impl Meaning {
    /// The unit, if it is one.
    pub fn unit(&self) -> Option<&str> {
        if let Self::Unit(unit) = self {
            Some(unit)
        } else {
            None
        }
    }
}

/// The built-in words, and a project's own.
#[derive(Clone, Debug, Default)]
pub struct Lexicon {
    pub all: Vec<Words>,
    folded: HashMap<String, Vec<Meaning>>,
    /// Units and scales as they are spelled, since `Mb` is not `MB` and `m` is not `M`.
    exact: HashMap<String, Vec<Meaning>>,
    /// The folded beginnings of phrases, which say when to look at one more word.
    beginnings: HashSet<String>,
}

/// No phrase is longer, in bytes.
const LONGEST: usize = 80;

impl Lexicon {
    /// The built-in words.
    pub fn built_in() -> Self {
        Self::default().with(&yaml::read_own(include_str!("words.yaml")))
    }

    /// Adds words.
    pub fn with(mut self, words: &Words) -> Self {
        self.all.push(words.clone());
        self.add(&words.not_applicable, &Meaning::NotApplicable);
        self.add(&words.see, &Meaning::See);
        self.add(&words.total, &Meaning::Total);
        self.add(&words.yes, &Meaning::Boolean(true));
        self.add(&words.no, &Meaning::Boolean(false));
        words
            .scales
            .iter()
            .for_each(|(&factor, spellings)| self.add(spellings, &Meaning::Scale(factor.into())));
        words
            .numbers
            .iter()
            .for_each(|(&number, spellings)| self.add(spellings, &Meaning::Number(number.into())));
        words
            .months
            .iter()
            .for_each(|(&month, spellings)| self.add(spellings, &Meaning::Month(month)));
        for (unit, spellings) in &words.units {
            self.add(spellings.iter().chain([unit]), &Meaning::Unit(unit.clone()));
        }
        self
    }

    fn add<'a>(&mut self, spellings: impl IntoIterator<Item = &'a String>, meaning: &Meaning) {
        let note = |meanings: &mut Vec<Meaning>| {
            meanings.extend((!meanings.contains(meaning)).then(|| meaning.clone()))
        };
        let is_suffix = matches!(meaning, Meaning::Unit(_) | Meaning::Scale(_));
        for spelling in spellings {
            let folded = fold(spelling);
            // French `To` and `Go` are also English words.
            let is_symbol = folded.is_empty()
                || (is_suffix && matches!(spelling.as_bytes(), [_] | [b'A'..=b'Z', b'o']));
            if is_symbol || (is_suffix && spelling.contains(char::is_uppercase)) {
                note(self.exact.entry(spelling.clone()).or_default());
            }
            if !is_symbol {
                note(self.folded.entry(folded).or_default());
            }
            self.beginnings.extend(
                word_ends(spelling)
                    .filter(|&end| end < spelling.len())
                    .map(|end| fold(&spelling[..end])),
            );
        }
    }

    /// What a whole text can mean.
    pub fn meanings(&self, text: &str) -> &[Meaning] {
        if text.len() > LONGEST {
            return &[];
        }
        let text = text.trim_end_matches('\u{fe0f}');
        let find = |text: &str| {
            self.exact
                .get(text)
                .or_else(|| self.folded.get(&fold(text)))
        };
        find(text)
            .or_else(|| find(text.strip_suffix('.')?))
            .map_or(&[], Vec::as_slice)
    }

    /// The longest known phrase that `text` starts with, and its length.
    pub fn phrase(&self, text: &str) -> (&[Meaning], usize) {
        let mut longest: (&[Meaning], usize) = (&[], 0);
        for end in word_ends(text).take_while(|&end| end <= LONGEST) {
            let folded = fold(&text[..end]);
            if let Some(meanings) = self
                .exact
                .get(&text[..end])
                .or_else(|| self.folded.get(&folded))
            {
                longest = (meanings, end);
            }
            if !self.beginnings.contains(&folded) {
                break;
            }
        }
        longest
    }

    /// The phrase that follows a number which ends at `end`, and where the phrase ends.
    pub(super) fn suffix(&self, text: &str, end: usize) -> (&[Meaning], usize) {
        let rest = text[end..]
            .strip_prefix(|c| is_space(c) || is_hyphen(c))
            .unwrap_or(&text[end..])
            .trim_start_matches(is_space);
        if !rest.starts_with(|c: char| c.is_alphabetic() || "%$€£°".contains(c)) {
            return (&[], end);
        }
        let (meanings, length) = self.phrase(rest);
        // The point of an abbreviation, as in `2 Mio.`, belongs to it.
        let after = rest[length..]
            .strip_prefix('.')
            .filter(|after| after.chars().next().is_none_or(is_space));
        (
            meanings,
            text.len() - after.unwrap_or(&rest[length..]).len(),
        )
    }

    /// Whether a text only points elsewhere: it has a "see" word, and no figure before that.
    pub fn points_elsewhere(&self, text: &str) -> bool {
        let before_figures = &text[..text.find(char::is_numeric).unwrap_or(text.len())];
        let sentences = before_figures
            .match_indices(['.', ';', ',', '(', '\n', '。'])
            .map(|(at, mark)| at + mark.len());
        [0].into_iter().chain(sentences).any(|at| {
            let sentence = text[at..].trim_start();
            let (meanings, length) = self.phrase(sentence);
            meanings.contains(&Meaning::See) && !sentence[length..].trim().is_empty()
        })
    }
}

/// Each offset where a word may end. In scripts with no spaces, that is after any character.
fn word_ends(text: &str) -> impl Iterator<Item = usize> {
    let in_word = |c: char| c.is_alphanumeric() && c < '\u{2e80}';
    let ends = text
        .char_indices()
        .filter(|(_, c)| !c.is_whitespace() && !is_hyphen(*c))
        .map(|(at, c)| (at + c.len_utf8(), c));
    ends.filter(move |&(end, c)| !(in_word(c) && text[end..].starts_with(in_word)))
        .map(|(end, _)| end)
}

#[cfg(test)]
mod tests {
    use cotejo_model::Document;

    use super::*;

    fn read(text: &str) -> String {
        let lexicon = Lexicon::built_in();
        let readings = lexicon
            .figures(text)
            .into_iter()
            .flat_map(|figure| figure.readings);
        readings
            .map(|reading| {
                format!(
                    "{}{}",
                    reading.value.normalize(),
                    reading.unit.unwrap_or("")
                )
            })
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn the_built_in_words_are_valid() {
        let words: Words =
            yaml::read(&Document::new("words.yaml", include_str!("words.yaml"))).unwrap();
        assert_eq!(words.months.len(), 12);
    }

    #[test]
    fn scale_words_and_units_apply() {
        assert_eq!(read("200 万"), "2000000");
        assert_eq!(read("2 Mio."), "2000000 2MiB");
        assert_eq!(read("1,5 To"), "1.5TB");
        assert_eq!(read("10 giB, 5 m, -3"), "10GiB 5 -3");
        assert_eq!(read("2-4 mil millones"), "2 4000000000");
    }

    #[test]
    fn a_pointer_has_no_figure_before_it() {
        let lexicon = Lexicon::built_in();
        assert!(lexicon.points_elsewhere("See table 3"));
        assert!(lexicon.points_elsewhere("Varies per model. See limits."));
        assert!(!lexicon.points_elsewhere("4 (see below)"));
        assert!(!lexicon.points_elsewhere("Seed only"));
    }
}
