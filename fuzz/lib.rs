//! What each fuzz target runs. Any panic, hang or broken invariant is a find.

use std::sync::LazyLock;

use cotejo_compare::draft::Draft;
use cotejo_compare::{Baseline, Comparer, Side};
use cotejo_model::{Catalog, Document, Release, Source};
use cotejo_parser::{Format, Page, Scope};
use cotejo_ptu::plan::Plan;
use cotejo_reconcile::{Curation, Inputs, Rules, SourcePage, compile};

const SCHEMA: &str = include_str!("../docs-src/catalog.yaml");
const VOCABULARY: &str = include_str!("../docs-src/vocabulary.yaml");

fn document(text: &str) -> Document {
    Document::new("input", text)
}

static RULES: LazyLock<Rules> =
    LazyLock::new(|| Rules::read(&document(SCHEMA), &document(VOCABULARY)).unwrap());
static CATALOG: LazyLock<Catalog> =
    LazyLock::new(|| Catalog::read(&document(include_str!("../generated/catalog.json"))).unwrap());

/// Parses a page, and checks what later stages rely on.
fn parse(format: Format, document: &Document, scope: Scope) -> Page {
    let page = format.parse(document, scope).unwrap_or_default();
    for table in &page.tables {
        assert!(!table.rows.is_empty() && table.width > 0);
        for (index, row) in table.rows.iter().enumerate() {
            let is_flagged = || {
                table
                    .flaws
                    .iter()
                    .any(|flaw| flaw.row == index && !flaw.kind.is_repaired())
            };
            assert!(!row.is_empty() && (row.len() == table.width || is_flagged()));
            row.iter().for_each(|cell| _ = cell.locate(document));
        }
        table
            .flaws
            .iter()
            .for_each(|flaw| _ = table.diagnose(flaw, document));
    }
    _ = page.date(document);
    page
}

fn in_both_scopes(format: Format, text: &str) {
    for scope in [Scope::Tables, Scope::Everything] {
        parse(format, &document(text), scope);
    }
}

pub fn markdown(text: &str) {
    in_both_scopes(Format::Markdown, text);
}

pub fn html(text: &str) {
    in_both_scopes(Format::Html, text);
    _ = Format::Html.decode("input", text.as_bytes());
}

pub fn delimited(text: &str) {
    for format in [Format::Text, Format::Csv] {
        parse(format, &document(text), Scope::Everything);
    }
}

/// Reads the input by the PTU schema, as an older text page and a newer Markdown one.
pub fn records(text: &str) {
    let pages = [("a.txt", "2026-01-01"), ("b.md", "2026-02-01")]
        .into_iter()
        .filter_map(|(path, date)| {
            let source = Source {
                path: path.into(),
                as_of: date.parse().ok(),
                ..Source::default()
            };
            SourcePage::parse(source, path, text.as_bytes()).ok()
        });
    let compiled = compile(
        Inputs {
            rules: &RULES,
            curation: None,
            last_release: None,
        },
        pages.collect(),
    )
    .unwrap();
    for SourcePage {
        source,
        document,
        page,
    } in &compiled.pages
    {
        let mismatches = cotejo_ptu::check_examples(
            &compiled.release,
            &source.path,
            document,
            page,
            &RULES.lexicon,
        );
        cotejo_ptu::reference(&compiled.release, &mismatches);
    }
}

/// Compares and drafts two pages, which `====` separates. A draft's files must be valid.
pub fn compare(text: &str) {
    let sides = text
        .splitn(3, "====")
        .zip(["en", "es", "it"])
        .map(|(text, locale)| {
            let document = document(text).in_locale(locale);
            Side {
                page: parse(Format::Markdown, &document, Scope::Tables),
                document,
            }
        });
    let (sides, lexicon): (Vec<Side>, _) = (sides.collect(), &RULES.lexicon);
    let source = text.len().is_multiple_of(2).then_some("en");
    Comparer { lexicon, source }.compare(&sides, &mut |_| true, Some(&mut Vec::new()));
    let mut draft = Draft::default();
    draft.add_page("page", &sides, lexicon);
    if !draft.collections.is_empty() {
        Rules::read(
            &document(&draft.schema("draft", &[])),
            &document(&draft.vocabulary()),
        )
        .unwrap();
    }
}

/// Reads the input as each kind of YAML and JSON file.
pub fn config(text: &str) {
    let input = document(text);
    if let Ok(plan) = Plan::read(input.clone()) {
        plan.settle(&CATALOG);
    }
    _ = Rules::read(&input, &document(""));
    _ = cotejo_model::yaml::read::<Vec<Source>>(&input);
    if text.contains("labels") {
        _ = Rules::read(&document(SCHEMA), &input);
    }
    if let Ok(curation) = Curation::read(input.clone()) {
        _ = compile(
            Inputs {
                rules: &RULES,
                curation: Some(&curation),
                last_release: None,
            },
            Vec::new(),
        );
    }
    if let Ok(release) = Release::read(&input) {
        _ = compile(
            Inputs {
                rules: &RULES,
                curation: None,
                last_release: Some(&release),
            },
            Vec::new(),
        );
    }
    _ = Baseline::read(&input);
}
