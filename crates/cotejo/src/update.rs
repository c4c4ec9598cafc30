//! Replaces sources with fresh copies, and keeps the old one whenever the new one cannot be trusted.

use std::collections::BTreeSet;
use std::path::Path;

use cotejo_model::{Change, Code, Date, Diagnostic, Source, stated};
use cotejo_reconcile::{Compiled, Coverage, SourcePage, changes};
use serde::Serialize;

use crate::edit::Editor;
use crate::files::Root;
use crate::project::{Project, SOURCES, path_of};

/// What happened to one source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// Its tables are the same, so its file was left alone.
    Unchanged,
    /// Its file was replaced.
    Updated,
    /// The new copy was refused, and the old one kept.
    Kept,
}

/// What came of an update.
#[derive(Debug)]
pub struct Updated {
    /// Each source that has a `url`, by its path.
    pub sources: Vec<(String, Fate)>,
    /// How the catalog will change at the next build.
    pub changes: Vec<Change>,
    /// Why sources were kept, and any error that the new pages bring.
    pub diagnostics: Vec<Diagnostic>,
}

/// Fetches each source that has a `url`, or only those in `only`. `as_of` dates pages whose figures changed.
pub fn update(
    folder: &Path,
    only: &[String],
    as_of: Option<Date>,
    fetch: &dyn Fn(&str) -> Result<Vec<u8>, String>,
) -> Result<Updated, Diagnostic> {
    let _lock = Root::open(folder)?.lock()?;
    let project = Project::open(folder)?;
    let is_named =
        |source: &Source, name: &String| *name == source.path || *name == path_of(source);
    if let Some(unknown) = only.iter().find(|name| {
        !project
            .sources
            .iter()
            .any(|source| is_named(source, name) && source.url.is_some())
    }) {
        return Err(Diagnostic::error(
            Code::Usage,
            format!("`{unknown}` is not a source with a `url` in {SOURCES}"),
        ));
    }
    let mut pages = project.pages()?;
    let before = project.compile_pages(&project.rules, pages.clone())?;
    let (mut sources, mut diagnostics) = (Vec::new(), Vec::new());
    let mut list = Editor::open(&project.root, SOURCES)?;
    for (index, source) in project
        .sources
        .iter()
        .enumerate()
        .filter(|(_, source)| only.is_empty() || only.iter().any(|name| is_named(source, name)))
    {
        let (Some(url), path) = (&source.url, path_of(source)) else {
            continue;
        };
        let download = fetch(url).map_err(|why| {
            Diagnostic::error(Code::Download, format!("the download failed: {why}"))
        });
        let fate = match download
            .and_then(|bytes| Ok((vet(&project, &pages[index], &before, &bytes, as_of)?, bytes)))
        {
            Ok((None, _)) => Fate::Unchanged,
            Ok((Some(page), bytes)) => {
                let date = page
                    .source
                    .as_of
                    .filter(|_| page.source.as_of != source.as_of);
                date.map(|date| list.set_entry(&source.path, &[("as_of", date.to_string())]))
                    .transpose()?;
                // The page goes first: an old page under a new date would outrank fresh ones.
                project.root.write(&path, &bytes)?;
                list.save(&project.root)?;
                pages[index] = page;
                Fate::Updated
            }
            Err(refusal) => {
                let place = pages[index].document.find("");
                diagnostics.push(Diagnostic {
                    message: format!("{path} is kept as it was: {}", refusal.message),
                    locations: vec![cotejo_model::Location {
                        excerpt: None,
                        ..place
                    }],
                    ..refusal
                });
                Fate::Kept
            }
        };
        sources.push((path, fate));
    }
    let after = project.compile_pages(&project.rules, pages)?;
    let changes = if before.is_sound() && after.is_sound() {
        changes(
            &before.release.catalog,
            &after.release.catalog,
            Coverage::Whole,
        )
    } else {
        Vec::new()
    };
    diagnostics.extend(after.diagnostics.into_iter().filter(Diagnostic::is_error));
    Ok(Updated {
        sources,
        changes,
        diagnostics,
    })
}

