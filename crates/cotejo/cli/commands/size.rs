//! `size`: PTUs for a workload, and the reverse.

use std::fmt::Write;
use std::path::Path;

use clap::Args;
use cotejo::Project;
use cotejo::model::{Catalog, Code, Decimal, Diagnostic, Exact};
use cotejo::ptu::{Amount, CacheLifetime, Context, Deployment, Offer, Sizing, Workload};
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use serde_json::{Value as Json, json};

use super::Status;
use crate::grid::{grid, grouped};
use crate::report::{Report, Style};

#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  cotejo size gpt-5.2 --deployment data-zone --rpm 1000 --prompt 200 --response 20 --cache 50
  cotejo size --deployment global --rpm 300 --prompt 1000 --response 200      compare all models
  cotejo size gpt-5.2 --deployment global --ptu 100 --prompt 200 --response 20    the reverse"
)]
pub struct Arguments {
    /// The model; all models are compared if it is left out
    model: Option<String>,
    /// The type of deployment
    #[arg(long, value_parser = choice::<Deployment>(&["global", "data-zone", "regional"]))]
    deployment: Deployment,
    /// Requests in the busiest minute
    #[arg(long, value_name = "N", value_parser = amount(Amount::Count), required_unless_present = "ptu", conflicts_with = "ptu")]
    rpm: Option<Decimal>,
    /// Instead of --rpm: find the requests per minute that this many PTUs carry
    #[arg(long, value_name = "N", value_parser = Amount::parse_ptu)]
    ptu: Option<u64>,
    /// Tokens in a mean prompt
    #[arg(long, value_name = "N", value_parser = amount(Amount::Count))]
    prompt: Decimal,
    /// Tokens in a mean response
    #[arg(long, value_name = "N", value_parser = amount(Amount::Count))]
    response: Decimal,
    /// The share of the prompt that is read from the cache
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = amount(Amount::Percent))]
    cache: Decimal,
    /// The share of the prompt that is written to the cache
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = amount(Amount::Percent))]
    cache_write: Decimal,
    /// How long a cache write lasts
    #[arg(long, default_value = "30m", value_parser = choice::<CacheLifetime>(&["30m", "12h"]))]
    cache_ttl: CacheLifetime,
    /// Which weights apply, where no page says at what size long context begins
    #[arg(long, value_parser = choice::<Context>(&["short", "long"]))]
    context: Option<Context>,
    /// Your own weight for output tokens
    #[arg(long, value_name = "N", value_parser = amount(Amount::Weight))]
    output_weight: Option<Decimal>,
    /// Your own weight for cached input
    #[arg(long, value_name = "N", value_parser = amount(Amount::Weight))]
    cached_weight: Option<Decimal>,
    /// Your own weight for cache writes
    #[arg(long, value_name = "N", value_parser = amount(Amount::Weight))]
    cache_write_weight: Option<Decimal>,
    #[command(flatten)]
    style: Style,
}

fn amount(kind: Amount) -> impl Fn(&str) -> Result<Decimal, String> + Clone {
    move |text| kind.parse(text)
}

/// A value by the name that plans give it too.
fn choice<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
) -> impl clap::builder::TypedValueParser<Value = T> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(names)
        .try_map(|name| T::deserialize(IntoDeserializer::<value::Error>::into_deserializer(name)))
}

/// The project's catalog as its sources stand now, or the errors in them; with no project, the built-in one.
pub fn catalog(project: &Path) -> Result<Result<Catalog, Report>, Diagnostic> {
    cotejo::files::Root::open(project)?;
    if !Project::exists(project) {
        return cotejo::embedded::catalog().map(Ok);
    }
    let mut compiled = Project::open(project)?.compile()?;
    compiled.diagnostics.retain(Diagnostic::is_error);
    if !compiled.is_sound() {
        return Ok(Err(Report {
            diagnostics: compiled.diagnostics,
            headline: "The project's docs have errors, so nothing is sized.".into(),
            ..Report::default()
        }));
    }
    if Offer::all(&compiled.release.catalog).next().is_none() {
        return Err(
            Diagnostic::error(Code::Usage, "this project's catalog has no PTU figures")
                .help("run it outside the project to use the built-in catalog"),
        );
    }
    Ok(Ok(compiled.release.catalog))
}

