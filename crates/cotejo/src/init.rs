//! Starts a project: the built-in one, or a draft from translated pages. It never overwrites.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::path::Path;

use cotejo_compare::draft::Draft;
use cotejo_model::text::clip;
use cotejo_model::yaml::scalar;
use cotejo_model::{Code, Diagnostic, Document, Source, limits};
use cotejo_parser::Lexicon;
use cotejo_reconcile::{Compiled, Inputs, Rules, SourcePage};

use crate::embedded;
use crate::files::{self, Root};
use crate::project::{CURATED, SCHEMA, SOURCES, VOCABULARY, path_of};
use crate::translations::Translations;

/// What `init` wrote.
#[derive(Debug, Default)]
pub struct Started {
    /// The files, by their path in the project. It is empty if nothing could be drafted.
    pub files: Vec<String>,
    /// The drafted collections, each with its number of entities.
    pub collections: Vec<(String, usize)>,
    /// How many things are marked TODO.
    pub todos: usize,
    /// Pages that could not be read, or why there is no draft.
    pub diagnostics: Vec<Diagnostic>,
}

/// Writes out the Azure PTU project.
pub fn built_in(folder: &Path) -> Result<Started, Diagnostic> {
    let files = embedded::project()
        .into_iter()
        .map(|(path, text)| (format!("docs-src/{path}"), text.into()));
    Ok(Started {
        files: write(folder, files.collect())?,
        ..Started::default()
    })
}

/// Drafts a project from pages.
pub fn draft(folder: &Path, translations: &Translations) -> Result<Started, Diagnostic> {
    let (lexicon, mut draft, mut started) =
        (Lexicon::built_in(), Draft::default(), Started::default());
    let mut pages: BTreeMap<String, (SourcePage, Vec<u8>)> = BTreeMap::new();
    for copies in &translations.pages {
        let (mut sides, problems) = translations.read(copies);
        started
            .diagnostics
            .extend(problems.into_iter().map(|problem| Diagnostic {
                severity: cotejo_model::Severity::Warning,
                ..problem
            }));
        // English labels make the best names for fields.
        sides.sort_by_key(|side| {
            !side
                .document
                .locale
                .as_ref()
                .is_some_and(|locale| locale.starts_with("en"))
        });
        for side in sides.iter_mut().filter(|side| !side.page.tables.is_empty()) {
            let (original, locale) = (
                side.document.path.clone(),
                side.document
                    .locale
                    .as_deref()
                    .unwrap_or_default()
                    .to_owned(),
            );
            let (stem, extension) = original
                .rsplit('/')
                .next()
                .and_then(|name| name.rsplit_once('.'))
                .unwrap_or_default();
            let name = if translations.pages.len() == 1 {
                stem
            } else {
                &copies.name
            };
            let source = Source {
                path: format!("{locale}/{name}.{extension}"),
                locale,
                ..Source::default()
            };
            let (path, bytes) = (
                path_of(&source),
                files::read(Path::new(&*original), &original, limits::FILE_BYTES)?,
            );
            side.document.path = path.as_str().into();
            pages.insert(
                path.clone(),
                (SourcePage::parse(source, &path, &bytes)?, bytes),
            );
        }
        draft.add_page(&copies.name, &sides, &lexicon);
    }
    let name = std::path::absolute(folder).ok().and_then(|path| {
        Some(cotejo_model::text::snake(path.file_name()?.to_str()?).replace('_', "-"))
    });
    let schema = |draft: &Draft| {
        draft.schema(
            name.as_deref()
                .filter(|name| !name.is_empty())
                .unwrap_or("catalog"),
            &translations.locales,
        )
    };
    // A collection whose tables cannot be read by its own draft is left out, until what remains builds.
    let (compiled, overrides) = loop {
        if draft.collections.is_empty() {
            let reasons = draft
                .left_out
                .iter()
                .take(5)
                .map(|why| format!("; {why}"))
                .collect::<String>();
            started.diagnostics.push(
                Diagnostic::error(
                    Code::NoTable,
                    format!("no table of figures could be drafted{reasons}"),
                )
                .help("`cotejo extract` shows the tables that the pages have"),
            );
            return Ok(started);
        }
        let rules = Rules::read(
            &Document::new(SCHEMA, schema(&draft)),
            &Document::new(VOCABULARY, draft.vocabulary()),
        )?;
        let compiled = cotejo_reconcile::compile(
            Inputs {
                rules: &rules,
                curation: None,
                last_release: None,
            },
            sources(&draft, &pages),
        )?;
        let (overrides, faults) = mark_cells(&compiled);
        if faults.is_empty() {
            break (compiled, overrides);
        }
        leave_out(&mut draft, &faults, &pages);
    };
    started.collections = compiled
        .release
        .catalog
        .collections
        .iter()
        .map(|(name, records)| (name.clone(), records.len()))
        .collect();
    started.todos = draft.untyped() + draft.left_out.len() + overrides.len();
    let (mut files, mut list) = (
        Vec::new(),
        String::from(
            "# The pages to read. Where two differ the newer wins, so give each the `as_of` date of the revision that it translates.\n",
        ),
    );
    for SourcePage { source, .. } in sources(&draft, &pages) {
        let supplies = source.supplies.as_deref().unwrap_or_default().join(", ");
        _ = writeln!(
            list,
            "\n- path: {}\n  locale: {}\n  supplies: [{supplies}]",
            scalar(&source.path),
            source.locale
        );
        files.extend(
            pages
                .remove(&path_of(&source))
                .map(|(_, bytes)| (path_of(&source), bytes)),
        );
    }
    let curated = format!(
        "# Cells that could not be read or reconciled. Each is left not stated until you give its value.\n\noverrides:{}",
        overrides.concat()
    );
    files.extend((!overrides.is_empty()).then(|| (CURATED.into(), curated.into())));
    files.extend(
        [
            (SOURCES, list),
            (VOCABULARY, draft.vocabulary()),
            (SCHEMA, schema(&draft)),
        ]
        .map(|(path, text)| (path.into(), text.into())),
    );
    Ok(Started {
        files: write(folder, files)?,
        ..started
    })
}