/// The new page with its date, or `None` if nothing that the catalog uses has changed.
fn vet(
    project: &Project,
    old: &SourcePage,
    before: &Compiled,
    bytes: &[u8],
    as_of: Option<Date>,
) -> Result<Option<SourcePage>, Diagnostic> {
    let path = &old.source.path;
    let mut new = SourcePage::parse(old.source.clone(), &old.document.path, bytes)?;
    let others = before
        .pages
        .iter()
        .filter(|page| page.source.path != *path)
        .cloned();
    let after = project.compile_pages(&project.rules, others.chain([new.clone()]).collect())?;
    let (old_figures, new_figures) = (figures(before, path), figures(&after, path));
    let has_no_table = |found: &Diagnostic| {
        found.code == Code::NoTable
            && found
                .locations
                .iter()
                .any(|place| place.path == old.document.path)
    };
    let supplied = |figures: &BTreeSet<[String; 4]>| {
        figures
            .iter()
            .map(|[collection, ..]| project.rules.schema.base_of(collection).to_owned())
            .collect::<BTreeSet<_>>()
    };
    let lost_all_tables =
        new.page.tables.is_empty() && !old.page.tables.is_empty() && new_figures.is_empty();
    if after.diagnostics.iter().any(has_no_table)
        || lost_all_tables
        || !supplied(&old_figures).is_subset(&supplied(&new_figures))
    {
        return Err(Diagnostic::error(
            Code::NoTable,
            "the download lacks the source's tables or quoted words, so it may be an error page",
        )
        .help("check the address; if the page was retranslated, save it and use `cotejo add --replace`"));
    }
    if old_figures == new_figures && tables(before, path) == tables(&after, path) {
        return Ok(None);
    }
    let own_date = new.page.date(&new.document).ok().flatten();
    let old_date = before
        .pages
        .iter()
        .find(|page| page.source.path == *path)
        .and_then(|page| page.source.as_of);
    let is_newer = own_date > old_date && own_date > old.page.date(&old.document).ok().flatten();
    match as_of {
        Some(date) if Some(date) < old_date => {
            return Err(Diagnostic::error(
                Code::NeedsDate,
                format!("{date} is before the source's own date"),
            )
            .help("give a later `--as-of`"));
        }
        Some(_) if old_figures != new_figures => new.source.as_of = as_of,
        _ if is_newer => new.source.as_of = old.source.as_of.and(own_date),
        _ if old_figures != new_figures => {
            return Err(Diagnostic::error(
                Code::NeedsDate,
                "its figures changed, but the page has no newer date",
            )
            .help(format!(
                "say which revision it translates: `cotejo update {path} --as-of YYYY-MM-DD`"
            )));
        }
        // Only labels or notes changed, so the date stays as it was, even if the page now prints another.
        _ => {
            new.source.as_of = if own_date == old_date {
                old.source.as_of
            } else {
                old_date
            }
        }
    }
    Ok(Some(new))
}

/// All that one source says, quoted facts included.
fn figures(compiled: &Compiled, path: &str) -> BTreeSet<[String; 4]> {
    let mut figures = BTreeSet::new();
    for (collection, key, trail) in
        compiled
            .release
            .provenance
            .iter()
            .flat_map(|(collection, trails)| {
                trails
                    .iter()
                    .map(move |(key, trail)| (collection, key, trail))
            })
    {
        for (field, decision) in trail
            .fields
            .iter()
            .filter(|(_, decision)| decision.rule != cotejo_model::Rule::LastRelease)
        {
            for witness in decision
                .sources
                .iter()
                .filter(|witness| witness.source == path)
            {
                let said = if witness.value.is_some() {
                    stated(witness.value.as_ref())
                } else {
                    witness.printed.text.clone()
                };
                figures.insert([collection.clone(), key.clone(), field.clone(), said]);
            }
        }
    }
    figures
}

/// The text of a source's tables and their footnotes.
fn tables<'a>(compiled: &'a Compiled, path: &str) -> Vec<&'a String> {
    let tables = compiled
        .pages
        .iter()
        .filter(|page| page.source.path == path)
        .flat_map(|page| &page.page.tables);
    let texts = tables.flat_map(|table| {
        let cells = || table.rows.iter().flatten();
        let notes = cells()
            .flat_map(|cell| &cell.notes)
            .map(|mark| table.footnotes.get(mark).unwrap_or(mark));
        cells().map(|cell| &cell.text).chain(notes)
    });
    texts.collect()
}
