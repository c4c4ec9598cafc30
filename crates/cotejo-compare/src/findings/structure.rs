//! Missing tables, columns and rows, and broken markup.

use std::collections::{BTreeMap, HashSet};

use cotejo_model::text::{count, quote};
use cotejo_model::{Code, Diagnostic, Location, Severity};
use cotejo_parser::{Cell, Flaw, FlawKind, Table};

use super::{Case, Finding};
use crate::pair::{Group, Paired};

/// The sides that have a thing, and those that lack it.
type Split = (Vec<usize>, Vec<usize>);

/// A flaw, with its side and its table.
type Flawed<'a> = (usize, &'a Table, &'a Flaw);

/// The first cell that says anything, since headers are often empty.
fn first_words<'a>(mut cells: impl Iterator<Item = &'a Cell> + Clone) -> Option<&'a Cell> {
    cells
        .clone()
        .find(|cell| !cell.text.is_empty())
        .or(cells.next())
}

impl<'a> Case<'a> {
    fn place(&self, side: usize, cell: &Cell) -> Location {
        cell.locate(&self.sides[side].document)
    }

    /// `places` gives the cells of a side that has the thing, or the nearest in one that lacks it.
    fn missing(
        &self,
        code: Code,
        what: &str,
        (has, lacks): Split,
        places: impl Fn(usize) -> Vec<Location>,
    ) -> Finding {
        let is_extra = self.source.is_some_and(|source| lacks.contains(&source));
        let (with, without) = (self.locales(&has), self.locales(&lacks));
        let message = match self.source {
            Some(source) if is_extra => {
                format!(
                    "{what} is in {with}, but not in the source ({})",
                    self.sides[source].locale()
                )
            }
            _ => format!("{what} is missing from {without}; it is in {with}"),
        };
        let order: Vec<usize> = if self.source.is_some() && !is_extra {
            [&lacks[..], &has].concat()
        } else {
            [&has[..], &lacks].concat()
        };
        let subject = has.iter().flat_map(|&side| {
            places(side)
                .into_iter()
                .map(move |place| self.subject(side, &place.text))
        });
        let subject: Vec<String> = subject
            .chain(lacks.iter().map(|&side| self.subject(side, "")))
            .collect();
        let diagnostic =
            Diagnostic::warning(code, message).at_all(order.into_iter().flat_map(places));
        self.finding(diagnostic, &[has, lacks], &subject)
    }

    pub(super) fn missing_table(&self, all: &[Paired]) -> Option<Finding> {
        let (has, lacks): (Vec<usize>, Vec<usize>) =
            (0..self.sides.len()).partition(|&side| self.paired.tables[side].is_some());
        let table = self.paired.tables[*has.first().filter(|_| !lacks.is_empty())?]?;
        let places = |side: usize| {
            let nearest = all[..=self.table]
                .iter()
                .rev()
                .chain(&all[self.table..])
                .find_map(|paired| paired.tables[side]);
            vec![nearest.map_or_else(
                || self.sides[side].document.find(""),
                |table| self.place(side, &table.rows[0][0]),
            )]
        };
        let name = if table.heading.is_empty() {
            String::new()
        } else {
            format!(" under {}", quote(&table.heading))
        };
        Some(self.missing(
            Code::MissingTable,
            &format!("a table of {}{name}", count(table.rows.len(), "row")),
            (has, lacks),
            places,
        ))
    }

    /// The runs of adjacent groups that the same sides lack.
    fn gaps(&self, groups: &[Group], is_empty: impl Fn(usize) -> bool) -> Vec<(Vec<usize>, Split)> {
        let split = |index: usize| {
            self.paired
                .present()
                .partition::<Vec<usize>, _>(|&side| groups[index][side].is_some())
        };
        let is_gap = |&index: &usize| {
            self.paired
                .present()
                .any(|side| groups[index][side].is_none())
                && !is_empty(index)
        };
        let gaps: Vec<usize> = (0..groups.len()).filter(is_gap).collect();
        gaps.chunk_by(|&one, &next| next == one + 1 && split(one) == split(next))
            .map(|run| (run.to_vec(), split(run[0])))
            .collect()
    }

