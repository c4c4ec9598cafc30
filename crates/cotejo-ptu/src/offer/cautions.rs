//! What a user should know about a model before they buy, whatever their traffic.

use cotejo_model::{Code, Date, Diagnostic};

use super::{IMAGE_FACTORS, Offer, WEIGHTS};
use crate::Terms;

/// Past this age, figures get a warning.
const FRESH_DAYS: i32 = 90;

impl Offer<'_> {
    /// The warnings that hold for every deployment of the model on these terms.
    pub(crate) fn cautions(&self, terms: Terms) -> Vec<Diagnostic> {
        let name = self.name();
        let mut cautions = Vec::new();

        if self.has_namesake_at_azure() && !self.is_seller_named {
            cautions.push(self.other_seller());
        }
        if !self.is_listed() {
            let message =
                format!("the newest pages no longer list {name}; check that it is still offered");
            cautions.push(Diagnostic::warning(Code::Unlisted, message));
        }
        if self.minds_call_shape() {
            let message = format!(
                "on {name}, a few large calls cost more than many small ones of the same mean size"
            );
            cautions.push(Diagnostic::warning(Code::CallShape, message));
        }
        if terms.is_off_grid() {
            let message = format!(
                "the minimum ({}) is not a multiple of the increment ({}); sizes above it are \
                 taken to be multiples, though Microsoft's tools disagree",
                terms.minimum, terms.increment
            );
            cautions.push(Diagnostic::warning(Code::OffGrid, message));
        }
        cautions
    }

    /// A warning if the figures that size the model are old on the day `today`.
    pub fn old_figures(&self, today: Date) -> Option<Diagnostic> {
        let weights = self.records_in(WEIGHTS);
        let factors = self.records_in(IMAGE_FACTORS);
        let records = [self.record].into_iter().chain(weights).chain(factors);
        let oldest = records.filter_map(|record| record.as_of).min()?;

        old(&format!("figures for {}", self.name()), oldest, today)
    }

    /// A warning if the list of the model's regions is old on the day `today`.
    pub fn old_regions(&self, today: Date) -> Option<Diagnostic> {
        let rows = self.region_rows();
        let oldest = rows.iter().filter_map(|row| row.as_of).min()?;

        old("regions", oldest, today)
    }

    /// Whether it is older than GPT-4o, so that large calls cost more than their tokens.
    pub(crate) fn minds_call_shape(&self) -> bool {
        self.generation() == Some(3) || self.key == "gpt-4" || self.key.starts_with("gpt-4-")
    }

    fn other_seller(&self) -> Diagnostic {
        let message = format!(
            "these figures are for the {} that Fireworks sells; Azure sells a model of that name \
             too, and no page gives its sizes",
            self.name()
        );
        let warning = Diagnostic::warning(Code::OtherSeller, message);
        match self.fireworks_id() {
            Some(id) => warning.help(format!("if you mean Fireworks' model, call it `{id}`")),
            None => warning,
        }
    }
}

fn old(what: &str, as_of: Date, today: Date) -> Option<Diagnostic> {
    let days = (today - as_of).get_days();
    if days <= FRESH_DAYS {
        return None;
    }

    let message = format!("the {what} are as of {as_of}, {days} days ago");
    let help = "to renew them, run `cotejo update` in a project; `cotejo init` writes one";
    Some(Diagnostic::warning(Code::OldFigures, message).help(help))
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::Deployment;
    use crate::testing::offer;

    fn cautions(model: &str, deployment: Deployment) -> Vec<Code> {
        let offer = offer(model);
        let cautions = offer.cautions(offer.terms(deployment).unwrap());
        cautions.iter().map(|caution| caution.code).collect()
    }

    #[test]
    fn a_name_that_two_sellers_use_is_answered_with_a_warning() {
        let global = |model| cautions(model, Deployment::Global);
        assert_eq!(global("DeepSeek-V3.2"), [Code::OtherSeller]);
        assert_eq!(global("FW-DeepSeek-V3.2"), []);
    }

    #[test]
    fn an_old_model_has_its_own_cautions() {
        assert_eq!(
            cautions("gpt-4-turbo", Deployment::Regional),
            [Code::Unlisted, Code::CallShape, Code::OffGrid]
        );
    }

    #[test]
    fn figures_are_old_after_ninety_days() {
        let model = offer("gpt-5.2");
        assert_eq!(model.old_figures(date(2026, 5, 30)), None);
        assert_eq!(
            model.old_figures(date(2026, 5, 31)).unwrap().message,
            "the figures for gpt-5.2 are as of 2026-03-01, 91 days ago"
        );
    }

    #[test]
    fn the_oldest_figure_in_use_gives_the_age() {
        let today = date(2026, 4, 15);
        assert!(offer("gpt-image-2").old_figures(today).is_some());
        assert!(offer("gpt-5.2").old_regions(today).is_some());
        assert_eq!(offer("gpt-6-sol").old_regions(today), None);
    }
}
