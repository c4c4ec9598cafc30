//! Handlebars, with the helpers and the limits that every template has.

use std::collections::HashSet;

use cotejo_model::{Code, Diagnostic, Document, Location, limits};
use handlebars::{
    Context, Handlebars, Helper, HelperResult, JsonRender, Output, RenderContext,
    RenderErrorReason, handlebars_helper,
};
use serde_json::Value as Json;

use crate::escape::Syntax;
use crate::slots::{Piece, pieces};

const MOST_BLOCKS: usize = 32;

/// A compiled template. Each has a registry of its own, since escaping belongs to a registry.
pub(crate) struct Template {
    name: String,
    registry: Handlebars<'static>,
    /// Every word inside its tags.
    words: HashSet<String>,
    is_own: bool,
}

impl Template {
    /// Compiles the text of the file `name` under `templates/`.
    pub fn new(name: &str, text: &str, syntax: Syntax) -> Result<Self, Diagnostic> {
        check_depth(name, text)?;

        let mut registry = Handlebars::new();
        registry.set_strict_mode(true);
        registry.register_escape_fn(move |text| syntax.escape(text));
        registry.register_helper("say", Box::new(say));
        registry.register_helper("linked", Box::new(linked));
        registry.register_helper("json", Box::new(json));
        registry.register_helper("pascal", Box::new(pascal));
        registry
            .register_template_string(name, text)
            .map_err(|error| refusal(name, error.pos(), error.reason()))?;

        Ok(Self {
            name: name.into(),
            registry,
            words: words_in_tags(text),
            is_own: false,
        })
    }

    /// Marks it as a file of the project.
    pub fn owned(self) -> Self {
        Self {
            is_own: true,
            ..self
        }
    }

    pub fn is_own(&self) -> bool {
        self.is_own
    }

    /// Whether it may use this key of the context. What it does not name need not be made.
    pub fn mentions(&self, key: &str) -> bool {
        self.words.contains(key)
    }

    pub fn render(&self, context: &Context) -> Result<String, Diagnostic> {
        let rendered = self.registry.render_with_context(&self.name, context);
        rendered.map_err(|error| {
            let position = error.line_no.zip(error.column_no);
            refusal(&self.name, position, error.reason())
        })
    }
}

fn words_in_tags(text: &str) -> HashSet<String> {
    let tags = text
        .split("{{")
        .skip(1)
        .filter_map(|tag| Some(tag.split_once("}}")?.0));
    let words = tags.flat_map(|tag| tag.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(Into::into).collect()
}

/// Rendering recurses into blocks and partials, and has no limit of its own.
fn check_depth(name: &str, text: &str) -> Result<(), Diagnostic> {
    let mut depth = 0_usize;
    for (at, _) in text.match_indices("{{") {
        let tag =
            text[at..].trim_start_matches(|c: char| c == '{' || c == '~' || c.is_whitespace());
        if tag.starts_with('>') || tag.starts_with("#>") {
            let position = Document::new(name, text).position(at);
            return Err(refusal(name, Some(position), "partials are not supported"));
        }

        if tag.starts_with('#') {
            depth += 1;
        } else if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        }
        if depth > MOST_BLOCKS {
            let path = format!("templates/{name}");
            return Err(limits::exceeded(&path, MOST_BLOCKS, "nested blocks"));
        }
    }
    Ok(())
}

fn refusal(
    template: &str,
    position: Option<(usize, usize)>,
    reason: impl std::fmt::Display,
) -> Diagnostic {
    let path = format!("templates/{template}");
    let (line, column) = position.unwrap_or((1, 1));
    let location = Location {
        line,
        column,
        ..Location::file(&path)
    };

    Diagnostic::error(Code::Template, format!("{path} does not render: {reason}"))
        .at(location)
        .help("mend the template; without it, a built-in one of that name is used")
}

