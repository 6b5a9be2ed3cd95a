// Every operation of the API at three sizes. benches/native.rs has the same list.
import { inputsFor } from "../inputs.js";
import { timed } from "./timing.js";

function operationsOn({ Automaton, Learner, Network, Samples, bounds }, input) {
  const automaton = Automaton.parse(input.text);
  const [jff, dot] = [automaton.export("jff"), automaton.export("dot")];
  const paper = Automaton.fromRegex(input.paper);
  const dfa = paper.minimalDfa();
  const network = automaton.encode();
  const samples = Samples.parse(input.csv);
  const file = Uint8Array.from(input.gru);
  const gru = Network.load(file, { alphabet: "ab" });
  return {
    "read text": () => Automaton.parse(input.text),
    "read JFLAP": () => Automaton.parse(jff),
    "read DOT": () => Automaton.parse(dot),
    "read AT&T": () => Automaton.parse(input.att),
    "read a table": () => Automaton.parse(input.table),
    "read JSON Lines": () => Samples.parse(input.jsonLines),
    "test list": () => network.test(input.csv),
    "read CSV": () => Samples.parse(input.csv),
    "write text": () => automaton.export("text"),
    "write JFLAP": () => automaton.export("jff"),
    "write DOT": () => automaton.export("dot"),
    "write TikZ": () => automaton.export("tikz"),
    "write ONNX": () => network.toOnnx(),
    "write safetensors": () => network.toSafetensors(),
    "write trace": () => network.traceCsv(input.word.slice(0, 100)),
    expression: () => Automaton.fromRegex(input.expression),
    reduce: () => automaton.reduce(),
    "minimal DFA": () => paper.minimalDfa(),
    "smallest NFA": () => dfa.smallestNfa().automaton,
    "subset DFA": () => paper.subsetDfa([input.word.replaceAll("a", "0").replaceAll("b", "1")]).automaton,
    equivalence: () => paper.distinguish(dfa),
    bounds: () => bounds(input.chi),
    encode: () => automaton.encode(),
    run: () => network.run(input.word),
    runMany: () => network.runMany(input.words),
    trace: () => network.trace(input.word),
    verify: () => network.verify(),
    smallestGain: () => automaton.smallestGain(),
    "GRU: encode": () => automaton.encode({ architecture: "gru" }),
    "GRU: load": () => Network.load(file),
    "GRU: run": () => gru.run(input.word),
    "GRU: extract": () => gru.extract().automaton,
    learn() {
      const learner = new Learner(samples);
      while (!learner.step().done);
      return learner;
    },
  };
}

/** For each size, each operation's milliseconds, and the memory that the module ended with. */
export async function measure(seed) {
  const sizes = [];
  for (const [size, input] of inputsFor(seed).entries()) {
    // A module of its own for each size, as wasm memory never shrinks.
    const core = await import(`../../pkg/neuromata.js?${size}`);
    const { memory } = await core.default();
    const times = {};
    for (const [name, call] of Object.entries(operationsOn(core, input))) {
      times[name] = await timed(call).catch((error) =>
        error.kind === "limit" ? undefined : Promise.reject(error),
      );
    }
    sizes.push({ times, bytes: memory.buffer.byteLength });
  }
  return sizes;
}
