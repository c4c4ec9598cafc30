//! The plan as users write it, and the checks that it makes sense.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use cotejo_model::text::{fold, suggest};
use cotejo_model::{Code, Decimal, Diagnostic, Document, Location, yaml};
use jiff::ToSpan;
use jiff::civil::DateTime;
use serde::{Deserialize, Deserializer};

use super::regions;
use crate::{Amount, CacheLifetime, Context, Deployment, Workload};

/// The longest period, which keeps every product of PTUs, minutes and price exact.
const MOST_DAYS: u64 = 3 * 366;

/// Workloads, prices and reservations over one period.
#[derive(Debug)]
pub struct Plan {
    pub(super) file: File,
    document: Document,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct File {
    period: Option<Period>,
    pub currency: Option<String>,
    regions: Vec<String>,
    pub prices: Vec<Price>,
    pub workloads: Vec<PlannedWorkload>,
    pub reservations: Vec<Reservation>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Period {
    from: Moment,
    until: Moment,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Price {
    deployment: Deployment,
    region: Option<String>,
    hourly: Money,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlannedWorkload {
    pub name: String,
    pub model: String,
    pub deployment: Deployment,
    pub region: String,
    pub subscription: String,
    pub resource_group: Option<String>,
    pub management_group: Option<String>,
    pub ptu: Option<Units>,
    rpm: Option<Count>,
    prompt: Option<Count>,
    response: Option<Count>,
    cache: Option<Percent>,
    cache_write: Option<Percent>,
    #[serde(default)]
    cache_ttl: CacheLifetime,
    context: Option<Context>,
    output_weight: Option<Weight>,
    cached_weight: Option<Weight>,
    cache_write_weight: Option<Weight>,
    from: Option<Moment>,
    until: Option<Moment>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Reservation {
    pub name: String,
    pub deployment: Deployment,
    pub region: Option<String>,
    pub ptu: Units,
    subscription: Option<String>,
    resource_group: Option<String>,
    management_group: Option<String>,
    pub term: Option<Term>,
    pub price: Option<Money>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Term {
    Month,
    Year,
}

/// Where a reservation applies; the narrowest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope<'a> {
    ResourceGroup(&'a str, &'a str),
    Subscription(&'a str),
    ManagementGroup(&'a str),
    Shared,
}

/// Declares scalars that are checked as they are read, so that an error points at the very value.
macro_rules! scalars {
    ($($name:ident($type:ty) = $parse:expr;)*) => {$(
        #[derive(Clone, Copy, Debug)]
        pub(super) struct $name(pub $type);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                yaml::parsed(deserializer, $parse).map(Self)
            }
        }
    )*};
}

scalars! {
    Count(Decimal) = |text| Amount::Count.parse(text);
    Percent(Decimal) = |text| Amount::Percent.parse(text);
    Weight(Decimal) = |text| Amount::Weight.parse(text);
    Money(Decimal) = |text| Amount::Price.parse(text);
    Units(u64) = Amount::parse_ptu;
    Moment(DateTime) = |text| {
        // An offset would be dropped in silence, and billing hours are in UTC.
        let bare = Some(text.trim_end_matches('Z')).filter(|bare| bare.get(10..).is_none_or(|time| !time.contains(['+', '-'])));
        let moment = bare.and_then(|bare| bare.parse::<DateTime>().ok()).filter(|moment| moment.second() == 0 && moment.year() < 9000);
        moment.ok_or_else(|| format!("`{text}` is not a time; write it in UTC as YYYY-MM-DD or YYYY-MM-DD HH:MM"))
    };
}

impl fmt::Display for Scope<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ResourceGroup(subscription, group) => {
                write!(f, "resource group {subscription}/{group}")
            }
            Self::Subscription(subscription) => write!(f, "subscription {subscription}"),
            Self::ManagementGroup(group) => write!(f, "management group {group}"),
            Self::Shared => f.write_str("shared"),
        }
    }
}

impl Reservation {
    pub fn scope(&self) -> Scope<'_> {
        match (
            &self.subscription,
            &self.resource_group,
            &self.management_group,
        ) {
            (Some(subscription), Some(group), _) => Scope::ResourceGroup(subscription, group),
            (Some(subscription), None, _) => Scope::Subscription(subscription),
            (None, _, Some(group)) => Scope::ManagementGroup(group),
            (None, _, None) => Scope::Shared,
        }
    }

    fn problem(&self, is_priced: bool) -> Option<&'static str> {
        if self.region.is_none() && self.deployment != Deployment::Global {
            Some("needs a `region`; only a Global reservation may cover any")
        } else if self.resource_group.is_some() && self.subscription.is_none() {
            Some("needs the `subscription` of its resource group")
        } else if self.management_group.is_some() && self.subscription.is_some() {
            Some("has two scopes; keep `management_group` or `subscription`")
        } else if (is_priced || self.price.is_some())
            && (self.price.is_none() || self.term.is_none())
        {
            Some("needs a `term` (month or year), and the `price` of one PTU for that term")
        } else {
            None
        }
    }
}

