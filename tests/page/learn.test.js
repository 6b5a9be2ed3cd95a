import assert from "node:assert/strict";
import { test } from "node:test";
import { InferenceSession, Tensor, env } from "onnxruntime-web";
import { Automaton, Machine } from "../support/core.js";
import {
  button,
  documentWhen,
  downloaded,
  fromMenu,
  hasLanguage,
  openFile,
  openLab,
  panel,
  sees,
  textOf,
} from "../support/lab.js";

test("Encode's automaton is learned, replayed, and sent back", async () => {
  const page = await openLab({ source: "(a|b)*abb", word: "" });
  await button(page, "Learn").click();
  for (const fact of [
    /A machine of 4 states gets all \d+ labels right/,
    "✓ equal to the target",
    "✓ the examples pin down all its 8 transitions",
    /by Won and Park’s network/,
    /It is proved that the network .* equals this machine on words of every length/,
    /24 words.*Fig. 4.* gets 24 of them right/,
    /Finished\./,
  ])
    await sees(page, fact);
  assert.deepEqual(
    [
      await panel(page, "learned").locator(".state").count(),
      await panel(page, "target").locator(".state").count(),
    ],
    [4, 4],
  );
  const dots = () => panel(page, "units").locator(".dots").first().getAttribute("d");
  const last = await dots();
  await button(page, "To the start").click();
  await sees(page, /Fitting the examples.\s+After epoch 1,/);
  assert.notEqual(await dots(), last);
  await fromMenu(page, "accuracy", "Table");
  await page.getByRole("row", { name: /^(with the penalty|after anchoring) 10000 100$/ }).waitFor();
  await button(page, "Send to Encode").click();
  const { source } = await documentWhen(page, ({ view }) => view === "encode");
  assert.equal(Automaton.parse(source).distinguish(Automaton.fromRegex("(a|b)*abb")), undefined);
});

const SLOW = { source: "(a|b)*a(a|b){7}", word: "", view: "learn" };

test("a run can be stepped, resumed, paused and cancelled, and keeps its best machine", async () => {
  const page = await openLab(SLOW);
  await sees(page, /The best machine so far has \d+ states?, and agrees/);
  await button(page, "Cancel").click();
  await sees(page, /Cancelled after [\d,]+ epochs. A machine of \d+ states?/);
  await sees(page, "differs from the target");
  await sees(page, "Rows that the machine gets wrong");
  await button(page, "Step").click();
  await sees(page, /After epoch 4,/);
  await button(page, "Step").click();
  await sees(page, /After epoch 8,/);
  await button(page, "Resume").click();
  await sees(page, /After epoch \d\d+,/);
  await button(page, "Pause").click();
  await sees(page, "Paused on");
});

test("the seed field shows the seed that is used, and Train after typing one trains", async () => {
  const page = await openLab(SLOW);
  const seed = page.getByLabel("Seed");
  for (const [typed, used] of [
    ["-5", 0],
    ["2.4", 2],
    ["2.2", 2],
    ["", 2],
  ]) {
    await seed.fill(typed);
    await button(page, "Train").click();
    await documentWhen(page, ({ learning }) => learning.seed === used);
    assert.equal(await seed.inputValue(), String(used));
    assert.match(await textOf(page, ".outcome"), /^Training/);
  }
});

test("wrong labels in a spreadsheet are listed with their lines", async () => {
  const page = await openLab();
  const flipped = [17, 90, 201];
  const rows = Array.from({ length: 255 }, (_, index) => {
    const word = (index + 2).toString(2).slice(1).replaceAll("0", "a").replaceAll("1", "b");
    return `${word},${word.includes("aaa") === flipped.includes(index + 2) ? "fine" : "faulty"}`;
  });
  await openFile(page, "words.csv", `word,label\n${rows.join("\n")}`);
  await button(page, "Train").click();
  await sees(page, "A machine of 4 states agrees with 252 of the 255 labels");
  await sees(page, "by a second-order network");
  assert.deepEqual(
    (await panel(page, "suspects").getByRole("rowheader").allInnerTexts()).map(Number),
    flipped,
  );
  await button(page, "Send “faulty” to Encode").click();
  await documentWhen(page, hasLanguage("(a|b)*aaa(a|b)*"));
});

test("noise is added to drawn words, and the methods are compared on them", async () => {
  const page = await openLab({ source: "(a|b)*abb", word: "", view: "learn" });
  await page.getByLabel("Wrong labels").selectOption({ label: "5%" });
  await sees(page, /\d+ rows look wrong: just those that the noise changed/);
  await page.getByLabel("Wrong labels").selectOption({ label: "none" });
  await sees(page, /gets all \d+ labels right/);
  await button(page, "Compare").click();
  await page.getByRole("row", { name: /^No penalty 4 0 ✓ yes no/ }).waitFor();
  await page.getByRole("row", { name: /^Second-order 4 0 ✓ yes yes, after rounding/ }).waitFor();
});

