// Runs the benchmarks that are named, or the usual ones, and prints Markdown tables.
import { cpus } from "node:os";
import * as core from "./core.js";
import * as features from "./features.js";
import { browser, seed } from "./harness.js";
import * as learning from "./learning.js";
import * as marking from "./marking.js";
import * as networks from "./networks.js";
import * as page from "./page.js";
import * as realData from "./real-data.js";
import * as smallest from "./smallest.js";

const ALL = { ...core, ...features, ...page, ...learning, ...realData, ...networks, ...smallest, ...marking };
/** These take many minutes, a large download, or a folder of files. */
const OPT_IN = ["features", "hard", "real", "torch", "abbadingo", "reading", "faults", "smallest"];

const names =
  process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ALL).filter((name) => !OPT_IN.includes(name));
try {
  const unknown = names.find((name) => !(name in ALL));
  if (unknown)
    throw new Error(`There is no benchmark “${unknown}”. There are: ${Object.keys(ALL).join(", ")}.`);
  console.log(`${cpus()[0].model}, ${cpus().length} cores; Chromium ${browser.version()}; seed ${seed}`);
  for (const name of names) await ALL[name]();
} finally {
  await browser.close();
}
