//! A softmax network as it reads.

use super::{Softmax, Term, dot, push_terms, with_label_noise};
use crate::automaton::Signature;
use crate::network::squash::{narrow, scalars, scalars_mut, widen};
use crate::network::{Recurrent, certain_logits};
use crate::{Form, State, Symbol};
use wide::f32x4;

/// A smaller share cannot change a sum in f32, and would go on into slow subnormal numbers.
const VANISHED: f32 = 1e-18;
/// What a logarithm counts as, in multiplications.
const LOGARITHM_WORK: usize = 200;

pub(crate) struct Cursor<'n> {
    network: &'n Softmax,
    state: Vec<f32x4>,
    /// The state before the last symbol, which a Mealy network's output comes from.
    previous: Vec<f32x4>,
    last_symbol: Option<Symbol>,
    terms: Vec<Term>,
    /// Room for the state or the logits in f64, whichever was last asked for.
    shown: Vec<f64>,
}

impl Softmax {
    pub fn cursor(&self) -> Cursor<'_> {
        let mut state = vec![f32x4::ZERO; self.transitions.width];
        scalars_mut(&mut state)[0] = 1.0;
        Cursor {
            network: self,
            previous: state.clone(),
            state,
            last_symbol: None,
            terms: Vec::new(),
            shown: Vec::new(),
        }
    }
}

impl Recurrent for Cursor<'_> {
    fn signature(&self) -> &Signature {
        &self.network.signature
    }

    fn answers_the_empty_word(&self) -> bool {
        self.signature().form == Form::Moore || self.network.first_output.is_some()
    }

    fn step_size(&self) -> usize {
        let transitions = self.network.units() * self.network.transitions.product_work();
        let per_class = 4 * self.state.len() + LOGARITHM_WORK;
        transitions + self.signature().outputs.len() * per_class
    }

    fn start(&mut self) {
        *self = self.network.cursor();
    }

    fn step(&mut self, word: &[Symbol]) {
        for &symbol in word {
            std::mem::swap(&mut self.state, &mut self.previous);
            self.terms.clear();
            let first_row = self.network.transition_row(State(0), symbol);
            push_terms(&self.previous, VANISHED, first_row, &mut self.terms);
            self.state.fill(f32x4::ZERO);
            self.network.transitions.add_combination(&self.terms, &mut self.state);
            self.last_symbol = Some(symbol);
        }
    }

    fn logits(&mut self) -> &[f64] {
        let Cursor { network, shown, .. } = self;
        let classes = network.signature.outputs.len();
        let (state, symbol) = match (network.signature.form, self.last_symbol) {
            (Form::Moore, _) => (&self.state, Symbol(0)),
            (Form::Mealy, Some(symbol)) => (&self.previous, symbol),
            (Form::Mealy, None) => {
                *shown = certain_logits(network.first_output.unwrap_or_default(), classes);
                return shown;
            }
        };
        let logit = |class| {
            let share = dot(state, network.emissions.row(network.emission_row(symbol, class)));
            libm::log(with_label_noise(share, classes).into())
        };
        shown.clear();
        if classes == 2 {
            shown.push(logit(Symbol(1)) - logit(Symbol(0)));
        } else {
            shown.extend(Symbol::all(classes).map(logit));
        }
        shown
    }

    fn state(&mut self) -> &[f64] {
        self.shown.clear();
        widen(&scalars(&self.state)[..self.network.units()], &mut self.shown);
        &self.shown
    }

    fn set_state(&mut self, state: &[f64]) {
        narrow(state, scalars_mut(&mut self.state));
    }
}
