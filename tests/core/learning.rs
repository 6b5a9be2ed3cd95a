use crate::oracle::symbols;
use crate::oracle::*;
use neuromata::Symbol;
use neuromata::learn::{Learner, Method, Options, Phase, Progress, Samples, Stage, Target};
use neuromata::{Architecture, Form, Network, Transducer, Verdict, gallery};
use oorandom::Rand32;

pub fn train(samples: Samples, options: Options) -> (Learner, Vec<Progress>) {
    let mut learner = Learner::new(samples, options).unwrap();
    let mut steps = vec![learner.step()];
    while !steps[steps.len() - 1].done {
        steps.push(learner.step());
    }
    (learner, steps)
}

fn samples_of(id: &str) -> Samples {
    Target::from_automaton(&example(id)).unwrap().samples(1, 0).unwrap()
}

#[test]
fn tomitas_languages_are_identified_and_proved_by_either_network() {
    for number in 1..=7 {
        let id = format!("tomita-{number}");
        for form in [Form::Moore, Form::Mealy] {
            let result = train(
                samples_of(&id),
                Options { form: Some(form), seed: number, ..Options::default() },
            )
            .0
            .result()
            .unwrap();
            assert!(result.fits && result.proved && !result.thin && !result.merged, "{id}");
            assert_eq!(result.network.architecture(), Architecture::WonPark);
            assert_eq!(
                result.automaton.unwrap().distinguish(&example(&id)),
                Ok(None),
                "{id} as {form:?}"
            );
        }
    }
}

#[test]
fn machines_with_outputs_are_identified_from_words_and_from_traces() {
    let partial = "start: p\np -> q : coin/open\nq -> p : push/shut\nq -> q : coin/thanks";
    for source in gallery::machines().iter().map(|example| example.source.as_str()).chain([partial])
    {
        let target = Target::from_transducer(&Transducer::parse(source).unwrap()).unwrap();
        for samples in [target.words(1, 1), target.traces(1, 1)] {
            let result = train(
                samples.unwrap(),
                Options { form: Some(target.transducer().form()), ..Options::default() },
            )
            .0
            .result()
            .unwrap();
            assert!(result.proved && result.automaton.is_none());
            let word = random_word(&mut Rand32::new(1), 2, 200);
            assert_eq!(
                (target.difference(&result.machine), result.machine.run(&word)),
                (Ok(None), target.transducer().run(&word))
            );
        }
    }
}

#[test]
fn a_proved_network_equals_its_machine_on_long_words_and_an_unregulated_one_drifts() {
    let mut random = Rand32::new(61);
    let mut wrong_without_proof = 0;
    for seed in 0..8 {
        let dfa = PlainNfa { accepting: [1, 4].into(), ..PlainNfa::random_dfa(&mut random, 6, 2) };
        let samples =
            Target::from_automaton(&dfa.automaton()).unwrap().samples(1, seed.into()).unwrap();
        for method in [Method::Default, Method::Plain]
            .into_iter()
            .filter(|_| Learner::new(samples.clone(), Options::default()).is_ok())
        {
            let (learner, _) =
                train(samples.clone(), Options { method, seed, ..Options::default() });
            let result = learner.result().unwrap();
            let machine = PlainNfa::of(&result.automaton.unwrap());
            let word = |index: usize| {
                random_word(&mut random, 2, [1, 2, 3, 600][index % 4])
                    .repeat([600, 300, 200, 1][index % 4])
            };
            let wrong = (0..24)
                .map(word)
                .filter(|word| (learner.predict(word) == Ok(Symbol(1))) != machine.accepts(word))
                .count();
            assert!(if result.proved { wrong == 0 } else { method == Method::Plain });
            wrong_without_proof += wrong;
        }
    }
    assert!(wrong_without_proof > 0);
}

