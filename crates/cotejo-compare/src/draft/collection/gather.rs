//! Gathers the tables of a collection into one set of names and one column for each label.

use cotejo_parser::Measure;
use indexmap::IndexMap;

use crate::draft::column::{Column, Spot};
use crate::draft::group::Group;
use crate::draft::layout::{Layout, Shape};
use crate::draft::sheet::{Entry, Printing, digits};
use crate::draft::synonyms::{Synonyms, translations};

/// What a label stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Names,
    Key,
    Value,
}

pub(super) struct Gathered<'a> {
    pub names: Synonyms,
    pub labels: Synonyms,
    /// They lack the cells under a contested label or name.
    pub columns: Vec<(Role, Column<'a>)>,
}

/// One lane of one table.
struct Lane {
    table: usize,
    index: usize,
    role: Role,
    /// Its number among the labels.
    label: usize,
}

impl<'a> Gathered<'a> {
    pub fn new(group: &'a Group<'a>, bases: &[Option<u32>]) -> Self {
        let mut gathered = Self {
            names: Synonyms::default(),
            labels: Synonyms::default(),
            columns: Vec::new(),
        };

        let mut lanes = Vec::new();
        for (table, layout) in group.layouts.iter().enumerate() {
            if layout.shape != Shape::Pairs {
                let names = layout.records.iter().map(|&at| names_at(layout, at));
                gathered.names.add_repeating(table, names);
            }
            lanes.extend(gathered.add_labels(table, layout));
        }

        let mut columns: IndexMap<usize, (Role, Column)> = IndexMap::new();
        for lane in lanes {
            let layout = &group.layouts[lane.table];
            let entry = columns.entry(gathered.labels.thing(lane.label));
            let (_, column) = entry.or_insert((lane.role, Column::default()));

            column.base = column.base.or(bases[layout.sheet.page]);
            column.measures.extend(measures_around(layout, lane.index));
            gathered.fill(column, layout, &lane);
        }
        gathered.columns = columns.into_values().collect();
        gathered
    }

    fn add_labels(&mut self, table: usize, layout: &Layout) -> Vec<Lane> {
        let sheet = &layout.sheet;
        let keys = layout.keys.iter().map(|&index| (index, Role::Key));
        let values = layout.values.iter().map(|&index| (index, Role::Value));

        // A lane that a table prints twice, to the letter, is one thing.
        let mut things: IndexMap<Vec<String>, Vec<(usize, Role)>> = IndexMap::new();
        for (index, role) in [(layout.names, Role::Names)]
            .into_iter()
            .chain(keys)
            .chain(values)
        {
            let positions = [0].iter().chain(&layout.records);
            let text = positions.map(|&at| sheet.wording(index, at)).collect();
            things.entry(text).or_default().push((index, role));
        }

        let mut lanes = Vec::new();
        for alike in things.into_values() {
            let spellings = alike
                .iter()
                .flat_map(|&(index, _)| sheet.wordings(index, 0));
            let label = self.labels.add(table, spellings.collect());
            lanes.extend(alike.into_iter().map(|(index, role)| Lane {
                table,
                index,
                role,
                label,
            }));
        }
        lanes
    }

    fn fill(&self, column: &mut Column<'a>, layout: &'a Layout<'a>, lane: &Lane) {
        let mut printings = Vec::new();
        for label in layout.sheet.entries(lane.index, 0) {
            let wording = label.wording();
            if !wording.is_empty() && !self.labels.is_contested(&wording) {
                printings.push(label.printing);
                column.labels.push(label);
            }
        }

        for &position in &layout.records {
            let is_named = |printing: &&&Printing| {
                let name = printing.cell(layout.names, position);
                name.is_none_or(|name| !self.names.is_contested(&name.wording()))
            };
            let named = printings.iter().filter(is_named);
            let entries: Vec<Entry> = named
                .filter_map(|it| it.entry(lane.index, position))
                .collect();

            if !entries.is_empty() {
                let table = lane.table;
                column.spots.push(Spot { table, entries });
            }
        }
    }
}

/// A record's name in each language. One with other digits counts only beside the same figures.
fn names_at(layout: &Layout, position: usize) -> Vec<String> {
    let sheet = &layout.sheet;
    let mut spellings = translations(sheet.wordings(layout.names, position));
    if spellings.len() == sheet.printings.len() {
        return spellings;
    }

    let figures_of = |printing: &Printing| -> Vec<String> {
        let lanes = layout.values.iter();
        let cells = lanes.filter_map(|&lane| printing.cell(lane, position));
        cells.map(|cell| digits(&cell.text)).collect()
    };
    let own = figures_of(sheet.lead());

    for name in sheet.entries(layout.names, position) {
        let is_as_long = name.printing.view.positions() == sheet.lead().view.positions();
        if is_as_long && own.len() > 1 && figures_of(name.printing) == own {
            spellings.push(name.wording());
        }
    }
    spellings
}

/// The units that a lane gets from further header rows, or as the only lane under a caption.
fn measures_around(layout: &Layout, lane: usize) -> Vec<Measure> {
    let lead = layout.sheet.lead();
    let further = layout
        .subheaders
        .iter()
        .filter_map(|&at| lead.cell(lane, at));
    let captions = lead
        .table()
        .caption
        .iter()
        .filter(|_| layout.values.len() == 1);

    let texts = further.chain(captions).map(|cell| cell.wording());
    texts
        .flat_map(|text| lead.lexicon.whole_measures(&text))
        .collect()
}