/// `{{say "a.b" n=…}}` writes the locale's wording `a.b`. Each `{n}` in it is an argument, or else
/// a key of the optional second parameter. Wording may hold markup; arguments are escaped.
fn say(
    helper: &Helper,
    registry: &Handlebars,
    context: &Context,
    _: &mut RenderContext,
    out: &mut dyn Output,
) -> HelperResult {
    let key = helper.param(0).and_then(|key| key.value().as_str());
    let key = key.unwrap_or_default();
    let all = &context.data()["t"];
    let Some(wording) = key
        .split('.')
        .fold(all, |group, part| &group[part])
        .as_str()
    else {
        let reason = format!("the locale has no wording `{key}`");
        return Err(RenderErrorReason::Other(reason).into());
    };

    for piece in pieces(wording) {
        match piece {
            Piece::Words(words) => out.write(words)?,
            Piece::Slot(slot) => {
                let named = helper.hash_get(slot).map(|argument| argument.value());
                let Some(argument) = named.or_else(|| helper.param(1)?.value().get(slot)) else {
                    let reason = format!("the wording `{key}` has an unknown slot `{{{slot}}}`");
                    return Err(RenderErrorReason::Other(reason).into());
                };
                write_argument(argument, registry, out)?;
            }
        }
    }
    Ok(())
}

/// `{{linked this}}` writes an object's `name`, as a Markdown link if it has a `link`.
fn linked(
    helper: &Helper,
    registry: &Handlebars,
    _: &Context,
    _: &mut RenderContext,
    out: &mut dyn Output,
) -> HelperResult {
    let entity = helper.param(0);
    let entity = entity.ok_or(RenderErrorReason::ParamNotFoundForIndex("linked", 0))?;
    write_argument(entity.value(), registry, out)
}

/// Writes a text, an entity or a list of them.
fn write_argument(argument: &Json, registry: &Handlebars, out: &mut dyn Output) -> HelperResult {
    let escape = registry.get_escape_fn();
    match argument {
        Json::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                if index > 0 {
                    out.write(", ")?;
                }
                write_argument(item, registry, out)?;
            }
        }
        Json::Object(_) => {
            let name = escape(&argument["name"].render());
            match argument["link"].as_str() {
                Some(link) => out.write(&format!("[{name}]({link})"))?,
                None => out.write(&name)?,
            }
        }
        _ => out.write(&escape(&argument.render()))?,
    }
    Ok(())
}

/// `{{json x}}` writes a value as JSON, which is also a literal of JavaScript and YAML.
fn json(
    helper: &Helper,
    _: &Handlebars,
    _: &Context,
    _: &mut RenderContext,
    out: &mut dyn Output,
) -> HelperResult {
    let value = helper.param(0).filter(|value| !value.is_value_missing());
    let value = value.ok_or(RenderErrorReason::ParamNotFoundForIndex("json", 0))?;

    // With no `<`, the text cannot end a script element that it stands in.
    let literal = value.value().to_string().replace('<', "\\u003c");
    Ok(out.write(&literal)?)
}

// `{{pascal "parcel class"}}` gives `ParcelClass`.
handlebars_helper!(pascal: |text: str| {
    let mut name = String::new();
    for word in cotejo_model::text::snake(text).split('_') {
        let (first, rest) = word.split_at_checked(1).unwrap_or_default();
        name += &first.to_ascii_uppercase();
        name += rest;
    }
    name
});

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn render(text: &str, syntax: Syntax) -> Result<String, Diagnostic> {
        let context = json!({
            "t": { "list": "**All:** {names}." },
            "names": ["a*b", { "name": "c", "link": "sources.html#c" }],
        });
        Template::new("a.hbs", text, syntax)?.render(&context.into())
    }

    #[test]
    fn wording_keeps_its_markup_and_arguments_are_escaped() {
        let text = render(r#"{{say "list" names=names}}"#, Syntax::Markdown).unwrap();
        assert_eq!(text, r"**All:** a\*b, [c](sources.html#c).");
    }

    #[test]
    fn code_gets_literals_and_type_names() {
        let text = render(
            r#"{{pascal "parcel class"}} {{json names.[0]}}"#,
            Syntax::Code,
        );
        assert_eq!(text.unwrap(), r#"ParcelClass "a*b""#);
    }

    #[test]
    fn faults_are_refused_at_their_line() {
        for fault in [
            "{{nmaes}}",
            "{{json nmaes}}",
            r#"{{say "list"}}"#,
            "{{> other}}",
        ] {
            let refusal = render(&format!("\n{fault}"), Syntax::Html).unwrap_err();
            assert_eq!(
                (refusal.code, refusal.locations[0].line),
                (Code::Template, 2),
                "{fault}"
            );
        }
    }
}
