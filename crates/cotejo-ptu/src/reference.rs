//! What the sizing guide shows: the context that templates see as `extra.ptu`.

use std::collections::BTreeMap;

use cotejo_model::{Decimal, Exact, Release};
use serde_json::{Value as Json, json};

use crate::offer::MODELS;
use crate::{Context, Deployment, Offer, Seller, Sizing, Workload};

/// The model of the published example.
pub(crate) const PREFERRED: &str = "gpt-5.2";

/// An invented workload.
#[derive(Clone, Copy)]
struct Typical {
    /// The last part of its wording's key.
    key: &'static str,
    rpm: u32,
    prompt: u32,
    response: u32,
    /// The percentage of the prompt that is cached.
    cache: u32,
}

const TYPICAL: [Typical; 4] = [
    Typical {
        key: "chat",
        rpm: 300,
        prompt: 1000,
        response: 200,
        cache: 0,
    },
    Typical {
        key: "search",
        rpm: 100,
        prompt: 6000,
        response: 400,
        cache: 0,
    },
    Typical {
        key: "agent",
        rpm: 60,
        prompt: 20_000,
        response: 800,
        cache: 70,
    },
    Typical {
        key: "classify",
        rpm: 2000,
        prompt: 300,
        response: 5,
        cache: 0,
    },
];

/// The guide's context. It is about the listed models alone.
pub(crate) fn guide(release: &Release, offers: &[Offer]) -> Json {
    let listed: Vec<Offer> = offers.iter().copied().filter(Offer::is_listed).collect();
    let names = |is_wanted: &dyn Fn(&Offer) -> bool| -> Vec<&str> {
        let wanted = listed.iter().filter(|offer| is_wanted(offer));
        wanted.map(Offer::name).collect()
    };
    let has_output_weight = |offer: &Offer, context| offer.weights(context).output.is_some();

    json!({
        "examples": published_examples(&listed),
        "worked": worked_examples(&listed),
        "workloads": TYPICAL.map(Typical::context),
        "sizes": Vec::from_iter(listed.iter().filter_map(typical_sizes)),
        "long_context": long_context_thresholds(&listed),
        "images": Vec::from_iter(listed.iter().filter_map(image_factors)),
        "weighted": names(&|offer| offer.is_weighted() && has_output_weight(offer, Context::Long)),
        "unweighted": names(&|offer| {
            !offer.is_image_model() && !has_output_weight(offer, Context::Short)
        }),
        "unweighted_images": names(&|offer| {
            offer.is_image_model() && offer.image_factors().is_none()
        }),
        "fireworks": names(&|offer| offer.seller() == Some(Seller::Fireworks)),
        "namesakes": names(&|offer| offer.has_namesake_at_azure()),
        "off_grid": names(&is_off_grid),
        "median_latency": names(&|offer| has_median_latency(release, offer)),
    })
}

impl Typical {
    fn context(self) -> Json {
        json!({
            "wording": format!("ptu.typical.{}", self.key),
            "rpm": self.rpm,
            "prompt": self.prompt,
            "response": self.response,
            "cache": self.cache,
        })
    }

    fn size(self, offer: &Offer) -> Option<u64> {
        let workload = text_workload(self.prompt, self.response, self.cache);
        let sizing = offer.size(Deployment::Global, &workload, self.rpm.into());
        Some(sizing.ok()?.ptu)
    }
}

fn text_workload(prompt: u32, response: u32, cache: u32) -> Workload {
    Workload {
        prompt: prompt.into(),
        response: response.into(),
        cache: cache.into(),
        ..Workload::default()
    }
}

/// A model's size for each typical workload, unless it has none for any.
fn typical_sizes(offer: &Offer) -> Option<Json> {
    let ptu = TYPICAL.map(|typical| typical.size(offer));
    if ptu.iter().all(Option::is_none) {
        return None;
    }
    Some(json!({ "collection": MODELS, "key": offer.key, "name": offer.name(), "ptu": ptu }))
}

/// Each prompt size at which long context begins, with its models.
fn long_context_thresholds(offers: &[Offer]) -> Vec<Json> {
    let mut thresholds: BTreeMap<Decimal, Vec<&str>> = BTreeMap::new();
    for offer in offers {
        if let Some(tokens) = offer.stated_long_context() {
            thresholds.entry(tokens).or_default().push(offer.name());
        }
    }

    let threshold = |(tokens, models)| json!({ "tokens": Exact(tokens), "models": models });
    thresholds.into_iter().map(threshold).collect()
}

fn image_factors(offer: &Offer) -> Option<Json> {
    let factors = offer.image_factors()?;
    Some(json!({
        "model": offer.name(),
        "image_to_text": Exact(factors.image_to_text),
        "output_ratio": Exact(factors.output_ratio),
    }))
}

fn is_off_grid(offer: &Offer) -> bool {
    let is_off_grid = |kind| offer.terms(kind).is_ok_and(|terms| terms.is_off_grid());
    Deployment::ALL.into_iter().any(is_off_grid)
}

