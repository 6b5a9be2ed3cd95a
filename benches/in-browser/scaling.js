// Whether time and memory stay linear up to the limits.
import { asText, randomAutomaton, randomWord, seeded } from "../../tests/support/random.js";
import { timed } from "./timing.js";

async function freshCore(name) {
  const core = await import(`../../pkg/neuromata.js?${name}`);
  const { memory } = await core.default();
  return { ...core, megabytes: () => memory.buffer.byteLength / 1e6 };
}

export async function measure(seed) {
  const below = seeded(seed);
  const rows = [];
  for (const states of [1000, 10_000, 100_000]) {
    const { Automaton, megabytes } = await freshCore(states);
    const text = asText(randomAutomaton(below, states));
    const automaton = Automaton.parse(text);
    const network = automaton.encode();
    if (network.verify().verdict !== "proved") throw new Error("The default gain was not proved.");
    const word = randomWord(below, 100);
    const row = {
      States: states,
      "Text, MB": text.length / 1e6,
      "Read, ms": await timed(() => Automaton.parse(text)),
      Encode: await timed(() => automaton.encode()),
      "Run 100 symbols": await timed(() => network.run(word)),
      Verify: await timed(() => network.verify()),
      Reduce: await timed(() => automaton.reduce()),
      "Memory, MB": megabytes(),
    };
    rows.push(row);
  }
  return rows;
}

export async function measureFiles(seed) {
  const { Automaton } = await freshCore("files");
  const rows = [];
  for (const [format, statesPerMegabyte] of [
    ["text", 14_500],
    ["jff", 3600],
    ["dot", 8000],
  ]) {
    const row = { Format: format };
    for (const megabytes of [0.1, 1, 10]) {
      const file = Automaton.parse(
        asText(randomAutomaton(seeded(seed), statesPerMegabyte * megabytes)),
      ).export(format);
      row[`About ${megabytes} MB, ms a MB`] =
        (await timed(() => Automaton.parse(file))) / (file.length / 1e6);
    }
    rows.push(row);
  }
  return rows;
}

export async function measureWords(seed) {
  const rows = [];
  for (const length of [1e5, 1e6, 1e7]) {
    const { Automaton, megabytes } = await freshCore(`word${length}`);
    const network = Automaton.parse(asText(randomAutomaton(seeded(seed), 7))).encode();
    const word = randomWord(seeded(seed), length);
    rows.push({
      Symbols: length,
      "`run`, ms": await timed(() => network.run(word)),
      "Memory, MB": megabytes(),
    });
  }
  return rows;
}

export async function measureProofs() {
  const { Automaton, gallery } = await freshCore("proofs");
  const rows = [];
  for (const { title, source } of gallery()[0]) {
    const automaton = Automaton.fromSource(source);
    const smallest = automaton.smallestGain();
    const times = [];
    for (const gain of [undefined, 4.5, 5.5, 6.5, 7.17, smallest, smallest - 0.01]) {
      const network = automaton.encode({ gain });
      times.push(await timed(() => network.verify()));
    }
    rows.push({
      Automaton: title,
      η: automaton.encode().eta,
      "Least gain": smallest,
      "Slowest `verify` of 7 gains, ms": Math.max(...times),
      "`smallestGain`, ms": await timed(() => automaton.smallestGain()),
    });
  }
  return rows;
}
