//! Finds which labels, names or values are spellings of one thing.

use std::collections::{HashMap, HashSet};

use cotejo_model::text::fold;
use indexmap::IndexMap;

use super::sheet::digits;

/// Things and their spellings. Two are one thing if any language spells them alike, unless one
/// table has both.
#[derive(Default)]
pub(super) struct Synonyms {
    things: Vec<Thing>,
    /// By folded spelling.
    owners: HashMap<String, usize>,
    /// The folded spellings of more than one thing.
    contested: HashSet<String>,
}

struct Thing {
    /// The earlier thing that it turned out to be, or itself.
    same_as: usize,
    spellings: Vec<String>,
    tables: HashSet<usize>,
}

impl Synonyms {
    /// Adds a thing of a table, which is none of that table's others.
    pub fn add(&mut self, table: usize, spellings: Vec<String>) -> usize {
        let added = self.things.len();
        self.things.push(Thing {
            same_as: added,
            spellings: spellings.clone(),
            tables: HashSet::from([table]),
        });

        for spelling in spellings {
            let folded = fold(&spelling);
            if self.contested.contains(&folded) {
                continue;
            }
            let owner = *self.owners.entry(folded.clone()).or_insert(added);
            if !self.join(owner, added) {
                self.contested.insert(folded);
            }
        }
        added
    }

    /// Adds the cells of a table's lane, in which a thing may stand more than once.
    pub fn add_repeating(&mut self, table: usize, cells: impl Iterator<Item = Vec<String>>) {
        let mut things: IndexMap<String, Vec<String>> = IndexMap::new();
        for spellings in cells {
            if let Some(first) = spellings.first() {
                things.entry(fold(first)).or_default().extend(spellings);
            }
        }
        for spellings in things.into_values() {
            self.add(table, spellings);
        }
    }

    /// Makes two things one, and says whether they can be.
    fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.thing(one), self.thing(other));
        let Ok([earlier, later]) = self
            .things
            .get_disjoint_mut([one.min(other), one.max(other)])
        else {
            return true;
        };
        if !earlier.tables.is_disjoint(&later.tables) {
            return false;
        }

        later.same_as = earlier.same_as;
        earlier.spellings.append(&mut later.spellings);
        earlier.tables.extend(later.tables.drain());
        true
    }

    /// The same number for all that are one thing.
    pub fn thing(&self, mut added: usize) -> usize {
        while self.things[added].same_as != added {
            added = self.things[added].same_as;
        }
        added
    }

    pub fn has(&self, spelling: &str) -> bool {
        self.owners.contains_key(&fold(spelling))
    }

    pub fn is_contested(&self, spelling: &str) -> bool {
        !self.contested.is_empty() && self.contested.contains(&fold(spelling))
    }

    pub fn has_contested(&self) -> bool {
        !self.contested.is_empty()
    }

    /// Each thing that has several spellings of its own: the first, and the others.
    pub fn listed(&self) -> IndexMap<String, Vec<String>> {
        let mut listed = IndexMap::new();
        for thing in &self.things {
            let mut own = distinct(thing.spellings.iter().cloned());
            own.retain(|spelling| !self.is_contested(spelling));
            if own.len() > 1 {
                listed.insert(own.remove(0), own);
            }
        }
        listed
    }
}

/// The first text, and those that may translate it. One with other digits is something else.
pub(super) fn translations(mut texts: Vec<String>) -> Vec<String> {
    // A sentence may put its figures in another order.
    let numbers = |text: &str| {
        let mut numbers: Vec<String> = text.split_whitespace().map(digits).collect();
        numbers.retain(|number| !number.is_empty());
        numbers.sort();
        numbers
    };

    texts.retain(|text| !text.is_empty());
    let Some(first) = texts.first().filter(|it| !digits(it).is_empty()).cloned() else {
        return texts;
    };
    texts.retain(|text| {
        let own = digits(text);
        own.is_empty() || own == digits(&first) || numbers(text) == numbers(&first)
    });
    texts
}

/// The texts in order, each spelling once.
pub(super) fn distinct(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    let texts = texts.into_iter();
    texts.filter(|text| seen.insert(fold(text))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(synonyms: &mut Synonyms, table: usize, spellings: [&str; 2]) -> usize {
        synonyms.add(table, spellings.map(String::from).into())
    }

    #[test]
    fn a_shared_translation_joins_the_labels_of_two_tables() {
        let mut labels = Synonyms::default();
        let first = add(&mut labels, 0, ["Disks", "Discos"]);
        let second = add(&mut labels, 1, ["Data disks", "discos"]);

        assert_eq!(labels.thing(first), labels.thing(second));
        assert_eq!(labels.listed()["Disks"], ["Discos", "Data disks"]);
    }

    #[test]
    fn a_spelling_of_two_things_in_one_table_counts_for_neither() {
        let mut labels = Synonyms::default();
        let first = add(&mut labels, 0, ["Size", "Tamaño"]);
        let second = add(&mut labels, 0, ["Length", "Tamaño"]);

        assert_ne!(labels.thing(first), labels.thing(second));
        assert!(labels.is_contested("tamano"));
        assert!(labels.listed().is_empty());
    }
}
