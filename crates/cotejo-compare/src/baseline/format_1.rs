//! Baselines of format 1, which knew a whole finding by one hash.
//!
//! That hash covers the code and the text of every cell of the finding in every language. Findings
//! are merged otherwise now, so this module forms each group of differences that could have been
//! one finding, and looks its hash up. Nothing here may change: it would change the hashes.

use std::collections::HashSet;
use std::hash::Hash;

use cotejo_model::Code;
use cotejo_model::text::{clip, fingerprint, fold, quote};
use cotejo_parser::{Cell, InsetKind};
use indexmap::IndexMap;

use super::{LONGEST_TERM, Ledger};
use crate::findings::breakages::Breakage;
use crate::findings::clashes::Clash;
use crate::findings::gaps::Gap;
use crate::findings::{Comparison, Differences, Spot};

/// In a longer group of differences, the parts are not tried, since there are too many.
const LONGEST_SEARCHED: usize = 32;

/// The kind of a clash was part of its hash, and may have been judged otherwise.
const CLASH_CODES: [Code; 3] = [
    Code::ValueDiffers,
    Code::UnitDiffers,
    Code::IdentifierDiffers,
];

/// Takes out the differences that the entries of the ledger stand for.
pub(super) fn take_out(ledger: &mut Ledger, page: &Comparison, differences: &mut Differences) {
    let views = View::all(page, ledger);

    // Whole groups go first, since a part of one group can have the hash of another.
    for tries_parts in [false, true] {
        for view in &views {
            Search {
                ledger,
                tries_parts,
            }
            .take_out(view, differences);
        }
    }
    take_out_shrunken_lines(ledger, page, &mut differences.clashes);
}

/// One round of looking hashes up.
struct Search<'a, 'b> {
    ledger: &'a mut Ledger<'b>,
    /// Whether the stretches of a group are tried, and not only the whole of it.
    tries_parts: bool,
}

impl Search<'_, '_> {
    fn take_out(&mut self, view: &View, differences: &mut Differences) {
        let Differences {
            clashes,
            gaps,
            breakages,
        } = differences;

        let hashes = |group: &[&Clash]| view.of_clashes(group);
        self.remove(
            clashes,
            |clash| (clash.table, view.texts(clash.spot())),
            hashes,
        );
        for line in [column_of, row_of] {
            self.remove(clashes, |clash| (line(clash), clash.camps.clone()), hashes);
            self.remove(clashes, line, hashes);
        }

        let same_sides = |gap: &Gap| (gap.spot.table, gap.code(), gap.lacks.clone());
        self.remove(gaps, same_sides, |group| view.of_gaps(group));

        let hashes = |group: &[&Breakage]| view.of_breakages(group);
        self.remove(
            breakages,
            |found| (found.table, found.severity, found.broken_sides()),
            hashes,
        );
        self.remove(breakages, |found| (found.table, found.severity), hashes);
    }

    /// Groups differences by a key, and removes each group or stretch that has a known hash.
    fn remove<T, K: Hash + Eq>(
        &mut self,
        differences: &mut Vec<T>,
        key: impl Fn(&T) -> K,
        hashes: impl Fn(&[&T]) -> Vec<u64>,
    ) {
        let mut groups: IndexMap<K, Vec<usize>> = IndexMap::new();
        for (index, difference) in differences.iter().enumerate() {
            groups.entry(key(difference)).or_default().push(index);
        }

        let mut known: HashSet<usize> = HashSet::new();
        for group in groups.values() {
            let lengths = match self.tries_parts {
                false => group.len()..=group.len(),
                true if group.len() > LONGEST_SEARCHED => 1..=1,
                true => 1..=group.len(),
            };

            for stretch in lengths.rev().flat_map(|length| group.windows(length)) {
                let members: Vec<&T> = stretch.iter().map(|&index| &differences[index]).collect();
                if !stretch.iter().any(|index| known.contains(index))
                    && hashes(&members)
                        .into_iter()
                        .any(|hash| self.ledger.take(hash))
                {
                    known.extend(stretch);
                }
            }
        }

        let mut indices = 0..;
        differences.retain(|_| indices.next().is_some_and(|index| !known.contains(&index)));
    }
}

