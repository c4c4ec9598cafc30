//! A month of a year.

use std::fmt;

use jiff::civil::Date;

/// A month of a year, such as March 2028.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Month {
    first_day: Date,
}

impl Month {
    /// The month with this number, counted from 1, if there is one.
    pub fn new(year: i16, month: i8) -> Option<Self> {
        let first_day = Date::new(year, month, 1).ok()?;
        Some(Self { first_day })
    }

    /// Reads exactly `YYYY-MM`.
    pub fn from_iso(text: &str) -> Option<Self> {
        if text.len() != "YYYY-MM".len() {
            return None;
        }
        let first_day = crate::iso_date(&format!("{text}-01"))?;
        Some(Self { first_day })
    }

    /// The day that it starts on.
    pub fn first_day(self) -> Date {
        self.first_day
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let day = self.first_day;
        write!(f, "{:04}-{:02}", day.year(), day.month())
    }
}
