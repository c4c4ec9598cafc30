//! The gate, versions and differences.

use insta::assert_snapshot;

use crate::project::{PAGE, Project, checkout, page_with};

fn built() -> Project {
    let project = Project::of(&[("a.txt", "2026-01-01", PAGE)]);
    project
        .edit("docs-src/catalog.yaml", "[en, es, it, pt-BR]", "[en]")
        .run("release")
        .exits(0);
    project
}

#[test]
fn drift_in_every_format() {
    let project = built();
    project.with_pages(&[("a.txt", "2026-02-01", &page_with("3,400", "4.200"))]);
    project.write("plan.yaml", "workloads:\n- { name: chat-prod, model: alpha-1, deployment: global, region: East US, subscription: s, rpm: 1000, prompt: 200, response: 20 }");
    let before = project.files();
    assert_snapshot!(
        "drift_text",
        project.run("check --plan plan.yaml").exits(1).text()
    );
    assert_snapshot!(
        "drift_markdown",
        project
            .run("check --plan plan.yaml --format markdown")
            .exits(1)
            .text()
    );
    assert_snapshot!(
        "drift_github",
        project
            .run("check --format github")
            .exits(1)
            .text()
            .lines()
            .next()
            .unwrap()
    );
    assert_snapshot!(
        "drift_sarif",
        format!(
            "{:#}",
            project.run("check --format sarif").exits(1).json()["runs"][0]["results"][0]
        )
    );
    assert_snapshot!(
        "drift_json",
        format!("{:#}", project.ask("check").exits(1).json()["changes"])
    );
    assert_eq!(project.files(), before);
    project.run("release").exits(0);
    assert_snapshot!("changelog", project.read("generated/CHANGELOG.md"));
    assert!(
        project
            .read("generated/site/en/sources.html")
            .contains("1.1.0: 3,400 → 4,200")
    );
}

#[test]
fn prose_and_windows_line_ends_are_not_drift() {
    let project = Project::copy_of("");
    project
        .edit(
            "docs-src/es/sizing.md",
            "## Un ejemplo",
            "Texto nuevo.\n\n## Otro título",
        )
        .run("build")
        .exits(0)
        .says("1.0.0;");
    for (path, bytes) in project.files() {
        project.write(
            path.to_str().unwrap(),
            String::from_utf8(bytes).unwrap().replace('\n', "\r\n"),
        );
    }
    project.run("check").exits(0);
    project
        .run("check --deny warnings")
        .exits(1)
        .says("warning[stale]");
}

#[test]
fn the_version_follows_the_content() {
    let after = |path, old, new| {
        built().edit(path, old, new).ask("build").exits(0).json()["version"].take()
    };
    assert_eq!(after("docs-src/a.txt", "3,400", "3.400"), "1.0.1-draft");
    assert_eq!(after("docs-src/a.txt", "3,400", "3,500"), "1.1.0-draft");
    assert_eq!(
        after(
            "docs-src/catalog.yaml",
            "    fields:\n",
            "    fields:\n      new: { type: text }\n"
        ),
        "1.1.0-draft"
    );
    assert_eq!(
        after("docs-src/catalog.yaml", "type: decimal", "type: integer"),
        "2.0.0-draft"
    );
    assert_eq!(
        after("docs-src/catalog.yaml", "[1, 100000]", "[1, 200000]"),
        "1.0.0"
    );
}

#[test]
fn a_cell_that_changes_under_the_same_date_is_not_passed_off_as_stale() {
    let project = Project::of(&[("a.txt", "2026-01-01", PAGE), ("b.txt", "2026-02-01", PAGE)]);
    project.run("release").exits(0);
    assert_eq!(
        project
            .edit("docs-src/a.txt", "3,400", "4,300")
            .ask("build")
            .exits(1)
            .found("error"),
        ["undated-change:4"]
    );
}

#[test]
fn a_release_of_format_1_opens_whole_and_a_newer_one_is_refused() {
    let project = Project::copy_of("examples/parcels");
    project.write(
        "docs-src/releases/1.0.0.json",
        std::fs::read(checkout("tests/fixtures/format-1/release.json")).unwrap(),
    );
    assert_eq!(project.ask("build").exits(0).json()["version"], "1.0.0");
    project
        .edit(
            "docs-src/releases/1.0.0.json",
            "\"format\": 1",
            "\"format\": 2, \"name\": []",
        )
        .run("build")
        .exits(2)
        .says("upgrade Cotejo");
}

#[test]
fn diff_takes_versions_pages_and_peoples_own_tables() {
    let project = built();
    project.write(
        "ours.csv",
        "Model;Owner;Input TPM per PTU;global_min\nAlpha1;Ops;3.000;\ngamma;Ops;5;5\n",
    );
    assert_snapshot!(project.run("diff ours.csv 1.0.0").exits(1).text());
    project
        .run("diff docs-src/a.txt generated/catalog.json")
        .exits(0);
    project
        .run("diff 1.0.0 1.1.0")
        .exits(2)
        .says("the releases are 1.0.0");
}
