//! Adds up a file's figures by the minute, whatever its format and the order of its rows.

use std::collections::{BTreeSet, VecDeque};

use cotejo_model::text::{clip, quote, some_of};
use cotejo_model::{Code, Diagnostic};

use super::{HOW_TO_EXPORT, Minute, Tokens, Usage, refusal};
use crate::sizing::MOST_TPM;

/// The longest period. It bounds memory, and catches a row with a wrong year.
const MOST_DAYS: i64 = 2 * 366;
/// How many of a file's deployments are kept to be listed.
const MOST_DEPLOYMENTS: usize = 50;

/// What a figure counts. Azure has two names for input and two for output, and one resource may
/// report the same tokens under both, so each is added up apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "they are Azure's names")]
pub(super) enum Metric {
    ProcessedPromptTokens,
    InputTokens,
    GeneratedTokens,
    OutputTokens,
    CachedTokens,
}

impl Metric {
    const COUNT: usize = 5;
    const INPUT: [Self; 2] = [Self::ProcessedPromptTokens, Self::InputTokens];
    const OUTPUT: [Self; 2] = [Self::GeneratedTokens, Self::OutputTokens];

    /// The metric of a name or a column's header, in any case and with any separators.
    pub fn named(name: &[u8]) -> Option<Self> {
        let names = [
            ("processedprompttokens", Self::ProcessedPromptTokens),
            ("prompttokens", Self::ProcessedPromptTokens),
            ("inputtokens", Self::InputTokens),
            ("generatedtokens", Self::GeneratedTokens),
            ("completiontokens", Self::GeneratedTokens),
            ("outputtokens", Self::OutputTokens),
            ("cachedtokens", Self::CachedTokens),
            ("cachedinputtokens", Self::CachedTokens),
        ];
        let (_, metric) = names.iter().find(|(known, _)| spells(name, known))?;
        Some(*metric)
    }

    pub fn is_input(self) -> bool {
        Self::INPUT.contains(&self)
    }

    pub fn is_output(self) -> bool {
        Self::OUTPUT.contains(&self)
    }
}

/// Whether the letters and digits of a text, in lower case, are `word`.
pub(super) fn spells(text: &[u8], word: &str) -> bool {
    let letters = text.iter().filter(|byte| byte.is_ascii_alphanumeric());
    letters.map(u8::to_ascii_lowercase).eq(word.bytes())
}

/// The figures read so far.
#[derive(Default)]
pub(super) struct Tally<'a> {
    /// The deployment that the user chose.
    chosen: Option<&'a str>,
    /// The deployments that have tokens, chosen or not.
    deployments: BTreeSet<Vec<u8>>,
    /// Whether the file names each metric, be it with no figures.
    named: [bool; Metric::COUNT],
    first: Minute,
    minutes: VecDeque<[u64; Metric::COUNT]>,
}

impl<'a> Tally<'a> {
    pub fn new(chosen: Option<&'a str>) -> Self {
        Self {
            chosen,
            ..Self::default()
        }
    }

    /// Notes that the file has a metric.
    pub fn expect(&mut self, metric: Metric) {
        self.named[metric as usize] = true;
    }

    /// Adds a figure. Even one of another deployment, or of zero, is part of the period.
    pub fn add(
        &mut self,
        deployment: &[u8],
        minute: Minute,
        metric: Metric,
        tokens: u64,
    ) -> Result<(), String> {
        self.expect(metric);
        let index = self.make_room(minute)?;
        if tokens == 0 {
            return Ok(());
        }

        if self.deployments.len() < MOST_DEPLOYMENTS && !self.deployments.contains(deployment) {
            self.deployments.insert(deployment.into());
        }
        let is_other = |chosen: &str| !deployment.eq_ignore_ascii_case(chosen.as_bytes());
        if self.chosen.is_some_and(is_other) {
            return Ok(());
        }

        let total = &mut self.minutes[index][metric as usize];
        *total = total.saturating_add(tokens);
        if *total > MOST_TPM {
            return Err(format!("{minute} has more than {MOST_TPM} tokens"));
        }
        Ok(())
    }

    /// Stretches the period to hold a minute, and gives that minute's index.
    fn make_room(&mut self, minute: Minute) -> Result<usize, String> {
        if self.minutes.is_empty() {
            self.first = minute;
        }
        let last = self.first.plus(self.minutes.len()).0 - 1;
        if (minute.0 - self.first.0).max(last - minute.0) >= MOST_DAYS * 24 * 60 {
            return Err(format!(
                "{minute} makes the period longer than the limit of two years"
            ));
        }

        while minute < self.first {
            self.minutes.push_front(Default::default());
            self.first.0 -= 1;
        }
        let index = (minute.0 - self.first.0) as usize;
        if index >= self.minutes.len() {
            self.minutes.resize(index + 1, Default::default());
        }
        Ok(index)
    }

