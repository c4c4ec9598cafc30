//! The module of one collection.

use std::collections::BTreeMap;
use std::io::{self, Write};

use cotejo_model::text::key;
use cotejo_model::{Collection, Field, Kind, Record, Status, rust_names};
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::literal::{self, NOT_STATED, doc, optional_date, string, type_of};

const NEW_LINE: &str = "\n        ";
const UNLISTED: &str = "the newest pages no longer list it";

pub(super) struct Module<'a> {
    name: String,
    collection_name: &'a str,
    collection: &'a Collection,
    records: &'a BTreeMap<String, Record>,
    struct_name: String,
    members: Vec<Member<'a>>,
    /// The date of the newest record, which most share.
    newest: String,
}

/// A field, and what the struct calls it.
struct Member<'a> {
    name: String,
    field_name: &'a str,
    field: &'a Field,
}

/// One record, as pieces of Rust.
#[derive(Serialize)]
struct Entity<'a> {
    constant: &'a str,
    doc: String,
    key: String,
    name: String,
    aliases: String,
    unlisted: bool,
    as_of: String,
    /// Each as `member: value`.
    values: Vec<String>,
}

impl<'a> Module<'a> {
    pub fn new(
        name: String,
        collection_name: &'a str,
        collection: &'a Collection,
        records: &'a BTreeMap<String, Record>,
    ) -> Self {
        let names = rust_names::members(collection.fields.keys());
        let members = collection.fields.iter().zip(names);
        Self {
            name,
            collection_name,
            collection,
            records,
            newest: optional_date(records.values().filter_map(|record| record.as_of).max()),
            struct_name: rust_names::struct_name(noun(collection)),
            members: members
                .map(|((field_name, field), name)| Member {
                    name,
                    field_name,
                    field,
                })
                .collect(),
        }
    }

    /// What `modules.rs.hbs` sees. Each record's pieces are there only if it asks for them.
    pub fn context(&self, with_entities: bool) -> Json {
        let description = self.collection.description.as_deref();
        let undescribed = format!("The collection `{}`.", self.collection_name);
        let keys = self.members.iter().filter(|member| member.field.key);
        let mut context = json!({
            "module": self.name,
            "type": self.struct_name,
            "noun": doc(noun(self.collection)),
            "doc": description.map_or(undescribed, doc),
            "fields": self.members.iter().map(Member::context).collect::<Json>(),
            "keys": keys.map(Member::context).collect::<Json>(),
        });

        if with_entities {
            let constants = rust_names::constants(self.records);
            context["entities"] = json!(self.entities(&constants).collect::<Vec<_>>());
            context["names"] = self.names().collect();
        }
        context
    }

    /// Writes the constants, `ALL`, and the table in which names are looked up.
    pub fn write_records(&self, out: &mut impl Write) -> io::Result<()> {
        let struct_name = &self.struct_name;
        self.write_blank(out)?;
        let constants = rust_names::constants(self.records);
        for entity in self.entities(&constants) {
            self.write_constant(&entity, out)?;
        }

        writeln!(
            out,
            "\n    /// Every record, listed or not, in the order of the keys."
        )?;
        writeln!(out, "    pub const ALL: &[{struct_name}] = &[")?;
        for constant in &constants {
            writeln!(out, "        {constant},")?;
        }

        writeln!(out, "    ];\n\n    const NAMES: &[(&str, usize)] = &[")?;
        for name in self.names() {
            writeln!(out, "        {name},")?;
        }
        write!(out, "    ];")
    }

    /// Writes what sets the record apart from `BLANK_`.
    fn write_constant(&self, entity: &Entity, out: &mut impl Write) -> io::Result<()> {
        let Entity {
            constant,
            doc,
            key,
            name,
            aliases,
            unlisted,
            as_of,
            values,
        } = entity;
        let struct_name = &self.struct_name;

        writeln!(out, "\n    /// The record of {doc}.")?;
        if *unlisted {
            writeln!(out, "    #[deprecated(note = \"{UNLISTED}\")]")?;
        }
        writeln!(
            out,
            "    pub const {constant}: {struct_name} = {struct_name} {{"
        )?;

        write!(out, "        key: {key}, name: {name},")?;
        if *as_of != self.newest {
            write!(out, " as_of: {as_of},")?;
        }
        if !aliases.is_empty() {
            write!(out, " aliases: &[{aliases}],")?;
        }
        if *unlisted {
            write!(out, " status: Status::Unlisted,")?;
        }

        // A keyed collection has many small records, so each takes one line.
        let has_keys = self.members.iter().any(|member| member.field.key);
        let separator = if has_keys { " " } else { NEW_LINE };
        for value in values.iter().filter(|value| !value.ends_with(NOT_STATED)) {
            write!(out, "{separator}{value},")?;
        }
        writeln!(out, "{separator}..BLANK_\n    }};")
    }

    fn write_blank(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "\n    const BLANK_: {0} = {0} {{", self.struct_name)?;
        writeln!(
            out,
            "        key: \"\", name: \"\", as_of: {},",
            self.newest
        )?;
        writeln!(out, "        aliases: &[], status: Status::Listed,")?;
        for member in &self.members {
            writeln!(out, "        {}: {NOT_STATED},", member.name)?;
        }
        writeln!(out, "    }};")
    }

    fn entities<'s>(&'s self, constants: &'s [String]) -> impl Iterator<Item = Entity<'s>> {
        self.records
            .iter()
            .zip(constants)
            .map(|((key, record), constant)| {
                let aliases: Vec<String> =
                    record.aliases.iter().map(|alias| string(alias)).collect();
                let keys = self.members.iter().filter(|member| member.field.key);
                let keys = keys.filter_map(|member| record.values.get(member.field_name).cloned());
                Entity {
                    constant,
                    doc: doc(&Record::title_of(&record.name, &keys.collect::<Vec<_>>())),
                    key: string(key),
                    name: string(&record.name),
                    aliases: aliases.join(", "),
                    unlisted: record.status == Status::Unlisted,
                    as_of: optional_date(record.as_of),
                    values: self
                        .members
                        .iter()
                        .map(|member| member.initializer(record))
                        .collect(),
                }
            })
    }

    /// Each name of each record with the record's index, in the order of a binary search.
    fn names(&self) -> impl Iterator<Item = String> {
        let mut names = Vec::new();
        for (index, record) in self.records.values().enumerate() {
            names.extend(record.names().map(|name| (lookup_key(name), index)));
        }
        names.sort_unstable();
        names.dedup();
        names
            .into_iter()
            .map(|(name, index)| format!("({}, {index})", string(&name)))
    }
}

impl Member<'_> {
    fn context(&self) -> Json {
        let Self {
            name,
            field_name,
            field,
        } = self;
        let description = field.description.as_deref();
        let mut meaning = description.map_or_else(|| format!("The field `{field_name}`."), doc);
        if let Some(unit) = &field.unit {
            meaning += &format!(" Unit: {}.", doc(unit));
        }
        let is_text = field.kind == Kind::Text;
        json!({ "name": name, "type": type_of(field), "doc": meaning, "is_text": is_text })
    }

    fn initializer(&self, record: &Record) -> String {
        let value = literal::value(self.field, record.values.get(self.field_name));
        format!("{}: {value}", self.name)
    }
}

fn noun(collection: &Collection) -> &str {
    collection.entity.as_deref().unwrap_or("entry")
}

/// The generated code lowers one character at a time, which differs from lowering a string at a
/// final sigma.
fn lookup_key(name: &str) -> String {
    key(&name
        .chars()
        .flat_map(char::to_lowercase)
        .collect::<String>())
}
