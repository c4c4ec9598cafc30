//! What qualifies a figure: its unit, rate, bound and power, and the unit that a label gives.

use std::hash::{Hash, Hasher};

use cotejo_model::Month;
use cotejo_parser::{Dimension, Limit, Measure, Per, Quantity, Reading, Term, Unit};

use super::{Difference, Sense};

/// What the readings of two whole cells show.
pub(super) enum Verdict {
    Agree,
    Differ(Difference),
    /// Their figures have to be matched one by one.
    Unknown,
}

/// Whether one figure cannot be in both units. A unit that only one side names may be in the
/// other's header, and nouns are translated too freely to compare.
pub(super) fn units_clash(one: Option<&Unit>, other: Option<&Unit>) -> bool {
    let (Some(one), Some(other)) = (one, other) else {
        return false;
    };
    let terms_clash = match (measured(one), measured(other)) {
        (Some(own), Some(theirs)) => own != theirs,
        _ => false,
    };

    let lacks_one_of = |own, theirs| periods(theirs).any(|per| periods(own).all(|own| own != per));
    terms_clash || (lacks_one_of(one, other) && lacks_one_of(other, one))
}

/// The name of the unit that it measures in. The `x` of `24 x 7` is none.
fn measured(unit: &Unit) -> Option<&'static str> {
    let standard = unit
        .standard()
        .filter(|own| own.dimension != Dimension::Times);
    standard.map(|standard| standard.name)
}

/// What a rate is counted by, but for nouns.
fn periods(unit: &Unit) -> impl Iterator<Item = &Per> {
    unit.per
        .iter()
        .filter(|per| matches!(per.term, Term::Standard(_)))
}

pub(super) fn hash_unit(unit: Option<&Unit>, hasher: &mut impl Hasher) {
    unit.and_then(measured).hash(hasher);
    for per in unit.into_iter().flat_map(periods) {
        (per.count, per.term.name()).hash(hasher);
    }
}

/// Hashes what the comparisons of this module weigh.
pub(super) fn hash(sense: &Sense, hasher: &mut impl Hasher) {
    for reading in &sense.whole {
        match Span::of(reading) {
            Some(span) => {
                for end in [span.lower, span.upper] {
                    end.map(|end| (end.quantity.number, end.is_included))
                        .hash(hasher);
                    hash_unit(end.and_then(|end| end.quantity.unit.as_ref()), hasher);
                }
            }
            None if is_calendar(reading) => reading.to_string().hash(hasher),
            None => {}
        }
    }
    for measure in &sense.measures {
        measure.scale.hash(hasher);
        hash_unit(measure.unit.as_ref(), hasher);
    }
}

/// `2³¹` is not `2⁶³`.
pub(super) fn differ_in_powers(one: &Sense, other: &Sense) -> Option<Difference> {
    let lacks = |own: &Sense, theirs: &Sense| {
        theirs.powers().any(|power| {
            let mut same_base = own.powers().filter(|own| own.base == power.base).peekable();
            same_base.peek().is_some() && same_base.all(|own| own != power)
        })
    };
    (lacks(one, other) && lacks(other, one)).then_some(Difference::Value)
}

/// Whether each label gives a unit or a scale that the other has changed.
pub(super) fn differ_in_measures(one: &Sense, other: &Sense) -> Option<Difference> {
    let clash = |one: &Measure, other: &Measure| {
        let scales_clash = one
            .scale
            .zip(other.scale)
            .is_some_and(|(one, other)| one != other);
        scales_clash || units_clash(one.unit.as_ref(), other.unit.as_ref())
    };
    let has_changed = |own: &Sense, theirs: &Sense| {
        let mut mentions = own.measures.chunk_by(|one, next| one.place == next.place);
        mentions.any(|readings| {
            readings
                .iter()
                .all(|own| theirs.measures.iter().all(|theirs| clash(own, theirs)))
        })
    };

    let both_give_one = !one.measures.is_empty() && !other.measures.is_empty();
    (both_give_one && has_changed(one, other) && has_changed(other, one))
        .then_some(Difference::Unit)
}

/// Compares two cells by their best pair of readings as a whole.
pub(super) fn compare_wholes(one: &Sense, other: &Sense) -> Verdict {
    if is_day_in_digits(one, other) || is_day_in_digits(other, one) {
        return Verdict::Agree;
    }

    let mut mildest = None;
    for own in &one.whole {
        for theirs in &other.whole {
            match compare_readings(own, theirs, one.is_bare() && other.is_bare()) {
                Verdict::Agree => return Verdict::Agree,
                Verdict::Differ(difference) => mildest = mildest.max(Some(difference)),
                Verdict::Unknown => {}
            }
        }
    }
    mildest.map_or(Verdict::Unknown, Verdict::Differ)
}

