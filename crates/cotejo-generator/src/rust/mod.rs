//! `catalog.rs`. Templates give its types and modules; the records are streamed between their
//! parts, since a context of 100,000 records would take more memory than the catalog.

mod literal;
mod module;

use std::io::{self, Write};

use cotejo_model::{Catalog, Diagnostic, Field, Kind, Schema, rust_names};
use handlebars::Context;
use serde_json::{Value as Json, json};

use self::literal::{doc, optional_date, string};
use self::module::Module;
use crate::Templates;
use crate::engine::Template;
use crate::escape::Syntax;

/// Stands on both sides of a module's index where its records go. No page or template can hold it.
const GAP: char = '\0';

/// The file, with a gap for the records of each module.
pub(crate) struct RustFile<'a> {
    frame: String,
    modules: Vec<Module<'a>>,
}

impl<'a> RustFile<'a> {
    pub fn new(
        templates: &Templates,
        schema: &'a Schema,
        catalog: &'a Catalog,
    ) -> Result<Self, Diagnostic> {
        let names = rust_names::modules(schema.collections.keys());
        let declared = schema.collections.iter().zip(catalog.collections.values());
        let modules: Vec<Module> = declared
            .zip(names)
            .map(|(((name, collection), records), module)| {
                Module::new(module, name, collection, records)
            })
            .collect();

        let outer = templates.text("catalog.rs.hbs")?;
        let inner = templates.text("modules.rs.hbs")?;
        let lays_out_records = [&outer, &inner]
            .iter()
            .any(|text| text.contains("entities"));

        let mut collections = Vec::new();
        for (index, module) in modules.iter().enumerate() {
            let mut collection = module.context(lays_out_records);
            collection["records"] = format!("{GAP}{index}{GAP}").into();
            collections.push(collection);
        }

        let mut context = Context::from(header(schema, catalog));
        context.data_mut()["collections"] = collections.into();
        let rendered =
            Template::new("modules.rs.hbs", inner, Syntax::Verbatim)?.render(&context)?;
        context.data_mut()["modules"] = rendered.into();
        let frame = Template::new("catalog.rs.hbs", outer, Syntax::Verbatim)?.render(&context)?;
        Ok(Self { frame, modules })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = io::BufWriter::with_capacity(1 << 16, out);
        for (position, part) in self.frame.split(GAP).enumerate() {
            let is_gap = position % 2 == 1;
            match part
                .parse::<usize>()
                .ok()
                .and_then(|index| self.modules.get(index))
            {
                Some(module) if is_gap => module.write_records(&mut out)?,
                _ => out.write_all(part.as_bytes())?,
            }
        }
        out.flush()
    }
}

fn header(schema: &Schema, catalog: &Catalog) -> Json {
    let uses = |is_used: fn(&Field) -> bool| {
        let mut collections = schema.collections.values();
        collections.any(|collection| collection.fields.values().any(is_used))
    };
    json!({
        "title": doc(schema.title.as_ref().unwrap_or(&schema.name)),
        "credit": schema.credit.as_deref().map(doc),
        "name": string(&catalog.name),
        "version": catalog.version,
        "as_of": optional_date(catalog.as_of),
        // Only the types in use are declared, since `include!` puts them among the user's own.
        "uses": {
            "month": uses(|field| field.kind == Kind::Month),
            "unlimited": uses(|field| field.unlimited),
            "bounds": uses(|field| field.bounds),
            "keys": uses(|field| field.key),
        },
    })
}
