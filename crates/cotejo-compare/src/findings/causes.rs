//! Merges the clashes that have one cause: a table, a column or a row that differs throughout, or
//! the same texts wherever they recur on the page.

use std::collections::{HashMap, HashSet};

use cotejo_model::text::count;
use cotejo_model::{Code, Diagnostic, Severity};
use indexmap::IndexMap;

use super::camps::Camps;
use super::clashes::Clash;
use super::wording::{self, label};
use super::{Cause, Comparison, Spot};
use crate::sense;

/// Fewer clashes than this in a row or column may be a coincidence.
const FEWEST_IN_A_LINE: usize = 3;

/// What some clashes have in common, besides their camps.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Extent {
    Table(usize),
    Column { table: usize, column: usize },
    Row { table: usize, row: usize },
    Texts { code: Code, texts: Vec<String> },
}

pub(super) fn of_clashes(page: &Comparison, clashes: &[Clash]) -> Vec<Cause> {
    let mut by_camps: IndexMap<&Camps, Vec<&Clash>> = IndexMap::new();
    for clash in clashes {
        by_camps.entry(&clash.camps).or_default().push(clash);
    }

    let mut causes = Vec::new();
    for clashes in by_camps.values() {
        let throughout = differing_throughout(page, clashes);

        let mut by_extent: IndexMap<Extent, Vec<&Clash>> = IndexMap::new();
        for &clash in clashes {
            by_extent
                .entry(extent(page, clash, &throughout))
                .or_default()
                .push(clash);
        }
        causes.extend(
            by_extent
                .iter()
                .map(|(extent, clashes)| cause(page, extent, clashes)),
        );
    }
    causes
}

fn is_warning(clash: &Clash) -> bool {
    clash.difference.severity() == Severity::Warning
}

/// The tables, columns and rows in which these clashes take up a third of what could clash.
fn differing_throughout(page: &Comparison, clashes: &[&Clash]) -> HashSet<Spot> {
    let mut within: HashMap<Spot, Vec<&Clash>> = HashMap::new();
    for &clash in clashes.iter().filter(|clash| is_warning(clash)) {
        for spot in enclosing(clash) {
            within.entry(spot).or_default().push(clash);
        }
    }

    within.retain(|&spot, clashes| {
        let first = clashes[0];
        let is_enough = match spot {
            Spot {
                row: None,
                column: None,
                ..
            } => {
                clashes.len() >= 2 * FEWEST_IN_A_LINE
                    && clashes.iter().any(|clash| clash.row != first.row)
                    && clashes.iter().any(|clash| clash.column != first.column)
            }
            // A row with another name and another figure is another row.
            Spot { row: Some(_), .. } if first.column == 0 => clashes.len() > 1,
            _ => clashes.len() >= FEWEST_IN_A_LINE,
        };
        is_enough && 3 * clashes.len() >= count_facts(page, first.camps.reference[0], spot)
    });
    within.into_keys().collect()
}

/// The table, column and row of a clash.
fn enclosing(clash: &Clash) -> [Spot; 3] {
    let table = clash.table;
    [
        Spot::table(table),
        Spot::column(table, clash.column),
        Spot::row(table, clash.row),
    ]
}

/// How many of a side's cells at a spot hold a figure or an answer.
fn count_facts(page: &Comparison, side: usize, spot: Spot) -> usize {
    let lexicon = &page.sides[side].lexicon;
    let cells = page.cells(side, spot);
    cells
        .filter(|cell| {
            cell.text.contains(char::is_numeric) || sense::answer(cell, lexicon).is_some()
        })
        .count()
}

fn extent(page: &Comparison, clash: &Clash, throughout: &HashSet<Spot>) -> Extent {
    let Clash {
        table,
        row,
        column,
        difference,
        ..
    } = *clash;
    let [in_table, in_column, in_row] =
        enclosing(clash).map(|spot| is_warning(clash) && throughout.contains(&spot));

    if in_table {
        Extent::Table(table)
    } else if in_column {
        Extent::Column { table, column }
    } else if in_row {
        Extent::Row { table, row }
    } else {
        let texts = clash
            .camps
            .sides()
            .map(|side| clash.cell(page, side).wording().into_owned());
        Extent::Texts {
            code: difference.code(),
            texts: texts.collect(),
        }
    }
}

fn cause(page: &Comparison, extent: &Extent, clashes: &[&Clash]) -> Cause {
    let first = clashes[0];
    let difference = clashes.iter().map(|clash| clash.difference).min();
    let difference = difference.unwrap_or(first.difference);

    let message = message(page, extent, clashes);
    let mut diagnostic = Diagnostic::new(difference.severity(), difference.code(), message);
    for clash in clashes {
        let places = clash
            .sides()
            .filter_map(|side| page.locate(side, clash.spot()));
        diagnostic.locations.extend(places);
    }

    Cause {
        diagnostic,
        camps: first.camps.clone(),
        spots: clashes.iter().map(|clash| clash.spot()).collect(),
        claims: clashes.iter().map(|clash| clash.claims(page)).collect(),
    }
}

fn message(page: &Comparison, extent: &Extent, clashes: &[&Clash]) -> String {
    let first = clashes[0];
    let namer = first.camps.reference[0];
    let who_has_what = wording::who_has_what(page, first);

    let cells = count(clashes.len(), "cell");
    let row = page.name(namer, Spot::row(first.table, first.row));
    let whole = match *extent {
        Extent::Texts { .. } if clashes.len() > 1 => return format!("in {cells}, {who_has_what}"),
        Extent::Texts { .. } if first.row == 0 || row == first.cell(page, namer).wording() => {
            return who_has_what;
        }
        Extent::Texts { .. } => return format!("in {}, {who_has_what}", label("row", &row)),
        Extent::Row { .. } => label("row", &row),
        Extent::Column { table, column } => {
            label("column", &page.name(namer, Spot::column(table, column)))
        }
        Extent::Table(table) => wording::table(page, namer, table),
    };
    let verb = if clashes.len() == 1 {
        "differs"
    } else {
        "differ"
    };
    format!("{cells} of {whole} {verb}; in the first, {who_has_what}")
}
