//! Drafts a schema and vocabulary from paired tables. What cannot be typed is marked for a person, never guessed.

mod typing;
mod yaml;

use std::collections::{BTreeMap, HashSet};

use cotejo_model::text::{fold, snake};
use cotejo_model::{Kind, Span};
use cotejo_parser::{Cell, Lexicon};

use self::typing::{Form, Typing};
use crate::Side;
use crate::pair::{Paired, pair_tables};

/// A catalog in the making.
#[derive(Debug, Default)]
pub struct Draft {
    /// The collections.
    pub collections: Vec<Collection>,
    /// Tables that gave no collection, and why.
    pub left_out: Vec<String>,
}

/// A collection in the making.
#[derive(Debug, Default)]
pub struct Collection {
    /// Its name.
    pub name: String,
    /// Each of its tables, as its page's path and its place there.
    pub tables: Vec<(String, Span)>,
    title: String,
    /// The name of the only entity of name/value pairs.
    single: Option<String>,
    entities_are_rows: bool,
    headings: Vec<String>,
    name_labels: Vec<String>,
    lanes: Vec<Lane>,
    /// Each entity's names, the one to keep first.
    entities: Vec<Vec<String>>,
    /// Headers of remarks, and names that stand twice and so cannot be told apart.
    passed_over: Vec<String>,
}

/// A row or column that is, or might be, a field.
#[derive(Debug)]
struct Lane {
    name: String,
    /// By locale.
    labels: BTreeMap<String, String>,
    /// The type and unit of each figure in its cells, or why it has none.
    typing: Typing,
}

/// A paired table seen as lanes, one for each field, that cross positions, one for each entity. Both count from the labels.
struct Turned<'a> {
    paired: &'a Paired<'a>,
    /// The first row that says anything.
    top: usize,
    entities_are_rows: bool,
    /// The positions that hold entities.
    entities: Vec<usize>,
}

impl<'a> Turned<'a> {
    fn new(paired: &'a Paired<'a>, top: usize, entities_are_rows: bool, lexicon: &Lexicon) -> Self {
        let mut turned = Self {
            paired,
            top,
            entities_are_rows,
            entities: Vec::new(),
        };
        let (lanes, positions) = turned.size();
        let figures_at = |position: usize| {
            let cells = (1..lanes)
                .flat_map(|lane| turned.cells(lane, position))
                .filter(|(_, cell)| !cell.text.is_empty());
            cells
                .filter(|(_, cell)| !matches!(Form::of(&cell.text, lexicon), Form::Words(_)))
                .count()
        };
        // A column of remarks, which has far fewer figures than the others, is no entity.
        let figures: Vec<usize> = (1..positions)
            .map(|position| {
                if entities_are_rows {
                    1
                } else {
                    figures_at(position)
                }
            })
            .collect();
        let most = figures.iter().max().copied().unwrap_or(0);
        turned.entities = (1..positions)
            .zip(figures)
            .filter(|(_, figures)| 4 * figures > most)
            .map(|(position, _)| position)
            .collect();
        turned
    }

    fn size(&self) -> (usize, usize) {
        let (rows, columns) = (self.paired.rows.len() - self.top, self.paired.columns.len());
        if self.entities_are_rows {
            (columns, rows)
        } else {
            (rows, columns)
        }
    }

