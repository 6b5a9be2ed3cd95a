//! The smallest NFA, against brute force and against NFAs that are known.

use crate::oracle::{PlainNfa, below, parse, regex};
use neuromata::experiment::{RandomOptions, random_dfa, random_nfa};
use neuromata::{Automaton, Sigmoid, SmallestNfa, gallery};
use oorandom::Rand32;
use std::collections::HashMap;

fn size(automaton: &Automaton) -> usize {
    automaton.states().len()
}

/// Checks all that a result promises, whatever its budget.
#[track_caller]
fn assert_sound(given: &Automaton, found: &SmallestNfa) {
    assert_eq!(found.automaton.distinguish(given).unwrap(), None);
    assert_eq!(found.automaton.alphabet(), given.alphabet());
    assert!(size(&found.automaton) <= size(&given.reduce().unwrap()));
    assert!(found.fooling_set.len() <= found.lower_bound);
    assert!((1..=size(&found.automaton)).contains(&found.lower_bound));
    assert_fools(given, found);
}

#[track_caller]
fn assert_fools(given: &Automaton, found: &SmallestNfa) {
    let pairs = &found.fooling_set;
    let accepts = |first: usize, second: usize| {
        given.accepts(&[&pairs[first].prefix[..], &pairs[second].suffix].concat()).unwrap()
    };
    for first in 0..pairs.len() {
        assert!(accepts(first, first));
        assert!((0..first).all(|second| !accepts(first, second) || !accepts(second, first)));
    }
}

#[test]
fn the_papers_nfa_is_found_from_its_minimal_dfa() {
    for k in 0..=8 {
        let dfa = regex(&gallery::paper_expression(k)).minimal_dfa().unwrap();
        let found = dfa.smallest_nfa().unwrap();
        assert_sound(&dfa, &found);
        let states = k as usize + 4;
        assert_eq!(
            (size(&found.automaton), found.lower_bound, found.fooling_set.len()),
            (states, states, states)
        );
        assert_eq!(found.automaton.moves().len(), 2 * k as usize + 8);
        assert_eq!(found.automaton.encode(None, Sigmoid::Logistic).unwrap().chi(), 2);
    }
}

#[test]
fn an_nfa_is_proved_smallest_where_its_dfa_is_out_of_reach() {
    let nfa = regex(&gallery::paper_expression(30));
    let found = nfa.smallest_nfa().unwrap();
    assert_eq!((size(&found.automaton), found.lower_bound), (34, 34));
    assert_fools(&nfa, &found);

    // Neither this language nor its mirror image has a DFA of under a million states.
    let nfa = regex("(a|b)*a(a|b){20}c(a|b){20}a(a|b)*");
    let found = nfa.smallest_nfa().unwrap();
    assert_eq!((size(&found.automaton), found.lower_bound), (44, 44));
    assert_fools(&nfa, &found);
}

#[test]
fn known_languages_have_their_known_sizes() {
    for (pattern, states) in [
        ("∅", 1),
        ("λ", 1),
        ("(a|b)*", 1),
        ("(a|b)*abb", 4),
        ("a{12}", 13),
        ("(a{7})*", 7),
        // Two start states, one on each cycle.
        ("(aaa)*|(aaaaa)*", 8),
        // Every length from 12 on is a sum of fours and fives, and two cycles can share their
        // states.
        ("(a{4}|a{5})*", 5),
        ("[a-z]*x[a-z][0-9]", 4),
    ] {
        let dfa = regex(pattern).minimal_dfa().unwrap();
        let found = dfa.smallest_nfa().unwrap();
        assert_sound(&dfa, &found);
        assert_eq!((size(&found.automaton), found.lower_bound), (states, states), "{pattern}");
    }
}

