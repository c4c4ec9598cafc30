//! A bound or a range, such as "up to 10" or "160–190".

use std::fmt;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::Value;

/// The numbers between two ends. A plain figure is both of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Bounds {
    /// The lower end, if there is one.
    pub lower: Option<End>,
    /// The upper end, if there is one.
    pub upper: Option<End>,
}

/// One end of [`Bounds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// The number itself is within the bounds: "at least", "at most".
    Included(Decimal),
    /// The number itself is outside them: "above", "below".
    Excluded(Decimal),
}

impl End {
    /// Where the end lies.
    pub fn number(self) -> Decimal {
        match self {
            Self::Included(number) | Self::Excluded(number) => number,
        }
    }
}

impl Bounds {
    /// The bounds of a plain figure.
    pub fn exactly(number: Decimal) -> Self {
        let end = Some(End::Included(number));
        Self {
            lower: end,
            upper: end,
        }
    }

    /// Writes the bounds in signs that need no translation, with each number as `write` gives it.
    pub fn written(self, write: impl Fn(Decimal) -> String) -> String {
        if let (Some(End::Included(least)), Some(End::Included(most))) = (self.lower, self.upper) {
            if least == most {
                return write(least);
            }
            return format!("{}–{}", write(least), write(most));
        }

        let lower = self.lower.map(|end| match end {
            End::Included(number) => format!("≥ {}", write(number)),
            End::Excluded(number) => format!("> {}", write(number)),
        });
        let upper = self.upper.map(|end| match end {
            End::Included(number) => format!("≤ {}", write(number)),
            End::Excluded(number) => format!("< {}", write(number)),
        });
        let ends: Vec<String> = lower.into_iter().chain(upper).collect();
        ends.join(", ")
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written(|number| number.normalize().to_string()))
    }
}

/// The form that bounds have in JSON.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    above: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_most: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    below: Option<Value>,
}

impl From<Bounds> for Written {
    fn from(bounds: Bounds) -> Self {
        let mut written = Self::default();
        match bounds.lower {
            Some(End::Included(number)) => written.at_least = Some(Value::Number(number)),
            Some(End::Excluded(number)) => written.above = Some(Value::Number(number)),
            None => {}
        }
        match bounds.upper {
            Some(End::Included(number)) => written.at_most = Some(Value::Number(number)),
            Some(End::Excluded(number)) => written.below = Some(Value::Number(number)),
            None => {}
        }
        written
    }
}

impl From<Written> for Bounds {
    fn from(written: Written) -> Self {
        let end = |included: Option<Value>, excluded: Option<Value>| match included {
            Some(value) => value.number().map(End::Included),
            None => excluded?.number().map(End::Excluded),
        };
        Self {
            lower: end(written.at_least, written.above),
            upper: end(written.at_most, written.below),
        }
    }
}
