//! Runs the program as users do, on scratch projects.

mod adding;
mod comparing;
mod curating;
mod drift;
mod extracting;
mod faults;
mod outputs;
mod project;
mod properties;
mod reading;
mod reconciling;
mod sizing;
mod updating;
