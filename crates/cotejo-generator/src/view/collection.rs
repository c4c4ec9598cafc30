//! A collection as a table, with the sources and history of each value.

use std::collections::{BTreeMap, HashMap};

use cotejo_model::{ChangeKind, Collection, Decimal, Decision, Record, Rule, Status, Trail, Value};
use serde::Serialize;

use super::{View, humanize};
use crate::escape::anchor;

#[derive(Serialize)]
pub(super) struct Table<'a> {
    name: &'a str,
    title: String,
    noun: String,
    description: Option<&'a str>,
    single: bool,
    has_unlisted: bool,
    columns: Vec<Column<'a>>,
    rows: Vec<Row<'a>>,
    chart: Option<Chart<'a>>,
}

#[derive(Serialize)]
struct Column<'a> {
    name: &'a str,
    label: String,
    unit: Option<&'a str>,
    numeric: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    anchor: String,
    aliases: &'a [String],
    unlisted: bool,
    as_of: Option<String>,
    added_in: Option<String>,
    cells: Vec<Cell>,
    /// The sources that say anything about the entity.
    sources: Vec<&'a str>,
    facts: Vec<Fact<'a>>,
    notes: Vec<Note<'a>>,
}

#[derive(Serialize)]
struct Cell {
    text: String,
    /// The number in plain digits, where the text is not that already.
    sort: Option<String>,
    absent: bool,
}

#[derive(Serialize)]
struct Fact<'a> {
    label: String,
    text: String,
    rule: &'a str,
    /// One for each of the row's sources.
    witnesses: Vec<Printed<'a>>,
    history: Vec<Past>,
}

#[derive(Serialize)]
struct Printed<'a> {
    text: &'a str,
    /// Where the source stands, in words, unless it plainly agrees.
    remark: Option<&'a str>,
}

#[derive(Clone, Serialize)]
struct Past {
    version: String,
    old: String,
    new: String,
}

#[derive(PartialEq, Serialize)]
struct Note<'a> {
    label: String,
    locale: &'a str,
    text: &'a str,
}

#[derive(Serialize)]
struct Chart<'a> {
    label: String,
    bars: Vec<Bar<'a>>,
}

#[derive(Serialize)]
struct Bar<'a> {
    name: &'a str,
    text: String,
    percent: String,
}

/// A chart of more entities than this shows only the greatest.
const MOST_BARS: usize = 120;

/// Each entity's past: the version that added it, and the changes to each field.
type Histories<'a> = HashMap<(&'a str, &'a str), (Option<String>, HashMap<&'a str, Vec<Past>>)>;

