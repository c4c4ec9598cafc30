//! Drafts one collection from its tables: its declaration, and its terms in the vocabulary.

use std::collections::HashSet;

use cotejo_model::text::{count, fold, quote};
use cotejo_model::{Collection, Compound, Field, Kind, Level, Location, Origin, Terms};
use indexmap::IndexMap;

use super::column::{Column, Declared, Spot, translations};
use super::group::{Group, heading_of};
use super::layout::{Layout, Shape};
use super::naming::{Namer, has_name, short_name};
use super::remark::Remark;
use super::sheet::{Entry, Printing, TableId, digits, one_line};
use super::synonyms::{Synonyms, distinct};

/// A collection in the making.
#[derive(Default)]
pub(super) struct Drafted {
    pub name: String,
    pub declaration: Collection,
    pub terms: Terms,
    pub tables: Vec<TableId>,
    pub runs_across: bool,
    pub remarks: Vec<Remark>,
    /// Tables that must be left out before it can be right, each with the cause.
    pub unfit: Vec<(TableId, String)>,
}

/// What is known about the pages of a group.
pub(super) struct Context<'a> {
    /// What may name the collection, the best first.
    pub titles: &'a [String],
    /// The base that each page shows.
    pub bases: &'a [Option<u32>],
}

/// What a label stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Names,
    Key,
    Value,
}

struct Drafter<'a> {
    group: &'a Group<'a>,
    context: &'a Context<'a>,
    names: Synonyms,
    namer: Namer,
    drafted: Drafted,
}

pub(super) fn draft<'a>(group: &'a Group<'a>, context: &'a Context<'a>) -> Drafted {
    let mut drafter = Drafter {
        group,
        context,
        names: Synonyms::default(),
        namer: Namer::default(),
        drafted: Drafted::default(),
    };
    let first = &group.layouts[0];
    drafter.drafted.runs_across = first.runs_across();
    drafter.drafted.tables = group.layouts.iter().flat_map(|it| it.sheet.ids()).collect();

    let title = context.titles.first().cloned().unwrap_or_default();
    drafter.drafted.declaration.single = (first.shape == Shape::Pairs).then(|| title.clone());
    drafter.drafted.declaration.description = Some(title);

    drafter.add_names();
    for &level in &group.headings {
        drafter.add_heading_key(level);
    }
    drafter.add_columns();
    drafter.add_passed_over();
    drafter.finish()
}

impl<'a> Drafter<'a> {
    fn add_names(&mut self) {
        for (table, layout) in self.group.layouts.iter().enumerate() {
            if layout.shape != Shape::Pairs {
                let names = |&at: &usize| spellings_of_name(layout, at);
                self.names
                    .add_repeating(table, layout.records.iter().map(names));
            }
        }
        self.drafted.terms.names = self.names.listed();

        for layout in &self.group.layouts {
            let entries =
                (layout.records.iter()).flat_map(|&at| layout.sheet.entries(layout.names, at));
            for entry in entries.filter(|entry| self.names.is_contested(&entry.wording())) {
                let cause = "it stands for two things";
                Self::ignore(
                    &mut self.drafted,
                    &entry,
                    layout.position_noun(),
                    cause,
                    true,
                );
            }
        }
    }

    /// Lists a label or a name under `ignore`, and says why, once.
    fn ignore(drafted: &mut Drafted, entry: &Entry, noun: &str, cause: &str, is_loss: bool) {
        let wording = entry.wording();
        if wording.is_empty() || drafted.terms.ignore.last() == Some(&wording) {
            return;
        }

        let message = format!("the {noun} {} is left out, since {cause}", quote(&wording));
        let remark = if is_loss {
            Remark::lost
        } else {
            Remark::left_out
        };
        drafted.remarks.push(remark(message, entry.locate()));
        drafted.terms.ignore.push(wording);
    }

    fn add_heading_key(&mut self, level: Option<Level>) {
        let text_of = |printing: &Printing| {
            heading_of(printing.table(), level).map(|heading| one_line(&heading.text))
        };
        let printings = || self.group.layouts.iter().flat_map(|it| &it.sheet.printings);

        let mut values = Synonyms::default();
        let headings = self.group.layouts.iter().map(|layout| {
            let texts = layout.sheet.printings.iter().filter_map(text_of);
            texts.collect()
        });
        values.add_repeating(0, headings);
        for printing in printings() {
            if text_of(printing).is_none_or(|text| values.is_contested(&text)) {
                let cause = "its heading does not tell it from the other tables of its kind";
                self.drafted.unfit.push((printing.id, cause.into()));
            }
        }

        let name = match level {
            Some(Level::Tab) => "tab",
            _ => "section",
        };
        let mut declared = Declared::plain(self.namer.unique(name.into()), Kind::Text);
        declared.fields[0] = Field {
            key: true,
            from: Origin::Heading,
            level,
            ..Field::default()
        };
        declared
            .values
            .insert(declared.name.clone(), values.listed());
        self.add(declared, &[]);
    }

