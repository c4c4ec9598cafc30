//! Adds to YAML files that people wrote, and leaves their comments, order and line ends alone.

use std::ops::Range;

use cotejo_model::{Code, Diagnostic, Document, limits, yaml};
use serde_json::Value as Json;

use crate::files::Root;

/// A YAML file being edited. After each edit it is read again, and must mean exactly what the edit intended.
pub(crate) struct Editor {
    path: &'static str,
    lines: Vec<String>,
    meaning: Json,
    line_end: &'static str,
    is_edited: bool,
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn is_content(line: &str) -> bool {
    !matches!(line.trim_start().chars().next(), None | Some('#')) && line.trim_end() != "---"
}

/// A line's text before its comment.
fn code(line: &str) -> &str {
    let is_outside_quotes = |at: &usize| line[..*at].matches('"').count().is_multiple_of(2);
    line[..line
        .match_indices(" #")
        .map(|(at, _)| at)
        .find(is_outside_quotes)
        .unwrap_or(line.len())]
        .trim_end()
}

/// What follows `key:` on a line that opens with it.
fn after_key<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let line = code(line)
        .trim_start()
        .trim_start_matches("- ")
        .trim_start();
    let rest = ["", "\"", "'"].iter().find_map(|quote| {
        line.strip_prefix(quote)?
            .strip_prefix(key)?
            .strip_prefix(quote)?
            .trim_start()
            .strip_prefix(':')
    })?;
    (rest.is_empty() || rest.starts_with(' ')).then(|| rest.trim())
}

impl Editor {
    pub fn open(root: &Root, path: &'static str) -> Result<Self, Diagnostic> {
        let line_end = if root.read(path, limits::CONFIG_BYTES)?.contains(&b'\r') {
            "\r\n"
        } else {
            "\n"
        };
        Self::new(path, &root.read_text(path, limits::CONFIG_BYTES)?, line_end)
    }

    fn new(
        path: &'static str,
        document: &Document,
        line_end: &'static str,
    ) -> Result<Self, Diagnostic> {
        Ok(Self {
            path,
            lines: document.text().lines().map(Into::into).collect(),
            meaning: yaml::read(document)?,
            line_end,
            is_edited: false,
        })
    }

    pub fn document(&self) -> Document {
        Document::new(self.path, self.lines.join("\n") + "\n")
    }

    pub fn save(&self, root: &Root) -> Result<(), Diagnostic> {
        if self.is_edited {
            root.write(
                self.path,
                (self.lines.join(self.line_end) + self.line_end).as_bytes(),
            )
        } else {
            Ok(())
        }
    }

    /// Adds items to the list under these keys, and makes whatever part of the path is missing.
    pub fn append(&mut self, keys: &[&str], items: &[&str]) -> Result<(), Diagnostic> {
        let list = keys.iter().try_fold(&mut self.meaning, |node, key| {
            (node.is_object() || node.is_null()).then(|| &mut node[key])
        });
        if let Some(list) = list {
            *list = list
                .as_array()
                .into_iter()
                .flatten()
                .cloned()
                .chain(items.iter().map(|&item| item.into()))
                .collect();
        }
        let written = items
            .iter()
            .map(|item| yaml::scalar(item))
            .collect::<Vec<_>>();
        self.insert(keys, &written, 0..self.lines.len(), 0);
        self.confirm(&format!(
            "add [{}] under `{}`",
            written.join(", "),
            keys.join(": ")
        ))
    }

    fn insert(
        &mut self,
        keys: &[&str],
        items: &[String],
        block: Range<usize>,
        usual_indent: usize,
    ) {
        let content = || block.clone().filter(|&at| is_content(&self.lines[at]));
        let depth = content()
            .next()
            .map_or(usual_indent, |first| indent(&self.lines[first]));
        let end = content().next_back().map_or(
            if block.start == 0 {
                block.end
            } else {
                block.start
            },
            |last| last + 1,
        );
        let Some((key, deeper)) = keys.split_first() else {
            self.lines.splice(
                end..end,
                items.iter().map(|item| format!("{:depth$}- {item}", "")),
            );
            return;
        };
        let found = content()
            .filter(|&at| indent(&self.lines[at]) == depth)
            .find_map(|at| Some((at, after_key(&self.lines[at], key)?.to_owned())));
        let Some((at, inline)) = found else {
            let line = |(level, key): (usize, &&str)| {
                let list = if level + 1 == keys.len() {
                    format!(" [{}]", items.join(", "))
                } else {
                    String::new()
                };
                format!(
                    "{:width$}{}:{list}",
                    "",
                    yaml::scalar(key),
                    width = depth + 2 * level
                )
            };
            self.lines
                .splice(end..end, keys.iter().enumerate().map(line));
            return;
        };
        let is_outside = |line: &str| {
            is_content(line) && indent(line) <= depth && !line.trim_start().starts_with(['-', ']'])
        };
        let inner = at + 1
            ..(at + 1..block.end)
                .find(|&next| is_outside(&self.lines[next]))
                .unwrap_or(block.end);
        if inline == "{}" {
            self.lines[at] = self.lines[at].replacen(" {}", "", 1);
        }
        match (at..inner.end)
            .rfind(|&line| is_content(&self.lines[line]) && code(&self.lines[line]).ends_with(']'))
        {
            Some(last) if inline.starts_with('[') => {
                let bracket = code(&self.lines[last]).len() - 1;
                let before: String = (at..last)
                    .map(|line| code(&self.lines[line]))
                    .chain([&self.lines[last][..bracket]])
                    .collect();
                let comma = if before.trim_end().ends_with(['[', ',']) {
                    ""
                } else {
                    ", "
                };
                self.lines[last].insert_str(bracket, &format!("{comma}{}", items.join(", ")));
            }
            _ => self.insert(deeper, items, inner, depth + 2),
        }
    }

