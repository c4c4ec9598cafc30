//! From a workload to PTUs, and back.

use cotejo_model::{Code, Decimal, Diagnostic};

use crate::exact::{product, quotient, rounded, sum};
use crate::{Amount, CacheLifetime, Context, Deployment, Offer, Terms, Workload};

/// No real deployment comes near this many normalized tokens a minute.
pub(crate) const MOST_TPM: u64 = 1_000_000_000_000;

/// The tokens of one class in a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TokenClass {
    /// `input`, `cached input`, `cache write` or `output`.
    pub name: &'static str,
    /// How many there are.
    pub tokens: Decimal,
    /// How many normalized tokens each counts as.
    pub weight: Decimal,
    /// Whether the user gave the weight.
    pub is_given: bool,
}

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
        rounded(
            self.normalized_tpm / Decimal::from(self.terms.input_tpm_per_ptu),
            2,
        )
    }

    fn capacity(&self) -> Option<Decimal> {
        product(self.ptu.into(), self.terms.input_tpm_per_ptu.into())
    }

    /// The whole requests per minute that the PTUs carry; `None` if a request weighs nothing.
    pub fn max_rpm(&self) -> Option<u64> {
        Some(quotient(self.capacity()?, self.per_request)?.0)
    }

    /// The percentage of the PTUs' capacity that the workload leaves unused, to one place.
    pub fn headroom_percent(&self) -> Decimal {
        let used = self
            .capacity()
            .and_then(|capacity| self.normalized_tpm.checked_div(capacity))
            .unwrap_or_default();
        rounded((Decimal::ONE - used) * Decimal::ONE_HUNDRED, 1)
    }
}

impl Terms {
    /// The size for a load: rounded up to a multiple of the increment, and at least the minimum.
    pub fn size_for(self, normalized_tpm: Decimal) -> Option<u64> {
        let (steps, has_rest) = quotient(
            normalized_tpm,
            product(self.increment.into(), self.input_tpm_per_ptu.into())?,
        )?;
        Some(
            steps
                .checked_add(has_rest.into())?
                .checked_mul(self.increment)?
                .max(self.minimum),
        )
    }

    /// Refuses a number of PTUs that cannot be deployed.
    pub fn admit(self, ptu: u64) -> Result<(), Diagnostic> {
        let Self {
            minimum, increment, ..
        } = self;
        if ptu == minimum || (ptu > minimum && ptu.is_multiple_of(increment)) {
            return Ok(());
        }
        let next = ptu
            .checked_next_multiple_of(increment)
            .filter(|_| ptu > minimum)
            .unwrap_or(minimum);
        Err(Diagnostic::error(
            Code::InvalidSize,
            format!("{ptu} PTUs cannot be deployed: the minimum is {minimum} and the increment {increment}"),
        )
        .help(format!("the next valid size is {next}")))
    }
}

