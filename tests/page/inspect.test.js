import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Automaton, Network } from "../support/core.js";
import {
  button,
  course,
  documentOf,
  documentWhen,
  downloaded,
  fromMenu,
  hasLanguage,
  isInView,
  openFile,
  openLab,
  panel,
  sees,
  textOf,
  visit,
  wordField,
} from "../support/lab.js";
import { seeded } from "../support/random.js";
import { randomStock } from "../support/stock.js";

const NO_THREE_ZEROS = "(1|01|001)*0{0,2}";
const gruOf = (pattern) => Automaton.fromRegex(pattern).encode({ architecture: "gru" });
const example = (name) => readFileSync(`www/src/features/inspect/trained/${name}.safetensors`);
const choose = (page, name, label) => page.getByLabel(name, { exact: true }).selectOption({ label });

async function inspecting(bytes, fields) {
  const page = await openLab(fields);
  await openFile(page, "mine.bin", bytes);
  await page.getByLabel("Inputs").waitFor();
  return page;
}

test("the wrong example passes all words of its training lengths, and Break it shows it drift", async () => {
  const network = Network.load(example("wrong"));
  const words = Array.from({ length: 2 ** 17 - 1 }, (_, index) => (index + 1).toString(2).slice(1));
  assert.ok(network.runMany(words).every(({ accepted }, index) => accepted !== words[index].includes("000")));

  const page = await openLab({ view: "inspect" });
  await sees(page, "a GRU with 1 layer of 8 units");
  await button(page, "Break it").click();
  await button(page, "To the end").click();
  const word = await wordField(page).inputValue();
  assert.ok(word.includes("000") && network.run(word).accepted);
  assert.match(
    await textOf(page, ".narration"),
    /has drifted.*the network accepts, but the automaton rejects/,
  );
  await page.locator(".traveller.astray").first().waitFor();
  assert.equal(await panel(page, "states").locator(".cluster").count(), 4);

  await page.reload();
  await page.locator(".traveller.astray").first().waitFor();
  await button(page, "Send to Encode").click();
  await documentWhen(page, hasLanguage(NO_THREE_ZEROS));
});

test("on a phone, Break it brings the hidden states out from under the tape", async () => {
  const page = await openLab({ view: "inspect" }, { viewport: { width: 390, height: 700 }, hasTouch: true });
  await button(page, "Break it").click();
  await sees(page, "After 1 of");
  const [figure, tape] = [
    await page.locator(".projection").boundingBox(),
    await page.locator(".panel.tape").boundingBox(),
  ];
  assert.ok(figure.y >= 0 && figure.y + figure.height <= tape.y);
});

test("the figures, the tape and the verdict share one screen", async () => {
  const page = await inspecting(randomStock(seeded(2), { cell: "lstm", units: 8, scale: 3 }));
  await page.locator(".traveller").first().waitFor();
  for (const part of [
    page.locator(".outcome"),
    panel(page, "states"),
    panel(page, "extracted"),
    page.locator(".reader"),
  ])
    assert.ok(await isInView(page, part));
});

test("the other example is proved, and a verdict never outlives its automaton", async () => {
  const page = await openLab({ view: "inspect", source: NO_THREE_ZEROS });
  await choose(page, "Network", "Example: proved right");
  await sees(page, /✓ Proved.*the extracted automaton/);
  await choose(page, "Check against", "the automaton in Encode");
  await sees(page, /✓ Proved.*the automaton in Encode/);

  const setSource = (source) =>
    page
      .locator("neuromata-lab")
      .evaluate((lab, source) => (lab.document = { ...lab.document, source }), source);
  await setSource("(1|01)*0?");
  await sees(page, "✗ Not on every word");
  assert.equal(await textOf(page, ".refutation code"), "00");
  await setSource("(0");
  await sees(page, "The automaton in Encode has a problem");
  assert.equal(await page.locator(".refutation, .traveller, .cluster").count(), 0);
});

test("inputs can be renamed, to suit the automaton or by hand, and a slip loses nothing", async () => {
  const page = await inspecting(example("proved"), { source: "(b|ab|aab)*a{0,2}" });
  await sees(page, "The file names no symbols");
  await choose(page, "Check against", "the automaton in Encode");
  await button(page, "Call the inputs a, b").click();
  await sees(page, "✓ Proved");

  const inputs = page.getByLabel("Inputs");
  for (const [names, outcome] of [
    ["b, a", "✗ Not on every word"],
    ["a, b, c", "No verdict until"],
    ["a, b", "✓ Proved"],
  ]) {
    await inputs.fill(names);
    await inputs.press("Enter");
    await sees(page, outcome);
  }
  await wordField(page).fill("abx");
  assert.match(await textOf(page, ".narration .failing"), /“x”/);
});

