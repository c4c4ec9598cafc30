//! A CSV of usage, streamed: a log with a row per minute or per request, or Log Analytics' export.

use std::io::Read;

use cotejo_model::text::{clip, quote};
use cotejo_model::{Decimal, Diagnostic};
use cotejo_parser::numeral;
use csv::ByteRecord;

use super::columns::{Columns, Figures, Header};
use super::steps::Steps;
use super::tally::{Metric, Tally};
use super::time::Clock;
use super::{Choices, HOW_TO_EXPORT, Minute, is_one_minute, refusal, refusal_at, unreadable};

const COLUMNS_HELP: &str = "a CSV needs the columns `time`, `input_tokens` and `output_tokens`, \
    or Log Analytics' `TimeGenerated`, `MetricName` and `Total`";

/// Reads a file, of which `opening` is the first part.
pub(super) fn read<'a>(
    path: &str,
    opening: &[u8],
    file: impl Read,
    choices: Choices<'a>,
) -> Result<Tally<'a>, Diagnostic> {
    let Some(header) = Header::find(opening) else {
        return Err(refusal(path, "has no header with a column of times").help(COLUMNS_HELP));
    };
    let columns = header
        .columns()
        .map_err(|why| refusal_at(path, header.titles + 1, &why).help(COLUMNS_HELP))?;

    // The reader takes an open quote to run to the end of the file, and says nothing. So a comment
    // is added as a last line, which such a cell then swallows.
    let line_end = header.dialect.line_end;
    let last_line = [line_end, b'#', 0, line_end];
    let mut reader = header
        .dialect
        .reader()
        .from_reader(file.chain(&last_line[..]));
    let mut rows = Rows {
        header: &header,
        columns: &columns,
        tally: Tally::new(choices.deployment),
        clock: Clock {
            order: choices.date_order,
        },
        steps: Steps::default(),
    };

    let mut record = ByteRecord::new();
    let mut records = 0;
    loop {
        let first_line = reader.position().line() as usize;
        match reader.read_byte_record(&mut record) {
            Ok(true) => records += 1,
            Ok(false) => break,
            Err(error) => return Err(unreadable(path, &error.into())),
        }
        if record.as_slice().ends_with(&last_line) {
            return Err(refusal_at(path, first_line, "a quote is never closed"));
        }
        if records <= header.titles + 1 {
            continue;
        }

        // The reader counts line feeds, of which a file from an old Mac has none.
        let line = (reader.position().line() as usize - 1).max(records);
        rows.add(&record)
            .map_err(|why| refusal_at(path, line, &why))?;
    }

    if columns.grain.is_none() {
        rows.steps.check(path)?;
    }
    Ok(rows.tally)
}

/// The rows below a header, as they are read.
struct Rows<'a, 'h> {
    header: &'h Header,
    columns: &'h Columns,
    tally: Tally<'a>,
    clock: Clock,
    steps: Steps,
}

impl Rows<'_, '_> {
    fn add(&mut self, record: &ByteRecord) -> Result<(), String> {
        if self.is_no_row(record) {
            return Ok(());
        }
        self.check_width(record)?;

        let columns = self.columns;
        let deployment = columns.deployment.map(|column| cell(record, column));
        let deployment = deployment.unwrap_or_default();

        match &columns.figures {
            Figures::Wide(metrics) => {
                let minute = self.minute(record)?;
                let (mut input, mut cached) = (0, 0);

                for &(metric, column) in metrics {
                    // Logs leave this cell empty where the cache was not used or not counted.
                    if metric == Metric::CachedTokens && cell(record, column).is_empty() {
                        continue;
                    }
                    let tokens = self.tokens(record, column)?;
                    self.tally.add(deployment, minute, metric, tokens)?;
                    if metric == Metric::CachedTokens {
                        cached = tokens;
                    } else if metric.is_input() {
                        input = input.max(tokens);
                    }
                }
                if cached > input {
                    return Err(format!(
                        "{cached} tokens are cached, but the input, which includes them, is {input}"
                    ));
                }
            }
            &Figures::Long { name, total } => {
                if let Some(metric) = Metric::named(cell(record, name)) {
                    let minute = self.minute(record)?;
                    // Azure reports a minute with no traffic as a null.
                    let tokens = match cell(record, total) {
                        b"" => 0,
                        _ => self.tokens(record, total)?,
                    };
                    self.tally.add(deployment, minute, metric, tokens)?;
                }
            }
        }
        Ok(())
    }

