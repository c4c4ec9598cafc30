//! The units that have a dimension and an exact factor.

use rust_decimal::Decimal;

use super::Mismatch;

/// What a unit measures. Only units of one dimension are converted into each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "most names say it all")]
pub enum Dimension {
    Bytes,
    /// Apart from bytes, since pages confuse `Mb` and `MB` too often to trust a conversion.
    Bits,
    Time,
    /// Apart from time, since a month has no fixed number of days.
    Months,
    Frequency,
    Length,
    Area,
    Volume,
    Mass,
    Power,
    Energy,
    Voltage,
    Current,
    Temperature,
    Percent,
    /// A multiplier: `1.25×`.
    Times,
    Pixels,
    Money,
}

/// A unit with a dimension.
#[derive(Debug)]
pub struct Standard {
    /// Its usual name.
    pub name: &'static str,
    /// What it measures.
    pub dimension: Dimension,
    size: Size,
}

/// How large a unit is among those of its dimension.
#[derive(Clone, Copy, Debug)]
enum Size {
    Factor(u64),
    /// A power of 1,000 or of 1,024, as the page has it.
    Steps(u32),
    /// No factor leads to another unit.
    Alone,
}

const SECOND: u64 = 1_000_000_000;

static STANDARDS: &[Standard] = {
    use Dimension::*;
    &[
        Standard::new("B", Bytes, 1),
        Standard::stepped("KB", 1),
        Standard::stepped("MB", 2),
        Standard::stepped("GB", 3),
        Standard::stepped("TB", 4),
        Standard::stepped("PB", 5),
        Standard::new("KiB", Bytes, 1 << 10),
        Standard::new("MiB", Bytes, 1 << 20),
        Standard::new("GiB", Bytes, 1 << 30),
        Standard::new("TiB", Bytes, 1 << 40),
        Standard::new("PiB", Bytes, 1 << 50),
        Standard::new("bit", Bits, 1),
        Standard::new("Kb", Bits, 1_000),
        Standard::new("Mb", Bits, 1_000_000),
        Standard::new("Gb", Bits, 1_000_000_000),
        Standard::new("Tb", Bits, 1_000_000_000_000),
        // In nanoseconds.
        Standard::new("ns", Time, 1),
        Standard::new("µs", Time, 1_000),
        Standard::new("ms", Time, 1_000_000),
        Standard::new("s", Time, SECOND),
        Standard::new("min", Time, 60 * SECOND),
        Standard::new("h", Time, 3_600 * SECOND),
        Standard::new("days", Time, 86_400 * SECOND),
        Standard::new("weeks", Time, 604_800 * SECOND),
        Standard::new("months", Months, 1),
        Standard::new("years", Months, 12),
        Standard::new("Hz", Frequency, 1),
        Standard::new("kHz", Frequency, 1_000),
        Standard::new("MHz", Frequency, 1_000_000),
        Standard::new("GHz", Frequency, 1_000_000_000),
        Standard::new("nm", Length, 1),
        Standard::new("mm", Length, 1_000_000),
        Standard::new("cm", Length, 10_000_000),
        Standard::new("m", Length, 1_000_000_000),
        Standard::new("km", Length, 1_000_000_000_000),
        Standard::new("in", Length, 25_400_000),
        Standard::new("ft", Length, 304_800_000),
        Standard::new("mi", Length, 1_609_344_000_000),
        // In hundredths of a square millimetre.
        Standard::new("cm²", Area, 10_000),
        Standard::new("m²", Area, 100_000_000),
        Standard::new("km²", Area, 100_000_000_000_000),
        Standard::new("ft²", Area, 9_290_304),
        Standard::new("mL", Volume, 1),
        Standard::new("L", Volume, 1_000),
        Standard::new("m³", Volume, 1_000_000),
        // In nanograms.
        Standard::new("mg", Mass, 1_000_000),
        Standard::new("g", Mass, 1_000_000_000),
        Standard::new("kg", Mass, 1_000_000_000_000),
        Standard::new("t", Mass, 1_000_000_000_000_000),
        Standard::new("oz", Mass, 28_349_523_125),
        Standard::new("lb", Mass, 453_592_370_000),
        Standard::new("mW", Power, 1),
        Standard::new("W", Power, 1_000),
        Standard::new("kW", Power, 1_000_000),
        Standard::new("MW", Power, 1_000_000_000),
        Standard::new("Wh", Energy, 1),
        Standard::new("kWh", Energy, 1_000),
        Standard::new("MWh", Energy, 1_000_000),
        Standard::new("mV", Voltage, 1),
        Standard::new("V", Voltage, 1_000),
        Standard::new("kV", Voltage, 1_000_000),
        Standard::new("mA", Current, 1),
        Standard::new("A", Current, 1_000),
        Standard::alone("°C", Temperature),
        Standard::alone("°F", Temperature),
        Standard::alone("%", Percent),
        Standard::alone("×", Times),
        Standard::alone("px", Pixels),
        Standard::alone("USD", Money),
        Standard::alone("EUR", Money),
        Standard::alone("GBP", Money),
        Standard::alone("JPY", Money),
        Standard::alone("CNY", Money),
        Standard::alone("INR", Money),
        Standard::alone("KRW", Money),
        Standard::alone("BRL", Money),
        Standard::alone("RUB", Money),
        Standard::alone("CHF", Money),
        Standard::alone("CAD", Money),
        Standard::alone("AUD", Money),
        Standard::alone("MXN", Money),
        Standard::alone("SEK", Money),
        Standard::alone("NOK", Money),
        Standard::alone("DKK", Money),
        Standard::alone("PLN", Money),
        Standard::alone("CZK", Money),
        Standard::alone("TRY", Money),
    ]
};

