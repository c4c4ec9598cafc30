//! One collection's declaration, with its labels, names and values.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::ops::Bound;

use cotejo_model::text::{fold, suggest};
use cotejo_model::yaml::Place;
use cotejo_model::{Collection, Diagnostic, Field, Kind, Origin, Pattern, Terms, Value};

use super::spellings::Spellings;
use super::{Headings, mistake};

/// What a label stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// The field at this index.
    Field(usize),
    /// The compound at this index.
    Compound(usize),
    /// The names of the entities.
    Name,
    /// Something to leave out.
    Ignored,
}

#[derive(Clone, Debug)]
struct Label {
    slot: Slot,
    spelling: String,
    /// Whether it heads names in any collection, as `name` does, and so tells no tables apart.
    is_generic: bool,
}

/// One collection's declaration, labels and names.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The collection's index in the schema.
    pub index: usize,
    /// The collection's name.
    pub name: String,
    /// Its declaration.
    pub collection: Collection,
    /// The words that may stand around a name in a header.
    pub headers: Vec<Pattern>,
    /// The words around a name in a header whose figures are left out.
    pub(crate) ignored_headers: Vec<Pattern>,
    /// The headings that its tables stand under.
    pub(crate) headings: Headings,
    /// Which of a page's tables under them it takes, if not all.
    pub(crate) number: Option<NonZeroUsize>,
    /// By folded spelling.
    labels: BTreeMap<String, Label>,
    /// The vocabulary's lists of these names, folded.
    unit_labels: HashSet<String>,
    ignore_cells: HashSet<String>,
    for_all: HashSet<String>,
    names: Spellings,
    /// By entity's name: its other names.
    aliases: HashMap<String, Vec<String>>,
    /// By field.
    values: Vec<Spellings>,
}

impl Shape {
    /// `place` is that of the terms in the vocabulary.
    pub(super) fn new(
        index: usize,
        name: &str,
        collection: &Collection,
        terms: &Terms,
        place: &Place,
    ) -> Result<Self, Diagnostic> {
        let folded = |texts: &[String]| texts.iter().map(|text| fold(text)).collect();
        let mut shape = Self {
            index,
            name: name.into(),
            collection: collection.clone(),
            headers: terms.headers.clone(),
            ignored_headers: Vec::new(),
            headings: Headings::new(&terms.headings, &terms.under),
            number: terms.number,
            labels: BTreeMap::new(),
            unit_labels: folded(&terms.unit_labels),
            ignore_cells: folded(&terms.ignore_cells),
            for_all: folded(&terms.for_all),
            names: Spellings::default(),
            aliases: HashMap::new(),
            values: vec![Spellings::default(); collection.fields.len()],
        };

        for (index, header) in terms.headers.iter().enumerate() {
            if !header.slots().eq(["name"]) {
                let problem = "each of `headers` must have one `{name}`, and no other slot";
                return Err(mistake(place.at("headers").at(index).value(), problem));
            }
        }

        shape.add_labels(terms, place)?;
        shape.add_own_labels();
        shape.add_values(terms, place)?;
        Ok(shape)
    }

    fn add_labels(&mut self, terms: &Terms, place: &Place) -> Result<(), Diagnostic> {
        for (field, by_locale) in &terms.labels {
            let place = place.at("labels").at(field);
            let Some(slot) = self.slot_named(field) else {
                let problem = format!("`{field}` is not a field or compound of `{}`", self.name);
                let help = suggest(field, self.own_names(), "declare it in catalog.yaml");
                return Err(mistake(place.key(), &problem).help(help));
            };
            for (locale, labels) in by_locale {
                for label in labels {
                    self.add_label(label, slot, &place.at(locale))?;
                }
            }
        }

        for label in &terms.name_labels {
            self.add_label(label, Slot::Name, &place.at("name_labels"))?;
        }

        for label in &terms.ignore {
            match label.parse::<Pattern>() {
                Ok(header) if header.slots().eq(["name"]) => self.ignored_headers.push(header),
                _ => self.add_label(label, Slot::Ignored, &place.at("ignore"))?,
            }
        }
        Ok(())
    }

