//! A trace as CSV.

use super::Network;
use crate::Result;
use crate::format::Output;

/// A quoted cell. The apostrophe keeps a spreadsheet from taking the text for a formula.
fn cell(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

impl Network {
    /// One row per step: the step, the symbol just read, each state unit, y and the verdict.
    pub fn trace_csv(&self, word: &[u32]) -> Result<String> {
        let (trace, automaton) = (self.trace(word)?, self.automaton());
        let mut out = Output::default();
        let names: Vec<String> =
            automaton.names.iter().map(|name| cell(&format!("x[{name}]"))).collect();
        out.line(format_args!("step,symbol,{},y,accepted", names.join(",")))?;
        let symbols: Vec<String> =
            automaton.alphabet.symbols().iter().map(|symbol| cell(symbol)).collect();
        for (step, (state, output)) in
            trace.states.chunks(names.len()).zip(&trace.outputs).enumerate()
        {
            let symbol = step.checked_sub(1).map_or("", |index| &symbols[word[index] as usize]);
            let values =
                std::fmt::from_fn(|f| state.iter().try_for_each(|value| write!(f, "{value},")));
            out.line(format_args!("{step},{symbol},{values}{output},{}", u8::from(*output > 0.5)))?;
        }
        Ok(out.0)
    }
}
