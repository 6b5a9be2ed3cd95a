// Runs the code in the manual. Its Rust example is a doctest.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { launchChromium, serve } from "../support/browser.js";
import { Automaton, Machine, Samples } from "../support/core.js";
import { PAGES, blocksOf, withAssertions } from "../support/docs.js";
import { needsPython } from "../support/python.js";

const scratch = "target/docs";
mkdirSync(scratch, { recursive: true });

function blocks(language) {
  // The blocks of that page build on each other, and pytorch.test.js runs them.
  const found = PAGES.filter((page) => page !== "docs/networks.md")
    .flatMap(blocksOf)
    .filter((block) => block.language === language)
    .map((block) => block.code);
  assert.ok(found.length > 0, language);
  return found;
}

test("the JavaScript gives the values in its comments", () => {
  writeFileSync(join(scratch, "example.mjs"), withAssertions(blocks("js").join("\n")));
  execFileSync("node", [join(scratch, "example.mjs")]);
});

test("the sample files read", () => {
  for (const text of blocks("automaton"))
    assert.equal(Automaton.parse(text).distinguish(Automaton.fromRegex("(a|b)*ab")), undefined);
  assert.deepEqual(Machine.parse(blocks("machine")[0]).run("aa"), ["1", "0"]);
  assert.equal(Samples.parse(blocks("examples")[0]).labels, 3);
});

const REFERENCE_EVALUATOR = `
import numpy as np, onnx, onnx.reference
model = onnx.load("network.onnx")
onnx.checker.check_model(model, full_check=True)
output, states = onnx.reference.ReferenceEvaluator(model).run(None, {"symbols": np.array([1, 0, 1, 1])})
assert (output > 0.5).tolist() == [False, False, False, True], output
assert states.shape == (4, 4), states.shape
`;

test("the Python runs our exports", needsPython("numpy", "safetensors", "onnx", "onnxruntime"), () => {
  const network = Automaton.fromRegex("(a|b)*abb").encode();
  writeFileSync(join(scratch, "network.onnx"), network.toOnnx());
  writeFileSync(join(scratch, "network.safetensors"), network.toSafetensors());
  for (const code of blocks("python")) execFileSync("python3", ["-c", code], { cwd: scratch });
  execFileSync("python3", ["-c", REFERENCE_EVALUATOR], { cwd: scratch });
});

test("the HTML embeds", async (context) => {
  const browser = await launchChromium();
  context.after(() => browser.close());
  // tests/page runs the recipe for reveal.js, and the exercise.
  for (const html of blocks("html").filter((block) => !/Reveal|homework/.test(block))) {
    const page = await browser.newPage();
    await page.goto((await serve("dist", { pages: { "/index.html": html } })).url);
    await page.getByRole("button", { name: "Play" }).waitFor();
    assert.equal(await page.locator(".state").count(), 4);
    if (html.includes("<output")) await page.locator("output", { hasText: "yes" }).waitFor();
  }
});

test("links between the pages lead somewhere", () => {
  for (const page of PAGES) {
    for (const [, path] of readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]+)/g))
      assert.ok(existsSync(join(dirname(page), path)), `${page}: ${path}`);
  }
});