#[test]
fn a_mealy_network_answers_the_empty_word_as_its_automaton_does() {
    for (pattern, accepts) in [("(10)*", true), ("(10)+", false)] {
        let samples = Target::from_automaton(&regex(pattern)).unwrap().samples(1, 0).unwrap();
        for architecture in [Architecture::WonPark, Architecture::Softmax].map(Some) {
            let options = Options { architecture, form: Some(Form::Mealy), ..Options::default() };
            let learner = train(samples.clone(), options).0;
            let result = learner.result().unwrap();
            let reopened = Network::load(&result.network.to_onnx(), &Default::default()).unwrap();
            assert_eq!(result.automaton.unwrap().distinguish(&regex(pattern)), Ok(None));
            assert_eq!(learner.predict(&[]), Ok(Symbol(accepts.into())));
            assert_eq!(reopened.run(&[]).unwrap().accepted, accepts);
            assert_eq!(reopened.verify(&regex(pattern)), Ok(Verdict::Proved));
            let other = regex(if accepts { "(10)+" } else { "(10)*" });
            assert_eq!(reopened.verify(&other), Ok(Verdict::Refuted(Vec::new())));
        }
    }
    let toggle = Transducer::parse("start: p\np -> q : t/on\nq -> p : t/off").unwrap();
    let traces = Target::from_transducer(&toggle).unwrap().samples(1, 0).unwrap();
    assert_error(train(traces, Options::default()).0.predict(&[]), "none for the empty word", None);
}

#[test]
fn each_curve_is_that_of_the_network_that_it_is_named_after() {
    let mut stages_seen = Vec::new();
    for seed in 0..6 {
        let dfa = PlainNfa {
            accepting: [0, 3, 4].into(),
            ..PlainNfa::random_dfa(&mut Rand32::new(seed), 9, 2)
        };
        let target = Target::from_automaton(&dfa.automaton()).unwrap();
        let (learner, steps) = train(target.samples(1, seed).unwrap(), Options::default());
        let (result, evaluation) =
            (learner.result().unwrap(), learner.evaluate(Some(&target), None).unwrap().unwrap());
        assert_eq!(result.stages.len(), evaluation.curves.len());
        for ((stage, network), curve) in result.stages.iter().zip(&evaluation.curves) {
            assert_eq!(*stage, curve.stage);
            if curve.accuracy.iter().any(|&share| share < 1.0) {
                assert!(matches!(network.verify(&dfa.automaton()), Ok(Verdict::Refuted(_))));
                stages_seen.push(*stage);
            }
        }
        // While anchoring, the penalty is that of the network as it runs, which is never quite at
        // the corners.
        assert!(
            steps
                .iter()
                .filter(|step| step.phase == Phase::Anchor)
                .all(|step| step.penalty_cost > 0.0)
        );
    }
    assert!(stages_seen.contains(&Stage::Fitted) && stages_seen.contains(&Stage::Regulated));
    assert!(!stages_seen.contains(&Stage::Anchored));
}

#[test]
fn unseen_words_show_both_verdicts_even_where_nearly_all_are_rejected() {
    let target = Target::from_automaton(&example("tomita-2")).unwrap();
    let learner = train(samples_of("tomita-2"), Options::default()).0;
    let evaluation = learner.evaluate(Some(&target), None).unwrap().unwrap();
    for words in [evaluation.training, evaluation.unseen] {
        let accepted = words.iter().filter(|word| word.observed == "1").count();
        assert!((4..=12).contains(&accepted), "{accepted} of {}", words.len());
        assert!(words.iter().all(|word| word.agreement > 0.0 && word.produced == word.observed));
    }
}

#[test]
fn the_user_sets_the_units_down_to_two() {
    for (architecture, units) in
        [(Architecture::WonPark, 2), (Architecture::WonPark, 5), (Architecture::Softmax, 3)]
    {
        let options =
            Options { architecture: Some(architecture), units: Some(units), ..Options::default() };
        let result = train(samples_of("tomita-2"), options).0.result().unwrap();
        assert_eq!(result.automaton.unwrap().distinguish(&example("tomita-2")), Ok(None));
        let reopened =
            Network::load(&result.stages[0].1.to_safetensors().unwrap(), &Default::default())
                .unwrap();
        let word = symbols(&[1, 0, 1]);
        assert_eq!(reopened.run(&word).unwrap().state.len(), units);
        assert_eq!(
            reopened.run(&word).unwrap().output,
            result.stages[0].1.run(&word).unwrap().output
        );
    }
    let options =
        Options { architecture: Some(Architecture::Softmax), units: Some(2), ..Options::default() };
    let (learner, steps) = train(samples_of("tomita-4"), options);
    assert!(
        !learner.result().unwrap().fits
            && steps.last().unwrap().advice.unwrap().contains("more units")
    );
    for units in [1, 129].map(Some) {
        assert_error(
            Learner::new(samples_of("tomita-1"), Options { units, ..options }),
            "2 to 128",
            None,
        );
    }
}

