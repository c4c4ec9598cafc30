//! Findings that are already known, so that only new ones fail.
//!
//! A baseline holds no line numbers. It knows a difference by what each language prints there, so
//! it holds when lines move, when a language that agrees is added, and when one language is mended.

mod format_1;

use std::collections::{BTreeMap, HashMap, HashSet};

use cotejo_model::text::{fingerprint, fold};
use cotejo_model::{Code, Diagnostic, Document, Severity};
use serde::{Deserialize, Serialize};

use crate::Finding;
use crate::findings::camps::{Authority, Camps};
use crate::findings::{Comparison, Differences};

/// The format that this version writes, and the newest that it reads.
const FORMAT: u64 = 2;
/// How many sides of a majority are recorded. Any one of them can vouch for it later.
const MOST_RECORDED: usize = 3;
/// A text of more bytes than this is prose.
const LONGEST_TERM: usize = 48;

/// The known findings of each page.
#[derive(Debug, Serialize, Deserialize)]
pub struct Baseline {
    format: u64,
    pages: BTreeMap<String, Vec<Entry>>,
}

/// One known finding.
#[derive(Debug, Serialize, Deserialize)]
struct Entry {
    /// The ids of its claims, in hexadecimal with spaces between. Format 1 has one for the whole.
    id: String,
    /// Its message, for people who review the file.
    #[serde(default)]
    about: String,
}

impl Default for Baseline {
    fn default() -> Self {
        Self {
            format: FORMAT,
            pages: BTreeMap::new(),
        }
    }
}

impl Baseline {
    /// Reads a baseline.
    pub fn read(document: &Document) -> Result<Self, Diagnostic> {
        cotejo_model::stored::read(document, FORMAT)
    }

    /// Records a page's warnings. Notes fail nothing, and an unreadable page is never accepted.
    pub fn record(&mut self, page: &str, findings: &[Finding]) {
        for Finding {
            diagnostic, ids, ..
        } in findings
        {
            if diagnostic.severity != Severity::Warning {
                continue;
            }
            let ids: Vec<String> = ids.iter().map(|id| format!("{id:016x}")).collect();
            let entry = Entry {
                id: ids.join(" "),
                about: diagnostic.message.clone(),
            };
            self.pages.entry(page.into()).or_default().push(entry);
        }
    }

    /// How many findings it holds.
    pub fn count(&self) -> usize {
        self.pages.values().map(Vec::len).sum()
    }

    /// What it knows of one page.
    pub fn of_page(&self, page: &str) -> Known<'_> {
        let entries = self.pages.get(page).map_or(&[][..], Vec::as_slice);
        Known {
            entries,
            is_format_1: self.format < FORMAT,
        }
    }
}

/// What a baseline knows of one page. The default is nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Known<'a> {
    entries: &'a [Entry],
    is_format_1: bool,
}

impl Known<'_> {
    /// Takes the known differences out, and gives the number of entries that had any.
    pub(crate) fn take_out(self, page: &Comparison, differences: &mut Differences) -> usize {
        if self.entries.is_empty() {
            return 0;
        }

        let mut ledger = Ledger::new(self.entries);
        if self.is_format_1 {
            format_1::take_out(&mut ledger, page, differences);
        } else {
            differences
                .clashes
                .retain(|clash| !ledger.covers(&clash.claims(page)));
            differences
                .gaps
                .retain(|gap| !ledger.covers(&gap.claims(page)));
            differences
                .breakages
                .retain(|breakage| !ledger.covers(&breakage.claims(page)));
        }
        ledger.used.len()
    }
}

/// What the sides print at one difference, as an id for each.
pub(crate) struct Claims {
    /// Those that must all be known.
    required: Vec<u64>,
    /// Those of a majority, of which one must be known.
    any: Vec<u64>,
}

impl Claims {
    /// `texts` gives what a side prints at the difference, and what names its place.
    pub fn new(
        page: &Comparison,
        code: Code,
        camps: &Camps,
        texts: impl Fn(usize) -> Vec<String>,
    ) -> Self {
        let id = |side: usize| {
            let gists: Vec<String> = texts(side).iter().map(|text| gist(text)).collect();
            fingerprint(&format!(
                "{code}\n{}\n{}",
                page.locale(side),
                gists.join("\n")
            ))
        };

        let mut required: Vec<u64> = camps.odd.iter().flatten().map(|&side| id(side)).collect();
        let mut any = Vec::new();
        match camps.authority {
            Authority::Source => required.push(id(camps.reference[0])),
            Authority::Majority | Authority::Tie => {
                any.extend(camps.reference.iter().map(|&side| id(side)))
            }
            Authority::Sound => {}
        }
        Self { required, any }
    }

    /// The ids that a baseline keeps.
    pub fn to_record(&self) -> impl Iterator<Item = u64> {
        self.required
            .iter()
            .chain(self.any.iter().take(MOST_RECORDED))
            .copied()
    }
}

/// What counts of a text. Of prose only the digits do, so that rewording it changes nothing.
fn gist(text: &str) -> String {
    if text.len() > LONGEST_TERM {
        text.chars().filter(|c| c.is_numeric()).collect()
    } else {
        fold(text)
    }
}

/// The ids of a page's entries. Each answers for one difference only.
struct Ledger<'a> {
    entries: &'a [Entry],
    /// The entries in which each id is still to be had.
    left: HashMap<u64, Vec<usize>>,
    used: HashSet<usize>,
}

impl<'a> Ledger<'a> {
    fn new(entries: &'a [Entry]) -> Self {
        let mut left: HashMap<u64, Vec<usize>> = HashMap::new();
        for (index, entry) in entries.iter().enumerate().rev() {
            for id in entry
                .id
                .split(' ')
                .filter_map(|id| u64::from_str_radix(id, 16).ok())
            {
                left.entry(id).or_default().push(index);
            }
        }
        Self {
            entries,
            left,
            used: HashSet::new(),
        }
    }

    fn has(&self, id: u64) -> bool {
        self.left
            .get(&id)
            .is_some_and(|entries| !entries.is_empty())
    }

    /// Uses an id up, if it is to be had.
    fn take(&mut self, id: u64) -> bool {
        let entry = self.left.get_mut(&id).and_then(Vec::pop);
        self.used.extend(entry);
        entry.is_some()
    }

    /// Whether a difference is known. If so, its ids are used up.
    fn covers(&mut self, claims: &Claims) -> bool {
        let is_known = claims.required.iter().all(|&id| self.has(id))
            && (claims.any.is_empty() || claims.any.iter().any(|&id| self.has(id)));

        if is_known {
            for id in claims.to_record() {
                self.take(id);
            }
        }
        is_known
    }
}
