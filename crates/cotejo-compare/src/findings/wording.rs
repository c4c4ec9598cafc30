//! The phrases of messages. Each is true of every language that it names, and short with fifty.

use std::collections::HashSet;

use cotejo_model::text::{clip, count, quote};
use cotejo_parser::Cell;

use super::Comparison;
use super::camps::{Authority, Camps};
use super::clashes::Clash;

/// The most languages that a list names, unless only one more is left.
const MOST_LANGUAGES: usize = 3;
/// The most camps that a message quotes besides the reference.
const MOST_CAMPS: usize = 3;
/// The most characters of a row's or column's name.
const LONGEST_LABEL: usize = 40;

/// "es, it", or "ar, bg, bn and 47 others".
pub fn languages(locales: &[&str]) -> String {
    if locales.len() <= MOST_LANGUAGES + 1 {
        return locales.join(", ");
    }
    let (named, others) = locales.split_at(MOST_LANGUAGES);
    format!("{} and {} others", named.join(", "), others.len())
}

/// The languages of some sides.
pub(crate) fn sides(page: &Comparison, sides: &[usize]) -> String {
    languages(&Vec::from_iter(sides.iter().map(|&side| page.locale(side))))
}

/// The languages of a camp, of which the source's needs to name only the source.
pub(super) fn camp(page: &Comparison, camp: &[usize]) -> String {
    match page.source {
        Some(source) if camp.contains(&source) => format!("the source ({})", page.locale(source)),
        _ => sides(page, camp),
    }
}

/// "the row `D2`".
pub(super) fn label(noun: &str, name: &str) -> String {
    if name.is_empty() {
        format!("a {noun} with no name")
    } else {
        format!("the {noun} {}", quote(&clip(name, LONGEST_LABEL)))
    }
}

/// "the table under `Limits`".
pub(super) fn table(page: &Comparison, side: usize, table: usize) -> String {
    match page.tables[table].tables[side].map(|table| table.title()) {
        None | Some("") => "a table".into(),
        Some(title) => label("table under", title),
    }
}

/// "es has `270`; en, it have `207`".
pub(super) fn who_has_what(page: &Comparison, clash: &Clash) -> String {
    let camps = &clash.camps;
    let reference = clash.cell(page, camps.reference[0]);
    let odd = clash.cell(page, camps.odd[0][0]);

    // Where only raised or struck text differs, the message has to show it.
    let shows_marks = camps
        .odd
        .iter()
        .any(|camp| clash.cell(page, camp[0]).wording() == reference.wording())
        || [odd, reference].iter().any(|cell| has_power(cell));
    let text = |side: usize| -> String {
        let cell = clash.cell(page, side);
        if shows_marks {
            cell.shown().into()
        } else {
            cell.wording().into()
        }
    };

    let (quoted, unquoted) = camps.odd.split_at(camps.odd.len().min(MOST_CAMPS));
    let reference_text = text(camps.reference[0]);
    let mut claims: Vec<String> = quoted
        .iter()
        .map(|camp| claim(page, camp, &text, &reference_text))
        .collect();
    if !unquoted.is_empty() {
        let others = count(unquoted.iter().map(Vec::len).sum(), "more language");
        claims.push(format!("something else stands in {others}"));
    }

    let odd_text = text(camps.odd[0][0]);
    if camps.authority == Authority::Source {
        let source = camp(page, &camps.reference);
        let shown = quote(&focus(&reference_text, &odd_text));
        format!("{}, but {source} has {shown}", claims.join(", "))
    } else {
        claims.push(claim(page, &camps.reference, &text, &odd_text));
        claims.join("; ")
    }
}

/// Whether something is raised right after a digit, inside the cell's text.
fn has_power(cell: &Cell) -> bool {
    let mut places = cell
        .insets
        .iter()
        .filter_map(|inset| cell.text.split_at_checked(inset.at));
    places.any(|(before, after)| before.ends_with(char::is_numeric) && !after.is_empty())
}

/// "de has `Nein` (es, fr agree)". Only the languages that print a text are said to have it.
fn claim(
    page: &Comparison,
    camp: &[usize],
    text: &dyn Fn(usize) -> String,
    against: &str,
) -> String {
    let printed = text(camp[0]);
    let (same, alike): (Vec<usize>, Vec<usize>) =
        camp.iter().partition(|&&side| text(side) == printed);

    let verb = if same.len() == 1 { "has" } else { "have" };
    let claim = format!(
        "{} {verb} {}",
        sides(page, &same),
        quote(&focus(&printed, against))
    );
    match alike.len() {
        0 => claim,
        1 => format!("{claim} ({} agrees)", sides(page, &alike)),
        _ => format!("{claim} ({} agree)", sides(page, &alike)),
    }
}

/// Cuts long prose down to the words around its first digits that the other text lacks.
fn focus(text: &str, other: &str) -> String {
    const LEAD: usize = 30;
    const FITS: usize = 70;

    let is_gap = |c: char| !c.is_ascii_digit();
    let theirs: HashSet<&str> = other.split(is_gap).collect();

    let mut first = None;
    let mut first_own = None;
    let mut offset = 0;
    for piece in text.split_inclusive(is_gap) {
        let digits = piece.trim_end_matches(is_gap);
        if !digits.is_empty() {
            first = first.or(Some(offset));
            first_own = first_own.or((!theirs.contains(digits)).then_some(offset));
        }
        offset += piece.len();
    }

    match first_own.or(first) {
        Some(offset) if offset > LEAD + 10 && text.chars().count() > FITS => {
            format!("…{}", &text[text.ceil_char_boundary(offset - LEAD)..])
        }
        _ => text.into(),
    }
}

/// What the revisions that the pages name say about a difference, as the end of a message.
pub(super) fn revisions(page: &Comparison, camps: &Camps) -> &'static str {
    let of_camp = |camp: &[usize]| -> HashSet<&str> {
        camp.iter()
            .filter_map(|&side| page.sides[side].page.revision())
            .collect()
    };
    let reference = of_camp(&camps.reference);
    let odd: Vec<_> = camps.odd.iter().map(|camp| of_camp(camp)).collect();

    if reference.is_empty() || odd.iter().any(HashSet::is_empty) {
        return "";
    }

    // An original translates nothing, so the translations that agree with it stand in for it.
    let is_original = camps.authority == Authority::Source
        && page.sides[camps.reference[0]].page.revision().is_none();
    let is_damage = odd.iter().all(|own| own.is_subset(&reference));
    let is_stale = odd.iter().all(|own| own.is_disjoint(&reference));

    if is_damage && is_original {
        "; another translation of the same revision has it right, so this is damage"
    } else if is_damage {
        "; they translate the same revision, so this is damage"
    } else if is_stale && is_original {
        "; only translations of other revisions have it right, so this may be stale"
    } else if is_stale {
        "; they translate different revisions, so one may be stale"
    } else {
        ""
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_of_languages_is_cut_short() {
        assert_eq!(languages(&["de", "es", "fr", "it"]), "de, es, fr, it");
        assert_eq!(
            languages(&["de", "es", "fr", "it", "ja"]),
            "de, es, fr and 2 others"
        );
    }

    #[test]
    fn prose_is_quoted_where_it_differs() {
        let lead = "After 5 days of silence from the owner of the mailbox, we send up to";
        let focused = focus(&format!("{lead} 30 notes"), &format!("{lead} 50 notes"));
        assert_eq!(focused, "…of the mailbox, we send up to 30 notes");
    }
}
