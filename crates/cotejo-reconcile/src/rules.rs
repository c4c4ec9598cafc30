//! A schema and its vocabulary, checked against each other and ready to look up.

mod dismissals;
mod shape;
mod spellings;

use std::collections::HashMap;

use cotejo_model::text::suggest;
use cotejo_model::yaml::Places;
use cotejo_model::{Code, Diagnostic, Document, Location, Schema, Terms, Vocabulary, Words, yaml};
use cotejo_parser::Lexicons;

pub(crate) use self::dismissals::{Dismissal, Headings};
pub use self::shape::{Shape, Slot};

/// Everything that is needed to read a page's tables.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The schema.
    pub schema: Schema,
    /// The vocabulary.
    pub vocabulary: Vocabulary,
    /// The built-in words, the vocabulary's, and the schema's units.
    pub lexicons: Lexicons,
    /// One for each collection, in the schema's order.
    pub shapes: Vec<Shape>,
    /// The tables to leave out.
    pub(crate) dismissals: Vec<Dismissal>,
    /// By folded heading: the collections that take only tables under it.
    by_heading: HashMap<String, Vec<usize>>,
    /// By folded label: the collections that have it and take tables under any heading.
    by_label: HashMap<String, Vec<usize>>,
    /// By folded label: the collections whose vocabulary or schema has it.
    owners: HashMap<String, Vec<usize>>,
}

impl Rules {
    /// Reads `catalog.yaml` and `vocabulary.yaml`.
    pub fn read(schema: &Document, vocabulary_file: &Document) -> Result<Self, Diagnostic> {
        let schema = Schema::read(schema)?;
        let vocabulary: Vocabulary = yaml::read(vocabulary_file)?;
        let places = Places::new(vocabulary_file.clone());

        let shapes = shapes(&schema, &vocabulary, &places)?;
        let dismissals = Dismissal::all(&vocabulary.dismiss, &places)?;

        let mut by_heading: HashMap<String, Vec<usize>> = HashMap::new();
        let mut by_label: HashMap<String, Vec<usize>> = HashMap::new();
        let mut owners: HashMap<String, Vec<usize>> = HashMap::new();
        for shape in &shapes {
            for label in shape.own_labels() {
                owners.entry(label.into()).or_default().push(shape.index);
            }
            for heading in shape.headings.all() {
                by_heading
                    .entry(heading.into())
                    .or_default()
                    .push(shape.index);
            }
            if shape.headings.is_empty() {
                for label in shape.telling_labels() {
                    by_label.entry(label.into()).or_default().push(shape.index);
                }
            }
        }

        Ok(Self {
            lexicons: Lexicons::new(&words(&schema, &vocabulary)),
            schema,
            vocabulary,
            shapes,
            dismissals,
            by_heading,
            by_label,
            owners,
        })
    }

    /// The shape of a collection.
    pub fn shape(&self, collection: &str) -> Option<&Shape> {
        self.shapes
            .get(self.schema.collections.get_index_of(collection)?)
    }

    /// The indices of the collections that ask for a folded heading.
    pub(crate) fn collections_under(&self, heading: &str) -> &[usize] {
        self.by_heading.get(heading).map_or(&[], Vec::as_slice)
    }

    /// The indices of the collections that ask for no heading, and may take a table that has a
    /// folded label.
    pub(crate) fn collections_with(&self, label: &str) -> &[usize] {
        self.by_label.get(label).map_or(&[], Vec::as_slice)
    }

    /// The collections to which a folded label belongs, wherever their tables stand.
    pub(crate) fn collections_owning(&self, label: &str) -> impl Iterator<Item = &Shape> + use<'_> {
        let indices = self.owners.get(label).into_iter().flatten();
        indices.map(|&index| &self.shapes[index])
    }
}

