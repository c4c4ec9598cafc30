//! The unit or scale that a label, a header or a caption gives to figures.

use std::borrow::Cow;

use cotejo_model::Field;
use cotejo_parser::{Cell, InsetKind, Lexicon, Measure, Referent, Term, Unit, normalize};

/// A label that ends in a unit or a scale, as `Memory (GiB)` does.
pub(crate) struct Suffixed {
    /// The label without it.
    pub stem: String,
    /// Each reading of it.
    pub measures: Vec<Measure>,
}

pub(crate) fn at_end(label: &Cell, lexicon: &Lexicon) -> Option<Suffixed> {
    let text = text_of(label);
    let text = normalize(&text);

    let mut measures = lexicon.measures(&text);
    let place = measures.last()?.place.clone();
    measures.retain(|measure| measure.place == place);

    let stem = stem(&text[..place.start]);
    let rest = text[place.end..].trim_matches([')', ']', '.', ' ']);
    (rest.is_empty() && !stem.is_empty()).then(|| Suffixed {
        stem: stem.into(),
        measures,
    })
}

/// The start of a label, without the marks that set off what follows.
pub(super) fn stem(start: &str) -> &str {
    start.trim_end_matches(|c: char| c.is_whitespace() || "([,:/".contains(c))
}

/// A unit or scale in brackets after a name, as in `Pro (in thousands)`. A noun or one letter there
/// is part of the name.
pub(super) fn after_name(header: &Cell, lexicon: &Lexicon) -> Option<Suffixed> {
    if !header.text.ends_with([')', ']', '）']) {
        return None;
    }

    let is_measured = |measure: &Measure| {
        let has_dimension = measure.unit.as_ref().and_then(Unit::dimension).is_some();
        measure.place.len() > 1 && (measure.scale.is_some() || has_dimension)
    };
    at_end(header, lexicon).filter(|suffixed| suffixed.measures.iter().any(is_measured))
}

/// The words with which a sentence or a title says what figures are in: a clause that ends as
/// `in GB` or `per second` does, or that is only a unit. Elsewhere a unit is just a word, as in
/// "updated each day".
pub(super) fn announcements(text: &str, lexicon: &Lexicon) -> Vec<String> {
    const BREAKS: [char; 7] = [',', ';', ':', '(', ')', '.', '。'];

    let text = normalize(text);
    let mut announcements = Vec::new();
    for Measure { place, .. } in lexicon.measures(&text) {
        let before = text[..place.start].trim_end();
        let after = text[place.end..].trim_start();
        let words = &text[place];

        let starts_clause = before.is_empty() || before.ends_with(BREAKS);
        let ends_clause = after.is_empty() || after.starts_with(BREAKS);
        // One letter alone is more likely a name, as in `Plan (B)`.
        let stands_alone = starts_clause && words.chars().count() > 1;
        if ends_clause && (stands_alone || words.contains(' ')) {
            announcements.push(format!("({words})"));
        }
    }
    announcements
}

/// A cell's wording, with the power of a unit such as `m²` kept, unless it is a footnote's mark.
pub(crate) fn text_of(cell: &Cell) -> Cow<'_, str> {
    for inset in &cell.insets {
        let (before, after) = cell.text.split_at(inset.at);
        let follows_length = ["m", "ft", "in"].iter().any(|unit| before.ends_with(unit));
        let power = match (inset.kind, inset.text.as_str()) {
            (InsetKind::Raised(Referent::Missing | Referent::Shared), "2") => '²',
            (InsetKind::Raised(Referent::Missing | Referent::Shared), "3") => '³',
            _ => continue,
        };

        let word = before.rsplit(|c: char| !c.is_alphabetic()).next();
        if follows_length && word.is_some_and(|word| word.len() <= 2) {
            return format!("{before}{power}{after}").into();
        }
    }
    cell.wording()
}

/// Which of the units and scales that a text mentions change the figures of a field.
///
/// The project has said that the text belongs to the field, so words of another dimension are just
/// words: `Disks per GB` may head a count. `is_shared` says that it speaks of other fields too.
pub(crate) fn changing(
    text: &str,
    field: &Field,
    is_shared: bool,
    lexicon: &Lexicon,
) -> Vec<Measure> {
    if !field.kind.is_numeric() {
        return Vec::new();
    }

    let text = normalize(text);
    let mentions = lexicon.measures(&text);
    let own = field.unit.as_deref().map(|name| lexicon.unit(name));
    let has_scale = |mention: &Measure| {
        mention.scale.is_some() && is_sure_scale(&text, mention, &mentions, field)
    };

    let mut changing = Vec::new();
    let mut names_own_unit = false;
    for mention in &mentions {
        let mut unit = None;
        if let (Some(mentioned), Some(own)) = (&mention.unit, &own) {
            unit = comparable(mentioned, own, is_shared);
            names_own_unit |= unit.take_if(|unit| unit.or(own) == *own).is_some();
        }

        let scale = mention.scale.filter(|_| has_scale(mention));
        if scale.is_some() || unit.is_some() {
            let place = mention.place.clone();
            changing.push(Measure { scale, unit, place });
        }
    }

    // Beside the field's own unit, another is about something else: "Disk (GB) for each TB".
    if names_own_unit {
        changing.retain(|measure| measure.scale.is_some());
    }
    changing
}