    pub fn finish(self, path: &str) -> Result<Usage, Diagnostic> {
        let mut warnings = Vec::new();
        let input = self.choose(path, Metric::INPUT, "input", &mut warnings)?;
        let output = self.choose(path, Metric::OUTPUT, "output", &mut warnings)?;
        self.check_deployments(path)?;

        let mut minutes = Vec::with_capacity(self.minutes.len());
        for (index, totals) in self.minutes.iter().enumerate() {
            let cached = totals[Metric::CachedTokens as usize];
            let Some(uncached) = totals[input as usize].checked_sub(cached) else {
                let minute = self.first.plus(index);
                let problem = format!("has more cached tokens than input tokens at {minute}");
                return Err(refusal(path, &problem).help("count cached tokens as input too"));
            };
            minutes.push(Tokens {
                input: uncached,
                cached,
                output: totals[output as usize],
            });
        }

        Ok(Usage {
            from: self.first,
            minutes,
            has_cache_figure: self.named[Metric::CachedTokens as usize],
            warnings,
        })
    }

    /// Chooses between the two names of input or of output: the one that counts more.
    fn choose(
        &self,
        path: &str,
        names: [Metric; 2],
        side: &str,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Metric, Diagnostic> {
        if !names.iter().any(|&metric| self.named[metric as usize]) {
            let [one, other] = names;
            let problem = format!("has no {side} tokens: neither {one:?} nor {other:?}");
            return Err(refusal(path, &problem).help(HOW_TO_EXPORT));
        }

        let mut ranked = names;
        ranked.sort_by_cached_key(|&metric| self.total(metric));
        let [lesser, greater] = ranked;
        let (fewer, more) = (self.total(lesser), self.total(greater));

        if more == 0 {
            let message = format!("{path} counts no {side} tokens at all");
            warnings.push(Diagnostic::warning(Code::UsageFile, message).help(HOW_TO_EXPORT));
        } else if fewer != 0 && fewer != more {
            let message = format!(
                "{path} has {more} {greater:?} and {fewer} {lesser:?}; they overlap, so only the \
                 first are counted"
            );
            let help = "if the resource has several models, export one deployment's metrics";
            warnings.push(Diagnostic::warning(Code::UsageFile, message).help(help));
        }
        Ok(greater)
    }

    fn total(&self, metric: Metric) -> u64 {
        let figures = self.minutes.iter().map(|totals| totals[metric as usize]);
        figures.sum()
    }

    /// Refuses a file unless just one deployment's tokens were added up.
    fn check_deployments(&self, path: &str) -> Result<(), Diagnostic> {
        let shown = |name: &Vec<u8>| match name.as_slice() {
            b"" => "one with no name".into(),
            name => format!("`{}`", clip(&String::from_utf8_lossy(name), 200)),
        };
        let names: Vec<String> = self.deployments.iter().map(shown).collect();
        let listed = some_of(&names, 10);
        let is_idle = self.minutes.iter().flatten().all(|&tokens| tokens == 0);

        match self.chosen {
            _ if names.is_empty() => Err(refusal(path, "has no tokens").help(HOW_TO_EXPORT)),
            Some(chosen) if is_idle => {
                let problem = format!("has no tokens of the deployment {}", quote(chosen));
                Err(refusal(path, &problem).help(format!("it has those of {listed}")))
            }
            None if names.len() > 1 => {
                let problem = format!("has several deployments: {listed}");
                Err(refusal(path, &problem).help("say which with `--usage-deployment NAME`"))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Metric::*;
    use super::*;

    fn usage(
        chosen: Option<&str>,
        figures: &[(&str, i64, Metric, u64)],
    ) -> Result<Usage, Diagnostic> {
        let mut tally = Tally::new(chosen);
        tally.expect(OutputTokens);
        for &(deployment, minute, metric, tokens) in figures {
            let name = deployment.as_bytes();
            tally.add(name, Minute(minute), metric, tokens).unwrap();
        }
        tally.finish("usage.csv")
    }

    fn inputs(usage: &Usage) -> Vec<u64> {
        usage.minutes.iter().map(|tokens| tokens.input).collect()
    }

    #[test]
    fn rows_add_up_in_any_order_and_a_minute_without_one_is_idle() {
        let figures = [
            ("", 13, InputTokens, 1),
            ("", 10, InputTokens, 2),
            ("", 13, InputTokens, 4),
        ];
        let usage = usage(None, &figures).unwrap();
        assert_eq!(inputs(&usage), [2, 0, 0, 5]);
        assert_eq!((usage.from, usage.through()), (Minute(10), Minute(13)));
    }

    #[test]
    fn the_two_names_of_input_are_never_added() {
        let figures = [("", 0, InputTokens, 9), ("", 0, ProcessedPromptTokens, 7)];
        let usage = usage(None, &figures).unwrap();
        assert_eq!(inputs(&usage), [9]);
        assert!(usage.warnings[0].message.contains("they overlap"));
    }

    #[test]
    fn one_of_several_deployments_must_be_chosen() {
        let figures = [("a", 0, InputTokens, 1), ("b", 1, InputTokens, 2)];
        let message = |chosen| usage(chosen, &figures).unwrap_err().message;
        assert_eq!(message(None), "usage.csv has several deployments: `a`, `b`");
        assert!(message(Some("c")).ends_with("no tokens of the deployment `c`"));
        assert_eq!(inputs(&usage(Some("B"), &figures).unwrap()), [0, 2]);
    }

    #[test]
    fn a_period_past_the_limit_is_refused_before_room_is_made() {
        let mut tally = Tally::new(None);
        tally.add(b"", Minute(30_000_000), InputTokens, 1).unwrap();
        assert!(tally.add(b"", Minute(0), InputTokens, 1).is_err());
        assert_eq!(tally.minutes.len(), 1);
    }
}
