//! The load that measured traffic puts on a model, and what each size makes of it.

use cotejo_model::{Code, Decimal, Diagnostic};

use super::{Tokens, Usage};
use crate::exact::percent;
use crate::request::Request;
use crate::sizing::{MOST_TPM, raw_ptu, too_large};
use crate::{Context, Deployment, Offer, Terms, Workload};

/// With rates of at most this many places, any load up to `MOST_TPM` fits a `Decimal` exactly.
const MOST_PLACES: u32 = 16;

/// What one token of each kind counts as: in normalized tokens, or in money.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rates {
    /// Input that is not known to come from the cache.
    pub input: Decimal,
    /// Input read from the cache.
    pub cached: Decimal,
    /// Output.
    pub output: Decimal,
}

impl Rates {
    pub(super) fn of(self, tokens: Tokens) -> Decimal {
        let part = |rate: Decimal, tokens: u64| rate.saturating_mul(tokens.into());
        part(self.input, tokens.input)
            .saturating_add(part(self.cached, tokens.cached))
            .saturating_add(part(self.output, tokens.output))
    }

    /// [`Rates::of`] in whole units of the last decimal place, which sort several times as fast.
    fn sort_key(self) -> impl Fn(&Tokens) -> u128 {
        let [input, cached, output] = [self.input, self.cached, self.output].map(|rate| {
            let factor = 10_u128.pow(MOST_PLACES - rate.scale());
            rate.mantissa().unsigned_abs().saturating_mul(factor)
        });

        move |tokens| {
            let part = |rate: u128, tokens: u64| rate.saturating_mul(tokens.into());
            part(input, tokens.input)
                .saturating_add(part(cached, tokens.cached))
                .saturating_add(part(output, tokens.output))
        }
    }
}

/// The load of each minute of a period.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The terms of the deployment.
    pub terms: Terms,
    /// The weights that turned tokens into load. One that the traffic did not need is zero.
    pub weights: Rates,
    /// What the user should know before they buy.
    pub warnings: Vec<Diagnostic>,
    /// Each minute's tokens, from the lightest load to the heaviest.
    pub(super) minutes: Vec<Tokens>,
    /// The tokens of the whole period.
    pub(super) total: Tokens,
    /// The percentage of the input that the user says is cached, though the file does not.
    pub(super) assumed_cache: Decimal,
}

/// How one size does over the period. Shares are percentages, to one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    /// The size.
    pub ptu: u64,
    /// The share of its capacity that is used.
    pub utilization: Decimal,
    /// The share of the load that it cannot carry.
    pub spillover: Decimal,
    /// The minutes in which something spills over.
    pub minutes_over: usize,
}

impl Offer<'_> {
    /// Weighs measured traffic. `workload` gives the user's weights, shares and context; its
    /// counts of tokens are not used.
    pub fn profile(
        &self,
        deployment: Deployment,
        workload: &Workload,
        usage: Usage,
    ) -> Result<Profile, Diagnostic> {
        workload.check()?;
        let terms = self.terms(deployment)?;
        self.check_measurable(workload, &usage)?;

        let total = usage.total();
        let weights = self.rates(workload, total)?;
        let mut warnings = self.assumptions(workload, &usage);
        warnings.extend(usage.warnings);
        warnings.extend(self.cautions(terms));

        let mut minutes = usage.minutes;
        minutes.sort_unstable_by_key(weights.sort_key());
        let profile = Profile {
            terms,
            weights,
            warnings,
            minutes,
            total,
            assumed_cache: workload.cache,
        };

        if profile.load_at(Decimal::ONE_HUNDRED) > MOST_TPM.into() {
            return Err(too_large());
        }
        Ok(profile)
    }

    fn check_measurable(&self, workload: &Workload, usage: &Usage) -> Result<(), Diagnostic> {
        if self.is_image_model() {
            let message = format!(
                "{} is an image model, and usage does not tell image tokens from text",
                self.name()
            );
            return Err(Diagnostic::error(Code::ImageModel, message)
                .help("size it with `--rpm`, `--prompt`, `--image-input` and `--image-output`"));
        }

        if usage.has_cache_figure && !workload.cache.is_zero() {
            let message = "the file counts cached tokens, so a share of them cannot be given too";
            return Err(Diagnostic::error(Code::Workload, message).help("leave out `--cache`"));
        }
        Ok(())
    }

    /// The weight of each kind of token that the traffic has: that of a request of one such token.
    fn rates(&self, workload: &Workload, total: Tokens) -> Result<Rates, Diagnostic> {
        let context = workload.context.unwrap_or(Context::Short);
        let one_if_any = |tokens: u64| Decimal::from(tokens.min(1));
        let rate = |request: Workload| {
            let rate = Request::weigh(self, &request, context)?.normalized;
            if rate.scale() > MOST_PLACES {
                return Err(too_large());
            }
            Ok(rate)
        };
        let empty = Workload {
            prompt: Decimal::ZERO,
            response: Decimal::ZERO,
            image_input: Decimal::ZERO,
            image_output: Decimal::ZERO,
            ..*workload
        };

        Ok(Rates {
            input: rate(Workload {
                prompt: one_if_any(total.input),
                ..empty
            })?,
            cached: rate(Workload {
                prompt: one_if_any(total.cached),
                cache: Decimal::ONE_HUNDRED,
                cache_write: Decimal::ZERO,
                ..empty
            })?,
            output: rate(Workload {
                response: one_if_any(total.output),
                ..empty
            })?,
        })
    }

    /// A warning for each thing that neither the file nor the user says.
    fn assumptions(&self, workload: &Workload, usage: &Usage) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();

        if !usage.has_cache_figure && workload.cache.is_zero() {
            let message = "the file has no figure for cached tokens, so none are assumed";
            let help = "if you know the share of the input that is cached, give `--cache`";
            warnings.push(Diagnostic::warning(Code::NoCacheFigure, message).help(help));
        }
        if self.is_weighted() && workload.context.is_none() {
            let message = format!(
                "long context weighs more on {}, and all of this traffic is taken to be short",
                self.name()
            );
            let help = "say which applies with `--context short` or `--context long`";
            warnings.push(Diagnostic::warning(Code::LongContext, message).help(help));
        }
        warnings
    }
}

