// A seeded random walk of what users do. After each action, undo must restore the document, and
// the screen must say what a fresh page says about the same document.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import {
  button,
  chooseExample,
  chooseForm,
  documentOf,
  drag,
  openFile,
  openLab,
  touch,
  wordField,
} from "../support/lab.js";
import { asText, randomAutomaton, randomWord, seeded } from "../support/random.js";

const SEEDS = process.env.NEUROMATA_WALKS?.split(",").map(Number) ?? [1, 2];
const ACTIONS_PER_WALK = 45;
const SOURCES = [
  "(a|b)*abb",
  "(ab)*",
  "[ab]*",
  "a(b",
  "a+b",
  "0*1",
  "",
  "accept: q\np -> q : a",
  "start: p\np -> q : ε\nq ->",
];
/** All that the page states about a document. */
const STATEMENTS =
  ".lead, .status, .proof, .verdict-box, .narration, .gain-key, .subtitle, .plots .caption, .result, " +
  ".now, .bands, .cells, .diagram text";

function actionsOn(page, below) {
  const pick = (choices) => choices[below(choices.length)];
  const source = page.locator("#source");
  const ifPresent = (locator, act) => async () => {
    const count = await locator.count();
    if (count) await act(locator.nth(below(count)));
  };
  const press = (name) =>
    ifPresent(page.getByRole("button", { name, exact: true, disabled: false }), (control) => control.click());
  const states = page.locator(".state[role=button]");
  const onState = (key) =>
    ifPresent(states, async (state) => {
      await state.focus();
      await page.keyboard.press(key);
    });
  return {
    "type a source": () => source.fill(pick(SOURCES)),
    "type an automaton": () => source.fill(asText(randomAutomaton(below, 2 + below(4)))),
    "type a stray bracket": async () => source.fill(`${await source.inputValue()})`),
    "type a word": () => wordField(page).fill(randomWord(below, below(7), 3)),
    "choose an example": () =>
      chooseExample(page, pick(["Ends in abb", "Leaks that add up", "Numbers, with empty transitions"])),
    "open a file": async () => {
      await openFile(
        page,
        "m.dot",
        `digraph { p [root=true]; q [shape=doublecircle]; p -> q [label=${pick(["a", "b"])}] }`,
      );
      await page.getByLabel("Open a file").evaluate(async (input) => {
        while (input.value) await new Promise(requestAnimationFrame);
      });
    },
    "choose a form": ifPresent(page.getByLabel("Form", { exact: true }), () =>
      chooseForm(page, pick(["As given", "As given", "Reduced", "Smallest NFA", "Minimal DFA"])),
    ),
    "drag a state": ifPresent(states, (state) => drag(page, state, below(40) - 20, 25)),
    "toggle a start": onState("s"),
    "toggle acceptance": onState("a"),
    "delete a state": onState("Delete"),
    "add a state": press("Add state"),
    tidy: press("Tidy"),
    "begin anew": press("New"),
    "answer about +": ifPresent(page.getByRole("button", { name: /^Union/ }), (answer) => answer.click()),
    "set the gain": ifPresent(page.getByRole("slider", { name: "Gain" }), (slider) =>
      slider.fill(String(3 + below(7))),
    ),
    step: press("Step forward"),
    compare: ifPresent(page.getByRole("textbox", { name: "Second automaton" }), (box) =>
      box.fill(pick(SOURCES)),
    ),
    test: ifPresent(page.getByRole("textbox", { name: "Words to test" }), (box) =>
      box.fill(`${randomWord(below, 3)}, accept`),
    ),
    "switch the view": () => button(page, pick(["Encode", "Encode", "Stability"])).click(),
  };
}

/** What is visible once no job runs. A figure that is marked as out of date states nothing. */
async function statements(page) {
  await page
    .getByText(/not checked yet|Checking|Comparing…|Searching for/)
    .first()
    .waitFor({ state: "detached" });
  const texts = await page
    .locator(STATEMENTS)
    .evaluateAll((parts) =>
      parts
        .filter((part) => !part.closest(".stale") && part.checkVisibility())
        .map((part) => part.textContent),
    );
  return texts.map((text) => text.replace(/\s+/g, " ").trim());
}

/** While the smallest form is being sought, the page has not yet chosen a word for it. */
async function settledDocument(page) {
  await page.getByText("Searching for the smallest NFA").waitFor({ state: "detached" });
  return documentOf(page);
}

/** The view and the place on the tape are where the user is, and no part of the work. */
const work = (document) => ({ ...document, view: undefined, step: undefined });

for (const seed of SEEDS) {
  test(`walk ${seed}: undo restores the document, and nothing on screen is stale`, async () => {
    const fields = { compare: "a*", tests: "a, accept" };
    const [page, witness] = [await openLab(fields), await openLab(fields)];
    for (const lab of [page, witness]) await touch(lab);
    for (const lab of [page, witness])
      for (let clicks = 0; clicks < 2; clicks++) await lab.getByText("Test many words").click();
    const below = seeded(seed);
    const actions = Object.entries(actionsOn(page, below));
    const done = [];
    let undone = 0;
    for (let turn = 0; turn < ACTIONS_PER_WALK; turn++) {
      const [name, act] = actions[below(actions.length)];
      done.push(name);
      const before = await settledDocument(page);
      await act();
      const after = await settledDocument(page);

      // The witness passes through a blank page, so that it remembers nothing.
      await witness.locator("neuromata-lab").evaluate((lab, document) => {
        lab.document = { source: "" };
        lab.document = document;
      }, after);
      const isBroken = (await page.locator(".figure.stale").count()) > 0;
      const [shown, fresh] = [await statements(page), await statements(witness)];
      // With nothing to mark as out of date, a fresh page has empty figures there.
      const stated = (texts) => texts.filter((text) => text && !(isBroken && text === "start"));
      assert.deepEqual(stated(shown), stated(fresh), done.join(", "));

      if (isDeepStrictEqual(work(after), work(before))) continue;
      await page.keyboard.press("Control+z");
      assert.deepEqual(await settledDocument(page), before, `undo after ${done.join(", ")}`);
      await page.keyboard.press("Control+y");
      assert.deepEqual(await settledDocument(page), after, `redo after ${done.join(", ")}`);
      undone++;
    }
    assert.ok(undone > ACTIONS_PER_WALK / 3, `only ${undone} actions changed anything`);
  });
}
