//! What a cell looks like before it has a field: the likeliest of the reader's readings.

use std::ops::Range;

use cotejo_model::{Decimal, Kind};
use cotejo_parser::{Cell, Lexicon, Mention, Quantity, Reading, Scaled, Unit, Word, normalize};

use super::number::converts;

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

/// What a cell most likely holds.
#[derive(Clone, Debug)]
pub(super) enum Look {
    /// It is empty, not applicable, or a pointer, which suits any field.
    Absent,
    /// It says that there is no limit.
    Unlimited,
    /// A yes or no, a date, or a month.
    Plain(Kind),
    Figures(Form),
    /// A version of three parts, an address, or digits that start with a needless zero.
    Code,
    Words,
}

/// A cell's text, and where its figures are.
#[derive(Clone, Debug)]
pub(super) struct Form {
    pub text: String,
    /// There is at least one.
    pub figures: Vec<Figure>,
    /// A remark after the figures, such as the `fixed` of `25 (fixed)`.
    pub note: Option<Range<usize>>,
}

/// A number, a bound or a list in a cell.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub place: Range<usize>,
    pub sort: Sort,
    /// The readings of its first number, the likeliest first. There is at least one.
    pub readings: Vec<Quantity>,
}

/// What a field must allow to hold a [`Figure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Number,
    Bounds,
    List,
}

impl Look {
    pub fn of(cell: &Cell, lexicon: &Lexicon) -> Self {
        let readings = lexicon.read(cell).whole;
        let visible = lexicon.visible(cell);
        let text = normalize(&visible.text).trim().to_owned();

        if let Some(look) = Self::without_figures(&readings, &text) {
            return look;
        }
        if visible.doubt.is_some() {
            return Self::Words;
        }

        let whole = Figure::of(&readings, &text, 0..text.len());
        if is_code(&text, whole.as_ref()) {
            return Self::Code;
        }

        match whole {
            Some(figure) => Self::Figures(Form {
                text,
                figures: vec![figure],
                note: None,
            }),
            None => Form::cut(text, lexicon).map_or(Self::Words, Self::Figures),
        }
    }

    fn without_figures(readings: &[Reading], text: &str) -> Option<Self> {
        readings.iter().find_map(|reading| match reading {
            Reading::Empty | Reading::NotApplicable | Reading::Elsewhere => Some(Self::Absent),
            Reading::Unlimited => Some(Self::Unlimited),
            Reading::Answer(_) => Some(Self::Plain(Kind::Boolean)),
            Reading::Date(_) => Some(Self::Plain(Kind::Date)),
            // `2/2000` is more often two figures than a month.
            Reading::Month(_) if !text.contains(['/', '.']) => Some(Self::Plain(Kind::Month)),
            Reading::DayOfYear { .. } if text.contains(char::is_alphabetic) => Some(Self::Words),
            _ => None,
        })
    }

    pub fn form(&self) -> Option<&Form> {
        match self {
            Self::Figures(form) => Some(form),
            _ => None,
        }
    }

    /// Whether it is a figure, a date or a month, which a table is drafted for.
    pub fn is_value(&self) -> bool {
        self.is_numeric() || matches!(self, Self::Plain(Kind::Date | Kind::Month) | Self::Code)
    }

    /// Whether it belongs in a field of numbers.
    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Figures(_) | Self::Unlimited)
    }
}

impl Figure {
    /// The figure at a place of a text, if that part has such readings.
    fn of(readings: &[Reading], text: &str, place: Range<usize>) -> Option<Self> {
        // A slash between figures parts two things: `50/60 Hz` is no rate, and `400 / 10` no list.
        let has_slash = text[place.clone()].contains('/');
        let is_rate_of_figures = |quantity: &&Quantity| {
            let unit = quantity.unit.as_ref().filter(|unit| unit.term.is_none());
            has_slash && unit.is_some_and(|unit| unit.per.iter().any(|it| it.count != Decimal::ONE))
        };
        let of_sort = |sort| -> Vec<Quantity> {
            let quantities = readings.iter().flat_map(|it| first_number(it, sort));
            let quantities = quantities.filter(|it| !is_rate_of_figures(it));
            quantities
                .filter(|_| !(has_slash && sort == Sort::List))
                .cloned()
                .collect()
        };
        let (sort, mut readings) = [Sort::Number, Sort::Bounds, Sort::List]
            .into_iter()
            .map(|sort| (sort, of_sort(sort)))
            .find(|(_, readings)| !readings.is_empty())?;

        // A capital after a number is most often a multiplier, and a small letter a unit.
        let ends_in_capital = text[place.clone()].ends_with(char::is_uppercase);
        readings.sort_by_key(|reading| {
            let is_unlikely = match reading.scaled {
                Scaled::ByWord => false,
                Scaled::ByLetter => !ends_in_capital,
                Scaled::No => ends_in_capital,
            };
            let unknown = reading.unit.iter().flat_map(Unit::unknown_words);
            (unknown.count(), is_unlikely)
        });
        Some(Self {
            place,
            sort,
            readings,
        })
    }

