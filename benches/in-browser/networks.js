// Loaded networks: `run` beside ONNX Runtime Web, and the time to a verdict.
import * as onnx from "../../node_modules/onnxruntime-web/dist/ort.wasm.min.mjs";
import init, { Automaton, Network } from "../../pkg/neuromata.js";
import { randomWord, seeded } from "../../tests/support/random.js";
import { randomStock } from "../../tests/support/stock.js";
import { checkAgreement, timed } from "./timing.js";

async function runningTimes(network, word) {
  const session = await onnx.InferenceSession.create(network.toOnnx());
  const symbols = BigInt64Array.from(word, (letter) => BigInt(letter === "b"));
  const feeds = { symbols: new onnx.Tensor("int64", symbols) };
  checkAgreement(network.run(word).output, (await session.run(feeds)).output.data.at(-1), 1e-4);
  return [await timed(() => network.run(word)), await timed(() => session.run(feeds, ["output"]))];
}

export async function measureRunning(seed) {
  await init();
  onnx.env.wasm.numThreads = 1;
  const below = seeded(seed);
  const rows = [];
  for (const cell of ["rnn", "gru", "lstm"]) {
    for (const units of [16, 64, 256]) {
      const bytes = randomStock(below, { cell, units });
      const network = Network.load(bytes, { alphabet: "ab" });
      const [ours, theirs] = await runningTimes(network, randomWord(below, 1000));
      const [oursShort, theirsShort] = await runningTimes(network, randomWord(below, 20));
      rows.push({
        Cell: cell,
        Units: units,
        "Load, ms": await timed(() => Network.load(bytes)),
        "`run`, µs a symbol": ours,
        "ONNX Runtime Web, times as long": theirs / ours,
        "The same on 20 symbols": theirsShort / oursShort,
      });
    }
  }
  return rows;
}

function once(call) {
  const started = performance.now();
  return { ...call(), milliseconds: performance.now() - started };
}

export async function measureVerdicts(entries) {
  await init();
  const results = [];
  for (const { path, target } of entries) {
    const network = Network.load(await (await fetch(`/${path}`)).arrayBuffer());
    const automaton = Automaton.parse(target);
    const verification = once(() => network.verify(automaton));
    const extraction = once(() => ({ isTarget: !network.extract().automaton.distinguish(automaton) }));
    results.push({ ...verification, extraction });
  }
  return results;
}
