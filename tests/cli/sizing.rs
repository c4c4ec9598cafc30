//! `size`, `plan` and the worked examples.

use insta::assert_snapshot;
use serde_json::json;

use crate::project::{Project, Run, checkout};

fn size(project: &Project, workload: &str) -> Run {
    let [model, deployment, rpm, prompt, response, options @ ..] =
        &workload.split(' ').collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    project.ask(
        format!(
            "size {model} --deployment {deployment} --rpm {rpm} --prompt {prompt} --response {response} {}",
            options.join(" ")
        )
        .trim(),
    )
}

/// Models that have their own weights, or none.
fn newer_models() -> Project {
    let project = Project::empty();
    project.run("init").exits(0);
    project
        .run(&format!(
            "add {} --locale en",
            checkout("tests/fixtures/newer-models.md")
                .to_str()
                .unwrap()
                .replace(' ', "~")
        ))
        .exits(0);
    project
}

#[test]
fn sizes_are_exact() {
    let project = Project::empty();
    for (workload, ptu) in [
        ("gpt-5.2 data-zone 1000 200 20", 110),
        ("gpt-5.2 global 1 340001 0", 105),
        ("gpt-4.1 global 1000 1000 0 --cache 70", 100),
        ("o1 regional 1 1 1", 50),
        ("o1 regional 60 150 20", 100),
    ] {
        assert_eq!(
            size(&project, workload).exits(0).json()["ptu"],
            ptu,
            "{workload}"
        );
    }
    assert_snapshot!(
        project
            .run("size gpt-5.4 --deployment global --rpm 2 --prompt 200000 --response 20 --cache 12.5")
            .exits(0)
            .text()
    );
    assert_snapshot!(
        project
            .run("size gpt-5.2 --deployment regional --ptu 100 --prompt 200 --response 20")
            .exits(0)
            .text()
    );
    let all = project
        .ask("size --deployment regional --rpm 1000 --prompt 200 --response 20")
        .exits(0)
        .json();
    assert_eq!(
        (
            &all["models"][0]["model"],
            all["refused"].as_array().unwrap().len()
        ),
        (&json!("gpt-4.1-nano"), 28)
    );
}

#[test]
fn token_classes_have_their_own_weights() {
    let project = newer_models();
    let tpm = |workload| size(&project, workload).exits(0).json()["normalized_tpm"].take();
    assert_eq!(tpm("gpt-7-test global 1000 200 20 --cache 50"), 210_000);
    assert_eq!(
        tpm("gpt-7-test global 1000 200 0 --cache-write 10 --cache-ttl 12h"),
        230_000
    );
    assert_eq!(
        tpm("gpt-7-test global 10 300000 1000 --context long"),
        6_075_000
    );
    assert_eq!(
        tpm("gpt-8-test global 10 100 10 --cache 50 --output-weight 3 --cached-weight 0.5"),
        1050
    );
}

#[test]
fn no_missing_figure_is_assumed() {
    let project = newer_models();
    for (workload, code) in [
        ("Llama-3.3-70B-Instruct regional 1 1 1", "not-offered"),
        ("gpt-8-test data-zone 1 1 0", "not-offered"),
        ("kimi-k2.5 global 1 1 1", "unknown-weight"),
        (
            "gpt-8-test global 1 1 1 --output-weight 4 --cache 5",
            "unknown-weight",
        ),
        ("gpt-8-test global 1 1 0 --context long", "unknown-weight"),
        ("gpt-image-9 global 1 1 0", "unknown-weight"),
        ("gpt-7-test global 1 128001 0", "needs-context"),
        ("gpt-5.2-codx global 1 1 1", "unknown-model"),
    ] {
        assert_eq!(
            size(&project, workload).exits(1).found("error"),
            [format!("{code}:null")],
            "{workload}"
        );
    }
    assert_eq!(
        size(&project, "gpt-4-turbo global 1 1 1").found("warning"),
        ["call-shape:null"]
    );
    assert_eq!(
        size(&project, "qwen3-14b global 1 1 0").found("warning"),
        ["unlisted:null"]
    );
}

#[test]
fn nonsense_cannot_run() {
    let project = Project::empty();
    for workload in [
        "-1 1 1",
        "1e99 1 1",
        "1,000 1 1",
        "1 1 1 --cache 101",
        "1 1 1 --cache 60 --cache-write 60",
        "99999999 99999999 99999999",
        "1 NaN 1",
    ] {
        size(&project, &format!("gpt-5.2 global {workload}"))
            .exits(2)
            .says("error");
    }
    project
        .run("size o3 --deployment global --ptu 17 --prompt 1 --response 1")
        .exits(1)
        .says("the next valid size is 20");
}

