import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { Automaton, Network } from "../support/core.js";
import { check, setGain } from "../support/exercise.js";
import { button, isInView, sees, site, visit, wordField } from "../support/lab.js";

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };

const word = (text) => (lab) => wordField(lab).fill(text);
const source = (text) => (lab) => lab.locator("#source").fill(text);
const gain = (value) => (lab) => setGain(lab, value);
const examples = (change) => async (lab) => {
  const box = lab.getByLabel("Your examples", { exact: true });
  await box.fill(change(await box.inputValue()));
};
/** Taps the slider where a value is, which is as exact as a finger can be. */
const slide = (value) => async (lab) => {
  const slider = lab.getByRole("slider", { name: "Gain" });
  await slider.scrollIntoViewIfNeeded();
  const { width, height } = await slider.boundingBox();
  const thumb = 16;
  await slider.tap({ position: { x: thumb / 2 + ((value - 2) / 8) * (width - thumb), y: height / 2 } });
};

/** For each exercise, a near miss and then a right answer. */
const CHAPTERS = {
  automata: {
    "accepted-word": [word("babb"), word("ababb")],
    "first-automaton": [source("(a|b)*ab"), source("(a|b)*a(a|b)")],
  },
  network: { "read-a-network": [word("bab"), word("abab")] },
  leaks: {
    "break-it": [word("aaaa"), word("a".repeat(12))],
    "late-failure": [gain(7), slide(7.1)],
    "least-gain": [gain(5), slide(5.23)],
  },
  subsets: {
    "subset-construction": [
      source("(a|b)*ba"),
      source("start: P\naccept: R\nP -> P : a\nP -> Q : b\nQ -> Q : b\nQ -> R : a\nR -> P : a\nR -> Q : b"),
    ],
    "smallest-nfa": [source("(a|b)*a(a|b)(a|b)"), source("(a|b)*a(a|b)b")],
  },
  "first-order": { "read-an-elman-network": [word("aabb"), word("babb")] },
  learning: {
    "choose-examples": [
      examples((text) => text),
      examples((text) => `${text}\nb, reject\nbb, reject\nabb, reject\naab, accept\naba, reject`),
    ],
  },
  "wrong-labels": {
    "mend-labels": [
      examples((text) => text.replace("\naba, reject", "\naba, accept")),
      examples((text) => text.replace("abbb, accept", "abbb, reject")),
    ],
  },
  "trained-gru": { "break-the-gru": [word(`000${"1".repeat(10)}`), word(`000${"1".repeat(30)}`)] },
};

test("every chapter is tested here", () => {
  assert.deepEqual(
    readdirSync("dist/lesson").sort(),
    Object.keys(CHAPTERS)
      .map((name) => `${name}.html`)
      .sort(),
  );
});

for (const [chapter, exercises] of Object.entries(CHAPTERS))
  test(`the chapter “${chapter}” can be done on a phone, and keeps its progress`, async () => {
    const page = await visit(`${site.url}lesson/${chapter}.html`, PHONE);
    const count = Object.keys(exercises).length;
    for (const [name, [nearMiss, right]] of Object.entries(exercises)) {
      const lab = page.locator(`[remember="lesson-${name}"]`);
      await nearMiss(lab);
      assert.match(await check(lab), /✗ Wrong/);
      await right(lab);
      assert.match(await check(lab), /✓ Right/);
      await lab.locator(".task").evaluate((task) => task.scrollIntoView());
      assert.ok(await isInView(page, button(lab, "Check")), `${name}: the task and Check share the screen`);
    }
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
    await page.reload();
    for (const lab of await page.locator("[remember]").all()) await sees(lab, "✓ Right");
    await page.getByRole("link", { name: "All chapters" }).click();
    await sees(page.locator(`li:has([href$="/${chapter}.html"])`), `✓ ${count} of ${count}`);
    assert.equal(await page.locator(".progress.done").count(), 1);
  });

test("the figures show what the text says of them", async () => {
  const open = (chapter) => visit(`${site.url}lesson/${chapter}.html`);
  const subsets = await open("subsets");
  await subsets.getByLabel("Expression").fill("(a|b)*a(a|b){9}");
  await sees(subsets, /11 states\s+\(a DFA needs 1,024\)/);
  await sees(await open("learning"), "equal to the target");
  const suspects = (await open("wrong-labels")).locator("[data-panel=suspects] tbody tr");
  await suspects.first().waitFor();
  assert.deepEqual(
    (await suspects.allInnerTexts()).map((row) => row.split(/\s+/)[1]),
    ["aba", "abbb"],
  );
  await sees(await open("trained-gru"), "✓ Proved");
});

test("the GRU of the last chapter is right on every word of up to 19 symbols", () => {
  const network = Network.load(readFileSync("www/src/features/inspect/trained/wrong.safetensors"));
  for (let words = [""]; words[0].length <= 19; words = words.flatMap((word) => [`${word}0`, `${word}1`]))
    assert.ok(
      network.runMany(words).every(({ accepted }, index) => accepted !== words[index].includes("000")),
    );
  assert.equal(network.verify(Automaton.fromRegex("(1|01|001)*(λ|0|00)")).verdict, "refuted");
});
