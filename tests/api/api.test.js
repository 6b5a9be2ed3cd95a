import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Automaton,
  Learner,
  Machine,
  Samples,
  Target,
  bounds,
  gallery,
  memory,
  paperExpression,
} from "../support/core.js";
import { asText, randomAutomaton, randomWord, seeded, verdicts } from "../support/random.js";

test("bounds solves for each sigmoid", () => {
  assert.ok(Math.abs(bounds(2).eta - 7.17798836313059) < 1e-12);
  assert.ok(Math.abs(bounds(2, "softsign").eps0 - 0.146446609406726) < 1e-12);
});

test("an automaton has its states, alphabet and operations", () => {
  const automaton = Automaton.fromRegex("(a+b)*abb", { plus: "union" });
  assert.deepEqual(
    [automaton.states, automaton.alphabet, automaton.notices],
    [["q0", "q1", "q2", "q3"], ["a", "b"], []],
  );
  assert.deepEqual(
    ["abb", ["b", "a", "b", "b"], "", []].map((word) => automaton.accepts(word)),
    [true, true, false, false],
  );
  assert.deepEqual([[...automaton.startStates], [...automaton.acceptingStates]], [[0], [3]]);
  assert.equal(automaton.minimalDfa().distinguish(automaton.reduce()), undefined);
  assert.deepEqual(automaton.distinguish(Automaton.fromRegex("(a|b)*bb")), ["b", "b"]);
  for (const format of ["text", "jff", "dot"])
    assert.equal(Automaton.parse(automaton.export(format)).distinguish(automaton), undefined);
  assert.match(automaton.export("tikz"), /\\begin\{tikzpicture\}/);
});

test("run, trace and runMany agree with an independent simulation", () => {
  const below = seeded(1);
  for (let round = 0; round < 300; round++) {
    const plain = randomAutomaton(below, 1 + (round % 40), { symbols: 3 });
    const network = Automaton.parse(asText(plain)).encode({
      sigmoid: ["logistic", "arctan", "softsign", "gaussian"][round % 4],
    });
    const word = randomWord(below, 12, 3);
    const trace = network.trace(word);
    assert.deepEqual(
      trace.slice(1).map((step) => step.accepted),
      verdicts(plain, word),
    );
    assert.deepEqual(network.run([...word]), trace[12]);
    assert.deepEqual(
      network.runMany(["", word]).map((answer) => answer.output),
      [trace[0].output, trace[12].output],
    );
    assert.deepEqual(
      network.outputs([word, [...word.slice(0, 5)], "λ"]),
      Float64Array.of(trace[12].output, trace[5].output, trace[0].output),
    );
    assert.ok(
      trace[12].state.every((value) => value <= network.eps0 + 1e-12 || value >= network.eps1 - 1e-12),
    );
  }
});

test("verify and smallestGain", () => {
  const automaton = Automaton.fromRegex(paperExpression(3));
  assert.deepEqual(automaton.encode({ gain: 5.66 }).verify(), { verdict: "proved" });
  const weak = automaton.encode({ gain: 5.64 });
  const { verdict, word } = weak.verify();
  assert.deepEqual([verdict, weak.units, weak.chi, weak.eps0], ["refuted", 8, 2, undefined]);
  assert.notEqual(weak.run(word).accepted, automaton.accepts(word));
  assert.ok(automaton.smallestGain() > 5.64 && automaton.smallestGain() < 5.65);
});

test("the drift table holds with the SIMD sigmoid, and the default gain for ten million symbols", () => {
  const drift = Automaton.parse(gallery()[0].find(({ id }) => id === "drift").source);
  const firstAccepted = (gain) =>
    drift
      .encode({ gain })
      .trace("a".repeat(5000))
      .findIndex((step) => step.accepted);
  assert.deepEqual([7, 7.17, 7.177, 7.178].map(firstAccepted), [18, 90, 258, -1]);
  assert.equal(drift.encode().run("a".repeat(1e7)).accepted, false);
});