test("a file that is no network that we read is refused by name, and the work stays", async () => {
  const page = await inspecting(example("proved"));
  const before = await documentOf(page);
  for (const [bytes, cause] of [
    [example("wrong").subarray(0, 900), "safetensors"],
    [randomStock(seeded(1), { cell: "rnn", units: 1025 }), "1,025 units.*1,024"],
  ]) {
    await openFile(page, "bad", bytes);
    await sees(page, new RegExp(`Could not open bad.*${cause}`));
    assert.deepEqual(await documentOf(page), before);
  }
});

test("no state's name covers another name, or the dot that another points at", async () => {
  const page = await inspecting(gruOf("(a|b)*a(a|b){3}").toSafetensors());
  await sees(page, "✓ Proved");
  const names = await page.locator(".cluster-name").evaluateAll((all) =>
    all.map((name) => {
      const { x, y, width, height } = name.querySelector("rect").getBBox();
      const dot = name.querySelector("path").getPointAtLength(0);
      return { box: { x, y, width, height }, dot: { x: dot.x, y: dot.y, width: 0, height: 0 } };
    }),
  );
  assert.ok(names.length >= 12, `${names.length}`);
  const meet = (a, b) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  for (const one of names)
    for (const other of names.filter((name) => name !== one))
      assert.ok(!meet(one.box, other.box) && !meet(one.box, other.dot));
});

test("a file's names stay text", async () => {
  const alphabet = ["<img src=x>", "</script>"];
  const page = await inspecting(Network.load(example("proved"), { alphabet }).toOnnx());
  await sees(page, "✓ Proved");
  await sees(page.locator(".cells"), "<");
  assert.equal(await page.locator("img").count(), 0);
});

test("a small network travels in a link, and a large one in a file or an offline page", async () => {
  const small = await inspecting(gruOf("(ab)*").toSafetensors());
  await button(small, "Share").click();
  const link = await small.getByRole("textbox", { name: "Link" }).inputValue();
  await sees(await visit(link), "✓ Proved");

  const bytes = gruOf("(a|b)*a(a|b){40}|a*").toSafetensors();
  const large = await inspecting(bytes);
  await button(large, "Share").click();
  await sees(large, "too large for a link");
  const path = join(mkdtempSync(join(tmpdir(), "neuromata-")), "page.html");
  writeFileSync(
    path,
    await downloaded(large, large.getByRole("button", { name: /page that works offline/ })),
  );
  const offline = await visit(pathToFileURL(path).href);
  await sees(offline, "This is a GRU");
  assert.deepEqual(Buffer.from((await documentOf(offline)).inspection.file, "base64"), Buffer.from(bytes));

  await large.reload();
  await sees(large, /a GRU with 1 layer of 8\d units/);
});

test("the extracted automaton, the network and the figures export", async () => {
  const page = await inspecting(gruOf("(a|b)*abb").toOnnx());
  await sees(page, "✓ Proved");
  await button(page, "Export").click();
  const jflap = await downloaded(page, button(page, "JFLAP"));
  assert.ok(hasLanguage("(a|b)*abb")({ source: Automaton.parse(`${jflap}`).export("text") }));
  assert.ok(Network.load(await downloaded(page, button(page, "safetensors"))).run("babb").accepted);
  await page.keyboard.press("Escape");
  await fromMenu(page, "states", "Save as a picture…");
  assert.match(`${await downloaded(page, button(page, "SVG"))}`, />q3</);
});

test("an element opens a network from src, with the panels that it lists", async () => {
  const html = `<script type="module" src="neuromata.js"></script>
    <neuromata-lab src="data:application/octet-stream;base64,${example("wrong").toString("base64")}"
      panels="verdict states tape" readonly></neuromata-lab>`;
  const page = await course(html);
  await sees(page, "✗ Not on every word");
  assert.deepEqual(
    await page.locator(".figure").evaluateAll((all) => all.map(({ dataset }) => dataset.panel)),
    ["states"],
  );
  const step = await page.locator("neuromata-lab").evaluate(
    (lab) =>
      new Promise((resolve) => {
        lab.addEventListener("neuromata-step", ({ detail }) => resolve(detail));
        lab.seek(2);
      }),
  );
  const word = await wordField(page).inputValue();
  assert.deepEqual(
    [step.step, step.output],
    [2, Network.load(example("wrong")).run(word.slice(0, 2)).output],
  );
});

test("Learn exports the network that it trained, and sends it to Inspect", async () => {
  const page = await openLab({ source: "(a|b)*abb", word: "", view: "learn" });
  await sees(page, "It is proved that the network");
  await button(page, "Export").click();
  const network = Network.load(await downloaded(page, button(page, "safetensors")));
  assert.equal(network.architecture, "won-park");
  assert.equal(network.verify(Automaton.fromRegex("(a|b)*abb")).verdict, "proved");
  await page.keyboard.press("Escape");
  await button(page, "Send to Inspect").click();
  await sees(page, "a network from Learn");
  await sees(page, "✓ Proved");
});
