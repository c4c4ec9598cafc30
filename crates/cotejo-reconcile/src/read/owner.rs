//! Which collection a table belongs to, if any.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use cotejo_model::{Field, Kind, Origin};
use cotejo_parser::{Cell, FlawKind, Lexicon, Oriented, Table, is_figure_cell};

use super::header::Heads;
use super::layout::{Layout, Role};
use super::{SourcePage, feed, headings, label};
use crate::{Rules, Shape, Slot};

/// What the collections make of a table.
pub(super) enum Owner<'r, 'a> {
    /// It is this collection's.
    Sure(Layout<'r, 'a>),
    /// It has only names and text, as a glossary would, but all its labels are this collection's.
    IfNamesAreKnown(Layout<'r, 'a>),
    /// The vocabulary dismisses it, or ignores every header in it.
    Ignored,
    /// It has a collection's labels, but not the words that `worded_headers` asks for.
    Unworded(&'r Shape),
    Nobody,
}

/// What stands beside the labels; the most like data comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    /// Values of a field that marks the table as the collection's, be they whole or damaged.
    Values,
    /// Other figures, or a pasted row that could not be cut into them.
    Figures,
    /// A few words or nothing, where values belong, under a known label of names.
    Words,
    /// Only fields of text, in a collection that has other fields too.
    Text,
    /// Anything else, such as a glossary that explains the same labels.
    Other,
}

struct Candidate<'r, 'a> {
    layout: Layout<'r, 'a>,
    content: Content,
}

/// A cell with more words is a sentence.
const MOST_WORDS: usize = 5;

/// How well a collection fits a table. The least is the best, and earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    has_only_text: bool,
    unknown_or_guessed_labels: usize,
    unknown_labels: usize,
    lacks_a_key: bool,
    known_labels: Reverse<usize>,
    takes_any_table: bool,
}

impl Candidate<'_, '_> {
    fn rank(&self) -> Rank {
        let layout = &self.layout;
        Rank {
            has_only_text: self.content == Content::Text,
            unknown_or_guessed_labels: layout.unknown_labels() + layout.guessed_labels(),
            unknown_labels: layout.unknown_labels(),
            lacks_a_key: layout.missing_key().is_some(),
            known_labels: Reverse(layout.known_labels()),
            takes_any_table: layout.shape.headings.is_empty() && layout.shape.number.is_none(),
        }
    }
}

/// What becomes of each table of a page, in order.
pub(super) fn all<'r, 'a>(
    rules: &'r Rules,
    page: &'a SourcePage,
    lexicon: &'r Lexicon,
) -> Vec<Owner<'r, 'a>> {
    let dismissed = headings::dismissed_tables(rules, page);
    // By collection: how many tables so far stand under its headings.
    let mut counts: HashMap<usize, usize> = HashMap::new();
    let mut owners = Vec::new();

    for (index, table) in page.page.tables.iter().enumerate() {
        let mut shapes = collections_under_headings(rules, table);
        for shape in &shapes {
            *counts.entry(shape.index).or_default() += 1;
        }
        if dismissed[index] {
            owners.push(Owner::Ignored);
            continue;
        }

        shapes.extend(collections_with_labels(rules, table));
        shapes.retain(|shape| {
            let count = counts.get(&shape.index).copied().unwrap_or(index + 1);
            shape.number.is_none_or(|number| number.get() == count) && page.supplies(rules, shape)
        });
        owners.push(best_owner(&shapes, table, lexicon));
    }
    owners
}

/// The collections that ask for one of the table's headings.
fn collections_under_headings<'r>(rules: &'r Rules, table: &Table) -> Vec<&'r Shape> {
    let above = headings::above(table);
    let indices: BTreeSet<&usize> = above
        .all()
        .flat_map(|heading| rules.collections_under(heading))
        .collect();

    let shapes = indices.into_iter().map(|&index| &rules.shapes[index]);
    shapes
        .filter(|shape| shape.headings.admit(&above))
        .collect()
}

/// The collections that ask for no heading, and may have one of the table's labels.
fn collections_with_labels<'r>(rules: &'r Rules, table: &Table) -> Vec<&'r Shape> {
    let spellings = label::cells(table).flat_map(|cell| label::spellings(table, cell));
    let indices: BTreeSet<&usize> = spellings
        .flat_map(|spelling| rules.collections_with(&spelling))
        .collect();

    indices
        .into_iter()
        .map(|&index| &rules.shapes[index])
        .collect()
}

