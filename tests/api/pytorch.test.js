// Networks to and from real PyTorch.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Automaton, Network } from "../support/core.js";
import { blocksOf, withAssertions } from "../support/docs.js";
import { needsPython } from "../support/python.js";
import { LETTERS, asText, randomAutomaton, randomWord, seeded, verdicts } from "../support/random.js";

const scratch = "target/pytorch";
mkdirSync(scratch, { recursive: true });
const withPyTorch = needsPython("torch", "safetensors", "onnx");

const python = (script, input) =>
  JSON.parse(execFileSync("python3", [`tests/support/${script}`, scratch], { input: JSON.stringify(input) }));

/** The probability of acceptance, or of the likeliest of more than two classes. */
function outputOf(logits) {
  const shares = (logits.length === 1 ? [0, ...logits] : logits).map(Math.exp);
  return (shares.length === 2 ? shares[1] : Math.max(...shares)) / shares.reduce((a, b) => a + b);
}

test("files as people save them give PyTorch's answers, and so do our exports of them", withPyTorch, () => {
  const files = python("pytorch_files.py");
  assert.ok(files.length > 100);
  for (const { path, logits, options, refusal } of files) {
    const load = () => Network.load(readFileSync(path), options);
    if (refusal) {
      assert.throws(load, { kind: "unsupported", message: new RegExp(refusal) }, path);
      continue;
    }
    assert.doesNotThrow(load, path);
    for (const network of [load(), Network.load(load().toOnnx()), Network.load(load().toSafetensors())])
      for (const [word, expected] of Object.entries(logits))
        assert.ok(Math.abs(network.run(word).output - outputOf(expected)) < 1e-5, `${path} on ${word}`);
  }
});

test(
  "each encoding loads strictly, is the automaton, can be fine-tuned, and opens again",
  withPyTorch,
  () => {
    const below = seeded(5);
    const jobs = Array.from({ length: 18 }, (_, round) => {
      const plain = randomAutomaton(below, 3 + round, { symbols: 3 });
      plain.accepting[1] = true;
      const architecture = ["rnn", "gru", "lstm"][round % 3];
      const [path, text] = [`${scratch}/encoded-${round}.safetensors`, randomWord(below, 500, 3)];
      writeFileSync(path, Automaton.parse(asText(plain)).encode({ architecture }).toSafetensors());
      return { plain, path, architecture, text, word: [...text].map((letter) => LETTERS.indexOf(letter)) };
    });
    python("pytorch_tuning.py", jobs).forEach(({ before, after, gradient }, round) => {
      const { plain, path, text } = jobs[round];
      assert.deepEqual(
        before.map((logit) => logit > 0),
        verdicts(plain, text),
      );
      assert.ok(gradient > 0, path);
      assert.notDeepEqual(after, before);
      const reopened = Network.load(readFileSync(`${path}.pt`), { alphabet: "abc" }).trace(text);
      assert.ok(
        after.every((logit, step) => Math.abs(reopened[step + 1].output - outputOf([logit])) < 1e-3),
        path,
      );
    });
  },
);

test("the manual's way to PyTorch and back works, in twenty lines", withPyTorch, () => {
  const blocks = blocksOf("docs/networks.md");
  const setUp = `import { Automaton, Network } from "../../tests/support/core.js";\n`;
  assert.deepEqual(
    blocks.map(({ language }) => language),
    ["js", "python", "js"],
  );
  assert.ok(blocks[1].code.trimEnd().split("\n").length <= 20);
  for (const { language, code } of blocks) {
    const [program, file] = language === "js" ? ["node", "step.mjs"] : ["python3", "step.py"];
    writeFileSync(`${scratch}/${file}`, language === "js" ? withAssertions(setUp + code) : code);
    execFileSync(program, [file], { cwd: scratch });
  }
});

test("a checkpoint's padding is no symbol, whatever its vocabulary calls it", withPyTorch, () => {
  const path = `${scratch}/padded.pt`;
  const script = `import torch
from torch import nn
embedding = nn.Embedding(3, 4, padding_idx=0)
model = nn.ModuleDict({"embedding": embedding, "rnn": nn.GRU(4, 5), "fc": nn.Linear(5, 1)})
torch.save({"state_dict": model.state_dict(), "stoi": {"_": 0, "x": 1, "y": 2}}, "${path}")`;
  execFileSync("python3", ["-c", script]);
  const network = Network.load(readFileSync(path));
  assert.deepEqual(network.alphabet, ["x", "y"]);
  assert.match(network.assumptions.join(" "), /Row 0 .* padding/);

  // A user who says otherwise is believed, and so is the export of what they said.
  const insisted = Network.load(readFileSync(path), { alphabet: "_xy" });
  assert.deepEqual(Network.load(insisted.toSafetensors()).alphabet, ["_", "x", "y"]);
  assert.deepEqual(Network.load(insisted.toOnnx()).alphabet, ["_", "x", "y"]);
});
