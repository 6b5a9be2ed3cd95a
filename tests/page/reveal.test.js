// The recipe of docs/embedding.md, in the real reveal.js.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  centerOf,
  course,
  documentWhen,
  drag,
  fromMenu,
  isInView,
  panel,
  state,
} from "../support/lab.js";

const reveal = (file) => readFileSync(`node_modules/reveal.js/dist/${file}`, "utf8");
const [, recipe] = /### reveal\.js[^]*?```html\n([^]*?)```/.exec(readFileSync("docs/embedding.md", "utf8"));

async function deck() {
  const html = `<link rel="stylesheet" href="reveal.css"><link rel="stylesheet" href="white.css">
    <script src="reveal.js"></script>
    <div class="reveal"><div class="slides">${recipe}<section>The end</section></div></div>
    <script>Reveal.initialize({ transition: "none" })</script>`;
  const pages = {
    "/index.html": `<!doctype html><meta charset="utf-8">${html}`,
    "/reveal.js": reveal("reveal.js"),
    "/reveal.css": reveal("reveal.css"),
    "/white.css": reveal("theme/white.css"),
  };
  const page = await course("", { pages, viewport: { width: 1920, height: 1080 } });
  await state(page, "q0").waitFor();
  return page;
}

const slideOf = (page) => page.evaluate(() => globalThis.Reveal.getIndices().h);

test("the figure is whole on its slide, and takes the arrow keys only while it has the focus", async () => {
  const page = await deck();
  await page.waitForTimeout(200);
  assert.ok((await page.evaluate(() => globalThis.Reveal.getScale())) > 1.3);
  assert.ok(await isInView(page, page.locator("neuromata-lab")));
  await button(page, "Step forward").click();
  await page.keyboard.press("ArrowRight");
  await documentWhen(page, ({ step }) => step === 2);
  assert.equal(await slideOf(page), 0);
  await page.keyboard.press("PageDown");
  assert.equal(await slideOf(page), 1);
});

test("a state follows the pointer on the scaled slide, and an enlarged figure fills the screen", async () => {
  const page = await deck();
  await page.waitForTimeout(200);
  const [x, y] = await centerOf(state(page, "q1"));
  await drag(page, state(page, "q1"), 10, 60);
  const moved = await centerOf(state(page, "q1"));
  assert.ok(Math.hypot(moved[0] - x - 10, moved[1] - y - 60) < 3, `${moved} from ${x},${y}`);
  await fromMenu(page, "network", "Enlarge");
  assert.ok((await panel(page, "network").boundingBox()).width > 1850);
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => globalThis.Reveal.isOverview()), false);
  assert.ok((await panel(page, "network").boundingBox()).width < 1000);
});
