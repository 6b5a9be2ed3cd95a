// The built page: start-up, typing, animation, and memory over long use.
import { mkdtemp, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { asText, randomAutomaton, randomWord, seeded } from "../tests/support/random.js";
import { randomStock } from "../tests/support/stock.js";
import { browser, median, printTable, quantile, seed, server } from "./harness.js";

const below = seeded(seed);
const dfaText = (states) => asText(randomAutomaton(below, states, { branching: 1 }));

async function open(fields) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(() => {
    addEventListener("neuromata-ready", () =>
      requestAnimationFrame(() => (globalThis.readyAt = performance.now())),
    );
    globalThis.longTasks = [];
    new PerformanceObserver((list) =>
      globalThis.longTasks.push(...list.getEntries().map((task) => task.duration)),
    ).observe({ type: "longtask" });
    globalThis.nextPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => (globalThis.instance = await instantiate(...args));
  });
  await page.goto(`${server.url}dist/`);
  await page.waitForFunction(() => globalThis.readyAt);
  if (fields) {
    await page.locator("#source").focus();
    await page.waitForTimeout(500);
    await page.evaluate((fields) => (document.querySelector("neuromata-lab").document = fields), fields);
    await page.waitForTimeout(1200);
  }
  return page;
}

async function typing(name, view, sources) {
  const page = await open({ source: sources[0], view });
  const { times, longTasks } = await page.locator("#source").evaluate(async (box, sources) => {
    const times = [];
    globalThis.longTasks = [];
    for (const source of sources.slice(1)) {
      const started = performance.now();
      box.value = source;
      box.dispatchEvent(new Event("input"));
      await globalThis.nextPaint();
      times.push(performance.now() - started);
      await new Promise((resolve) => setTimeout(resolve, 150));
    }
    return { times, longTasks: globalThis.longTasks };
  }, sources);
  await page.close();
  return {
    Typing: name,
    "Median, ms": median(times),
    "Slowest, ms": Math.max(...times),
    "Tasks over 50 ms": longTasks.length,
  };
}

async function bringing(name, text, how) {
  const page = await open({ source: "a" });
  await page.context().grantPermissions(["clipboard-write"]);
  if (how === "paste") await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.locator("#source").selectText();
  await page.evaluate(() => (globalThis.longTasks = []));
  if (how === "paste") await page.keyboard.press("ControlOrMeta+v");
  else await page.getByLabel("Open a file").setInputFiles(await savedAs("large.txt", text));
  await page.getByText(/\d,\d00 states/).waitFor();
  await page.waitForTimeout(1500);
  const longest = await page.evaluate(() => Math.max(0, ...globalThis.longTasks));
  await page.close();
  return { Input: name, Bytes: text.length, "Longest task, ms": longest };
}

/** From choosing a network's file until its figures are drawn, and until there is a verdict. */
async function inspecting(name, bytes) {
  const page = await open({ source: "a" });
  const path = await savedAs("network.safetensors", bytes);
  await page.evaluate(() => (globalThis.longTasks = []));
  const started = performance.now();
  await page.getByLabel("Open a file").setInputFiles(path);
  const whenShown = async (selector) => {
    const isShown = (selector) => document.querySelector("neuromata-lab").shadowRoot.querySelector(selector);
    await page.waitForFunction(isShown, selector, { timeout: 120_000 });
    return performance.now() - started;
  };
  const times = {
    "Figures, ms": await whenShown(".traveller"),
    "Verdict, ms": await whenShown(".outcome strong"),
  };
  const longest = await page.evaluate(() => Math.max(0, ...globalThis.longTasks));
  await page.close();
  return { Network: name, ...times, "Longest task, ms": longest };
}

/** A buffer would be decoded on the page's main thread, which a file from disk is not. */
async function savedAs(name, text) {
  const path = join(await mkdtemp(join(tmpdir(), "neuromata-")), name);
  await writeFile(path, text);
  return path;
}

/** Frames over three seconds, while the tape plays or the gain slider is dragged. */
async function frames(name, fields, action) {
  const page = await open({ word: randomWord(below, 300), ...fields });
  await page.getByLabel("Speed").selectOption({ label: "8/s" });
  const { gaps, longTasks } = await page.locator("neuromata-lab").evaluate(async (lab, action) => {
    const slider = lab.shadowRoot.querySelector(".gain-slider input");
    if (action === "play")
      [...lab.shadowRoot.querySelectorAll("button")].find((button) => button.matches(".play")).click();
    const times = [];
    globalThis.longTasks = [];
    while (times.length < 180) {
      times.push(await new Promise(requestAnimationFrame));
      if (action === "slide")
        Object.assign(slider, { value: 4 + times.length / 40 }).dispatchEvent(new Event("input"));
    }
    return {
      gaps: times.slice(1).map((time, index) => time - times[index]),
      longTasks: globalThis.longTasks,
    };
  }, action);
  await page.close();
  const dropped = gaps.reduce((sum, gap) => sum + Math.round(gap / median(gaps)) - 1, 0);
  return {
    Animation: name,
    "Median frame, ms": median(gaps),
    "95%, ms": quantile(gaps, 0.95),
    "Dropped of 180": dropped,
    "Tasks over 50 ms": longTasks.length,
  };
}