/// Gives a table to the collection that fits it best.
fn best_owner<'r, 'a>(
    shapes: &[&'r Shape],
    table: &'a Table,
    lexicon: &'r Lexicon,
) -> Owner<'r, 'a> {
    let mut candidates: Vec<Candidate> = shapes
        .iter()
        .filter_map(|shape| best_layout(shape, table, lexicon))
        .collect();
    candidates.sort_by_cached_key(Candidate::rank);

    let mut declined = Owner::Nobody;
    for Candidate { layout, content } in candidates {
        match layout.reason_to_decline() {
            None if content == Content::Text => return Owner::IfNamesAreKnown(layout),
            None => return Owner::Sure(layout),
            Some(reason) if !matches!(declined, Owner::Ignored) => declined = reason,
            Some(_) => {}
        }
    }
    declined
}

/// The way to run a table that shows most of a collection's labels, if it then holds data.
fn best_layout<'r, 'a>(
    shape: &'r Shape,
    table: &'a Table,
    lexicon: &'r Lexicon,
) -> Option<Candidate<'r, 'a>> {
    let [in_rows, in_columns] = Oriented::both_ways(table);
    let along_the_top = (0..label::ROWS).map(|labels_at| (in_rows, labels_at));
    let down_the_side = (0..label::COLUMNS).map(|labels_at| (in_columns, labels_at));

    let best = along_the_top
        .chain(down_the_side)
        .filter(|(view, labels_at)| labels_at + 1 < view.positions())
        .map(|(view, labels_at)| Layout::new(shape, lexicon, view, labels_at))
        .filter(Layout::has_values)
        .map(|layout| Candidate {
            content: layout.content(),
            layout,
        })
        // A lone label heads both its row and its column; the figures tell which is meant.
        .min_by_key(|Candidate { layout, content }| {
            (
                Reverse(layout.known_labels()),
                *content,
                layout.unknown_labels(),
            )
        })?;
    (best.content != Content::Other).then_some(best)
}

impl<'r, 'a> Layout<'r, 'a> {
    fn count(&self, role: Role) -> usize {
        self.roles.iter().filter(|&&other| other == role).count()
    }

    fn known_labels(&self) -> usize {
        let is_known = |lane: &usize| match self.roles[*lane] {
            Role::Values(_) => true,
            Role::Wide => self.has_listed_value(*lane),
            _ => false,
        };
        self.lanes().filter(is_known).count()
    }

    fn unknown_labels(&self) -> usize {
        self.count(Role::Unknown)
    }

    /// The labels that are taken for values only because nothing else knows them. A collection
    /// that has asked for the table's heading need not guess.
    fn guessed_labels(&self) -> usize {
        let needs_listed_heading = |key: &Field| key.from == Origin::Heading && key.known_only;
        let mut keys = self.shape.collection.keys();
        if !self.shape.headings.is_empty() || keys.any(|(_, _, key)| needs_listed_heading(key)) {
            return 0;
        }

        let wide = self.lanes().filter(|&lane| self.roles[lane] == Role::Wide);
        wide.filter(|&lane| !self.has_listed_value(lane)).count()
    }

    /// Whether a lane would give a value to the collection.
    fn has_values(&self) -> bool {
        if self.count(Role::Wide) == 0 {
            return self.value_lanes().next().is_some();
        }

        // Any label at all may be a wide table's, so the rest of the table must fit.
        let is_marked = self.count(Role::Names) > 0
            || self.lanes().any(|lane| self.has_listed_value(lane))
            || (self.labels_at == 0 && !self.shape.headings.is_empty());
        is_marked && self.missing_key().is_none()
    }

    /// The lanes that feed a field which is no key, unless the collection has only keys.
    fn value_lanes(&self) -> impl Iterator<Item = (usize, Slot)> {
        let has_only_keys = self.shape.collection.fields.values().all(|field| field.key);
        self.lanes()
            .filter_map(|lane| Some((lane, self.slot(lane)?)))
            .filter(move |&(_, slot)| has_only_keys || self.feeds(slot, |field| !field.key))
    }

    fn feeds(&self, slot: Slot, is_wanted: impl Fn(&Field) -> bool) -> bool {
        let mut fields = self.shape.fields_of(slot).into_iter();
        fields.any(|field| is_wanted(self.shape.field(field)))
    }

    fn content(&self) -> Content {
        // Any cell is a value of a text field, so text tells nothing where there are numbers.
        let tells = |&(lane, slot): &(usize, Slot)| {
            self.shape.claims(slot)
                || self.roles[lane] == Role::Wide
                || self.feeds(slot, |field| field.kind != Kind::Text)
        };
        let telling: Vec<(usize, Slot)> = self.value_lanes().filter(tells).collect();
        let has_known_names = self.count(Role::Names) > 0;

        if telling.is_empty() {
            let is_all_known = has_known_names && self.unknown_labels() == 0;
            return if is_all_known {
                Content::Text
            } else {
                Content::Other
            };
        }

        let is_lone_figure = |cell: &Cell| !cell.text.contains(' ') && is_figure_cell(&cell.text);
        let has_value = |&(lane, _): &(usize, Slot)| {
            self.filled(lane).any(is_lone_figure)
                || feed::holds_value(self, lane, self.filled(lane))
        };
        let has_figure = |lane| self.filled(lane).any(|cell| is_figure_cell(&cell.text));
        let is_short = |&(lane, _): &(usize, Slot)| !self.filled(lane).any(is_sentence);
        let has_numbers = telling.iter().any(|&(_, slot)| self.shape.claims(slot));
        let has_unsplit_row = self
            .table()
            .flaws
            .iter()
            .any(|flaw| flaw.kind == FlawKind::Unsplit);

        if telling.iter().any(has_value) {
            Content::Values
        } else if has_numbers && (self.lanes().any(has_figure) || has_unsplit_row) {
            Content::Figures
        } else if has_known_names && telling.iter().all(is_short) {
            Content::Words
        } else {
            Content::Other
        }
    }

    /// Why the table is not the collection's after all, if no header in it names an entity.
    fn reason_to_decline(&self) -> Option<Owner<'r, 'a>> {
        let (mut has_ignored, mut has_nameless) = (false, false);
        for position in self.positions() {
            match self.heads(position) {
                Heads::Entities(_) | Heads::ForAll => return None,
                Heads::Ignored(_) => has_ignored = true,
                Heads::Nameless => has_nameless = true,
                Heads::Nothing | Heads::Labels | Heads::Units | Heads::Title | Heads::Total => {}
            }
        }

        if has_nameless {
            let asks_for_words = self.shape.collection.worded_headers;
            asks_for_words.then_some(Owner::Unworded(self.shape))
        } else {
            has_ignored.then_some(Owner::Ignored)
        }
    }
}

pub(super) fn is_sentence(cell: &Cell) -> bool {
    cell.text.split_whitespace().count() > MOST_WORDS || cell.text.ends_with('。')
}