#[test]
fn worked_examples_are_recomputed_from_their_own_page() {
    for (old, new, lines) in [
        ("(80 PTU", "(75 PTU", 1),
        ("= 76,47", "= 74,67", 1),
        ("<td>76.47</td><td>80", "<td>76.47</td><td>85", 1),
        ("200.000 + (8 × 20.000)", "200.000 + (4 × 40.000)", 1),
    ] {
        let project = Project::copy_of("");
        let found = project
            .edit("docs-src/it/sizing.html", old, new)
            .ask("build")
            .exits(0)
            .found("warning");
        assert_eq!(
            found
                .iter()
                .filter(|found| found.starts_with("example-mismatch"))
                .count(),
            1 + lines,
            "{new}: {found:?}"
        );
    }
}

#[test]
fn the_example_plan() {
    let project = Project::empty();
    assert_snapshot!(
        project
            .write(
                "plan.yaml",
                std::fs::read(checkout("examples/plan.yaml")).unwrap()
            )
            .run("plan plan.yaml")
            .exits(0)
            .text()
    );
}

fn plan(workloads: &[&str], reservations: &[&str]) -> Run {
    let list = |entries: &[&str], usual: &str| {
        entries
            .iter()
            .enumerate()
            .map(|(at, entry)| format!("- {{ name: n{at}, {usual}{entry} }}\n"))
            .collect::<String>()
    };
    let workloads = list(workloads, "model: o3, deployment: global, ");
    let text = format!(
        "period: {{ from: 2027-01-01, until: 2027-01-01 01:00 }}\nworkloads:\n{workloads}reservations:\n{}",
        list(reservations, "")
    );
    Project::empty()
        .write("plan.yaml", text)
        .ask("plan plan.yaml")
}

#[test]
fn reservations_apply_by_scope_type_and_region() {
    let overage = |workloads: &[&str], reservations: &[&str]| {
        let outcome = plan(workloads, reservations).exits(0).json();
        outcome["deployments"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one["overage_ptu_hours"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    let (a, b) = (
        "region: eastus, subscription: a, ptu: 300",
        "region: westus, subscription: b, ptu: 300",
    );
    assert_eq!(
        overage(&[a, b], &["deployment: global, ptu: 500"]),
        [0, 100]
    );
    assert_eq!(
        overage(
            &[a, b],
            &[
                "deployment: global, ptu: 300",
                "deployment: global, ptu: 300, subscription: a"
            ]
        ),
        [0, 0]
    );
    assert_eq!(
        overage(
            &[a, b],
            &[
                "deployment: global, ptu: 900, region: westus",
                "deployment: regional, ptu: 900, region: eastus"
            ]
        ),
        [300, 0]
    );
    assert_eq!(
        overage(
            &["region: eastus, subscription: a, ptu: 100, until: 2027-01-01 00:15"],
            &["deployment: global, ptu: 20"]
        ),
        [5]
    );
}

#[test]
fn quota_is_the_peak_of_each_pool() {
    let (before, after) = (
        "region: eastus, subscription: a, ptu: 100, until: 2027-01-01 00:15",
        "region: East US, subscription: a, ptu: 50, from: 2027-01-01 00:15",
    );
    assert_eq!(
        plan(&[before, after], &[]).exits(0).json()["quota"],
        json!([{ "subscription": "a", "region": "eastus", "deployment": "global", "ptu": 100 }])
    );
}

#[test]
fn a_malformed_plan_names_the_place_and_the_fix() {
    for (workload, words) in [
        (
            "region: eastsu, subscription: a, ptu: 15",
            "did you mean `eastus`",
        ),
        (
            "region: eastus, subscription: a, rpm: -5, prompt: 1, response: 1",
            "from 0 to",
        ),
        (
            "region: eastus, subscription: a, rpm: 5",
            "needs `rpm`, `prompt` and `response`",
        ),
        (
            "region: eastus, subscription: a, ptu: 15, from: 2027-02-01",
            "outside the plan's `period`",
        ),
        (
            "region: eastus, subscription: a, ptus: 15",
            "unknown field `ptus`",
        ),
    ] {
        plan(&[workload], &[])
            .exits(2)
            .says(words)
            .says("plan.yaml:3:");
    }
}
