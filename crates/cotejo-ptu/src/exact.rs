//! Arithmetic that is exact or fails. `Decimal`'s own operators round in silence when digits run out.

use rust_decimal::{Decimal, RoundingStrategy};

pub(crate) fn product(one: Decimal, other: Decimal) -> Option<Decimal> {
    let (one, other) = (one.normalize(), other.normalize());
    Decimal::try_from_i128_with_scale(
        one.mantissa().checked_mul(other.mantissa())?,
        one.scale() + other.scale(),
    )
    .ok()
}

pub(crate) fn sum(one: Decimal, other: Decimal) -> Option<Decimal> {
    let (one, other, scale) = aligned(one, other)?;
    Decimal::try_from_i128_with_scale(one.checked_add(other)?, scale).ok()
}

/// The whole quotient, and whether anything is left over.
pub(crate) fn quotient(dividend: Decimal, divisor: Decimal) -> Option<(u64, bool)> {
    let (dividend, divisor, _) = aligned(dividend, divisor)?;
    Some((
        dividend.checked_div(divisor)?.try_into().ok()?,
        dividend % divisor != 0,
    ))
}

/// Rounds for display, as people do: a half goes up.
pub(crate) fn rounded(number: Decimal, places: u32) -> Decimal {
    number.round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero)
}

fn aligned(one: Decimal, other: Decimal) -> Option<(i128, i128, u32)> {
    let (one, other) = (one.normalize(), other.normalize());
    let scale = one.scale().max(other.scale());
    let at_scale = |number: Decimal| {
        number
            .mantissa()
            .checked_mul(10_i128.pow(scale - number.scale()))
    };
    Some((at_scale(one)?, at_scale(other)?, scale))
}
