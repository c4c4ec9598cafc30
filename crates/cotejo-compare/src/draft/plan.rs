//! One attempt at a draft: its collections, and the tables that it leaves out.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::num::NonZeroUsize;

use cotejo_model::Location;
use cotejo_model::text::{fold, quote};
use cotejo_parser::{Flaw, FlawKind, Table};
use cotejo_reconcile::SourcePage;
use indexmap::IndexMap;

use super::Translated;
use super::collection::{Drafted, Unfit};
use super::group::{Group, group};
use super::layout::{Layout, Obstacle, has_figures};
use super::naming::{Namer, shared_start};
use super::remark::Remark;
use super::sheet::{Sheet, TableId, one_line};
use super::synonyms::distinct;

/// What every attempt starts from.
pub(super) struct Material<'a> {
    pub name: &'a str,
    pub locales: &'a [String],
    pub pages: &'a [Translated],
    /// The copies of all pages.
    pub sources: Vec<&'a SourcePage>,
    pub sheets: Vec<Sheet<'a>>,
    /// The base that each page shows.
    pub bases: Vec<Option<u32>>,
    pub nouns: IndexMap<String, Vec<String>>,
}

/// What earlier attempts have shown.
#[derive(Default)]
pub(super) struct Amendments {
    /// The tables to leave out.
    pub left_out: BTreeMap<TableId, Cause>,
    /// The texts in and around a table to ignore.
    pub ignored: HashMap<TableId, Vec<Ignored>>,
}

/// Why a table is left out.
#[derive(Clone)]
pub(super) struct Cause {
    /// It reads on from "since".
    pub why: String,
    /// Where it shows, if not at the table's start.
    pub place: Option<Location>,
}

pub(super) struct Ignored {
    pub text: String,
    pub remark: Remark,
}

pub(super) struct Plan<'a> {
    pub material: &'a Material<'a>,
    pub collections: Vec<Drafted>,
    pub dismissed: Vec<Dismissed>,
    /// For each source that is read, the indices of its collections.
    pub supplies: BTreeMap<usize, BTreeSet<usize>>,
}

/// A table that is left out, in one language or in several.
pub(super) struct Dismissed {
    pub tables: Vec<TableId>,
    pub why: String,
    pub remark: Remark,
}

impl<'a> Material<'a> {
    pub fn table(&self, id: TableId) -> &'a Table {
        &self.sources[id.source].page.tables[id.index]
    }

    /// For each table, which one it is among those of its page with its title, counted from 1.
    fn numbers(&self) -> HashMap<TableId, usize> {
        let mut numbers = HashMap::new();
        for (source, page) in self.sources.iter().enumerate() {
            let mut counts: HashMap<String, usize> = HashMap::new();
            for (index, table) in page.page.tables.iter().enumerate() {
                let count = counts.entry(fold(table.title())).or_default();
                *count += 1;
                numbers.insert(TableId { source, index }, *count);
            }
        }
        numbers
    }

    fn titles_of(&self, drafted: &Drafted) -> Vec<String> {
        distinct(
            drafted
                .tables
                .iter()
                .map(|&id| one_line(self.table(id).title())),
        )
    }

    /// Ties a collection of one table to that table's number under its heading.
    fn pin(&self, drafted: &mut Drafted, numbers: &HashMap<TableId, usize>) {
        let number = numbers[&drafted.tables[0]];
        drafted.terms.headings = self.titles_of(drafted);
        drafted.terms.number = NonZeroUsize::new(number);

        for &table in drafted.tables.iter().filter(|id| numbers[id] != number) {
            let why = "only its place tells it from another, and that differs by language".into();
            drafted.unfit.push(Unfit { table, why });
        }
    }

    pub fn locate(&self, id: TableId) -> Location {
        let (table, document) = (self.table(id), &self.sources[id.source].document);
        match table.rows.first().and_then(|row| row.first()) {
            Some(cell) => cell.locate(document),
            None => document.locate(table.span, ""),
        }
    }
}

