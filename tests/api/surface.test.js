// The package offers what the manual lists, and nothing that only the page needs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as core from "../../pkg/neuromata.js";

const manual = readFileSync("docs/api.md", "utf8");
const types = readFileSync("pkg/neuromata.d.ts", "utf8");
const OF_EVERY_CLASS = ["length", "name", "prototype", "constructor"];

const membersOf = (member) =>
  [member, member.prototype ?? {}]
    .flatMap((owner) => Object.getOwnPropertyNames(owner))
    .filter((name) => !name.startsWith("__") && !OF_EVERY_CLASS.includes(name));

test("every export and member is in the manual and in the types", () => {
  const exported = Object.entries(core).filter(([name]) => name !== "default");
  const names = exported.flatMap(([name, member]) => [name, ...membersOf(member)]);
  assert.ok(names.includes("smallestGain") && names.length > 100);
  const code = manual.match(/```[^]*?```|`[^`]+`/g).join(" ");
  const missingFrom = (text) => names.filter((name) => !new RegExp(`\\b${name}\\b`).test(text));
  assert.deepEqual(missingFrom(code), []);
  assert.deepEqual(missingFrom(types), []);
  assert.doesNotMatch(types, /@internal|Chart|Diagram/);
});
