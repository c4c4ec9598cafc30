//! `add`.

use insta::assert_snapshot;

use crate::project::{PAGE, Project, markdown};

const KNOWN: &str = "Topic\tAlpha 1 Fast\tbeta-2\tgamma-3
Minimum deployment\t15\t40\t100
Scale increment\t5\t20\t50
Regional provisioned minimum deployment\t50\t25\tNA
Regional provisioned scale increment\t50\t25\tNA
Latency target value\t99% > 50 TPS\t99% > 80 TPS\t99% > 30 TPS
";

const DUTCH: &str = "Onderwerp\tAlpha 1 Snel\tbeta-2\tgamma-3
Kleinste aantal\t15\t40\t100
Stap\t5\t20\t50
Regionaal minimum\t50\t25\tgeen
Regionale stap\t50\t25\tgeen
Latentie\t99% > 50 per seconde\t99% > 80 per seconde\t99% > 30 per seconde
";

#[test]
fn labels_names_and_words_are_learned_from_figures() {
    let project = Project::of(&[("a.txt", "2026-01-01", KNOWN)]);
    let (before, vocabulary) = (project.models(), project.read("docs-src/vocabulary.yaml"));
    assert_snapshot!(
        project
            .write("nl.md", markdown(DUTCH))
            .run("add nl.md --locale nl --as-of 2026-01-01")
            .exits(0)
            .text()
    );
    assert_eq!(
        project.models()["alpha-1-fast"]["values"],
        before["alpha-1-fast"]["values"]
    );
    assert_eq!(project.models().as_object().unwrap().len(), 3);
    let comments = |text: &str| {
        text.lines()
            .filter(|line| line.contains('#'))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        comments(&project.read("docs-src/vocabulary.yaml")),
        comments(&vocabulary)
    );
}

#[test]
fn what_figures_cannot_settle_is_asked_and_nothing_is_written() {
    let project = Project::of(&[("a.txt", "2026-01-01", KNOWN)]);
    let before = project
        .write(
            "nl.txt",
            DUTCH.replace("Alpha 1 Snel\t", "Alpha 1 Fast Max\t") + "Prijs\t7\t8\t9\n",
        )
        .files();
    let add = "add nl.txt --locale nl --as-of 2026-02-01";
    assert_eq!(
        project.ask(add).exits(1).found("error"),
        ["unknown-label:7", "unknown-name:1"]
    );
    assert_eq!(project.files(), before);
    project
        .run(&format!(
            "{add} --label Prijs=ignore --name Alpha~1~Fast~Max=models"
        ))
        .exits(0);
    assert_eq!(project.models()["alpha-1-fast"]["status"], "unlisted");
}

#[test]
fn a_table_teaches_only_the_collection_that_it_fits() {
    let project = Project::copy_of("");
    let page = "Topic\tgpt-5.2\to3\tnew-1\nMinimum deployment\t15\t15\t15\nScale increment\t5\t5\t5\nLatency target value\tN/A\tN/A\tN/A\n";
    let learned = project
        .write("b.txt", page)
        .ask("add b.txt --locale en --as-of 2026-09-01")
        .exits(0)
        .json()["learned"]
        .take();
    assert_eq!(
        learned,
        serde_json::json!([{ "kind": "new", "name": "new-1" }])
    );
}

#[test]
fn nothing_is_overwritten_unasked() {
    let project = Project::of(&[("en/a.txt", "2026-01-01", PAGE)]);
    let add = "add a.txt --locale en --as-of 2026-02-01";
    project
        .write("a.txt", PAGE.replace("700", "900"))
        .run(add)
        .exits(2)
        .says("--replace");
    project.run(&format!("{add} --as ../../b.txt")).exits(2);
    project.run(&format!("{add} --replace")).exits(0);
    assert_eq!(
        project.models()["beta-2"]["values"]["input_tpm_per_ptu"],
        900
    );
}
