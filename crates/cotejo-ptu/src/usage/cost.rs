//! What each size costs over the period, against paying by the token.

use cotejo_model::{Code, Decimal, Diagnostic};

use super::{Profile, Rates, Tokens};
use crate::exact::{percent, rounded};

/// Prices are for this many tokens.
const MILLION: Decimal = Decimal::from_parts(1_000_000, 0, 0, false, 0);
const MINUTES_PER_HOUR: Decimal = Decimal::from_parts(60, 0, 0, false, 0);

/// The share of a minute that spills over is a quotient, carried to 28 digits. Costs are first
/// rounded to this many places, so that the last of those digits breaks no tie.
const PLACES: u32 = 9;

/// The user's prices, in any one currency.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prices {
    /// One PTU for one hour.
    pub ptu: Decimal,
    /// A million input tokens.
    pub input: Decimal,
    /// A million output tokens.
    pub output: Decimal,
    /// A million cached input tokens; needed only if the traffic has some.
    pub cached: Option<Decimal>,
}

/// A profile at the user's prices.
#[derive(Clone, Debug)]
pub struct Costs<'a> {
    profile: &'a Profile,
    /// The price of one PTU for one hour.
    hourly: Decimal,
    /// The price of one token of each kind.
    per_token: Rates,
    /// What one more PTU saves by the token while the heaviest `n` minutes are over, for each `n`
    /// up to the minutes that the minimum size leaves over.
    savings: Vec<Decimal>,
}

impl Profile {
    /// Prices the traffic.
    pub fn costs(&self, prices: Prices) -> Result<Costs<'_>, Diagnostic> {
        let has_cached = self.total.cached > 0 || !self.assumed_cache.is_zero();
        if has_cached && prices.cached.is_none() {
            let message = "some of the input is cached, and cached tokens have no price";
            return Err(Diagnostic::error(Code::NoPrice, message).help("give `--cached-price`"));
        }

        let cached = prices.cached.unwrap_or_default();
        let share = self.assumed_cache / Decimal::ONE_HUNDRED;
        let input = prices.input * (Decimal::ONE - share) + cached * share;
        let per_token = Rates {
            input: (input / MILLION).normalize(),
            cached: (cached / MILLION).normalize(),
            output: (prices.output / MILLION).normalize(),
        };

        Ok(Costs {
            profile: self,
            hourly: prices.ptu,
            per_token,
            savings: self.savings(per_token),
        })
    }

    /// What spills over in a minute has that minute's mix of tokens, so a PTU saves the share of
    /// the minute's price that it carries of the minute's load.
    fn savings(&self, per_token: Rates) -> Vec<Decimal> {
        let one_ptu = self.capacity(1);
        let over_the_minimum = self.minutes_over(self.capacity(self.terms.minimum));

        let mut saving = Decimal::ZERO;
        let mut savings = vec![saving];
        for &tokens in over_the_minimum.iter().rev() {
            saving += per_token.of(tokens) * (one_ptu / self.weights.of(tokens));
            savings.push(saving);
        }
        savings
    }
}

