//! The numbers in a cell, as a lattice: groups of digits, and every way to read a stretch of them as one number.

use std::ops::Range;

use cotejo_model::Decimal;
use cotejo_parser::{Figure, Lexicon, Meaning, Notation, numeral};

/// A longer run is a list or an address, and only its single groups are read.
const LONGEST_NUMBER: usize = 6;

/// One reading of some adjacent groups.
#[derive(Clone, Debug)]
pub(super) struct Number<'a> {
    pub groups: Range<usize>,
    pub value: Decimal,
    pub unit: Option<&'a str>,
    /// Whether it takes in its whole run of digits and separators, rather than reading the run as a list.
    pub is_whole: bool,
}

#[derive(Default)]
pub(super) struct Numbers<'a> {
    /// The places of the groups of digits.
    pub groups: Vec<Range<usize>>,
    /// In the order of their first group.
    pub readings: Vec<Number<'a>>,
    /// The places of the figures with their units.
    extents: Vec<Range<usize>>,
    /// Whether three groups look like a date, whose order varies by language.
    pub has_date: bool,
}

impl<'a> Numbers<'a> {
    pub fn of(text: &str, lexicon: &'a Lexicon) -> Self {
        let mut numbers = Self::default();
        for figure in lexicon.figures(text) {
            numbers.add_figure(text, &figure, lexicon);
        }
        for first in 0..numbers.groups.len() {
            numbers.add_time(text, first);
            numbers.add_date(text, first);
            numbers.add_fiscal_year(text, first);
        }
        numbers.readings.sort_by_key(|number| number.groups.start);
        numbers.extents.sort_by_key(|extent| extent.start);
        numbers
    }

    /// The values that it has when no run is read as a list.
    pub fn whole_values(&self) -> Vec<Decimal> {
        self.readings
            .iter()
            .filter(|number| number.is_whole)
            .map(|number| number.value)
            .collect()
    }

    /// The places between the figures.
    pub fn gaps(&self, length: usize) -> impl Iterator<Item = Range<usize>> {
        let extents = self
            .extents
            .iter()
            .cloned()
            .chain(std::iter::once(length..length));
        extents
            .scan(0, |from, extent| {
                Some(std::mem::replace(from, extent.end.max(*from))..extent.start)
            })
            .filter(|gap| !gap.is_empty())
    }

    fn add_figure(&mut self, text: &str, figure: &Figure<'a>, lexicon: &'a Lexicon) {
        let first = self.groups.len();
        let mut start = figure.digits.start;
        for piece in text[figure.digits.clone()].split_inclusive(|c: char| !c.is_ascii_digit()) {
            let digits = piece.bytes().take_while(u8::is_ascii_digit).count();
            self.groups
                .extend((digits > 0).then_some(start..start + digits));
            start += piece.len();
        }
        let run = first..self.groups.len();
        self.extents.push(
            figure.digits.start
                ..figure
                    .readings
                    .iter()
                    .map(|reading| reading.end)
                    .max()
                    .unwrap_or(figure.digits.end),
        );
        // `1,000` is never just 1: that would hide a lost thousand.
        let is_hollow = figure
            .readings
            .iter()
            .any(|reading| reading.notation == Notation::Grouped)
            && text[figure.digits.clone()].ends_with("000");
        let before = text[..figure.start].trim_end();
        let currency = before
            .strip_suffix(['$', '€', '£'])
            .map(|rest| lexicon.meanings(&before[rest.len()..]));
        let currency = currency.and_then(|meanings| meanings.iter().find_map(Meaning::unit));
        for reading in figure
            .readings
            .iter()
            .filter(|reading| !(is_hollow && reading.notation == Notation::Fraction))
        {
            // Further into a cell, a hyphen before a figure is more often a dash than a sign.
            let value = if figure.start == 0 {
                reading.value
            } else {
                reading.value.abs()
            };
            self.readings.push(Number {
                groups: run.clone(),
                value,
                unit: reading.unit.or(currency),
                is_whole: true,
            });
        }
        let is_opaque = figure.readings.is_empty();
        for from in run.clone().filter(|_| run.len() > 1 || is_opaque) {
            for to in (from + 1
                ..=run.end.min(
                    from + if run.len() > 4 * LONGEST_NUMBER {
                        1
                    } else {
                        LONGEST_NUMBER
                    },
                ))
                .filter(|&to| (from..to) != run || is_opaque)
            {
                let digits = &text[self.groups[from].start..self.groups[to - 1].end];
                // Cutting `1.05` at its point would make it agree with `1.5`.
                if digits.len() > 1 && digits.starts_with('0') && from > first && !is_opaque {
                    continue;
                }
                // A hash or a serial number is too long for a decimal; its ends stand in for it.
                let digits = if to == from + 1 && digits.len() > 28 {
                    &[&digits[..14], &digits[digits.len() - 14..]].concat()
                } else {
                    digits
                };
                let readings = lexicon.readings(numeral(digits), text, self.groups[to - 1].end);
                self.readings
                    .extend(readings.into_iter().map(|reading| Number {
                        groups: from..to,
                        value: reading.value,
                        unit: reading.unit,
                        is_whole: is_opaque && to == from + 1,
                    }));
            }
        }
    }

