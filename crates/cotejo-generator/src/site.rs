//! The static site. Every link in it is relative, so it works from a file and under any path.

use cotejo_model::Diagnostic;
use handlebars::Context;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use serde_json::{Value as Json, json};

use crate::engine::Engine;
use crate::{Input, Templates};

/// Each page's name, its file, and its template.
const PAGES: [(&str, &str, &str); 6] = [
    ("guide", "index", "article"),
    ("calculator", "calculator", "calculator"),
    ("tables", "tables", "tables"),
    ("sources", "sources", "sources"),
    ("discrepancies", "discrepancies", "article"),
    ("changelog", "changelog", "article"),
];

/// The calculator's page and script exist only when the extra context has data for them.
fn is_wanted(name: &str, extra: &Json) -> bool {
    !name.contains("calculator") || !extra["calculator"].is_null()
}

/// One locale's pages, and with the first locale the front page.
pub(crate) fn pages(
    html: &Engine,
    mut context: Context,
    locale: &str,
    is_first: bool,
) -> Result<Vec<(String, String)>, Diagnostic> {
    let pages: Vec<_> = PAGES
        .into_iter()
        .filter(|(name, ..)| is_wanted(name, &context.data()["extra"]))
        .collect();
    let mut files = Vec::new();
    for &(name, file, template) in &pages {
        let data = context.data_mut();
        let titles = &data["t"]["pages"];
        let menu = pages.iter().map(|(other, file, _)| {
            json!({ "file": format!("{file}.html"), "title": titles[other], "current": *other == name })
        });
        let page = json!({ "file": format!("{file}.html"), "title": titles[name], "menu": menu.collect::<Vec<_>>() });
        (data["page"], data["article"]) = (page, data["articles"][name].take());
        context.data_mut()["content"] = html
            .render(&format!("site/{template}.html.hbs"), &context)?
            .into();
        files.push((
            format!("site/{locale}/{file}.html"),
            html.render("site/layout.html.hbs", &context)?,
        ));
    }
    if is_first {
        files.push((
            "site/index.html".into(),
            html.render("site/index.html.hbs", &context)?,
        ));
    }
    Ok(files)
}

/// The files under `templates/site/` that are not templates.
pub(crate) fn assets(input: Input, templates: &Templates) -> Vec<(String, String)> {
    let assets = templates.iter().filter(|(path, _)| {
        path.starts_with("site/") && !path.ends_with(".hbs") && is_wanted(path, input.extra)
    });
    assets
        .map(|(path, asset)| (path.clone(), asset.text().into()))
        .collect()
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
