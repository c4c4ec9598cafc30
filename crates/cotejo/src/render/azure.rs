//! What Azure's provisioned throughput adds to a catalog's outputs.

use cotejo_generator::{Extension, Remarks};
use cotejo_model::Exact;
use cotejo_reconcile::{Compiled, Rules};
use serde_json::json;

/// Recomputes the pages' worked examples, and adds the sizing guide and the calculator.
pub(super) fn extend(rules: &Rules, compiled: &Compiled) -> Extension {
    let release = &compiled.release;
    let mut extension = Extension::default();

    let mut mismatches = Vec::new();
    for page in &compiled.pages {
        let source = &page.source.path;
        let found =
            cotejo_ptu::check_examples(release, source, &page.document, &page.page, &rules.lexicon);
        if found.is_empty() {
            continue;
        }

        let items = found.iter().map(|mismatch| {
            json!({
                "context": mismatch.context,
                "printed": mismatch.printed,
                "expected": Exact(mismatch.expected),
            })
        });
        extension.remarks.push(Remarks {
            source: source.clone(),
            heading: "discrepancies.examples",
            wording: "discrepancies.mismatch",
            items: items.collect(),
        });
        mismatches.extend(found);
    }

    // A project's templates may ask for these keys in any catalog.
    if let serde_json::Value::Object(context) = cotejo_ptu::reference(release, &mismatches) {
        extension.context = context;
    }
    if !extension.context["ptu"].is_null() {
        extension.sections = vec!["sizing"];
        extension.pages = vec!["calculator"];
        extension.assets = vec!["calculator.js", "calculator.css"];
        extension.wording = vec!["ptu"];
    }
    if rules.schema.name == "azure-foundry-ptu" {
        extension.wording.push("azure");
    }

    extension.diagnostics = mismatches
        .into_iter()
        .map(|found| found.diagnostic)
        .collect();
    extension
}
