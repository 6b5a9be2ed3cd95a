// What the page does with the things that people bring, and what it asks about them.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  documentOf,
  documentWhen,
  downloaded,
  hasLanguage,
  openFile,
  openLab,
  panel,
  sees,
  state,
} from "../support/lab.js";

test("the alphabet is asked for, can be changed, and is remembered", async () => {
  const page = await openLab();
  await page.locator("#source").fill("Σ*1Σ*");
  await button(page, "Use 0, 1").click();
  await page.locator(".arrow", { hasText: "0,1" }).first().waitFor();
  await page.getByLabel("Alphabet").fill("");
  await page.getByLabel("Alphabet").pressSequentially("0-2");
  await page.locator(".arrow", { hasText: "0,1,2" }).first().waitFor();
  await page.locator("#source").fill("xy");
  await page.getByLabel("Alphabet").waitFor({ state: "detached" });
  await page.reload();
  await page.locator("#source").fill("[^1]");
  await page.locator(".arrow", { hasText: "0,2" }).waitFor();
  await page.locator("#source").fill(".x");
  await sees(page, "“x” is not in the alphabet");
  assert.equal(await page.getByLabel("Alphabet").inputValue(), "0-2");
});

test("Compare and Learn ask the same questions, through the worker", async () => {
  const page = await openLab({ source: "[ab][ab]*", word: "", compare: "(a+b)Σ*" });
  await page.getByRole("button", { name: /^Union/ }).click();
  await button(page, "Use a, b").click();
  await sees(page, "They accept the same words");

  const learning = await openLab({ view: "learn", learning: { data: "target", target: "Σ*1" } });
  await button(learning, "Use 0, 1").click();
  await sees(learning, "✓ equal to the target");
});

test("what is no automaton leaves the automaton alone, and is named", async () => {
  const page = await openLab();
  const before = await documentOf(page);
  const files = [
    ["ab\naab\nba\n", "list of words"],
    ['{"states": ["p"]}', "JSON"],
    ["\\begin{tikzpicture}\n\\node[state] (p) {p};", "TikZ"],

    ["2 4\n4 2 0 1 3\n3 2 1 3", "PAutomaC"],
  ];
  for (const [content, name] of files) {
    await openFile(page, "thing", content);
    await sees(page, new RegExp(`Could not open thing.*${name}`));
    assert.deepEqual(await documentOf(page), before);
  }
});

test("AT&T text, a table and a saved page open", async () => {
  const page = await openLab();
  await openFile(page, "a.att", "0 1 a\n1 1 b\n1\n");
  await documentWhen(page, hasLanguage("ab*"));
  await openFile(page, "t.md", "| | x |\n|---|---|\n| →p | q |\n| *q | p |\n");
  const saved = await documentWhen(page, hasLanguage("x(xx)*"));
  await button(page, "Share").click();
  const offline = await downloaded(page, button(page, "Save as a page that works offline"));
  assert.ok(offline.length < 1.9e6, "Quarto cannot inline a larger page");

  const other = await openLab();
  await openFile(other, "neuromata.html", offline);
  assert.deepEqual(await documentWhen(other, ({ source }) => source === saved.source), saved);
});

test("a machine without a start says what it is, and asks for one", async () => {
  const page = await openLab();
  await openFile(page, "m.dot", 'digraph { a -> b [label="t/on"]; b -> a [label="t/off"] }');
  await sees(page, "The Mealy machine has no start state");
  await page.getByLabel("Start state").selectOption({ label: "b" });
  await sees(page, "✓ equal to the target");
  await panel(page, "target").locator(".arrow", { hasText: "t/off" }).waitFor();
  assert.equal((await documentOf(page)).learning.start, "b");
});

test("examples are shown before any training, and two classes are asked about", async () => {
  const page = await openLab();
  const rows = Array.from({ length: 30 }, (_, index) => (index + 2).toString(2).slice(1)).map(
    (word, index) => `${index},"[${[...word].join(", ")}]",${word.length % 2 ? "odd" : "even"}`,
  );
  await openFile(page, "frame.csv", `,seq,y\n${rows.join("\n")}`);
  const review = page.getByRole("region", { name: "What was read" });
  await sees(review, "30 rows, with words of 1 to 4 symbols");
  await sees(review, "Line 1 is taken for a header");
  await review.getByRole("row", { name: "5 0 1 even" }).waitFor();
  await sees(page, "Check what was read");
  assert.equal(await page.getByRole("group", { name: "Replay" }).count(), 0);

  await button(review, "odd").click();
  await review.getByRole("row", { name: "5 0 1 reject" }).waitFor();
  await button(page, "Train").click();
  await button(page, "Send to Encode").click();
  await documentWhen(page, hasLanguage("[01]([01][01])*"));
});

test("examples with an error open, so that it can be corrected", async () => {
  const page = await openLab();
  await openFile(page, "slip.csv", "a,accept\nb,reject\nab,acept\nba,reject");
  await sees(page, "“acept” is not a verdict");
  await page.getByRole("textbox", { name: "Examples" }).fill("a,accept\nb,reject\nab,accept\nba,reject");
  await sees(page, "4 rows");
  await sees(page, /at least 6/);
});

test("a test list says how much it checked", async () => {
  const page = await openLab({ source: "0*1", word: "", tests: "word,expected\n001 0\n2, reject\n1" });
  await sees(page, "3 words, 1 failing (listed first), 1 with no verdict to check");
  await page.getByRole("row", { name: /^3 2 reject no input ✓/ }).waitFor();
});

test("a label on the diagram takes a range, and the comments stay where they were", async () => {
  const page = await openLab({
    source: 'start: p\naccept: q\nlabel: q "done"\n# the only move\np -> q : a',
    word: "",
  });
  assert.equal(await state(page, "q").locator("title").textContent(), "done");
  await page.locator(".arrow text", { hasText: "a" }).click();
  await page.getByLabel("Symbols").fill("0-2, eps");
  await page.getByLabel("Symbols").press("Enter");
  const { source } = await documentWhen(page, hasLanguage("[012]?"));
  assert.match(source, /label: q "done"\n# the only move\np -> q : 0, 1, 2, ε/);
  await sees(page, "Read as an empty transition");
});

test("an element reads a document and seeks in it at once, before the full core has loaded", async () => {
  const page = await openLab();
  const step = await page.locator("neuromata-lab").evaluate(
    (lab) =>
      new Promise((resolve) => {
        lab.addEventListener("neuromata-step", ({ detail }) => detail.step > 0 && resolve(detail));
        lab.document = { source: "start: p\naccept: p\np -> p : x", word: "x".repeat(20) };
        lab.seek(15);
      }),
  );
  assert.deepEqual([step.step, step.accepted], [15, true]);
});
