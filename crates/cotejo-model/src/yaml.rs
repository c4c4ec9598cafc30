//! The one YAML reader. It adds what the library leaves out: limits, and an error for a repeated key.

use std::collections::HashSet;
use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};

use crate::{Code, Diagnostic, Document, limits};

/// Reads a YAML file. One that holds only comments gives the default.
pub fn read<T: DeserializeOwned + Default>(document: &Document) -> Result<T, Diagnostic> {
    let text = document.text();
    if text
        .lines()
        .map(str::trim)
        .all(|line| line.is_empty() || line.starts_with('#') || line == "---")
    {
        return Ok(T::default());
    }
    if bracket_depth(text) > limits::NESTING {
        return Err(limits::exceeded(
            &document.path,
            limits::NESTING,
            "nested brackets",
        ));
    }
    let mut budget = Budget {
        nodes: limits::YAML_NODES,
        bytes: 2 * limits::CONFIG_BYTES,
    };
    let audited = Audit(&mut budget).deserialize(serde_yaml::Deserializer::from_str(text));
    if budget.nodes == 0 || budget.bytes == 0 {
        return Err(limits::exceeded(
            &document.path,
            limits::YAML_NODES,
            "YAML nodes, with aliases expanded",
        ));
    }
    audited
        .and_then(|_| serde_yaml::from_str(text))
        .map_err(|error| refusal(document, &error))
}

/// Reads YAML that is part of the program. A test has it pass [`read`], so the checks are not paid for at each start.
pub fn read_own<T: DeserializeOwned + Default>(text: &str) -> T {
    serde_yaml::from_str(text).unwrap_or_default()
}

/// A string as a YAML scalar that is safe in a block and in brackets.
pub fn scalar(text: &str) -> String {
    let plain = text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || " ._-/()&%+".contains(c))
        && !["null", "true", "false"].contains(&text.to_lowercase().as_str());
    if plain {
        text.into()
    } else {
        serde_json::Value::from(text).to_string()
    }
}

/// Deserializes a scalar from its text, so that an error points at the scalar and not at the map around it.
pub fn parsed<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    parse: fn(&str) -> Result<T, String>,
) -> Result<T, D::Error> {
    struct Parse<T>(fn(&str) -> Result<T, String>);
    impl<T> Visitor<'_> for Parse<T> {
        type Value = T;
        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a single value")
        }
        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            self.0(text).map_err(E::custom)
        }
    }
    deserializer.deserialize_str(Parse(parse))
}

fn refusal(document: &Document, error: &serde_yaml::Error) -> Diagnostic {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let start = document
        .text()
        .floor_char_boundary(error.location().map_or(0, |place| place.index()));
    let (before, after) = document.text().split_at(start);
    let word = after.split([':', '\n', ',']).next().unwrap_or_default();
    let line = [
        before.rsplit('\n').next().unwrap_or_default(),
        after.lines().next().unwrap_or_default(),
    ]
    .concat();
    let refusal = Diagnostic::error(Code::Config, format!("{}: {cause}", document.path))
        .at(document.locate((start..start + word.len()).into(), word));
    match line
        .chars()
        .find(|c| matches!(c, '\t' | '\u{a0}' | '“' | '”' | '‘'))
    {
        Some('\t') => refusal.help("YAML is indented with spaces; replace the tab on this line"),
        Some('\u{a0}') => refusal.help("replace the no-break space on this line with a plain one"),
        Some(_) => refusal.help("replace the curly quotes on this line with straight ones"),
        None if line.starts_with("```") => {
            refusal.help("delete the ``` lines; they are Markdown's, not YAML's")
        }
        None => refusal,
    }
}

/// The scanner takes quadratic time in open brackets, so they are counted before it runs.
fn bracket_depth(text: &str) -> usize {
    let depths = text.bytes().scan(0_usize, |depth, byte| {
        match byte {
            b'[' | b'{' => *depth += 1,
            b']' | b'}' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

struct Budget {
    nodes: usize,
    bytes: usize,
}

/// Walks a node as it expands, and gives a scalar's text so that keys can be compared.
struct Audit<'a>(&'a mut Budget);

impl<'de> DeserializeSeed<'de> for Audit<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        self.0.nodes = self.0.nodes.saturating_sub(1);
        if self.0.nodes == 0 || self.0.bytes == 0 {
            return Err(de::Error::custom("too large"));
        }
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, scalar: $type) -> Result<String, E> {
            let text = scalar.to_string();
            self.0.bytes = self.0.bytes.saturating_sub(text.len());
            Ok(text)
        }
    )*};
}

impl<'de> Visitor<'de> for Audit<'_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("plain YAML, with no tags")
    }

    visit_scalars!(visit_str: &str, visit_bool: bool, visit_f64: f64);
    visit_scalars!(visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128);

    fn visit_unit<E>(self) -> Result<String, E> {
        Ok(String::new())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<String, A::Error> {
        while items.next_element_seed(Audit(self.0))?.is_some() {}
        Ok(String::new())
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<String, A::Error> {
        let mut seen = HashSet::new();
        while let Some(key) = entries.next_key_seed(Audit(self.0))? {
            if let Some(key) = seen.replace(key) {
                return Err(de::Error::custom(format!(
                    "the key `{key}` is given twice in this block"
                )));
            }
            entries.next_value_seed(Audit(self.0))?;
        }
        Ok(String::new())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::Exact;

    fn numbers(text: &str) -> Result<BTreeMap<String, Exact>, Diagnostic> {
        read(&Document::new("a.yaml", text))
    }

    #[test]
    fn decimals_keep_every_digit() {
        assert_eq!(
            numbers("\u{feff}a: 0.1000000000000000001").unwrap()["a"].to_string(),
            "0.1000000000000000001"
        );
    }

    #[test]
    fn a_bad_number_is_refused_at_its_place() {
        assert_eq!(numbers("a: 1\nb: 2,5\n").unwrap_err().locations[0].line, 2);
    }

    #[test]
    fn a_repeated_key_is_refused() {
        assert!(
            numbers("a: 1\na: 2\n")
                .unwrap_err()
                .message
                .contains("`a` is given twice")
        );
    }

    #[test]
    fn expanding_aliases_and_deep_brackets_meet_a_limit() {
        let wide =
            |name: &str, item: &str| format!("{name}: &{name} [{}]\n", [item; 2000].join(","));
        assert_eq!(
            numbers(&(wide("a", "1") + &wide("b", "*a")))
                .unwrap_err()
                .code,
            Code::Limit
        );
        assert_eq!(numbers(&"[".repeat(100_000)).unwrap_err().code, Code::Limit);
    }

    #[test]
    fn any_text_survives_as_a_scalar() {
        for text in ["Kimi K2", "a: b", "null", "x, y", "- 1", "\"q\" #"] {
            let list: Vec<String> =
                read(&Document::new("a", format!("[{}]", scalar(text)))).unwrap();
            assert_eq!(list, [text]);
        }
    }
}