impl PlannedWorkload {
    /// The shape of a request and the requests per minute, unless only a size is given.
    pub fn traffic(&self) -> Option<(Workload, Decimal)> {
        let (share, weight) = (
            |share: Option<Percent>| share.map(|share| share.0).unwrap_or_default(),
            |weight: Option<Weight>| weight.map(|weight| weight.0),
        );
        let workload = Workload {
            prompt: self.prompt?.0,
            response: self.response?.0,
            cache: share(self.cache),
            cache_write: share(self.cache_write),
            cache_ttl: self.cache_ttl,
            context: self.context,
            output_weight: weight(self.output_weight),
            cached_weight: weight(self.cached_weight),
            cache_write_weight: weight(self.cache_write_weight),
        };
        Some((workload, self.rpm?.0))
    }

    fn problem(&self, has_period: bool) -> Option<String> {
        let given = [self.rpm, self.prompt, self.response]
            .iter()
            .flatten()
            .count();
        if given != 3 && (given > 0 || self.ptu.is_none()) {
            Some("needs `rpm`, `prompt` and `response`, or a fixed `ptu`".into())
        } else if !has_period && self.from.or(self.until).is_some() {
            Some("has `from` or `until`, so the plan needs a `period`".into())
        } else if self
            .from
            .zip(self.until)
            .is_some_and(|(from, until)| from.0 >= until.0)
        {
            Some("must have its `from` before its `until`".into())
        } else {
            self.traffic()?
                .0
                .check()
                .err()
                .map(|refusal| format!("is not possible: {}", refusal.message))
        }
    }
}

fn minutes_between(from: DateTime, until: DateTime) -> u64 {
    until.duration_since(from).as_mins().try_into().unwrap_or(0)
}

impl Plan {
    /// Reads a plan and checks all that does not depend on the catalog.
    pub fn read(document: Document) -> Result<Self, Diagnostic> {
        let mut plan = Self {
            file: yaml::read(&document)?,
            document,
        };
        plan.name_regions()?;
        plan.check()?;
        Ok(plan)
    }

    /// The place of `needle` in the entry of this name.
    pub(super) fn locate(&self, name: &str, needle: &str) -> Location {
        let text = self.document.text();
        let is_value = |at: usize| {
            text[..at]
                .trim_end_matches([' ', '"', '\''])
                .ends_with("name:")
                && text[at + name.len()..].starts_with(['\n', ' ', ',', '}', '"', '\''])
        };
        let from = text
            .match_indices(name)
            .map(|(at, _)| at)
            .find(|&at| is_value(at))
            .unwrap_or(0);
        let at = text[from..].find(needle).map_or(from, |at| from + at);
        self.document.locate((at..at + needle.len()).into(), needle)
    }

