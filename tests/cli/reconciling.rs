//! From several sources to one value.

use insta::assert_snapshot;
use serde_json::json;

use crate::project::{PAGE, Project, markdown, page_with};

const OLD: &str = "2026-01-01";
const NEW: &str = "2026-02-01";
const RATIO: &str = "Output-to-input ratio\t8\t4\n";

#[test]
fn one_fresh_page_outranks_many_stale_ones() {
    let project = Project::of(&[
        ("a.txt", OLD, PAGE),
        ("b.txt", OLD, PAGE),
        ("c.txt", NEW, &page_with("\t15", "\t30")),
    ]);
    assert_eq!(
        project.ask("build").found("warning"),
        ["stale:2", "stale:2"]
    );
    assert_eq!(project.models()["alpha-1"]["values"]["global_min"], 30);
}

#[test]
fn an_undated_page_always_has_a_say() {
    let project = Project::of(&[
        ("a.txt", NEW, PAGE),
        ("b.txt", "", &page_with("\t15", "\t30")),
    ]);
    assert_eq!(project.ask("build").exits(1).found("error"), ["conflict:2"]);
}

#[test]
fn a_page_may_date_itself() {
    let dated = |date: &str| {
        format!(
            "---\nms.date: {date}\n---\n{}",
            markdown(&page_with("\t15", "\t30"))
        )
    };
    let project = Project::of(&[("a.txt", NEW, PAGE), ("b.md", "", &dated("03/01/2026"))]);
    assert_eq!(project.models()["alpha-1"]["as_of"], "2026-03-01");
    assert!(
        project
            .write("docs-src/b.md", dated("13/01/2026"))
            .ask("build")
            .exits(1)
            .found("error")
            .contains(&"page-date:2".into())
    );
}

#[test]
fn a_field_is_carried_only_within_a_revision() {
    let project = Project::of(&[
        ("a.txt", OLD, PAGE),
        (
            "b.txt",
            NEW,
            &page_with("3,400", "1,700").replace(RATIO, ""),
        ),
    ]);
    let models = project.models();
    assert_eq!(
        (
            models["alpha-1"]["values"].get("output_ratio"),
            &models["beta-2"]["values"]["output_ratio"]
        ),
        (None, &4.into())
    );
    assert_snapshot!(project.run("explain Alpha~1").exits(0).text());
    let untold = Project::of(&[
        ("a.txt", OLD, PAGE),
        ("b.txt", NEW, "Topic\tbeta-2\nMinimum deployment\t40\n"),
    ]);
    assert_eq!(
        untold.models()["beta-2"]["values"]
            .as_object()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn an_emptied_cell_warns_and_takes_no_old_value() {
    let project = Project::of(&[
        ("a.txt", OLD, PAGE),
        ("b.txt", NEW, &page_with("\t8\t", "\t\t")),
    ]);
    assert_eq!(project.ask("build").found("warning"), ["emptied:5"]);
    assert_eq!(
        project.models()["alpha-1"]["values"].get("output_ratio"),
        None
    );
}

#[test]
fn absence_is_not_retirement() {
    let other_table = "\nTopic\tgamma-3\nMinimum deployment\t9\n";
    let project = Project::of(&[
        ("a.txt", OLD, &format!("{PAGE}{other_table}")),
        ("b.txt", NEW, "Topic\talpha-1\nMinimum deployment\t15\n"),
    ]);
    let models = project.models();
    assert_eq!(
        [&models["beta-2"]["status"], &models["gamma-3"]["status"]],
        ["unlisted", "listed"]
    );
    assert!(
        project
            .ask("build")
            .found("warning")
            .contains(&"older-table:8".into())
    );
}

#[test]
fn a_dropped_entity_keeps_its_released_values_and_not_an_older_pages() {
    let project = Project::of(&[
        ("a.txt", OLD, PAGE),
        ("b.txt", NEW, &page_with("\t700", "\t900")),
    ]);
    project.run("release").exits(0);
    project.with_pages(&[
        ("a.txt", OLD, PAGE),
        (
            "b.txt",
            "2026-03-01",
            "Topic\talpha-1\nMinimum deployment\t15\n",
        ),
    ]);
    for _ in 0..2 {
        assert_eq!(project.ask("release").exits(0).json()["version"], "1.1.0");
        assert_eq!(
            project.models()["beta-2"]["values"]["input_tpm_per_ptu"],
            900
        );
    }
}

#[test]
fn a_translated_name_is_only_suggested() {
    let project = Project::of(&[
        ("a.txt", OLD, &page_with("beta-2", "Beta 2 Code")),
        ("b.txt", NEW, &page_with("beta-2", "Codice Beta 2")),
    ]);
    assert_eq!(project.ask("build").found("warning"), ["possible-twin:1"]);
    assert_eq!(project.models().as_object().unwrap().len(), 3);
}

#[test]
fn not_supported_is_a_no_only_where_a_yes_could_stand() {
    let page = "Model name\tData Zone Provisioned\tMinimum deployment\nA-1\tSupported\t5\nB-1\tNot supported\tNot supported\n";
    let models = Project::of(&[("a.md", NEW, &markdown(page))]).models();
    assert_eq!(
        models["a-1"]["values"],
        json!({"data_zone_offered": true, "global_min": 5})
    );
    assert_eq!(
        models["b-1"]["values"],
        json!({"data_zone_offered": false, "global_min": null})
    );
}

#[test]
fn ticks_ids_and_ignored_columns() {
    let page = "Model provider\tModel name\tData Zone Provisioned\tMinimum deployment\nMoonshot\tFW-Kimi-K2.5\t✅\t720\nZ\tFW-New-1\t\t5\n";
    let models = Project::of(&[("a.md", NEW, &markdown(page))]).models();
    assert_eq!(
        [&models["kimi-k2.5"], &models["fw-new-1"]]
            .map(|model| &model["values"]["data_zone_offered"]),
        [true, false]
    );
}
