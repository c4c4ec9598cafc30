//! What a cell looks like before it has a field: the likeliest of the reader's readings.

mod cut;

use std::ops::Range;

use cotejo_model::{Decimal, Kind};
use cotejo_parser::{Cell, Lexicon, Quantity, Reading, Scaled, Unit, normalize};

use super::number::converts;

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
        // A raised mark that leaves a figure in doubt does not make it words.
        let visible = lexicon.visible(cell);
        let (readings, text) = if visible.doubt.is_some() && !cell.text.is_empty() {
            (lexicon.read_text(&cell.text).whole, normalize(&cell.text))
        } else {
            (lexicon.read(cell).whole, normalize(&visible.text))
        };
        let text = text.trim().to_owned();
        if let Some(look) = Self::without_figures(&readings, &text) {
            return look;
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

    /// Whether the lexicon knows every word of its unit.
    pub fn has_known_words(&self) -> bool {
        self.unit()
            .is_none_or(|unit| unit.unknown_words().next().is_none())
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
