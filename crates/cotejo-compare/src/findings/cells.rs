//! Cells that differ. Many in one row or column have one cause, and make one finding.

use std::collections::{BTreeMap, HashMap, HashSet};

use cotejo_model::text::{clip, count, quote};
use cotejo_model::{Diagnostic, Severity};
use cotejo_parser::Cell;

use super::{Case, Finding};
use crate::sense::{self, Difference, Printed, Sense};

/// One cell on which the copies disagree.
struct Clash {
    row: usize,
    column: usize,
    difference: Difference,
    /// The sides, in camps that agree among themselves. The source's camp is last.
    camps: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Column(usize),
    Row(usize),
    /// The same texts, wherever they recur in the table; the first is at this row and column.
    Text((usize, usize)),
}

impl Case<'_> {
    /// `unreadable` holds the side and row of each row whose cells may have shifted.
    pub(super) fn cells(&self, unreadable: &HashSet<(usize, usize)>) -> Vec<Finding> {
        let paired = self.paired;
        let (mut clashes, mut seen) = (Vec::new(), HashSet::new());
        let (mut in_row, mut in_column) =
            (vec![0; paired.rows.len()], vec![0; paired.columns.len()]);
        let (mut sides, mut cells): (Vec<usize>, Vec<&Cell>) = (Vec::new(), Vec::new());
        for (row, column) in (0..paired.rows.len())
            .flat_map(|row| (0..paired.columns.len()).map(move |column| (row, column)))
        {
            sides.clear();
            sides.extend(paired.present().filter(|&side| {
                paired.cell(side, row, column).is_some() && !unreadable.contains(&(side, row))
            }));
            cells.clear();
            cells.extend(
                sides
                    .iter()
                    .filter_map(|&side| paired.cell(side, row, column)),
            );
            let lexicons: Vec<_> = sides
                .iter()
                .map(|&side| cotejo_parser::Lexicon::of(self.sides[side].locale()))
                .collect();
            let has_digit = usize::from(
                cells
                    .iter()
                    .any(|cell| cell.text.bytes().any(|b| b.is_ascii_digit())),
            );
            (in_row[row], in_column[column]) =
                (in_row[row] + has_digit, in_column[column] + has_digit);
            // The copies of a spanning cell are one cell.
            let printed: Vec<Printed> = cells
                .iter()
                .zip(&lexicons)
                .map(|(cell, lexicon)| Printed {
                    cell,
                    lexicon,
                    is_label: row == 0 || column == 0,
                })
                .collect();
            if sense::is_worth_reading(&printed)
                && seen.insert(cells.iter().map(|cell| cell.span).collect::<Vec<_>>())
            {
                clashes.extend(
                    self.clash(&sides, &printed)
                        .map(|(difference, camps)| Clash {
                            row,
                            column,
                            difference,
                            camps,
                        }),
                );
            }
        }
        let mut tallies: HashMap<(&[Vec<usize>], bool, usize), usize> = HashMap::new();
        for clash in clashes
            .iter()
            .filter(|clash| clash.difference != Difference::Doubt)
        {
            [(true, clash.column), (false, clash.row)]
                .into_iter()
                .for_each(|(is_column, at)| {
                    *tallies.entry((&clash.camps, is_column, at)).or_default() += 1
                });
        }
        let mut by_cause: BTreeMap<(Cause, &[Vec<usize>]), Vec<&Clash>> = BTreeMap::new();
        let mut first_with = HashMap::new();
        let texts = |clash: &Clash| {
            paired
                .present()
                .map(|side| {
                    paired
                        .cell(side, clash.row, clash.column)
                        .map(|cell| &cell.text)
                })
                .collect::<Vec<_>>()
        };
        for clash @ Clash {
            row,
            column,
            camps,
            difference,
        } in &clashes
        {
            let tally = |is_column, at| {
                tallies
                    .get(&(&camps[..], is_column, at))
                    .copied()
                    .filter(|_| *difference != Difference::Doubt)
                    .unwrap_or(0)
            };
            let cause = match (tally(true, *column), tally(false, *row)) {
                (down, _) if down >= 3 && 2 * down >= in_column[*column] => Cause::Column(*column),
                (_, along) if along >= 3 && 2 * along >= in_row[*row] => Cause::Row(*row),
                _ => Cause::Text(*first_with.entry(texts(clash)).or_insert((*row, *column))),
            };
            by_cause.entry((cause, camps)).or_default().push(clash);
        }
        by_cause
            .into_iter()
            .map(|((cause, _), clashes)| self.report(cause, &clashes))
            .collect()
    }

    /// With a source, each side is held against it alone; without one, against all others.
    fn clash(&self, sides: &[usize], cells: &[Printed]) -> Option<(Difference, Vec<Vec<usize>>)> {
        let senses: Vec<Sense> = cells.iter().map(|cell| Sense::of(*cell)).collect();
        let source = sides.iter().position(|&side| Some(side) == self.source);
        let pairs = (0..sides.len()).flat_map(|one| (0..one).map(move |other| [other, one]));
        let differences: BTreeMap<[usize; 2], Difference> = pairs
            .filter_map(|pair| Some((pair, sense::differ(&senses[pair[0]], &senses[pair[1]])?)))
            .collect();
        let worst = differences
            .iter()
            .filter(|(pair, _)| source.is_none_or(|source| pair.contains(&source)))
            .map(|(_, difference)| *difference)
            .min()?;
        let disagree = |one: usize, other: usize| {
            differences
                .get(&[one.min(other), one.max(other)])
                .is_some_and(|found| found.severity() <= worst.severity())
        };
        let mut camps: Vec<Vec<usize>> = source.into_iter().map(|source| vec![source]).collect();
        for index in (0..sides.len()).filter(|&index| Some(index) != source) {
            let agrees = |camp: &&mut Vec<usize>| {
                if Some(camp[0]) == source {
                    !disagree(camp[0], index)
                } else {
                    camp.iter().all(|&member| !disagree(member, index))
                }
            };
            match camps.iter_mut().find(agrees) {
                Some(camp) => camp.push(index),
                None => camps.push(vec![index]),
            }
        }
        camps.rotate_left(usize::from(source.is_some()));
        Some((
            worst,
            camps
                .into_iter()
                .map(|camp| camp.into_iter().map(|index| sides[index]).collect())
                .collect(),
        ))
    }

    fn report(&self, cause: Cause, clashes: &[&Clash]) -> Finding {
        let (paired, first) = (self.paired, clashes[0]);
        let (camps, difference) = (
            &first.camps,
            clashes
                .iter()
                .map(|clash| clash.difference)
                .min()
                .unwrap_or(first.difference),
        );
        let text = |side: usize, row: usize, column: usize| {
            paired.cell(side, row, column).map_or("", |cell| &cell.text)
        };
        let texts: Vec<&str> = camps
            .iter()
            .map(|camp| text(camp[0], first.row, first.column))
            .collect();
        let has_source = camps
            .last()
            .is_some_and(|camp| Some(camp[0]) == self.source);
        let claims = camps.iter().enumerate().map(|(index, camp)| {
            let shown = quote(&focus(texts[index], texts[usize::from(index == 0)]));
            match has_source && index + 1 == camps.len() {
                true => format!(
                    "but the source ({}) has {shown}",
                    self.sides[camp[0]].locale()
                ),
                false => format!(
                    "{} {} {shown}",
                    self.locales(camp),
                    if camp.len() == 1 { "has" } else { "have" }
                ),
            }
        });
        let claims = claims
            .collect::<Vec<_>>()
            .join(if has_source { ", " } else { "; " });
        let namer = camps[camps.len() - 1][0];
        let (row, column) = (
            clip(text(namer, first.row, 0), 40),
            clip(text(namer, 0, first.column), 40),
        );
        let message = match cause {
            Cause::Column(_) => format!(
                "{} of the column {} differ; in the first, {claims}",
                count(clashes.len(), "cell"),
                quote(&column)
            ),
            Cause::Row(_) => {
                format!(
                    "{} of the row {} differ; in the first, {claims}",
                    count(clashes.len(), "cell"),
                    quote(&row)
                )
            }
            Cause::Text(_) if clashes.len() > 1 => {
                format!("in {}, {claims}", count(clashes.len(), "cell"))
            }
            Cause::Text(_) if first.column > 0 && first.row > 0 && !row.is_empty() => {
                format!("in the row {}, {claims}", quote(&row))
            }
            Cause::Text(_) => claims,
        };
        let cells = || {
            clashes.iter().flat_map(|clash| {
                camps
                    .iter()
                    .flatten()
                    .filter_map(|&side| Some((side, paired.cell(side, clash.row, clash.column)?)))
            })
        };
        let mut diagnostic = Diagnostic::new(difference.severity(), difference.code(), message)
            .at_all(cells().map(|(side, cell)| cell.locate(&self.sides[side].document)));
        if difference.severity() == Severity::Note {
            diagnostic.message += "; rewording may explain it";
        }
        let anchor = camps
            .iter()
            .flatten()
            .copied()
            .min_by_key(|&side| (Some(side) != self.source, self.sides[side].locale()))
            .unwrap_or(namer);
        let subject: Vec<String> = cells()
            .map(|(side, cell)| self.subject(side, &cell.text))
            .chain([self.subject(anchor, text(anchor, first.row, 0))])
            .collect();
        self.finding(diagnostic, camps, &subject)
    }
}

/// Long prose is cut down to the words around its first digits that the other text lacks.
fn focus(text: &str, other: &str) -> String {
    fn digit_runs(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_ascii_digit())
            .filter(|run| !run.is_empty())
    }
    let theirs: HashSet<&str> = digit_runs(other).collect();
    let own = digit_runs(text)
        .find(|run| !theirs.contains(run))
        .or(digit_runs(text).next());
    match own.map(|run| run.as_ptr().addr() - text.as_ptr().addr()) {
        Some(at) if at > 40 && text.len() > 70 => {
            format!("…{}", &text[text.ceil_char_boundary(at - 30)..])
        }
        _ => text.into(),
    }
}