    fn add_columns(&mut self) {
        let (columns, labels) = self.columns();
        let shape = self.group.layouts[0].shape;
        let noun = self.group.layouts[0].lane_noun();

        for layout in &self.group.layouts {
            let entries = (0..layout.sheet.lanes()).flat_map(|lane| layout.sheet.entries(lane, 0));
            for label in entries.filter(|label| labels.is_contested(&label.wording())) {
                Self::ignore(
                    &mut self.drafted,
                    &label,
                    noun,
                    "it labels two things",
                    true,
                );
            }
        }

        let (mut read, mut wide) = (Vec::new(), Vec::new());
        for (role, column) in columns {
            let wordings = distinct(column.labels.iter().map(Entry::wording));
            match role {
                Role::Names => self.drafted.terms.name_labels.extend(wordings),
                _ if column.spots.is_empty() => {}
                Role::Key => self.add_key(&column, &wordings),
                Role::Value if shape == Shape::Wide => wide.push(column),
                Role::Value => match column.declare(&wordings, &mut self.namer) {
                    Ok(declared) => read.push((column, declared)),
                    Err(cause) => self.ignore_column(&column, noun, cause),
                },
            }
        }
        if shape == Shape::Wide {
            read.extend(self.add_wide_key(wide));
        }

        self.ignore_cells(&read);
        for (column, declared) in read {
            self.add(declared, &column.labels);
        }
    }

    /// The cells under each label, whichever tables print it.
    fn columns(&self) -> (Vec<(Role, Column<'a>)>, Synonyms) {
        let mut labels = Synonyms::default();
        let mut lanes = Vec::new();
        for (table, layout) in self.group.layouts.iter().enumerate() {
            let roles = std::iter::once((layout.names, Role::Names))
                .chain(layout.keys.iter().map(|&lane| (lane, Role::Key)))
                .chain(layout.values.iter().map(|&lane| (lane, Role::Value)));

            // A row that a table prints twice, to the letter, is one row.
            let mut things: IndexMap<Vec<String>, (Role, Vec<usize>)> = IndexMap::new();
            for (lane, role) in roles {
                let positions = std::iter::once(&0).chain(&layout.records);
                let text = positions
                    .map(|&at| layout.sheet.wording(lane, at))
                    .collect();
                things
                    .entry(text)
                    .or_insert((role, Vec::new()))
                    .1
                    .push(lane);
            }
            for (role, own) in things.into_values() {
                let spellings = own.iter().flat_map(|&it| layout.sheet.wordings(it, 0));
                let added = labels.add(table, spellings.collect());
                lanes.extend(own.into_iter().map(|lane| (added, role, table, lane)));
            }
        }

        let mut columns: IndexMap<usize, (Role, Column)> = IndexMap::new();
        for (added, role, table, lane) in lanes {
            let entry = columns.entry(labels.thing(added));
            let (_, column) = entry.or_insert((role, Column::default()));
            self.fill(column, table, lane, &labels);
        }
        (columns.into_values().collect(), labels)
    }

    /// Adds a lane's cells to a column, but for those under a label or a name that is ignored.
    fn fill(&self, column: &mut Column<'a>, table: usize, lane: usize, labels: &Synonyms) {
        let layout = &self.group.layouts[table];
        let sheet = &layout.sheet;
        column.base = column.base.or(self.context.bases[sheet.page]);

        let mut printings = Vec::new();
        for label in sheet.entries(lane, 0) {
            let wording = label.wording();
            if !wording.is_empty() && !labels.is_contested(&wording) {
                printings.push(label.printing);
                column.labels.push(label);
            }
        }

        let further = layout
            .subheaders
            .iter()
            .filter_map(|&at| sheet.entry(lane, at));
        for entry in further {
            column
                .measures
                .extend(entry.lexicon().whole_measures(&entry.wording()));
        }
        if layout.values.len() == 1 {
            for caption in &sheet.lead().table().caption {
                column
                    .measures
                    .extend(sheet.lead().lexicon.whole_measures(&caption.wording()));
            }
        }

        for &position in &layout.records {
            let is_named = |printing: &&&Printing| {
                let name = printing.cell(layout.names, position);
                name.is_none_or(|name| !self.names.is_contested(&name.wording()))
            };
            let entries: Vec<Entry> = (printings.iter().filter(is_named))
                .filter_map(|printing| Some(printing.entry(printing.cell(lane, position)?)))
                .collect();
            if !entries.is_empty() {
                column.spots.push(Spot { table, entries });
            }
        }
    }

    fn ignore_column(&mut self, column: &Column, noun: &str, cause: &str) {
        if let Some(label) = column.labels.first() {
            Self::ignore(&mut self.drafted, label, noun, cause, column.has_figures());
        }
        let labels = column.labels.iter().map(Entry::wording);
        self.drafted.terms.ignore.extend(labels);
    }

    fn add_key(&mut self, column: &Column, wordings: &[String]) {
        let (declared, values) = column.declare_key(wordings, &mut self.namer);
        self.refuse_contested(column.spots.iter().flat_map(|it| &it.entries), &values);
        self.add(declared, &column.labels);
    }

    fn refuse_contested<'e>(
        &mut self,
        keys: impl Iterator<Item = &'e Entry<'e>>,
        values: &Synonyms,
    ) {
        for entry in keys.filter(|entry| values.is_contested(&entry.wording())) {
            let cause = format!("its key {} stands for two things", quote(&entry.wording()));
            self.drafted.unfit.push((entry.printing.id, cause));
        }
    }

