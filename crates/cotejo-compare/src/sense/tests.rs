//! Pairs of an English cell and its translation.

use cotejo_model::Document;
use cotejo_parser::{Cell, Format, Lexicon, Scope};

use super::Difference::{self, Doubt, Identifier, Unit, Value};
use super::{Printed, Sense, differ, is_worth_reading};

fn cell(markdown: &str) -> Cell {
    let document = Document::new(
        "a.md",
        format!("| k | a |\n|---|---|\n| k | {markdown} |\n"),
    );
    let page = Format::Markdown.parse(&document, Scope::Tables).unwrap();
    page.tables[0].rows[1][1].clone()
}

/// Also checks that the shortcuts hide nothing, and that the order does not matter.
fn difference(locale: &str, english: &str, translated: &str) -> Option<Difference> {
    let cells = [cell(english), cell(translated)];
    let lexicons = [Lexicon::of("en"), Lexicon::of(locale)];
    let printed = [0, 1].map(|side| Printed {
        cell: &cells[side],
        lexicon: &lexicons[side],
        is_label: true,
    });
    let [one, other] = printed.map(Sense::of);

    let difference = differ(&one, &other);
    assert_eq!(difference, differ(&other, &one), "{english} / {translated}");
    if difference.is_some() {
        assert!(is_worth_reading(&printed), "{english} / {translated}");
        assert_ne!(one.gist(), other.gist(), "{english} / {translated}");
    }
    difference
}

fn assert_all(wanted: Option<Difference>, pairs: &[[&str; 3]]) {
    let found = pairs
        .iter()
        .map(|pair| (pair, difference(pair[0], pair[1], pair[2])));
    let wrong: Vec<_> = found.filter(|(_, found)| *found != wanted).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn other_spellings_agree() {
    assert_all(
        None,
        &[
            ["bn", "2-10 seconds", "২-১০ সেকেন্ড"],
            ["ja", "120 million", "1 億 2,000 万"],
            ["hi", "128,000", "1,28,000"],
            ["de", "70B-405B parameters", "70-405 Milliarden Parameter"],
            ["it", "896 Mbps", "896 Mbit/sec"],
            [
                "es",
                "-305 meters to 12,192 meters",
                "De -305 metros a 12.192 metros",
            ],
            ["it", "-40 °C - 70 °C", "Da -40° a 70°C"],
            [
                "ja",
                "10,000 recipients per day",
                "1 日あたり 10,000 の受信者",
            ],
            ["fr", "24 hours", "1 jour"],
            ["de", "5 miles", "8 km"],
            ["es", "5 days", "cinco días"],
            ["es", "1:00 PM", "13:00"],
            ["pt", "2:00:01 PM", "14:00:01"],
            ["ja", "1:30 PM", "午後 1:30"],
            ["bg", "May 16", "16.05"],
            ["es", "25+", "+25"],
            ["de", "May 4, 2026", "04.05.2026"],
            [
                "it",
                "2015-07-27T00:00:05.0000000Z",
                "27-07-2015T00:00:05.0000000Z",
            ],
            ["es", "1,2,3", "1, 2, 3"],
            ["fr", "Memory (GB)", "Mémoire (Go)"],
            ["es", "N/A", "No"],
            ["ro", "600MB", "600MO"],
            ["zh", "uses only 7 bit codes", "只使用 7 位字节"],
        ],
    );
}

#[test]
fn another_figure_sign_bound_or_answer_is_another_value() {
    assert_all(
        Some(Value),
        &[
            ["de", "2 billion", "2 Billionen"],
            ["de", "1,500", "1,5"],
            ["es", "1,000", "1"],
            ["es", "4 / 8", "8 / 4"],
            ["es", "2<sup>31</sup> - 1", "2<sup>63</sup> - 1"],
            ["es", "≤ 10", "< 10"],
            ["es", "Up to 10", "Al menos 10"],
            ["es", "Up to 10 GB", "10 GB"],
            ["es", "min -5", "mín. 5"],
            ["es", "May 4", "4 de junio"],
            ["es", "1:00 PM", "1:00 a. m."],
            ["de", "Supported", "Nicht unterstützt"],
            ["es", "100", "Ilimitado"],
            ["es", "5", "seis"],
        ],
    );
}

#[test]
fn another_unit_or_rate_is_told_apart() {
    assert_all(
        Some(Unit),
        &[
            ["fr", "96 MBps", "96 Mbits/s"],
            ["es", "650 MBps", "650 Mbps"],
            ["es", "100/min", "100/s"],
            ["es", "30 widgets per minute", "30 chismes por día"],
            ["es", "60 MB/s", "60 MB"],
            [
                "es",
                "Kept for 30 days at most",
                "Se guarda 30 semanas como mucho",
            ],
            ["es", "Memory (GB)", "Memoria (MB)"],
            ["es", "Sales in thousands", "Ventas en millones"],
        ],
    );
}

#[test]
fn an_identifier_comes_through_whole() {
    assert_all(
        Some(Identifier),
        &[
            ["de", "`-ShowAll`", "`-AlleZeigen`"],
            ["it", "0.85.x", "0,85 x"],
            ["es", "Standard_D1", "Estándar_D1"],
            ["es", "gpt-4o", "gpt 4o"],
            ["pt", "A1-A4", "A4 A1"],
        ],
    );
    assert_all(
        None,
        &[
            ["de", "FP16 quantization", "FP16-Quantisierung"],
            ["pt", "A0-A7", "A0 - A7"],
            ["es", "`<name>`", "`<nombre>`"],
        ],
    );
}

#[test]
fn prose_with_the_same_plain_figures_is_not_read() {
    let cells = [
        cell("Install Server 2013 first."),
        cell("Instale primero Server 2013."),
    ];
    let lexicons = [Lexicon::of("en"), Lexicon::of("es")];
    let printed = [0, 1].map(|side| Printed {
        cell: &cells[side],
        lexicon: &lexicons[side],
        is_label: false,
    });
    assert!(!is_worth_reading(&printed));
}

#[test]
fn an_unknown_word_makes_no_warning() {
    assert_all(
        Some(Doubt),
        &[
            ["tlh", "60 thousand", "60 SaD"],
            ["tlh", "5", "vagh"],
            ["es", "Up to 10", "10 tope"],
            ["de", "`Ctrl-U`", "`Strg-U`"],
            ["es", "125 M", "125 m"],
            ["ja", "More than 10", "10 以上"],
        ],
    );
    assert_all(None, &[["tlh", "5 minutes", "5 tup"], ["de", "No", "Nr."]]);
}