impl Arguments {
    pub fn run(self, project: &Path) -> Status {
        let Self {
            prompt,
            response,
            cache,
            cache_write,
            cache_ttl,
            context,
            output_weight,
            cached_weight,
            cache_write_weight,
            ..
        } = self;
        let workload = Workload {
            prompt,
            response,
            cache,
            cache_write,
            cache_ttl,
            context,
            output_weight,
            cached_weight,
            cache_write_weight,
        };
        workload.check()?;
        let catalog = match catalog(project)? {
            Ok(catalog) => catalog,
            Err(errors) => return errors.finish(self.style),
        };
        let size = |offer: &Offer| match self.ptu {
            Some(ptu) => offer.carry(self.deployment, &workload, ptu),
            None => offer.size(self.deployment, &workload, self.rpm.unwrap_or_default()),
        };
        let report =
            match self.model.as_ref().map(|name| {
                Offer::find(&catalog, name).and_then(|offer| Ok((offer, size(&offer)?)))
            }) {
                Some(Ok((offer, sizing))) => self.one(&catalog, offer, sizing),
                Some(Err(refusal)) if refusal.code == Code::Workload => return Err(refusal),
                Some(Err(refusal)) => Report {
                    diagnostics: vec![refusal],
                    ..Report::default()
                },
                None => self.all(&catalog, &size),
            };
        report.fact("version", &catalog.version).finish(self.style)
    }

    fn one(&self, catalog: &Catalog, offer: Offer, sizing: Sizing) -> Report {
        let Sizing { terms, ptu, .. } = sizing;
        let as_of = offer
            .record
            .as_of
            .map_or("undated".into(), |date| format!("as of {date}"));
        let mut text = format!(
            "{}, {} (catalog {}, figures {as_of})\n\n",
            offer.record.name, self.deployment, catalog.version
        );
        let mut step = |label: &str, working: String| _ = writeln!(text, "  {label:15} {working}");
        let classes = sizing.classes.iter().map(|class| {
            format!(
                "{} {} × {}{}",
                grouped(class.tokens),
                class.name,
                class.weight,
                if class.is_given { " (your weight)" } else { "" }
            )
        });
        let [per_request, rpm, normalized] =
            [sizing.per_request, sizing.rpm, sizing.normalized_tpm].map(grouped);
        let (throughput, steps) = (
            grouped(terms.input_tpm_per_ptu),
            format!("minimum {}, in steps of {}", terms.minimum, terms.increment),
        );
        step(
            "Each request",
            format!(
                "{} = {per_request} normalized tokens",
                classes
                    .reduce(|sum, class| format!("{sum} + {class}"))
                    .unwrap_or("nothing".into())
            ),
        );
        if self.ptu.is_some() {
            step(
                "Capacity",
                format!(
                    "{} PTU × {throughput} TPM per PTU = {} TPM",
                    grouped(ptu),
                    grouped(u128::from(ptu) * u128::from(terms.input_tpm_per_ptu))
                ),
            );
            step(
                "Requests",
                format!("capacity ÷ {per_request} = {rpm}, rounded down"),
            );
        } else {
            step(
                "Normalized TPM",
                format!("{per_request} × {rpm} RPM = {normalized}"),
            );
            step(
                "Raw PTU",
                format!(
                    "{normalized} ÷ {throughput} TPM per PTU = {}",
                    grouped(sizing.raw_ptu())
                ),
            );
            step("Rounded up", format!("{} ({steps})", grouped(ptu)));
            let carries = sizing
                .max_rpm()
                .map(|rpm| format!("; this size carries up to {} RPM", grouped(rpm)));
            step(
                "Headroom",
                format!(
                    "{}%{}",
                    sizing.headroom_percent().normalize(),
                    carries.unwrap_or_default()
                ),
            );
        }
        step(
            "Latency target",
            offer
                .latency()
                .map_or("none stated".into(), |(percent, tps)| {
                    format!("{percent}% above {tps} tokens per second")
                }),
        );
        let headline = if self.ptu.is_some() {
            format!("{} PTU carry {rpm} RPM", grouped(ptu))
        } else {
            format!("{} PTU", grouped(ptu))
        };
        let facts = facts(offer, &sizing)
            .as_object()
            .cloned()
            .unwrap_or_default();
        Report {
            text: text + "\n",
            headline,
            facts,
            diagnostics: sizing.warnings,
            ..Report::default()
        }
        .fact("deployment", self.deployment)
    }

