//! The differences between two catalogs.

use std::collections::{BTreeMap, BTreeSet};

use cotejo_model::{Catalog, Change, ChangeKind, Record, Status};

/// How much of a catalog each side claims to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Both are whole catalogs, so what one lacks is a change.
    Whole,
    /// One is a page or a table: only collections and values that both state are compared.
    Partial,
}

/// What changed from `old` to `new`, by collection and key.
pub fn changes(old: &Catalog, new: &Catalog, coverage: Coverage) -> Vec<Change> {
    let (none, mut changes) = (BTreeMap::new(), Vec::new());
    for collection in new.collections.keys().chain(
        old.collections
            .keys()
            .filter(|name| !new.collections.contains_key(*name)),
    ) {
        let [before, after] =
            [old, new].map(|catalog| catalog.collections.get(collection).unwrap_or(&none));
        if coverage == Coverage::Partial && (before.is_empty() || after.is_empty()) {
            continue;
        }
        for key in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
            let kinds = match (before.get(key), after.get(key)) {
                (Some(before), Some(after)) => differences(before, after, coverage),
                (Some(_), None) => vec![ChangeKind::Removed],
                (None, _) => vec![ChangeKind::Added],
            };
            changes.extend(kinds.into_iter().map(|kind| Change {
                kind,
                collection: collection.clone(),
                entity: key.clone(),
            }));
        }
    }
    changes
}

fn differences(before: &Record, after: &Record, coverage: Coverage) -> Vec<ChangeKind> {
    let is_whole = coverage == Coverage::Whole;
    let status = (is_whole && before.status != after.status).then_some(match after.status {
        Status::Listed => ChangeKind::Relisted,
        Status::Unlisted => ChangeKind::Unlisted,
    });
    let fields = after.values.keys().chain(
        before
            .values
            .keys()
            .filter(|field| !after.values.contains_key(*field)),
    );
    let values = fields.filter_map(|field| {
        let (old, new) = (before.values.get(field), after.values.get(field));
        (old != new && (is_whole || old.and(new).is_some())).then(|| ChangeKind::Changed {
            field: field.clone(),
            old: old.cloned(),
            new: new.cloned(),
        })
    });
    status.into_iter().chain(values).collect()
}
