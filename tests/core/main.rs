//! Native tests of the core, through its public API.
#![cfg(not(target_arch = "wasm32"))]

mod automata;
mod bounds;
mod charts;
mod corpus;
mod diagrams;
mod dot;
mod expressions;
mod jflap;
mod learning;
mod limits;
mod networks;
mod oracle;
mod round_trips;
mod samples;
mod stability;
mod text;
