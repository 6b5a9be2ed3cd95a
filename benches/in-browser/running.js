// `run` and `runMany` beside tuned JavaScript and ONNX Runtime Web, in one page.
import * as onnx from "../../node_modules/onnxruntime-web/dist/ort.wasm.min.mjs";
import init, { Automaton } from "../../pkg/neuromata.js";
import { asText, randomAutomaton, randomWord, seeded } from "../../tests/support/random.js";
import { sparseNetwork } from "./sparse.js";
import { checkAgreement, timed } from "./timing.js";

async function measureOne(below, units) {
  const automaton = randomAutomaton(below, units - 1);
  const network = Automaton.parse(asText(automaton)).encode();
  const peer = sparseNetwork(automaton, network.gain);
  const word = randomWord(below, Math.round(1e6 / units));
  const words = Array.from({ length: 10_000 }, () => randomWord(below, 10 + below(21)));
  const long = Array.from({ length: 1000 }, () => randomWord(below, 100 + below(201)));
  const short = word.slice(0, 1000);
  const session = await onnx.InferenceSession.create(network.toOnnx());
  const feeds = {
    symbols: new onnx.Tensor(
      "int64",
      BigInt64Array.from(short, (letter) => BigInt(letter === "b")),
    ),
  };
  checkAgreement(network.run(word).output, peer(word).output, 1e-9);
  checkAgreement(network.runMany(words)[0].output, peer(words[0]).output, 1e-9);
  checkAgreement(network.run(short).output, (await session.run(feeds)).output.data.at(-1), 1e-4);

  const perSymbol = async (call, length) => (1e6 * (await timed(call))) / length;
  const ours = await perSymbol(() => network.run(word), word.length);
  const sparse = await perSymbol(() => peer(word), word.length);
  const runtime = await perSymbol(() => session.run(feeds, ["output"]), short.length);
  const [many, manyPeer] = [await timed(() => network.runMany(words)), await timed(() => words.map(peer))];
  const outputs = await timed(() => network.outputs(words));
  const outputsPeer = await timed(() => Float64Array.from(words, (word) => peer(word).output));
  return {
    Units: units,
    "`run`, ns a symbol": ours,
    "JavaScript, times as long": sparse / ours,
    "ONNX Runtime Web, times as long": runtime / ours,
    "`runMany`, ms": many,
    "JavaScript on those": manyPeer / many,
    "`outputs`, ms": outputs,
    "JavaScript, giving only those": outputsPeer / outputs,
    "The same on long words":
      (await timed(() => long.map(peer))) / (await timed(() => network.runMany(long))),
  };
}

/** For each size, the figures of several automata. */
export async function measure(seed) {
  await init();
  onnx.env.wasm.numThreads = 1;
  const below = seeded(seed);
  const sizes = [];
  for (const units of [8, 64, 512, 700]) {
    const rows = [];
    while (rows.length < (units < 100 ? 7 : 3)) rows.push(await measureOne(below, units));
    sizes.push(rows);
  }
  return sizes;
}
