//! Cuts a cell that is no single value into its figures and the words around them.

use std::ops::Range;

use cotejo_parser::{Lexicon, Mention, Word};

use super::{Figure, Form, Sort};

/// The most figures that one cell is cut into.
const MOST_FIGURES: usize = 5;
/// The most words around them. A cell with more is a sentence.
const MOST_WORDS: usize = 5;
/// No cell that is cut is longer, in bytes.
const LONGEST_CUT: usize = 200;
/// What parts one figure and its own words from the next.
const SEPARATORS: [char; 12] = [
    '/', '(', ')', ';', ',', ':', '=', '\n', '|', '@', '（', '）',
];

impl Form {
    /// Cuts a text that is no single value into figures, the words between them, and a note.
    pub(super) fn cut(text: String, lexicon: &Lexicon) -> Option<Self> {
        if text.len() > LONGEST_CUT || text.contains(['{', '}']) {
            return None;
        }

        let (end, note) = match note_in(&text, lexicon) {
            Some((opening, note)) => (opening, Some(note)),
            None => (text.len(), None),
        };
        let figures = figures_in(&text[..end], lexicon)?;
        let form = Self {
            text,
            figures,
            note,
        };
        form.is_sound(lexicon).then_some(form)
    }

    /// Whether the figures are what the cell states, and not numbers in a name or a sentence.
    fn is_sound(&self, lexicon: &Lexicon) -> bool {
        let Some(first) = self.figures.first() else {
            return false;
        };
        let gaps = self.gaps();

        let lead = gaps[0].trim();
        let leads_up_to_it = lead.is_empty()
            || lead.ends_with([':', '='])
            || lexicon.means(lead, &Word::About)
            || first.sort == Sort::Bounds;

        let last = gaps[self.figures.len()].trim();
        let ends_in_factor = self
            .figures
            .last()
            .is_some_and(|figure| self.text_of(figure).ends_with(['×', 'x']) && !last.is_empty());
        let is_formula = self.note.is_none()
            && (ends_in_factor
                || last.starts_with(['×', '*', '+', '^', '/'])
                || last.starts_with("x "));

        let between = &gaps[1..self.figures.len()];
        let is_time_or_code = between
            .iter()
            .any(|gap| gap.trim().is_empty() || matches!(*gap, ":" | "-" | "." | ","));

        leads_up_to_it
            && !is_formula
            && !is_time_or_code
            && self.figures.len() <= MOST_FIGURES
            && self.words().count() <= MOST_WORDS
    }
}

/// Where a remark at the end of a text opens, and its own place: `(fixed)`, or the `P20` of
/// `3 x P20`.
fn note_in(text: &str, lexicon: &Lexicon) -> Option<(usize, Range<usize>)> {
    let (opening, note) = if text.ends_with(')') {
        let opening = text.find('(')?;
        (opening, opening + 1..text.len() - 1)
    } else {
        let (before, name) = text.rsplit_once(' ')?;
        let count = before.strip_suffix(['x', '×'])?;
        name.contains(char::is_numeric).then_some(())?;
        (count.len(), before.len() + 1..text.len())
    };

    let inner = &text[note.clone()];
    let closes_early = inner.find(')') < inner.find('(') && inner.contains(')')
        || inner.contains(')') && !inner.contains('(');
    let is_figure = Figure::at(text, note.clone(), lexicon).is_some();
    (!closes_early && !is_figure && !inner.trim().is_empty()).then_some((opening, note))
}

