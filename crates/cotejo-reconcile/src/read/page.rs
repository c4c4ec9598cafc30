//! Reads one page, table by table.

use std::collections::HashMap;

use cotejo_model::{Diagnostic, Document, Location};
use cotejo_parser::{Oriented, Table, is_figure_cell};

use super::header::Heads;
use super::known::KnownNames;
use super::layout::Layout;
use super::ledger::{Fate, Figures, Ledger};
use super::owner::{self, Owner};
use super::table::Ticks;
use super::{Listings, SourcePage, table};
use crate::{Rules, Shape};

/// What one page says, and what of it nobody read.
pub(super) struct PageReading<'a> {
    /// By collection.
    pub listings: Vec<Listings<'a>>,
    /// By collection: whether it claimed a table, even one that was then refused.
    pub has_table: Vec<bool>,
    pub unread: Vec<UnreadTable<'a>>,
    pub figures: Figures,
    pub diagnostics: Vec<Diagnostic>,
}

/// A table that is neither claimed nor dismissed.
pub(super) struct UnreadTable<'a> {
    pub table: &'a Table,
    pub has_figures: bool,
    /// The collection that has its labels, but whose `worded_headers` rules it out.
    pub ruled_out_by: Option<usize>,
}

/// Reads the page that has the index `source` among the pages of `known`.
pub(super) fn read<'a>(
    rules: &Rules,
    page: &'a SourcePage,
    source: usize,
    known: &KnownNames,
) -> PageReading<'a> {
    let mut reading = PageReading {
        listings: rules.shapes.iter().map(|_| Listings::new()).collect(),
        has_table: vec![false; rules.shapes.len()],
        unread: Vec::new(),
        figures: Figures::default(),
        diagnostics: Vec::new(),
    };
    let lexicon = rules.lexicons.of(&page.source.locale);
    let is_known = |shape: &Shape, name: &str| known.apart_from(source, shape, name);
    let mut ticks: HashMap<usize, Ticks> = HashMap::new();

    for (index, owner) in owner::all(rules, page, &lexicon).into_iter().enumerate() {
        let table = &page.page.tables[index];
        let layout = match owner {
            Owner::Sure(layout) => layout,
            Owner::IfNamesAreKnown(layout) if is_data(&layout, page, known) => layout,
            other => {
                reading.leave_out(index, table, &other, &page.document);
                continue;
            }
        };

        let collection = layout.shape.index;
        let reader = table::Reader {
            layout: &layout,
            document: &page.document,
            index,
            beside: &page.page.paragraphs_beside(index),
            is_known: &is_known,
            marks: &table::fused_marks(table),
            from_headings: Vec::new(),
            listings: &mut reading.listings[collection],
            ticks: ticks.entry(collection).or_default(),
            ledger: Ledger::new(layout.view),
            diagnostics: &mut reading.diagnostics,
        };
        reading.figures.add(reader.read());
        reading.has_table[collection] = true;
    }
    reading
}

/// Whether a table of names and text is more than a glossary with the same labels.
fn is_data(layout: &Layout, page: &SourcePage, known: &KnownNames) -> bool {
    let heads = layout.positions().map(|position| layout.heads(position));
    let mut entities = heads.flat_map(Heads::into_entities);

    page.page.tables.len() == 1
        || !layout.shape.headings.is_empty()
        || entities.any(|entity| known.contains(layout.shape, &entity.name))
}

impl<'a> PageReading<'a> {
    fn leave_out(&mut self, index: usize, table: &'a Table, owner: &Owner, document: &Document) {
        let [view, _] = Oriented::both_ways(table);
        let mut ledger = Ledger::new(view);
        if matches!(owner, Owner::Ignored) {
            ledger.rest(Fate::Dismissed);
            self.figures
                .add(ledger.count(index, place_of(table, document)));
            return;
        }

        let has_figures = has_figures(table);
        if has_figures {
            self.figures
                .add(ledger.count(index, place_of(table, document)));
        }
        self.unread.push(UnreadTable {
            table,
            has_figures,
            ruled_out_by: match owner {
                Owner::Unworded(shape) => Some(shape.index),
                _ => None,
            },
        });
    }
}

/// Whether it is a table of figures. Digits in its header or in names do not make it one, and nor
/// do numbers that only count its sentences.
fn has_figures(table: &Table) -> bool {
    let header_rows = usize::from(table.rows.len() > 1);

    table.rows.iter().skip(header_rows).any(|row| {
        let Some((first, others)) = row.split_first() else {
            return false;
        };
        let opens_with_figure = first.text.starts_with(char::is_numeric)
            && is_figure_cell(&first.text)
            && !others.iter().any(owner::is_sentence);
        opens_with_figure || others.iter().any(|cell| is_figure_cell(&cell.text))
    })
}

/// The place of a table's first cell.
pub(super) fn place_of(table: &Table, document: &Document) -> Location {
    match table.rows.first().and_then(|row| row.first()) {
        Some(cell) => cell.locate(document),
        None => document.locate(table.span, ""),
    }
}
