//! Identifiers, which must come through translation letter for letter.

use std::hash::{Hash, Hasher};

use cotejo_model::text::is_hyphen;
use cotejo_parser::{Cell, is_unspaced};

use super::sieve::figures;
use super::{Difference, Sense};

/// Prose has no more identifiers than this worth checking.
const MOST: usize = 64;
/// In a longer sentence, a code may have been reworded away.
const MOST_WORDS: usize = 6;

/// Whether a cell is one code span without spaces. A placeholder such as `<name>` is meant to be
/// translated.
pub(super) fn is_code_span(cell: &Cell) -> bool {
    cell.is_code
        && !cell
            .text
            .contains(|c: char| c.is_whitespace() || "<{[".contains(c))
}

pub(super) fn hash(sense: &Sense, hasher: &mut impl Hasher) {
    if is_code_span(sense.cell) || is_version(sense) {
        sense.text.hash(hasher);
    }
    let is_mixed = |token: &&str| token.contains('_') || is_marked(token);
    for token in figures(&sense.text).flat_map(tokens).filter(is_mixed) {
        token.hash(hasher);
    }
}

/// The worst that has happened to an identifier of `own` in `other`, unless wording explains it.
pub(super) fn damage(own: &Sense, other: &Sense) -> Option<Difference> {
    if other.text.is_empty() {
        return None;
    }
    let is_lost = || {
        let wanted: String = plain(own.text.trim_end_matches(['.', ',', ':'])).collect();
        !plain(&other.text).collect::<String>().contains(&wanted)
    };
    if is_code_span(own.cell) {
        let difference = if is_plain_name(&own.text) {
            Difference::Doubt
        } else {
            Difference::Identifier
        };
        return is_lost().then_some(difference);
    }
    // Other digits are another value, and with colons these would be a time.
    if is_version(own) && !other.text.contains([':', '/']) && is_lost() {
        let is_respelled = letters_and_digits(&own.text) == letters_and_digits(&other.text);
        return is_respelled.then_some(Difference::Identifier);
    }

    let stands_alone = !own.text.contains(char::is_whitespace);
    if !stands_alone && !own.text.contains('_') {
        return None;
    }
    let candidates =
        tokens(&own.text).filter(|token| token.contains('_') || (stands_alone && is_marked(token)));
    let lost = candidates
        .take(MOST)
        .filter(|token| !is_kept(token, &other.text));
    lost.filter_map(|token| judge_loss(token, stands_alone, own, other))
        .min()
}

fn judge_loss(token: &str, stands_alone: bool, own: &Sense, other: &Sense) -> Option<Difference> {
    if is_respaced(token, &other.text) {
        // `Office365` for `Office 365` is only spacing. A lost hyphen or underscore makes
        // another name.
        let is_joined = token.contains(is_joiner);
        let is_name = is_code(token) || (stands_alone && token.contains('_'));
        return (is_joined && is_name).then_some(Difference::Identifier);
    }

    let is_translated_code =
        own.cell.has_code && !(stands_alone && tokens(&other.text).all(is_code));
    if !is_code(token) || is_translated_code || (!stands_alone && own.words > MOST_WORDS) {
        return None;
    }

    // `Q1` is `T1` in Spanish, but `E3` is not `F3`, and nothing in the cell tells which this is.
    let may_be_initial =
        token.len() == 2 && other.text.contains(&token[1..]) && tokens(&own.text).count() == 1;
    Some(if may_be_initial {
        Difference::Doubt
    } else {
        Difference::Identifier
    })
}