/// The figures of a text, each with as many of the words around it as still read as one value.
/// There are none if any number in it cannot be read.
fn figures_in(text: &str, lexicon: &Lexicon) -> Option<Vec<Figure>> {
    let mut mentions = lexicon.figures_in(text);
    mentions.retain(|mention| !is_in_name(text, mention));
    for index in 1..mentions.len() {
        // The `x` of `4x500` parts two figures.
        let between = text.get(mentions[index - 1].digits.end..mentions[index].extent.start);
        if between.is_some_and(|it| matches!(it.trim(), "x" | "X" | "×")) {
            mentions[index - 1].extent.end = mentions[index - 1].digits.end;
        }
    }

    let mut figures: Vec<Figure> = Vec::new();
    let mut rest = &mentions[..];
    while let [first, later @ ..] = rest {
        let free_from = figures.last().map(|last| last.place.end);
        let widest = |last: &Mention, next: Option<&Mention>| {
            let extent = first.extent.start..last.extent.end;
            let room = room_around(text, &extent, free_from, next);
            // The words of a bound may follow others, as in "adjustable up to 5".
            let spaces = text[room.start..extent.start].match_indices(' ');
            let after_spaces = spaces.map(|(at, _)| room.start + at);
            let starts = [room.start]
                .into_iter()
                .chain(after_spaces)
                .chain([extent.start]);
            let places: Vec<_> = starts
                .flat_map(|it| [it..room.end, it..extent.end])
                .collect();
            places
                .into_iter()
                .find_map(|place| Figure::at(text, place, lexicon))
        };

        let range = later
            .first()
            .and_then(|second| widest(second, later.get(1)))
            .filter(|figure| figure.sort == Sort::Bounds);
        rest = &later[usize::from(range.is_some())..];
        figures.push(range.or_else(|| widest(first, later.first()))?);
    }
    Some(figures)
}

/// How far a figure may reach: to the nearest separators, but not towards a figure that no
/// separator parts it from.
fn room_around(
    text: &str,
    extent: &Range<usize>,
    free_from: Option<usize>,
    next: Option<&Mention>,
) -> Range<usize> {
    let before = &text[free_from.unwrap_or(0).min(extent.start)..extent.start];
    let start = match before.rsplit_once(SEPARATORS) {
        Some((_, words)) => extent.start - words.len(),
        None if free_from.is_none() => 0,
        None => extent.start,
    };

    let limit = next.map_or(text.len(), |next| next.extent.start);
    let end = match text[extent.end..limit.max(extent.end)].find(SEPARATORS) {
        Some(at) => extent.end + at,
        None if next.is_none() => text.len(),
        None => extent.end,
    };
    start..end
}

/// Whether the digits belong to a name such as `P20`. Those after the `x` of `4x500` do not.
fn is_in_name(text: &str, mention: &Mention) -> bool {
    let before = &text[..mention.extent.start];
    let follows_factor = before
        .strip_suffix('x')
        .is_some_and(|before| before.trim_end().ends_with(char::is_numeric));
    before.ends_with(|c: char| c.is_ascii_alphabetic() || c == '_') && !follows_factor
}

#[cfg(test)]
mod tests {
    use cotejo_model::Span;
    use cotejo_parser::Cell;

    use super::super::Look;
    use super::*;

    /// The text with each figure in braces, and its note in angle brackets.
    fn cut(text: &str) -> Option<String> {
        let look = Look::of(&Cell::plain(text, Span::default()), &Lexicon::of("en"));
        let form = look.form()?;

        let mut marked = form.text.clone();
        if let Some(note) = &form.note {
            marked.replace_range(note.clone(), &format!("<{}>", &form.text[note.clone()]));
        }
        for figure in form.figures.iter().rev() {
            let braced = format!("{{{}}}", form.text_of(figure));
            marked.replace_range(figure.place.clone(), &braced);
        }
        Some(marked)
    }

    #[test]
    fn a_cell_is_cut_into_its_figures() {
        let cases = [
            "{30 messages per minute}",
            "{4,000} / {32} ({50})",
            "{4} / {4}x{500}",
            "{2} / {6000 - 12000}",
            "{10,000} ({up to 10M})",
            "{25} (<fixed>)",
            "{3} x <P20>",
            "{10} x {20} x {30 cm}",
            "~{1000}",
        ];
        for wanted in cases {
            let text = wanted.replace(['{', '}', '<', '>'], "");
            assert_eq!(cut(&text).as_deref(), Some(wanted));
        }
    }

    #[test]
    fn numbers_in_names_times_and_formulas_are_no_figures() {
        for text in ["Windows Server 2012 R2", "10:00:01", "4 × cores", "6.9.4"] {
            assert_eq!(cut(text), None, "{text}");
        }
    }
}
