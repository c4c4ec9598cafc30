//! The context of `catalog.rs`: identifiers and literals that compile whatever the pages say.

use std::collections::{BTreeMap, HashMap};

use cotejo_model::text::{fingerprint, key, snake};
use cotejo_model::{Catalog, Collection, Date, Field, Kind, Record, Schema, Status, Value};
use serde_json::{Value as Json, json};

use crate::escape;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen \
    if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try type typeof \
    unsafe unsized use virtual where while yield";

/// Names that the template itself uses beside a collection's own.
const TAKEN_TYPES: [&str; 8] = [
    "Self", "Value", "Decimal", "Date", "Status", "Option", "Some", "None",
];
const TAKEN_FIELDS: [&str; 5] = ["key", "name", "aliases", "status", "as_of"];
const TAKEN_CONSTANTS: [&str; 2] = ["ALL", "NAMES"];

pub(crate) fn context(schema: &Schema, catalog: &Catalog) -> handlebars::Context {
    let modules = distinct(
        schema
            .collections
            .keys()
            .map(|name| (name.as_str(), snake(name))),
        &["core"],
    );
    let collections = schema
        .collections
        .iter()
        .zip(modules)
        .zip(catalog.collections.values());
    let collections: Vec<Json> = collections
        .map(|(((name, declared), module), records)| collection(name, declared, module, records))
        .collect();
    let context = json!({
        "title": doc(schema.title.as_ref().unwrap_or(&schema.name)),
        "credit": schema.credit.as_deref().map(doc),
        "name": string(&catalog.name),
        "version": catalog.version,
        "as_of": optional_date(catalog.as_of),
    });
    let mut context = handlebars::Context::from(context);
    context.data_mut()["collections"] = collections.into();
    context
}

fn collection(
    name: &str,
    declared: &Collection,
    module: String,
    records: &BTreeMap<String, Record>,
) -> Json {
    let noun = declared.entity.as_deref().unwrap_or("entry");
    let members = distinct(
        declared
            .fields
            .keys()
            .map(|name| (name.as_str(), snake(name))),
        &TAKEN_FIELDS,
    );
    let constants = distinct(
        records.keys().map(|key| (key.as_str(), constant(key))),
        &TAKEN_CONSTANTS,
    );
    let fields = declared
        .fields
        .iter()
        .zip(&members)
        .map(|((name, field), member)| {
            let unit = field
                .unit
                .as_ref()
                .map(|unit| format!(" Unit: {}.", doc(unit)))
                .unwrap_or_default();
            let meaning = field
                .description
                .as_deref()
                .map_or_else(|| format!("The field `{name}`."), doc);
            json!({ "name": member, "type": type_of(field), "doc": meaning + &unit })
        });
    let entities = records.iter().zip(&constants).map(|((key, record), constant)| {
        let values = declared
            .fields
            .iter()
            .zip(&members)
            .map(|((name, field), member)| format!("{member}: {}", value(field, record.values.get(name))).into());
        let mut entity = json!({
            "constant": constant,
            "doc": doc(&record.name),
            "key": string(key),
            "name": string(&record.name),
            "aliases": record.aliases.iter().map(|alias| string(alias)).collect::<Vec<_>>().join(", "),
            "unlisted": record.status == Status::Unlisted,
            "as_of": optional_date(record.as_of),
        });
        entity["values"] = Json::Array(values.collect());
        entity
    });
    let by_name: BTreeMap<String, usize> = records
        .values()
        .enumerate()
        .flat_map(|(index, record)| record.names().map(move |name| (lookup_key(name), index)))
        .collect();
    let mut context = json!({
        "module": module,
        "type": distinct([(noun, pascal(noun))].into_iter(), &TAKEN_TYPES).concat(),
        "noun": doc(noun),
        "doc": declared.description.as_deref().map_or_else(|| format!("The collection `{name}`."), doc),
        "fields": fields.collect::<Vec<_>>(),
        "names": by_name.iter().map(|(name, index)| format!("({}, {index})", string(name))).collect::<Vec<_>>(),
    });
    context["entities"] = Json::Array(entities.collect());
    context
}

