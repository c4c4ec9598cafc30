//! Settles unknown names and keys. Equal figures alone do not make two of them one: whole families
//! of products share theirs.

use std::collections::{HashMap, HashSet};

use cotejo_model::text::{fold, quote};
use cotejo_model::{Code, Diagnostic, Document, Origin};
use indexmap::IndexMap;

use super::likeness::{Likes, is_extension, shared_words};
use super::matching::{Axis, AxisKind, KnownTerm, PrintedTerm, Standing, axes};
use super::{Learned, Learner, Lesson, Names};
use crate::{Rules, Shape, Slot, read};

pub(super) fn learn(learner: &Learner, rules: &Rules) -> Names {
    let mut lenient = rules.clone();
    if learner.is_translation() {
        admit_unknown_values(&mut lenient);
    }
    let mut copy = learner.page_with_pastes(rules, false);
    let read = read::pages(&lenient, &mut copy, None);
    let lexicon = rules.lexicons.of(&learner.page.source.locale);

    let mut names = Names::default();
    // Collections that extend one another share their names, so each is settled once.
    let mut settled = HashSet::new();
    for (shape, listings) in rules.shapes.iter().zip(&read.listings[0]) {
        if listings.is_empty() {
            continue;
        }
        let base = rules.schema.base_of(&shape.name);
        let is_kin = |other: &&Shape| rules.schema.base_of(&other.name) == base;
        let kin: Vec<&Shape> = rules.shapes.iter().filter(is_kin).collect();
        let has =
            |other: &Shape, name: &str| !learner.known[other.index].named(other, name).is_empty();

        for axis in axes(shape, &learner.known[shape.index], listings, &lexicon) {
            for (term, verdict) in verdicts(&axis) {
                if axis.kind == AxisKind::Names
                    && (kin.iter().any(|other| has(other, &term.text))
                        || !settled.insert((base, fold(&term.text))))
                {
                    continue;
                }
                names.add(shape, axis.kind, term, verdict, &learner.page.document);
            }
        }
    }

    // One answer settles a name in all the collections that have it.
    let mut asked = HashSet::new();
    names
        .questions
        .retain(|question| asked.insert(question.message.clone()));
    names
}

/// A field that is `known_only` refuses the very words that are to be learned.
fn admit_unknown_values(rules: &mut Rules) {
    for shape in &mut rules.shapes {
        for field in shape.collection.fields.values_mut() {
            // Among headings, it only says which one to take.
            field.known_only &= field.from == Origin::Heading;
        }
    }
}

