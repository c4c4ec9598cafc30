//! From a workload to PTUs, and back.

use cotejo_model::{Code, Decimal, Diagnostic};

use crate::exact::{percent, product, quotient, rounded};
use crate::request::Request;
use crate::workload::check_amount;
use crate::{Amount, Context, Deployment, Offer, Terms, TokenClass, Workload};

/// No real deployment comes near this many normalized tokens a minute.
pub(crate) const MOST_TPM: u64 = 1_000_000_000_000;

/// A size, and each step to it.
#[derive(Clone, Debug)]
pub struct Sizing {
    /// The terms of the deployment.
    pub terms: Terms,
    /// The classes of token that a request has.
    pub classes: Vec<TokenClass>,
    /// Normalized tokens in one request.
    pub per_request: Decimal,
    /// Requests per minute.
    pub rpm: Decimal,
    /// Normalized tokens per minute.
    pub normalized_tpm: Decimal,
    /// The PTUs to deploy.
    pub ptu: u64,
    /// What the user should know before they do.
    pub warnings: Vec<Diagnostic>,
}

impl Sizing {
    /// PTUs before rounding, to two places. [`Sizing::ptu`] comes from the exact figure.
    pub fn raw_ptu(&self) -> Decimal {
        raw_ptu(self.normalized_tpm, self.terms)
    }

    /// The whole requests per minute that the PTUs carry; `None` if a request weighs nothing.
    pub fn max_rpm(&self) -> Option<u64> {
        let capacity = self.terms.capacity(self.ptu)?;
        Some(quotient(capacity, self.per_request)?.whole)
    }

    /// The percentage of the PTUs' capacity that the workload leaves unused, to one place.
    pub fn headroom_percent(&self) -> Decimal {
        let capacity = self.terms.capacity(self.ptu).unwrap_or_default();
        percent(capacity - self.normalized_tpm, capacity)
    }
}

pub(crate) fn raw_ptu(normalized_tpm: Decimal, terms: Terms) -> Decimal {
    rounded(normalized_tpm / Decimal::from(terms.input_tpm_per_ptu), 2)
}

pub(crate) fn too_large() -> Diagnostic {
    let message = format!(
        "the workload is past {MOST_TPM} normalized tokens a minute, or too fine to compute exactly"
    );
    Diagnostic::error(Code::Workload, message)
        .help("check the figures, and give them fewer decimal places")
}

