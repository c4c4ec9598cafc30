//! Finds the rows whose markup is broken in one copy and whole in another.

use std::collections::{BTreeMap, HashMap, HashSet};

use cotejo_model::text::count;
use cotejo_model::{Code, Diagnostic, Severity};
use cotejo_parser::{Cell, Flaw, FlawKind, Table};
use indexmap::IndexMap;

use super::camps::Camps;
use super::gaps::SideRow;
use super::{Cause, Comparison, Spot, wording};
use crate::baseline::Claims;

/// One row that is broken in the same way in some copies.
pub(crate) struct Breakage {
    pub table: usize,
    pub row: usize,
    /// What is wrong, in words.
    pub description: String,
    /// The sides in which it is wrong.
    pub broken: Vec<Broken>,
    /// The sides in which the row has no flaw.
    pub whole: Vec<usize>,
    /// A note if no cell is lost or shifted.
    pub severity: Severity,
}

/// A flaw in one side's copy of a table.
pub(crate) struct Broken {
    pub side: usize,
    pub flaw: Flaw,
}

impl Breakage {
    pub fn spot(&self) -> Spot {
        Spot::row(self.table, self.row)
    }

    pub fn broken_sides(&self) -> Vec<usize> {
        self.broken.iter().map(|broken| broken.side).collect()
    }

    /// The rows whose cells may have shifted, so that comparing them would only repeat this.
    pub fn unreadable_rows(&self) -> impl Iterator<Item = SideRow> {
        let has_shifted = |broken: &&Broken| {
            self.severity == Severity::Warning && !broken.flaw.kind.is_repaired()
        };
        let row_of = |broken: &Broken| SideRow {
            side: broken.side,
            table: self.table,
            row: self.row,
        };
        self.broken.iter().filter(has_shifted).map(row_of)
    }

    fn camps(&self) -> Camps {
        Camps::with_sound(self.broken_sides(), self.whole.clone())
    }

    pub fn claims(&self, page: &Comparison) -> Claims {
        let name = |side| vec![page.name(side, self.spot())];
        Claims::new(page, Code::BrokenMarkup, &self.camps(), name)
    }
}

/// The breakages of a page, apart from the rows in which it is `cut` short.
pub(super) fn find(page: &Comparison, cut: &HashSet<SideRow>) -> Vec<Breakage> {
    let mut breakages = Vec::new();
    for table in 0..page.tables.len() {
        for (row, mut flaws) in flaws_by_row(page, table) {
            flaws.retain(|broken| {
                !cut.contains(&SideRow {
                    side: broken.side,
                    table,
                    row,
                })
            });

            // The delimiter line shares its number with the header, but is a line of its own.
            let (delimiters, others) = flaws
                .into_iter()
                .partition(|broken| broken.flaw.kind == FlawKind::Delimiter);
            breakages.extend(in_row(page, table, row, delimiters));
            breakages.extend(in_row(page, table, row, others));
        }
    }
    breakages
}

/// The flaws of all copies of a table, by their row of the common grid.
fn flaws_by_row(page: &Comparison, table: usize) -> BTreeMap<usize, Vec<Broken>> {
    let paired = &page.tables[table];
    let mut by_row: BTreeMap<usize, Vec<Broken>> = BTreeMap::new();

    for (side, copy) in paired.tables.iter().enumerate() {
        let Some(copy) = copy.filter(|copy| !copy.flaws.is_empty()) else {
            continue;
        };
        let rows = paired.rows.iter().enumerate();
        let common: HashMap<usize, usize> = rows
            .filter_map(|(row, group)| Some((group[side]?, row)))
            .collect();

        for flaw in &copy.flaws {
            if let Some(&row) = common.get(&flaw.row) {
                by_row.entry(row).or_default().push(Broken {
                    side,
                    flaw: flaw.clone(),
                });
            }
        }
    }
    by_row
}

