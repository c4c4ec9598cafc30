//! Recomputes a page's worked examples from that page's own figures. It relies on arithmetic and on model names, so it
//! needs no words of the page's language.

mod equation;

use cotejo_model::text::{clip, key};
use cotejo_model::{Code, Decimal, Diagnostic, Document, Record, Release, Span};
use cotejo_parser::{Lexicon, Line, Page, Table, normalize, numeral};

use self::equation::Equation;
use crate::exact::rounded;
use crate::offer::MODELS;
use crate::{Deployment, Offer, Terms, Workload};

/// How many lines above an example its model may be named.
const REACH: usize = 16;

/// A figure in a worked example that its page's own figures contradict.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// The source's path in `sources.yaml`.
    pub source: String,
    /// The equation or the column's label.
    pub context: String,
    /// The figure as printed.
    pub printed: String,
    /// What belongs there.
    pub expected: Decimal,
    /// The warning.
    pub diagnostic: Diagnostic,
}

/// The mismatches on the page of one of a release's sources.
pub fn check_examples(
    release: &Release,
    source: &str,
    document: &Document,
    page: &Page,
    lexicon: &Lexicon,
) -> Vec<Mismatch> {
    if Offer::all(&release.catalog).next().is_none() {
        return Vec::new();
    }
    let checker = Checker {
        release,
        source,
        document,
        page,
        lexicon,
    };
    let tables = page.tables.iter().flat_map(|table| checker.table(table));
    checker.equations().into_iter().chain(tables).collect()
}

struct Checker<'a> {
    release: &'a Release,
    source: &'a str,
    document: &'a Document,
    page: &'a Page,
    lexicon: &'a Lexicon,
}

/// A printed figure, the one that belongs there, and why.
type Fault<'a> = (&'a str, Decimal, String);

impl Checker<'_> {
    fn mismatch(
        &self,
        context: &str,
        span: Span,
        text: &str,
        (printed, expected, why): Fault,
    ) -> Mismatch {
        let expected = expected.normalize();
        let diagnostic = Diagnostic::warning(
            Code::ExampleMismatch,
            format!("the worked example has {printed} where {expected} belongs: {why}"),
        )
        .at(self.document.locate(span, text))
        .help("the catalog does not use the example; report it to the page's owner");
        Mismatch {
            source: self.source.into(),
            context: clip(context, 100),
            printed: printed.into(),
            expected,
            diagnostic,
        }
    }

    /// The model named last before `offset`, with the values that this very page gives it.
    fn model(&self, offset: usize) -> Option<(String, Record)> {
        let above = &self.page.prose[..self
            .page
            .prose
            .partition_point(|line| line.span.start <= offset)];
        let words = above
            .iter()
            .rev()
            .take(REACH)
            .flat_map(|line| line.text.rsplit(' '))
            .filter(|word| word.contains(char::is_numeric));
        let (records, trails) = (
            self.release.catalog.collections.get(MODELS)?,
            self.release.provenance.get(MODELS)?,
        );
        let key = words
            .map(|word| key(word.trim_matches(|c: char| !c.is_alphanumeric())))
            .find(|key| records.contains_key(key))?;
        let own = trails
            .get(&key)?
            .fields
            .iter()
            .filter_map(|(field, decision)| {
                Some((
                    field.clone(),
                    decision
                        .sources
                        .iter()
                        .find(|witness| witness.source == self.source)?
                        .value
                        .clone()?,
                ))
            });
        let record = Record {
            values: own.collect(),
            ..records[&key].clone()
        };
        Some((key, record))
    }

    fn equations(&self) -> Vec<Mismatch> {
        let (mut mismatches, mut chain): (_, Vec<(usize, Equation)>) = (Vec::new(), Vec::new());
        for (index, line @ Line { text, span, .. }) in self.page.prose.iter().enumerate() {
            let Some(equation) = Equation::read(text, self.lexicon) else {
                continue;
            };
            let above = chain
                .last()
                .filter(|(last, _)| last + 1 == index)
                .map(|(_, above)| above);
            let model = self.model(line.span.start);
            let offer = model
                .as_ref()
                .map(|(key, record)| Offer::alone(key, record));
            let fault = check_equation(&equation, above, &chain, offer);
            mismatches.extend(fault.map(|fault| self.mismatch(&equation.text, *span, text, fault)));
            chain.push((index, equation));
        }
        mismatches
    }

    /// An example table is known by its shape: requests, prompt, response, cache share, then the five results.
    fn table(&self, table: &Table) -> Vec<Mismatch> {
        let readings = |text: &str| {
            numeral(normalize(text).trim_end_matches('%').trim())
                .map(|(value, _)| value)
                .collect::<Vec<_>>()
        };
        let is_example = |row: &&Vec<cotejo_parser::Cell>| {
            row.len() == 9
                && row[3].text.ends_with('%')
                && row.iter().all(|cell| !readings(&cell.text).is_empty())
        };
        let rows: Vec<_> = table.rows[1..].iter().filter(is_example).collect();
        let Some((key, record)) = rows.first().and_then(|_| self.model(table.span.start)) else {
            return Vec::new();
        };
        let offer = Offer::alone(&key, &record);
        let stated = table
            .footnotes
            .values()
            .flat_map(|note| self.lexicon.figures(note))
            .flat_map(|figure| figure.readings)
            .map(|reading| reading.value)
            .collect::<Vec<_>>();
        let check_row = |row: &Vec<cotejo_parser::Cell>, deployment| {
            // The inputs are whole numbers, so their grouped reading, which comes first, is the one.
            let [rpm, prompt, response, cache] =
                [0, 1, 2, 3].map(|column| readings(&row[column].text)[0]);
            let sizing = offer
                .size(
                    deployment,
                    &Workload {
                        prompt,
                        response,
                        cache,
                        ..Workload::default()
                    },
                    rpm,
                )
                .ok()?;
            let fresh = rpm * prompt * (Decimal::ONE - cache / Decimal::ONE_HUNDRED);
            let exact = sizing.normalized_tpm / Decimal::from(sizing.terms.input_tpm_per_ptu);
            // Revisions differ on whether the input is shown before or after the cache is deducted.
            let expected = [
                vec![fresh, rpm * prompt],
                vec![rpm * response],
                vec![sizing.normalized_tpm],
                vec![exact],
                vec![sizing.ptu.into()],
            ];
            let holds = |column: usize, values: &[Decimal]| {
                values.iter().any(|&value| {
                    readings(&row[column].text)
                        .iter()
                        .any(|&printed| agrees(printed, value))
                })
            };
            Some(
                (4..9)
                    .zip(expected)
                    .find(|(column, values)| !holds(*column, values))
                    .map(|(column, values)| (column, rounded(values[0], 2))),
            )
        };
        let mismatches = rows.into_iter().filter_map(|row| {
            let outcomes: Option<Vec<_>> = candidates(offer, &stated)
                .into_iter()
                .filter_map(|(deployment, _)| check_row(row, deployment))
                .collect();
            let (column, expected) = *outcomes?.first()?;
            let (cell, label) = (
                &row[column],
                table.rows[0].get(column).map_or("", |label| &label.text),
            );
            Some(self.mismatch(
                label,
                cell.span,
                &cell.text,
                (
                    &cell.text,
                    expected,
                    format!("that is what this page's figures give for {}", record.name),
                ),
            ))
        });
        mismatches.collect()
    }
}

