//! Exact sizing, quota and billing for Azure Foundry provisioned throughput (PTU). No missing figure is ever assumed.
//!
//! ```
//! use cotejo_model::{Catalog, Document};
//! use cotejo_ptu::{Deployment, Offer, Workload};
//!
//! let catalog = Catalog::read(&Document::new("catalog.json", r#"{
//!   "format": 1, "name": "example", "version": "1.0.0", "collections": { "models": { "gpt-5.2": {
//!     "name": "gpt-5.2", "status": "listed",
//!     "values": { "global_min": 15, "global_increment": 5, "input_tpm_per_ptu": 3400, "output_ratio": 8 } } } } }"#))?;
//! let workload = Workload { prompt: 200.into(), response: 20.into(), ..Workload::default() };
//! let sizing = Offer::find(&catalog, "gpt-5.2")?.size(Deployment::DataZone, &workload, 1000.into())?;
//! assert_eq!(sizing.ptu, 110);
//! # Ok::<(), cotejo_model::Diagnostic>(())
//! ```

mod calculator;
mod exact;
mod examples;
mod offer;
pub mod plan;
mod reference;
mod sizing;
mod workload;

pub use examples::{Mismatch, check_examples};
pub use offer::{Deployment, Offer, Terms, Weights};
pub use reference::reference;
pub use sizing::{Sizing, TokenClass};
pub use workload::{Amount, CacheLifetime, Context, Workload};