impl Standard {
    const fn new(name: &'static str, dimension: Dimension, factor: u64) -> Self {
        Self {
            name,
            dimension,
            size: Size::Factor(factor),
        }
    }

    const fn stepped(name: &'static str, steps: u32) -> Self {
        Self {
            name,
            dimension: Dimension::Bytes,
            size: Size::Steps(steps),
        }
    }

    const fn alone(name: &'static str, dimension: Dimension) -> Self {
        Self {
            name,
            dimension,
            size: Size::Alone,
        }
    }

    /// Every unit, with those of one dimension together.
    pub fn all() -> &'static [Self] {
        STANDARDS
    }

    /// The unit of exactly this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        STANDARDS.iter().find(|standard| standard.name == name)
    }

    /// Whether it is an inch, a pound or the like.
    pub fn is_imperial(&self) -> bool {
        matches!(self.name, "in" | "ft" | "mi" | "ft²" | "oz" | "lb")
    }

    /// Its name after "per".
    pub(super) fn singular(&self) -> &'static str {
        match self.name {
            "days" | "weeks" | "months" | "years" => self.name.trim_end_matches('s'),
            name => name,
        }
    }

    pub(super) fn convert(
        &self,
        number: Decimal,
        to: &Self,
        base: Option<u32>,
    ) -> Result<Decimal, Mismatch> {
        if self.dimension != to.dimension {
            return Err(Mismatch::Kind);
        }
        let (own, other) = (self.factor(base)?, to.factor(base)?);

        // Multiplying first loses nothing, and multiplying back shows whether dividing did.
        let exactly = || {
            let product = exact_product(number, own)?;
            let quotient = product.checked_div(other)?.normalize();
            (exact_product(quotient, other)? == product).then_some(quotient)
        };
        exactly().ok_or(Mismatch::Inexact)
    }

    fn factor(&self, base: Option<u32>) -> Result<Decimal, Mismatch> {
        match self.size {
            Size::Factor(factor) => Ok(factor.into()),
            Size::Steps(steps) => base
                .and_then(|base| u64::from(base).checked_pow(steps))
                .map(Decimal::from)
                .ok_or(Mismatch::Base),
            Size::Alone => Err(Mismatch::Kind),
        }
    }
}

/// A product, unless it has too many digits. `Decimal` itself would round it.
pub(in crate::reading) fn exact_product(one: Decimal, other: Decimal) -> Option<Decimal> {
    let mantissa = one.mantissa().checked_mul(other.mantissa())?;
    Decimal::try_from_i128_with_scale(mantissa, one.scale() + other.scale()).ok()
}