fn column_of(clash: &Clash) -> Spot {
    Spot::column(clash.table, clash.column)
}

fn row_of(clash: &Clash) -> Spot {
    Spot::row(clash.table, clash.row)
}

/// A finding about a whole row or column may have had cells that no longer count as different. Its
/// hash cannot be had then, but its message names the line, counts the cells and quotes the first.
fn take_out_shrunken_lines(ledger: &mut Ledger, page: &Comparison, clashes: &mut Vec<Clash>) {
    for (index, entry) in ledger.entries.iter().enumerate() {
        let Some((number, rest)) = entry.about.split_once(" cells of the ") else {
            continue;
        };
        let number: usize = number.parse().unwrap_or(0);
        let line_of = if rest.starts_with("row") {
            row_of
        } else {
            column_of
        };

        let mut lines: IndexMap<Spot, usize> = IndexMap::new();
        for clash in clashes.iter() {
            *lines.entry(line_of(clash)).or_default() += 1;
        }
        let is_meant = |line: Spot| {
            (0..page.sides.len()).any(|side| {
                let mut texts = page.cells(side, line).map(text_then);
                let name = quote(&clip(&texts.next().unwrap_or_default(), 40));
                rest.contains(&format!(" {name} differ;"))
                    && texts.any(|text| rest.contains(&format!("`{text}`")))
            })
        };

        let shrunken = lines
            .into_iter()
            .find(|&(line, left)| left < number && is_meant(line));
        if let Some((line, _)) = shrunken
            && ledger.used.insert(index)
        {
            clashes.retain(|clash| line_of(clash) != line);
        }
    }
}

/// A page as it was seen when the baseline was written.
struct View<'a> {
    page: &'a Comparison<'a>,
    /// Each side's locale as it was spelled, or `None` if its language was not compared.
    locales: Vec<Option<String>>,
}

impl<'a> View<'a> {
    /// With all languages; and without each set of those that may not have been found then.
    fn all(page: &'a Comparison<'a>, ledger: &Ledger) -> Vec<Self> {
        let is_gap = |c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_';
        let messages = ledger.entries.iter().map(|entry| entry.about.as_str());
        let named: Vec<&str> = messages.flat_map(|about| about.split(is_gap)).collect();

        let mut all = Vec::new();
        let mut only_named = Vec::new();
        let mut only_two_letters = Vec::new();
        for side in page.sides {
            let locale = side.locale();
            let is_spelling = |word: &&str| word.replace('_', "-").eq_ignore_ascii_case(locale);
            let in_message = named
                .iter()
                .copied()
                .filter(|word| word.contains(['-', '_']) || *word == locale)
                .find(is_spelling);
            let in_path = side.document.path.split(is_gap).find(is_spelling);

            let spelling = in_message.or(in_path).unwrap_or(locale).to_owned();
            let has_two_letters = locale.split('-').next().is_some_and(|code| code.len() == 2);
            only_named.push(in_message.map(|_| spelling.clone()));
            only_two_letters.push(has_two_letters.then(|| spelling.clone()));
            all.push(Some(spelling));
        }

        let mut views = vec![all, only_two_letters, only_named];
        views.dedup();
        views
            .into_iter()
            .map(|locales| Self { page, locales })
            .collect()
    }

    /// One language's part of a hash.
    fn part(&self, side: usize, cell: Option<&Cell>) -> Option<String> {
        let text = cell.map(text_then).unwrap_or_default();
        let gist = if text.len() > LONGEST_TERM {
            text.chars().filter(char::is_ascii_digit).collect()
        } else {
            fold(&text)
        };
        Some(format!("{}={gist}", self.locales[side].as_ref()?))
    }

