//! Spreads the collections over pages that a browser opens at once.

use std::ops::Range;

use super::{Chapter, Entity, Outline};

/// The estimated bytes of entities on one page. It leaves room for the frame and for a chart, so
/// that a page stays under 300 kB.
const PAGE_BYTES: usize = 230_000;

/// The estimated bytes of a collection's heading, filters and legend.
const HEADING_BYTES: usize = 2_500;

/// The pages of one kind: `tables.html`, `tables-2.html` and so on. There is at least one.
pub(crate) struct Pages {
    pub name: &'static str,
    /// What the pages hold, in order.
    pub slices: Vec<Slice>,
}

/// A collection, or as much of it as stands on one page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slice {
    pub page: usize,
    pub chapter: usize,
    pub entities: Range<usize>,
}

impl Pages {
    /// Fills pages by the `bytes` of each entity. A collection is split only if no page holds it.
    pub fn fill(
        name: &'static str,
        outline: &Outline,
        bytes: impl Fn(&Chapter, &Entity) -> usize,
    ) -> Self {
        let sizes = outline.chapters.values().map(|chapter| {
            let entities = chapter.entities.iter();
            entities.map(|entity| bytes(chapter, entity)).collect()
        });
        Self {
            name,
            slices: slices(sizes),
        }
    }

    /// Everything on one page.
    pub fn single(name: &'static str, outline: &Outline) -> Self {
        let slices = outline.chapters.values().map(Slice::whole).collect();
        Self { name, slices }
    }

    pub fn count(&self) -> usize {
        self.slices.last().map_or(1, |slice| slice.page + 1)
    }

    pub fn file(&self, page: usize) -> String {
        match page {
            0 => format!("{}.html", self.name),
            _ => format!("{}-{}.html", self.name, page + 1),
        }
    }

    /// The places in `slices` of those on one page.
    pub fn on(&self, page: usize) -> Range<usize> {
        let start = self.slices.partition_point(|slice| slice.page < page);
        start..self.slices.partition_point(|slice| slice.page <= page)
    }

    /// The page that an entity stands on.
    pub fn page_of(&self, chapter: &Chapter, entity: usize) -> usize {
        let is_before =
            |slice: &Slice| (slice.chapter, slice.entities.end) <= (chapter.index, entity);
        self.slices[self.slices.partition_point(is_before)].page
    }
}

impl Slice {
    pub fn whole(chapter: &Chapter) -> Self {
        Self {
            page: 0,
            chapter: chapter.index,
            entities: 0..chapter.entities.len(),
        }
    }
}

fn slices(chapters: impl Iterator<Item = Vec<usize>>) -> Vec<Slice> {
    let mut slices = Vec::new();
    let (mut page, mut used) = (0, 0);
    for (chapter, sizes) in chapters.enumerate() {
        if used > 0 && used + HEADING_BYTES + sizes.iter().sum::<usize>() > PAGE_BYTES {
            (page, used) = (page + 1, 0);
        }

        let mut start = 0;
        used += HEADING_BYTES;
        for (entity, size) in sizes.iter().enumerate() {
            if entity > start && used + size > PAGE_BYTES {
                slices.push(Slice {
                    page,
                    chapter,
                    entities: start..entity,
                });
                (page, used, start) = (page + 1, HEADING_BYTES, entity);
            }
            used += size;
        }
        slices.push(Slice {
            page,
            chapter,
            entities: start..sizes.len(),
        });
    }
    slices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_collections_share_a_page_and_only_a_large_one_is_split() {
        let chapters = [vec![10; 2], vec![10], vec![100_000; 3], vec![900_000]];
        let found: Vec<_> = slices(chapters.into_iter())
            .into_iter()
            .map(|slice| (slice.page, slice.chapter, slice.entities))
            .collect();
        assert_eq!(
            found,
            [
                (0, 0, 0..2),
                (0, 1, 0..1),
                (1, 2, 0..2),
                (2, 2, 2..3),
                (3, 3, 0..1)
            ]
        );
    }
}
