//! A trace as CSV.

use crate::Symbol;
use crate::format::Output;
use crate::format::spreadsheet::cell;
use crate::{Network, Result, SecondOrder};

impl Network {
    /// One row per step: the step, the symbol just read, each hidden value, y, and the verdict or
    /// class.
    pub fn trace_csv(&self, word: &[Symbol]) -> Result<String> {
        let trace = self.trace(word)?;
        let mut out = Output::default();
        let width = trace.states.len() / trace.outputs.len();
        let names: Vec<String> = match self.second_order() {
            Some(network) => {
                network.automaton().names.iter().map(|name| cell(&format!("x[{name}]"))).collect()
            }
            None => (0..width).map(|index| format!("state[{index}]")).collect(),
        };
        let last = if self.is_acceptor() { "accepted" } else { "class" };
        out.line(format_args!("step,symbol,{},y,{last}", names.join(",")))?;
        let symbols: Vec<String> =
            self.alphabet().symbols().iter().map(|symbol| cell(symbol)).collect();
        let class = |name: &String| if self.is_acceptor() { name.clone() } else { cell(name) };
        let classes: Vec<String> = self.output_alphabet().symbols().iter().map(class).collect();
        for (step, state) in trace.states.chunks(width).enumerate() {
            let symbol = step.checked_sub(1).map_or("", |index| &symbols[word[index]]);
            let values =
                std::fmt::from_fn(|f| state.iter().try_for_each(|value| write!(f, "{value},")));
            let output = trace.outputs[step];
            if output.is_nan() {
                out.line(format_args!("{step},{symbol},{values},"))?;
            } else {
                let class = &classes[trace.labels[step]];
                out.line(format_args!("{step},{symbol},{values}{output},{class}"))?;
            }
        }
        Ok(out.0)
    }
}

impl SecondOrder {
    /// As [`Network::trace_csv`].
    pub fn trace_csv(&self, word: &[Symbol]) -> Result<String> {
        Network::from(self.clone()).trace_csv(word)
    }
}
