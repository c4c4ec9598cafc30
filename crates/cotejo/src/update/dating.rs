//! Which date a download gets.

use cotejo_model::{Code, Date, Diagnostic, Source};
use cotejo_reconcile::SourcePage;

use super::Request;
use crate::intake::{check_not_future, check_not_older, date_of, printed_date};
use crate::today;

/// All that is known of when a source and its download were written.
pub(super) struct Dates<'a> {
    source: &'a Source,
    request: &'a Request,
    /// What the source counts as being of.
    old: Option<Date>,
    /// What the two pages say of themselves.
    old_printed: Option<Date>,
    new_printed: Option<Date>,
}

impl<'a> Dates<'a> {
    pub fn new(old: &'a SourcePage, new: &SourcePage, request: &'a Request) -> Self {
        Self {
            source: &old.source,
            request,
            old: date_of(old),
            old_printed: printed_date(old),
            new_printed: printed_date(new),
        }
    }

    /// Whether the download is known to translate the revision that another source is of.
    pub fn is_revision_of(&self, other: &SourcePage) -> bool {
        let date = self.request.as_of.or(self.printed_if_newer());
        !self.source.original && date.is_some() && date == date_of(other)
    }

    /// Refuses a download from the future, or from before its source.
    pub fn check(&self) -> Result<(), Diagnostic> {
        if let Some(date) = self.request.as_of.or(self.printed_if_newer()) {
            check_not_future(date)?;
        }

        match self.request.as_of {
            _ if self.request.force => Ok(()),
            Some(given) => check_not_older(Some(given), self.old),
            None => check_not_older(self.new_printed, self.old_printed),
        }
    }

    /// With only its labels or notes changed, a source keeps its date unless it prints a newer one.
    pub fn entry_for_same_figures(&self) -> Source {
        let newer = self.printed_if_newer();
        self.entry(
            newer
                .filter(|&date| check_not_future(date).is_ok())
                .or(self.old),
        )
    }

    /// New figures need a new date. Otherwise a translation that lags would pass for a fresh one.
    pub fn entry_for_new_figures(&self) -> Result<Source, Diagnostic> {
        let is_older = self.new_printed.is_some() && self.new_printed < self.old_printed;
        let date = if let Some(date) = self.request.as_of.or(self.printed_if_newer()) {
            Some(date)
        } else if is_older {
            self.new_printed
        } else if self.source.original {
            self.old.max(Some(today()))
        } else {
            let path = &self.source.path;
            let help = format!(
                "say which revision it translates: `cotejo update {path} --as-of YYYY-MM-DD`; \
                 or, if it is no translation, give it `original: true`"
            );
            let message = "its figures changed, but the page has no newer date";
            return Err(Diagnostic::error(Code::NeedsDate, message).help(help));
        };
        Ok(self.entry(date))
    }

    fn printed_if_newer(&self) -> Option<Date> {
        self.new_printed
            .filter(|&date| Some(date) > self.old.max(self.old_printed))
    }

    /// An entry with no `as_of` stays so for as long as its page prints the right date.
    fn entry(&self, date: Option<Date>) -> Source {
        let is_printed = self.source.as_of.is_none() && date == self.new_printed;
        Source {
            as_of: date.filter(|_| !is_printed),
            ..self.source.clone()
        }
    }
}
