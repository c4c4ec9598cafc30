//! Sifts out the cells that cannot differ. Most cells of a tree end here, so it is kept cheap.

use cotejo_parser::{Cell, Word};

use super::wording::Keyword;
use super::{Printed, identifier};

/// A longer label is a sentence, in which a unit is no more than a word.
const LONGEST_LABEL: usize = 160;

/// Whether any of these cells has what a difference could be made of.
pub(crate) fn is_worth_reading(copies: &[Printed]) -> bool {
    let Some((first, others)) = copies.split_first() else {
        return false;
    };
    let has_same_insets = others
        .iter()
        .all(|other| insets(other.cell).eq(insets(first.cell)));
    if has_same_insets
        && others
            .iter()
            .all(|other| other.cell.text == first.cell.text)
    {
        return false;
    }

    if copies
        .iter()
        .any(|copy| identifier::is_code_span(copy.cell))
    {
        return true;
    }
    if copies.iter().any(|copy| has_figure(&copy.cell.text)) {
        let has_same_figures =
            |other: &Printed| figures(&other.cell.text).eq(figures(&first.cell.text));
        if !has_same_insets
            || !others.iter().all(has_same_figures)
            || copies.iter().any(may_qualify_figures)
        {
            return true;
        }
    } else if has_two_keywords(copies) {
        return true;
    }
    copies
        .iter()
        .filter(|copy| may_give_unit(copy))
        .nth(1)
        .is_some()
}

fn insets(cell: &Cell) -> impl Iterator<Item = &str> {
    cell.insets.iter().map(|inset| inset.text.as_str())
}

/// An underscore counts too, as the mark of an identifier.
fn has_figure(text: &str) -> bool {
    text.contains(|c: char| c.is_numeric() || c == '_')
}

/// The words with a figure in them, without the punctuation after them.
pub(super) fn figures(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split_whitespace().filter(|word| has_figure(word));
    words.map(|word| word.trim_end_matches(['.', ',', ':', ';']))
}

/// Whether figures that are printed alike may still differ, by the words around them. Those of
/// "Install Server 2013 first" do not.
fn may_qualify_figures(copy: &Printed) -> bool {
    let Printed { cell, lexicon, .. } = copy;
    let text = cell.text.as_str();
    if !text.starts_with(char::is_alphabetic) || lexicon.starts_with_qualifier(text) {
        return true;
    }

    let (mut last_word, mut end) = ("", 0);
    text.split_inclusive(char::is_whitespace).any(|word| {
        end += word.len();
        let before = std::mem::replace(&mut last_word, word);
        has_figure(word)
            && (names_measure(before.trim_end(), copy)
                || lexicon.starts_with_qualifier(&text[end..]))
    })
}

fn has_two_keywords(copies: &[Printed]) -> bool {
    let mut keywords = copies
        .iter()
        .filter_map(|copy| Keyword::of(copy.cell, copy.lexicon));
    keywords
        .next()
        .is_some_and(|first| keywords.any(|other| other != first))
}

/// Whether a label, or a bracket in it, ends in a unit or a scale.
pub(super) fn may_give_unit(copy: &Printed) -> bool {
    const GAPS: [char; 9] = [' ', '\u{a0}', '\n', '(', '（', '[', ':', '：', '/'];

    let label = &copy.cell.text;
    if !copy.is_label || label.len() > LONGEST_LABEL {
        return false;
    }
    let mut last_words = label
        .split([')', '）', ']'])
        .filter_map(|part| part.rsplit(GAPS).next());
    last_words.any(|word| names_measure(word, copy))
}

fn names_measure(word: &str, copy: &Printed) -> bool {
    copy.lexicon.lookup(word).any(|meaning| match meaning {
        Word::Unit(unit) => unit.standard().is_some(),
        other => matches!(other, Word::Scale(_)),
    })
}
