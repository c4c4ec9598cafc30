//! Text with `{slots}`, in which both wording and the site's small parts are written.

/// A stretch of such a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece<'a> {
    Words(&'a str),
    Slot(&'a str),
}

/// Cuts a text into its words and its slots. A brace that is never closed is a word.
pub(crate) fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some((words, opened)) = rest.split_once('{')
        && let Some((slot, after)) = opened.split_once('}')
    {
        pieces.push(Piece::Words(words));
        pieces.push(Piece::Slot(slot));
        rest = after;
    }

    pieces.push(Piece::Words(rest));
    pieces
}
