//! The words of a cell, as far as they bear on what it means.

use std::borrow::Cow;

use cotejo_model::Decimal;
use cotejo_parser::{Cell, Lexicon, Word, is_letter, is_unspaced};

/// No keyword is longer, in bytes.
const LONGEST_KEYWORD: usize = 40;

/// What a cell says in one known word or phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Keyword {
    Answer(bool),
    Unlimited,
    NotApplicable,
    Month(i8),
}

impl Keyword {
    pub fn of(cell: &Cell, lexicon: &Lexicon) -> Option<Self> {
        if cell.text.len() > LONGEST_KEYWORD {
            return None;
        }
        let text = cell.wording();
        // A lone letter is as often an initial or a conjunction as an answer.
        if text.len() < 2 || text.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        if !text.starts_with(char::is_alphabetic)
            && let Some(answer) = lexicon.answer(&text)
        {
            return Some(Self::Answer(answer));
        }

        let keywords = lexicon.lookup(&text).filter_map(|word| match *word {
            Word::Answer(answer) => Some(Self::Answer(answer)),
            Word::Unlimited => Some(Self::Unlimited),
            Word::NotApplicable => Some(Self::NotApplicable),
            // A short form, such as Italian `set`, is too often another word.
            Word::Month(month) if text.len() > 3 => Some(Self::Month(month)),
            _ => None,
        });
        // "Not supported" is an answer first.
        keywords.min_by_key(|keyword| !matches!(keyword, Self::Answer(_)))
    }

    /// "No" may stand for "not applicable", and for "no limit" too.
    pub fn contradicts(self, other: Self) -> bool {
        match (self, other) {
            (Self::Answer(own), Self::Answer(other)) => own != other,
            (Self::Month(own), Self::Month(other)) => own != other,
            (Self::NotApplicable, Self::Answer(true) | Self::Unlimited)
            | (Self::Answer(true) | Self::Unlimited, Self::NotApplicable) => true,
            _ => false,
        }
    }
}

/// Drops web addresses, which translators point at their own language, and entities that were
/// escaped twice.
pub(super) fn without_noise(text: Cow<str>) -> Cow<str> {
    if !(text.contains("://") || text.contains("www.") || text.contains('&')) {
        return text;
    }

    let mut clean = String::new();
    for word in text.split_inclusive(char::is_whitespace) {
        let address = word.find("http").filter(|_| word.contains("://"));
        match address.or_else(|| word.find("www.")) {
            Some(at) => clean.extend([&word[..at], " "]),
            None => clean += word,
        }
    }

    let mut pieces = clean.split('&');
    let mut clean = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(';') {
            Some((name, rest)) if is_entity_name(name) => clean.extend([" ", rest]),
            _ => clean.extend(["&", piece]),
        }
    }
    clean.into()
}

/// A machine translation may have put spaces in it.
fn is_entity_name(name: &str) -> bool {
    let bare = name.trim().trim_start_matches('#').trim();
    name.len() < 12 && bare.chars().all(|c| c.is_ascii_alphanumeric())
}

/// A lone Latin letter is no word. In a script with no spaces, four characters count as one.
pub(super) fn count_words<'t>(words: impl Iterator<Item = &'t str>) -> usize {
    let counted = words.filter(|word| word.len() > 1);
    counted
        .map(|word| 1 + word.chars().filter(|&c| is_unspaced(c)).count() / 4)
        .sum()
}

/// The numbers that some words spell: "five", "two thousand", "May".
pub(super) fn spelled_numbers<'t>(
    words: impl Iterator<Item = &'t str>,
    lexicon: &Lexicon,
) -> Vec<Decimal> {
    let mut spelled = Vec::new();
    let mut last: Option<Decimal> = None;

    // In a script with no spaces, any character may be a number.
    for word in words.flat_map(|word| word.split_inclusive(is_unspaced)) {
        let before = last.take();
        for meaning in lexicon.lookup(word) {
            match *meaning {
                Word::Number(number) => spelled.push(*last.insert(number)),
                Word::Month(month) => spelled.push(month.into()),
                Word::Scale(factor) => {
                    spelled.push(factor);
                    spelled.extend(before.and_then(|number| number.checked_mul(factor)));
                }
                _ => {}
            }
        }
    }
    spelled
}

/// Whether a text starts with a word that the lexicon does not know.
pub(super) fn starts_with_unknown_word(text: &str, lexicon: &Lexicon) -> bool {
    let word = text
        .trim_start()
        .split(|c| !is_letter(c))
        .next()
        .unwrap_or_default();
    !word.is_empty() && lexicon.lookup(word).next().is_none()
}
