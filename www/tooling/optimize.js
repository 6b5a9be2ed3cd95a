// Optimises a compiled core in place: node www/tooling/optimize.js release|small FILE
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const EVERY_PROFILE = [
  // The first kilobyte is the far end of the stack. Calling it unused lets offsets fold into loads.
  "--low-memory-unused",
  // Ordering by name puts like functions together, which compression rewards.
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
  "--enable-bulk-memory",
  "--enable-multivalue",
  "--enable-nontrapping-float-to-int",
  "--enable-reference-types",
  "--enable-sign-ext",
  "--enable-simd",
];

/** The compiler has done the rest. All of -O3 takes five times as long as these, and compresses worse. */
const FOR_SPEED = [
  "--duplicate-function-elimination",
  "--optimize-added-constants-propagate",
  "--simplify-locals",
  "--coalesce-locals",
  "--reorder-locals",
  "--vacuum",
];

const FOR_GZIPPED_SIZE = [
  "-Oz",
  // These two passes make the file smaller, but its gzipped form 10 KB larger.
  "--skip-pass=inlining-optimizing",
  "--skip-pass=merge-similar-functions",
  "--converge",
];

/** The functions of Rust's standard library that word a panic, none of which returns. */
const PANICS = /^core\b.*::(panicking::\w+|(slice_index|slice_error|len_mismatch)_fail|\w+_failed)\b/;

/**
 * In wasm a panic's message is written nowhere, and the module traps. Trapping at once does the same without
 * the code that would have worded it.
 * @param {string} file
 */
async function trapOnPanic(file) {
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(readFileSync(file));
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const fn = module.getFunctionByIndex(index);
    // @ts-expect-error Binaryen's declarations leave out this class.
    if (PANICS.test(binaryen.getFunctionInfo(fn).name)) binaryen.Function.setBody(fn, module.unreachable());
  }
  // The names are kept for ordering the functions.
  binaryen.setDebugInfo(true);
  writeFileSync(file, module.emitBinary());
}

const [profile, file] = process.argv.slice(2);
if (profile === "small") await trapOnPanic(file);
const passes = profile === "small" ? FOR_GZIPPED_SIZE : FOR_SPEED;
execFileSync("npx", ["wasm-opt", ...passes, ...EVERY_PROFILE, file, "-o", file], { stdio: "inherit" });
