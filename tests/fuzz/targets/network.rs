#![no_main]

use neuromata::{Budget, LoadOptions, Network, Symbol};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(network) = Network::load(bytes, &LoadOptions::default()) else { return };
    let word = vec![Symbol(0); network.alphabet().symbols().len().min(3)];
    // Weights that overflow give an error.
    let width = network.run(&word).ok().map(|answer| answer.state.len());
    if network.units() <= 20 {
        network.extract_within(Budget(1_000_000), &mut |_| {});
        let reopened = Network::load(&network.to_onnx(), &LoadOptions::default()).unwrap();
        if let (Ok(again), Some(width)) = (reopened.run(&word), width) {
            assert_eq!(again.state.len(), width);
        }
    }
});
