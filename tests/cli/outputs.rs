//! What a build writes.

use std::process::Command;

use cotejo::model::Code;
use insta::assert_snapshot;

use crate::project::{PAGE, Project, Run, checkout, page_with};

#[test]
fn the_shipped_catalog_is_up_to_date_and_released() {
    let outcome = cotejo::check(checkout("")).unwrap();
    let errors: Vec<String> = outcome
        .compiled
        .diagnostics
        .iter()
        .filter(|found| found.is_error())
        .map(ToString::to_string)
        .collect();
    assert_eq!(errors, [""; 0]);
    assert!(outcome.compiled.release.catalog.version.pre.is_empty());
}

#[test]
fn the_shipped_project_builds_with_a_summary_of_one_screen() {
    let project = Project::copy_of("");
    let summary = project.run("build").exits(0).text();
    assert!(summary.lines().count() <= 24);
    assert_snapshot!(summary);
    assert_snapshot!(
        "shipped_discrepancies",
        project.read("generated/discrepancies.md")
    );
}

#[test]
fn each_output_of_the_second_catalog() {
    let project = Project::copy_of("examples/parcels");
    project.run("build").exits(0);
    for name in [
        "catalog.json",
        "catalog.schema.json",
        "catalog.rs",
        "guide.de.md",
        "discrepancies.md",
        "CHANGELOG.md",
        "site/en/tables.html",
    ] {
        assert_snapshot!(
            name.replace('/', "_"),
            project.read(&format!("generated/{name}"))
        );
    }
    assert!(
        !project.path("generated/site/en/calculator.html").exists()
            && !project.path("generated/site/calculator.js").exists()
    );
}

#[test]
fn provenance_and_a_sizing_guide() {
    let old = "Topic\talpha-1\nInput TPM per PTU\t1.7001\n\n1 A note.\n";
    let project = Project::of(&[
        ("old.txt", "2026-01-01", old),
        ("new.txt", "2026-02-01", PAGE),
    ]);
    project.run("build").exits(0);
    let provenance: serde_json::Value =
        serde_json::from_str(&project.read("generated/provenance.json")).unwrap();
    assert_snapshot!(format!(
        "{:#}",
        provenance["collections"]["models"]["alpha-1"]["fields"]["input_tpm_per_ptu"]
    ));
    assert_snapshot!("guide.it.md", project.read("generated/guide.it.md"));
}

const AWKWARD_NAMES: &str = "<table><tr><th>Topic<th>a.b<th>a-b<th>type<th>4o<th>all<th>模型<th>&lt;script&gt;\"*/\\<th>Ñandú ΟΣ\
    <tr><td>Minimum deployment<td>1<td>2<td>3<td>4<td>5<td>6<td>7<td>8</table>";

