//! `extract`: the forms of its output, and files as people save them.

use insta::assert_snapshot;
use serde_json::Value as Json;

use crate::project::Project;

const TABLE: &str = "| k | a |\n|---|---|\n| min | 15 |\n";

/// Each table as `a|b/c|d`.
fn tables(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    fn each(list: &Json, show: impl Fn(&Json) -> String) -> Vec<String> {
        list.as_array().unwrap().iter().map(show).collect()
    }
    let cell = |cell: &Json| cell["text"].as_str().unwrap().to_owned();
    let row = |row: &Json| each(row, cell).join("|");

    let project = Project::empty();
    project.write(name, bytes);
    let json = project.ask(&format!("extract {name}")).exits(0).json();
    each(&json["tables"], |table| each(&table["rows"], row).join("/"))
}

#[test]
fn markdown_tables_are_found_wherever_they_show() {
    let pages = [
        "a | b in prose\nk | a\n--- | ---\nmin | 15\n",
        "> | k | a |\n> |---|---|\n> | min | 15 |\n",
        "1. | k | a |\n   |---|---|\n   | min | 15 |\n",
        "---\nk | a\n--- | ---\nmin | 15\n\n---\n",
        "| k | a |\n|–—|\u{a0}---|---|\n| min | **15**<sup>(1)</sup> |\n<sup>1</sup> A note.\n",
        "| k | a |\n|---|---|\n| [min][ref] | <span hidden>9</span>15[^n] |\n\n[ref]: /x\n",
        "<table>\n<tr><td>k<td>a\n\n<tr><td>min<td>15\n</table>\n",
        &format!("```\n{TABLE}```\n<!--\n{TABLE}\n{TABLE}-->\n\n`<table>` `<!--`\n\n{TABLE}"),
        &format!("Match {{/*.md}}, and <!-- is no comment.\n\n{TABLE}\n*/}} -->"),
        &format!("- ```\n  unclosed\n\n> ```\n> unclosed\n\n{TABLE}"),
    ];
    for text in pages {
        assert_eq!(tables("a.md", text), ["k|a/min|15"], "{text}");
    }
}

#[test]
fn a_pipe_in_code_or_after_a_backslash_splits_no_cell() {
    let text = "| k | a |\n|---|---|\n| `a|b` | - c \\| *.d |\n";
    assert_eq!(tables("a.md", text), ["k|a/a|b|- c | *.d"]);
}

#[test]
fn long_drawings_comments_and_scripts_are_no_obstacle() {
    let words: String = (0..30_000).map(|index| format!(" w{index}")).collect();
    let table = "<table><tr><td>a<td>b<tr><td>1<td>2</table>";
    let page = format!("<svg><path d='{words}'/></svg><!--{words}--><script>a<b{words}</script>");
    assert_eq!(tables("a.html", page + table), ["a|b/1|2"]);
}

#[test]
fn text_and_spreadsheets_as_people_save_them() {
    let units = "\u{feff}k\ta\r\nmin\t2,5\r\n".encode_utf16();
    let utf16: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
    assert_eq!(tables("a.txt", utf16), ["k|a/min|2,5"]);

    let sheets = [
        "sep=;\nk;a\nmin;2,5",
        "Title\r\rk;a;;\rmin;2,5;;\r;;;\r",
        ",k, a\n\n,min, \"2,5\"\n",
        "k\ta\nmin\t2,5\n",
    ];
    for text in sheets {
        assert_eq!(tables("a.csv", text), ["k|a/min|2,5"], "{text}");
    }

    let broken_header = "k\ta,\n1\tb,\n2\nmin\t15\t16\nmax\t17\t18\n";
    assert_eq!(
        tables("a.txt", broken_header),
        ["k|a,\n1|b,\n2/min|15|16/max|17|18"]
    );
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_the_cause() {
    let refusal = |name: &str, bytes: &[u8]| {
        let project = Project::empty();
        project.write(name, bytes);
        project.run(&format!("extract {name}")).exits(2)
    };

    refusal("a.csv", b"k,a\nm\xedn,1")
        .says("a.csv:2:2")
        .says("save the file as UTF-8");
    refusal("a.csv", b"k,a\n\"min,1\nmax,2").says("never closed");
    refusal("a.pdf", b"").says("names no format");
    refusal(
        "a.html",
        format!("{}<table>", "<div>".repeat(900)).as_bytes(),
    )
    .says("nested elements");
}

#[test]
fn each_format_of_output() {
    let project = Project::empty();
    let rows = "| k | a | b |\n|---|---|---|\n| año | ~~3~~ 4¹ | x<br>y |\n| =1+1 | -2,5 |\n";
    project.write("a.md", format!("# Límites\n\n{rows}"));

    for format in ["text", "json", "csv"] {
        let printed = project
            .run(&format!("extract a.md --format {format}"))
            .exits(0)
            .text();
        assert_snapshot!(format, printed);
    }
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let project = Project::empty();
    for page in 0..600 {
        let path = format!("{}/{}.md", ["en", "es"][page % 2], page / 2);
        project.write(&path, TABLE.replace("15", &page.to_string()));
    }

    for arguments in ["extract . --format json", "compare . --format json"] {
        let [one, four] = ["1", "4"].map(|threads| {
            let mut command = project.command(arguments);
            command
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .stdout
        });
        assert!(one == four && one.len() > 50_000);
    }
}
