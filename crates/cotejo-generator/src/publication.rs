//! What the outputs for people share: the guides, the reports and the site.

use std::collections::HashMap;

use cotejo_model::Diagnostic;
use indexmap::IndexSet;
use rayon::prelude::*;

use crate::engine::Template;
use crate::language::{ENGLISH, Language};
use crate::naming::{Caption, Naming, tell_titles_apart};
use crate::outline::{Chapter, Entity, Outline, Pages};
use crate::site::Parts;
use crate::view::{Audit, Medium, View, size};
use crate::wording::Wording;
use crate::{Build, Input, Output};

/// A catalog made ready for its readers.
pub(crate) struct Publication<'a> {
    pub input: Input<'a>,
    pub outline: Outline<'a>,
    /// One for each locale; there is at least one.
    pub editions: Vec<Edition<'a>>,
    /// What each source has wrong.
    pub audit: Audit<'a>,
    pub parts: Parts,
    pub tables: Pages,
    pub sources: Pages,
    /// The Markdown templates that some output needs.
    pub texts: Vec<Text>,
    /// For each entity's key, the collections that have it, if several do.
    pub namesakes: HashMap<String, Vec<usize>>,
}

/// The catalog in one language.
pub(crate) struct Edition<'a> {
    pub language: Language,
    /// For each chapter of the outline.
    pub namings: Vec<Naming<'a>>,
}

/// A Markdown template, which makes both a file and a page of the site.
pub(crate) struct Text {
    pub kind: TextKind,
    template: Template,
    /// The domains' sections of a guide, each after its name.
    sections: Vec<(&'static str, Template)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextKind {
    Guide,
    Discrepancies,
    Changelog,
}

impl TextKind {
    /// The name of its template and of its page.
    pub fn name(self) -> &'static str {
        match self {
            Self::Guide => "guide",
            Self::Discrepancies => "discrepancies",
            Self::Changelog => "changelog",
        }
    }

    fn output(self) -> Output {
        match self {
            Self::Guide => Output::Guides,
            Self::Discrepancies => Output::Discrepancies,
            Self::Changelog => Output::Changelog,
        }
    }
}

impl<'a> Publication<'a> {
    /// Writes the guides, the reports and the site, as far as they are wanted.
    pub fn write(build: &Build<'a>) -> Result<(), Diagnostic> {
        let texts = texts(build)?;
        if texts.is_empty() {
            return Ok(());
        }

        let publication = Self::new(build, texts)?;
        for text in &publication.texts {
            if build.outputs.contains(&text.kind.output()) {
                publication.write_files(text, build)?;
            }
        }
        if build.outputs.contains(&Output::Site) {
            crate::site::write(build, &publication)?;
        }
        Ok(())
    }

    fn new(build: &Build<'a>, texts: Vec<Text>) -> Result<Self, Diagnostic> {
        let outline = Outline::new(build.input);
        let editions = editions(build, &outline)?;

        let labels = size::Labels::new(&outline, &editions);
        let tables = pages("tables", build, &outline, size::in_table);
        let sources = pages("sources", build, &outline, |chapter, entity| {
            size::with_evidence(chapter, entity, &labels)
        });

        Ok(Self {
            input: build.input,
            audit: Audit::new(build.input, &outline),
            parts: Parts::read(build.templates)?,
            namesakes: namesakes(&outline),
            outline,
            editions,
            tables,
            sources,
            texts,
        })
    }

    /// A guide stands in every locale. A report is for maintainers, and stands in the first.
    fn write_files(&self, text: &Text, build: &Build) -> Result<(), Diagnostic> {
        let write = |path: &str, edition| {
            build
                .sink
                .write_text(path, &self.render(text, edition, Medium::File)?)
        };
        match text.kind {
            TextKind::Discrepancies => write("discrepancies.md", &self.editions[0]),
            TextKind::Changelog => write("CHANGELOG.md", &self.editions[0]),
            TextKind::Guide => crate::each(&self.editions, |edition| {
                write(&format!("guide.{}.md", edition.language.code), edition)
            }),
        }
    }

