//! What survives translation: figures, identifiers, links, answers, and some words.

use cotejo_model::text::fingerprint;
use cotejo_parser::{Cell, normalize};

/// A cell of more words than this is a sentence, which no translation leaves whole.
const LONGEST_PHRASE: usize = 6;
/// A cell of more bytes than this is prose.
const LONGEST_TERM: usize = 48;
/// The letters at the start of a word that cognates tend to share.
const STEM_LENGTH: usize = 4;

/// One thing that two copies of a cell, row, column or table may have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Feature {
    hash: u64,
    pub kind: Kind,
    /// Whether it stands in prose, where a translator may drop it or spell it out.
    pub is_in_prose: bool,
}

/// What a feature is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    /// The stem of a word, a footnote mark, a cell of symbols, or a figure's exact digits.
    Hint,
    /// The same in the cell that names a row or column.
    NameHint,
    /// A yes or a no.
    Answer,
    /// The significant digits of a figure, or a dimension of a table.
    Figure,
    /// All the facts of a row, column or table at once.
    Outline,
    /// The whole text of a short cell.
    Phrase,
    /// A word such as `Standard_D1`, a code span, or the target of a link.
    Identifier,
    /// The whole text of the cell that names a row or column, or a table's anchor.
    Title,
}

impl Kind {
    /// How strongly it ties two items that alone have it.
    pub fn weight(self) -> f32 {
        match self {
            Self::Hint => 1.0,
            Self::Answer | Self::Figure => 2.0,
            Self::NameHint | Self::Outline => 3.0,
            Self::Phrase => 4.0,
            Self::Identifier => 6.0,
            Self::Title => 15.0,
        }
    }

    /// Whether a faithful translation must keep it. Words may be translated instead.
    pub fn is_fact(self) -> bool {
        matches!(self, Self::Answer | Self::Figure | Self::Identifier)
    }
}

impl Feature {
    pub fn new(kind: Kind, hash: u64) -> Self {
        Self {
            hash,
            kind,
            is_in_prose: false,
        }
    }

    /// The feature at one place, so that it is shared only with what has it at the same place.
    pub fn at(self, place: usize) -> Self {
        Self {
            hash: mix(self.hash, place as u64),
            ..self
        }
    }

    /// The feature in the cell that names a row or column, where it counts for more.
    pub fn in_name(self) -> Self {
        let kind = match self.kind {
            Kind::Hint => Kind::NameHint,
            Kind::Phrase => Kind::Title,
            kind => kind,
        };
        Self { kind, ..self }
    }

    /// What two features must have in common to be one.
    pub fn identity(self) -> (u64, Kind) {
        (self.hash, self.kind)
    }
}

/// Adds a value to a hash.
pub(super) fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn hash_of(characters: impl Iterator<Item = char>) -> u64 {
    characters.fold(1, |hash, c| mix(hash, c.into()))
}

/// Makes the features of one item ready for comparison: each occurs once, beside their outline.
pub(super) fn finish(mut features: Vec<Feature>) -> Vec<Feature> {
    features.sort_unstable();
    features.dedup_by_key(|feature| feature.identity());

    // In a large table every figure may recur, while their combination is still unique.
    let facts = || features.iter().filter(|feature| feature.kind.is_fact());
    if facts().count() > 1 {
        let outline = facts().fold(0, |hash, fact| mix(hash, fact.hash));
        features.push(Feature::new(Kind::Outline, outline));
    }
    features
}

/// The features of a cell.
pub(super) fn of_cell(cell: &Cell, answer: Option<bool>) -> Vec<Feature> {
    if let Some(answer) = answer {
        let mut features = of_marks(cell);
        features.push(Feature::new(Kind::Answer, answer.into()));
        return features;
    }

    let mut features = of_text(&cell.text);
    features.extend(of_marks(cell));
    if cell.has_code && !cell.text.contains(char::is_whitespace) {
        features.push(Feature::new(Kind::Identifier, fingerprint(&cell.text)));
    }
    for link in cell.links.iter() {
        // The folders of a link often name its language.
        let target = link.rsplit('/').next().unwrap_or(link);
        features.push(Feature::new(Kind::Identifier, fingerprint(target)));
    }

    if cell.text.len() > LONGEST_TERM {
        features
            .iter_mut()
            .for_each(|feature| feature.is_in_prose = true);
    }
    features
}

fn of_marks(cell: &Cell) -> Vec<Feature> {
    let marks = cell.notes.iter();
    marks
        .map(|mark| Feature::new(Kind::Hint, fingerprint(mark)))
        .collect()
}

/// The features of a text with no markup.
pub(super) fn of_text(text: &str) -> Vec<Feature> {
    let text = normalize(text);
    let mut features = Vec::new();

    let mut word_count = 0;
    for word in words(&text).filter(|word| !word.starts_with(char::is_numeric)) {
        word_count += 1;
        if is_identifier(word) {
            features.push(Feature::new(Kind::Identifier, hash_of(letters(word))));
        } else if word.len() > 3 || word.starts_with(char::is_uppercase) {
            let stem = letters(word).take(STEM_LENGTH);
            features.push(Feature::new(Kind::Hint, hash_of(stem)));
        }
    }

    // A figure with its unit is no more than the figure.
    let is_quantity = word_count == 1 && text.starts_with(char::is_numeric);
    if (1..=LONGEST_PHRASE).contains(&word_count) && !is_quantity {
        let phrase = text.chars().filter(|c| c.is_alphanumeric());
        let phrase = phrase.map(|c| c.to_ascii_lowercase());
        features.push(Feature::new(Kind::Phrase, hash_of(phrase)));
    }

    if !text.is_empty() && !text.contains(char::is_alphanumeric) {
        features.push(Feature::new(Kind::Hint, fingerprint(&text)));
    }

    for figure in figures(&text) {
        // No notation changes the significant digits: `2.500`, `2500` and `2,5 K` are all 25.
        let significant = figure.trim_matches(|c| !matches!(c, '1'..='9'));
        let digits = |text: &str| hash_of(text.chars().filter(char::is_ascii_digit));
        features.push(Feature::new(Kind::Figure, digits(significant)));
        features.push(Feature::new(Kind::Hint, digits(figure)));
    }
    features
}

/// Scripts with no spaces give no words, but they do set off the Latin names among them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_part = |c: char| (c.is_alphanumeric() && c < '\u{2e80}') || c == '_';
    text.split(move |c| !is_part(c))
        .filter(|word| !word.is_empty())
}

/// Accents vary between cognates, so accented Latin letters are skipped.
fn letters(word: &str) -> impl Iterator<Item = char> {
    let kept = word.chars().filter(|c| c.is_ascii() || *c > '\u{24f}');
    kept.map(|c| c.to_ascii_lowercase())
}

/// Whether a word has a digit, an underscore or an inner capital, as `P10` and `maxSize` have.
fn is_identifier(word: &str) -> bool {
    word.as_bytes().windows(2).any(|pair| {
        let has_hump = pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
        has_hump || pair[1].is_ascii_digit() || pair[1] == b'_'
    })
}

/// The runs of digits, with the separators between them.
fn figures(text: &str) -> impl Iterator<Item = &str> {
    let is_part = |c: char| c.is_ascii_digit() || ".,' \u{a0}\u{202f}".contains(c);
    let text = if text.bytes().any(|byte| byte.is_ascii_digit()) {
        text
    } else {
        ""
    };

    text.split(move |c| !is_part(c))
        .flat_map(|run| run.split(", "))
        .map(|run| run.trim_matches(|c: char| !c.is_ascii_digit()))
        .filter(|run| !run.is_empty())
}
