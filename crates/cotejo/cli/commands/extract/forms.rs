//! One table as text, JSON or CSV.

use std::borrow::Cow;

use cotejo::model::Document;
use cotejo::parser::{Cell, Heading, Inset, InsetKind, Table};
use serde::Serialize;

use crate::grid::grid;
use crate::output::{harmless, harmless_json};

/// The table's place, and the headings and tabs that it stands under.
fn title(table: &Table, document: &Document) -> String {
    let (line, _) = document.position(table.span.start);
    let path: Vec<&str> = table.path.iter().map(|heading| &*heading.text).collect();
    let title = format!("{}:{line}  {}", document.path, path.join(" › "));
    title.trim_end().into()
}

pub(super) fn text(table: &Table, document: &Document) -> String {
    let on_one_line = |cell: &Cell| cell.shown().replace('\n', " ⏎ ");
    let rows = table.rows.iter();
    let rows: Vec<Vec<String>> = rows
        .map(|row| row.iter().map(on_one_line).collect())
        .collect();

    let mut text = title(table, document) + "\n";
    for cell in &table.caption {
        text += &format!("Caption: {}\n", on_one_line(cell));
    }
    text += &grid(&rows);
    for cell in &table.footer {
        text += &format!("Footer: {}\n", on_one_line(cell));
    }
    harmless(&text).into_owned()
}

#[derive(Serialize)]
struct JsonTable<'a> {
    path: &'a str,
    line: usize,
    heading: &'a str,
    headings: Vec<JsonHeading<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    caption: Vec<JsonCell<'a>>,
    header_rows: usize,
    rows: Vec<Vec<JsonCell<'a>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    footer: Vec<JsonCell<'a>>,
}

#[derive(Serialize)]
struct JsonHeading<'a> {
    text: &'a str,
    /// A tab has none.
    level: Option<u8>,
}

#[derive(Serialize)]
struct JsonCell<'a> {
    text: Cow<'a, str>,
    notes: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    insets: Vec<JsonInset<'a>>,
    line: usize,
    column: usize,
}

#[derive(Serialize)]
struct JsonInset<'a> {
    kind: &'static str,
    text: &'a str,
}

/// Finds the line and column of an offset.
type Position<'a> = dyn FnMut(usize) -> (usize, usize) + 'a;

pub(super) fn json(table: &Table, path: &str, position: &mut Position) -> String {
    let caption = json_cells(&table.caption, position);
    let (line, _) = position(table.span.start);
    let rows = table.rows.iter().map(|row| json_cells(row, position));
    let shown = JsonTable {
        path,
        line,
        heading: table.title(),
        headings: table.path.iter().map(json_heading).collect(),
        caption,
        header_rows: table.header_rows,
        rows: rows.collect(),
        footer: json_cells(&table.footer, position),
    };

    let json = serde_json::to_string(&shown).unwrap_or_default();
    match harmless_json(&json) {
        Cow::Owned(escaped) => escaped,
        Cow::Borrowed(_) => json,
    }
}

fn json_heading(heading: &Heading) -> JsonHeading<'_> {
    JsonHeading {
        text: &heading.text,
        level: heading.level(),
    }
}

fn json_cells<'a>(cells: &'a [Cell], position: &mut Position) -> Vec<JsonCell<'a>> {
    let place = |cell: &'a Cell| {
        let (line, column) = position(cell.span.start);
        let insets = cell.insets.iter().filter(|inset| !inset.is_mark());
        JsonCell {
            text: cell.wording(),
            notes: &cell.notes,
            insets: insets.map(json_inset).collect(),
            line,
            column,
        }
    };
    cells.iter().map(place).collect()
}

fn json_inset(inset: &Inset) -> JsonInset<'_> {
    let kind = match inset.kind {
        InsetKind::Note => "note",
        InsetKind::Raised(_) => "raised",
        InsetKind::Lowered => "lowered",
        InsetKind::Small => "small",
        InsetKind::Struck => "struck",
        InsetKind::Seam => "seam",
        InsetKind::Picture => "picture",
    };
    let text = &inset.text;
    JsonInset { kind, text }
}

/// A table on its own is a plain grid. Among others, it gets a row for its title.
pub(super) fn csv(table: &Table, document: &Document, has_title: bool) -> String {
    let mut records = Vec::new();
    if has_title {
        records.push(vec![inert(&title(table, document))]);
    }
    let caption = table.caption.chunks(1);
    let rows = caption
        .chain(table.rows.iter().map(Vec::as_slice))
        .chain(table.footer.chunks(1));
    records.extend(rows.map(|row| row.iter().map(|cell| inert(&cell.wording())).collect()));

    // Writing to memory cannot fail.
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    for record in records {
        _ = writer.write_record(record);
    }
    let bytes = writer.into_inner().unwrap_or_default();
    harmless(&String::from_utf8_lossy(&bytes)).into_owned()
}

/// Text that a spreadsheet will not run as a formula. A negative number is only a number.
fn inert(text: &str) -> String {
    let is_digits = |digits: &str| digits.chars().all(|c| matches!(c, '0'..='9' | '.' | ','));
    let is_number = text.strip_prefix('-').is_some_and(is_digits);
    if text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_number {
        return format!("'{text}");
    }
    text.into()
}
