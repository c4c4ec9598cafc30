//! Arithmetic that is exact or fails. `Decimal`'s own operators round in silence when digits run
//! out.

use rust_decimal::{Decimal, RoundingStrategy};

/// The result of dividing into whole parts.
pub(crate) struct Quotient {
    pub whole: u64,
    pub has_remainder: bool,
}

pub(crate) fn product(one: Decimal, other: Decimal) -> Option<Decimal> {
    let (one, other) = (one.normalize(), other.normalize());
    let mantissa = one.mantissa().checked_mul(other.mantissa())?;
    Decimal::try_from_i128_with_scale(mantissa, one.scale() + other.scale()).ok()
}

pub(crate) fn sum(one: Decimal, other: Decimal) -> Option<Decimal> {
    let scale = common_scale(one, other);
    let mantissa = mantissa_at(one, scale)?.checked_add(mantissa_at(other, scale)?)?;
    Decimal::try_from_i128_with_scale(mantissa, scale).ok()
}

pub(crate) fn quotient(dividend: Decimal, divisor: Decimal) -> Option<Quotient> {
    let scale = common_scale(dividend, divisor);
    let dividend = mantissa_at(dividend, scale)?;
    let divisor = mantissa_at(divisor, scale)?;

    Some(Quotient {
        whole: dividend.checked_div(divisor)?.try_into().ok()?,
        has_remainder: dividend % divisor != 0,
    })
}

/// Rounds for display, as people do: a half goes up.
pub(crate) fn rounded(number: Decimal, places: u32) -> Decimal {
    number.round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero)
}

/// What percentage of `whole` a `part` is, to one place; zero if there is no whole.
pub(crate) fn percent(part: Decimal, whole: Decimal) -> Decimal {
    let share = part.checked_div(whole).unwrap_or_default();
    rounded(share.saturating_mul(Decimal::ONE_HUNDRED), 1)
}

fn common_scale(one: Decimal, other: Decimal) -> u32 {
    one.normalize().scale().max(other.normalize().scale())
}

fn mantissa_at(number: Decimal, scale: u32) -> Option<i128> {
    let number = number.normalize();
    let factor = 10_i128.pow(scale - number.scale());
    number.mantissa().checked_mul(factor)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::number;

    #[test]
    fn a_result_that_does_not_fit_is_none_and_never_rounded() {
        let fine = number("0.123456789012345678");
        assert_eq!(product(fine, fine), None);
        assert_eq!(sum(number("100000000000000000000"), fine), None);
    }

    #[test]
    fn the_smallest_remainder_is_seen() {
        let exact = quotient(number("17000"), number("3400")).unwrap();
        assert_eq!((exact.whole, exact.has_remainder), (5, false));

        let over = quotient(number("17000.000000000001"), number("3400")).unwrap();
        assert_eq!((over.whole, over.has_remainder), (5, true));
    }
}
