//! Which names look alike. A likeness is only ever a reason to ask.

use std::collections::HashMap;

use cotejo_model::text::{fold, key};
use cotejo_parser::normalize;

/// A longer name is a sentence, and is compared only as a whole.
const MOST_WORDS: usize = 12;

/// The numbers in a name, which translation leaves alone.
pub(super) fn numbers(name: &str) -> Vec<String> {
    let name = normalize(name);
    let runs = name.split(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | ','));
    let runs = runs.map(|run| run.trim_matches(['.', ',']).replace(',', "."));

    let mut numbers: Vec<String> = runs.filter(|run| !run.is_empty()).collect();
    numbers.sort();
    numbers
}

fn words(name: &str) -> Vec<String> {
    key(name).split('-').map(Into::into).collect()
}

/// How many words two names have in common.
pub(super) fn shared_words(one: &str, other: &str) -> usize {
    let other = words(other);
    words(one)
        .iter()
        .filter(|word| other.contains(word))
        .count()
}

/// Whether one name only adds words to the other. That is more often a sibling than a translation.
pub(super) fn is_extension(one: &str, other: &str) -> bool {
    let mut both = [words(one), words(other)];
    both.sort_by_key(Vec::len);
    let [shorter, longer] = both;

    // Only translation puts words in another order.
    let mut rest = longer.iter();
    shorter.len() < longer.len() && shorter.iter().all(|word| rest.any(|own| own == word))
}

/// What two like names have in common.
#[derive(PartialEq, Eq, Hash)]
enum Trait {
    /// The folded name.
    Whole(String),
    /// Some of its words in a row, folded.
    Part(String),
    /// Its numbers, and all its words but one.
    Rest(Vec<String>, Vec<String>),
}

/// Names, indexed so that a like one is found without going through them all.
#[derive(Default)]
pub(super) struct Likes<'a>(HashMap<Trait, &'a str>);

impl<'a> Likes<'a> {
    pub fn add(&mut self, name: &'a str) {
        let whole = [Trait::Whole(fold(name))].into_iter();
        for own in whole
            .chain(parts(name).into_iter().map(Trait::Part))
            .chain(rests(name))
        {
            self.0.entry(own).or_insert(name);
        }
    }

    /// A name that this one holds, that holds this one, or that differs from it in one word.
    pub fn find(&self, name: &str) -> Option<&'a str> {
        let held = parts(name).into_iter().map(Trait::Whole);
        let mut wanted = held.chain([Trait::Part(fold(name))]).chain(rests(name));
        wanted.find_map(|wanted| self.0.get(&wanted).copied())
    }
}

/// The longest first.
fn parts(name: &str) -> Vec<String> {
    let words = words(name);
    let lengths = (1..words.len()).rev().filter(|_| words.len() <= MOST_WORDS);
    let runs = lengths.flat_map(|length| words.windows(length));
    runs.map(|run| fold(&run.join(" "))).collect()
}

fn rests(name: &str) -> Vec<Trait> {
    let mut words = words(name);
    if !(2..=MOST_WORDS).contains(&words.len()) {
        return Vec::new();
    }
    words.sort();

    let without = |index| {
        let mut rest = words.clone();
        rest.remove(index);
        Trait::Rest(numbers(name), rest)
    };
    (0..words.len()).map(without).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_like_name_holds_the_other_or_differs_in_one_word() {
        let mut likes = Likes::default();
        for name in ["Crate 3.5 27B", "Box 2 Fast", "Tube"] {
            likes.add(name);
        }

        assert_eq!(likes.find("XY-Crate3.5-27B"), Some("Crate 3.5 27B"));
        assert_eq!(likes.find("Box 2"), Some("Box 2 Fast"));
        assert_eq!(likes.find("Snel box 2"), Some("Box 2 Fast"));
        assert_eq!(likes.find("Tube Max"), Some("Tube"));

        for other in ["Box 3 Fast", "Crate 3.6 27B", "Tuber", "Sack"] {
            assert_eq!(likes.find(other), None, "{other}");
        }
    }

    #[test]
    fn an_extension_keeps_the_order_of_the_words() {
        assert!(is_extension("Box 2", "Box Max 2"));
        assert!(!is_extension("Mail Plan 1", "Plan 1 de Mail"));
    }

    #[test]
    fn numbers_survive_translation() {
        assert_eq!(numbers("Código 2,7 de ９"), numbers("9 Code 2.7."));
        assert_ne!(numbers("Box 27"), numbers("Box 2.7"));
    }
}
