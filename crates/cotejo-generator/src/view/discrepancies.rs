//! What each source gets wrong or has out of date.

use cotejo_model::text::fold;
use cotejo_model::{Rule, Source, Stance, Status};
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

impl<'a> View<'a> {
    pub(super) fn discrepancies(&self) -> Vec<Report<'a>> {
        self.input.release.catalog.sources.iter().map(|source| self.report(source)).collect()
    }

    fn report(&self, source: &'a Source) -> Report<'a> {
        let mut report = Report {
            source,
            stale: vec![],
            damaged: vec![],
            renamed: vec![],
            missing: vec![],
            dropped: vec![],
            clean: false,
        };
        let release = self.input.release;
        for ((collection, records), trails) in release.catalog.collections.iter().zip(release.provenance.values()) {
            let is_supplier = trails.values().any(|trail| trail.names.contains_key(&source.path));
            for (record, trail) in records.values().zip(trails.values()) {
                // Such a trail tells what the pages said at the last release, not what they say now.
                if trail.fields.values().any(|decision| decision.rule == Rule::LastRelease) {
                    continue;
                }
                let (name, printed) = (record.name.as_str(), trail.names.get(&source.path));
                match (printed, record.status) {
                    (None, Status::Listed) if is_supplier && record.as_of > source.as_of => report.missing.push(name),
                    (Some(_), Status::Unlisted) => report.dropped.push(name),
                    _ => {}
                }
                report.renamed.extend(
                    printed
                        .filter(|printed| *printed != name && fold(printed) != fold(name))
                        .map(|printed| Renamed { printed, name }),
                );
                for (field, decision) in &trail.fields {
                    let Some(witness) = decision.sources.iter().find(|witness| witness.source == source.path) else {
                        continue;
                    };
                    let (findings, remark) = match witness.stance {
                        Stance::Stale => (&mut report.stale, "stale"),
                        Stance::Agrees if witness.repaired => (&mut report.damaged, "repaired"),
                        Stance::Agrees => continue,
                        Stance::Silent if decision.sources.iter().all(|other| other.value.is_none()) => continue,
                        stance => (&mut report.damaged, stance.name()),
                    };
                    let remark = self.writer.language.word(&["stance", remark]).unwrap_or(remark);
                    findings.push(Finding {
                        name,
                        label: self.label(collection, field),
                        printed: &witness.printed,
                        value: self.writer.value(record.values.get(field)),
                        remark,
                    });
                }
            }
        }
        let Report { stale, damaged, renamed, missing, dropped, .. } = &report;
        report.clean = stale.len() + damaged.len() + renamed.len() + missing.len() + dropped.len() == 0;
        report
    }
}
