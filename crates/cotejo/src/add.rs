//! Takes in a new page, and learns what it calls things.

use std::path::Path;

use cotejo_compare::learn::{self, Known, KnownEntity, KnownSlot, Label, Learned};
use cotejo_model::{Code, Date, Diagnostic, Document, Source, Value, limits};
use cotejo_parser::Format;
use cotejo_reconcile::{Compiled, Rules, Shape, Slot, SourcePage, header_names, pasted_tables};

use crate::edit::Editor;
use crate::files::{self, Root};
use crate::project::{Project, SCHEMA, SOURCES, VOCABULARY, path_of};
use crate::sources::read_sources;

/// A page to add, and answers to what cannot be learned from it.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    /// The page.
    pub file: &'a Path,
    /// Its language.
    pub locale: &'a str,
    /// The date of the revision that it translates.
    pub as_of: Option<Date>,
    /// Where `update` can download it from.
    pub url: Option<&'a str>,
    /// Its file name in the project, if not its own.
    pub name: Option<&'a str>,
    /// Whether it may replace a source of the same name.
    pub replace: bool,
    /// Labels, each with its field or `ignore`.
    pub labels: &'a [(String, String)],
    /// Printed names, each with the entity's name.
    pub names: &'a [(String, String)],
}

/// What came of it.
#[derive(Debug)]
pub struct Added {
    /// The page's path in the project, if it was added. If it was not, nothing was written.
    pub path: Option<String>,
    /// What was learned, with the collection of each item.
    pub learned: Vec<(String, Learned)>,
    /// The questions and faults that concern the page.
    pub diagnostics: Vec<Diagnostic>,
}

/// Copies a page into a project, unless a question about it is open.
pub fn add(folder: &Path, request: &Request) -> Result<Added, Diagnostic> {
    let _lock = Root::open(folder)?.lock()?;
    let project = Project::open(folder)?;
    let (root, shown) = (&project.root, files::shown(request.file));
    let bytes = files::read(request.file, &shown, limits::FILE_BYTES)?;
    let (mut sources, source) = enlist(&project, request, &bytes)?;
    let path = path_of(&source);
    let mut page = SourcePage::parse(source, &shown, &bytes)?;
    let is_new = |page: &SourcePage| *page.document.path != path;
    let others: Vec<SourcePage> = project.pages()?.into_iter().filter(is_new).collect();
    let before = project.compile()?;
    let mut teacher = Teacher {
        schema: root.read_text(SCHEMA, limits::CONFIG_BYTES)?,
        vocabulary: Editor::open(root, VOCABULARY)?,
        locale: request.locale,
        learned: Vec::new(),
    };
    teacher.take_answers(&project.rules, &before, request)?;
    let (rules, mut tables) = (teacher.rules()?, page.page.clone());
    if Format::of(&page.source.path)? == Format::Text {
        pasted_tables(
            &rules,
            &page.document,
            &mut tables,
            &|shape, name| {
                shape.canonical(name).is_some()
                    || before.release.catalog.find(&shape.name, name).is_some()
            },
            true,
        );
    }
    let mut questions = Vec::new();
    let known: Vec<Known> = rules
        .shapes
        .iter()
        .map(|shape| knowledge(&rules, shape, &before))
        .collect();
    for (shape, lesson) in rules.shapes.iter().zip(learn::learn(
        &tables.tables,
        &page.document,
        &known,
        &rules.lexicon,
    )) {
        lesson
            .learned
            .into_iter()
            .try_for_each(|item| teacher.record(&rules, &shape.name, item))?;
        questions.extend(lesson.questions);
    }
    let rules = teacher.rules()?;
    read_sources(&sources.document(), &rules)?;
    if page.source.as_of.is_none()
        && page
            .page
            .date(&page.document)
            .is_ok_and(|date| date.is_none())
    {
        let warning = Diagnostic::warning(
            Code::Undated,
            format!(
                "{shown} has no date, so any difference from the newest source will be a conflict"
            ),
        );
        questions
            .push(warning.help("give the date of the revision that it translates with `--as-of`"));
    }
    let own_url = page.source.url.take();
    own_url
        .map(|url| sources.set_entry(&page.source.path, &[("url", url)]))
        .transpose()?;
    let after = project.compile_pages(&rules, others.into_iter().chain([page]).collect())?;
    let is_asked = |found: &Diagnostic| {
        questions.iter().any(|question| {
            question.locations.first() == found.locations.first()
                || (found.code == Code::NoTable && question.is_error())
        })
    };
    let concerning: Vec<Diagnostic> = after
        .diagnostics
        .into_iter()
        .filter(|found| {
            found.locations.iter().any(|place| *place.path == shown) && !is_asked(found)
        })
        .collect();
    let diagnostics: Vec<Diagnostic> = questions.into_iter().chain(concerning).collect();
    // A bad cell is settled by an override, which can only name a page that is already a source.
    if diagnostics
        .iter()
        .any(|found| found.is_error() && !matches!(found.code, Code::Unreadable | Code::Ambiguous))
    {
        return Ok(Added {
            path: None,
            learned: teacher.learned,
            diagnostics,
        });
    }
    // In this order, a kill between two writes leaves a project that still builds.
    teacher.vocabulary.save(root)?;
    root.write(&path, &bytes)?;
    sources.save(root)?;
    Ok(Added {
        path: Some(path),
        learned: teacher.learned,
        diagnostics,
    })
}

