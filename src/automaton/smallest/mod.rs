//! The smallest NFA of a language, and a lower bound on its size. The problem is PSPACE-complete,
//! so every stage works within a budget. `docs/smallest.md` describes the method.

mod bit_sets;
mod budget;
mod classes;
mod exact_search;
mod fooling;
mod language;
mod lines;
mod local_search;
mod partial;
mod prune;
mod residual;
mod small_nfa;
mod table;

use super::{Automaton, Nfa, State, Symbol, bisimulation, reduce, useful_states};
use crate::{Result, limits};
use budget::{Budget, Budgeted, Share};
use classes::SymbolClasses;
use language::Language;
use lines::cost_of_expanding;
use partial::Choice;
use prune::{pruned, trimmed};
use small_nfa::MOST_STATES;
use table::{MOST_ROWS, Table};

// Each stage gets a share of what the stages before it left, so that one that stalls cannot starve
// the rest. A larger share helps that stage at the cost of all later ones.

/// Set aside at first, so that merging and pruning run however the search ends.
const PRUNING_SHARE: Share = Share::one_in(10);
/// Of what was set aside.
const MERGING_SHARE: Share = Share::one_in(2);
const DFA_SHARE: Share = Share::one_in(8);
/// For the mirrored language's DFA, where the search could do without it.
const OPTIONAL_DFA_SHARE: Share = Share::one_in(64);
const RESIDUAL_SHARE: Share = Share::one_in(2);
const FOOLING_SET_SHARE: Share = Share::one_in(8);
/// The exact search runs again after the local search, with all that is left.
const FIRST_EXACT_SEARCH_SHARE: Share = Share::one_in(8);
const LOCAL_SEARCH_SHARE: Share = Share::one_in(2);

/// The fewest states found for a language, and the fewest that it can have.
#[derive(Clone, Debug)]
pub struct SmallestNfa {
    /// An NFA of the same language, without empty moves. It may have several start states.
    pub automaton: Automaton,
    /// No NFA of the language has fewer states than this.
    pub lower_bound: usize,
    /// Each prefix with its own suffix is a word of the language, and of any two pairs, one prefix
    /// with the other's suffix is not. So each pair needs a state of its own. Where there are fewer
    /// pairs than `lower_bound`, the rest of the proof was an exhaustive search.
    pub fooling_set: Vec<FoolingPair>,
}

/// A word of the language, cut in two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoolingPair {
    /// The part before the cut.
    pub prefix: Vec<Symbol>,
    /// The part after it.
    pub suffix: Vec<Symbol>,
}

impl SmallestNfa {
    /// The operations that [`Automaton::smallest_nfa`] may use: under a second's work in a browser.
    pub const DEFAULT_BUDGET: u64 = 150_000_000;

    /// Whether the automaton is proved to be a smallest one.
    pub fn is_proved(&self) -> bool {
        self.automaton.states().len() == self.lower_bound
    }
}

impl Automaton {
    /// An NFA of the same language with as few states as can be found, and never more than
    /// [`reduce`](Automaton::reduce) leaves. One that is smallest already keeps its states' names.
    pub fn smallest_nfa(&self) -> Result<SmallestNfa> {
        self.smallest_nfa_within(SmallestNfa::DEFAULT_BUDGET)
    }

    /// The same with another budget of operations. The result is the same on every machine.
    pub fn smallest_nfa_within(&self, operations: u64) -> Result<SmallestNfa> {
        limits::SMALLEST_NFA_BUDGET.check_wide(operations)?;
        if !self.nfa.is_deterministic() {
            return self.reduce()?.searched(operations);
        }
        // Simulation would take most of a DFA's time, and cannot beat a proof.
        let mut smallest = self.without_bisimilar_states()?.searched(operations)?;
        if !smallest.is_proved() {
            let reduced = self.reduce()?;
            if reduced.nfa.len() < smallest.automaton.nfa.len() {
                smallest.automaton = reduced;
            }
        }
        Ok(smallest)
    }

    /// The search itself, on an automaton without empty moves or useless states.
    fn searched(self, operations: u64) -> Result<SmallestNfa> {
        if !self.nfa.accepting.contains(&true) {
            // Even the empty language needs a state to start in.
            return Ok(SmallestNfa { automaton: self, lower_bound: 1, fooling_set: Vec::new() });
        }
        let (classes, nfa) = SymbolClasses::of(&self.nfa, self.alphabet.len());
        let symbols = classes.len();
        let mut budget = Budget::new(operations);
        let mut for_pruning = budget.split_off(PRUNING_SHARE);

        let mut found = search_either_way(&nfa, symbols, &mut budget);
        if found.nfa.len() > found.lower_bound {
            // The merges so far stay if the budget runs out.
            let _ = for_pruning.with_share(MERGING_SHARE, |part| {
                prune::merge_states(&mut found.nfa, symbols, part)
            });
        }
        let automaton = if found.nfa.len() < nfa.len() {
            let lean = reduce::reduced(pruned(&found.nfa, symbols, &mut for_pruning), symbols).nfa;
            let expanded = classes.expanded(&lean.in_breadth_first_order())?;
            let numbered = Automaton::numbered(expanded, self.alphabet.clone());
            Automaton { empty_sign: self.empty_sign, ..numbered }
        } else {
            // Nothing smaller was found, so the states keep their names.
            let lean = pruned(&nfa, symbols, &mut for_pruning);
            let image = useful_states(&lean);
            let kept: Vec<State> = lean.states().filter(|&state| image[state].is_some()).collect();
            self.with_states(classes.expanded(&lean.mapped(&image))?, &kept)
        };

        let mut fooling_set = found.fooling_set;
        for pair in &mut fooling_set {
            *pair = FoolingPair {
                prefix: classes.word(&pair.prefix),
                suffix: classes.word(&pair.suffix),
            };
        }
        fooling_set.sort_by_cached_key(|pair| (pair.prefix.len(), pair.prefix.clone()));
        Ok(SmallestNfa { automaton, lower_bound: found.lower_bound, fooling_set })
    }
}