#[test]
fn generated_rust_is_clean_and_can_be_called() {
    let project = Project::copy_of("");
    project.write("docs-src/en/odd.html", AWKWARD_NAMES).edit(
        "docs-src/sources.yaml",
        "- path:",
        "- { path: en/odd.html, locale: en }\n- path:",
    );
    project
        .edit(
            "docs-src/catalog.yaml",
            "    fields:\n",
            "    fields:\n      type: { type: text }\n      name: { type: boolean }\n",
        )
        .run("build")
        .exits(0);
    project.write("lib.rs", "//! As a module.\n#![no_std]\n#![deny(missing_docs)]\n/// The catalog.\n#[path = \"generated/catalog.rs\"]\npub mod catalog;\n");
    project.write(
        "main.rs",
        r#"include!("generated/catalog.rs");
        fn main() {
            const LLAMA: models::Model = models::LLAMA_3_3_70B_INSTRUCT;
            println!("{:?} {:?} {:?}", LLAMA.input_tpm_per_ptu, LLAMA.regional_min, models::KIMI_K2_5.output_ratio);
            println!("{} {}", models::GPT_5_2.version.get().unwrap(), Decimal::new(-5, 2));
            for name in ["codice kimi K2.7", "a.b", "A-B", "模型", "ñandú οσ"] {
                println!("{:?}", models::find(name).unwrap().global_min.get());
            }
            assert!(models::ALL.iter().all(|model| models::find(model.name) == Some(model)) && models::find("gpt").is_none());
        }"#,
    );
    let tool = |name: &str, arguments: &str| {
        Run::of(
            Command::new(name)
                .args(arguments.split(' '))
                .current_dir(project.path("")),
        )
    };
    tool(
        "rustc",
        "--edition=2021 --crate-type=lib --emit=metadata -Dwarnings lib.rs",
    )
    .exits(0);
    tool("rustc", "--edition=2024 -Dwarnings main.rs").exits(0);
    let printed = Run::of(&mut Command::new(project.path("main")))
        .exits(0)
        .stdout;
    assert_eq!(
        printed,
        "Stated(8450) NotApplicable NotStated\n2025-12-11 -0.05\nSome(200)\nSome(1)\nSome(2)\nSome(6)\nSome(8)\n"
    );
    project.write(
        "old.rs",
        "include!(\"generated/catalog.rs\");\nfn main() { let _ = models::QWEN3_14B; }",
    );
    tool("rustc", "--edition=2024 --emit=metadata old.rs").says("deprecated");
    for (path, bytes) in project.files().iter().filter(|(path, _)| {
        path.starts_with("generated")
            && path
                .extension()
                .is_some_and(|end| end == "html" || end == "md")
    }) {
        assert!(
            !String::from_utf8_lossy(bytes)
                .replace("\\<", "")
                .contains("<script>"),
            "{path:?}"
        );
    }
}

#[test]
fn a_template_or_a_locale_can_be_replaced_on_its_own() {
    let project = Project::copy_of("examples/parcels");
    project
        .write("templates/changelog.md.hbs", "Version {{version}}\n")
        .write("templates/locales/de.yaml", "value: { affirmative: ja }");
    project
        .write("templates/guide.hbs", "")
        .run("build -v")
        .exits(0)
        .says("did you mean `guide.md.hbs`");
    assert_eq!(
        project.read("generated/CHANGELOG.md"),
        "Version 1.0.0-draft\n"
    );
    assert!(
        project
            .read("generated/guide.de.md")
            .contains("| 2.500 | ja |")
    );
    project
        .write("templates/changelog.md.hbs", "{{> guide.md.hbs}}")
        .run("build")
        .exits(2)
        .says("partials");
    project
        .write("templates/changelog.md.hbs", "\n{{verison}}")
        .run("build")
        .exits(2)
        .says("templates/changelog.md.hbs:2");
}

#[test]
fn every_locale_has_all_the_wording() {
    fn keys(wording: &serde_json::Value, path: &str) -> Vec<String> {
        wording.as_object().map_or(vec![path.into()], |entries| {
            entries
                .iter()
                .flat_map(|(key, inner)| keys(inner, &format!("{path}.{key}")))
                .collect()
        })
    }
    let templates = cotejo::embedded::templates();
    let of = |locale: &str| {
        keys(
            &cotejo::model::yaml::read(&cotejo::model::Document::new(
                locale,
                templates[&format!("locales/{locale}.yaml")],
            ))
            .unwrap(),
            "",
        )
    };
    for locale in ["es", "it", "pt-BR"] {
        assert_eq!(of(locale), of("en"));
    }
}

#[test]
fn a_build_script_gets_the_same_rust() {
    assert_eq!(
        cotejo::rust_module(checkout("")).unwrap(),
        std::fs::read_to_string(checkout("generated/catalog.rs")).unwrap()
    );
    let broken = Project::of(&[("a.txt", "2026-01-01", &page_with("3,400", "many"))]);
    assert_eq!(
        cotejo::rust_module(broken.path("")).unwrap_err().code,
        Code::Unreadable
    );
}
