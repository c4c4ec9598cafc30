//! The report of `compare`: one file, with each table in all its languages side by side.

use std::fmt::Write;

use cotejo::compare::Exhibit;
use cotejo::generator::escape::html as escape;
use cotejo::model::{Diagnostic, Severity};

pub fn report(headline: &str, others: &[&Diagnostic], exhibits: &[(&str, Exhibit)]) -> String {
    let has_warning = |exhibit: &Exhibit| {
        exhibit
            .diagnostics
            .iter()
            .any(|found| found.severity != Severity::Note)
    };
    let (serious, doubtful): (Vec<_>, Vec<_>) = exhibits
        .iter()
        .partition(|(_, exhibit)| has_warning(exhibit));
    let (errors, notes): (Vec<&Diagnostic>, Vec<_>) =
        others.iter().partition(|found| found.is_error());
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>Cotejo comparison</title>\n<style>\n{}</style>\n<h1>Cotejo comparison</h1>\n<p>{}</p>\n{}",
        include_str!("report.css"),
        escape(headline),
        list(errors, true)
    );
    serious
        .iter()
        .for_each(|(name, exhibit)| section(&mut page, name, exhibit));
    if !doubtful.is_empty() || !notes.is_empty() {
        _ = write!(
            page,
            "<details>\n<summary>Notes</summary>\n{}",
            list(notes, true)
        );
        doubtful
            .iter()
            .for_each(|(name, exhibit)| section(&mut page, name, exhibit));
        page.push_str("</details>\n");
    }
    page + "</html>\n"
}

fn list<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>, with_path: bool) -> String {
    let items = diagnostics.into_iter().map(|found| {
        let place = found.locations.first().map(|at| {
            if with_path {
                at.to_string()
            } else {
                format!(
                    "{} line {}",
                    at.locale.as_deref().unwrap_or_default(),
                    at.line
                )
            }
        });
        format!(
            "<li><b class=\"{}\">{}</b> {} <small>{}</small></li>\n",
            found.severity.name(),
            found.code,
            escape(&found.message),
            escape(&place.unwrap_or_default())
        )
    });
    format!("<ul>\n{}</ul>\n", items.collect::<String>())
}

/// All languages share one table element, so that their rows stay level.
fn section(page: &mut String, name: &str, exhibit: &Exhibit) {
    let Exhibit {
        diagnostics,
        panels,
        follows_gap,
        width,
    } = exhibit;
    let heading = panels
        .iter()
        .map(|panel| panel.heading.as_str())
        .find(|heading| !heading.is_empty())
        .unwrap_or_default();
    _ = write!(
        page,
        "<section>\n<h2>{} <small>{}</small></h2>\n{}<div tabindex=\"0\"><table>\n<tr>",
        escape(name),
        escape(heading),
        list(diagnostics, false)
    );
    panels.iter().for_each(|panel| {
        _ = write!(
            page,
            "<th colspan=\"{width}\" scope=\"colgroup\">{} <small>{}</small>",
            escape(&panel.locale),
            escape(&panel.place)
        )
    });
    for (row, &follows_gap) in follows_gap.iter().enumerate() {
        page.extend(follows_gap.then(|| {
            format!(
                "\n<tr><td colspan=\"{}\" class=\"first\">⋮",
                width * panels.len()
            )
        }));
        page.push_str("\n<tr>");
        for (column, cell) in panels
            .iter()
            .flat_map(|panel| panel.rows[row].iter().enumerate())
        {
            let (class, text) = cell
                .as_ref()
                .map_or(("missing", "—".into()), |(text, mark)| {
                    (mark.map_or("", Severity::name), escape(text))
                });
            let class = [if column == 0 { "first" } else { "" }, class].join(" ");
            _ = if class.trim().is_empty() {
                write!(page, "<td>{text}")
            } else {
                write!(page, "<td class=\"{}\">{text}", class.trim())
            };
        }
    }
    page.push_str("\n</table></div>\n</section>\n");
}
