// A document survives any detour.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  bring,
  button,
  centerOf,
  chooseExample,
  chooseForm,
  documentOf,
  documentWhen,
  drag,
  hasLanguage,
  openFile,
  openLab,
  panel,
  sees,
  site,
  state,
  visit,
  wordField,
} from "../support/lab.js";

const MINE = "# mine\nstart: p\naccept: q, r\np -> q : a # one way\np -> r : a\nq -> q : b\nr -> r : b";

const placeOf = (page, name) =>
  state(page, name)
    .locator(".body")
    .evaluate((body) => [body.cx.baseVal.value, body.cy.baseVal.value]);

test("another form can be dragged and tidied, and leaves the source and its layout alone", async () => {
  const page = await openLab({ source: MINE, word: "ab" });
  await drag(page, state(page, "p"), 0, 50);
  const { positions } = await documentOf(page);
  for (const [form, name] of [
    ["Minimal DFA", "q1"],
    ["Reduced", "p"],
  ]) {
    await chooseForm(page, form);
    const automatic = await placeOf(page, name);
    await drag(page, state(page, name), 30, -40);
    const dragged = await placeOf(page, name);
    assert.notDeepEqual(dragged, automatic);
    await chooseForm(page, "As given");
    await chooseForm(page, form);
    assert.deepEqual(await placeOf(page, name), dragged);
    await button(page, "Tidy").click();
    await state(page, name).click();
    assert.equal(await page.getByLabel("Name").count(), 0);
    for (const key of ["Delete", "a"]) await page.keyboard.press(key);
    await sees(page, "Press “Edit this form”");
    const document = await documentOf(page);
    assert.deepEqual([document.source, document.positions], [MINE, positions]);
  }
  await button(page, "Edit this form").click();
  await documentWhen(page, ({ source, variant }) => source !== MINE && variant === "typed");
  await button(page, "Undo").click();
  assert.equal((await documentOf(page)).source, MINE);
});

test("a layout outlives a typing error, another expression and a reload in between", async () => {
  const page = await openLab({ source: "(a|b)*abb", word: "" });
  await drag(page, state(page, "q1"), 0, 70);
  const dragged = await placeOf(page, "q1");
  for (const detour of ["(a|b)*abb)", "(a|b)*abba", "", "start: q1\nq1 ->"]) {
    await page.locator("#source").fill(detour);
    if (detour.endsWith("a")) assert.notDeepEqual(await placeOf(page, "q1"), dragged);
    await page.reload();
    await page.locator("#source").fill("(a|b)*abb");
    assert.deepEqual(await placeOf(page, "q1"), dragged, detour);
  }
});

test("a typed word is never replaced, and an example's word comes back", async () => {
  const page = await openLab();
  const source = page.locator("#source");
  const original = await documentOf(page);
  await source.fill("x*y");
  await documentWhen(page, ({ word }) => /^x*y$/.test(word));
  await source.fill(original.source);
  assert.equal((await documentOf(page)).word, original.word);
  await wordField(page).fill("010");
  await page.reload();
  await page.getByLabel("k", { exact: true }).fill("12");
  for (const text of ["0*", "0*(", "0*1*0"]) await source.fill(text);
  assert.equal(await wordField(page).inputValue(), "010");
  await wordField(page).fill("");
  await source.fill("1*");
  assert.equal(await wordField(page).inputValue(), "");
});

test("a diagram edit keeps comments and the expression, and waits while the text is wrong", async () => {
  const page = await openLab({ source: MINE, word: "" });
  await state(page, "q").click();
  await button(page, "Accepting").click();
  assert.match(
    (await documentWhen(page, ({ source }) => source !== MINE)).source,
    /^# mine\n[^]*p -> q : a +# one way/,
  );

  await page.locator("#source").fill(`${MINE}\nr -> p`);
  await sees(page, "Correct the text to edit the diagram");
  await page.mouse.dblclick(...(await centerOf(page.locator(".canvas"))));
  await page.keyboard.press("n");
  assert.equal((await documentOf(page)).source, `${MINE}\nr -> p`);

  await page.locator("#source").fill("(ab)*");
  await button(page, "Add state").click();
  await documentWhen(page, ({ source }) => source.startsWith("# began as (ab)*\n"));
});

test("a refused label stays until it is corrected or given up", async () => {
  const page = await openLab({ source: "start: p\naccept: q\np -> q : a", word: "" });
  await page.locator(".arrow text").click();
  await page.getByLabel("Symbols").fill("b c");
  await state(page, "q").click();
  await sees(page.getByRole("alert"), "Expected a comma");
  assert.equal(await page.getByLabel("Symbols").inputValue(), "b c");
  await page.getByLabel("Symbols").fill("b, c");
  await state(page, "q").click();
  await documentWhen(page, hasLanguage("b|c"));
  await page.getByLabel("Name").fill("p");
  await page.getByLabel("Name").press("Enter");
  await sees(page, "already called");
  await button(page, "Cancel").click();
  await state(page, "p").click();
  assert.equal(await page.getByLabel("Name").inputValue(), "p");
});