test("Break it plays a word on which the network before the penalty is wrong", async () => {
  const page = await openLab({ source: "(0|10*1)*", word: "", view: "learn", learning: { units: 2 } });
  await sees(page, "2 state units");
  await page.getByLabel("State units", { exact: true }).selectOption({ label: "automatic" });
  await sees(page, "8 state units");
  await button(page, "Break it").click();
  await button(page, "To the end").click();
  await sees(page, /the network (accepts|rejects), but the automaton/);
  await page.getByLabel("Network", { exact: true }).selectOption({ index: 1 });
  await page.getByLabel("Network", { exact: true }).press("End");
  await sees(page, "as the automaton does");
  assert.equal(await panel(page, "learned").locator(".state.active").count(), 1);
});

test("Learn asks its own questions, and its boxes can be reached and cleared", async () => {
  const page = await openLab({ source: "(a+b)*abb", word: "", view: "learn" });
  await button(page, "Union: a+b is a or b").click();
  await sees(page, "A machine of 4 states");
  const source = page.getByLabel("Learn from");
  await source.selectOption({ label: "Never 000 (Tomita 4)" });
  await source.selectOption({ label: "Another target" });
  await page.getByRole("textbox", { name: "Target" }).waitFor();
  await openFile(
    page,
    "large.csv",
    Array.from({ length: 30_000 }, (_, index) => `x${index.toString(2)},${index % 2}`).join("\n"),
  );
  await button(page, "Clear").click();
  assert.equal(await page.getByRole("textbox", { name: "Examples" }).inputValue(), "");
});

test("the extracted machine is on the first screen; the paper's figures are named and export", async () => {
  for (const viewport of [
    { width: 390, height: 800 },
    { width: 1280, height: 720 },
  ]) {
    const page = await openLab({ source: "(10)*", word: "", view: "learn" }, { viewport });
    await sees(page, "Found in");
    const tape = await page.locator(".replay").boundingBox();
    for (const state of await panel(page, "learned").locator(".state").all()) {
      const { y, height } = await state.boundingBox();
      assert.ok(y + height <= Math.min(tape.y, viewport.height), `at ${viewport.width}`);
    }
    for (const [number, id] of ["learner", "target", "outputs", "unseen"].entries()) {
      await sees(panel(page, id), `Fig. ${number + 1}`);
      await fromMenu(page, id, "Save as a picture…");
      assert.match(String(await downloaded(page, page.getByTitle(/\.svg$/).first())), /<svg/);
      await page.keyboard.press("Escape");
    }
  }
});

test("a spreadsheet's CSV and a Mealy file open in Learn, and the machine exports", async () => {
  const page = await openLab();
  const words = Array.from({ length: 127 }, (_, index) => (index + 1).toString(2).slice(1));
  await openFile(
    page,
    "parity.csv",
    "\uFEFFWord;Label\r\n" +
      words.map((word) => `${word};${word.split("1").length % 2 ? "yes" : "no"}`).join("\r\n"),
  );
  await button(page, "Train").click();
  await sees(page, "gets all 127 labels right");
  await button(page, "Hold out a fifth").click();
  await sees(page, /of (\d+) held-out words, the machine gets \1 right and the network \d+/);
  await button(page, "Export").click();
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(await downloaded(page, page.getByTitle("learned.onnx")));
  const { output } = await session.run({ symbols: new Tensor("int64", [1, 0, 1, 1]) });
  assert.deepEqual([...output.data].map(Math.round), [0, 0, 1, 0]);
  await page.keyboard.press("Escape");
  await openFile(
    page,
    "toggle.dot",
    'digraph { __start0 -> a; a -> b [label="t/on"]; b -> a [label="t/off"] }',
  );
  await sees(page, "✓ equal to the target");
  await button(page, "Export").click();
  assert.deepEqual(Machine.parse(String(await downloaded(page, page.getByTitle("learned.jff")))).run("ttt"), [
    "on",
    "off",
    "on",
  ]);
});

test("bad examples and a method that fails get plain words", async () => {
  const page = await openLab({ source: "(0|10*1)*", word: "", view: "learn" });
  await page.getByLabel("Method").selectOption({ label: "As printed" });
  // A method that fails uses its whole budget, which takes long on a slow machine.
  await page.getByText("✗ does not explain the examples").waitFor({ timeout: 120_000 });
  await sees(page, /differs from the target on/);
  await page.getByLabel("Learn from").selectOption({ label: "Your own examples" });
  await page.getByRole("textbox", { name: "Examples" }).fill("a,1\nb,0\nab");
  await sees(page, "Line 3, column 1: This row needs a word and a label");
  await button(page, "Train").click();
  await sees(page, "Correct the examples");
});