/// Whether one cell writes in digits, as `16.05`, the day that the other names.
fn is_day_in_digits(digits: &Sense, named: &Sense) -> bool {
    let [first, second] = &digits.numbers.groups[..] else {
        return false;
    };
    let numbers = [first, second].map(|group| digits.text[group.clone()].parse().ok());

    let is_that_day = |reading: &Reading| match *reading {
        Reading::DayOfYear { month, day } => [[day, month], [month, day]]
            .iter()
            .any(|order| order.map(Some) == numbers),
        _ => false,
    };
    digits.is_bare() && named.whole.iter().any(is_that_day)
}

pub(super) fn is_calendar(reading: &Reading) -> bool {
    matches!(
        reading,
        Reading::Date(_) | Reading::Month(_) | Reading::DayOfYear { .. }
    )
}

fn compare_readings(one: &Reading, other: &Reading, are_signs: bool) -> Verdict {
    if is_calendar(one) && is_calendar(other) {
        return if one == other {
            Verdict::Agree
        } else if is_part_of(one, other) || is_part_of(other, one) {
            Verdict::Differ(Difference::Doubt)
        } else {
            Verdict::Differ(Difference::Value)
        };
    }
    match (Span::of(one), Span::of(other)) {
        (Some(one), Some(other)) => one.compare(other, are_signs),
        _ => Verdict::Unknown,
    }
}

/// Whether a date is another without its day or its year.
fn is_part_of(part: &Reading, whole: &Reading) -> bool {
    let &Reading::Date(date) = whole else {
        return false;
    };
    match *part {
        Reading::Month(month) => Some(month) == Month::new(date.year(), date.month()),
        Reading::DayOfYear { month, day } => (month, day) == (date.month(), date.day()),
        _ => false,
    }
}

/// A quantity, a bound or a range. A quantity is both of its ends.
#[derive(Clone, Copy)]
struct Span<'a> {
    lower: Option<End<'a>>,
    upper: Option<End<'a>>,
}

#[derive(Clone, Copy)]
struct End<'a> {
    quantity: &'a Quantity,
    is_included: bool,
}

impl<'a> Span<'a> {
    fn of(reading: &'a Reading) -> Option<Self> {
        let end = |limit: &'a Option<Limit>| {
            limit.as_ref().map(|limit| End {
                quantity: &limit.quantity,
                is_included: limit.is_included,
            })
        };
        match reading {
            Reading::Quantity(quantity) => {
                let end = Some(End {
                    quantity,
                    is_included: true,
                });
                Some(Self {
                    lower: end,
                    upper: end,
                })
            }
            Reading::Bounds { lower, upper } => Some(Self {
                lower: end(lower),
                upper: end(upper),
            }),
            _ => None,
        }
    }

    fn ends(self) -> Option<[&'a Quantity; 2]> {
        let (first, last) = (self.lower.or(self.upper)?, self.upper.or(self.lower)?);
        Some([first.quantity, last.quantity])
    }

    fn has_unknown_words(self) -> bool {
        let quantities = self.ends().into_iter().flatten();
        quantities
            .flat_map(|own| &own.unit)
            .any(|unit| unit.unknown_words().next().is_some())
    }

    /// Only spans with the same figures are judged here. `are_signs` says that neither has words.
    fn compare(self, other: Self, are_signs: bool) -> Verdict {
        let (Some(own), Some(theirs)) = (self.ends(), other.ends()) else {
            return Verdict::Unknown;
        };
        let pairs = || own.into_iter().zip(theirs);
        if pairs().any(|(own, theirs)| own.number != theirs.number) {
            return Verdict::Unknown;
        }
        if pairs().any(|(own, theirs)| units_clash(own.unit.as_ref(), theirs.unit.as_ref())) {
            return Verdict::Differ(Difference::Unit);
        }

        let sides = |span: Self| [span.lower.is_some(), span.upper.is_some()];
        let strictness =
            |span: Self| [span.lower, span.upper].map(|end| end.map(|end| end.is_included));
        let is_sure = !self.has_unknown_words() && !other.has_unknown_words();

        if sides(self) != sides(other) {
            // An unknown word may be the bound that the other side has.
            let are_opposed = sides(self) == sides(other).map(|side| !side);
            Verdict::Differ(if is_sure || are_opposed {
                Difference::Value
            } else {
                Difference::Doubt
            })
        } else if strictness(self) != strictness(other) {
            // In words, translators seldom keep "more than" apart from "at least".
            Verdict::Differ(if are_signs {
                Difference::Value
            } else {
                Difference::Doubt
            })
        } else if is_sure && pairs().any(|(own, theirs)| loses_rate(own, theirs)) {
            Verdict::Differ(Difference::Unit)
        } else {
            Verdict::Agree
        }
    }
}

/// Whether both name what they measure, and only one says per what time: `MB/s` against `MB`.
fn loses_rate(one: &Quantity, other: &Quantity) -> bool {
    let (Some(one), Some(other)) = (&one.unit, &other.unit) else {
        return false;
    };
    one.term.is_some()
        && one.term == other.term
        && (periods(one).count() == 0) != (periods(other).count() == 0)
}