    /// Declares the key that a wide table's labels give, and joins its columns into one.
    fn add_wide_key(&mut self, columns: Vec<Column<'a>>) -> Option<(Column<'a>, Declared)> {
        let (mut whole, mut values) = (Column::default(), IndexMap::new());
        for column in columns {
            let mut spellings = distinct(column.labels.iter().map(Entry::wording));
            values.insert(spellings.remove(0), spellings);
            whole.base = column.base;
            whole.spots.extend(column.spots);
        }
        let declared = whole.declare(&[], &mut self.namer).ok()?;

        let mut key = Declared::plain(self.namer.unique("column".into()), Kind::Text);
        key.fields[0] = Field {
            key: true,
            from: Origin::Header,
            feeds: Some(declared.name.clone()),
            known_only: true,
            ..Field::default()
        };
        key.values.insert(key.name.clone(), values);
        self.add(key, &[]);
        Some((whole, declared))
    }

    /// Dismisses the cells that no field reads, by their wording. A wording that another column
    /// reads cannot be dismissed, so such a cell is left to an override.
    fn ignore_cells(&mut self, read: &[(Column, Declared)]) {
        let refused: Vec<_> = read
            .iter()
            .map(|(it, declared)| it.refused(declared))
            .collect();
        if refused.iter().all(Vec::is_empty) {
            return;
        }

        let cells = refused
            .iter()
            .flatten()
            .map(|(entry, _)| std::ptr::from_ref(entry.cell));
        let cells: HashSet<_> = cells.collect();
        let needed: HashSet<String> = (read.iter().flat_map(|(column, _)| &column.spots))
            .flat_map(|spot| &spot.entries)
            .filter(|entry| !cells.contains(&std::ptr::from_ref(entry.cell)))
            .map(|entry| fold(&entry.wording()))
            .collect();

        for ((_, declared), mut refused) in read.iter().zip(refused) {
            refused.retain(|(entry, _)| {
                let wording = fold(&entry.wording());
                !wording.is_empty() && !needed.contains(&wording)
            });
            let wordings = refused.iter().map(|(entry, _)| entry.wording());
            self.drafted.terms.ignore_cells.extend(wordings);
            self.drafted.remarks.extend(lost_cells(&refused, declared));
        }
    }

    fn add(&mut self, declared: Declared, labels: &[Entry]) {
        let Drafted {
            declaration,
            terms,
            remarks,
            ..
        } = &mut self.drafted;

        for label in labels {
            let by_locale = terms.labels.entry(declared.name.clone()).or_default();
            let known = by_locale.entry(label.printing.locale().into()).or_default();
            let wording = label.wording();
            if !known.iter().any(|known| fold(known) == fold(&wording)) {
                known.push(wording);
            }
        }

        if !declared.forms.is_empty() {
            let compound = Compound {
                forms: declared.forms,
            };
            declaration.compounds.insert(declared.name, compound);
        }
        declaration.fields.extend(declared.fields);
        let values = declared.values.into_iter();
        terms.values.extend(values.filter(|(_, it)| !it.is_empty()));
        remarks.extend(declared.remarks);
    }

