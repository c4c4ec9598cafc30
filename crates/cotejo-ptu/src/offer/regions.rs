//! Where a model is offered.

use std::collections::BTreeSet;

use cotejo_model::text::{closest, fold, quote};
use cotejo_model::{Catalog, Code, Diagnostic, Record, Status, Value};

use super::{AVAILABILITY, Offer, Seller};
use crate::Deployment;

/// Azure's id of a region: `eastus2` for `East US 2`.
pub fn region_id(name: &str) -> String {
    fold(name)
}

/// Every region in which the catalog has some model.
pub fn known_regions(catalog: &Catalog) -> BTreeSet<String> {
    let rows = catalog.collections.get(AVAILABILITY);
    rows.into_iter()
        .flat_map(|rows| rows.values())
        .flat_map(ticked_regions)
        .collect()
}

fn ticked_regions(row: &Record) -> Vec<String> {
    match row.values.get("regions") {
        Some(Value::List(regions)) => regions
            .iter()
            .map(|region| region_id(&region.to_string()))
            .collect(),
        _ => Vec::new(),
    }
}

fn deployment_of(row: &Record) -> Option<Deployment> {
    row.values.get("deployment")?.to_string().parse().ok()
}

impl<'a> Offer<'a> {
    /// The regions that offer the model in a type, in the version that was named or else in any.
    /// `None` if the region page lacks the model altogether.
    pub fn regions(&self, deployment: Deployment) -> Option<BTreeSet<String>> {
        let mut rows = self.region_rows();
        rows.retain(|row| self.version.is_none() || row.values.get("version") == self.version);
        if rows.is_empty() {
            return None;
        }

        rows.retain(|row| deployment_of(row) == Some(deployment));
        Some(rows.into_iter().flat_map(ticked_regions).collect())
    }

    /// Refuses a region that does not offer the model, and warns if no page says whether it does.
    pub fn check_region(
        &self,
        deployment: Deployment,
        region: &str,
    ) -> Result<Option<Diagnostic>, Diagnostic> {
        let region = region_id(region);
        let Some(offered) = self.regions(deployment) else {
            return Ok(Some(self.unchecked_region(deployment, &region)));
        };
        if offered.contains(&region) {
            return Ok(None);
        }

        let name = self.name();
        let message = format!(
            "{name} is not offered as a {deployment} deployment in {}",
            quote(&region)
        );
        let offered = Vec::from_iter(offered);
        let help = if let Some(meant) = self.region_meant(&region) {
            format!("the region page has no such region; did you mean `{meant}`?")
        } else if offered.is_empty() {
            "no region offers it in this type; choose another".into()
        } else {
            format!("it is offered in {}", offered.join(", "))
        };
        Err(Diagnostic::error(Code::NotOffered, message).help(help))
    }

    /// The warning for a region of which the catalog says nothing about this model.
    pub(crate) fn unchecked_region(&self, deployment: Deployment, region: &str) -> Diagnostic {
        let message = format!(
            "no page says whether {} is offered in {}",
            self.name(),
            quote(region)
        );
        let is_fireworks = self.seller() == Some(Seller::Fireworks);
        let help = if let Some(meant) = self.region_meant(region) {
            format!("did you mean `{meant}`?")
        } else if is_fireworks && deployment == Deployment::DataZone {
            "Fireworks' Data Zone is the US one; check the region in the Foundry portal".into()
        } else {
            "check it in the Foundry portal before you buy".into()
        };
        Diagnostic::warning(Code::UnknownRegion, message).help(help)
    }

    /// The known region that an unknown one looks like.
    fn region_meant(&self, region: &str) -> Option<String> {
        let known = known_regions(self.catalog?);
        if known.contains(region) {
            return None;
        }
        closest(region, known.iter().map(String::as_str)).map(String::from)
    }

    /// Whether this is Fireworks' model, and Azure sells another of the same name.
    pub(crate) fn has_namesake_at_azure(&self) -> bool {
        self.seller() == Some(Seller::Fireworks) && self.records_in(AVAILABILITY).next().is_some()
    }

    pub(super) fn versions_in_regions(&self) -> Vec<&'a Value> {
        let mut versions = Vec::new();
        for row in self.region_rows() {
            if let Some(version) = row.values.get("version")
                && !versions.contains(&version)
            {
                versions.push(version);
            }
        }
        versions
    }

    /// The model's rows on the region page. That page is about the models that Azure sells, so a
    /// row with the name of Fireworks' model is about another.
    pub(super) fn region_rows(&self) -> Vec<&'a Record> {
        if self.seller() == Some(Seller::Fireworks) {
            return Vec::new();
        }
        self.records_in(AVAILABILITY)
            .filter(|row| row.status == Status::Listed)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::offer;

    fn verdict(model: &str, deployment: Deployment, region: &str) -> Option<Code> {
        match offer(model).check_region(deployment, region) {
            Ok(warning) => warning.map(|warning| warning.code),
            Err(refusal) => Some(refusal.code),
        }
    }

    #[test]
    fn a_region_needs_a_tick_in_that_type() {
        let refused = Some(Code::NotOffered);
        assert_eq!(verdict("gpt-5.2", Deployment::Global, "East US"), None);
        assert_eq!(verdict("gpt-5.2", Deployment::DataZone, "westus"), refused);
        assert_eq!(verdict("gpt-5.2", Deployment::Regional, "eastus"), refused);
        assert_eq!(verdict("gpt-5.2", Deployment::Global, "atlantis"), refused);
    }

    #[test]
    fn any_version_counts_unless_one_is_named() {
        let global = |model| verdict(model, Deployment::Global, "westus");
        assert_eq!(global("gpt-4o"), None);
        assert_eq!(global("gpt-4o-2024-11-20"), None);
        assert_eq!(global("gpt-4o-2024-08-06"), Some(Code::NotOffered));
    }

    #[test]
    fn a_model_that_the_page_lacks_gets_a_warning() {
        let global = |model| verdict(model, Deployment::Global, "eastus");
        assert_eq!(global("gpt-6-sol"), Some(Code::UnknownRegion));
        // The page's row is about Azure's model of this name.
        assert_eq!(global("DeepSeek v3.2"), Some(Code::UnknownRegion));
    }

    #[test]
    fn a_misspelt_region_gets_a_suggestion() {
        let refusal = offer("gpt-5.2").check_region(Deployment::Global, "eastsu");
        assert!(refusal.unwrap_err().help.unwrap().ends_with("`eastus`?"));
    }
}
