//! `size`: PTUs for a workload or for measured traffic, and the traffic that some PTUs carry.

mod measured;
mod ranking;
mod steps;

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use cotejo::model::{Catalog, Code, Decimal, Diagnostic};
use cotejo::ptu::usage::DateOrder;
use cotejo::ptu::{Amount, CacheLifetime, Context, Deployment, Offer, Sizing, Workload, region_id};
use cotejo::{Project, today};
use serde::de::{DeserializeOwned, value};

pub use self::measured::money;
use super::Status;
use crate::report::{Report, Style};

const EXAMPLES: &str = "\
Examples:
  cotejo size gpt-5.2 --deployment data-zone --rpm 1000 --prompt 200 --response 20 --cache 50
  cotejo size gpt-5.2 --deployment global --region eastus2 --usage metrics.json --percentile 99
  cotejo size gpt-image-2 --deployment global --rpm 10 --prompt 2000 --image-output 7024

  Compare all models, and find what a size carries:
  cotejo size --deployment global --rpm 300 --prompt 1000 --response 200
  cotejo size gpt-5.2 --deployment global --ptu 100 --prompt 200 --response 20";

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Arguments {
    /// The model, with or without its version; all models are compared if it is left out
    model: Option<String>,
    /// The type of deployment; Azure's ids, such as GlobalProvisionedManaged, work too
    #[arg(long, value_parser = deployment(), ignore_case = true)]
    deployment: Deployment,
    /// Refuse a model that this region does not offer in that type
    #[arg(long)]
    region: Option<String>,
    /// Find the requests per minute that this many PTUs carry; with --usage, how they would do
    #[arg(long, value_name = "N", value_parser = Amount::parse_ptu)]
    ptu: Option<u64>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    measured: Measured,
    #[command(flatten)]
    weights: Weights,
}

#[derive(Args)]
#[command(next_help_heading = "A mean request")]
struct Request {
    /// Requests in the busiest minute
    #[arg(long, value_name = "N", value_parser = amount(Amount::Count))]
    #[arg(required_unless_present_any = ["ptu", "usage"], conflicts_with = "ptu")]
    rpm: Option<Decimal>,
    /// Tokens in a mean prompt; for an image model, those of its text
    #[arg(long, value_name = "N", value_parser = amount(Amount::Count))]
    #[arg(required_unless_present = "usage")]
    prompt: Option<Decimal>,
    /// Tokens in a mean response
    #[arg(long, value_name = "N", value_parser = amount(Amount::Count))]
    #[arg(required_unless_present_any = ["usage", "image_input", "image_output"])]
    response: Option<Decimal>,
    /// Image tokens sent to an image model
    #[arg(long, value_name = "N", value_parser = amount(Amount::Count))]
    image_input: Option<Decimal>,
    /// Image tokens that an image model makes
    #[arg(long, value_name = "N", value_parser = amount(Amount::Count))]
    image_output: Option<Decimal>,
}

#[derive(Args)]
#[command(next_help_heading = "Measured traffic")]
#[group(requires = "usage", conflicts_with = "Request")]
struct Measured {
    /// Azure Monitor's JSON, a Log Analytics CSV, or a CSV of time, input_tokens and output_tokens
    #[arg(long, value_name = "FILE", requires = "model")]
    usage: Option<PathBuf>,
    /// Size for this share of the minutes [default: 100]
    #[arg(long, value_name = "PERCENT", value_parser = amount(Amount::Percent))]
    percentile: Option<Decimal>,
    /// The deployment to size, if the file has several
    #[arg(long, value_name = "NAME")]
    usage_deployment: Option<String>,
    /// How to read a date such as 01/02/2027
    #[arg(long, value_name = "ORDER")]
    #[arg(value_parser = choice::<DateOrder>(&["day-first", "month-first"]))]
    date_order: Option<DateOrder>,
    /// The price of one PTU for one hour
    #[arg(long, value_name = "PRICE", value_parser = amount(Amount::Price))]
    #[arg(requires_all = ["input_price", "output_price"])]
    ptu_price: Option<Decimal>,
    /// The price of a million input tokens
    #[arg(long, value_name = "PRICE", value_parser = amount(Amount::Price))]
    #[arg(requires = "ptu_price")]
    input_price: Option<Decimal>,
    /// The price of a million output tokens
    #[arg(long, value_name = "PRICE", value_parser = amount(Amount::Price))]
    #[arg(requires = "ptu_price")]
    output_price: Option<Decimal>,
    /// The price of a million cached input tokens
    #[arg(long, value_name = "PRICE", value_parser = amount(Amount::Price))]
    #[arg(requires = "ptu_price")]
    cached_price: Option<Decimal>,
}

#[derive(Args)]
#[command(next_help_heading = "Cache and weights")]
struct Weights {
    /// The share of the prompt that is read from the cache
    #[arg(long, value_name = "PERCENT", value_parser = amount(Amount::Percent))]
    #[arg(default_value = "0")]
    cache: Decimal,
    /// The share of the prompt that is written to the cache
    #[arg(long, value_name = "PERCENT", value_parser = amount(Amount::Percent))]
    #[arg(default_value = "0")]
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
    /// Your own weight for image input
    #[arg(long, value_name = "N", value_parser = amount(Amount::Weight))]
    image_input_weight: Option<Decimal>,
    /// Your own weight for image output
    #[arg(long, value_name = "N", value_parser = amount(Amount::Weight))]
    image_output_weight: Option<Decimal>,
}

fn amount(kind: Amount) -> impl Fn(&str) -> Result<Decimal, String> + Clone {
    move |text| kind.parse(text)
}