    /// Whether a line is blank, a comment, or the header again, as where exports were joined.
    fn is_no_row(&self, record: &ByteRecord) -> bool {
        let time = self.columns.time;
        record.as_slice().trim_ascii().is_empty()
            || record.as_slice().starts_with(b"#")
            || cell(record, time) == cell(&self.header.cells, time)
    }

    /// Refuses a row whose cells may have shifted, as by a comma in a figure.
    fn check_width(&self, record: &ByteRecord) -> Result<(), String> {
        let (width, expected) = (record.len(), self.header.cells.len());
        let is_blank = |row, column| cell(row, column).is_empty();
        let has_extra = (expected..width).any(|column| !is_blank(record, column));
        let lacks_some = (width..expected).any(|column| !is_blank(&self.header.cells, column));

        if has_extra || lacks_some {
            return Err(format!(
                "the row has {width} cells, and the header {expected}"
            ));
        }
        Ok(())
    }

    fn minute(&mut self, record: &ByteRecord) -> Result<Minute, String> {
        if let Some(column) = self.columns.grain
            && !is_one_minute(cell(record, column))
        {
            let grain = clip(text(record, column), 40);
            return Err(format!(
                "totals in steps of `{grain}` hide the busiest minutes; {HOW_TO_EXPORT}"
            ));
        }

        let time = self.clock.read(text(record, self.columns.time))?;
        self.steps.see(time.as_second());
        Ok(Minute::of(time))
    }

    fn tokens(&self, record: &ByteRecord, column: usize) -> Result<u64, String> {
        let figure = text(record, column);

        count(figure, self.header.dialect.grouping_mark()).ok_or_else(|| {
            let label = text(&self.header.cells, column);
            format!(
                "{} has {}; write a whole number of tokens, like 1500",
                quote(label),
                quote(figure)
            )
        })
    }
}

fn cell(record: &ByteRecord, column: usize) -> &[u8] {
    record.get(column).unwrap_or_default().trim_ascii()
}

/// A cell that is read. Only those need be UTF-8.
fn text(record: &ByteRecord, column: usize) -> &str {
    str::from_utf8(cell(record, column)).map_or("\u{fffd}", str::trim)
}

/// Reads a whole number. `1.500` is one only in a file whose thousands have that mark.
fn count(text: &str, grouping_mark: char) -> Option<u64> {
    if let Ok(count) = text.parse() {
        return Some(count);
    }

    let readings: Vec<Decimal> = numeral(text).map(|(value, _)| value).collect();
    let number = match readings[..] {
        [] => in_full_with_exponent(text)?,
        [only] => only,
        [grouped, _] if text.contains(grouping_mark) => grouped,
        _ => return None,
    };
    if !number.is_integer() {
        return None;
    }
    number.try_into().ok()
}

/// Reads `2.60000E+05`, but not `2.6E+05`, which is how a spreadsheet rounds away digits.
fn in_full_with_exponent(text: &str) -> Option<Decimal> {
    let (mantissa, exponent) = text.split_once(['e', 'E'])?;
    let places = Decimal::from_str_exact(mantissa).ok()?.scale();
    if places < exponent.parse().ok()? {
        return None;
    }
    Decimal::from_scientific(text).ok()
}

#[cfg(test)]
mod tests {
    use super::super::{Tokens, Usage};
    use super::*;

    const HEADER: &str = "time,input_tokens,output_tokens\n";

    fn read(bytes: impl AsRef<[u8]>) -> Result<Usage, Diagnostic> {
        Usage::read("usage.csv", bytes.as_ref(), Choices::default())
    }

