import assert from "node:assert/strict";
import { test } from "node:test";
import { InferenceSession, Tensor, env } from "onnxruntime-web";
import { Automaton, Learner, Machine, Network, Target, gallery } from "../support/core.js";
import { asText, randomAutomaton, randomWord, seeded, verdicts } from "../support/random.js";

env.wasm.numThreads = 1;

async function runExport(network, word) {
  const session = await InferenceSession.create(network.toOnnx());
  const { alphabet } = network;
  return session.run({
    symbols: new Tensor(
      "int64",
      BigInt64Array.from(word, (symbol) => BigInt(alphabet.indexOf(symbol))),
    ),
  });
}

test("ONNX Runtime agrees with the automaton and the network, for every sigmoid", async () => {
  const below = seeded(2);
  for (let round = 0; round < 24; round++) {
    const plain = randomAutomaton(below, 1 + round, { symbols: 3 });
    const automaton = Automaton.parse(asText(plain));
    const network = automaton.encode({ sigmoid: ["logistic", "arctan", "softsign", "gaussian"][round % 4] });
    const word = randomWord(below, 30, 3);
    const { output, states } = await runExport(network, word);
    assert.deepEqual(
      [...output.data].map((y) => y > 0.5),
      verdicts(plain, word),
    );
    assert.deepEqual(states.dims, [30, plain.states]);
    const expected = network
      .trace(word)
      .slice(1)
      .flatMap((step) => [...step.state]);
    assert.ok(expected.every((value, index) => Math.abs(value - states.data[index]) < 1e-4));
  }
});

test("the empty word, and a symbol that no transition reads", async () => {
  const automaton = Automaton.parse("alphabet: z\nstart: p\naccept: p\np -> p : a");
  assert.equal((await runExport(automaton.encode(), "")).output.data.length, 0);
  assert.deepEqual([...(await runExport(automaton.encode(), "aza")).output.data].map(Math.round), [1, 0, 0]);
});

test("in f32 the default gain holds off drift for 100,000 symbols, and 7.17 does not", async () => {
  const drift = Automaton.parse(gallery()[0].find(({ id }) => id === "drift").source);
  const firstAccepted = async (options, length) =>
    (await runExport(drift.encode(options), "a".repeat(length))).output.data.findIndex((y) => y > 0.5);
  for (const sigmoid of ["logistic", "arctan"]) assert.equal(await firstAccepted({ sigmoid }, 1e5), -1);
  assert.equal((await firstAccepted({ gain: 7.17 }, 200)) + 1, 90);
});

test("ONNX Runtime agrees with the automaton for each stock cell", async () => {
  const below = seeded(3);
  for (let round = 0; round < 18; round++) {
    const plain = randomAutomaton(below, 1 + round, { symbols: 3 });
    const automaton = Automaton.parse(asText(plain));
    const network = automaton.encode({ architecture: ["rnn", "gru", "lstm"][round % 3] });
    const word = randomWord(below, 300, 3);
    const { output } = await runExport(network, word);
    assert.deepEqual(
      [...output.data].map((y) => y > 0.5),
      verdicts(plain, word),
    );
  }
});

test("a trained network's exports hold its own weights", async () => {
  const below = seeded(4);
  const mealy = Machine.parse("start: p\np -> q : a/x\np -> p : b/y\nq -> p : a/y\nq -> q : b/x");
  const targets = [Target.fromAutomaton(Automaton.fromRegex("(a|b)*ab")), Target.fromMachine(mealy)];
  const outputs = (network, word) => network.trace(word).map((step) => step.output);
  for (const architecture of ["won-park", "softmax"])
    for (const target of targets) {
      const learner = new Learner(target.samples({ seed: 1 }), { architecture, seed: 1 });
      while (!learner.step().done);
      const { network, machine, stages } = learner.result();
      assert.deepEqual([network.architecture, network.verify().verdict], [architecture, "proved"]);
      const word = randomWord(below, 50);
      for (const { network } of stages) {
        const { output } = await runExport(network, word);
        assert.ok(
          outputs(network, word).every((y, step) => !step || Math.abs(y - output.data[step - 1]) < 1e-4),
        );
        for (const bytes of [network.toOnnx(), network.toSafetensors()])
          assert.deepEqual(outputs(Network.load(bytes), word), outputs(network, word));
      }
      assert.equal(Network.load(network.toOnnx()).verify(machine).verdict, "proved");
    }
});
