//! A finding's cells in each language, for a report to show side by side.

use std::collections::HashSet;

use cotejo_model::Code;
use cotejo_model::text::clip;
use cotejo_parser::{Cell, Table};
use serde::Serialize;

use crate::findings::{Cause, Comparison, Spot, wording};

/// The most camps that are shown besides the reference.
const MOST_CAMPS: usize = 4;
/// The most differences of one finding that are shown.
const MOST_LINES: usize = 30;
/// The most characters shown of a name, and of a whole row, column or table in one cell.
const LONGEST_NAME: usize = 80;
const LONGEST_SUMMARY: usize = 240;
/// A table of more cells than this shows only its header and the rows around the marked ones.
const MOST_CELLS: usize = 3_000;
/// So does every table of a page after this many findings, or the report would grow by the square.
const MOST_WHOLE_TABLES: usize = 40;
/// The rows shown on each side of a marked one, then.
const CONTEXT: usize = 3;

/// What the languages print at the differences of one finding.
#[derive(Debug, Serialize)]
pub struct Exhibit {
    /// The heading above the first difference.
    heading: String,
    /// One language for each camp, the reference last.
    speakers: Vec<Speaker>,
    lines: Vec<Line>,
    /// How many differences are left out.
    more: usize,
    /// The table of the first difference, as each speaker prints it.
    panels: Vec<Panel>,
}

#[derive(Debug, Serialize)]
struct Speaker {
    locale: String,
    /// The other languages of its camp.
    others: String,
    is_odd: bool,
    is_source: bool,
}

/// One difference.
#[derive(Debug, Serialize)]
struct Line {
    row: String,
    column: String,
    /// One for each speaker.
    copies: Vec<Printed>,
}

#[derive(Debug, Serialize)]
struct Printed {
    locale: String,
    is_odd: bool,
    text: String,
    /// `None` if the speaker lacks it.
    line: Option<usize>,
}

#[derive(Debug, Serialize)]
struct Panel {
    locale: String,
    place: String,
    is_odd: bool,
    rows: Vec<PanelRow>,
}

#[derive(Debug, Serialize)]
struct PanelRow {
    /// Whether rows above it are left out.
    follows_gap: bool,
    cells: Vec<PanelCell>,
}

#[derive(Debug, Serialize)]
struct PanelCell {
    text: String,
    is_marked: bool,
}

impl Exhibit {
    /// The exhibit of a page's finding with this index.
    pub(crate) fn of(page: &Comparison, cause: &Cause, index: usize) -> Self {
        let odd = cause.camps.odd.iter().take(MOST_CAMPS);
        let camps: Vec<&Vec<usize>> = odd.chain([&cause.camps.reference]).collect();
        let sides: Vec<usize> = camps.iter().map(|camp| camp[0]).collect();
        let spots = &cause.spots[..cause.spots.len().min(MOST_LINES)];

        let speaker = |camp: &&Vec<usize>| Speaker {
            locale: page.locale(camp[0]).into(),
            others: wording::sides(page, &camp[1..]),
            is_odd: cause.camps.is_suspect(camp[0]),
            is_source: page.source == Some(camp[0]),
        };
        let copies = &page.tables[spots[0].table].tables;
        let heading = sides
            .iter()
            .rev()
            .find_map(|&side| copies[side])
            .map(Table::title);
        let may_be_whole = index < MOST_WHOLE_TABLES;

        Self {
            heading: heading.unwrap_or_default().into(),
            speakers: camps.iter().map(speaker).collect(),
            lines: spots
                .iter()
                .map(|&spot| line(page, cause, &sides, spot))
                .collect(),
            more: cause.spots.len() - spots.len(),
            panels: sides
                .iter()
                .filter_map(|&side| panel(page, cause, side, may_be_whole))
                .collect(),
        }
    }
}

fn line(page: &Comparison, cause: &Cause, sides: &[usize], spot: Spot) -> Line {
    // The reference names the row and the column, unless it lacks them.
    let name = |part: Option<Spot>| {
        let names = sides
            .iter()
            .rev()
            .filter_map(|&side| Some(page.name(side, part?)));
        let name = names.into_iter().find(|name| !name.is_empty());
        clip(&name.unwrap_or_default(), LONGEST_NAME)
    };
    let printed = |&side: &usize| Printed {
        locale: page.locale(side).into(),
        is_odd: cause.camps.is_suspect(side),
        text: text(page, side, spot, cause.diagnostic.code),
        line: page.locate(side, spot).map(|place| place.line),
    };

    Line {
        row: name(spot.row.map(|row| Spot::row(spot.table, row))),
        column: name(spot.column.map(|column| Spot::column(spot.table, column))),
        copies: sides.iter().map(printed).collect(),
    }
}

/// A cell in full; the start of a row, column or table; or the source of a broken row.
fn text(page: &Comparison, side: usize, spot: Spot, code: Code) -> String {
    let mut cells = page.cells(side, spot).peekable();
    let Some(&first) = cells.peek() else {
        return String::new();
    };

    if code == Code::BrokenMarkup {
        let source = page.sides[side].document.text();
        let end = cells.last().map_or(first.span.end, |last| last.span.end);
        let row = source.get(first.span.start..end).unwrap_or_default();
        return row.chars().take(LONGEST_SUMMARY).collect();
    }
    if spot.row.is_some() && spot.column.is_some() {
        return first.shown().into();
    }
    let texts: Vec<_> = cells.take(LONGEST_SUMMARY).map(Cell::wording).collect();
    clip(&texts.join(" | "), LONGEST_SUMMARY)
}

fn panel(page: &Comparison, cause: &Cause, side: usize, may_be_whole: bool) -> Option<Panel> {
    let index = cause.spots[0].table;
    let table = page.tables[index].tables[side]?;

    let spots = cause.spots.iter().filter(|spot| spot.table == index);
    let marked_cells = spots.flat_map(|&spot| page.cells(side, spot));
    let marked: HashSet<_> = marked_cells.map(|cell| cell.span).collect();
    let is_marked = |cell: &Cell| marked.contains(&cell.span);

    let mut shown: Vec<usize> = (0..table.rows.len()).collect();
    if !may_be_whole || table.rows.len() * table.width > MOST_CELLS {
        let marked_rows = shown
            .iter()
            .copied()
            .filter(|&row| table.rows[row].iter().any(is_marked));
        let centres: Vec<usize> = marked_rows.take(MOST_LINES).chain([0]).collect();
        shown.retain(|row| {
            centres
                .iter()
                .any(|centre| centre.abs_diff(*row) <= CONTEXT)
        });
    }

    let mut rows = Vec::new();
    for (position, &row) in shown.iter().enumerate() {
        let cell = |cell: &Cell| PanelCell {
            text: cell.shown().into(),
            is_marked: is_marked(cell),
        };
        rows.push(PanelRow {
            follows_gap: position > 0 && shown[position - 1] + 1 < row,
            cells: table.rows[row].iter().map(cell).collect(),
        });
    }

    let start = table.rows[0][0].locate(&page.sides[side].document);
    Some(Panel {
        locale: page.locale(side).into(),
        place: format!("{}:{}", start.path, start.line),
        is_odd: cause.camps.is_suspect(side),
        rows,
    })
}
