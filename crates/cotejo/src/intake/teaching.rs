//! Writes what a page teaches into the vocabulary.

use cotejo_model::Diagnostic;
use cotejo_reconcile::learn::{Learned, Learner, Lesson};
use cotejo_reconcile::{Compiled, Rules, SourcePage};

use super::Intake;

impl Intake<'_> {
    /// Learns what a page calls the things of a catalog, and gives the questions that stay open.
    pub fn learn(
        &mut self,
        page: &SourcePage,
        catalog: &Compiled,
        is_same_revision: impl Fn(&SourcePage) -> bool,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let learner = Learner::new(&self.rules, catalog, page, is_same_revision);
        let locale = &page.source.locale;

        // Each step reads the page by what the one before has taught.
        self.teach(learner.labels(&self.rules), locale)?;
        let names = learner.names(&self.rules);
        self.teach(names.lessons, locale)?;
        self.teach(learner.words(&self.rules), locale)?;
        Ok(names.questions)
    }

    /// Records lessons. Labels are filed under `locale`.
    pub(super) fn teach(&mut self, lessons: Vec<Lesson>, locale: &str) -> Result<(), Diagnostic> {
        let is_news = |lesson: &Lesson| matches!(lesson.learned, Learned::New { .. });
        if !lessons.iter().all(is_news) {
            for lesson in &lessons {
                self.record(lesson, locale);
            }
            self.rules = Rules::read(&self.schema, &self.vocabulary.document()?)?;
        }

        self.lessons.extend(lessons);
        Ok(())
    }

    fn record(&mut self, lesson: &Lesson, locale: &str) {
        let own = lesson.collection.as_str();
        // A collection that extends another shares its names.
        let base = self.rules.schema.base_of(own);

        let (keys, text): (&[&str], _) = match &lesson.learned {
            Learned::Label { label, field } => {
                (&["collections", own, "labels", field, locale], label)
            }
            Learned::NameLabel { label } => (&["collections", own, "name_labels"], label),
            Learned::Ignored { label } => (&["collections", own, "ignore"], label),
            Learned::Heading { heading } => (&["collections", own, "headings"], heading),
            Learned::Name { printed, name } => (&["collections", base, "names", name], printed),
            Learned::Value {
                printed,
                field,
                value,
            } => (&["collections", own, "values", field, value], printed),
            Learned::Unit { spelling, unit } => (&["words", "units", unit], spelling),
            Learned::NotApplicable { words } => (&["words", "not_applicable"], words),
            Learned::Unlimited { words } => (&["words", "unlimited"], words),
            Learned::New { .. } => return,
        };

        // A name or a value that stands for itself is declared by its key alone.
        let stands_for_itself = matches!(
            &lesson.learned,
            Learned::Name { name: usual, .. } | Learned::Value { value: usual, .. } if usual == text
        );
        if stands_for_itself {
            self.vocabulary.append(keys, &[]);
        } else {
            self.vocabulary.append(keys, &[text]);
        }
    }
}
