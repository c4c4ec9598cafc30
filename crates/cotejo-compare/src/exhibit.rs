//! A table in each language, row against row, for a report to show.

use std::collections::HashMap;

use cotejo_model::{Code, Diagnostic, Severity};

use crate::pair::Paired;
use crate::{Finding, Side};

/// A table of more rows than this shows only its header, its marked rows and their neighbours.
const MOST_ROWS: usize = 12;

/// One table and its findings.
#[derive(Debug)]
pub struct Exhibit {
    /// The findings.
    pub diagnostics: Vec<Diagnostic>,
    /// One for each language.
    pub panels: Vec<Panel>,
    /// For each row shown, whether rows above it are left out.
    pub follows_gap: Vec<bool>,
    /// The number of columns in each panel.
    pub width: usize,
}

/// One language's table on the common grid.
#[derive(Debug)]
pub struct Panel {
    /// The language.
    pub locale: String,
    /// The page and the line of the table.
    pub place: String,
    /// The heading above the table.
    pub heading: String,
    /// The rows that are shown, with `None` where this language has no such cell.
    pub rows: Vec<Vec<Option<MarkedCell>>>,
}

/// A cell's text, and the worst finding at it.
pub type MarkedCell = (String, Option<Severity>);

impl Exhibit {
    pub(crate) fn of(sides: &[Side], paired: &Paired, findings: &[Finding]) -> Self {
        let mut marks = HashMap::new();
        for found in findings.iter().map(|finding| &finding.diagnostic) {
            // A gap shows by itself, and the place nearest to it is not at fault.
            for place in found
                .locations
                .iter()
                .filter(|_| !found.code.name().starts_with("missing"))
            {
                let column = (found.code != Code::BrokenMarkup).then_some(place.column);
                let mark = marks
                    .entry((place.locale.as_deref(), place.line, column))
                    .or_insert(found.severity);
                *mark = found.severity.min(*mark);
            }
        }
        let cell = |side: usize, row: usize, column: usize| {
            let (cell, document) = (paired.cell(side, row, column)?, &sides[side].document);
            let (line, at) = document.position(cell.span.start);
            Some((
                cell,
                [Some(at), None]
                    .iter()
                    .find_map(|at| marks.get(&(document.locale.as_deref(), line, *at)).copied()),
            ))
        };
        let columns = 0..paired.columns.len();
        let is_marked = |row: usize| {
            paired.present().any(|side| {
                paired.rows[row][side].is_none()
                    || columns.clone().any(|column| {
                        cell(side, row, column).is_some_and(|(_, mark)| mark.is_some())
                    })
            })
        };
        let marked: Vec<bool> = (0..paired.rows.len()).map(is_marked).collect();
        let is_shown = |&row: &usize| {
            row < 3
                || marked.len() <= MOST_ROWS
                || marked[row - 1..marked.len().min(row + 2)].contains(&true)
        };
        let shown: Vec<usize> = (0..marked.len()).filter(is_shown).collect();
        let panels = sides
            .iter()
            .enumerate()
            .map(|(side, Side { document, .. })| Panel {
                locale: sides[side].locale().into(),
                place: paired.tables[side].map_or(document.path.to_string(), |table| {
                    format!(
                        "{}:{}",
                        document.path,
                        document.position(table.span.start).0
                    )
                }),
                heading: paired.tables[side]
                    .map(|table| table.heading.clone())
                    .unwrap_or_default(),
                rows: shown
                    .iter()
                    .map(|&row| {
                        columns
                            .clone()
                            .map(|column| {
                                cell(side, row, column)
                                    .map(|(cell, mark)| (cell.text.clone(), mark))
                            })
                            .collect()
                    })
                    .collect(),
            });
        Self {
            diagnostics: findings
                .iter()
                .map(|finding| finding.diagnostic.clone())
                .collect(),
            panels: panels.collect(),
            follows_gap: (0..shown.len())
                .map(|at| at > 0 && shown[at] > shown[at - 1] + 1)
                .collect(),
            width: columns.len(),
        }
    }
}
