//! From cells to values: each is right, or refused at its place.

use insta::assert_snapshot;
use serde_json::{Value as Json, json};

use crate::project::{PAGE, Project, markdown, page_with};

/// The values of `alpha-1`, or the errors.
fn read(path: &str, text: &str) -> Result<Json, Vec<String>> {
    let project = Project::of(&[(path, "2026-01-01", text)]);
    let run = project.ask("build");
    if run.status == 0 {
        Ok(project.catalog()["collections"]["models"]["alpha-1"]["values"].take())
    } else {
        Err(run.exits(1).found("error"))
    }
}

fn usual() -> Result<Json, Vec<String>> {
    Ok(
        json!({ "global_min": 15, "global_increment": 5, "input_tpm_per_ptu": 3400, "output_ratio": 8, "latency_percent": 99, "latency_tps": 50 }),
    )
}

fn refused(code_and_line: &str) -> Result<Json, Vec<String>> {
    Err(vec![code_and_line.into()])
}

#[test]
fn notation_does_not_matter() {
    for printed in [
        "3.400",
        "3 400",
        "3’400",
        "3400.00",
        "3,4 K",
        "3,4 Tsd. TPM",
        "3400 TPM",
        "３４００",
        "3400¹",
        "3400*",
        "\"3,400\"",
    ] {
        assert_eq!(
            read("a.txt", &page_with("3,400", printed)),
            usual(),
            "{printed}"
        );
    }
}

#[test]
fn a_table_of_one_value_is_read_either_way_round() {
    for page in [
        "Thing\tinput_tpm_per_ptu\nalpha-1\t3,400",
        "Thing\talpha-1\ninput_tpm_per_ptu\t3,400",
    ] {
        assert_eq!(
            read("a.md", &markdown(page)),
            Ok(json!({ "input_tpm_per_ptu": 3400 })),
            "{page}"
        );
        assert_eq!(
            read("a.md", &markdown(&page.replace("3,400", "5 GB"))),
            refused("unreadable:3"),
            "{page}"
        );
    }
}

#[test]
fn markup_does_not_close_up_with_a_figure() {
    for printed in [
        "3400[1](#note)",
        "3400<a href=#note>1</a>",
        "3400<small>1</small>",
        "3400<span class=footnote>1</span>",
        "<span>3400</span><span class=sxs-lookup><span>3400</span></span>",
    ] {
        assert_eq!(
            read("a.md", &markdown(&page_with("3,400", printed))),
            usual(),
            "{printed}"
        );
    }
    let ratio = |printed| {
        read(
            "a.md",
            &markdown(&format!("name\toutput_ratio\nalpha-1\t{printed}")),
        )
    };
    assert_eq!(
        ratio("4<sup>.99</sup>"),
        Ok(json!({ "output_ratio": 4.99 }))
    );
    assert_eq!(ratio("4<sup>99</sup>"), refused("unreadable:3"));
}

#[test]
fn a_second_header_row_gives_units_or_is_refused() {
    let page = |below| {
        format!(
            "<table><tr><th rowspan=2>name<th>global_min\n<tr><th>{below}\n<tr><td>alpha-1<td>15</table>"
        )
    };
    assert_eq!(
        read("a.html", &page("(PTUs)")),
        Ok(json!({ "global_min": 15 }))
    );
    assert_eq!(
        read("a.html", &page("in thousands")),
        refused("unknown-label:2")
    );
}

#[test]
fn a_footnote_in_the_footer_is_kept() {
    let page = "<table><tr><th>name<th>global_min<tr><td>alpha-1<td>15<sup>2</sup>
        <tfoot><tr><td colspan=2><sup>1</sup> Unused.<br><sup>2</sup> On request.</table>";
    Project::of(&[("a.html", "2026-01-01", page)])
        .run("explain alpha-1")
        .exits(0)
        .says("note: On request.");
}

#[test]
fn a_multiplier_that_may_be_a_unit_is_refused() {
    let project = Project::of(&[("a.md", "2026-01-01", "")]);
    let fields = "{ disk: { type: integer, unit: MB }, rate: { type: integer, unit: RPM } }";
    project.write(
        "docs-src/catalog.yaml",
        format!("name: disks\ncollections: {{ models: {{ fields: {fields} }} }}"),
    );
    project.write("docs-src/vocabulary.yaml", "{}");
    let build = |disk: &str| {
        project
            .write(
                "docs-src/a.md",
                markdown(&format!("name\tdisk\trate\nx\t{disk}\t2 Mio.")),
            )
            .ask("build")
    };
    for disk in ["5M", "5 Mio", "512K"] {
        assert_eq!(build(disk).found("error"), ["unreadable:3"], "{disk}");
    }
    for disk in ["5k MB", "5 mil", "5.000 Mo"] {
        build(disk).exits(0);
        assert_eq!(
            project.models()["x"]["values"],
            json!({ "disk": 5000, "rate": 2_000_000 }),
            "{disk}"
        );
    }
}