export async function page() {
  const starts = [];
  while (starts.length < 7) {
    const fresh = await open();
    starts.push(await fresh.evaluate(() => globalThis.readyAt));
    await fresh.close();
  }
  console.log(
    `\nFrom navigation to the first full frame: ${Math.round(median(starts))} ms, with an empty cache.`,
  );
  const many = (make) => Array.from({ length: 21 }, (_, index) => make(index));
  printTable("Keystroke to redraw", [
    await typing(
      "an expression",
      "encode",
      many((index) => `(a|b)*a${randomWord(below, 1 + (index % 7))}`),
    ),
    await typing(
      "a 10-state DFA",
      "encode",
      many(() => dfaText(10)),
    ),
    await typing(
      "a 30-state DFA",
      "encode",
      many(() => dfaText(30)),
    ),
    await typing(
      "a 30-state DFA, in Stability",
      "stability",
      many(() => dfaText(30)),
    ),
  ]);
  printTable("Large input: the longest that the page does not answer", [
    await bringing("950 KB pasted", dfaText(19_000), "paste"),
    await bringing("290 KB pasted, which stays editable", dfaText(6200), "paste"),
    await bringing("a file of 200,000 states", dfaText(200_000), "file"),
  ]);
  printTable("Opening a network", [
    await inspecting(
      "the wrong example",
      await readFile("www/src/features/inspect/trained/wrong.safetensors"),
    ),
    await inspecting("a random GRU of 64 units", randomStock(below, { cell: "gru", units: 64, scale: 3 })),
    await inspecting(
      "a random LSTM of 2 × 256 units",
      randomStock(below, { cell: "lstm", units: 256, layers: 2, scale: 3 }),
    ),
  ]);
  printTable("Frames", [
    await frames("6 states", { source: dfaText(6) }, "play"),
    await frames("60 states", { source: dfaText(60) }, "play"),
    await frames("1,000 states, as matrices", { source: dfaText(1000) }, "play"),
    await frames("the gain slider in Stability", { source: dfaText(10), view: "stability" }, "slide"),
    await frames("a training replay", { source: "(a|b)*abb(aa)*", view: "learn" }, "play"),
    await frames("the subset construction", { source: "(a|b)*a(a|b){3}", view: "subsets" }, "play"),
    await frames("the same for a DFA of 2³¹ states", { source: "(a|b)*a(a|b){30}", view: "subsets" }, "play"),
    await frames("a GRU in Encode", { source: dfaText(20), architecture: "gru" }, "play"),
    await frames("Inspect", { source: "a", view: "inspect", inspection: { word: "01".repeat(150) } }, "play"),
  ]);
}

/**
 * An edit, a new word, a new gain and a few steps make a round; one every four seconds fills an hour with
 * 900.
 */
export async function memory() {
  const lab = await open({ source: "a" });
  const rows = [];
  for (let hour = 1; hour <= 4; hour++) {
    // The rounds are made in the page, as the driver keeps whatever is passed in.
    const sizes = await lab.locator("neuromata-lab").evaluate(async (lab, seed) => {
      const { asText, randomAutomaton, randomWord, seeded } = await import("/tests/support/random.js");
      const below = seeded(seed);
      for (let round = 0; round < 900; round++) {
        lab.document = {
          source: asText(randomAutomaton(below, 2 + below(14), { branching: 1 })),
          word: randomWord(below, 40),
          gain: 4 + below(8),
          view: ["encode", "stability"][below(2)],
        };
        for (const step of [1, 40]) await globalThis.nextPaint(lab.seek(step));
      }
      await globalThis.nextPaint((lab.document = { source: "a" }));
      await globalThis.gc({ type: "major", execution: "async", flavor: "last-resort" });
      return [globalThis.instance.exports.memory.buffer.byteLength, performance.memory.usedJSHeapSize];
    }, seed + hour);
    rows.push({ Rounds: 900 * hour, "wasm, MB": sizes[0] / 1e6, "JavaScript heap, MB": sizes[1] / 1e6 });
  }
  await lab.close();
  printTable("Memory over four hours' edits", rows);
}
