//! The context of the Atom feed of releases.

use cotejo_model::text::fingerprint;
use cotejo_model::{Date, Revision};
use serde_json::{Value as Json, json};

use super::article::{Article, version_anchor};
use crate::Input;

const MOST_ENTRIES: usize = 20;

/// Each entry holds its version's section of the changelog. A draft has none.
pub(super) fn context(input: Input, locale: &str, changelog: &Article) -> Json {
    let feed = format!("{}/{locale}", input.schema.name);
    let releases = input
        .history
        .iter()
        .filter(|revision| revision.version.pre.is_empty());
    let releases: Vec<&Revision> = releases.take(MOST_ENTRIES).collect();

    let entries = releases.iter().map(|release| {
        let anchor = version_anchor(&release.version);
        let section = changelog
            .sections
            .iter()
            .find(|section| section.id == anchor);
        json!({
            "id": identifier(&format!("{feed}/{anchor}")),
            "version": release.version,
            "updated": timestamp(release.as_of),
            "link": format!("changelog.html#{anchor}"),
            "html": section.map_or("", |section| &section.body),
        })
    });

    json!({
        "id": identifier(&feed),
        "updated": timestamp(releases.iter().filter_map(|release| release.as_of).max()),
        "entries": entries.collect::<Json>(),
    })
}

/// Atom wants an address that never changes, and the site knows none of its own. So this is a UUID
/// of version 8, whose bits are the maker's to choose.
fn identifier(name: &str) -> String {
    let bits = format!(
        "{:016x}{:016x}",
        fingerprint(name),
        fingerprint(&format!("feed {name}"))
    );
    format!(
        "urn:uuid:{}-{}-8{}-8{}-{}",
        &bits[..8],
        &bits[8..12],
        &bits[13..16],
        &bits[17..20],
        &bits[20..]
    )
}

/// Atom wants a time too. No output depends on the clock, so it is the start of the figures' day.
fn timestamp(date: Option<Date>) -> String {
    format!("{}T00:00:00Z", date.unwrap_or(Date::constant(1970, 1, 1)))
}
