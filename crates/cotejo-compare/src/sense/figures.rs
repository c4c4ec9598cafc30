//! Whether two cells have the same figures, and what it means if they have not.

use cotejo_model::Decimal;
use cotejo_model::text::is_hyphen;
use cotejo_parser::{Unit, Word, is_letter};

use super::matching::{self, Clash, Unmatched};
use super::numbers::Number;
use super::qualifiers::is_calendar;
use super::wording::{spelled_numbers, starts_with_unknown_word};
use super::{Difference, Sense};

/// A cell with no more words than this is a figure with a remark, and not prose.
const FEW_WORDS: usize = 2;

pub(super) fn differ(one: &Sense, other: &Sense) -> Option<Difference> {
    // With no words to reorder them, the figures keep their order.
    let is_tuple =
        |sense: &Sense| sense.is_bare() && sense.has_figures() && !sense.numbers.has_date;
    let are_tuples = is_tuple(one) && is_tuple(other);
    if are_tuples && let Some(clash) = matching::in_order(&one.numbers, &other.numbers) {
        return of_clash(clash, one, other);
    }

    let (mut ours, mut theirs) = (Unmatched::of(&one.numbers), Unmatched::of(&other.numbers));
    let clash = of_clash(ours.pair_equal(&mut theirs), one, other);
    if ours.is_empty() && theirs.is_empty() {
        return if are_tuples {
            Some(Difference::Value)
        } else {
            clash
        };
    }

    ours.pair_by(&mut theirs, is_converted);
    for (unmatched, partner) in [(&mut ours, other), (&mut theirs, one)] {
        if !unmatched.is_empty() {
            unmatched.excuse(partner.implied_numbers());
        }
    }
    let is_exchange = !ours.is_empty() && !theirs.is_empty();

    ours.pair_by(&mut theirs, |our, their| {
        (our.is_scaled && other.may_be_scaled(their, our.value))
            || (their.is_scaled && one.may_be_scaled(our, their.value))
    });
    // Prose may repeat a figure, or use a pronoun instead.
    if !one.is_bare() && !other.is_bare() {
        ours.excuse(other.numbers.whole().map(|number| number.value));
        theirs.excuse(one.numbers.whole().map(|number| number.value));
    }

    let difference = match (ours.is_empty(), theirs.is_empty()) {
        (true, true) => is_exchange.then_some(Difference::Doubt),
        (false, false) => Some(Difference::Value),
        (false, true) => Some(of_lost_figure(one, other)),
        (true, false) => Some(of_lost_figure(other, one)),
    };
    difference.into_iter().chain(clash).min()
}

fn of_clash(clash: Clash, one: &Sense, other: &Sense) -> Option<Difference> {
    match clash {
        Clash::None => None,
        Clash::Unit => Some(Difference::Unit),
        // In prose, a hyphen before a figure is as often a dash as a sign.
        Clash::Sign if one.words.max(other.words) > FEW_WORDS => Some(Difference::Doubt),
        Clash::Sign => Some(Difference::Value),
    }
}

/// What it means that one cell has a figure which the other lacks.
fn of_lost_figure(has_more: &Sense, has_less: &Sense) -> Difference {
    let leads_with_figure =
        has_more.words <= FEW_WORDS && has_more.text.starts_with(char::is_numeric);
    let is_figure = has_more.is_bare() || (leads_with_figure && has_less.text.is_empty());

    // A word that is not known may spell the figure.
    let says_otherwise = has_less.is_bare()
        || has_less.keyword.is_some()
        || has_less.whole.iter().any(is_calendar)
        || has_less
            .lexicon
            .lookup(&has_less.text)
            .any(|word| matches!(word, Word::Number(_)));
    if is_figure && says_otherwise {
        Difference::Value
    } else {
        Difference::Doubt
    }
}

/// Whether one number is the other in another unit, as `24 h` is "1 day". A translator who turns
/// miles into kilometres rounds them.
fn is_converted(one: &Number, other: &Number) -> bool {
    let (Some(own), Some(theirs)) = (&one.unit, &other.unit) else {
        return false;
    };
    let (Some(from), Some(to)) = (own.standard(), theirs.standard()) else {
        return false;
    };

    let tolerance = if from.is_imperial() == to.is_imperial() {
        Decimal::ZERO
    } else {
        Decimal::new(5, 2)
    };
    let is_near = |number: &Number, from, wanted: &Number, to| {
        [1000, 1024].into_iter().any(|base| {
            let converted = Unit::convert(from, number.value, to, Some(base));
            converted
                .is_ok_and(|converted| (converted - wanted.value).abs() <= wanted.value * tolerance)
        })
    };
    from.name != to.name && (is_near(one, own, other, theirs) || is_near(other, theirs, one, own))
}

impl Sense<'_> {
    /// The numbers that it spells or has as raised text. They may answer a figure, but never demand
    /// one. Most pairs agree without them, so they are looked up only when one does not.
    fn implied_numbers(&self) -> Vec<Decimal> {
        let mut numbers = spelled_numbers(self.numbers.free_words(&self.text), self.lexicon);
        let marks = self
            .cell
            .notes
            .iter()
            .chain(self.cell.insets.iter().map(|inset| &inset.text));
        numbers.extend(
            marks
                .filter_map(|mark| mark.parse::<Decimal>().ok())
                .map(|mark| mark.abs()),
        );
        numbers
    }

    /// Whether an unknown word after a number may be the scale that gives it this value.
    fn may_be_scaled(&self, number: &Number, value: Decimal) -> bool {
        let after = &self.text[self.numbers.groups[number.groups.end - 1].end..];
        let factor = value
            .checked_div(number.value)
            .map(|factor| factor.normalize());
        let is_power_of_ten = factor.is_some_and(|factor| {
            factor >= Decimal::ONE_HUNDRED && factor.to_string().trim_end_matches('0') == "1"
        });
        // The `M` of `3200-M` is the same letter as that of `3200 M`, whatever it means.
        let is_hyphenated = after
            .strip_prefix(is_hyphen)
            .is_some_and(|rest| rest.starts_with(is_letter));
        is_power_of_ten
            && number.unit.is_none()
            && (is_hyphenated || starts_with_unknown_word(after, self.lexicon))
    }
}
