#![no_main]

use neuromata::{Automaton, Plus};

libfuzzer_sys::fuzz_target!(|pattern: &str| {
    for plus in [None, Some(Plus::Union)] {
        if let Ok(automaton) = Automaton::from_regex(pattern, plus) {
            assert!(automaton.is_start(0) && !automaton.has_empty_moves());
        }
    }
});
