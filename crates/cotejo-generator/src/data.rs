//! The outputs that programs read: JSON and Rust.

use cotejo_model::{Catalog, Diagnostic, Schema};

use crate::engine::Template;
use crate::escape::Syntax;
use crate::{Build, Templates, json, rust};

/// Writes `catalog.json` and its schema.
pub(crate) fn write_json(build: &Build) -> Result<(), Diagnostic> {
    for (name, text) in json::files(build.input) {
        if name != "provenance.json" {
            build.publish(&name, &|file| file.write_all(text.as_bytes()))?;
        }
    }
    Ok(())
}

/// Writes `provenance.json`.
pub(crate) fn write_provenance(build: &Build) -> Result<(), Diagnostic> {
    for (name, text) in json::files(build.input) {
        if name == "provenance.json" {
            build.sink.write_text(&name, &text)?;
        }
    }
    Ok(())
}

/// Writes `catalog.rs`.
pub(crate) fn write_rust(build: &Build) -> Result<(), Diagnostic> {
    let text = rust(
        build.templates,
        build.input.schema,
        &build.input.release.catalog,
    )?;
    build.publish("catalog.rs", &|file| file.write_all(text.as_bytes()))
}

/// The text of `catalog.rs`.
pub(crate) fn rust(
    templates: &Templates,
    schema: &Schema,
    catalog: &Catalog,
) -> Result<String, Diagnostic> {
    let compile = |name| Template::new(name, templates.text(name)?, Syntax::Verbatim);

    let mut context = rust::context(schema, catalog);
    context.data_mut()["modules"] = compile("modules.rs.hbs")?.render(&context)?.into();
    compile("catalog.rs.hbs")?.render(&context)
}
