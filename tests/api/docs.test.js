// Runs the code in the manual. Its Rust example is a doctest.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { launchChromium, serve } from "../support/browser.js";
import { Automaton, Machine, Samples } from "../support/core.js";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const scratch = "target/docs";
mkdirSync(scratch, { recursive: true });

function blocks(language) {
  const found = PAGES.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"))].map(
      (match) => match[1],
    ),
  );
  assert.ok(found.length > 0, language);
  return found;
}

test("the JavaScript gives the values in its comments", () => {
  const checked = blocks("js")
    .join("\n")
    .replace(/^(.*); \/\/ → (.*)$/gm, "assert.deepEqual($1, $2);");
  writeFileSync(join(scratch, "example.mjs"), `import assert from "node:assert/strict";\n${checked}`);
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

const hasPython = spawnSync("python3", ["-c", "import numpy, safetensors, onnx, onnxruntime"]).status === 0;

test(
  "the Python runs our exports",
  { skip: !hasPython && !process.env.CI && "needs numpy, safetensors, onnx and onnxruntime" },
  () => {
    const network = Automaton.fromRegex("(a|b)*abb").encode();
    writeFileSync(join(scratch, "network.onnx"), network.toOnnx());
    writeFileSync(join(scratch, "network.safetensors"), network.toSafetensors());
    for (const code of blocks("python")) execFileSync("python3", ["-c", code], { cwd: scratch });
    execFileSync("python3", ["-c", REFERENCE_EVALUATOR], { cwd: scratch });
  },
);

test("the HTML embeds", async (context) => {
  const browser = await launchChromium();
  context.after(() => browser.close());
  // tests/page/reveal.test.js runs the recipe for reveal.js.
  for (const html of blocks("html").filter((block) => !block.includes("Reveal"))) {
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
