//! One model's size for measured traffic: its load, a table of sizes, and the cheapest.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;

use cotejo::files;
use cotejo::model::{Code, Decimal, Diagnostic, Exact};
use cotejo::ptu::Offer;
use cotejo::ptu::usage::{Choices, Costs, Fit, Prices, Profile, Tokens, Usage};
use serde_json::{Value as Json, json};

use super::{Arguments, Measured, facts, step};
use crate::grid::{grid, grouped};
use crate::report::Report;

/// A point of the load that is always shown.
struct Level {
    label: &'static str,
    key: &'static str,
    percentile: u8,
}

const LEVELS: [Level; 4] = [
    Level {
        label: "Median",
        key: "median",
        percentile: 50,
    },
    Level {
        label: "95th percentile",
        key: "p95",
        percentile: 95,
    },
    Level {
        label: "99th percentile",
        key: "p99",
        percentile: 99,
    },
    Level {
        label: "Peak",
        key: "peak",
        percentile: 100,
    },
];

/// One row of the table of sizes.
struct Row {
    fit: Fit,
    cost: Option<Decimal>,
}

/// What the prices say to buy.
struct Bargain {
    ptu: u64,
    cost: Decimal,
    by_the_token: Decimal,
    break_even: Option<Decimal>,
}

impl Arguments {
    pub(super) fn measure(&self, offer: &Offer, path: &Path) -> Result<Report, Diagnostic> {
        let usage = self.measured.read(path)?;
        let (period, usage_json) = (period(&usage), usage_json(&usage));
        let total = usage.total();
        let profile = offer.profile(self.deployment, &self.workload(), usage)?;

        let percentile = self.measured.percentile.unwrap_or(Decimal::ONE_HUNDRED);
        let ptu = profile.size_at(percentile);
        let prices = self.measured.prices();
        let costs = prices.map(|prices| profile.costs(prices)).transpose()?;
        let bargain = costs.as_ref().map(Bargain::of);

        let mut sizes =
            BTreeSet::from(LEVELS.map(|level| profile.size_at(level.percentile.into())));
        sizes.insert(ptu);
        if let Some(asked) = self.ptu {
            profile.terms.admit(asked)?;
            sizes.insert(asked);
        }
        if let Some(bargain) = &bargain {
            sizes.extend([0, bargain.ptu]);
        }
        let row = |ptu| Row {
            fit: profile.fit(ptu),
            cost: costs.as_ref().map(|costs| costs.of(ptu)),
        };
        let rows: Vec<Row> = sizes.into_iter().map(row).collect();

        let mut json = json!({
            "model": offer.key,
            "seller": offer.seller(),
            "as_of": offer.record.as_of,
            "usage": usage_json,
            "load": load_json(&profile),
            "percentile": Exact(percentile),
            "normalized_tpm": Exact(profile.load_at(percentile)),
            "raw_ptu": Exact(profile.raw_ptu_at(percentile)),
            "ptu": ptu,
            "terms": profile.terms,
            "sizes": Vec::from_iter(rows.iter().map(Row::json)),
        });
        let mut headline = carries(ptu, percentile);
        if let Some(bargain) = &bargain {
            json["cheapest"] = json!({ "ptu": bargain.ptu, "cost": Exact(bargain.cost) });
            json["break_even_percent"] = json!(bargain.break_even.map(Exact));
            headline += &bargain.verdict();
        }

        let working = period + &weights(&profile, total);
        Ok(Report {
            text: [working, load_table(&profile), size_table(&rows)].join("\n"),
            headline,
            facts: facts(json),
            diagnostics: profile.warnings,
            ..Report::default()
        })
    }
}

impl Measured {
    fn read(&self, path: &Path) -> Result<Usage, Diagnostic> {
        let shown = files::shown(path);
        let file = File::open(path).map_err(|error| {
            Diagnostic::error(Code::Io, format!("cannot read {shown}: {error}"))
        })?;
        let choices = Choices {
            deployment: self.usage_deployment.as_deref(),
            date_order: self.date_order,
        };
        Usage::read(&shown, file, choices)
    }

    fn prices(&self) -> Option<Prices> {
        Some(Prices {
            ptu: self.ptu_price?,
            input: self.input_price?,
            output: self.output_price?,
            cached: self.cached_price,
        })
    }
}

impl Bargain {
    fn of(costs: &Costs) -> Self {
        let ptu = costs.cheapest();
        Self {
            ptu,
            cost: costs.of(ptu),
            by_the_token: costs.of(0),
            break_even: costs.break_even(),
        }
    }

