//! What the parser sees.

use insta::assert_snapshot;

use crate::project::Project;

/// Each table as `a|b/c|d`.
fn tables(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let json = Project::empty()
        .write(name, bytes)
        .ask(&format!("extract {name}"))
        .exits(0)
        .json();
    let each = |list: &serde_json::Value, show: &dyn Fn(&serde_json::Value) -> String| {
        list.as_array()
            .unwrap()
            .iter()
            .map(show)
            .collect::<Vec<_>>()
    };
    each(&json["tables"], &|table| {
        each(&table["rows"], &|row| {
            each(row, &|cell| cell["text"].as_str().unwrap().into()).join("|")
        })
        .join("/")
    })
}

const TABLE: &str = "| k | a |\n|---|---|\n| min | 15 |\n";

#[test]
fn markdown_tables_are_found_wherever_they_show() {
    for text in [
        "a | b in prose\nk | a\n--- | ---\nmin | 15\n",
        "> | k | a |\n> |---|---|\n> | min | 15 |\n",
        "1. | k | a |\n   |---|---|\n   | min | 15 |\n",
        "| k | a |\n|–—|\u{a0}---|---|\n| min | **15**<sup>(1)</sup> |\n<sup>1</sup> A note.\n",
        "| k | a |\n|---|---|\n| [min][ref] | <span hidden>9</span>15[^n] |\n\n[ref]: /x\n[^n]: A note.\n",
        "<table>\n<tr><td>k<td>a\n\n<tr><td>min<td>15\n</table>\n",
        &format!(
            "```\n{TABLE}```\n<!--\n{TABLE}\n{TABLE}-->\n\n    | x | y |\n    |---|---|\n\n`<table>`\n\n{TABLE}"
        ),
    ] {
        assert_eq!(tables("a.md", text), ["k|a/min|15"], "{text}");
    }
    assert_eq!(
        tables("a.md", "| k | a |\n|---|---|\n| `a|b` | - c \\| *.d |\n"),
        ["k|a/a|b|- c | *.d"]
    );
}

#[test]
fn a_page_saved_from_a_browser_gives_only_what_it_shows() {
    let page = "<!DOCTYPE html><script>let t = '<table><tr><td>0</table>'</script><style>td{}</style><nav><ul><li>Home</ul></nav>\
        <template><table><tr><td>0</table></template><div style='DISPLAY: none'><table><tr><td>0</table></div>\
        <TABLE><thead><tr><th>k<button><span class=sr-only>Sort</span></button><th>a<tbody><tr><td rowspan=0>m&iacute;n<td>1<!-- 0 -->5\
        <tr><td><table><tr><td>in<td>ner</table></TABLE><footer>2026</footer>";
    assert_eq!(tables("a.html", page), ["k|a/mín|15/mín|[table]", "in|ner"]);
}

#[test]
fn long_drawings_comments_and_scripts_are_no_obstacle() {
    let words = (0..30_000)
        .map(|index| format!(" w{index}"))
        .collect::<String>();
    let page = format!(
        "<svg><path d='{words}'/></svg><!--{words}--><script>a<b{words}</script>\n<table><tr><td>a<td>b<tr><td>1<td>2</table>"
    );
    assert_eq!(
        tables("a.html", page),
        tables("a.html", "\n<table><tr><td>a<td>b<tr><td>1<td>2</table>")
    );
}

#[test]
fn raised_digits_never_join_a_number() {
    let cells = "4<span style='vertical-align: super'>1</span><td>4<a role=doc-noteref>2</a><td>4<sup><a>[3]</a></sup><td>4<sup>1234</sup>";
    assert_eq!(
        tables("a.html", format!("<table><tr><td>{cells}</table>")),
        ["4|4|4|4^1234"]
    );
}

#[test]
fn text_and_spreadsheets_as_people_save_them() {
    let utf16: Vec<u8> = "\u{feff}k\ta\r\nmin\t2,5\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(tables("a.txt", utf16), ["k|a/min|2,5"]);
    for text in [
        "sep=;\nk;a\nmin;2,5",
        "Title\r\rk;a;;\rmin;2,5;;\r;;;\r",
        ",k, a\n\n,min, \"2,5\"\n",
        "k\ta\nmin\t2,5\n",
    ] {
        assert_eq!(tables("a.csv", text), ["k|a/min|2,5"], "{text}");
    }
    assert_eq!(
        tables("a.txt", "k\ta,\n1\tb,\n2\nmin\t15\t16\nmax\t17\t18\n"),
        ["k|a,\n1|b,\n2/min|15|16/max|17|18"]
    );
    Project::empty()
        .write("a.csv", b"k,a\nm\xedn,1")
        .run("extract a.csv")
        .exits(2)
        .says("a.csv:2:2")
        .says("save the file as UTF-8");
    Project::empty()
        .write("a.csv", "k,a\n\"min,1\nmax,2")
        .run("extract a.csv")
        .exits(2)
        .says("never closed");
}

#[test]
fn each_format_of_output() {
    let project = Project::empty();
    project.write(
        "a.md",
        "# Límites\n\n| k | a | b |\n|---|---|---|\n| año | 4¹ | x<br>y |\n| =1+1 | -2,5 |\n",
    );
    for format in ["text", "json", "csv"] {
        assert_snapshot!(
            format,
            project
                .run(&format!("extract a.md --format {format}"))
                .exits(0)
                .text()
        );
    }
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let project = Project::empty();
    (0..600).for_each(|page| {
        _ = project.write(
            &format!("{}/{}.md", ["en", "es"][page % 2], page / 2),
            TABLE.replace("15", &page.to_string()),
        )
    });
    for command in ["extract . --format json", "compare . --format json"] {
        let [one, four] = ["1", "4"].map(|threads| {
            project
                .command(command)
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .stdout
        });
        assert!(one == four && one.len() > 50_000);
    }
}
