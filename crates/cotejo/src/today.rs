//! The clock. It refuses dates and dates downloads, and enters no output.

use cotejo_model::{Code, Date, Diagnostic};
use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};

/// The time zone in which each day starts first.
const EARLIEST_ZONE: Offset = Offset::constant(14);

/// Today in UTC.
pub fn today() -> Date {
    TimeZone::UTC.to_datetime(Timestamp::now()).date()
}

/// Whether a day has yet to start anywhere.
pub(crate) fn is_future(date: Date) -> bool {
    date > EARLIEST_ZONE.to_datetime(Timestamp::now()).date()
}

/// The refusal of a source's date, which would outrank every real page until it came.
pub(crate) fn refuse_future(date: Date) -> Diagnostic {
    Diagnostic::error(
        Code::FutureDate,
        format!("the source's date, {date}, is in the future"),
    )
    .help("give the source the date of its revision as `as_of`")
}