test("a learner gives an Automaton for verdicts and a Machine for outputs", () => {
  const finish = (samples, options) => {
    const learner = new Learner(samples, options);
    assert.equal(learner.result(), undefined);
    while (!learner.step().done);
    return learner.result();
  };
  const words = Array.from({ length: 127 }, (_, index) => (index + 1).toString(2).slice(1));
  const { automaton, proved } = finish(
    Samples.parse(words.map((word) => `${word},${word.endsWith("01")}`).join("\n")),
    { seed: 5 },
  );
  assert.deepEqual([proved, automaton.distinguish(Automaton.fromRegex("(0|1)*01"))], [true, undefined]);
  const mealy = finish(Target.fromMachine(Machine.parse(gallery()[1][0].source)).samples(), {
    form: "mealy",
  }).automaton;
  assert.deepEqual([mealy.form, mealy.run("aabba")], ["mealy", [..."00101"]]);
});

test("suspects name their lines, and two classes give an automaton", () => {
  const words = Array.from({ length: 127 }, (_, index) =>
    `a${(index + 1).toString(2)}`.replace(/0/g, "a").replace(/1/g, "b"),
  );
  const rows = words.map(
    (word, index) => `${word},${word.endsWith("b") !== (index === 99) ? "hot" : "cold"}`,
  );
  const learner = new Learner(Samples.parse(`word,class\n${rows.join("\n")}`));
  while (!learner.step().done);
  const { suspects, fits, support, machine, architecture } = learner.result();
  assert.deepEqual(suspects, [{ line: 101, word: [...words[99]], label: "hot", expected: "cold", wrong: 1 }]);
  assert.deepEqual([fits, support.explained, architecture], [false, 126, "softmax"]);
  assert.deepEqual(
    ["abab", "abba"].map((word) => machine.accepting("hot").accepts(word)),
    [true, false],
  );
  assert.throws(() => machine.accepting("warm"), /no output “warm”/);
});

test("every failure is an Error that says why, and the module goes on working", () => {
  const automaton = Automaton.fromRegex("ab");
  const network = automaton.encode();
  const target = Target.fromAutomaton(automaton);
  const samples = target.samples();
  const freed = Automaton.fromRegex("a");
  freed.free();
  const failures = [
    [() => Automaton.fromRegex("a(b"), { message: /never closed/, line: 1, column: 2 }],
    [() => Automaton.fromRegex("a+b"), { kind: "ambiguous-plus" }],
    [() => Automaton.fromRegex("a+b", { plus: "or" }), /repeat or union/],
    [() => Automaton.fromRegex("a+b", "union"), /in an object/],
    [() => Automaton.fromRegex("(".repeat(1e6)), { kind: "limit" }],
    [() => Automaton.fromRegex(paperExpression(30)).minimalDfa(), /limit is 200,000/],
    [() => Automaton.parse(undefined), /a string/],
    [() => Automaton.parse("start: p\np -> q"), { line: 2, column: 7 }],
    [() => Automaton.parse("x".repeat(2e7)), /limit is 16,000,000/],
    [() => automaton.export("pdf"), /text, jff, dot or tikz/],
    [() => automaton.encode({ gain: "7" }), /must be a number/],
    [() => automaton.encode({ gain: NaN }), /above 0/],
    [() => automaton.encode({ sigmoid: "relu" }), /not a sigmoid/],
    [() => automaton.distinguish({}), /Automaton/],
    [() => network.run("abc"), /“c” at position 3/],
    [() => network.run([1]), /strings/],
    [() => network.runMany(["a", "c"]), /Word 2/],
    [() => network.runMany("ab"), /array of words/],
    [() => network.runMany(["a\0b", ""]), /Word 1/],
    [() => network.outputs(["a", "\0"]), /Word 2/],
    [() => network.outputs(["a", 1]), /Word 2.*string/],
    [() => bounds("x"), /fan-in/],
    [() => Samples.parse("a,1\nb"), { line: 2, reason: /^This row/ }],
    [() => Automaton.fromRegex("Σ*"), { kind: "no-alphabet" }],
    [() => Automaton.fromRegex("a", { alphabet: [1] }), /“alphabet”/],
    [() => Automaton.fromRegex("a", { Plus: "union" }), /“Plus”/],
    [() => Automaton.parse("p -> q : a"), { kind: "no-start", states: ["p", "q"] }],
    [() => Automaton.parse("p -> q : a", { strat: "p" }), /“strat”/],
    [() => automaton.encode({ gian: 3 }), /“gian”.*“gain”/],
    [() => network.with({ gian: 3 }), /“gian”/],
    [() => new Learner(samples, { metod: "paper" }), /“metod”/],
    [() => new Learner(samples, { seed: Date.now() }), /“seed”.*4,294,967,295/],
    [() => new Learner(samples, { architecture: "gru" }), /“gru”.*softmax/],
    [() => new Learner(samples, { architecture: "softmax", method: "paper" }), /penalty/],
    [() => new Learner(samples, { method: "plain", units: 40 }), /2 to 16 state units, not 40/],
    [() => target.samples({ noise: -1 }), /0 to 0.5/],
    [() => new Learner(samples, { form: "moor" }), /“form”.*moor/],
    [() => target.samples({ seed: 0.5 }), /“seed”/],
    [() => target.samples({ scale: 0 }), /scale/],
    [() => target.samples({ traces: "yes" }), /“traces”/],
    [() => Samples.parse("a,x\nb,y", { accepts: "x" }), /“accepts”/],
    [() => new Learner({}), { kind: "invalid", message: /Samples/ }],
    [() => automaton.distinguish(), { kind: "invalid" }],
    [() => freed.accepts("a"), { kind: "freed" }],
    [() => freed.states, { kind: "freed" }],
    [() => freed.free(), { kind: "freed" }],
    [() => automaton.distinguish(freed), { kind: "freed" }],
    [() => Target.fromAutomaton(freed), { kind: "freed" }],
    [() => new Learner(Samples.parse("a,1\nb,0"), { method: "adam" }), /adam/],
  ];
  for (const [call, expected] of failures) {
    assert.throws(call, (error) => error instanceof Error && Boolean(error.kind && error.reason));
    assert.throws(call, expected);
  }
  assert.equal(network.run("ab").accepted, true);
});

