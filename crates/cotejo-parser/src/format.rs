//! The formats of pages: from bytes to text, and from text to a page.

use cotejo_model::{Code, Diagnostic, Document, Location, limits};
use encoding_rs::UTF_8;

use crate::{Page, Scope, delimited, html, markdown};

/// A way to write tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Markdown, with any HTML tables inside it.
    Markdown,
    /// HTML.
    Html,
    /// Prose with tab- or space-separated tables, as a paste leaves it.
    Text,
    /// Values separated by commas, semicolons or tabs, with quotes.
    Csv,
}

impl Format {
    /// The format that a path's extension gives.
    pub fn of(path: &str) -> Result<Self, Diagnostic> {
        match path
            .rsplit_once('.')
            .map(|(_, extension)| extension.to_ascii_lowercase())
            .as_deref()
        {
            Some("md" | "markdown" | "mdx") => Ok(Self::Markdown),
            Some("html" | "htm" | "xhtml") => Ok(Self::Html),
            Some("txt") => Ok(Self::Text),
            Some("csv" | "tsv") => Ok(Self::Csv),
            _ => Err(Diagnostic::error(
                Code::Format,
                format!("the extension of {path} names no format that Cotejo reads"),
            )
            .help("save it as .md, .html, .txt, .csv or .tsv")),
        }
    }

    /// Decodes a file: UTF-8, unless a byte order mark or an HTML page's `<meta charset>` says otherwise.
    pub fn decode(self, path: &str, bytes: &[u8]) -> Result<Document, Diagnostic> {
        self.decode_as(path, bytes, None)
    }

    /// Decodes a download. The `charset` of its header outranks `<meta>`, but no byte order mark.
    pub fn decode_as(
        self,
        path: &str,
        bytes: &[u8],
        charset: Option<&str>,
    ) -> Result<Document, Diagnostic> {
        let mut declared =
            charset.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
        if declared.is_none() && self == Self::Html {
            declared = html::declared_encoding(bytes);
        }
        let (text, encoding, malformed) = declared.unwrap_or(UTF_8).decode(bytes);
        let document = Document::new(path, text);
        let culprit = if malformed { "\u{fffd}" } else { "\0" };
        if !malformed && memchr::memchr(0, document.text().as_bytes()).is_none() {
            return Ok(document);
        }
        Err(Diagnostic::error(Code::Encoding, format!("{path} is not {} text", encoding.name()))
            .at(Location { text: String::new(), ..document.find(culprit) })
            .help("save the file as UTF-8 (in a spreadsheet, \"CSV UTF-8\"); other encodings are never guessed"))
    }

    /// Reads a page. Only input past a limit fails; damage to a table is recorded in the table.
    pub fn parse(self, document: &Document, scope: Scope) -> Result<Page, Diagnostic> {
        let mut budget = Budget {
            path: &document.path,
            cells: limits::CELLS,
        };
        let text = document.text();
        let mut page = match self {
            Self::Markdown => markdown::parse(text, scope, &mut budget)?,
            Self::Html => html::parse(text, 0, scope, &mut budget)?,
            Self::Text => delimited::parse_text(text, &mut budget)?,
            Self::Csv => delimited::parse_csv(text, &mut budget)?,
        };
        page.lost_markup = matches!(self, Self::Text | Self::Csv);
        page.arrange();
        Ok(page)
    }
}

/// What a page may still spend before it is past a limit.
pub(crate) struct Budget<'a> {
    pub path: &'a str,
    cells: usize,
}

impl Budget<'_> {
    pub fn spend(&mut self, cells: usize) -> Result<(), Diagnostic> {
        let left = self.cells.checked_sub(cells);
        self.cells = left.ok_or_else(|| {
            limits::exceeded(
                self.path,
                limits::CELLS,
                "cells and lines, with spans expanded",
            )
        })?;
        Ok(())
    }
}
