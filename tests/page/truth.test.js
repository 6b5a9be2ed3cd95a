// Whatever the page says belongs to the present input.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Automaton, paperExpression } from "../support/core.js";
import {
  button,
  chooseExample,
  chooseForm,
  course,
  documentOf,
  fromMenu,
  openLab,
  panel,
  sees,
  textOf,
  visit,
  wordField,
} from "../support/lab.js";

test("in every frame of a play, each neuron is as full as its number says", async () => {
  const page = await openLab({ gain: 5, word: "0111111110" });
  await page.getByLabel("Speed").selectOption({ label: "4/s" });
  const { worst, steps } = await page.locator("neuromata-lab").evaluate(async (lab) => {
    const steps = new Set();
    let worst = 0;
    lab.play();
    while (steps.size < 7) {
      await new Promise(requestAnimationFrame);
      steps.add(lab.document.step);
      for (const unit of lab.shadowRoot.querySelectorAll(".now .unit")) {
        const filled =
          (unit.querySelector(".lit")?.getBBox().height ?? 0) / unit.querySelector(".rim").getBBox().height;
        worst = Math.max(worst, Math.abs(filled - parseFloat(unit.querySelector(".value").textContent)));
      }
    }
    return { worst, steps: steps.size };
  });
  assert.ok(worst < 0.011, `${worst} over ${steps} steps`);
});

test("a verdict on a prefix says so, and there is none before the first symbol", async () => {
  const page = await openLab();
  assert.equal(await textOf(page, ".chip"), "nothing read yet");
  await page.keyboard.press("ArrowRight");
  assert.equal(await textOf(page, ".chip"), "so far: reject");
  await page.keyboard.press("End");
  assert.equal(await textOf(page, ".chip"), "word accepted");
});

test("a symbol outside the alphabet is marked on the tape, and the word gets no verdict", async () => {
  const page = await openLab({ source: "(ab)*", word: "a" });
  await page.evaluate(() => addEventListener("neuromata-step", ({ detail }) => (globalThis.heard = detail)));
  await wordField(page).fill("abc");
  await sees(page, "“c” at position 3");
  assert.deepEqual(await page.locator(".cell").allTextContents(), ["start", "a", "b", "c"]);
  assert.equal(await textOf(page, ".cell.foreign"), "c");
  assert.equal(await textOf(page, ".verdict-box"), "no verdict");
  assert.equal(await page.evaluate(() => globalThis.heard), undefined);
});

test("while the source is wrong, nothing speaks of the last good automaton as if it were there", async () => {
  const page = await openLab({
    source: "(a|b)*abb",
    word: "abb",
    compare: "(a|b)*abb",
    tests: "abb, accept",
    step: 3,
  });
  const claims = /✓|word accepted|is exactly|0 failing|DFA needs|is enough|stays off|proved right/;
  const claimsNothing = async (what) => assert.doesNotMatch(await textOf(page, ".frame"), claims, what);
  await sees(page, "They accept the same words");
  await button(page, "Learn").click();
  await sees(page, "✓ equal to the target");
  await button(page, "Encode").click();
  await page.locator("#source").fill("(a|b)*abb)");
  await claimsNothing("Encode");
  await button(page, "Export").click();
  await sees(page, "Nothing can be exported until the text is corrected");
  assert.equal(await page.locator("dialog .choices").count(), 0);
  await page.keyboard.press("Escape");
  await button(page, "Share").click();
  await sees(page, "with its problem");
  await page.keyboard.press("Escape");
  await button(page, "Stability").click();
  await sees(page, "Nothing is proved");
  await claimsNothing("Stability");
  await button(page, "Learn").click();
  await sees(page, "there is nothing to learn");
  await claimsNothing("Learn");
});

test("a message and a chosen symbol go with their automaton", async () => {
  const page = await openLab({ source: "[abc]*", word: "a" });
  await button(page, "Random rejected word").click();
  await sees(page, "This automaton accepts every word");
  await fromMenu(page, "network", "Weights");
  await page.getByLabel("Symbol", { exact: true }).selectOption({ label: "c" });
  await page.locator("#source").fill("a+");
  await sees(page, "Weights for the symbol a");
  assert.equal(await page.locator(".message").count(), 0);
  assert.equal(await panel(page, "network").locator("text", { hasText: /^H$/ }).count(), 4);
});

