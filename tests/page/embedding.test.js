// Each context in which course material ends up, mocked on this machine.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../support/browser.js";
import {
  button,
  centerOf,
  course,
  drag,
  isInView,
  openLab,
  state,
  documentOf,
  documentWhen,
  sees,
  site,
  visit,
} from "../support/lab.js";

const framed = async (attributes) =>
  (await course(`<iframe width="1200" height="760" ${attributes}></iframe>`)).frameLocator("iframe");
const SCRIPT = '<script type="module" src="neuromata.js"></script>';

/** Both workers and both cores have to run for this. */
async function encodesAndLearns(scope) {
  await sees(scope, "DFA needs 17");
  await scope.locator("#source").fill("(ab)*");
  await button(scope, "To the end").click();
  await scope.locator(".chip.final.accept.agrees").first().waitFor();
  await scope.locator(".gain-track .unknown").waitFor({ state: "attached" });
  await button(scope, "Learn").click();
  await sees(scope, "✓ equal to the target");
}

test("a cross-origin iframe, which asks no other host for anything", async () => {
  const page = await course("");
  const hosts = new Set();
  page.context().on("request", (request) => hosts.add(new URL(request.url()).origin));
  await page.evaluate(
    (src) =>
      document.body.append(
        Object.assign(document.createElement("iframe"), { src, width: 1200, height: 760 }),
      ),
    site.url,
  );
  await encodesAndLearns(page.frameLocator("iframe"));
  assert.deepEqual([...hosts], [site.origin]);
});

test("the single file in a sandboxed iframe", async () => {
  await encodesAndLearns(await framed('sandbox="allow-scripts" src="neuromata.html"'));
});

test("the single file in a data: iframe, and in srcdoc", async () => {
  const html = readFileSync("dist/neuromata.html", "utf8");
  // Chromium takes addresses up to 2 MB, and tools such as Quarto escape no more than they must.
  await encodesAndLearns(
    await framed(`src="data:text/html;charset=utf-8,${html.replace(/[%#"&\n]/g, encodeURIComponent)}"`),
  );
  await encodesAndLearns(
    await framed(
      `sandbox="allow-scripts" srcdoc="${html.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`,
    ),
  );
});

test("the single file from disk, to which index.html points", async () => {
  const page = await visit(pathToFileURL("dist/index.html").href);
  await page.getByRole("link", { name: "neuromata.html" }).click();
  await encodesAndLearns(page);
});

test("assets on another origin, with CORS", async () => {
  const assets = await serve("dist", { prefix: "/lib/", headers: { "access-control-allow-origin": "*" } });
  await encodesAndLearns(
    await course(
      `<script type="module" src="${assets.url}neuromata.js"></script><neuromata-lab></neuromata-lab>`,
    ),
  );
});

test("a strict policy that allows WebAssembly", async () => {
  const page = await visit("about:blank");
  await page.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) => reportError(new Error(event.violatedDirective))),
  );
  await page.goto(
    (
      await serve("dist", {
        headers: { "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" },
      })
    ).url,
  );
  await encodesAndLearns(page);
});

test("a policy that blocks WebAssembly, or a browser without it, gets a message", async () => {
  const page = await visit(
    (await serve("dist", { headers: { "content-security-policy": "default-src 'self'" } })).url,
  );
  await sees(page.getByRole("alert"), "wasm-unsafe-eval");
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto(`${site.url}neuromata.html`);
  await sees(page.getByRole("alert"), "needs WebAssembly");
});

test("several elements keep to themselves, and leave the host's styles, address and keys alone", async () => {
  const page = await course(`${SCRIPT}${SCRIPT.replace(".js", ".js?again")}
    <style>html { font-size: 40px } * { color: red !important; letter-spacing: 9px; text-align: right }
      button, svg, p { display: none }</style>
    <neuromata-lab id="one" automaton="a*b" word="aab" panels="automaton tape"></neuromata-lab>
    <neuromata-lab id="two" example="tomita-4" gain="6" theme="dark" readonly></neuromata-lab>
    <input id="host">
    <script>
      heard = [];
      for (const name of ["keydown", "neuromata-ready", "neuromata-step"])
        addEventListener(name, (event) =>
          heard.push([name, event.target.id, event.detail?.step].join(" ").trim()));
    </script>`);
  const [one, two] = [page.locator("#one"), page.locator("#two")];
  await sees(two, "5 units");
  await button(one, "Step forward").click();
  await page.keyboard.press("ArrowRight");
  await page.locator("#host").press("ArrowRight");
  await sees(one, "After 2 of 3");
  await sees(two, "At the start");
  const heard = await page.evaluate(() => globalThis.heard);
  assert.deepEqual(
    heard.filter((news) => !/ready|0$/.test(news)),
    ["neuromata-step one 1", "neuromata-step one 2", "keydown host"],
  );
  assert.deepEqual(heard.filter((news) => /ready/.test(news)).sort(), [
    "neuromata-ready one 0",
    "neuromata-ready two 0",
  ]);
  const style = await one
    .locator("h2")
    .evaluate((title) =>
      ["color", "letterSpacing", "fontSize", "textAlign"].map((name) => getComputedStyle(title)[name]),
    );
  assert.deepEqual(style, ["rgb(23, 32, 43)", "normal", "15px", "start"]);
  assert.equal(await two.locator("#source").isEditable(), false);
  await page.waitForTimeout(900);
  assert.deepEqual(await page.evaluate(() => [location.hash, history.state]), ["", null]);
});