/// What an unknown term is.
enum Verdict<'a> {
    /// It translates this known one.
    Same(&'a str),
    /// It may be this one.
    Doubtful(&'a str),
    New,
}

/// A verdict on each unknown term of an axis.
fn verdicts<'p, 'a>(axis: &'p Axis<'a>) -> Vec<(&'p PrintedTerm, Verdict<'a>)> {
    let is_unknown = |term: &PrintedTerm| matches!(term.standing, Standing::Unknown { .. });
    if !axis.printed.values().any(is_unknown) {
        return Vec::new();
    }

    let translated = translations(axis);
    let taken: HashSet<usize> = translated.values().copied().collect();
    let absent = || {
        let terms = axis.known.iter().enumerate();
        terms
            .filter(|(index, term)| !term.is_on_page && !taken.contains(index))
            .map(|it| it.1)
    };

    let mut likes = Likes::default();
    absent().for_each(|term| likes.add(term.text));

    // A page that shares terms with its original should have all of them. So an unknown term may
    // be a missing one even if its figures differ, as when the translation has damaged them.
    let is_shared = |it: &KnownTerm| it.is_on_page && it.place_in_original.is_some();
    let mut missing = HashMap::new();
    if !translated.is_empty() || axis.known.iter().any(is_shared) {
        for term in absent().filter(|term| term.place_in_original.is_some()) {
            missing.entry(&term.numbers).or_insert(term.text);
        }
    }

    let mut verdicts = Vec::new();
    for (index, term) in axis.printed.values().enumerate() {
        let Standing::Unknown { once, .. } = term.standing else {
            continue;
        };
        let suspect = || {
            let equal = once.filter(|known| !taken.contains(known));
            (equal.map(|known| axis.known[known].text))
                .or_else(|| likes.find(&term.text))
                .or_else(|| missing.get(&term.numbers).copied())
        };

        let verdict = match translated.get(&index) {
            Some(&known) => Verdict::Same(axis.known[known].text),
            None => suspect().map_or(Verdict::New, Verdict::Doubtful),
        };
        verdicts.push((term, verdict));
    }
    verdicts
}

/// By the index of a printed term: that of the original's term which it translates.
fn translations(axis: &Axis) -> HashMap<usize, usize> {
    // The printed terms, grouped by the known ones that they may be.
    let mut groups: IndexMap<Vec<usize>, Vec<usize>> = IndexMap::new();
    for (index, term) in axis.printed.values().enumerate() {
        groups.entry(likeliest(axis, term)).or_default().push(index);
    }
    groups.sort_by(|one, _, other, _| one.len().cmp(&other.len()));

    let mut translated = HashMap::new();
    let mut taken = HashSet::new();
    // It is worked out when all the terms that figures alone can settle are settled.
    let mut is_in_order = None;
    for (mut known, printed) in groups {
        known.retain(|term| !taken.contains(term));
        if known.len() != printed.len() {
            continue;
        }

        // As many terms as there are of equal figures are paired in order.
        if known.len() == 1 || *is_in_order.get_or_insert_with(|| keeps_order(axis, &translated)) {
            taken.extend(known.iter().copied());
            translated.extend(printed.into_iter().zip(known));
        }
    }
    translated
}

/// The original's terms that have a term's figures and most of its words, in the original's order.
fn likeliest(axis: &Axis, term: &PrintedTerm) -> Vec<usize> {
    let Standing::Unknown {
        always: Some(equal),
        ..
    } = &term.standing
    else {
        return Vec::new();
    };

    // One word with a digit is a code, which differs only by mistake.
    let is_code = term.text.is_ascii() && !term.text.contains(' ') && !term.numbers.is_empty();
    if is_code && !axis.kind.identifies() {
        return Vec::new();
    }

    let mut known = equal.clone();
    known.retain(|&index| {
        let other = &axis.known[index];
        other.place_in_original.is_some() && !is_extension(&term.text, other.text)
    });

    let shared = |&index: &usize| shared_words(&term.text, axis.known[index].text);
    let most = known.iter().map(shared).max();
    known.retain(|index| Some(shared(index)) == most);
    known.sort_by_key(|&index| axis.known[index].place_in_original);
    known
}

/// Whether the settled terms stand as they do in the original. A translator may have sorted them.
fn keeps_order(axis: &Axis, translated: &HashMap<usize, usize>) -> bool {
    let terms = axis.printed.values().enumerate();
    let settled = terms.filter_map(|(index, term)| match term.standing {
        Standing::Known(known) => Some(known),
        _ => translated.get(&index).copied(),
    });
    settled
        .filter_map(|known| axis.known[known].place_in_original)
        .is_sorted()
}

impl Names {
    fn add(
        &mut self,
        shape: &Shape,
        kind: AxisKind,
        term: &PrintedTerm,
        verdict: Verdict,
        document: &Document,
    ) {
        let printed = term.text.clone();
        let field = kind.field().map(|field| shape.name_of(Slot::Field(field)));

        let learned = match (verdict, field) {
            (Verdict::New, None) => Learned::New { name: printed },
            (Verdict::Same(name), None) => Learned::Name {
                printed,
                name: name.into(),
            },
            (Verdict::Same(value), Some(field)) => Learned::Value {
                printed,
                field: field.into(),
                value: value.into(),
            },
            (Verdict::Doubtful(other), _) if kind.identifies() => {
                let place = document.locate(term.span, &printed);
                self.questions
                    .push(question(&printed, other, shape, field).at(place));
                return;
            }
            _ => return,
        };
        self.lessons.push(Lesson::new(shape, learned));
    }
}

fn question(printed: &str, other: &str, shape: &Shape, key: Option<&str>) -> Diagnostic {
    let collection = &shape.name;
    let if_new = match key {
        Some(field) => format!("{collection}.{field}"),
        None => collection.clone(),
    };

    let message = format!(
        "is {} another name of {other}, or something new?",
        quote(printed)
    );
    Diagnostic::error(Code::UnknownName, message).help(format!(
        "run again with `--name \"{printed}={other}\"`, or with `={if_new}` if it is new"
    ))
}