    fn at(text: &str, place: Range<usize>, lexicon: &Lexicon) -> Option<Self> {
        let part = &text[place.clone()];
        let start = place.end - part.trim_start().len();
        let place = start..start + part.trim().len();
        Self::of(&lexicon.read_text(&text[place.clone()]).whole, text, place)
    }

    pub fn likeliest(&self) -> &Quantity {
        &self.readings[0]
    }

    pub fn unit(&self) -> Option<&Unit> {
        self.likeliest().unit.as_ref()
    }

    pub fn numbers(&self) -> impl Iterator<Item = Decimal> {
        self.readings.iter().map(|reading| reading.number)
    }

    /// Whether the two may print the same number.
    pub fn may_equal(&self, other: &Self) -> bool {
        self.numbers()
            .any(|own| other.numbers().any(|theirs| own == theirs))
    }
}

/// Where points group thousands, `10.126.251.213` also reads as a number. It is hardly one.
fn is_code(text: &str, whole: Option<&Figure>) -> bool {
    let groups: Vec<&str> = text.split('.').collect();
    let is_octet = |group: &&str| group.parse::<u8>().is_ok() && !group.starts_with("00");

    match whole {
        Some(figure) if figure.sort == Sort::Number => {
            let is_address = groups.len() == 4 && groups.iter().all(is_octet);
            is_address || (figure.likeliest().starts_with_zero && figure.unit().is_none())
        }
        _ => groups.len() > 2 && groups.iter().all(|it| it.parse::<u32>().is_ok()),
    }
}

/// The readings of the first number in a reading of this sort.
fn first_number(reading: &Reading, sort: Sort) -> Vec<&Quantity> {
    match (reading, sort) {
        (Reading::Quantity(quantity), Sort::Number) => vec![quantity],
        (Reading::Bounds { lower, upper }, Sort::Bounds) => {
            let ends = lower.iter().chain(upper);
            ends.take(1).map(|end| &end.quantity).collect()
        }
        (Reading::List(items), Sort::List) => {
            let unit_of = |item: &Vec<Reading>| {
                item.iter().find_map(|reading| match reading {
                    Reading::Quantity(quantity) => Some(quantity.unit.clone()),
                    _ => None,
                })
            };
            let Some(units) = items.iter().map(unit_of).collect::<Option<Vec<_>>>() else {
                return Vec::new();
            };
            let units: Vec<Unit> = units.into_iter().flatten().collect();
            if !units.windows(2).all(|pair| converts(&pair[0], &pair[1])) {
                return Vec::new();
            }
            let last = items.last().into_iter().flatten();
            last.flat_map(|it| first_number(it, Sort::Number)).collect()
        }
        _ => Vec::new(),
    }
}

impl Form {
    /// Cuts a text that is no single value into figures, the words between them, and a note.
    fn cut(text: String, lexicon: &Lexicon) -> Option<Self> {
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

    /// The text before each figure, and after the last one up to any note.
    pub fn gaps(&self) -> Vec<&str> {
        let mut gaps = Vec::new();
        let mut from = 0;
        for figure in &self.figures {
            gaps.push(&self.text[from..figure.place.start]);
            from = figure.place.end;
        }

        let end = self.note.as_ref().map_or(self.text.len(), |it| it.start);
        gaps.push(&self.text[from..end]);
        gaps
    }

    /// What stands around the figures and is no mere separator.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let words = self.gaps().into_iter().flat_map(str::split_whitespace);
        words.filter(|word| word.contains(|c: char| c == '~' || c.is_alphabetic() && c != 'x'))
    }

    pub fn text_of(&self, figure: &Figure) -> &str {
        &self.text[figure.place.clone()]
    }

    /// The figure, if the cell holds nothing else.
    pub fn only(&self) -> Option<&Figure> {
        let first = &self.figures[0];
        (first.place.len() == self.text.len()).then_some(first)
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
        if mentions[index - 1].extent.end == mentions[index].extent.start {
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
            let places = [
                room.clone(),
                extent.start..room.end,
                room.start..extent.end,
                extent,
            ];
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
