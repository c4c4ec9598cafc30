//! A small catalog of made-up plans, for tests of which source decides and what follows from it.

use serde_json::Value as Json;

use crate::project::Project;

pub const JANUARY: &str = "2026-01-01";
pub const JUNE: &str = "2026-06-01";
pub const OCTOBER: &str = "2026-10-01";

/// A source: its path, its date, and its lines, in which `;` separates the cells of a row.
pub struct Page(
    pub &'static str,
    pub &'static str,
    pub &'static [&'static str],
);

impl Page {
    fn markdown(&self) -> String {
        let mut text = String::new();
        let mut is_in_table = false;
        for line in self.2 {
            let cells: Vec<&str> = line.split(';').collect();
            if cells.len() == 1 {
                text += &format!("\n{line}\n\n");
            } else {
                text += &format!("| {} |\n", cells.join(" | "));
                if !is_in_table {
                    text += &format!("{}|\n", "|---".repeat(cells.len()));
                }
            }
            is_in_table = cells.len() > 1;
        }
        text
    }
}

impl Project {
    pub fn of_plans(pages: &[Page]) -> Self {
        let project = Self::copy_of("tests/fixtures/plans");
        project.now_has(pages);
        project
    }

    /// Makes these the only sources.
    pub fn now_has(&self, pages: &[Page]) -> &Self {
        let mut sources = String::new();
        for page @ Page(path, date, _) in pages {
            self.write(&format!("docs-src/{path}"), page.markdown());
            sources += &format!("- path: {path}\n  locale: en\n  as_of: {date}\n");
        }
        self.write("docs-src/sources.yaml", sources)
    }

    /// Builds, and gives one plan's record.
    #[track_caller]
    pub fn plan(&self, key: &str) -> Json {
        self.run("build").exits(0);
        self.catalog()["collections"]["plans"][key].take()
    }

    /// Releases, and gives the version.
    #[track_caller]
    pub fn release(&self) -> String {
        self.ask("release").exits(0).json()["version"]
            .as_str()
            .unwrap()
            .into()
    }

    /// The codes of a build's errors and warnings.
    pub fn complaints(&self) -> Vec<String> {
        let json = self.ask("build").json();
        let found = json["diagnostics"].as_array().unwrap().iter();
        found
            .filter(|found| found["severity"] != "note")
            .map(|found| {
                format!(
                    "{} {}",
                    found["severity"].as_str().unwrap(),
                    found["code"].as_str().unwrap()
                )
            })
            .collect()
    }
}
