//! A table turned so that its entities are columns, with the evidence that ties it to a collection.

use std::collections::{HashMap, HashSet};

use cotejo_model::Value;
use cotejo_model::text::fold;
use cotejo_parser::{Cell, Lexicon, Meaning, Table, dates, normalize};

use super::{Known, Label, Learned, Lesson};

pub(super) struct Grid<'a> {
    pub corner: &'a Cell,
    pub columns: Vec<Column<'a>>,
    pub lanes: Vec<Lane<'a>>,
    lexicon: &'a Lexicon,
}

pub(super) struct Column<'a> {
    pub header: &'a Cell,
    pub names: Vec<String>,
    /// The entity that its name gives, or else that its figures suggest.
    pub entity: Option<usize>,
}

pub(super) struct Lane<'a> {
    pub label: &'a Cell,
    pub meaning: Label,
    pub cells: Vec<&'a Cell>,
}

/// How many of a lane's cells have a slot's values, out of how many could be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Score {
    pub hits: usize,
    pub compared: usize,
}

impl Score {
    /// Another revision may have changed some figures, but not most.
    pub fn is_good(self) -> bool {
        self.hits > 0 && 5 * self.hits >= 3 * self.compared
    }
}

impl<'a> Grid<'a> {
    /// The way of reading a table that identifies the most entities.
    pub fn of(table: &'a Table, known: &Known, lexicon: &'a Lexicon) -> Option<Self> {
        let is_whole = |row: &&Vec<Cell>| {
            row.len() == table.width
                && row
                    .iter()
                    .filter(|cell| !cell.is_blank())
                    .nth(usize::from(
                        row[0].span == row[row.len() - 1].span || !row[0].is_blank(),
                    ))
                    .is_some()
        };
        let rows: Vec<Vec<&Cell>> = table
            .rows
            .iter()
            .filter(is_whole)
            .map(|row| row.iter().collect())
            .collect();
        if rows.len() < 2 || table.width < 2 {
            return None;
        }
        let turned: Vec<Vec<&Cell>> = (0..table.width)
            .map(|column| rows.iter().map(|row| row[column]).collect())
            .collect();
        let ways = [(&rows, 0), (&turned, 0), (&turned, 1)]
            .into_iter()
            .take(if known.is_single { 1 } else { 3 });
        let mut grids: Vec<Self> = ways
            .map(|(lanes, names_at)| Self::new(lanes, names_at, known, lexicon))
            .collect();
        if grids.iter().all(|grid| grid.identified() == 0) {
            grids
                .iter_mut()
                .take(2)
                .for_each(|grid| grid.identify_by_figures(known));
        }
        grids
            .into_iter()
            .rev()
            .max_by_key(|grid| (grid.identified(), grid.labelled()))
            .filter(|grid| grid.identified() + grid.labelled() > 0)
    }

