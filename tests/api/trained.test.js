// Networks that others trained, from the folder that NEUROMATA_NETWORKS names.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Automaton, Network } from "../support/core.js";

const folder = process.env.NEUROMATA_NETWORKS;
const withFolder = { skip: !folder && "needs NEUROMATA_NETWORKS" };

function trained() {
  const entries = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));
  assert.ok(entries.length > 0);
  return entries.map((entry) => ({
    ...entry,
    target: Automaton.parse(entry.target),
    network: Network.load(readFileSync(join(folder, entry.file))),
  }));
}

test("they give PyTorch's logits", withFolder, () => {
  for (const { file, network, logits } of trained()) {
    for (const [word, expected] of Object.entries(logits)) {
      const { output } = network.run(word);
      assert.ok(Math.abs(Math.log(output / (1 - output)) - expected) < 1e-3, `${file} on ${word}`);
    }
  }
});

test("every known fault is found, and at most one network is left without a verdict", withFolder, () => {
  const undecided = [];
  for (const { file, network, target, verdict: expected } of trained()) {
    const { verdict, word } = network.verify(target);
    if (verdict === "refuted") assert.notEqual(network.run(word).accepted, target.accepts(word), file);
    if (verdict === "unknown") undecided.push(file);
    if (expected === "refuted") assert.equal(verdict, "refuted", file);
    if (expected === "proved") assert.notEqual(verdict, "refuted", file);
  }
  assert.ok(undecided.length <= 1, undecided.join());
});

test("the extracted automaton is the target", withFolder, () => {
  for (const { file, network, target } of trained())
    assert.equal(network.extract().automaton.distinguish(target), undefined, file);
});
