//! Finds pipe tables, and splits their rows as they are printed.

use std::ops::Range;

use cotejo_model::Diagnostic;
use cotejo_model::text::is_hyphen;

use super::outline::Outline;
use super::{content, inline};
use crate::delimited::{lines, trimmed};
use crate::format::Budget;
use crate::mend::{self, Ending, Printed};
use crate::{Flaw, FlawKind, Table, html};

/// The most blank or commented lines after which a table may go on.
const LONGEST_GAP: usize = 200;

/// Lines that look like a table. They may yet turn out to be inside code or a comment.
pub(super) struct Block {
    rows: Vec<Row>,
    delimiter: Option<Row>,
}

struct Row {
    place: Range<usize>,
    cells: Vec<Range<usize>>,
    opened: bool,
    closed: bool,
    /// Whether a blank line or a comment stands above it.
    resumed: bool,
}

impl Row {
    fn split(text: &str, place: Range<usize>, respect_code: bool) -> Self {
        let line = text[place.clone()].as_bytes();
        let (mut cells, mut from, mut in_code) = (Vec::new(), 0, false);
        for at in memchr::memchr2_iter(b'|', if respect_code { b'`' } else { b'|' }, line) {
            if line[at] == b'`' {
                in_code = !in_code;
            } else if !in_code && !line[..at].ends_with(b"\\") {
                cells.extend((at > 0).then(|| trimmed(text, place.start + from..place.start + at)));
                from = at + 1;
            }
        }
        let closed = from == line.len() && !cells.is_empty();
        cells.extend((!closed).then(|| trimmed(text, place.start + from..place.end)));
        Self {
            opened: line.starts_with(b"|"),
            place,
            cells,
            closed,
            resumed: false,
        }
    }
}

fn is_delimiter(line: &str) -> bool {
    line.chars()
        .all(|c| c == '|' || c == ':' || c.is_whitespace() || is_hyphen(c))
        && line.contains('|')
        && line.contains(is_hyphen)
}

/// A line's content. A table may open on the very line that opens its list item.
fn row_content(text: &str, line: Range<usize>) -> Range<usize> {
    let place = content(text, line);
    let after_bullet = text[place.clone()].trim_start_matches(|c: char| c.is_ascii_digit());
    let is_item = |rest: &&str| {
        rest.trim_start().starts_with('|')
            && rest.starts_with(' ')
            && text[place.end..].starts_with("\n ")
    };
    let item = after_bullet
        .strip_prefix(['.', ')', '-', '*', '+'])
        .filter(is_item)
        .filter(|rest| rest.ends_with('|'));
    item.map_or(place.clone(), |rest| {
        trimmed(text, place.end - rest.len()..place.end)
    })
}

pub(super) fn blocks(
    text: &str,
    mut from: usize,
    budget: &mut Budget,
) -> Result<Vec<Block>, Diagnostic> {
    let mut blocks = Vec::new();
    while let Some(pipe) = text
        .as_bytes()
        .get(from..)
        .and_then(|rest| memchr::memchr(b'|', rest))
    {
        let start = memchr::memrchr(b'\n', &text.as_bytes()[from..from + pipe])
            .map_or(from, |at| from + at + 1);
        let mut block = Block {
            rows: Vec::new(),
            delimiter: None,
        };
        from = block.gather(text, start, budget)?;
        let is_bare_grid = block.rows.len() > 1
            && block
                .rows
                .iter()
                .all(|row| row.opened && row.closed && row.cells.len() > 1);
        if !block.rows.is_empty() && (block.delimiter.is_some() || is_bare_grid) {
            blocks.push(block);
        }
    }
    Ok(blocks)
}

impl Block {
    pub fn end(&self) -> usize {
        self.rows
            .last()
            .into_iter()
            .chain(&self.delimiter)
            .map(|row| row.place.end)
            .max()
            .unwrap_or(0)
    }

    /// The rows below the delimiter, unless a comment or an HTML table begins or ends among them.
    pub fn plain_body(&self, text: &str) -> Option<Range<usize>> {
        let body = self.delimiter.as_ref()?.place.end..self.end();
        let rows = &text[body.clone()];
        (!rows.contains("<!--") && !rows.contains("-->") && html::last_table_tag(rows).is_none())
            .then_some(body)
    }

