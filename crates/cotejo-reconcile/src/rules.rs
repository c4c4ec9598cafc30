//! A schema and its vocabulary, checked against each other and ready to look up.

use std::collections::{BTreeMap, HashMap};

use cotejo_model::text::{fold, suggest};
use cotejo_model::{
    Code, Collection, Diagnostic, Document, Field, Pattern, Schema, Terms, Vocabulary, Words, yaml,
};
use cotejo_parser::Lexicon;

/// Everything that is needed to read a page's tables.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The schema.
    pub schema: Schema,
    /// The vocabulary.
    pub vocabulary: Vocabulary,
    /// The built-in words, the vocabulary's, and the schema's units.
    pub lexicon: Lexicon,
    /// One for each collection, in the schema's order.
    pub shapes: Vec<Shape>,
}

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

/// One collection's declaration, labels and names.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The collection's name.
    pub name: String,
    /// Its declaration.
    pub collection: Collection,
    /// The words that may stand around a name in a header.
    pub headers: Vec<Pattern>,
    /// Folded; empty if any heading will do.
    headings: Vec<String>,
    /// By folded label: what it stands for, and its spelling.
    labels: BTreeMap<String, (Slot, String)>,
    /// By folded name or alias: the entity's name.
    names: HashMap<String, String>,
    /// By entity's name: its other names.
    aliases: HashMap<String, Vec<String>>,
}

impl Rules {
    /// Reads `catalog.yaml` and `vocabulary.yaml`.
    pub fn read(schema: &Document, vocabulary_file: &Document) -> Result<Self, Diagnostic> {
        let schema = Schema::read(schema)?;
        let vocabulary: Vocabulary = yaml::read(vocabulary_file)?;
        let refuse = |(culprit, problem): (&str, String)| {
            Diagnostic::error(
                Code::Config,
                format!("{}: `{culprit}` {problem}", vocabulary_file.path),
            )
            .at(vocabulary_file.find(culprit))
        };
        if let Some(name) = vocabulary
            .collections
            .keys()
            .find(|name| !schema.collections.contains_key(*name))
        {
            let help = suggest(
                name,
                schema.collections.keys().map(String::as_str),
                "declare it in catalog.yaml",
            );
            return Err(refuse((name, "is not a collection".into())).help(help));
        }
        let none = Terms::default();
        let terms = |name: &str| vocabulary.collections.get(name).unwrap_or(&none);
        let shapes = schema.collections.iter().map(|(name, collection)| {
            Shape::new(name, collection, terms(name), terms(schema.base_of(name)))
        });
        let shapes = shapes.collect::<Result<_, _>>().map_err(refuse)?;
        let lexicon = Lexicon::built_in().with(&vocabulary.words);
        let units = schema
            .collections
            .values()
            .flat_map(|collection| collection.fields.values())
            .filter_map(|field| field.unit.as_ref());
        let is_new = |unit: &&String| {
            !lexicon
                .meanings(unit)
                .iter()
                .any(|meaning| meaning.unit().is_some())
        };
        let units = units
            .filter(is_new)
            .map(|unit| (unit.clone(), Vec::new()))
            .collect();
        Ok(Self {
            lexicon: lexicon.with(&Words {
                units,
                ..Words::default()
            }),
            schema,
            vocabulary,
            shapes,
        })
    }

    /// The shape of a collection.
    pub fn shape(&self, collection: &str) -> Option<&Shape> {
        self.shapes
            .get(self.schema.collections.get_index_of(collection)?)
    }
}

