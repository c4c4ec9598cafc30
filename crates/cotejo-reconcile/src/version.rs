//! Versions follow from the last release and the content.

use cotejo_model::{Bump, Catalog, ChangeKind, FieldInfo, Release, Revision, Version};

use crate::{Coverage, changes};

/// The version of `next`: the last release's if nothing differs, and otherwise a draft of the one after it.
pub fn next_version(last: Option<&Release>, next: &Release) -> Version {
    let draft = |major, minor, patch| Version {
        pre: "draft".parse().unwrap_or_default(),
        ..Version::new(major, minor, patch)
    };
    let Some(last) = last else {
        return draft(1, 0, 0);
    };
    let Version {
        major,
        minor,
        patch,
        ..
    } = last.catalog.version;
    match bump(last, next) {
        None => last.catalog.version.clone(),
        Some(Bump::Patch) => draft(major, minor, patch.saturating_add(1)),
        Some(Bump::Minor) => draft(major, minor.saturating_add(1), 0),
        Some(Bump::Major) => draft(major.saturating_add(1), 0, 0),
    }
}

fn bump(last: &Release, next: &Release) -> Option<Bump> {
    let (old, new) = (&last.catalog, &next.catalog);
    let Revision {
        changes,
        fields_added,
        fields_removed,
        fields_retyped,
        ..
    } = revision(Some(old), new);
    let is_same = (&old.name, old.as_of, &old.sources, &old.collections)
        == (&new.name, new.as_of, &new.sources, &new.collections);
    if !fields_removed.is_empty()
        || !fields_retyped.is_empty()
        || changes
            .iter()
            .any(|change| change.kind == ChangeKind::Removed)
    {
        Some(Bump::Major)
    } else if !changes.is_empty() || !fields_added.is_empty() {
        Some(Bump::Minor)
    } else {
        (!is_same || last.provenance != next.provenance).then_some(Bump::Patch)
    }
}

/// The changelog of these catalogs, which are oldest first; the result is newest first.
pub fn history<'a>(catalogs: impl IntoIterator<Item = &'a Catalog>) -> Vec<Revision> {
    let mut catalogs: Vec<&Catalog> = catalogs.into_iter().collect();
    catalogs.dedup_by_key(|catalog| &catalog.version);
    let before = |index: usize| index.checked_sub(1).map(|index| catalogs[index]);
    catalogs
        .iter()
        .enumerate()
        .rev()
        .map(|(index, catalog)| revision(before(index), catalog))
        .collect()
}

fn revision(old: Option<&Catalog>, new: &Catalog) -> Revision {
    fn fields(catalog: &Catalog) -> impl Iterator<Item = (&String, &String, &FieldInfo)> {
        catalog.fields.iter().flat_map(|(collection, fields)| {
            fields
                .iter()
                .map(move |(name, info)| (collection, name, info))
        })
    }
    let nothing = Catalog {
        collections: Default::default(),
        fields: new.fields.clone(),
        name: String::new(),
        sources: Vec::new(),
        version: new.version.clone(),
        ..*new
    };
    let old = old.unwrap_or(&nothing);
    let select =
        |from: &Catalog, other: &Catalog, wanted: fn(&FieldInfo, Option<&FieldInfo>) -> bool| {
            let chosen = fields(from).filter(|(collection, name, info)| {
                wanted(
                    info,
                    other
                        .fields
                        .get(*collection)
                        .and_then(|fields| fields.get(*name)),
                )
            });
            chosen
                .map(|(collection, name, _)| format!("{collection}.{name}"))
                .collect()
        };
    Revision {
        version: new.version.clone(),
        as_of: new.as_of,
        changes: changes(old, new, Coverage::Whole),
        fields_added: select(new, old, |_, other| other.is_none()),
        fields_removed: select(old, new, |_, other| other.is_none()),
        fields_retyped: select(new, old, |info, other| {
            other.is_some_and(|other| other != info)
        }),
    }
}
