//! Reads a cell as a field: the field's type, unit and range choose among the cell's readings.

mod compound;
mod fused;
mod misfit;
mod number;
#[cfg(test)]
mod tests;
mod text;

use std::sync::OnceLock;

use cotejo_model::{Field, Kind, Value};
use cotejo_parser::{Cell, Leftover, Lexicon, Measure, Reading, Readings, Unit};

pub use self::compound::{Part, read_compound, read_compound_text};
pub use self::fused::Mark;
use self::misfit::Misfit;

/// What a cell says about one field.
#[derive(Clone, Debug, PartialEq)]
pub enum Said {
    /// One of these values. If there are several, another source has to choose.
    OneOf(Vec<Candidate>),
    /// Nothing: the cell is empty.
    Empty,
    /// Nothing: the cell points elsewhere.
    Elsewhere,
    /// The cell is no value of the field.
    Unreadable(Refusal),
}

/// A value that a cell may have.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// The value.
    pub value: Value,
    /// The footnote mark that this reading takes off the end of the text.
    pub fused: Option<String>,
}

/// Why a cell is no value.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// What is wrong with its text. This reads on from "which".
    Text(String),
    /// The cell's row is ragged, so the cell cannot be told from its neighbours.
    Ragged(String),
}

impl Said {
    fn one_of(values: impl IntoIterator<Item = Value>) -> Self {
        let candidates = values
            .into_iter()
            .map(|value| Candidate { value, fused: None });
        Self::OneOf(candidates.collect())
    }

    fn refused(why: impl ToString) -> Self {
        Self::Unreadable(Refusal::Text(why.to_string()))
    }

    /// Whether the cell is a value of the field, or says nothing.
    pub fn is_readable(&self) -> bool {
        !matches!(self, Self::Unreadable(_))
    }

    /// The value, if there is exactly one.
    pub fn only(&self) -> Option<&Value> {
        match self {
            Self::OneOf(candidates) if candidates.len() == 1 => Some(&candidates[0].value),
            _ => None,
        }
    }
}

/// Reads cells as one field, on one page.
#[derive(Clone, Debug)]
pub struct Chooser<'a> {
    field: &'a Field,
    lexicon: &'a Lexicon,
    measures: &'a [Measure],
    marks: &'a [Mark<'a>],
    /// The field's unit. Most cells print none, so it is read when first needed.
    unit: OnceLock<Unit>,
}

impl<'a> Chooser<'a> {
    /// A chooser for a field, with the lexicon of the page.
    pub fn new(field: &'a Field, lexicon: &'a Lexicon) -> Self {
        Self {
            field,
            lexicon,
            measures: &[],
            marks: &[],
            unit: OnceLock::new(),
        }
    }

    /// Reads figures in the unit or scale that a header or a caption gives. Several measures are
    /// alternatives, and a figure is refused if it fits the field under none.
    pub fn under(self, measures: &'a [Measure]) -> Self {
        Self { measures, ..self }
    }

    /// Allows for these footnote marks at the end of a cell. Only a format that loses markup can
    /// have fused them to the text.
    pub fn with_fused(self, marks: &'a [Mark<'a>]) -> Self {
        Self { marks, ..self }
    }

    /// What a cell says.
    pub fn read(&self, cell: &Cell) -> Said {
        if self.field.kind == Kind::Text {
            return self.read_words(&self.lexicon.visible(cell));
        }
        if cell.insets.is_empty() {
            return self.read_text(&cell.text);
        }
        self.choose(&self.lexicon.read(cell))
    }

    /// What a text with no markup says.
    pub fn read_text(&self, text: &str) -> Said {
        let mut said = self.read_unmarked(text);
        for (mark, bare) in self.without_marks(text, said.is_readable()) {
            said.add_repair(self.read_unmarked(bare), mark);
        }
        said
    }

    fn read_unmarked(&self, text: &str) -> Said {
        if self.field.kind == Kind::Text {
            return self.read_plain_words(text);
        }
        self.choose(&self.lexicon.read_text(text))
    }

    /// What a cell with these readings says, in a field that is not text.
    pub fn choose(&self, readings: &Readings) -> Said {
        match self.values(&readings.whole, self.field.list) {
            Ok(values) => Said::one_of(values),
            Err(misfit) => self
                .absence(&readings.whole)
                .unwrap_or_else(|| Said::refused(self.explain(misfit, readings.leftover.as_ref()))),
        }
    }

    /// What a cell says if it gives no value of its own.
    fn absence(&self, readings: &[Reading]) -> Option<Said> {
        readings.iter().find_map(|reading| match reading {
            Reading::NotApplicable => Some(Said::one_of([Value::NotApplicable])),
            Reading::Empty if self.field.ticks => Some(Said::one_of([Value::Boolean(false)])),
            Reading::Empty => Some(Said::Empty),
            Reading::Elsewhere => Some(Said::Elsewhere),
            _ => None,
        })
    }

    /// The values that some readings can have in the field, or why the nearest has none.
    fn values(&self, readings: &[Reading], as_list: bool) -> Result<Vec<Value>, Misfit> {
        let mut single = match self.field.kind {
            Kind::Integer | Kind::Decimal => self.numbers(readings),
            kind => plain_values(kind, readings),
        };
        if !as_list {
            return single;
        }

        if let Ok(values) = &mut single {
            for value in values
                .iter_mut()
                .filter(|value| **value != Value::Unlimited)
            {
                *value = Value::List(vec![value.clone()]);
            }
        }
        let items = readings.iter().find_map(|reading| match reading {
            Reading::List(items) => Some(items),
            _ => None,
        });
        match (single, items.map(|items| self.lists(items))) {
            (Ok(single), Some(Ok(lists))) => Ok([single, lists].concat()),
            (Ok(single), _) => Ok(single),
            (Err(_), Some(lists)) => lists,
            (Err(misfit), None) => Err(misfit),
        }
    }

    /// The list with each item in its first reading, and in its last if that is another.
    fn lists(&self, items: &[Vec<Reading>]) -> Result<Vec<Value>, Misfit> {
        let (mut firsts, mut lasts) = (Vec::new(), Vec::new());
        for readings in items {
            let values = self.values(readings, false)?;
            firsts.extend(values.first().cloned());
            lasts.extend(values.last().cloned());
        }

        let mut lists = vec![Value::List(firsts), Value::List(lasts)];
        lists.dedup();
        Ok(lists)
    }

    fn explain(&self, misfit: Misfit, leftover: Option<&Leftover>) -> String {
        let is_about_markup = |leftover: &Leftover| {
            matches!(
                leftover,
                Leftover::Picture | Leftover::Struck | Leftover::Raised(_)
            )
        };
        match leftover {
            Some(leftover) if self.field.kind.is_numeric() || is_about_markup(leftover) => {
                leftover.to_string()
            }
            _ => misfit.explain(self.field),
        }
    }
}

/// The values of a field that is no number.
fn plain_values(kind: Kind, readings: &[Reading]) -> Result<Vec<Value>, Misfit> {
    let values: Vec<Value> = readings
        .iter()
        .filter_map(|reading| match (kind, reading) {
            (Kind::Boolean, &Reading::Answer(answer)) => Some(Value::Boolean(answer)),
            (Kind::Date, &Reading::Date(date)) => Some(Value::Date(date)),
            (Kind::Month, &Reading::Month(month)) => Some(Value::Month(month)),
            _ => None,
        })
        .collect();

    if values.is_empty() {
        return Err(readings
            .iter()
            .map(Misfit::of)
            .max()
            .unwrap_or(Misfit::Kind));
    }
    Ok(values)
}