    fn new(lanes: &[Vec<&'a Cell>], names_at: usize, known: &Known, lexicon: &'a Lexicon) -> Self {
        let columns = lanes[names_at][1..].iter().map(|&header| {
            let names = if known.is_single {
                Vec::new()
            } else {
                (known.names)(&header.text)
            };
            let entity = if known.is_single {
                known.entities.first().map(|_| 0)
            } else {
                names.iter().find_map(|name| (known.entity)(name))
            };
            Column {
                header,
                names,
                entity,
            }
        });
        let others = lanes
            .iter()
            .enumerate()
            .filter(|(index, _)| *index != names_at);
        let others = others.map(|(_, lane)| Lane {
            label: lane[0],
            meaning: (known.label)(&lane[0].text),
            cells: lane[1..].to_vec(),
        });
        let filled = others.filter(|lane| lane.cells.iter().any(|cell| !cell.text.is_empty()));
        Self {
            corner: lanes[names_at][0],
            columns: columns.collect(),
            lanes: filled.collect(),
            lexicon,
        }
    }

    fn identified(&self) -> usize {
        self.columns
            .iter()
            .filter(|column| column.entity.is_some())
            .count()
    }

    /// How many lanes have a known label of a field.
    fn labelled(&self) -> usize {
        self.lanes
            .iter()
            .filter(|lane| matches!(lane.meaning, Label::Slot(_)))
            .count()
    }

    /// When every name is translated, a column is the entity that has nearly all of its figures.
    fn identify_by_figures(&mut self, known: &Known) {
        let mut owners: HashMap<&Value, HashSet<usize>> = HashMap::new();
        for (index, entity) in known.entities.iter().enumerate() {
            entity
                .values
                .iter()
                .flatten()
                .filter_map(|values| values.last())
                .for_each(|value| _ = owners.entry(value).or_default().insert(index));
        }
        for (position, column) in self
            .columns
            .iter_mut()
            .enumerate()
            .filter(|(_, column)| !column.names.is_empty())
        {
            let texts: HashSet<&String> = self
                .lanes
                .iter()
                .map(|lane| &lane.cells[position].text)
                .collect();
            let figures: Vec<_> = texts
                .into_iter()
                .filter_map(|text| self.lexicon.figures(&normalize(text)).pop())
                .collect();
            let mut votes: HashMap<usize, usize> = HashMap::new();
            for figure in &figures {
                let owners: HashSet<usize> = figure
                    .readings
                    .iter()
                    .filter_map(|reading| owners.get(&Value::Number(reading.value)))
                    .flatten()
                    .copied()
                    .collect();
                owners
                    .into_iter()
                    .for_each(|owner| *votes.entry(owner).or_default() += 1);
            }
            let best = votes
                .into_iter()
                .max_by_key(|&(entity, votes)| (votes, std::cmp::Reverse(entity)));
            column.entity = best
                .filter(|&(_, votes)| votes >= 2 && 5 * votes >= 4 * figures.len())
                .map(|(entity, _)| entity);
        }
    }

    /// Whether a cell has what some revision gives an entity for a slot; `None` if there is nothing to compare.
    pub fn agrees(&self, cell: &Cell, revisions: &[Vec<Value>]) -> Option<bool> {
        let text = normalize(&cell.text);
        let (figures, meanings) = (self.lexicon.figures(&text), self.lexicon.meanings(&text));
        let matches = |values: &Vec<Value>| match &values[..] {
            [Value::NotApplicable, ..] => figures.is_empty() && text.len() < 30,
            [Value::Date(date)] => dates(&text, self.lexicon).contains(date),
            [Value::Boolean(answer)] => meanings.contains(&Meaning::Boolean(*answer)),
            [Value::Text(words)] => fold(words) == fold(&text),
            _ => {
                figures.len() == values.len()
                    && figures.iter().zip(values).all(|(figure, value)| {
                        figure
                            .readings
                            .iter()
                            .any(|reading| Some(reading.value) == value.number())
                    })
            }
        };
        let is_silent = text.is_empty() || self.lexicon.points_elsewhere(&text);
        (!revisions.is_empty() && !is_silent).then(|| revisions.iter().any(matches))
    }

    pub fn score(&self, lane: &Lane, slot: usize, known: &Known) -> Score {
        let outcomes = self
            .columns
            .iter()
            .zip(&lane.cells)
            .filter_map(|(column, cell)| {
                self.agrees(cell, &known.entities[column.entity?].values[slot])
            });
        outcomes.fold(Score::default(), |score, agrees| Score {
            hits: score.hits + usize::from(agrees),
            compared: score.compared + 1,
        })
    }

    /// The slots that each lane of figures may stand for, by label or by figures.
    fn matches(&self, known: &Known) -> Vec<Vec<usize>> {
        let lanes = self.lanes.iter().filter(|lane| {
            lane.cells
                .iter()
                .any(|cell| cell.text.contains(char::is_numeric))
        });
        let slots = lanes.map(|lane| match lane.meaning {
            Label::Slot(slot) => vec![slot],
            _ => (0..known.slots.len())
                .filter(|&slot| self.score(lane, slot, known).is_good())
                .collect(),
        });
        slots.filter(|slots| !slots.is_empty()).collect()
    }

    /// How well the table fits a collection: its known labels, then the fields that its figures match.
    pub fn fit(&self, known: &Known) -> (usize, usize, usize) {
        (
            self.labelled(),
            self.matches(known)
                .into_iter()
                .flatten()
                .collect::<HashSet<_>>()
                .len(),
            self.identified(),
        )
    }

    /// Where the figures agree, the words beside them are the unit, and words in their place mean "not applicable".
    pub fn learn_words(&self, known: &Known, lesson: &mut Lesson) {
        for lane in &self.lanes {
            let Label::Slot(slot) = lane.meaning else {
                continue;
            };
            for (column, cell) in self.columns.iter().zip(&lane.cells) {
                let Some(revisions) = column
                    .entity
                    .map(|entity| &known.entities[entity].values[slot])
                else {
                    continue;
                };
                let text = normalize(&cell.text);
                let last = self.lexicon.figures(&text).pop();
                let words = last
                    .as_ref()
                    .map_or(&*text, |figure| text[figure.digits.end..].trim());
                if self.agrees(cell, revisions) != Some(true)
                    || !words.contains(char::is_alphabetic)
                    || !self.lexicon.meanings(words).is_empty()
                {
                    continue;
                }
                match (last, &known.slots[slot].unit) {
                    (Some(figure), Some(unit))
                        if figure.readings.iter().all(|reading| !reading.scaled)
                            && self.is_uniform(lane, words) =>
                    {
                        lesson.note(Learned::Unit {
                            spelling: words.into(),
                            unit: unit.clone(),
                        });
                    }
                    (None, _)
                        if revisions
                            .iter()
                            .all(|values| values[0] == Value::NotApplicable) =>
                    {
                        lesson.note(Learned::NotApplicable {
                            words: words.into(),
                        })
                    }
                    _ => {}
                }
            }
        }
    }

    /// A unit follows every figure of its lane; words after only some, such as "or more", change their meaning.
    fn is_uniform(&self, lane: &Lane, words: &str) -> bool {
        lane.cells
            .iter()
            .filter(|cell| cell.text.starts_with(char::is_numeric))
            .all(|cell| normalize(&cell.text).ends_with(words))
    }
}

/// The grids that hold the collection: those with a known label, and those whose figures add to what the others hold.
pub(super) fn convincing<'a>(grids: Vec<Grid<'a>>, known: &Known) -> Vec<Grid<'a>> {
    let mut ranked: Vec<_> = grids
        .into_iter()
        .enumerate()
        .map(|(order, grid)| (grid.matches(known), order, grid))
        .collect();
    ranked.sort_by_key(|(matches, order, _)| (std::cmp::Reverse(matches.len()), *order));
    let (mut covered, mut kept) = (HashSet::new(), Vec::new());
    for (matches, order, grid) in ranked {
        let pairs: Vec<(usize, usize)> = grid
            .columns
            .iter()
            .filter_map(|column| column.entity)
            .flat_map(|entity| matches.iter().flatten().map(move |&slot| (entity, slot)))
            .collect();
        let is_figure = |cell: &&Cell| {
            cell.text.starts_with(char::is_numeric)
                && cell.text.len() < 40
                && dates(&cell.text, grid.lexicon).is_empty()
        };
        let is_labelled = grid
            .lanes
            .iter()
            .any(|lane| matches!(lane.meaning, Label::Slot(_)) && lane.cells.iter().any(is_figure));
        // One matching field may be chance, unless it is a whole table of known names, or stands beside other tables.
        let fields = grid.fit(known).1;
        let is_convincing = 2 * matches.len() >= grid.lanes.len()
            && matches.len() <= fields
            && (fields >= 2 || !kept.is_empty() || grid.identified() >= 3);
        let is_named =
            grid.columns.iter().any(|column| !column.names.is_empty()) || known.is_single;
        if is_named
            && (is_labelled || (is_convincing && pairs.iter().any(|pair| !covered.contains(pair))))
        {
            covered.extend(pairs);
            kept.push((order, grid));
        }
    }
    kept.sort_by_key(|(order, _)| *order);
    kept.into_iter().map(|(_, grid)| grid).collect()
}
