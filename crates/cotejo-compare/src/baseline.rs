//! Findings that are already known, so that only new ones fail. It holds no line numbers.

use std::collections::BTreeMap;

use cotejo_model::{Diagnostic, Document, Severity};
use serde::{Deserialize, Serialize};

use crate::Finding;

/// The format that this version writes, and the newest that it reads.
const FORMAT: u64 = 1;

/// The known findings of each page.
#[derive(Debug, Serialize, Deserialize)]
pub struct Baseline {
    format: u64,
    pages: BTreeMap<String, Vec<Known>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Known {
    id: String,
    /// For people who review the file.
    #[serde(default)]
    about: String,
}

fn id(finding: &Finding) -> String {
    format!("{:016x}", finding.id)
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

    /// Records a page's findings, apart from notes.
    pub fn record<'a>(&mut self, page: &str, findings: impl IntoIterator<Item = &'a Finding>) {
        for finding in findings
            .into_iter()
            .filter(|finding| finding.diagnostic.severity != Severity::Note)
        {
            self.pages.entry(page.into()).or_default().push(Known {
                id: id(finding),
                about: finding.diagnostic.message.clone(),
            });
        }
    }

    /// How many findings it holds.
    pub fn count(&self) -> usize {
        self.pages.values().map(Vec::len).sum()
    }

    /// A test of whether a finding on this page is known. Each entry answers for one finding only.
    pub fn of_page(&self, page: &str) -> impl FnMut(&Finding) -> bool + use<'_> {
        let mut left: BTreeMap<&str, usize> = BTreeMap::new();
        self.pages
            .get(page)
            .into_iter()
            .flatten()
            .for_each(|known| *left.entry(&known.id).or_default() += 1);
        move |finding| {
            left.get_mut(id(finding).as_str())
                .filter(|left| **left > 0)
                .map(|left| *left -= 1)
                .is_some()
        }
    }
}
