// Finishes the bindings that wasm-bindgen wrote: all of them for the page, and the public ones for pkg/.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { format } from "prettier";

/** A doc comment with the tag `@internal`. Its indentation is the first group. */
const INTERNAL_COMMENT = String.raw`^( *)/\*\*(?:(?!\*/)[^])*@internal[^]*?\*/\n`;
/** One line, and those after it that are indented further or close a bracket. */
const DECLARATION = String.raw`.*\n(?:\1[ })].*\n|\n(?=\1 ))*`;
/** The line that wasm-bindgen writes after a class. */
const DISPOSAL = String.raw`(?:if \(Symbol\.dispose\).*\n)?`;
const INTERNAL = new RegExp(INTERNAL_COMMENT + DECLARATION + DISPOSAL, "gm");

/** The raw exports of the wasm module, apart from its memory. */
const RAW_EXPORTS = /(?<=interface InitOutput \{\n.*\n)[^]*?(?=^\})/m;

/** @param {string} code */
const publicPart = (code) => code.replace(INTERNAL, "");

/**
 * The bindings with a kind on every error that they throw.
 * @param {string} bindings
 */
async function withKinds(bindings) {
  const wrapper = await readFile("www/tooling/error-kinds.js", "utf8");
  const names = [...bindings.matchAll(/^export (?:class|function) (\w+)/gm)].map(([, name]) => name);
  const wrapping = names.map((name) => `${name} = withErrorKinds(${name}, () => wasm);`);
  return [bindings, wrapper.replace("export ", ""), ...wrapping, ""].join("\n");
}

export async function writeBindings() {
  const bindings = await readFile("target/full/neuromata.js", "utf8");
  const written = await readFile("target/full/neuromata.d.ts", "utf8");
  // The reference lets a project of any target use `Symbol.dispose`, which every class has.
  const types = await format(`/// <reference lib="esnext.disposable" />\n${written}`, {
    parser: "typescript",
    printWidth: 110,
  });
  await mkdir("pkg", { recursive: true });
  await Promise.all([
    writeFile("target/full/page.js", await withKinds(bindings)),
    writeFile("target/full/page.d.ts", types),
    writeFile("pkg/neuromata.js", await withKinds(publicPart(bindings))),
    writeFile("pkg/neuromata.d.ts", publicPart(types).replace(RAW_EXPORTS, "")),
    copyFile("target/full/neuromata_bg.wasm", "pkg/neuromata_bg.wasm"),
  ]);
}
