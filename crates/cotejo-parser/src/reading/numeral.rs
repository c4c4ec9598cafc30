//! The numbers that a run of digits and separators can be.

use rust_decimal::Decimal;

/// How a number is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Digits alone: `2800`.
    Plain,
    /// Groups of three: `2,800`, `2.800`, `2 800`.
    Grouped,
    /// With a decimal mark: `2,5`, `1.234,5`.
    Fraction,
}

/// Whether a character can stand between the digits of one number.
pub(super) fn is_separator(c: char) -> bool {
    matches!(c, '.' | ',' | '\'' | '’') || is_space(c)
}

pub(super) fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}')
}

/// Every reading of `digits` as one number: none for `12,34,5`, and two for `1,230`.
pub fn numeral(digits: &str) -> impl Iterator<Item = (Decimal, Notation)> + use<> {
    let notation = if digits.bytes().all(|b| b.is_ascii_digit()) {
        Notation::Plain
    } else {
        Notation::Grouped
    };
    let as_whole = is_whole(digits)
        .then(|| exact(digits, 0))
        .flatten()
        .map(|value| (value, notation));
    let as_fraction = digits.rfind(['.', ',']).and_then(|at| {
        let (whole, mark, fraction) = (&digits[..at], &digits[at..=at], &digits[at + 1..]);
        let is_digits = !fraction.is_empty() && fraction.bytes().all(|b| b.is_ascii_digit());
        (is_digits && (whole.is_empty() || is_whole(whole)) && !whole.contains(mark))
            .then(|| exact(digits, fraction.len()))?
    });
    as_whole
        .into_iter()
        .chain(as_fraction.map(|value| (value, Notation::Fraction)))
}

/// Whether these are plain digits, or groups of three with one kind of separator.
fn is_whole(digits: &str) -> bool {
    let Some(separator) = digits.chars().find(|c| !c.is_ascii_digit()) else {
        return !digits.is_empty();
    };
    let mut groups = digits.split(|c| c == separator || (is_space(c) && is_space(separator)));
    is_separator(separator)
        && groups
            .next()
            .is_some_and(|first| matches!(first.len(), 1..=3) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit()))
}

fn exact(digits: &str, scale: usize) -> Option<Decimal> {
    let mut digits = digits.bytes().filter(u8::is_ascii_digit);
    let mantissa = digits.try_fold(0_i128, |sum, digit| {
        sum.checked_mul(10)?.checked_add((digit - b'0').into())
    })?;
    Decimal::try_from_i128_with_scale(mantissa, scale.try_into().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shape_of_the_groups_gives_the_readings() {
        let read = |digits| {
            numeral(digits)
                .map(|(value, _)| value.to_string())
                .collect::<Vec<_>>()
                .join(" or ")
        };
        assert_eq!(read("1,230"), "1230 or 1.230");
        assert_eq!(read("260\u{202f}000"), "260000");
        assert_eq!(read("1.234,5"), "1234.5");
        assert_eq!(read("0,500"), "0.500");
        assert_eq!(read("8.4501"), "8.4501");
        for broken in ["12,34,5", "3,100,45", "1.000,000.5", "1,000 000"] {
            assert_eq!(read(broken), "");
        }
    }
}
