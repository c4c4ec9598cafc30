//! `curated.yaml`, and how its entries expire.

use serde_json::json;

use crate::plans::{JANUARY, JUNE, OCTOBER, Page};
use crate::project::Project;

const CURATED: &str = "docs-src/curated.yaml";

/// An entry about the plan Free, from `a.md`.
fn entry(section: &str, field: &str, value: &str, quote: &str) -> String {
    format!(
        "{section}:
- collection: plans
  entities: [Free]
  field: {field}
  value: {value}
  source: a.md
  quote: '{quote}'
  reason: Because.
"
    )
}

#[test]
fn an_override_holds_while_its_own_cell_prints_the_quote() {
    let project = Project::of_plans(&[Page(
        "a.md",
        JUNE,
        &["Plan;seats", "Free;EU: 5 US: 8", "EU: 5"],
    )]);
    project.write(CURATED, entry("overrides", "seats", "5", "EU: 5"));
    assert_eq!(project.plan("free")["values"]["seats"], 5);

    for changed in ["50", "5.5", "5 000", "5K", "5 million"] {
        let page =
            format!("| Plan | seats |\n|-|-|\n| Free | EU: {changed} US: 8 |\n\nIt was EU: 5.\n");
        project.write("docs-src/a.md", page);
        assert_eq!(
            project.ask("build").exits(1).found("error"),
            ["curated-expired:7"],
            "{changed}"
        );
    }
}

#[test]
fn an_override_fills_an_empty_cell_until_the_page_does() {
    let project = Project::of_plans(&[Page("a.md", JUNE, &["Plan;seats;jobs", "Free;;20"])]);
    project.write(CURATED, entry("overrides", "seats", "5", ""));
    assert_eq!(project.plan("free")["values"]["seats"], 5);

    project.now_has(&[Page("a.md", JUNE, &["Plan;seats;jobs", "Free;6;20"])]);
    assert_eq!(project.complaints(), ["error curated-expired"]);
}

#[test]
fn other_sources_have_their_say_unless_the_value_is_withheld() {
    const MISPRINT: Page = Page("a.md", JUNE, &["Plan;seats;jobs", "Free;50;20"]);
    const RIGHT: &[&str] = &["Plan;seats;jobs", "Free;5;20"];
    let project = Project::of_plans(&[MISPRINT, Page("b.md", JUNE, RIGHT)]);

    project.write(CURATED, entry("overrides", "seats", "6", "50"));
    assert_eq!(project.complaints(), ["error conflict"]);
    project.write(CURATED, entry("overrides", "seats", "not stated", "50"));
    assert_eq!(project.plan("free")["values"], json!({"jobs": 20}));
    project.write(CURATED, entry("overrides", "seats", "5", "50"));
    assert_eq!(project.plan("free")["values"]["seats"], 5);

    project.now_has(&[MISPRINT, Page("b.md", OCTOBER, RIGHT)]);
    assert_eq!(project.complaints(), ["warning curated-redundant"]);
}

#[test]
fn an_override_takes_a_wrong_release_back() {
    const RIGHT: Page = Page("a.md", JANUARY, &["Plan;seats", "Free;5"]);
    let project = Project::of_plans(&[RIGHT, Page("b.md", JUNE, &["Plan;seats", "Free;500"])]);
    project.release();
    assert_eq!(
        project.now_has(&[RIGHT]).plan("free")["values"]["seats"],
        500
    );

    project.write(CURATED, entry("overrides", "seats", "5", "5"));
    for _ in 0..2 {
        assert_eq!(project.complaints(), [""; 0]);
        assert_eq!(project.release(), "1.1.0");
        assert_eq!(project.plan("free")["values"]["seats"], 5);
    }
}

#[test]
fn an_outranked_override_does_not_come_back_when_the_newer_page_goes() {
    const OLD: Page = Page("a.md", JANUARY, &["Plan;seats", "Free;about 5"]);
    let project = Project::of_plans(&[OLD, Page("b.md", JUNE, &["Plan;seats", "Free;9"])]);
    project
        .write(CURATED, entry("overrides", "seats", "5", "about 5"))
        .release();

    for _ in 0..2 {
        project.now_has(&[OLD]).release();
        assert_eq!(project.plan("free")["values"]["seats"], 9);
    }
}

