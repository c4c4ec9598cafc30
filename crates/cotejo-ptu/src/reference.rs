//! What the guides and the site's calculator show, as extra context for the generator.

use std::collections::BTreeMap;

use cotejo_model::{Decimal, Exact, Release};
use serde_json::{Value as Json, json};

use crate::calculator::calculator;
use crate::offer::MODELS;
use crate::{Deployment, Mismatch, Offer, Workload};

/// Invented workloads: their wording's key, requests per minute, prompt, response, and percent cached.
const TYPICAL: [(&str, u32, u32, u32, u32); 4] = [
    ("chat", 300, 1000, 200, 0),
    ("search", 100, 6000, 400, 0),
    ("agent", 60, 20_000, 800, 70),
    ("classify", 2000, 300, 5, 0),
];

/// The model of the published example.
pub(crate) const PREFERRED: &str = "gpt-5.2";

/// The context that the templates see as `extra`. For a catalog that is not about PTUs, its parts are null or empty.
pub fn reference(release: &Release, mismatches: &[Mismatch]) -> Json {
    let offers: Vec<Offer> = Offer::all(&release.catalog).collect();
    let by_source = mismatches.chunk_by(|one, next| one.source == next.source).map(|found| {
        let findings = found
            .iter()
            .map(|one| json!({ "context": one.context, "printed": one.printed, "expected": Exact(one.expected) }));
        json!({ "source": found[0].source, "findings": findings.collect::<Vec<_>>() })
    });
    let mut extra =
        json!({ "ptu": null, "calculator": null, "mismatched": by_source.collect::<Vec<_>>() });
    if !offers.is_empty() {
        (extra["ptu"], extra["calculator"]) = (guide(release, &offers), calculator(&offers).into());
    }
    extra
}

fn workload(prompt: u32, response: u32, cache: u32) -> Workload {
    Workload {
        prompt: prompt.into(),
        response: response.into(),
        cache: cache.into(),
        ..Workload::default()
    }
}

fn guide(release: &Release, offers: &[Offer]) -> Json {
    let listed = || offers.iter().filter(|offer| offer.is_listed());
    let names = |is_wanted: &dyn Fn(&Offer) -> bool| {
        listed()
            .filter(|offer| is_wanted(offer))
            .map(|offer| offer.record.name.as_str())
            .collect::<Vec<_>>()
    };
    let sizes = listed().filter_map(|offer| {
        let ptu = TYPICAL.map(|(_, rpm, prompt, response, cache)| {
            Some(
                offer
                    .size(
                        Deployment::Global,
                        &workload(prompt, response, cache),
                        rpm.into(),
                    )
                    .ok()?
                    .ptu,
            )
        });
        ptu.iter()
            .any(Option::is_some)
            .then(|| json!({ "name": offer.record.name, "ptu": ptu }))
    });
    let workloads = TYPICAL.map(|(key, rpm, prompt, response, cache)| {
        json!({ "wording": format!("ptu.typical.{key}"), "rpm": rpm, "prompt": prompt, "response": response, "cache": cache })
    });
    let mut thresholds: BTreeMap<Decimal, Vec<&str>> = BTreeMap::new();
    for (offer, tokens) in listed().filter_map(|offer| Some((offer, offer.stated_long_context()?)))
    {
        thresholds
            .entry(tokens)
            .or_default()
            .push(&offer.record.name);
    }
    let thresholds = thresholds
        .into_iter()
        .map(|(tokens, models)| json!({ "tokens": Exact(tokens), "models": models }));
    // Every translation keeps the symbol p50 in its footnote.
    let is_median = |offer: &Offer| {
        let decision = release.provenance.get(MODELS).and_then(|trails| {
            trails
                .get(offer.key)?
                .fields
                .get("latency_tps")?
                .sources
                .first()
        });
        decision.is_some_and(|witness| {
            witness
                .notes
                .iter()
                .any(|note| note.to_lowercase().contains("p50"))
        })
    };
    let is_off_grid = |offer: &Offer| {
        Deployment::ALL
            .iter()
            .filter_map(|&deployment| offer.terms(deployment).ok())
            .any(|terms| !terms.minimum.is_multiple_of(terms.increment))
    };
    let candidates = listed()
        .filter(|offer| offer.key == PREFERRED)
        .chain(listed())
        .filter(|offer| !offer.is_weighted());
    json!({
        "examples": candidates.into_iter().find_map(|offer| Some([example(offer, 0)?, example(offer, 50)?])),
        "workloads": workloads,
        "sizes": sizes.collect::<Vec<_>>(),
        "long_context": thresholds.collect::<Vec<_>>(),
        "weighted": names(&|offer| offer.weights(true).output.is_some() && offer.is_weighted()),
        "unweighted": names(&|offer| offer.weights(false).output.is_none()),
        "off_grid": names(&is_off_grid),
        "median_latency": names(&is_median),
    })
}

/// The published example's workload, on a model whose cached input is free.
fn example(offer: &Offer, cache: u32) -> Option<Json> {
    let (deployment, workload) = (Deployment::DataZone, workload(200, 20, cache));
    let sizing = offer.size(deployment, &workload, 1000.into()).ok()?;
    Some(json!({
        "model": offer.record.name,
        "deployment": deployment.to_string(),
        "rpm": Exact(sizing.rpm),
        "prompt": Exact(workload.prompt),
        "response": Exact(workload.response),
        "cache": cache,
        "fresh": Exact(sizing.classes.first()?.tokens),
        "weight": Exact(sizing.classes.last()?.weight),
        "normalized": Exact(sizing.normalized_tpm),
        "throughput": sizing.terms.input_tpm_per_ptu,
        "raw": Exact(sizing.raw_ptu()),
        "minimum": sizing.terms.minimum,
        "increment": sizing.terms.increment,
        "ptu": sizing.ptu,
        "carries": sizing.max_rpm(),
    }))
}
