//! Times every operation natively, on the inputs that benches/main.js passes as JSON on standard
//! input. benches/in-browser/operations.js and features.js have the same lists.

use neuromata::exercise::{Exercise, Lengths, SizeRules};
use neuromata::experiment::{Kind, RandomOptions, Trial};
use neuromata::learn::{Learner, Options, Samples};
use neuromata::{
    Architecture, Automaton, Format, LoadOptions, Network, Parsed, Result, Sigmoid, bounds,
};
use serde_json::{Value, json};
use std::hint::black_box;
use std::time::Instant;

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// `[milliseconds, peak bytes]`, or null if the input is past a limit.
fn measured<T>(call: impl Fn() -> Result<T>) -> Value {
    MEMORY.reset_peak_usage();
    let before = MEMORY.current_usage();
    if call().is_err() {
        return Value::Null;
    }
    let bytes = MEMORY.peak_usage() - before;
    let round = |_| {
        let (started, mut calls) = (Instant::now(), 0);
        while started.elapsed().as_millis() < 30 {
            black_box(call().is_ok());
            calls += 1;
        }
        started.elapsed().as_secs_f64() * 1e3 / f64::from(calls)
    };
    let mut rounds = [0; 3].map(round);
    rounds.sort_by(f64::total_cmp);
    json!([rounds[1], bytes])
}

