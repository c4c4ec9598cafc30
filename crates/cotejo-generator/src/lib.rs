//! Renders a catalog as files in memory: JSON, Rust, guides, reports and a static site.

mod engine;
pub mod escape;
mod json;
mod language;
mod rust;
mod site;
mod view;

use std::collections::BTreeMap;
use std::ops::Range;

use cotejo_model::{Catalog, Diagnostic, Document, Release, Revision, Schema, Vocabulary};
use rayon::prelude::*;

use crate::engine::Engine;
use crate::language::{Language, Wordings};

/// Templates, assets and wording, by their path under `templates/`.
pub type Templates = BTreeMap<String, Document>;

/// The text of each output, by its path under `generated/`.
pub type Files = BTreeMap<String, String>;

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
    /// More context for templates, as `extra`. Its numbers are written in each locale's notation.
    pub extra: &'a serde_json::Value,
}

/// Compiled templates and wording. They depend on no catalog, so they can be made ready while one is compiled.
pub struct Generator {
    rust: Engine,
    markdown: Engine,
    html: Engine,
    wordings: Wordings,
    templates: Templates,
}

/// Each article, and its file when it is a report. Reports are for maintainers, so they stand once, in the first
/// locale; the site has them in all.
const ARTICLES: [(&str, Option<&str>); 3] = [
    ("guide", None),
    ("discrepancies", Some("discrepancies.md")),
    ("changelog", Some("CHANGELOG.md")),
];

impl Generator {
    /// Compiles the built-in templates, each replaced by a project's `own` of that name.
    pub fn new(mut templates: Templates, own: Templates) -> Result<Self, Diagnostic> {
        let wordings = Wordings::read(&templates, &own)?;
        templates.extend(own);
        Ok(Self {
            rust: Engine::new(&templates, ".rs.hbs", handlebars::no_escape)?,
            markdown: Engine::new(&templates, ".md.hbs", escape::markdown)?,
            html: Engine::new(&templates, ".html.hbs", escape::html)?,
            wordings,
            templates,
        })
    }

    /// Renders `catalog.rs` alone.
    pub fn rust(&self, schema: &Schema, catalog: &Catalog) -> Result<String, Diagnostic> {
        let mut context = rust::context(schema, catalog);
        context.data_mut()["modules"] = self.rust.render("modules.rs.hbs", &context)?.into();
        self.rust.render("catalog.rs.hbs", &context)
    }

    /// Renders every output.
    pub fn generate(&self, input: Input) -> Result<Files, Diagnostic> {
        let languages = self.wordings.languages(&input.schema.locales);
        let prose = |indices: Range<usize>| -> Vec<_> {
            indices
                .into_par_iter()
                .map(|index| self.prose(input, &languages, index))
                .collect()
        };
        // Two halves of about the same work, each with its large parts first.
        let (middle, end) = (languages.len() / 2, languages.len());
        let ((first, rust), (second, json)) = rayon::join(
            || {
                rayon::join(
                    || prose(0..middle),
                    || self.rust(input.schema, &input.release.catalog),
                )
            },
            || rayon::join(|| prose(middle..end), || json::files(input)),
        );
        let mut files: Files = json
            .into_iter()
            .chain([("catalog.rs".into(), rust?)])
            .collect();
        for download in ["catalog.json", "catalog.schema.json", "catalog.rs"] {
            files.insert(format!("site/{download}"), files[download].clone());
        }
        files.extend(
            first
                .into_iter()
                .chain(second)
                .collect::<Result<Vec<_>, _>>()?
                .into_iter()
                .flatten(),
        );
        files.extend(site::assets(input, &self.templates));
        Ok(files)
    }

    /// The outputs that people read, in one language.
    fn prose(
        &self,
        input: Input,
        languages: &[Language],
        index: usize,
    ) -> Result<Vec<(String, String)>, Diagnostic> {
        let language = &languages[index];
        let mut context = view::context(input, language, languages);
        // Each part is rendered on its own and handed on as text, since a partial would copy the whole context.
        context.data_mut()["sizing"] = self
            .markdown
            .render("sizing.md.hbs", &context)?
            .trim()
            .into();
        let (mut files, mut articles) = (Vec::new(), serde_json::Map::new());
        for (article, report) in ARTICLES {
            let text = self
                .markdown
                .render(&format!("{article}.md.hbs"), &context)?;
            articles.insert(article.into(), site::article(&text));
            let path = report.map_or(Some(format!("guide.{}.md", language.code)), |path| {
                (index == 0).then(|| path.into())
            });
            files.extend(path.map(|path| (path, text)));
        }
        context.data_mut()["articles"] = articles.into();
        files.extend(site::pages(
            &self.html,
            context,
            &language.code,
            index == 0,
        )?);
        Ok(files)
    }
}
