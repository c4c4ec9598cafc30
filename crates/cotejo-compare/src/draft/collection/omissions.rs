//! What a collection leaves out of its tables. Each is listed in the vocabulary, with a remark.

use std::collections::HashSet;

use cotejo_model::text::{count, fold, quote};
use indexmap::IndexMap;

use super::gather::Gathered;
use super::{Drafted, Typed};
use crate::draft::column::{Column, Refused};
use crate::draft::group::Group;
use crate::draft::layout::{Layout, PassedOver};
use crate::draft::remark::Remark;
use crate::draft::sheet::Entry;

impl Drafted {
    /// Leaves out the positions that hold no record, and the names that stand for two things.
    pub(super) fn omit_positions(&mut self, group: &Group, gathered: &Gathered) {
        for layout in &group.layouts {
            for passed in &layout.passed_over {
                self.omit_position(layout, passed, gathered);
            }
            if let Some(position) = layout.units {
                let labels = layout.sheet.wordings(layout.names, position);
                self.terms.unit_labels.extend(labels);
            }

            let positions = layout.records.iter();
            let names = positions.flat_map(|&at| layout.sheet.entries(layout.names, at));
            for name in names.filter(|name| gathered.names.is_contested(&name.wording())) {
                self.omit(
                    &name,
                    layout.position_noun(),
                    "its name stands for two things",
                );
            }
        }
    }

    fn omit_position(&mut self, layout: &Layout, passed: &PassedOver, gathered: &Gathered) {
        let sheet = &layout.sheet;
        let mut names = sheet.wordings(layout.names, passed.position);
        let Some(why) = passed.why else {
            // Ignoring a subheading would also ignore the record of the same name.
            names.retain(|name| !gathered.names.has(name));
            return self.terms.ignore.extend(names);
        };

        let mut cells = (0..sheet.lanes()).filter_map(|lane| sheet.entry(lane, passed.position));
        let Some(first) = cells.find(|entry| !entry.cell.is_blank()) else {
            return;
        };
        let noun = layout.position_noun();
        let message = format!(
            "the {noun} {} is left out, since {why}",
            quote(&first.wording())
        );

        let is_loss = names.is_empty() || cells.any(|entry| entry.look().is_numeric());
        self.remarks
            .push(Remark::left_out(message, first.locate(), is_loss));
        if names.is_empty() {
            names.push(String::new());
        }
        self.terms.ignore.extend(names);
    }

    pub(super) fn omit_contested_labels(&mut self, group: &Group, gathered: &Gathered) {
        for layout in &group.layouts {
            let labels = (0..layout.sheet.lanes()).flat_map(|lane| layout.sheet.entries(lane, 0));
            for label in labels.filter(|label| gathered.labels.is_contested(&label.wording())) {
                self.omit(
                    &label,
                    layout.lane_noun(),
                    "its label stands for two things",
                );
            }
        }
    }

    fn omit(&mut self, entry: &Entry, noun: &str, why: &str) {
        let wording = entry.wording();
        let message = format!("the {noun} {} is left out, since {why}", quote(&wording));
        self.remarks
            .push(Remark::left_out(message, entry.locate(), true));
        self.terms.ignore.push(wording);
    }

    pub(super) fn omit_column(&mut self, column: &Column, noun: &str, why: &str) {
        if let Some(label) = column.labels.first() {
            let message = format!(
                "the {noun} {} is left out, since {why}",
                quote(&label.wording())
            );
            let remark = Remark::left_out(message, label.locate(), column.has_figures());
            self.remarks.push(remark);
        }
        self.terms
            .ignore
            .extend(column.labels.iter().map(Entry::wording));
    }

    /// Dismisses the cells that no field reads, by their wording. A wording that another column
    /// reads cannot be dismissed, so such a cell is left to an override.
    pub(super) fn omit_cells(&mut self, typed: &[Typed]) {
        let refused = typed.iter().map(|it| it.column.refused(&it.declared));
        let refused: Vec<Vec<Refused>> = refused.collect();
        if refused.iter().all(Vec::is_empty) {
            return;
        }

        let places: HashSet<_> = refused
            .iter()
            .flatten()
            .map(|it| it.entry.place())
            .collect();
        let spots = typed.iter().flat_map(|it| &it.column.spots);
        let needed: HashSet<String> = spots
            .flat_map(|spot| &spot.entries)
            .filter(|entry| !places.contains(&entry.place()))
            .map(|entry| fold(&entry.wording()))
            .collect();

        let mut omitted = HashSet::new();
        for (Typed { declared, .. }, mut cells) in typed.iter().zip(refused) {
            cells.retain(|cell| {
                let folded = fold(&cell.entry.wording());
                // Dismissing `10⁶` by its wording would dismiss every `10`.
                let is_all_it_shows = cell
                    .entry
                    .lexicon()
                    .visible(cell.entry.cell)
                    .doubt
                    .is_none();
                is_all_it_shows
                    && !folded.is_empty()
                    && !needed.contains(&folded)
                    && omitted.insert(folded)
            });

            let wordings = cells.iter().map(|cell| cell.entry.wording());
            self.terms.ignore_cells.extend(wordings);
            let field = &declared.fields.keys()[0];
            self.remarks
                .extend(remarks_on(&cells).map(|it| it.about(field)));
        }
    }
}

/// One remark for each reason for which some wordings are left out.
fn remarks_on(cells: &[Refused]) -> impl Iterator<Item = Remark> {
    let mut by_reason: IndexMap<&str, Vec<&Entry>> = IndexMap::new();
    for Refused { entry, why } in cells {
        let why = if entry.cell.text.contains(char::is_numeric) {
            why
        } else {
            "is words where a value belongs"
        };
        by_reason.entry(why).or_default().push(entry);
    }

    by_reason.into_iter().map(|(why, entries)| {
        let others = match entries.len() - 1 {
            0 => String::new(),
            more => format!(", as with {}", count(more, "other wording")),
        };
        let cell = quote(&entries[0].wording());
        let message = format!("each cell {cell} is left out{others}, since it {why}");
        Remark::left_out(message, entries[0].locate(), true)
    })
}
