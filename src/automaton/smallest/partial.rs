//! An NFA of a fixed size that is being built, and that accepts no word outside the language.
//!
//! Each state has the rows whose prefixes reach it, and the rows that accept all its suffixes. The
//! NFA accepts nothing wrong exactly while the first are among the second, in every state. A fact
//! is possible if it keeps that so, and has not been ruled out.

use super::bit_sets::full_set;
use super::budget::{Budget, Budgeted, WORD_BITS};
use super::language::{Language, Rows};
use super::small_nfa::{Fact, Mask, SmallNfa, bit, first_states, members};
use crate::Symbol;
use fixedbitset::FixedBitSet;
use std::rc::Rc;

/// What the search decides, one at a time.
#[derive(Clone, Copy, Debug)]
pub(super) enum Choice {
    Fact(Fact),
    /// A state takes an essential cell, given by its index, into its rectangle.
    Cover {
        state: usize,
        cell: usize,
    },
}

/// What is known of the cells that one state covers.
#[derive(Clone)]
struct Rectangle {
    /// The rows whose prefixes reach the state.
    reached_by: Rows,
    /// The rows that accept all the state's suffixes.
    allowed: Rows,
    /// The essential cells that it could still take.
    open_cells: FixedBitSet,
}

#[derive(Clone)]
pub(super) struct PartialNfa<'a> {
    language: &'a Language<'a>,
    pub chosen: SmallNfa,
    /// The chosen facts, and all that could still be added.
    pub possible: SmallNfa,
    /// The essential cells that no state is sure to cover yet.
    pub uncovered: FixedBitSet,
    /// The states from this one on are in no choice yet, and so are all alike.
    used: usize,
    /// Shared between the search's branches until one of them changes a rectangle.
    rectangles: Vec<Rc<Rectangle>>,
}

