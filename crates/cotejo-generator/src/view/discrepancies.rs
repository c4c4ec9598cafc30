//! What each source gets wrong or has out of date.

use std::collections::HashSet;

use cotejo_model::text::fold;
use cotejo_model::{Record, Release, Rule, Source, Stance, Status, Trail};
use indexmap::IndexMap;
use serde::Serialize;

use super::View;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    #[serde(flatten)]
    source: &'a Source,
    /// Values that a newer source has changed.
    stale: Vec<Finding<'a>>,
    /// Cells that had to be repaired, overridden or passed over.
    damaged: Vec<Finding<'a>>,
    renamed: Vec<Renamed<'a>>,
    /// Entities of newer sources that it lacks, in collections that it supplies.
    missing: Vec<&'a str>,
    /// Entities that it lists and newer sources have dropped.
    dropped: Vec<&'a str>,
    remarks: Vec<serde_json::Value>,
    clean: bool,
}

#[derive(Serialize)]
struct Finding<'a> {
    name: &'a str,
    label: String,
    printed: &'a str,
    value: String,
    remark: &'a str,
}

#[derive(Serialize)]
struct Renamed<'a> {
    printed: &'a str,
    name: &'a str,
}

/// The reports, by their source's path.
type Reports<'a> = IndexMap<&'a str, Report<'a>>;

impl<'a> View<'a> {
    pub(super) fn discrepancies(&self) -> Vec<Report<'a>> {
        let Release {
            catalog,
            provenance,
        } = self.input.release;
        let empty = |source: &'a Source| {
            Report {
 remarks: self.input.extensions.iter().flat_map(|extension| &extension.remarks).filter(|remarks| remarks.source == source.path).map(|remarks| self.writer.numbers_in(&serde_json::json!({"heading": remarks.heading, "wording": remarks.wording, "items": remarks.items}))).collect(),
            source,
            stale: vec![],
            damaged: vec![],
            renamed: vec![],
            missing: vec![],
            dropped: vec![],
            clean: false,
        }
        };
        let mut reports: Reports = catalog
            .sources
            .iter()
            .map(|source| (source.path.as_str(), empty(source)))
            .collect();
        for ((collection, records), trails) in catalog.collections.iter().zip(provenance.values()) {
            // A trail from the last release tells what the pages said then, not what they say now.
            let is_current = |(_, trail): &(&Record, &Trail)| {
                trail
                    .fields
                    .values()
                    .all(|decision| decision.rule != Rule::LastRelease)
            };
            let current = || records.values().zip(trails.values()).filter(is_current);
            let suppliers: HashSet<&str> = current()
                .flat_map(|(_, trail)| trail.names.keys())
                .map(String::as_str)
                .collect();
            for (record, trail) in current() {
                reports
                    .iter_mut()
                    .filter(|(path, _)| suppliers.contains(*path))
                    .for_each(|(_, report)| report.note_name(record, trail));
                self.note_values(collection, record, trail, &mut reports);
            }
        }
        let finished = reports.into_values().map(|report| {
            let Report {
                stale,
                damaged,
                renamed,
                missing,
                dropped,
                ..
            } = &report;
            Report {
                clean: stale.len() + damaged.len() + renamed.len() + missing.len() + dropped.len()
                    == 0,
                ..report
            }
        });
        finished.collect()
    }

    fn note_values(
        &self,
        collection: &str,
        record: &'a Record,
        trail: &'a Trail,
        reports: &mut Reports<'a>,
    ) {
        for (field, decision) in &trail.fields {
            let is_stated_anywhere = decision
                .sources
                .iter()
                .any(|witness| witness.value.is_some());
            for witness in &decision.sources {
                let remark = match witness.stance {
                    Stance::Agrees if witness.repaired => "repaired",
                    Stance::Agrees => continue,
                    Stance::Silent if !is_stated_anywhere => continue,
                    stance => stance.name(),
                };
                let Some(report) = reports.get_mut(witness.source.as_str()) else {
                    continue;
                };
                let findings = if witness.stance == Stance::Stale {
                    &mut report.stale
                } else {
                    &mut report.damaged
                };
                findings.push(Finding {
                    name: &record.name,
                    label: self.label(collection, field),
                    printed: &witness.printed,
                    value: self.writer.value(record.values.get(field)),
                    remark: self
                        .writer
                        .language
                        .word(&["stance", remark])
                        .unwrap_or(remark),
                });
            }
        }
    }
}

impl<'a> Report<'a> {
    fn note_name(&mut self, record: &'a Record, trail: &'a Trail) {
        let (name, printed) = (record.name.as_str(), trail.names.get(&self.source.path));
        match (printed, record.status) {
            (None, Status::Listed) if record.as_of > self.source.as_of => self.missing.push(name),
            (Some(_), Status::Unlisted) => self.dropped.push(name),
            _ => {}
        }
        self.renamed.extend(
            printed
                .filter(|printed| *printed != name && fold(printed) != fold(name))
                .map(|printed| Renamed { printed, name }),
        );
    }
}
