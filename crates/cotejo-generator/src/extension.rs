//! What a field of knowledge adds to the outputs of the catalogs that it recognizes.

use cotejo_model::Diagnostic;
use serde_json::{Map, Value as Json};

/// A domain's additions for one catalog. The generator knows them by nothing but this.
///
/// In `context` and in `remarks`, each number reaches the templates as text in the locale's
/// notation. An object with the strings `collection` and `key` stands for that record, and gains
/// its `name` in the reader's language and, on the site, the `link` to its entity.
#[derive(Clone, Debug, Default)]
pub struct Extension {
    /// What its checks found.
    pub diagnostics: Vec<Diagnostic>,
    /// The keys that it adds to `extra` in the templates' context.
    pub context: Map<String, Json>,
    /// Sections that open the guide. `NAME.md.hbs` makes each.
    pub sections: Vec<&'static str>,
    /// Pages of the site. `site/NAME.html.hbs` makes each, and the wording `pages.NAME` names it.
    pub pages: Vec<&'static str>,
    /// Files of `templates/site/` that its pages need. One that ends in `.hbs` is rendered once.
    pub assets: Vec<&'static str>,
    /// Folders of `templates/locales/` with its wording, in a file for each locale.
    pub wording: Vec<&'static str>,
    /// What it adds to the discrepancy report.
    pub remarks: Vec<Remarks>,
}

/// A list of faults of one kind in one source.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// The source's path in `sources.yaml`.
    pub source: String,
    /// The key of the wording above the list.
    pub heading: &'static str,
    /// The key of the wording of each item.
    pub wording: &'static str,
    /// For each item, an object with the slots of that wording.
    pub items: Vec<Json>,
}