#[test]
fn an_automaton_that_is_smallest_keeps_its_names_and_loses_needless_moves() {
    let given = parse(
        "start: idle\naccept: seen\nidle -> idle : a, b\nidle -> seen : a\nseen -> seen : a\n",
    );
    let found = given.smallest_nfa().unwrap().automaton;
    assert_eq!(found.states(), ["idle", "seen"]);
    assert_eq!(crate::oracle::moves(&found), ["idle a idle", "idle a seen", "idle b idle"]);
}

/// A minimal DFA over two symbols: for each state its two targets and whether it accepts.
type Canonical = Vec<(u8, u8, bool)>;

/// The minimal DFA of the NFA whose state s leads on symbol a to the set `targets[2s + a]`.
fn canonical(targets: &[u8], start: u8, accepting: u8) -> Canonical {
    let step = |set: u8, symbol: usize| {
        let members = (0..targets.len() / 2).filter(|state| set >> state & 1 == 1);
        members.fold(0, |next, state| next | targets[2 * state + symbol])
    };
    let mut sets = vec![start];
    let mut table: Canonical = Vec::new();
    while let Some(&set) = sets.get(table.len()) {
        let [a, b] = [0, 1].map(|symbol| number(&mut sets, step(set, symbol)));
        table.push((a, b, set & accepting != 0));
    }
    // Moore's method. Classes that are numbered in breadth-first order make the result unique.
    let mut classes = vec![0; table.len()];
    loop {
        let mut rows: Canonical = Vec::with_capacity(table.len());
        let row_of =
            |&(a, b, accepts): &(u8, u8, bool)| (classes[a as usize], classes[b as usize], accepts);
        let finer: Vec<u8> = table.iter().map(|state| number(&mut rows, row_of(state))).collect();
        if finer == classes {
            return rows;
        }
        classes = finer;
    }
}

fn number<T: PartialEq>(known: &mut Vec<T>, item: T) -> u8 {
    let place = known.iter().position(|other| *other == item).unwrap_or(known.len());
    if place == known.len() {
        known.push(item);
    }
    place as u8
}

fn automaton_of(dfa: &Canonical) -> Automaton {
    let mut text = "start: s0\n".to_owned();
    for (state, (a, b, accepts)) in dfa.iter().enumerate() {
        text += &format!("s{state} -> s{a} : a\ns{state} -> s{b} : b\n");
        if *accepts {
            text += &format!("accept: s{state}\n");
        }
    }
    parse(&text)
}

/// The fewest states for each language that an NFA of up to three states and two symbols has.
/// Renaming can put the start states first, so only such start sets are tried.
fn brute_force() -> (HashMap<Canonical, usize>, Vec<usize>) {
    let (mut fewest, mut with_one_start) = (HashMap::new(), Vec::new());
    let mut single = std::collections::HashSet::new();
    for states in 1..=3 {
        let all = (1u8 << states) - 1;
        for code in 0u32..1 << (2 * states * states) {
            let targets: Vec<u8> =
                (0..2 * states).map(|cell| (code >> (cell * states)) as u8 & all).collect();
            for (starts, accepting) in
                (1..=states).flat_map(|starts| (0..=all).map(move |set| (starts, set)))
            {
                let language = canonical(&targets, (1 << starts) - 1, accepting);
                if starts == 1 && !single.contains(&language) {
                    single.insert(language.clone());
                }
                fewest.entry(language).or_insert(states);
            }
        }
        with_one_start.push(single.len());
    }
    (fewest, with_one_start)
}

#[test]
fn it_agrees_with_brute_force_over_all_nfas_of_up_to_three_states() {
    let (fewest, with_one_start) = brute_force();
    // Domaratzki, Kisman and Shallit, "On the number of distinct languages accepted by finite
    // automata with n states".
    assert_eq!(with_one_start, [5, 213, 45_113]);
    for (language, &states) in &fewest {
        let found = automaton_of(language).smallest_nfa().unwrap();
        assert_eq!((size(&found.automaton), found.lower_bound), (states, states), "{language:?}");
    }

    // The language of a four-state NFA that brute force has not met needs just four.
    let mut random = Rand32::new(4);
    let mut set = || (random.rand_u32() & random.rand_u32()) as u8 & 15;
    let mut needing_four = 0;
    for _ in 0..3_000 {
        let language = canonical(&[(); 8].map(|()| set()), 1 | set(), 8 | set());
        let states = fewest.get(&language).copied().unwrap_or(4);
        let found = automaton_of(&language).smallest_nfa().unwrap();
        assert_eq!((size(&found.automaton), found.lower_bound), (states, states), "{language:?}");
        needing_four += usize::from(states == 4);
    }
    assert!(needing_four > 500, "{needing_four}");
}

