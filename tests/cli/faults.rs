//! Limits, hostile text, and runs that fail, collide or are killed.

use std::process::Stdio;

use crate::project::{PAGE, Project, Run, markdown, page_with};

fn built() -> Project {
    let project = Project::of(&[("a.txt", "2026-01-01", PAGE)]);
    project.run("build").exits(0);
    project
}

#[test]
fn input_past_a_limit_is_refused() {
    let project = Project::empty();
    let attributes = |count| {
        (0..count)
            .map(|index| format!(" a{index}"))
            .collect::<String>()
    };
    for (name, text) in [
        ("tag.html", format!("<table{}>", attributes(2_001))),
        (
            "long-tag.html",
            format!("<table><tr><td =odd{}>1</table>", attributes(1_000_000)),
        ),
        (
            "deep.html",
            "<div>".repeat(50_000) + "<table><tr><td>1</table>",
        ),
        (
            "spans.html",
            format!(
                "<table>{}",
                "<tr><td colspan=1000 rowspan=999>1".repeat(999)
            ),
        ),
        (
            "copies.html",
            format!("<table><tr><td colspan=1000>{}", "x".repeat(200_000)),
        ),
        ("marks.md", "*a* ".repeat(1_600_000) + "\n\n|a|\n|-|"),
        ("wide.md", "|".repeat(2_100_000)),
    ] {
        project
            .write(name, text)
            .run(&format!("extract {name}"))
            .exits(2)
            .says(&format!("{name} is past the limit"));
    }
    std::fs::File::create(project.path("huge.md"))
        .unwrap()
        .set_len(1 << 32)
        .unwrap();
    project
        .run("extract huge.md")
        .exits(2)
        .says("past the limit");
}

#[test]
fn a_mistake_in_the_configuration_names_its_place() {
    for (path, old, new, words) in [
        (
            "sources.yaml",
            "- path: a.txt\n  locale: en\n  as_of: 2026-01-01",
            "",
            "lists no page",
        ),
        ("sources.yaml", "as_of:", "as_off:", "sources.yaml:3:3"),
        ("sources.yaml", "2026-01-01", "01/02/2026", "YYYY-MM-DD"),
        ("sources.yaml", "  locale", "\tlocale", "replace the tab"),
        (
            "catalog.yaml",
            "{latency_tps}",
            "{latency_tsp}",
            "is not a field",
        ),
        (
            "vocabulary.yaml",
            "[Version,",
            "[Scale increment,",
            "is a label of two things",
        ),
        (
            "vocabulary.yaml",
            "      global_increment:",
            "      global_min:",
            "given twice",
        ),
    ] {
        Project::of(&[("a.txt", "2026-01-01", PAGE)])
            .edit(&format!("docs-src/{path}"), old, new)
            .run("build")
            .exits(2)
            .says(words);
    }
}

#[test]
fn a_failed_build_leaves_the_outputs_alone() {
    let project = built();
    let before = project.edit("docs-src/a.txt", "700", "seven").files();
    project.run("release").exits(1);
    assert_eq!(project.files(), before);
}

#[test]
fn only_files_that_cotejo_wrote_are_removed_or_replaced() {
    let project = built();
    project
        .write("generated/site/CNAME", "ours")
        .write("generated/guide.fr.md", "ours")
        .edit("docs-src/catalog.yaml", "it, pt-BR]", "it]");
    project.run("check").exits(1);
    project.run("build").exits(0);
    assert!(
        !project.path("generated/site/pt-BR").exists()
            && project.path("generated/site/CNAME").exists()
    );
    project
        .edit("docs-src/catalog.yaml", "it]", "it, fr]")
        .run("build")
        .exits(2)
        .says("Cotejo did not write it");
    assert_eq!(project.read("generated/guide.fr.md"), "ours");
}

