//! The order in which people expect to find things: `D2`, `D4`, `D16`.

use std::cmp::Ordering;

use cotejo_model::Value;

use super::{Column, Row};

/// By name, and then by each key.
pub(super) fn compare_rows(one: &Row, other: &Row, keys: &[Column]) -> Ordering {
    let by_keys = || {
        let mut orders =
            keys.iter()
                .map(|key| match (one.value(key.name), other.value(key.name)) {
                    (Some(one), Some(other)) => compare_values(one, other),
                    (one, other) => one.is_some().cmp(&other.is_some()),
                });
        orders
            .find(|order| order.is_ne())
            .unwrap_or(Ordering::Equal)
    };
    compare_texts(&one.record.name, &other.record.name).then_with(by_keys)
}

/// Numbers by their size, and then everything else by its text.
pub(crate) fn compare_values(one: &Value, other: &Value) -> Ordering {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.cmp(other),
        (Value::Number(_), _) => Ordering::Less,
        (_, Value::Number(_)) => Ordering::Greater,
        (Value::Text(one), Value::Text(other)) => compare_texts(one, other),
        _ => compare_texts(&one.to_string(), &other.to_string()),
    }
}

/// Runs of digits count as numbers. Only the same text is equal.
fn compare_texts(one: &str, other: &str) -> Ordering {
    tokens(one).cmp(tokens(other)).then_with(|| one.cmp(other))
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Token<'a> {
    /// A space or a hyphen, which names use alike.
    Gap,
    /// With no leading zeros, a longer number is a greater one.
    Number {
        length: usize,
        digits: &'a str,
    },
    Letter(char),
}

fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        if !first.is_ascii_digit() {
            rest = &rest[first.len_utf8()..];
            return Some(match first {
                ' ' | '-' => Token::Gap,
                _ => Token::Letter(first.to_ascii_lowercase()),
            });
        }

        let end = rest
            .find(|c: char| !c.is_ascii_digit())
            .unwrap_or(rest.len());
        let digits = rest[..end].trim_start_matches('0');
        rest = &rest[end..];
        Some(Token::Number {
            length: digits.len(),
            digits,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_count_as_numbers_and_case_does_not_count() {
        let mut names = ["D16 v3", "d4", "D2-v3", "D2 v2", "D02", "A"];
        names.sort_by(|one, other| compare_texts(one, other));
        assert_eq!(names, ["A", "D02", "D2 v2", "D2-v3", "d4", "D16 v3"]);
    }
}
