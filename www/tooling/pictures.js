// Remakes the manual's pictures (docs/pictures/*.png) and the README's animation (docs/page.gif) by
// driving the site in dist/. Run it from the repository's root, after ./build.sh:
//
//     node www/tooling/pictures.js [names]
//
// Without names it makes them all; the animation's name is "page". It needs ffmpeg on the PATH, for the
// palettes and the GIF, and Chromium or Chrome, on the PATH or in the variable CHROME.
/** @import { Page } from "playwright-core" */
/** @typedef {(seconds: number) => Promise<void>} Hold Adds what is on screen to the animation. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { deflateSync } from "node:zlib";
import { context } from "esbuild";
import { chromium } from "playwright-core";

const VIEWPORT = { width: 1280, height: 800 };
const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];
const MAC_BROWSER = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

const ENDS_IN_ABB = { source: "(a|b)*abb", word: "ababb" };
const WRONG_LABELS = { source: "(a|b)*abb", view: "learn", learning: { noise: 0.05 } };
const HOMEWORK = {
  view: "exercise",
  exercise: {
    kind: "language",
    task: "Accept the words that end in ab.",
    mostStates: 3,
    subject: { source: "(a|b)*ab" },
  },
};
/** It forgets that a second a may begin the ending too. */
const WRONG_ANSWER = `start: p
accept: r
p -> p : b
p -> q : a
q -> p : a
q -> r : b
r -> p : b
r -> q : a`;
const RIGHT_ANSWER = WRONG_ANSWER.replace("q -> p : a", "q -> q : a");
/** The answers of a made-up class. */
const CLASS = {
  "Student A": RIGHT_ANSWER,
  "Student B": WRONG_ANSWER,
  "Student C": "(a|b)*ab",
  "Student D": "(a|b)*b",
  "Student E": "(a|b*ab",
  "Student F": "a(a|b)*b",
  "Student G": "(a|b)*ab|abab",
  "Student H": "(a*b*)*ab",
};

/** @type {Record<string, (page: Page) => Promise<void>>} Each leaves the page in the state to show. */
const PICTURES = {
  async encode(page) {
    await open(page, { ...ENDS_IN_ABB, step: 4 });
    await wake(page);
  },
  async editor(page) {
    await open(page, { source: RIGHT_ANSWER, word: "aab" });
    await wake(page);
    await page.getByRole("button", { name: /^State r\b/ }).click();
  },
  async stability(page) {
    await openLeaks(page);
    await press(page, "Break it");
    await see(page, "After 1 of");
    await press(page, "To the end");
  },
  async learn(page) {
    await open(page, WRONG_LABELS);
    await see(page, "rows look wrong");
  },
  async inspect(page) {
    await open(page, { view: "inspect" });
    await press(page, "Break it");
    await see(page, "After 1 of");
    await press(page, "To the end");
  },
  async subsets(page) {
    await open(page, { view: "subsets", source: "(a|b)*a(a|b)(a|b)", word: "aabab" });
    await press(page, "To the end");
    await see(page, "no NFA has fewer");
  },
  async experiment(page) {
    await open(page, { view: "experiment" });
    await see(page, /in \d+\s+of 100/);
  },
  async exercise(page) {
    await open(page, { ...HOMEWORK, source: WRONG_ANSWER });
    await press(page, "Check");
    await see(page, "At the end");
  },
  async marking(page) {
    await open(page, { ...HOMEWORK, view: "teacher" });
    await press(page, "Mark answers");
    const files = Object.entries(CLASS).map(([student, source]) => ({
      name: `${student.toLowerCase().replace(" ", "-")}.json`,
      mimeType: "application/json",
      buffer: Buffer.from(documentText({ ...HOMEWORK, student, source })),
    }));
    await page.getByLabel("Choose answers").setInputFiles(files);
    await page.locator(".mark-count[aria-busy=false]", { hasText: "right" }).waitFor();
  },
};

/** @type {Record<string, (page: Page, hold: Hold) => Promise<void>>} The animation, by its captions. */
const SCENES = {
  async "A network reads a word, in step with its automaton"(page, hold) {
    await open(page, ENDS_IN_ABB);
    await wake(page);
    await hold(1.5);
    await readWord(page, hold, 0.8);
  },
  async "At a lower gain, leaks add up until the network is wrong"(page, hold) {
    await openLeaks(page);
    await hold(1.5);
    await press(page, "Break it");
    await see(page, "After 1 of");
    await readWord(page, hold, 0.35);
  },
  async "A network learns an automaton, although 5% of the labels are wrong"(page, hold) {
    // Left to choose, the learner tries another network first, which would fill most of the replay.
    await open(page, { ...WRONG_LABELS, learning: { ...WRONG_LABELS.learning, architecture: "softmax" } });
    await see(page, "rows look wrong");
    const position = page.getByRole("slider", { name: "Position" });
    const last = Number(await position.getAttribute("max"));
    for (const share of [0, 0.1, 0.2, 0.3, 0.5, 0.75, 1]) {
      await position.fill(String(Math.round(share * last)));
      await hold(share < 1 ? 0.5 : 3);
    }
  },
  async "Inspect finds a word that a trained GRU gets wrong"(page, hold) {
    await open(page, { view: "inspect" });
    await press(page, "Break it");
    await see(page, "After 1 of");
    await readWord(page, hold, 0.35);
  },
  async "A student checks an answer, gets a counterexample, and corrects it"(page, hold) {
    await open(page, { ...HOMEWORK, source: WRONG_ANSWER });
    await hold(1.5);
    await press(page, "Check");
    await see(page, "At the end");
    await hold(3);
    await page.locator("#source").fill(RIGHT_ANSWER);
    await press(page, "Check");
    await see(page, "✓ Right");
    await hold(3);
  },
};

