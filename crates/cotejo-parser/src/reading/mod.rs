//! From a cell's text to what it may mean. Nothing here chooses between readings, and no locale is consulted.

mod date;
mod figure;
mod lexicon;
mod numeral;

use std::borrow::Cow;

pub use self::date::dates;
pub use self::figure::{Figure, Reading};
pub use self::lexicon::{Lexicon, Meaning};
pub use self::numeral::{Notation, numeral};

/// Writes full-width forms, and the digits and separators of other scripts, in ASCII.
pub fn normalize(text: &str) -> Cow<'_, str> {
    let ascii = |c: char| {
        let from = |zero: char, start: u8| char::from(start + (c as u32 - zero as u32) as u8);
        match c {
            '！'..='～' => from('！', b'!'),
            '٠'..='٩' => from('٠', b'0'),
            '۰'..='۹' => from('۰', b'0'),
            '०'..='९' => from('०', b'0'),
            '٫' => '.',
            '٬' => '\'',
            '\u{3000}' => ' ',
            _ => c,
        }
    };
    if text.is_ascii() || text.chars().all(|c| ascii(c) == c) {
        text.into()
    } else {
        text.chars().map(ascii).collect()
    }
}