/// The page's entry, and `sources.yaml` with it.
fn enlist(
    project: &Project,
    request: &Request,
    bytes: &[u8],
) -> Result<(Editor, Source), Diagnostic> {
    let own_name = request.file.file_name().map(|name| name.to_string_lossy());
    let name = request
        .name
        .or(own_name.as_deref())
        .filter(|name| !name.contains(['/', '\\']) && !name.starts_with('.'));
    let name = name.ok_or_else(|| {
        Diagnostic::error(Code::Usage, "the page needs a plain file name")
            .help("give one with `--as NAME`")
    })?;
    let mut source = Source {
        original: false,
        path: format!("{}/{name}", request.locale),
        locale: request.locale.into(),
        as_of: request.as_of,
        supplies: None,
        url: request.url.map(Into::into),
    };
    let (path, listed) = (
        path_of(&source),
        project
            .sources
            .iter()
            .find(|listed| listed.path == source.path),
    );
    let differs = project.root.has(&path) && project.root.read(&path, limits::FILE_BYTES)? != bytes;
    let is_redated = listed.is_some_and(|listed| {
        listed
            .as_of
            .zip(request.as_of)
            .is_some_and(|(old, new)| old != new)
    });
    if (differs || is_redated) && !request.replace {
        return Err(
            Diagnostic::error(Code::Exists, format!("{path} already exists"))
                .help("keep both with `--as NAME`, or overwrite it with `--replace`"),
        );
    }
    if differs && request.as_of.is_none() && listed.is_some_and(|listed| listed.as_of.is_some()) {
        return Err(Diagnostic::error(
            Code::Usage,
            format!("the date of {path} is that of the old page"),
        )
        .help("give the new one with `--as-of`"));
    }
    let mut sources = Editor::open(&project.root, SOURCES)?;
    let date = request.as_of.map(|date| ("as_of", date.to_string()));
    sources.set_entry(
        &source.path,
        &[("locale", source.locale.clone())]
            .into_iter()
            .chain(date)
            .collect::<Vec<_>>(),
    )?;
    if let Some(listed) = listed {
        (source.as_of, source.supplies) = (source.as_of.or(listed.as_of), listed.supplies.clone());
    }
    Ok((sources, source))
}

/// Writes what is learned into the vocabulary.
struct Teacher<'a> {
    schema: Document,
    vocabulary: Editor,
    locale: &'a str,
    learned: Vec<(String, Learned)>,
}

impl Teacher<'_> {
    fn rules(&self) -> Result<Rules, Diagnostic> {
        Rules::read(&self.schema, &self.vocabulary.document())
    }

    fn record(&mut self, rules: &Rules, collection: &str, item: Learned) -> Result<(), Diagnostic> {
        let base = rules.schema.base_of(collection);
        match &item {
            Learned::Label { label, field } => self.vocabulary.append(
                &["collections", collection, "labels", field, self.locale],
                &[label],
            ),
            Learned::NameLabel { label } => self
                .vocabulary
                .append(&["collections", collection, "name_labels"], &[label]),
            Learned::Ignored { label } => self
                .vocabulary
                .append(&["collections", collection, "ignore"], &[label]),
            Learned::Name { printed, name } if printed == name => self
                .vocabulary
                .append(&["collections", base, "names", name], &[]),
            Learned::Name { printed, name } => self
                .vocabulary
                .append(&["collections", base, "names", name], &[printed]),
            Learned::Unit { spelling, unit } => self
                .vocabulary
                .append(&["words", "units", unit], &[spelling]),
            Learned::NotApplicable { words } => self
                .vocabulary
                .append(&["words", "not_applicable"], &[words]),
            Learned::New { .. } => Ok(()),
        }?;
        self.learned.push((collection.into(), item));
        Ok(())
    }

    /// An answer may name its collection, as `limits.custom_headers`; otherwise it is for the first that fits.
    fn take_answers(
        &mut self,
        rules: &Rules,
        compiled: &Compiled,
        request: &Request,
    ) -> Result<(), Diagnostic> {
        for (label, answer) in request.labels {
            let (collection, field) = answer
                .split_once('.')
                .map_or((None, answer.as_str()), |(collection, field)| {
                    (Some(collection), field)
                });
            let fits = |shape: &&Shape| {
                collection.is_none_or(|name| name == shape.name)
                    && (matches!(field, "ignore" | "name") || shape.slot_named(field).is_some())
            };
            let shape = rules.shapes.iter().find(fits).ok_or_else(|| {
                Diagnostic::error(
                    Code::Usage,
                    format!("`{answer}` is not a field of this project, `name` or `ignore`"),
                )
            })?;
            let (label, field) = (label.clone(), field.to_owned());
            let item = match field.as_str() {
                "ignore" => Learned::Ignored { label },
                "name" if shape.slot_named("name").is_none() => Learned::NameLabel { label },
                _ => Learned::Label { label, field },
            };
            self.record(rules, &shape.name, item)?;
        }
        for (printed, answer) in request.names {
            let known = rules.shapes.iter().find_map(|shape| {
                Some((
                    &shape.name,
                    compiled
                        .release
                        .catalog
                        .find(&shape.name, answer)?
                        .1
                        .name
                        .clone(),
                ))
            });
            let new = || {
                rules
                    .shapes
                    .iter()
                    .find(|shape| shape.name == *answer)
                    .map(|shape| (&shape.name, printed.clone()))
            };
            let (collection, name) = known.or_else(new).ok_or_else(|| {
                Diagnostic::error(
                    Code::Usage,
                    format!("`{answer}` is neither an entity nor a collection of this project"),
                )
            })?;
            self.record(
                rules,
                collection,
                Learned::Name {
                    printed: printed.clone(),
                    name,
                },
            )?;
        }
        Ok(())
    }
}

