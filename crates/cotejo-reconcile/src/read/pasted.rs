//! Tables that a paste has left with only spaces between their cells. The field types split the values, and known
//! names split the header.

use std::collections::HashMap;
use std::ops::Range;

use cotejo_model::text::{count, fold, quote};
use cotejo_model::{Code, Diagnostic, Document, Span};
use cotejo_parser::{Cell, Flaw, FlawKind, Lexicon, Line, Meaning, Page, Table};

use super::header_names;
use super::split::{Fit, Splits};
use super::value::{Said, read_slot};
use crate::{Rules, Shape, Slot};

/// Finding every split is quadratic, so a longer line is refused.
const MOST_WORDS: usize = 1000;

/// Moves a page's space-separated tables from its prose to its tables. `is_known` says whether a name is an entity's.
/// With `any_label`, a row of figures counts whatever its label, which is how a new language's labels are learned.
pub fn pasted_tables(
    rules: &Rules,
    document: &Document,
    page: &mut Page,
    is_known: &dyn Fn(&Shape, &str) -> bool,
    any_label: bool,
) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for shape in &rules.shapes {
        let paste = Paste {
            shape,
            lexicon: &rules.lexicon,
            document,
            is_known: &|name| is_known(shape, name),
            any_label,
        };
        let (prose, mut at) = (std::mem::take(&mut page.prose), 0);
        let mut in_table = vec![false; prose.len()];
        while at < prose.len() {
            let Some((lines, table)) = paste
                .entities_as_rows(&prose, at)
                .or_else(|| paste.entities_as_columns(&prose, at, &mut diagnostics))
            else {
                at += 1;
                continue;
            };
            let heading = prose[..lines.start]
                .iter()
                .rev()
                .take(6)
                .find(|line| line.is_title());
            page.tables.extend(table.map(|table| Table {
                heading: heading.map(|line| line.text.clone()).unwrap_or_default(),
                ..table
            }));
            at = lines.end;
            in_table[lines].fill(true);
        }
        page.prose = prose
            .into_iter()
            .zip(in_table)
            .filter(|(_, in_table)| !in_table)
            .map(|(line, _)| line)
            .collect();
    }
    page.arrange();
    diagnostics
}

struct Paste<'a> {
    shape: &'a Shape,
    lexicon: &'a Lexicon,
    document: &'a Document,
    is_known: &'a dyn Fn(&str) -> bool,
    any_label: bool,
}

/// The words of a line, by their places.
#[derive(Clone)]
struct Words<'a> {
    text: &'a str,
    spans: Vec<Span>,
}

impl<'a> Words<'a> {
    fn of(document: &'a Document, line: &Line) -> Self {
        let (text, printed) = (
            document.text(),
            &document.text()[line.span.start..line.span.end],
        );
        // Between digits, a no-break space only groups them, unless the whole line is spaced that way.
        let groups_digits = |at: usize, space: &str| {
            !space.is_ascii()
                && printed[..at].ends_with(char::is_numeric)
                && printed[at + space.len()..].starts_with(char::is_numeric)
                && printed.contains(' ')
        };
        let gaps = printed
            .match_indices(char::is_whitespace)
            .filter(|&(at, space)| !groups_digits(at, space))
            .chain([(printed.len(), "")]);
        let (mut spans, mut from) = (Vec::<Span>::new(), 0);
        for (at, space) in gaps.take(MOST_WORDS + 1) {
            let (word, span) = (
                &printed[from..at],
                Span::from(line.span.start + from..line.span.start + at),
            );
            from = at + space.len();
            match spans.last_mut() {
                _ if word.is_empty() => {}
                // A footnote mark that stands alone belongs to the word before it.
                Some(last)
                    if word == "*"
                        || (!word.is_ascii() && Cell::plain(word, span).text.is_empty()) =>
                {
                    last.end = span.end
                }
                _ => spans.push(span),
            }
        }
        Self { text, spans }
    }