    fn add_label(&mut self, spelling: &str, slot: Slot, list: &Place) -> Result<(), Diagnostic> {
        let label = Label {
            slot,
            spelling: spelling.into(),
            is_generic: false,
        };
        match self.labels.insert(fold(spelling), label) {
            Some(other) if other.slot != slot => {
                let problem = format!("`{spelling}` is a label of two things in `{}`", self.name);
                Err(mistake(list.at(spelling).value(), &problem))
            }
            _ => Ok(()),
        }
    }

    /// People's own tables use the schema's names as labels.
    fn add_own_labels(&mut self) {
        let of_fields = self.own_names().filter_map(|name| {
            Some(Label {
                slot: self.slot_named(name)?,
                spelling: name.into(),
                is_generic: false,
            })
        });
        let of_names = [self.noun(), "name", "key"].map(|name| Label {
            slot: Slot::Name,
            spelling: name.into(),
            is_generic: true,
        });

        let labels: Vec<Label> = of_fields.chain(of_names).collect();
        for label in labels {
            self.labels.entry(fold(&label.spelling)).or_insert(label);
        }
    }

    fn add_values(&mut self, terms: &Terms, place: &Place) -> Result<(), Diagnostic> {
        for (field, values) in &terms.values {
            let place = place.at("values").at(field);
            let declared = self.collection.fields.get_full(field);
            let Some((index, ..)) = declared.filter(|(_, _, field)| field.kind == Kind::Text)
            else {
                let problem = format!("`{field}` is not a field of text in `{}`", self.name);
                return Err(mistake(place.key(), &problem));
            };

            let clash = format!("stands for two values of `{field}`");
            self.values[index].add(values, &place, &clash)?;
        }
        Ok(())
    }

    pub(super) fn add_names(&mut self, terms: &Terms, place: &Place) -> Result<(), Diagnostic> {
        let clash = format!("names two entities of `{}`", self.name);
        self.names.add(&terms.names, &place.at("names"), &clash)?;
        self.aliases.extend(terms.names.clone());
        Ok(())
    }
}

/// Fields and compounds.
impl Shape {
    /// What one entity is called.
    pub fn noun(&self) -> &str {
        self.collection.entity.as_deref().unwrap_or("entry")
    }

    fn own_names(&self) -> impl Iterator<Item = &str> {
        let fields = self.collection.fields.keys();
        fields
            .chain(self.collection.compounds.keys())
            .map(String::as_str)
    }

    /// The slot of a field or compound, by the schema's name for it. A compound may have the name
    /// of one of its fields, and then takes that field's labels.
    pub fn slot_named(&self, name: &str) -> Option<Slot> {
        match self.collection.compounds.get_index_of(name) {
            Some(index) => Some(Slot::Compound(index)),
            None => self.collection.fields.get_index_of(name).map(Slot::Field),
        }
    }

    /// The schema's name for a field or compound.
    pub fn name_of(&self, slot: Slot) -> &str {
        let name = match slot {
            Slot::Field(index) => self.collection.fields.keys().nth(index),
            Slot::Compound(index) => self.collection.compounds.keys().nth(index),
            Slot::Name | Slot::Ignored => None,
        };
        name.map_or("name", String::as_str)
    }

    /// The indices of the fields that a slot feeds.
    pub fn fields_of(&self, slot: Slot) -> Vec<usize> {
        match slot {
            Slot::Field(index) => vec![index],
            Slot::Compound(index) => self.collection.compounds[index]
                .slots()
                .filter_map(|name| self.collection.fields.get_index_of(name))
                .collect(),
            Slot::Name | Slot::Ignored => Vec::new(),
        }
    }

    pub(crate) fn field(&self, index: usize) -> &Field {
        &self.collection.fields[index]
    }

    /// The index of the field whose values are the labels of a wide table, if there is one.
    pub(crate) fn wide_field(&self) -> Option<usize> {
        let mut fields = self.collection.fields.values();
        fields.position(|field| matches!(field.from, Origin::Header | Origin::Ticks))
    }

    /// The index of the field that may follow the name in a header, if there is one.
    pub(crate) fn header_field(&self) -> Option<usize> {
        self.collection
            .fields
            .values()
            .position(|field| field.in_header)
    }

