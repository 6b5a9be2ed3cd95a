// The smallest NFA, the subset construction and the experiment, as a user meets them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Automaton, paperExpression, runTrial } from "../support/core.js";
import {
  button,
  chooseForm,
  course,
  documentOf,
  documentWhen,
  downloaded,
  fromMenu,
  isInView,
  openLab,
  panel,
  sees,
  textOf,
  wordField,
} from "../support/lab.js";

const DFA_OF_L2 = Automaton.fromRegex(paperExpression(2)).minimalDfa().export("text");
const subtitle = (page, id) => textOf(panel(page, id), ".subtitle");
const setsDrawn = (page) => panel(page, "subsets").locator(".state text").allTextContents();
const says = (page, id, text) => sees(panel(page, id), text);

test("a DFA of 17 states is offered as an NFA of 6, with the reason", async () => {
  const page = await openLab({ source: DFA_OF_L2 });
  await says(page, "automaton", "6 states are enough, and no NFA has fewer.");
  await button(page, "Show that NFA").click();
  await says(page, "network", /^7 units/);
  assert.equal((await documentOf(page)).source, DFA_OF_L2);

  await button(page, "Why?").click();
  const language = new RegExp(`^(${paperExpression(2).replaceAll(" ", "")})$`);
  const [endings, ...rows] = await panel(page, "smallest")
    .locator("tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim().replace("λ", ""))),
    );
  assert.equal(rows.length, 6);
  for (const [beginning, ...marks] of rows)
    assert.deepEqual(
      marks,
      endings.slice(1).map((ending) => (language.test(beginning + ending) ? "✓" : "✗")),
    );
  await panel(page, "smallest").locator(".crossing").nth(1).click();
  assert.equal((await documentOf(page)).word, rows[0][0] + endings[2]);

  await page.waitForTimeout(600);
  await page.reload();
  await says(page, "network", /^7 units/);
});

test("the smallest form follows the text, and an old one is never taken for it", async () => {
  const page = await openLab({ variant: "smallest", source: "(aaa)*|(aaaaa)*" });
  await says(page, "automaton", "8 states are enough, and no NFA has fewer.");
  const meanwhile = await page.locator("#source").evaluate(async (box) => {
    box.value = "(a|b)*abb";
    box.dispatchEvent(new Event("input"));
    const root = box.getRootNode();
    await root.host.updateComplete;
    return [
      root.querySelector(".subtitle").textContent,
      root.querySelector(".narration").textContent.trim(),
      box.ariaInvalid,
    ];
  });
  assert.deepEqual(meanwhile, ["Out of date", "Searching for the smallest NFA…", "false"]);
  await says(page, "automaton", "4 states are enough");
  await page.locator("#source").fill("(a|b*abb");
  await says(page, "smallest", "waits for the problem above");
  assert.equal(await page.getByText("are enough").count(), 0);
  await page.locator("#source").fill("∅");
  await says(page, "automaton", "1 state is enough");
});

test("an undecided search says what is open", async () => {
  const hard = Automaton.randomNfa(20, { seed: 3 });
  const { automaton, lowerBound } = Automaton.parse(hard.export("text")).smallestNfa();
  assert.ok(lowerBound < automaton.size);
  const page = await openLab({ variant: "smallest", source: hard.export("text") });
  await says(
    page,
    "automaton",
    `${automaton.size} states are enough, and no NFA has fewer than ${lowerBound}.`,
  );
  await says(page, "smallest", "it is open whether fewer");
});

test("a machine that is learned with 17 states goes to Encode as 7 units", async () => {
  const page = await openLab({ view: "learn" });
  await says(page, "learned", "17 states");
  await page.getByRole("button", { name: /^Encode as 7 units/ }).click();
  await says(page, "network", /^7 units/);
  assert.equal(Automaton.parse((await documentOf(page)).source).size, 17);
});

test("a form can be the first thing chosen, and one that is too large does not blame the text", async () => {
  const page = await openLab();
  await chooseForm(page, "Reduced");
  await documentWhen(page, ({ variant }) => variant === "reduced");
  await page.locator("canvas").first().scrollIntoViewIfNeeded();
  await chooseForm(page, "Minimal DFA");
  await page.locator("#source").fill(paperExpression(30));
  await sees(page, "This form cannot be made");
  assert.equal(await page.locator("#source").getAttribute("aria-invalid"), "false");
});

test("one tape lights the NFA, the network and the DFA, which grows and keeps what it has met", async () => {
  const page = await openLab({ view: "subsets", word: "0100" });
  await says(page, "subsets", "so far 1 of 17 states");
  await button(page, "To the end").click();
  await sees(page, "units q1, q3, and q4 are on, which is the DFA’s state {q1, q3, q4}");
  assert.deepEqual(await setsDrawn(page), ["{0}", "{1}", "{1,3}", "{1,3,4}"]);
  assert.deepEqual(await page.locator(".state.active text").allTextContents(), ["q1", "q3", "q4", "{1,3,4}"]);
  assert.match(
    await textOf(panel(page, "subsets"), ".caption"),
    /^On 0, q1 goes to q1 and q3; q3 goes to q4\. .* a new set\.$/,
  );
  for (const id of ["automaton", "network", "subsets"]) assert.ok(await isInView(page, panel(page, id)), id);

  await wordField(page).fill("11");
  await says(page, "subsets", "so far 6 of 17 states");
  await page.waitForTimeout(600);
  await page.reload();
  await says(page, "subsets", "so far 6 of 17 states");
  await button(page, "Build all").click();
  await says(page, "subsets", "complete, with 17 states");
});

