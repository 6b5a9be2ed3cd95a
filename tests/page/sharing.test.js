import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { serve } from "../support/browser.js";
import {
  button,
  documentOf,
  documentWhen,
  downloaded,
  openFile,
  openLab,
  sees,
  site,
  visit,
} from "../support/lab.js";

const FILE = readFileSync("tests/fixtures/version-1.json", "utf8");
const FRAGMENT = readFileSync("tests/fixtures/version-1.link", "utf8").trim();
const STORED = JSON.parse(FILE);
/** What a document gets that was stored without these fields. */
const ADDED = {
  positionsFor: undefined,
  layouts: {},
  suggestedWord: undefined,
  step: 0,
  architecture: "second-order",
  exercise: undefined,
  student: "",
  checkedAnswer: undefined,
  subsets: { words: [], isWhole: false, ownWord: undefined },
  experiment: { kind: "nfa", size: 6, symbols: 2, count: 100, seed: 1 },
  inspection: {
    file: "",
    name: "",
    example: "wrong",
    alphabet: "",
    classes: "",
    activation: undefined,
    headActivation: undefined,
    against: "extracted",
    word: undefined,
    step: 0,
  },
};
const ADDED_TO_LEARNING = { noise: 0, architecture: undefined, units: undefined };
const WHOLE = {
  ...STORED,
  neuromata: 2,
  alphabet: "",
  ...ADDED,
  learning: {
    ...STORED.learning,
    start: "",
    accept: "",
    ...ADDED_TO_LEARNING,
  },
};

const isOpen = (document) => document?.word === WHOLE.word;

test("version 1 links and files open whole", async () => {
  assert.deepEqual(await documentWhen(await visit(`${site.url}#${FRAGMENT}`), isOpen), WHOLE);
  const page = await openLab();
  await openFile(page, "saved.json", FILE);
  assert.deepEqual(await documentWhen(page, isOpen), WHOLE);
  await sees(page, "✓ Proved");
});

test("so does a file of version 2", async () => {
  const file = readFileSync("tests/fixtures/version-2.json", "utf8");
  const page = await openLab();
  await openFile(page, "saved.json", file);
  const stored = JSON.parse(file);
  const learning = { ...stored.learning, ...ADDED_TO_LEARNING };
  assert.deepEqual(await documentWhen(page, ({ alphabet }) => alphabet), { ...stored, ...ADDED, learning });
  await sees(page, "✓ Proved");
});

test("a link made under /course/x/ reopens there, and the saved file holds the same", async () => {
  const page = await openLab(WHOLE);
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  assert.ok(link.startsWith(`${site.origin}/course/x/index.html#v2.`));
  assert.deepEqual(await documentWhen(await visit(link), isOpen), WHOLE);
  assert.deepEqual(
    JSON.parse(await downloaded(page, button(page, "Save the document"))),
    JSON.parse(JSON.stringify(WHOLE)),
  );
});

test("a reload loses nothing, even at once, and a link followed later opens", async () => {
  const page = await openLab();
  await page.locator("#source").fill("x*y");
  await page.reload();
  await documentWhen(page, (document) => document?.source === "x*y");
  await page.locator("#source").fill("x*y(");
  await page.waitForURL(/#v2\./);
  await page.reload();
  await sees(page, "never closed");
  await page.goto(`${site.url}#${FRAGMENT}`);
  await documentWhen(page, isOpen);
});

test("damaged, newer and oversized links say so, over a working page", async () => {
  const packed = (text) => `v1.${deflateSync(text).toString("base64url")}`;
  const links = [
    [FRAGMENT.slice(0, -9), "damaged or cut short"],
    ["v1.%%%", "damaged or cut short"],
    ["v3.abc", "newer Neuromata (format 3"],
    [packed('{"neuromata":1,"gain":"high"}'), "“gain” has a value"],
    [packed(Buffer.alloc(7e7, " ")), "limit of 64 MB"],
  ];
  for (const [fragment, words] of links) {
    const page = await visit(`${site.url}#${fragment}`);
    await sees(page.getByRole("alert"), words);
    await sees(page, "7 units");
  }
});

test("the snippets embed what the dialog previews", async () => {
  const page = await openLab({ source: "a*b", word: "ab" });
  await button(page, "Share").click();
  await button(page, "network").click();
  await button(page, "Read-only").click();
  await page.getByLabel("Theme").selectOption({ label: "Dark" });
  await page.locator("dialog neuromata-lab .lab.dark .state").first().waitFor();
  const shared = await serve("dist", { headers: { "access-control-allow-origin": "*" } });
  const snippets = await Promise.all(
    ["Element", "Iframe"].map((name) => page.getByRole("textbox", { name }).inputValue()),
  );
  const course = await visit(
    (await serve("tests", { pages: { "/index.html": snippets.join("").replaceAll(site.url, shared.url) } }))
      .url,
  );
  for (const embed of [course, course.frameLocator("iframe")]) {
    await button(embed, "To the end").click();
    await sees(embed, "At the end, the network accepts");
    assert.equal(await embed.locator(".lab.dark").count(), 1);
    assert.equal(await embed.locator(".network, #source, .header, .state[role=button]").count(), 0);
  }
});

test("the page saves itself as one file, which does so too, with markup staying text", async () => {
  const hostile = "</script><!--<script>document.title='run'</script>";
  let page = await openLab({
    source: `start: "${hostile}"\n"${hostile}" -> q : a\naccept: q`,
    word: "a",
    tests: "$&",
  });
  const document = await documentOf(page);
  for (let generation = 0; generation < 2; generation++) {
    await button(page, "Share").click();
    const file = join(mkdtempSync(join(tmpdir(), "neuromata-")), "saved.html");
    writeFileSync(file, await downloaded(page, button(page, "Save as a page that works offline")));
    page = await visit(pathToFileURL(file).href);
    assert.deepEqual(await documentWhen(page, Boolean), document);
    assert.equal(await page.title(), "Neuromata");
  }
});