    /// Whether a slot feeds a number that is no key, or the collection has none.
    pub(crate) fn claims(&self, slot: Slot) -> bool {
        let is_number = |field: &Field| field.kind.is_numeric() && !field.key;
        let has_numbers = self.collection.fields.values().any(is_number);
        let mut fed = self.fields_of(slot).into_iter();
        fed.any(|index| is_number(self.field(index)) || !has_numbers)
    }
}

/// Labels.
impl Shape {
    /// What a label stands for.
    pub fn slot(&self, label: &str) -> Option<Slot> {
        self.slot_of_folded(&fold(label))
    }

    pub(crate) fn slot_of_folded(&self, folded: &str) -> Option<Slot> {
        self.labels.get(folded).map(|label| label.slot)
    }

    /// The folded labels that mark a table as this collection's.
    pub(super) fn own_labels(&self) -> impl Iterator<Item = &str> {
        self.labels
            .iter()
            .filter(|(folded, label)| {
                !folded.is_empty() && label.slot != Slot::Ignored && !label.is_generic
            })
            .map(|(folded, _)| folded.as_str())
    }

    /// The folded labels of which each table of this collection has at least one.
    pub(super) fn telling_labels(&self) -> impl Iterator<Item = &str> {
        let wide_field = self.wide_field();
        let labels = self
            .labels
            .iter()
            .filter(move |(_, label)| match label.slot {
                Slot::Field(_) | Slot::Compound(_) => true,
                Slot::Name => wide_field.is_some(),
                Slot::Ignored => false,
            });
        let values = wide_field
            .into_iter()
            .flat_map(|field| self.values[field].folded());
        labels.map(|(folded, _)| folded.as_str()).chain(values)
    }

    pub(crate) fn a_label_starts_with(&self, folded: &str) -> bool {
        let from_here = (Bound::Included(folded), Bound::Unbounded);
        let next = self.labels.range::<str, _>(from_here).next();
        next.is_some_and(|(label, _)| label.starts_with(folded))
    }

    pub(crate) fn label_spellings(&self) -> impl Iterator<Item = &str> {
        self.labels.values().map(|label| label.spelling.as_str())
    }

    /// Whether a label heads the units of the figures beside it.
    pub(crate) fn heads_units(&self, label: &str) -> bool {
        is_listed(&self.unit_labels, label)
    }

    /// Whether the figures under a header hold for every entity of their table.
    pub(crate) fn is_for_all(&self, header: &str) -> bool {
        is_listed(&self.for_all, header)
    }

    pub(crate) fn ignores_cell(&self, text: &str) -> bool {
        is_listed(&self.ignore_cells, text)
    }
}

/// Names and values.
impl Shape {
    /// The vocabulary's name for the entity that has this name or alias.
    pub fn canonical(&self, name: &str) -> Option<&str> {
        self.names.usual(name)
    }

    /// The vocabulary's spelling of a value of the text field at this index.
    pub fn canonical_value(&self, field: usize, text: &str) -> Option<&str> {
        self.values.get(field)?.usual(text)
    }

    /// What all the names of one entity have in common.
    pub fn identity(&self, name: &str) -> String {
        fold(self.canonical(name).unwrap_or(name))
    }

    /// What all the spellings of one record have in common. `keys` are in the schema's order. With
    /// none, it is the identity of the entity.
    pub fn record_identity(&self, name: &str, keys: &[Value]) -> String {
        // No page text holds a control character, so the parts cannot run into each other.
        const SEPARATOR: char = '\u{1f}';

        let mut identity = self.identity(name);
        for (value, (field, ..)) in keys.iter().zip(self.collection.keys()) {
            identity.push(SEPARATOR);
            let text = value.to_string();
            if self.field(field).kind == Kind::Text {
                identity += &fold(self.canonical_value(field, &text).unwrap_or(&text));
            } else {
                identity += &text;
            }
        }
        identity
    }

    pub(crate) fn aliases(&self, name: &str) -> &[String] {
        self.aliases.get(name).map_or(&[], Vec::as_slice)
    }
}

fn is_listed(folded: &HashSet<String>, text: &str) -> bool {
    !folded.is_empty() && folded.contains(&fold(text))
}
