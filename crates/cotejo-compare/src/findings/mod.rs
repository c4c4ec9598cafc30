//! Findings for one page in several languages. One cause gives one finding.

mod cells;
mod structure;

use std::collections::BTreeSet;

use cotejo_model::text::{fingerprint, fold};
use cotejo_model::{Diagnostic, Severity};
use cotejo_parser::Lexicon;

use crate::pair::{Paired, pair_tables};
use crate::{Exhibit, Side};

/// One difference between the copies of a page.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What differs and where.
    pub diagnostic: Diagnostic,
    /// Identifies it within its page, wherever its lines move.
    pub id: u64,
    /// The index of its table among the page's paired tables.
    pub table: usize,
}

/// Compares pages.
#[derive(Clone, Copy)]
pub struct Comparer<'a> {
    /// The words of the languages.
    pub lexicon: &'a Lexicon,
    /// The locale of the original. Without one, no side is taken to be right.
    pub source: Option<&'a str>,
}

/// One paired table under comparison.
struct Case<'a> {
    sides: &'a [Side],
    paired: &'a Paired<'a>,
    /// The index of the original's side, if it has the page.
    source: Option<usize>,
    lexicon: &'a Lexicon,
    table: usize,
}

impl Comparer<'_> {
    /// The findings among the copies of one page, table by table. `keep` sees each and may drop it; if `exhibits` is
    /// given, it receives each table that has any left.
    pub fn compare(
        &self,
        sides: &[Side],
        keep: &mut dyn FnMut(&Finding) -> bool,
        mut exhibits: Option<&mut Vec<Exhibit>>,
    ) -> Vec<Finding> {
        let source = sides
            .iter()
            .position(|side| Some(side.locale()) == self.source);
        let (tables, mut findings) = (pair_tables(sides), Vec::new());
        for (table, paired) in tables.iter().enumerate() {
            let case = Case {
                sides,
                paired,
                source,
                lexicon: self.lexicon,
                table,
            };
            let mut found: Vec<Finding> = case
                .missing_table(&tables)
                .into_iter()
                .chain(case.within_table())
                .collect();
            found.retain(&mut *keep);
            if let Some(exhibits) = exhibits.as_mut().filter(|_| !found.is_empty()) {
                exhibits.push(Exhibit::of(sides, paired, &found));
            }
            findings.extend(found);
        }
        findings
    }
}

impl Case<'_> {
    fn within_table(&self) -> Vec<Finding> {
        if self.paired.present().nth(1).is_none() {
            return Vec::new();
        }
        let (markup, broken) = self.markup();
        let mut findings = [
            markup,
            self.missing_columns(),
            self.missing_rows(),
            self.cells(&broken),
        ]
        .concat();
        findings
            .sort_by_key(|finding| finding.diagnostic.locations.first().map(|place| place.line));
        findings
    }

    /// "es, it".
    fn locales(&self, sides: &[usize]) -> String {
        sides
            .iter()
            .map(|&side| self.sides[side].locale())
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Completes a finding. `camps` are the sides that agree among themselves; `subject` is what identifies the finding
    /// when its page is edited elsewhere.
    fn finding(
        &self,
        mut diagnostic: Diagnostic,
        camps: &[Vec<usize>],
        subject: &[String],
    ) -> Finding {
        let revisions = camps.iter().map(|camp| {
            camp.iter()
                .filter_map(|&side| self.sides[side].page.revision())
                .collect()
        });
        let known: Vec<BTreeSet<&str>> = revisions
            .filter(|revisions: &BTreeSet<_>| !revisions.is_empty())
            .collect();
        if known.len() > 1 && diagnostic.severity != Severity::Note {
            let is_shared = known.iter().map(BTreeSet::len).sum::<usize>()
                > known.iter().flatten().collect::<BTreeSet<_>>().len();
            diagnostic.message += if is_shared {
                "; they translate the same revision, so this is damage"
            } else {
                "; they translate different revisions, so one may be stale"
            };
        }
        let mut parts: Vec<String> = subject.to_vec();
        parts.sort();
        Finding {
            id: fingerprint(&format!("{}\n{}", diagnostic.code, parts.join("\n"))),
            diagnostic,
            table: self.table,
        }
    }

    /// A cell's part in a finding's identity. Of prose only the digits count, so that rewording it changes nothing.
    fn subject(&self, side: usize, text: &str) -> String {
        let gist = if text.len() > 48 {
            text.chars().filter(char::is_ascii_digit).collect()
        } else {
            fold(text)
        };
        format!("{}={gist}", self.sides[side].locale())
    }
}
