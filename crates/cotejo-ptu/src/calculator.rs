//! The data of the site's calculator, whose script does only the last step of the arithmetic.

use std::collections::BTreeMap;

use cotejo_model::{Date, Decimal};
use serde::Serialize;
use serde_json::json;

use crate::reference::PREFERRED;
use crate::sizing::MOST_TPM;
use crate::{Amount, Deployment, Offer, Terms, Weights};

/// One model. Numbers are strings, so that the script reads them exactly.
#[derive(Serialize)]
struct Prepared<'a> {
    key: &'a str,
    name: &'a str,
    as_of: Option<Date>,
    latency: Option<[String; 2]>,
    cautions: Vec<&'static str>,
    terms: BTreeMap<Deployment, Option<Named>>,
    short: Named,
    long: Named,
    long_above: String,
    asks_context: bool,
    needs_output_weight: bool,
}

type Named = BTreeMap<&'static str, Option<String>>;

fn digits(number: Decimal) -> String {
    number.normalize().to_string()
}

fn prepare<'a>(offer: &Offer<'a>) -> Prepared<'a> {
    let weights = |Weights {
                       input,
                       cached,
                       write_30m,
                       write_12h,
                       output,
                   }| {
        let named = [
            ("input", input),
            ("cached", cached),
            ("write_30m", write_30m),
            ("write_12h", write_12h),
            ("output", output),
        ];
        named
            .map(|(class, weight)| (class, weight.map(digits)))
            .into()
    };
    let terms = |Terms {
                     minimum,
                     increment,
                     input_tpm_per_ptu,
                 }| {
        let named = [
            ("minimum", minimum),
            ("increment", increment),
            ("throughput", input_tpm_per_ptu),
        ];
        named
            .map(|(term, figure)| (term, Some(figure.to_string())))
            .into()
    };
    let cautions = [
        (!offer.is_listed(), "unlisted"),
        (offer.minds_call_shape(), "call_shape"),
        (offer.is_image_model(), "image"),
    ];
    Prepared {
        key: offer.key,
        name: &offer.record.name,
        as_of: offer.record.as_of,
        latency: offer
            .latency()
            .map(|(percent, tps)| [percent, tps].map(digits)),
        cautions: cautions
            .into_iter()
            .filter_map(|(applies, caution)| applies.then_some(caution))
            .collect(),
        terms: Deployment::ALL
            .map(|deployment| (deployment, offer.terms(deployment).ok().map(terms)))
            .into(),
        short: weights(offer.weights(false)),
        long: weights(offer.weights(true)),
        long_above: digits(offer.long_above()),
        asks_context: offer.asks_context(),
        needs_output_weight: offer.is_image_model(),
    }
}

/// The calculator's data as JSON text.
pub(crate) fn calculator(offers: &[Offer]) -> String {
    let [count, percent, weight] =
        [Amount::Count, Amount::Percent, Amount::Weight].map(|kind| digits(kind.most()));
    let most = json!({
        "rpm": count, "prompt": count, "response": count, "cache": percent, "cache-write": percent,
        "output-weight": weight, "cached-weight": weight, "cache-write-weight": weight,
    });
    let lines: Vec<String> = offers
        .iter()
        .filter_map(|offer| serde_json::to_string(&prepare(offer)).ok())
        .collect();
    let text = format!(
        "{{\"preferred\":\"{PREFERRED}\",\"places\":{},\"most_tpm\":\"{MOST_TPM}\",\"most\":{most},\"offers\":[\n{}]}}",
        Amount::PLACES,
        lines.join(",\n")
    );
    // The text stands inside a <script> element, which `</script>` in a name would end.
    text.replace('<', "\\u003c")
}
