//! Where a figure stands in a cell that has several, and what its label calls that place.

use super::look::Form;
use super::naming::SplitLabel;

/// Where a figure stands in its cell. The `4000` of `4000 (32)` stands where a lone `500` does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Seat {
    Main {
        /// The marks between the figures outside brackets, one for each gap.
        marks: Vec<char>,
        index: usize,
    },
    /// In brackets, after so many others there.
    Bracket(usize),
}

/// The seat of each figure of a cell.
pub(super) fn seats_of(form: &Form) -> Vec<Seat> {
    let (mut marks, mut in_brackets, mut depth) = (Vec::new(), Vec::new(), 0_usize);
    for (index, gap) in form.gaps().into_iter().take(form.figures.len()).enumerate() {
        depth += gap.matches(['(', '（']).count();
        depth = depth.saturating_sub(gap.matches([')', '）']).count());

        let is_inside = depth > 0 && index > 0;
        if index > 0 && !is_inside {
            marks.push(match gap.trim() {
                "x" | "X" | "×" | "*" => 'x',
                gap if gap.contains('/') => '/',
                _ => ' ',
            });
        }
        in_brackets.push(is_inside);
    }

    let (mut outside, mut inside) = (0.., 0..);
    let seat = |is_inside: bool| match is_inside {
        true => inside.next().map(Seat::Bracket),
        false => outside.next().map(|index| Seat::Main {
            marks: marks.clone(),
            index,
        }),
    };
    in_brackets.into_iter().filter_map(seat).collect()
}

impl Seat {
    /// The words of a label that head the whole, and those that belong to this seat.
    pub fn words_of<'l>(&self, label: &'l str, has_bracket: bool) -> Option<(&'l str, &'l str)> {
        let Self::Main { marks, index } = self else {
            let bracket = SplitLabel::of(label, 1, true)?.bracket;
            let head = label.split([':', '(', '/']).next()?;
            return Some((head.trim(), bracket.filter(|_| *self == Self::Bracket(0))?));
        };

        let slashes = |marks: &[char]| marks.iter().filter(|&&mark| mark == '/').count();
        let split = SplitLabel::of(label, slashes(marks) + 1, has_bracket)?;
        Some((split.head, split.parts[slashes(&marks[..*index])]))
    }

    /// In `4 x 500`, the first figure counts what the second measures.
    pub fn factor(&self) -> Option<&'static str> {
        let Self::Main { marks, index } = self else {
            return None;
        };
        let is_product = marks.iter().filter(|&&mark| mark == 'x').count() == 1;
        match (marks[..*index].last(), marks.get(*index)) {
            (_, Some('x')) if is_product => Some("count"),
            (Some('x'), _) if is_product => Some("each"),
            _ => None,
        }
    }
}