/// All that the catalog and its sources know of one collection.
fn knowledge<'a>(rules: &'a Rules, shape: &'a Shape, compiled: &Compiled) -> Known<'a> {
    let fields = &shape.collection.fields;
    let compounds = || (0..shape.collection.compounds.len()).map(Slot::Compound);
    let mut slots: Vec<Slot> = compounds()
        .chain((0..fields.len()).map(Slot::Field))
        .collect();
    // In the order of the rows; a field that a compound feeds may also have a row of its own.
    slots.sort_by_key(|&slot| shape.fields_of(slot).first().copied());
    let (records, trails) = (
        &compiled.release.catalog.collections[&shape.name],
        &compiled.release.provenance[&shape.name],
    );
    let mut listed: Vec<_> = records.iter().zip(trails.values()).collect();
    listed.sort_by_cached_key(|((key, _), _)| {
        compiled
            .locations(&shape.name, key, None)
            .first()
            .map(|place| (place.path.clone(), place.line, place.column))
    });
    let entities = listed.iter().map(|((_, record), trail)| {
        let values = slots.iter().map(|&slot| {
            let names: Vec<&String> = shape
                .fields_of(slot)
                .into_iter()
                .filter_map(|index| Some(fields.get_index(index)?.0))
                .collect();
            let said_by = |source: &String, field: &String| {
                trail
                    .fields
                    .get(field)?
                    .sources
                    .iter()
                    .find(|witness| witness.source == *source)?
                    .value
                    .clone()
            };
            let of_sources = trail.names.keys().map(|source| {
                names
                    .iter()
                    .map(|field| said_by(source, field))
                    .collect::<Option<Vec<Value>>>()
            });
            of_sources
                .chain([names
                    .iter()
                    .map(|field| record.values.get(*field).cloned())
                    .collect()])
                .flatten()
                .collect()
        });
        KnownEntity {
            name: record.name.clone(),
            values: values.collect(),
        }
    });
    let by_identity: std::collections::HashMap<String, usize> = listed
        .iter()
        .enumerate()
        .map(|(index, ((_, record), _))| (shape.identity(&record.name), index))
        .collect();
    let unit_of = |slot| {
        shape
            .fields_of(slot)
            .last()
            .and_then(|&index| fields[index].unit.clone())
    };
    Known {
        collection: &shape.name,
        slots: slots
            .iter()
            .map(|&slot| KnownSlot {
                name: shape.name_of(slot).into(),
                unit: unit_of(slot),
            })
            .collect(),
        entities: entities.collect(),
        is_single: shape.collection.single.is_some(),
        label: Box::new(move |text| match shape.slot(text) {
            Some(Slot::Name) => Label::Name,
            Some(Slot::Ignored) => Label::Ignored,
            slot => slots
                .iter()
                .position(|own| Some(*own) == slot)
                .map_or(Label::Unknown, Label::Slot),
        }),
        names: Box::new(|header| header_names(shape, header, &rules.lexicon)),
        entity: Box::new(move |name| by_identity.get(&shape.identity(name)).copied()),
        is_declared: Box::new(|name| shape.canonical(name).is_some()),
    }
}
