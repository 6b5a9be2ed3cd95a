import assert from "node:assert/strict";
import { test } from "node:test";
import { Automaton, Exercise, marksCsv } from "../support/core.js";

const target = Automaton.fromRegex("(a|b)*aa(a|b)*");

test("each kind of exercise marks its own solution right, and a blank or foreign answer not", () => {
  const exercises = [
    Exercise.language(target, { mostStates: 3, deterministic: true }),
    Exercise.word(target, { accepted: false, leastLength: 5, mostLength: 6 }),
    Exercise.counterexample(target.encode({ gain: 4 }), target),
    Exercise.leastGain(target, { tolerance: 0.1, sigmoid: "logistic" }),
    Exercise.lateFailure(target, { testedLength: 6 }),
    Exercise.examples(target, { mostExamples: 30 }),
  ];
  for (const exercise of exercises) {
    assert.equal(exercise.check(exercise.solution()).verdict, "right", exercise.requirement);
    for (const answer of ["", "?(", "\0", "x".repeat(2000)])
      assert.notEqual(exercise.check(answer).verdict, "right", exercise.requirement);
  }
  assert.equal(exercises[3].check(5.2).verdict, "right");
  assert.equal(
    Automaton.parse(exercises[5].check(exercises[5].solution()).learned).distinguish(target),
    undefined,
  );
});

test("a mistake of the caller's throws, and one of the student's does not", () => {
  assert.throws(() => Exercise.language(target, { maxStates: 3 }), { kind: "invalid", message: /maxStates/ });
  assert.throws(() => Exercise.language(target, { deterministic: 1 }), { message: /deterministic/ });
  assert.throws(() => Exercise.word(target, { leastLength: 1e9 }), { kind: "limit" });
  const exercise = Exercise.language(target);
  assert.throws(() => exercise.check(undefined), { kind: "invalid" });
  assert.throws(() => marksCsv([{ name: "a" }]), { kind: "invalid" });
  assert.equal(exercise.check("a".repeat(16_000_001)).verdict, "undecided");
  assert.equal(exercise.check("(a+b)*aa(a+b)*", { plus: "union" }).verdict, "right");
});
