import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { button, fromMenu, panel, openFile, openLab, sees, site, visit } from "../support/lab.js";
import { ENDS_IN_AB, check, linkTo, openExercise } from "../support/exercise.js";
import { seeded } from "../support/random.js";
import { randomStock } from "../support/stock.js";

async function audit(page, what) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(
    violations.map(
      ({ id, nodes }) => `${what}: ${id} at ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`,
    ),
    [],
  );
  const overflowing = await page
    .locator(".frame, .panel, dialog")
    .evaluateAll((boxes) =>
      [document.documentElement, ...boxes]
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map((box) => `${box.tagName} ${box.className} ${box.dataset.panel}`),
    );
  assert.deepEqual(overflowing, [], what);
}

async function auditWithTables(page, what) {
  await audit(page, what);
  // The comparison of methods and the trials are tables already.
  const figures = await page
    .locator(".figure:not([data-panel=comparison], [data-panel=trials])")
    .evaluateAll((all) => all.map((figure) => figure.dataset.panel));
  for (const id of figures) await fromMenu(page, id, "Table");
  assert.equal(await page.locator(".figure :is(.drawing, canvas)").count(), 0);
  await audit(page, `${what} as tables`);
  for (const id of figures) {
    await panel(page, id)
      .getByRole("button", { name: /: menu$/ })
      .click();
    await panel(page, id).locator("[aria-pressed]").first().click();
  }
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 390],
  ["dark", 390],
]) {
  const options = { colorScheme, viewport: { width, height: 800 }, hasTouch: width < 500 };

  test(`no violations and no overflow in any view, ${colorScheme} at ${width} px`, async () => {
    const page = await openLab(
      { gain: 4, word: "0111111110", tests: "0, accept\nx", compare: "0*" },
      options,
    );
    await page.keyboard.press("End");
    await sees(page, "They differ");
    await page.locator(".state").first().click();
    await auditWithTables(page, "Encode");
    for (const name of ["Export", "Share"]) {
      await button(page, name).click();
      await page
        .locator(name === "Share" ? "dialog .state" : "dialog .choices")
        .first()
        .waitFor();
      await audit(page, name);
      await page.keyboard.press("Escape");
    }
    await button(page, "Stability").click();
    await sees(page, "5.6477");
    await auditWithTables(page, "Stability");
    await page.locator("#source").fill("(0|10*1)*");
    await page.locator("#source").fill("(0|10*1)*(");
    await audit(page, "an error");
    await page.locator("#source").fill("(0|10*1)*");
    await fromMenu(page, "network", "Enlarge");
    await audit(page, "an enlarged figure");
    await page.keyboard.press("Escape");
    await button(page, "Learn").click();
    await sees(page, "equal to the target");
    await button(page, "Compare").click();
    await page.getByRole("row", { name: /^Second-order/ }).waitFor();
    await auditWithTables(page, "Learn");
  });

  test(`nor with other networks, ${colorScheme} at ${width} px`, async () => {
    const page = await openLab({ architecture: "lstm" }, options);
    await sees(page, "This LSTM is exactly");
    await auditWithTables(page, "an LSTM in Encode");
    await button(page, "Inspect").click();
    await button(page, "Break it").click();
    await button(page, "To the end").click();
    await sees(page, "random words were tried");
    await auditWithTables(page, "Inspect");
    await openFile(
      page,
      "classes.safetensors",
      randomStock(seeded(1), { cell: "rnn", units: 4, layers: 2, logits: 3 }),
    );
    await sees(page, "Assumed:");
    await sees(page, "random words were tried");
    await audit(page, "a network with three classes");
  });

  test(`nor in Size, ${colorScheme} at ${width} px`, async () => {
    const page = await openLab({ view: "subsets", step: 5 }, options);
    await sees(page, "Why at least 6?");
    await auditWithTables(page, "the subset construction");
    await button(page, "How often is the NFA smaller?").click();
    await sees(page, /of 100 random NFAs/);
    await auditWithTables(page, "the experiment");
  });

  test(`nor where the page asks or shows what it read, ${colorScheme} at ${width} px`, async () => {
    const page = await openLab(undefined, options);
    await page.locator("#source").fill("Σ*1(0+1)");
    await sees(page, "What does “+” mean here?");
    await audit(page, "the questions");
    await openFile(page, "words.csv", "seq,y\n0,odd\n01,even\n011,odd\n0,odd");
    await sees(page, "What was read");
    await audit(page, "the examples as read");
    await openFile(page, "mealy.dot", 'digraph { a -> b [label="t/on"]; b -> a [label="t/off"] }');
    await sees(page, "has no start state");
    await audit(page, "the choice of a start");
  });

  test(`nor in the lesson, ${colorScheme} at ${width} px`, async () => {
    const page = await visit(`${site.url}lesson.html`, options);
    await audit(page, "the lesson");
    for (const chapter of readdirSync("dist/lesson")) {
      await page.goto(`${site.url}lesson/${chapter}`);
      for (const lab of await page.locator("[remember]").all()) await check(lab);
      await audit(page, chapter);
    }
  });

  test(`nor in an exercise and its marking, ${colorScheme} at ${width} px`, async () => {
    const page = await visit(linkTo({ ...ENDS_IN_AB, view: "teacher" }), options);
    await sees(page, "It can be solved");
    await audit(page, "the teacher's view");
    await button(page, "Mark answers").click();
    await page
      .getByLabel("Choose answers")
      .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("ab") });
    await sees(page, "1 wrong");
    await audit(page, "the marks");
    await audit(await openExercise(ENDS_IN_AB, options), "the student's view");
  });
}

test("with reduced motion nothing is animated", async () => {
  for (const [reducedMotion, moves] of [
    ["no-preference", true],
    ["reduce", false],
  ]) {
    const page = await openLab(undefined, { reducedMotion });
    const animations = await page.locator("neuromata-lab").evaluate(async (lab) => {
      lab.seek(1);
      await lab.updateComplete;
      await new Promise(requestAnimationFrame);
      return lab.shadowRoot.getAnimations().length;
    });
    assert.equal(animations > 0, moves);
  }
});
