//! Which tables are of one kind, and so become one collection.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use cotejo_model::Level;
use cotejo_model::text::fold;
use cotejo_parser::{Heading, Table};
use indexmap::IndexMap;

use super::direction::is_code;
use super::layout::{Layout, Shape};

/// A table is compared with so many of the latest kinds that have each of its labels.
const RECENT: usize = 8;

/// The tables of one collection.
pub(super) struct Group<'a> {
    pub layouts: Vec<Layout<'a>>,
    /// The headings that are its keys. `None` is the nearest.
    pub headings: Vec<Option<Level>>,
    /// Whether it is one table, which only its number tells from an earlier one.
    pub is_twin: bool,
}

/// The groups, in the order of the pages.
pub(super) fn group(layouts: Vec<Layout>) -> Vec<Group> {
    let mut groups = Vec::new();
    for mut kind in kinds(layouts) {
        share_keys(&mut kind);
        for layouts in partition(kind, key_labels) {
            let layouts = set_twins_aside(layouts, &mut groups);
            add_groups(layouts, &mut groups);
        }
    }

    groups.sort_by_key(|group| group.layouts[0].sheet.lead().id);
    groups
}

/// The heading above a table that a key takes.
pub(super) fn heading_of(table: &Table, level: Option<Level>) -> Option<&Heading> {
    table.path.iter().rfind(|heading| match level {
        None => true,
        Some(Level::Tab) => heading.is_tab(),
        Some(Level::Heading(level)) => heading.level() == Some(level),
    })
}

/// Tables with like labels.
struct Kind<'a> {
    layouts: Vec<Layout<'a>>,
    /// Folded, in every language.
    labels: HashSet<String>,
    name_labels: HashSet<String>,
}

impl Kind<'_> {
    /// How many of a table's labels it has, if that is enough to take the table.
    fn overlap(&self, layout: &Layout, lanes: &[Vec<String>]) -> Option<usize> {
        let model = &self.layouts[0];
        let is_known = |labels: &&Vec<String>| labels.iter().any(|it| self.labels.contains(it));
        let shared = lanes.iter().filter(is_known).count();

        let width = model.keys.len() + model.values.len();
        let (fewer, more) = (width.min(lanes.len()), width.max(lanes.len()));
        let mut names = folded_labels(layout, layout.names).into_iter();
        let is_enough = if names.any(|label| self.name_labels.contains(&label)) {
            shared == more || (shared >= 2 && 2 * shared >= fewer) || shared >= 3
        } else {
            (shared >= 2 || self.name_labels.is_empty()) && 3 * shared >= 2 * more
        };
        (is_enough && model.shape == layout.shape).then_some(shared)
    }
}

fn folded_labels(layout: &Layout, lane: usize) -> Vec<String> {
    let labels = layout.sheet.wordings(lane, 0);
    labels.iter().map(|label| fold(label)).collect()
}

fn kinds(layouts: Vec<Layout>) -> Vec<Vec<Layout>> {
    let mut kinds: Vec<Kind> = Vec::new();
    let mut by_label: HashMap<String, Vec<usize>> = HashMap::new();

    for layout in layouts {
        let lanes = layout.keys.iter().chain(&layout.values);
        let lanes: Vec<_> = lanes.map(|&lane| folded_labels(&layout, lane)).collect();

        let holders = lanes.iter().flatten().filter_map(|it| by_label.get(it));
        let candidates: HashSet<usize> = holders
            .flat_map(|kinds| kinds.iter().rev().take(RECENT).copied())
            .collect();
        let best = candidates
            .into_iter()
            .filter_map(|index| Some((kinds[index].overlap(&layout, &lanes)?, index)))
            .max();

        let index = best.map_or(kinds.len(), |(_, index)| index);
        if index == kinds.len() {
            kinds.push(Kind {
                layouts: Vec::new(),
                labels: HashSet::new(),
                name_labels: HashSet::new(),
            });
        }

        let kind = &mut kinds[index];
        for label in lanes.into_iter().flatten() {
            if kind.labels.insert(label.clone()) {
                by_label.entry(label).or_default().push(index);
            }
        }
        kind.name_labels
            .extend(folded_labels(&layout, layout.names));
        kind.layouts.push(layout);
    }
    kinds.into_iter().map(|kind| kind.layouts).collect()
}

fn key_labels(layout: &Layout) -> Vec<String> {
    let labels = layout.keys.iter().map(|&it| layout.sheet.wording(it, 0));
    let mut labels: Vec<String> = labels.map(|label| fold(&label)).collect();
    labels.sort();
    labels
}

/// A column that one table needs as a key is a key in all that fill it.
fn share_keys(layouts: &mut [Layout]) {
    let keys: HashSet<String> = layouts.iter().flat_map(key_labels).collect();
    if keys.is_empty() {
        return;
    }

    for layout in layouts {
        for lane in layout.values.clone() {
            let is_key = keys.contains(&fold(&layout.sheet.wording(lane, 0)));
            if is_key && layout.values.len() > 1 && layout.may_be_key(lane) {
                layout.make_key(lane);
            }
        }
    }
}

fn partition<'a, K: Hash + Eq>(
    layouts: Vec<Layout<'a>>,
    key: impl Fn(&Layout) -> K,
) -> Vec<Vec<Layout<'a>>> {
    let mut parts: IndexMap<K, Vec<Layout>> = IndexMap::new();
    for layout in layouts {
        parts.entry(key(&layout)).or_default().push(layout);
    }
    parts.into_values().collect()
}

