//! What a cell means, and whether two cells can mean the same. They agree if some reading of each agrees.

mod identifier;
mod matching;
mod numbers;

use std::borrow::Cow;

use cotejo_model::{Code, Date, Decimal, Severity};
use cotejo_parser::{Cell, Lexicon, Meaning, dates, normalize};

use self::matching::Leftovers;
use self::numbers::Numbers;

/// How two cells differ; the worst sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difference {
    Identifier,
    Value,
    Unit,
    /// A figure that only one side's prose has, which rewording may explain.
    Doubt,
}

impl Difference {
    pub fn severity(self) -> Severity {
        if self == Self::Doubt {
            Severity::Note
        } else {
            Severity::Warning
        }
    }

    pub fn code(self) -> Code {
        match self {
            Self::Identifier => Code::IdentifierDiffers,
            Self::Value => Code::ValueDiffers,
            Self::Unit => Code::UnitDiffers,
            Self::Doubt => Code::Doubtful,
        }
    }
}

/// A cell, read in every way that it can be.
pub(crate) struct Sense<'a> {
    cell: &'a Cell,
    text: Cow<'a, str>,
    numbers: Numbers<'a>,
    /// Numbers that it spells or has as footnote marks. They may answer a digit, but never demand one.
    optional: Vec<Decimal>,
    /// How many words it has that are not part of a figure.
    words: usize,
    has_unit_word: bool,
    dates: Vec<Date>,
    answer: Option<bool>,
}

/// Whether any of these cells has what a difference could be made of.
pub(crate) fn is_worth_reading(cells: &[&Cell], lexicon: &Lexicon) -> bool {
    cells.iter().any(|cell| cell.text != cells[0].text)
        && (cells
            .iter()
            .any(|cell| cell.text.contains(|c: char| c.is_numeric() || c == '_'))
            || {
                let answers = || cells.iter().filter_map(|cell| answer(&cell.text, lexicon));
                answers().any(|answer| answer) && answers().any(|answer| !answer)
            })
}

/// A lone letter is as often an initial or a conjunction as an answer.
fn answer(text: &str, lexicon: &Lexicon) -> Option<bool> {
    let meanings = if (2..24).contains(&text.len()) {
        lexicon.meanings(text)
    } else {
        &[]
    };
    meanings.iter().find_map(|meaning| {
        if let Meaning::Boolean(answer) = meaning {
            Some(*answer)
        } else {
            None
        }
    })
}

/// Drops web addresses, which translators point at their own language, and entities that were escaped twice.
fn without_noise(text: Cow<str>) -> Cow<str> {
    if !(text.contains("://") || text.contains("www.") || text.contains('&')) {
        return text;
    }
    let words = text.split_inclusive(char::is_whitespace).map(|word| {
        word.find("http")
            .filter(|_| word.contains("://"))
            .or(word.find("www."))
            .map_or(word.into(), |at| format!("{} ", &word[..at]))
    });
    let text: String = words.collect();
    let pieces = text.split('&').enumerate().map(|(index, piece)| {
        let is_entity = |name: &str| {
            name.len() < 12
                && name
                    .trim()
                    .trim_start_matches('#')
                    .trim()
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric())
        };
        piece
            .split_once(';')
            .filter(|(name, _)| index > 0 && is_entity(name))
            .map_or(piece, |(_, rest)| rest)
    });
    pieces.collect::<Vec<_>>().join(" ").into()
}

impl<'a> Sense<'a> {
    pub fn of(cell: &'a Cell, lexicon: &'a Lexicon) -> Self {
        let text = without_noise(normalize(&cell.text));
        let numbers = Numbers::of(&text, lexicon);
        let optional = cell
            .notes
            .iter()
            .filter_map(|mark| mark.parse().ok())
            .collect();
        let dates = if text.len() < 40 && numbers.groups.len() > 1 {
            dates(&text, lexicon)
        } else {
            Vec::new()
        };
        let mut sense = Self {
            cell,
            answer: answer(&text, lexicon),
            optional,
            words: 0,
            has_unit_word: false,
            dates,
            numbers,
            text,
        };
        sense.words = sense
            .free_words()
            .filter(|word| word.chars().nth(1).is_some() || !word.is_ascii())
            .map(|word| word.chars().filter(|&c| c >= '\u{2e80}').count() / 4 + 1)
            .sum();
        sense
    }

    /// The words outside the figures and their units.
    fn free_words(&self) -> impl Iterator<Item = &str> {
        self.numbers
            .gaps(self.text.len())
            .flat_map(|gap| self.text[gap].split(|c: char| !c.is_alphabetic()))
            .filter(|word| !word.is_empty())
    }

