//! The gate, versions and differences.

use std::fs;

use insta::assert_snapshot;

use crate::plans::{JANUARY, JUNE, OCTOBER, Page};
use crate::project::{Project, checkout};

const FIRST: Page = Page(
    "a.md",
    JANUARY,
    &["Plan;seats;jobs", "Free;5;2,000", "Team;50;60"],
);
const SECOND: Page = Page(
    "a.md",
    JUNE,
    &["Plan;seats;jobs", "Free;5;2,500", "Team;50;60"],
);
const SCHEMA: &str = "docs-src/catalog.yaml";

fn released() -> Project {
    let project = Project::of_plans(&[FIRST]);
    project.release();
    project
}

#[test]
fn drift_in_every_format() {
    let project = released();
    project.now_has(&[SECOND]);
    let before = project.files();
    let check = |format| project.run(&format!("check --format {format}")).exits(1);

    assert_snapshot!("drift_text", check("text").text());
    assert_snapshot!("drift_markdown", check("markdown").text());
    assert_snapshot!("drift_github", check("github").text());
    assert_snapshot!(
        "drift_sarif",
        format!("{:#}", check("sarif").json()["runs"][0]["results"][0])
    );
    assert_snapshot!(
        "drift_json",
        format!("{:#}", check("json").json()["changes"])
    );
    assert_eq!(project.files(), before);

    project.release();
    assert_snapshot!("changelog", project.read("generated/CHANGELOG.md"));
}

#[test]
fn drift_is_shown_as_what_it_does_to_a_plan() {
    let project = Project::copy_of("");
    project
        .edit(SCHEMA, "\ncollections:", "\noutputs: [json]\ncollections:")
        .run("build")
        .exits(0);
    project.write(
        "plan.yaml",
        "workloads:
- { name: chat, model: gpt-5.2, deployment: global, region: eastus2, subscription: s,
    rpm: 1000, prompt: 200, response: 20 }",
    );

    let mut catalog = project.catalog();
    catalog["collections"]["models"]["gpt-5.2"]["values"]["input_tpm_per_ptu"] = 1800.into();
    project.write("generated/catalog.json", catalog.to_string());
    let impacts = project.ask("check --plan plan.yaml").exits(1);
    assert!(impacts.found("warning").contains(&"impact:null".into()));
    impacts.says("chat: 200 to 110");
}

#[test]
fn prose_and_windows_line_ends_are_not_drift() {
    let project = released();
    let page = project.read("docs-src/a.md");
    project.write("docs-src/a.md", format!("A new opening.\n\n{page}"));

    for (path, bytes) in project.files() {
        let text = String::from_utf8(bytes).unwrap();
        project.write(path.to_str().unwrap(), text.replace('\n', "\r\n"));
    }
    project.run("check --deny warnings").exits(0);
}

#[test]
fn the_version_follows_the_content_and_the_rust() {
    let cases = [
        (SCHEMA, "[1, 100000]", "[1, 200000]", "1.0.0"),
        ("docs-src/a.md", "2,000", "2000", "1.0.1-draft"),
        ("docs-src/a.md", "2,000", "2,500", "1.1.0-draft"),
        (
            SCHEMA,
            "      jobs:",
            "      note: { type: text }\n      jobs:",
            "1.1.0-draft",
        ),
        (SCHEMA, "type: decimal", "type: integer", "2.0.0-draft"),
        (SCHEMA, "jobs: {", "jobs: { unlimited: true,", "2.0.0-draft"),
        (SCHEMA, "entity: queue", "entity: job queue", "2.0.0-draft"),
        // In Rust, both would be called `jobs`.
        (
            SCHEMA,
            "      jobs:",
            "      jobs_: { type: text }\n      jobs:",
            "2.0.0-draft",
        ),
    ];
    for (path, old, new, version) in cases {
        let built = released().edit(path, old, new).ask("build").exits(0);
        assert_eq!(built.json()["version"], version, "{new}");
    }
}

#[test]
fn a_lost_release_does_not_free_its_number() {
    let project = released();
    assert_eq!(project.now_has(&[SECOND]).release(), "1.1.0");
    fs::remove_file(project.path("docs-src/releases/1.1.0.json")).unwrap();
    project.now_has(&[Page("a.md", OCTOBER, &["Plan;seats", "Free;6"])]);

    let register = project.path("docs-src/releases/versions.txt");
    fs::rename(&register, project.path("aside")).unwrap();
    project
        .run("release")
        .exits(1)
        .says("[version-reused]: generated/catalog.json has version 1.1.0");

    fs::rename(project.path("aside"), &register).unwrap();
    fs::remove_dir_all(project.path("generated")).unwrap();
    project
        .run("release")
        .exits(1)
        .says("versions.txt has version 1.1.0");
}

#[test]
fn a_release_of_format_1_opens_whole_and_a_newer_one_is_refused() {
    const RELEASE: &str = "docs-src/releases/1.0.0.json";
    let project = Project::copy_of("examples/parcels");
    project.write(
        RELEASE,
        fs::read(checkout("tests/fixtures/format-1/release.json")).unwrap(),
    );

    assert_eq!(project.ask("build").exits(0).json()["version"], "1.0.0");
    project.run("diff 1.0.0 generated/catalog.json").exits(0);

    project.edit(RELEASE, "\"format\": 1", "\"format\": 2, \"name\": []");
    project
        .run("build")
        .exits(2)
        .says("[stored]")
        .says("upgrade Cotejo");
}

#[test]
fn diff_takes_versions_and_peoples_own_tables() {
    let project = released();
    project.write(
        "ours.csv",
        "Plan;Owner;jobs;seats\nFREE;Ops;3.000;\nSolo;Ops;5;5\n",
    );

    assert_snapshot!(project.run("diff ours.csv 1.0.0").exits(1).text());
    project
        .run("diff docs-src/a.md generated/catalog.json")
        .exits(0);
    project
        .run("diff 1.0.0 1.1.0")
        .exits(2)
        .says("[usage]")
        .says("the releases are 1.0.0");
}

#[test]
fn diff_shows_an_emptied_cell_and_a_lost_column() {
    let project = released();
    project.write(
        "emptied.md",
        "| Plan | seats | jobs |\n|-|-|-|\n| Free | | 2000 |\n| Team | 50 | 60 |\n",
    );
    project.write(
        "narrow.md",
        "| Plan | seats |\n|-|-|\n| Free | 5 |\n| Team | 50 |\n",
    );

    for old in ["docs-src/a.md", "1.0.0"] {
        project
            .run(&format!("diff {old} emptied.md"))
            .exits(1)
            .says("free: seats 5 → not stated");
    }
    project
        .run("diff docs-src/a.md narrow.md")
        .exits(1)
        .says("team: jobs 60 → not stated");
    project.run("diff 1.0.0 narrow.md").exits(0);
}

#[test]
fn a_folder_with_no_project_says_how_to_start_one() {
    Project::empty()
        .run("build")
        .exits(2)
        .says("[no-project]")
        .says("cotejo init");
}

#[test]
fn a_source_that_is_not_there_is_named() {
    let project = released();
    fs::remove_file(project.path("docs-src/a.md")).unwrap();
    project
        .run("check")
        .exits(2)
        .says("[io]")
        .says("docs-src/a.md");
}
