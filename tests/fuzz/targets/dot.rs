#![no_main]

mod file;

libfuzzer_sys::fuzz_target!(|text: &str| file::check(&format!("digraph {text}")));
