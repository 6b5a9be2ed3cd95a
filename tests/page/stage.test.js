// The page at every size, and the ways to get its figures off it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { paperExpression } from "../support/core.js";
import {
  bring,
  button,
  centerOf,
  documentOf,
  documentWhen,
  downloaded,
  drag,
  fromMenu,
  isInView,
  openLab,
  panel,
  sees,
  state,
  wordField,
} from "../support/lab.js";

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

const fontSizeOf = (locator) => locator.evaluate((element) => parseFloat(getComputedStyle(element).fontSize));

async function doubleFontSize(page) {
  const device = await page.context().newCDPSession(page);
  await device.send("Page.setFontSizes", { fontSizes: { standard: 32, fixed: 26 } });
}

for (const [width, height] of [
  [1920, 1080],
  [1280, 800],
  [1366, 680],
]) {
  test(`at ${width} × ${height} both figures, the tape and the verdict are on the first screen`, async () => {
    const page = await openLab(undefined, { viewport: { width, height } });
    const boxes = await Promise.all([".stage", ".deck"].map((part) => page.locator(part).boundingBox()));
    assert.ok(
      boxes[0].y + boxes[0].height <= boxes[1].y && boxes[0].width > 0.98 * width,
      JSON.stringify(boxes),
    );
    for (const part of [".canvas", ".network", ".cells", ".verdict-box"])
      assert.ok(await isInView(page, page.locator(part)), part);
    if (height < 1080) return;
    assert.ok(await isInView(page, panel(page, "epsilon")));
    assert.ok((await fontSizeOf(page.locator(".narration"))) > 17.5);
  });
}

const TIGHT = [
  ["a phone", PHONE],
  ["200% zoom", { viewport: { width: 640, height: 400 }, deviceScaleFactor: 2 }],
  ["a doubled font", {}, doubleFontSize],
  ["a phone with a doubled font", { viewport: PHONE.viewport }, doubleFontSize],
];
for (const [name, options, adjust] of TIGHT) {
  test(`with ${name}, Play, y and the verdict stay in view, and nothing runs off the side`, async () => {
    const page = await openLab(undefined, options);
    await adjust?.(page);
    for (const view of ["Encode", "Stability"]) {
      await button(page, view).click();
      for (const top of [0, 400, 1200]) {
        await page.evaluate((top) => scrollTo(0, top), top);
        for (const part of [".play", ".output-value", ".chip"])
          assert.ok(await isInView(page, page.locator(part)), `${view} ${part} at ${top}`);
      }
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
      assert.ok((await page.locator(".tape").boundingBox()).height < 0.45 * page.viewportSize().height);
    }
  });
}

test("all text follows the browser's font size, in the figures too", async () => {
  const page = await openLab();
  const texts = [".lead b", ".play", ".narration", ".now .name", ".bands text", "[data-panel=trace] text"];
  const heights = async () => {
    await page.waitForTimeout(300);
    const heightOf = (element) =>
      parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    return Promise.all(texts.map((text) => page.locator(text).first().evaluate(heightOf)));
  };
  const usual = await heights();
  await doubleFontSize(page);
  for (const [index, height] of (await heights()).entries())
    assert.ok(height > 1.7 * usual[index], texts[index]);
});

test("Space plays on a fresh page, and Play is a few Tab stops away", async () => {
  const page = await openLab();
  await page.keyboard.press("Space");
  await documentWhen(page, ({ step }) => step > 0);
  await page.keyboard.press("Space");
  let stops = 0;
  for (; stops < 30 && !(await page.locator(".play:focus").count()); stops++)
    await page.keyboard.press("Tab");
  assert.equal(stops, 9);
  await button(page, "New").focus();
  for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await sees(page, "Share and embed");
});

test("every figure can fill the screen, and keeps the tape", async () => {
  const page = await openLab({ view: "stability" });
  await sees(page, "5.6477");
  for (const id of await page
    .locator(".figure")
    .evaluateAll((all) => all.map((figure) => figure.dataset.panel))) {
    await panel(page, id).scrollIntoViewIfNeeded();
    await fromMenu(page, id, "Enlarge");
    const { width, height } = await panel(page, id).boundingBox();
    assert.ok(width > 1240 && height > 560, `${id}: ${width} × ${height}`);
    assert.ok(await isInView(page, page.locator(".tape")));
    await page.keyboard.press("Escape");
  }
  assert.ok(await isInView(page, panel(page, "epsilon")), "the page is still where it was");
  assert.equal(await page.locator(".enlarged").count(), 0);
});

test("an error, a message or a selection moves nothing", async () => {
  for (const options of [{}, PHONE]) {
    const page = await openLab({ source: "(a|b)*", word: "ab" }, options);
    const places = () =>
      page
        .locator(".stage .panel-body, .gain, .plots > *")
        .evaluateAll((all) => all.map((part) => Math.round(part.getBoundingClientRect().top + scrollY)));
    const before = await places();
    const changes = [
      () => page.locator("#source").fill("(a|b)*)"),
      () => page.locator("#source").fill("(a|b)*"),
      () => wordField(page).fill("abc"),
      () => button(page, "Random rejected word").click(),
      () => state(page, "q0").click(),
    ];
    for (const change of changes) {
      await change();
      await page.waitForTimeout(100);
      assert.ok(
        (await places()).every((top, index) => Math.abs(top - before[index]) <= 1),
        String(change),
      );
    }
  }
});

