//! Makes sheets of the tables of one page and its translations.

use cotejo_parser::{Cell, Lexicon, Orientation, Oriented, Table};
use cotejo_reconcile::SourcePage;

use super::sheet::{Printing, Sheet, TableId, digits};
use crate::Side;
use crate::pair::{Paired, pair_tables};

/// The sheets of a page, each with its entities in rows for now. `first_source` is the index of
/// its first copy among all sources.
pub(super) fn sheets(page: usize, copies: &[SourcePage], first_source: usize) -> Vec<Sheet<'_>> {
    let Some(lead) = copies.first() else {
        return Vec::new();
    };
    let views: Vec<Vec<Oriented>> = copies.iter().map(|copy| views(copy, lead)).collect();
    let printing = |copy: usize, index: usize| {
        let view = views[copy][index];
        Printing {
            id: TableId {
                source: first_source + copy,
                index,
            },
            page: &copies[copy],
            lexicon: Lexicon::of(&copies[copy].source.locale),
            view,
            lanes: (0..view.lanes()).map(Some).collect(),
            positions: (0..view.positions()).map(Some).collect(),
        }
    };

    if copies.len() == 1 {
        let alone = |index| Sheet {
            page,
            printings: vec![printing(0, index)],
        };
        return (0..views[0].len()).map(alone).collect();
    }

    let sides: Vec<Side> = copies.iter().zip(&views).map(upright).collect();
    let mut sheets = Vec::new();
    for paired in pair_tables(&sides) {
        let mut printings = Vec::new();
        for side in paired.present() {
            let Some(index) = index_of(&paired, side, &sides[side]) else {
                continue;
            };
            printings.push(Printing {
                lanes: paired.columns.iter().map(|group| group[side]).collect(),
                positions: paired.rows.iter().map(|group| group[side]).collect(),
                ..printing(side, index)
            });
        }

        if !printings.is_empty() {
            let mut sheet = Sheet { page, printings };
            part_unlike_rows(&mut sheet);
            sheets.push(sheet);
        }
    }
    sheets
}

fn index_of(paired: &Paired, index: usize, side: &Side) -> Option<usize> {
    let start = paired.tables[index]?.span.start;
    let tables = &side.page.tables;
    Some(tables.partition_point(|table| table.span.start < start))
}

/// Each table of a copy, taken the way that the lead's table in its place runs.
fn views<'a>(copy: &'a SourcePage, lead: &SourcePage) -> Vec<Oriented<'a>> {
    let mut views = Vec::new();
    for (index, table) in copy.page.tables.iter().enumerate() {
        let [as_printed, turned] = Oriented::both_ways(table);
        let is_turned = lead.page.tables.get(index).is_some_and(|model| {
            let [model, _] = Oriented::both_ways(model);
            like_figures(model, turned) > 2 * like_figures(model, as_printed) + 1
        });
        views.push(if is_turned { turned } else { as_printed });
    }
    views
}

/// In how many places two tables have the same digits.
fn like_figures(one: Oriented, other: Oriented) -> usize {
    let mut count = 0;
    for lane in 1..one.lanes().min(other.lanes()) {
        for position in 1..one.positions().min(other.positions()) {
            let cells = one.cell(lane, position).zip(other.cell(lane, position));
            count += usize::from(cells.and_then(same_digits) == Some(true));
        }
    }
    count
}

/// Whether two cells have the same digits, zeros aside, if both have any.
fn same_digits((one, other): (&Cell, &Cell)) -> Option<bool> {
    let [one, other] = [one, other].map(|cell| digits(&cell.text));
    let have_any = !one.is_empty() && !other.is_empty();
    have_any.then(|| one.trim_matches('0') == other.trim_matches('0'))
}

/// A copy with its turned tables set upright, since only tables that run one way are paired.
fn upright((copy, views): (&SourcePage, &Vec<Oriented>)) -> Side {
    let mut page = copy.page.clone();
    for (table, view) in page.tables.iter_mut().zip(views) {
        if view.orientation == Orientation::EntitiesInRows {
            continue;
        }

        let row = |position| {
            let cells = (0..view.lanes()).map(|lane| view.cell(lane, position).cloned());
            cells.map(Option::unwrap_or_default).collect()
        };
        *table = Table {
            span: table.span,
            width: view.lanes(),
            rows: (0..view.positions()).map(row).collect(),
            ..Table::default()
        };
    }
    Side::new(copy.document.clone(), page)
}

/// Where a translation has other rows than the lead, a row that shares no figure with its partner
/// was paired by its place alone. Its words must not be taken for a translation.
fn part_unlike_rows(sheet: &mut Sheet) {
    for copy in 1..sheet.printings.len() {
        if sheet.printings[copy].view.positions() == sheet.lead().view.positions() {
            continue;
        }

        for position in 1..sheet.positions() {
            let (lead, other) = (sheet.lead(), &sheet.printings[copy]);
            let compared: Vec<bool> = (1..sheet.lanes())
                .filter_map(|lane| lead.cell(lane, position).zip(other.cell(lane, position)))
                .filter_map(same_digits)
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
