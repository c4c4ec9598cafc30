//! The outputs that programs read: JSON and Rust.

use cotejo_model::{Catalog, Code, Diagnostic, FORMAT, Provenance, Schema, stored};
use serde::Serialize;

use crate::rust::RustFile;
use crate::{Build, Templates, json};

/// Writes `catalog.json` and its schema.
pub(crate) fn write_json(build: &Build) -> Result<(), Diagnostic> {
    let catalog = &build.input.release.catalog;
    build.publish("catalog.json", &|file| stored::write(catalog, file))?;

    let schema = format!("{:#}\n", json::of_catalog(build.input.schema));
    build.publish("catalog.schema.json", &|file| {
        file.write_all(schema.as_bytes())
    })
}

/// Writes `provenance.json`.
pub(crate) fn write_provenance(build: &Build) -> Result<(), Diagnostic> {
    #[derive(Serialize)]
    struct File<'a> {
        format: u64,
        collections: &'a Provenance,
    }

    let content = File {
        format: FORMAT,
        collections: &build.input.release.provenance,
    };
    build
        .sink
        .write("provenance.json", &|file| stored::write(&content, file))
}

/// Writes `catalog.rs`.
pub(crate) fn write_rust(build: &Build) -> Result<(), Diagnostic> {
    let rust = RustFile::new(
        build.templates,
        build.input.schema,
        &build.input.release.catalog,
    )?;
    build.publish("catalog.rs", &|file| rust.write(file))
}

/// The text of `catalog.rs`.
pub(crate) fn rust(
    templates: &Templates,
    schema: &Schema,
    catalog: &Catalog,
) -> Result<String, Diagnostic> {
    let mut bytes = Vec::new();
    RustFile::new(templates, schema, catalog)?
        .write(&mut bytes)
        .map_err(|error| {
            Diagnostic::error(Code::Io, format!("cannot write catalog.rs: {error}"))
        })?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
