//! The JSON of Azure Monitor's REST API and of `az monitor metrics list`.

use std::io::Read;

use cotejo_model::text::{clip, quote};
use cotejo_model::{Diagnostic, limits, yaml};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::steps::Steps;
use super::tally::{Metric, Tally};
use super::{Choices, HOW_TO_EXPORT, is_one_minute, refusal, refusal_at, too_coarse, unreadable};
use super::{Minute, time};
use crate::sizing::MOST_TPM;

/// The dimensions that tell deployments apart, best first. Series that are split by any other,
/// such as a status code, are added up.
const DEPLOYMENT_DIMENSIONS: [&str; 2] = ["ModelDeploymentName", "ModelName"];

#[derive(Deserialize)]
#[serde(expecting = "an object with Azure Monitor's metrics under `value`")]
struct Response {
    interval: Option<String>,
    value: Vec<Reported>,
}

#[derive(Deserialize)]
struct Reported {
    name: Name,
    #[serde(rename = "errorCode")]
    error_code: Option<String>,
    timeseries: Option<Vec<Series>>,
}

#[derive(Deserialize)]
struct Name {
    value: String,
}

#[derive(Deserialize)]
struct Series {
    metadatavalues: Option<Vec<Dimension>>,
    data: Option<Vec<Point>>,
}

#[derive(Deserialize)]
struct Dimension {
    name: Name,
    value: Option<String>,
}

#[derive(Deserialize)]
struct Point {
    #[serde(rename = "timeStamp", alias = "timestamp", deserialize_with = "minute")]
    minute: Minute,
    /// Azure writes every figure as a float. Whole ones in range are exact in it.
    #[serde(default, deserialize_with = "total")]
    total: f64,
}

fn minute<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Minute, D::Error> {
    yaml::parsed(deserializer, |text| match time::iso(text) {
        Some(time) => Ok(Minute::of(time)),
        None => Err(format!("{} is not a time in ISO 8601", quote(text))),
    })
}

fn total<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    match Option::<f64>::deserialize(deserializer)? {
        Some(total) if total < 0.0 => Err(D::Error::custom(format!("{total} is below zero"))),
        total => Ok(total.unwrap_or_default()),
    }
}

pub(super) fn read<'a>(
    path: &str,
    file: impl Read,
    choices: Choices<'a>,
) -> Result<Tally<'a>, Diagnostic> {
    let response = parse(path, file)?;
    if let Some(interval) = &response.interval
        && !is_one_minute(interval.as_bytes())
    {
        return Err(too_coarse(path, &clip(interval, 40)));
    }

    let mut tally = Tally::new(choices.deployment);
    let mut steps = Steps::default();
    for reported in &response.value {
        let name = &reported.name.value;
        let Some(metric) = Metric::named(name.as_bytes()) else {
            continue;
        };
        if let Some(error) = &reported.error_code
            && error != "Success"
        {
            let problem = format!("has the error {} in place of {name}", quote(error));
            return Err(refusal(path, &problem).help(HOW_TO_EXPORT));
        }

        tally.expect(metric);
        for series in reported.timeseries.iter().flatten() {
            let deployment = series.deployment().as_bytes();
            for point in series.data.iter().flatten() {
                steps.see(point.minute.0 * 60);
                point
                    .tokens()
                    .and_then(|tokens| tally.add(deployment, point.minute, metric, tokens))
                    .map_err(|why| refusal(path, &format!("has a bad total of {name}: {why}")))?;
            }
        }
    }

    if response.interval.is_none() {
        steps.check(path)?;
    }
    Ok(tally)
}

fn parse(path: &str, file: impl Read) -> Result<Response, Diagnostic> {
    let mut bytes = Vec::new();
    file.take(limits::STORED_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(path, &error))?;
    if bytes.len() > limits::STORED_BYTES {
        return Err(limits::exceeded(path, limits::STORED_BYTES, "bytes"));
    }

    serde_json::from_slice(&bytes).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        let help = format!("JSON must be Azure Monitor's metrics, whole; {HOW_TO_EXPORT}");
        refusal_at(path, error.line(), &clip(cause, 200)).help(help)
    })
}

impl Series {
    /// The deployment's name; empty if the metric is not split by deployment.
    fn deployment(&self) -> &str {
        let value = |name: &&str| {
            let mut dimensions = self.metadatavalues.iter().flatten();
            let dimension = dimensions.find(|one| one.name.value.eq_ignore_ascii_case(name))?;
            dimension.value.as_deref()
        };
        let found = DEPLOYMENT_DIMENSIONS.iter().find_map(value);
        found.unwrap_or_default()
    }
}

impl Point {
    fn tokens(&self) -> Result<u64, String> {
        let (total, minute) = (self.total, self.minute);
        if total.fract() != 0.0 || total > MOST_TPM as f64 {
            return Err(format!("{total} at {minute} is not a count of tokens"));
        }
        Ok(total as u64)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::super::{Tokens, Usage};
    use super::*;

    fn metric(name: &str, series: Json) -> Json {
        json!({ "name": { "value": name }, "timeseries": series })
    }

    fn series(deployment: &str, totals: &[Json]) -> Json {
        let points = totals.iter().enumerate().map(|(minute, total)| {
            json!({ "timeStamp": format!("2027-01-01T00:0{minute}:00+00:00"), "total": total })
        });
        json!({
            "metadatavalues": [{ "name": { "value": "modeldeploymentname" }, "value": deployment }],
            "data": points.collect::<Vec<_>>(),
        })
    }

    fn read(interval: &str, deployment: Option<&str>) -> Result<Usage, Diagnostic> {
        let chat = series("chat", &[json!(10.0), Json::Null]);
        let metrics = [
            metric(
                "ProcessedPromptTokens",
                json!([chat, series("other", &[json!(7)])]),
            ),
            metric("GeneratedTokens", json!([series("chat", &[json!(2)])])),
            metric("OutputTokens", json!([])),
            metric("TimeToResponse", json!([series("chat", &[json!(0.5)])])),
        ];
        let text = json!({ "interval": interval, "value": metrics }).to_string();
        let choices = Choices {
            deployment,
            ..Choices::default()
        };
        Usage::read("metrics.json", text.as_bytes(), choices)
    }

    #[test]
    fn a_deployments_totals_are_read_and_a_null_is_idle() {
        let busy = Tokens {
            input: 10,
            cached: 0,
            output: 2,
        };
        let usage = read("0:01:00", Some("chat")).unwrap();
        assert_eq!(usage.minutes, [busy, Tokens::default()]);
        assert_eq!(usage.warnings, []);
    }

    #[test]
    fn a_split_by_deployment_asks_which() {
        let refusal = read("PT1M", None).unwrap_err();
        assert!(refusal.message.ends_with("deployments: `chat`, `other`"));
    }

    #[test]
    fn a_longer_interval_is_refused_with_the_way_to_export() {
        let refusal = read("PT1H", Some("chat")).unwrap_err();
        assert!(refusal.help.unwrap().contains("--interval PT1M"));
    }

    #[test]
    fn other_json_is_refused_at_its_line() {
        let text = "{\n\"value\": [\n{ \"name\": 5 }] }";
        let refusal = Usage::read("a.json", text.as_bytes(), Choices::default()).unwrap_err();
        assert_eq!(refusal.locations[0].line, 3);
    }
}
