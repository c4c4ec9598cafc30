//! Tables whose cells a character separates: tabs among prose, and CSV.

use std::ops::Range;

use cotejo_model::{Code, Diagnostic, Span};
use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::format::Budget;
use crate::mend::{self, Ending, Printed};
use crate::writer::Writer;
use crate::{Cell, Line, Page, Table};

/// The lines of `text[from..]` with their places.
pub(crate) fn lines(text: &str, from: usize) -> impl Iterator<Item = (Range<usize>, &str)> + Clone {
    let mut start = from;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let line = &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())];
        let place = start..start + line.len();
        start = place.end + 1;
        Some((place, line))
    })
}

/// A range without the white space at its ends.
pub(crate) fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let inner = text[range.clone()].trim_end();
    range.start + inner.len() - inner.trim_start().len()..range.start + inner.len()
}

pub(crate) fn parse_text(text: &str, budget: &mut Budget) -> Result<Page, Diagnostic> {
    let mut rows = Vec::new();
    for (place, line) in lines(text, 0).filter(|(_, line)| !line.trim().is_empty()) {
        budget.spend(1 + memchr::memchr_iter(b'\t', line.as_bytes()).count())?;
        let mut start = place.start;
        let cells = line.split('\t').map(|cell| {
            let span = trimmed(text, start..start + cell.len());
            start += cell.len() + 1;
            // A spreadsheet quotes a cell that holds a comma, even between tabs.
            let quoted = text[span.clone()]
                .strip_prefix('"')
                .and_then(|rest| rest.strip_suffix('"'));
            match quoted.filter(|inside| !inside.replace("\"\"", "").contains('"')) {
                Some(inside) => Cell::plain(
                    &inside.replace("\"\"", "\""),
                    (span.start + 1..span.end - 1).into(),
                ),
                None => Cell::plain(cell, span.into()),
            }
        });
        rows.push(Printed::new(
            cells.collect(),
            place.into(),
            Ending::Unmarked,
        ));
    }
    Ok(page(text, rows))
}

pub(crate) fn parse_csv(text: &str, budget: &mut Budget) -> Result<Page, Diagnostic> {
    let (from, delimiter) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', declared, b'\n', ..] => (6, *declared),
        _ => (0, delimiter_of(text)),
    };
    let (mut rows, mut cells, mut row_start) = (Vec::new(), Vec::new(), from);
    for (field, place, ends_row) in fields(text, from, delimiter) {
        budget.spend(1)?;
        if cells.is_empty() {
            row_start = place.start;
        }
        let span = trimmed(text, place.clone());
        let is_quoted = text[span.clone()].starts_with('"');
        if is_quoted && text[span.clone()].matches('"').count() % 2 == 1 {
            return Err(Diagnostic::error(
                Code::Format,
                format!("a quote in {} is never closed", budget.path),
            )
            .at(cotejo_model::Document::new(budget.path, text).locate(span.into(), "\""))
            .help("close the quote, or double it if it is part of the text"));
        }
        cells.push(Cell::plain(
            &field,
            (span.start + usize::from(is_quoted)..span.end).into(),
        ));
        if ends_row {
            rows.push(Printed::new(
                std::mem::take(&mut cells),
                (row_start..place.end).into(),
                Ending::Exact,
            ));
        }
    }
    rows.retain(|row| !row.cells.iter().all(Cell::is_blank));
    Ok(page(text, rows))
}

/// Each field's text and place, and whether it ends a record.
fn fields(
    text: &str,
    mut at: usize,
    delimiter: u8,
) -> impl Iterator<Item = (String, Range<usize>, bool)> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (bytes, mut buffer, mut starts_record) = (text.as_bytes(), [0; 1024], true);
    std::iter::from_fn(move || {
        // People type a space after the delimiter, which would hide an opening quote.
        while bytes
            .get(at)
            .is_some_and(|&b| (b == b' ' && at + 1 < bytes.len()) || (b == b'\n' && starts_record))
        {
            at += 1;
        }
        let (start, mut field) = (at, Vec::new());
        loop {
            let (result, read, written) = reader.read_field(&bytes[at..], &mut buffer);
            at += read;
            field.extend_from_slice(&buffer[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    starts_record = record_end;
                    let place = text.floor_char_boundary(start)
                        ..text.floor_char_boundary(at - usize::from(read > 0));
                    return Some((
                        String::from_utf8_lossy(&field).into_owned(),
                        place,
                        record_end,
                    ));
                }
            }
        }
    })
}

