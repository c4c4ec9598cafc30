//! Reads a cell as a field: the type, unit and range choose among its readings.

use cotejo_model::text::{is_hyphen, quote};
use cotejo_model::{Decimal, Field, Kind, Pattern, Piece, Value, limits};
use cotejo_parser::{Figure, Lexicon, Meaning, Notation, Reading, dates, normalize};

use crate::{Shape, Slot};

/// What a cell says about one field.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Said {
    /// One of these; more than one needs another source to choose.
    OneOf(Vec<Candidate>),
    /// Nothing: the cell is empty.
    Empty,
    /// Nothing: the cell points elsewhere.
    Elsewhere,
    Unreadable(Refusal),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Candidate {
    pub value: Value,
    /// The footnote mark that this reading takes off the end of the text.
    pub fused: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Refusal {
    /// Why the text is no value; it reads on from "which".
    Text(String),
    /// The cell's row is ragged, so the cell cannot be told from its neighbours.
    Ragged(String),
}

impl Said {
    fn one_of(values: impl IntoIterator<Item = Value>) -> Self {
        Self::OneOf(
            values
                .into_iter()
                .map(|value| Candidate { value, fused: None })
                .collect(),
        )
    }

    fn refused(why: impl Into<String>) -> Self {
        Self::Unreadable(Refusal::Text(why.into()))
    }

    pub fn is_readable(&self) -> bool {
        !matches!(self, Self::Unreadable(_))
    }
}

/// What a cell says about each field of a slot.
pub(super) fn read_slot(shape: &Shape, slot: Slot, text: &str, lexicon: &Lexicon) -> Vec<Said> {
    let fields: Vec<&Field> = shape
        .fields_of(slot)
        .into_iter()
        .map(|index| &shape.collection.fields[index])
        .collect();
    let Slot::Compound(index) = slot else {
        return fields
            .iter()
            .map(|field| read_field(field, text, lexicon))
            .collect();
    };
    let (pattern, text) = (&shape.collection.compounds[index], normalize(text));
    let whole = match (absence(&text, lexicon), parts(pattern, &text)) {
        (Some(said), _) => said,
        (None, None) => Said::refused(format!("does not have the form `{pattern}`")),
        (None, Some(parts)) => {
            let said: Vec<Said> = fields
                .iter()
                .zip(&parts)
                .map(|(field, part)| read_field(field, part, lexicon))
                .collect();
            match said
                .iter()
                .zip(&parts)
                .find(|(said, _)| !said.is_readable())
            {
                Some((Said::Unreadable(Refusal::Text(why)), part)) => {
                    Said::refused(format!("holds {}, which {why}", quote(part)))
                }
                _ => return said,
            }
        }
    };
    vec![whole; fields.len()]
}

/// Reads a cell whose end may be a footnote mark that lost its raising. `marks` are those that the page defines for
/// the table, each with whether the table uses it in plain sight.
pub(super) fn read_with_marks(
    shape: &Shape,
    slot: Slot,
    text: &str,
    marks: &[(&str, bool)],
    lexicon: &Lexicon,
) -> Vec<Said> {
    let mut said = read_slot(shape, slot, text, lexicon);
    let is_valid = said.iter().all(Said::is_readable);
    let is_numeric = shape
        .fields_of(slot)
        .last()
        .is_some_and(|&index| shape.collection.fields[index].kind.is_numeric());
    for &(mark, _) in marks
        .iter()
        .filter(|(_, used)| !is_valid || (is_numeric && !used))
    {
        let Some(bare) = text
            .strip_suffix(mark)
            .map(str::trim_end)
            .filter(|bare| !bare.is_empty())
        else {
            continue;
        };
        for (said, repaired) in said.iter_mut().zip(read_slot(shape, slot, bare, lexicon)) {
            let Said::OneOf(mut repaired) = repaired else {
                continue;
            };
            repaired
                .iter_mut()
                .for_each(|candidate| candidate.fused = Some(mark.into()));
            match said {
                Said::OneOf(known) => {
                    repaired.retain(|candidate| {
                        known.iter().all(|other| other.value != candidate.value)
                    });
                    known.extend(repaired);
                }
                _ => *said = Said::OneOf(repaired),
            }
        }
    }
    said
}

/// The text in each slot of a pattern.
fn parts<'a>(pattern: &Pattern, text: &'a str) -> Option<Vec<&'a str>> {
    let (mut parts, mut rest, mut slot_open) = (Vec::new(), text, false);
    for piece in &pattern.0 {
        match piece {
            Piece::Slot(_) => slot_open = true,
            Piece::Words(words) if std::mem::take(&mut slot_open) => {
                let (part, after) = rest.split_once(words.as_str())?;
                parts.push(part.trim());
                rest = after;
            }
            Piece::Words(words) => rest = rest.strip_prefix(words.as_str())?,
        }
    }
    parts.extend(slot_open.then(|| rest.trim()));
    ((slot_open || rest.trim().is_empty()) && !parts.contains(&"")).then_some(parts)
}