/// The pages that supply a drafted collection.
fn sources(draft: &Draft, pages: &BTreeMap<String, (SourcePage, Vec<u8>)>) -> Vec<SourcePage> {
    let mut supplies: BTreeMap<&String, Vec<String>> = BTreeMap::new();
    for (collection, (path, _)) in draft.collections.iter().flat_map(|collection| {
        collection
            .tables
            .iter()
            .map(move |table| (collection, table))
    }) {
        let names = supplies.entry(path).or_default();
        names.extend((!names.contains(&collection.name)).then(|| collection.name.clone()));
    }
    let pages = supplies
        .into_iter()
        .filter_map(|(path, names)| Some((pages.get(path)?.0.clone(), names)));
    pages
        .map(|(mut page, names)| {
            page.source.supplies = Some(names);
            page
        })
        .collect()
}

/// An override for each value that has an error, and the errors that are not about a value.
fn mark_cells(compiled: &Compiled) -> (Vec<String>, Vec<&Diagnostic>) {
    let errors = || compiled.diagnostics.iter().filter(|found| found.is_error());
    let is_about_value = |found: &&Diagnostic| {
        matches!(
            found.code,
            Code::Conflict | Code::Unreadable | Code::Ambiguous | Code::RaggedRow
        )
    };
    let by_place: HashMap<_, &Diagnostic> = errors()
        .filter(is_about_value)
        .filter_map(|found| Some((found.locations.first()?, found)))
        .collect();
    let (mut overrides, mut settled) = (Vec::new(), std::collections::HashSet::new());
    for (collection, trails) in compiled
        .release
        .provenance
        .iter()
        .filter(|_| !by_place.is_empty())
    {
        for (key, field) in trails
            .iter()
            .flat_map(|(key, trail)| trail.fields.keys().map(move |field| (key, field)))
        {
            let places = compiled.locations(collection, key, Some(field));
            let faults: Vec<_> = places
                .iter()
                .filter_map(|place| by_place.get_key_value(place))
                .filter(|(place, _)| !place.text.is_empty())
                .collect();
            settled.extend(faults.iter().map(|(place, _)| **place));
            overrides.extend(faults.first().map(|(place, error)| {
                let name = &compiled.release.catalog.collections[collection][key].name;
                let (source, reason) = (
                    place.path.trim_start_matches("docs-src/"),
                    clip(&error.message, 300),
                );
                let [name, source, quote, reason] =
                    [name, source, &place.text, &format!("TODO: {reason}")].map(scalar);
                format!(
                    "
  - collection: {collection}
    entities: [{name}]
    field: {field}
    value: not stated
    source: {source}
    quote: {quote}
    reason: {reason}
"
                )
            }));
        }
    }
    (
        overrides,
        errors()
            .filter(|found| {
                found
                    .locations
                    .first()
                    .is_none_or(|place| !settled.contains(place))
            })
            .collect(),
    )
}

