//! `update`, against a server on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread::JoinHandle;

use crate::project::{PAGE, Project, Run, markdown, page_with};

/// Serves these responses in turn, and gives its address and the request lines that it saw.
fn serve(responses: Vec<String>) -> (String, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let answer = move |response: String| {
        let (mut stream, _) = listener.accept().unwrap();
        let request: Vec<String> = BufReader::new(&stream)
            .lines()
            .map(Result::unwrap)
            .take_while(|line| !line.is_empty())
            .collect();
        // A client that has seen enough hangs up.
        _ = stream.write_all(response.as_bytes());
        request[0].clone()
    };
    (
        address,
        std::thread::spawn(move || responses.into_iter().map(answer).collect()),
    )
}

fn response(head: &str, body: &str) -> String {
    format!(
        "HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

fn project_at(address: &str) -> Project {
    let project = Project::of(&[("a.md", "2026-01-01", &markdown(PAGE))]);
    project.write(
        "docs-src/sources.yaml",
        format!("- path: a.md # ours\n  locale: en\n  as_of: 2026-01-01\n  url: {address}/a.md\n"),
    );
    project
}

/// Runs an update that must change no file, and must use every response.
fn leaves_all_alone(responses: Vec<String>) -> Run {
    let (address, server) = serve(responses);
    let project = project_at(&address);
    let before = project.files();
    let run = project.run("update");
    assert_eq!(project.files(), before, "{}", run.text());
    server.join().unwrap();
    run
}

fn changed() -> String {
    markdown(&page_with("700", "900"))
}

#[test]
fn a_doubtful_download_leaves_the_old_source() {
    leaves_all_alone(vec![response("404 Not Found", &changed())])
        .exits(1)
        .says("404");
    leaves_all_alone(vec![response("200 OK", "<h1>Sign in</h1>")])
        .exits(1)
        .says("error page");
    leaves_all_alone(vec![response("200 OK", &changed())])
        .exits(1)
        .says("--as-of");
    leaves_all_alone(vec![response("503 Busy\r\nRetry-After: 0", ""); 3])
        .exits(1)
        .says("3 attempts");
    leaves_all_alone(vec![response(
        "429 Slow\r\nRetry-After: Fri, 01 Jan 2100 00:00:00 GMT",
        "",
    )])
    .exits(1)
    .says("asks for a pause");
    leaves_all_alone(vec![
        response("200 OK", &changed()).replace("80 TPS |\n", "");
        3
    ])
    .exits(1)
    .says("download failed");
    leaves_all_alone(vec![response(
        "200 OK",
        &" ".repeat(cotejo::model::limits::FILE_BYTES + 1),
    )])
    .exits(1)
    .says("limit");
}

#[test]
fn unchanged_tables_leave_the_file_alone() {
    leaves_all_alone(vec![response(
        "200 OK",
        &format!("New prose.\n\n{}", markdown(PAGE)),
    )])
    .exits(0)
    .says("unchanged");
}

#[test]
fn changed_figures_take_the_pages_date_or_the_given_one() {
    for (front, option, date) in [
        ("---\nms.date: 03/04/2026\n---\n", "", "2026-03-04"),
        ("", " --as-of 2026-05-06", "2026-05-06"),
    ] {
        let (address, _) = serve(vec![
            response("500 Oops\r\nRetry-After: 0", ""),
            response("200 OK", &format!("{front}{}", changed())),
        ]);
        let project = project_at(&address);
        project
            .run(&format!("update{option}"))
            .exits(0)
            .says("beta-2: input_tpm_per_ptu 700 → 900");
        assert!(project.read("docs-src/sources.yaml").starts_with(&format!(
            "- path: a.md # ours\n  locale: en\n  as_of: {date}\n"
        )));
    }
}

#[test]
fn an_error_page_does_not_replace_a_page_that_is_only_quoted() {
    let (address, _) = serve(vec![response("200 OK", "Try again later.")]);
    let project = Project::copy_of("");
    let before = project
        .edit(
            "docs-src/sources.yaml",
            "  supplies: []",
            &format!("  supplies: []\n  url: {address}"),
        )
        .files();
    project
        .run("update --as-of 2026-12-01")
        .exits(1)
        .says("error page");
    assert_eq!(project.files(), before);
}

#[test]
fn a_silent_server_times_out() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    project_at(&format!("http://{}", listener.local_addr().unwrap()))
        .run("update --timeout 1")
        .exits(1)
        .says("timeout");
}

#[test]
fn the_proxy_comes_from_the_environment() {
    let (origin, (proxy, seen)) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        serve(vec![response("403 Forbidden", "")]),
    );
    let address = origin.local_addr().unwrap();
    Run::of(
        project_at(&format!("http://{address}"))
            .command("update")
            .env("HTTP_PROXY", proxy),
    )
    .exits(1);
    assert!(seen.join().unwrap()[0].contains(&address.to_string()));
}