#[test]
fn anything_but_one_figure_is_refused() {
    for printed in [
        "12,34,5",
        "3,40",
        "3400 700",
        "3400-3500",
        "about 3400",
        "3400+",
        "< 3400",
        "3400 GB",
        "0400",
        "0",
        "many",
        "1e3",
        "10⁶",
    ] {
        assert_eq!(
            read("a.txt", &page_with("3,400", printed)),
            refused("unreadable:4"),
            "{printed}"
        );
    }
    assert_eq!(
        read("a.txt", &page_with("99% > 50", "99% < 50")),
        refused("unreadable:6")
    );
    assert_eq!(
        read("a.md", &markdown(&page_with("3,400", "~~3,400~~"))),
        refused("unreadable:5")
    );
}

#[test]
fn a_decimal_with_two_readings_needs_the_range_or_a_witness() {
    assert_eq!(
        read("a.txt", &page_with("\t8", "\t1,250")).unwrap()["output_ratio"],
        1.25
    );
    assert_eq!(
        read("a.txt", &page_with("\t8", "\t1,000")),
        refused("ambiguous:5")
    );
    let witnessed = Project::of(&[
        ("a.txt", "2026-02-01", &page_with("\t8", "\t1,000")),
        ("b.txt", "2026-01-01", &page_with("\t8", "\t1")),
    ]);
    assert_eq!(witnessed.models()["alpha-1"]["values"]["output_ratio"], 1);
}

#[test]
fn a_fused_footnote_is_repaired_only_when_that_is_sure() {
    let noted = |old, new| read("a.txt", &(page_with(old, new) + "\n1 A note.\n"));
    assert_eq!(noted("3,400", "3.4001"), usual());
    assert_eq!(noted("50 TPS", "50 TPS1"), usual());
    assert_eq!(noted("target value", "target value1"), usual());
    assert_eq!(noted("\t8", "\t81"), refused("ambiguous:5"));
    assert_eq!(noted("\t8\t4", "\t81\t4¹").unwrap()["output_ratio"], 81);
}

#[test]
fn not_applicable_is_not_not_stated() {
    let ratio = |printed: &str| {
        read("a.txt", &page_with("\t8", &format!("\t{printed}")))
            .unwrap()
            .get("output_ratio")
            .cloned()
    };
    assert_eq!(
        ["N/D", "", "—", "See table 2"].map(ratio),
        [Some(Json::Null), None, None, None]
    );
}

#[test]
fn tables_may_run_either_way_under_titles_and_groups() {
    let by_rows = "Our notes,,,\n\nmodel,Minimum deployment,input_tpm_per_ptu,\nalpha-1,15,\"3,400\",\n,,,\nbeta-2,40,700,\nTotal,55,4100,\n";
    let grouped = "<table><tr><th colspan=4>Sizes<tr><th rowspan=2>Topic<th colspan=2>Ours<th>Theirs<tr><th>alpha-1<th>b<th>c\
        <tr><td colspan=99>Basics<tr><td>Minimum deployment<td colspan=3>15<tr><td>Input TPM per PTU<td>3400<td>1<td>2</table>";
    let pasted_rows =
        "Model Minimum deployment Input TPM per PTU\nalpha-1 15 3,400\nbeta-2 40 700\n";
    for (path, text) in [
        ("a.csv", by_rows),
        ("a.html", grouped),
        ("a.txt", pasted_rows),
    ] {
        assert_eq!(
            read(path, text),
            Ok(json!({ "global_min": 15, "input_tpm_per_ptu": 3400 })),
            "{text}"
        );
    }
}

#[test]
fn a_row_of_sums_is_no_entity() {
    let models = Project::of(&[(
        "a.csv",
        "2026-01-01",
        "model,global_min\na,1\nb,2\nTotal:,3\n",
    )])
    .models();
    assert_eq!(
        models.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["a", "b"]
    );
}

