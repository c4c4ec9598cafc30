//! Drafts one collection from its tables: its declaration, and its terms in the vocabulary.

mod gather;
mod keys;
mod omissions;

use std::collections::HashSet;

use cotejo_model::text::fold;
use cotejo_model::{Collection, Compound, Terms};
use indexmap::IndexMap;

use self::gather::{Gathered, Role};
use super::column::{Column, Declared};
use super::group::Group;
use super::layout::Shape;
use super::naming::{Namer, has_name, short_name};
use super::remark::Remark;
use super::sheet::{Entry, TableId};
use super::synonyms::distinct;

/// A label of more words does not say what one entity is.
const LONGEST_NOUN: usize = 3;

/// A collection in the making.
#[derive(Default)]
pub(super) struct Drafted {
    pub name: String,
    pub declaration: Collection,
    pub terms: Terms,
    pub tables: Vec<TableId>,
    pub remarks: Vec<Remark>,
    /// Tables that must be left out before it can be right.
    pub unfit: Vec<Unfit>,
    /// The names of its fields and compounds.
    namer: Namer,
}

pub(super) struct Unfit {
    pub table: TableId,
    /// It reads on from "since".
    pub why: String,
}

/// A column with the fields that hold it.
struct Typed<'a> {
    column: Column<'a>,
    declared: Declared,
}

impl Drafted {
    /// `bases` has the base that each page shows.
    pub fn new(name: String, title: String, group: &Group, bases: &[Option<u32>]) -> Self {
        let first = &group.layouts[0];
        let mut drafted = Self {
            name,
            tables: group.layouts.iter().flat_map(|it| it.sheet.ids()).collect(),
            ..Self::default()
        };
        drafted.declaration.single = (first.shape == Shape::Pairs).then(|| title.clone());
        drafted.declaration.description = Some(title);

        let gathered = Gathered::new(group, bases);
        drafted.terms.names = gathered.names.listed();
        let has_repeated_labels = gathered.labels.has_contested();
        drafted.omit_positions(group, &gathered);
        drafted.omit_contested_labels(group, &gathered);

        for &level in &group.headings {
            drafted.add_heading_key(group, level);
        }
        drafted.add_columns(group, gathered.columns);

        if !first.runs_across() {
            drafted.name_entity();
        }
        if drafted.declaration.fields.values().all(|field| field.key) {
            let why = if has_repeated_labels {
                "its labels repeat, so that its figures cannot be told apart"
            } else {
                "it has nothing but names, keys and sentences"
            };
            for table in drafted.tables.clone() {
                let why = why.into();
                drafted.unfit.push(Unfit { table, why });
            }
        }
        drafted
    }

    fn add_columns(&mut self, group: &Group, columns: Vec<(Role, Column)>) {
        let first = &group.layouts[0];
        let (mut typed, mut wide) = (Vec::new(), Vec::new());

        for (role, column) in columns {
            let labels = distinct(column.labels.iter().map(Entry::wording));
            match role {
                Role::Names => self.terms.name_labels.extend(labels),
                _ if column.spots.is_empty() => {}
                Role::Key => self.add_column_key(&column, &labels),
                Role::Value if first.shape == Shape::Wide => wide.push(column),
                Role::Value => match column.declare(&column.naming_labels(), &mut self.namer) {
                    Ok(declared) => typed.push(Typed { column, declared }),
                    Err(why) => self.omit_column(&column, first.lane_noun(), why),
                },
            }
        }
        if first.shape == Shape::Wide {
            typed.extend(self.add_header_key(wide));
        }

        self.omit_cells(&typed);
        for Typed { column, declared } in typed {
            self.add(declared, &column.labels);
        }
    }

    fn add(&mut self, declared: Declared, labels: &[Entry]) {
        let mut seen = HashSet::new();
        for label in labels {
            let (locale, wording) = (label.printing.locale(), label.wording());
            if seen.insert((locale, fold(&wording))) {
                let by_locale = self.terms.labels.entry(declared.name.clone()).or_default();
                by_locale.entry(locale.into()).or_default().push(wording);
            }
        }

        let Declared {
            name,
            fields,
            forms,
            mut values,
            remarks,
        } = declared;
        if !forms.is_empty() {
            self.declaration.compounds.insert(name, Compound { forms });
        }
        self.declaration.fields.extend(fields);

        values.retain(|_, spellings| !spellings.is_empty());
        self.terms.values.extend(values);
        self.remarks.extend(remarks);
    }

    /// The label above a column of names says what each of them names.
    fn name_entity(&mut self) {
        let is_noun = |label: &&String| has_name(label) && label.split(' ').count() <= LONGEST_NOUN;
        let noun = self.terms.name_labels.first().filter(is_noun);
        self.declaration.entity = noun.map(|noun| short_name(noun).replace('_', " "));
    }

    /// The labels of its fields, in every language.
    pub fn labels(&self) -> impl Iterator<Item = &String> {
        let by_locale = self.terms.labels.values();
        by_locale.flat_map(IndexMap::values).flatten()
    }

    /// A text can stand for only one thing, and the label of a field comes first.
    pub fn keep_terms_apart(&mut self) {
        let mut taken: HashSet<String> = self.labels().map(|label| fold(label)).collect();

        let Terms {
            name_labels,
            unit_labels,
            ignore,
            ignore_cells,
            ..
        } = &mut self.terms;
        for texts in [name_labels, unit_labels, ignore] {
            texts.retain(|text| taken.insert(fold(text)));
        }
        *ignore_cells = distinct(ignore_cells.drain(..));
    }
}
