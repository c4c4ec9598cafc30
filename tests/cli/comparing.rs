//! `compare` and `init`.

use insta::assert_snapshot;

use crate::project::{Project, checkout, markdown};

fn compare(english: &str, other: &str) -> Vec<String> {
    Project::empty()
        .write("en.md", english)
        .write("es.md", other)
        .ask("compare en=en.md es=es.md")
        .found("warning")
}

/// The code of the finding on each pair of cells, which each get a table of their own.
fn judge(pairs: &[(&str, &str)]) -> Vec<String> {
    let project = Project::empty();
    for (at, (one, other)) in pairs.iter().enumerate() {
        project
            .write(&format!("en/{at}.md"), markdown(&format!("k\tv\nx\t{one}")))
            .write(
                &format!("es/{at}.md"),
                markdown(&format!("k\tv\nx\t{other}")),
            );
    }
    let found = project.ask("compare .").json()["diagnostics"].take();
    let on = |at: usize| {
        found.as_array().unwrap().iter().find(|found| {
            found["locations"][0]["path"]
                .as_str()
                .unwrap()
                .ends_with(&format!("/{at}.md"))
        })
    };
    pairs
        .iter()
        .enumerate()
        .map(|(at, pair)| {
            format!(
                "{pair:?} {}",
                on(at).map_or("agree", |found| found["code"].as_str().unwrap())
            )
        })
        .collect()
}