    fn digits(&self, text: &str, group: usize) -> Option<(u32, usize)> {
        let digits = &text[self.groups.get(group)?.clone()];
        Some((digits.parse().ok()?, digits.len()))
    }

    fn between<'t>(&self, text: &'t str, group: usize) -> Option<&'t str> {
        Some(text[self.groups[group].end..self.groups.get(group + 1)?.start].trim())
    }

    /// Reads `1:00 PM`, `13:00` and `13h00` as the 13.00 that other languages write.
    fn add_time(&mut self, text: &str, first: usize) {
        let Some((hour @ 0..=24, ..=2)) = self.digits(text, first) else {
            return;
        };
        let sixtieths = |group: usize| {
            let is_joined = matches!(self.between(text, group)?, ":" | "h" | "." | "時");
            self.digits(text, group + 1)
                .filter(|&(value, length)| is_joined && value < 60 && length == 2)
                .map(|(value, _)| value)
        };
        let minutes = sixtieths(first);
        let seconds = minutes.and_then(|_| sixtieths(first + 1));
        // Seconds other than zero stay a number of their own.
        let groups =
            first..first + 1 + usize::from(minutes.is_some()) + usize::from(seconds == Some(0));
        let end = self.groups[first + minutes.iter().chain(&seconds).count()].end;
        let half = half_of_day(&text[end..]).or_else(|| {
            text[..self.groups[first].start]
                .trim_end()
                .ends_with("午後")
                .then_some(("pm", 0))
        });
        if minutes.is_none() && half.is_none() {
            return;
        }
        let time = |hour: u32, unit| Number {
            groups: groups.clone(),
            value: Decimal::new((100 * hour + minutes.unwrap_or(0)).into(), 2),
            unit,
            is_whole: true,
        };
        if let Some((half, length)) = half {
            self.extents.push(end..end + length);
            self.readings.retain(|number| number.groups != groups);
            self.readings
                .push(time(hour % 12 + if half == "pm" { 12 } else { 0 }, None));
        }
        self.readings.push(time(hour, half.map(|(half, _)| half)));
    }

    /// `FY18` is 2018.
    fn add_fiscal_year(&mut self, text: &str, group: usize) {
        if let Some((year, 2)) = self
            .digits(text, group)
            .filter(|_| text[..self.groups[group].start].ends_with("FY"))
        {
            self.readings.push(Number {
                groups: group..group + 1,
                value: (2000 + year).into(),
                unit: None,
                is_whole: true,
            });
        }
    }

    /// Each part of a date is a number of its own, and a year of two digits is also the one of four.
    fn add_date(&mut self, text: &str, first: usize) {
        let parts = [0, 1, 2].map(|offset| self.digits(text, first + offset));
        let ([Some(a), Some(b), Some(c)], Some(mark @ ("/" | "-" | "."))) =
            (parts, self.between(text, first))
        else {
            return;
        };
        let is_day_and_month =
            |one: u32, other: u32| (1..=12).contains(&one.min(other)) && one.max(other) <= 31;
        let year_last =
            is_day_and_month(a.0, b.0) && (c.1 == 4 || (c.1 == 2 && (mark != "." || b.1 == 2)));
        if self.between(text, first + 1) == Some(mark)
            && (year_last || (a.1 == 4 && is_day_and_month(b.0, c.0)))
        {
            self.has_date = true;
            let parts = [(0, a.0), (1, b.0), (2, c.0)]
                .into_iter()
                .chain((year_last && c.1 == 2).then_some((2, 2000 + c.0)));
            self.readings.extend(parts.map(|(offset, value)| Number {
                groups: first + offset..first + offset + 1,
                value: value.into(),
                unit: None,
                is_whole: true,
            }));
        }
    }
}

/// `am` or `pm` at the start of a text, however it is dotted and spaced, and its length.
fn half_of_day(text: &str) -> Option<(&'static str, usize)> {
    let rest = text.trim_start();
    let half = if rest.starts_with(['a', 'A']) {
        "am"
    } else {
        rest.starts_with(['p', 'P']).then_some("pm")?
    };
    let after = rest[1..]
        .strip_prefix('.')
        .map_or(&rest[1..], str::trim_start)
        .strip_prefix(['m', 'M'])?;
    (!after.starts_with(char::is_alphabetic)).then_some((half, text.len() - after.len()))
}
