//! The figures in a text, each with its candidate readings.

use std::ops::Range;

use rust_decimal::Decimal;

use super::numeral::{is_separator, is_space};
use super::{Lexicon, Meaning, Notation, numeral};

/// A run of digits and separators, with any sign, scale word and unit.
#[derive(Clone, Debug)]
pub struct Figure<'a> {
    /// Where the digits and separators are.
    pub digits: Range<usize>,
    /// Where the figure starts, which is before the digits if it has a sign.
    pub start: usize,
    /// What it may mean as one number. It is empty when the grouping is bad.
    pub readings: Vec<Reading<'a>>,
}

/// One meaning of a [`Figure`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading<'a> {
    /// The number, with its sign and scale applied.
    pub value: Decimal,
    /// How its digits were read.
    pub notation: Notation,
    /// Whether a scale word multiplied it.
    pub scaled: bool,
    /// The unit that follows it, by its usual name.
    pub unit: Option<&'a str>,
    /// Where the figure ends in this reading.
    pub end: usize,
}

impl Lexicon {
    /// The figures in a [normalized](super::normalize) text.
    pub fn figures<'a>(&'a self, text: &str) -> Vec<Figure<'a>> {
        let (mut figures, mut from) = (Vec::new(), 0);
        while let Some(found) = text.as_bytes()[from..].iter().position(u8::is_ascii_digit) {
            let first = from + found;
            let stands_alone = |at: usize| {
                text[..at]
                    .chars()
                    .next_back()
                    .is_none_or(|c| c.is_whitespace() || "([$€£".contains(c))
            };
            // `.5` is a half.
            let start = if text[..first].ends_with('.') && stands_alone(first - 1) {
                first - 1
            } else {
                first
            };
            let digits = start..end_of_run(text, first);
            let sign = text[..start]
                .strip_suffix(['-', '−'])
                .map(str::len)
                .filter(|&at| stands_alone(at));
            let signed = |value: Decimal| if sign.is_some() { -value } else { value };
            let numbers =
                numeral(&text[digits.clone()]).map(|(value, notation)| (signed(value), notation));
            let readings = self.readings(numbers, text, digits.end);
            from = digits.end;
            figures.push(Figure {
                start: sign.unwrap_or(start),
                digits,
                readings,
            });
        }
        figures
    }

    /// Applies to each number every meaning of the words at `text[end..]`.
    pub fn readings<'a>(
        &'a self,
        numbers: impl Iterator<Item = (Decimal, Notation)>,
        text: &str,
        end: usize,
    ) -> Vec<Reading<'a>> {
        let mut suffixes = Vec::new();
        let (meanings, after) = self.suffix(text, end);
        for meaning in meanings {
            match meaning {
                Meaning::Unit(unit) => suffixes.push((None, Some(unit.as_str()), after)),
                Meaning::Scale(factor) => {
                    let (next, further) = self.suffix(text, after);
                    let known = suffixes.len();
                    suffixes.extend(
                        next.iter()
                            .filter_map(Meaning::unit)
                            .map(|unit| (Some(*factor), Some(unit), further)),
                    );
                    suffixes.extend((suffixes.len() == known).then_some((
                        Some(*factor),
                        None,
                        after,
                    )));
                }
                _ => {}
            }
        }
        suffixes.extend(suffixes.is_empty().then_some((None, None, end)));
        let apply = |(number, notation): (Decimal, Notation)| {
            suffixes.iter().filter_map(move |&(factor, unit, end)| {
                let value = factor.map_or(Some(number), |factor| number.checked_mul(factor))?;
                Some(Reading {
                    value,
                    notation,
                    scaled: factor.is_some(),
                    unit,
                    end,
                })
            })
        };
        numbers.flat_map(apply).collect()
    }
}

/// A space or an apostrophe joins digits only before a group of exactly three.
fn end_of_run(text: &str, first: usize) -> usize {
    let digits_from = |at: usize| {
        text.as_bytes()[at..]
            .iter()
            .take_while(|b| b.is_ascii_digit())
            .count()
    };
    let mut end = first + digits_from(first);
    while let Some(separator) = text[end..].chars().next().filter(|&c| is_separator(c)) {
        let next = end + separator.len_utf8();
        let group = digits_from(next);
        if group == 0 || (group != 3 && (is_space(separator) || !matches!(separator, '.' | ','))) {
            break;
        }
        end = next + group;
    }
    end
}
