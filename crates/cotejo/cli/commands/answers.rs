//! What `add` and `update` share: answers to their questions, and a report of what they learned.

use std::collections::HashSet;

use clap::Args;
use cotejo::add::Answers;
use cotejo::model::text::{fold, quote, some_of};
use cotejo::reconcile::learn::{Learned, Lesson};

/// How many lessons are shown without `--verbose`.
const MOST_LESSONS: usize = 60;

#[derive(Args)]
pub struct AnswerOptions {
    /// Say what a label stands for: a field, `name` or `ignore`
    #[arg(long, value_name = "LABEL=FIELD", value_parser = pair)]
    label: Vec<(String, String)>,
    /// Say which entity or key a name means, or in which collection or key field it is new
    #[arg(long, value_name = "PRINTED=ENTITY", value_parser = pair)]
    name: Vec<(String, String)>,
    /// Take every other name in doubt for a new one
    #[arg(long)]
    others_new: bool,
}

impl From<AnswerOptions> for Answers {
    fn from(options: AnswerOptions) -> Self {
        Self {
            labels: options.label,
            names: options.name,
            are_others_new: options.others_new,
        }
    }
}

/// Reads `TEXT=MEANING`; the text may hold `=` itself.
fn pair(argument: &str) -> Result<(String, String), String> {
    match argument.rsplit_once('=') {
        Some((text, meaning)) if !text.trim().is_empty() => {
            Ok((text.trim().into(), meaning.trim().into()))
        }
        _ => Err("write it as TEXT=MEANING".into()),
    }
}

/// The lessons under a title, and then the names that are new.
pub fn describe(title: &str, lessons: &[Lesson], verbose: bool) -> String {
    let mut text = String::new();

    let lines: Vec<String> = lessons.iter().filter_map(line).collect();
    let most = if verbose { usize::MAX } else { MOST_LESSONS };
    if !lines.is_empty() {
        text += &format!("{title}:\n");
        text.extend(lines.iter().take(most).map(String::as_str));
    }
    if lines.len() > most {
        text += &format!("  and {} more; --verbose lists them\n", lines.len() - most);
    }

    // A collection that extends another names the same entities again.
    let mut seen = HashSet::new();
    let mut new = Vec::new();
    for lesson in lessons {
        if let Learned::New { name } = &lesson.learned
            && seen.insert(fold(name))
        {
            new.push(name);
        }
    }
    if !new.is_empty() {
        text += &format!("New to the catalog: {}\n", some_of(&new, 30));
    }
    text
}

fn line(lesson: &Lesson) -> Option<String> {
    let collection = &lesson.collection;
    let (text, meaning) = match &lesson.learned {
        Learned::Label { label, field } => (label, format!("is {collection}.{field}")),
        Learned::NameLabel { label } => (label, format!("heads the names of {collection}")),
        Learned::Ignored { label } => (label, format!("is left out of {collection}")),
        Learned::Heading { heading } => (heading, format!("is a heading of {collection}")),
        Learned::Name { printed, name } => (printed, format!("is {name}")),
        Learned::Value {
            printed,
            field,
            value,
        } => (printed, format!("is the {field} {value}")),
        Learned::Unit { spelling, unit } => (spelling, format!("is the unit {unit}")),
        Learned::NotApplicable { words } => (words, "means not applicable".into()),
        Learned::Unlimited { words } => (words, "means unlimited".into()),
        Learned::New { .. } => return None,
    };
    Some(format!("  {} {meaning}\n", quote(text)))
}