    /// Looks its words up. Most pairs agree without this, so it waits until one does not.
    fn spell_out(&mut self, lexicon: &Lexicon) {
        let (mut spelled, mut last, mut has_unit_word) = (Vec::new(), None, false);
        // In scripts with no spaces, any character may be a number.
        let words = self
            .free_words()
            .flat_map(|word| word.split_inclusive(|c| c >= '\u{2e80}'));
        for meanings in words.map(|word| lexicon.meanings(word)) {
            let before = last.take();
            for meaning in meanings {
                match *meaning {
                    Meaning::Number(number) => spelled.push(*last.insert(number)),
                    Meaning::Month(month) => spelled.push(month.into()),
                    Meaning::Scale(factor) => spelled.extend(
                        [
                            Some(factor),
                            before.and_then(|number: Decimal| number.checked_mul(factor)),
                        ]
                        .into_iter()
                        .flatten(),
                    ),
                    Meaning::Unit(_) => has_unit_word = true,
                    _ => {}
                }
            }
        }
        self.optional.extend(spelled);
        self.has_unit_word = has_unit_word;
    }

    /// Which way a cell such as `< 5` points.
    fn is_upper_bound(&self) -> Option<bool> {
        let rest = self
            .text
            .strip_prefix(['<', '≤', '>', '≥'])
            .filter(|_| self.is_bare() && self.has_figures());
        rest.map(|_| self.text.starts_with(['<', '≤']))
    }

    fn is_bare(&self) -> bool {
        self.words == 0
    }

    pub fn has_figures(&self) -> bool {
        !self.numbers.groups.is_empty()
    }
}

/// How the cells at two indices differ, if they do.
pub(crate) fn differ(
    senses: &mut [Sense],
    pair: [usize; 2],
    lexicon: &Lexicon,
) -> Option<Difference> {
    let [one, other] = senses.get_disjoint_mut(pair).ok()?;
    if one.text.eq_ignore_ascii_case(&other.text) {
        return None;
    }
    let are_opposed =
        |one: Option<bool>, other| one.zip(other).is_some_and(|(one, other)| one != other);
    if are_opposed(one.answer, other.answer)
        || are_opposed(one.is_upper_bound(), other.is_upper_bound())
    {
        return Some(Difference::Value);
    }
    match identifier::damage(one, other)
        .into_iter()
        .chain(identifier::damage(other, one))
        .min()
    {
        Some(Difference::Identifier) => Some(Difference::Identifier),
        doubt => differ_in_figures(one, other, lexicon).or(doubt),
    }
}

fn differ_in_figures(one: &mut Sense, other: &mut Sense, lexicon: &Lexicon) -> Option<Difference> {
    if !one.dates.is_empty() && !other.dates.is_empty() {
        return (!one.dates.iter().any(|date| other.dates.contains(date)))
            .then_some(Difference::Value);
    }
    let is_tuple = [&*one, &*other]
        .iter()
        .all(|sense| sense.is_bare() && sense.has_figures() && !sense.numbers.has_date);
    if is_tuple && let Some(units_clash) = matching::in_order(&one.numbers, &other.numbers) {
        return units_clash.then_some(Difference::Unit);
    }
    let mut leftovers = matching::in_any_order(&one.numbers, &other.numbers);
    if leftovers.is_empty() {
        return if is_tuple {
            Some(Difference::Value)
        } else {
            leftovers.units_clash.then_some(Difference::Unit)
        };
    }
    one.spell_out(lexicon);
    other.spell_out(lexicon);
    leftovers.excuse(0, &one.numbers, &other.optional);
    leftovers.excuse(1, &other.numbers, &one.optional);
    let is_exchange = leftovers.has_any(0) && leftovers.has_any(1);
    // Prose may repeat a figure, or use a pronoun instead.
    if !one.is_bare() && !other.is_bare() {
        leftovers.excuse(0, &one.numbers, &other.numbers.whole_values());
        leftovers.excuse(1, &other.numbers, &one.numbers.whole_values());
    }
    judge(&leftovers, [one, other]).or(is_exchange.then_some(Difference::Doubt))
}

fn judge(leftovers: &Leftovers, [one, other]: [&Sense; 2]) -> Option<Difference> {
    let (has_more, has_less) = match (leftovers.has_any(0), leftovers.has_any(1)) {
        (false, false) => return leftovers.units_clash.then_some(Difference::Unit),
        (true, true) => return Some(Difference::Value),
        (true, false) => (one, other),
        (false, true) => (other, one),
    };
    // "Five days" in a language whose numbers are not known still has its unit, or is a small number.
    let is_lone_word = !has_less.has_figures() && has_less.words <= 3 && !has_less.has_unit_word;
    let is_figure = has_more.is_bare()
        || (has_more.words <= 2
            && has_more.text.starts_with(char::is_numeric)
            && has_less.text.is_empty());
    if is_figure && (is_lone_word || (has_less.is_bare() && has_less.has_figures())) {
        Some(Difference::Value)
    } else {
        Some(if leftovers.units_clash {
            Difference::Unit
        } else {
            Difference::Doubt
        })
    }
}
