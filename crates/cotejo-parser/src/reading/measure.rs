//! The unit or scale that a label gives to the figures under it.

use std::ops::Range;

use rust_decimal::Decimal;

use super::dictionary::Side;
use super::digits::{is_space, run_length};
use super::quantity::Scale;
use super::scan::{Found, is_letter, is_spent, is_unspaced, push_new, skip_spaces, word_starts};
use super::suffix::Nouns;
use super::{Dimension, Lexicon, Mention, Scaled, Unit, Word, normalize};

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
    /// GB", "Requests per second". A counted noun is one only in brackets, as in "Size (tokens)".
    pub fn measures(&self, label: &str) -> Vec<Measure> {
        let label = normalize(label);
        let mut measures: Vec<Measure> = Vec::new();
        if label.len() > LONGEST_LABEL {
            return measures;
        }

        let figures = self.figures_in(&label);
        for start in word_starts(&label) {
            // The `GB` of "up to 2 million GB" is that figure's own.
            let is_in_figure =
                |figure: &Mention| figure.digits.start < start && start < figure.extent.end;
            if measures.last().is_some_and(|last| start < last.place.end)
                || figures.iter().any(is_in_figure)
            {
                continue;
            }
            let (before, text) = label.split_at(start);
            let mut found = self.measures_at(text);
            found.retain(|found| {
                let (text, after) = text.split_at(text.len() - found.rest.len());
                self.is_meant(
                    &found.value,
                    InLabel {
                        before,
                        text,
                        after,
                    },
                )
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

    /// Each scale that a text starts with, in words or in digits.
    fn label_scales_at<'t>(&self, text: &'t str, unit: Option<&Unit>) -> Vec<Found<'t, Measure>> {
        let scales = self
            .scales_at(text)
            .into_iter()
            .chain(scale_in_digits(text));
        let measures = scales.map(|Found { value: scale, rest }| {
            let measure = Measure {
                scale: Some(scale.factor),

                unit: unit.cloned(),
                ..Measure::default()
            };
            Found::new(measure, rest)
        });
        measures.collect()
    }

    /// Whether some words of a label give a measure, and are not just words: "Min nodes" is not in
    /// minutes, "Plan B" not in billions, and "First 30 days" not in days.
    fn is_meant(&self, measure: &Measure, words: InLabel) -> bool {
        let unit = measure.unit.as_ref();
        let dimension = unit.and_then(Unit::dimension);
        let is_measured = measure.scale.is_some() || dimension.is_some();
        let is_one_letter = words.text.chars().filter(|&c| is_letter(c)).count() == 1;

        if words.belongs_to_figure_or_name() || words.is_plural_ending() {
            return false;
        }
        if let Some(rate) = unit.filter(|unit| !unit.per.is_empty() && !is_measured) {
            return is_plain_rate(rate) && (words.is_closed() || !words.text.contains('/'));
        }
        if !is_measured {
            return words.is_bracketed();
        }

        if words.is_whole_label() {
            // A label that is one letter, or "Min", names its column.
            let is_bound = self
                .lookup(words.text)
                .any(|word| matches!(word, Word::Bound(_)));
            return !is_one_letter && !is_bound;
        }
        if words.is_set_off() {
            // Not the letter of `R/W` or "Plan: B".
            return !is_one_letter || !words.before.trim_end().ends_with(['/', ':']);
        }
        if words.text.ends_with(is_unspaced) && !words.is_closed() {
            return false;
        }

        let rests = self.after(words.text, &Word::In, Side::Before);
        let follows_in = rests
            .iter()
            .any(|rest| rest.trim().len() > 2 || (words.is_closed() && !rest.is_empty()));
        let is_rate = unit.is_some_and(|unit| !unit.per.is_empty());
        let is_scale_word = measure.scale.is_some() && !words.text.contains(char::is_numeric);
        let is_unmistakable = is_scale_word || dimension.is_some_and(is_never_a_word);
        follows_in || is_rate || (is_unmistakable && !is_one_letter)
    }
}

/// A scale such as `×1000`, `'000` or `1000s`.
fn scale_in_digits(text: &str) -> Option<Found<'_, Scale>> {
    let text = skip_spaces(text);
    let unsigned = skip_spaces(text.strip_prefix(['x', '×', '\'', '’']).unwrap_or(text));
    let (run, rest) = unsigned.split_at(run_length(unsigned));
    let digits = run.replace(|c: char| !c.is_ascii_digit(), "");

    let factor = match digits.strip_prefix('1').unwrap_or(&digits) {
        "000" => 1_000,
        "000000" => 1_000_000,
        _ => return None,
    };
    let plural = rest.strip_prefix('s');
    let is_marked = unsigned.len() < text.len() || plural.is_some() || digits.starts_with('0');
    let scale = Scale {
        factor: factor.into(),
        by: Scaled::ByWord,
    };
    is_marked.then_some(Found::new(scale, plural.unwrap_or(rest)))
}

/// Whether the units of a dimension have no spelling that is also an ordinary word.
fn is_never_a_word(dimension: Dimension) -> bool {
    use Dimension::{Bits, Bytes, Frequency, Money, Percent};
    matches!(dimension, Bits | Bytes | Frequency | Money | Percent)
}

/// Whether a rate is per time or per amount of data, as `R/W` is not. In `IOPS / Mbit/s`, the slash
/// parts two units.
fn is_plain_rate(rate: &Unit) -> bool {
    use Dimension::{Bits, Bytes, Months, Time};

    let standards = rate.per.iter().filter_map(|per| per.term.standard());
    match standards.collect::<Vec<_>>()[..] {
        [] => false,
        [_, second] if second.name == "s" => false,
        [first, ..] => matches!(first.dimension, Bits | Bytes | Months | Time),
    }
}

/// Some words of a label, and what stands around them.
#[derive(Clone, Copy)]
struct InLabel<'t> {
    before: &'t str,
    text: &'t str,
    after: &'t str,
}

impl InLabel<'_> {
    /// As in "5 GB", `$5` and `byte[]`.
    fn belongs_to_figure_or_name(self) -> bool {
        let before = self
            .before
            .strip_suffix(['.', ',', '\'', '’'])
            .unwrap_or(self.before);
        let is_name = self.after.starts_with('_') || self.after.starts_with("[]");
        is_name
            || before
                .trim_end_matches(is_space)
                .ends_with(char::is_numeric)
            || skip_spaces(self.after).starts_with(|c: char| c.is_ascii_digit())
    }

    /// As in "Column(s)".
    fn is_plural_ending(self) -> bool {
        self.text == "s"
            && self
                .before
                .strip_suffix('(')
                .is_some_and(|word| word.ends_with(is_letter))
    }

    fn is_closed(self) -> bool {
        is_spent(self.after)
            || skip_spaces(self.after).starts_with(['(', ')', ']', ',', ':', '/', ';', '\n'])
    }

    fn is_bracketed(self) -> bool {
        self.before.trim_end().ends_with(['(', '['])
            && self.after.trim_start().starts_with([')', ']'])
    }

    fn is_set_off(self) -> bool {
        let before = self.before.trim_end_matches(' ');
        self.is_closed() && before.ends_with(['(', '[', ',', ':', '/', '\n'])
    }

    fn is_whole_label(self) -> bool {
        self.before.is_empty() && is_spent(self.after)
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
            "Column(s)",
            "R/W",
            "Calls: audio",
            "At 3,000 IOPS",
            "With 100 000 members",
            "Up to 1\u{a0}023\u{a0}GB",
            "byte[]",
            "Model x1000",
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