/// One breakage for each way in which a row is broken, if it is whole anywhere.
fn in_row(page: &Comparison, table: usize, row: usize, mut flaws: Vec<Broken>) -> Vec<Breakage> {
    let paired = &page.tables[table];
    let copy = |side: usize| paired.tables[side].expect("a side with a flaw has the table");
    let mut whole: Vec<usize> = paired.present().collect();
    whole.retain(|&side| paired.rows[row][side].is_some());

    // Where the row is short in every copy, the longest is as whole as it gets.
    let length = |broken: &Broken| length_if_short(copy(broken.side), &broken.flaw);
    if flaws.iter().filter_map(length).count() == whole.len() {
        let longest = flaws.iter().filter_map(length).max();
        flaws.retain(|broken| length(broken) != longest);
    }
    whole.retain(|&side| flaws.iter().all(|broken| broken.side != side));
    if whole.is_empty() {
        return Vec::new();
    }

    let mut by_description: IndexMap<String, Vec<Broken>> = IndexMap::new();
    for broken in flaws {
        by_description
            .entry(copy(broken.side).describe(&broken.flaw))
            .or_default()
            .push(broken);
    }

    let is_harmless = |Broken { side, flaw }: &Broken| match flaw.kind {
        FlawKind::StrayCell => only_trails(page.sides[*side].document.text(), copy(*side), flaw),
        // A short row is shown padded, which loses nothing if no copy has more to say.
        FlawKind::Ragged => {
            let shown = copy(*side).rows[flaw.row].len().min(copy(*side).width);
            let rows = whole
                .iter()
                .chain([side])
                .filter_map(|&side| paired.row(side, row));
            rows.flat_map(|cells| cells.iter().skip(shown))
                .all(Cell::is_blank)
        }
        _ => false,
    };

    let mut breakages = Vec::new();
    for (description, broken) in by_description {
        let severity = if broken.iter().all(is_harmless) {
            Severity::Note
        } else {
            Severity::Warning
        };
        breakages.push(Breakage {
            table,
            row,
            description,
            broken,
            whole: whole.clone(),
            severity,
        });
    }
    breakages
}

fn length_if_short(table: &Table, flaw: &Flaw) -> Option<usize> {
    let length = table.rows[flaw.row].len();
    (flaw.kind == FlawKind::Ragged && length < table.width).then_some(length)
}

/// Whether a stray empty cell is at the very end of its row, where renderers drop it.
fn only_trails(text: &str, table: &Table, flaw: &Flaw) -> bool {
    let cells = &table.rows[flaw.row];
    let before_last = cells
        .last()
        .and_then(|last| text.get(flaw.span.start..last.span.start));
    let before_last = before_last.unwrap_or_default();

    let opening_pipes = cells.len() - usize::from(!before_last.starts_with('|'));
    flaw.row > 0 && before_last.matches('|').count() <= opening_pipes
}

/// The rows of a table that are broken alike in the same sides have one cause.
pub(super) fn merge(page: &Comparison, breakages: &[Breakage]) -> Vec<Cause> {
    let mut alike: IndexMap<_, Vec<&Breakage>> = IndexMap::new();
    for breakage in breakages {
        let likeness = (
            breakage.table,
            breakage.severity,
            &breakage.description,
            breakage.camps(),
        );
        alike.entry(likeness).or_default().push(breakage);
    }
    alike
        .values()
        .map(|breakages| cause(page, breakages))
        .collect()
}

fn cause(page: &Comparison, breakages: &[&Breakage]) -> Cause {
    let first = breakages[0];
    let mut message = format!(
        "in {}, {}; in {} it is whole",
        wording::sides(page, &first.broken_sides()),
        first.description,
        wording::camp(page, &first.whole),
    );
    if breakages.len() > 1 {
        message += &format!(" (and so for {})", count(breakages.len() - 1, "more row"));
    }

    let mut diagnostic = Diagnostic::new(first.severity, Code::BrokenMarkup, message);
    for breakage in breakages {
        for Broken { side, flaw } in &breakage.broken {
            let name = page.name(*side, breakage.spot());
            diagnostic
                .locations
                .push(page.sides[*side].document.locate(flaw.span, &name));
        }
        let whole = breakage
            .whole
            .iter()
            .filter_map(|&side| page.locate(side, breakage.spot()));
        diagnostic.locations.extend(whole);
    }

    Cause {
        diagnostic,
        camps: first.camps(),
        spots: breakages.iter().map(|breakage| breakage.spot()).collect(),
        claims: breakages
            .iter()
            .map(|breakage| breakage.claims(page))
            .collect(),
    }
}
