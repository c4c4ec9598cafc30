//! `catalog.yaml`: what a catalog holds, and how its tables are shaped.

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Code, Diagnostic, Document, Exact, yaml};

/// The declaration of a catalog.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schema {
    /// The name that programs see.
    pub name: String,
    /// The name that people see.
    pub title: Option<String>,
    /// Whose figures these are, and under which licence.
    pub credit: Option<String>,
    /// The languages of the guides and the site; English if none is given.
    #[serde(default)]
    pub locales: Vec<String>,
    /// The outputs to write. Left out, all the built-in ones.
    pub outputs: Option<Vec<String>>,
    /// The kinds of entity.
    pub collections: IndexMap<String, Collection>,
}

/// Entities that share their fields.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Collection {
    /// What one entity is called, which also names its Rust struct.
    pub entity: Option<String>,
    /// What the collection holds.
    pub description: Option<String>,
    /// A collection whose entities this one says more about. It shares that one's names and sources.
    pub extends: Option<String>,
    /// The name of the only entity, when the tables are name/value pairs.
    pub single: Option<String>,
    /// Whether one header may name several entities.
    #[serde(default)]
    pub shared_headers: bool,
    /// Whether a header must have the words around the name that the vocabulary's `headers` give.
    #[serde(default)]
    pub worded_headers: bool,
    /// The fields, in the order of every output.
    pub fields: IndexMap<String, Field>,
    /// Cells that feed several fields, such as `{percent} > {speed}`.
    #[serde(default)]
    pub compounds: IndexMap<String, Pattern>,
}

/// The type of a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A whole number.
    Integer,
    /// An exact decimal.
    Decimal,
    /// A day.
    Date,
    /// A month of a year.
    Month,
    /// Yes or no.
    Boolean,
    /// Any words.
    #[default]
    Text,
}

impl Kind {
    /// Whether it is an integer or a decimal.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Integer | Self::Decimal)
    }

    /// The name that the schema uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Integer => "integer",
            Self::Decimal => "decimal",
            Self::Date => "date",
            Self::Month => "month",
            Self::Boolean => "boolean",
            Self::Text => "text",
        }
    }
}

/// One figure or fact about an entity.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    /// Its type.
    #[serde(rename = "type")]
    pub kind: Kind,
    /// What it means.
    pub description: Option<String>,
    /// The unit of its values, which may be a rate or any noun. Other units of the same dimension
    /// are converted.
    pub unit: Option<String>,
    /// The step between KB, MB, GB and TB on these pages: 1000 or 1024. Without it they are not
    /// converted.
    pub base: Option<u32>,
    /// Whether a cell may say that there is no limit.
    #[serde(default)]
    pub unlimited: bool,
    /// Whether a cell may be a bound or a range.
    #[serde(default)]
    pub bounds: bool,
    /// Whether a cell lists values of the type.
    #[serde(default)]
    pub list: bool,
    /// Whether it identifies the record, together with the name.
    #[serde(default)]
    pub key: bool,
    /// The least and the greatest value that make sense.
    pub range: Option<(Exact, Exact)>,
    /// Whether two sources that agree on it describe the same revision of an entity.
    #[serde(default)]
    pub tells_revisions: bool,
    /// Whether it may follow the name in a header, after a comma.
    #[serde(default)]
    pub in_header: bool,
    /// Whether it is a column of ticks, where an empty cell means no.
    #[serde(default)]
    pub ticks: bool,
}

/// Fixed words with `{slots}` between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(pub Vec<Piece>);

/// A part of a [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Text that must be there.
    Words(String),
    /// A named gap.
    Slot(String),
}

impl Pattern {
    /// The names of the slots, in order.
    pub fn slots(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|piece| {
            if let Piece::Slot(name) = piece {
                Some(name.as_str())
            } else {
                None
            }
        })
    }
}

