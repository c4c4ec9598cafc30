//! From a compiled catalog to its outputs in memory.

use cotejo_generator::{Files, Generator, Input, Templates};
use cotejo_model::text::suggest;
use cotejo_model::{Code, Diagnostic, Release, limits};
use cotejo_ptu::Mismatch;
use cotejo_reconcile::{Compiled, Rules, SourcePage};

use crate::files::Root;
use crate::{Project, embedded};

impl Project {
    /// Recomputes the pages' worked examples, and adds a warning for each that does not hold.
    pub(crate) fn check_examples(&self, compiled: &mut Compiled) -> Vec<Mismatch> {
        let check = |page: &SourcePage| {
            cotejo_ptu::check_examples(
                &compiled.release,
                &page.source.path,
                &page.document,
                &page.page,
                &self.rules.lexicon,
            )
        };
        let mismatches: Vec<Mismatch> = compiled.pages.iter().flat_map(check).collect();
        compiled.report(
            mismatches
                .iter()
                .map(|mismatch| mismatch.diagnostic.clone()),
        );
        mismatches
    }

    /// Renders every output of a sound catalog.
    pub(crate) fn render(
        &self,
        generator: &Generator,
        release: &Release,
        mismatches: &[Mismatch],
    ) -> Result<Files, Diagnostic> {
        let history = cotejo_reconcile::history(self.released().chain([&release.catalog]));
        let (
            Rules {
                schema, vocabulary, ..
            },
            extra,
        ) = (&self.rules, cotejo_ptu::reference(release, mismatches));
        generator.generate(Input {
            schema,
            vocabulary,
            release,
            history: &history,
            extra: &extra,
        })
    }
}

/// The built-in templates, each replaced by the project's own of that name; and a warning for each file that replaces none.
pub(crate) fn generator(root: &Root) -> Result<(Generator, Vec<Diagnostic>), Diagnostic> {
    let (templates, mut own, mut warnings) = (embedded::templates(), Templates::new(), Vec::new());
    for name in root.list("templates")? {
        let path = format!("templates/{name}");
        if templates.contains_key(&name)
            || (name.starts_with("locales/") && name.ends_with(".yaml"))
        {
            own.insert(name, root.read_text(&path, limits::CONFIG_BYTES)?);
        } else {
            let help = suggest(
                &name,
                templates.keys().map(String::as_str),
                "give it the name of the template that it replaces",
            );
            warnings.push(
                Diagnostic::warning(
                    Code::UnknownTemplate,
                    format!("{path} replaces no built-in template, so it is not used"),
                )
                .help(help),
            );
        }
    }
    Ok((Generator::new(templates, own)?, warnings))
}
