// The jobs of benches/features.js on the page: from setting a document until its result is on screen.
import { browser, server } from "./harness.js";
import { markOnPage } from "./marking-on-page.js";

/** For each call: the document, an element, and the text in it that shows the result. */
const ON_PAGE = {
  run: ({ source, sigmoid, word }) => [{ source, sigmoid, word, step: word.length }, ".narration", /the end/],
  verify: ({ source, gain }) => [{ source, gain, view: "stability" }, ".verdict", /Proved|Refuted|Unknown/],
  gainMap: ({ source }) => [{ source, view: "stability" }, ".gains b", /\d/],
  smallestNfa: ({ source }) => [{ source, variant: "smallest" }, ".fewest .argument", /\w/],
  subsetDfa: ({ source, word }) => [
    { source, word, step: word.length, view: "subsets" },
    ".narration",
    /DFA’s state/,
  ],
  trials: ({ count, seed }) => [
    { view: "experiment", experiment: { count, seed } },
    "strong",
    new RegExp(`of ${count.toLocaleString("en")} random`),
  ],
  learn: ({ examples }) => [
    { view: "learn", learning: { data: "examples", examples } },
    ".outcome strong",
    /machine/,
  ],
  extract: ({ file }) => [
    { view: "inspect", inspection: { file: Buffer.from(file).toString("base64") } },
    ".outcome strong",
    /\w/,
  ],
};

export const hasPage = ({ call }) => call in ON_PAGE || call === "mark";

/** Runs in the page. */
async function timeUntilShown(lab, [document, selector, pattern]) {
  const all = (selector) => [...lab.shadowRoot.querySelectorAll(selector)];
  const frame = () => new Promise(requestAnimationFrame);
  const started = performance.now();
  lab.document = document;
  await lab.updateComplete;

  while (!all(selector).some((element) => pattern.test(element.textContent))) {
    if (performance.now() - started > 600_000) throw new Error(`${selector} never showed ${pattern}.`);
    await frame();
  }
  await frame();
  return performance.now() - started;
}

async function timeOne(job) {
  if (job.call === "mark") return markOnPage({ kind: "language", ...job });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(`${server.url}dist/`);
  // A first key brings in the full core, whose download is no part of any feature.
  await page.locator("#source").fill("a");
  await page.locator(".gain-track .unknown").waitFor({ state: "attached" });
  const time = await page.locator("neuromata-lab").evaluate(timeUntilShown, ON_PAGE[job.call](job));
  await page.close();
  return time;
}

export async function timeOnPage(jobs) {
  const times = [];
  for (const job of jobs) times.push(await timeOne(job));
  return times;
}
