//! A line of the form `label = arithmetic = result`, whose figures may each have two readings.

use std::iter::Peekable;
use std::str::Chars;

use cotejo_model::Decimal;
use cotejo_parser::{Lexicon, normalize, numeral};

use super::agrees;

/// Each operand may double the readings to try.
const MOST_OPERANDS: usize = 8;
const LONGEST_SHAPE: usize = 48;

pub(super) struct Number {
    pub printed: String,
    pub readings: Vec<Decimal>,
}

pub(super) struct Equation {
    /// The arithmetic and its result, without the words around them.
    pub text: String,
    /// The operators and brackets, with `n` for each operand.
    pub shape: String,
    pub operands: Vec<Number>,
    pub result: Number,
    /// The figures that follow the result, such as its rounding.
    pub remarks: Vec<Number>,
}

impl Equation {
    pub fn read(line: &str, lexicon: &Lexicon) -> Option<Self> {
        let (before, after) = line.rsplit_once(['=', '≈'])?;
        let arithmetic = normalize(
            before
                .rsplit(['=', ':'])
                .next()?
                .trim()
                .trim_start_matches("- "),
        );
        let after = normalize(after.trim());
        let number = |text: &str| Number {
            printed: text.into(),
            readings: numeral(text).map(|(value, _)| value).collect(),
        };
        let (mut shape, mut operands, mut from) = (String::new(), Vec::new(), 0);
        for figure in lexicon.figures(&arithmetic) {
            shape += &operators(&arithmetic[from..figure.digits.start])?;
            shape.push('n');
            from = figure.digits.end;
            operands.push(number(&arithmetic[figure.digits]));
        }
        shape += &operators(&arithmetic[from..])?;
        let figures = lexicon.figures(&after);
        let end = figures
            .first()
            .filter(|figure| figure.start == 0)?
            .digits
            .end;
        // A figure glued to a letter or a hyphen is part of a name.
        let is_free = |at: usize| !after[..at].ends_with(|c: char| c.is_alphabetic() || c == '-');
        let mut numbers = figures
            .into_iter()
            .filter(|figure| is_free(figure.digits.start))
            .map(|figure| number(&after[figure.digits]));
        let equation = Self {
            text: format!("{arithmetic} = {}", &after[..end]),
            shape,
            operands,
            result: numbers.next()?,
            remarks: numbers.collect(),
        };
        let is_small = (2..=MOST_OPERANDS).contains(&equation.operands.len())
            && equation.shape.len() <= LONGEST_SHAPE;
        (is_small && equation.likeliest().is_some()).then_some(equation)
    }

    /// The value under each choice of readings, the grouped ones first.
    fn values(&self) -> impl Iterator<Item = Decimal> {
        (0..1_usize << self.operands.len()).filter_map(|choice| {
            let chosen = self
                .operands
                .iter()
                .enumerate()
                .map(|(index, operand)| operand.readings.get(choice >> index & 1).copied());
            let mut operands = chosen.collect::<Option<Vec<_>>>()?.into_iter();
            let mut shape = self.shape.chars().peekable();
            sum(&mut shape, &mut operands).filter(|_| shape.next().is_none())
        })
    }

    pub fn likeliest(&self) -> Option<Decimal> {
        self.values().next()
    }

    /// The value under readings that make the equation true.
    pub fn holding(&self) -> Option<Decimal> {
        self.values().find(|&value| {
            self.result
                .readings
                .iter()
                .any(|&printed| agrees(printed, value))
        })
    }
}

fn operators(text: &str) -> Option<String> {
    let symbols = text
        .chars()
        .filter(|c| !c.is_whitespace())
        .map(|c| match c {
            '×' | '*' | 'x' | '·' => Some('*'),
            '÷' | '/' => Some('/'),
            '-' | '−' | '–' => Some('-'),
            '+' | '(' | ')' | '%' => Some(c),
            _ => None,
        });
    symbols.collect()
}

type Operands = std::vec::IntoIter<Decimal>;

fn sum(shape: &mut Peekable<Chars>, operands: &mut Operands) -> Option<Decimal> {
    let mut total = product(shape, operands)?;
    while let Some(operator) = shape.next_if(|c| matches!(c, '+' | '-')) {
        let term = product(shape, operands)?;
        total = total.checked_add(if operator == '+' { term } else { -term })?;
    }
    Some(total)
}

fn product(shape: &mut Peekable<Chars>, operands: &mut Operands) -> Option<Decimal> {
    let mut total = factor(shape, operands)?;
    while let Some(operator) = shape.next_if(|c| matches!(c, '*' | '/')) {
        let factor = factor(shape, operands)?;
        total = if operator == '*' {
            total.checked_mul(factor)
        } else {
            total.checked_div(factor)
        }?;
    }
    Some(total)
}

fn factor(shape: &mut Peekable<Chars>, operands: &mut Operands) -> Option<Decimal> {
    match shape.next()? {
        'n' => operands.next().map(|operand| {
            if shape.next_if_eq(&'%').is_some() {
                operand / Decimal::ONE_HUNDRED
            } else {
                operand
            }
        }),
        '(' => sum(shape, operands).filter(|_| shape.next() == Some(')')),
        _ => None,
    }
}
