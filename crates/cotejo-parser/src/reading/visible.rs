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
    /// Its text, with the insets that are part of what it says, but no footnotes or struck text.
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
        for insets in cell.insets.chunk_by(|one, next| one.at == next.at) {
            let at = cell.text.floor_char_boundary(insets[0].at).max(from);
            text += &cell.text[from..at];
            from = at;

            for (index, inset) in insets.iter().enumerate() {
                // A power or cents would come before any footnote.
                let is_listed = insets[..index].iter().any(Inset::is_mark);
                match self.effect(inset, is_listed, &text) {
                    Effect::None => {}
                    Effect::Text(words) => text += &words,
                    Effect::Doubt(why, words) => {
                        doubt.get_or_insert(why);
                        text += &words;
                    }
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

    /// The effect of an inset on the text before it. A mark after another is as likely a
    /// footnote as one that the page defines.
    fn effect(&self, inset: &Inset, is_listed: bool, before: &str) -> Effect {
        let follows_digit = before.ends_with(char::is_numeric);

        match inset.kind {
            InsetKind::Note | InsetKind::Struck | InsetKind::Seam => Effect::None,
            InsetKind::Raised(Referent::Missing) if is_listed => {
                self.effect_of_raised(&inset.text, Referent::Shared, before)
            }
            InsetKind::Raised(referent) => self.effect_of_raised(&inset.text, referent, before),
            InsetKind::Lowered | InsetKind::Small if follows_digit => {
                let joins_digits = inset.text.starts_with(char::is_numeric);
                let text = if joins_digits {
                    format!("{SEAM}{}", inset.text)
                } else {
                    inset.text.clone()
                };
                Effect::Doubt(Leftover::SetApart(inset.text.clone()), text)
            }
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
        if raised == "1" || referent == Referent::Sole {
            return Effect::None;
        }
        if matches!(raised, "2" | "3") && self.takes_power(before) {
            return Effect::Text(in_raised_digits(raised));
        }

        let is_number = raised.bytes().all(|b| b.is_ascii_digit());
        let figure = last_figure(before.trim_end());
        let touches_figure = before.ends_with(char::is_numeric);
        let is_likely_power = is_number && matches!(figure, "2" | "10");
        if referent == Referent::Shared {
            return if is_likely_power && touches_figure {
                doubt()
            } else {
                Effect::None
            };
        }

        if is_number {
            let may_be_cents = raised.len() == 2 && !figure.is_empty();
            return if touches_figure || is_likely_power || may_be_cents {
                doubt()
            } else {
                Effect::None
            };
        }
        if raised.chars().count() == 1 && raised.starts_with(char::is_alphabetic) {
            return if touches_figure && self.is_suffix(raised) {
                doubt()
            } else {
                Effect::None
            };
        }
        if raised.contains(char::is_numeric) {
            doubt()
        } else {
            Effect::Text(raised.into())
        }
    }

    /// Whether a text ends in a unit that is often squared: one of length, or the `s` of `m/s`.
    fn takes_power(&self, text: &str) -> bool {
        let last_word = &text[text.trim_end_matches(char::is_alphabetic).len()..];
        let is_length = |word: &Word| match word {
            Word::Unit(unit) => unit.dimension() == Some(Dimension::Length),
            _ => false,
        };
        text.ends_with("m/s") || self.lookup(last_word).any(is_length)
    }

    /// Whether a letter would change a figure if it stood after it.
    fn is_suffix(&self, letter: &str) -> bool {
        let words = self.words_at(letter, Some(Side::After));
        words.iter().any(|found| {
            is_spent(found.rest) && matches!(found.value, Word::Unit(_) | Word::Scale(_))
        })
    }
}

/// The digits and separators that a text ends in, if it ends in a digit.
fn last_figure(text: &str) -> &str {
    if !text.ends_with(|c: char| c.is_ascii_digit()) {
        return "";
    }
    &text[text
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',')
        .len()..]
}

fn in_raised_digits(text: &str) -> String {
    let raise = |c: char| match c.to_digit(10) {
        Some(digit) => RAISED_DIGITS[digit as usize],
        None if matches!(c, '-' | '−') => '⁻',
        None => c,
    };
    text.chars().map(raise).collect()
}
