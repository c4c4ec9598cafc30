//! Renders a catalog as its outputs: JSON, Rust, guides, reports, a static site, and whatever a
//! project has a template for.

mod data;
mod engine;
pub mod escape;
mod extension;
mod json;
mod language;
mod output;
mod own;
mod rust;
mod sink;
mod site;
mod slots;
mod templates;
mod view;
mod wording;

use std::io;

use cotejo_model::{Catalog, Diagnostic, Release, Revision, Schema, Vocabulary};
use handlebars::Context;
use rayon::prelude::*;

pub use crate::extension::{Extension, Remarks};
use crate::language::Language;
pub use crate::output::{BadOutput, Output};
pub use crate::sink::{Files, Memory, Sink};
pub use crate::templates::Templates;

/// Everything that the outputs show.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The schema.
    pub schema: &'a Schema,
    /// The vocabulary, whose labels stand in where a locale has no wording for a field.
    pub vocabulary: &'a Vocabulary,
    /// The catalog and its provenance.
    pub release: &'a Release,
    /// The changelog, newest first.
    pub history: &'a [Revision],
    /// What each domain adds.
    pub extensions: &'a [Extension],
}

/// A project's templates, and the outputs that it wants.
#[derive(Debug)]
pub struct Generator {
    /// The templates. Each is compiled when an output needs it.
    pub templates: Templates,
    /// What to write.
    pub outputs: Vec<Output>,
}

impl Generator {
    /// Renders `catalog.rs` alone.
    pub fn rust(&self, schema: &Schema, catalog: &Catalog) -> Result<String, Diagnostic> {
        data::rust(&self.templates, schema, catalog)
    }

    /// Renders every output, and hands each file to the sink as soon as it is ready.
    pub fn generate(&self, input: Input, sink: &dyn Sink) -> Result<(), Diagnostic> {
        let folders: Vec<&str> = input
            .extensions
            .iter()
            .flat_map(|extension| extension.wording.iter().copied())
            .collect();
        let mut locales: Vec<&str> = input.schema.locales.iter().map(String::as_str).collect();
        if locales.is_empty() {
            locales.push("en");
        }
        let languages = locales
            .iter()
            .map(|code| Language::read(&self.templates, &folders, code));
        let build = Build {
            input,
            templates: &self.templates,
            outputs: &self.outputs,
            languages: languages.collect::<Result<_, _>>()?,
            sink,
        };
        let results: Vec<_> = self
            .outputs
            .par_iter()
            .map(|output| build.write(output))
            .collect();
        results.into_iter().collect()
    }
}

/// What the writers of all outputs share.
struct Build<'a> {
    input: Input<'a>,
    templates: &'a Templates,
    outputs: &'a [Output],
    languages: Vec<Language>,
    sink: &'a dyn Sink,
}

impl Build<'_> {
    fn write(&self, output: &Output) -> Result<(), Diagnostic> {
        let first = &self.languages[0];
        match output {
            Output::Json => data::write_json(self),
            Output::Provenance => data::write_provenance(self),
            Output::Rust => data::write_rust(self),
            Output::Guides => self.languages.iter().try_for_each(|language| {
                let path = format!("guide.{}.md", language.code);
                self.render("guide.md.hbs", &self.context(language)?, &path)
            }),
            Output::Discrepancies => self.render(
                "discrepancies.md.hbs",
                &self.context(first)?,
                "discrepancies.md",
            ),
            Output::Changelog => {
                self.render("changelog.md.hbs", &self.context(first)?, "CHANGELOG.md")
            }
            Output::Site => site::write(self),
            Output::Own(path) => {
                let context = own::context(self.input.schema, &self.input.release.catalog);
                self.render(&format!("{path}.hbs"), &context, path)
            }
        }
    }

    fn render(&self, template: &str, context: &Context, path: &str) -> Result<(), Diagnostic> {
        let text = self.templates.compile(template)?.render(context)?;
        self.sink.write_text(path, &text)
    }

    fn context(&self, language: &Language) -> Result<Context, Diagnostic> {
        let mut context = view::context(self.input, language, &self.languages);
        let mut sections = Vec::new();
        for name in self
            .input
            .extensions
            .iter()
            .flat_map(|extension| &extension.sections)
        {
            let text = self
                .templates
                .compile(&format!("{name}.md.hbs"))?
                .render(&context)?;
            context.data_mut()[name] = text.trim().into();
            sections.push(text.trim().to_owned());
        }
        context.data_mut()["sections"] = sections.into();
        Ok(context)
    }

    /// Writes a file, and the copy of it that the site offers for download.
    fn publish(
        &self,
        path: &str,
        content: &dyn Fn(&mut dyn io::Write) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        if self.outputs.contains(&Output::Site) {
            self.sink.write(&format!("site/{path}"), content)?;
        }
        self.sink.write(path, content)
    }
}
