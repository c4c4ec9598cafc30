//! `curated.yaml`, and how its entries expire.

use crate::project::{PAGE, Project, page_with};

fn entry(section: &str, field: &str, value: &str, quote: &str) -> String {
    format!(
        "{section}:\n- {{ collection: models, entities: [alpha-1], field: {field}, value: {value}, source: a.txt, quote: '{quote}', reason: Because. }}\n"
    )
}

#[test]
fn an_override_holds_while_its_cell_is_the_same() {
    let project = Project::of(&[(
        "a.txt",
        "2026-01-01",
        &page_with("\t15", "\tGlobal: 5 Zone: 320"),
    )]);
    project.write(
        "docs-src/curated.yaml",
        entry("overrides", "global_min", "5", "Global: 5"),
    );
    assert_eq!(project.models()["alpha-1"]["values"]["global_min"], 5);
    for changed in ["50", "5.5", "5 000", "5K", "5 million"] {
        project.write(
            "docs-src/a.txt",
            page_with("\t15", &format!("\tGlobal: {changed} Zone: 320")),
        );
        assert_eq!(
            project.ask("build").exits(1).found("error"),
            ["curated-expired:2"],
            "{changed}"
        );
    }
}

#[test]
fn an_override_settles_a_conflict_and_never_hides_a_newer_page() {
    let other = page_with("\t15", "\t30");
    let project = Project::of(&[
        ("a.txt", "2026-01-01", PAGE),
        ("b.txt", "2026-01-01", &other),
    ]);
    project.write(
        "docs-src/curated.yaml",
        entry("overrides", "global_min", "15", "15"),
    );
    assert_eq!(project.models()["alpha-1"]["values"]["global_min"], 15);
    project.with_pages(&[
        ("a.txt", "2026-01-01", PAGE),
        ("b.txt", "2026-02-01", &other),
    ]);
    assert_eq!(project.models()["alpha-1"]["values"]["global_min"], 30);
    assert!(
        project
            .ask("build")
            .found("warning")
            .contains(&"curated-redundant:2".into())
    );
}

#[test]
fn a_fact_needs_its_words_and_yields_to_no_table_in_silence() {
    let project = Project::of(&[(
        "a.txt",
        "2026-01-01",
        &format!("{PAGE}\nPrompts over 9,000\ntokens are long.\n"),
    )]);
    project.write(
        "docs-src/curated.yaml",
        entry("facts", "long_context_tokens", "9000", "9,000 tokens"),
    );
    assert_eq!(
        project.models()["alpha-1"]["values"]["long_context_tokens"],
        9000
    );
    project.edit("docs-src/a.txt", "9,000", "19,000");
    assert_eq!(
        project.ask("build").exits(1).found("error"),
        ["curated-expired:2"]
    );
    project.write(
        "docs-src/curated.yaml",
        entry("facts", "global_min", "20", "are long"),
    );
    assert_eq!(project.ask("build").exits(1).found("error"), ["conflict:2"]);
    project
        .write(
            "docs-src/curated.yaml",
            entry("facts", "global_mni", "20", "are long"),
        )
        .run("build")
        .exits(2)
        .says("did you mean `global_min`");
}

#[test]
fn only_a_removal_removes_and_it_expires_when_the_entity_returns() {
    let project = Project::of(&[("a.txt", "2026-01-01", PAGE)]);
    project.run("release").exits(0);
    project.write(
        "docs-src/curated.yaml",
        "removals:\n- { collection: models, entities: [beta-2], reason: Retired. }\n",
    );
    assert_eq!(
        project.ask("build").exits(1).found("error"),
        ["curated-expired:2"]
    );
    project.with_pages(&[(
        "a.txt",
        "2026-02-01",
        "Topic\talpha-1\nMinimum deployment\t15\n",
    )]);
    assert_eq!(project.ask("release").exits(0).json()["version"], "2.0.0");
    assert_eq!(
        project.ask("check").exits(0).found("warning"),
        ["curated-redundant:2"]
    );
}