/// Whether a printed figure is a value, to as many places as it prints.
fn agrees(printed: Decimal, value: Decimal) -> bool {
    rounded(value, printed.scale()) == printed
}

/// The deployment types that an example may be about: those whose increment it states, or else all.
fn candidates(offer: Offer, stated: &[Decimal]) -> Vec<(Deployment, Terms)> {
    let all: Vec<_> = Deployment::ALL
        .into_iter()
        .filter_map(|deployment| Some((deployment, offer.terms(deployment).ok()?)))
        .collect();
    let named: Vec<_> = all
        .iter()
        .copied()
        .filter(|(_, terms)| stated.contains(&terms.increment.into()))
        .collect();
    if named.is_empty() { all } else { named }
}

/// The first fault of an equation: in its own arithmetic, in its link to the lines above, or against the model.
fn check_equation<'a>(
    equation: &'a Equation,
    above: Option<&Equation>,
    chain: &[(usize, Equation)],
    offer: Option<Offer>,
) -> Option<Fault<'a>> {
    let Equation {
        operands, result, ..
    } = equation;
    let Some(value) = equation.holding() else {
        return Some((
            &result.printed,
            rounded(equation.likeliest()?, 2),
            "that is what its own figures give".into(),
        ));
    };
    let differs = |operand: usize, expected: Decimal, why: String| {
        (!operands[operand].readings.contains(&expected)).then_some((
            operands[operand].printed.as_str(),
            expected,
            why,
        ))
    };
    match equation.shape.as_str() {
        "n/n" => {
            let link = || {
                differs(
                    0,
                    above?.holding()?,
                    "a division starts from the result on the line above".into(),
                )
            };
            let terms = offer
                .map(|offer| {
                    candidates(
                        offer,
                        &equation
                            .remarks
                            .iter()
                            .skip(1)
                            .flat_map(|remark| remark.readings.clone())
                            .collect::<Vec<_>>(),
                    )
                })
                .unwrap_or_default();
            let throughput = || {
                differs(
                    1,
                    terms.first()?.1.input_tpm_per_ptu.into(),
                    format!("that is this page's throughput for {}", offer?.record.name),
                )
            };
            let rounding = || {
                let size = equation.remarks.first()?;
                let load = |terms: &Terms| {
                    operands[0].readings.iter().copied().find(|load| {
                        agrees(
                            rounded(value, 6),
                            load / Decimal::from(terms.input_tpm_per_ptu),
                        )
                    })
                };
                let sizes: Vec<Decimal> = terms
                    .iter()
                    .filter_map(|(_, terms)| Some(terms.size_for(load(terms)?)?.into()))
                    .collect();
                let expected = *sizes
                    .first()
                    .filter(|_| !sizes.iter().any(|ptu| size.readings.contains(ptu)))?;
                Some((
                    size.printed.as_str(),
                    expected,
                    "that is the result rounded up to a valid size".into(),
                ))
            };
            link().or_else(throughput).or_else(rounding)
        }
        "n+(n*n)" | "n+n*n" => {
            let ratio = || {
                differs(
                    1,
                    offer?.number("output_ratio")?,
                    format!(
                        "that is this page's output ratio for {}",
                        offer?.record.name
                    ),
                )
            };
            let results = || {
                chain
                    .iter()
                    .rev()
                    .take(REACH)
                    .filter_map(|(_, earlier)| earlier.holding())
            };
            let is_earlier = results().any(|result| operands[0].readings.contains(&result));
            ratio().or_else(|| {
                differs(
                    0,
                    above
                        .filter(|above| !is_earlier && above.shape.contains('-'))?
                        .holding()?,
                    "a sum starts from the input worked out above".into(),
                )
            })
        }
        _ => None,
    }
}
