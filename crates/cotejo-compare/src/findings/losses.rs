//! Merges the gaps that have one cause.
//!
//! What a side lacks at one place is one *run*, be it a row or the whole rest of the page. Sides
//! that lack the same run share its finding, and so do the tables that lack the same row or column.

use cotejo_model::text::{count, fold};
use cotejo_model::{Code, Diagnostic, Location};
use indexmap::IndexMap;

use super::camps::Camps;
use super::gaps::Gap;
use super::wording::{self, label};
use super::{Cause, Comparison, Spot};

/// Gaps with nothing between them in the sides that lack them.
struct Run<'a> {
    gaps: Vec<&'a Gap>,
    /// The sides that have all of it.
    has: Vec<usize>,
    /// The sides that lack just this, each with its nearest spot.
    lacks: Vec<Hole>,
}

/// The place where a side lacks something.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Hole {
    side: usize,
    /// The row or column before it. `None` if there is none.
    after: Option<Spot>,
}

/// What runs have in common if they have one cause.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    /// The side whose words name them; or all that have them, if they add to the source.
    has: Vec<usize>,
    lacks: Vec<usize>,
    code: Code,
    names: Vec<String>,
    /// Set for a run that is like no other: a table is known by more than its first cell.
    only: Option<Spot>,
}

pub(super) fn of_gaps(page: &Comparison, gaps: &[Gap]) -> Vec<Cause> {
    let mut runs: IndexMap<Vec<Spot>, Run> = IndexMap::new();
    for side in 0..page.sides.len() {
        for run in runs_of(page, gaps, side) {
            let spots = run.gaps.iter().map(|gap| gap.spot).collect();
            match runs.get_mut::<Vec<Spot>>(&spots) {
                Some(same) => same.lacks.extend(run.lacks),
                None => _ = runs.insert(spots, run),
            }
        }
    }

    let mut alike: IndexMap<Likeness, Vec<Run>> = IndexMap::new();
    for run in runs.into_values() {
        alike.entry(run.likeness(page)).or_default().push(run);
    }
    alike.values().map(|runs| cause(page, runs)).collect()
}

/// The runs that one side lacks.
fn runs_of<'a>(page: &Comparison, gaps: &'a [Gap], side: usize) -> Vec<Run<'a>> {
    let is_source = page.source == Some(side);
    // To lack what the source lacks is no fault.
    let is_at_fault = |gap: &&Gap| {
        let source_lacks = page
            .source
            .is_some_and(|source| gap.lacks.contains(&source));
        gap.lacks.contains(&side) && (is_source || !source_lacks)
    };
    let (columns, others): (Vec<&Gap>, Vec<&Gap>) = gaps
        .iter()
        .filter(is_at_fault)
        .partition(|gap| gap.code() == Code::MissingColumn);

    let mut runs: Vec<Run> = Vec::new();
    for gap in columns.into_iter().chain(others) {
        let previous = runs.last().filter(|run| run.can_take(gap));
        let hole = Hole {
            side,
            after: spot_before(page, side, gap.spot, previous),
        };

        if let Some(run) = runs
            .last_mut()
            .filter(|run| run.can_take(gap) && run.lacks == [hole])
        {
            let mut has = run.has.clone();
            has.retain(|holder| gap.has.contains(holder));

            // Each side that adds to the source has to be named, so those must be the same.
            let fits = if is_source {
                run.has == gap.has
            } else {
                !has.is_empty()
            };
            if fits {
                run.has = has;
                run.gaps.push(gap);
                continue;
            }
        }
        runs.push(Run {
            gaps: vec![gap],
            has: gap.has.clone(),
            lacks: vec![hole],
        });
    }
    runs
}

/// The last column before a missing one that a side has; or the last row before a row or table.
/// The search ends at the side's `previous` run, whose answer is known, so that it stays linear.
fn spot_before(page: &Comparison, side: usize, spot: Spot, previous: Option<&Run>) -> Option<Spot> {
    let earlier: Box<dyn Iterator<Item = Spot>> = match spot.column {
        Some(column) => Box::new(
            (0..column)
                .rev()
                .map(|column| Spot::column(spot.table, column)),
        ),
        None => Box::new(rows_before(page, spot)),
    };

    let known = previous.and_then(|run| Some((run.gaps.last()?.spot, run.lacks[0].after)));
    for candidate in earlier {
        if let Some((_, after)) = known.filter(|(last, _)| candidate <= *last) {
            return after;
        }
        if page.cells(side, candidate).next().is_some() {
            return Some(candidate);
        }
    }
    None
}

