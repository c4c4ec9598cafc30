//! Finds the words that an entry of `curated.yaml` quotes.

use cotejo_model::Span;
use cotejo_model::text::fold;
use cotejo_parser::{Figure, Lexicon, Page, normalize};

/// A few words of a source.
#[derive(Clone, Copy)]
pub(crate) struct Quote<'a> {
    pub words: &'a str,
    pub lexicon: &'a Lexicon,
}

impl Quote<'_> {
    /// The prose or the cell that prints them.
    pub fn on(self, page: &Page) -> Option<Span> {
        let mut cells = page
            .tables
            .iter()
            .flat_map(|table| table.rows.iter().flatten());
        self.in_prose(page).or_else(|| {
            cells
                .find(|cell| self.is_in(&cell.text))
                .map(|cell| cell.span)
        })
    }

    /// The paragraph that prints them, which may run over its lines.
    pub fn in_prose(self, page: &Page) -> Option<Span> {
        let lines = page
            .prose
            .chunk_by(|_, next| next.continues)
            .find(|lines| {
                self.is_in(
                    &lines
                        .iter()
                        .map(|line| line.text.as_str())
                        .collect::<Vec<_>>()
                        .join("\n"),
                )
            })?;
        Some(
            lines
                .iter()
                .find(|line| self.is_in(&line.text))
                .unwrap_or(&lines[0])
                .span,
        )
    }

    /// Whether a text holds them, and not merely as part of another figure: `15` is not in `150`, nor in `15 million`.
    pub fn is_in(self, text: &str) -> bool {
        let digit = |c: char| c.is_ascii_digit();
        // Folding is the costly part, and most texts lack even the digits.
        if !self
            .words
            .split(|c| !digit(c))
            .all(|run| text.contains(run))
        {
            return false;
        }
        let (folded, words) = (fold(text), fold(self.words));
        let stands_whole = |(at, _)| {
            let (before, after) = (&folded[..at], &folded[at + words.len()..]);
            let runs_in = words.starts_with(digit)
                && before
                    .strip_suffix(['.', ','])
                    .unwrap_or(before)
                    .ends_with(digit);
            let runs_on = words.ends_with(digit)
                && after
                    .strip_prefix(['.', ','])
                    .unwrap_or(after)
                    .starts_with(digit);
            !runs_in && !runs_on
        };
        folded.match_indices(&words).any(stands_whole) && self.has_its_figures(text)
    }

    fn has_its_figures(self, text: &str) -> bool {
        let [own, printed] = [self.words, text].map(|text| self.lexicon.figures(&normalize(text)));
        let is_printed = |value| {
            printed
                .iter()
                .flat_map(|figure| &figure.readings)
                .any(|other| other.value == value)
        };
        let is_kept = |Figure { readings, .. }: &Figure| {
            readings.is_empty() || readings.iter().any(|reading| is_printed(reading.value))
        };
        own.iter().all(is_kept)
    }
}