impl<'a> View<'a> {
    /// The collections that have any entity.
    pub(super) fn tables(&self) -> Vec<Table<'a>> {
        let histories = self.histories();
        let filled = self.input.release.catalog.collections.iter().filter(|(_, records)| !records.is_empty());
        filled.filter_map(|(name, records)| Some(self.table(name, self.declared(name)?, records, &histories))).collect()
    }

    fn histories(&self) -> Histories<'a> {
        let mut histories = Histories::new();
        for (revision, change) in
            self.input.history.iter().flat_map(|revision| revision.changes.iter().map(move |change| (revision, change)))
        {
            let (added_in, fields) = histories.entry((&change.collection, &change.entity)).or_default();
            let version = revision.version.to_string();
            match &change.kind {
                ChangeKind::Added => *added_in = Some(version),
                ChangeKind::Changed { field, old, new } => {
                    fields.entry(field).or_default().push(Past {
                        version,
                        old: self.writer.value(old.as_ref()),
                        new: self.writer.value(new.as_ref()),
                    });
                }
                _ => {}
            }
        }
        histories
    }

    fn table(
        &self,
        name: &'a str,
        declared: &'a Collection,
        records: &'a BTreeMap<String, Record>,
        histories: &Histories,
    ) -> Table<'a> {
        let labels: HashMap<&str, String> =
            declared.fields.keys().map(|field| (field.as_str(), self.label(name, field))).collect();
        let stated = declared
            .fields
            .iter()
            .filter(|(field, _)| records.values().any(|record| record.values.contains_key(*field)));
        let columns: Vec<Column> = stated
            .map(|(field, declared)| {
                let label = labels[field.as_str()].clone();
                // A locale's own label says its unit itself, and so do many printed ones.
                let is_news = |unit: &&str| !label.contains(unit) && self.own_word(&[name, "fields", field]).is_none();
                Column {
                    name: field,
                    unit: declared.unit.as_deref().filter(is_news),
                    label,
                    numeric: declared.kind.is_numeric(),
                }
            })
            .collect();
        let rows = records.iter().zip(self.input.release.provenance[name].values()).map(|((key, record), trail)| {
            let history = histories.get(&(name, key.as_str()));
            let sources = self.sources_of(trail);
            let facts = trail.fields.iter().map(|(field, decision)| Fact {
                label: labels[field.as_str()].clone(),
                text: self.writer.value(record.values.get(field)),
                rule: self.writer.language.word(&["rule", decision.rule.name()]).unwrap_or_default(),
                witnesses: sources.iter().map(|source| self.printed(decision, source)).collect(),
                history: history.and_then(|(_, fields)| fields.get(field.as_str())).cloned().unwrap_or_default(),
            });
            Row {
                name: &record.name,
                anchor: format!("{name}-{}", anchor(key)),
                aliases: &record.aliases,
                unlisted: record.status == Status::Unlisted,
                as_of: record.as_of.map(|date| date.to_string()),
                added_in: history.and_then(|(added_in, _)| added_in.clone()),
                cells: columns.iter().map(|column| self.cell(record.values.get(column.name))).collect(),
                facts: facts.collect(),
                notes: self.notes(trail, &labels),
                sources,
            }
        });
        let telling = declared.fields.iter().find(|(_, field)| field.tells_revisions && field.kind.is_numeric());
        Table {
            name,
            title: self.title(name),
            noun: self
                .own_word(&[name, "noun"])
                .map(Into::into)
                .or(declared.entity.as_deref().map(humanize))
                .or(self.writer.language.word(&["name"]).map(Into::into))
                .unwrap_or_default(),
            description: self.own_word(&[name, "description"]).or(declared.description.as_deref()),
            single: declared.single.is_some(),
            has_unlisted: records.values().any(|record| record.status == Status::Unlisted),
            chart: telling.and_then(|(field, _)| self.chart(labels[field.as_str()].clone(), field, records)),
            rows: rows.collect(),
            columns,
        }
    }

    fn cell(&self, value: Option<&Value>) -> Cell {
        let text = value.map_or("—".into(), |value| self.writer.value(Some(value)));
        let sort =
            value.and_then(Value::number).map(|number| number.normalize().to_string()).filter(|digits| *digits != text);
        Cell { text, sort, absent: value.is_none_or(|value| *value == Value::NotApplicable) }
    }

    fn sources_of(&self, trail: &'a Trail) -> Vec<&'a str> {
        let witnesses = trail.fields.values().flat_map(|decision| &decision.sources).map(|witness| &witness.source);
        let sources: indexmap::IndexSet<&str> = trail.names.keys().chain(witnesses).map(String::as_str).collect();
        sources.into_iter().collect()
    }

    fn printed(&self, decision: &'a Decision, source: &str) -> Printed<'a> {
        let Some(witness) = decision.sources.iter().find(|witness| witness.source == source) else {
            return Printed { text: "", remark: None };
        };
        let stance = if witness.repaired { "repaired" } else { witness.stance.name() };
        Printed {
            text: &witness.printed,
            remark: self.writer.language.word(&["stance", stance]).filter(|_| stance != "agrees"),
        }
    }

    /// For each value, the curator's reason, and the footnotes of one source: in the reader's language if possible.
    fn notes(&self, trail: &'a Trail, labels: &HashMap<&str, String>) -> Vec<Note<'a>> {
        let sources = &self.input.release.catalog.sources;
        let locale_of =
            |path: &str| sources.iter().find(|source| source.path == path).map_or("", |source| source.locale.as_str());
        let mut notes: Vec<Note> = Vec::new();
        for (field, decision) in trail.fields.iter().filter(|(_, decision)| decision.rule != Rule::NotCarried) {
            let noted = || {
                decision
                    .sources
                    .iter()
                    .filter(|witness| !witness.notes.is_empty() && witness.stance != cotejo_model::Stance::Stale)
            };
            let witness = noted()
                .find(|witness| crate::language::same_language(locale_of(&witness.source), &self.writer.language.code))
                .or(noted().next());
            let footnotes = witness
                .into_iter()
                .flat_map(|witness| witness.notes.iter().map(|text| (locale_of(&witness.source), text)));
            for (locale, text) in decision.reason.iter().map(|reason| ("", reason)).chain(footnotes) {
                match notes.last_mut().filter(|last| last.text == text) {
                    Some(last) => last.label += &format!(", {}", labels[field.as_str()]),
                    None => notes.push(Note { label: labels[field.as_str()].clone(), locale, text }),
                }
            }
        }
        notes
    }

    fn chart(&self, label: String, field: &str, records: &'a BTreeMap<String, Record>) -> Option<Chart<'a>> {
        let listed = records.values().filter(|record| record.status == Status::Listed);
        let mut figures: Vec<(&str, Decimal)> =
            listed.filter_map(|record| Some((record.name.as_str(), record.values.get(field)?.number()?))).collect();
        figures.sort_by_key(|(_, figure)| std::cmp::Reverse(*figure));
        let greatest = figures
            .first()
            .map(|(_, figure)| *figure)
            .filter(|greatest| figures.len() > 1 && *greatest > Decimal::ZERO)?;
        let bars = figures.into_iter().take(MOST_BARS).map(|(name, figure)| {
            let percent = (figure.max(Decimal::ZERO) * Decimal::ONE_HUNDRED / greatest).round_dp(1);
            Bar { name, text: self.writer.number(figure), percent: percent.normalize().to_string() }
        });
        Some(Chart { label, bars: bars.collect() })
    }
}
