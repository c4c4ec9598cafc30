//! Applies `curated.yaml`, and says when an entry of it has expired.

use std::cell::Cell;
use std::collections::HashMap;

use cotejo_model::text::{quote, suggest};
use cotejo_model::{
    Code, Curated, Decision, Diagnostic, Document, Location, Record, Removal, Rule, Span, Stance,
    Statement, Status, Trail, Value, Witness, stated, yaml,
};
use cotejo_parser::Lexicon;
use indexmap::IndexMap;

use crate::decide::{Entity, Place};
use crate::quote::Quote;
use crate::read::{Observation, Said, read_field};
use crate::{Rules, Shape, SourcePage};

/// `curated.yaml` and its text.
#[derive(Debug)]
pub struct Curation {
    document: Document,
    entries: Curated,
}

/// An override or fact whose names and value have been checked.
pub(crate) struct Checked<'a> {
    pub statement: &'a Statement,
    pub value: Option<Value>,
    field: usize,
    /// The index of its source.
    source: usize,
    place: Location,
    lexicon: &'a Lexicon,
}

/// An override for one entity, and whether a cell has asked for it.
struct Override<'a> {
    checked: Checked<'a>,
    entity: &'a str,
    used: Cell<bool>,
}

/// Curation bound to the pages of one compilation.
#[derive(Default)]
pub(crate) struct Curator<'a> {
    pages: &'a [SourcePage],
    /// By collection, identity, field and source.
    overrides: IndexMap<(String, String, usize, usize), Override<'a>>,
    facts: Vec<(Checked<'a>, Span)>,
    removals: Vec<(&'a Removal, Location)>,
}

impl Curation {
    /// Reads `curated.yaml`.
    pub fn read(document: Document) -> Result<Self, Diagnostic> {
        Ok(Self {
            entries: yaml::read(&document)?,
            document,
        })
    }

    /// Checks an entry's names and value. A mistake here is one of configuration.
    fn check<'a>(
        &self,
        section: &str,
        statement: &'a Statement,
        rules: &'a Rules,
        pages: &[SourcePage],
    ) -> Result<Checked<'a>, Diagnostic> {
        let shape = self.shape(rules, section, &statement.collection)?;
        let fields = &shape.collection.fields;
        let (field, _, declared) = fields
            .get_full(&statement.field)
            .ok_or_else(|| self.unknown(section, &statement.field, "field", fields.keys()))?;
        let source = self.source(pages, section, &statement.source)?;
        let place = self.document.find_after(section, &statement.quote);
        let refuse = |problem: String| {
            Diagnostic::error(Code::Config, format!("{}: {problem}", self.document.path))
                .at(place.clone())
        };
        if statement.entities.is_empty()
            || statement.quote.trim().is_empty()
            || statement.reason.trim().is_empty()
        {
            return Err(refuse(
                "an entry needs its `entities`, a `quote` and a `reason`".into(),
            ));
        }
        let value = match read_field(declared, &statement.value, &rules.lexicon) {
            _ if statement.value == stated(None) => None,
            Said::OneOf(mut candidates) if candidates.len() == 1 => {
                candidates.pop().map(|only| only.value)
            }
            _ => {
                let problem = format!(
                    "{} is not one sure {} for `{}`",
                    quote(&statement.value),
                    declared.kind.name(),
                    statement.field
                );
                return Err(refuse(problem).help(
                    "write it within the field's range and with no grouping, or as `not applicable` or `not stated`",
                ));
            }
        };
        Ok(Checked {
            lexicon: &rules.lexicon,
            statement,
            value,
            field,
            source,
            place,
        })
    }

    fn shape<'a>(
        &self,
        rules: &'a Rules,
        section: &str,
        name: &str,
    ) -> Result<&'a Shape, Diagnostic> {
        rules.shape(name).ok_or_else(|| {
            self.unknown(section, name, "collection", rules.schema.collections.keys())
        })
    }

    fn source(&self, pages: &[SourcePage], section: &str, path: &str) -> Result<usize, Diagnostic> {
        let paths = || pages.iter().map(|page| &page.source.path);
        paths()
            .position(|known| known == path)
            .ok_or_else(|| self.unknown(section, path, "source", paths()))
    }

    fn unknown<'a>(
        &self,
        section: &str,
        name: &str,
        noun: &str,
        known: impl Iterator<Item = &'a String>,
    ) -> Diagnostic {
        Diagnostic::error(
            Code::Config,
            format!(
                "{}: `{name}` is not a {noun} of this project",
                self.document.path
            ),
        )
        .at(self.document.find_after(section, name))
        .help(suggest(
            name,
            known.map(String::as_str),
            "correct the entry, or delete it",
        ))
    }
}

impl Checked<'_> {
    pub fn redundant(&self, why: &str) -> Diagnostic {
        Diagnostic::warning(
            Code::CuratedRedundant,
            format!(
                "the override of {} is redundant: {why}",
                self.statement.field
            ),
        )
        .at(self.place.clone())
        .help("delete it from curated.yaml")
    }
}

