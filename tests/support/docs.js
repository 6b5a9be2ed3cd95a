// The manual's pages, and the code in them.
import { readFileSync, readdirSync } from "node:fs";

export const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export const blocksOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^```(\w+)\n([^]*?)^```/gm)].map(([, language, code]) => ({
    language,
    code,
  }));

/** A module in which each line that ends in `// → value` asserts that value. */
export const withAssertions = (code) =>
  `import assert from "node:assert/strict";
${code.replace(/^(.*); \/\/ → (.*)$/gm, "assert.deepEqual($1, $2);")}`;
