//! A lane of values, and what its cells say.

use std::borrow::Cow;
use std::sync::LazyLock;

use cotejo_model::text::quote;
use cotejo_model::{Field, Kind, Origin, Span, Value};
use cotejo_parser::{Cell, Lexicon, Measure};

use super::layout::{Layout, Role};
use super::listing::stating;
use super::value::{Chooser, Mark, Part, Refusal, Said, read_compound, read_compound_text};
use super::{Observation, measure};
use crate::{Shape, Slot};

/// How each cell of a field `from: ticks` is read.
static TICK: LazyLock<Field> = LazyLock::new(|| Field {
    kind: Kind::Boolean,
    ticks: true,
    ..Field::default()
});

/// A lane whose cells feed one field, or the fields of one compound.
pub(super) struct Feed<'a> {
    pub lane: usize,
    pub label: &'a Cell,
    pub slot: Slot,
    pub targets: Vec<Target>,
    /// In a wide table, the value that the label is.
    pub wide_value: Option<Observation<'a>>,
}

/// One field that a lane feeds.
pub(super) struct Target {
    pub field: usize,
    /// The unit or scale of the lane's figures, if it is not the field's own.
    pub measures: Vec<Measure>,
}

/// Reads the cells of one table as the fields of one collection.
#[derive(Clone, Copy)]
pub(crate) struct CellReader<'r> {
    pub shape: &'r Shape,
    pub lexicon: &'r Lexicon,
    /// The footnote marks that may have fused to the end of a cell.
    pub marks: &'r [Mark<'r>],
}

impl<'a> Feed<'a> {
    /// The lane as its label describes it, if it holds values.
    pub fn new(layout: &Layout<'_, 'a>, lane: usize, reader: CellReader) -> Option<Self> {
        let (slot, label) = (layout.slot(lane)?, layout.label(lane)?);
        let fields = layout.shape.fields_of(slot).into_iter();
        let mut feed = Self {
            lane,
            label,
            slot,
            targets: fields
                .map(|field| Target {
                    field,
                    measures: Vec::new(),
                })
                .collect(),
            wide_value: None,
        };

        if layout.roles[lane] == Role::Wide {
            let field = layout.shape.wide_field()?;
            let (value, measures) = layout.wide_label(label);
            feed.wide_value = Some(reader.observe_text(field, value, label.span));
            feed.set_measures(layout.shape, &measures);
        } else {
            feed.take_measures_of(label, reader);
        }
        Some(feed)
    }

    /// Takes the unit or scale that a label of this lane gives.
    pub fn take_measures_of(&mut self, label: &Cell, reader: CellReader) {
        let CellReader { shape, lexicon, .. } = reader;
        let is_listed = shape.slot(&label.wording()).is_some();
        let suffixed = if is_listed {
            None
        } else {
            measure::at_end(label, lexicon)
        };
        let suffixed = suffixed.filter(|suffixed| shape.slot(&suffixed.stem).is_some());

        let is_shared = self.targets.len() > 1;
        let text = measure::text_of(label);
        for target in &mut self.targets {
            let field = shape.field(target.field);
            target.measures = match &suffixed {
                // Nobody has vouched for these words, so the field must take them as they are.
                Some(suffixed) => suffixed.measures.clone(),
                None => measure::changing(&text, field, is_shared, lexicon),
            };
        }
    }

    /// Adds a unit or scale that something other than the label gives to the whole lane.
    pub fn set_measures(&mut self, shape: &Shape, measures: &[Measure]) {
        for target in &mut self.targets {
            if shape.field(target.field).kind.is_numeric() {
                target.measures = measure::combined(measures, &target.measures);
            }
        }
    }

    pub fn fields<'s>(&self, shape: &'s Shape) -> impl Iterator<Item = &'s Field> {
        self.targets.iter().map(|target| shape.field(target.field))
    }

    /// Whether an empty cell of this lane means no.
    pub fn is_empty_an_answer(&self, shape: &Shape) -> bool {
        self.is_tick(shape) || self.fields(shape).all(|field| field.ticks)
    }

    pub fn has_numbers(&self, shape: &Shape) -> bool {
        self.fields(shape).any(|field| field.kind.is_numeric())
    }

    pub fn is_one_number(&self, shape: &Shape) -> bool {
        self.targets.len() == 1 && self.has_numbers(shape)
    }

    /// Whether each cell says if the label belongs in a list.
    pub fn is_tick(&self, shape: &Shape) -> bool {
        self.wide_value.is_some() && self.fields(shape).any(|field| field.from == Origin::Ticks)
    }
}

impl<'r> CellReader<'r> {
    pub fn new(shape: &'r Shape, lexicon: &'r Lexicon) -> Self {
        Self {
            shape,
            lexicon,
            marks: &[],
        }
    }

