//! The numbers in a cell: its groups of digits, and every way to read a stretch of them as one.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use cotejo_model::Decimal;
use cotejo_model::text::is_hyphen;
use cotejo_parser::{Lexicon, Mention, Notation, Quantity, Reading, Scaled, Unit, is_letter};

use super::qualifiers::hash_unit;

/// The most groups in one number within a longer run.
const LONGEST_NUMBER: usize = 6;
/// A run of more groups is a list or an address, and only its single groups are read.
const LONGEST_RUN: usize = 24;
/// The most digits that a decimal holds.
const MOST_DIGITS: usize = 28;

/// One reading of some adjacent groups.
#[derive(Clone, Debug, Default)]
pub(super) struct Number {
    pub groups: Range<usize>,
    /// Its size, without its sign.
    pub value: Decimal,
    /// `None` after a hyphen that may be a sign or a dash.
    pub is_negative: Option<bool>,
    pub unit: Option<Unit>,
    pub is_scaled: bool,
    /// Whether it takes in its whole run of digits and separators, and does not read it as a list.
    pub is_whole: bool,
}

#[derive(Default)]
pub(super) struct Numbers {
    /// The places of the groups of digits.
    pub groups: Vec<Range<usize>>,
    /// In the order of their first group.
    pub readings: Vec<Number>,
    /// The places of the figures with their units, in order.
    pub extents: Vec<Range<usize>>,
    /// Whether three groups look like a date, whose order varies by language.
    pub has_date: bool,
    /// The readings of the first figure.
    first: Vec<Quantity>,
}

impl Numbers {
    pub fn of(text: &str, lexicon: &Lexicon) -> Self {
        let mut numbers = Self::default();
        for mut mention in lexicon.figures_in(text) {
            drop_far_fetched(&mut mention, text, lexicon);
            numbers.add_figure(text, &mention, lexicon);
            if numbers.extents.len() == 1 {
                numbers.first = mention.readings;
            }
        }
        numbers.add_times_and_dates(text, lexicon);

        numbers.readings.sort_by_key(|number| number.groups.start);
        numbers.extents.sort_by_key(|extent| extent.start);
        numbers
    }

    /// Whether the text is one figure with its unit, and nothing else.
    pub fn is_one_figure(&self, text: &str) -> bool {
        self.extents.len() == 1 && self.extents[0] == (0..text.len()) && !self.first.is_empty()
    }

    /// The readings of a text that is one figure.
    pub fn as_whole(&self, text: &str) -> Vec<Reading> {
        if !self.is_one_figure(text) {
            return Vec::new();
        }
        self.first.iter().cloned().map(Reading::Quantity).collect()
    }

    /// The readings in which no run is a list.
    pub fn whole(&self) -> impl Iterator<Item = &Number> {
        self.readings.iter().filter(|number| number.is_whole)
    }

    /// The words outside the figures and their units.
    pub fn free_words<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let end = text.len()..text.len();
        let mut from = 0;
        let gaps = self
            .extents
            .iter()
            .cloned()
            .chain([end])
            .map(move |extent| {
                let gap = &text[from..extent.start.max(from)];
                from = from.max(extent.end);
                gap
            });
        gaps.flat_map(|gap| gap.split(|c| !is_letter(c)))
            .filter(|word| !word.is_empty())
    }

    fn add_figure(&mut self, text: &str, mention: &Mention, lexicon: &Lexicon) {
        let first = self.groups.len();
        let mut start = mention.digits.start;
        for piece in text[mention.digits.clone()].split_inclusive(|c: char| !c.is_ascii_digit()) {
            let digits = piece.bytes().take_while(u8::is_ascii_digit).count();
            if digits > 0 {
                self.groups.push(start..start + digits);
            }
            start += piece.len();
        }
        let run = first..self.groups.len();
        self.extents.push(mention.extent.clone());

        let follows_dash = text[..mention.extent.start].trim_end().ends_with(is_hyphen);
        for quantity in &mention.readings {
            let is_negative = quantity.number.is_sign_negative();
            self.readings.push(Number {
                is_negative: (is_negative || !follows_dash).then_some(is_negative),
                is_whole: true,
                ..Number::of(quantity, run.clone())
            });
        }

        let is_compound = text[mention.digits.clone()].contains(char::is_alphabetic);
        if mention.readings.is_empty() || (run.len() > 1 && !is_compound) {
            self.add_parts(text, run, mention.readings.is_empty(), lexicon);
        }
    }

    /// Reads a run as a list too, since `1,2` may be one. A run that is no number is only that.
    fn add_parts(&mut self, text: &str, run: Range<usize>, is_no_number: bool, lexicon: &Lexicon) {
        let longest = if run.len() > LONGEST_RUN {
            1
        } else {
            LONGEST_NUMBER
        };
        for from in run.clone() {
            for to in from + 1..=run.end.min(from + longest) {
                let place = self.groups[from].start..self.groups[to - 1].end;
                let digits = &text[place.clone()];
                // Cutting `1.05` at its point would make it agree with `1.5`.
                let is_decimals = from > run.start && digits.len() > 1 && digits.starts_with('0');
                if !is_no_number && ((from..to) == run || is_decimals) {
                    continue;
                }

                let is_whole = is_no_number && to == from + 1;
                if to == run.end && digits.len() <= MOST_DIGITS {
                    let last = lexicon.mention(text, place.clone(), place.start);
                    let readings = last
                        .readings
                        .iter()
                        .map(|quantity| Number::of(quantity, from..to));
                    self.readings
                        .extend(readings.map(|number| Number { is_whole, ..number }));
                    continue;
                }
                for (value, _) in lexicon.numbers(&shortened(digits)) {
                    self.readings.push(Number {
                        groups: from..to,
                        value,
                        is_whole,
                        ..Number::default()
                    });
                }
            }
        }
    }
}

impl Number {
    fn of(quantity: &Quantity, groups: Range<usize>) -> Self {
        Self {
            groups,
            value: quantity.number.abs(),
            unit: quantity.unit.clone(),
            is_scaled: quantity.scaled != Scaled::No,
            ..Self::default()
        }
    }
}

/// `1,000` is never just 1, which would hide a lost thousand. In English, `1,500` is never 1.5.
fn drop_far_fetched(mention: &mut Mention, text: &str, lexicon: &Lexicon) {
    let is_grouped = mention
        .readings
        .iter()
        .any(|own| own.notation == Notation::Grouped);
    if is_grouped && (lexicon.is_english() || text[mention.digits.clone()].ends_with("000")) {
        mention
            .readings
            .retain(|own| own.notation != Notation::Fraction);
    }
}

/// A hash or a serial number is too long for a decimal, so its ends stand in for it.
fn shortened(digits: &str) -> String {
    if digits.len() <= MOST_DIGITS || !digits.bytes().all(|b| b.is_ascii_digit()) {
        return digits.into();
    }
    let half = MOST_DIGITS / 2;
    [&digits[..half], &digits[digits.len() - half..]].concat()
}

impl Hash for Numbers {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for number in &self.readings {
            (
                &number.groups,
                number.value,
                number.is_negative,
                number.is_whole,
            )
                .hash(hasher);
            hash_unit(number.unit.as_ref(), hasher);
        }
        self.has_date.hash(hasher);
    }
}