#[test]
fn builds_that_collide_or_are_killed_leave_whole_files() {
    let (project, versions) = (built(), [PAGE.to_owned(), page_with("700", "900")]);
    let wholes = versions.clone().map(|page| {
        project.write("docs-src/a.txt", page).run("build").exits(0);
        project.files()
    });
    for round in 0..12 {
        project.write("docs-src/a.txt", &versions[round % 2]);
        let mut builds = [0, 1].map(|_| {
            project
                .command("build")
                .stdout(Stdio::null())
                .spawn()
                .unwrap()
        });
        // Killed as soon as it starts to write, or else left to race the other.
        while round < 8
            && !project.path("generated/.cotejo-partial").exists()
            && builds[0].try_wait().unwrap().is_none()
        {}
        for build in &mut builds {
            _ = (round < 8).then(|| build.kill());
            build.wait().unwrap();
        }
        for (path, bytes) in project
            .files()
            .iter()
            .filter(|(path, _)| !path.starts_with("generated/.cotejo-partial"))
        {
            assert!(wholes.iter().any(|whole| whole[path] == *bytes), "{path:?}");
        }
        project.run("build").exits(0);
        assert!(project.files() == wholes[round % 2]);
    }
}

#[cfg(unix)]
#[test]
fn a_project_cannot_reach_outside_its_folder() {
    let outside = Project::empty();
    let before = outside.write("secret.txt", PAGE).files();
    let secret = outside.path("secret.txt");
    for path in [
        secret.display().to_string(),
        format!("../..{}", secret.display()),
    ] {
        built()
            .edit(
                "docs-src/sources.yaml",
                "a.txt",
                &format!("../{path}").replace("..//", "/"),
            )
            .run("build")
            .exits(2)
            .says("project");
    }
    for (link, target) in [
        ("docs-src/a.txt", "secret.txt"),
        ("templates/guide.md.hbs", "secret.txt"),
        ("generated/site", ""),
        ("generated/catalog.rs", "new.rs"),
        ("docs-src/releases", ""),
    ] {
        let project = Project::of(&[("a.txt", "2026-01-01", PAGE)]);
        std::fs::remove_file(project.write(link, "").path(link)).unwrap();
        std::os::unix::fs::symlink(outside.path(target), project.path(link)).unwrap();
        project.run("release").exits(2).says("outside the project");
    }
    let project = built();
    project
        .edit(
            "generated/.cotejo-outputs",
            "catalog.rs",
            &format!("catalog.rs\n{}\n../docs-src/a.txt", secret.display()),
        )
        .run("build")
        .exits(0);
    assert!(outside.files() == before && project.path("docs-src/a.txt").exists());
}

#[test]
fn a_page_cannot_command_a_terminal_or_a_runner() {
    let hostile = markdown(&page_with("700", "\u{1b}[2J\u{9b}7\u{202e}").replace(
        "Scale increment",
        "::error::x<br>::stop-commands::y ##[error]z",
    ));
    let project = Project::of(&[("a.md", "2026-01-01", &hostile)]);
    project.write("b.md", markdown(PAGE));
    for command in [
        "build",
        "extract docs-src/a.md",
        "compare en=b.md es=docs-src/a.md",
    ] {
        for format in if command.starts_with("extract") {
            &["text", "json", "csv"][..]
        } else {
            &["text", "json", "github", "sarif", "markdown"]
        } {
            let text = project.run(&format!("{command} --format {format}")).text();
            let is_foreign = |line: &str| {
                line.trim_start().starts_with("::")
                    && !line.contains(" file=")
                    && !line.contains("::: ")
            };
            assert!(
                text.len() > 80
                    && !text.contains(['\u{1b}', '\u{9b}', '\u{202e}'])
                    && !text.contains("##[")
                    && !text.lines().any(is_foreign),
                "{text}"
            );
        }
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = Project::empty();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(
        Run::of(
            project
                .write("a.txt", PAGE)
                .command("extract a.txt")
                .stdout(writer)
        )
        .exits(0)
        .stderr,
        ""
    );
}

#[test]
fn colour_help_and_completions() {
    let project = Project::empty();
    assert!(
        Run::of(project.command("build").env("CLICOLOR_FORCE", "1"))
            .stderr
            .contains('\u{1b}')
    );
    assert!(
        !Run::of(
            project
                .command("build")
                .env("CLICOLOR_FORCE", "1")
                .env("NO_COLOR", "1")
        )
        .stderr
        .contains('\u{1b}')
    );
    for command in
        "build check release diff explain add update extract compare init size plan completions"
            .split(' ')
    {
        project
            .run(&format!("{command} --help"))
            .exits(0)
            .says("Examples:");
    }
    project
        .run("completions bash")
        .exits(0)
        .says("--write-baseline");
}
