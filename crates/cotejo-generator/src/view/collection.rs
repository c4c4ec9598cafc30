//! A collection as a table and a chart.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use cotejo_model::{Collection, Decimal, Record, Status, Value};
use serde::Serialize;

use super::evidence::{Evidence, Histories};
use super::{View, humanize};
use crate::escape::{self, anchor, push_html};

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
    cells: Vec<String>,
    /// The cells as Markdown and as HTML, since there are too many to send through a template one by one.
    markdown: String,
    html: String,
    #[serde(flatten)]
    evidence: Evidence<'a>,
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

impl<'a> View<'a> {
    /// The collections that have any entity.
    pub(super) fn tables(&self) -> Vec<Table<'a>> {
        let histories = self.histories();
        let filled = self
            .input
            .release
            .catalog
            .collections
            .iter()
            .filter(|(_, records)| !records.is_empty());
        filled
            .filter_map(|(name, records)| {
                Some(self.table(name, self.declared(name)?, records, &histories))
            })
            .collect()
    }

    fn table(
        &self,
        name: &'a str,
        declared: &'a Collection,
        records: &'a BTreeMap<String, Record>,
        histories: &Histories,
    ) -> Table<'a> {
        let labels: HashMap<&str, String> = declared
            .fields
            .keys()
            .map(|field| (field.as_str(), self.label(name, field)))
            .collect();
        let stated = declared.fields.iter().filter(|(field, _)| {
            records
                .values()
                .any(|record| record.values.contains_key(*field))
        });
        let columns: Vec<Column> = stated
            .map(|(field, declared)| {
                let label = labels[field.as_str()].clone();
                // A locale's own label says its unit itself, and so do many printed ones.
                let is_news = |unit: &&str| {
                    !label.split([' ', '(', ')']).any(|word| word == *unit)
                        && self.own_word(&[name, "fields", field]).is_none()
                };
                Column {
                    name: field,
                    unit: declared.unit.as_deref().filter(is_news),
                    label,
                    numeric: declared.kind.is_numeric(),
                }
            })
            .collect();
        let rows = records
            .iter()
            .zip(self.input.release.provenance[name].values())
            .map(|((key, record), trail)| {
                let (cells, html) =
                    self.cells(columns.iter().map(|column| record.values.get(column.name)));
                Row {
                    name: &record.name,
                    anchor: format!("{name}-{}", anchor(key)),
                    aliases: &record.aliases,
                    unlisted: record.status == Status::Unlisted,
                    as_of: record.as_of.map(|date| date.to_string()),
                    markdown: cells
                        .iter()
                        .map(|cell| escape::markdown(cell))
                        .collect::<Vec<_>>()
                        .join(" | "),
                    cells,
                    html,
                    evidence: self.evidence(
                        record,
                        trail,
                        histories.get(&(name, key.as_str())),
                        &labels,
                    ),
                }
            });
        let telling = declared
            .fields
            .iter()
            .find(|(_, field)| field.tells_revisions && field.kind.is_numeric());
        Table {
            name,
            title: self.title(name),
            noun: self
                .own_word(&[name, "noun"])
                .map(Into::into)
                .or(declared.entity.as_deref().map(humanize))
                .or(self.writer.language.word(&["name"]).map(Into::into))
                .unwrap_or_default(),
            description: self
                .own_word(&[name, "description"])
                .or(declared.description.as_deref()),
            single: declared.single.is_some(),
            has_unlisted: records
                .values()
                .any(|record| record.status == Status::Unlisted),
            chart: telling
                .and_then(|(field, _)| self.chart(labels[field.as_str()].clone(), field, records)),
            rows: rows.collect(),
            columns,
        }
    }

    /// A row's cells, as texts and as HTML. Where a number's text is not plain digits, those are kept for sorting.
    fn cells<'v>(&self, values: impl Iterator<Item = Option<&'v Value>>) -> (Vec<String>, String) {
        let (mut texts, mut html) = (Vec::new(), String::new());
        for value in values {
            let text = value.map_or("—".into(), |value| self.writer.value(Some(value)));
            match value {
                None | Some(Value::NotApplicable) => html += "<td class=\"absent\">",
                Some(number @ Value::Number(_)) if !text.bytes().all(|b| b.is_ascii_digit()) => {
                    _ = write!(html, "<td data-sort=\"{number}\">");
                }
                _ => html += "<td>",
            }
            push_html(&mut html, &text);
            html += "</td>";
            texts.push(text);
        }
        (texts, html)
    }

    fn chart(
        &self,
        label: String,
        field: &str,
        records: &'a BTreeMap<String, Record>,
    ) -> Option<Chart<'a>> {
        let listed = records
            .values()
            .filter(|record| record.status == Status::Listed);
        let mut figures: Vec<(&str, Decimal)> = listed
            .filter_map(|record| Some((record.name.as_str(), record.values.get(field)?.number()?)))
            .collect();
        figures.sort_by_key(|(_, figure)| std::cmp::Reverse(*figure));
        let greatest = figures
            .first()
            .map(|(_, figure)| *figure)
            .filter(|greatest| figures.len() > 1 && *greatest > Decimal::ZERO)?;
        let bars = figures.into_iter().take(MOST_BARS).map(|(name, figure)| {
            let percent = (figure.max(Decimal::ZERO) * Decimal::ONE_HUNDRED / greatest).round_dp(1);
            Bar {
                name,
                text: self.writer.number(figure),
                percent: percent.normalize().to_string(),
            }
        });
        Some(Chart {
            label,
            bars: bars.collect(),
        })
    }
}