fn too_large() -> Diagnostic {
    Diagnostic::error(
        Code::Workload,
        format!("the workload is past {MOST_TPM} normalized tokens a minute, or too fine to compute exactly"),
    )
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
        Amount::Count
            .check(rpm)
            .map_err(|why| Diagnostic::error(Code::Workload, format!("rpm: {why}")))?;
        let terms = self.terms(deployment)?;
        let is_above = workload.prompt > self.long_above();
        if is_above && self.asks_context() && workload.context.is_none() {
            let message = format!(
                "long context has its own weights on {}, and no page says where it begins",
                self.record.name
            );
            return Err(Diagnostic::error(Code::NeedsContext, message)
                .help("say which applies with `--context short` or `--context long`"));
        }
        let is_long = workload
            .context
            .map_or(is_above, |context| context == Context::Long);
        let classes = self.classes(workload, is_long)?;
        let per_request = classes
            .iter()
            .try_fold(Decimal::ZERO, |total, class| {
                sum(total, product(class.tokens, class.weight)?)
            })
            .ok_or_else(too_large)?;
        let normalized_tpm = product(rpm, per_request)
            .filter(|tpm| *tpm <= MOST_TPM.into())
            .ok_or_else(too_large)?
            .normalize();
        let ptu = terms.size_for(normalized_tpm).ok_or_else(too_large)?;
        let warnings = self.warnings(terms, is_long || is_above);
        Ok(Sizing {
            terms,
            classes,
            per_request: per_request.normalize(),
            rpm,
            normalized_tpm,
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
        let idle = Sizing {
            ptu,
            ..self.size(deployment, workload, Decimal::ZERO)?
        };
        idle.terms.admit(ptu)?;
        let weightless = || {
            Diagnostic::error(
                Code::Workload,
                "these requests weigh nothing, so PTUs set no limit on them",
            )
            .help("give them a prompt or a response")
        };
        let rpm = idle.max_rpm().ok_or_else(weightless)?.into();
        Ok(Sizing {
            rpm,
            normalized_tpm: product(rpm, idle.per_request)
                .ok_or_else(too_large)?
                .normalize(),
            ..idle
        })
    }

    fn classes(&self, workload: &Workload, is_long: bool) -> Result<Vec<TokenClass>, Diagnostic> {
        let (stated, name) = (self.weights(is_long), &self.record.name);
        if self.is_image_model() && workload.output_weight.is_none() {
            let message = format!(
                "{name} is an image model; another formula sizes those, and no page gives its weights"
            );
            return Err(Diagnostic::error(Code::UnknownWeight, message)
                .help("for a rough size, pass your own with `--output-weight`"));
        }
        let share = |percent: Decimal| {
            product(workload.prompt, percent / Decimal::ONE_HUNDRED).ok_or_else(too_large)
        };
        let write = if workload.cache_ttl == CacheLifetime::HalfHour {
            stated.write_30m
        } else {
            stated.write_12h
        };
        let classes = [
            (
                "input",
                share(Decimal::ONE_HUNDRED - workload.cache - workload.cache_write)?,
                stated.input,
                None,
                None,
            ),
            (
                "cached input",
                share(workload.cache)?,
                stated.cached,
                workload.cached_weight,
                Some("--cached-weight"),
            ),
            (
                "cache write",
                share(workload.cache_write)?,
                write,
                workload.cache_write_weight,
                Some("--cache-write-weight"),
            ),
            (
                "output",
                workload.response,
                stated.output,
                workload.output_weight,
                Some("--output-weight"),
            ),
        ];
        let present = classes
            .into_iter()
            .filter(|(_, tokens, ..)| !tokens.is_zero());
        let weighed = present.map(|(class, tokens, stated, given, option)| {
            let weight = given.or(stated).ok_or_else(|| {
                let context = if is_long && self.is_weighted() {
                    "long-context "
                } else {
                    ""
                };
                let help = option.map_or(
                    "add a page that has the model's token weights".into(),
                    |option| format!("measure it, and pass it with `{option}`"),
                );
                Diagnostic::error(
                    Code::UnknownWeight,
                    format!("no page states the {context}{class} weight of {name}"),
                )
                .help(help)
            })?;
            Ok(TokenClass {
                name: class,
                tokens: tokens.normalize(),
                weight: weight.normalize(),
                is_given: given.is_some(),
            })
        });
        weighed.collect()
    }

    fn warnings(&self, terms: Terms, may_be_long: bool) -> Vec<Diagnostic> {
        let (
            name,
            Terms {
                minimum, increment, ..
            },
        ) = (&self.record.name, terms);
        let mut warnings = Vec::new();
        let mut warn = |code, message| warnings.push(Diagnostic::warning(code, message));
        if may_be_long {
            let message = match self.stated_long_context() {
                Some(tokens) => format!(
                    "on {name}, a prompt over {tokens} tokens is long context: it is outside the latency target, and spills over or fails"
                ),
                None => format!(
                    "this prompt may be long context on {name}, outside the latency target; no page says where that begins"
                ),
            };
            warn(Code::LongContext, message);
        }
        if !self.is_listed() {
            warn(
                Code::Unlisted,
                format!("the newest pages no longer list {name}; check that it is still offered"),
            );
        }
        if self.minds_call_shape() {
            warn(
                Code::CallShape,
                format!(
                    "on {name}, a few large calls cost more than many small ones of the same mean size"
                ),
            );
        }
        if self.is_image_model() {
            warn(
                Code::ImageModel,
                format!("{name} is an image model, so this formula gives only a rough size"),
            );
        }
        if !minimum.is_multiple_of(increment) {
            let message = format!(
                "the minimum ({minimum}) is not a multiple of the increment ({increment}); \
                 sizes above it are taken to be multiples, though Microsoft's tools disagree"
            );
            warn(Code::OffGrid, message);
        }
        warnings
    }
}
