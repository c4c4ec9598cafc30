//! What a cell says once its raised, struck and small text and its pictures are accounted for.

use std::borrow::Cow;

use super::dictionary::Side;
use super::scan::is_spent;
use super::{Dimension, Leftover, Lexicon, Word};
use crate::{Cell, Inset, InsetKind, Referent};

const SEAM: char = Cell::SEAM;

const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// A cell as one text.
#[derive(Clone, Debug)]
pub struct Visible<'a> {
    /// Its text, with each inset that is part of what it says, and without footnotes or struck text.
    pub text: Cow<'a, str>,
    /// The first inset that may or may not change what it says.
    pub doubt: Option<Leftover>,
}

/// What an inset does to the text around it.
enum Effect {
    None,
    /// It reads as this text.
    Text(String),
    /// It may be a footnote, or read as this text.
    Doubt(Leftover, String),
}

impl Lexicon {
    /// What a cell says, as one text.
    pub fn visible<'a>(&self, cell: &'a Cell) -> Visible<'a> {
        if cell.insets.is_empty() {
            return Visible {
                text: cell.text.as_str().into(),
                doubt: None,
            };
        }

        let (mut text, mut doubt, mut from) = (String::new(), None, 0);
        let is_one_list = |one: &Inset, next: &Inset| {
            one.at == next.at
                && [one, next]
                    .iter()
                    .all(|inset| matches!(inset.kind, InsetKind::Raised(_)))
        };
        for insets in cell.insets.chunk_by(is_one_list) {
            let at = cell.text.floor_char_boundary(insets[0].at).max(from);
            text += &cell.text[from..at];
            from = at;

            match self.effect(insets, &text) {
                Effect::None => {}
                Effect::Text(words) => text += &words,
                Effect::Doubt(why, words) => {
                    doubt.get_or_insert(why);
                    text += &words;
                }
            }
        }
        text += &cell.text[from..];

        let is_struck = cell
            .insets
            .iter()
            .any(|inset| inset.kind == InsetKind::Struck);
        if is_struck && text.trim().is_empty() {
            doubt.get_or_insert(Leftover::Struck);
        }
        Visible {
            text: text.trim().to_owned().into(),
            doubt,
        }
    }

    /// The effect of one inset, or of a list of raised marks, on the text before it.
    fn effect(&self, insets: &[Inset], before: &str) -> Effect {
        let inset = &insets[0];
        let follows_digit = before.ends_with(char::is_numeric);

        match inset.kind {
            InsetKind::Note | InsetKind::Struck | InsetKind::Seam => Effect::None,
            // `3,10` is no power, and no part of a unit.
            InsetKind::Raised(_) if insets.len() > 1 && insets.iter().all(is_mark) => Effect::None,
            InsetKind::Raised(referent) => {
                let raised: String = insets.iter().map(|inset| inset.text.as_str()).collect();
                self.effect_of_raised(&raised, referent, before)
            }
            InsetKind::Lowered | InsetKind::Small if follows_digit => Effect::Doubt(
                Leftover::SetApart(inset.text.clone()),
                format!("{SEAM}{}", inset.text),
            ),
            InsetKind::Lowered | InsetKind::Small => Effect::Text(inset.text.clone()),
            InsetKind::Picture if inset.text.is_empty() => {
                Effect::Doubt(Leftover::Picture, String::new())
            }
            InsetKind::Picture if follows_digit => {
                Effect::Text(format!("{SEAM}{}{SEAM}", inset.text))
            }
            InsetKind::Picture => Effect::Text(format!(" {} ", inset.text)),
        }
    }

    /// A raised mark is a footnote only where it cannot change the figure or its unit, or the page
    /// has that note. On a 2, a 10 or a unit of length, nothing else may refer to that note.
    fn effect_of_raised(&self, raised: &str, referent: Referent, before: &str) -> Effect {
        let doubt = || Effect::Doubt(Leftover::Raised(raised.into()), in_raised_digits(raised));
        let is_number = raised.bytes().all(|b| b.is_ascii_digit());
        let follows_digit = before.ends_with(char::is_numeric);
        let bare = before.trim_end();
        let figure = &bare[bare
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',')
            .len()..];

        if raised == "1" || referent == Referent::Sole {
            return Effect::None;
        }
        if is_number
            && matches!(figure, "2" | "10")
            && (follows_digit || referent == Referent::Missing)
        {
            return doubt();
        }
        if matches!(raised, "2" | "3") && self.ends_in_length(before) {
            return Effect::Text(in_raised_digits(raised));
        }
        if referent == Referent::Shared {
            return Effect::None;
        }

        let is_short_mark =
            is_number || (raised.chars().count() == 1 && raised.starts_with(char::is_alphabetic));
        match (is_short_mark, follows_digit) {
            (true, true) if is_number || self.is_suffix(raised) => doubt(),
            (true, _) => Effect::None,
            (false, _) if raised.contains(char::is_numeric) => doubt(),
            (false, _) => Effect::Text(raised.into()),
        }
    }

    fn ends_in_length(&self, text: &str) -> bool {
        let word = &text[text.trim_end_matches(char::is_alphabetic).len()..];
        self.lookup(word).any(
            |word| matches!(word, Word::Unit(unit) if unit.dimension() == Some(Dimension::Length)),
        )
    }

    /// Whether a letter would change a figure if it stood after it.
    fn is_suffix(&self, letter: &str) -> bool {
        let words = self.words_at(letter, Some(Side::After));
        words.iter().any(|found| {
            is_spent(found.rest) && matches!(found.value, Word::Unit(_) | Word::Scale(_))
        })
    }
}

fn is_mark(inset: &Inset) -> bool {
    inset.text.chars().all(char::is_alphanumeric)
}

fn in_raised_digits(text: &str) -> String {
    let raise = |c: char| match c.to_digit(10) {
        Some(digit) => RAISED_DIGITS[digit as usize],
        None if matches!(c, '-' | '−') => '⁻',
        None => c,
    };
    text.chars().map(raise).collect()
}
