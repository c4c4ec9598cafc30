//! The sources and history of an entity's values.

use std::collections::HashMap;
use std::fmt::Write;

use cotejo_model::{ChangeKind, Record, Rule, Stance, Trail};
use indexmap::IndexSet;
use serde::Serialize;

use super::View;
use crate::escape::{html, push_html};
use crate::language::same_language;

#[derive(Serialize)]
pub(super) struct Evidence<'a> {
    added_in: Option<String>,
    /// The inside of an HTML table. Each value has a row: its label, the value and its past, the rule, and what each
    /// source prints. That is too many cells to send through a template one by one.
    evidence: String,
    notes: Vec<Note<'a>>,
}

#[derive(Serialize)]
struct Note<'a> {
    label: String,
    locale: &'a str,
    text: &'a str,
}

/// The version that added an entity, and the changes to each of its fields as HTML.
#[derive(Default)]
pub(super) struct History<'a> {
    added_in: Option<String>,
    fields: HashMap<&'a str, String>,
}

/// By collection and key.
pub(super) type Histories<'a> = HashMap<(&'a str, &'a str), History<'a>>;

impl<'a> View<'a> {
    pub(super) fn histories(&self) -> Histories<'a> {
        let mut histories = Histories::new();
        for (version, change) in self.input.history.iter().flat_map(|revision| {
            revision
                .changes
                .iter()
                .map(|change| (&revision.version, change))
        }) {
            let history = histories
                .entry((&change.collection, &change.entity))
                .or_default();
            match &change.kind {
                ChangeKind::Added => history.added_in = Some(version.to_string()),
                ChangeKind::Changed { field, old, new } => {
                    let [old, new] =
                        [old, new].map(|value| html(&self.writer.value(value.as_ref())));
                    _ = write!(
                        history.fields.entry(field).or_default(),
                        "<small>{version}: {old} → {new}</small>"
                    );
                }
                _ => {}
            }
        }
        histories
    }

    pub(super) fn evidence(
        &self,
        record: &Record,
        trail: &'a Trail,
        history: Option<&History>,
        labels: &HashMap<&str, String>,
    ) -> Evidence<'a> {
        let witnesses = trail
            .fields
            .values()
            .flat_map(|decision| &decision.sources)
            .map(|witness| &witness.source);
        let sources: IndexSet<&str> = trail
            .names
            .keys()
            .chain(witnesses)
            .map(String::as_str)
            .collect();
        let word = |path: &[&str]| self.writer.language.word(path).unwrap_or_default();
        let mut evidence = String::from("<thead><tr>");
        let titles = [
            word(&["field"]),
            word(&["value", "heading"]),
            word(&["sources", "rule"]),
        ];
        titles
            .iter()
            .chain(&sources)
            .for_each(|title| push(&mut evidence, "<th scope=\"col\">", title));
        evidence += "</thead>\n<tbody>\n";
        for (field, decision) in &trail.fields {
            push(
                &mut evidence,
                "<tr><th scope=\"row\">",
                &labels[field.as_str()],
            );
            push(
                &mut evidence,
                "<td>",
                &self.writer.value(record.values.get(field)),
            );
            evidence.extend(
                history
                    .and_then(|history| history.fields.get(field.as_str()))
                    .map(String::as_str),
            );
            push(&mut evidence, "<td>", word(&["rule", decision.rule.name()]));
            let mut witnesses = vec![None; sources.len()];
            for witness in &decision.sources {
                sources
                    .get_index_of(witness.source.as_str())
                    .into_iter()
                    .for_each(|at| witnesses[at] = Some(witness));
            }
            for witness in witnesses {
                push(
                    &mut evidence,
                    "<td>",
                    witness.map_or("", |witness| &witness.printed),
                );
                // A source says where it stands, unless it plainly agrees.
                let stance = witness.map(|witness| {
                    if witness.repaired {
                        "repaired"
                    } else {
                        witness.stance.name()
                    }
                });
                if let Some(stance) = stance.filter(|stance| *stance != "agrees") {
                    push(
                        &mut evidence,
                        " <span class=\"tag\">",
                        word(&["stance", stance]),
                    );
                    evidence += "</span>";
                }
            }
            evidence += "\n";
        }
        Evidence {
            added_in: history.and_then(|history| history.added_in.clone()),
            notes: self.notes(trail, labels),
            evidence: evidence + "</tbody>",
        }
    }

    /// For each value, the curator's reason, and the footnotes of one source: in the reader's language if possible.
    fn notes(&self, trail: &'a Trail, labels: &HashMap<&str, String>) -> Vec<Note<'a>> {
        let sources = &self.input.release.catalog.sources;
        let locale_of = |path: &str| {
            sources
                .iter()
                .find(|source| source.path == path)
                .map_or("", |source| source.locale.as_str())
        };
        let mut notes: Vec<Note> = Vec::new();
        for (field, decision) in trail
            .fields
            .iter()
            .filter(|(_, decision)| decision.rule != Rule::NotCarried)
        {
            let noted = || {
                decision
                    .sources
                    .iter()
                    .filter(|witness| !witness.notes.is_empty() && witness.stance != Stance::Stale)
            };
            let witness = noted()
                .find(|witness| {
                    same_language(locale_of(&witness.source), &self.writer.language.code)
                })
                .or(noted().next());
            let footnotes = witness.into_iter().flat_map(|witness| {
                witness
                    .notes
                    .iter()
                    .map(|text| (locale_of(&witness.source), text))
            });
            for (locale, text) in decision
                .reason
                .iter()
                .map(|reason| ("", reason))
                .chain(footnotes)
            {
                match notes.last_mut().filter(|last| last.text == text) {
                    Some(last) => last.label += &format!(", {}", labels[field.as_str()]),
                    None => notes.push(Note {
                        label: labels[field.as_str()].clone(),
                        locale,
                        text,
                    }),
                }
            }
        }
        notes
    }
}

fn push(html: &mut String, tag: &str, text: &str) {
    html.push_str(tag);
    push_html(html, text);
}