    fn cell(&self, words: Range<usize>) -> Cell {
        let start = self
            .spans
            .get(words.start)
            .or(self.spans.last())
            .map_or(0, |span| span.start);
        let end = self
            .spans
            .get(words)
            .and_then(<[Span]>::last)
            .map_or(start, |span| span.end);
        Cell::plain(&self.text[start..end], (start..end).into())
    }

    fn len(&self) -> usize {
        self.spans.len()
    }

    fn is_figure(&self, word: usize) -> bool {
        self.text[self.spans[word].start..]
            .trim_start_matches(['-', '−', '+'])
            .starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether a word may be a further group of the figure before it.
    fn may_be_group(&self, word: usize) -> bool {
        word > 0
            && self.is_figure(word - 1)
            && self.text[self.spans[word].start..]
                .bytes()
                .take_while(u8::is_ascii_digit)
                .count()
                >= 3
    }

    fn figures(&self) -> usize {
        (0..self.len()).filter(|&word| self.is_figure(word)).count()
    }
}

/// A line that starts with a known label.
struct Row<'a> {
    words: Words<'a>,
    label: usize,
    slot: Slot,
    splits: Splits,
}

type Found = Option<(Range<usize>, Option<Table>)>;

impl<'a> Paste<'a> {
    /// The longest label that starts at the word `from`, and the word after it.
    fn label(&self, words: &Words, from: usize) -> Option<(Slot, usize)> {
        let mut found = None;
        for end in from + 1..=words.len() {
            let folded = fold(&words.cell(from..end).text);
            let unfused = folded.trim_end_matches(|c: char| c.is_ascii_digit());
            let is_fused = !words.is_figure(end - 1);
            let slot = self
                .shape
                .slot_of_folded(&folded)
                .or_else(|| self.shape.slot_of_folded(unfused).filter(|_| is_fused));
            found = slot.map(|slot| (slot, end)).or(found);
            if !self.shape.a_label_starts_with(&folded) {
                break;
            }
        }
        found
    }

    /// Most lines are prose, and their first word shows it.
    fn may_start_label(&self, line: &Line) -> bool {
        let first = line.text.split_whitespace().next().unwrap_or_default();
        self.shape
            .a_label_starts_with(&fold(&Cell::plain(first, line.span).text))
    }

    fn fits(&self, slot: Slot, words: &Words, range: Range<usize>) -> bool {
        // Most ranges hold more figures than the slot has fields, which shows without reading them.
        let opens_figure = |&word: &usize| {
            words.is_figure(word) && (word == range.start || !words.may_be_group(word))
        };
        let fields = self.shape.fields_of(slot);
        let is_numeric = fields
            .iter()
            .all(|&field| self.shape.collection.fields[field].kind.is_numeric());
        if is_numeric && range.clone().filter(opens_figure).count() > fields.len() {
            return false;
        }
        let text = words.cell(range.clone()).text;
        let reads = |text: &str| {
            read_slot(self.shape, slot, text, self.lexicon)
                .iter()
                .all(|said| match said {
                    // A pointer would swallow anything, so it ends at a figure or at the next pointer.
                    Said::Elsewhere => (range.start + 1..range.end).all(|word| {
                        !words.is_figure(word)
                            && !self.lexicon.points_elsewhere(
                                &words
                                    .cell(word..range.end.max(word + 2).min(words.len()))
                                    .text,
                            )
                    }),
                    said => said.is_readable(),
                })
        };
        // A damaged figure still holds its column; reading the table will repair or refuse it.
        let is_lone_figure = range.len() == 1
            && matches!(slot, Slot::Field(_))
            && words.is_figure(range.start)
            && !text.starts_with('0');
        is_lone_figure
            || reads(&text)
            || text
                .strip_suffix(|c: char| c.is_ascii_digit())
                .is_some_and(|bare| bare.ends_with(char::is_alphabetic) && reads(bare))
    }