test("the gain key, the opening line and the proof agree, at η too, and none guesses", async () => {
  const page = await openLab();
  await chooseExample(page, "Leaks that add up");
  await sees(page, "is not this automaton");
  await wordField(page).fill("a");
  await page.getByTitle("Set the gain to η").click();
  await page.locator(".gain-key [aria-current]", { hasText: "unknown" }).waitFor();
  await sees(page, "it is not known whether");
  await button(page, "Stability").click();
  await sees(page, "? Unknown");

  const slow = await openLab({ source: "(a|b)*a(a|b){9}(a|b|c){5000}", word: "", gain: 6 });
  await sees(slow, "5,012 units");
  assert.equal(await textOf(slow, ".gain-key [aria-current]"), "not checked yet");
});

test("Break it stays near the least gain and fails visibly, or says why it cannot", async () => {
  const source = paperExpression(21);
  const page = await openLab({ source, word: "", view: "stability" });
  await button(page, "Break it").click();
  await sees(page, "✗ Refuted");
  await page.keyboard.press("End");
  await sees(page, "the network accepts, but the automaton rejects");
  const { gain, word } = await documentOf(page);
  assert.ok(gain > 5 && gain < 5.65, `${gain}`);
  assert.ok(Automaton.fromRegex(source).encode({ gain }).run(word).output > 0.7);
  await page.locator("#source").fill("(ab)*");
  await sees(page, "It cannot be broken: no unit has two inputs");
  assert.equal(await button(page, "Break it").isDisabled(), true);
});

test("a link and a reload keep the place on the tape", async () => {
  const page = await openLab();
  await page.keyboard.press("End");
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await sees(await visit(link), "word accepted");
  await page.keyboard.press("Escape");
  await button(page, "Step back").click();
  await page.reload();
  await sees(page, "After 7 of 8");
});

test("a missing start state shows in every form, in Compare and in an untouched embed", async () => {
  const startless = "accept: q\np -> q : a";
  const page = await openLab({ source: startless, word: "", compare: "∅" });
  for (const form of ["Minimal DFA", "Reduced"]) {
    await chooseForm(page, form);
    await sees(page.locator(".status"), "has no start state");
    assert.doesNotMatch(await textOf(page, ".frame"), /accept the same words|\d units/);
  }
  await page.getByLabel("Start state").selectOption({ label: "p" });
  await sees(page, "They differ");
  await page.getByRole("textbox", { name: "Second automaton" }).fill(startless);
  await sees(panel(page, "compare"), "has no start state");
  const embed = await course(`<script type="module" src="neuromata.js"></script>
    <neuromata-lab automaton="${startless}" panels="automaton tape" readonly></neuromata-lab>`);
  await embed.getByText("has no start state").waitFor();
});

test("long names stay apart, and a state named y is not the output", async () => {
  const [first, second] = ["client", "server"].map((end) => `waiting_for_the_${end}_to_answer`);
  const page = await openLab({
    source: `start: ${first}\naccept: y\n${first} -> ${second} : a\n${second} -> y : a`,
    word: "aa",
  });
  await sees(page, "4 units");
  for (const [names, count] of [
    [".state > text", 3],
    [".now .name", 4],
    ["[data-panel=trace] text.end", 4],
  ])
    assert.equal(new Set(await page.locator(names).allTextContents()).size, count, names);
});

test("failing words come first, and every row can be reached", async () => {
  const lines = Array.from(
    { length: 450 },
    (_, index) => `${"a".repeat(index + 1)}, ${index === 400 ? "reject" : "accept"}`,
  );
  const page = await openLab({ source: "a*", word: "", tests: lines.join("\n") });
  await sees(page, "450 words, 1 failing");
  const rows = panel(page, "tests").locator("tbody th");
  assert.equal(await rows.first().textContent(), "401");
  for (let turn = 0; turn < 4; turn++) await button(page, "Next rows").click();
  assert.equal(await rows.last().textContent(), "450");
});
