use crate::oracle::*;
use neuromata::learn::Samples;
use neuromata::{Content, Parsed};

#[test]
fn each_kind_of_text_is_recognised() {
    let cases = [
        ("(a|b)*\n", Content::Expression),
        ("ab |\n  ba\n| (c\n)", Content::Expression),
        ("[\"']a", Content::Expression),
        ("Ops a", Content::Expression),
        ("# tikzpicture\nstart: p", Content::Text),
        ("p -> q", Content::Text),
        ("p -> q\nq -> r a", Content::Text),
        ("\n<?xml version=\"1.0\"?><structure/>", Content::Jff),
        ("digraph G\n p -> q;\n}", Content::Dot),
        ("// c\ndigraph {}", Content::Dot),
        ("```dot\ndigraph {}\n```", Content::Dot),
        ("0 1 a\n1 1 b\n1", Content::Att),
        ("| | a |\n| → p | p |", Content::Table),
        ("ab -> 1\nb -> 0", Content::Examples),
        ("ab: accept\nb: reject", Content::Examples),
        ("word,label\n0,1\n1,0\n00,1", Content::Examples),
        ("0 1 1 accept\n1 0 reject", Content::Examples),
        ("0 1 1\n1 0 0\n1 1 0", Content::Examples),
        ("a even\naa odd\nb even\nbb odd\nab odd", Content::Examples),
        ("2 2\n1 1 0\n0 2 1 1", Content::Examples),
        ("{\"word\": \"ab\", \"label\": 1}", Content::Examples),
        ("{\n  \"neuromata\": 2\n}", Content::Document),
        ("https://example.org/index.html#v1.eJw", Content::Link),
        ("<!doctype html>\n<html><neuromata-lab page>", Content::Page),
    ];
    for (text, content) in cases {
        assert_eq!(Content::of(text), Ok(content), "{text}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let cases = [
        ("ab\naab\nba", "list of words"),
        ("0\n1\n01", "list of words"),
        ("ab,1\nb,0", "words with labels"),
        ("Dear all\nthe homework is due on Monday", "no format"),
        ("q0 q1 a\nq1 q1 b\nq1", "list of transitions"),
        ("from,symbol,to\nq0,0,q1\nq1,1,q0", "list of transitions"),
        ("{\"states\": [\"p\"], \"initial\": \"p\"}", "JSON"),
        ("[\n  {\"from\": 0, \"to\": 1}\n]", "JSON"),
        ("\\begin{tikzpicture}\n\\node[state] (p) {p};\n\\path[->] (p) edge (p);", "TikZ"),
        ("Ops a:1 x:0\nAutomaton A\nStates q0 q1\nTransitions\na(q0) -> q1", "Timbuk"),
        ("HOA: v1\nStates: 2\nStart: 0", "Büchi"),
        ("[0]\na,[0]->[1]\n[1]", "Büchi"),
        ("never { /* F a */\nT0_init:\n  if", "Büchi"),
        ("@NFA-explicit\n%Initial q0\nq0 a q1", "Mata"),
        ("stateDiagram-v2\n  p --> q : a", "Mermaid"),
        ("S -> aS | b\nA -> a", "grammar"),
        ("<!DOCTYPE html>\n<html><body>hi", "web page"),
        ("<!doctype html><neuromata-lab>", "saved page"),
        ("PK\u{3}\u{4}\0\0model/data.pkl", "network file"),
        ("PK\u{3}\u{4}\0\0[Content_Types].xml", "workbook"),
        ("\u{FFFD}PNG\r\n\u{1A}\n\0\0", "picture"),
    ];
    for (text, name) in cases {
        assert_error(Parsed::from_source(text, None), name, None);
    }
    let network = regex("ab").encode(None, Default::default()).unwrap();
    for bytes in [network.to_onnx(), network.to_safetensors().unwrap()] {
        assert_error(Content::of(&String::from_utf8_lossy(&bytes)), "network file", None);
    }
}

#[test]
fn an_automaton_is_not_taken_for_examples() {
    let texts = [
        "start: p\np -> q : 1\nq -> p : 0",
        "digraph {\n p -> q }",
        "0 1 a\n1 1 b\n1",
        ",a,b\n→p,p,p\n*q,p,p",
    ];
    for text in texts {
        assert_error(Samples::parse(text), "an automaton", None);
    }
}
