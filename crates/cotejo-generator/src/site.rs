//! The static site. Every link in it is relative, so it works from a file and under any path.

use cotejo_model::Diagnostic;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use serde_json::{Value as Json, json};

use crate::Build;
use crate::language::Language;

pub(crate) fn write(build: &Build) -> Result<(), Diagnostic> {
    let extensions = build.input.extensions.iter();
    let assets = extensions.flat_map(|extension| extension.assets.iter().copied());
    for asset in ["style.css", "tables.js", "icon.svg"]
        .into_iter()
        .chain(assets)
    {
        let path = format!("site/{asset}");
        build.sink.write_text(&path, build.templates.text(&path)?)?;
    }
    build
        .languages
        .iter()
        .try_for_each(|language| pages(build, language))
}

fn pages(build: &Build, language: &Language) -> Result<(), Diagnostic> {
    let render = |name: &str, context: &_| build.templates.compile(name)?.render(context);
    let mut context = build.context(language)?;
    let mut pages = vec![("guide", "index", "article")];
    for extension in build.input.extensions {
        pages.extend(extension.pages.iter().map(|&name| (name, name, name)));
    }
    pages.extend([
        ("tables", "tables", "tables"),
        ("sources", "sources", "sources"),
        ("discrepancies", "discrepancies", "article"),
        ("changelog", "changelog", "article"),
    ]);
    for &(name, file, template) in &pages {
        if template == "article" {
            context.data_mut()["article"] = article(&render(&format!("{name}.md.hbs"), &context)?);
        }
        let data = context.data_mut();
        let titles = &data["t"]["pages"];
        let menu = pages.iter().map(|(other, file, _)| {
            json!({ "file": format!("{file}.html"), "title": titles[other], "current": *other == name })
        });
        data["page"] = json!({ "file": format!("{file}.html"), "title": titles[name], "menu": menu.collect::<Vec<_>>() });
        context.data_mut()["content"] =
            render(&format!("site/{template}.html.hbs"), &context)?.into();
        let path = format!("site/{}/{file}.html", language.code);
        build
            .sink
            .write_text(&path, &render("site/layout.html.hbs", &context)?)?;
    }
    if language.code == build.languages[0].code {
        build
            .sink
            .write_text("site/index.html", &render("site/index.html.hbs", &context)?)?;
    }
    Ok(())
}

/// A Markdown output as HTML, with the list of its sections.
pub(crate) fn article(markdown: &str) -> Json {
    let (mut sections, mut in_heading): (Vec<String>, _) = (Vec::new(), false);
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).flat_map(|mut event| {
        let (mut before, mut after) = (None, None);
        match &mut event {
            Event::Start(Tag::Heading {
                level: HeadingLevel::H2,
                id,
                ..
            }) => {
                // By number, so that a link holds when the language changes.
                (*id, in_heading) = (Some(format!("section-{}", sections.len()).into()), true);
                sections.push(String::new());
            }
            Event::End(TagEnd::Heading(_)) => in_heading = false,
            Event::Text(text) if in_heading => sections
                .last_mut()
                .into_iter()
                .for_each(|title| title.push_str(text)),
            // A wide table scrolls, and a keyboard must be able to reach it.
            Event::Start(Tag::Table(_)) => {
                before = Some(Event::Html(
                    "<div class=\"scroll\" tabindex=\"0\">\n".into(),
                ))
            }
            Event::End(TagEnd::Table) => after = Some(Event::Html("</div>\n".into())),
            _ => {}
        }
        [before, Some(event), after].into_iter().flatten()
    });
    let mut html = String::with_capacity(4 * markdown.len());
    pulldown_cmark::html::push_html(&mut html, events);
    let mut article = json!({ "sections": sections });
    article["html"] = html.into();
    article
}
