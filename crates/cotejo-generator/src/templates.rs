//! The files under `templates/`: those of the program, and those of the project.

use std::collections::BTreeMap;

use cotejo_model::text::suggest;
use cotejo_model::{Code, Diagnostic, Document};

use crate::Output;
use crate::engine::Template;
use crate::escape::Syntax;

/// Templates, assets and wording, by their path under `templates/`.
#[derive(Clone, Debug, Default)]
pub struct Templates {
    /// The files that the program carries.
    pub built_in: BTreeMap<String, &'static str>,
    /// The project's files. Each replaces the built-in one of its name.
    pub own: BTreeMap<String, Document>,
}

impl Templates {
    /// The text of a file.
    pub(crate) fn text(&self, name: &str) -> Result<&str, Diagnostic> {
        if let Some(own) = self.own.get(name) {
            return Ok(own.text());
        }

        self.built_in.get(name).copied().ok_or_else(|| {
            Diagnostic::error(Code::Template, format!("templates/{name} does not exist"))
        })
    }

    /// Compiles a template. Its name says how to escape: `guide.md.hbs` makes Markdown.
    pub(crate) fn compile(&self, name: &str) -> Result<Template, Diagnostic> {
        let made = name.trim_end_matches(".hbs");
        let template = Template::new(name, self.text(name)?, Syntax::of(made))?;
        if self.own.contains_key(name) {
            return Ok(template.owned());
        }
        Ok(template)
    }

    /// A warning for each of the project's files that nothing would use.
    pub fn unused(&self, outputs: &[Output]) -> Vec<Diagnostic> {
        let is_used = |name: &String| {
            let is_wording = name.starts_with("locales/") && name.ends_with(".yaml");
            let is_output = name
                .strip_suffix(".hbs")
                .is_some_and(|made| outputs.contains(&Output::Own(made.into())));
            self.built_in.contains_key(name) || is_wording || is_output
        };

        let mut warnings = Vec::new();
        for name in self.own.keys().filter(|name| !is_used(name)) {
            let otherwise = match name.strip_suffix(".hbs") {
                Some(made) => format!("to make generated/{made}, list `{made}` under `outputs`"),
                None => "give it the name of the template that it replaces".into(),
            };
            let mut help = suggest(name, self.built_in.keys().map(String::as_str), &otherwise);
            if help != otherwise {
                help = format!("{help} Or else, {otherwise}");
            }

            let message =
                format!("templates/{name} replaces no built-in template, so it is not used");
            warnings.push(Diagnostic::warning(Code::UnknownTemplate, message).help(help));
        }
        warnings
    }
}
