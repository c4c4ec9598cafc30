//! The context of one collection, or of the part of it that is on a page.

use std::cmp::Reverse;
use std::collections::HashSet;

use cotejo_model::{Decimal, Kind, Value};
use serde_json::{Value as Json, json};

use super::table::{field_columns, has_line_per_field};
use super::{Medium, View};
use crate::engine::Template;
use crate::escape;
use crate::outline::{Chapter, Column, Row, Slice, compare_values};

/// A chart of more entities than this shows only the greatest.
const MOST_BARS: usize = 120;

/// A text field that is no key gets a filter if it sorts a longer table into this many groups.
const MOST_GROUPS: usize = 8;

impl<'a> View<'a> {
    /// Every collection, whole.
    pub fn collections(&self, template: &Template) -> Json {
        let chapters = self.publication.outline.chapters.values();
        chapters
            .map(|chapter| self.collection(&Slice::whole(chapter), template))
            .collect()
    }

    /// The parts that grow with the records are there only if the template names them.
    pub fn collection(&self, slice: &Slice, template: &Template) -> Json {
        let chapter = self.chapter(slice);
        let naming = self.naming(chapter);
        let entities = &chapter.entities[slice.entities.clone()];
        let mut rows = entities.iter().flat_map(|entity| chapter.rows_of(entity));

        let tables = &self.publication.tables;
        let mut collection = json!({
            "name": chapter.name,
            "title": naming.title,
            "noun": naming.noun,
            "description": naming.description,
            "count": self.notation.count(chapter.entities.len()),
            "span": self.span(slice),
            "link": format!("{}#{}", tables.file(tables.page_of(chapter, 0)), chapter.name),
            "first_link": self.link(chapter, slice.entities.start),
            "single": chapter.is_single(),
            "matrix": chapter.matrix.is_some(),
            "has_unlisted": rows.any(Row::is_unlisted),
        });
        collection["columns"] = self.columns(chapter).into();

        let mut add = |key: &str, make: &dyn Fn() -> Json| {
            if template.mentions(key) {
                collection[key] = make();
            }
        };
        add("filters", &|| self.filters(slice));
        add("chart", &|| self.chart(slice).into());
        add("rows", &|| self.rows(slice, template));
        add("html_rows", &|| self.html_rows(slice).into());
        add("html_entities", &|| self.html_entities(slice).into());
        // The site has the tables on pages of their own.
        if self.medium == Medium::File {
            add("markdown_rows", &|| self.markdown_rows(slice).into());
        }
        collection
    }

    fn columns(&self, chapter: &Chapter) -> Vec<Json> {
        let column = |name: &str, label: &str| {
            json!({
                "name": name,
                "label": label,
                "unit": null,
                "numeric": false,
                "text": false,
            })
        };

        let mut columns = Vec::new();
        for found in field_columns(chapter) {
            let naming = &self.naming(chapter).columns[found.index];
            let Column { field, .. } = found;
            let mut entry = column(found.name, &naming.label);
            entry["unit"] = json!(naming.unit);
            entry["numeric"] = (field.kind.is_numeric() && !field.list).into();
            entry["text"] = (matches!(field.kind, Kind::Text | Kind::Boolean) || field.list).into();
            if chapter.is_single() {
                entry["value"] = self
                    .value(chapter, found, chapter.rows[0].value(found.name))
                    .into();
            }
            columns.push(entry);
        }

        if has_line_per_field(chapter) {
            let mut entry = column("_field", self.language.word(&["field"]));
            entry["text"] = true.into();
            columns.push(entry);
        }
        if let Some(matrix) = &chapter.matrix {
            for head in &matrix.heads {
                let label = self.value(chapter, &matrix.across, Some(head));
                let mut entry = column(&head.to_string(), &label);
                entry["mark"] = true.into();
                columns.push(entry);
            }
        }
        columns
    }