    /// Sets keys of the list entry that has this `path`, which is added if there is none.
    pub fn set_entry(&mut self, path: &str, values: &[(&str, String)]) -> Result<(), Diagnostic> {
        let mut entries = self.meaning.as_array().cloned().unwrap_or_default();
        let starts = |lines: &[String]| {
            let depth = lines
                .iter()
                .find(|line| is_content(line))
                .map_or(0, |line| indent(line));
            let opens = |at: &usize| {
                indent(&lines[*at]) == depth
                    && is_content(&lines[*at])
                    && lines[*at].trim_start().starts_with('-')
            };
            (
                (0..lines.len())
                    .filter(opens)
                    .chain([lines.len()])
                    .collect::<Vec<_>>(),
                depth,
            )
        };
        let is_wanted = |entry: &Json| {
            entry["path"]
                .as_str()
                .is_some_and(|own| own.replace('\\', "/").trim_start_matches("./") == path)
        };
        let index = entries.iter().position(is_wanted).unwrap_or_else(|| {
            self.lines.retain(|line| code(line) != "[]");
            let (_, depth) = starts(&self.lines);
            self.lines.extend(
                self.lines
                    .last()
                    .is_some_and(|last| !last.trim().is_empty())
                    .then(String::new),
            );
            self.lines
                .push(format!("{:depth$}- path: {}", "", yaml::scalar(path)));
            entries.push(serde_json::json!({ "path": path }));
            entries.len() - 1
        });
        for (key, value) in values {
            entries[index][key] = value.as_str().into();
            let Some(&[start, end]) = starts(&self.lines).0.get(index..index + 2) else {
                break;
            };
            let written = if cotejo_model::iso_date(value).is_some() {
                value.clone()
            } else {
                yaml::scalar(value)
            };
            let (first, entry) = (&self.lines[start], start..end);
            let depth = first.len() - first.trim_start_matches([' ', '-']).len();
            match entry
                .clone()
                .find_map(|at| Some((at, after_key(&self.lines[at], key)?.len())))
            {
                Some((at, length)) => {
                    let end = code(&self.lines[at]).len();
                    self.lines[at].replace_range(
                        end - length..end,
                        &if length == 0 {
                            format!(" {written}")
                        } else {
                            written
                        },
                    );
                }
                None => {
                    let last = entry
                        .rev()
                        .find(|&at| is_content(&self.lines[at]))
                        .unwrap_or(start);
                    self.lines
                        .insert(last + 1, format!("{:depth$}{key}: {written}", ""));
                }
            }
        }
        self.meaning = entries.into();
        let values: Vec<String> = values
            .iter()
            .map(|(key, value)| format!("`{key}: {value}`"))
            .collect();
        self.confirm(&format!(
            "give the entry of {path} {}",
            values.join(" and ")
        ))
    }

    fn confirm(&mut self, edit: &str) -> Result<(), Diagnostic> {
        self.is_edited = true;
        if yaml::read::<Json>(&self.document()).is_ok_and(|meaning| meaning == self.meaning) {
            return Ok(());
        }
        Err(Diagnostic::error(
            Code::Config,
            format!(
                "{} is laid out in a way that cannot be edited safely",
                self.path
            ),
        )
        .help(format!(
            "write that part with one key to a line, or {edit} by hand"
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn editor(text: &str) -> Editor {
        Editor::new("a.yaml", &Document::new("a.yaml", text), "\n").unwrap()
    }

    #[test]
    fn lists_grow_in_their_own_style_and_comments_stay() {
        let mut file =
            editor("# top\na:\n    b: [x] # why\n    c:\n    - y\n    e: {}\n\n# next\nd: []\n");
        for keys in [
            &["a", "b"][..],
            &["a", "c"],
            &["a", "e", "f"],
            &["a", "g", "h"],
            &["d"],
        ] {
            file.append(keys, &["n, 1"]).unwrap();
        }
        let expected = "# top\na:\n    b: [x, \"n, 1\"] # why\n    c:\n    - y\n    - \"n, 1\"\n    e:\n      f: [\"n, 1\"]\n    g:\n      h: [\"n, 1\"]\n\n# next\nd: [\"n, 1\"]\n";
        assert_eq!(file.document().text(), expected);
    }

    #[test]
    fn entries_are_changed_or_added() {
        let mut file = editor("- path: a.md\n  as_of: 2026-01-01 # guess\n\n# b\n- path: b.md\n");
        for path in ["a.md", "b.md", "c.md"] {
            file.set_entry(path, &[("as_of", "2026-02-02".into())])
                .unwrap();
        }
        let expected = "- path: a.md\n  as_of: 2026-02-02 # guess\n\n# b\n- path: b.md\n  as_of: 2026-02-02\n\n- path: c.md\n  as_of: 2026-02-02\n";
        assert_eq!(file.document().text(), expected);
    }

    #[test]
    fn an_edit_that_would_change_the_meaning_is_refused() {
        assert!(editor("a: {b: [x]}\n").append(&["a", "c"], &["y"]).is_err());
    }
}
