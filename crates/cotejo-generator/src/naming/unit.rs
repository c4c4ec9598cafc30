//! A page's label beside the unit that the catalog's figures are in.

use cotejo_model::Field;
use cotejo_model::text::fold;
use cotejo_parser::{Lexicon, Measure, Unit, normalize};

/// A label, and whether it says the field's unit.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Label {
    pub text: String,
    pub has_unit: bool,
}

impl Label {
    /// Fits the label of a page in this locale to the catalog's figures. Those have been converted,
    /// so `Memory (MB)` above gigabytes and `Tokens (thousands)` both lose their ends.
    pub fn fit(printed: &str, locale: &str, field: &Field) -> Self {
        let label = |text: &str, has_unit| Self {
            text: text.into(),
            has_unit,
        };
        if !field.kind.is_numeric() {
            return label(printed, false);
        }

        let lexicon = Lexicon::of(locale);
        let text = normalize(printed);
        let measures = lexicon.measures(&text);
        let own = field
            .unit
            .as_deref()
            .map(|unit| Lexicon::of("en").unit(unit));

        let is_own = |one: &Measure| own.is_some() && one.unit == own && one.scale.is_none();
        let is_spelled = field
            .unit
            .as_deref()
            .is_some_and(|unit| says(printed, unit));
        let has_unit = is_spelled || measures.iter().any(is_own);

        let is_last = |one: &&Measure| {
            text[one.place.end..]
                .trim_matches([')', ']', ' '])
                .is_empty()
        };
        let last: Vec<&Measure> = measures.iter().filter(is_last).collect();
        let Some(place) = last.first().map(|measure| measure.place.clone()) else {
            return label(printed, has_unit);
        };

        let dimension = own.as_ref().and_then(Unit::dimension);
        let is_converted = |measure: &&Measure| match measure.scale {
            Some(_) => true,
            None => {
                let printed = measure.unit.as_ref().and_then(Unit::dimension);
                !has_unit && printed.is_some() && printed == dimension
            }
        };
        let ends_in_own = field.unit.as_deref().is_some_and(|unit| {
            last.iter()
                .any(|one| is_own(one) || (one.unit.is_none() && says(&text[place.clone()], unit)))
        });

        let stem = text[..place.start].trim_end_matches([' ', '(', '[', ',', ':']);
        if ends_in_own || stem.is_empty() || !last.iter().any(is_converted) {
            return label(printed, has_unit);
        }
        label(
            stem,
            field.unit.as_deref().is_some_and(|unit| says(stem, unit)),
        )
    }
}

/// Whether a label holds a unit, as whole words.
pub(super) fn says(label: &str, unit: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        let words = text.split([' ', '(', ')', '（', '）', '[', ']', ',', ':', '/']);
        words.filter(|word| !word.is_empty()).map(fold).collect()
    };

    let unit = words(unit);
    unit.is_empty()
        || words(label)
            .windows(unit.len())
            .any(|window| window == unit)
}

#[cfg(test)]
mod tests {
    use cotejo_model::Kind;

    use super::*;

    #[test]
    fn a_label_never_contradicts_the_figures() {
        for (printed, locale, unit, text, has_unit) in [
            ("Memory: GiB", "en", Some("GiB"), "Memory: GiB", true),
            ("Disk: MBps", "en", Some("MB/s"), "Disk: MBps", true),
            ("Mémoire (Go)", "fr", Some("GB"), "Mémoire (Go)", true),
            ("Minimum", "en", Some("min"), "Minimum", false),
            ("Disks per GB", "en", None, "Disks per GB", false),
            ("Memory (MB)", "en", Some("GB"), "Memory", false),
            ("Tokens (in thousands)", "en", None, "Tokens", false),
            ("Sales (USD thousands)", "en", Some("USD"), "Sales", false),
            (
                "Users (thousands)",
                "en",
                Some("thousands"),
                "Users (thousands)",
                true,
            ),
        ] {
            let field = Field {
                kind: Kind::Integer,
                unit: unit.map(Into::into),
                ..Field::default()
            };
            let text = text.into();
            assert_eq!(
                Label::fit(printed, locale, &field),
                Label { text, has_unit }
            );
        }
    }
}