test("the diagram still fits after a drag", async () => {
  const page = await openLab();
  const allFit = () =>
    page.locator(".canvas").evaluate((canvas) => {
      const [outer, inner] = [canvas, canvas.querySelector(".diagram")].map((part) =>
        part.getBoundingClientRect(),
      );
      return (
        inner.left >= outer.left - 2 &&
        inner.right <= outer.right + 2 &&
        inner.top >= outer.top - 2 &&
        inner.bottom <= outer.bottom + 2
      );
    });
  await drag(page, state(page, "q5"), 300, 200);
  assert.ok(await allFit());
  await page.locator("#source").fill(paperExpression(14));
  await sees(page, "18 states");
  await page.waitForTimeout(100);
  assert.ok(await allFit());
});

test("on a phone the diagram is uncovered and stays on a swipe; a tap reads values and terms", async () => {
  const page = await openLab(undefined, PHONE);
  await state(page, "q1").tap();
  await page.getByLabel("Name").waitFor();
  const [canvas, bar] = await Promise.all(
    [".canvas", ".editor-bar"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(canvas.y + canvas.height <= bar.y + 1);
  const before = await centerOf(state(page, "q3"));
  const device = await page.context().newCDPSession(page);
  for (const [type, x] of [["touchStart", 350], ["touchMove", 250], ["touchMove", 60], ["touchEnd"]])
    await device.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: canvas.y + 12 }] : [] });
  assert.deepEqual(await centerOf(state(page, "q3")), before);

  await panel(page, "eta").locator("canvas").tap();
  await page.waitForTimeout(200);
  await panel(page, "eta")
    .getByText(/η \/ ln χ/)
    .waitFor();
  await button(panel(page, "eta"), "fan-in χ").tap();
  assert.match(await page.getByRole("tooltip").innerText(), /the most inputs/);
  assert.ok(await isInView(page, page.getByRole("tooltip")));
});

test("the text of an automaton has room", async () => {
  const transitions = Array.from({ length: 15 }, (_, state) => `q${state} -> q${state + 1} : a`);
  const source = `start: q0\n${transitions.join("\n")}`;
  const page = await openLab({ source, word: "" });
  await sees(page, "16 states");
  assert.ok(await page.locator("#source").evaluate((box) => box.scrollHeight <= box.clientHeight));
});

test("a huge paste never enters a text field", async () => {
  const page = await openLab({ tests: "0" });
  const lines = Array.from({ length: 50_000 }, (_, state) => `q${state} -> q${state + 1} : a`);
  await bring(page.locator("#source"), "paste", `start: q0\n${lines.join("\n")}`);
  await sees(page, "50,001 states");
  await bring(page.getByRole("textbox", { name: "Second automaton" }), "paste", "a|".repeat(400_000));
  await sees(page, "800,000 characters, too many to edit here");
  await bring(wordField(page), "paste", "a".repeat(30_000));
  assert.equal((await documentOf(page)).word.length, 30_000);
  const lengths = await page
    .locator("textarea, input[type=text]")
    .evaluateAll((all) => all.map(({ value }) => value.length));
  assert.ok(Math.max(...lengths) < 3000, `${lengths}`);
});

test("pictures are light in a dark theme, can be transparent, print well, and cut no name", async () => {
  const name = "waiting_for_the_server_to_answer";
  const page = await openLab(
    { source: `start: ${name}\naccept: q\n${name} -> q : acknowledge`, word: "acknowledge" },
    { colorScheme: "dark" },
  );
  await sees(page, "3 units");
  await button(page, "Export").click();
  const file = (name) => downloaded(page, page.getByTitle(name, { exact: true }));
  const corner = (png) =>
    page.evaluate(async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(
        await createImageBitmap(await (await fetch(`data:image/png;base64,${bytes}`)).blob()),
        0,
        0,
      );
      return [...context.getImageData(0, 0, 1, 1).data];
    }, png.toString("base64"));
  for (const id of ["automaton", "network", "trace"]) {
    const svg = String(await file(`${id}.svg`));
    assert.ok(svg.includes(`>${name}<`) && svg.includes(">acknowledge<") && !svg.includes("…"), id);
  }
  assert.match(String(await file("eta.svg")), /<polyline[^]*H = 7\.54|H = 7\.54[^]*<polyline/);
  for (const [label, color] of [
    ["White", [255, 255, 255, 255]],
    ["Transparent", [0, 0, 0, 0]],
    ["Dark", [25, 33, 44, 255]],
  ]) {
    await page.getByLabel("Background").selectOption({ label });
    for (const id of ["network", "epsilon"]) {
      const png = await file(`${id}.png`);
      assert.ok(png.readUInt32BE(16) >= 2400, id);
      assert.deepEqual(await corner(png), color, `${id} on ${label}`);
    }
  }
});
