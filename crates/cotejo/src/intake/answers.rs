//! The user's answers to what figures cannot settle.

use cotejo_model::text::fold;
use cotejo_model::{Catalog, Code, Diagnostic, Kind, Value};
use cotejo_reconcile::learn::{Learned, Lesson};
use cotejo_reconcile::{Rules, Shape};

use super::Intake;

/// What the user says a page's words mean. A meaning may start with its collection, as in
/// `limits.headers`; otherwise a label is for the first collection that it fits, and a name is
/// for each.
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
            let meant = name_lessons(&self.rules, catalog, printed, answer);
            if meant.is_empty() {
                return Err(misfit(
                    answer,
                    "is no entity, key or collection of this project",
                ));
            }
            lessons.extend(meant);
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

/// An entity or a key is meant in every collection that has it.
fn name_lessons(rules: &Rules, catalog: &Catalog, printed: &str, answer: &str) -> Vec<Lesson> {
    let name = |name: &str| Learned::Name {
        printed: printed.into(),
        name: name.into(),
    };
    let value = |field: &str, value: String| Learned::Value {
        printed: printed.into(),
        field: field.into(),
        value,
    };

    let (shapes, meant) = scope(rules, answer);
    let mut lessons = Vec::new();
    for shape in shapes {
        let records = || {
            catalog
                .collections
                .get(&shape.name)
                .into_iter()
                .flat_map(|it| it.values())
        };

        let identity = shape.identity(meant);
        if let Some(record) = records().find(|record| shape.identity(&record.name) == identity) {
            lessons.push(Lesson::new(shape, name(&record.name)));
        }

        for (_, field, _) in shape
            .collection
            .keys()
            .filter(|(.., key)| key.kind == Kind::Text)
        {
            let mut values = records().filter_map(|it| it.values.get(field).map(Value::to_string));
            let known = values.find(|value| fold(value) == fold(meant));
            let new = (field == meant).then(|| printed.to_owned());
            lessons.extend(known.or(new).map(|it| Lesson::new(shape, value(field, it))));
        }
    }

    if lessons.is_empty() {
        lessons.extend(
            rules
                .shape(answer)
                .map(|shape| Lesson::new(shape, name(printed))),
        );
    }
    lessons
}