impl std::str::FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut pieces, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() {
            let end = match rest.strip_prefix('{').map(|open| open.split_once('}')) {
                Some(None) => return Err(format!("`{text}` has a `{{` with no `}}`")),
                Some(Some(_)) if matches!(pieces.last(), Some(Piece::Slot(_))) => {
                    return Err(format!(
                        "`{text}` needs a mark between its slots, such as `/`"
                    ));
                }
                Some(Some((name, _))) => {
                    pieces.push(Piece::Slot(name.into()));
                    name.len() + 2
                }
                None => {
                    let end = rest.find('{').unwrap_or(rest.len());
                    pieces.push(Piece::Words(rest[..end].trim().into()));
                    end
                }
            };
            rest = rest[end..].trim_start();
        }
        Ok(Self(pieces))
    }
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let shown = self.0.iter().map(|piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Slot(name) => format!("{{{name}}}"),
        });
        f.write_str(&shown.collect::<Vec<_>>().join(" "))
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        yaml::parsed(deserializer, str::parse)
    }
}

impl Schema {
    /// Reads a schema and checks that its parts fit together.
    pub fn read(document: &Document) -> Result<Self, Diagnostic> {
        let schema: Self = yaml::read(document)?;
        let refuse = |anchor: &str, name: &str, problem: &str| {
            Err(Diagnostic::error(
                Code::Config,
                format!("{}: `{name}` {problem}", document.path),
            )
            .at(document.find_after(anchor, name)))
        };
        if schema.collections.is_empty() {
            return refuse("", "collections", "must declare at least one collection");
        }
        if let Some(locale) = schema
            .locales
            .iter()
            .find(|locale| !crate::Source::is_locale(locale))
        {
            return refuse(
                "locales",
                locale,
                "is not a language tag, such as es or pt-BR",
            );
        }
        for (name, collection) in &schema.collections {
            if let Some((culprit, problem)) = schema.problem(name, collection) {
                return refuse(&format!("{name}:"), culprit, problem);
            }
        }
        Ok(schema)
    }

    fn problem<'a>(
        &self,
        name: &'a str,
        collection: &'a Collection,
    ) -> Option<(&'a str, &'static str)> {
        let is_identifier = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_lowercase())
                && name
                    .chars()
                    .all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'))
        };
        let mut names = collection
            .fields
            .keys()
            .chain(collection.compounds.keys())
            .map(String::as_str)
            .chain([name]);
        if let Some(name) = names.find(|name| !is_identifier(name)) {
            return Some((
                name,
                "must be a lower-case name of letters, digits and underscores",
            ));
        }
        if let Some(base) = &collection.extends
            && self
                .collections
                .get(base)
                .is_none_or(|base| base.extends.is_some())
        {
            return Some((base, "must be a collection that extends no other"));
        }
        for (name, pattern) in &collection.compounds {
            if collection.fields.contains_key(name) || pattern.slots().next().is_none() {
                return Some((
                    name,
                    "needs a name that no field has, and at least one {field}",
                ));
            }
            if let Some(slot) = pattern
                .slots()
                .find(|slot| !collection.fields.contains_key(*slot))
            {
                return Some((slot, "is not a field of this collection"));
            }
        }
        let header_field = collection
            .fields
            .iter()
            .filter(|(_, field)| field.in_header)
            .nth(1);
        let second = header_field.map(|(name, _)| {
            (
                name.as_str(),
                "is a second `in_header` field; a header has room for one",
            )
        });
        second.or_else(|| {
            collection
                .fields
                .iter()
                .find_map(|(name, field)| Some((name.as_str(), field.problem()?)))
        })
    }

    /// The collection that holds the names and sources of this one: the one it extends, or itself.
    pub fn base_of<'a>(&'a self, collection: &'a str) -> &'a str {
        self.collections
            .get(collection)
            .and_then(|declared| declared.extends.as_deref())
            .unwrap_or(collection)
    }
}

impl Field {
    fn problem(&self) -> Option<&'static str> {
        if !self.kind.is_numeric() && (self.range.is_some() || self.unit.is_some()) {
            Some("has a range or a unit, which only an integer or a decimal can have")
        } else if self.range.is_some_and(|(least, most)| least > most) {
            Some("has a range that starts above its end")
        } else if self.ticks && self.kind != Kind::Boolean {
            Some("has `ticks`, which only a boolean can have")
        } else {
            None
        }
    }
}
