use cotejo_model::Document;
use cotejo_parser::{Format, Scope};

use super::*;

/// A page of tables. Slashes part the rows, semicolons the cells, and blank lines the tables.
fn side(locale: &str, tables: &str) -> Side {
    let mut text = String::new();
    for table in tables.split("\n\n") {
        for (index, row) in table.split(" / ").enumerate() {
            text += &format!("| {} |\n", row.replace(';', " | "));
            if index == 0 {
                text += &format!("{}|\n", "|---".repeat(row.split(';').count()));
            }
        }
        text += "\nText.\n\n";
    }

    let document = Document::new("a.md", text).in_locale(locale);
    let page = Format::Markdown.parse(&document, Scope::Tables).unwrap();
    Side::new(document, page)
}

/// The indices of two sides in each group that either is in, as `0=0 1=- 2=1`.
fn show(groups: &[Group], one: usize, other: usize) -> String {
    let index = |index: Option<usize>| index.map_or("-".into(), |index| index.to_string());
    let groups = groups
        .iter()
        .filter(|group| group[one].or(group[other]).is_some());
    let shown = groups.map(|group| format!("{}={}", index(group[one]), index(group[other])));
    shown.collect::<Vec<_>>().join(" ")
}

fn rows(english: &str, spanish: &str) -> String {
    show(
        &pair_tables(&[side("en", english), side("es", spanish)])[0].rows,
        0,
        1,
    )
}

fn columns(english: &str, spanish: &str) -> String {
    show(
        &pair_tables(&[side("en", english), side("es", spanish)])[0].columns,
        0,
        1,
    )
}

#[test]
fn a_stray_word_moves_no_row() {
    let english = "Name;Key / Request;body / Reply;text / Wait;time";
    let spanish = "Nombre;Clave / Petición;cuerpo / Respuesta;body / Espera;tiempo";
    assert_eq!(rows(english, spanish), "0=0 1=1 2=2 3=3");
}

#[test]
fn two_figures_that_swap_places_move_no_row() {
    let english = "Limit;Most / Seats;5 / Rooms;7";
    assert_eq!(
        rows(english, "Límite;Máximo / Puestos;7 / Salas;5"),
        "0=0 1=1 2=2"
    );
}

#[test]
fn a_table_that_each_language_sorts_pairs_by_its_figures() {
    let english = "Land;Code / Germany;49 / Spain;34 / Sweden;46 / Wales;44";
    let spanish = "País;Prefijo / España;34 / Gales;44 / Suecia;46 / Alemania;49";
    assert_eq!(rows(english, spanish), "0=0 1=4 2=1 3=3 4=2");
}

#[test]
fn rows_of_answers_move_with_their_names() {
    let english = "App;Free / Mail Pro;No / Notes;Yes / Web Chat;Yes";
    let spanish = "Aplicación;Gratis / Chat web;Sí / Notas;Sí / Mail Pro;No";
    assert_eq!(rows(english, spanish), "0=0 1=3 2=2 3=1");
}

#[test]
fn answers_alone_show_which_row_is_missing() {
    let english = "Can;Free;Paid / Read;Yes;Yes / Write;No;Yes / Sell;No;No";
    let spanish = "Puede;Gratis;Pago / Leer;Sí;Sí / Vender;No;No";
    assert_eq!(rows(english, spanish), "0=0 1=1 2=- 3=2");
}

#[test]
fn a_row_with_another_identifier_elsewhere_is_another_row() {
    let english = "Size;Cores / D1;1 / D2;2 / D3;4";
    assert_eq!(
        rows(english, "Tamaño;Núcleos / D2;2 / D3;4 / D9;64"),
        "0=0 1=- 2=1 3=2 -=3"
    );
}

#[test]
fn a_column_of_words_moves_out_of_the_way_of_figures() {
    let english = "Key;Default;Use / `a`;3;Tries / `b`;60;Wait / `c`;9;Depth";
    let spanish = "Clave;Fin;Valor / `a`;Intentos;3 / `b`;Espera;60 / `c`;Hondura;9";
    assert_eq!(columns(english, spanish), "0=0 1=2 2=1");
}

#[test]
fn columns_of_answers_move_by_their_pattern() {
    let english = "Can;Free;Paid / Read;No;Yes / Write;No;Yes / Sell;Yes;No";
    let spanish = "Puede;Abono;Gratis / Leer;Sí;No / Anotar;Sí;No / Vender;No;Sí";
    assert_eq!(columns(english, spanish), "0=0 1=2 2=1");
}

#[test]
fn long_tables_pair_across_a_wide_gap() {
    let table = |rows: &mut dyn Iterator<Item = usize>| {
        rows.fold("Size;Cores".to_owned(), |table, row| {
            format!("{table} / D{row};{}", 3 * row)
        })
    };
    let sides = [
        side("en", &table(&mut (1..900))),
        side("es", &table(&mut (1..50).chain(700..900))),
    ];

    let paired = &pair_tables(&sides)[0];
    assert_eq!(paired.rows[49], [Some(49), Some(49)]);
    assert_eq!(paired.rows[50], [Some(50), None]);
    assert_eq!(paired.rows[700], [Some(700), Some(50)]);
}

#[test]
fn tables_that_swap_places_are_paired() {
    let [disks, cores] = ["Size;Disk / P1;32 / P2;64", "Size;Cores / D1;2 / D2;8"];
    let sides = [
        side("en", &format!("{disks}\n\n{cores}")),
        side("es", &format!("{cores}\n\n{disks}")),
    ];

    for paired in pair_tables(&sides) {
        assert_eq!(
            paired.cell(0, 1, 0).unwrap().text,
            paired.cell(1, 1, 0).unwrap().text
        );
    }
}

#[test]
fn two_copies_pair_the_same_whichever_others_are_present() {
    let sides = [
        side(
            "de",
            "Kann;A;B / Schreiben;Nein;Ja / Teilen;Ja;Nein / Handeln;Nein;Nein",
        ),
        side(
            "en",
            "Can;A;B / Read;Yes;Yes / Write;No;Yes / Share;Yes;No / Sell;No;No",
        ),
        side("es", "Puede;A;B / Leer;Sí;Sí / Anotar;No;Sí / Vender;No;No"),
    ];

    for source in [None, Some(1)] {
        let rows = &pair_with_source(&sides, source)[0].rows;
        assert_eq!(show(rows, 1, 0), "0=0 1=- 2=1 3=2 4=3");
        assert_eq!(show(rows, 1, 2), "0=0 1=1 2=2 3=- 4=3");
    }
}
