//! Any value, in any notation and format, reads back the same or is refused.

use std::sync::LazyLock;

use cotejo::model::{Decimal, Document, Source, Value};
use cotejo::reconcile::{Inputs, Rules, SourcePage, compile};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::project::markdown;

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let schema = "{ name: any, collections: { things: { fields: { whole: { type: integer }, exact: { type: decimal }, fixed: { type: boolean } } } } }";
    Rules::read(
        &Document::new("schema", schema),
        &Document::new("vocabulary", ""),
    )
    .unwrap()
});

fn printed(value: Decimal, (group, point): (&str, &str)) -> String {
    let digits = value.abs().to_string();
    let (whole, fraction) = digits
        .split_once('.')
        .map_or((&*digits, String::new()), |(whole, fraction)| {
            (whole, format!("{point}{fraction}"))
        });
    let groups: Vec<&str> = whole
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(|group| str::from_utf8(group).unwrap())
        .collect();
    format!(
        "{}{}{fraction}",
        if value < Decimal::ZERO { "-" } else { "" },
        groups.join(group)
    )
}

/// A table with a row for the field, and two things as columns, in one of the formats.
fn page(format: &str, field: &str, cells: [&str; 2]) -> (&'static str, String) {
    let tabs = format!(
        "name\ta\tb\nfixed\tyes\tno\n{field}\t{}\t{}\n",
        cells[0], cells[1]
    );
    match format {
        "markdown" => ("a.md", markdown(&tabs)),
        "html" => (
            "a.html",
            format!(
                "<table><tr><td>{}</table>",
                tabs.trim().replace('\t', "<td>").replace('\n', "<tr><td>")
            ),
        ),
        "csv" => (
            "a.csv",
            format!(
                "\"{}\"",
                tabs.trim().replace('\t', "\",\"").replace('\n', "\"\r\n\"")
            ),
        ),
        "tabs" => ("a.txt", tabs),
        _ => ("a.txt", tabs.replace('\t', " ")),
    }
}

/// The two values, unless the page is refused.
fn read((path, text): (&str, String), field: &str) -> Option<[Option<Decimal>; 2]> {
    let page = SourcePage::parse(
        Source {
            path: path.into(),
            ..Source::default()
        },
        path,
        text.as_bytes(),
    )
    .unwrap();
    let compiled = compile(
        Inputs {
            rules: &RULES,
            curation: None,
            last_release: None,
        },
        vec![page],
    )
    .unwrap();
    let value = |key| {
        compiled.release.catalog.collections["things"]
            .get(key)?
            .values
            .get(field)
            .and_then(Value::number)
    };
    compiled.is_sound().then(|| [value("a"), value("b")])
}

fn notation() -> impl Strategy<Value = (&'static str, &'static str)> {
    select(
        &[
            ("", "."),
            ("", ","),
            (",", "."),
            (".", ","),
            (" ", ","),
            ("\u{a0}", ","),
            ("\u{202f}", "."),
            ("'", "."),
        ][..],
    )
}

fn format() -> impl Strategy<Value = &'static str> {
    select(&["markdown", "html", "csv", "tabs", "spaces"][..])
}

/// Small and large numbers alike.
fn mantissa() -> impl Strategy<Value = i64> {
    (1..13_u32).prop_flat_map(|digits| -10_i64.pow(digits) / 9..10_i64.pow(digits))
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() })]

    #[test]
    fn integers_read_back(values in [mantissa(), mantissa()], notations in [notation(), notation()], format in format()) {
        let values = values.map(Decimal::from);
        let cells = [0, 1].map(|at| printed(values[at], notations[at]));
        let outcome = read(page(format, "whole", [&cells[0], &cells[1]]), "whole");
        // Only a space that both groups digits and separates cells leaves any doubt.
        let may_refuse = format == "spaces" && cells.iter().any(|cell| cell.contains(' '));
        prop_assert!(outcome == Some(values.map(Some)) || (may_refuse && outcome.is_none()), "{cells:?}: {outcome:?}");
    }

    #[test]
    fn decimals_read_back_or_are_refused(mantissa in mantissa(), scale in 0..6_u32, notation in notation(), format in format()) {
        let value = Decimal::new(mantissa, scale);
        let cell = printed(value, notation);
        let outcome = read(page(format, "exact", [&cell, "7"]), "exact");
        let has_two_readings = cotejo::parser::numeral(cell.trim_start_matches('-')).count() == 2;
        prop_assert_eq!(outcome, (!has_two_readings).then_some([Some(value), Some(7.into())]), "{}", cell);
    }

    #[test]
    fn a_fused_footnote_never_makes_another_value(value in 1..99_999_999_i64, notation in notation(), format in format()) {
        let (path, text) = page(format, "whole", [&(printed(value.into(), notation) + "1"), "7"]);
        let outcome = read((path, text + if format == "html" { "<p>1 A note." } else { "\n\n1 A note.\n" }), "whole");
        prop_assert!(outcome.is_none_or(|[read, _]| read == Some(value.into())), "{outcome:?}");
    }
}