/// Gives a group of its own to each table that clashes with an earlier one under the very same
/// headings, and returns the others.
fn set_twins_aside<'a>(layouts: Vec<Layout<'a>>, groups: &mut Vec<Group<'a>>) -> Vec<Layout<'a>> {
    let mut seen: HashMap<_, Seen> = HashMap::new();
    let mut others = Vec::new();

    for layout in layouts {
        let neighbours = seen.entry((layout.sheet.page, headings_above(&layout)));
        if neighbours.or_default().admit(&layout, &[]) {
            others.push(layout);
        } else {
            groups.push(Group {
                layouts: vec![layout],
                headings: Vec::new(),
                is_twin: true,
            });
        }
    }
    others
}

/// Adds tables of one kind: as one group if they can be, or else by page, and then by heading.
fn add_groups<'a>(layouts: Vec<Layout<'a>>, groups: &mut Vec<Group<'a>>) {
    if let Some(headings) = heading_keys(&layouts) {
        return groups.push(Group {
            layouts,
            headings,
            is_twin: false,
        });
    }

    let parts = if are_alike(&layouts, |layout| layout.sheet.page) {
        partition(layouts, headings_above)
    } else {
        partition(layouts, |layout| layout.sheet.page)
    };
    for part in parts {
        add_groups(part, groups);
    }
}

/// The headings that tables need as keys to be one collection, or `None` if they cannot be one.
fn heading_keys(layouts: &[Layout]) -> Option<Vec<Option<Level>>> {
    let is_one_page = are_alike(layouts, |layout| layout.sheet.page);
    if is_one_page && are_alike(layouts, headings_above) {
        return Some(Vec::new());
    }

    // One or two labels say little about a table's subject. Its heading says the rest.
    let width = layouts.iter().map(|it| it.values.len()).max()?;
    let is_vague = width < 3 && !has_coded_names(layouts);
    let may_be_unrelated = is_vague && width == 1;
    if may_be_unrelated && !is_one_page {
        return None;
    }

    let is_clear = !clashes(layouts, &[]);
    if is_clear && !is_vague && !varies(layouts, Some(Level::Tab)) {
        return Some(Vec::new());
    }
    telling_headings(layouts).or((is_clear && !may_be_unrelated).then(Vec::new))
}

fn are_alike<K: PartialEq>(layouts: &[Layout], key: impl Fn(&Layout) -> K) -> bool {
    layouts
        .windows(2)
        .all(|pair| key(&pair[0]) == key(&pair[1]))
}

fn headings_above(layout: &Layout) -> Vec<String> {
    let path = layout.sheet.lead().table().path.iter();
    path.map(|heading| fold(&heading.text)).collect()
}

fn has_coded_names(layouts: &[Layout]) -> bool {
    let names = layouts.iter().flat_map(|layout| {
        let positions = layout.records.iter();
        positions.map(|&at| is_code(&layout.sheet.wording(layout.names, at)))
    });
    let names: Vec<bool> = names.collect();
    2 * names.iter().filter(|&&is_code| is_code).count() >= names.len()
}

/// The fewest headings that tell all records apart.
fn telling_headings(layouts: &[Layout]) -> Option<Vec<Option<Level>>> {
    let sections = || (1..=6).rev().map(|level| Some(Level::Heading(level)));
    let tab = Some(Level::Tab);

    let levels: Vec<_> = [tab, None]
        .into_iter()
        .chain(sections())
        .filter(|&level| varies(layouts, level))
        .collect();
    let alone = levels.iter().map(|&level| vec![level]);
    let in_pairs = levels.iter().enumerate().flat_map(|(index, &inner)| {
        let outer = levels[index + 1..].iter();
        outer.map(move |&outer| vec![outer, inner])
    });
    alone
        .chain(in_pairs)
        .find(|levels| !clashes(layouts, levels))
}

/// Whether every table has such a heading, and not all the same one.
fn varies(layouts: &[Layout], level: Option<Level>) -> bool {
    let text = |layout: &Layout| Some(fold(&heading_of(layout.sheet.lead().table(), level)?.text));
    let texts: Option<HashSet<String>> = layouts.iter().map(text).collect();
    texts.is_some_and(|texts| texts.len() > 1 && !texts.contains(""))
}

fn clashes(layouts: &[Layout], headings: &[Option<Level>]) -> bool {
    let mut seen = Seen::default();
    layouts.len() > 1 && !layouts.iter().all(|layout| seen.admit(layout, headings))
}

/// What some tables print, by record and label.
#[derive(Default)]
struct Seen(HashMap<Vec<String>, HashMap<String, String>>);

impl Seen {
    /// Takes in a table, unless it gives a known record another value.
    fn admit(&mut self, layout: &Layout, headings: &[Option<Level>]) -> bool {
        let sheet = &layout.sheet;
        let above = headings.iter().filter_map(|&level| {
            let heading = heading_of(sheet.lead().table(), level)?;
            Some(fold(&heading.text))
        });
        let above: Vec<String> = above.collect();
        let labels: Vec<_> = (layout.values.iter())
            .map(|&lane| (lane, folded_labels(layout, lane)))
            .collect();

        let mut records = Vec::new();
        for &position in &layout.records {
            let identity = [layout.identity(position), above.clone()].concat();
            let mut cells = HashMap::new();
            for (lane, labels) in &labels {
                let text = fold(&sheet.wording(*lane, position));
                cells.extend(labels.iter().map(|label| (label.clone(), text.clone())));
            }

            if let Some(known) = self.0.get(&identity) {
                let differs = |(label, text)| known.get(label).is_some_and(|known| known != text);
                // Name/value pairs have no name that would show them to be about one thing.
                if layout.shape == Shape::Pairs || cells.iter().any(differs) {
                    return false;
                }
            }
            records.push((identity, cells));
        }

        for (identity, cells) in records {
            self.0.entry(identity).or_default().extend(cells);
        }
        true
    }
}
