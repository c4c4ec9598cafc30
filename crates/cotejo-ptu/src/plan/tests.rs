//! Plans of one hour, over the small catalog.

use jiff::civil::date;

use super::*;
use crate::testing::catalog;

const EAST: &str = "region: eastus, subscription: a, ptu: 300";
const WEST: &str = "region: westus, subscription: b, ptu: 300";

/// A plan whose workloads are gpt-5.2 in Global deployments. The first stands on line 3.
fn text(workloads: &[&str], reservations: &[&str]) -> String {
    let mut text = "period: { from: 2027-01-01, until: 2027-01-01 01:00 }\n".to_owned();
    text += "workloads:\n";
    for (index, keys) in workloads.iter().enumerate() {
        text += &format!("- {{ name: w{index}, model: gpt-5.2, deployment: global, {keys} }}\n");
    }
    text += "reservations:\n";
    for (index, keys) in reservations.iter().enumerate() {
        text += &format!("- {{ name: r{index}, {keys} }}\n");
    }
    text
}

fn read(text: &str) -> Result<Plan, Diagnostic> {
    Plan::read(Document::new("plan.yaml", text))
}

fn settle(text: &str) -> Settlement {
    read(text).unwrap().settle(catalog(), date(2026, 3, 2))
}

fn overage(text: &str) -> Vec<String> {
    let deployments = settle(text).outcome.unwrap().deployments;
    let hours = deployments.iter().map(|one| one.overage_ptu_hours);
    hours.map(|hours| hours.to_string()).collect()
}

/// Each diagnostic's code and the text that it points at.
fn findings(text: &str) -> Vec<String> {
    let finding = |found: &Diagnostic| format!("{} at {}", found.code, found.locations[0].text);
    settle(text).diagnostics.iter().map(finding).collect()
}

#[test]
fn cover_goes_in_the_order_of_the_workloads() {
    let plan = text(&[EAST, WEST], &["deployment: global, ptu: 500"]);
    assert_eq!(overage(&plan), ["0", "100"]);
}

#[test]
fn the_narrowest_scope_applies_first_whatever_its_case() {
    let reservations = [
        "deployment: global, ptu: 300",
        "deployment: global, ptu: 300, subscription: A",
    ];
    assert_eq!(overage(&text(&[EAST, WEST], &reservations)), ["0", "0"]);
}

#[test]
fn only_a_global_reservation_covers_other_regions() {
    let global = text(&[EAST], &["deployment: global, ptu: 300, region: westus"]);
    assert_eq!(overage(&global), ["0"]);
    assert_eq!(overage(&global.replace("global", "data-zone")), ["300"]);
}

#[test]
fn types_are_not_interchangeable() {
    let reservation = "deployment: ProvisionedManaged, ptu: 300, region: eastus";
    assert_eq!(overage(&text(&[EAST], &[reservation])), ["300"]);
}

#[test]
fn part_of_an_hour_is_prorated() {
    let brief = "region: eastus, subscription: a, ptu: 100, until: 2027-01-01 00:15";
    let plan = text(&[brief], &["deployment: global, ptu: 20"]);
    assert_eq!(overage(&plan), ["5"]);
}

#[test]
fn quota_is_the_peak_of_each_pool() {
    let workloads = [
        "region: eastus, subscription: a, ptu: 100, until: 2027-01-01 00:15",
        "region: East US, subscription: A, ptu: 50, from: 2027-01-01 00:15",
    ];
    let quota = settle(&text(&workloads, &[])).outcome.unwrap().quota;
    assert_eq!(Vec::from_iter(quota.iter().map(|pool| pool.ptu)), [100]);
}

#[test]
fn each_finding_points_at_its_own_key() {
    let with = |keys: &str| findings(&text(&[keys], &[]));
    assert_eq!(
        with("region: swedencentral, subscription: a, ptu: 15"),
        ["not-offered at swedencentral"]
    );
    assert_eq!(
        with("region: eastus, subscription: a, ptu: 17"),
        ["invalid-size at 17"]
    );
    assert_eq!(
        with("region: eastus, subscription: a, ptu: 20, rpm: 1000, prompt: 200, response: 20"),
        ["undersized at 20"]
    );

    let priced = text(&[EAST], &[]) + "prices: [{ deployment: regional, hourly: 1 }]";
    assert_eq!(findings(&priced), ["no-price at global"]);

    let misspelt = text(&[EAST], &["deployment: regional, ptu: 50, region: eastsu"]);
    assert_eq!(findings(&misspelt), ["unknown-region at eastsu"]);
}

#[test]
fn a_plan_may_vouch_for_a_region_that_the_catalog_lacks() {
    let plan = text(&["region: newland, subscription: a, ptu: 15"], &[]);
    assert!(settle(&plan).outcome.is_none());

    let vouched = plan + "regions: [New Land]";
    assert!(settle(&vouched).outcome.is_some());
    assert_eq!(findings(&vouched), ["unknown-region at newland"]);
}

#[test]
fn an_image_model_needs_no_response() {
    let keys = "region: eastus, subscription: a, rpm: 10, prompt: 2000, image_input: 1229, \
                image_output: 7024";
    let plan = text(&[keys], &[]).replace("gpt-5.2", "gpt-image-2");
    assert_eq!(overage(&plan), ["400"]);
}

#[test]
fn old_figures_are_reported_once() {
    let plan = read(&text(&[EAST, WEST], &[])).unwrap();
    let found = plan.settle(catalog(), date(2026, 4, 15)).diagnostics;
    let messages = Vec::from_iter(found.iter().map(|one| one.message.as_str()));
    assert_eq!(messages, ["the regions are as of 2026-01-01, 104 days ago"]);
}

#[test]
fn a_malformed_plan_is_refused_at_its_line() {
    for (keys, cause) in [
        ("rpm: -5, prompt: 1, response: 1", "from 0 to"),
        ("rpm: 1.000, prompt: 1, response: 1", "two meanings"),
        ("rpm: 5", "needs `rpm`, `prompt` and `response`"),
        ("ptu: 15, from: 2027-02-01", "outside the plan's `period`"),
        ("ptus: 15", "unknown field `ptus`"),
    ] {
        let keys = format!("region: eastus, subscription: a, {keys}");
        let refusal = read(&text(&[&keys], &[])).unwrap_err();
        assert!(refusal.message.contains(cause), "{refusal}");
        assert_eq!(refusal.locations[0].line, 3, "{refusal}");
    }
}

#[test]
fn a_price_with_two_meanings_is_refused() {
    let reservation = "deployment: global, ptu: 1, term: year, price: 3.660";
    let refusal = read(&text(&[EAST], &[reservation])).unwrap_err();
    assert!(refusal.message.contains("write either 3660 or 3.66"));
}

#[test]
fn the_schema_describes_a_workloads_keys() {
    let schema = plan_schema().to_value();
    let rpm = &schema["$defs"]["PlannedWorkload"]["properties"]["rpm"];
    assert_eq!(rpm["description"], "Requests in the busiest minute.");
    assert_eq!(rpm["type"][0], "number");
}
