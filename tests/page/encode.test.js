import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  button,
  centerOf,
  chooseExample,
  documentOf,
  documentWhen,
  fromMenu,
  openLab,
  panel,
  sees,
  site,
  state,
  textOf,
} from "../support/lab.js";

test("the first screen holds a working example, for at most 185 KB", async () => {
  const page = await openLab();
  await sees(page, "DFA needs 18");
  await page.locator("canvas").first().waitFor();
  await page.waitForLoadState("networkidle");
  const sizes = [...new Set(site.requests)].map(
    (path) => gzipSync(readFileSync(path.replace("/course/x", "dist")), { level: 9 }).length,
  );
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`The first view costs ${total} bytes gzipped.`);
  assert.ok(total <= 185_000);
});

test("a newcomer types an expression and watches the network read a word", async () => {
  const page = await openLab();
  await page.locator("#source").fill("(a|b)*abb");
  await sees(page, "5 units");
  assert.match((await documentOf(page)).word, /^[ab]*abb$/);
  await page.getByLabel("Word", { exact: true }).fill("babb");
  await page.getByLabel("Speed").selectOption({ label: "8/s" });
  await button(page, "To the start").click();
  await button(page, "Play").click();
  await sees(
    page,
    "Read b: unit q3 turns on, unit q2 turns off. At the end, the network accepts, as the automaton does.",
  );
  assert.equal(await textOf(page, ".verdict-box"), "y = 0.97 word accepted");
  assert.deepEqual(await page.locator(".now .unit.high .name").allTextContents(), ["q0", "q3", "output y"]);
  assert.deepEqual(await page.locator(".state.active > text").allTextContents(), ["q0", "q3"]);
});

test("the keyboard steps on a fresh page, and pointing at a state shows its unit's equation", async () => {
  const page = await openLab();
  for (const key of ["End", "Home", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await sees(page, "After 1 of 8");
  await state(page, "q1").hover();
  await page.locator(".now .unit.pointed", { hasText: "q1" }).waitFor();
  assert.equal(await textOf(page, ".instance"), "q1 = g(7.54 · (1.000q0 + 0.000q1 − ½)) = 0.977");
  await page.locator(".neurons").press("ArrowDown");
  await page.locator(".state.pointed", { hasText: "q2" }).waitFor();
});

test("an equation with many terms shows the one that carries the signal", async () => {
  const moves = Array.from({ length: 9 }, (_, index) => `p${index} -> f : a`).join("\n");
  const page = await openLab({ source: `${moves}\nstart: p8\naccept: f`, word: "a" });
  await button(page, "To the end").click();
  await sees(page, /p8 \+ 6 others/);
});

test("random words have the verdict on their button", async () => {
  const page = await openLab({ source: "(aa)*", word: "" });
  await button(page, "Random rejected word").click();
  await documentWhen(page, ({ word }) => word.length % 2 === 1);
  await button(page, "Random accepted word").click();
  await documentWhen(page, ({ word }) => word.length % 2 === 0);
});

test("an error points at its place, and the last good automaton stays, marked", async () => {
  const page = await openLab();
  await page.locator("#source").fill("abc");
  await page.locator("#source").fill("abc(d");
  await sees(page, "column 4: This “(” is never closed.");
  assert.equal(await page.locator(".problem mark").innerText(), "(");
  assert.equal(await page.locator(".state").count(), 4);
  await sees(panel(page, "automaton"), "Out of date");
  await page.locator("#source").fill("abc");
  await page.getByLabel("Word", { exact: true }).fill("abx");
  await sees(page, "“x” at position 3");
});

test("an ambiguous plus is settled with one click, and remembered", async () => {
  const page = await openLab();
  await page.locator("#source").fill("(0+1)*1");
  await page.getByRole("button", { name: /^Union/ }).click();
  await sees(page, "3 units");
  await page.locator("#source").fill("a+b+c");
  await page.locator(".arrow", { hasText: "a,b,c" }).waitFor();
});

test("with k = 30 the page stays live and says that the DFA is past the limit", async () => {
  const page = await openLab();
  await page.getByLabel("k", { exact: true }).fill("30");
  await sees(page, "35 units");
  await sees(page, "DFA is too large to build");
  await button(page, "Step forward").click();
  await sees(page, "After 1 of");
});

test("the drifting automaton shows its wrong units, until the slider passes η", async () => {
  const page = await openLab();
  await chooseExample(page, "Leaks that add up");
  await page.getByRole("button", { name: "the verdict goes wrong at step 90" }).click();
  assert.deepEqual(await page.locator(".now .unit.wrong .name").allTextContents(), ["q", "p", "output y"]);
  await page.getByRole("slider", { name: "Gain" }).press("ArrowRight");
  await page.locator(".chip.agrees").waitFor();
  assert.equal(await page.locator(".unit.wrong, .unit.forbidden").count(), 0);
});

test("plots are sharp on HiDPI, give values on hover, and have a logarithmic form", async () => {
  const page = await openLab(undefined, { deviceScaleFactor: 3 });
  const canvas = panel(page, "eta").locator("canvas");
  await canvas.scrollIntoViewIfNeeded();
  const [x, y] = await centerOf(canvas);
  await page.mouse.move(x + 180, y - 20);
  await sees(page, /η\(χ\) 11\.\d+ at (9\.\d+|10)\s*η \/ ln χ = [45]\./);
  assert.ok(await canvas.evaluate((canvas) => canvas.width >= 2.99 * canvas.clientWidth));
  await fromMenu(page, "eta", "Logarithmic scale");
  await fromMenu(page, "eta", "Table");
  await panel(page, "eta").getByRole("row", { name: "η(χ) 1000000 36.84" }).waitFor();
});

test("large automata get matrices, and long words a window", async () => {
  const page = await openLab({ source: "(a{999}b)*", word: `${"a".repeat(999)}b`.repeat(20) });
  await button(page, "To the end").click();
  await sees(page, "At the end, the network accepts, as the automaton does.");
  assert.equal(await page.locator(".stage .grid").count(), 2);
  await sees(panel(page, "trace"), /steps 19,9\d\d–20,000/);
});

test("Stability proves, and Break it plays a word that fails", async () => {
  const page = await openLab();
  await button(page, "Stability").click();
  await sees(page, "✓ Proved");
  await sees(page, "5.6477");
  assert.equal(await page.locator(".badge").count(), 2);
  await button(page, "Break it").click();
  await sees(page, "✗ Refuted");
  await sees(page, "leaves its band at step");
  await page.getByRole("button", { name: "the verdict goes wrong" }).click();
  await page.locator(".chip.disagrees").waitFor();
  await page.getByLabel("Sigmoid").selectOption({ label: "arctan" });
  await sees(page, "9.6253");
  await sees(page, "✓ Proved");
});

test("a long search for the least gain can be cancelled and run again", async () => {
  const page = await openLab({ source: "(a|b)*a(a|b){9}(a|b|c){5000}", word: "", view: "stability" });
  await button(page, "Cancel").click();
  await sees(page, "not known");
  await button(page, "Run again").click();
  await page.getByRole("progressbar").waitFor();
});