/// The rows of the page before a row or table, the nearest first.
fn rows_before(page: &Comparison, spot: Spot) -> impl Iterator<Item = Spot> {
    (0..=spot.table).rev().flat_map(move |table| {
        let own = spot.row.unwrap_or(0);
        let end = if table == spot.table {
            own
        } else {
            page.tables[table].rows.len()
        };
        (0..end).rev().map(move |row| Spot::row(table, row))
    })
}

impl Run<'_> {
    /// Columns run with the columns of their table; rows and tables run down the page.
    fn can_take(&self, gap: &Gap) -> bool {
        let first = self.gaps[0].spot;
        match (first.column, gap.spot.column) {
            (Some(_), Some(_)) => first.table == gap.spot.table,
            (None, None) => true,
            _ => false,
        }
    }

    fn count(&self, code: Code) -> usize {
        self.gaps.iter().filter(|gap| gap.code() == code).count()
    }

    fn code(&self) -> Code {
        if self.count(Code::MissingTable) > 0 {
            Code::MissingTable
        } else {
            self.gaps[0].code()
        }
    }

    fn lacking_sides(&self) -> Vec<usize> {
        self.lacks.iter().map(|hole| hole.side).collect()
    }

    /// The side whose words name the run.
    fn namer(&self, page: &Comparison) -> usize {
        page.source
            .filter(|source| self.has.contains(source))
            .unwrap_or(self.has[0])
    }

    fn likeness(&self, page: &Comparison) -> Likeness {
        let name = |gap: &&Gap| fold(&page.name(self.namer(page), gap.spot));
        let lacks = self.lacking_sides();
        let is_addition = page.source.is_some_and(|source| lacks.contains(&source));

        Likeness {
            has: if is_addition {
                self.has.clone()
            } else {
                vec![self.namer(page)]
            },
            lacks,
            code: self.code(),
            names: self.gaps.iter().map(name).collect(),
            only: (self.code() == Code::MissingTable).then_some(self.gaps[0].spot),
        }
    }

    /// "the row `D2`", or "a run of 2 rows and 3 tables from the row `D2`".
    fn describe(&self, page: &Comparison) -> String {
        let namer = self.namer(page);
        let first = self.gaps[0];
        let start = match first.code() {
            Code::MissingRow => label("row", &page.name(namer, first.spot)),
            Code::MissingColumn => label("column", &page.name(namer, first.spot)),
            _ => wording::table(page, namer, first.spot.table),
        };
        if self.gaps.len() == 1 {
            return start;
        }

        let nouns = [
            (Code::MissingColumn, "column"),
            (Code::MissingRow, "row"),
            (Code::MissingTable, "table"),
        ];
        let mut amounts = Vec::new();
        for (code, noun) in nouns {
            if self.count(code) > 0 {
                amounts.push(count(self.count(code), noun));
            }
        }
        format!("a run of {}, starting with {start},", amounts.join(" and "))
    }
}

fn cause(page: &Comparison, runs: &[Run]) -> Cause {
    let first = &runs[0];
    let mut has = first.has.clone();
    has.retain(|side| runs.iter().all(|run| run.has.contains(side)));

    let mut diagnostic = Diagnostic::warning(first.code(), message(page, runs, &has));
    let camps = Camps::new(vec![has, first.lacking_sides()], page.source);
    for run in runs {
        for side in camps.sides() {
            diagnostic.locations.extend(places(page, run, side));
        }
    }

    let gaps = || runs.iter().flat_map(|run| &run.gaps);
    Cause {
        diagnostic,
        camps,
        spots: gaps().map(|gap| gap.spot).collect(),
        claims: gaps().map(|gap| gap.claims(page)).collect(),
    }
}

/// A side's places of a run: each part if it has them, or else the nearest place to the hole.
fn places(page: &Comparison, run: &Run, side: usize) -> Vec<Location> {
    let Some(hole) = run.lacks.iter().find(|hole| hole.side == side) else {
        return run
            .gaps
            .iter()
            .filter_map(|gap| page.locate(side, gap.spot))
            .collect();
    };

    let nearest = hole.after.unwrap_or(Spot::table(run.gaps[0].spot.table));
    let place = page.locate(side, nearest);
    vec![place.unwrap_or_else(|| page.sides[side].document.find(""))]
}

fn message(page: &Comparison, runs: &[Run], holders: &[usize]) -> String {
    let first = &runs[0];
    let lacking = first.lacking_sides();
    let has = wording::camp(page, holders);
    let lacks = wording::camp(page, &lacking);

    let mut what = first.describe(page);
    if runs.len() > 1 {
        what = format!("in {}, {what}", count(runs.len(), "place"));
    }

    if page.source.is_some_and(|source| lacking.contains(&source)) {
        format!("{what} is in {has}, but not in {lacks}")
    } else {
        format!("{what} is missing from {lacks}; it is in {has}")
    }
}
