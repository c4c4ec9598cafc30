//! Footnote marks in cells, and their definitions in prose.

use std::collections::BTreeMap;

use crate::{Cell, Line};

const SYMBOLS: [char; 3] = ['*', '†', '‡'];
const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// The marks in raised text such as `1, 2` or `(a)`. Other raised text, such as `TM` or `st`, gives none.
pub(crate) fn list(raised: &str) -> Option<Vec<String>> {
    let parts = raised
        .split(|c: char| c.is_whitespace() || ",;.、，()（）[]".contains(c))
        .filter(|part| !part.is_empty());
    let is_mark = |part: &str| {
        (part.len() <= 3 && part.bytes().all(|b| b.is_ascii_digit()))
            || (part.len() == 1 && part.bytes().all(|b| b.is_ascii_alphabetic()))
            || part.chars().all(|c| SYMBOLS.contains(&c))
    };
    let marks: Vec<String> = parts
        .map(|part| is_mark(part).then(|| part.into()))
        .collect::<Option<_>>()?;
    (!marks.is_empty()).then_some(marks)
}

/// The marks that `text` starts with, and their length in it.
fn leading(text: &str) -> Option<(Vec<String>, usize)> {
    // A mark is short; looking no further keeps a cell full of carets linear.
    let near = &text[..text.floor_char_boundary(48)];
    let run =
        |belongs: &dyn Fn(char) -> bool| &near[..near.find(|c| !belongs(c)).unwrap_or(near.len())];
    match text.chars().next()? {
        '^' => near[1..]
            .split_once('^')
            .and_then(|(inside, _)| Some((list(inside)?, inside.len() + 2))),
        '[' => {
            let name = near.strip_prefix("[^")?.split_once(']')?.0;
            let is_name = !name.is_empty()
                && name
                    .chars()
                    .all(|c| c.is_alphanumeric() || c == '-' || c == '_');
            is_name.then(|| (vec![name.into()], name.len() + 3))
        }
        first if SYMBOLS.contains(&first) => {
            Some(run(&|c| c == first)).map(|mark| (vec![mark.into()], mark.len()))
        }
        first if RAISED_DIGITS.contains(&first) || first == '⁽' => {
            let raised =
                run(&|c| RAISED_DIGITS.contains(&c) || "⁽⁾˒,".contains(c)).trim_end_matches(',');
            let digit = |c| {
                RAISED_DIGITS
                    .iter()
                    .position(|&raised| raised == c)
                    .map_or(',', |n| (b'0' + n as u8).into())
            };
            Some((
                list(&raised.chars().map(digit).collect::<String>())?,
                raised.len(),
            ))
        }
        _ => None,
    }
}

/// Separates a cell's text from its marks. A symbol that is also in the cell's `code` is not a mark.
pub(crate) fn take_marks(text: String, code: &str) -> (String, Vec<String>) {
    let may_mark = |b: u8| (b == b'*') | (b == b'^') | (b == 0xc2) | (b == 0xe2);
    if !text.bytes().fold(false, |found, b| found | may_mark(b)) {
        return (text, Vec::new());
    }
    let is_literal = SYMBOLS.map(|symbol| code.contains(symbol));
    let (mut bare, mut marks, mut rest) =
        (String::with_capacity(text.len()), Vec::new(), text.as_str());
    while let Some(c) = rest.chars().next() {
        let found = leading(rest).filter(|(_, length)| {
            match SYMBOLS.iter().position(|&symbol| symbol == c) {
                Some(symbol) => !is_literal[symbol] && symbol_is_mark(&bare, &rest[*length..]),
                None => true,
            }
        });
        let Some((found, length)) = found else {
            let next = rest
                .bytes()
                .skip(1)
                .position(|b| may_mark(b) || b == b'[')
                .map_or(rest.len(), |at| at + 1);
            bare.push_str(&rest[..next]);
            rest = &rest[next..];
            continue;
        };
        marks.extend(found);
        rest = &rest[length..];
        if bare.is_empty() || bare.ends_with([' ', '\n']) {
            rest = rest.trim_start_matches(' ');
        } else if bare.ends_with(char::is_numeric) && rest.starts_with(|c: char| c.is_ascii_digit())
        {
            // Digits on both sides of a mark must not close up into one number.
            bare.push_str("; ");
        }
    }
    marks.dedup();
    (bare, marks)
}

/// An asterisk is also a wildcard, a sign of multiplication and the end of `**emphasis**`; as a mark, it trails a word.
fn symbol_is_mark(before: &str, after: &str) -> bool {
    if before.starts_with('*') {
        return false;
    }
    let trails_word = before.ends_with(|c: char| c.is_alphanumeric() || ")%✓✔✅".contains(c));
    let ends_line = after.is_empty() || after.starts_with('\n');
    (ends_line && (trails_word || before.ends_with([' ', '\u{a0}'])))
        || (trails_word && after.starts_with([' ', ',', ')', '^']))
}

/// The footnotes that these lines define.
pub(crate) fn definitions(lines: &[Line]) -> BTreeMap<String, String> {
    let mut defined = BTreeMap::new();
    let mut open: Option<String> = None;
    for line in lines {
        match definition(&line.text, &defined) {
            Some((mark, text)) => {
                open = (!defined.contains_key(&mark)).then(|| mark.clone());
                defined.entry(mark).or_insert_with(|| text.into());
            }
            None if !line.continues => open = None,
            None => open.iter().for_each(|mark| {
                *defined.entry(mark.clone()).or_default() += &format!(" {}", line.text)
            }),
        }
    }
    defined
}

/// The footnotes in last rows that span the whole table, with one mark to a line.
pub(crate) fn in_footer(rows: &[Vec<Cell>]) -> Vec<(String, String)> {
    let footers = rows.iter().rev().map_while(|row| match &row[..] {
        [first, .., last] if first.span == last.span => Some(first),
        _ => None,
    });
    let notes = footers.filter(|cell| cell.notes.len() == cell.text.lines().count());
    notes
        .flat_map(|cell| {
            cell.notes
                .iter()
                .cloned()
                .zip(cell.text.lines().map(Into::into))
        })
        .collect()
}

/// Markdown's `[^name]:` definitions, which serve the whole page.
pub(crate) fn named(lines: &[Line]) -> BTreeMap<String, String> {
    let named = lines.iter().filter(|line| line.text.starts_with("[^"));
    named
        .filter_map(|line| definition(&line.text, &BTreeMap::new()))
        .map(|(mark, text)| (mark, text.into()))
        .collect()
}

fn definition<'a>(line: &'a str, defined: &BTreeMap<String, String>) -> Option<(String, &'a str)> {
    if let Some((mut marks, length)) = leading(line) {
        let text = line[length..]
            .trim_start_matches([':', '.', ')'])
            .trim_start();
        return (!text.is_empty()).then(|| (marks.swap_remove(0), text));
    }
    // A paste leaves a raised number as a plain one. Unlike a sentence that opens with a figure, it counts from 1.
    let digits = line.trim_start_matches(['(', '[']);
    let (mark, rest) = digits.split_at(digits.find(|c: char| !c.is_ascii_digit())?);
    let (number, text) = (
        mark.parse::<u8>().ok()?,
        rest.trim_start_matches([')', ']', ':']).trim_start(),
    );
    let in_sequence = number == 1 || defined.contains_key(&number.checked_sub(1)?.to_string());
    let opens_sentence =
        number < 10 && text.starts_with(char::is_uppercase) && text.len() < rest.len();
    (text.starts_with(char::is_alphabetic) && (in_sequence || opens_sentence))
        .then(|| (mark.into(), text))
}
