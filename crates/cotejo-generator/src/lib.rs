//! Renders a catalog as files in memory: JSON, Rust, guides, reports and a static site.

mod engine;
pub mod escape;
mod json;
mod language;
mod rust;
mod site;
mod view;

use std::collections::BTreeMap;

use cotejo_model::{Diagnostic, Document, Release, Revision, Schema, Vocabulary};
use rayon::prelude::*;

use crate::engine::Engine;
use crate::language::Language;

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

/// Renders every output.
pub fn generate(input: Input, templates: &Templates) -> Result<Files, Diagnostic> {
    let data = || {
        Ok::<_, Diagnostic>([json::files(input), vec![("catalog.rs".into(), rust::render(input, templates)?)]].concat())
    };
    let (data, prose) = rayon::join(data, || prose(input, templates));
    let mut files: Files = data?.into_iter().chain(prose?).collect();
    for download in ["catalog.json", "catalog.schema.json", "catalog.rs"] {
        files.insert(format!("site/{download}"), files[download].clone());
    }
    Ok(files)
}

/// The outputs that people read, in each of the schema's locales.
fn prose(input: Input, templates: &Templates) -> Result<Vec<(String, String)>, Diagnostic> {
    let (engines, languages) = rayon::join(
        || {
            Ok::<_, Diagnostic>((
                Engine::new(templates, ".md.hbs", escape::markdown)?,
                Engine::new(templates, ".html.hbs", escape::html)?,
            ))
        },
        || Language::all(input.schema, templates),
    );
    let ((markdown, html), languages) = (engines?, languages?);
    let in_language = |(index, language): (usize, &Language)| {
        let mut context = view::context(input, language, &languages);
        // Each part is rendered on its own and handed on as text, since a partial would copy the whole context.
        context.data_mut()["sizing"] = markdown.render("sizing.md.hbs", &context)?.trim().into();
        let mut files = Vec::new();
        let mut articles = serde_json::Map::new();
        for (article, path) in
            [("guide", None), ("discrepancies", Some("discrepancies.md")), ("changelog", Some("CHANGELOG.md"))]
        {
            let text = markdown.render(&format!("{article}.md.hbs"), &context)?;
            articles.insert(article.into(), site::article(&text));
            // The reports are for maintainers, so they stand once, in the first locale; the site has them in all.
            let path =
                path.map_or(Some(format!("guide.{}.md", language.code)), |path| (index == 0).then(|| path.into()));
            files.extend(path.map(|path| (path, text)));
        }
        context.data_mut()["articles"] = articles.into();
        files.extend(site::pages(&html, context, &language.code, index == 0)?);
        Ok(files)
    };
    let pages: Vec<Result<_, Diagnostic>> = languages.par_iter().enumerate().map(in_language).collect();
    let pages: Vec<_> = pages.into_iter().collect::<Result<_, _>>()?;
    Ok(pages.into_iter().flatten().chain(site::assets(input, templates)).collect())
}
