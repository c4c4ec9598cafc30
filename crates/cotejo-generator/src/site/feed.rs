//! The context of the Atom feed of releases.

use cotejo_model::text::fingerprint;
use cotejo_model::{Date, Revision};
use serde_json::{Value as Json, json};

use super::article::{Article, version_anchor};
use crate::Input;
use crate::language::Language;
use crate::notation::Notation;

const MOST_ENTRIES: usize = 20;

/// A longer section of the changelog is left to its page, since a reader polls the whole feed.
const MOST_BYTES: usize = 8_000;

/// An entry for each release, with its section of the changelog. A draft has none.
pub(super) fn context(input: Input, language: &Language, changelog: &Article) -> Json {
    let notation = Notation::new(language);
    let feed = format!("{}/{}", input.schema.name, language.code);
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
            "count": notation.count(release.changes.len()),
            "html": section.map(|section| &section.body).filter(|html| html.len() <= MOST_BYTES),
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
