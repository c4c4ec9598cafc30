//! Identifiers, which must come through translation letter for letter.

use cotejo_model::text::is_hyphen;

use super::{Difference, Sense};

/// Prose has no more identifiers than this worth checking.
const MOST: usize = 64;

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_part =
        |c: char| (c.is_alphanumeric() && c < '\u{2e80}') || matches!(c, '_' | '.') || is_hyphen(c);
    text.split(move |c| !is_part(c))
        .map(|token| token.trim_matches(|c: char| !c.is_alphanumeric()))
        .filter(|token| !token.is_empty())
}

fn letters_and_digits(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn same(one: &str, other: &str) -> bool {
    let plain = |c: char| {
        if is_hyphen(c) {
            '-'
        } else {
            c.to_ascii_lowercase()
        }
    };
    one.chars().map(plain).eq(other.chars().map(plain))
}

/// Whether a token is a code such as `P10`, `Standard_D1` or `gpt-4o`, and not words with a number such as `User1`.
fn is_code(token: &str) -> bool {
    let is_symbol = |part: &str| {
        let is_short = |letters: &str| letters.len() <= 2 || !letters.contains(char::is_lowercase);
        part.starts_with(char::is_alphabetic)
            && part.contains(char::is_numeric)
            && part.split(|c: char| !c.is_alphabetic()).all(is_short)
    };
    let parts: Vec<&str> = token.split(|c| c == '_' || is_hyphen(c)).collect();
    let is_version = |part: &&str| {
        part.starts_with(char::is_numeric)
            && (parts.len() > 2 || !part.chars().all(char::is_numeric))
    };
    token.is_ascii()
        && token.starts_with(char::is_alphabetic)
        && (parts.iter().any(|part| is_symbol(part)) || parts.iter().any(is_version))
}

/// Whether some adjacent tokens of a text have just these letters and digits.
fn is_respaced(token: &str, text: &str) -> bool {
    let (wanted, pieces) = (
        letters_and_digits(token),
        tokens(text)
            .take(4 * MOST)
            .map(letters_and_digits)
            .collect::<Vec<_>>(),
    );
    (0..pieces.len()).any(|from| {
        pieces[from..]
            .iter()
            .scan(wanted.as_str(), |rest, piece| {
                *rest = rest.strip_prefix(piece.as_str())?;
                Some(rest.is_empty())
            })
            .any(|is_spent| is_spent)
    })
}

/// The worst that has happened to an identifier of `own` in `other`, unless wording explains it.
pub(super) fn damage(own: &Sense, other: &Sense) -> Option<Difference> {
    let stands_alone = !own.text.contains(char::is_whitespace);
    if !stands_alone && !own.text.contains('_') {
        return None;
    }
    let is_marked = |token: &&str| {
        token.contains('_')
            || (stands_alone
                && token.starts_with(char::is_alphabetic)
                && token.contains(char::is_numeric))
    };
    let lost = tokens(&own.text)
        .filter(is_marked)
        .take(MOST)
        .filter(|token| !tokens(&other.text).any(|theirs| same(token, theirs)));
    let damage = lost.filter_map(|token| {
        if is_respaced(token, &other.text) {
            // `Office365` for `Office 365` is only spacing; a lost hyphen or underscore makes another name.
            let is_joined = token.contains(|c| c == '_' || is_hyphen(c));
            return (is_joined && (is_code(token) || (stands_alone && token.contains('_'))))
                .then_some(Difference::Identifier);
        }
        let is_translated_code =
            own.cell.has_code && !(stands_alone && tokens(&other.text).all(is_code));
        // `Q1` is `T1` in Spanish, but `E3` is not `F3`; nothing in the cell tells which this is.
        let may_be_initial = token.len() == 2
            && token.is_ascii()
            && other.text.contains(&token[1..])
            && tokens(&own.text).nth(1).is_none();
        let is_damage = is_code(token)
            && !is_translated_code
            && (stands_alone || own.words <= 6)
            && !other.text.is_empty();
        is_damage.then_some(if may_be_initial {
            Difference::Doubt
        } else {
            Difference::Identifier
        })
    });
    damage.min()
}