test("Delete takes the state that is marked, after a drag or a Tab", async () => {
  const page = await openLab({ source: MINE, word: "" });
  for (const moveOn of [() => drag(page, state(page, "r"), 20, 20), () => page.keyboard.press("Tab")]) {
    await state(page, "q").click();
    await page.getByLabel("Name").waitFor();
    await moveOn();
    assert.equal(await page.locator(".state.selected > text").textContent(), "r");
    await page.keyboard.press("Delete");
    await documentWhen(page, ({ source }) => source.includes("states: p, q\n"));
    await page.keyboard.press("Control+z");
    await state(page, "r").waitFor();
  }
});

test("Ctrl+Z works after Open, after drawing an arrow, and after a control has gone", async () => {
  const page = await openLab({ source: MINE, word: "" });
  const isMine = ({ source }) => source === MINE;
  const changes = [
    async () => {
      await page.getByLabel("Open a file").focus();
      await openFile(page, "a.txt", "x*");
    },
    async () => {
      await page.keyboard.down("Shift");
      await state(page, "q").dragTo(state(page, "r"), { steps: 4 });
      await page.keyboard.up("Shift");
      await page.locator(".editor-bar input:focus").waitFor();
    },
    async () => {
      await state(page, "r").click();
      await button(page, "Delete").click();
    },
  ];
  for (const change of changes) {
    await change();
    await documentWhen(page, (document) => !isMine(document));
    await page.keyboard.press("Control+z");
    await documentWhen(page, isMine);
  }
});

test("a paste or a drop goes where it was aimed", async () => {
  const page = await openLab({ source: "a*b", word: "ab", compare: "a" });
  await bring(panel(page, "compare"), "drop", "start: p\naccept: q\np -> p : a\np -> q : b");
  await sees(page, "They accept the same words");
  await bring(panel(page, "tests"), "drop", "aab, accept\nba, reject");
  await sees(page, "2 words, 0 failing");
  const before = await documentOf(page);
  assert.equal(before.source, "a*b");
  await button(page, "Share").click();
  const preview = page.locator("dialog neuromata-lab");
  await bring(wordField(preview), "paste", "aab");
  await bring(preview.locator(".canvas"), "drop", "z*");
  await preview.locator(".arrow", { hasText: "z" }).waitFor();
  await bring(page.locator("dialog"), "drop", "y*");
  await page.waitForTimeout(200);
  assert.deepEqual(await documentOf(page), before);
});

test("a damaged link loses neither the work nor its own error over a reload", async () => {
  const fresh = await visit(`${site.url}#v2.broken`);
  await sees(fresh, "damaged or cut short");
  await fresh.waitForTimeout(900);
  await fresh.reload();
  await sees(fresh, "damaged or cut short");

  const page = await openLab({ source: "x*y", word: "" });
  await page.goto(`${site.url}#v2.broken`);
  await sees(page, "damaged or cut short");
  await page.reload();
  await documentWhen(page, (document) => document?.source === "x*y");
});

test("Back and Forward bring each entry's own document, even untouched or too large to link", async () => {
  const other = await openLab({ source: "x*y", word: "" });
  await other.waitForURL(/#v2/);
  const noise = Array.from({ length: 40_000 }, (_, index) => Math.imul(index, 2654435761).toString(36)).join(
    " ",
  );
  for (const fields of [undefined, { source: `start: p\n# ${noise}` }]) {
    const page = await openLab(fields);
    const { source } = await documentOf(page);
    await page.waitForTimeout(1000);
    assert.ok(page.url().length < 100);
    await page.goto(other.url());
    await documentWhen(page, (document) => document.source === "x*y");
    await page.goBack();
    await documentWhen(page, (document) => document.source === source);
    await page.goForward();
    await documentWhen(page, (document) => document.source === "x*y");
  }
});

test("the last keystroke is saved when the page is hidden, with no beforeunload", async () => {
  const page = await openLab();
  const saved = await page.locator("#source").evaluate((box) => {
    for (const value of ["x", "xy"]) Object.assign(box, { value }).dispatchEvent(new Event("input"));
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    return history.state.source;
  });
  assert.equal(saved, "xy");
});

test("Back leads from an example, a file or a blank page to earlier work, even after a reload", async () => {
  const page = await openLab();
  await page.locator("#source").fill("(ab|c)*cc");
  const ways = [
    () => chooseExample(page, "Ends in abb"),
    () => openFile(page, "a.txt", "x*"),
    () => button(page, "New").click(),
  ];
  for (const leave of ways) {
    await leave();
    await documentWhen(page, ({ source }) => source !== "(ab|c)*cc");
    await page.reload();
    await button(page, "Play").waitFor();
    await page.goBack();
    await documentWhen(page, (document) => document?.source === "(ab|c)*cc");
  }
});