test("a call before init says so", async () => {
  const { bounds } = await import("../../pkg/neuromata.js?fresh");
  assert.throws(() => bounds(2), { kind: "invalid", message: /init\(\)/ });
});

test("options answer what a text leaves open", () => {
  for (const alphabet of ["01", "0, 1", ["1", "0"]])
    assert.equal(
      Automaton.fromRegex("Σ*1Σ*", { alphabet }).distinguish(Automaton.fromRegex("0*1[01]*")),
      undefined,
    );
  assert.deepEqual(Automaton.fromSource("ab", { alphabet: '"' }).alphabet, ["a", "b"]);
  assert.equal(Automaton.parse("accept: q\np -> q : a", { start: "p" }).accepts("a"), true);
  assert.deepEqual(Machine.parse("p -> q : a/0\nq -> p : a/1", { start: "q" }).run("aa"), ["1", "0"]);
  assert.deepEqual(Samples.parse("a,odd\naa,even", { accept: "odd" }).examples(), [
    [["a"], "1"],
    [["a", "a"], "0"],
  ]);
});

test("a test list gives a result for each line, and its notices", () => {
  const results = Automaton.fromRegex("a*").encode().test("# mine\naa, accept\nb, reject\nb");
  assert.deepEqual(
    results.map(({ line, passed, automaton, output, error }) => [
      line,
      passed,
      automaton,
      output > 0.5,
      Boolean(error),
    ]),
    [
      [2, true, true, true, false],
      [3, true, false, false, false],
      [4, false, undefined, false, true],
    ],
  );
  assert.match(results.notices[0], /line 1/);
});

test("the deepest inputs that are allowed fit the stack", () => {
  assert.equal(Automaton.fromRegex(`${"(".repeat(200)}a${")????????".repeat(200)}`).size, 2);
  assert.equal(Automaton.parse(`digraph ${"{".repeat(200)} a [root=true] ${"}".repeat(200)}`).size, 1);
});

test("memory does not grow over many automata, runs and failures", () => {
  const work = () => {
    for (let round = 0; round < 2000; round++) {
      const automaton = Automaton.fromRegex(paperExpression(round % 9));
      const network = automaton.encode();
      assert.equal(network.trace("0101").length, 5);
      assert.throws(() => network.run("012"));
      [automaton, network].forEach((object) => object.free());
    }
    return memory.buffer.byteLength;
  };
  assert.equal(work(), work());
});
