//! The findings for one page in several languages.
//!
//! First come the single differences: [`Clash`]es of cells, [`Gap`]s and [`Breakage`]s. The
//! baseline takes out those that it knows. The rest are merged, so that one cause is one finding.

pub(crate) mod breakages;
pub(crate) mod camps;
mod causes;
pub(crate) mod clashes;
pub(crate) mod gaps;
mod losses;
pub(crate) mod wording;

use cotejo_model::{Code, Diagnostic, Location, Severity};
use cotejo_parser::Cell;

use self::breakages::Breakage;
use self::camps::Camps;
use self::clashes::Clash;
use self::gaps::Gap;
use crate::baseline::{Claims, Known};
use crate::pair::{Paired, pair_with_source};
use crate::{Exhibit, Side};

/// One cause of difference between the copies of a page.
#[derive(Debug)]
pub struct Finding {
    /// What differs and where.
    pub diagnostic: Diagnostic,
    /// The languages that are off: against the source, or else against most others, or else all.
    pub suspects: Vec<String>,
    /// What identifies its differences within the page, wherever its lines move.
    pub ids: Vec<u64>,
    /// Its cells side by side, if they were asked for.
    pub exhibit: Option<Exhibit>,
}

impl From<Diagnostic> for Finding {
    /// A problem with a whole copy. Its first place tells the language.
    fn from(diagnostic: Diagnostic) -> Self {
        let locale = diagnostic
            .locations
            .first()
            .and_then(|place| place.locale.as_deref());
        let suspects = Vec::from_iter(locale.map(String::from));
        Self {
            diagnostic,
            suspects,
            ids: Vec::new(),
            exhibit: None,
        }
    }
}

/// What comparing the copies of a page gave.
#[derive(Debug, Default)]
pub struct Outcome {
    /// The findings that the baseline does not hold, in the order of the page.
    pub findings: Vec<Finding>,
    /// How many of the baseline's findings are still there.
    pub known: usize,
}

/// Compares pages.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparer<'a> {
    /// The locale of the original. Without one, no side is taken to be right.
    pub source: Option<&'a str>,
    /// Whether each finding gets an [`Exhibit`].
    pub wants_exhibits: bool,
}

impl Comparer<'_> {
    /// Compares the copies of one page, of which a baseline may know some findings.
    pub fn compare(&self, sides: &[Side], known: Known) -> Outcome {
        let source = sides
            .iter()
            .position(|side| Some(side.locale()) == self.source);
        let page = Comparison {
            sides,
            source,
            tables: pair_with_source(sides, source),
        };

        let mut differences = page.differences();
        let known = known.take_out(&page, &mut differences);

        let mut causes = causes::of_clashes(&page, &differences.clashes);
        causes.extend(losses::of_gaps(&page, &differences.gaps));
        causes.extend(breakages::merge(&page, &differences.breakages));
        causes.sort_by_key(|cause| cause.spots[0]);

        let mut findings = Vec::new();
        for (index, cause) in causes.into_iter().enumerate() {
            let exhibit = self
                .wants_exhibits
                .then(|| Exhibit::of(&page, &cause, index));
            findings.push(cause.into_finding(&page, exhibit));
        }
        Outcome { findings, known }
    }
}

/// The paired copies of one page.
pub(crate) struct Comparison<'a> {
    pub sides: &'a [Side],
    /// The side of the original, if it has the page.
    pub source: Option<usize>,
    pub tables: Vec<Paired<'a>>,
}

/// Every single difference on a page.
pub(crate) struct Differences {
    pub clashes: Vec<Clash>,
    pub gaps: Vec<Gap>,
    pub breakages: Vec<Breakage>,
}

/// A cell, row, column or table of the common grid. Spots sort in the order of the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot {
    pub table: usize,
    /// `None` for all rows.
    pub row: Option<usize>,
    /// `None` for all columns.
    pub column: Option<usize>,
}

impl Spot {
    pub fn table(table: usize) -> Self {
        Self {
            table,
            row: None,
            column: None,
        }
    }

    pub fn row(table: usize, row: usize) -> Self {
        Self {
            row: Some(row),
            ..Self::table(table)
        }
    }

    pub fn column(table: usize, column: usize) -> Self {
        Self {
            column: Some(column),
            ..Self::table(table)
        }
    }

    pub fn cell(table: usize, row: usize, column: usize) -> Self {
        Self {
            table,
            row: Some(row),
            column: Some(column),
        }
    }
}

impl<'a> Comparison<'a> {
    fn differences(&self) -> Differences {
        let gaps = gaps::find(self);
        let cut_rows = gaps::cut_rows(self, &gaps);
        let breakages = breakages::find(self, &cut_rows);

        let mut unreadable = cut_rows;
        unreadable.extend(breakages.iter().flat_map(Breakage::unreadable_rows));
        Differences {
            clashes: clashes::find(self, &unreadable),
            gaps,
            breakages,
        }
    }

    pub fn locale(&self, side: usize) -> &'a str {
        self.sides[side].locale()
    }

    /// A side's cells at a spot, row by row. There are none if it lacks the spot.
    pub fn cells(&self, side: usize, spot: Spot) -> impl Iterator<Item = &'a Cell> {
        let paired = &self.tables[spot.table];
        let range = |one: Option<usize>, count| one.map_or(0..count, |index| index..index + 1);
        let columns = range(spot.column, paired.columns.len());

        range(spot.row, paired.rows.len()).flat_map(move |row| {
            columns
                .clone()
                .filter_map(move |column| paired.cell(side, row, column))
        })
    }

    /// The first words at a spot in a side, which name it. Corners and headers are often empty.
    pub fn name(&self, side: usize, spot: Spot) -> String {
        let mut texts = self.cells(side, spot).map(Cell::wording);
        texts
            .find(|text| !text.is_empty())
            .unwrap_or_default()
            .into_owned()
    }

    /// Where a spot starts in a side.
    pub fn locate(&self, side: usize, spot: Spot) -> Option<Location> {
        let cell = self.cells(side, spot).next()?;
        Some(cell.locate(&self.sides[side].document))
    }
}

/// The differences that have one cause.
pub(crate) struct Cause {
    pub diagnostic: Diagnostic,
    pub camps: Camps,
    /// One for each difference.
    pub spots: Vec<Spot>,
    pub claims: Vec<Claims>,
}

impl Cause {
    fn into_finding(self, page: &Comparison, exhibit: Option<Exhibit>) -> Finding {
        let mut diagnostic = self.diagnostic;
        if diagnostic.code == Code::Doubtful {
            diagnostic.message += "; rewording may explain it";
        } else if diagnostic.severity != Severity::Note {
            diagnostic.message += wording::revisions(page, &self.camps);
        }

        Finding {
            diagnostic,
            suspects: self
                .camps
                .suspects()
                .map(|side| page.locale(side).into())
                .collect(),
            ids: self.claims.iter().flat_map(Claims::to_record).collect(),
            exhibit,
        }
    }
}
