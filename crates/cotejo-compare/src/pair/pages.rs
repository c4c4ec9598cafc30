//! Pairs pages whose paths were translated too.

use std::collections::HashMap;

use cotejo_parser::Page;

use super::features::{self, FIGURE, Feature, Features};

/// The figures, identifiers, links and anchors of a page's tables.
#[derive(Debug, Default)]
pub struct Signature(Features);

/// A feature of more pages than this tells none of them apart.
const MOST_OWNERS: usize = 24;

impl Signature {
    /// A page's signature.
    pub fn of(page: &Page) -> Self {
        let cells = page
            .tables
            .iter()
            .flat_map(|table| table.rows.iter().flatten())
            .flat_map(features::of_cell);
        let all = cells.chain(page.tables.iter().flat_map(features::of_frame));
        Self(features::distinct(
            all.filter(|feature| feature.weight() >= FIGURE).collect(),
        ))
    }
}

/// The pairs of pages that share much of their content, the most alike first.
pub fn pair_pages(pages: &[Signature]) -> Vec<(usize, usize)> {
    let mut owners: HashMap<Feature, Vec<usize>> = HashMap::new();
    pages.iter().enumerate().for_each(|(page, signature)| {
        signature
            .0
            .iter()
            .for_each(|&feature| owners.entry(feature).or_default().push(page))
    });
    let mut shared: HashMap<(usize, usize), usize> = HashMap::new();
    for owners in owners.values().filter(|owners| owners.len() <= MOST_OWNERS) {
        for (at, &one) in owners.iter().enumerate() {
            owners[at + 1..]
                .iter()
                .for_each(|&other| *shared.entry((one, other)).or_default() += 1);
        }
    }
    let percent = |(one, other): (usize, usize), shared: usize| {
        200 * shared / (pages[one].0.len() + pages[other].0.len())
    };
    let mut pairs: Vec<_> = shared
        .into_iter()
        .filter(|&(pair, shared)| shared >= 5 && percent(pair, shared) >= 40)
        .collect();
    pairs.sort_unstable_by_key(|&(pair, shared)| (std::cmp::Reverse(percent(pair, shared)), pair));
    pairs.into_iter().map(|(pair, _)| pair).collect()
}