    /// For a side that lacks a run, the group before it, or else after it, that the side has.
    fn nearest(groups: &[Group], run: &[usize], side: usize) -> Vec<usize> {
        let has = |index: &usize| groups[*index][side].is_some();
        if has(&run[0]) {
            run.to_vec()
        } else {
            (0..run[0])
                .rev()
                .chain(run[0]..groups.len())
                .find(has)
                .into_iter()
                .collect()
        }
    }

    pub(super) fn missing_columns(&self) -> Vec<Finding> {
        let paired = self.paired;
        let cells = |side: usize, column: usize| {
            (0..paired.rows.len()).filter_map(move |row| paired.cell(side, row, column))
        };
        let is_empty = |column| {
            paired
                .present()
                .all(|side| cells(side, column).all(Cell::is_blank))
        };
        let gaps = self
            .gaps(&paired.columns, is_empty)
            .into_iter()
            .map(|(run, sides)| {
                let name = first_words(cells(sides.0[0], run[0])).map_or("", |cell| &cell.text);
                let places = |side| {
                    Self::nearest(&paired.columns, &run, side)
                        .into_iter()
                        .filter_map(|column| Some(self.place(side, cells(side, column).next()?)))
                        .collect()
                };
                self.missing(
                    Code::MissingColumn,
                    &named("column", name, run.len()),
                    sides,
                    places,
                )
            });
        gaps.collect()
    }

    pub(super) fn missing_rows(&self) -> Vec<Finding> {
        let paired = self.paired;
        let is_empty = |row| {
            paired
                .present()
                .filter_map(|side| paired.row(side, row))
                .flatten()
                .all(Cell::is_blank)
        };
        let gaps = self
            .gaps(&paired.rows, is_empty)
            .into_iter()
            .map(|(run, sides)| {
                let name = paired
                    .row(sides.0[0], run[0])
                    .and_then(|cells| first_words(cells.iter()))
                    .map_or("", |cell| &cell.text);
                let places = |side| {
                    Self::nearest(&paired.rows, &run, side)
                        .into_iter()
                        .filter_map(|row| Some(self.place(side, paired.row(side, row)?.first()?)))
                        .collect()
                };
                self.missing(
                    Code::MissingRow,
                    &named("row", name, run.len()),
                    sides,
                    places,
                )
            });
        gaps.collect()
    }