test("attributes load files, follow changes and report mistakes, and an element can be moved", async () => {
  const pages = {
    "/index.html": `${SCRIPT}<neuromata-lab src="m.dot"></neuromata-lab>`,
    "/m.dot": "digraph { p [root=true]; q [shape=doublecircle]; p -> q [label=x] }",
  };
  const page = await course("", { pages });
  const lab = page.locator("neuromata-lab");
  await documentWhen(page, (document) => document?.word === "x");
  await lab.evaluate((lab) => lab.setAttribute("gain", "9"));
  assert.equal((await documentOf(page)).gain, 9);
  await lab.evaluate((lab) => {
    lab.remove();
    setTimeout(() => document.body.append(lab), 50);
  });
  await button(page, "To the end").click();
  await sees(page, "word accepted");
  await lab.evaluate((lab) => lab.setAttribute("src", "missing.jff"));
  await sees(page.getByRole("alert"), "HTTP 404");
});

test("the element has a width in a flex parent, a centred grid and an inline block", async () => {
  const parents = [
    "display:flex",
    "display:grid;place-items:center",
    "display:flex;flex-direction:column;align-items:center",
    "display:inline-block",
  ];
  const page = await course(
    SCRIPT +
      parents
        .map((style) => `<div style="${style}"><neuromata-lab panels="automaton"></neuromata-lab></div>`)
        .join(""),
  );
  for (const lab of await page.locator("neuromata-lab").all()) {
    await state(lab, "q0").waitFor();
    const { width } = await lab.locator(".frame").boundingBox();
    assert.ok(width > 900 && width <= 1280, `${width}`);
  }
});

test("properties can be set before the element is defined, and as React sets them", async () => {
  const page = await course(`<neuromata-lab id="lab"></neuromata-lab>
    <script>lab.document = { source: "x*y", word: "xy" }; lab.readonly = true;</script>${SCRIPT}`);
  await documentWhen(page, (document) => document?.neuromata === 2 && document.source === "x*y");
  assert.equal(await page.locator("#source").isEditable(), false);
  await page.evaluate(() => {
    "use strict";
    Object.assign(globalThis.lab, { readonly: false, document: { source: "z+" } });
  });
  await page.locator(".arrow", { hasText: "z" }).first().waitFor();
  assert.equal(await page.locator("#source").isEditable(), true);
});

test("an editable embed can undo and reset, and its other views are whole", async () => {
  const page =
    await course(`${SCRIPT}<neuromata-lab id="bare" automaton="ab" panels="automaton"></neuromata-lab>
    <neuromata-lab id="headed" example="abb" panels="header automaton"></neuromata-lab>`);
  const [bare, headed] = [page.locator("#bare"), page.locator("#headed")];
  await state(bare, "q0").waitFor();
  const original = await documentOf(page);
  for (const way of ["Undo", "Reset"]) {
    await button(bare, "Add state").click();
    await state(bare, "q3").waitFor();
    await button(bare, way).click();
    assert.deepEqual(await documentOf(page), original);
  }
  await button(headed, "Stability").click();
  await sees(headed, "✓ Proved");
  await headed.locator(".network").waitFor();
  await button(headed, "Learn").click();
  await headed.locator("[data-panel=learned] .state").first().waitFor();
  await button(headed, "Encode").click();
  assert.equal(await headed.locator(".network").count(), 0);
});

test("Share leads with the iframe, whose Play is in view; an element that cannot load says so", async () => {
  const page = await openLab();
  await button(page, "Share").click();
  await page.getByRole("textbox", { name: "Element" }).waitFor();
  const snippets = page.locator(".snippet textarea");
  assert.deepEqual(await snippets.evaluateAll((boxes) => boxes.map((box) => box.ariaLabel)), [
    "Link",
    "Iframe",
    "Element",
  ]);
  const [, iframe, element] = await snippets.evaluateAll((boxes) => boxes.map((box) => box.value));
  for (const width of [1280, 390]) {
    const elsewhere = await course(iframe + element, { viewport: { width, height: 720 } });
    assert.ok(await isInView(elsewhere, button(elsewhere.frameLocator("iframe"), "Play")));
    await elsewhere.getByText("Neuromata has not loaded").waitFor();
  }
});

for (const scaling of ["transform:scale(0.6);transform-origin:0 0", "zoom:0.6"]) {
  test(`the pointer is true under ${scaling}`, async () => {
    const page = await course(
      `${SCRIPT}<div style="${scaling}"><neuromata-lab panels="automaton trace plots"></neuromata-lab></div>`,
    );
    const before = await centerOf(state(page, "q3"));
    await drag(page, state(page, "q3"), 20, 30);
    const after = await centerOf(state(page, "q3"));
    assert.ok(Math.hypot(after[0] - before[0] - 20, after[1] - before[1] - 30) < 2, `${before} ${after}`);
    const column = page.locator("[data-panel=trace] text.middle").first();
    await page.mouse.click(
      (await centerOf(column))[0],
      (await centerOf(page.locator("[data-panel=trace] text", { hasText: "q1" })))[1],
    );
    await sees(page, /q1\s+is 0\.9\d+ at step 8/);
    await documentWhen(page, ({ step }) => step === 8);
    const { x, y, width, height } = await page.locator("[data-panel=eta] canvas").boundingBox();
    await page.mouse.move(x + 0.9 * width, y + 0.35 * height);
    assert.ok(Math.abs((await centerOf(page.locator(".hover-dot")))[0] - x - 0.9 * width) < 5);
  });
}
