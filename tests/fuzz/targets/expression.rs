#![no_main]

use neuromata::{Alphabet, Automaton, Plus, RegexOptions};

libfuzzer_sys::fuzz_target!(|pattern: &str| {
    let alphabet = Alphabet::parse(pattern).ok();
    for options in [RegexOptions::default(), RegexOptions { plus: Some(Plus::Union), alphabet }] {
        if let Ok(automaton) = Automaton::from_regex(pattern, options) {
            assert!(automaton.is_start(neuromata::State(0)) && !automaton.has_empty_moves());
        }
    }
});