    fn add_passed_over(&mut self) {
        for layout in &self.group.layouts {
            for passed in &layout.passed_over {
                let mut entries = layout.sheet.entries(layout.names, passed.position);
                if let Some(cause) = passed.cause
                    && let Some(first) = entries.next()
                {
                    let is_loss = has_figures_at(layout, passed.position);
                    Self::ignore(
                        &mut self.drafted,
                        &first,
                        layout.position_noun(),
                        cause,
                        is_loss,
                    );
                }
                self.drafted
                    .terms
                    .ignore
                    .extend(entries.map(|it| it.wording()));
            }
        }
    }

    fn finish(self) -> Drafted {
        let mut drafted = self.drafted;
        let terms = &drafted.terms;

        let is_noun = |label: &&String| has_name(label) && label.split(' ').count() <= 3;
        let noun = terms.name_labels.first().filter(is_noun);
        if self.group.layouts[0].shape != Shape::Pairs && !drafted.runs_across {
            drafted.declaration.entity = noun.map(|noun| short_name(noun).replace('_', " "));
        }

        if drafted.declaration.fields.values().all(|field| field.key) {
            let cause = "it has nothing but names, keys and sentences";
            let tables = drafted.tables.iter();
            drafted.unfit = tables.map(|&id| (id, cause.into())).collect();
        }
        drafted
    }
}

impl Drafted {
    /// The labels of its fields, in every language.
    pub fn labels(&self) -> impl Iterator<Item = &String> {
        self.terms
            .labels
            .values()
            .flat_map(IndexMap::values)
            .flatten()
    }

    /// A text can stand for only one thing, and the label of a field comes first.
    pub fn keep_terms_apart(&mut self) {
        let mut taken: HashSet<String> = self.labels().map(|label| fold(label)).collect();
        taken.insert(String::new());

        let terms = &mut self.terms;
        for texts in [
            &mut terms.name_labels,
            &mut terms.unit_labels,
            &mut terms.ignore,
        ] {
            texts.retain(|text| taken.insert(fold(text)));
        }
        terms.ignore_cells = distinct(std::mem::take(&mut terms.ignore_cells));
    }
}

/// A record's name in each language. One with other digits counts only beside the same figures.
fn spellings_of_name(layout: &Layout, position: usize) -> Vec<String> {
    let sheet = &layout.sheet;
    let mut spellings = translations(sheet.wordings(layout.names, position));
    if sheet.printings.len() == spellings.len() {
        return spellings;
    }

    let figures_of = |printing: &Printing| -> Vec<String> {
        let cells = layout
            .values
            .iter()
            .filter_map(|&lane| printing.cell(lane, position));
        cells.map(|cell| digits(&cell.text)).collect()
    };
    let own = figures_of(sheet.lead());
    for name in sheet.entries(layout.names, position) {
        let is_as_long = name.printing.view.positions() == sheet.lead().view.positions();
        if is_as_long && own.len() > 1 && figures_of(name.printing) == own {
            spellings.push(name.wording());
        }
    }
    spellings
}

fn has_figures_at(layout: &Layout, position: usize) -> bool {
    let mut entries = (1..layout.sheet.lanes()).filter_map(|it| layout.sheet.entry(it, position));
    entries.any(|entry| entry.look().is_numeric())
}

/// One remark for each reason for which cells of a column are left out.
fn lost_cells(refused: &[(&Entry, String)], declared: &Declared) -> Vec<Remark> {
    let mut by_reason: IndexMap<&str, Vec<&Entry>> = IndexMap::new();
    for (entry, why) in refused {
        let has_digits = entry.cell.text.contains(char::is_numeric);
        let why = if has_digits {
            why
        } else {
            "is words where a value belongs"
        };
        by_reason.entry(why).or_default().push(entry);
    }

    let field = &declared.fields.keys()[0];
    let remark = |(why, entries): (&str, Vec<&Entry>)| {
        let others = match entries.len() - 1 {
            0 => String::new(),
            more => format!(" (and {} like it)", count(more, "cell")),
        };
        let cell = quote(&entries[0].wording());
        let place: Location = entries[0].locate();
        Remark::lost(
            format!("the cell {cell} is left out{others}, since it {why}"),
            place,
        )
        .about(field)
    };
    by_reason.into_iter().map(remark).collect()
}