    fn verdict(&self) -> String {
        let (cost, by_the_token) = (money(self.cost), money(self.by_the_token));
        let mut verdict = match self.ptu {
            0 => format!("\nPaying by the token is cheapest, at {cost}."),
            ptu => format!(
                "\n{} PTU are cheapest, at {cost} against {by_the_token} by the token.",
                grouped(ptu)
            ),
        };
        match self.break_even {
            Some(percent) if percent > Decimal::ONE_HUNDRED => {
                verdict += &format!("\nA PTU would need {percent:.1}% utilization to break even.");
            }
            Some(percent) => {
                verdict += &format!("\nA PTU breaks even at {percent:.1}% utilization.")
            }
            None => {}
        }
        verdict
    }
}

impl Row {
    fn json(&self) -> Json {
        json!({
            "ptu": self.fit.ptu,
            "utilization_percent": Exact(self.fit.utilization),
            "spillover_percent": Exact(self.fit.spillover),
            "minutes_over": self.fit.minutes_over,
            "cost": self.cost.map(Exact),
        })
    }

    fn cells(&self) -> Vec<String> {
        let fit = self.fit;
        let utilization = match fit.ptu {
            0 => "—".into(),
            _ => format!("{:.1}%", fit.utilization),
        };
        let mut cells = vec![
            grouped(fit.ptu),
            utilization,
            format!("{:.1}%", fit.spillover),
            grouped(fit.minutes_over),
        ];
        cells.extend(self.cost.map(money));
        cells
    }
}

fn carries(ptu: u64, percentile: Decimal) -> String {
    let ptu = grouped(ptu);
    if percentile == Decimal::ONE_HUNDRED {
        format!("{ptu} PTU carry every minute in full.")
    } else {
        format!("{ptu} PTU carry {percentile}% of the minutes in full.")
    }
}

fn idle_minutes(usage: &Usage) -> usize {
    let is_idle = |tokens: &&Tokens| **tokens == Tokens::default();
    usage.minutes.iter().filter(is_idle).count()
}

fn period(usage: &Usage) -> String {
    let (from, through) = (usage.from, usage.through());
    let [minutes, idle] = [usage.minutes.len(), idle_minutes(usage)].map(grouped);
    let period = format!("{from} through {through} UTC: {minutes} minutes, {idle} idle");
    step("Period", &period)
}

fn weights(profile: &Profile, total: Tokens) -> String {
    let weights = profile.weights;
    let kinds = [
        ("input", total.input, weights.input),
        ("cached input", total.cached, weights.cached),
        ("output", total.output, weights.output),
    ];

    let mut weighed = Vec::new();
    for (name, tokens, weight) in kinds {
        if tokens > 0 {
            weighed.push(format!("{} {name} × {weight}", grouped(tokens)));
        }
    }

    let terms = profile.terms;
    let [throughput, minimum, increment] =
        [terms.input_tpm_per_ptu, terms.minimum, terms.increment].map(grouped);
    let sizes = format!("{throughput} TPM per PTU; minimum {minimum}, in steps of {increment}");
    step("Tokens", &weighed.join(" + ")) + &step("Sizes", &sizes)
}

fn load_table(profile: &Profile) -> String {
    let header = ["Load", "Normalized TPM", "Raw PTU", "PTU"];
    let mut rows = vec![header.map(String::from).to_vec()];
    for level in LEVELS {
        let percentile = level.percentile.into();
        rows.push(vec![
            level.label.into(),
            grouped(profile.load_at(percentile)),
            grouped(format!("{:.2}", profile.raw_ptu_at(percentile))),
            grouped(profile.size_at(percentile)),
        ]);
    }
    grid(&rows)
}

fn size_table(rows: &[Row]) -> String {
    let mut header = vec!["PTU", "Utilization", "Spills over", "Minutes over"];
    if rows.iter().any(|row| row.cost.is_some()) {
        header.push("Cost");
    }

    let mut table = vec![header.into_iter().map(String::from).collect()];
    table.extend(rows.iter().map(Row::cells));
    grid(&table)
}

fn usage_json(usage: &Usage) -> Json {
    let total = usage.total();
    json!({
        "from": usage.from,
        "through": usage.through(),
        "minutes": usage.minutes.len(),
        "idle_minutes": idle_minutes(usage),
        "input_tokens": total.input + total.cached,
        "cached_tokens": usage.has_cache_figure.then_some(total.cached),
        "output_tokens": total.output,
    })
}

fn load_json(profile: &Profile) -> Json {
    let mut load = json!({});
    for level in LEVELS {
        let percentile = level.percentile.into();
        load[level.key] = json!({
            "normalized_tpm": Exact(profile.load_at(percentile)),
            "raw_ptu": Exact(profile.raw_ptu_at(percentile)),
            "ptu": profile.size_at(percentile),
        });
    }
    load
}

pub fn money(amount: Decimal) -> String {
    grouped(format!("{amount:.2}"))
}