/// What a cell says if it gives no value of its own.
fn absence(text: &str, lexicon: &Lexicon) -> Option<Said> {
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        None
    } else if lexicon.meanings(text).contains(&Meaning::NotApplicable) {
        Some(Said::one_of([Value::NotApplicable]))
    } else if text.chars().all(is_hyphen) {
        Some(Said::Empty)
    } else {
        lexicon.points_elsewhere(text).then_some(Said::Elsewhere)
    }
}

pub(crate) fn read_field(field: &Field, printed: &str, lexicon: &Lexicon) -> Said {
    let text = normalize(printed);
    let answer = || {
        lexicon.meanings(&text).iter().find_map(|meaning| {
            if let Meaning::Boolean(answer) = meaning {
                Some(*answer)
            } else {
                None
            }
        })
    };
    if field.kind == Kind::Boolean
        && let Some(answer) = answer()
    {
        return Said::one_of([Value::Boolean(answer)]);
    }
    match (field.kind, absence(&text, lexicon)) {
        (Kind::Boolean, Some(Said::Empty)) if field.ticks => Said::one_of([Value::Boolean(false)]),
        // As text, "see …" is what the cell says, and `NA` may well be a place.
        (Kind::Text, Some(said @ Said::OneOf(_))) if text.len() > 2 => said,
        (Kind::Text, Some(Said::Empty)) => Said::Empty,
        (Kind::Text, _) => Said::one_of([Value::text(printed)]),
        (_, Some(said)) => said,
        (Kind::Boolean, None) => Said::refused("is neither yes nor no"),
        (Kind::Date | Kind::Month, None) => match dates(&text, lexicon) {
            days if days.is_empty() => Said::refused("is not a date"),
            days => Said::one_of(days.into_iter().map(Value::Date)),
        },
        (Kind::Integer | Kind::Decimal, None) => numbers(field, &text, lexicon)
            .map_or_else(Said::refused, |numbers| {
                Said::one_of(numbers.into_iter().map(Value::Number))
            }),
    }
}