    /// The part of the first cell that a side has at a spot, or of none if it lacks the spot.
    fn part_at(&self, side: usize, spot: Spot) -> Option<String> {
        self.part(side, self.page.cells(side, spot).next())
    }

    fn texts(&self, spot: Spot) -> Vec<Option<String>> {
        let text = |side: usize| self.page.cells(side, spot).next().map(text_then);
        (0..self.locales.len()).map(text).collect()
    }

    /// Whether these sides were all compared. If not, what they show is new.
    fn were_compared(&self, mut sides: impl Iterator<Item = usize>) -> bool {
        sides.all(|side| self.locales[side].is_some())
    }

    fn of_clashes(&self, clashes: &[&Clash]) -> Vec<u64> {
        let mut parts = Vec::new();
        for clash in clashes {
            if !self.were_compared(clash.camps.odd.iter().flatten().copied()) {
                return Vec::new();
            }
            parts.extend(
                clash
                    .sides()
                    .filter_map(|side| self.part_at(side, clash.spot())),
            );
        }

        // The first row was named by the source, or else by the first language in the alphabet.
        let first = clashes[0];
        let compared = first.sides().filter(|&side| self.locales[side].is_some());
        let namer =
            compared.min_by_key(|&side| (Some(side) != self.page.source, &self.locales[side]));
        parts.extend(
            namer.and_then(|side| self.part_at(side, Spot::cell(first.table, first.row, 0))),
        );

        CLASH_CODES
            .iter()
            .map(|&code| hash(code, &mut parts))
            .collect()
    }

    fn of_gaps(&self, gaps: &[&Gap]) -> Vec<u64> {
        let mut parts = Vec::new();
        for gap in gaps {
            parts.extend(
                gap.has
                    .iter()
                    .filter_map(|&side| self.part_at(side, gap.spot)),
            );
        }
        parts.extend(
            gaps[0]
                .lacks
                .iter()
                .filter_map(|&side| self.part(side, None)),
        );
        vec![hash(gaps[0].code(), &mut parts)]
    }

    fn of_breakages(&self, breakages: &[&Breakage]) -> Vec<u64> {
        let mut parts = Vec::new();
        for breakage in breakages {
            let sides = breakage.broken_sides().into_iter();
            parts.extend(sides.filter_map(|side| self.part_at(side, breakage.spot())));
        }
        vec![hash(Code::BrokenMarkup, &mut parts)]
    }
}

fn hash(code: Code, parts: &mut [String]) -> u64 {
    parts.sort();
    fingerprint(&format!("{code}\n{}", parts.join("\n")))
}

/// A cell's text as it was read then: all that is set apart now was in it, but for footnote marks.
fn text_then(cell: &Cell) -> String {
    let mut text = String::new();
    let mut from = 0;

    for inset in cell.insets.iter() {
        text += cell.text.get(from..inset.at).unwrap_or_default();
        from = inset.at.max(from);

        let own = &inset.text;
        let is_mark = cell.notes.contains(own);
        match inset.kind {
            InsetKind::Note | InsetKind::Seam => {}
            InsetKind::Raised(_) | InsetKind::Small if is_mark || is_short_number(own) => {}
            InsetKind::Raised(_) if own.contains(char::is_numeric) => text += &format!("^{own}"),
            InsetKind::Struck => text += &format!("~~{own}~~"),
            InsetKind::Lowered => text += &format!("~{own}~"),
            InsetKind::Raised(_) | InsetKind::Small | InsetKind::Picture => text += own,
        }
    }

    text += cell.text.get(from..).unwrap_or_default();
    text.replace(Cell::SEAM, "")
}

fn is_short_number(text: &str) -> bool {
    text.len() <= 3 && text.bytes().all(|byte| byte.is_ascii_digit())
}
