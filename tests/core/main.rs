//! Native tests of the core, through its public API.
#![cfg(not(target_arch = "wasm32"))]

mod att;
mod automata;
mod bounds;
mod charts;
mod contents;
mod corpus;
mod diagrams;
mod dot;
mod dot_dialects;
mod exercises;
mod expressions;
mod first_order;
mod jflap;
mod labels;
mod learning;
mod limits;

mod network_files;
mod networks;
mod oracle;
mod plain_stock;
mod proofs;
mod real_data;
mod round_trips;
mod samples;
mod sizes;
mod smallest;
mod stability;
mod tables;
mod test_lists;
mod text;
