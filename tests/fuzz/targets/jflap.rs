#![no_main]

mod file;

libfuzzer_sys::fuzz_target!(|text: &str| file::check(&format!("<?xml version=\"1.0\"?>{text}")));
