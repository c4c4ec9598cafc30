//! `explain`: why a value is what it is.

use std::fmt::Write;
use std::path::Path;

use clap::Args;
use cotejo::Project;
use cotejo::model::text::{clip, quote, suggest};
use cotejo::model::{Code, Diagnostic, Location, Status as Listing, Witness, stated};
use cotejo::reconcile::{Compiled, Shape};
use serde_json::json;

use super::Status;
use crate::report::{Report, Style};

#[derive(Args)]
#[command(after_help = "\
Examples:
  cotejo explain \"Kimi K2.5\"
  cotejo explain Llama-3.3-70B-Instruct input_tpm_per_ptu")]
pub struct Arguments {
    /// Any of the entity's names
    entity: String,
    /// A field's name or label; all fields if left out
    field: Option<String>,
    #[command(flatten)]
    style: Style,
}

impl Arguments {
    pub fn run(self, project: &Path) -> Status {
        let project = Project::open(project)?;
        let compiled = project.compile()?;
        let catalog = &compiled.release.catalog;
        let found: Vec<(&Shape, &str)> = project
            .rules
            .shapes
            .iter()
            .filter_map(|shape| Some((shape, catalog.find(&shape.name, &self.entity)?.0)))
            .collect();
        if found.is_empty() {
            let names = catalog
                .collections
                .values()
                .flat_map(|records| records.values())
                .flat_map(|record| record.names());
            let help = suggest(&self.entity, names, "generated/catalog.json lists them all");
            return Err(Diagnostic::error(
                Code::Usage,
                format!("the catalog has nothing named `{}`", self.entity),
            )
            .help(help));
        }
        let (mut report, mut values) = (Report::default(), Vec::new());
        for &(shape, key) in &found {
            let wanted = self.field.as_ref().map(|field| {
                shape
                    .slot(field)
                    .map(|slot| shape.fields_of(slot))
                    .unwrap_or_default()
            });
            let trail = &compiled.release.provenance[&shape.name][key];
            let fields = shape.collection.fields.keys().enumerate();
            let fields: Vec<&String> = fields
                .filter(|(index, field)| {
                    wanted
                        .as_ref()
                        .map_or(trail.fields.contains_key(*field), |wanted| {
                            wanted.contains(index)
                        })
                })
                .map(|(_, field)| field)
                .collect();
            if !fields.is_empty() || self.field.is_none() {
                explain(
                    &compiled,
                    &shape.name,
                    key,
                    &fields,
                    &mut report,
                    &mut values,
                );
            }
        }
        if let Some(field) = self.field.as_ref().filter(|_| values.is_empty()) {
            let fields = || {
                found
                    .iter()
                    .flat_map(|(shape, _)| shape.collection.fields.keys())
                    .map(String::as_str)
            };
            let help = suggest(
                field,
                fields(),
                &format!("its fields are {}", fields().collect::<Vec<_>>().join(", ")),
            );
            return Err(Diagnostic::error(
                Code::Usage,
                format!("{} has no field `{field}`", self.entity),
            )
            .help(help));
        }
        report.fact("values", values).finish(self.style)
    }
}

fn explain(
    compiled: &Compiled,
    collection: &str,
    key: &str,
    fields: &[&String],
    report: &mut Report,
    values: &mut Vec<serde_json::Value>,
) {
    let (catalog, trail) = (
        &compiled.release.catalog,
        &compiled.release.provenance[collection][key],
    );
    let (record, text) = (&catalog.collections[collection][key], &mut report.text);
    let status = if record.status == Listing::Listed {
        "listed"
    } else {
        "unlisted"
    };
    let as_of = record
        .as_of
        .map_or("undated".into(), |date| format!("as of {date}"));
    _ = writeln!(
        text,
        "{}{} in {collection}: {status}, {as_of}",
        if text.is_empty() { "" } else { "\n" },
        record.name
    );
    for &field in fields {
        let (value, decision, places) = (
            record.values.get(field),
            trail.fields.get(field),
            compiled.locations(collection, key, Some(field)),
        );
        let errors: Vec<&Diagnostic> = compiled
            .diagnostics
            .iter()
            .filter(|found| {
                found.is_error() && found.locations.iter().any(|at| places.contains(at))
            })
            .collect();
        let outcome = match decision {
            _ if !errors.is_empty() => "undecided, because of an error".into(),
            Some(decision) => format!("{}: {}", stated(value), decision.rule.explanation()),
            None => "not stated: no source has it".into(),
        };
        _ = writeln!(text, "\n{field} is {outcome}");
        text.extend(
            decision
                .and_then(|decision| decision.reason.as_ref())
                .map(|reason| format!("  reason: {reason}\n")),
        );
        let mut places = places.iter();
        let witnesses: Vec<(&Witness, Option<&Location>)> = decision
            .iter()
            .flat_map(|decision| &decision.sources)
            .map(|witness| (witness, places.next()))
            .collect();
        let cite = |(witness, place): &(&Witness, Option<&Location>)| {
            place.map_or(witness.source.clone(), |at| {
                format!("{}:{}", at.path, at.line)
            })
        };
        let width = witnesses
            .iter()
            .map(|one| cite(one).chars().count())
            .max()
            .unwrap_or(0);
        for one @ (witness, _) in &witnesses {
            let date = catalog
                .sources
                .iter()
                .find(|source| source.path == witness.source)
                .and_then(|source| source.as_of);
            let repaired = if witness.repaired {
                format!(", read as {}", stated(witness.value.as_ref()))
            } else {
                String::new()
            };
            let date = date.map_or("undated".into(), |date| date.to_string());
            _ = writeln!(
                text,
                "  {:width$}  {date:10}  {:10}  {}{repaired}",
                cite(one),
                witness.stance.name(),
                quote(&witness.printed)
            );
            witness
                .notes
                .iter()
                .for_each(|note| _ = writeln!(text, "      note: {}", clip(note, 200)));
        }
        let sources = witnesses.iter().map(|(witness, place)| {
            let mut source = json!(witness);
            source["location"] = json!(place);
            source
        });
        let mut entry = json!({
            "collection": collection,
            "entity": key,
            "field": field,
            "rule": decision.map(|decision| decision.rule),
            "sources": sources.collect::<Vec<_>>(),
        });
        value
            .into_iter()
            .for_each(|value| entry["value"] = json!(value));
        values.push(entry);
        report.diagnostics.extend(errors.into_iter().cloned());
    }
    report.diagnostics.dedup();
}