#[test]
fn a_header_may_name_several_entities_and_carry_a_version() {
    let models = Project::of(&[(
        "a.md",
        "2026-01-01",
        &markdown(&page_with(
            "alpha-1\tbeta-2",
            "a-1 / a-2\t**b-1**,<br>**2026-03-04**",
        )),
    )])
    .models();
    assert_eq!(
        models.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["a-1", "a-2", "b-1"]
    );
    assert_eq!(models["b-1"]["values"]["version"], "2026-03-04");
    assert_eq!(
        read("a.txt", &page_with("alpha-1", "alpha-1, 03/04/2026")),
        refused("ambiguous:1")
    );
    assert_eq!(
        read("a.txt", &page_with("alpha-1", "alpha-1, 2026-13-04")),
        refused("unreadable:1")
    );
}

#[test]
fn a_damaged_row_is_repaired_in_one_way_or_refused() {
    let table = markdown(PAGE);
    for (old, new) in [
        ("| 3,400 |", "| | 3,400 |"),
        ("| 3,400 |", "\n| 3,400 |"),
        ("| Input", "\n| Input"),
        ("| Input", "<!-- | x | 1 | 2 | -->\n| Input"),
        ("|---|---|---|\n", ""),
    ] {
        assert_eq!(read("a.md", &table.replacen(old, new, 1)), usual(), "{new}");
    }
    assert_eq!(
        read("a.md", &table.replace("| 3,400 |", "|")),
        refused("ragged-row:5")
    );
    assert_eq!(
        read("a.md", &table.replace("| 3,400 | 700 |", "| | 3,400 | |")),
        refused("ragged-row:5")
    );
    assert_eq!(
        read("a.txt", &PAGE.replace("Topic\t", "")),
        refused("ragged-row:1")
    );
}

#[test]
fn a_paste_is_split_by_types_and_known_names() {
    let pasted = |old, new| read("a.txt", &page_with(old, new).replace('\t', " "));
    assert_eq!(pasted("beta-2", "Kimi K2 Thinking"), usual());
    assert_eq!(pasted("3,400\t700", "3 400\t7,000"), usual());
    assert_eq!(
        pasted("Latency target value\t", "Latency\u{a0}target value\u{a0}"),
        usual()
    );
    assert_eq!(pasted("3,400", "3 400"), refused("ragged-row:4"));
    assert_eq!(pasted("beta-2", "Nova Due"), refused("doubtful-header:1"));
    assert_eq!(
        pasted("Scale increment", "Step"),
        refused("unknown-label:3")
    );
    assert_eq!(
        pasted("Minimum deployment", "Floor"),
        refused("unknown-label:2")
    );
    assert_eq!(
        read(
            "a.txt",
            "Topic Nova Due\nglobal_min 10 200\nglobal_increment 5"
        ),
        refused("doubtful-header:1")
    );
    assert_eq!(
        read("a.txt", "name global_min global_increment\nNova 1 10 200"),
        refused("ragged-row:2")
    );
}

#[test]
fn a_second_table_inside_one_is_refused() {
    let beside = "name,global_min,name,global_increment\nalpha-1,15,beta-2,5";
    assert_eq!(read("a.csv", beside), refused("unknown-label:1"));
    let below = "name,global_min\nalpha-1,15\nname,global_increment\nbeta-2,5";
    assert_eq!(read("a.csv", below), refused("unknown-label:3"));
}

#[test]
fn a_table_in_an_admonition_is_no_code() {
    let indented = markdown(PAGE).replace("\n|", "\n    |");
    assert_eq!(
        read("a.md", &format!("=== \"Sizes\"\n\n    {indented}")),
        usual()
    );
    assert_eq!(
        read("a.md", &format!("Sizes\n\n    {indented}")),
        refused("no-table:1")
    );
}

#[test]
fn a_glossary_is_not_data() {
    let glossary =
        "\nTerm\tMeaning\nMinimum deployment\tThe fewest units that you can buy, such as 15.\n";
    assert_eq!(read("a.txt", &format!("{PAGE}{glossary}")), usual());
    assert_eq!(read("a.txt", glossary), refused("no-table:2"));
}

#[test]
fn all_errors_come_in_one_run_as_snippets() {
    let first = markdown(
        &page_with("3,400", "12,34,5")
            .replace("Scale increment", "Scale increments")
            .replace("\t8\t4", "\t8"),
    );
    let project = Project::of(&[
        ("a.md", "2026-01-01", &first),
        ("b.txt", "2026-01-01", &page_with("\t40", "\t45")),
        ("c.md", "2026-01-01", "Gone.\n"),
    ]);
    assert_snapshot!(project.run("build").exits(1).text());
    assert!(!project.path("generated").exists());
}
