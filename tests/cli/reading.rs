//! From a page's tables to records: all that a table holds is read, dismissed or refused.
//!
//! Each folder of `tests/fixtures/tables/` is a schema, a vocabulary and some pages. Every page is
//! built alone, and the folder's snapshot shows what came of each.

use std::fmt::Write;
use std::fs;

use insta::assert_snapshot;
use serde_json::Value as Json;

use crate::project::{Project, checkout};

fn fixture(folder: &str, file: &str) -> String {
    fs::read_to_string(checkout(&format!("tests/fixtures/tables/{folder}/{file}"))).unwrap()
}

/// A project with a folder's schema and vocabulary, and these of its pages with their dates. A
/// page's name may start with its locale, as in `es.sizes.md`.
fn project(folder: &str, pages: &[(&str, &str)]) -> Project {
    let project = Project::empty();
    for file in ["catalog.yaml", "vocabulary.yaml"] {
        project.write(&format!("docs-src/{file}"), fixture(folder, file));
    }

    let mut sources = String::new();
    for (page, date) in pages {
        let locale = page.split('.').next().filter(|first| first.len() == 2);
        let locale = locale.unwrap_or("en");
        project.write(&format!("docs-src/{page}"), fixture(folder, page));
        writeln!(
            sources,
            "- {{ path: {page}, locale: {locale}, as_of: {date} }}"
        )
        .unwrap();
    }
    project.write("docs-src/sources.yaml", sources);
    project
}

/// The diagnostics of a build, and its records if it succeeds.
fn outcome(project: &Project) -> String {
    let run = project.ask("build");
    let mut lines = String::new();

    for found in run.json()["diagnostics"].as_array().unwrap() {
        let places = found["locations"].as_array().unwrap().iter();
        let places: Vec<String> = places.map(|place| place["line"].to_string()).collect();
        let [severity, code, message] =
            ["severity", "code", "message"].map(|key| text(&found[key]));
        writeln!(
            lines,
            "  {severity}[{code}] at {}: {message}",
            places.join(", ")
        )
        .unwrap();
    }

    if run.status == 0 {
        for (collection, records) in project.catalog()["collections"].as_object().unwrap() {
            for record in records.as_object().unwrap().values() {
                let name = text(&record["name"]);
                writeln!(lines, "  {collection}: {name} {}", record["values"]).unwrap();
            }
        }
    }
    lines
}

fn text(json: &Json) -> &str {
    json.as_str().unwrap()
}

/// What comes of each page of a folder.
fn each_page(folder: &str) -> String {
    let files = fs::read_dir(checkout(&format!("tests/fixtures/tables/{folder}"))).unwrap();
    let mut pages: Vec<String> = files
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .filter(|name| !name.ends_with(".yaml"))
        .collect();
    pages.sort();

    let mut report = String::new();
    for page in pages {
        let outcome = outcome(&project(folder, &[(&page, "2026-01-01")]));
        writeln!(report, "{page}\n{outcome}").unwrap();
    }
    report
}

#[test]
fn layouts() {
    assert_snapshot!(each_page("layouts"));
}

#[test]
fn units_around_the_cells() {
    assert_snapshot!(each_page("units"));
}

#[test]
fn keys_from_columns_and_headings() {
    assert_snapshot!(each_page("keys"));
}

#[test]
fn wide_tables() {
    assert_snapshot!(each_page("wide"));
}

#[test]
fn like_tables_under_one_heading() {
    assert_snapshot!(each_page("twins"));
}

#[test]
fn pasted_tables() {
    assert_snapshot!(each_page("pasted"));
}

#[test]
fn tables_that_are_left_over() {
    assert_snapshot!(each_page("leftovers"));
}

#[test]
fn translations_of_a_key_make_one_record() {
    let pages = [("tabs.md", "2026-01-01"), ("es.tabs.md", "2026-01-01")];
    let both = project("keys", &pages);

    assert_eq!(outcome(&both), outcome(&project("keys", &pages[..1])));
}

#[test]
fn an_older_page_never_decides_for_a_table_that_was_not_read() {
    let newer = ("other-labels.md", "2026-02-01");
    let older = ("plain.md", "2026-01-01");

    let run = project("leftovers", &[newer, older]).ask("build").exits(1);

    assert_eq!(run.found("error"), ["unread-table:9"]);
}

#[test]
fn a_missing_include_is_an_error_if_an_entity_may_be_lost_with_it() {
    let newer = ("missing-include.md", "2026-02-01");
    let older = ("plain.md", "2026-01-01");

    let run = project("leftovers", &[newer, older]).ask("build").exits(1);

    assert_eq!(run.found("error"), ["missing-include:5"]);
}

#[test]
fn every_figure_is_counted_once() {
    let run = project("leftovers", &[("mixed.md", "2026-01-01")])
        .ask("build")
        .exits(0);
    let figures = &run.json()["figures"];

    assert_eq!(
        ["read", "dismissed", "unread"].map(|fate| &figures[fate]),
        [2, 4, 1]
    );
}

#[test]
fn a_footnote_in_the_footer_is_kept() {
    project("layouts", &[("footnote.html", "2026-01-01")])
        .run("explain Crate")
        .exits(0)
        .says("On request.");
}

#[test]
fn all_errors_come_in_one_run_as_snippets() {
    let pages = ["unknown-label.md", "ragged.md", "glossary-alone.md"];
    let project = project("layouts", &pages.map(|page| (page, "2026-01-01")));

    assert_snapshot!(project.run("build").exits(1).stderr);
    assert!(!project.path("generated").exists());
}
