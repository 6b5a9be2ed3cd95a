import assert from "node:assert/strict";
import { test } from "node:test";
import { Automaton } from "../support/core.js";
import {
  bring,
  button,
  centerOf,
  chooseExample,
  chooseForm,
  documentOf,
  documentWhen,
  downloaded,
  hasLanguage,
  openFile,
  openLab,
  panel,
  sees,
  state,
  touch,
} from "../support/lab.js";

const TWO_STATES = { source: "# mine\nstart: p\naccept: q\np -> q : a", word: "a" };
const JFLAP = `<?xml version="1.0"?><structure><type>fa</type><automaton>
  <state id="0" name="left"><x>40</x><y>70</y><initial/></state>
  <state id="1" name="right"><x>300</x><y>90</y><final/></state>
  <transition><from>0</from><to>1</to><read>0,1</read></transition></automaton></structure>`;

test("the mouse adds, renames, connects, drags and deletes, and nothing else moves", async () => {
  const page = await openLab(TWO_STATES);
  const [x, y] = await centerOf(state(page, "q"));
  await page.mouse.dblclick(x + 60, y - 80);
  const { positions } = await documentWhen(page, ({ positions }) => positions.length === 3);
  await page.getByLabel("Name").fill("r");
  await page.getByLabel("Name").press("Enter");
  await state(page, "r").click();
  await button(page, "Accepting").click();

  await page.keyboard.down("Shift");
  await state(page, "q").dragTo(state(page, "r"), { steps: 4 });
  await page.keyboard.up("Shift");
  await page.getByLabel("Symbols").fill("b c");
  await page.getByLabel("Symbols").press("Enter");
  await sees(page, "Expected a comma");
  await page.getByLabel("Symbols").fill("b, c");
  await page.getByLabel("Symbols").press("Enter");
  assert.match((await documentWhen(page, hasLanguage("a[bc]?"))).source, /^# mine\n/);
  await sees(page, "4 units");

  await page.mouse.move(...(await centerOf(state(page, "r"))));
  await page.mouse.down();
  await page.mouse.move(x + 60, y + 60, { steps: 5 });
  await page.mouse.up();
  const moved = await documentWhen(page, (document) => document.positions[2][2] > positions[2][2] + 50);
  assert.deepEqual(moved.positions.slice(0, 2), positions.slice(0, 2));

  await state(page, "r").click();
  await button(page, "Delete").click();
  await documentWhen(page, hasLanguage("a"));
  await button(page, "Undo").click();
  assert.deepEqual(await documentOf(page), moved);
  await button(page, "Tidy").click();
  await documentWhen(page, ({ positions }) => positions.length === 0);
});

test("the keyboard does it all, with Backspace for Delete", async () => {
  const page = await openLab(TWO_STATES);
  await state(page, "q").click();
  await button(page, "Done").click();
  for (const key of ["n", "a", "m", "Shift+Tab", "Enter"]) await page.keyboard.press(key, { delay: 40 });
  await page.keyboard.type("b\n");
  await documentWhen(
    page,
    ({ source }) => source.includes("q0 -> q : b") && source.includes("accept: q, q0"),
  );
  await page.keyboard.press("s");
  const before = await documentWhen(page, hasLanguage("a|b|λ"));
  for (const key of ["Enter", "ArrowDown"]) await page.keyboard.press(key);
  await documentWhen(page, ({ positions }) => positions[2][2] === before.positions[2][2] + 10);
  await page.keyboard.press("Backspace");
  await documentWhen(page, hasLanguage("a"));
  await page.keyboard.press("Control+z");
  await documentWhen(page, hasLanguage("a|b|λ"));
  await page.keyboard.press("Control+Shift+Z");
  await documentWhen(page, hasLanguage("a"));
});

test("fingers tap to connect and drag to move", async () => {
  const page = await openLab(TWO_STATES, {
    hasTouch: true,
    isMobile: true,
    viewport: { width: 390, height: 800 },
  });
  await state(page, "q").tap();
  await button(page, "Transition to…").tap();
  await state(page, "q").tap();
  const { positions } = await documentWhen(page, hasLanguage("a+"));
  const [x, y] = await centerOf(state(page, "p"));
  const device = await page.context().newCDPSession(page);
  const touches = [
    ["touchStart", [{ x, y }]],
    ["touchMove", [{ x, y: y - 30 }]],
    ["touchMove", [{ x, y: y - 60 }]],
    ["touchEnd", []],
  ];
  for (const [type, touchPoints] of touches)
    await device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await documentWhen(page, (document) => document.positions[0][2] < positions[0][2] - 30);
});

test("the diagram pans and zooms", async () => {
  const page = await openLab(TWO_STATES);
  const before = await state(page, "p").boundingBox();
  await page.mouse.move(360, 220);
  await page.mouse.down();
  await page.mouse.move(410, 220, { steps: 3 });
  await page.mouse.up();
  assert.ok(Math.abs((await state(page, "p").boundingBox()).x - before.x - 50) < 2);
  await button(page, "Zoom in").click();
  assert.ok((await state(page, "p").boundingBox()).width > 1.2 * before.width);
  await button(page, "Fit to view").click();
  assert.deepEqual(await state(page, "p").boundingBox(), before);
});

test("files come by picker, drop or paste, keep their positions, and can be undone", async () => {
  const page = await openLab();
  const original = await documentOf(page);
  for (const open of [
    () => openFile(page, "a.txt", JFLAP),
    () => bring(page.locator(".canvas"), "drop", JFLAP),
    () => bring(page.locator("#source"), "paste", JFLAP),
  ]) {
    await open();
    assert.deepEqual((await documentWhen(page, hasLanguage("0|1"))).positions, [
      ["left", 40, 70],
      ["right", 300, 90],
    ]);
    await sees(page, "Read as a choice of symbols");
    await button(page, "Undo").click();
    assert.deepEqual(await documentOf(page), original);
  }
  await chooseExample(page, "Ends in abb");
  await button(page, "Undo").click();
  assert.deepEqual(await documentOf(page), original);
});

test("a file that is refused changes nothing, and one without a start asks for it", async () => {
  const page = await openLab(TWO_STATES);
  await openFile(page, "stack.jff", JFLAP.replace(">fa<", ">pda<"));
  await sees(page, /Could not open stack\.jff.*pushdown/);
  assert.equal((await documentOf(page)).source, TWO_STATES.source);
  await openFile(page, "b.jff", JFLAP.replace("<initial/>", ""));
  await page.getByLabel("Start state").selectOption({ label: "left" });
  await documentWhen(page, hasLanguage("0|1"));
  await sees(page, "3 units");
});

test("other forms of the automaton, a comparison and a test list", async () => {
  const page = await openLab({
    source: "start: s\naccept: f, g\ns -> m : λ\nm -> f : a\nm -> g : b",
    word: "a",
  });
  await sees(page, "reached for free along λ");
  for (const [label, units] of [
    ["Without empty transitions", "5 units"],
    ["Reduced", "3 units"],
    ["Minimal DFA", "4 units"],
  ]) {
    await chooseForm(page, label);
    await sees(page, units);
    await page.locator(".arrow", { hasText: "λ" }).waitFor({ state: "detached" });
  }
  await page.getByText("Test many words").click();
  await page.getByRole("textbox", { name: "Second automaton" }).fill("a|b|ba");
  await sees(page, /only the second accepts:\s*ba/);
  await page.getByRole("textbox", { name: "Second automaton" }).fill("[ab]");
  await sees(page, "They accept the same words");
  await page.getByRole("textbox", { name: "Words to test" }).fill("b, accept\nλ, accept\nab");
  await sees(page, "3 words, 1 failing");
  await button(panel(page, "tests"), "λ").click();
  await sees(page, "The word is empty");
});

test("every export downloads, and markup in names stays text", async () => {
  const name = "<img src=x onerror=alert(1)>";
  const page = await openLab({
    source: `start: "${name}"\naccept: q\n"${name}" -> q : "<!--", "-->"`,
    word: "-->",
  });
  await button(page, "Export").click();
  const file = (name) => downloaded(page, page.getByTitle(name, { exact: true }));
  for (const ending of ["txt", "jff", "dot"])
    assert.deepEqual(Automaton.parse(String(await file(`automaton.${ending}`))).states, [name, "q"]);
  assert.match(String(await file("automaton.tex")), /tikzpicture/);
  assert.match(String(await file("trace.csv")), /^\uFEFFstep,symbol,"x\[<img.*\n0,,1,0,.*\n1,"'-->"/);
  for (const binary of ["network.onnx", "network.safetensors"])
    assert.ok((await file(binary)).includes("alphabet"));
  for (const picture of ["automaton", "network", "trace", "eta", "epsilon"]) {
    const png = await file(`${picture}.png`);
    assert.ok(png.includes("PNG") && png.readUInt32BE(16) > 500, picture);
  }
  const texts = await page.evaluate(
    (svg) =>
      [
        ...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text, img, parsererror"),
      ].map((node) => node.textContent),
    String(await file("automaton.svg")),
  );
  assert.deepEqual(texts, ["-->,<!--", name, "q"]);
  assert.equal(await page.locator("img").count(), 0);
  const fills = async (name) =>
    new Set(String(await file(name)).match(/(?<=<ellipse [^>]*fill=")rgb[^"]*/g)).size;
  assert.equal(await fills("automaton.svg"), 2);
  await button(page, "Light the active states").click();
  assert.equal(await fills("automaton.svg"), 1);
});

test("New gives a blank canvas, on which a pointer alone builds an automaton and writes a word", async () => {
  const page = await openLab({ tests: "0" });
  await button(page, "New").click();
  await sees(page, "There is no automaton yet.");
  assert.equal(await page.locator(".state, .problem").count(), 0);
  await button(page, "Add state").click();
  await button(page, "Done").click();
  await button(page, "Add state").click();
  await button(page, "Accepting").click();
  await state(page, "q0").click();
  await button(page, "Transition to…").click();
  await state(page, "q1").click();
  const keys = page.getByRole("group", { name: "On this arrow" });
  for (const symbol of ["a", "1", "0"]) await button(keys, symbol).click();
  await documentWhen(page, hasLanguage("0|1"));
  for (const name of ["Erase the last symbol", "Add 0 to the word", "Add 1 to the word"])
    await button(page, name).click();
  await documentWhen(page, ({ word, tests }) => word === "01" && tests === "");
  for (const name of ["q1", "q0"]) {
    await state(page, name).click();
    await button(page, "Delete").click();
  }
  await sees(page, "There is no automaton yet.");
});

test("a crowded JFLAP layout opens clear, with its words on their arrows", async () => {
  const page = await openLab();
  const crowded = JFLAP.replace("<x>300", "<x>90").replace("0,1", "go".repeat(40));
  await openFile(page, "words.jff", crowded);
  await sees(page, "81 states");
  const [left, right] = await Promise.all(["left", "right"].map((name) => state(page, name).boundingBox()));
  assert.ok(left.x + left.width < right.x);
  assert.equal(await page.locator(".state").count(), 2);
  assert.match(await page.locator(".arrow text").textContent(), /^gogo.*gogo$/);
  await button(page, "Step forward").click();
  await page.locator(".arrow.taken").waitFor({ state: "attached" });
  assert.equal(await page.locator(".bead").count(), 1);
});

test("the first state of a new automaton appears under the pointer", async () => {
  const page = await openLab();
  await button(page, "New").click();
  await touch(page);
  await page.mouse.dblclick(420, 300);
  await sees(page, "2 units");
  const [x, y] = await centerOf(state(page, "q0"));
  assert.ok(Math.hypot(x - 420, y - 300) < 6, `${x}, ${y}`);
});

test("typing after a click names the state, and runs no shortcut", async () => {
  const page = await openLab(TWO_STATES);
  await state(page, "q").click();
  await page.getByLabel("Name").waitFor();
  await page.keyboard.type("Name\n");
  await button(page, "Add state").click();
  await page.locator(".state:focus").waitFor();
  await page.keyboard.type("mass\n");
  await documentWhen(page, ({ source }) =>
    source.includes("states: p, Name, mass\nstart: p\naccept: Name\n"),
  );
});