fn deployment() -> impl TypedValueParser<Value = Deployment> {
    let names = Deployment::ALL.map(|kind| PossibleValue::new(kind.id()).alias(kind.azure_id()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Deployment>())
}

/// A value by the name that serde gives it, which plans use too.
fn choice<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names)
        .try_map(|name| T::deserialize(value::StringDeserializer::<value::Error>::new(name)))
}

/// Runs a command on the project's catalog as its sources stand now, or with no project on the
/// built-in one. If the sources have errors, they are the report.
pub fn with_catalog(
    project: &Path,
    command: impl FnOnce(&Catalog) -> Result<Report, Diagnostic>,
) -> Result<Report, Diagnostic> {
    cotejo::files::Root::open(project)?;

    let catalog = if Project::exists(project) {
        let mut compiled = Project::open(project)?.compile()?;
        if !compiled.is_sound() {
            compiled.diagnostics.retain(Diagnostic::is_error);
            return Ok(Report {
                diagnostics: compiled.diagnostics,
                headline: "The project's docs have errors, so nothing is sized.".into(),
                ..Report::default()
            });
        }
        compiled.release.catalog
    } else {
        cotejo::embedded::catalog()?
    };

    if Offer::all(&catalog).next().is_none() {
        let refusal = Diagnostic::error(Code::Usage, "this project's catalog has no PTU figures");
        return Err(refusal.help("run it outside the project to use the built-in catalog"));
    }
    Ok(command(&catalog)?.fact("version", &catalog.version))
}

impl Arguments {
    pub fn run(self, project: &Path) -> Status {
        self.workload().check()?;

        let report = with_catalog(project, |catalog| {
            let answer = match &self.model {
                Some(name) => self.answer(catalog, name),
                None => Ok(self.ranking(catalog)),
            };
            match answer {
                Ok(report) => Ok(report),
                // These are faults of the command line, which could not run, and not refusals.
                Err(error) if matches!(error.code, Code::Workload | Code::Io | Code::Limit) => {
                    Err(error)
                }
                Err(refusal) => Ok(Report {
                    diagnostics: vec![refusal],
                    ..Report::default()
                }),
            }
        })?;
        report.finish(self.style)
    }

    /// The report on one model.
    fn answer(&self, catalog: &Catalog, name: &str) -> Result<Report, Diagnostic> {
        let offer = Offer::find(catalog, name)?;
        offer.terms(self.deployment)?;
        let doubt = self.check_region(&offer)?;

        let mut report = match &self.measured.usage {
            Some(path) => self.measure(&offer, path)?,
            None => self.steps(&offer, self.size(&offer)?),
        };
        report.text = format!("{}\n\n{}\n", self.title(catalog, &offer), report.text);
        report.diagnostics.extend(doubt);
        report.diagnostics.extend(self.ages(&offer));

        Ok(report
            .fact("deployment", self.deployment)
            .fact("region", self.region_id()))
    }

    fn title(&self, catalog: &Catalog, offer: &Offer) -> String {
        let mut title = offer.name().to_owned();
        if let Some(seller) = offer.seller() {
            title += &format!(" from {seller}");
        }
        let date = match offer.record.as_of {
            Some(date) => format!("as of {date}"),
            None => "undated".into(),
        };
        let (place, version) = (self.place(), &catalog.version);
        format!("{title}, {place} (catalog {version}, figures {date})")
    }

    /// The type of deployment and its region, in words.
    fn place(&self) -> String {
        match self.region_id() {
            Some(region) => format!("{} in {region}", self.deployment),
            None => self.deployment.to_string(),
        }
    }

    fn region_id(&self) -> Option<String> {
        self.region.as_deref().map(region_id)
    }

    fn check_region(&self, offer: &Offer) -> Result<Option<Diagnostic>, Diagnostic> {
        match &self.region {
            Some(region) => offer.check_region(self.deployment, region),
            None => Ok(None),
        }
    }

    /// A warning for each set of figures in use that is old.
    fn ages(&self, offer: &Offer) -> Vec<Diagnostic> {
        let mut warnings = Vec::from_iter(offer.old_figures(today()));
        if self.region.is_some() {
            warnings.extend(offer.old_regions(today()));
        }
        warnings
    }

    fn size(&self, offer: &Offer) -> Result<Sizing, Diagnostic> {
        let rpm = self.request.rpm.unwrap_or_default();
        match self.ptu {
            Some(ptu) => offer.carry(self.deployment, &self.workload(), ptu),
            None => offer.size(self.deployment, &self.workload(), rpm),
        }
    }

    fn workload(&self) -> Workload {
        let (request, weights) = (&self.request, &self.weights);
        Workload {
            prompt: request.prompt.unwrap_or_default(),
            response: request.response.unwrap_or_default(),
            image_input: request.image_input.unwrap_or_default(),
            image_output: request.image_output.unwrap_or_default(),
            cache: weights.cache,
            cache_write: weights.cache_write,
            cache_ttl: weights.cache_ttl,
            context: weights.context,
            output_weight: weights.output_weight,
            cached_weight: weights.cached_weight,
            cache_write_weight: weights.cache_write_weight,
            image_input_weight: weights.image_input_weight,
            image_output_weight: weights.image_output_weight,
        }
    }
}

/// One line of working.
fn step(label: &str, working: &str) -> String {
    format!("  {label:15} {working}\n")
}

/// The keys of a JSON object, as a report's facts.
pub fn facts(object: serde_json::Value) -> serde_json::Map<String, serde_json::Value> {
    match object {
        serde_json::Value::Object(facts) => facts,
        _ => serde_json::Map::new(),
    }
}
