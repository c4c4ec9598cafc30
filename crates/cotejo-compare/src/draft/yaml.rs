//! A draft as the commented files that people will edit.

use std::collections::HashSet;
use std::fmt::Write;

use cotejo_model::text::{clip, fold};
use cotejo_model::yaml::scalar;

use super::{Collection, Draft};

/// A list in brackets, with each spelling once.
fn list<'a>(items: impl IntoIterator<Item = &'a String>) -> String {
    let mut seen = HashSet::new();
    format!(
        "[{}]",
        items
            .into_iter()
            .filter(|item| seen.insert(fold(item)))
            .map(|item| scalar(item))
            .collect::<Vec<_>>()
            .join(", ")
    )
}

impl Draft {
    /// The text of `catalog.yaml`.
    pub fn schema(&self, name: &str, locales: &[String]) -> String {
        let mut text = format!(
            "# A draft. It builds as it is; each TODO marks something that was left for you to settle.\n\
             # Check each type and unit, and give each figure a `range: [least, most]` to catch nonsense.\n\
             # If you rename a collection or a field, rename it in the other files too.\n\n\
             name: {}\nlocales: {}\n\ncollections:",
            scalar(name),
            list(locales)
        );
        self.collections
            .iter()
            .for_each(|collection| collection.declare(&mut text));
        text.extend(self.left_out.first().map(|_| "\n"));
        self.left_out
            .iter()
            .for_each(|why| _ = writeln!(text, "# TODO: a table is left out: {}.", clip(why, 300)));
        text
    }

    /// The text of `vocabulary.yaml`.
    pub fn vocabulary(&self) -> String {
        let mut text = String::from(
            "# What the pages call things. Case, accents, spaces and hyphens do not count.\n\ncollections:",
        );
        self.collections
            .iter()
            .for_each(|collection| collection.name_things(&mut text));
        text
    }
}

impl Collection {
    fn declare(&self, text: &mut String) {
        let shape = match (&self.single, self.entities_are_rows) {
            (Some(_), _) => "Its table holds name/value pairs.",
            (None, true) => "Each row of its table is an entity.",
            (None, false) => "Each column of its table is an entity.",
        };
        _ = writeln!(
            text,
            "\n  # {shape}\n  {}:\n    description: {}",
            self.name,
            scalar(&self.title)
        );
        self.single
            .iter()
            .for_each(|name| _ = writeln!(text, "    single: {}", scalar(name)));
        text.push_str("    fields:\n");
        let mut compounds = String::new();
        for lane in &self.lanes {
            let figures = match &lane.typing {
                Ok(figures) => figures,
                Err(why) => {
                    _ = writeln!(text, "      # TODO: {} is ignored, since {why}.", lane.name);
                    continue;
                }
            };
            let names: Vec<String> = (1..=figures.len())
                .map(|part| {
                    if figures.len() == 1 {
                        lane.name.clone()
                    } else {
                        format!("{}_part{part}", lane.name)
                    }
                })
                .collect();
            for (name, (kind, unit)) in names.iter().zip(figures) {
                let unit = unit
                    .as_ref()
                    .map(|unit| format!(", unit: {}", scalar(unit)))
                    .unwrap_or_default();
                _ = writeln!(
                    text,
                    "      {}: {{ type: {}{unit} }}",
                    scalar(name),
                    kind.name()
                );
            }
            compounds.extend(
                (names.len() > 1)
                    .then(|| format!("      {}: \"{{{}}}\"\n", lane.name, names.join("} / {"))),
            );
        }
        text.extend((!compounds.is_empty()).then(|| {
            format!("    # Cells that hold several figures.\n    compounds:\n{compounds}")
        }));
    }

    fn name_things(&self, text: &mut String) {
        _ = writeln!(text, "\n  {}:", self.name);
        // A text can stand for only one thing, and a field's label comes first.
        let mut taken: HashSet<String> = self
            .lanes
            .iter()
            .filter(|lane| lane.typing.is_ok())
            .flat_map(|lane| lane.labels.values())
            .map(|label| fold(label))
            .collect();
        let name_labels: Vec<String> = self
            .name_labels
            .iter()
            .filter(|label| taken.insert(fold(label)))
            .cloned()
            .collect();
        for (key, items) in [("headings", &self.headings), ("name_labels", &name_labels)]
            .into_iter()
            .filter(|(_, items)| !items.is_empty())
        {
            _ = writeln!(text, "    {key}: {}", list(items));
        }
        text.push_str("    labels:\n");
        for lane in self.lanes.iter().filter(|lane| lane.typing.is_ok()) {
            _ = writeln!(text, "      {}:", scalar(&lane.name));
            lane.labels.iter().for_each(|(locale, label)| {
                _ = writeln!(text, "        {locale}: {}", list([label]))
            });
        }
        let untyped = self
            .lanes
            .iter()
            .filter(|lane| lane.typing.is_err())
            .flat_map(|lane| lane.labels.values());
        let ignored: Vec<&String> = untyped
            .chain(&self.passed_over)
            .filter(|label| taken.insert(fold(label)))
            .collect();
        if !ignored.is_empty() {
            text.push_str("    # TODO: these could not be typed, or stand twice in their table. To use a label, declare its field and move it up.\n");
            _ = writeln!(text, "    ignore: {}", list(ignored));
        }
        // Names whose digits differ are two things in one place, not one thing in two languages.
        let digits = |name: &str| {
            name.chars()
                .filter(char::is_ascii_digit)
                .collect::<String>()
        };
        let translated = self.entities.iter().map(|names| {
            (
                &names[0],
                names[1..]
                    .iter()
                    .filter(|name| digits(name) == digits(&names[0]))
                    .collect::<Vec<_>>(),
            )
        });
        let names: String = translated
            .filter(|(_, others)| !others.is_empty())
            .map(|(name, others)| format!("      {}: {}\n", scalar(name), list(others)))
            .collect();
        text.extend((!names.is_empty()).then(|| format!("    names:\n{names}")));
    }
}