    /// The cell in each copy that has it.
    fn cells(
        &self,
        lane: usize,
        position: usize,
    ) -> impl Iterator<Item = (usize, &'a Cell)> + use<'a> {
        let (row, column) = if self.entities_are_rows {
            (self.top + position, lane)
        } else {
            (self.top + lane, position)
        };
        let paired = self.paired;
        paired
            .present()
            .filter_map(move |side| Some((side, paired.cell(side, row, column)?)))
    }

    fn texts(&self, lane: usize, position: usize) -> Vec<String> {
        let mut seen = HashSet::new();
        self.cells(lane, position)
            .map(|(_, cell)| one_line(&cell.text))
            .filter(|text| !text.is_empty() && seen.insert(fold(text)))
            .collect()
    }

    /// For each entity, what its cell looks like in each copy.
    fn forms(&self, lane: usize, lexicon: &Lexicon) -> Vec<Vec<Form>> {
        self.entities
            .iter()
            .map(|&position| {
                self.cells(lane, position)
                    .map(|(_, cell)| Form::of(&cell.text, lexicon))
                    .collect()
            })
            .collect()
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// An identifier from a label, unlike any in `taken`.
fn identifier(label: &str, fallback: &str, taken: &mut HashSet<String>) -> String {
    let words = snake(label);
    let words: Vec<&str> = words
        .split('_')
        .skip_while(|word| !word.starts_with(char::is_alphabetic))
        .take(7)
        .collect();
    let stem = if words.is_empty() {
        fallback.into()
    } else {
        words.join("_")
    };
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    [stem.clone()]
        .into_iter()
        .chain(numbered)
        .find(|name| taken.insert(name.clone()))
        .unwrap_or(stem)
}

impl Draft {
    /// Drafts the tables of one page. The first side gives the names.
    pub fn add_page(&mut self, page: &str, sides: &[Side], lexicon: &Lexicon) {
        let tables = pair_tables(sides);
        let known = self.collections.len();
        for paired in &tables {
            let Some((side, table)) = paired
                .present()
                .find_map(|side| Some((side, paired.tables[side]?)))
            else {
                continue;
            };
            let title = if table.heading.is_empty() {
                page.rsplit('/').next().unwrap_or(page)
            } else {
                &table.heading
            };
            let Some(mut collection) = draft_table(sides, paired, title, lexicon) else {
                let document = &sides[side].document;
                self.left_out.push(format!(
                    "{}:{} has no row or column of figures",
                    document.path,
                    document.position(table.span.start).0
                ));
                continue;
            };
            // On a page of one table, the labels are enough to find it.
            if tables.len() == 1 {
                collection.headings.clear();
            }
            match self.collections[known..]
                .iter_mut()
                .find(|earlier| earlier.is_continued_by(&collection))
            {
                Some(earlier) => {
                    earlier.tables.extend(collection.tables);
                    earlier.headings.extend(collection.headings);
                    earlier.name_labels.extend(collection.name_labels);
                    earlier.entities.extend(collection.entities);
                }
                None => {
                    let mut taken = self
                        .collections
                        .iter()
                        .map(|collection| collection.name.clone())
                        .collect();
                    self.collections.push(Collection {
                        name: identifier(title, "table", &mut taken),
                        ..collection
                    });
                }
            }
        }
    }

    /// How many rows and columns are left for a person to type.
    pub fn untyped(&self) -> usize {
        self.collections
            .iter()
            .flat_map(|collection| &collection.lanes)
            .filter(|lane| lane.typing.is_err())
            .count()
    }
}

impl Collection {
    /// Whether another table has the same fields, for other entities.
    fn is_continued_by(&self, next: &Self) -> bool {
        let names = |collection: &Self| {
            collection
                .entities
                .iter()
                .flatten()
                .map(|name| fold(name))
                .collect::<HashSet<_>>()
        };
        let same_lanes = self
            .lanes
            .iter()
            .map(|lane| (&lane.labels, &lane.typing))
            .eq(next.lanes.iter().map(|lane| (&lane.labels, &lane.typing)));
        same_lanes
            && self.single.is_none()
            && next.single.is_none()
            && self.passed_over == next.passed_over
            && names(self).is_disjoint(&names(next))
    }
}

fn draft_table(
    sides: &[Side],
    paired: &Paired,
    title: &str,
    lexicon: &Lexicon,
) -> Option<Collection> {
    let says_anything = |row: usize| {
        paired
            .present()
            .filter_map(|side| paired.row(side, row))
            .flatten()
            .any(|cell| !cell.text.is_empty())
    };
    let top = (0..paired.rows.len()).find(|&row| says_anything(row))?;
    let [by_rows, by_columns] =
        [true, false].map(|entities_are_rows| Turned::new(paired, top, entities_are_rows, lexicon));
    let turned = if typing::runs_down_columns(&by_rows, &by_columns, lexicon) {
        by_rows
    } else {
        by_columns
    };
    let ((lanes, positions), is_single) = (
        turned.size(),
        !turned.entities_are_rows && turned.entities.len() == 1,
    );
    // Name/value pairs under an empty header start on their first row.
    let first_lane = usize::from(
        !(is_single
            && turned
                .texts(0, turned.entities[0])
                .iter()
                .all(|text| text.starts_with(char::is_numeric))),
    );
    let labels: Vec<Vec<String>> = (0..lanes).map(|lane| turned.texts(lane, 0)).collect();
    let names: Vec<Vec<String>> = turned
        .entities
        .iter()
        .map(|&position| turned.texts(0, position))
        .filter(|names| !names.is_empty() && !is_single)
        .collect();
    let (repeated_labels, repeated_names) = (repeats(&labels), repeats(&names));
    let mut taken = HashSet::new();
    let lanes = (first_lane..lanes)
        .filter(|&lane| !labels[lane].is_empty())
        .map(|lane| {
            let is_repeated = labels[lane]
                .iter()
                .any(|label| repeated_labels.contains(&fold(label)));
            let typing = if is_repeated {
                Err("its label stands twice in the table".into())
            } else {
                typing::of_lane(&turned.forms(lane, lexicon))
            };
            let by_locale = turned
                .cells(lane, 0)
                .filter(|(_, cell)| !cell.text.is_empty())
                .map(|(side, cell)| (sides[side].locale().to_owned(), one_line(&cell.text)));
            let name = identifier(&labels[lane][0], "field", &mut taken);
            taken.extend(
                (1..=typing.as_ref().map_or(0, Vec::len)).map(|part| format!("{name}_part{part}")),
            );
            Lane {
                name,
                labels: by_locale.collect(),
                typing,
            }
        });
    let lanes: Vec<Lane> = lanes.collect();
    lanes
        .iter()
        .flat_map(|lane| &lane.typing)
        .flatten()
        .find(|(kind, _)| matches!(kind, Kind::Integer | Kind::Decimal))?;
    let (repeated, entities): (Vec<_>, Vec<_>) = names.into_iter().partition(|names| {
        names
            .iter()
            .any(|name| repeated_names.contains(&fold(name)))
    });
    if entities.is_empty() && !is_single {
        return None;
    }
    let remarks = (1..positions)
        .filter(|position| turned.entities.binary_search(position).is_err())
        .flat_map(|position| turned.texts(0, position));
    let tables = || {
        paired
            .present()
            .filter_map(|side| Some((side, paired.tables[side]?)))
    };
    Some(Collection {
        name: String::new(),
        tables: tables()
            .map(|(side, table)| (sides[side].document.path.to_string(), table.span))
            .collect(),
        title: one_line(title),
        single: is_single.then(|| one_line(title)),
        entities_are_rows: turned.entities_are_rows,
        headings: tables()
            .map(|(_, table)| one_line(&table.heading))
            .collect(),
        name_labels: labels[0]
            .iter()
            .filter(|label| first_lane > 0 && !repeated_labels.contains(&fold(label)))
            .cloned()
            .collect(),
        lanes,
        entities,
        passed_over: repeated.into_iter().flatten().chain(remarks).collect(),
    })
}

/// The folded texts that stand in more than one of these sets.
fn repeats(sets: &[Vec<String>]) -> HashSet<String> {
    let mut seen = HashSet::new();
    sets.iter()
        .flatten()
        .map(|text| fold(text))
        .filter(|folded| !seen.insert(folded.clone()))
        .collect()
}