impl<'a> PartialNfa<'a> {
    pub fn new(language: &'a Language<'a>, states: usize) -> PartialNfa<'a> {
        let cells = full_set(language.table.essential.len());
        let unused = Rc::new(Rectangle {
            reached_by: language.no_rows(),
            allowed: full_set(language.dfa.len()),
            open_cells: cells.clone(),
        });
        PartialNfa {
            language,
            chosen: SmallNfa::empty(states, language.symbols),
            possible: SmallNfa::complete(states, language.symbols),
            uncovered: cells,
            used: 0,
            rectangles: vec![unused; states],
        }
    }

    /// The states worth trying: the used ones, and one that stands for all the others.
    pub fn distinct_states(&self) -> Mask {
        first_states(self.chosen.states.min(self.used + 1))
    }

    /// The distinct states that could take an essential cell.
    pub fn states_that_can_cover(&self, cell: usize) -> impl Iterator<Item = usize> {
        members(self.distinct_states())
            .filter(move |&state| self.rectangles[state].open_cells[cell])
    }

    /// Makes choices, and returns whether the NFA still accepts nothing wrong. If it does not, or
    /// the budget runs out, it is left half updated and must be dropped.
    pub fn choose(&mut self, choices: &[Choice], budget: &mut Budget) -> Budgeted<bool> {
        let mut touched: Mask = 0;
        for &choice in choices {
            touched |= self.record(choice);
        }
        let past_last_touched = (Mask::BITS - touched.leading_zeros()) as usize;
        self.used = self.used.max(past_last_touched);
        let Some(changed) = self.propagate(touched, budget)? else { return Ok(false) };
        for state in members(changed) {
            self.narrow_facts(state, budget)?;
            self.narrow_cells(state, budget)?;
        }
        Ok(true)
    }

    /// Notes a choice without its consequences, and returns the states that it is about.
    fn record(&mut self, choice: Choice) -> Mask {
        let language = self.language;
        if let Choice::Fact(fact) = choice {
            self.chosen.add(fact);
        }
        match choice {
            Choice::Cover { state, cell } => {
                let place = language.table.essential[cell];
                let rectangle = Rc::make_mut(&mut self.rectangles[state]);
                rectangle.reached_by.insert(place.row);
                rectangle.allowed.intersect_with(&language.table.columns[place.column]);
                bit(state)
            }
            Choice::Fact(Fact::Start(state)) => {
                Rc::make_mut(&mut self.rectangles[state]).reached_by.insert(0);
                bit(state)
            }
            Choice::Fact(Fact::Accepting(state)) => {
                Rc::make_mut(&mut self.rectangles[state])
                    .allowed
                    .intersect_with(&language.accepting);
                bit(state)
            }
            Choice::Fact(Fact::Move { from, to, .. }) => bit(from) | bit(to),
        }
    }

    /// Rules a choice out. What fails for one unused state fails for them all.
    pub fn rule_out(&mut self, choice: Choice) {
        let (used, states) = (self.used, self.chosen.states);
        let alike = |state: usize| if state < used { state..state + 1 } else { used..states };
        match choice {
            Choice::Cover { state, cell } => {
                for state in alike(state) {
                    Rc::make_mut(&mut self.rectangles[state]).open_cells.remove(cell);
                }
            }
            Choice::Fact(Fact::Start(state)) => {
                for state in alike(state) {
                    self.possible.remove(Fact::Start(state));
                }
            }
            Choice::Fact(Fact::Accepting(state)) => {
                for state in alike(state) {
                    self.possible.remove(Fact::Accepting(state));
                }
            }
            Choice::Fact(Fact::Move { from, symbol, to }) => {
                debug_assert!(from < used || to < used, "a move is tried only at a used state");
                for from in alike(from) {
                    for to in alike(to) {
                        self.possible.remove(Fact::Move { from, symbol, to });
                    }
                }
            }
        }
    }

    /// Carries prefixes forwards and suffixes backwards along the chosen moves. Returns the states
    /// that changed, or `None` if some state now joins a prefix to a wrong suffix.
    fn propagate(&mut self, mut pending: Mask, budget: &mut Budget) -> Budgeted<Option<Mask>> {
        let language = self.language;
        let mut changed = pending;
        while let Some(state) = members(pending).next() {
            pending &= !bit(state);
            let own = Rc::clone(&self.rectangles[state]);
            if !own.reached_by.is_subset(&own.allowed) {
                return Ok(None);
            }
            for symbol in Symbol::all(language.symbols) {
                let targets = self.chosen.targets(state, symbol);
                let sources = self.chosen.step_back(bit(state), symbol);
                let passes_over_rows = 1 + sources.count_ones() as usize;
                budget.spend(self.chosen.states + passes_over_rows * (16 + language.dfa.len()))?;
                if targets != 0 {
                    let Some(after) = language.after(&own.reached_by, symbol) else {
                        return Ok(None);
                    };
                    for to in members(targets) {
                        if !after.is_subset(&self.rectangles[to].reached_by) {
                            Rc::make_mut(&mut self.rectangles[to]).reached_by.union_with(&after);
                            pending |= bit(to);
                        }
                    }
                }
                for from in members(sources) {
                    let allowed = &self.rectangles[from].allowed;
                    if !language.leads_into(allowed, symbol, &own.allowed) {
                        let allowed = language.leading_into(allowed, symbol, &own.allowed);
                        Rc::make_mut(&mut self.rectangles[from]).allowed = allowed;
                        pending |= bit(from);
                    }
                }
            }
            changed |= pending;
        }
        Ok(Some(changed))
    }

    /// Drops the possible facts about a state that its rectangle no longer admits.
    fn narrow_facts(&mut self, state: usize, budget: &mut Budget) -> Budgeted<()> {
        let PartialNfa { language, rectangles, possible, .. } = self;
        if !rectangles[state].allowed[0] {
            possible.remove(Fact::Start(state));
        }
        if !rectangles[state].reached_by.is_subset(&language.accepting) {
            possible.remove(Fact::Accepting(state));
        }
        for symbol in Symbol::all(language.symbols) {
            let leaving = members(possible.targets(state, symbol)).map(|to| (state, to));
            let entering =
                members(possible.step_back(bit(state), symbol)).map(|from| (from, state));
            for (from, to) in leaving.chain(entering) {
                budget.spend(8 + language.dfa.len() / 8)?;
                let reached_by = &rectangles[from].reached_by;
                if !language.leads_into(reached_by, symbol, &rectangles[to].allowed) {
                    possible.remove(Fact::Move { from, symbol, to });
                }
            }
        }
        Ok(())
    }

    /// Finds the cells that a state now covers, and those that it no longer can.
    fn narrow_cells(&mut self, state: usize, budget: &mut Budget) -> Budgeted<()> {
        let table = self.language.table;
        let Rectangle { reached_by, allowed, open_cells } =
            Rc::make_mut(&mut self.rectangles[state]);
        let cells = &*open_cells & &self.uncovered;
        if cells.is_clear() {
            return Ok(());
        }
        // The suffixes that go with every prefix that reaches the state.
        let mut columns = full_set(table.columns.len());
        for row in reached_by.ones() {
            columns.intersect_with(&table.rows[row]);
        }
        let cost_of_columns = reached_by.count_ones(..) * (2 + columns.len() / WORD_BITS);
        let cost_of_cells = 6 * cells.count_ones(..) + 32;
        budget.spend(cost_of_columns + cost_of_cells)?;
        for cell in cells.ones() {
            let place = table.essential[cell];
            if !(allowed[place.row] && columns[place.column]) {
                open_cells.remove(cell);
            } else if allowed.is_subset(&table.columns[place.column])
                && columns.is_subset(&table.rows[place.row])
            {
                self.uncovered.remove(cell);
            }
        }
        Ok(())
    }
}