    /// A choice among the values of each key, and among the columns of a matrix.
    fn filters(&self, slice: &Slice) -> Json {
        let chapter = self.chapter(slice);
        let entities = &chapter.entities[slice.entities.clone()];
        let rows: Vec<&Row> = entities
            .iter()
            .flat_map(|entity| chapter.rows_of(entity))
            .collect();
        let filter = |column: &Column, values: &[&Value], is_across: bool| {
            let options = values.iter().map(|value| {
                let label = self.value(chapter, column, Some(value));
                json!({ "value": value.to_string(), "label": label })
            });
            json!({
                "name": column.name,
                "label": self.label(chapter, column.name),
                "across": is_across,
                "options": options.collect::<Json>(),
            })
        };

        let mut filters = Vec::new();
        for column in field_columns(chapter) {
            let may_group = column.field.kind == Kind::Text && !column.field.list;
            if !column.field.key && !may_group {
                continue;
            }

            let values: HashSet<&Value> = rows
                .iter()
                .filter_map(|row| row.value(column.name))
                .collect();
            let groups = values.len() <= MOST_GROUPS && rows.len() > 2 * MOST_GROUPS;
            if values.len() > 1 && (column.field.key || groups) {
                let mut values: Vec<&Value> = values.into_iter().collect();
                values.sort_by(|one, other| compare_values(one, other));
                filters.push(filter(column, &values, false));
            }
        }
        if let Some(matrix) = &chapter.matrix {
            filters.push(filter(&matrix.across, &matrix.heads, true));
        }
        filters.into()
    }

    /// Bars for the field that tells revisions, which is the one that people watch.
    fn chart(&self, slice: &Slice) -> Option<Json> {
        let chapter = self.chapter(slice);
        if slice.entities.start > 0 || chapter.has_keys() {
            return None;
        }
        let mut columns = chapter.columns.iter();
        let column =
            columns.find(|one| one.field.tells_revisions && one.field.kind.is_numeric())?;

        let mut figures = Vec::new();
        for entity in &chapter.entities {
            let row = chapter.rows_of(entity)[0];
            if let Some(Value::Number(figure)) = row.value(column.name)
                && !row.is_unlisted()
            {
                figures.push((entity, *figure));
            }
        }
        figures.sort_by_key(|(_, figure)| Reverse(*figure));
        let (_, greatest) = *figures.first()?;
        if figures.len() < 2 || greatest <= Decimal::ZERO {
            return None;
        }

        let bars = figures.into_iter().take(MOST_BARS).map(|(entity, figure)| {
            let percent = figure.max(Decimal::ZERO) / greatest * Decimal::ONE_HUNDRED;
            json!({
                "name": self.name(chapter, entity),
                "search": self.search_text(chapter, entity),
                "text": self.notation.number(figure, column.places),
                "percent": percent.round_dp(1).normalize().to_string(),
            })
        });
        Some(json!({
            "label": self.label(chapter, column.name),
            "bars": bars.collect::<Json>(),
        }))
    }

    fn html_rows(&self, slice: &Slice) -> String {
        let mut html = String::new();
        for index in slice.entities.clone() {
            self.write_html_rows(&mut html, self.chapter(slice), index);
        }
        html
    }

    fn markdown_rows(&self, slice: &Slice) -> String {
        let chapter = self.chapter(slice);
        let mut text = String::new();
        for entity in &chapter.entities[slice.entities.clone()] {
            self.write_markdown_rows(&mut text, chapter, entity);
        }
        text.truncate(text.trim_end().len());
        text
    }

    /// An object for each line, for a project's template that lays out the rows itself. One that
    /// shows evidence gets an object for each entity.
    fn rows(&self, slice: &Slice, template: &Template) -> Json {
        let chapter = self.chapter(slice);
        let shows_evidence = template.mentions("evidence");

        let mut rows = Vec::new();
        for index in slice.entities.clone() {
            let entity = &chapter.entities[index];
            let mut lines = self.lines(chapter, entity);
            if shows_evidence {
                lines.truncate(1);
            }

            for line in lines {
                let cells: Vec<&str> = line.cells.iter().map(|cell| cell.text.as_str()).collect();
                let markdown: Vec<String> =
                    cells.iter().map(|text| escape::markdown(text)).collect();
                let mut html = String::new();
                self.write_cells(&mut html, &line);

                rows.push(json!({
                    "name": self.name(chapter, entity),
                    "anchor": chapter.anchor(entity),
                    "link": self.link(chapter, index),
                    "aliases": self.other_names(chapter, entity),
                    "unlisted": line.is_unlisted,
                    "as_of": self.date(line.row.record.as_of),
                    "added_in": entity.since.map(|revision| &revision.version),
                    "cells": cells,
                    "markdown": markdown.join(" | "),
                    "html": html,
                    "notes": self.notes(chapter, &[line.row]),
                    "evidence": shows_evidence.then(|| self.evidence(chapter, entity)),
                }));
            }
        }
        rows.into()
    }
}
