//! Handlebars, set up once for each type of output, since escaping belongs to a registry.

use cotejo_model::{Code, Diagnostic, Document, Location, limits};
use handlebars::{
    Context, Handlebars, Helper, HelperResult, JsonRender, Output, RenderContext, RenderErrorReason,
};

use crate::Templates;

const MOST_BLOCKS: usize = 32;

/// The templates of one type of output.
pub(crate) struct Engine(Handlebars<'static>);

impl Engine {
    /// Compiles the templates whose names end in `suffix`.
    pub fn new(
        templates: &Templates,
        suffix: &str,
        escape: fn(&str) -> String,
    ) -> Result<Self, Diagnostic> {
        let mut registry = Handlebars::new();
        registry.set_strict_mode(true);
        registry.register_escape_fn(escape);
        registry.register_helper("say", Box::new(say));
        for (name, template) in templates.iter().filter(|(name, _)| name.ends_with(suffix)) {
            check_depth(name, template)?;
            registry
                .register_template_string(name, template.text())
                .map_err(|error| refusal(name, error.pos(), error.reason()))?;
        }
        Ok(Self(registry))
    }

    pub fn render(&self, name: &str, context: &Context) -> Result<String, Diagnostic> {
        self.0.render_with_context(name, context).map_err(|error| {
            refusal(
                error.template_name.as_deref().unwrap_or(name),
                error.line_no.zip(error.column_no),
                error.reason(),
            )
        })
    }
}

/// Rendering recurses into blocks and partials, and has no limit of its own.
fn check_depth(name: &str, template: &Document) -> Result<(), Diagnostic> {
    let mut depth = 0_usize;
    for (at, _) in template.text().match_indices("{{") {
        let tag = template.text()[at..].trim_start_matches(['{', '~', ' ']);
        depth = if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(tag.starts_with('#'))
        };
        if tag.starts_with('>') || tag.starts_with("#>") {
            return Err(refusal(
                name,
                Some(template.position(at)),
                "partials are not supported",
            ));
        }
        if depth > MOST_BLOCKS {
            return Err(limits::exceeded(
                &template.path,
                MOST_BLOCKS,
                "nested blocks",
            ));
        }
    }
    Ok(())
}

fn refusal(
    template: &str,
    position: Option<(usize, usize)>,
    reason: impl std::fmt::Display,
) -> Diagnostic {
    let (path, (line, column)) = (format!("templates/{template}"), position.unwrap_or((1, 1)));
    Diagnostic::error(Code::Template, format!("{path} does not render: {reason}"))
        .at(Location {
            line,
            column,
            ..Location::file(&path)
        })
        .help("mend the template, or delete it to use the built-in one")
}

/// `{{say "a.b" n=…}}` writes the locale's wording `a.b`. Each `{n}` in it is an argument, or else a key of the
/// optional second parameter. Wording may hold markup; arguments are escaped.
fn say(
    helper: &Helper,
    registry: &Handlebars,
    context: &Context,
    _: &mut RenderContext,
    out: &mut dyn Output,
) -> HelperResult {
    let key = helper
        .param(0)
        .and_then(|key| key.value().as_str())
        .unwrap_or_default();
    let wording = key
        .split('.')
        .fold(&context.data()["t"], |wording, part| &wording[part])
        .as_str();
    let mut rest = wording
        .ok_or_else(|| RenderErrorReason::Other(format!("the locale has no wording `{key}`")))?;
    while let Some((words, (slot, after))) = rest
        .split_once('{')
        .and_then(|(words, open)| Some((words, open.split_once('}')?)))
    {
        let argument = helper
            .hash_get(slot)
            .map(|argument| argument.value())
            .or_else(|| helper.param(1)?.value().get(slot));
        let argument = argument.ok_or_else(|| {
            RenderErrorReason::Other(format!(
                "the wording `{key}` has an unknown slot `{{{slot}}}`"
            ))
        })?;
        let text = argument.as_array().map_or_else(
            || argument.render(),
            |items| {
                items
                    .iter()
                    .map(JsonRender::render)
                    .collect::<Vec<_>>()
                    .join(", ")
            },
        );
        out.write(words)?;
        out.write(&registry.get_escape_fn()(&text))?;
        rest = after;
    }
    Ok(out.write(rest)?)
}
