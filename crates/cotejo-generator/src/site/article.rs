//! A Markdown output as the body of a page.

use cotejo_model::Version;
use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use serde_json::{Value as Json, json};

use super::Parts;

/// What stands above the first heading of the second level, and the sections that these open.
pub(crate) struct Article {
    opening: String,
    pub sections: Vec<Section>,
}

pub(crate) struct Section {
    pub id: String,
    title: String,
    heading: String,
    /// The HTML below the heading.
    pub body: String,
}

/// The fragment identifier of a version's section in the changelog.
pub(crate) fn version_anchor(version: &Version) -> String {
    format!("v{version}")
}

impl Article {
    pub fn new(markdown: &str, parts: &Parts) -> Self {
        let events: Vec<Event> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
        let mut article = Self {
            opening: String::new(),
            sections: Vec::new(),
        };

        for events in events.chunk_by(|_, next| !opens_section(next)) {
            if opens_section(&events[0]) {
                let section = Section::new(events, article.sections.len(), parts);
                article.sections.push(section);
            } else {
                article.opening = html(events, parts);
            }
        }
        article
    }

    pub fn context(&self) -> Json {
        let mut html = self.opening.clone();
        for section in &self.sections {
            html += &section.heading;
            html += &section.body;
        }

        let sections = self.sections.iter();
        let entry = |section: &Section| json!({ "id": section.id, "title": section.title });
        json!({
            "html": html,
            "sections": sections.clone().map(|section| &section.title).collect::<Vec<_>>(),
            "contents": sections.map(entry).collect::<Json>(),
        })
    }
}

impl Section {
    fn new(events: &[Event], number: usize, parts: &Parts) -> Self {
        let end = events
            .iter()
            .position(|event| matches!(event, Event::End(TagEnd::Heading(_))));
        let (heading, body) = events.split_at(end.map_or(events.len(), |end| end + 1));

        let mut title = String::new();
        for event in heading {
            if let Event::Text(text) | Event::Code(text) = event {
                title += text;
            }
        }

        // Never by its words, so that a link holds when the language changes.
        let id = match title.split(' ').next().map(Version::parse) {
            Some(Ok(version)) => version_anchor(&version),
            _ => format!("section-{number}"),
        };
        let mut heading = heading.to_vec();
        if let Event::Start(Tag::Heading { id: slot, .. }) = &mut heading[0] {
            *slot = Some(id.clone().into());
        }

        Self {
            id,
            title,
            heading: html(&heading, parts),
            body: html(body, parts),
        }
    }
}

fn opens_section(event: &Event) -> bool {
    matches!(
        event,
        Event::Start(Tag::Heading {
            level: HeadingLevel::H2,
            ..
        })
    )
}

/// The library would give each cell of a table a style and an end tag, which doubles a report.
fn html(events: &[Event], parts: &Parts) -> String {
    let mut alignments: &[Alignment] = &[];
    let (mut column, mut is_in_head) = (0, false);

    let framed = events.iter().map(|event| {
        let part = match event {
            Event::Start(Tag::Table(columns)) => {
                (alignments, column, is_in_head) = (columns, 0, true);
                &parts.table_start
            }
            Event::Start(Tag::TableHead) => &parts.table_head,
            Event::End(TagEnd::TableHead) => &parts.table_body,
            Event::Start(Tag::TableRow) => {
                (column, is_in_head) = (0, false);
                &parts.table_row
            }
            Event::Start(Tag::TableCell) => {
                let is_figure = alignments.get(column) == Some(&Alignment::Right);
                column += 1;
                match (is_in_head, is_figure) {
                    (true, false) => &parts.table_label,
                    (true, true) => &parts.table_figure_label,
                    (false, false) => &parts.table_cell,
                    (false, true) => &parts.table_figure,
                }
            }
            Event::End(TagEnd::TableCell | TagEnd::TableRow) => return Event::Html("".into()),
            Event::End(TagEnd::Table) => &parts.table_end,
            _ => return event.clone(),
        };
        Event::Html(part.fill([]).into())
    });

    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, framed);
    html
}
