//! The context of the discrepancy report.

use serde_json::{Value as Json, json};

use super::audit::{Cell, Faults, Renamed, Subject};
use super::evidence::remark;
use super::mention::Room;
use super::{Medium, View};
use crate::outline::Chapter;

impl<'a> View<'a> {
    /// A report for each source.
    pub fn discrepancies(&self) -> Json {
        let mut room = Room::new(self.medium);
        let sources = self.publication.audit.0.values();
        sources
            .map(|faults| self.report(faults, &mut room))
            .collect()
    }

    fn report(&self, faults: &Faults, room: &mut Room) -> Json {
        let cells = |cells: &[Cell]| cells.iter().map(|cell| self.faulty_cell(cell)).collect();
        let names = |subjects: &[Subject]| {
            subjects
                .iter()
                .map(|one| self.listed(one.collection, &one.key))
                .collect()
        };
        let lacking = faults.lacking.iter().map(|(&(collection, field), &count)| {
            let label = self.label(self.chapter_named(collection), field);
            json!({ "label": label, "count": self.notation.count(count) })
        });

        let mut report = self.source(faults.source);
        report["stale"] = cells(room.fit(&faults.stale));
        report["damaged"] = cells(room.fit(&faults.damaged));
        report["missing"] = names(room.fit(&faults.missing));
        report["dropped"] = names(room.fit(&faults.dropped));
        report["renamed"] = room
            .fit(&faults.renamed)
            .iter()
            .map(|one| self.renamed(one))
            .collect();
        report["lacking"] = lacking.collect();
        report["remarks"] = self.remarks(&faults.source.path);
        report["omitted"] = room
            .take_omitted()
            .map(|count| self.notation.count(count))
            .into();
        report["clean"] = faults.is_empty().into();
        report
    }

    fn chapter_named(&self, collection: &str) -> &'a Chapter<'a> {
        &self.publication.outline.chapters[collection]
    }

    fn faulty_cell(&self, cell: &Cell) -> Json {
        let chapter = self.chapter_named(cell.collection);
        let mention = self.mention(cell.collection, cell.row.key);
        json!({
            "name": mention.name,
            "link": mention.link,
            "label": self.label(chapter, cell.field),
            "printed": cell.witness.printed,
            "value": self.value_of_field(chapter, cell.field, cell.row.value(cell.field)),
            "remark": remark(cell.witness).map(|remark| self.language.word(&["stance", remark])),
        })
    }

    /// The name here is the catalog's own, since the reader's may be the very one that is printed.
    fn renamed(&self, renamed: &Renamed) -> Json {
        let name = &renamed.row.record.name;
        let name = match self.medium {
            Medium::File => json!(name),
            Medium::Page => {
                let link = self.mention(renamed.collection, renamed.row.key).link;
                json!({ "name": name, "link": link })
            }
        };
        json!({ "printed": renamed.printed, "name": name })
    }

    /// What the domains say about a source.
    fn remarks(&self, path: &str) -> Json {
        let extensions = self.publication.input.extensions.iter();
        let all = extensions.flat_map(|extension| &extension.remarks);
        let context = |remarks: &crate::Remarks| {
            let items: Json = remarks
                .items
                .iter()
                .map(|item| self.localize(item))
                .collect();
            json!({ "heading": remarks.heading, "wording": remarks.wording, "items": items })
        };
        all.filter(|remarks| remarks.source == path)
            .map(context)
            .collect()
    }
}