    /// The Markdown of a text.
    pub fn render(
        &self,
        text: &Text,
        edition: &Edition,
        medium: Medium,
    ) -> Result<String, Diagnostic> {
        // A project's template that knows nothing of the site reads the same there as in its file.
        let medium = if text.template.mentions("on_site") {
            medium
        } else {
            Medium::File
        };
        let view = View::new(self, edition, medium);

        let mut context = view.context();
        let (key, subject) = match text.kind {
            TextKind::Guide => ("collections", view.collections(&text.template)),
            TextKind::Discrepancies => ("discrepancies", view.discrepancies()),
            TextKind::Changelog => ("changelog", view.changelog()),
        };
        context.data_mut()[key] = subject;
        view.complete(&mut context, &text.template);

        // Each section is handed on as text, since a partial would copy the whole context.
        let mut sections = Vec::new();
        for (name, template) in &text.sections {
            view.complete(&mut context, template);
            let section = template.render(&context)?.trim().to_owned();
            context.data_mut()[name] = section.as_str().into();
            sections.push(section);
        }
        context.data_mut()["sections"] = sections.into();

        text.template.render(&context)
    }
}

/// Cuts the pages of one kind by the `bytes` of each entity.
fn pages(
    name: &'static str,
    build: &Build,
    outline: &Outline,
    bytes: impl Fn(&Chapter, &Entity) -> usize,
) -> Pages {
    // A project's template that has no way to other pages gets everything on one.
    let template = build.templates.text(&format!("site/{name}.html.hbs"));
    if build.outputs.contains(&Output::Site) && template.is_ok_and(|text| text.contains("pager")) {
        Pages::fill(name, outline, bytes)
    } else {
        Pages::single(name, outline)
    }
}

fn texts(build: &Build) -> Result<Vec<Text>, Diagnostic> {
    let compile = |name: &str| build.templates.compile(&format!("{name}.md.hbs"));

    let mut texts = Vec::new();
    for kind in [
        TextKind::Guide,
        TextKind::Discrepancies,
        TextKind::Changelog,
    ] {
        if !build.outputs.contains(&kind.output()) && !build.outputs.contains(&Output::Site) {
            continue;
        }

        let mut sections = Vec::new();
        if kind == TextKind::Guide {
            for name in build.input.extensions.iter().flat_map(|one| &one.sections) {
                sections.push((*name, compile(name)?));
            }
        }
        texts.push(Text {
            kind,
            template: compile(kind.name())?,
            sections,
        });
    }
    Ok(texts)
}

fn editions<'a>(build: &Build<'a>, outline: &Outline<'a>) -> Result<Vec<Edition<'a>>, Diagnostic> {
    let Build {
        input, templates, ..
    } = *build;
    let folders = input
        .extensions
        .iter()
        .flat_map(|extension| &extension.wording);
    let folders: Vec<&str> = folders.copied().collect();
    let english = Wording::read(templates, &folders, ENGLISH)?;

    let mut captions: Vec<Vec<&Caption>> = vec![Vec::new(); outline.chapters.len()];
    for caption in input.captions {
        if let Some(chapter) = outline.chapters.get(caption.collection.as_str()) {
            captions[chapter.index].push(caption);
        }
    }

    let mut locales: IndexSet<&str> = input.schema.locales.iter().map(String::as_str).collect();
    if locales.is_empty() {
        locales.insert(ENGLISH);
    }

    let edition = |locale: &str| {
        let language = Language::read(locale, &english, templates, &folders)?;
        let mut namings: Vec<Naming> = outline
            .chapters
            .values()
            .map(|chapter| Naming::new(input, chapter, &language, &captions[chapter.index]))
            .collect();
        tell_titles_apart(&mut namings);
        Ok(Edition { language, namings })
    };
    let editions: Vec<_> = Vec::from_iter(locales)
        .into_par_iter()
        .map(edition)
        .collect();
    editions.into_iter().collect()
}

fn namesakes(outline: &Outline) -> HashMap<String, Vec<usize>> {
    if outline.chapters.len() == 1 {
        return HashMap::new();
    }

    let mut chapters_of: HashMap<&str, Vec<usize>> = HashMap::new();
    for chapter in outline.chapters.values() {
        for entity in &chapter.entities {
            chapters_of
                .entry(&entity.key)
                .or_default()
                .push(chapter.index);
        }
    }

    let shared = chapters_of
        .into_iter()
        .filter(|(_, chapters)| chapters.len() > 1);
    shared
        .map(|(key, chapters)| (key.to_owned(), chapters))
        .collect()
}
