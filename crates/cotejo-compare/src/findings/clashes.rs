//! Finds the cells whose copies cannot mean the same.

use std::collections::HashSet;

use cotejo_model::Span;
use cotejo_parser::Cell;

use super::camps::Camps;
use super::gaps::SideRow;
use super::{Comparison, Spot};
use crate::baseline::Claims;
use crate::sense::{self, Difference, Printed, Sense};

/// One cell on which the copies disagree.
pub(crate) struct Clash {
    pub table: usize,
    pub row: usize,
    pub column: usize,
    pub difference: Difference,
    pub camps: Camps,
    /// The sides that agree with every camp, as a word that is not known does.
    pub undecided: Vec<usize>,
}

impl Clash {
    pub fn spot(&self) -> Spot {
        Spot::cell(self.table, self.row, self.column)
    }

    /// Every side whose cell was compared, the odd ones first.
    pub fn sides(&self) -> impl Iterator<Item = usize> {
        self.camps.sides().chain(self.undecided.iter().copied())
    }

    /// The cell of a side that is in one of the camps.
    pub fn cell<'a>(&self, page: &Comparison<'a>, side: usize) -> &'a Cell {
        let cell = page.tables[self.table].cell(side, self.row, self.column);
        cell.expect("only sides that have the cell are in its camps")
    }

    pub fn claims(&self, page: &Comparison) -> Claims {
        // The source's name for the row will do, so that a translator may reword their own.
        let namer = |side: usize| {
            page.source
                .filter(|s| self.camps.reference[0] == *s)
                .unwrap_or(side)
        };
        Claims::new(page, self.difference.code(), &self.camps, |side| {
            let row = page.name(namer(side), Spot::row(self.table, self.row));
            vec![row, self.cell(page, side).shown().into()]
        })
    }
}

/// The clashes of a page, in its order. The cells of `unreadable` rows are left out.
pub(super) fn find(page: &Comparison, unreadable: &HashSet<SideRow>) -> Vec<Clash> {
    let mut clashes = Vec::new();
    for table in 0..page.tables.len() {
        find_in_table(page, table, unreadable, &mut clashes);
    }
    clashes
}

fn find_in_table(
    page: &Comparison,
    table: usize,
    unreadable: &HashSet<SideRow>,
    clashes: &mut Vec<Clash>,
) {
    let paired = &page.tables[table];
    let says_anything = |&row: &usize| {
        let mut cells = paired
            .present()
            .filter_map(|side| paired.row(side, row))
            .flatten();
        cells.any(|cell| !cell.is_blank())
    };
    let header = (0..paired.rows.len()).find(says_anything);

    let mut reported: HashSet<Vec<Span>> = HashSet::new();
    let mut sides = Vec::new();
    let mut copies = Vec::new();
    for row in 0..paired.rows.len() {
        let mut readable: Vec<usize> = paired.present().collect();
        readable.retain(|&side| !unreadable.contains(&SideRow { side, table, row }));

        for column in 0..paired.columns.len() {
            let is_label = Some(row) == header || column == 0;
            sides.clear();
            copies.clear();
            for &side in &readable {
                if let Some(cell) = paired.cell(side, row, column) {
                    sides.push(side);
                    copies.push(Printed {
                        cell,
                        lexicon: &page.sides[side].lexicon,
                        is_label,
                    });
                }
            }

            // The copies of a spanning cell are one cell, and are reported once.
            if sense::is_worth_reading(&copies)
                && let Some(verdict) = judge(&sides, &copies, page.source)
                && reported.insert(copies.iter().map(|copy| copy.cell.span).collect())
            {
                clashes.push(Clash {
                    table,
                    row,
                    column,
                    difference: verdict.difference,
                    camps: verdict.camps,
                    undecided: verdict.undecided,
                });
            }
        }
    }
}

struct Verdict {
    /// The worst difference between two sides.
    difference: Difference,
    camps: Camps,
    undecided: Vec<usize>,
}

/// The sides whose cells say the same thing in the same terms. One speaks for all, so that fifty
/// languages are not each held against fifty others.
struct Voice<'a> {
    gist: u64,
    sense: Sense<'a>,
    sides: Vec<usize>,
}

fn voices<'a>(sides: &[usize], copies: &[Printed<'a>]) -> Vec<Voice<'a>> {
    let mut voices: Vec<Voice> = Vec::new();
    for (&side, &copy) in sides.iter().zip(copies) {
        let sense = Sense::of(copy);
        let gist = sense.gist();
        match voices.iter_mut().find(|voice| voice.gist == gist) {
            Some(voice) => voice.sides.push(side),
            None => voices.push(Voice {
                gist,
                sense,
                sides: vec![side],
            }),
        }
    }
    voices
}

/// With a source, each side is held against it alone; without one, against all others.
fn judge(sides: &[usize], copies: &[Printed], source: Option<usize>) -> Option<Verdict> {
    let is_source = |voice: &Voice| source.is_some_and(|side| voice.sides.contains(&side));
    let mut voices = voices(sides, copies);
    voices.sort_by_key(|voice| !is_source(voice));
    let has_source = is_source(voices.first()?);
    let differ = |one: &Voice, other: &Voice| sense::differ(&one.sense, &other.sense);

    let judges = if has_source { 1 } else { voices.len() };
    let mut differences = Vec::new();
    for (index, judge) in voices[..judges].iter().enumerate() {
        differences.extend(
            voices[index + 1..]
                .iter()
                .filter_map(|other| differ(judge, other)),
        );
    }
    let difference = differences.into_iter().min()?;

    // A doubt does not part two sides in a finding about something worse.
    let agree = |one: &Voice, other: &Voice| {
        differ(one, other).is_none_or(|found| found.severity() > difference.severity())
    };
    let (undecided, decided): (Vec<&Voice>, Vec<&Voice>) = voices
        .iter()
        .partition(|voice| voices.iter().all(|other| agree(voice, other)));
    let camps = form_camps(&decided, has_source, agree);
    Some(Verdict {
        difference,
        camps: Camps::new(camps, source),
        undecided: sides_of(&undecided),
    })
}

/// Puts each voice in the first camp that it agrees with. The source, if any, is the first voice.
fn form_camps(
    voices: &[&Voice],
    has_source: bool,
    agree: impl Fn(&Voice, &Voice) -> bool,
) -> Vec<Vec<usize>> {
    let mut camps: Vec<Vec<&Voice>> = Vec::new();
    for &voice in voices {
        let fits = |index: usize| {
            let camp = &camps[index];
            let judges = if has_source && index == 0 {
                &camp[..1]
            } else {
                camp
            };
            judges.iter().all(|member| agree(member, voice))
        };
        match (0..camps.len()).find(|&index| fits(index)) {
            Some(index) => camps[index].push(voice),
            None => camps.push(vec![voice]),
        }
    }

    camps.iter().map(|camp| sides_of(camp)).collect()
}

fn sides_of(voices: &[&Voice]) -> Vec<usize> {
    let mut sides: Vec<usize> = voices
        .iter()
        .flat_map(|voice| voice.sides.clone())
        .collect();
    sides.sort_unstable();
    sides
}