/// A flaw that spoils more of a table than a few rows.
fn fatal_flaw(table: &Table) -> Option<&Flaw> {
    let flaws: Vec<&Flaw> = table
        .flaws
        .iter()
        .filter(|it| !it.kind.is_repaired())
        .collect();
    let are_many = 2 * flaws.len() >= table.rows.len();
    let is_fatal = |flaw: &&Flaw| are_many || flaw.row == 0 || flaw.kind != FlawKind::Ragged;
    flaws.into_iter().find(is_fatal)
}

impl Amendments {
    /// Leaves a table out, and says whether it was still in.
    pub fn leave_out(&mut self, id: TableId, why: String, place: Option<Location>) -> bool {
        let is_new = !self.left_out.contains_key(&id);
        self.left_out.entry(id).or_insert(Cause { why, place });
        is_new
    }

    /// Leaves out the tables that a plan itself found unfit, and says whether there were any.
    pub fn leave_out_unfit(&mut self, plan: &Plan) -> bool {
        let before = self.left_out.len();
        for unfit in plan.collections.iter().flat_map(|it| &it.unfit) {
            self.leave_out(unfit.table, unfit.why.clone(), None);
        }
        self.left_out.len() > before
    }
}

impl<'a> Plan<'a> {
    pub fn new(material: &'a Material<'a>, amendments: &Amendments) -> Self {
        let mut plan = Self {
            material,
            collections: Vec::new(),
            dismissed: Vec::new(),
            supplies: BTreeMap::new(),
        };

        let sheets = material.sheets.iter();
        let layouts = sheets.filter_map(|sheet| plan.lay_out(sheet, amendments));
        let groups = group(layouts.collect());

        let (mut namer, numbers) = (Namer::default(), LazyCell::new(|| material.numbers()));
        let title_of = |group: &Group| {
            let sheet = &group.layouts[0].sheet;
            (sheet.page, fold(sheet.lead().table().title()))
        };
        let twinned: HashSet<_> = groups
            .iter()
            .filter(|it| it.is_twin)
            .map(title_of)
            .collect();

        for group in &groups {
            let mut drafted = plan.draft(group, &mut namer, amendments);
            if group.layouts.len() == 1 && twinned.contains(&title_of(group)) {
                material.pin(&mut drafted, &numbers);
            }
            for id in &drafted.tables {
                let supplied = plan.supplies.entry(id.source).or_default();
                supplied.insert(plan.collections.len());
            }
            plan.collections.push(drafted);
        }

        plan.tell_apart();
        plan.dismissed.sort_by_key(|dismissed| dismissed.tables[0]);
        plan
    }

    pub fn remarks(&self) -> impl Iterator<Item = &Remark> {
        let of_collections = self.collections.iter().flat_map(|it| &it.remarks);
        of_collections.chain(self.dismissed.iter().map(|it| &it.remark))
    }