/// The delimiter that splits the most records to one width. A comma comes last, as it is also a decimal mark.
fn delimiter_of(text: &str) -> u8 {
    let regular_records = |&delimiter: &u8| {
        let (mut widths, mut width) = (Vec::new(), 0);
        for (_, _, ends_row) in fields(&text[..text.floor_char_boundary(1 << 20)], 0, delimiter) {
            width += 1;
            widths.extend(ends_row.then(|| std::mem::take(&mut width)));
            if widths.len() == 50 {
                break;
            }
        }
        let usual = mend::usual_width(widths.iter().copied().filter(|&width| width > 1));
        widths.iter().filter(|&&width| width == usual).count()
    };
    [b',', b';', b'\t']
        .into_iter()
        .max_by_key(regular_records)
        .unwrap_or(b',')
}

/// Sorts lines into tables and prose.
fn page(text: &str, rows: Vec<Printed>) -> Page {
    let is_row = |row: &Printed| {
        row.cells
            .iter()
            .filter(|cell| !cell.is_blank())
            .nth(1)
            .is_some()
    };
    let touches = |above: Span, below: Span| {
        !text
            .get(above.end + 1..below.start)
            .unwrap_or_default()
            .contains('\n')
    };
    let (mut page, mut blocks) = (Page::default(), Vec::<Vec<Printed>>::new());
    let mut rows = rows.into_iter().peekable();
    let (mut above, mut in_table) = (None, false);
    while let Some(row) = rows.next() {
        let adjacent = above
            .replace(row.span)
            .is_some_and(|above| touches(above, row.span));
        let above_row = rows
            .peek()
            .is_some_and(|next| is_row(next) && touches(row.span, next.span));
        let open = blocks.last_mut().filter(|_| in_table);
        let as_wide = open
            .as_ref()
            .and_then(|block| block.last())
            .is_some_and(|last| last.cells.len() == row.cells.len());
        // After a blank line, a row of figures goes on with the table; a row of words heads another.
        let resumes = as_wide && row.cells[1..].iter().any(|cell| is_figure(&cell.text));
        in_table = true;
        match open {
            Some(block)
                if resumes
                    || (adjacent && (is_row(&row) || above_row || as_wide && !is_note(&row))) =>
            {
                block.push(row)
            }
            _ if is_row(&row) || (above_row && row.cells[0].is_blank()) => blocks.push(vec![row]),
            _ => {
                in_table = false;
                page.prose.push(prose(text, &row, adjacent));
            }
        }
    }
    for block in blocks {
        match &block[..] {
            [lone] => page.prose.push(prose(text, lone, false)),
            _ => page.tables.push(table(block)),
        }
    }
    page.prose.sort_by_key(|line| line.span.start);
    for table in &mut page.tables {
        let above = &page.prose[..page
            .prose
            .partition_point(|line| line.span.start < table.span.start)];
        table.heading = above
            .iter()
            .rev()
            .take(6)
            .find(|line| line.is_title())
            .map(|line| line.text.clone())
            .unwrap_or_default();
    }
    page
}

fn is_figure(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic)
}

/// Whether a lone cell at the foot of a spreadsheet is a footnote or a sentence, rather than a row with no values.
fn is_note(row: &Printed) -> bool {
    row.cells.iter().any(|cell| {
        cell.text.starts_with(['*', '#']) || cell.text.ends_with('.') || cell.text.contains(": ")
    })
}

fn prose(text: &str, row: &Printed, continues: bool) -> Line {
    let mut filled = row.cells.iter().filter(|cell| !cell.is_blank());
    let span = filled.next().map_or(row.span, |first| {
        (first.span.start..filled.next_back().unwrap_or(first).span.end).into()
    });
    let mut writer = Writer::default();
    let printed = text.get(span.start..span.end).unwrap_or_default();
    writer.write(if row.ending == Ending::Exact {
        printed.trim_end_matches('"')
    } else {
        printed
    });
    Line {
        text: writer.prose(),
        span,
        continues,
    }
}

/// Drops the columns at either side that are empty throughout, as spreadsheets and editors leave them.
fn table(mut block: Vec<Printed>) -> Table {
    let filled = |cell: &Cell| !cell.is_blank();
    let first = block
        .iter()
        .filter_map(|row| row.cells.iter().position(filled))
        .min()
        .unwrap_or(0);
    let last = block
        .iter()
        .filter_map(|row| row.cells.iter().rposition(filled))
        .max()
        .unwrap_or(0);
    for row in &mut block {
        row.cells.truncate(last + 1);
        row.cells.drain(..first.min(row.cells.len() - 1));
    }
    // A header broken at every name leaves many short lines; they must not set the width.
    let widest = block.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let is_whole = |row: &&Printed| {
        row.cells.len() == widest || (2 * row.cells.len() > widest && !row.trails_comma())
    };
    let width = mend::usual_width(block.iter().filter(is_whole).map(|row| row.cells.len()));
    mend::table(block, width)
}