    /// Takes in the lines from `start` on that belong together, and gives the offset after them.
    fn gather(
        &mut self,
        text: &str,
        start: usize,
        budget: &mut Budget,
    ) -> Result<usize, Diagnostic> {
        let (mut end, mut gap, mut in_comment) = (start, 0, false);
        let mut lines = lines(text, start).map(|(line, _)| (line.end, row_content(text, line)));
        while let Some((line_end, place)) = lines.next() {
            let line = &text[place.clone()];
            if self.delimiter.is_some()
                && (in_comment || line.is_empty() || line.starts_with("<!--"))
            {
                (gap, in_comment) = (
                    gap + 1,
                    (in_comment || !line.is_empty()) && !line.contains("-->"),
                );
                if gap > LONGEST_GAP {
                    break;
                }
                continue;
            }
            let pipes = memchr::memchr_iter(b'|', line.as_bytes()).count();
            budget.spend(pipes.saturating_sub(1))?;
            let row = Row {
                resumed: std::mem::take(&mut gap) > 0,
                ..Row::split(text, place, false)
            };
            let mut ahead = lines.clone().map(|(_, next)| &text[next]);
            if self.delimiter.is_none() && is_delimiter(line) {
                // Prose right above the header may hold a pipe too; only an opened line can be part of the header.
                let above_header = self.rows.len().saturating_sub(1);
                let prose = self.rows[..above_header]
                    .iter()
                    .rposition(|row| !row.opened)
                    .map_or(0, |last| last + 1);
                self.rows.drain(..prose);
                self.delimiter = Some(row);
            } else if end == start || self.admits(&row, pipes, &mut ahead) {
                self.rows.push(row);
            } else {
                break;
            }
            end = line_end + 1;
        }
        Ok(end)
    }

    fn admits<'a>(
        &self,
        row: &Row,
        pipes: usize,
        ahead: &mut impl Iterator<Item = &'a str>,
    ) -> bool {
        let (Some(_), Some(header), Some(last)) =
            (&self.delimiter, self.rows.first(), self.rows.last())
        else {
            return pipes > 0;
        };
        let as_wide = row.cells.len() == header.cells.len();
        if row.resumed {
            let heads_another = ahead
                .take_while(|line| !line.is_empty())
                .take(2)
                .any(is_delimiter);
            return as_wide && (row.opened || (!header.opened && pipes > 0)) && !heads_another;
        }
        let unfinished = header.closed && !last.closed;
        if pipes == 0 {
            return unfinished
                && ahead
                    .take_while(|line| !line.is_empty())
                    .take(8)
                    .any(|line| line.contains('|'));
        }
        row.opened || row.closed || as_wide || unfinished || !header.opened
    }

    pub fn table(mut self, text: &str, outline: &Outline) -> Option<Table> {
        if self
            .delimiter
            .as_ref()
            .is_some_and(|delimiter| outline.hides(delimiter.place.start))
        {
            return None;
        }
        self.rows.retain(|row| !outline.hides(row.place.start));
        let header = self.rows.first()?;
        let (header_width, closes_rows) = (
            header.cells.len(),
            header.closed || self.delimiter.as_ref().is_some_and(|row| row.closed),
        );
        let usual = mend::usual_width(
            self.rows
                .iter()
                .chain(&self.delimiter)
                .map(|row| row.cells.len()),
        );
        let width = if self
            .delimiter
            .as_ref()
            .is_some_and(|row| row.cells.len() == usual)
        {
            usual
        } else {
            header_width
        };
        for row in self.rows.iter_mut().filter(|row| row.cells.len() > width) {
            // Some renderers let a code span hold a bare pipe, and their pages rely on it.
            let respectful = Row::split(text, row.place.clone(), true);
            if respectful.cells.len() == width {
                row.cells = respectful.cells;
            }
        }
        let places: Vec<_> = self
            .rows
            .iter()
            .flat_map(|row| row.cells.iter().cloned())
            .collect();
        let mut cells = inline::render(text, &places)
            .into_iter()
            .zip(places)
            .map(|(writer, place)| writer.cell(place.into()));
        let printed = self.rows.iter().map(|row| Printed {
            cells: cells.by_ref().take(row.cells.len()).collect(),
            span: row.place.clone().into(),
            opened: row.opened,
            ending: match (row.closed, closes_rows) {
                (true, _) => Ending::Closed,
                (false, true) => Ending::Unfinished,
                (false, false) => Ending::Unmarked,
            },
            flaw: row.resumed.then(|| Flaw {
                kind: FlawKind::Interrupted,
                row: 0,
                span: row.place.clone().into(),
            }),
        });
        let mut table = mend::table(printed.collect(), width);
        table.span.end = self.end();
        let fits = |row: &Row| row.cells.len() == width && text[row.place.clone()].is_ascii();
        if !self.delimiter.as_ref().is_some_and(fits) {
            let span = self
                .delimiter
                .as_ref()
                .unwrap_or(&self.rows[0])
                .place
                .clone()
                .into();
            table.flaws.insert(
                0,
                Flaw {
                    kind: FlawKind::Delimiter,
                    row: 0,
                    span,
                },
            );
        }
        Some(table)
    }
}
