//! `catalog.json`, its JSON Schema, and `provenance.json`.

use cotejo_model::{Collection, Exact, FORMAT, Field, Kind};
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use crate::Input;

pub(crate) fn files(input: Input) -> Vec<(String, String)> {
    #[derive(Serialize)]
    struct Provenance<'a> {
        format: u64,
        collections: &'a cotejo_model::Provenance,
    }
    vec![
        ("catalog.json".into(), pretty(&input.release.catalog)),
        ("catalog.schema.json".into(), pretty(&schema(input))),
        (
            "provenance.json".into(),
            pretty(&Provenance {
                format: FORMAT,
                collections: &input.release.provenance,
            }),
        ),
    ]
}

fn pretty(value: &impl Serialize) -> String {
    // Only a map with keys that are not strings could fail, and the model has none.
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}

fn schema(Input { schema, .. }: Input) -> Json {
    let collections: Map<_, _> = schema
        .collections
        .iter()
        .map(|(name, collection)| (name.clone(), records(collection)))
        .collect();
    let source = json!({
        "type": "object",
        "required": ["path", "locale", "as_of"],
        "properties": { "path": { "type": "string" }, "locale": { "type": "string" }, "as_of": date(), "url": { "type": "string" } },
    });
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": schema.title.as_ref().unwrap_or(&schema.name),
        "type": "object",
        "required": ["format", "name", "version", "as_of", "collections"],
        "properties": {
            "format": { "const": FORMAT },
            "name": { "const": schema.name },
            "version": { "type": "string", "pattern": r"^\d+\.\d+\.\d+(-draft)?$" },
            "as_of": date(),
            "sources": { "type": "array", "items": source },
            "fields": { "type": "object", "description": "The type and unit of each collection's fields." },
            "collections": { "type": "object", "required": schema.collections.keys().collect::<Vec<_>>(), "properties": collections },
        },
    })
}

fn date() -> Json {
    json!({ "type": ["string", "null"], "format": "date" })
}

fn records(collection: &Collection) -> Json {
    let values: Map<_, _> = collection
        .fields
        .iter()
        .map(|(name, field)| (name.clone(), value(field)))
        .collect();
    let record = json!({
        "type": "object",
        "required": ["name", "status", "as_of", "values"],
        "properties": {
            "name": { "type": "string" },
            "status": { "enum": ["listed", "unlisted"] },
            "as_of": date(),
            "aliases": { "type": "array", "items": { "type": "string" } },
            "values": {
                "description": "null means not applicable; a missing key means not stated.",
                "type": "object",
                "properties": values,
                "additionalProperties": false,
            },
        },
    });
    described(
        json!({ "type": "object", "additionalProperties": record }),
        collection.description.as_ref(),
    )
}

fn value(field: &Field) -> Json {
    let mut schema = match field.kind {
        Kind::Integer => json!({ "type": ["integer", "null"] }),
        Kind::Decimal => json!({ "type": ["number", "null"] }),
        Kind::Date => date(),
        Kind::Boolean => json!({ "type": ["boolean", "null"] }),
        Kind::Month | Kind::Text => json!({ "type": ["string", "null"] }),
    };
    if let Some::<(Exact, Exact)>((least, most)) = field.range {
        (schema["minimum"], schema["maximum"]) = (json!(least), json!(most));
    }
    described(schema, field.description.as_ref())
}

fn described(mut schema: Json, description: Option<&String>) -> Json {
    description
        .into_iter()
        .for_each(|description| schema["description"] = json!(description));
    schema
}