/// Whether some words of a label multiply its figures, and mean nothing else.
fn is_sure_scale(text: &str, mention: &Measure, all: &[Measure], field: &Field) -> bool {
    let words = &text[mention.place.clone()];

    // With `unit: thousands`, the project asks for the figures as they are printed.
    let is_own_unit = |unit: &String| words.to_lowercase().ends_with(&unit.to_lowercase());
    if mention.unit.is_none() && field.unit.as_ref().is_some_and(is_own_unit) {
        return false;
    }

    // `(B)` may be bytes as well as billions.
    let is_unit = |other: &Measure| {
        let dimension = other.unit.as_ref().and_then(Unit::dimension);
        other.place == mention.place && other.scale.is_none() && dimension.is_some()
    };
    if all.iter().any(is_unit) {
        return false;
    }

    // A letter counts at the end, as in `($M)`. Elsewhere it may be a torn unit, as in `M/bit/s`.
    let starts_with_letter = words
        .split('/')
        .next()
        .is_some_and(|first| first.trim().len() == 1);
    let ends_label = text[mention.place.end..]
        .trim_matches([')', ']', ' '])
        .is_empty();
    !starts_with_letter || (words.len() == 1 && ends_label)
}

/// The part of a mentioned unit that can be held against a field's own, if any.
fn comparable(mentioned: &Unit, own: &Unit, is_shared: bool) -> Option<Unit> {
    let is_same_kind = |one: &Term, other: &Term| {
        one == other || matches!((one, other), (Term::Standard(_), Term::Standard(_)))
    };
    let has_like_rate = !own.per.is_empty()
        && mentioned.per.len() == own.per.len()
        && std::iter::zip(&mentioned.per, &own.per).all(|(a, b)| is_same_kind(&a.term, &b.term));
    let has_like_term = own.dimension().is_some() && mentioned.dimension() == own.dimension();

    let is_other_dimension = mentioned.dimension().is_some() && !has_like_term;
    let is_other_shape = mentioned.per.is_empty() != own.per.is_empty() || !has_like_term;
    if is_other_dimension || (is_shared && is_other_shape) {
        return None;
    }

    (has_like_term || has_like_rate).then(|| Unit {
        term: mentioned.term.clone().filter(|_| has_like_term),
        per: if has_like_rate {
            mentioned.per.clone()
        } else {
            Default::default()
        },
    })
}

/// The readings of a nearer measure, with what each leaves unsaid taken from a further one.
pub(super) fn combined(nearer: &[Measure], further: &[Measure]) -> Vec<Measure> {
    if nearer.is_empty() || further.is_empty() {
        return [nearer, further].concat();
    }

    let mut combined = Vec::new();
    for near in nearer {
        for far in further {
            let unit = match (&near.unit, &far.unit) {
                (Some(near), Some(far)) => Some(near.or(far)),
                (near, far) => near.clone().or_else(|| far.clone()),
            };
            combined.push(Measure {
                scale: near.scale.or(far.scale),
                unit,
                place: near.place.clone(),
            });
        }
    }
    combined
}

#[cfg(test)]
mod tests {
    use cotejo_model::Kind;

    use super::*;

    fn changes(label: &str, unit: Option<&str>) -> String {
        let field = Field {
            kind: Kind::Decimal,
            unit: unit.map(Into::into),
            ..Field::default()
        };
        let measures = changing(label, &field, false, &Lexicon::of("en"));
        let scales = measures
            .iter()
            .filter_map(|measure| measure.scale)
            .map(|scale| scale.to_string());
        let units = measures
            .iter()
            .filter_map(|measure| measure.unit.as_ref())
            .map(Unit::to_string);
        scales.chain(units).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn another_unit_of_the_same_dimension_or_a_scale_changes_the_figures() {
        assert_eq!(changes("Memory (GB)", Some("MB")), "GB");
        assert_eq!(changes("Price in EUR", Some("USD")), "EUR");
        assert_eq!(changes("Users (thousands)", None), "1000");
        assert_ne!(changes("Requests per second", Some("requests/min")), "");
    }

    #[test]
    fn the_fields_own_unit_and_unrelated_words_do_not() {
        assert_eq!(changes("Memory (GB)", Some("GB")), "");
        assert_eq!(changes("Memory (GB)", None), "");
        assert_eq!(changes("Reads / M/bit/s written", None), "");
        assert_eq!(changes("Price per month", Some("USD")), "");
        assert_eq!(changes("Messages per user", Some("messages/min")), "");
        assert_eq!(changes("Users (thousands)", Some("thousands")), "");
    }
}