/// Whether a page's note says that the latency is a median. Every translation keeps the symbol p50.
fn has_median_latency(release: &Release, offer: &Offer) -> bool {
    let decision = release
        .provenance
        .get(MODELS)
        .and_then(|trails| trails.get(offer.key)?.fields.get("latency_tps"));
    let witnesses = decision.into_iter().flat_map(|decision| &decision.sources);

    // A page may have lost its notes, so the newest that has one counts.
    let noted = witnesses
        .map(|witness| &witness.notes)
        .find(|notes| !notes.is_empty());
    noted.is_some_and(|notes| notes.iter().any(|note| note.to_lowercase().contains("p50")))
}

/// An example of each formula, with the key of the wording that introduces it.
fn worked_examples(offers: &[Offer]) -> Vec<Json> {
    let [plain, cached] = published_examples(offers).map_or([None, None], |both| both.map(Some));
    let examples = [
        ("plain", plain),
        ("cached", cached),
        ("weighted", offers.iter().find_map(weighted_example)),
        ("image", offers.iter().find_map(image_example)),
    ];

    let mut worked = Vec::new();
    for (key, example) in examples {
        if let Some(mut example) = example {
            example["wording"] = format!("ptu.example.{key}").into();
            worked.push(example);
        }
    }
    worked
}

/// The published workload, without and with a cache, on a model whose cached input is free.
fn published_examples(offers: &[Offer]) -> Option<[Json; 2]> {
    let preferred = offers.iter().filter(|offer| offer.key == PREFERRED);
    let mut candidates = preferred.chain(offers).filter(|offer| !offer.is_weighted());

    candidates.find_map(|offer| {
        let with_cache = |cache| {
            let workload = text_workload(200, 20, cache);
            example(offer, Deployment::DataZone, &workload, 1000)
        };
        Some([with_cache(0)?, with_cache(50)?])
    })
}

/// An invented workload that has every class of token, in long context.
fn weighted_example(offer: &Offer) -> Option<Json> {
    if !offer.is_weighted() {
        return None;
    }
    let workload = Workload {
        cache_write: 10.into(),
        context: Some(Context::Long),
        ..text_workload(300_000, 1000, 60)
    };
    example(offer, Deployment::Global, &workload, 2)
}

/// The published workload of an image model.
fn image_example(offer: &Offer) -> Option<Json> {
    let workload = Workload {
        image_input: 1229.into(),
        image_output: 7024.into(),
        ..text_workload(2000, 0, 0)
    };
    example(offer, Deployment::Global, &workload, 10)
}

/// A workload, and each step to its size.
fn example(offer: &Offer, deployment: Deployment, workload: &Workload, rpm: u32) -> Option<Json> {
    let sizing = offer.size(deployment, workload, rpm.into()).ok()?;
    Some(json!({
        "model": offer.name(),
        "deployment": deployment.to_string(),
        "rpm": rpm,
        "prompt": Exact(workload.prompt),
        "response": Exact(workload.response),
        "image_input": Exact(workload.image_input),
        "image_output": Exact(workload.image_output),
        "cache": Exact(workload.cache),
        "cache_write": Exact(workload.cache_write),
        "classes": classes(&sizing),
        "fresh": Exact(sizing.classes.first()?.tokens),
        "weight": Exact(sizing.classes.last()?.weight),
        "per_request": Exact(sizing.per_request),
        "normalized": Exact(sizing.normalized_tpm),
        "throughput": sizing.terms.input_tpm_per_ptu,
        "raw": Exact(sizing.raw_ptu()),
        "minimum": sizing.terms.minimum,
        "increment": sizing.terms.increment,
        "ptu": sizing.ptu,
        "carries": sizing.max_rpm(),
    }))
}

fn classes(sizing: &Sizing) -> Vec<Json> {
    let classes = sizing.classes.iter().map(|class| {
        json!({
            "class": class.name.replace(' ', "_"),
            "tokens": Exact(class.tokens),
            "weight": Exact(class.weight),
        })
    });
    classes.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::catalog;

    #[test]
    fn the_guide_sorts_the_models_by_how_they_are_sized() {
        let release = Release {
            catalog: catalog().clone(),
            provenance: Default::default(),
            findings: Vec::new(),
        };
        let guide = guide(&release, &Vec::from_iter(Offer::all(catalog())));

        assert_eq!(guide["weighted"], json!(["gpt-6-sol"]));
        assert_eq!(guide["unweighted"], json!(["DeepSeek v3.2", "FW-Kimi-K3"]));
        assert_eq!(guide["unweighted_images"], json!(["gpt-image-9"]));
        assert_eq!(guide["namesakes"], json!(["DeepSeek v3.2"]));
        assert_eq!(guide["examples"][1]["ptu"], 80);

        let image_example = guide["worked"].as_array().unwrap().last().unwrap();
        assert_eq!(image_example["normalized"], 461_104);
    }
}