impl Offer<'_> {
    /// The PTUs that carry `rpm` requests a minute.
    pub fn size(
        &self,
        deployment: Deployment,
        workload: &Workload,
        rpm: Decimal,
    ) -> Result<Sizing, Diagnostic> {
        workload.check()?;
        check_amount("rpm", Amount::Count, rpm)?;
        let terms = self.terms(deployment)?;
        self.check_modality(workload)?;

        let request = Request::weigh(self, workload, self.context(workload)?)?;
        let normalized_tpm = product(rpm, request.normalized)
            .filter(|tpm| *tpm <= MOST_TPM.into())
            .ok_or_else(too_large)?;
        let ptu = terms.size_for(normalized_tpm).ok_or_else(too_large)?;

        let mut warnings = self.workload_warnings(workload);
        warnings.extend(self.cautions(terms));

        Ok(Sizing {
            terms,
            classes: request.classes,
            per_request: request.normalized,
            rpm,
            normalized_tpm: normalized_tpm.normalize(),
            ptu,
            warnings,
        })
    }

    /// The most whole requests a minute that `ptu` PTUs carry.
    pub fn carry(
        &self,
        deployment: Deployment,
        workload: &Workload,
        ptu: u64,
    ) -> Result<Sizing, Diagnostic> {
        let mut sizing = self.size(deployment, workload, Decimal::ZERO)?;
        sizing.terms.admit(ptu)?;
        sizing.ptu = ptu;

        let Some(rpm) = sizing.max_rpm() else {
            let message = "these requests weigh nothing, so PTUs set no limit on them";
            let refusal = Diagnostic::error(Code::Workload, message);
            return Err(refusal.help("give them a prompt or a response"));
        };
        sizing.rpm = rpm.into();
        sizing.normalized_tpm = product(sizing.rpm, sizing.per_request)
            .ok_or_else(too_large)?
            .normalize();
        Ok(sizing)
    }

    /// Refuses to size images on a text model, or an image model as text.
    fn check_modality(&self, workload: &Workload) -> Result<(), Diagnostic> {
        let name = self.name();

        if !self.is_image_model() && workload.has_images() {
            let message = format!("{name} is a text model, and has no weights for image tokens");
            return Err(Diagnostic::error(Code::ImageModel, message)
                .help("count the tokens of an image that it reads in `--prompt`"));
        }

        let looks_like_text = !workload.has_images() || !workload.response.is_zero();
        if self.is_image_model() && looks_like_text && workload.output_weight.is_none() {
            let message = format!("{name} is an image model, so it is sized by its image tokens");
            return Err(Diagnostic::error(Code::ImageModel, message)
                .help("give `--image-output` and `--image-input` in place of `--response`"));
        }
        Ok(())
    }

    /// The context whose weights the workload takes.
    fn context(&self, workload: &Workload) -> Result<Context, Diagnostic> {
        if let Some(context) = workload.context {
            return Ok(context);
        }
        if workload.prompt <= self.long_above() {
            return Ok(Context::Short);
        }
        if !self.asks_context() {
            return Ok(Context::Long);
        }

        let message = format!(
            "long context has its own weights on {}, and no page says where it begins",
            self.name()
        );
        Err(Diagnostic::error(Code::NeedsContext, message)
            .help("say which applies with `--context short` or `--context long`"))
    }

    fn workload_warnings(&self, workload: &Workload) -> Vec<Diagnostic> {
        let name = self.name();
        let mut warnings = Vec::new();

        if workload.context == Some(Context::Long) || workload.prompt > self.long_above() {
            let message = match self.stated_long_context() {
                Some(tokens) => format!(
                    "on {name}, a prompt over {tokens} tokens is long context: it is outside the \
                     latency target, and spills over or fails"
                ),
                None => format!(
                    "this prompt may be long context on {name}, outside the latency target; no \
                     page says where that begins"
                ),
            };
            warnings.push(Diagnostic::warning(Code::LongContext, message));
        }

        if self.is_image_model() && !workload.has_images() {
            let message =
                format!("{name} is an image model, so the formula for text gives a rough size");
            warnings.push(Diagnostic::warning(Code::ImageModel, message));
        }
        warnings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::CacheLifetime;
    use crate::testing::{number, offer};

    fn text(prompt: u32, response: u32, cache: u32) -> Workload {
        Workload {
            prompt: prompt.into(),
            response: response.into(),
            cache: cache.into(),
            ..Workload::default()
        }
    }

    fn images() -> Workload {
        Workload {
            image_input: 1229.into(),
            image_output: 7024.into(),
            ..text(2000, 0, 0)
        }
    }

    fn size(model: &str, workload: Workload, rpm: u32) -> Result<Sizing, Diagnostic> {
        offer(model).size(Deployment::Global, &workload, rpm.into())
    }

    fn load(model: &str, workload: Workload, rpm: u32) -> String {
        let sizing = size(model, workload, rpm).unwrap();
        sizing.normalized_tpm.to_string()
    }

    #[test]
    fn the_published_examples_hold() {
        for (model, workload, rpm, raw, ptu) in [
            ("gpt-5.2", text(200, 20, 0), 1000, "105.88", 110),
            ("gpt-5.2", text(200, 20, 50), 1000, "76.47", 80),
            ("gpt-image-2", images(), 10, "384.25", 400),
        ] {
            let sizing = size(model, workload, rpm).unwrap();
            assert_eq!((sizing.raw_ptu(), sizing.ptu), (number(raw), ptu));
        }
    }

    #[test]
    fn one_token_over_a_size_takes_the_next() {
        assert_eq!(size("gpt-5.2", text(340_000, 0, 0), 1).unwrap().ptu, 100);
        assert_eq!(size("gpt-5.2", text(340_001, 0, 0), 1).unwrap().ptu, 105);
    }

    #[test]
    fn each_class_of_token_has_its_own_weight() {
        assert_eq!(load("gpt-6-sol", text(200, 20, 50), 1000), "210000");

        let writing = Workload {
            cache_write: 10.into(),
            cache_ttl: CacheLifetime::HalfDay,
            ..text(200, 0, 0)
        };
        assert_eq!(load("gpt-6-sol", writing, 1000), "230000");

        let long = Workload {
            context: Some(Context::Long),
            ..text(300_000, 1000, 0)
        };
        assert_eq!(load("gpt-6-sol", long, 10), "6075000");
    }

    #[test]
    fn no_missing_figure_is_assumed() {
        for (model, workload, code) in [
            ("FW-Kimi-K3", text(1, 1, 0), Code::UnknownWeight),
            ("FW-Kimi-K3", text(1, 0, 50), Code::UnknownWeight),
            ("gpt-image-9", images(), Code::UnknownWeight),
            ("gpt-6-sol", text(128_001, 0, 0), Code::NeedsContext),
            ("gpt-image-2", text(2000, 7024, 0), Code::ImageModel),
            ("gpt-5.2", images(), Code::ImageModel),
        ] {
            assert_eq!(size(model, workload, 1).unwrap_err().code, code, "{model}");
        }
    }

    #[test]
    fn the_user_may_give_a_missing_weight() {
        let weighed = Workload {
            image_input_weight: Some(2.into()),
            image_output_weight: Some(10.into()),
            ..images()
        };
        assert_eq!(load("gpt-image-9", weighed, 1), "74698");
    }

    #[test]
    fn a_size_carries_whole_requests() {
        let carried = offer("gpt-5.2").carry(Deployment::Global, &text(200, 20, 0), 110);
        assert_eq!(carried.unwrap().rpm, 1038.into());
    }
}