/** @param {object} fields */
const documentText = (fields) => JSON.stringify({ neuromata: 2, ...fields });

/**
 * Opens a document, as a share link does.
 * @param {Page} page
 * @param {object} fields
 */
async function open(page, fields) {
  await page.goto(`/#v2.${deflateSync(documentText(fields)).toString("base64url")}`);
  await page.locator(".panel").first().waitFor();
}

/**
 * Opens Stability on an automaton whose leaks add up, at a gain that is proved right.
 * @param {Page} page
 */
async function openLeaks(page) {
  await open(page, { view: "stability" });
  await page.getByLabel("Examples", { exact: true }).selectOption({ label: "Leaks that add up" });
  await press(page, "Default");
  await see(page, "✓ Proved");
}

/**
 * Encode loads the code for proofs and editing only at the first touch.
 * @param {Page} page
 */
async function wake(page) {
  await page.locator(".frame").dispatchEvent("pointerdown");
  await page.getByText("not checked yet").waitFor({ state: "detached" });
}

/**
 * @param {Page} page
 * @param {string} name
 */
const button = (page, name) => page.getByRole("button", { name, exact: true }).first();

/**
 * @param {Page} page
 * @param {string} name
 */
const press = (page, name) => button(page, name).click();

/**
 * @param {Page} page
 * @param {string | RegExp} text
 */
const see = (page, text) => page.getByText(text).first().waitFor();

/**
 * Steps through the word on the tape, and stays on its end. Of a long word, only some steps
 * before the last few get a frame.
 * @param {Page} page
 * @param {Hold} hold
 * @param {number} seconds For each frame.
 */
async function readWord(page, hold, seconds) {
  await page.keyboard.press("Home");
  const { length } = await page.getByLabel("Word", { exact: true }).inputValue();
  const stride = Math.ceil(length / 7);
  for (let step = 1; step <= length; step++) {
    await press(page, "Step forward");
    if (step === length) await hold(3);
    else if (step % stride === 0 || step >= length - 4) await hold(seconds);
  }
}

/**
 * A PNG of the screen, once it has come to rest, with no pointer over anything.
 * @param {Page} page
 */
async function screenshot(page) {
  await page.mouse.move(0, 0);
  await page.evaluate(() => scrollTo(0, 0));
  await page.waitForTimeout(500);
  return page.screenshot({ animations: "disabled" });
}

/**
 * The animation's only addition to the page: a line along the foot of the screen.
 * @param {string} text
 */
function showCaption(text) {
  const caption = document.getElementById("caption") ?? document.createElement("div");
  Object.assign(caption, { id: "caption", textContent: text });
  caption.style.cssText = `position: fixed; inset: auto 0 0; z-index: 99; pointer-events: none;
    font: bold 24px/52px sans-serif; text-align: center; color: white; background: #1b2430`;
  document.body.append(caption);
}

/**
 * Converts with one palette of so many colours. Dithering would only make flat figures larger.
 * @param {string[]} input ffmpeg's arguments for it.
 * @param {number} colors
 * @param {string} output
 */
function convert(input, colors, output) {
  const filter = `split[a][b];[a]palettegen=max_colors=${colors}[p];[b][p]paletteuse=dither=none`;
  execFileSync("ffmpeg", ["-v", "error", "-y", ...input, "-vf", filter, "-fps_mode", "vfr", output]);
  console.log(`${output}: ${Math.round(statSync(output).size / 1000)} KB`);
}

/**
 * Gives a page with nothing stored from an earlier one to `use`.
 * @param {(page: Page) => Promise<void>} use
 */
async function withPage(use) {
  const baseURL = `http://127.0.0.1:${port}`;
  const page = await browser.newPage({ baseURL, viewport: VIEWPORT, colorScheme: "light" });
  await use(page);
  await page.close();
}

/** @param {string} name */
async function makePicture(name) {
  const file = join(scratch, `${name}.png`);
  await withPage(async (page) => {
    await PICTURES[name](page);
    writeFileSync(file, await screenshot(page));
  });
  convert(["-i", file], 256, `docs/pictures/${name}.png`);
}

async function makeAnimation() {
  /** @type {string[]} The frames, in the notation of ffmpeg's concat format. */
  const frames = [];
  for (const [caption, play] of Object.entries(SCENES))
    await withPage((page) =>
      play(page, async (seconds) => {
        const name = `frame-${frames.length}.png`;
        await page.evaluate(showCaption, caption);
        writeFileSync(join(scratch, name), await screenshot(page));
        frames.push(`file ${name}\nduration ${seconds}`);
      }),
    );
  // A duration counts only if another frame follows.
  const list = join(scratch, "frames.txt");
  writeFileSync(list, [...frames, frames.at(-1)].join("\n"));
  convert(["-f", "concat", "-i", list], 256, "docs/page.gif");
}

function findBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROME || [...places, MAC_BROWSER].find(existsSync);
  if (!found) throw new Error("Install Chromium or Chrome, or set CHROME to its path.");
  return found;
}

const known = [...Object.keys(PICTURES), "page"];
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no picture “${unknown}”. There are ${known.join(", ")}.`);

const server = await context({ logLevel: "silent" });
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", port: 0 });
const browser = await chromium.launch({
  executablePath: findBrowser(),
  args: ["--disable-background-networking", "--disable-component-update"],
});
const scratch = mkdtempSync(join(tmpdir(), "neuromata-pictures-"));
try {
  mkdirSync("docs/pictures", { recursive: true });
  for (const name of names) await (name === "page" ? makeAnimation() : makePicture(name));
} finally {
  await Promise.all([browser.close(), server.dispose()]);
  rmSync(scratch, { recursive: true });
}
