import { readFileSync, readdirSync } from "node:fs";
import { inBrowser, median, printTable, python, pythonScript, quantile, seed } from "./harness.js";

const TRAINED = 60;

export async function loaded() {
  printTable("Running a loaded network", await inBrowser("networks", seed, "measureRunning"));
}

/** A run with the same seed finds its networks already trained. */
function freshNetworks() {
  const folder = `target/trained/${seed}`;
  pythonScript("oracles", ["benches/train.py", folder, `${seed}`, `${TRAINED}`]);
  return readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(readFileSync(`${folder}/${name}`, "utf8")))
    .map((entry) => ({ ...entry, path: `${folder}/${entry.file}` }));
}

const spread = (times) => ({
  "Median, ms": median(times),
  "Slowest tenth, ms": quantile(times, 0.9),
  "Slowest, ms": quantile(times, 1),
});
const total = (values) => values.reduce((a, b) => a + b, 0);

export async function faults() {
  const entries = freshNetworks();
  const ours = await inBrowser("networks", entries, "measureVerdicts");
  const theirs = python("oracles", entries);
  const wasFound = (oracles) => Object.values(oracles).some(({ found }) => found);
  if (ours.some(({ verdict }, index) => verdict === "proved" && wasFound(theirs[index])))
    throw new Error("An oracle contradicts a proof.");

  const row = (name, results) => ({
    Result: name,
    Networks: results.length,
    ...spread(results.map(({ milliseconds }) => milliseconds)),
  });
  const extractions = ours.map(({ extraction }) => extraction);
  printTable(`Verdicts on ${entries.length} fresh networks`, [
    ...["refuted", "proved", "unknown"].map((name) =>
      row(
        name,
        ours.filter(({ verdict }) => verdict === name),
      ),
    ),
    row(
      "`extract` gives the target",
      extractions.filter(({ isTarget }) => isTarget),
    ),
  ]);

  const beside = (oracle) => {
    const pairs = ours.map((own, index) => ({ own, peer: theirs[index][oracle] }));
    const faulty = pairs.filter(({ own }) => own.verdict === "refuted");
    const both = faulty.filter(({ peer }) => peer.found);
    const ratio = (pairs) =>
      total(pairs.map(({ peer }) => peer.milliseconds)) / total(pairs.map(({ own }) => own.milliseconds));
    return {
      Oracle: oracle,
      "Faults found": `${both.length} of ${faulty.length}`,
      "Found by it alone": pairs.filter(({ own, peer }) => peer.found && own.verdict !== "refuted").length,
      "Times as long on those, in all": ratio(both),
      "At the median": median(both.map((pair) => ratio([pair]))),
      "At the least": Math.min(...both.map((pair) => ratio([pair]))),
    };
  };
  printTable("AALpy's oracles on the same networks", Object.keys(theirs[0]).map(beside));
}