    fn row(&self, line: &Line) -> Option<Row<'a>> {
        let words = (self.any_label || self.may_start_label(line))
            .then(|| Words::of(self.document, line))?;
        match self.label(&words, 0) {
            Some((Slot::Name, _)) => None,
            Some((slot, label)) if label < words.len() => self.row_of(words, slot, label),
            _ if self.any_label && line.continues && !line.text.contains('=') => {
                let is_value = |word| {
                    words.is_figure(word)
                        || self
                            .lexicon
                            .meanings(&words.cell(word..word + 1).text)
                            .contains(&Meaning::NotApplicable)
                };
                let label = (1..words.len()).find(|&word| is_value(word))?;
                let collection = &self.shape.collection;
                let slots = (0..collection.compounds.len())
                    .map(Slot::Compound)
                    .chain((0..collection.fields.len()).map(Slot::Field));
                let mut rows = slots
                    .filter(|&slot| self.shape.claims(slot))
                    .filter_map(|slot| self.row_of(words.clone(), slot, label));
                rows.find(|row| row.splits.counts().next().is_some())
            }
            _ => None,
        }
    }

    fn row_of(&self, words: Words<'a>, slot: Slot, label: usize) -> Option<Row<'a>> {
        let mut known = HashMap::new();
        let mut fits = |range: Range<usize>| {
            let range = label + range.start..label + range.end;
            // Cells recur, and the verdict depends only on their words and the next.
            let seen =
                words.spans[range.start].start..words.spans[range.end.min(words.len() - 1)].end;
            *known
                .entry((&words.text[seen], range.len()))
                .or_insert_with(|| self.fits(slot, &words, range))
        };
        let values = if slot == Slot::Ignored || words.len() > MOST_WORDS {
            0
        } else {
            words.len() - label
        };
        let splits = Splits::of(
            values,
            |_, range| if fits(range) { Fit::Yes } else { Fit::No },
        );
        let is_row = splits.counts().next().is_some() || 3 * words.figures() > words.len() - label;
        is_row.then_some(Row {
            words,
            label,
            slot,
            splits,
        })
    }

    fn entities_as_columns(
        &self,
        prose: &[Line],
        at: usize,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Found {
        let first = self
            .row(&prose[at])
            .filter(|row| row.slot != Slot::Ignored)?;
        let columns = first
            .splits
            .counts()
            .max()
            .unwrap_or(first.words.figures())
            .max(1);
        // A line of figures among the rows is a row too, whose label will be refused.
        let looks_like_row = |line: &Line| {
            line.continues
                && Words::of(self.document, line).figures() >= columns
                && !line.text.ends_with('.')
        };
        let start = at
            - prose[..at]
                .iter()
                .rev()
                .take_while(|line| looks_like_row(line) || self.row(line).is_some())
                .count();
        let mut rows: Vec<Result<Row, &Line>> = prose[start..at]
            .iter()
            .map(|line| self.row(line).ok_or(line))
            .collect();
        rows.push(Ok(first));
        rows.extend(prose[at + 1..].iter().map_while(|line| {
            self.row(line)
                .map(Ok)
                .or_else(|| looks_like_row(line).then_some(Err(line)))
        }));
        if !rows.iter().flatten().any(|row| self.shape.claims(row.slot)) {
            return None;
        }
        let is_pairs = self.shape.collection.single.is_some();
        let header = start
            .checked_sub(1)
            .filter(|&above| !is_pairs && !prose[above].text.ends_with(['.', ':']));
        if header.is_none() && !is_pairs && rows.len() == 1 && columns == 1 {
            return None;
        }
        let lines = header.unwrap_or(start)..start + rows.len();
        let counts = if is_pairs {
            vec![1]
        } else {
            column_counts(&rows, columns)
        };
        let header_words = header.map(|header| Words::of(self.document, &prose[header]));
        let mut headers: Vec<Vec<Cell>> = header_words
            .iter()
            .flat_map(|words| {
                counts
                    .iter()
                    .filter_map(|&columns| self.split_header(words, columns))
            })
            .collect();
        if !is_pairs && headers.len() != 1 {
            let line = &prose[lines.start];
            let message = format!(
                "the header of this space-separated table does not split in exactly one way into {}",
                count(counts[0], "name")
            );
            let help = format!(
                "add the missing names to `names` under `{}` in vocabulary.yaml, or put tabs between the cells",
                self.shape.name
            );
            diagnostics.push(
                Diagnostic::error(Code::DoubtfulHeader, message)
                    .at(self.document.locate(line.span, &line.text))
                    .help(help),
            );
            return Some((lines, None));
        }
        diagnostics.extend(
            headers
                .iter()
                .flat_map(|header| &header[1..])
                .filter(|cell| {
                    cell.text.contains(' ')
                        && !self.names_are_known(&cell.text)
                        && !cell.text.contains(", ")
                })
                .map(|cell| {
                    Diagnostic::warning(
                        Code::InferredName,
                        format!(
                            "{} is taken as one name, since it is what the known names leave",
                            quote(&cell.text)
                        ),
                    )
                    .at(cell.locate(self.document))
                    .help("confirm it by adding it to `names` in vocabulary.yaml")
                }),
        );
        let columns = headers.first().map_or(1, |header| header.len() - 1);
        headers.extend(rows.into_iter().map(|row| match row {
            Ok(row) => {
                let cut = row.splits.only(columns).unwrap_or_else(|| {
                    vec![Range {
                        start: 0,
                        end: row.words.len() - row.label,
                    }]
                });
                let values = cut.into_iter().map(|range| {
                    row.words
                        .cell(row.label + range.start..row.label + range.end)
                });
                [row.words.cell(0..row.label)]
                    .into_iter()
                    .chain(values)
                    .collect()
            }
            Err(line) => {
                let words = Words::of(self.document, line);
                let label = (0..words.len())
                    .position(|word| words.is_figure(word))
                    .unwrap_or(0);
                vec![words.cell(0..label), words.cell(label..words.len())]
            }
        }));
        Some((lines, Some(table(headers, columns + 1))))
    }

    fn names_are_known(&self, text: &str) -> bool {
        let names = header_names(self.shape, text, self.lexicon);
        !text.ends_with([',', '/'])
            && !names.is_empty()
            && names.iter().all(|name| (self.is_known)(name))
    }

    /// The corner and one cell for each column, if exactly one split fits.
    fn split_header(&self, words: &Words, columns: usize) -> Option<Vec<Cell>> {
        let known_from = |from: usize, least: usize| {
            (from + least..=words.len().min(from + 8))
                .any(|end| self.names_are_known(&words.cell(from..end).text))
        };
        let labelled = self
            .label(words, 0)
            .filter(|(slot, _)| *slot == Slot::Name)
            .map(|(_, end)| end);
        let corner = labelled.unwrap_or(usize::from(!known_from(0, 1)));
        // `name,` keeps the word after it, which is its version.
        let ends =
            (corner + 1..=words.len()).filter(|&end| !words.cell(end - 1..end).text.ends_with(','));
        let one_each: Vec<Range<usize>> = ends
            .scan(corner, |start, end| {
                Some(std::mem::replace(start, end)..end)
            })
            .collect();
        let cut = if one_each.len() == columns
            && !one_each
                .iter()
                .any(|name| known_from(name.start, name.len() + 1))
        {
            one_each
        } else {
            let fit = |index: usize, range: Range<usize>| {
                let range = corner + range.start..corner + range.end;
                // An unknown name neither starts like the tail of its neighbour, nor hides the tail of an unknown corner.
                let is_tail = words.is_figure(range.start)
                    || (index == 0
                        && labelled.is_none()
                        && range
                            .clone()
                            .skip(1)
                            .any(|from| self.names_are_known(&words.cell(from..range.end).text)));
                if self.names_are_known(&words.cell(range).text) {
                    Fit::Yes
                } else if is_tail {
                    Fit::No
                } else {
                    Fit::Guess
                }
            };
            let mut judged = HashMap::new();
            let splits = Splits::of(words.len().saturating_sub(corner), |index, range| {
                *judged
                    .entry((index == 0, range.clone()))
                    .or_insert_with(|| fit(index, range))
            });
            splits
                .only(columns)?
                .into_iter()
                .map(|range| corner + range.start..corner + range.end)
                .collect()
        };
        Some(
            std::iter::once(0..corner)
                .chain(cut)
                .map(|range| words.cell(range))
                .collect(),
        )
    }

    /// A header of known labels, above lines that each hold a name and its values.
    fn entities_as_rows(&self, prose: &[Line], at: usize) -> Found {
        prose
            .get(at + 1)
            .filter(|below| below.continues && below.text.contains(char::is_numeric))?;
        let words = Words::of(self.document, &prose[at]);
        let first = (0..words.len().min(4)).find(|&from| self.label(&words, from).is_some())?;
        let mut labels: Vec<(Slot, Range<usize>)> = (first > 0)
            .then_some((Slot::Name, 0..first))
            .into_iter()
            .collect();
        let mut from = first;
        while from < words.len() {
            let (slot, end) = self.label(&words, from)?;
            labels.push((slot, std::mem::replace(&mut from, end)..end));
        }
        if !labels.iter().any(|(slot, _)| *slot == Slot::Name)
            || !labels.iter().any(|(slot, _)| self.shape.claims(*slot))
        {
            return None;
        }
        let body = prose[at + 1..]
            .iter()
            .take_while(|line| line.continues && !line.text.ends_with('.'))
            .map(|line| {
                let words = Words::of(self.document, line);
                let splits = Splits::of(words.len(), |index, range| {
                    match labels.get(index).map(|(slot, _)| *slot) {
                        Some(Slot::Name)
                            if self.names_are_known(&words.cell(range.clone()).text) =>
                        {
                            Fit::Yes
                        }
                        Some(Slot::Name) => Fit::Guess,
                        Some(slot) if slot == Slot::Ignored || self.fits(slot, &words, range) => {
                            Fit::Yes
                        }
                        _ => Fit::No,
                    }
                });
                splits
                    .only(labels.len())
                    .unwrap_or_else(|| {
                        vec![Range {
                            start: 0,
                            end: words.len(),
                        }]
                    })
                    .into_iter()
                    .map(|range| words.cell(range))
                    .collect()
            });
        let rows: Vec<Vec<Cell>> = [labels
            .iter()
            .map(|(_, range)| words.cell(range.clone()))
            .collect()]
        .into_iter()
        .chain(body)
        .collect();
        (rows.len() > 1).then(|| (at..at + rows.len(), Some(table(rows, labels.len()))))
    }
}

/// The column counts that the most rows allow, greatest first. A greater count may lack one vote: a row that lost a cell
/// must not make `100 200` in the others one number.
fn column_counts(rows: &[Result<Row, &Line>], otherwise: usize) -> Vec<usize> {
    let mut votes = std::collections::BTreeMap::new();
    for columns in rows
        .iter()
        .flatten()
        .flat_map(|row| row.splits.counts())
        .filter(|&columns| columns > 0)
    {
        *votes.entry(columns).or_insert(0) += 1;
    }
    let Some(&most) = votes.values().max() else {
        return vec![otherwise];
    };
    let likely = votes
        .into_iter()
        .skip_while(|&(_, votes)| votes < most)
        .filter(|&(_, votes)| votes + 1 >= most);
    let likely: Vec<usize> = likely.map(|(columns, _)| columns).collect();
    likely.into_iter().rev().take(8).collect()
}

fn table(rows: Vec<Vec<Cell>>, width: usize) -> Table {
    let span_of = |cells: &[Cell]| Span::from(cells[0].span.start..cells[cells.len() - 1].span.end);
    let unsplit = rows
        .iter()
        .enumerate()
        .filter(|(_, cells)| cells.len() != width);
    let flaws = unsplit
        .map(|(row, cells)| Flaw {
            kind: FlawKind::Unsplit,
            row,
            span: span_of(cells),
        })
        .collect();
    let span = (span_of(&rows[0]).start..span_of(&rows[rows.len() - 1]).end).into();
    Table {
        span,
        width,
        rows,
        flaws,
        ..Table::default()
    }
}
