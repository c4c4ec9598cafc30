//! Makes sheets of the tables of one page and its translations.

use cotejo_parser::{Cell, Page, Table};
use cotejo_reconcile::SourcePage;

use super::sheet::{Printing, Sheet, TableId, digits};
use crate::Side;
use crate::pair::pair_tables;

/// The sheets of a page, each as its first copy prints it. `first_source` is the index of that
/// copy among all sources.
pub(super) fn sheets(page: usize, copies: &[SourcePage], first_source: usize) -> Vec<Sheet<'_>> {
    let mut printed: Vec<Vec<Printing>> = Vec::new();
    for (source, copy) in (first_source..).zip(copies) {
        let mut printings = Vec::new();
        for index in 0..copy.page.tables.len() {
            let mut printing = Printing::new(TableId { source, index }, copy);
            find_header(&mut printing);
            if let Some(lead) = printed.first().and_then(|lead| lead.get(index)) {
                turn_like(&mut printing, lead);
            }
            printings.push(printing);
        }
        printed.push(printings);
    }

    if let [only] = &mut printed[..] {
        let alone = |printing| Sheet {
            page,
            printings: vec![printing],
        };
        return only.drain(..).map(alone).collect();
    }
    pair(page, copies, &printed)
}

/// Makes the header the first position. Name/value pairs that have none get an empty one.
fn find_header(printing: &mut Printing) {
    let mut has_header = printing.table().header_rows > 0;
    while printing.positions.len() > 1 {
        if row(printing, 0).all(Cell::is_blank) && row(printing, 0).next().is_some() {
            has_header = false;
        } else if !groups_labels(printing) {
            break;
        }
        printing.positions.remove(0);
    }

    let starts_with_value = printing.lanes.len() == 2
        && printing.entry(1, 0).is_some_and(|entry| {
            let is_label = entry.wording().len() > 2 && !entry.look().is_value();
            let unit = entry.look().form().and_then(|form| form.figures[0].unit());
            unit.is_some() || !(has_header || is_label || entry.cell.is_blank())
        });
    if starts_with_value {
        printing.positions.insert(0, None);
    }
}

fn row<'p>(printing: &'p Printing, position: usize) -> impl Iterator<Item = &'p Cell> {
    (0..printing.lanes.len()).filter_map(move |lane| printing.cell(lane, position))
}

/// Whether the first row is a title, or spanning cells that group the labels below them.
fn groups_labels(printing: &Printing) -> bool {
    let mut neighbours = row(printing, 0).zip(row(printing, 0).skip(1));
    let is_label = |lane| {
        let entry = printing.entry(lane, 1);
        entry.is_some_and(|entry| !entry.cell.is_blank() && !entry.look().is_numeric())
    };
    neighbours.any(|(one, next)| one.span == next.span) && (1..printing.lanes.len()).all(is_label)
}

/// Turns a translation that prints its table the other way round.
fn turn_like(printing: &mut Printing, lead: &Printing) {
    let as_printed = like_figures(printing, lead);
    printing.turn();
    if like_figures(printing, lead) <= 2 * as_printed + 1 {
        printing.turn();
    }
}

/// In how many places two tables have the same digits.
fn like_figures(one: &Printing, other: &Printing) -> usize {
    let mut count = 0;
    for lane in 1..one.lanes.len().min(other.lanes.len()) {
        for position in 1..one.positions.len().min(other.positions.len()) {
            count += usize::from(same_digits(one, other, lane, position) == Some(true));
        }
    }
    count
}

/// Whether two tables have the same digits in a place, zeros aside, if both have any.
fn same_digits(one: &Printing, other: &Printing, lane: usize, position: usize) -> Option<bool> {
    let one = digits(&one.cell(lane, position)?.text);
    let other = digits(&other.cell(lane, position)?.text);
    let have_any = !one.is_empty() && !other.is_empty();
    have_any.then(|| one.trim_matches('0') == other.trim_matches('0'))
}

fn pair<'a>(page: usize, copies: &[SourcePage], printed: &[Vec<Printing<'a>>]) -> Vec<Sheet<'a>> {
    let side = |(copy, printings): (&SourcePage, &Vec<Printing>)| {
        let mut page = Page::default();
        page.tables = printings.iter().map(as_table).collect();
        Side::new(copy.document.clone(), page)
    };
    let sides: Vec<Side> = copies.iter().zip(printed).map(side).collect();

    let mut sheets = Vec::new();
    for paired in pair_tables(&sides) {
        let mut printings = Vec::new();
        for (side, table) in paired.tables.iter().enumerate() {
            let Some(table) = table else { continue };
            let index = printed[side].partition_point(|it| it.table().span < table.span);

            let mut printing = printed[side][index].clone();
            let (columns, rows) = (paired.columns.iter(), paired.rows.iter());
            printing.lanes = columns.map(|it| printing.lanes[it[side]?]).collect();
            printing.positions = rows.map(|it| printing.positions[it[side]?]).collect();
            printings.push(printing);
        }

        if !printings.is_empty() {
            let mut sheet = Sheet { page, printings };
            part_unlike_rows(&mut sheet);
            sheets.push(sheet);
        }
    }
    sheets
}

/// A printing from its header on, and the way that the lead runs, which is how tables are paired.
fn as_table(printing: &Printing) -> Table {
    let row = |position| {
        let cells = (0..printing.lanes.len()).map(|lane| printing.cell(lane, position));
        cells
            .map(|cell| cell.cloned().unwrap_or_default())
            .collect()
    };
    Table {
        span: printing.table().span,
        path: printing.table().path.clone(),
        width: printing.lanes.len(),
        rows: (0..printing.positions.len()).map(row).collect(),
        ..Table::default()
    }
}

/// Where a translation has other rows than the lead, a row that shares no figure with its partner
/// was paired by its place alone. Its words must not be taken for a translation.
fn part_unlike_rows(sheet: &mut Sheet) {
    let rows = |printing: &Printing| printing.positions.iter().skip(1).flatten().count();

    for copy in 1..sheet.printings.len() {
        if rows(&sheet.printings[copy]) == rows(sheet.lead()) {
            continue;
        }

        for position in 1..sheet.positions() {
            let (lead, other) = (sheet.lead(), &sheet.printings[copy]);
            let compared: Vec<bool> = (1..sheet.lanes())
                .filter_map(|lane| same_digits(lead, other, lane, position))
                .collect();
            if compared.is_empty() || compared.contains(&true) {
                continue;
            }

            let own = sheet.printings[copy].positions[position].take();
            for (index, printing) in sheet.printings.iter_mut().enumerate() {
                printing.positions.push(own.filter(|_| index == copy));
            }
        }
    }
}