#[test]
fn an_entry_names_a_record_by_all_its_keys() {
    let lines = &["Queue;tier;depth", "Mail;Free;10 or so", "Mail;Team;99"];
    let project = Project::of_plans(&[Page("a.md", JUNE, lines)]);
    let about_queue = entry("overrides", "depth", "10", "10 or so").replace("plans", "queues");
    let about_mail = about_queue.replace("[Free]", "[Mail]");

    project
        .write(CURATED, &about_mail)
        .run("build")
        .exits(2)
        .says("each key of `queues`: tier");
    project
        .write(CURATED, about_mail + "  keys: { tier: Gratis }\n")
        .run("build")
        .exits(0);
    assert_eq!(
        project.catalog()["collections"]["queues"]["mail/free"]["values"]["depth"],
        10
    );
}

const WITH_PROSE: Page = Page(
    "a.md",
    JANUARY,
    &["Plan;seats", "Free;5", "It runs 9,000\njobs."],
);

#[test]
fn a_fact_needs_its_words_and_yields_to_no_table_in_silence() {
    let project = Project::of_plans(&[WITH_PROSE]);
    project.write(CURATED, entry("facts", "jobs", "9000", "9,000 jobs"));
    assert_eq!(
        project.plan("free")["values"],
        json!({"seats": 5, "jobs": 9000})
    );

    project.write(CURATED, entry("facts", "jobs", "9000", "runs 9"));
    assert_eq!(project.complaints(), ["error curated-expired"]);
    project.write(CURATED, entry("facts", "seats", "20", "It runs"));
    assert_eq!(project.complaints(), ["error conflict"]);

    project.write(CURATED, entry("facts", "seast", "20", "It runs"));
    project
        .run("build")
        .exits(2)
        .says("did you mean `seats`")
        .says("curated.yaml:4:10");
}

#[test]
fn a_fact_from_an_older_page_is_used_and_is_stale_until_it_is_released() {
    let project = Project::of_plans(&[WITH_PROSE, Page("b.md", JUNE, &["Plan;seats", "Free;5"])]);
    project.write(CURATED, entry("facts", "jobs", "9000", "9,000 jobs"));

    assert_eq!(project.plan("free")["values"]["jobs"], 9000);
    assert_eq!(project.complaints(), ["warning stale"]);
    project.release();
    assert_eq!(project.complaints(), [""; 0]);
}

#[test]
fn only_a_removal_removes_and_it_is_refused_while_the_entity_is_listed() {
    let project = Project::of_plans(&[Page("a.md", JUNE, &["Plan;seats", "Free;5", "Team;50"])]);
    project.release();
    project.write(
        CURATED,
        "removals:\n- { collection: plans, entities: [Team], reason: Retired. }\n",
    );
    assert_eq!(project.complaints(), ["error curated-expired"]);

    project.now_has(&[Page("a.md", OCTOBER, &["Plan;seats", "Free;5"])]);
    assert_eq!(project.release(), "2.0.0");
    assert_eq!(project.complaints(), ["warning curated-redundant"]);
}

#[test]
fn the_quote_of_one_removal_does_not_vouch_for_another() {
    let lines = &[
        "Plan;seats",
        "Old;5",
        "Old is gone.",
        "Queue;tier;depth",
        "Old;Free;1",
        "Live;Free;2",
    ];
    let project = Project::of_plans(&[Page("a.md", JUNE, lines)]);
    project.write(
        CURATED,
        "removals:
- { collection: plans, entities: [Old], source: a.md, quote: Old is gone, reason: Retired. }
- { collection: queues, entities: [Old, Live], reason: Retired. }
",
    );
    assert_eq!(
        project.ask("build").exits(1).found("error"),
        ["curated-expired:3"; 2]
    );
}