/// What is known so far of the smallest NFA.
struct Found {
    /// The smallest found. It has at least `lower_bound` states.
    nfa: Nfa,
    lower_bound: usize,
    fooling_set: Vec<FoolingPair>,
}

impl Found {
    /// The same for the language whose words are written backwards.
    fn mirrored(self) -> Found {
        let backwards = |word: Vec<Symbol>| word.into_iter().rev().collect();
        let mirrored = |FoolingPair { prefix, suffix }| FoolingPair {
            prefix: backwards(suffix),
            suffix: backwards(prefix),
        };
        Found {
            nfa: self.nfa.reversed(),
            lower_bound: self.lower_bound,
            fooling_set: self.fooling_set.into_iter().map(mirrored).collect(),
        }
    }
}

/// A language and its mirror image need as many states, so where determinising blows up,
/// the one with the smaller DFA is searched.
fn search_either_way(nfa: &Nfa, symbols: usize, budget: &mut Budget) -> Found {
    let forwards = budget.with_share(DFA_SHARE, |part| minimal_dfa(nfa, symbols, part));
    let rows = forwards.as_ref().map_or(usize::MAX, Nfa::len);
    if rows <= nfa.len() {
        return search_one_way(nfa, forwards, symbols, budget);
    }
    let mirror_image = nfa.reversed();
    let share = if forwards.is_some() { OPTIONAL_DFA_SHARE } else { DFA_SHARE };
    let backwards = budget.with_share(share, |part| minimal_dfa(&mirror_image, symbols, part));
    match backwards {
        Some(dfa) if dfa.len() < rows => {
            search_one_way(&mirror_image, Some(dfa), symbols, budget).mirrored()
        }
        _ => search_one_way(nfa, forwards, symbols, budget),
    }
}

/// In reading order and without its dead state, if it fits in a table.
fn minimal_dfa(nfa: &Nfa, symbols: usize, budget: &mut Budget) -> Option<Nfa> {
    let mut is_whole = true;
    let dfa = nfa.determinized(symbols, |_, set| {
        is_whole = budget.spend(cost_of_expanding(nfa, set, symbols)).is_ok();
        is_whole
    });
    if !is_whole {
        return None;
    }
    let dfa = dfa.ok()?;
    let minimal = trimmed(&dfa.mapped(&bisimulation::classes(&dfa)));
    (minimal.len() <= MOST_ROWS).then(|| minimal.in_breadth_first_order())
}

/// Runs the stages in turn. Without the minimal DFA, only a fooling set is looked for.
fn search_one_way(nfa: &Nfa, dfa: Option<Nfa>, symbols: usize, budget: &mut Budget) -> Found {
    let table = match &dfa {
        Some(dfa) => Table::of_dfa(dfa, symbols, budget),
        None => Table::of_nfa(nfa, symbols, budget),
    };
    let mut best = match &dfa {
        Some(dfa) if dfa.len() < nfa.len() => dfa.clone(),
        _ => nfa.clone(),
    };
    let language = dfa.as_ref().map(|dfa| Language::new(dfa, &table, symbols));
    if let Some(language) = &language {
        let _ =
            budget.with_share(RESIDUAL_SHARE, |part| residual::improve(&mut best, language, part));
    }
    let cells =
        budget.with_share(FOOLING_SET_SHARE, |part| fooling::fooling_set(&table, best.len(), part));
    let fooling_set = cells.iter().map(|&cell| table.words(table.essential[cell])).collect();
    let mut found = Found { nfa: best, lower_bound: cells.len().max(1), fooling_set };
    if let Some(language) = &language {
        // A stage that runs out of budget leaves what it has found to the next.
        let _ = budget.with_share(FIRST_EXACT_SEARCH_SHARE, |part| {
            search_exactly(&mut found, language, &cells, part)
        });
        let _ = budget.with_share(LOCAL_SEARCH_SHARE, |part| {
            local_search::shrink(&mut found.nfa, language, found.lower_bound, part)
        });
        let _ = search_exactly(&mut found, language, &cells, budget);
    }
    found
}

/// Tries each size from the lower bound up. A size that has no NFA raises the bound.
fn search_exactly(
    found: &mut Found,
    language: &Language,
    fooling_cells: &[usize],
    budget: &mut Budget,
) -> Budgeted<()> {
    while found.lower_bound < found.nfa.len() && found.lower_bound <= MOST_STATES {
        // No two of these cells share a state, so it loses nothing to say which state has which.
        let given = fooling_cells
            .iter()
            .enumerate()
            .map(|(state, &cell)| Choice::Cover { state, cell })
            .collect::<Vec<_>>();
        match exact_search::nfa_within(language, found.lower_bound, &given, budget)? {
            Some(nfa) => found.nfa = nfa.to_nfa(),
            None => found.lower_bound += 1,
        }
    }
    Ok(())
}
