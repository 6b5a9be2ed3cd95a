import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as pageCore from "#core";
import { Automaton, randomExpression, runTrial, tallyTrials, trialsCsv } from "../support/core.js";

test("smallestNfa gives an automaton, a bound and the pairs that prove it", () => {
  const dfa = Automaton.fromRegex("(g|s)*g(g|s){2}").minimalDfa();
  const { automaton, lowerBound, foolingSet } = dfa.smallestNfa();
  assert.deepEqual([dfa.size, automaton.size, lowerBound, foolingSet.length], [8, 4, 4, 4]);
  assert.equal(automaton.distinguish(dfa), undefined);
  for (const { prefix, suffix } of foolingSet) assert.match([...prefix, ...suffix].join(""), /g..$/);
  assert.deepEqual(
    [dfa.smallestNfa({ budget: 0 }).automaton.size, dfa.smallestNfa({ budget: 0 }).lowerBound],
    [8, 1],
  );
});

test("the text of the smallest NFA keeps what the page needs of it", () => {
  const dfa = Automaton.fromRegex("(aaa)*|(aaaaa)*", { alphabet: "abc" }).minimalDfa();
  const read = Automaton.parse(dfa.smallestNfa().automaton.export("text"));
  assert.deepEqual([read.size, read.alphabet], [8, dfa.alphabet]);
});

// A stored experiment holds only its seed, so these values must never change.
test("a seed always draws the same", () => {
  assert.equal(randomExpression(8, { seed: 1 }), "b(b*|a)|(bba|bb)*");
  // Only the page has fingerprints.
  pageCore.initSync({ module: readFileSync("pkg/neuromata_bg.wasm") });
  assert.equal(pageCore.Automaton.randomNfa(8, { seed: 1 }).fingerprint, 4034393498);
  assert.equal(pageCore.Automaton.randomDfa(8, { seed: 1, symbols: 3 }).fingerprint, 3542984090);
});

test("wrong arguments are named", () => {
  const automaton = Automaton.fromRegex("ab");
  for (const [call, kind, message] of [
    [() => automaton.smallestNfa({ effort: 1 }), "invalid", /no option “effort”/],
    [() => automaton.smallestNfa({ budget: -1 }), "invalid", /“budget”/],
    [() => automaton.smallestNfa({ budget: NaN }), "invalid", /“budget”/],
    [() => automaton.smallestNfa({ budget: Infinity }), "limit", /the limit is/],
    [() => automaton.subsetDfa("ab"), "invalid", /array/],
    [() => automaton.subsetDfa(["ax"]), "invalid", /“x”/],
    [() => Automaton.randomDfa(-1), "invalid", /whole number/],
    [() => Automaton.randomDfa(2.5), "invalid", /whole number/],
    [() => Automaton.randomDfa(3, { density: 2 }), "invalid", /no option “density”/],
    [() => randomExpression(1e9), "limit", /the limit is/],
    [() => runTrial("pda", 3), "invalid", /“pda”/],
    [() => runTrial(undefined, 3), "invalid", /needs a kind/],
    [() => tallyTrials([{}]), "invalid", /list of trials/],
    [() => trialsCsv("x"), "invalid", /list of trials/],
  ])
    assert.throws(call, { kind, message }, String(call));
});