#[test]
fn the_language_stays_and_the_bound_never_exceeds_a_known_nfa() {
    let mut random = Rand32::new(14);
    let mut beyond_the_fooling_set = 0;
    for round in 0..900 {
        let (states, symbols) = (2 + below(&mut random, 8), 1 + round % 3);
        let known = if round % 2 == 0 {
            PlainNfa::random(&mut random, states, symbols, true).automaton()
        } else {
            random_nfa(states, 1.3, RandomOptions { symbols, seed: round as u64 }).unwrap()
        };
        for given in [&known, &known.minimal_dfa().unwrap()] {
            let budget = [0, 2_000, 50_000, 3_000_000, 3_000_000][below(&mut random, 5)];
            let found = given.smallest_nfa_within(budget).unwrap();
            assert_sound(given, &found);
            assert!(found.lower_bound <= size(&known), "round {round}");
            beyond_the_fooling_set +=
                usize::from(found.lower_bound > found.fooling_set.len().max(1));
        }
    }
    assert!(beyond_the_fooling_set > 20, "{beyond_the_fooling_set}");
}

#[test]
fn every_move_that_is_left_is_needed() {
    for seed in 0..60 {
        let given = random_nfa(6, 1.5, RandomOptions { symbols: 2, seed }).unwrap();
        let found = given.minimal_dfa().unwrap().smallest_nfa().unwrap().automaton;
        let plain = PlainNfa::of(&found);
        for dropped in &plain.moves {
            let mut without = plain.clone();
            without.moves.remove(dropped);
            assert!(
                without.automaton().distinguish(&plain.automaton()).unwrap().is_some(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn nearly_all_random_nfas_of_eight_states_are_decided_from_their_dfas() {
    let dfas = (0..).map(|seed| {
        random_nfa(8, 1.25, RandomOptions { symbols: 2, seed }).unwrap().minimal_dfa().unwrap()
    });
    // Small DFAs would make it easy.
    let large = dfas.filter(|dfa| size(dfa) > 12).take(100);
    let decided = large.filter(|dfa| dfa.smallest_nfa().unwrap().is_proved()).count();
    assert!(decided >= 95, "{decided}");
}

#[test]
fn past_the_exact_search_it_still_beats_reduction() {
    let (mut reduced, mut found) = (0, 0);
    for seed in 0..6 {
        let dfa = random_nfa(20, 1.25, RandomOptions { symbols: 2, seed })
            .unwrap()
            .minimal_dfa()
            .unwrap();
        let smallest = dfa.smallest_nfa_within(40_000_000).unwrap();
        assert_sound(&dfa, &smallest);
        reduced += size(&dfa.reduce().unwrap());
        found += size(&smallest.automaton);
    }
    assert!(10 * found < reduced, "{found} of {reduced}");
}

#[test]
fn large_automata_end_within_the_budget() {
    let options = RandomOptions::default();
    for given in [random_dfa(300, options), random_dfa(20_000, options), Ok(regex("a{3000}"))] {
        let given = given.unwrap();
        let found = given.smallest_nfa_within(20_000_000).unwrap();
        assert_eq!(found.automaton.distinguish(&given).unwrap(), None);
        assert!((2..=size(&found.automaton)).contains(&found.lower_bound));
    }
    crate::oracle::assert_error(regex("a").smallest_nfa_within(u64::MAX), "the limit is", None);
}