/// Whether a text has a token, or all the codes of a token that only joins them to each other or to
/// words, as `A0-A7` and `FP16-Quantisierung` do.
fn is_kept(token: &str, text: &str) -> bool {
    if tokens(text).any(|theirs| is_same(theirs, token)) {
        return true;
    }

    let is_word =
        |part: &str| part.chars().count() > 3 && part.chars().skip(1).all(char::is_lowercase);
    let has_part = |wanted: &str| {
        tokens(text)
            .flat_map(|theirs| theirs.split(is_hyphen))
            .any(|theirs| is_same(theirs, wanted))
    };
    let mut codes = token
        .split(is_hyphen)
        .filter(|part| !is_word(part))
        .peekable();
    // In `A1 A4`, nothing is left of the range `A1-A4`.
    let is_joined = text.contains(is_hyphen) || !tokens(text).all(is_symbol);
    token.contains(is_hyphen)
        && is_joined
        && codes.peek().is_some()
        && codes.all(|code| is_symbol(code) && has_part(code))
}

/// Whether a code span is a word with a capital, as are the keys and menus that translators render:
/// `Ctrl-U`, `Tasks`.
fn is_plain_name(text: &str) -> bool {
    let is_word = |word: &str| {
        let is_one_case =
            word.chars().skip(1).all(char::is_lowercase) || word.chars().all(char::is_uppercase);
        word.starts_with(char::is_uppercase) && is_one_case
    };
    text.split(['-', '+']).all(is_word)
}

/// Whether a cell is a version such as `1.2.3` or `0.85.x`, and no number or date.
fn is_version(sense: &Sense) -> bool {
    let is_part =
        |part: &str| part == "x" || (!part.is_empty() && part.bytes().all(|b| b.is_ascii_digit()));
    let parts = || sense.text.split('.');
    sense.whole.is_empty()
        && !sense.numbers.has_date
        && sense.text.starts_with(|c: char| c.is_ascii_digit())
        && (parts().count() > 2 || sense.text.ends_with(".x"))
        && parts().all(is_part)
}

fn is_joiner(c: char) -> bool {
    c == '_' || is_hyphen(c)
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_part = |c: char| (c.is_alphanumeric() && !is_unspaced(c)) || c == '.' || is_joiner(c);
    text.split(move |c| !is_part(c))
        .map(|token| token.trim_matches(|c: char| !c.is_alphanumeric()))
        .filter(|token| !token.is_empty())
}

/// Case and the kind of hyphen do not count.
fn plain(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| {
        if is_hyphen(c) {
            '-'
        } else {
            c.to_ascii_lowercase()
        }
    })
}

fn is_same(one: &str, other: &str) -> bool {
    plain(one).eq(plain(other))
}

fn letters_and_digits(text: &str) -> String {
    let kept = text.chars().filter(|c| c.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}

/// Whether a token starts with a letter and has a digit.
fn is_marked(token: &str) -> bool {
    token.starts_with(char::is_alphabetic) && token.contains(|c: char| c.is_ascii_digit())
}

/// Whether a part of a token has digits and no word: `P10`, but not `User1`.
fn is_symbol(part: &str) -> bool {
    let is_no_word = |letters: &str| letters.len() <= 2 || !letters.contains(char::is_lowercase);
    is_marked(part) && part.split(|c: char| !c.is_alphabetic()).all(is_no_word)
}

/// Whether a token is a code such as `P10`, `Standard_D1` or `gpt-4o`.
fn is_code(token: &str) -> bool {
    let parts: Vec<&str> = token.split(is_joiner).collect();
    let is_edition = |part: &str| {
        part.starts_with(char::is_numeric)
            && (parts.len() > 2 || !part.chars().all(char::is_numeric))
    };
    token.is_ascii()
        && token.starts_with(char::is_alphabetic)
        && parts.iter().any(|part| is_symbol(part) || is_edition(part))
}

/// Whether some adjacent tokens of a text have just the letters and digits of this one.
fn is_respaced(token: &str, text: &str) -> bool {
    let wanted = letters_and_digits(token);
    let pieces: Vec<String> = tokens(text)
        .take(4 * MOST)
        .map(letters_and_digits)
        .collect();

    (0..pieces.len()).any(|from| {
        let mut rest = wanted.as_str();
        for piece in &pieces[from..] {
            match rest.strip_prefix(piece.as_str()) {
                Some("") => return true,
                Some(shorter) => rest = shorter,
                None => break,
            }
        }
        false
    })
}
