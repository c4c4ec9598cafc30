//! Declares a column of figures: a field for each part, and the forms that its cells have.

use std::collections::HashMap;

use cotejo_model::text::{fold, quote};
use cotejo_model::{Field, Kind, Pattern};
use cotejo_parser::{Lexicon, Scaled};

use super::column::{Column, Declared, name_of};
use super::look::{Figure, Form};
use super::naming::Namer;
use super::number::converts;
use super::part::parts;
use super::remark::Remark;
use super::sheet::Entry;

/// The most forms of one compound. Cells that would need more are left out.
const MOST_FORMS: usize = 24;

pub(super) fn declare<'a>(
    column: &'a Column<'a>,
    labels: &[String],
    namer: &mut Namer,
) -> Declared {
    let mut declared = Declared {
        name: name_of(labels, namer),
        ..Declared::default()
    };
    let slots = declare_parts(column, namer, &mut declared);
    if declared.fields.is_empty() {
        let mut unlimited = Declared::plain(declared.name, Kind::Integer);
        unlimited.fields[0].unlimited = true;
        return unlimited;
    }

    let note = declare_note(column, namer, &mut declared);
    let mut forms = Forms::default();
    for (index, spot) in column.spots.iter().enumerate() {
        let Some(model) = spot.model().look().form() else {
            continue;
        };
        let names: Vec<&str> = (0..model.figures.len())
            .map(|figure| slots[&(index, figure)].as_str())
            .collect();
        for entry in &spot.entries {
            forms.add(entry, model, &names, &note, &declared);
        }
    }

    if let Some(guess) = forms.guess.take() {
        let first = declared.fields.keys()[0].clone();
        declared.remarks.push(guess.about(&first));
    }
    declared.forms = forms.in_order(&declared);
    declared
}

/// Adds a field for each part. Gives the field of each figure, by its spot and its index there.
fn declare_parts<'a>(
    column: &'a Column<'a>,
    namer: &mut Namer,
    declared: &mut Declared,
) -> HashMap<(usize, usize), String> {
    let mut slots = HashMap::new();
    for part in parts(column) {
        let mut name = part.name.unwrap_or_else(|| declared.name.clone());
        if !part.suffix.is_empty() {
            name = format!("{name}_{}", part.suffix);
        }
        if name != declared.name || declared.fields.contains_key(&name) {
            name = namer.unique(name);
        }

        let (mut field, guesses) = part.numbers.declare();
        field.description = part.label;
        let guesses = part.guesses.into_iter().chain(guesses);
        declared.remarks.extend(guesses.map(|it| it.about(&name)));

        slots.extend(part.places.into_iter().map(|place| (place, name.clone())));
        declared.fields.insert(name, field);
    }
    slots
}

/// Adds a field of text for the remarks after the figures, if there are any, and gives its name.
fn declare_note(column: &Column, namer: &mut Namer, declared: &mut Declared) -> Option<String> {
    let note_of = |entry: &Entry| {
        let form = entry.look().form()?;
        Some(form.text[form.note.clone()?].trim().to_owned())
    };
    column.spots.iter().find_map(|spot| note_of(spot.model()))?;

    let name = namer.unique(format!("{}_note", declared.name));
    let values = column.synonyms(note_of).listed();
    declared.fields.insert(name.clone(), Field::default());
    declared.values.insert(name.clone(), values);
    Some(name)
}

#[derive(Default)]
struct Forms {
    /// Each with its text folded.
    found: Vec<(String, Pattern)>,
    /// About the first form that drops words of the lead's.
    guess: Option<Remark>,
}

impl Forms {
    /// Adds the form of a cell, if it is cut like its model.
    fn add(
        &mut self,
        entry: &Entry,
        model: &Form,
        names: &[&str],
        note: &Option<String>,
        declared: &Declared,
    ) {
        let Some(form) = entry.look().form() else {
            return;
        };
        if form.figures.len() != names.len() || self.found.len() == MOST_FORMS {
            return;
        }

        let mut text = String::new();
        let gaps = form.gaps();
        for (index, figure) in form.figures.iter().enumerate() {
            text += &format!("{}{{{}}}", gaps[index], names[index]);
            if figure.may_equal(&model.figures[index]) {
                let field = &declared.fields[names[index]];
                text += other_noun(form.text_of(figure), figure, field, entry.lexicon());
            }
        }
        text += gaps[names.len()];
        match (&form.note, note) {
            (Some(place), Some(name)) => text += &format!("{{{name}}}{}", &form.text[place.end..]),
            (Some(place), None) => text += &form.text[place.start..],
            (None, _) => {}
        }

        let folded = fold(&text.replace('×', "x"));
        if self.found.iter().any(|(known, _)| *known == folded) {
            return;
        }
        let Ok(pattern) = super::sheet::one_line(&text).parse() else {
            return;
        };
        self.found.push((folded, pattern));

        if self.guess.is_none() && std::ptr::eq(form, model) && form.words().next().is_some() {
            let words = form.words().collect::<Vec<_>>().join(" ");
            let message = format!(
                "{} is read without {}, which may qualify its figure",
                quote(&form.text),
                quote(&words)
            );
            self.guess = Some(Remark::guess(message, entry.locate()));
        }
    }

    /// The forms in the order to try them, or none if the column is one plain field. A field with
    /// a unit would take a bare figure too, and a note anything, so those come last.
    fn in_order(self, declared: &Declared) -> Vec<Pattern> {
        let mut forms: Vec<Pattern> = self.found.into_iter().map(|(_, form)| form).collect();
        if let [only] = &forms[..]
            && only.to_string() == format!("{{{}}}", declared.name)
        {
            return Vec::new();
        }

        forms.sort_by_cached_key(|form| {
            let fields = || form.slots().map(|name| &declared.fields[name]);
            let has_note = fields().any(|field| field.kind == Kind::Text);
            let figures = std::cmp::Reverse(fields().count());
            (
                has_note,
                figures,
                fields().filter(|it| it.unit.is_some()).count(),
            )
        });
        forms
    }
}

/// The noun after a translated figure, if the field counts something else or nothing.
fn other_noun<'t>(text: &'t str, figure: &Figure, field: &Field, lexicon: &Lexicon) -> &'t str {
    let Some(unit) = figure.unit() else {
        return "";
    };
    let own = field.unit.as_ref().map(|name| lexicon.unit(name));
    let is_noun = unit.dimension().is_none() && unit.per.is_empty();
    if !is_noun || own.is_some_and(|own| converts(unit, &own)) {
        return "";
    }

    match text.rfind(|c: char| c.is_ascii_digit()) {
        Some(last) if figure.likeliest().scaled == Scaled::No => &text[last + 1..],
        _ => "",
    }
}