    #[test]
    fn files_as_people_save_them_give_the_same_tokens() {
        let plain = format!("{HEADER}2027-01-20T00:00:05Z,1500,20");
        let utf16 = format!("\u{feff}{plain}");
        let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let files: [&[u8]; 7] = [
            plain.as_bytes(),
            &utf16,
            b"sep=;\r\nTime;Input Tokens;Output Tokens\r\n;;\r\n20.01.2027 00:00;1.500;20\r\n",
            b"Usage\n\noutput_tokens\tprompt_tokens\ttimestamp\n20\t1,500\t1800403205\n",
            b"time, input_tokens, output_tokens,\r2027-01-20 00:00, 1500.0, 2.0e1\r",
            b"time,input_tokens,output_tokens,note\n2027-01-20 00:00,1500,20,\"caf\xe9\nx\"\n",
            b"\xef\xbb\xbf\"TimeGenerated [UTC]\",MetricName,Total\r\n\
              \"1/20/2027, 12:00:00.000 AM\",ProcessedPromptTokens,1500\r\n\
              \"1/20/2027, 12:00:00.000 AM\",InputTokens,1500\r\n\
              \"1/20/2027, 12:07:00.000 AM\",Latency,0.5\r\n\
              \"1/20/2027, 12:00:00.000 AM\",GeneratedTokens,20\r\n",
        ];
        let wanted = Tokens {
            input: 1500,
            cached: 0,
            output: 20,
        };

        for file in files {
            let usage = read(file).unwrap();
            assert_eq!(usage.minutes, [wanted], "{}", file.escape_ascii());
            assert_eq!(usage.from.to_string(), "2027-01-20 00:00");
        }
    }

    #[test]
    fn a_bad_row_is_named_by_its_line() {
        for (row, cause) in [
            ("2027-01-01 00:01,many,1", "`input_tokens` has `many`"),
            ("2027-01-01 00:01,-5,1", "`input_tokens` has `-5`"),
            ("2027-01-01 00:01,1.500,1", "`input_tokens` has `1.500`"),
            (
                "2027-01-01 00:01,1.07E+06,1",
                "`input_tokens` has `1.07E+06`",
            ),
            ("2027-01-01 00:01,1,", "`output_tokens` has nothing"),
            ("2027-01-01 00:01,1,500,1", "the row has 4 cells"),
            ("2027-01-01 00:01,1", "the row has 2 cells"),
            ("Total,1,1", "`Total` is not a date"),
            ("1970-01-01 00:00,1,1", "limit of two years"),
        ] {
            for line_end in ["\n", "\r\n"] {
                let text = format!("{HEADER}2027-01-01 00:00,1,1\n\n{row}");
                let message = read(text.replace('\n', line_end)).unwrap_err().message;
                assert!(message.starts_with("line 4 of usage.csv"), "{message}");
                assert!(message.contains(cause), "{message}");
            }
        }
    }

    #[test]
    fn an_open_quote_does_not_swallow_the_rows_below() {
        let text = "time,input_tokens,output_tokens,note\n\
                    2027-01-01 00:00,1,1,\"oops\n\
                    2027-01-01 00:01,900,900,\n";
        let message = read(text).unwrap_err().message;
        assert_eq!(message, "line 2 of usage.csv: a quote is never closed");
    }

    #[test]
    fn cached_tokens_are_a_part_of_the_input() {
        let file = |row| format!("time,input_tokens,output_tokens,cached_tokens\n{row}");
        let total = read(file("2027-01-01 00:00,100,1,30")).unwrap().total();
        assert_eq!((total.input, total.cached), (70, 30));
        assert!(read(file("2027-01-01 00:00,10,1,30")).is_err());
        assert!(
            !read(file("2027-01-01 00:00,10,1,"))
                .unwrap()
                .has_cache_figure
        );
    }

    #[test]
    fn a_stated_grain_of_an_hour_is_refused() {
        let text = "TimeGenerated,MetricName,Total,TimeGrain\n2027-01-01 00:00,InputTokens,1,PT1H";
        assert!(read(text).unwrap_err().message.contains("steps of `PT1H`"));
    }
}
