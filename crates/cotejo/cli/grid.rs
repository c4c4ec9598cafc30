//! Rows of text in aligned columns.

use unicode_width::UnicodeWidthStr;

/// A longer cell pushes the rest of its own row along, rather than widening every row.
const WIDEST: usize = 48;

/// Aligns rows under their first, with a rule below it. Columns of figures are set to the right.
pub fn grid<S: AsRef<str>>(rows: &[Vec<S>]) -> String {
    let measured: Vec<Vec<(&str, usize)>> = rows
        .iter()
        .map(|row| {
            row.iter()
                .map(|cell| (cell.as_ref(), width(cell.as_ref())))
                .collect()
        })
        .collect();
    let mut columns = vec![(0, true); rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (index, row) in measured.iter().enumerate() {
        for ((widest, is_figures), (text, width)) in columns.iter_mut().zip(row) {
            *widest = (*width).min(WIDEST).max(*widest);
            *is_figures &= index == 0
                || text
                    .chars()
                    .all(|c| c.is_ascii_digit() || ",.-%—".contains(c));
        }
    }
    let mut text = String::new();
    for (index, row) in measured.iter().enumerate() {
        for (&(widest, is_figures), &(cell, width)) in columns.iter().zip(row) {
            let (padding, before) = (widest.saturating_sub(width), usize::from(is_figures));
            text.extend(std::iter::repeat_n(' ', padding * before));
            text.push_str(cell);
            text.extend(std::iter::repeat_n(' ', padding * (1 - before) + 2));
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
        if index == 0 {
            text += &columns
                .iter()
                .map(|(widest, _)| "─".repeat(*widest))
                .collect::<Vec<_>>()
                .join("  ");
            text.push('\n');
        }
    }
    text
}

fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.width()
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: impl std::fmt::Display) -> String {
    let mut text = number.to_string();
    let (first, whole) = (
        usize::from(text.starts_with('-')),
        text.find('.').unwrap_or(text.len()),
    );
    (first + 1..whole.saturating_sub(2))
        .rev()
        .step_by(3)
        .for_each(|at| text.insert(at, ','));
    text
}
