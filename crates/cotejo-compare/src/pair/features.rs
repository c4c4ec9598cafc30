//! What survives translation: figures, identifiers, links, anchors, and to a degree the stems of words.

use cotejo_model::text::fingerprint;
use cotejo_parser::{Cell, Table, normalize};

/// A hash whose low bits hold its weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Feature(u64);

pub(crate) type Features = Vec<Feature>;

const STEM: u8 = 1;
pub(super) const FIGURE: u8 = 3;
/// An identifier, a link, or a whole cell that was left untranslated.
const NAME: u8 = 6;
/// Such a cell where a row or column is named, or an anchor.
const TITLE: u8 = 15;

impl Feature {
    fn new(hash: u64, weight: u8) -> Self {
        Self(hash << 4 | u64::from(weight))
    }

    pub fn weight(self) -> u8 {
        (self.0 & 15) as u8
    }

    /// The feature as part of a row or column. In the cell that names it, a name counts for more.
    pub fn within(self, place: usize, is_title: bool) -> Self {
        let weight = if is_title && self.weight() == NAME {
            TITLE
        } else {
            self.weight()
        };
        Self::new(
            (self.0 >> 4).wrapping_add((place as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)),
            weight,
        )
    }

    /// What all header rows share.
    pub fn header() -> Self {
        Self::new(0, TITLE)
    }
}

pub(super) fn distinct(mut features: Features) -> Features {
    features.sort_unstable();
    features.dedup();
    features
}

fn mix(hash: u64, c: char) -> u64 {
    (hash ^ u64::from(c)).wrapping_mul(0x0100_0000_01b3)
}

pub(super) fn of_cell(cell: &Cell) -> Features {
    let text = normalize(&cell.text);
    let mut features: Features = cell
        .links
        .iter()
        .map(|link| Feature::new(fingerprint(link.rsplit('/').next().unwrap_or(link)), NAME))
        .collect();
    let (mut whole, mut words) = (0, 0);
    for word in text
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
    {
        // Accents vary between cognates, so letters outside ASCII are skipped where there are others.
        let letters = || {
            word.chars()
                .filter(|c| c.is_ascii() || *c > '\u{24f}')
                .map(|c| c.to_ascii_lowercase())
        };
        let is_identifier = word.starts_with(char::is_alphabetic)
            && word.bytes().zip(word.bytes().skip(1)).any(|(a, b)| {
                b.is_ascii_digit()
                    || b == b'_'
                    || (a.is_ascii_lowercase() && b.is_ascii_uppercase())
            });
        if is_identifier {
            features.push(Feature::new(letters().fold(1, mix), NAME));
        } else if word.len() > 3 && !word.starts_with(char::is_numeric) {
            features.push(Feature::new(letters().take(4).fold(2, mix), STEM));
        }
        (whole, words) = (
            letters().fold(whole, mix),
            words + usize::from(word.starts_with(char::is_alphabetic)),
        );
    }
    features.extend((1..=6).contains(&words).then(|| Feature::new(whole, NAME)));
    features.extend(figures(&text).map(|hash| Feature::new(hash, FIGURE)));
    features
}

/// The significant digits of each figure, which no notation changes: `2.500`, `2500` and `2,5 K` are all 25.
fn figures(text: &str) -> impl Iterator<Item = u64> {
    let runs = text
        .split(|c: char| {
            !c.is_ascii_digit() && !matches!(c, '.' | ',' | ' ' | '\u{a0}' | '\u{202f}')
        })
        .filter(|run| run.len() > 1 || run.starts_with(char::is_numeric));
    let digits = runs
        .flat_map(|run| run.split(", "))
        .map(|run| run.trim_matches(|c: char| !c.is_ascii_digit()))
        .filter(|run| !run.is_empty());
    digits.map(|run| {
        run.trim_matches(|c| !matches!(c, '1'..='9'))
            .chars()
            .filter(char::is_ascii_digit)
            .fold(3, mix)
    })
}

/// What identifies a table apart from its cells.
pub(super) fn of_frame(table: &Table) -> Features {
    let heading = of_cell(&Cell {
        text: table.heading.clone(),
        ..Cell::default()
    });
    let shape = [table.width as u64, (table.rows.len() as u64) << 20]
        .map(|length| Feature::new(length + 1, NAME));
    heading
        .into_iter()
        .chain(shape)
        .chain(
            table
                .anchor
                .iter()
                .map(|anchor| Feature::new(fingerprint(anchor), TITLE)),
        )
        .collect()
}
