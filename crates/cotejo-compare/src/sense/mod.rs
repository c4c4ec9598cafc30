//! What a cell means, and whether two cells can mean the same. They agree if some reading of each
//! agrees, so a word that the lexicon does not know never sets them apart.

mod clock;
mod figures;
mod identifier;
mod matching;
mod numbers;
mod qualifiers;
mod sieve;
#[cfg(test)]
mod tests;
mod wording;

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use cotejo_model::{Code, Severity};
use cotejo_parser::{Cell, InsetKind, Lexicon, Measure, Reading, normalize};

use self::numbers::Numbers;
use self::qualifiers::Verdict;
pub(crate) use self::sieve::is_worth_reading;
use self::sieve::may_give_unit;
use self::wording::Keyword;

/// A cell with more words than this, besides its figures, is prose and has no reading as a whole.
const MOST_WORDS: usize = 6;
/// Nor has one with more groups of digits, as a list does.
const MOST_GROUPS: usize = 8;

/// How two cells differ; the worst sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difference {
    Identifier,
    Value,
    Unit,
    /// A difference that rewording, or a word that is not known, may explain.
    Doubt,
}

impl Difference {
    pub fn severity(self) -> Severity {
        if self == Self::Doubt {
            Severity::Note
        } else {
            Severity::Warning
        }
    }

    pub fn code(self) -> Code {
        match self {
            Self::Identifier => Code::IdentifierDiffers,
            Self::Value => Code::ValueDiffers,
            Self::Unit => Code::UnitDiffers,
            Self::Doubt => Code::Doubtful,
        }
    }
}

/// A cell as one language prints it.
#[derive(Clone, Copy)]
pub(crate) struct Printed<'a> {
    pub cell: &'a Cell,
    pub lexicon: &'a Lexicon,
    /// Whether it heads a row or a column, where a unit counts without a figure.
    pub is_label: bool,
}

/// A cell, read in every way that it can be.
pub(crate) struct Sense<'a> {
    cell: &'a Cell,
    lexicon: &'a Lexicon,
    text: Cow<'a, str>,
    numbers: Numbers,
    /// How many words it has that are not part of a figure.
    words: usize,
    /// Its readings as a whole, if it is short and has a figure.
    whole: Vec<Reading>,
    keyword: Option<Keyword>,
    /// The units and scales that it gives as a label.
    measures: Vec<Measure>,
}

/// Yes or no, if a cell says just that.
pub(crate) fn answer(cell: &Cell, lexicon: &Lexicon) -> Option<bool> {
    match Keyword::of(cell, lexicon)? {
        Keyword::Answer(answer) => Some(answer),
        _ => None,
    }
}

impl<'a> Sense<'a> {
    pub fn of(printed: Printed<'a>) -> Self {
        let Printed {
            cell,
            lexicon,
            is_label,
        } = printed;
        let text = wording::without_noise(said(cell, lexicon));
        let numbers = Numbers::of(&text, lexicon);
        let words = wording::count_words(numbers.free_words(&text));

        let is_short = words <= MOST_WORDS && numbers.groups.len() <= MOST_GROUPS;
        let whole = if is_short && !numbers.groups.is_empty() && !numbers.is_one_figure(&text) {
            lexicon.read_value(&text)
        } else {
            numbers.as_whole(&text)
        };

        let measures = if is_label && words > 0 && may_give_unit(&printed) {
            lexicon.measures(&text)
        } else {
            Vec::new()
        };
        Self {
            cell,
            lexicon,
            keyword: Keyword::of(cell, lexicon),
            text,
            numbers,
            words,
            whole,
            measures,
        }
    }

    pub fn has_figures(&self) -> bool {
        !self.numbers.groups.is_empty()
    }

    fn is_bare(&self) -> bool {
        self.words == 0
    }

    /// Each raised number that follows a figure, which may be a power of it.
    fn powers(&self) -> impl Iterator<Item = Power<'a>> + use<'a> {
        let cell = self.cell;
        cell.insets.iter().filter_map(|inset| {
            let before = cell.text.get(..inset.at)?;
            let base = &before[before.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
            let is_power = matches!(inset.kind, InsetKind::Raised(_)) && matches!(base, "2" | "10");
            is_power.then_some(Power {
                base,
                exponent: &inset.text,
            })
        })
    }

    /// A hash of what [`differ`] weighs, without the wording. Cells with the same one agree, so
    /// only one of them need be compared with the others.
    pub fn gist(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.keyword.hash(&mut hasher);
        if self.keyword.is_none() && !self.has_figures() {
            self.text.hash(&mut hasher);
        }

        self.numbers.hash(&mut hasher);
        self.is_bare().hash(&mut hasher);
        self.powers().for_each(|power| power.hash(&mut hasher));
        identifier::hash(self, &mut hasher);
        qualifiers::hash(self, &mut hasher);
        hasher.finish()
    }
}

#[derive(PartialEq, Hash)]
struct Power<'a> {
    base: &'a str,
    exponent: &'a str,
}

/// What a cell says, in ASCII digits. The label of a picture is left out, since translators reword
/// it freely, and so is struck text.
fn said<'a>(cell: &'a Cell, lexicon: &Lexicon) -> Cow<'a, str> {
    let has_picture = cell
        .insets
        .iter()
        .any(|inset| inset.kind == InsetKind::Picture);
    if cell.insets.is_empty() || has_picture {
        return normalize(&cell.text);
    }
    normalize(&lexicon.visible(cell).text).into_owned().into()
}

/// How two cells differ, if they do.
pub(crate) fn differ(one: &Sense, other: &Sense) -> Option<Difference> {
    if let Some(difference) = qualifiers::differ_in_powers(one, other) {
        return Some(difference);
    }
    if one.text == other.text && !one.text.is_empty() {
        return None;
    }
    if let (Some(own), Some(theirs)) = (one.keyword, other.keyword) {
        return own.contradicts(theirs).then_some(Difference::Value);
    }

    let in_identifiers = [
        identifier::damage(one, other),
        identifier::damage(other, one),
    ];
    let in_labels = qualifiers::differ_in_measures(one, other);
    let in_figures = match qualifiers::compare_wholes(one, other) {
        Verdict::Agree => None,
        Verdict::Differ(difference) => Some(difference),
        Verdict::Unknown => figures::differ(one, other),
    };
    // `125 m` for `125 M` is a slip of case, and no reader is misled.
    let in_figures = match in_figures {
        Some(Difference::Value) if one.text.eq_ignore_ascii_case(&other.text) => {
            Some(Difference::Doubt)
        }
        other => other,
    };
    in_identifiers
        .into_iter()
        .chain([in_labels, in_figures])
        .flatten()
        .min()
}
