import { readFileSync, readdirSync } from "node:fs";
import { inBrowser, median, printTable, python, quantile, seed } from "./harness.js";

const TOMITA = { kind: "tomita", sizes: [1, 2, 3, 4, 5, 6, 7], runs: 140, limit: 1000 };
const SMALL = [2, 3, 4, 5, 6, 7, 8];
const CASES = {
  "Tomita 1–7": TOMITA,
  "DFA, 2–8 states": { kind: "dfa", sizes: SMALL, runs: 280, limit: 1000 },
  "DFA, 8 states": { kind: "dfa", sizes: [8], runs: 100, limit: 1000 },
  "Mealy, 2–8 states": { kind: "mealy", sizes: SMALL, runs: 280, limit: 1000 },
  "Mealy, 8 states": { kind: "mealy", sizes: [8], runs: 100, limit: 1000 },
  "DFA, 16 states, 4× data": { kind: "dfa", sizes: [16], scale: 4, runs: 100, limit: 30_000 },
};
const HARD_CASES = {
  "DFA, 32 states, 16× data": { kind: "dfa", sizes: [32], scale: 16, runs: 6, limit: 60_000 },
  "DFA, 8 states, 4 symbols, 4× data": {
    kind: "dfa",
    sizes: [8],
    symbols: 4,
    scale: 4,
    runs: 10,
    limit: 60_000,
  },
  "DFA, 16 states, 4 symbols, 16× data": {
    kind: "dfa",
    sizes: [16],
    symbols: 4,
    scale: 16,
    runs: 4,
    limit: 60_000,
  },
  "DFA, 32 states, 4 symbols, 32× data": {
    kind: "dfa",
    sizes: [32],
    symbols: 4,
    scale: 32,
    runs: 3,
    limit: 60_000,
  },
};

async function report(title, cases) {
  const rows = [];
  for (const [name, settings] of Object.entries(cases)) {
    const runs = await inBrowser("learning", { ...settings, seed: seed + rows.length });
    const peers = python(
      "rpni",
      runs.map((run) => run.peerInput),
    );
    const count = (field, among = runs) => among.filter((run) => run[field]).length;
    const printed = runs.filter((run) => run.printed !== undefined);
    const totals = runs.map((run) => run.total);
    rows.push({
      Target: name,
      "Limit, s": settings.limit / 1000,
      "Exact and proved": `${count("success")}/${runs.length}`,
      "Data ambiguous": count("undecidable"),
      "Won and Park": count("wonPark"),
      "Penalty enough": count("regulated"),
      Merged: count("merged"),
      "Machine at, ms": median(runs.map((run) => run.found ?? Infinity)),
      "Done at, ms": median(totals),
      "95% done at": quantile(totals, 0.95),
      "Slowest step, ms": Math.max(...runs.map((run) => run.slowestStep)),
      "As printed": printed.length ? `${count("printed")}/${printed.length}` : undefined,
      "RPNI exact": `${count("exact", peers)}/${runs.length}`,
      "RPNI, ms": median(peers.map((peer) => peer.milliseconds)),
    });
  }
  printTable(title, rows);
}

export const learn = () => report("Learning", CASES);
export const hard = () => report("Learning larger machines", HARD_CASES);

export async function abbadingo() {
  const folder = `${process.env.NEUROMATA_CORPUS}/abbadingo`;
  const rows = [];
  for (const name of readdirSync(folder)) {
    const { peerInput, right, ...ours } = await inBrowser(
      "learning",
      { text: readFileSync(`${folder}/${name}`, "utf8"), seed },
      "measureFile",
    );
    const [peer] = python("rpni-file", [peerInput]);
    const outOf = (right) => `${right}/${peerInput.tests.length}`;
    rows.push({
      File: name,
      ...ours,
      "held out, right": outOf(right),
      "RPNI states": peer.states,
      "RPNI right": outOf(peer.right),
    });
  }
  printTable("Abbadingo files", rows);
}

export async function torch() {
  const runs = await inBrowser("learning", { ...TOMITA, runs: 63, seed });
  const fits = python(
    "torch",
    runs.map((run) => run.peerInput),
  );
  const row = (language) => {
    const of = (values) => median(values.filter((_, index) => runs[index].size === language));
    const [ours, gru, lstm] = [
      runs.map((run) => (run.success ? run.found : Infinity)),
      fits.map(([gru]) => gru),
      fits.map(([, lstm]) => lstm),
    ].map(of);
    return {
      Tomita: language,
      "Exact machine, ms": ours,
      "GRU fits, ms": gru,
      "LSTM fits, ms": lstm,
      "The faster, times as long": Math.min(gru, lstm) / ours,
    };
  };
  printTable("Against PyTorch", TOMITA.sizes.map(row));
}