/// The vocabulary's words, with each unit of the schema that is not yet a word.
fn words(schema: &Schema, vocabulary: &Vocabulary) -> Words {
    let mut words = vocabulary.words.clone();
    let english = Lexicons::new(&words).of("en");

    let fields = schema
        .collections
        .values()
        .flat_map(|collection| collection.fields.values());
    for unit in fields.filter_map(|field| field.unit.as_ref()) {
        if !words.units.contains_key(unit) && english.whole_measures(unit).is_empty() {
            words.units.insert(unit.clone(), Vec::new());
        }
    }
    words
}

fn shapes(
    schema: &Schema,
    vocabulary: &Vocabulary,
    places: &Places,
) -> Result<Vec<Shape>, Diagnostic> {
    let collections = places.at("collections");
    for name in vocabulary.collections.keys() {
        if !schema.collections.contains_key(name) {
            let declared = schema.collections.keys().map(String::as_str);
            let help = suggest(name, declared, "declare it in catalog.yaml");
            let problem = format!("`{name}` is not a collection");
            return Err(mistake(collections.at(name).key(), &problem).help(help));
        }
    }

    let none = Terms::default();
    let terms_of = |name: &str| vocabulary.collections.get(name).unwrap_or(&none);

    let mut shapes = Vec::new();
    for (index, (name, collection)) in schema.collections.iter().enumerate() {
        let mut shape = Shape::new(
            index,
            name,
            collection,
            terms_of(name),
            &collections.at(name),
        )?;

        let base = schema.base_of(name);
        if base != name {
            shape.add_names(terms_of(base), &collections.at(base))?;
        }
        shape.add_names(terms_of(name), &collections.at(name))?;
        shapes.push(shape);
    }
    Ok(shapes)
}

/// A mistake in the vocabulary.
fn mistake(place: Location, problem: &str) -> Diagnostic {
    Diagnostic::error(Code::Config, format!("{}: {problem}", place.path)).at(place)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCHEMA: &str = "name: shop
collections:
  boxes:
    fields:
      plan: { type: text, key: true }
      size: { type: integer }
      weight: { type: integer }";

    fn read(vocabulary: &str) -> Result<Rules, Diagnostic> {
        Rules::read(
            &Document::new("catalog.yaml", SCHEMA),
            &Document::new("vocabulary.yaml", vocabulary),
        )
    }

    #[test]
    fn a_mistake_in_the_vocabulary_is_shown_at_its_line() {
        let cases = [
            ("labels:\n      sise: { en: [Size] }", "is not a field"),
            (
                "labels: { size: { en: [Mass] },\n      weight: { en: [mass] } }",
                "two things",
            ),
            ("names: { A: [x],\n      B: [X] }", "names two entities"),
            (
                "values:\n      size: { big: [large] }",
                "not a field of text",
            ),
            (
                "values: { plan: { Free: [x],\n      Team: [x] } }",
                "two values",
            ),
            ("headers:\n      - '{size} cost'", "one `{name}`"),
        ];
        for (terms, problem) in cases {
            let refusal = read(&format!("collections:\n  boxes:\n    {terms}\n")).unwrap_err();

            assert!(refusal.message.contains(problem), "{refusal}");
            assert_eq!(refusal.locations[0].line, 4, "{refusal}");
        }
    }

    #[test]
    fn a_dismissal_must_say_which_tables_it_means() {
        let refusal = read("dismiss:\n  tables:\n    - source: a.md\n").unwrap_err();

        assert_eq!(refusal.locations[0].line, 3);
    }

    #[test]
    fn a_record_is_identified_by_its_name_and_keys_in_any_spelling() {
        let rules = read("collections: { boxes: { names: { Small box: [Cajita] } } }").unwrap();
        let identity =
            |name, plan| rules.shapes[0].record_identity(name, &[cotejo_model::Value::text(plan)]);

        assert_eq!(identity("cajita", "FREE"), identity("Small box", "Free"));
        assert_ne!(identity("Small box", "Team"), identity("Small box", "Free"));
    }
}