fn numbers(field: &Field, text: &str, lexicon: &Lexicon) -> Result<Vec<Decimal>, String> {
    let mut figures = lexicon.figures(text).into_iter();
    let Figure {
        digits,
        start,
        mut readings,
    } = figures.next().ok_or("is words where a figure belongs")?;
    let (suffix, several) = (text[digits.end..].trim(), figures.next().is_some());
    let digits = &text[digits];
    let may_be_symbol = suffix.len() == 1 || readings.iter().any(|reading| reading.unit.is_some());
    let mut keep = |fits: &dyn Fn(&Reading) -> bool, why: &dyn Fn() -> String| {
        readings.retain(fits);
        if readings.is_empty() {
            Err(why())
        } else {
            Ok(())
        }
    };
    let units = field
        .unit
        .as_deref()
        .map_or(&[][..], |unit| lexicon.meanings(unit));
    let is_own = |unit: &str| units.iter().any(|own| own.unit() == Some(unit));
    let before = text[..start].trim();
    let starts_well = matches!(before, "" | "+")
        || lexicon
            .meanings(before)
            .iter()
            .filter_map(Meaning::unit)
            .any(is_own);
    let misfit = || match &field.unit {
        _ if several
            && text
                .to_ascii_uppercase()
                .split_once('E')
                .is_some_and(|(_, power)| power.parse::<i8>().is_ok()) =>
        {
            "is in scientific notation, in which a spreadsheet may have rounded it".into()
        }
        _ if several => "holds more than one figure".into(),
        Some(unit) => format!("holds more than a figure in {unit}"),
        None => "holds more than a figure".into(),
    };
    keep(&|_| true, &|| {
        if several {
            misfit()
        } else {
            "is not grouped as any notation groups digits".into()
        }
    })?;
    keep(
        &|reading| starts_well && reading.end == text.len() && reading.unit.is_none_or(is_own),
        &misfit,
    )?;
    let is_prefix = may_be_symbol
        && field
            .unit
            .as_deref()
            .is_some_and(|unit| may_prefix(suffix, unit, lexicon));
    keep(
        &|reading| !(is_prefix && reading.scaled && reading.unit.is_none()),
        &|| "may end in a multiplier or in a unit".into(),
    )?;
    // `050` is more likely the tail of `1,050` than fifty.
    keep(
        &|_| !matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]),
        &|| "starts with a zero, as a cut number would".into(),
    )?;
    if field.kind == Kind::Integer {
        keep(&|reading| is_written_whole(reading, digits), &|| {
            "is not a whole number".into()
        })?;
    }
    let is_short = |reading: &Reading| {
        let value = reading.value.normalize();
        value.mantissa().unsigned_abs() < 10_u128.pow(limits::DIGITS)
            && value.scale() <= limits::DIGITS
    };
    keep(&is_short, &|| {
        format!("has more than {} digits", limits::DIGITS)
    })?;
    if let Some((least, most)) = field.range {
        keep(
            &|reading| (least.0..=most.0).contains(&reading.value),
            &|| format!("is outside the range {least} to {most}"),
        )?;
    }
    // Where the field's own unit is also a scale word, it is the unit.
    let has_bare_unit = readings
        .iter()
        .any(|reading| reading.unit.is_some() && !reading.scaled);
    let mut values: Vec<Decimal> = readings
        .iter()
        .filter(|reading| !(has_bare_unit && reading.scaled))
        .map(|reading| reading.value.normalize())
        .collect();
    values.dedup();
    Ok(values)
}

/// Whether a word's first letter makes a unit of this one's family: among `MB` or `GB`, `5M` is hardly five million.
fn may_prefix(word: &str, unit: &str, lexicon: &Lexicon) -> bool {
    let is_unit = |text: &str| {
        lexicon
            .meanings(text)
            .iter()
            .any(|meaning| meaning.unit().is_some())
    };
    let mut bases = [Some(unit), unit.get(1..)].into_iter().flatten();
    word.get(..1)
        .is_some_and(|letter| bases.any(|base| is_unit(&format!("{letter}{base}"))))
}

/// `15.0` and `3400.00` are whole as spreadsheets print them, but `3.000` is never 3, and `3,00` may be `3,000` cut short.
fn is_written_whole(reading: &Reading, digits: &str) -> bool {
    let zeros_only = || {
        digits
            .rsplit_once(['.', ','])
            .is_some_and(|(whole, zeros)| zeros.len() == 1 || (zeros.len() == 2 && whole.len() > 3))
    };
    reading.value.fract().is_zero()
        && (reading.notation != Notation::Fraction || reading.scaled || zeros_only())
}