#[test]
fn the_opening_example_is_learned_by_the_network_of_won_and_park() {
    let target = Target::from_automaton(&regex(&gallery::paper_expression(2))).unwrap();
    let options = Options { seed: 1, ..Options::default() };
    let result = train(target.samples(1, 1).unwrap(), options).0.result().unwrap();
    assert_eq!(target.difference(&result.machine), Ok(None));
    assert_eq!(result.network.architecture(), Architecture::WonPark);
}

#[test]
fn a_seed_replays_a_run() {
    let run = |seed| train(samples_of("tomita-5"), Options { seed, ..Options::default() }).1;
    assert_eq!(run(3), run(3));
    assert_ne!(run(3), run(4));
}

#[test]
fn the_methods_differ_in_their_penalty() {
    let weights = |method| {
        train(samples_of("tomita-4"), Options { method, ..Options::default() })
            .1
            .iter()
            .map(|step| (step.phase, step.penalty_weight))
            .collect::<Vec<_>>()
    };
    assert!(weights(Method::Paper).iter().all(|&step| step == (Phase::Fit, 1.0)));
    assert!(weights(Method::Plain).iter().all(|&step| step == (Phase::Fit, 0.0)));
    let ramp: Vec<f32> = weights(Method::Default)
        .iter()
        .filter(|step| step.0 == Phase::Regulate)
        .map(|step| step.1)
        .collect();
    assert!(ramp.len() > 1 && ramp[0] < 0.01 && ramp[..ramp.len().min(12)].is_sorted());
}

#[test]
fn a_machine_that_does_not_fit_says_so() {
    let (learner, steps) =
        train(samples_of("tomita-5"), Options { method: Method::Paper, ..Options::default() });
    assert!(
        !learner.result().unwrap().fits
            && steps.last().unwrap().advice.unwrap().contains("default method")
    );
}

#[test]
fn data_that_can_teach_nothing_is_refused() {
    let learner = |text: &str| Learner::new(Samples::parse(text).unwrap(), Options::default());
    assert_error(learner("a,1\nb,0\na,1"), "there are 2", None);
    assert_error(learner("a,1\nb,1\naa,1\nab,1\nba,1\nbb,1"), "All the words are accepted", None);
}

#[test]
fn few_examples_give_a_machine_that_is_marked_thin() {
    let result = train(
        Samples::parse(",1\na,0\naa,0\naaa,1\naaaa,0\naaaaa,0\naaaaaa,1").unwrap(),
        Options::default(),
    )
    .0
    .result()
    .unwrap();
    assert!(result.fits && result.thin);
    assert_eq!(result.automaton.unwrap().distinguish(&regex("(aaa)*")), Ok(None));
}

#[test]
fn the_difference_from_a_target_is_a_shortest_word() {
    let [mine, theirs] =
        ["(ab)*", "(ab)*|abba"].map(|pattern| Target::from_automaton(&regex(pattern)).unwrap());
    assert_eq!(mine.difference(&theirs.transducer()), Ok(Some(symbols(&[0, 1, 1, 0]))));
}

#[test]
#[ignore = "needs NEUROMATA_CORPUS"]
fn the_corpus_gives_targets_and_machines_that_fit() {
    for [name, text, expectation, _] in crate::corpus::entries() {
        if expectation == "transducer" {
            let target =
                Transducer::parse(&text).and_then(|machine| Target::from_transducer(&machine));
            assert!(
                target.as_ref().map_or_else(
                    |error| error.message().contains("deterministic"),
                    |target| target.samples(1, 0).is_ok()
                ),
                "{name}"
            );
        } else if expectation == "samples" {
            let result =
                train(Samples::parse(&text).unwrap(), Options::default()).0.result().unwrap();
            let automaton = result.automaton.unwrap();
            // A name such as dfa10-300.dat gives the states of the machine behind the examples.
            let states =
                name.split_once("/dfa").and_then(|(_, rest)| rest.split('-').next()?.parse().ok());
            assert!(states.is_none_or(|states| automaton.states().len() <= states), "{name}");
            for fields in
                text.lines().skip(1).map(|line| line.split_whitespace().collect::<Vec<_>>())
            {
                assert_eq!(
                    automaton.accepts(&automaton.alphabet().indices(&fields[2..]).unwrap()),
                    Ok(fields[0] == "1"),
                    "{name}"
                );
            }
        }
    }
}