impl Shape {
    fn new<'a>(
        name: &str,
        collection: &Collection,
        terms: &'a Terms,
        base: &'a Terms,
    ) -> Result<Self, (&'a str, String)> {
        let mut shape = Self {
            name: name.into(),
            collection: collection.clone(),
            headers: terms.headers.clone(),
            headings: terms.headings.iter().map(|heading| fold(heading)).collect(),
            labels: BTreeMap::new(),
            names: HashMap::new(),
            aliases: HashMap::new(),
        };
        if terms
            .headers
            .iter()
            .any(|pattern| !pattern.slots().eq(["name"]))
        {
            return Err((
                "headers",
                "must each have one `{name}`, and no other slot".into(),
            ));
        }
        let mut labels: Vec<(&str, Slot)> = Vec::new();
        for (field, by_locale) in &terms.labels {
            let slot = shape.slot_named(field).ok_or_else(|| {
                (
                    field.as_str(),
                    format!("is not a field or compound of `{name}`"),
                )
            })?;
            labels.extend(
                by_locale
                    .values()
                    .flatten()
                    .map(|label| (label.as_str(), slot)),
            );
        }
        labels.extend(
            terms
                .name_labels
                .iter()
                .map(|label| (label.as_str(), Slot::Name)),
        );
        labels.extend(
            terms
                .ignore
                .iter()
                .map(|label| (label.as_str(), Slot::Ignored)),
        );
        for (label, slot) in labels {
            if shape
                .labels
                .insert(fold(label), (slot, label.into()))
                .is_some_and(|(other, _)| other != slot)
            {
                return Err((label, format!("is a label of two things in `{name}`")));
            }
        }
        // People's own tables use the schema's names.
        let own_names = collection
            .fields
            .keys()
            .chain(collection.compounds.keys())
            .filter_map(|own| Some((own.as_str(), shape.slot_named(own)?)));
        let for_names = [shape.noun(), "name", "key"].map(|own| (own, Slot::Name));
        let own: Vec<(String, Slot)> = own_names
            .chain(for_names)
            .map(|(own, slot)| (own.into(), slot))
            .collect();
        for (label, slot) in own {
            shape.labels.entry(fold(&label)).or_insert((slot, label));
        }
        for (entity, aliases) in base.names.iter().chain(&terms.names) {
            for alias in [entity].into_iter().chain(aliases) {
                if shape
                    .names
                    .insert(fold(alias), entity.clone())
                    .is_some_and(|other| other != *entity)
                {
                    return Err((alias, format!("names two entities of `{name}`")));
                }
            }
            shape.aliases.insert(entity.clone(), aliases.clone());
        }
        Ok(shape)
    }

    /// What one entity is called.
    pub fn noun(&self) -> &str {
        self.collection.entity.as_deref().unwrap_or("entry")
    }

    /// The slot of a field or compound, by the schema's name for it.
    pub fn slot_named(&self, name: &str) -> Option<Slot> {
        let field = self.collection.fields.get_index_of(name).map(Slot::Field);
        field.or_else(|| {
            self.collection
                .compounds
                .get_index_of(name)
                .map(Slot::Compound)
        })
    }

    /// The schema's name for a field or compound.
    pub fn name_of(&self, slot: Slot) -> &str {
        let name = match slot {
            Slot::Field(index) => self
                .collection
                .fields
                .get_index(index)
                .map(|(name, _)| name),
            Slot::Compound(index) => self
                .collection
                .compounds
                .get_index(index)
                .map(|(name, _)| name),
            Slot::Name | Slot::Ignored => None,
        };
        name.map_or("name", String::as_str)
    }

    pub(crate) fn may_stand_under(&self, heading: &str) -> bool {
        self.headings.is_empty() || self.headings.contains(&fold(heading))
    }

    /// What a label stands for.
    pub fn slot(&self, label: &str) -> Option<Slot> {
        self.slot_of_folded(&fold(label))
    }

    pub(crate) fn slot_of_folded(&self, folded: &str) -> Option<Slot> {
        self.labels.get(folded).map(|(slot, _)| *slot)
    }

    pub(crate) fn a_label_starts_with(&self, folded: &str) -> bool {
        use std::ops::Bound::{Included, Unbounded};
        self.labels
            .range::<str, _>((Included(folded), Unbounded))
            .next()
            .is_some_and(|(label, _)| label.starts_with(folded))
    }

    pub(crate) fn label_spellings(&self) -> impl Iterator<Item = &str> {
        self.labels.values().map(|(_, spelling)| spelling.as_str())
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

    /// Whether a label for this slot claims a table: it feeds a number, or the collection has none.
    pub(crate) fn claims(&self, slot: Slot) -> bool {
        let fields = &self.collection.fields;
        let is_numeric = |field: &Field| field.kind.is_numeric();
        self.fields_of(slot)
            .into_iter()
            .any(|index| is_numeric(&fields[index]) || !fields.values().any(is_numeric))
    }

    /// The vocabulary's name for the entity that has this name or alias.
    pub fn canonical(&self, name: &str) -> Option<&str> {
        self.names.get(&fold(name)).map(String::as_str)
    }

    /// What all the names of one entity have in common.
    pub fn identity(&self, name: &str) -> String {
        let folded = fold(name);
        self.names.get(&folded).map_or(folded, |name| fold(name))
    }

    pub(crate) fn aliases(&self, name: &str) -> &[String] {
        self.aliases.get(name).map_or(&[], Vec::as_slice)
    }
}
