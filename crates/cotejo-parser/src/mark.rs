//! Footnote marks.

pub(crate) fn is_mark(text: &str) -> bool {
    crate::footnote::list(text).is_some()
}
