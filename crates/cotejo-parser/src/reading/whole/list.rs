//! A cell that lists several values.

use crate::reading::dictionary::Side;
use crate::reading::scan::word_starts;
use crate::reading::{Lexicon, Reading, Word};

/// The most items in a list.
const MOST_ITEMS: usize = 1_000;

impl Lexicon {
    /// The readings of a normalized text as a list of figures or dates.
    pub(super) fn list(&self, text: &str) -> Option<Reading> {
        if !text.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        // The strongest mark parts the items, so that `1,5; 2,5` has two. A comma with no space
        // after it does only if it is the only kind.
        let marks = ["\n", ";", "、", ", ", ",\u{a0}", " / ", ","];
        let mut present = marks.into_iter().filter(|mark| text.contains(mark));
        let by_mark = present.find_map(|mark| self.items(text.split(mark), mark));
        by_mark.or_else(|| self.items([text].into_iter(), ""))
    }

    fn items<'t>(&self, parts: impl Iterator<Item = &'t str>, mark: &str) -> Option<Reading> {
        let mut parts: Vec<&str> = parts.take(MOST_ITEMS + 1).collect();
        let last = parts.pop()?;
        match self.around_and(last) {
            Some(["", after]) => parts.push(after),
            Some(both) => parts.extend(both),
            None => parts.push(last),
        }
        if !(2..=MOST_ITEMS).contains(&parts.len()) {
            return None;
        }
        // `1,250` is one number, but `250,500,750` may be three.
        let is_number = match &parts[..] {
            [_, second] => !self.is_english() || super::super::digits::run_length(second) == 3,
            _ => parts
                .iter()
                .any(|part| part.len() > 1 && part.starts_with('0')),
        };
        if mark == "," && is_number {
            return None;
        }

        let mut items = Vec::new();
        for part in parts {
            let part = part.trim().trim_end_matches([',', ';']);
            let readings = self.single_readings(part);
            if readings.is_empty() || !part.contains(|c: char| c.is_ascii_digit()) {
                return None;
            }
            items.push(readings);
        }
        share_last_unit(&mut items);
        Some(Reading::List(items))
    }

    /// The texts before and after the first "and" or "or".
    pub fn around_and<'t>(&self, text: &'t str) -> Option<[&'t str; 2]> {
        let text = text.trim();
        if text.len() > 2 * super::LONGEST_VALUE
            || !text.contains(|c: char| c.is_alphabetic() || c == '&')
        {
            return None;
        }
        word_starts(text).find_map(|at| {
            let after = self
                .after(&text[at..], &Word::And, Side::Before)
                .pop()?
                .trim();
            (!after.is_empty()).then_some([text[..at].trim(), after])
        })
    }
}

/// In "2, 4, 8 GB" the unit is that of every item.
fn share_last_unit(items: &mut [Vec<Reading>]) {
    let Some((last, others)) = items.split_last_mut() else {
        return;
    };
    let last_quantities: Vec<_> = last
        .iter()
        .filter_map(|reading| match reading {
            Reading::Quantity(quantity) => Some(quantity),
            Reading::Bounds { lower, upper } => upper
                .as_ref()
                .or(lower.as_ref())
                .map(|limit| &limit.quantity),
            _ => None,
        })
        .collect();
    if last_quantities.is_empty() {
        return;
    }

    for readings in others {
        let mut shared = Vec::new();
        for reading in std::mem::take(readings) {
            for last in &last_quantities {
                for meaning in reading.sharing(last) {
                    crate::reading::scan::push_new(&mut shared, meaning);
                }
            }
        }
        *readings = shared;
    }
}

impl Reading {
    fn sharing(&self, last: &crate::reading::Quantity) -> Vec<Self> {
        match self {
            Self::Quantity(quantity) => quantity
                .sharing(last)
                .into_iter()
                .map(Self::Quantity)
                .collect(),
            Self::Bounds { lower, upper } => {
                let (mut lower, mut upper) = (lower.clone(), upper.clone());
                for limit in lower.iter_mut().chain(&mut upper) {
                    limit.quantity = limit.quantity.sharing(last).swap_remove(0);
                }
                vec![Self::Bounds { lower, upper }]
            }
            other => vec![other.clone()],
        }
    }
}
