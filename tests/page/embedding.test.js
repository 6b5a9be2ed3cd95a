// Each context in which course material ends up, mocked on this machine.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../support/browser.js";
import { button, documentOf, documentWhen, sees, site, visit } from "../support/lab.js";

const course = async (html, options) =>
  visit(
    (
      await serve("dist", {
        pages: { "/index.html": `<!doctype html><meta charset="utf-8">${html}` },
        ...options,
      })
    ).url,
  );
const framed = async (attributes) =>
  (await course(`<iframe width="1200" height="760" ${attributes}></iframe>`)).frameLocator("iframe");
const SCRIPT = '<script type="module" src="neuromata.js"></script>';

/** Both workers and both cores have to run for this. */
async function encodesAndLearns(scope) {
  await sees(scope, "Its minimal DFA, of 17 states");
  await scope.locator("#source").fill("(ab)*");
  await button(scope, "To the end").click();
  await scope.locator(".verdicts.agree .accept").first().waitFor();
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
    <style>html { font-size: 40px } * { color: red !important; letter-spacing: 9px; text-align: right } button, svg, p { display: none }</style>
    <neuromata-lab id="one" automaton="a*b" word="aab" panels="automaton tape"></neuromata-lab>
    <neuromata-lab id="two" example="tomita-4" gain="6" theme="dark" readonly></neuromata-lab>
    <input id="host">
    <script>
      heard = [];
      for (const name of ["keydown", "neuromata-ready", "neuromata-step"]) addEventListener(name, (event) => heard.push([name, event.target.id, event.detail?.step].join(" ").trim()));
    </script>`);
  const [one, two] = [page.locator("#one"), page.locator("#two")];
  await sees(two, "5 units");
  await button(one, "Step forward").click();
  await page.keyboard.press("ArrowRight");
  await page.locator("#host").press("ArrowRight");
  await sees(one, "Step 2 of 3");
  await sees(two, "Start.");
  const heard = await page.evaluate(() => globalThis.heard);
  assert.deepEqual(
    heard.filter((news) => !/ready|0$/.test(news)),
    ["neuromata-step one 1", "neuromata-step one 2", "keydown host"],
  );
  assert.deepEqual(heard.filter((news) => /ready/.test(news)).sort(), [
    "neuromata-ready one",
    "neuromata-ready two",
  ]);
  const style = await one
    .locator("h2")
    .evaluate((title) =>
      ["color", "letterSpacing", "fontSize", "textAlign"].map((name) => getComputedStyle(title)[name]),
    );
  assert.deepEqual(style, ["rgb(23, 32, 43)", "normal", "15px", "start"]);
  assert.equal(await two.locator("#source").isEditable(), false);
  await page.waitForTimeout(600);
  assert.deepEqual(await page.evaluate(() => [location.hash, history.state]), ["", null]);
});

test("attributes load files, follow changes and report mistakes, and an element survives being moved", async () => {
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
  await sees(page, "y is 0.99, accept");
  await lab.evaluate((lab) => lab.setAttribute("src", "missing.jff"));
  await sees(page.getByRole("alert"), "HTTP 404");
});

test("the lesson's exercises can be done on a phone", async () => {
  const page = await visit(`${site.url}lesson.html`, {
    viewport: { width: 390, height: 800 },
    hasTouch: true,
  });
  await page.locator("#guess").getByLabel("Word", { exact: true }).fill("babb");
  await page.locator("#saving").getByLabel("k", { exact: true }).fill("8");
  await sees(page.locator("#saving"), "1,025 states");
  const drift = page.locator("#drift");
  await drift.getByLabel("Gain H").fill("7.175");
  await drift.getByLabel("Gain H").press("Enter");
  await sees(drift, "At H = 7.175");
  await drift.getByTitle("Play it").tap();
  await button(drift, "To the end").tap();
  await page.locator("#learn").getByLabel("Method").selectOption({ label: "No penalty" });
  for (const exercise of await page.locator(".exercise").all()) await sees(exercise, "✓");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
});
