//! Times, dates in digits and fiscal years among the numbers of a cell.

use std::ops::Range;

use cotejo_model::Decimal;
use cotejo_parser::{Lexicon, Word, is_letter};

use super::numbers::{Number, Numbers};

/// A group of digits, as a number.
#[derive(Clone, Copy)]
struct Digits {
    value: u32,
    length: usize,
}

/// Words that put a time before or after noon.
struct HalfOfDay {
    is_afternoon: bool,
    place: Range<usize>,
}

impl Numbers {
    pub(super) fn add_times_and_dates(&mut self, text: &str, lexicon: &Lexicon) {
        for first in 0..self.groups.len() {
            self.add_time(text, first, lexicon);
            self.add_date(text, first);
            self.add_fiscal_year(text, first);
        }
    }

    fn digits(&self, text: &str, group: usize) -> Option<Digits> {
        let digits = &text[self.groups.get(group)?.clone()];
        Some(Digits {
            value: digits.parse().ok()?,
            length: digits.len(),
        })
    }

    /// The text between a group and the next.
    fn after<'t>(&self, text: &'t str, group: usize) -> Option<&'t str> {
        Some(text[self.groups[group].end..self.groups.get(group + 1)?.start].trim())
    }

    fn add_plain(&mut self, groups: Range<usize>, value: Decimal) {
        self.readings.push(Number {
            groups,
            value,
            is_whole: true,
            ..Number::default()
        });
    }

    /// The minutes or seconds that follow a group.
    fn sixtieths(&self, text: &str, group: usize) -> Option<u32> {
        let is_joined = matches!(self.after(text, group)?, ":" | "h" | "." | "時" | "시");
        let Digits { value, length } = self.digits(text, group + 1)?;
        (is_joined && value < 60 && length == 2).then_some(value)
    }

    /// Reads `1:00 PM`, `13:00` and `13h00` as the 13.00 that other languages write.
    fn add_time(&mut self, text: &str, first: usize, lexicon: &Lexicon) {
        let Some(Digits {
            value: hour @ 0..=24,
            length: ..=2,
        }) = self.digits(text, first)
        else {
            return;
        };
        if first > 0 && self.after(text, first - 1) == Some(":") {
            return;
        }
        let minutes = self.sixtieths(text, first);
        let seconds = minutes.and_then(|_| self.sixtieths(text, first + 1));

        let last = first + minutes.iter().chain(&seconds).count();
        let place = self.groups[first].start..self.groups[last].end;
        let half = (hour <= 12)
            .then(|| half_of_day(text, &place, lexicon))
            .flatten();
        if minutes.is_none() && half.is_none() {
            return;
        }

        // Seconds other than zero stay a number of their own.
        let groups = first..last + 1 - usize::from(seconds.is_some_and(|seconds| seconds > 0));
        let time = |hour: u32| Decimal::new((100 * hour + minutes.unwrap_or(0)).into(), 2);
        let Some(half) = half else {
            self.add_plain(groups, time(hour));
            return;
        };

        // Else `1:00 PM` would agree with `1:00 AM`, part by part.
        if minutes.is_some() || lexicon.is_english() {
            self.readings
                .retain(|number| !groups.contains(&number.groups.start));
        }
        self.extents.push(half.place);
        self.add_plain(
            groups,
            time(hour % 12 + if half.is_afternoon { 12 } else { 0 }),
        );
    }

    /// `FY18` is 2018.
    fn add_fiscal_year(&mut self, text: &str, group: usize) {
        if text[..self.groups[group].start].ends_with("FY")
            && let Some(Digits { value, length: 2 }) = self.digits(text, group)
        {
            self.add_plain(group..group + 1, (2000 + value).into());
        }
    }

    /// Each part of a date is a number of its own, and a year of two digits is also that of four.
    fn add_date(&mut self, text: &str, first: usize) {
        let Some(mark @ ("/" | "-" | ".")) = self.after(text, first) else {
            return;
        };
        let [Some(a), Some(b), Some(c)] = [0, 1, 2].map(|n| self.digits(text, first + n)) else {
            return;
        };

        let are_day_and_month = |one: Digits, other: Digits| {
            (1..=12).contains(&one.value.min(other.value)) && one.value.max(other.value) <= 31
        };
        // `1.2.20` is more likely a version.
        let has_short_year = c.length == 2 && (mark != "." || b.length == 2);
        let is_year_last = are_day_and_month(a, b) && (c.length == 4 || has_short_year);
        let is_year_first = a.length == 4 && are_day_and_month(b, c);
        if self.after(text, first + 1) != Some(mark) || !(is_year_last || is_year_first) {
            return;
        }

        self.has_date = true;
        for (group, part) in (first..).zip([a, b, c]) {
            self.add_plain(group..group + 1, part.value.into());
        }
        if is_year_last && has_short_year {
            self.add_plain(first + 2..first + 3, (2000 + c.value).into());
        }
    }
}

/// The "PM" after a time, or the 午後 before it.
fn half_of_day(text: &str, time: &Range<usize>, lexicon: &Lexicon) -> Option<HalfOfDay> {
    let meaning = |place: Range<usize>| {
        let is_afternoon = lexicon
            .lookup(&text[place.clone()])
            .find_map(|word| match word {
                Word::Am => Some(false),
                Word::Pm => Some(true),
                _ => None,
            })?;
        Some(HalfOfDay {
            is_afternoon,
            place,
        })
    };

    let before = text[..time.start].trim_end();
    if before.ends_with(|c: char| !c.is_ascii() && is_letter(c)) {
        let start = before.char_indices().nth_back(1).map_or(0, |(at, _)| at);
        if let Some(half) = meaning(start..before.len()) {
            return Some(half);
        }
    }

    // It may be dotted and spaced, as in `p. m.`
    let after = text[time.end..].trim_start();
    let start = text.len() - after.len();
    let word_length = |text: &str| text.find(|c| !is_letter(c)).unwrap_or(text.len());
    let first = word_length(after);
    let end = match after[first..].strip_prefix('.').map(str::trim_start) {
        Some(second) if after[..first].chars().count() == 1 => {
            text.len() - second.len() + word_length(second)
        }
        _ => start + first,
    };
    (first > 0).then(|| meaning(start..end)).flatten()
}
