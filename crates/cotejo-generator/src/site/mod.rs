//! The static site. Every link in it is relative, so it works from a file and under any path.

mod article;
mod feed;
mod pager;
mod parts;

use cotejo_model::Diagnostic;
use handlebars::Context;
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use self::article::Article;
pub(crate) use self::article::version_anchor;
pub(crate) use self::parts::{Fill, Parts};
use crate::engine::Template;
use crate::outline::Pages;
use crate::publication::{Edition, Publication, TextKind};
use crate::view::{Medium, View};
use crate::{Build, Output};

const ASSETS: [&str; 4] = ["style.css", "site.js", "tables.js", "icon.svg"];

/// The templates that all languages share.
struct Site<'a> {
    build: &'a Build<'a>,
    publication: &'a Publication<'a>,
    layout: Template,
    article: Template,
    feed: Template,
    tables: Template,
    sources: Template,
    /// The domains' pages, each after its name.
    others: Vec<(&'static str, Template)>,
}

/// One file of a language's folder.
struct Page<'a> {
    /// The entry of the menu that it belongs to.
    name: &'a str,
    file: String,
    template: &'a Template,
}

pub(crate) fn write(build: &Build, publication: &Publication) -> Result<(), Diagnostic> {
    let compile = |name: &str| build.templates.compile(&format!("site/{name}.hbs"));
    let extensions = build.input.extensions.iter();

    let mut others = Vec::new();
    for name in extensions.clone().flat_map(|extension| &extension.pages) {
        others.push((*name, compile(&format!("{name}.html"))?));
    }
    let site = Site {
        build,
        publication,
        layout: compile("layout.html")?,
        article: compile("article.html")?,
        feed: compile("feed.xml")?,
        tables: compile("tables.html")?,
        sources: compile("sources.html")?,
        others,
    };

    let assets = extensions.flat_map(|extension| &extension.assets);
    for asset in ASSETS.iter().chain(assets) {
        site.write_shared(asset)?;
    }
    site.write_shared("index.html.hbs")?;

    if pager::is_needed(publication) {
        let context = json!({ "names": pager::names(publication) });
        let names = compile("names.js")?.render(&context.into())?;
        build.sink.write_text("site/names.js", &names)?;
    }

    crate::each(&publication.editions, |edition| {
        site.write_articles(edition)?;
        site.write_pages(edition, &publication.tables, &site.tables)?;
        site.write_pages(edition, &publication.sources, &site.sources)
    })
}

impl Site<'_> {
    /// What every page sees, and whatever more a project's own among these templates ask for.
    fn context(&self, edition: &Edition, templates: &[&Template]) -> Context {
        let view = View::new(self.publication, edition, Medium::Page);
        let mut context = view.context();
        for template in templates {
            view.complete(&mut context, template);
        }

        let mut downloads = Vec::new();
        if self.build.outputs.contains(&Output::Json) {
            downloads.extend(["catalog.json", "catalog.schema.json"]);
        }
        if self.build.outputs.contains(&Output::Rust) {
            downloads.push("catalog.rs");
        }
        context.data_mut()["downloads"] = downloads.into();
        context
    }

    /// A file that all languages share: a copy, or what a template makes in the first language.
    fn write_shared(&self, name: &str) -> Result<(), Diagnostic> {
        let Build {
            templates, sink, ..
        } = self.build;
        let path = format!("site/{name}");
        let Some(made) = path.strip_suffix(".hbs") else {
            return sink.write_text(&path, templates.text(&path)?);
        };

        let template = templates.compile(&path)?;
        let context = self.context(&self.publication.editions[0], &[&template]);
        sink.write_text(made, &template.render(&context)?)
    }

    /// The pages that come from Markdown, the domains' pages, and the feed.
    fn write_articles(&self, edition: &Edition) -> Result<(), Diagnostic> {
        let mut templates = vec![&self.layout, &self.article, &self.feed];
        templates.extend(self.others.iter().map(|(_, template)| template));
        let mut context = self.context(edition, &templates);

        for (name, template) in &self.others {
            let page = Page {
                name,
                file: file_of(name),
                template,
            };
            self.write_page(edition, &page, &mut context)?;
        }

        for text in &self.publication.texts {
            let markdown = self.publication.render(text, edition, Medium::Page)?;
            let article = Article::new(&markdown, &self.publication.parts);
            context.data_mut()["article"] = article.context();

            let name = text.kind.name();
            let page = Page {
                name,
                file: file_of(name),
                template: &self.article,
            };
            self.write_page(edition, &page, &mut context)?;

            if text.kind == TextKind::Changelog {
                let locale = &edition.language.code;
                context.data_mut()["feed"] =
                    feed::context(self.build.input, &edition.language, &article);
                let path = format!("site/{locale}/feed.xml");
                self.build
                    .sink
                    .write_text(&path, &self.feed.render(&context)?)?;
            }
        }
        Ok(())
    }

    /// The tables or the entities. Only one page's rows are in memory on each thread.
    fn write_pages(
        &self,
        edition: &Edition,
        pages: &Pages,
        template: &Template,
    ) -> Result<(), Diagnostic> {
        let shared = self.context(edition, &[&self.layout, template]);
        let write = |context: &mut Context, number| {
            let view = View::new(self.publication, edition, Medium::Page);
            let slices = pages.slices[pages.on(number)].iter();
            let collections = slices.map(|slice| view.collection(slice, template));
            context.data_mut()["collections"] = collections.collect();
            context.data_mut()["pager"] = pager::context(&view, pages, number);

            let page = Page {
                name: pages.name,
                file: pages.file(number),
                template,
            };
            self.write_page(edition, &page, context)
        };

        let numbers = (0..pages.count()).into_par_iter();
        let results: Vec<_> = numbers.map_init(|| shared.clone(), write).collect();
        results.into_iter().collect()
    }

    fn write_page(
        &self,
        edition: &Edition,
        page: &Page,
        context: &mut Context,
    ) -> Result<(), Diagnostic> {
        let title = |name| edition.language.word(&["pages", name]);
        let names = ["guide"]
            .into_iter()
            .chain(self.others.iter().map(|(name, _)| *name))
            .chain(["tables", "sources", "discrepancies", "changelog"]);
        let menu = names.map(|name| {
            json!({ "file": file_of(name), "title": title(name), "current": name == page.name })
        });
        context.data_mut()["page"] = json!({
            "file": page.file,
            "title": title(page.name),
            "menu": menu.collect::<Json>(),
        });
        context.data_mut()["content"] = page.template.render(context)?.into();

        let path = format!("site/{}/{}", edition.language.code, page.file);
        self.build
            .sink
            .write_text(&path, &self.layout.render(context)?)
    }
}

fn file_of(page: &str) -> String {
    match page {
        "guide" => "index.html".into(),
        _ => format!("{page}.html"),
    }
}
