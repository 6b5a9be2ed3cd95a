// Drives the built page as a user would.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach } from "node:test";
import { launchChromium, serve } from "./browser.js";
import { Automaton } from "./core.js";

export const browser = await launchChromium();
export const site = await serve("dist", { prefix: "/course/x/" });

const errors = [];
after(() => browser.close());
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(errors.splice(0), []);
});

export async function visit(url, options) {
  const page = await (
    await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options })
  ).newPage();
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => errors.push(error.stack));
  await page.goto(url);
  return page;
}

/** The page, with `fields` set in its document. */
export async function openLab(fields, options) {
  const page = await visit(site.url, options);
  await button(page, "Play").waitFor();
  if (fields)
    await page
      .locator("neuromata-lab")
      .evaluate((lab, fields) => (lab.document = { ...lab.document, ...fields }), fields);
  return page;
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true }).first();
export const panel = (scope, id) => scope.locator(`[data-panel="${id}"]`);
export const state = (scope, name) => scope.getByRole("button", { name: new RegExp(`^State ${name}(,|$)`) });
export const sees = (scope, text) => scope.getByText(text).first().waitFor({ state: "attached" });
export const documentOf = (scope) =>
  scope
    .locator("neuromata-lab")
    .first()
    .evaluate((lab) => lab.document);
export const chooseExample = (page, label) =>
  page.getByLabel("Examples", { exact: true }).selectOption({ label });
export const openFile = (page, name, text) =>
  page.getByLabel("Open a file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Waits until the document satisfies a condition, and returns it. */
export async function documentWhen(scope, holds) {
  for (let tries = 0; tries < 200 && !holds(await documentOf(scope)); tries++)
    await new Promise((resolve) => setTimeout(resolve, 50));
  const document = await documentOf(scope);
  assert.ok(holds(document), `${holds} never held for ${JSON.stringify(document).slice(0, 600)}`);
  return document;
}

/** The bytes that a click downloads. */
export async function downloaded(page, control) {
  // Chromium drops downloads past ten a second.
  await page.waitForTimeout(120);
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFile(await download.path());
}

export async function centerOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

export const hasLanguage =
  (pattern) =>
  ({ source }) =>
    source !== "" && Automaton.fromSource(source).distinguish(Automaton.fromRegex(pattern)) === undefined;

export const wordField = (scope) => scope.getByLabel("Word", { exact: true });
export const chooseForm = (page, label) => page.getByLabel("Form", { exact: true }).selectOption({ label });
export const textOf = async (scope, selector) =>
  (await scope.locator(selector).first().innerText()).replace(/\s+/g, " ").trim();

export async function fromMenu(scope, id, item) {
  await panel(scope, id)
    .getByRole("button", { name: /: menu$/ })
    .click();
  await button(panel(scope, id), item).click();
}

/** Waits for the full core, which the first drag would otherwise race with. */
export async function touch(page) {
  await page.locator(".frame").first().dispatchEvent("pointerdown");
  await page.waitForFunction(
    () => document.querySelector("neuromata-lab").shadowRoot.adoptedStyleSheets.length > 1,
  );
}

export async function drag(page, locator, right, down) {
  await touch(page);
  const [x, y] = await centerOf(locator);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 4 });
  await page.mouse.up();
}

/** Drops or pastes a text, or a file with that text, on an element. */
export const bring = (locator, type, text, asFile = type === "drop") =>
  locator.evaluate(
    (element, [type, text, asFile]) => {
      const data = new DataTransfer();
      if (asFile) data.items.add(new File([text], "no-ending"));
      else data.setData("text/plain", text);
      const options = {
        bubbles: true,
        composed: true,
        cancelable: true,
        dataTransfer: data,
        clipboardData: data,
      };
      element.dispatchEvent(
        type === "drop" ? new DragEvent(type, options) : new ClipboardEvent(type, options),
      );
    },
    [type, text, asFile],
  );

export async function isInView(page, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const viewport = page.viewportSize();
  return x >= 0 && y >= 0 && x + width <= viewport.width + 1 && y + height <= viewport.height + 1;
}

/** A page of someone else's, beside dist/. */
export async function course(html, { viewport, ...options } = {}) {
  const pages = { "/index.html": `<!doctype html><meta charset="utf-8">${html}` };
  return visit((await serve("dist", { pages, ...options })).url, viewport && { viewport });
}