fn learn(samples: Samples) -> Result<Learner> {
    let mut learner = Learner::new(samples, Options::default())?;
    while !learner.step().done {}
    Ok(learner)
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn operations(input: &Value) -> Result<Value> {
    let text = |name: &str| input[name].as_str().unwrap_or_default();
    let automaton = Automaton::parse(text("text"))?;
    let (jff, dot) = (automaton.export(Format::Jff)?, automaton.export(Format::Dot)?);
    let paper = Automaton::from_regex(text("paper"), None)?;
    let (dfa, network, samples) = (
        paper.minimal_dfa()?,
        automaton.encode(None, Sigmoid::Logistic)?,
        Samples::parse(text("csv"))?,
    );
    let word = automaton.alphabet().read(text("word"))?;
    let words = texts(&input["words"]).into_iter().map(|word| automaton.alphabet().read(word));
    let words = words.collect::<Result<Vec<_>>>()?;
    let file: Vec<u8> = serde_json::from_value(input["gru"].clone()).unwrap_or_default();
    let gru = Network::load(&file, &LoadOptions::default())?;
    let chi = input["chi"].as_f64().unwrap_or(2.0);
    Ok(json!({
        "read text": measured(|| Automaton::parse(text("text"))),
        "read JFLAP": measured(|| Automaton::parse(&jff)),
        "read DOT": measured(|| Automaton::parse(&dot)),
        "read AT&T": measured(|| Automaton::parse(text("att"))),
        "read a table": measured(|| Automaton::parse(text("table"))),
        "read JSON Lines": measured(|| Samples::parse(text("jsonLines"))),
        "test list": measured(|| network.test(text("csv"))),
        "read CSV": measured(|| Samples::parse(text("csv"))),
        "write text": measured(|| automaton.export(Format::Text)),
        "write JFLAP": measured(|| automaton.export(Format::Jff)),
        "write DOT": measured(|| automaton.export(Format::Dot)),
        "write TikZ": measured(|| automaton.export(Format::Tikz)),
        "write ONNX": measured(|| Ok(network.to_onnx())),
        "write safetensors": measured(|| network.to_safetensors()),
        "write trace": measured(|| network.trace_csv(&word[..100])),
        "expression": measured(|| Automaton::from_regex(text("expression"), None)),
        "reduce": measured(|| automaton.reduce()),
        "minimal DFA": measured(|| paper.minimal_dfa()),
        "smallest NFA": measured(|| dfa.smallest_nfa()),
        "subset DFA": measured(|| paper.subset_dfa_along(std::slice::from_ref(&word))),
        "equivalence": measured(|| paper.distinguish(&dfa)),
        "bounds": measured(|| bounds(chi, Sigmoid::Logistic).map(black_box)),
        "encode": measured(|| automaton.encode(None, Sigmoid::Logistic)),
        "run": measured(|| network.run(&word)),
        "runMany": measured(|| network.run_many(&words)),
        "trace": measured(|| network.trace(&word)),
        "verify": measured(|| Ok(network.verify())),
        "smallestGain": measured(|| Ok(black_box(network.smallest_gain()))),
        "GRU: encode": measured(|| automaton.encode_as(Architecture::Gru, None)),
        "GRU: load": measured(|| Network::load(&file, &LoadOptions::default())),
        "GRU: run": measured(|| gru.run(&word)),
        "GRU: extract": measured(|| Ok(gru.extract())),
        "learn": measured(|| learn(samples.clone())),
    }))
}

/// Sets an exercise and marks a class, for benches/marking.js.
fn marking(job: &Value) -> Result<Value> {
    let source = job["source"].as_str().unwrap_or_default();
    let automaton = Parsed::from_source(source, None)?.acceptor()?;
    let answers = texts(&job["answers"]);
    Ok(measured(|| {
        let exercise = match job["kind"].as_str().unwrap_or_default() {
            "language" => Exercise::language(&automaton, SizeRules::default()),
            "accepted" => Exercise::word(&automaton, true, Lengths::default()),
            "least-gain" => Exercise::least_gain(&automaton, Sigmoid::Logistic, 0.05),
            "late-failure" => Exercise::late_failure(&automaton, Sigmoid::Logistic, 20),
            _ => Exercise::examples(&automaton, None),
        }?;
        Ok(Vec::from_iter(answers.iter().map(|answer| exercise.check(answer))))
    }))
}

/// The milliseconds of one call, or null if the input is past a limit.
fn timed_once<T>(call: impl FnOnce() -> Result<T>) -> Value {
    let started = Instant::now();
    match black_box(call()) {
        Ok(_) => json!(started.elapsed().as_secs_f64() * 1e3),
        Err(_) => Value::Null,
    }
}

/// One job of benches/features.js.
fn feature(job: &Value) -> Result<Value> {
    let text = |name: &str| job[name].as_str().unwrap_or_default();
    let number = |name: &str| job[name].as_u64().unwrap_or_default();
    let automaton = Parsed::from_source(job["source"].as_str().unwrap_or("a"), None)?.acceptor()?;
    let word = || automaton.alphabet().read(text("word"));
    let sigmoid = job["sigmoid"].as_str().unwrap_or("logistic").parse()?;
    let encode = || automaton.encode(job["gain"].as_f64(), sigmoid);
    Ok(match text("call") {
        "run" => {
            let network = encode()?;
            timed_once(|| network.run(&word()?))
        }
        "accepts" => timed_once(|| automaton.accepts(&word()?)),
        "verify" => {
            let network = encode()?;
            timed_once(|| Ok(network.verify()))
        }
        "smallestGain" => timed_once(|| Ok(encode()?.smallest_gain())),
        "gainMap" => timed_once(|| Ok(encode()?.gain_map(&mut |_, _| {}))),
        "smallestNfa" => timed_once(|| automaton.smallest_nfa()),
        "subsetDfa" => timed_once(|| automaton.subset_dfa_along(&[word()?])),
        "trials" => timed_once(|| {
            let seeds = number("seed")..number("seed") + number("count");
            let trial = |seed| Trial::run(Kind::Nfa, 6, RandomOptions { symbols: 2, seed });
            seeds.map(trial).collect::<Result<Vec<_>>>()
        }),
        "learn" => timed_once(|| learn(Samples::parse(text("examples"))?)),
        "extract" => {
            let file: Vec<u8> = serde_json::from_value(job["file"].clone()).unwrap_or_default();
            timed_once(|| Ok(Network::load(&file, &LoadOptions::default())?.extract()))
        }
        _ => timed_once(|| {
            let exercise = Exercise::language(&automaton, SizeRules::default())?;
            let answers = texts(&job["answers"]);
            Ok(Vec::from_iter(answers.iter().map(|answer| exercise.check(answer))))
        }),
    })
}

fn measure(input: &Value) -> Result<Value> {
    if let Some(job) = input.get("marking") {
        marking(job)
    } else if let Some(job) = input.get("feature") {
        feature(job)
    } else {
        operations(input)
    }
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let inputs: Vec<Value> = serde_json::from_str(&std::io::read_to_string(std::io::stdin())?)
        .map_err(|_| "Run this through ./build.sh bench operations.")?;
    println!("{}", Value::Array(inputs.iter().map(measure).collect::<Result<_>>()?));
    Ok(())
}