fn expired(place: &Location, source: &SourcePage, problem: &str) -> Diagnostic {
    Diagnostic::error(
        Code::CuratedExpired,
        format!("{} {problem}", source.source.path),
    )
    .at(place.clone())
    .help("read the source again, then update this entry of curated.yaml or delete it")
}

impl<'a> Curator<'a> {
    pub fn new(
        curation: &'a Curation,
        rules: &'a Rules,
        pages: &'a [SourcePage],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let mut curator = Self {
            pages,
            ..Self::default()
        };
        let mut find_quote = |source: usize, words: &str, place: &Location| {
            let page = &pages[source];
            let found = Quote {
                words,
                lexicon: &rules.lexicon,
            }
            .on(&page.page);
            diagnostics.extend(
                found
                    .is_none()
                    .then(|| expired(place, page, &format!("no longer prints {}", quote(words)))),
            );
            found
        };
        for statement in &curation.entries.overrides {
            for entity in &statement.entities {
                let checked = curation.check("overrides:", statement, rules, pages)?;
                let identity = curation
                    .shape(rules, "overrides:", &statement.collection)?
                    .identity(entity);
                let (key, place) = (
                    (
                        statement.collection.clone(),
                        identity,
                        checked.field,
                        checked.source,
                    ),
                    checked.place.clone(),
                );
                if curator
                    .overrides
                    .insert(
                        key,
                        Override {
                            checked,
                            entity,
                            used: false.into(),
                        },
                    )
                    .is_some()
                {
                    return Err(Diagnostic::error(
                        Code::Config,
                        format!("{entity} {} has two overrides of one cell", statement.field),
                    )
                    .at(place));
                }
            }
        }
        for statement in &curation.entries.facts {
            let checked = curation.check("facts:", statement, rules, pages)?;
            curator.facts.extend(
                find_quote(checked.source, &statement.quote, &checked.place)
                    .map(|span| (checked, span)),
            );
        }
        for removal in &curation.entries.removals {
            curation.shape(rules, "removals:", &removal.collection)?;
            let place = curation.document.find_after(
                "removals:",
                removal.entities.first().map_or("", String::as_str),
            );
            match (&removal.source, &removal.quote) {
                (Some(path), Some(words)) => {
                    _ = find_quote(curation.source(pages, "removals:", path)?, words, &place)
                }
                (None, None) => {}
                _ => {
                    return Err(Diagnostic::error(
                        Code::Config,
                        "a removal needs both `source` and `quote`, or neither",
                    )
                    .at(place));
                }
            }
            curator.removals.push((removal, place));
        }
        Ok(curator)
    }

    /// The override of a cell. Its quote must be in that very cell or in prose, so that it expires with the cell.
    pub fn override_for(
        &self,
        shape: &Shape,
        identity: &str,
        field: usize,
        source: usize,
        cell: &Observation,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<&Checked<'a>> {
        if self.overrides.is_empty() {
            return None;
        }
        let Override {
            checked,
            entity,
            used,
        } = self
            .overrides
            .get(&(shape.name.clone(), identity.into(), field, source))?;
        used.set(true);
        let (page, words) = (&self.pages[source], &checked.statement.quote);
        // A bare figure in prose would match by chance long after the cell had changed.
        let is_quotable = words.contains(char::is_alphabetic) || cell.printed.is_empty();
        let quoted = Quote {
            words,
            lexicon: checked.lexicon,
        };
        if !(quoted.is_in(&cell.printed) || (is_quotable && quoted.in_prose(&page.page).is_some()))
        {
            let problem = format!(
                "prints {} for {entity} {}, not {}",
                quote(&cell.printed),
                checked.statement.field,
                quote(words)
            );
            diagnostics.push(
                expired(&checked.place, page, &problem)
                    .at(page.document.locate(cell.span, &cell.printed)),
            );
        }
        Some(checked)
    }

    /// Applies the facts and removals of one collection.
    pub fn apply(
        &self,
        shape: &Shape,
        entities: &mut IndexMap<String, Entity>,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let unused = self
            .overrides
            .values()
            .filter(|one| one.checked.statement.collection == shape.name && !one.used.get());
        diagnostics.extend(unused.map(
            |Override {
                 checked, entity, ..
             }| {
                expired(
                    &checked.place,
                    &self.pages[checked.source],
                    &format!("has no cell for {entity} {}", checked.statement.field),
                )
            },
        ));
        for (fact, span) in self
            .facts
            .iter()
            .filter(|(fact, _)| fact.statement.collection == shape.name)
        {
            for name in &fact.statement.entities {
                let (identity, as_of) =
                    (shape.identity(name), self.pages[fact.source].source.as_of);
                if let Some(only) = shape
                    .collection
                    .single
                    .as_ref()
                    .filter(|only| shape.identity(only) == identity)
                {
                    let record = Record {
                        name: only.clone(),
                        status: Status::Listed,
                        as_of,
                        aliases: Vec::new(),
                        values: IndexMap::new(),
                    };
                    entities.entry(identity.clone()).or_insert(Entity {
                        record,
                        trail: Trail::default(),
                        places: Vec::new(),
                    });
                }
                match entities.get_mut(&identity) {
                    Some(entity) => diagnostics.extend(self.state(shape, fact, *span, entity)),
                    None => diagnostics.push(
                        Diagnostic::error(
                            Code::CuratedExpired,
                            format!("no source lists {}, so it can have no fact", quote(name)),
                        )
                        .at(fact.place.clone())
                        .help(suggest(
                            name,
                            entities.values().map(|entity| entity.record.name.as_str()),
                            "take it out of this entry",
                        )),
                    ),
                }
            }
        }
        let removals = self
            .removals
            .iter()
            .filter(|(removal, _)| removal.collection == shape.name);
        for (name, place) in removals
            .flat_map(|(removal, place)| removal.entities.iter().map(move |name| (name, place)))
        {
            let is_announced = self
                .removals
                .iter()
                .any(|(removal, other)| other == place && removal.quote.is_some());
            diagnostics.extend(match entities.shift_remove(&shape.identity(name)) {
                Some(entity) if entity.record.status == Status::Listed && !is_announced => {
                    let listed = entity
                        .places
                        .first()
                        .map(|at| self.pages[at.source].document.locate(at.span, &at.text));
                    let refusal = Diagnostic::error(
                        Code::CuratedExpired,
                        format!("{name} is removed, but the newest sources list it"),
                    );
                    Some(
                        refusal
                            .at(place.clone())
                            .at_all(listed)
                            .help("delete the removal, or quote a source that announces it"),
                    )
                }
                Some(_) => None,
                None => {
                    let warning = Diagnostic::warning(
                        Code::CuratedRedundant,
                        format!("the removal of {name} is redundant: no source or release has it"),
                    );
                    Some(warning.at(place.clone()).help(suggest(
                        name,
                        entities.values().map(|entity| entity.record.name.as_str()),
                        "delete it from curated.yaml",
                    )))
                }
            });
        }
    }

    /// Gives an entity a fact, unless a table says otherwise.
    fn state(
        &self,
        shape: &Shape,
        fact: &Checked,
        span: Span,
        entity: &mut Entity,
    ) -> Option<Diagnostic> {
        let (
            page,
            Statement {
                field,
                quote: words,
                reason,
                ..
            },
        ) = (&self.pages[fact.source], fact.statement);
        let witness = Witness {
            source: page.source.path.clone(),
            stance: Stance::Agrees,
            printed: words.clone(),
            value: fact.value.clone(),
            repaired: false,
            notes: Vec::new(),
        };
        let fresh = Decision {
            rule: Rule::Fact,
            reason: Some(reason.clone()),
            sources: Vec::new(),
        };
        let decision = entity
            .trail
            .fields
            .entry(field.clone())
            .or_insert(fresh.clone());
        let place = Place {
            source: fact.source,
            field: Some(fact.field),
            span,
            text: words.clone(),
        };
        match entity
            .record
            .values
            .get(field)
            .filter(|_| decision.rule != Rule::LastRelease)
        {
            Some(value) if Some(value) != fact.value.as_ref() => {
                let cells = entity
                    .places
                    .iter()
                    .filter(|place| place.field == Some(fact.field));
                let message = format!(
                    "{} {field} is {value} in the sources, but {} in a curated fact",
                    entity.record.name,
                    stated(fact.value.as_ref())
                );
                let places =
                    cells.map(|at| self.pages[at.source].document.locate(at.span, &at.text));
                return Some(
                    Diagnostic::error(Code::Conflict, message)
                        .at(fact.place.clone())
                        .at_all(places)
                        .help("delete the fact, or make it an override"),
                );
            }
            Some(_) => {
                decision.rule = if decision.rule == Rule::OnlySource {
                    Rule::Unanimous
                } else {
                    decision.rule
                };
                decision.sources.push(witness);
                entity.places.push(place);
            }
            None => {
                let others = if decision.rule == Rule::LastRelease {
                    Vec::new()
                } else {
                    std::mem::take(&mut decision.sources)
                };
                *decision = Decision {
                    sources: [witness].into_iter().chain(others).collect(),
                    ..fresh
                };
                entity
                    .record
                    .values
                    .extend(fact.value.clone().map(|value| (field.clone(), value)));
                entity.places.insert(0, place);
            }
        }
        let order: HashMap<&String, usize> = shape.collection.fields.keys().zip(0..).collect();
        entity
            .record
            .values
            .sort_by_key(|field, _| order.get(field).copied());
        entity
            .trail
            .fields
            .sort_by_key(|field, _| order.get(field).copied());
        None
    }
}
