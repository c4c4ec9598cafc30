//! Which way a table runs: whether its rows are entities, or its columns.

use std::collections::HashMap;

use cotejo_model::Kind;
use cotejo_model::text::fold;
use cotejo_parser::{Dimension, Term, Unit};

use super::look::Look;
use super::sheet::{Entry, Sheet};

/// So many rows or columns show which way a table runs.
const SAMPLE: usize = 60;

// How much each sign counts. Units decide where a table has them.
const UNITS: f64 = 8.0;
const UNITS_IN_LABELS: f64 = 3.0;
const NAMES: f64 = 2.0;
const TEXT: f64 = 4.0;
const SIZES: f64 = 1.0;
const HABIT: f64 = 0.6;

/// Turns each sheet whose entities are its columns. Tables with one header run one way.
pub(super) fn orient(sheets: &mut [Sheet]) {
    let header = |sheet: &Sheet| -> (usize, Vec<String>) {
        let labels = (0..sheet.lanes()).map(|lane| fold(&sheet.wording(lane, 0)));
        (sheet.page, labels.collect())
    };

    let mut evidence: HashMap<_, f64> = HashMap::new();
    for sheet in sheets.iter_mut() {
        let as_printed = fitness(sheet);
        sheet.turn();
        let turned = fitness(sheet);
        sheet.turn();
        *evidence.entry(header(sheet)).or_default() += as_printed - turned + HABIT;
    }

    for sheet in sheets {
        if evidence[&header(sheet)] < 0.0 {
            sheet.turn();
        }
    }
}

/// What the cells of one field have in common.
#[derive(PartialEq)]
enum Class {
    Plain(Kind),
    /// The first figure's dimension or noun, and whether it is a rate.
    Figures {
        dimension: Option<Dimension>,
        noun: Option<Term>,
        is_rate: bool,
    },
}

impl Class {
    fn of(look: &Look) -> Option<Self> {
        match look {
            Look::Plain(kind) => Some(Self::Plain(*kind)),
            Look::Figures(form) => {
                let unit = form.figures[0].unit();
                let dimension = unit.and_then(Unit::dimension);
                Some(Self::Figures {
                    dimension,
                    noun: unit.and_then(|unit| unit.term.clone().filter(|_| dimension.is_none())),
                    is_rate: unit.is_some_and(|unit| !unit.per.is_empty()),
                })
            }
            Look::Absent | Look::Unlimited | Look::Code | Look::Words => None,
        }
    }
}

/// How well a sheet's lanes do as fields and its positions as entities. More is better.
fn fitness(sheet: &Sheet) -> f64 {
    let lanes = 1..sheet.lanes().min(SAMPLE);
    let positions = 1..sheet.positions().min(SAMPLE);

    let (mut odd, mut spread, mut valued) = (0, 0.0, 0);
    let mut measured = Share::default();
    let mut held = vec![Held::default(); positions.end];
    for lane in lanes {
        let (mut classes, mut sizes) = (Vec::new(), Vec::new());
        for position in positions.clone() {
            if let Some(entry) = sheet.entry(lane, position) {
                held[position].add(&entry);
                classes.extend(Class::of(entry.look()));
                sizes.extend(size(entry.look()));
            }
        }

        odd += odd_ones(&classes);
        spread += deviation(&mut sizes);
        valued += classes.len();
        if let Some(label) = sheet.entry(lane, 0).filter(|_| !classes.is_empty()) {
            measured.count(!label.lexicon().measures(&label.wording()).is_empty());
        }
    }

    // A position of short texts would be lost as an entity, and is at home as a field.
    let (mut codes, mut phrases, mut of_text) = <(Share, Share, Share)>::default();
    for position in positions {
        let held = &held[position];
        of_text.count(held.figures == 0 && held.short_texts > held.sentences);
        if held.figures > 0 {
            let name = sheet.wording(0, position);
            codes.count(is_code(&name));
            phrases.count(!is_short(&name));
        }
    }

    let valued = valued.max(1) as f64;
    UNITS_IN_LABELS * measured.value() + NAMES * (codes.value() - phrases.value())
        - TEXT * of_text.value()
        - UNITS * odd as f64 / valued
        - SIZES * spread / valued
}

/// What the cells of one position are.
#[derive(Clone, Default)]
struct Held {
    figures: usize,
    short_texts: usize,
    sentences: usize,
}

impl Held {
    fn add(&mut self, entry: &Entry) {
        match entry.look() {
            Look::Absent => {}
            Look::Figures(_) | Look::Unlimited => self.figures += 1,
            Look::Words if !is_short(&entry.wording()) => self.sentences += 1,
            Look::Words | Look::Code | Look::Plain(_) => self.short_texts += 1,
        }
    }
}

#[derive(Default)]
struct Share {
    some: u32,
    all: u32,
}

impl Share {
    fn count(&mut self, is_one: bool) {
        self.some += u32::from(is_one);
        self.all += 1;
    }

    fn value(&self) -> f64 {
        f64::from(self.some) / f64::from(self.all.max(1))
    }
}

/// How many are not of the commonest class.
fn odd_ones(classes: &[Class]) -> usize {
    let like = |class| classes.iter().filter(|&other| other == class).count();
    classes.len() - classes.iter().map(like).max().unwrap_or(0)
}

/// The order of magnitude of a cell's first figure.
fn size(look: &Look) -> Option<f64> {
    let number = look.form()?.figures[0].likeliest().number;
    Some((f64::try_from(number).ok()?.abs() + 1.0).log10())
}

/// The sum of the distances from the median.
fn deviation(sizes: &mut [f64]) -> f64 {
    sizes.sort_by(f64::total_cmp);
    let median = sizes.get(sizes.len() / 2).copied().unwrap_or_default();
    sizes.iter().map(|size| (size - median).abs()).sum()
}

/// Whether a text is like the name of a product: `a1.large`, `Office 365 E3`.
pub(super) fn is_code(text: &str) -> bool {
    let is_year = text
        .parse()
        .is_ok_and(|year: u16| (1900..2100).contains(&year));
    !is_year && text.contains(char::is_numeric) && text.split_whitespace().count() <= 4
}

/// Whether a text is a name rather than a phrase.
fn is_short(text: &str) -> bool {
    // A script with no spaces takes three bytes for each character.
    is_code(text) || (text.split_whitespace().count() <= 2 && text.len() <= 30)
}
