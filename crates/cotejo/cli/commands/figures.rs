//! What became of the figures in the sources' tables.

use cotejo::model::text::count;
use cotejo::reconcile::read::{Figures, TableFigures};
use serde::Serialize;

#[derive(Serialize)]
pub struct Census<'a> {
    total: usize,
    read: usize,
    dismissed: usize,
    unread: usize,
    tables: Vec<&'a TableFigures>,
}

impl<'a> Census<'a> {
    pub fn of(pages: &'a [Figures]) -> Self {
        let read = pages.iter().map(|page| page.read).sum();
        let dismissed = pages.iter().map(|page| page.dismissed).sum();
        let unread = pages.iter().map(|page| page.unread).sum();
        Self {
            total: read + dismissed + unread,
            read,
            dismissed,
            unread,
            tables: pages.iter().flat_map(|page| &page.tables).collect(),
        }
    }

    /// One line, and if it is verbose one more for each table.
    pub fn text(&self, is_verbose: bool) -> String {
        let Self {
            total,
            read,
            dismissed,
            unread,
            tables,
        } = self;
        let mut text = format!(
            "Tables:  {}: {read} read, {dismissed} dismissed, {unread} unread\n",
            count(*total, "figure")
        );

        if is_verbose {
            for TableFigures {
                place,
                collection,
                read,
                dismissed,
                unread,
                ..
            } in tables
            {
                let into = collection
                    .as_ref()
                    .map(|name| format!(" into {name}"))
                    .unwrap_or_default();
                text += &format!(
                    "  {place}  {read} read{into}, {dismissed} dismissed, {unread} unread\n"
                );
            }
        }
        text
    }
}
