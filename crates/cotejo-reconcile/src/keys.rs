//! The keys of a record.

use cotejo_model::{Record, Value};

use crate::Shape;

impl Shape {
    /// The values that a record has for this collection's keys, in the schema's order.
    pub fn keys_in(&self, record: &Record) -> Vec<Value> {
        let values = self
            .collection
            .keys()
            .filter_map(|(_, name, _)| record.values.get(name));
        values.cloned().collect()
    }
}
