//! What one page says about one record.

use std::borrow::Cow;
use std::collections::HashMap;

use cotejo_model::text::{fold, quote};
use cotejo_model::{Code, Diagnostic, Document, Kind, Origin, Record, Span, Value};
use indexmap::IndexMap;

use super::page::PageReading;
use super::value::{Candidate, Said};
use crate::{Rules, Shape, Slot};

/// One collection's listings on one page, by [`Shape::record_identity`].
pub(crate) type Listings<'a> = IndexMap<String, Listing<'a>>;

/// What one page says about one record.
#[derive(Debug)]
pub(crate) struct Listing<'a> {
    /// The name as printed.
    pub name: String,
    /// The values of its keys, in the schema's order.
    pub keys: Vec<Value>,
    /// The place of the name.
    pub header: Span,
    /// The index of its first table in the page.
    pub table: usize,
    /// Whether none of its cells is filled, so that its name may be a mere subheading.
    pub is_blank: bool,
    /// By field; `None` where the page has no cell for it.
    pub cells: Vec<Option<Observation<'a>>>,
}

/// What one cell says about one field.
#[derive(Clone, Debug)]
pub(crate) struct Observation<'a> {
    pub span: Span,
    pub printed: Cow<'a, str>,
    /// The text of the footnotes of the cell, its label and its header.
    pub notes: Box<[&'a str]>,
    pub said: Said,
}

impl Observation<'_> {
    fn is_silent(&self) -> bool {
        matches!(self.said, Said::Empty | Said::Elsewhere)
    }
}

/// A cell's statement of one value beyond doubt.
pub(super) fn stating(value: Value) -> Said {
    Said::OneOf([Candidate { value, fused: None }].into_iter().collect())
}

impl<'a> Listing<'a> {
    /// Adds what a cell says. A page may say a thing twice, but not in two ways.
    pub(super) fn add(
        &mut self,
        shape: &Shape,
        document: &Document,
        field: usize,
        new: Observation<'a>,
    ) -> Result<(), Diagnostic> {
        match &self.cells[field] {
            Some(old) if old.said == new.said || new.is_silent() => {}
            Some(old) if !old.is_silent() => {
                return Err(self.listed_twice(shape, document, field, [&new, old]));
            }
            _ => self.cells[field] = Some(new),
        }
        Ok(())
    }

    /// Adds a second row of the same record. Rows of different tables complete each other, but two
    /// rows of one table must say the same: else something that tells them apart is not read.
    pub(super) fn merge(
        &mut self,
        shape: &Shape,
        document: &Document,
        row: Self,
        table: Span,
    ) -> Result<(), Diagnostic> {
        let both_are_filled = !self.is_blank && !row.is_blank;
        self.is_blank &= row.is_blank;

        for (field, new) in row.cells.into_iter().enumerate() {
            let Some(new) = new else { continue };
            let declared = shape.field(field);

            if let Some(old) = &mut self.cells[field] {
                if declared.key {
                    continue;
                }
                if declared.from == Origin::Ticks {
                    join_lists(old, new);
                    continue;
                }
            }

            if let Some(old) = &self.cells[field]
                && both_are_filled
                && (table.start..table.end).contains(&old.span.start)
                && old.said != new.said
            {
                return Err(self.listed_twice(shape, document, field, [&new, old]));
            }
            self.add(shape, document, field, new)?;
        }
        Ok(())
    }

    /// Its name, with the values of its keys.
    pub(super) fn title(&self) -> String {
        Record::title_of(&self.name, &self.keys)
    }

    pub(super) fn listed_twice(
        &self,
        shape: &Shape,
        document: &Document,
        field: usize,
        [new, old]: [&Observation; 2],
    ) -> Diagnostic {
        let message = format!(
            "this page gives {} two values for {}: {} and {}",
            self.title(),
            shape.name_of(Slot::Field(field)),
            quote(&old.printed),
            quote(&new.printed),
        );
        let help = "if a column or a heading tells them apart, make it a field with `key: true`; \
                    else mend the page, or add the surplus header to `ignore` in vocabulary.yaml";
        Diagnostic::error(Code::ListedTwice, message)
            .at(document.locate(new.span, &new.printed))
            .at(document.locate(old.span, &old.printed))
            .help(help)
    }
}

/// The ticked columns of a record, in the order of their names so that no page's order counts.
pub(super) fn ticked<'a>(span: Span, mut items: Vec<Value>) -> Observation<'a> {
    items.sort_by_cached_key(Value::to_string);
    items.dedup();

    let list = Value::List(items);
    Observation {
        span,
        printed: list.to_string().into(),
        notes: Box::default(),
        said: stating(list),
    }
}

/// Joins the ticks of two tables. If either has a cell that cannot be read, that is what remains.
fn join_lists<'a>(old: &mut Observation<'a>, new: Observation<'a>) {
    match (old.said.only(), new.said.only()) {
        (Some(Value::List(first)), Some(Value::List(second))) => {
            *old = ticked(old.span, [&first[..], second].concat());
        }
        (Some(_), None) => *old = new,
        _ => {}
    }
}

/// Spells each text key as the newest page first does, so that `Free` and `FREE` do not conflict.
pub(super) fn unify_keys(rules: &Rules, pages: &mut [PageReading]) {
    for shape in &rules.shapes {
        for (key, (field, _, declared)) in shape.collection.keys().enumerate() {
            if declared.kind != Kind::Text {
                continue;
            }

            let mut spellings: HashMap<String, Value> = HashMap::new();
            let of_pages = pages.iter_mut().map(|page| &mut page.listings[shape.index]);
            for listing in of_pages.flat_map(|listings| listings.values_mut()) {
                let printed = &mut listing.keys[key];
                let usual = spellings
                    .entry(fold(&printed.to_string()))
                    .or_insert_with(|| printed.clone());

                if let Some(cell) = &mut listing.cells[field]
                    && printed != usual
                {
                    *printed = usual.clone();
                    cell.said = stating(usual.clone());
                }
            }
        }
    }
}
