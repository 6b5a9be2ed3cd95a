import { inBrowser, median, printTable, python, natively, seed, shown } from "./harness.js";
import { inputsFor } from "./inputs.js";

export async function run() {
  const medians = (rows) =>
    Object.fromEntries(Object.keys(rows[0]).map((name) => [name, median(rows.map((row) => row[name]))]));
  printTable("Running", (await inBrowser("running", seed)).map(medians));
}

export async function dfa() {
  const ks = [8, 10, 12, 14];
  const ours = await inBrowser("determinizing", ks);
  const theirs = python(
    "automata-lib",
    ours.map(({ nfas }) => nfas),
  );
  printTable(
    "Minimal DFA and equivalence",
    ours.map(({ size, times }, row) => ({
      k: ks[row],
      States: size,
      "Minimal DFA, ms": times[0],
      "automata-lib, times as long": theirs[row][0] / times[0],
      "Equivalence, ms": times[1],
      "automata-lib on that": theirs[row][1] / times[1],
    })),
  );
}

export async function operations() {
  const native = natively(inputsFor(seed));
  const wasm = await inBrowser("operations", seed);
  const row = (name) => ({
    Operation: name,
    "Native, ms": native.map((size) => shown(size[name]?.[0])).join(" / "),
    "Chromium, ms": wasm.map(({ times }) => shown(times[name])).join(" / "),
    "Peak memory, MB": native
      .map((size) => shown(size[name] && Number((size[name][1] / 1e6).toPrecision(2))))
      .join(" / "),
  });
  printTable(
    "Every operation at 1× / 10× / 100×",
    Object.keys(native[0])
      .sort((a, b) => a.localeCompare(b))
      .map(row),
  );
  console.log(`\nThe wasm module ended with ${wasm.map(({ bytes }) => shown(bytes / 1e6)).join(" / ")} MB.`);
}

export async function reading() {
  const ours = await inBrowser("reading", seed);
  const theirs = python(
    "readers",
    ours.map(({ files }) => files),
  );
  const peers = { dot: "AALpy", att: "OpenFst", csv: "pandas", jsonLines: "pandas" };
  printTable(
    "Reading at 1× / 10× / 100×",
    Object.entries(peers).map(([file, peer]) => ({
      File: file,
      "Chromium, ms": ours.map(({ times }) => shown(times[file])).join(" / "),
      Peer: peer,
      "Times as long": ours.map(({ times }, size) => shown(theirs[size][file] / times[file])).join(" / "),
    })),
  );
}

export async function scaling() {
  printTable("Many states", await inBrowser("scaling", seed));
  printTable("Large files", await inBrowser("scaling", seed, "measureFiles"));
  printTable("Long words", await inBrowser("scaling", seed, "measureWords"));
}

export async function proofs() {
  printTable("Proofs", await inBrowser("scaling", seed, "measureProofs"));
}