test("it steps as a textbook does, and gives the user's word back", async () => {
  const source = "start: p\naccept: r\np -> p : a, b\np -> q : a\nq -> r : b";
  const page = await openLab({ view: "subsets", source, word: "bbb" });
  const words = [];
  while (!/complete/.test(await subtitle(page, "subsets"))) {
    await button(page, "Next transition").click();
    words.push(await wordField(page).inputValue());
  }
  assert.deepEqual(words, ["a", "b", "aa", "ab", "aba", "abb"]);
  await fromMenu(page, "subsets", "Table");
  assert.deepEqual(
    (await panel(page, "subsets").locator("tbody tr").allInnerTexts()).map((row) => row.trim().split("\t")),
    [
      ["1", "{p}", "●○○", "no", "{p, q}", "{p}"],
      ["2", "{p, q}", "●○●", "no", "{p, q}", "{p, r}"],
      ["3", "{p, r}", "●●○", "yes", "{p, q}", "{p}"],
    ],
  );
  await button(page, "Back").click();
  assert.equal(await wordField(page).inputValue(), "aba");
  await says(page, "subsets", /^\?$/);
  await button(page, "Start over").click();
  assert.equal(await wordField(page).inputValue(), "bbb");
  await says(page, "subsets", "so far 1 of 3 states");
});

test("a saved picture has the sets' names in full, and as text", async () => {
  const source = 'start: idle\nidle -> idle : a\nidle -> "<b>waiting for an answer</b>" : a';
  const page = await openLab({ view: "subsets", source, word: "a", step: 1 });
  await says(page, "subsets", "so far 2 of 2 states");
  await fromMenu(page, "subsets", "Save as a picture…");
  const svg = String(await downloaded(page, button(page, "SVG")));
  assert.ok(svg.includes("{idle,&lt;b&gt;waiting for an answer&lt;/b&gt;}"));
});

test("it works for L₃₀, and says when a low gain has lost the DFA's state", async () => {
  const page = await openLab({
    view: "subsets",
    source: paperExpression(30),
    word: "0".repeat(40),
    step: 40,
  });
  await says(page, "subsets", "so far 33 states; the whole is too large to show");
  assert.match(await textOf(page, "tr[aria-current]"), /^33 ○●○●{31} yes 33 \?$/);
  await says(page, "smallest", "34 states are enough, and no NFA has fewer.");

  const leaky = await openLab({ view: "subsets", gain: 2, word: "0111111110", step: 10 });
  await sees(leaky, /which at this gain is not the DFA’s state/);
});

test("the experiment counts its trials, lists those at a mark, opens one and saves them all", async () => {
  const page = await openLab({
    view: "experiment",
    experiment: { kind: "nfa", size: 5, count: 30, seed: 2 },
  });
  const trials = Array.from({ length: 30 }, (_, index) => runTrial("nfa", 5, { seed: 2000 + index }));
  const smaller = trials.filter(({ nfaStates, dfaStates }) => nfaStates < dfaStates).length;
  await sees(page, `An NFA is smaller in ${smaller} of 30 random NFAs`);

  const csv = String(await downloaded(page, button(page, "Save CSV")));
  assert.deepEqual(
    csv.match(/^nfa,[^"]*/gm),
    trials.map(
      (trial) =>
        `nfa,5,2,${trial.seed},${trial.dfaStates},${trial.nfaStates},${trial.lowerBound},${trial.outcome},`,
    ),
  );

  const canvas = page.locator("canvas");
  await canvas.click({ position: { x: (await canvas.boundingBox()).width - 25, y: 90 } });
  const [, dfa, nfa] = /DFA (\d+), NFA (\d+)/.exec(await textOf(page, ".tooltip")).map(Number);
  const atMark = trials.filter((trial) => trial.dfaStates === dfa && trial.nfaStates === nfa);
  assert.equal(await panel(page, "trials").locator("tbody tr").count(), atMark.length);
  await button(page, "Open in Encode").click();
  await says(page, "network", new RegExp(`^${nfa + 1} units`));
  assert.equal((await documentOf(page)).source, atMark[0].source.trimEnd());
  await button(page, "Size").click();
  await sees(page, `An NFA is smaller in ${smaller} of 30 random NFAs`);
});

test("a long experiment shows its trials as they come, and can be stopped or changed", async () => {
  const page = await openLab({ view: "experiment", experiment: { size: 20, count: 1000 } });
  await sees(page, "so far, of 1,000");
  await sees(page, /Undecided: [1-9]/);
  await button(page, "Stop").click();
  await sees(page, "before it stopped");
  await page.getByLabel("Source", { exact: true }).selectOption({ label: "random DFAs" });
  await sees(page, /of 1,000 random DFAs/);
});

test("the experiment embeds alone, and a trial opens in the same element", async () => {
  const page = await course(
    '<script type="module" src="neuromata.js"></script>' +
      '<neuromata-lab view="experiment" panels="tally sizes trials"></neuromata-lab>',
  );
  await sees(page, /of 100 random NFAs/);
  assert.equal(await page.locator(".header, .setup").count(), 0);
  await button(page, "Open in Encode").click();
  await says(page, "automaton", "no NFA has fewer");
  await button(page, "Undo").click();
  await sees(page, /of 100 random NFAs/);
});