/// A name as the generated `find` folds it, one character at a time.
fn lookup_key(name: &str) -> String {
    key(&name
        .chars()
        .flat_map(char::to_lowercase)
        .collect::<String>())
}

/// Makes identifiers distinct. Every party to a collision takes a suffix made from its own text, so that a constant
/// never comes to mean another entity: code that used the plain name stops compiling instead.
fn distinct<'a>(wanted: impl Iterator<Item = (&'a str, String)>, taken: &[&str]) -> Vec<String> {
    let wanted: Vec<_> = wanted.collect();
    let mut claims: HashMap<&str, usize> = HashMap::new();
    wanted
        .iter()
        .for_each(|(_, identifier)| *claims.entry(identifier).or_default() += 1);
    let unique = wanted.iter().map(|(text, identifier)| {
        if claims[identifier.as_str()] > 1 {
            let suffix = format!("_{:012x}", fingerprint(text) & 0xffff_ffff_ffff);
            format!(
                "{identifier}{}",
                if identifier.starts_with(char::is_lowercase) {
                    suffix
                } else {
                    suffix.to_uppercase()
                }
            )
        } else if taken.contains(&identifier.as_str())
            || KEYWORDS.split(' ').any(|keyword| keyword == identifier)
        {
            format!("{identifier}_")
        } else {
            identifier.clone()
        }
    });
    unique.collect()
}

fn constant(key: &str) -> String {
    let name = snake(key).to_ascii_uppercase();
    if name.starts_with(char::is_alphabetic) {
        name
    } else {
        format!("N_{name}")
    }
}

fn pascal(noun: &str) -> String {
    let name: String = snake(noun)
        .split_terminator('_')
        .map(|word| word[..1].to_ascii_uppercase() + &word[1..])
        .collect();
    if name.starts_with(char::is_alphabetic) {
        name
    } else {
        format!("Entry{name}")
    }
}

fn doc(text: &str) -> String {
    escape::markdown(text.trim()).replace('\t', " ")
}

fn string(text: &str) -> String {
    format!("{text:?}")
}

fn type_of(field: &Field) -> &'static str {
    match field.kind {
        Kind::Integer => "i64",
        Kind::Decimal => "Decimal",
        Kind::Date => "Date",
        Kind::Boolean => "bool",
        Kind::Month | Kind::Text => "&'static str",
    }
}

fn value(field: &Field, value: Option<&Value>) -> String {
    let literal = match (field.kind, value) {
        (_, None) => return "Value::NotStated".into(),
        (_, Some(Value::NotApplicable)) => return "Value::NotApplicable".into(),
        (Kind::Integer, Some(Value::Number(number))) => integer(number.normalize().mantissa()),
        (Kind::Decimal, Some(Value::Number(number))) => {
            let number = number.normalize();
            format!(
                "Decimal::new({}, {})",
                integer(number.mantissa()),
                number.scale()
            )
        }
        (Kind::Date, Some(Value::Date(day))) => date(*day),
        (Kind::Boolean, Some(Value::Boolean(answer))) => answer.to_string(),
        (_, Some(text)) => string(&text.to_string()),
    };
    format!("Value::Stated({literal})")
}

fn integer(number: i128) -> String {
    let mut literal = number.to_string();
    let first_digit = usize::from(number < 0);
    (first_digit + 1..literal.len().saturating_sub(2))
        .rev()
        .step_by(3)
        .for_each(|at| literal.insert(at, '_'));
    literal
}

fn date(day: Date) -> String {
    format!("Date::new({}, {}, {})", day.year(), day.month(), day.day())
}

fn optional_date(day: Option<Date>) -> String {
    day.map_or("None".into(), |day| format!("Some({})", date(day)))
}
