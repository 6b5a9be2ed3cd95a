import assert from "node:assert/strict";
import { test } from "node:test";
import { InferenceSession, Tensor, env } from "onnxruntime-web";
import { Automaton, Machine } from "../support/core.js";
import {
  button,
  documentWhen,
  downloaded,
  fromMenu,
  openFile,
  openLab,
  panel,
  sees,
} from "../support/lab.js";

test("Encode's automaton is learned, replayed, and sent back", async () => {
  const page = await openLab({ source: "(a|b)*abb", word: "" });
  await button(page, "Learn").click();
  for (const fact of [
    /✓ fits all \d+ labels/,
    "✓ the network is proved equal to it",
    "✓ equal to the target",
    "Unseen, longer words: 24 of 24 right",
  ])
    await sees(page, fact);
  assert.deepEqual(
    [
      await panel(page, "learned").locator(".state").count(),
      await panel(page, "target").locator(".state").count(),
    ],
    [4, 4],
  );
  const dots = () => panel(page, "states").locator(".dots").first().getAttribute("d");
  const last = await dots();
  await button(page, "To the start").click();
  await sees(page, /Fitting the examples.\s+After epoch 1,/);
  assert.notEqual(await dots(), last);
  await fromMenu(page, "accuracy", "Table");
  await page.getByRole("row", { name: "with the penalty 10000 100" }).waitFor();
  await button(page, "Send to Encode").click();
  const { source } = await documentWhen(page, ({ view }) => view === "encode");
  assert.equal(Automaton.parse(source).distinguish(Automaton.fromRegex("(a|b)*abb")), undefined);
});

test("a run can be stepped, resumed, paused and cancelled", async () => {
  const page = await openLab({ source: "((a|b)*a(a|b){3}b){2}|(a{7})*", word: "", view: "learn" });
  await button(page, "Cancel").click();
  await sees(page, "Cancelled after");
  await button(page, "Step").click();
  await sees(page, /After epoch 1,/);
  await button(page, "Step").click();
  await sees(page, /After epoch 2,/);
  await button(page, "Resume").click();
  await sees(page, /After epoch \d\d+,/);
  await button(page, "Pause").click();
  await sees(page, "Paused on");
});

test("a spreadsheet's CSV and a Mealy file open in Learn, and the machine exports", async () => {
  const page = await openLab();
  const words = Array.from({ length: 127 }, (_, index) => (index + 1).toString(2).slice(1));
  await openFile(
    page,
    "parity.csv",
    `\uFEFFWord;Label\r\n${words.map((word) => `${word};${word.split("1").length % 2 ? "yes" : "no"}`).join("\r\n")}`,
  );
  await button(page, "Train").click();
  await sees(page, "✓ fits all 127 labels");
  await button(page, "Hold out a fifth").click();
  await sees(page, /right on (\d+) of \1 held-out labels/);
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
  await sees(page, "✗ does not fit the data");
  await sees(page, /differs from the target on/);
  await page.getByLabel("Learn from").selectOption({ label: "Your own examples" });
  await page.getByRole("textbox", { name: "Examples" }).fill("a,1\nb,0\nab");
  await sees(page, "Line 3, column 1: This row needs a word and a label");
  await button(page, "Train").click();
  await sees(page, "Mend the examples");
});
