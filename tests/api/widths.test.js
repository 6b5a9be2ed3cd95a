// The formatters leave long comments, strings and templates alone.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";

const WIDTHS = { ".rs": 100, ".js": 110 };
const FOLDERS = ["src", "www", "benches", "tests/api", "tests/core", "tests/page", "tests/support"];

test("every line of code fits its formatter's width", () => {
  const tooLong = [];
  for (const folder of FOLDERS) {
    for (const name of readdirSync(folder, { recursive: true }).filter((name) => extname(name) in WIDTHS)) {
      const lines = readFileSync(join(folder, name), "utf8").split("\n");
      for (const [index, line] of lines.entries())
        if ([...line].length > WIDTHS[extname(name)]) tooLong.push(`${folder}/${name}:${index + 1}`);
    }
  }
  assert.deepEqual(tooLong, []);
});
