//! What a cell means to a field.

use serde_json::json;

use crate::project::Project;

/// The same limits in six languages, with no spelling declared.
fn mail_limits() -> Project {
    Project::copy_of("tests/fixtures/cells")
}

#[test]
fn six_languages_give_one_value_for_each_kind_of_cell() {
    let project = mail_limits();
    let run = project.ask("build").exits(0);
    assert_eq!(run.found("warning"), [""; 0]);

    let plans = &project.catalog()["collections"]["plans"];
    assert_eq!(
        plans["s1"]["values"],
        json!({
            "recipients": 10000,
            "storage": 1536,
            "speed": { "at_most": 0.5 },
            "sizes": [2, 4, 8],
            "until": "2028-03",
        })
    );
    assert_eq!(plans["s2"]["values"]["recipients"], json!("unlimited"));
    assert_eq!(
        plans["s2"]["values"]["speed"],
        json!({ "at_least": 1, "at_most": 10 })
    );
}

#[test]
fn a_doubtful_conversion_names_the_key_that_settles_it() {
    let project = mail_limits();
    project.edit("docs-src/catalog.yaml", ", base: 1024", "");
    project
        .run("build")
        .exits(1)
        .says("`base: 1000` or `base: 1024`");
}

#[test]
fn an_unknown_noun_is_refused_until_the_vocabulary_lists_it() {
    let project = mail_limits();
    project.edit("docs-src/es.md", "destinatarios", "receptores");
    project
        .run("build")
        .exits(1)
        .says("`receptores`")
        .says("`words.units`");

    let words = "words: { units: { recipients: [receptores] } }\ncollections:";
    project.edit("docs-src/vocabulary.yaml", "collections:", words);
    project.run("build").exits(0);
}
