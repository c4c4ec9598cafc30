//! The user's answers to what figures cannot settle.

use cotejo_model::text::fold;
use cotejo_model::{Catalog, Code, Diagnostic, Kind, Value};
use cotejo_reconcile::learn::{Learned, Lesson};
use cotejo_reconcile::{Rules, Shape};

use super::Intake;

/// What the user says a page's words mean. A meaning may start with its collection, as in
/// `limits.headers`; otherwise it is for the first collection that it fits.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    /// Labels, each with its field, `name` or `ignore`.
    pub labels: Vec<(String, String)>,
    /// Printed names and keys, each with the one that it means, or with the collection or key field
    /// in which it is new.
    pub names: Vec<(String, String)>,
    /// Whether every other name and key that is in doubt is new.
    pub are_others_new: bool,
}

impl Intake<'_> {
    /// Writes the answers into the vocabulary. Labels are filed under `locale`.
    pub fn take_answers(
        &mut self,
        answers: &Answers,
        catalog: &Catalog,
        locale: &str,
    ) -> Result<(), Diagnostic> {
        let mut lessons = Vec::new();
        for (label, answer) in &answers.labels {
            let lesson = label_lesson(&self.rules, label, answer);
            lessons.push(lesson.ok_or_else(|| {
                misfit(answer, "is not a field of this project, `name` or `ignore`")
            })?);
        }

        for (printed, answer) in &answers.names {
            let lesson = name_lesson(&self.rules, catalog, printed, answer)
                .or_else(|| key_lesson(&self.rules, catalog, printed, answer));
            lessons.push(lesson.ok_or_else(|| {
                misfit(answer, "is no entity, key or collection of this project")
            })?);
        }
        self.teach(lessons, locale)
    }
}

fn misfit(answer: &str, problem: &str) -> Diagnostic {
    Diagnostic::error(Code::Usage, format!("`{answer}` {problem}"))
}

/// The collections that an answer may be for, and the rest of it.
fn scope<'r, 'a>(rules: &'r Rules, answer: &'a str) -> (&'r [Shape], &'a str) {
    if let Some((collection, rest)) = answer.split_once('.')
        && let Some(shape) = rules.shape(collection)
    {
        return (std::slice::from_ref(shape), rest);
    }
    (&rules.shapes, answer)
}

fn label_lesson(rules: &Rules, label: &str, answer: &str) -> Option<Lesson> {
    let (shapes, field) = scope(rules, answer);

    shapes.iter().find_map(|shape| {
        let label = label.to_owned();
        let learned = match field {
            _ if shape.slot_named(field).is_some() => Learned::Label {
                label,
                field: field.into(),
            },
            "name" => Learned::NameLabel { label },
            "ignore" => Learned::Ignored { label },
            _ => return None,
        };
        Some(Lesson::new(shape, learned))
    })
}

fn name_lesson(rules: &Rules, catalog: &Catalog, printed: &str, answer: &str) -> Option<Lesson> {
    let (shapes, name) = scope(rules, answer);
    let known = shapes.iter().find_map(|shape| {
        let identity = shape.identity(name);
        let mut records = catalog.collections.get(&shape.name)?.values();
        let record = records.find(|record| shape.identity(&record.name) == identity)?;
        Some((shape, record.name.as_str()))
    });

    let (shape, name) = known.or_else(|| Some((rules.shape(answer)?, printed)))?;
    let learned = Learned::Name {
        printed: printed.into(),
        name: name.into(),
    };
    Some(Lesson::new(shape, learned))
}

fn key_lesson(rules: &Rules, catalog: &Catalog, printed: &str, answer: &str) -> Option<Lesson> {
    let (shapes, answer) = scope(rules, answer);
    let wanted = fold(answer);

    for shape in shapes {
        for (_, field, declared) in shape.collection.keys() {
            let records = catalog.collections.get(&shape.name)?.values();
            let mut values = records.filter_map(|record| record.values.get(field));
            let known = values.find(|value| fold(&value.to_string()) == wanted);
            let new = (field == answer).then(|| printed.to_owned());

            if let Some(value) = known.map(Value::to_string).or(new)
                && declared.kind == Kind::Text
            {
                let learned = Learned::Value {
                    printed: printed.into(),
                    field: field.clone(),
                    value,
                };
                return Some(Lesson::new(shape, learned));
            }
        }
    }
    None
}
