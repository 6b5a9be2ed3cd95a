//! The bindings and the SIMD code in a real browser, under `wasm-pack test`.
#![cfg(target_arch = "wasm32")]

use js_sys::{Array, JSON, Reflect};
use neuromata::wasm::{Automaton, Chart, Learner, Network, Target, bounds};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

wasm_bindgen_test_configure!(run_in_browser);

const NONE: JsValue = JsValue::UNDEFINED;

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap()
}

fn network(pattern: &str, options: &str) -> Network {
    Automaton::from_regex(pattern.into(), NONE)
        .unwrap()
        .encode(JSON::parse(options).unwrap())
        .unwrap()
}

#[wasm_bindgen_test]
fn the_solver_gives_eta() {
    assert!(
        (field(&bounds(2.0, NONE).unwrap(), "eta").as_f64().unwrap() - 7.177_988_363_130_59).abs()
            < 1e-12
    );
}

#[wasm_bindgen_test]
fn the_simd_sigmoid_agrees_with_the_browsers_exp() {
    for gain in [0.3, 3.9, 7.5, 60.0, 5000.0] {
        let output = field(
            &network("a*", &format!("{{\"gain\": {gain}}}")).run("aaaaa".into()).unwrap(),
            "output",
        );
        let expected = (0..5).fold(1.0, |x, _| 1.0 / (1.0 + js_sys::Math::exp(-gain * (x - 0.5))));
        assert!((output.as_f64().unwrap() - expected).abs() < 1e-13);
    }
}

#[wasm_bindgen_test]
fn the_network_accepts_what_the_browsers_own_expressions_match() {
    let pattern = "0(0|1)*0(0|1){2}|1(0|1)*1(0|1){2}";
    let (network, oracle) =
        (network(pattern, "{}"), js_sys::RegExp::new(&format!("^({pattern})$"), ""));
    let words: Vec<String> =
        (1..2048).map(|number| format!("{number:b}")[1..].to_owned()).collect();
    let answers =
        network.run_many(words.iter().map(JsValue::from).collect::<Array>().into()).unwrap();
    for (word, answer) in words.iter().zip(answers.iter()) {
        assert_eq!(field(&answer, "accepted"), oracle.test(word), "{word}");
    }
}

#[wasm_bindgen_test]
fn errors_are_errors_with_a_place() {
    let error = Automaton::from_regex("ab)".into(), NONE).err().unwrap();
    assert!(error.is_instance_of::<js_sys::Error>());
    assert_eq!([field(&error, "line"), field(&error, "column")], [1, 3]);
}

#[wasm_bindgen_test]
fn plotters_paints_the_curve_where_hovering_finds_it() {
    let canvas: HtmlCanvasElement = web_sys::window()
        .unwrap()
        .document()
        .unwrap()
        .create_element("canvas")
        .unwrap()
        .unchecked_into();
    canvas.set_width(800);
    canvas.set_height(500);
    let mut chart = Chart::eta(&network("(a|b)*abb", "{}"), false, false).unwrap();
    chart
        .draw(
            canvas.clone(),
            &[[255; 3], [0; 3], [200; 3], [255, 0, 0], [0; 3], [0; 3], [0; 3]].concat(),
            2.0,
        )
        .unwrap();
    let point = chart.nearest(0.8, 0.4);
    assert_eq!(field(&point, "series"), "η(χ)");
    let [left, top] = [("left", 800.0), ("top", 500.0)]
        .map(|(name, size)| field(&point, name).as_f64().unwrap() * size);
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d").unwrap().unwrap().unchecked_into();
    assert_eq!(context.get_image_data(left, top, 1.0, 1.0).unwrap().data().0, [255, 0, 0, 255]);
}

#[wasm_bindgen_test]
fn the_learner_identifies_parity() {
    let target =
        Target::from_automaton(&Automaton::from_regex("(0|10*1)*".into(), NONE).unwrap()).unwrap();
    let mut learner = Learner::new(&target.samples(NONE).unwrap(), NONE).unwrap();
    while field(&learner.step().unwrap(), "done") == false {}
    assert_eq!(field(&learner.result().unwrap(), "proved"), true);
    assert_eq!(
        [999, 1000].map(|ones| learner.predict("1".repeat(ones).into()).unwrap()),
        ["0", "1"]
    );
}

#[wasm_bindgen_test]
fn each_stock_cell_reopens_and_accepts_what_the_browsers_own_expressions_match() {
    let oracle = js_sys::RegExp::new("^[ab]*abb$", "");
    for cell in ["rnn", "gru", "lstm"] {
        let file = network("(a|b)*abb", &format!("{{\"architecture\": \"{cell}\"}}")).to_onnx();
        let loaded = Network::load(js_sys::Uint8Array::from(&file[..]).into(), NONE).unwrap();
        for number in 1..256 {
            let word = format!("{number:b}")[1..].replace('0', "a").replace('1', "b");
            let answer = loaded.run(word.as_str().into()).unwrap();
            assert_eq!(field(&answer, "accepted"), oracle.test(&word), "{cell} on {word}");
        }
        assert_eq!(field(&loaded.extract(NONE).unwrap(), "verdict"), "proved");
    }
}