/// Drops the collection at fault for each error: the one that it names, or whose table it is in, or else one of its page.
fn leave_out(
    draft: &mut Draft,
    faults: &[&Diagnostic],
    pages: &BTreeMap<String, (SourcePage, Vec<u8>)>,
) {
    let mut guilty = BTreeMap::new();
    for (fault, place) in faults
        .iter()
        .filter_map(|fault| Some((fault, fault.locations.first()?)))
    {
        let line = |offset: usize| {
            pages
                .get(&*place.path)
                .map_or(0, |(page, _)| page.document.position(offset).0)
        };
        let rank = |collection: &cotejo_compare::draft::Collection| {
            let own = collection
                .tables
                .iter()
                .filter(|(path, _)| **path == *place.path);
            let distance = own
                .map(|(_, span)| {
                    line(span.start).saturating_sub(place.line)
                        + place.line.saturating_sub(line(span.end))
                })
                .min()?;
            Some((
                !fault.message.contains(&format!("`{}`", collection.name)),
                distance,
            ))
        };
        let nearest = draft
            .collections
            .iter()
            .enumerate()
            .filter_map(|(index, collection)| Some((rank(collection)?, index)))
            .min();
        guilty
            .entry(nearest.map_or(0, |(_, index)| index))
            .or_insert(format!("{}:{}: {}", place.path, place.line, fault.message));
    }
    // Each round drops at least one, so the search ends.
    guilty.extend(guilty.is_empty().then(|| {
        (
            0,
            faults
                .first()
                .map(|fault| fault.message.clone())
                .unwrap_or_default(),
        )
    }));
    for (index, why) in guilty.into_iter().rev() {
        draft.collections.remove(index);
        draft.left_out.push(why);
    }
}

fn write(folder: &Path, files: Vec<(String, Vec<u8>)>) -> Result<Vec<String>, Diagnostic> {
    std::fs::create_dir_all(folder)
        .map_err(|error| files::failure("create", &files::shown(folder), &error))?;
    let root = Root::open(folder)?;
    let _lock = root.lock()?;
    // A page may already be where it belongs; anything else in the way is the user's.
    let is_in_the_way = |(path, bytes): &&(String, Vec<u8>)| {
        root.has(path)
            && (path == SCHEMA || root.read(path, limits::FILE_BYTES).as_ref() != Ok(bytes))
    };
    if let Some((path, _)) = files.iter().rfind(is_in_the_way) {
        return Err(Diagnostic::error(
            Code::Exists,
            format!("{path} already exists, and `init` never overwrites"),
        )
        .help("name another folder with `-C DIR`"));
    }
    files
        .into_iter()
        .map(|(path, bytes)| root.write(&path, &bytes).map(|()| path))
        .collect()
}
