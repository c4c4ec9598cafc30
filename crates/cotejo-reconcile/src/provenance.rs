//! From what the provenance says that a source prints to its place on the page.

use cotejo_model::{Location, Printed, Trail, Witness};

use crate::SourcePage;

fn locate(pages: &[SourcePage], path: &str, printed: &Printed) -> Option<Location> {
    let span = printed.span()?;
    let page = pages.iter().find(|page| page.source.path == path)?;
    Some(page.document.locate(span, &printed.text))
}

/// Where a witness stands, unless it is known only from a release.
pub(crate) fn locate_witness(pages: &[SourcePage], witness: &Witness) -> Option<Location> {
    locate(pages, &witness.source, &witness.printed)
}

/// Where the newest source that lists a record prints its name.
pub(crate) fn locate_name(pages: &[SourcePage], trail: &Trail) -> Option<Location> {
    locate_names(pages, trail).next()
}

/// Where each source prints a record's name, newest first.
pub(crate) fn locate_names(pages: &[SourcePage], trail: &Trail) -> impl Iterator<Item = Location> {
    trail
        .names
        .iter()
        .filter_map(|(path, name)| locate(pages, path, name))
}