    /// Writes each region as Azure's id, so that `East US 2` is `eastus2`.
    fn name_regions(&mut self) -> Result<(), Diagnostic> {
        let File {
            regions: own,
            prices,
            workloads,
            reservations,
            ..
        } = &mut self.file;
        let own: Vec<String> = own.iter().map(|region| fold(region)).collect();
        let known = || {
            own.iter()
                .map(String::as_str)
                .chain(regions::known().map(|region| -> &str { region }))
        };
        let optional = prices.iter_mut().map(|price| &mut price.region).chain(
            reservations
                .iter_mut()
                .map(|reservation| &mut reservation.region),
        );
        for region in workloads
            .iter_mut()
            .map(|workload| &mut workload.region)
            .chain(optional.flatten())
        {
            let id = fold(region);
            if !known().any(|known| known == id) {
                let help = suggest(region, known(), "use an Azure region, such as eastus2")
                    + " (a new region can be listed under `regions`)";
                return Err(Diagnostic::error(
                    Code::Plan,
                    format!("`{region}` is not a known region"),
                )
                .at(self.document.find(region))
                .help(help));
            }
            *region = id;
        }
        Ok(())
    }

    fn check(&self) -> Result<(), Diagnostic> {
        let File {
            period,
            prices,
            workloads,
            reservations,
            ..
        } = &self.file;
        let refuse = |place: Location, message: String| {
            Err(Diagnostic::error(Code::Plan, message).at(place))
        };
        if workloads.is_empty() {
            return refuse(
                self.document.find("workloads"),
                "the plan has no `workloads`; list at least one".into(),
            );
        }
        if period
            .as_ref()
            .is_some_and(|period| period.from.0.minute() != 0)
            || !(1..=MOST_DAYS * 24 * 60).contains(&self.length())
        {
            return refuse(
                self.document.find("period"),
                "the `period` must start on the hour, and end after its start but within three years".into(),
            );
        }
        let mut priced = HashSet::new();
        if let Some(twice) = prices
            .iter()
            .find(|price| !priced.insert((price.deployment, &price.region)))
        {
            return refuse(
                self.document.find("prices"),
                format!(
                    "{} has two prices for one region; keep one",
                    twice.deployment
                ),
            );
        }
        let mut names = HashSet::new();
        for workload in workloads {
            let outside = || {
                self.minutes(workload)
                    .is_empty()
                    .then(|| "lies outside the plan's `period`".into())
            };
            let twice = (!names.insert(&workload.name))
                .then(|| "names two workloads; give each its own name".into());
            if let Some(problem) = workload
                .problem(period.is_some())
                .or_else(outside)
                .or(twice)
            {
                return refuse(
                    self.locate(&workload.name, &workload.name),
                    format!("`{}` {problem}", workload.name),
                );
            }
        }
        for reservation in reservations {
            let undated = (period.is_none() && reservation.price.is_some())
                .then_some("has a price for a calendar term, so the plan needs a `period`");
            if let Some(problem) = reservation.problem(!prices.is_empty()).or(undated) {
                return refuse(
                    self.locate(&reservation.name, &reservation.name),
                    format!("`{}` {problem}", reservation.name),
                );
            }
        }
        Ok(())
    }

    /// The minutes in the period; one hour if the plan names none.
    pub(super) fn length(&self) -> u64 {
        self.file
            .period
            .as_ref()
            .map_or(60, |period| minutes_between(period.from.0, period.until.0))
    }

    /// The minutes of the period in which a workload is deployed.
    pub(super) fn minutes(&self, workload: &PlannedWorkload) -> Range<u64> {
        let minute = |moment: Option<Moment>| {
            Some(minutes_between(self.file.period.as_ref()?.from.0, moment?.0).min(self.length()))
        };
        minute(workload.from).unwrap_or(0)..minute(workload.until).unwrap_or(self.length())
    }

    /// The minutes in a term that starts with the period.
    pub(super) fn term_minutes(&self, term: Term) -> u64 {
        let from = self
            .file
            .period
            .as_ref()
            .map(|period| period.from.0)
            .unwrap_or_default();
        minutes_between(
            from,
            from.saturating_add(if matches!(term, Term::Month) {
                1.month()
            } else {
                1.year()
            }),
        )
    }

    /// The price of one PTU for an hour: the region's own, or else the type's.
    pub(super) fn hourly_price(&self, workload: &PlannedWorkload) -> Option<Decimal> {
        let price = |region: Option<&String>| {
            self.file.prices.iter().find(|price| {
                price.deployment == workload.deployment && price.region.as_ref() == region
            })
        };
        Some(
            price(Some(&workload.region))
                .or_else(|| price(None))?
                .hourly
                .0,
        )
    }
}
