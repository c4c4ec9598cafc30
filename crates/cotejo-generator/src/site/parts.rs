//! `site/parts.yaml`: the markup of rows and cells. A large catalog has millions of them, which is
//! too many for Handlebars, so they are plain texts with `{slots}`.

use std::collections::BTreeMap;

use cotejo_model::text::suggest;
use cotejo_model::{Code, Diagnostic, Document, yaml};

use crate::Templates;
use crate::escape::push_html;
use crate::slots::{Piece, pieces};

const FILE: &str = "site/parts.yaml";

/// A piece of markup with `N` slots.
pub(crate) struct Part<const N: usize>(Vec<Step>);

enum Step {
    Markup(String),
    Slot(usize),
}

/// What goes into a slot.
#[derive(Clone, Copy)]
pub(crate) enum Fill<'a> {
    /// It is escaped.
    Text(&'a str),
    /// Other parts or wording, which are markup already.
    Markup(&'a str),
}

impl<const N: usize> Part<N> {
    pub fn write(&self, html: &mut String, fills: [Fill; N]) {
        for step in &self.0 {
            match step {
                Step::Markup(markup) => html.push_str(markup),
                Step::Slot(index) => match fills[*index] {
                    Fill::Text(text) => push_html(html, text),
                    Fill::Markup(markup) => html.push_str(markup),
                },
            }
        }
    }

    pub fn fill(&self, fills: [Fill; N]) -> String {
        let mut html = String::new();
        self.write(&mut html, fills);
        html
    }
}

/// Declares each part with its slots, in the order in which they are filled.
macro_rules! parts {
    ($($name:ident: [$($slot:literal),*],)*) => {
        /// The file says what each part is for.
        pub(crate) struct Parts {
            $(pub $name: Part<{ <[&str]>::len(&[$($slot),*]) }>,)*
        }

        impl Parts {
            pub fn read(templates: &Templates) -> Result<Self, Diagnostic> {
                let texts = Texts::read(templates, &[$(stringify!($name)),*])?;
                Ok(Self {
                    $($name: texts.part(stringify!($name), [$($slot),*])?,)*
                })
            }
        }
    };
}

parts! {
    tag: ["text"],
    link: ["address", "text"],
    table_start: [],
    table_head: [],
    table_label: [],
    table_figure_label: [],
    table_body: [],
    table_row: [],
    table_cell: [],
    table_figure: [],
    table_end: [],
    row: ["search", "link", "name", "tag", "cells"],
    number: ["text"],
    sorted: ["sort", "text"],
    text: ["text"],
    long_text: ["text"],
    absent: ["text"],
    ticked: ["text"],
    unticked: ["text"],
    entity: ["anchor", "search", "name", "tag", "facts", "evidence", "notes", "history"],
    evidence: ["head", "rows"],
    head: ["text"],
    source_head: ["path", "date"],
    evidence_row: ["keys", "label", "cells"],
    keys: ["span", "text"],
    value: ["text"],
    rule: ["text"],
    printed: ["text", "tag"],
    note: ["label", "locale", "text"],
    long_note: ["id", "label", "locale", "text"],
    note_again: ["id", "label", "locale", "text"],
    history: ["title", "events"],
    event: ["link", "version", "text"],
}

/// The built-in file, and the project's over it.
struct Texts {
    by_name: BTreeMap<String, String>,
    own: yaml::Places,
}

impl Texts {
    fn read(templates: &Templates, names: &[&str]) -> Result<Self, Diagnostic> {
        let own = templates.own.get(FILE).cloned();
        let own = own.unwrap_or_else(|| Document::new(FILE, ""));
        let replaced: BTreeMap<String, String> = yaml::read(&own)?;

        let mut texts = Self {
            by_name: yaml::read_own(templates.built_in.get(FILE).unwrap_or(&"")),
            own: yaml::Places::new(own),
        };
        if let Some(name) = replaced.keys().find(|name| !names.contains(&name.as_str())) {
            let help = suggest(
                name,
                names.iter().copied(),
                "the built-in file has every part",
            );
            return Err(texts.refuse(name, "is not a part").help(help));
        }

        texts.by_name.extend(replaced);
        Ok(texts)
    }

    fn part<const N: usize>(&self, name: &str, slots: [&str; N]) -> Result<Part<N>, Diagnostic> {
        let text = self
            .by_name
            .get(name)
            .ok_or_else(|| self.refuse(name, "is missing"))?;

        let mut steps = Vec::new();
        for piece in pieces(text) {
            match piece {
                Piece::Words("") => {}
                Piece::Words(markup) => steps.push(Step::Markup(markup.into())),
                Piece::Slot(slot) => {
                    let Some(index) = slots.iter().position(|known| *known == slot) else {
                        let refusal = self.refuse(name, &format!("has no slot `{{{slot}}}`"));
                        return Err(refusal.help(format!("its slots are: {}", slots.join(", "))));
                    };
                    steps.push(Step::Slot(index));
                }
            }
        }
        Ok(Part(steps))
    }

    fn refuse(&self, name: &str, problem: &str) -> Diagnostic {
        Diagnostic::error(
            Code::Template,
            format!("templates/{FILE}: `{name}` {problem}"),
        )
        .at(self.own.at(name).key())
    }
}
