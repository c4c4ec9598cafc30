//! Learns what each language calls the things that figures count.

use std::collections::HashMap;

use cotejo_model::text::fold;
use cotejo_parser::Term;
use indexmap::IndexMap;

use super::look::Figure;
use super::sheet::Sheet;

/// Each noun's spellings, as `words.units` takes them. Words are taken for translations only where
/// they follow the same figure in the same cell.
pub(super) fn spellings(sheets: &[Sheet]) -> IndexMap<String, Vec<String>> {
    let mut nouns = Nouns::default();
    for sheet in sheets.iter().filter(|sheet| sheet.printings.len() > 1) {
        for (lane, position) in sheet.body() {
            let entries = || sheet.entries(lane, position);
            if entries().any(|entry| has_words(&entry.cell.text)) {
                let forms = entries().filter_map(|entry| entry.look().form());
                nouns.learn(&forms.map(|form| &form.figures[0]).collect::<Vec<_>>());
            }
        }
    }

    nouns.spellings.retain(|_, others| !others.is_empty());
    nouns.spellings
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_numeric) && text.contains(char::is_alphabetic)
}

#[derive(Default)]
struct Nouns {
    spellings: IndexMap<String, Vec<String>>,
    /// By folded spelling: the noun's name.
    names: HashMap<String, String>,
}

impl Nouns {
    fn learn(&mut self, figures: &[&Figure]) {
        let Some(lead) = figures.first() else {
            return;
        };
        let alike = figures.iter().filter(|figure| figure.may_equal(lead));
        let units: Vec<Vec<&Term>> = alike
            .filter_map(|figure| Some(figure.unit()?.terms().collect()))
            .collect();

        let Some(first) = units.first() else {
            return;
        };
        for index in 0..first.len() {
            let alike = units.iter().filter(|terms| terms.len() == first.len());
            self.learn_term(&alike.map(|terms| terms[index]).collect::<Vec<_>>());
        }
    }

    fn learn_term(&mut self, terms: &[&Term]) {
        // An unknown word beside `GB` may be another unit or a scale.
        if terms.iter().any(|term| matches!(term, Term::Standard(_))) {
            return;
        }

        let built_in = terms.iter().find(|term| matches!(term, Term::Noun(_)));
        let learned = terms.iter().find_map(|it| self.names.get(&fold(it.name())));
        let name = match (learned, built_in) {
            (Some(name), _) => name.clone(),
            (None, Some(term)) => term.name().to_owned(),
            (None, None) => terms[0].name().to_owned(),
        };

        for term in terms.iter().filter(|it| matches!(it, Term::Unknown(_))) {
            let folded = fold(term.name());
            if self.names.contains_key(&folded) {
                continue;
            }

            let others = self.spellings.entry(name.clone()).or_default();
            if folded != fold(&name) {
                others.push(term.name().to_owned());
            }
            self.names.insert(folded, name.clone());
        }
    }
}
