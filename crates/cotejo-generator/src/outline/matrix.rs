//! Collections that say where something holds, and so read best as a grid of ticks.

use std::collections::HashSet;

use cotejo_model::{Kind, Origin, Value};

use super::{Column, Row, compare_values};

/// A grid with more columns than this is harder to read than a list.
const MOST_COLUMNS: usize = 100;

/// So is one with more cells than this for each cell that says anything.
const MOST_CELLS_PER_MARK: usize = 10;

/// A collection drawn with a column for each value of one field.
pub(crate) struct Matrix<'a> {
    /// That field.
    pub across: Column<'a>,
    /// Its values, in order.
    pub heads: Vec<&'a Value>,
    pub marks: Marks,
}

/// Where the ticks come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marks {
    /// The field is a key, and every field that is no key is a yes or a no.
    Answers,
    /// The field is a list, and the only one that is no key. A column is ticked if it is listed.
    Items,
}

impl<'a> Matrix<'a> {
    pub fn of(columns: &[Column<'a>], rows: &[Row<'a>]) -> Option<Self> {
        let (keys, figures): (Vec<Column>, Vec<Column>) =
            columns.iter().partition(|column| column.field.key);

        let is_answer = |column: &Column| column.field.kind == Kind::Boolean && !column.field.list;
        let matrix = match figures[..] {
            [] => return None,
            [list] if list.field.list && list.field.kind == Kind::Text => {
                Self::across(list, Marks::Items, rows)
            }
            _ if figures.iter().all(is_answer) => {
                // As the pages have it, if they have a column for each value of a key.
                let matrices = keys
                    .iter()
                    .map(|key| Self::across(*key, Marks::Answers, rows));
                matrices.max_by_key(|matrix| {
                    (
                        matrix.across.field.from == Origin::Header,
                        matrix.heads.len(),
                    )
                })?
            }
            _ => return None,
        };
        matrix.is_readable(&keys, rows).then_some(matrix)
    }

    fn across(across: Column<'a>, marks: Marks, rows: &[Row<'a>]) -> Self {
        let values = rows.iter().flat_map(|row| row.items(across.name));
        let mut heads: Vec<&Value> = values.collect::<HashSet<_>>().into_iter().collect();
        heads.sort_by(|one, other| compare_values(one, other));
        Self {
            across,
            heads,
            marks,
        }
    }

    fn is_readable(&self, keys: &[Column], rows: &[Row<'a>]) -> bool {
        let lines: HashSet<_> = rows
            .iter()
            .map(|row| (&row.record.name, self.line_of(row, keys.iter())))
            .collect();
        let marks: usize = rows
            .iter()
            .map(|row| row.items(self.across.name).len())
            .sum();

        (2..=MOST_COLUMNS).contains(&self.heads.len())
            && lines.len() * self.heads.len() <= marks * MOST_CELLS_PER_MARK
    }

    /// The keys that tell one line of an entity from the next.
    pub fn line_of<'k>(
        &self,
        row: &Row<'a>,
        keys: impl Iterator<Item = &'k Column<'k>>,
    ) -> Vec<Option<&'a Value>> {
        let down = keys.filter(|key| key.name != self.across.name);
        down.map(|key| row.value(key.name)).collect()
    }

    /// The columns that a record speaks of.
    pub fn places_of(&self, row: &Row<'a>) -> impl Iterator<Item = usize> {
        let values = row.items(self.across.name).iter();
        values.filter_map(|value| self.heads.iter().position(|head| *head == value))
    }
}
