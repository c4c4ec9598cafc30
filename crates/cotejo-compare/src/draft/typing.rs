//! The type that a row or column has, and the way that a table runs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cotejo_model::Kind;
use cotejo_model::text::is_hyphen;
use cotejo_parser::{Lexicon, Meaning, Notation, dates, normalize};

use super::Turned;

/// The type and unit of each figure in a lane's cells, or why it has none.
pub(super) type Typing = Result<Vec<(Kind, Option<String>)>, String>;

/// What a cell looks like.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    /// Empty or not applicable, which suits any type.
    Absent,
    /// Figures with slashes between them: each one's unit, whether it is whole, and how many digits it has.
    Figures(Vec<(Option<String>, bool, usize)>),
    Date,
    Boolean,
    Words(String),
}

impl Form {
    pub fn of(text: &str, lexicon: &Lexicon) -> Self {
        let text = normalize(text);
        let meanings = lexicon.meanings(&text);
        let figure = |part: &str| {
            let figures = lexicon.figures(part);
            let [figure] = &figures[..] else { return None };
            let before = part[..figure.start].trim();
            let prefix = lexicon.meanings(before).iter().find_map(Meaning::unit);
            let reading = figure.readings.iter().find(|reading| {
                reading.end == part.len() && (before.is_empty() || prefix.is_some())
            })?;
            // The grouped reading comes first, so three-digit groups draft as whole numbers.
            let is_whole = reading.value.fract().is_zero()
                && (reading.notation != Notation::Fraction || reading.scaled);
            Some((
                reading.unit.or(prefix).map(Into::into),
                is_whole,
                reading.value.abs().trunc().to_string().len(),
            ))
        };
        if meanings
            .iter()
            .any(|meaning| matches!(meaning, Meaning::Boolean(_)))
            && !meanings.contains(&Meaning::NotApplicable)
        {
            Self::Boolean
        } else if meanings.contains(&Meaning::NotApplicable) || text.chars().all(is_hyphen) {
            Self::Absent
        } else if !dates(&text, lexicon).is_empty() {
            Self::Date
        } else {
            let figures = figure(&text)
                .map(|one| vec![one])
                .or_else(|| text.split('/').map(|part| figure(part.trim())).collect());
            figures.map_or_else(|| Self::Words(text.to_string()), Self::Figures)
        }
    }

    /// What cells of one field have in common.
    fn class(&self) -> Option<(u8, Vec<Option<&str>>)> {
        match self {
            Self::Absent => None,
            Self::Figures(figures) => Some((
                0,
                figures.iter().map(|(unit, ..)| unit.as_deref()).collect(),
            )),
            Self::Date => Some((1, Vec::new())),
            Self::Boolean => Some((2, Vec::new())),
            Self::Words(_) => Some((3, Vec::new())),
        }
    }
}

/// The cells of the most common class, and the number of cells that have any.
fn majority(forms: &[Vec<Form>]) -> (Vec<&Form>, usize) {
    let mut classes: BTreeMap<_, Vec<&Form>> = BTreeMap::new();
    for (form, class) in forms
        .iter()
        .flatten()
        .filter_map(|form| Some((form, form.class()?)))
    {
        classes.entry(class).or_default().push(form);
    }
    let total = classes.values().map(Vec::len).sum();
    (
        classes
            .into_values()
            .rev()
            .max_by_key(Vec::len)
            .unwrap_or_default(),
        total,
    )
}

/// A few odd cells do not spoil a field: each is marked on its own once the draft is compiled.
pub(super) fn of_lane(forms: &[Vec<Form>]) -> Typing {
    let (usual, total) = majority(forms);
    match usual.first() {
        None | Some(Form::Absent) => Err("it has no values".into()),
        _ if 3 * usual.len() < 2 * total => Err("its cells mix units, or figures and words".into()),
        Some(Form::Date) => Ok(vec![(Kind::Date, None)]),
        Some(Form::Boolean) => Ok(vec![(Kind::Boolean, None)]),
        Some(Form::Words(_))
            if forms
                .iter()
                .all(|copies| copies.len() > 1 && copies.iter().all(|form| *form == copies[0])) =>
        {
            Ok(vec![(Kind::Text, None)])
        }
        Some(Form::Words(_)) => {
            Err("its cells hold words, or more than a figure and a known unit".into())
        }
        Some(Form::Figures(first)) => {
            let is_whole = |part: usize| {
                usual
                    .iter()
                    .all(|form| matches!(form, Form::Figures(figures) if figures[part].1))
            };
            Ok(first
                .iter()
                .enumerate()
                .map(|(part, (unit, ..))| {
                    (
                        if is_whole(part) {
                            Kind::Integer
                        } else {
                            Kind::Decimal
                        },
                        unit.clone(),
                    )
                })
                .collect())
        }
    }
}

/// Whether the fields are the columns. They run in the direction in which units are uniform; where that is both, in
/// the one in which figures are of like size.
pub(super) fn runs_down_columns(by_rows: &Turned, by_columns: &Turned, lexicon: &Lexicon) -> bool {
    let disorder = |turned: &Turned| {
        let lanes = (1..turned.size().0).map(|lane| {
            let mut forms = turned.forms(lane, lexicon);
            forms
                .iter_mut()
                .for_each(|copies| copies.retain(|form| !matches!(form, Form::Words(_))));
            let (usual, total) = majority(&forms);
            let mut sizes: Vec<usize> = usual
                .iter()
                .filter_map(|form| {
                    if let Form::Figures(figures) = form {
                        Some(figures[0].2)
                    } else {
                        None
                    }
                })
                .collect();
            sizes.sort_unstable();
            (
                total - usual.len(),
                sizes
                    .iter()
                    .map(|size| size.abs_diff(sizes[sizes.len() / 2]))
                    .sum::<usize>(),
            )
        });
        lanes.fold((0, 0), |sum, lane| (sum.0 + lane.0, sum.1 + lane.1))
    };
    // Names are short and often numbered, while labels are phrases. The shares are in quarters.
    let share = |turned: &Turned, is_name: fn(&str) -> bool| {
        let names: Vec<String> = turned
            .entities
            .iter()
            .filter_map(|&position| turned.texts(0, position).into_iter().next())
            .collect();
        4 * names.iter().filter(|name| is_name(name)).count() / names.len().max(1)
    };
    let names_like = |turned| {
        share(turned, |name| {
            name.split(' ').count()
                <= if name.contains(char::is_numeric) {
                    3
                } else {
                    2
                }
        })
    };
    let (down, along) = (disorder(by_rows), disorder(by_columns));
    match (by_columns.entities.len(), by_rows.entities.len()) {
        (0, _) => true,
        (1, _) => down.0 == 0 && names_like(by_rows) >= 2,
        (_, 1) => along.0 > 0 || share(by_columns, |name| name.contains(char::is_numeric)) < 3,
        _ => {
            (down.0, Reverse(names_like(by_rows) >= 2), down.1)
                <= (along.0, Reverse(names_like(by_columns) >= 2), along.1)
        }
    }
}