impl Costs<'_> {
    /// The cost of a valid size and of what spills over, to the cent. Zero PTUs is paying by the
    /// token.
    pub fn of(&self, ptu: u64) -> Decimal {
        rounded(self.precise(ptu), 2)
    }

    /// The size that costs least, or zero if paying by the token does. A tie goes to the smaller.
    pub fn cheapest(&self) -> u64 {
        let terms = self.profile.terms;
        let above = self.profile.size_for(self.best_capacity());
        let below = above.saturating_sub(terms.increment).max(terms.minimum);

        let sizes = [0, below, above].into_iter();
        sizes
            .min_by_key(|&ptu| self.precise(ptu))
            .unwrap_or_default()
    }

    /// The utilization at which a PTU costs the same as its tokens would, at this traffic's mix,
    /// as a percentage. Above 100, no utilization pays. `None` if the tokens or their load are nil.
    pub fn break_even(&self) -> Option<Decimal> {
        let total = self.profile.total;
        let load = self.profile.weights.of(total);
        let per_normalized_token = self.per_token.of(total).checked_div(load)?;

        let full_hour = self.profile.capacity(1) * MINUTES_PER_HOUR;
        let by_the_token = per_normalized_token.checked_mul(full_hour)?;
        if by_the_token.is_zero() {
            return None;
        }
        Some(percent(self.hourly, by_the_token))
    }

    fn precise(&self, ptu: u64) -> Decimal {
        if ptu == 0 {
            return rounded(self.per_token.of(self.profile.total), PLACES);
        }

        let ptu = ptu.max(self.profile.terms.minimum);
        let over = self.profile.minutes_over(self.profile.capacity(ptu));
        let saved = self.savings[over.len()] * Decimal::from(ptu);
        let spilled = self.per_token.of(Tokens::sum(over)) - saved;
        rounded(self.rent(ptu).saturating_add(spilled), PLACES)
    }

    /// The price of some PTUs for the whole period.
    fn rent(&self, ptu: u64) -> Decimal {
        let minutes = Decimal::from(self.profile.minutes.len());
        (self.hourly * minutes).saturating_mul(ptu.into()) / MINUTES_PER_HOUR
    }

    /// The capacity that would cost least if PTUs came in any fraction above the minimum.
    ///
    /// One more PTU always costs the same, and saves more the more minutes are over. So the best
    /// capacity is the load at which, from the peak down, the saving first outweighs the cost. The
    /// best size is then the one above or below.
    fn best_capacity(&self) -> Decimal {
        let profile = self.profile;
        let cost = rounded(self.rent(1), PLACES);
        let is_outweighed = |saving: &Decimal| rounded(*saving, PLACES) <= cost;

        let minutes_over = self.savings.partition_point(is_outweighed);
        if minutes_over == self.savings.len() {
            return profile.capacity(profile.terms.minimum);
        }
        let lightest_over = profile.minutes[profile.minutes.len() - minutes_over];
        profile.weights.of(lightest_over)
    }
}

#[cfg(test)]
mod tests {
    use super::super::profile::tests::{profile, usage};
    use super::super::{Tokens, Usage};
    use super::*;
    use crate::Workload;
    use crate::testing::number;

    fn prices(ptu: &str) -> Prices {
        Prices {
            ptu: number(ptu),
            input: 3.into(),
            output: 24.into(),
            cached: None,
        }
    }

    #[test]
    fn a_size_costs_its_rent_and_its_spillover() {
        // A PTU-minute is 3,400 normalized tokens, or 0.0102 by the token.
        let profile = profile("gpt-5.2", Workload::default(), usage());
        let costs = profile.costs(prices("0.2")).unwrap();
        assert_eq!(costs.of(0), number("23.97"));
        assert_eq!(costs.of(20), number("10.24"));
        assert_eq!(costs.of(100), number("33.33"));
        assert_eq!(costs.break_even(), Some(number("32.7")));
    }

    #[test]
    fn the_cheapest_size_is_the_one_that_trying_all_would_find() {
        let minute = |n: u64| Tokens {
            input: n * 7919 % 400_000,
            cached: 0,
            output: n * 104_729 % 9000,
        };
        let usage = Usage {
            minutes: (0..200).map(minute).collect(),
            ..usage()
        };
        let profile = profile("gpt-5.2", Workload::default(), usage);

        for price in ["0", "0.01", "0.1", "0.3", "0.55", "0.6", "0.7", "5"] {
            let prices = Prices {
                output: 30.into(),
                ..prices(price)
            };
            let costs = profile.costs(prices).unwrap();
            let sizes = [0].into_iter().chain((15..=200).step_by(5));
            let best = sizes.min_by_key(|&ptu| costs.precise(ptu));
            assert_eq!(Some(costs.cheapest()), best, "{price}");
        }
    }

    #[test]
    fn cached_tokens_need_their_price() {
        let half_cached = Workload {
            cache: 50.into(),
            ..Workload::default()
        };
        let profile = profile("gpt-5.2", half_cached, usage());
        assert_eq!(profile.costs(prices("1")).unwrap_err().code, Code::NoPrice);

        let priced = Prices {
            cached: Some(1.into()),
            ..prices("1")
        };
        assert_eq!(profile.costs(priced).unwrap().of(0), number("17.86"));
    }
}
