// What the benchmarks share: a browser page, the Python peers, and tables.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { launchChromium, serve } from "../tests/support/browser.js";

/** Fresh each time, so that nothing is tuned to one input; NEUROMATA_SEED repeats a run. */
export const seed = Number(process.env.NEUROMATA_SEED ?? Math.floor(Math.random() * 2 ** 31));
export const browser = await launchChromium("--js-flags=--expose-gc", "--enable-precise-memory-info");

// Isolation gives the page a clock that is fine enough.
const headers = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};
export const server = await serve(".", { pages: { "/index.html": "<!doctype html>" }, headers });

/** Calls an export of a module in benches/in-browser, in a fresh page. */
export async function inBrowser(module, input, name = "measure") {
  const page = await browser.newPage();
  await page.goto(server.url);
  const json = await page.evaluate(
    async ([path, name, input]) => JSON.stringify(await (await import(path))[name](input)),
    [`/benches/in-browser/${module}.js`, name, input],
  );
  await page.close();
  return JSON.parse(json);
}

export const runForJson = (program, args, input) =>
  JSON.parse(
    execFileSync(program, args, {
      input: JSON.stringify(input),
      maxBuffer: 1e9,
      stdio: ["pipe", "pipe", "inherit"],
    }),
  );

/** Times some inputs in benches/native.rs. */
export const natively = (inputs) => runForJson("cargo", ["bench", "--quiet", "--bench", "native"], inputs);

/** The peers that need large downloads. */
const PACKAGES = {
  torch: ["torch"],
  readers: ["aalpy", "pandas", "pynini"],
  oracles: ["aalpy", "torch", "safetensors", "numpy"],
  // It is compiled with CMake, and its latest releases need GCC 13.
  reducers: ["libmata==1.19.4", "FAdo"],
};

/** The path of a Python that has what a peer needs. */
function pythonFor(peer) {
  const home = process.env.NEUROMATA_PEERS ?? "target/peers";
  if (!existsSync(home)) execFileSync("python3", ["-m", "venv", home]);
  execFileSync(`${home}/bin/pip`, [
    "install",
    "--quiet",
    "--disable-pip-version-check",
    ...(PACKAGES[peer] ?? ["automata-lib", "aalpy"]),
  ]);
  return `${home}/bin/python`;
}

export const python = (peer, jobs) => runForJson(pythonFor(peer), ["benches/peers.py", peer], jobs);
export const pythonScript = (peer, args) => execFileSync(pythonFor(peer), args, { stdio: "inherit" });

export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
export const median = (values) => quantile(values, 0.5);

export const shown = (value) =>
  typeof value === "number"
    ? (Number.isInteger(value) ? value : Number(value.toPrecision(3))).toLocaleString("en", {
        maximumFractionDigits: 4,
      })
    : (value ?? "–");

export function printTable(title, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const heads = Object.keys(rows[0]);
  console.log(
    [
      `\n### ${title}\n`,
      line(heads),
      line(heads.map(() => "---")),
      ...rows.map((row) => line(Object.values(row).map(shown))),
    ].join("\n"),
  );
}
