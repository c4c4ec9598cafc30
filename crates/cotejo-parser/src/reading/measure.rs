//! The unit or scale that a label gives to the figures under it.

use std::ops::Range;

use rust_decimal::Decimal;

use super::dictionary::Side;
use super::digits::run_length;
use super::scan::{Found, is_letter, is_spent, is_unspaced, push_new, skip_spaces, word_starts};
use super::suffix::Nouns;
use super::{Dimension, Lexicon, Unit, Word, normalize};

/// No label or caption that gives a unit is longer, in bytes.
const LONGEST_LABEL: usize = 1_000;

/// What a header, a caption or a sub-label says about its figures.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Measure {
    /// The factor on each figure, as for "in thousands".
    pub scale: Option<Decimal>,
    /// The unit of each figure that has none of its own.
    pub unit: Option<Unit>,
    /// Where the [normalized](normalize) label says so, with any "in" but no brackets. Readings of
    /// the same words have the same place.
    pub place: Range<usize>,
}

impl Lexicon {
    /// Every unit and scale that a label or a caption mentions, in order: "Memory (GiB)", "Sizes in
    /// GB", "Requests per second". A counted noun is one only if it is set off, as in "Size (tokens)".
    pub fn measures(&self, label: &str) -> Vec<Measure> {
        let label = normalize(label);
        let mut measures: Vec<Measure> = Vec::new();
        if label.len() > LONGEST_LABEL {
            return measures;
        }

        for start in word_starts(&label) {
            if measures.last().is_some_and(|last| start < last.place.end) {
                continue;
            }
            let (before, text) = label.split_at(start);
            let mut found = self.measures_at(text);
            found.retain(|found| {
                self.is_meant(before, &text[..text.len() - found.rest.len()], found)
            });

            let shortest_rest = found.iter().map(|found| found.rest.len()).min();
            for Found { value, rest } in found {
                if Some(rest.len()) == shortest_rest {
                    push_new(
                        &mut measures,
                        Measure {
                            place: start..label.len() - rest.len(),
                            ..value
                        },
                    );
                }
            }
        }
        measures
    }

    /// Every reading of a whole text as a unit or a scale: `GB`, "in thousands", `(PTUs)`.
    pub fn whole_measures(&self, text: &str) -> Vec<Measure> {
        let text = normalize(text);
        let inner = text
            .trim()
            .trim_start_matches(['(', '['])
            .trim_end_matches([')', ']'])
            .trim();

        let mut measures = Vec::new();
        for found in self.measures_at(inner) {
            if is_spent(found.rest) {
                push_new(
                    &mut measures,
                    Measure {
                        place: 0..text.len(),
                        ..found.value
                    },
                );
            }
        }
        measures
    }