    fn all(
        &self,
        catalog: &Catalog,
        size: &dyn Fn(&Offer) -> Result<Sizing, Diagnostic>,
    ) -> Report {
        let (mut sized, mut refused) = (Vec::new(), Vec::new());
        for offer in Offer::all(catalog).filter(Offer::is_listed) {
            size(&offer).map_or_else(
                |refusal| refused.push((offer, refusal)),
                |sizing| sized.push((offer, sizing)),
            );
        }
        sized.sort_by_key(|(_, sizing)| (sizing.ptu, std::cmp::Reverse(sizing.max_rpm())));
        let header = [
            "Model",
            "PTU",
            "Raw PTU",
            "Headroom",
            "Carries RPM",
            "Latency TPS",
            "As of",
            "Caution",
        ]
        .map(String::from)
        .to_vec();
        let or_dash = |value: Option<String>| value.unwrap_or("—".into());
        let rows = sized.iter().map(|(offer, sizing)| {
            let cautions: Vec<&str> = sizing
                .warnings
                .iter()
                .map(|warning| warning.code.name())
                .collect();
            let figures = [
                grouped(sizing.ptu),
                grouped(format!("{:.2}", sizing.raw_ptu())),
                format!("{:.1}%", sizing.headroom_percent()),
            ];
            let stated = [
                sizing.max_rpm().map(grouped),
                offer.latency().map(|(_, tps)| tps.to_string()),
                offer.record.as_of.map(|date| date.to_string()),
            ];
            [offer.record.name.clone()]
                .into_iter()
                .chain(figures)
                .chain(stated.map(or_dash))
                .chain([cautions.join(", ")])
                .collect()
        });
        let mut text = if sized.is_empty() {
            String::new()
        } else {
            grid(&[header].into_iter().chain(rows).collect::<Vec<_>>())
        };
        let mut reasons: indexmap::IndexMap<_, Vec<&str>> = indexmap::IndexMap::new();
        refused.iter().for_each(|(offer, refusal)| {
            reasons
                .entry(refusal.code.name())
                .or_default()
                .push(&offer.record.name)
        });
        reasons.iter().for_each(|(code, names)| {
            _ = writeln!(
                text,
                "\nNot sized ({code}; name one to see why): {}",
                names.join(", ")
            )
        });
        let headline = format!(
            "{} of {} listed models sized for {}, from catalog {}.",
            sized.len(),
            sized.len() + refused.len(),
            self.deployment,
            catalog.version
        );
        let diagnostics = refused
            .iter()
            .take(usize::from(sized.is_empty()))
            .map(|(_, refusal)| refusal.clone())
            .collect();
        let refused: Vec<Json> = refused
            .iter()
            .map(|(offer, refusal)| json!({ "model": offer.key, "code": refusal.code, "reason": refusal.message }))
            .collect();
        let sized: Vec<Json> = sized
            .iter()
            .map(|(offer, sizing)| facts(*offer, sizing))
            .collect();
        Report {
            text: text + "\n",
            headline,
            diagnostics,
            ..Report::default()
        }
        .fact("deployment", self.deployment)
        .fact("models", sized)
        .fact("refused", refused)
    }
}

fn facts(offer: Offer, sizing: &Sizing) -> Json {
    let classes = sizing.classes.iter().map(|class| {
        let (tokens, weight) = (Exact(class.tokens), Exact(class.weight));
        json!({ "class": class.name, "tokens": tokens, "weight": weight, "given": class.is_given })
    });
    json!({
        "model": offer.key,
        "as_of": offer.record.as_of,
        "rpm": Exact(sizing.rpm),
        "tokens": classes.collect::<Vec<_>>(),
        "normalized_tpm": Exact(sizing.normalized_tpm),
        "raw_ptu": Exact(sizing.raw_ptu()),
        "ptu": sizing.ptu,
        "terms": sizing.terms,
        "headroom_percent": Exact(sizing.headroom_percent()),
        "max_rpm": sizing.max_rpm(),
        "latency": offer.latency().map(|(percent, tps)| json!({ "percent": Exact(percent), "tps": Exact(tps) })),
    })
}