    /// Markup that is broken in one copy and whole in another, and the rows whose cells can therefore not be compared.
    pub(super) fn markup(&self) -> (Vec<Finding>, HashSet<(usize, usize)>) {
        let paired = self.paired;
        let mut flawed: BTreeMap<(usize, bool), Vec<Flawed>> = BTreeMap::new();
        for (side, table) in paired.present().filter_map(|side| {
            Some((
                side,
                paired.tables[side].filter(|table| !table.flaws.is_empty())?,
            ))
        }) {
            let rows: BTreeMap<usize, usize> = paired
                .rows
                .iter()
                .enumerate()
                .filter_map(|(row, group)| Some((group[side]?, row)))
                .collect();
            for flaw in &table.flaws {
                flawed
                    .entry((rows[&flaw.row], flaw.kind == FlawKind::Delimiter))
                    .or_default()
                    .push((side, table, flaw));
            }
        }
        let (mut by_cause, mut unreadable) = (
            BTreeMap::<_, (Diagnostic, Vec<String>, usize)>::new(),
            HashSet::new(),
        );
        for ((row, _), mut flaws) in flawed {
            // Where the row is short in every copy, the longest is as whole as it gets.
            let length = |(_, table, flaw): &Flawed| {
                (flaw.kind == FlawKind::Ragged)
                    .then(|| table.rows[flaw.row].len())
                    .filter(|&length| length < table.width)
            };
            if flaws.iter().filter_map(length).count() == paired.rows[row].iter().flatten().count()
            {
                let longest = flaws.iter().filter_map(length).max();
                flaws.retain(|flaw| length(flaw) != longest);
            }
            let Some(&(_, table, flaw)) = flaws.first() else {
                continue;
            };
            let (broken, whole): (Vec<usize>, Vec<usize>) = paired
                .present()
                .filter(|&side| paired.rows[row][side].is_some())
                .partition(|side| flaws.iter().any(|(own, ..)| own == side));

            // A short row is shown padded, so it is whole if the others have nothing in its missing cells.
            let loses_nothing = |&(side, table, flaw): &Flawed| {
                let length = table.rows[flaw.row].len();
                let is_blank_after = |other: &usize| {
                    paired.row(*other, row).is_some_and(|cells| {
                        cells
                            .iter()
                            .skip(length.min(table.width))
                            .all(Cell::is_blank)
                    })
                };
                flaw.kind == FlawKind::Ragged && whole.iter().chain([&side]).all(is_blank_after)
            };
            if whole.is_empty() {
                continue;
            }
            let severity = if flaws
                .iter()
                .all(|one| loses_nothing(one) || self.only_trails(one))
            {
                Severity::Note
            } else {
                Severity::Warning
            };
            unreadable.extend(
                flaws
                    .iter()
                    .filter(|(.., flaw)| !flaw.kind.is_repaired() && severity == Severity::Warning)
                    .map(|(side, ..)| (*side, row)),
            );
            let message = format!(
                "in {}, {}; in {} it is whole",
                self.locales(&broken),
                table.describe(flaw),
                self.locales(&whole)
            );
            let entry = by_cause.entry((severity, flaw.kind as u8, broken.clone(), whole.clone()));
            let (diagnostic, subject, rows) = entry.or_insert_with(|| {
                (
                    Diagnostic::new(severity, Code::BrokenMarkup, message),
                    Vec::new(),
                    0,
                )
            });
            let at_flaws = flaws.iter().map(|(side, table, flaw)| {
                self.sides[*side]
                    .document
                    .locate(flaw.span, &table.rows[flaw.row][0].text)
            });
            diagnostic.locations.extend(
                at_flaws.chain(
                    whole.iter().filter_map(|&side| {
                        Some(self.place(side, paired.row(side, row)?.first()?))
                    }),
                ),
            );
            subject.extend(
                flaws
                    .iter()
                    .map(|(side, table, flaw)| self.subject(*side, &table.rows[flaw.row][0].text)),
            );
            *rows += 1;
        }
        let findings =
            by_cause
                .into_iter()
                .map(|((.., broken, whole), (mut diagnostic, subject, rows))| {
                    diagnostic
                        .message
                        .extend((rows > 1).then(|| format!(" (and so for {} more)", rows - 1)));
                    self.finding(diagnostic, &[broken, whole], &subject)
                });
        (findings.collect(), unreadable)
    }

    /// A stray empty cell at the very end of a row shifts nothing, and renderers drop it.
    fn only_trails(&self, &(side, table, flaw): &Flawed) -> bool {
        let (text, cells) = (self.sides[side].document.text(), &table.rows[flaw.row]);
        let before_last = cells
            .last()
            .and_then(|last| text.get(flaw.span.start..last.span.start))
            .unwrap_or_default();
        flaw.kind == FlawKind::StrayCell
            && flaw.row > 0
            && before_last.matches('|').count()
                <= cells.len() - usize::from(!before_last.starts_with('|'))
    }
}

fn named(noun: &str, name: &str, run: usize) -> String {
    if run == 1 {
        format!("the {noun} {}", quote(name))
    } else {
        format!("a run of {} from {}", count(run, noun), quote(name))
    }
}