    /// Each way in which a text starts with "in thousands of dollars", or with a part of that.
    fn measures_at<'t>(&self, text: &'t str) -> Vec<Found<'t, Measure>> {
        let mut starts = vec![text];
        starts.extend(self.after(text, &Word::In, Side::Before));

        let mut scaled = Vec::new();
        for start in starts {
            scaled.push(Found::new(Measure::default(), start));
            scaled.extend(self.label_scales_at(start, None));

            // The currency may come first: `$M`, "USD millions".
            for found in self.words_at(start, Some(Side::Before)) {
                if let Word::Unit(unit) = found.value {
                    scaled.extend(self.label_scales_at(found.rest, Some(unit)));
                }
            }
        }

        let mut measures = Vec::new();
        for Found {
            value: measure,
            rest,
        } in scaled
        {
            for unit in self.units_at(rest, Nouns::Counted) {
                let own = measure
                    .unit
                    .as_ref()
                    .map_or_else(|| unit.value.clone(), |own| own.or(&unit.value));
                let measure = Measure {
                    unit: Some(own).filter(|unit| *unit != Unit::default()),
                    ..measure.clone()
                };
                if measure != Measure::default() {
                    measures.push(Found::new(measure, unit.rest));
                }
            }
        }
        measures
    }

    /// A scale in words, or in digits as in `×1000` and `'000`.
    fn label_scales_at<'t>(&self, text: &'t str, unit: Option<&Unit>) -> Vec<Found<'t, Measure>> {
        let scales = self.scales_at(text).into_iter();
        let mut scales: Vec<_> = scales
            .map(|found| Found::new(found.value.factor, found.rest))
            .collect();

        let text = skip_spaces(text);
        let after_sign = skip_spaces(text.strip_prefix(['x', '×', '\'', '’']).unwrap_or(text));
        let (run, rest) = after_sign.split_at(run_length(after_sign));
        let digits = run.replace(|c: char| !c.is_ascii_digit(), "");
        let plural = rest.strip_prefix('s');
        let is_marked =
            after_sign.len() < text.len() || plural.is_some() || digits.starts_with('0');
        match digits.strip_prefix('1').unwrap_or(&digits) {
            "000" if is_marked => scales.push(Found::new(1_000.into(), plural.unwrap_or(rest))),
            "000000" if is_marked => {
                scales.push(Found::new(1_000_000.into(), plural.unwrap_or(rest)))
            }
            _ => {}
        }

        let measure = |factor| Measure {
            scale: Some(factor),
            unit: unit.cloned(),
            place: 0..0,
        };
        scales
            .into_iter()
            .map(|found| Found::new(measure(found.value), found.rest))
            .collect()
    }

    /// Whether some words of a label give a measure, and are not just words: "Min nodes" is not in
    /// minutes, "Plan B" not in billions, and "First 30 days" not in days.
    fn is_meant(&self, before: &str, words: &str, found: &Found<Measure>) -> bool {
        const OPENINGS: [char; 6] = ['(', '[', ',', ':', '/', '\n'];
        const CLOSINGS: [char; 7] = [')', ']', ',', ':', '/', ';', '\n'];

        let (before, after) = (before.trim_end_matches(' '), skip_spaces(found.rest));
        if before.ends_with(char::is_numeric)
            || found
                .rest
                .starts_with(|c: char| c.is_ascii_digit() || c == '_')
        {
            return false;
        }
        let is_closed = is_spent(after) || after.starts_with(CLOSINGS);
        let is_set_off = is_closed && (before.is_empty() || before.ends_with(OPENINGS));
        let follows_in = self
            .after(words, &Word::In, Side::Before)
            .iter()
            .any(|rest| !rest.is_empty());
        let is_one_letter = words.chars().filter(|&c| is_letter(c)).count() == 1;

        let Measure { scale, unit, .. } = &found.value;
        let dimension = unit.as_ref().and_then(Unit::dimension);
        let is_rate = unit.as_ref().is_some_and(|unit| {
            unit.per
                .iter()
                .any(|per| matches!(per.term, super::Term::Standard(_)))
                || dimension.is_some() && !unit.per.is_empty()
        });
        let is_unmistakable = matches!(
            dimension,
            Some(
                Dimension::Bytes
                    | Dimension::Bits
                    | Dimension::Frequency
                    | Dimension::Money
                    | Dimension::Percent
            )
        );

        if is_set_off {
            // A label that is one noun or letter names its column.
            let is_all = before.is_empty() && is_spent(after);
            let is_bare_noun = scale.is_none() && dimension.is_none() && !is_rate;
            let is_bound = self
                .lookup(words)
                .any(|word| matches!(word, Word::Bound(_)));
            return !(is_all && (is_bare_noun || is_one_letter || is_bound));
        }
        if words.ends_with(is_unspaced) && !is_closed {
            return false;
        }
        let is_measured = scale.is_some() || dimension.is_some();
        (follows_in && is_measured)
            || is_rate
            || (!is_one_letter && (is_unmistakable || scale.is_some()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(measures: Vec<Measure>) -> String {
        let written = measures.iter().map(|Measure { scale, unit, .. }| {
            let parts = [
                scale.map(|scale| scale.to_string()),
                unit.as_ref().map(Unit::to_string),
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
        });
        written.collect::<Vec<_>>().join("; ")
    }

    #[test]
    fn a_label_gives_its_units_and_scales() {
        let cases = [
            ("en", "Memory (GiB)", "GiB"),
            ("es", "Memoria: GiB", "GiB"),
            ("es", "Almacenamiento temporal (SSD) GiB", "GiB"),
            ("en", "Sizes in GB", "GB"),
            ("en", "Timeout in seconds", "s"),
            ("en", "(in thousands)", "1000"),
            ("en", "Revenue ($M)", "1000000 USD"),
            ("en", "Sales (×1,000)", "1000"),
            ("de", "Umsatz in Mio. Euro", "1000000 EUR"),
            ("en", "Requests per second", "requests/s"),
            ("en", "Price (USD per 1M tokens)", "USD/1000000 tokens"),
            ("ja", "メモリ（GB）", "GB"),
        ];
        for (locale, label, wanted) in cases {
            assert_eq!(
                written(Lexicon::of(locale).measures(label)),
                wanted,
                "{label}"
            );
        }
    }

    #[test]
    fn ordinary_words_give_none() {
        for label in [
            "Min nodes",
            "Min",
            "Plan B",
            "First 30 days",
            "Users",
            "Built in",
            "A",
            "M2",
        ] {
            assert_eq!(written(Lexicon::of("en").measures(label)), "", "{label}");
        }
    }

    #[test]
    fn a_whole_text_may_be_a_measure() {
        let english = Lexicon::of("en");
        assert_eq!(written(english.whole_measures("(tokens)")), "tokens");
        assert_eq!(written(english.whole_measures("thousands")), "1000");
        assert_eq!(written(english.whole_measures("Size in GB")), "");
    }
}