#[track_caller]
fn all_are(verdict: &str, pairs: &[(&str, &str)]) {
    assert_eq!(
        judge(pairs)
            .into_iter()
            .filter(|judged| !judged.ends_with(verdict))
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn notation_and_wording_are_never_findings() {
    all_are(
        "agree",
        &[
            ("4,000 / 32 (50)", "4 000/32 (50)"),
            ("2 million", "200 万"),
            ("2 Mio.", "Dois milhões"),
            ("10.000 K", "10,000,000"),
            ("1.5 TB", "1,5 To"),
            ("$1.50", "1,50 USD"),
            ("512 bytes", "512 octets"),
            ("5 days", "fem dagar"),
            ("[50,100)", "[50, 100)"),
            ("1:00 PM", "13h"),
            ("1:30 PM", "13.30"),
            ("2:00:01 PM", "14:00:01"),
            ("7/28/2015", "28.07.2015"),
            ("March 3, 2020", "03/03/2020"),
            ("2 of 5 users", "de 5 usuarios, 2"),
            ("1 to 5 GB", "1 GB a 5 GB"),
            ("N/A", "Saknas"),
            ("User1", "Usuario1"),
            ("Office365", "Office 365"),
            ("4x500", "4 x 500"),
            ("`user_name`", "`nombre_usuario`"),
            ("[a](/en/1)", "[b](/es/2)"),
            ("&amp;#x2714; 3", "✔ 3"),
            ("Yes", "Sí"),
            ("FY18 Q1", "T1 2018"),
        ],
    );
}

#[test]
fn real_differences_are() {
    all_are(
        "value-differs",
        &[
            ("39", "11,8"),
            ("750, 1024", "750, 1 204"),
            ("500K", "500 KB"),
            ("1.5 TB", "Unbegrenzt"),
            ("1,000", "1"),
            ("1.05", "1.5"),
            ("2 / 4", "4 / 2"),
            ("6,000", "6 000 / 750"),
            ("99%", ""),
            ("-5", "5"),
            ("< 5 ms", "> 5 ms"),
            ("up to 30 users", "hasta 50 usuarios"),
            ("Yes", "No"),
            ("2026-03-04", "2026-04-03"),
            ("version 1.2 only", "solo la versión 2.1"),
        ],
    );
    all_are(
        "unit-differs",
        &[
            ("10 GiB", "10 Go"),
            ("$5", "5 €"),
            ("after 5 days", "tras 5 horas"),
        ],
    );
    all_are(
        "identifier-differs",
        &[
            ("Standard_D1", "D1 standard"),
            ("Standard_M64-32ms", "Standard_M64 32ms"),
            ("A0\\Basic_A0", "0A0\\Basic_A0"),
            ("gpt-4o-mini", "gpt-4o mini"),
        ],
    );
    all_are(
        "doubtful",
        &[
            ("Turn it off 100%.", "Desactívalo del todo, por favor."),
            ("Q1", "T1"),
            ("3.0 GB of free disk", "3,3 GB de disco libre"),
        ],
    );
}

fn grid(rows: impl Iterator<Item = usize>, columns: &[usize]) -> String {
    let line = |name: String, cell: &dyn Fn(usize) -> String| {
        columns
            .iter()
            .fold(name, |line, &column| format!("{line}\t{}", cell(column)))
            + "\n"
    };
    let body = rows.map(|row| {
        line(format!("D{row}"), &|column| {
            (100 * row + 7 * column).to_string()
        })
    });
    markdown(&body.fold(
        line("SKU".into(), &|column| format!("P{column}0")),
        |table, line| table + &line,
    ))
}

#[test]
fn one_cause_gives_one_finding() {
    let whole = grid(1..9, &[1, 2, 3]);
    assert_eq!(compare(&whole, &grid(1..9, &[1, 3])), ["missing-column:1"]);
    assert_eq!(
        compare(&whole, &grid([1, 2, 6, 7, 8].into_iter(), &[1, 2, 3])),
        ["missing-row:5"]
    );
    assert_eq!(
        compare(&format!("{}\n{whole}", grid(20..23, &[5])), &whole),
        ["missing-table:1"]
    );
    assert_eq!(
        compare(&whole, &whole.replace("| 214 |", "| | 214 |")),
        ["broken-markup:4"]
    );
    assert_eq!(
        compare(&whole, &whole.replace("14 |", "15 |")),
        ["value-differs:3"]
    );
    assert_eq!(compare(&whole, &grid((1..9).rev(), &[3, 1, 2])), [""; 0]);
    assert_eq!(
        compare(
            &grid(1..10_000, &[1, 2]),
            &grid((1..10_000).filter(|&row| row != 5000), &[1, 2])
        ),
        ["missing-row:5002"]
    );
}

fn three_languages() -> Project {
    let (project, table) = (Project::empty(), grid(1..4, &[1, 2]));
    let translated =
        |revision: &str, table: &str| format!("---\nms.sourcegitcommit: {revision}\n---\n{table}");
    project
        .write("docs/a.md", &table)
        .write(
            "docs/a.es.md",
            translated("abc", &table.replace("207", "270")),
        )
        .write("docs/it/a.md", translated("abc", &table));
    project
}

#[test]
fn findings_say_who_is_off_only_with_a_source() {
    let project = three_languages();
    assert_snapshot!(project.run("compare docs").exits(1).text());
    assert_snapshot!(
        project
            .run("compare docs --source en --format github")
            .exits(1)
            .text()
    );
    project
        .edit("docs/it/a.md", "abc", "def")
        .run("compare docs --html report.html")
        .says("may be stale");
    assert_snapshot!(
        project
            .read("report.html")
            .split_once("</style>")
            .unwrap()
            .1
    );
}

#[test]
fn pages_pair_by_content_and_one_bad_page_hides_no_other() {
    let (project, table) = (Project::empty(), grid(1..9, &[1, 2]));
    project
        .write("en/limits.md", &table)
        .write("es/limites.md", table.replace("207", "270"))
        .write("en/b.md", "")
        .write("es/b.md", b"a\xf1o");
    let run = project.ask("compare en=en es=es").exits(1);
    assert_eq!(
        (run.found("error"), run.found("warning")),
        (vec!["encoding:1".into()], vec!["value-differs:4".into()])
    );
    project
        .run("compare en=en es=es --include b.md --exclude zzz")
        .exits(1)
        .says("1 error, 0 warnings");
    project
        .run("compare en=en es=es --exclude lim* --exclude b.md")
        .exits(2)
        .says("no page was found");
}

#[test]
fn a_baseline_holds_while_lines_move() {
    let project = three_languages();
    project
        .run("compare docs --write-baseline known.json")
        .exits(0);
    assert_eq!(
        project.read("known.json"),
        std::fs::read_to_string(checkout("tests/fixtures/format-1/baseline.json")).unwrap()
    );
    project
        .edit("docs/a.es.md", "| SKU", "Texto.\n\n| SKU")
        .run("compare docs --baseline known.json")
        .exits(0);
    project
        .edit("docs/a.es.md", "270", "720")
        .run("compare docs --baseline known.json")
        .exits(1);
}

#[test]
fn a_name_may_also_be_the_label_of_the_names() {
    let (project, page) = (
        Project::empty(),
        "Box\tWeight\tPrice\nBox\t1 kg\t5\nTube\t3 kg\t7",
    );
    let twice = markdown(&format!("{page}\nBox\t2 kg\t6"));
    project
        .write("a.md", twice)
        .run("init en=a.md")
        .exits(1)
        .says("gives Box two values");
    project
        .write("a.md", markdown(page))
        .run("init en=a.md")
        .exits(0);
    project.run("build").exits(0).says("Records: a 2");
}

#[test]
fn a_draft_builds_and_marks_what_it_cannot_settle() {
    let project = Project::empty();
    let plans = "Resource\tBasic\tPro\tMax\nDisk\t10 GB\t100 GB\t1,000 GB\nRate\t5 / 1.5\t10 / 2.5\t20 / 4\nSeats\t1\t25\t50\nSupport\tMail\tChat\tPhone";
    let planes = "Recurso\tBásico\tPro\tMax\nDisco\t10 GB\t100 GB\t1.000 GB\nTasa\t5/1,5\t10/2,5\t20/4\nPuestos\t1\t52\t50\nAyuda\tCorreo\tChat\tTeléfono";
    project.write(
        "en.md",
        format!(
            "# Plans\n\n{}\n# Limits\n\n{}",
            markdown(plans),
            markdown(
                "Limit\tValue\tNotes\nLargest file\t2 GB\tAsk for more\nLongest wait\t30 seconds\t"
            )
        ),
    );
    project.write(
        "es.md",
        format!(
            "# Planes\n\n{}\n# Límites\n\n{}",
            markdown(planes),
            markdown(
                "Límite\tValor\tNotas\nArchivo mayor\t2 GB\tAmpliable\nEspera máxima\t30 segundos\t"
            )
        ),
    );
    project
        .run("-C shop init es=es.md en=en.md")
        .exits(0)
        .says("2 things left");
    assert_snapshot!(
        ["catalog", "vocabulary", "sources", "curated"]
            .map(|name| project.read(&format!("shop/docs-src/{name}.yaml")))
            .join("\n")
    );
    project.run("-C shop build").exits(0);
    assert!(
        project
            .read("shop/generated/guide.en.md")
            .contains("| Max | 1,000 | 20 | 4 | 50 |")
    );
    let before = project.files();
    project
        .run("-C shop init")
        .exits(2)
        .says("never overwrites");
    assert_eq!(project.files(), before);
}
