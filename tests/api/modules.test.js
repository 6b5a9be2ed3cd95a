import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

/** As in docs/architecture.md: a module may use those before it. */
const ORDER =
  "automaton syntax network verify encode extract learn diagram format exercise experiment chart wasm".split(
    " ",
  );

test("the crate's modules depend one way", () => {
  // The crate's root re-exports names, which would hide where they come from.
  const homes = new Map(ORDER.map((module) => [module, module]));
  const root = readFileSync("src/lib.rs", "utf8").replace(/^\/\/.*/gm, "");
  for (const [, module, names] of root.matchAll(/(\w+)(?:::\w+)?::(\{[^}]*\}|\w+)/g))
    for (const name of names.match(/\b[A-Z]\w+/g) ?? []) homes.set(name, module);
  assert.equal(homes.get("Verdict"), "verify");

  const backwards = [];
  for (const [rank, module] of ORDER.entries()) {
    for (const file of readdirSync(`src/${module}`, { recursive: true }).filter((name) =>
      /\.rs$/.test(name),
    )) {
      const code = readFileSync(`src/${module}/${file}`, "utf8").replace(/^\s*\/\/.*/gm, "");
      const used = [...code.matchAll(/crate::(\{[^;]*\}|\w+)/g)].flatMap(([, names]) => names.match(/\w+/g));
      for (const name of used.filter((name) => ORDER.indexOf(homes.get(name)) > rank))
        backwards.push(`${module}/${file} uses ${name}`);
    }
  }
  assert.deepEqual(backwards, []);
});
