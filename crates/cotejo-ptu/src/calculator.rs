//! The data of the site's calculator. Which figures and weights apply is settled here, so that its
//! script does only the last step of the arithmetic.
//!
//! Numbers are strings, which the script reads exactly.

use std::collections::{BTreeMap, BTreeSet};

use cotejo_model::{Catalog, Date, Decimal};
use serde::Serialize;
use serde_json::json;

use crate::reference::PREFERRED;
use crate::sizing::MOST_TPM;
use crate::{Amount, Context, Deployment, Offer, Seller, Terms, Weights, known_regions};

/// One model.
#[derive(Serialize)]
struct Model<'a> {
    key: &'a str,
    name: &'a str,
    aliases: &'a [String],
    seller: Option<Seller>,
    as_of: Option<Date>,
    /// The share of requests, and their tokens per second.
    latency: Option<[String; 2]>,
    cautions: Vec<&'static str>,
    /// `None` for a type that is not offered.
    terms: BTreeMap<Deployment, Option<TermsAsText>>,
    /// `None` if the region page lacks the model.
    regions: Option<BTreeMap<Deployment, BTreeSet<String>>>,
    short: WeightsAsText,
    long: WeightsAsText,
    /// The prompt size above which context is, or may be, long.
    long_above: String,
    /// Whether a prompt above that size needs the user to say which context it is.
    asks_context: bool,
    /// Whether it has a weight for each class of token, and so other ones for long context.
    is_weighted: bool,
    is_image_model: bool,
    /// Whether it can be sized as text only with the user's output weight.
    needs_output_weight: bool,
}

#[derive(Serialize)]
struct TermsAsText {
    minimum: String,
    increment: String,
    throughput: String,
}

/// A weight is `None` where no page states it.
#[derive(Serialize)]
struct WeightsAsText {
    input: Option<String>,
    cached: Option<String>,
    write_30m: Option<String>,
    write_12h: Option<String>,
    output: Option<String>,
    image_input: Option<String>,
    image_output: Option<String>,
}

/// The calculator's data, as JSON text that is safe inside a `<script>` element.
pub(crate) fn calculator(catalog: &Catalog, offers: &[Offer]) -> String {
    let [count, percent, weight] =
        [Amount::Count, Amount::Percent, Amount::Weight].map(|kind| digits(kind.most()));
    let types = Deployment::ALL.map(|kind| (kind.azure_id(), kind.id()));

    let data = json!({
        "preferred": PREFERRED,
        "places": Amount::PLACES,
        "most_tpm": MOST_TPM.to_string(),
        "most": {
            "rpm": count,
            "prompt": count,
            "response": count,
            "image-input": count,
            "image-output": count,
            "cache": percent,
            "cache-write": percent,
            "output-weight": weight,
            "cached-weight": weight,
            "cache-write-weight": weight,
            "image-input-weight": weight,
            "image-output-weight": weight,
        },
        "azure_types": BTreeMap::from(types),
        "regions": known_regions(catalog),
        "offers": Vec::from_iter(offers.iter().map(Model::of)),
    });

    // A line for each model keeps the page's changes easy to review. The quotes of the pattern
    // would be escaped within a string, so it matches none.
    let text = data.to_string().replace("{\"key\":", "\n{\"key\":");
    text.replace('<', "\\u003c")
}

impl<'a> Model<'a> {
    fn of(offer: &Offer<'a>) -> Self {
        let terms = |kind| (kind, offer.terms(kind).ok().map(TermsAsText::from));
        let regions = |kind| Some((kind, offer.regions(kind)?));

        Self {
            key: offer.key,
            name: offer.name(),
            aliases: &offer.record.aliases,
            seller: offer.seller(),
            as_of: offer.record.as_of,
            latency: offer
                .latency()
                .map(|latency| [latency.percent, latency.tps].map(digits)),
            cautions: cautions(offer),
            terms: Deployment::ALL.map(terms).into(),
            regions: Deployment::ALL.into_iter().map(regions).collect(),
            short: offer.weights(Context::Short).into(),
            long: offer.weights(Context::Long).into(),
            long_above: digits(offer.long_above()),
            asks_context: offer.asks_context(),
            is_weighted: offer.is_weighted(),
            is_image_model: offer.is_image_model(),
            needs_output_weight: offer.is_image_model(),
        }
    }
}

/// The names of the notices that go with every size of a model.
fn cautions(offer: &Offer) -> Vec<&'static str> {
    let mut cautions = Vec::new();
    if offer.has_namesake_at_azure() {
        cautions.push("other_seller");
    }
    if !offer.is_listed() {
        cautions.push("unlisted");
    }
    if offer.minds_call_shape() {
        cautions.push("call_shape");
    }
    cautions
}

impl From<Terms> for TermsAsText {
    fn from(terms: Terms) -> Self {
        Self {
            minimum: terms.minimum.to_string(),
            increment: terms.increment.to_string(),
            throughput: terms.input_tpm_per_ptu.to_string(),
        }
    }
}

impl From<Weights> for WeightsAsText {
    fn from(weights: Weights) -> Self {
        Self {
            input: weights.input.map(digits),
            cached: weights.cached.map(digits),
            write_30m: weights.write_30m.map(digits),
            write_12h: weights.write_12h.map(digits),
            output: weights.output.map(digits),
            image_input: weights.image_input.map(digits),
            image_output: weights.image_output.map(digits),
        }
    }
}

fn digits(number: Decimal) -> String {
    number.normalize().to_string()
}

#[cfg(test)]
mod tests {
    use serde_json::Value as Json;

    use super::*;
    use crate::testing::{catalog, offer};

    fn model(name: &str) -> Json {
        let mut data: Json = serde_json::from_str(&calculator(catalog(), &[offer(name)])).unwrap();
        data["offers"][0].take()
    }

    #[test]
    fn a_model_has_all_that_size_uses() {
        assert_eq!(model("gpt-image-2")["short"]["image_output"], "6");
        assert_eq!(model("gpt-6-sol")["long"]["input"], "2");
        assert_eq!(model("gpt-6-sol")["regions"], Json::Null);
        assert_eq!(model("DeepSeek v3.2")["cautions"], json!(["other_seller"]));
        assert_eq!(
            model("gpt-4o")["regions"],
            json!({ "global": ["eastus", "westus"], "data-zone": [], "regional": [] })
        );
    }
}