impl Profile {
    /// The least load, in normalized TPM, that this percentage of the minutes does not pass.
    pub fn load_at(&self, percentile: Decimal) -> Decimal {
        let count = Decimal::from(self.minutes.len());
        let rank = (percentile * count / Decimal::ONE_HUNDRED).ceil();
        let rank = usize::try_from(rank).unwrap_or_default();

        match self.minutes[..rank.min(self.minutes.len())].last() {
            Some(&tokens) => self.weights.of(tokens).normalize(),
            None => Decimal::ZERO,
        }
    }

    /// That load in PTUs, to two places.
    pub fn raw_ptu_at(&self, percentile: Decimal) -> Decimal {
        raw_ptu(self.load_at(percentile), self.terms)
    }

    /// The size that carries this percentage of the minutes in full.
    pub fn size_at(&self, percentile: Decimal) -> u64 {
        self.size_for(self.load_at(percentile))
    }

    /// How a size does. Zero PTUs is paying by the token alone.
    pub fn fit(&self, ptu: u64) -> Fit {
        let capacity = self.capacity(ptu);
        let over = self.minutes_over(capacity);

        let load = self.weights.of(self.total);
        let spilled = self.weights.of(Tokens::sum(over)) - capacity * Decimal::from(over.len());
        let available = capacity.saturating_mul(self.minutes.len().into());
        Fit {
            ptu,
            utilization: percent(load - spilled, available),
            spillover: percent(spilled, load),
            minutes_over: over.len(),
        }
    }

    pub(super) fn size_for(&self, load: Decimal) -> u64 {
        // No load is past `MOST_TPM`, so a size can only fail on absurd terms.
        self.terms.size_for(load).unwrap_or(self.terms.minimum)
    }

    pub(super) fn capacity(&self, ptu: u64) -> Decimal {
        self.terms.capacity(ptu).unwrap_or(Decimal::MAX)
    }

    /// The minutes whose load is above a capacity.
    pub(super) fn minutes_over(&self, capacity: Decimal) -> &[Tokens] {
        let is_carried = |tokens: &Tokens| self.weights.of(*tokens) <= capacity;
        &self.minutes[self.minutes.partition_point(is_carried)..]
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::testing::{number, offer};
    use crate::usage::Minute;

    /// On gpt-5.2, one minute takes 100 PTUs, nine take 50, and ninety take 20.
    pub fn usage() -> Usage {
        let sizes = [100].into_iter().chain([50; 9]).chain([20; 90]);
        let minute = |ptu: u64| Tokens {
            input: 2600 * ptu,
            cached: 0,
            output: 100 * ptu,
        };
        Usage {
            from: Minute::default(),
            minutes: sizes.map(minute).collect(),
            has_cache_figure: false,
            warnings: Vec::new(),
        }
    }

    pub fn profile(model: &str, workload: Workload, usage: Usage) -> Profile {
        let profile = offer(model).profile(Deployment::Global, &workload, usage);
        profile.unwrap()
    }

    #[test]
    fn a_percentile_is_the_least_size_that_carries_that_many_minutes() {
        let profile = profile("gpt-5.2", Workload::default(), usage());
        let percentiles = ["0", "50", "90", "90.1", "99", "99.01", "100"];
        let sizes = percentiles.map(|percentile| profile.size_at(number(percentile)));
        assert_eq!(sizes, [15, 20, 20, 50, 50, 100, 100]);
    }

    #[test]
    fn a_size_uses_some_capacity_and_spills_the_rest_of_the_load() {
        // The load is 2,350 PTU-minutes, of which 50 are above 50 PTUs.
        let fit = profile("gpt-5.2", Workload::default(), usage()).fit(50);
        assert_eq!(fit.utilization, number("46"));
        assert_eq!(fit.spillover, number("2.1"));
        assert_eq!(fit.minutes_over, 1);
    }

    #[test]
    fn what_is_assumed_is_said() {
        let codes = |workload| {
            let warnings = profile("gpt-6-sol", workload, usage()).warnings;
            Vec::from_iter(warnings.iter().map(|warning| warning.code))
        };
        assert_eq!(
            codes(Workload::default()),
            [Code::NoCacheFigure, Code::LongContext]
        );

        let told = Workload {
            cache: 50.into(),
            context: Some(Context::Short),
            ..Workload::default()
        };
        assert_eq!(codes(told), []);
        assert_eq!(
            profile("gpt-6-sol", told, usage()).weights.input,
            number("0.55")
        );
    }

    #[test]
    fn a_missing_weight_is_refused_as_in_any_sizing() {
        let refusal = |model| {
            let profile = offer(model).profile(Deployment::Global, &Workload::default(), usage());
            profile.unwrap_err().code
        };
        assert_eq!(refusal("FW-Kimi-K3"), Code::UnknownWeight);
        assert_eq!(refusal("gpt-image-2"), Code::ImageModel);
    }
}