    /// What a text with no markup and no label says about each field of a slot.
    pub fn read_plain(&self, slot: Slot, text: &str) -> Vec<Option<Said>> {
        let shape = self.shape;
        let parts = shape.fields_of(slot).into_iter().map(|field| Part {
            name: shape.name_of(Slot::Field(field)),
            chooser: self.chooser(shape.field(field)),
        });

        match slot {
            Slot::Compound(index) => {
                let forms = &shape.collection.compounds[index].forms;
                read_compound_text(forms, &parts.collect::<Vec<_>>(), text)
            }
            _ => parts
                .map(|part| Some(part.chooser.read_text(text)))
                .collect(),
        }
    }

    /// What a cell says about each target of its lane; nothing about a field that the cell's form
    /// lacks. `measures` are those of the cell's position.
    pub(super) fn read(&self, feed: &Feed, cell: &Cell, measures: &[Measure]) -> Vec<Option<Said>> {
        let shape = self.shape;
        if shape.ignores_cell(&cell.wording()) {
            return vec![Some(Said::Elsewhere); feed.targets.len()];
        }
        if feed.is_tick(shape) {
            return vec![Some(self.chooser(&TICK).read(cell))];
        }

        let measures: Vec<Cow<[Measure]>> = feed
            .targets
            .iter()
            .map(|target| match shape.field(target.field) {
                field if field.key || measures.is_empty() => Cow::from(&target.measures),
                _ => measure::combined(measures, &target.measures).into(),
            })
            .collect();
        let mut parts = feed
            .targets
            .iter()
            .zip(&measures)
            .map(|(target, measures)| Part {
                name: shape.name_of(Slot::Field(target.field)),
                chooser: self.chooser(shape.field(target.field)).under(measures),
            });

        match feed.slot {
            Slot::Compound(index) => {
                let forms = &shape.collection.compounds[index].forms;
                let said = read_compound(forms, &parts.collect::<Vec<_>>(), cell);
                let by_target = said.into_iter().zip(&feed.targets);
                by_target
                    .map(|(said, target)| Some(self.translated(target.field, said?)))
                    .collect()
            }
            _ => {
                let field = feed.targets[0].field;
                let said = self.listed_value(field, &cell.wording()).or_else(|| {
                    let said = parts.next()?.chooser.read(cell);
                    Some(self.translated(field, said))
                });
                vec![said]
            }
        }
    }

    /// What a heading, a label or the end of a header says about a field.
    pub fn observe_text<'a>(
        &self,
        field: usize,
        text: Cow<'a, str>,
        span: Span,
    ) -> Observation<'a> {
        let said = self.listed_value(field, &text).unwrap_or_else(|| {
            let declared = self.shape.field(field);
            let said = match declared.from {
                // The label is one item of the list, whatever commas it has.
                Origin::Ticks => stating(Value::List(vec![Value::text(&text)])),
                _ => self.chooser(declared).read_text(&text),
            };
            self.translated(field, said)
        });

        Observation {
            span,
            printed: text,
            notes: Box::default(),
            said,
        }
    }

    fn chooser<'c>(&'c self, field: &'c Field) -> Chooser<'c> {
        Chooser::new(field, self.lexicon).with_fused(self.marks)
    }

    /// The vocabulary's value for a whole text, which may also be one such as `-` or `N/A`.
    fn listed_value(&self, field: usize, text: &str) -> Option<Said> {
        let value = Value::text(self.shape.canonical_value(field, text)?);
        Some(if self.shape.field(field).list {
            stating(Value::List(vec![value]))
        } else {
            stating(value)
        })
    }

    /// Spells text as the vocabulary does.
    fn translated(&self, field: usize, mut said: Said) -> Said {
        let declared = self.shape.field(field);
        let (Said::OneOf(candidates), Kind::Text) = (&mut said, declared.kind) else {
            return said;
        };

        for candidate in candidates.iter_mut() {
            let values = match &mut candidate.value {
                Value::List(items) => items.as_mut_slice(),
                Value::NotApplicable => continue,
                value => std::slice::from_mut(value),
            };
            for value in values {
                let text = value.to_string();
                if let Some(usual) = self.shape.canonical_value(field, &text) {
                    *value = Value::text(usual);
                } else if declared.known_only {
                    let why = format!(
                        "has {}, and the vocabulary's `values` lack that",
                        quote(&text)
                    );
                    return Said::Unreadable(Refusal::Text(why));
                }
            }
        }
        said
    }
}

/// Whether any of some cells reads as a value of a lane.
pub(super) fn holds_value<'c>(
    layout: &Layout,
    lane: usize,
    cells: impl IntoIterator<Item = &'c Cell>,
) -> bool {
    let reader = CellReader::new(layout.shape, layout.lexicon);
    let Some(feed) = Feed::new(layout, lane, reader) else {
        return false;
    };

    let mut said = cells
        .into_iter()
        .flat_map(|cell| reader.read(&feed, cell, &[]));
    said.any(|said| matches!(said, Some(Said::OneOf(_))))
}