    /// Lays out what is left of a sheet, and dismisses the rest.
    fn lay_out(&mut self, sheet: &Sheet<'a>, amendments: &Amendments) -> Option<Layout<'a>> {
        let is_of_figures = has_figures(sheet);
        let mut causes: IndexMap<String, (Vec<TableId>, Option<Location>)> = IndexMap::new();
        let mut sheet = sheet.clone();

        sheet.printings.retain(|printing| {
            let flaw = fatal_flaw(printing.table()).filter(|_| is_of_figures);
            let of_flaw = flaw.map(|flaw| Cause {
                why: printing.table().describe(flaw),
                place: Some(printing.page.document.locate(flaw.span, "")),
            });
            let Some(cause) = amendments.left_out.get(&printing.id).cloned().or(of_flaw) else {
                return true;
            };
            let entry = causes.entry(cause.why).or_insert((Vec::new(), cause.place));
            entry.0.push(printing.id);
            false
        });

        for (why, (tables, place)) in causes {
            self.dismiss(tables, why, place, is_of_figures);
        }
        if sheet.printings.is_empty() || !is_of_figures {
            return None;
        }

        let tables = sheet.ids().collect();
        let obstacle = match Layout::of(sheet) {
            Ok(layout) => return Some(layout),
            Err(obstacle) => obstacle,
        };
        let why = match &obstacle {
            Obstacle::NoFigure => "none of its cells reads as a figure".into(),
            Obstacle::FewFigures => "it is a table of words, with few figures".into(),
            Obstacle::NoNames => "some of its figures stand under no name".into(),
            Obstacle::Repeats(name) => {
                format!(
                    "the name {} repeats, and no key tells its records apart",
                    quote(name)
                )
            }
        };
        self.dismiss(tables, why, None, true);
        None
    }

    fn dismiss(
        &mut self,
        tables: Vec<TableId>,
        why: String,
        place: Option<Location>,
        is_loss: bool,
    ) {
        let place = place.unwrap_or_else(|| self.material.locate(tables[0]));
        let message = format!("this table is left out, since {why}");
        self.dismissed.push(Dismissed {
            tables,
            why,
            remark: Remark::left_out(message, place, is_loss),
        });
    }

    fn draft(&self, group: &Group, namer: &mut Namer, amendments: &Amendments) -> Drafted {
        let titles = self.titles(group);
        let name = namer.name(titles.iter().map(String::as_str), "table");
        let title = titles.first().unwrap_or(&name).clone();
        let mut drafted = Drafted::new(name, title, group, &self.material.bases);

        for id in &drafted.tables {
            for ignored in amendments.ignored.get(id).into_iter().flatten() {
                drafted.terms.ignore.push(ignored.text.clone());
                drafted.remarks.push(ignored.remark.clone());
            }
        }
        drafted.keep_terms_apart();
        drafted
    }

    /// What may name a collection, the best first: the nearest heading above all its tables, the
    /// name of its pages, and the label of its names.
    fn titles(&self, group: &Group) -> Vec<String> {
        let first = &group.layouts[0];
        let lead = first.sheet.lead().table();
        let mut shared: &[_] = &lead.path;
        for layout in &group.layouts[1..] {
            let own = layout.sheet.lead().table().path.iter();
            let alike = shared.iter().zip(own).take_while(|(a, b)| a.text == b.text);
            shared = &shared[..alike.count()];
        }

        let mut titles = Vec::new();
        let mut leads = group.layouts.iter().map(|it| it.sheet.lead().table());
        if leads.all(|table| table.title() == lead.title()) {
            titles.push(lead.title().to_owned());
        }
        if let Some(heading) = shared.last() {
            titles.push(heading.text.to_string());
            titles.extend(heading.anchor.as_deref().map(String::from));
        }
        let pages = group
            .layouts
            .iter()
            .map(|it| &self.material.pages[it.sheet.page].name);
        titles.push(shared_start(pages.map(String::as_str)).into());
        if !first.runs_across() {
            titles.push(first.sheet.wording(first.names, 0));
        }
        titles.push(self.material.pages[first.sheet.page].name.clone());

        let titles = titles.iter().map(|title| one_line(title));
        titles.filter(|title| !title.is_empty()).collect()
    }

    /// Ties a collection to its headings if another one of its pages shares a label with it, and
    /// takes away an entity's noun that two would share.
    fn tell_apart(&mut self) {
        let mut users: HashMap<(usize, String), usize> = HashMap::new();
        let mut confusable = HashSet::new();
        for (index, drafted) in self.collections.iter().enumerate() {
            let sources: BTreeSet<usize> = drafted.tables.iter().map(|id| id.source).collect();
            for label in drafted.labels() {
                for &source in &sources {
                    let first = *users.entry((source, fold(label))).or_insert(index);
                    if first != index {
                        confusable.extend([first, index]);
                    }
                }
            }
        }

        let mut nouns = HashSet::new();
        for (index, drafted) in self.collections.iter_mut().enumerate() {
            if confusable.contains(&index) {
                drafted.terms.headings = self.material.titles_of(drafted);
            }
            let entity = &mut drafted.declaration.entity;
            entity.take_if(|noun| !nouns.insert(noun.clone()));
        }
    }
}
