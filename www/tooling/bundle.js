// Writes dist/ and pkg/, once build.sh has compiled both cores.
import { build } from "esbuild";
import { compress } from "lzma1";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { writeBindings } from "./bindings.js";
import { writeLesson } from "./lesson.js";

/** Imports a style sheet, with all that it imports, as minified text. @type {import("esbuild").Plugin} */
const stylesAsText = {
  name: "styles-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};

/** Imports a wasm module as gzipped bytes. @type {import("esbuild").Plugin} */
const wasmAsGzip = {
  name: "wasm-as-gzip",
  setup(bundler) {
    bundler.onLoad({ filter: /\.wasm$/ }, async ({ path }) => ({
      contents: gzipSync(await readFile(path), { level: 9 }),
      loader: "binary",
    }));
  },
};

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  minify: true,
  target: "es2022",
  charset: "utf8",
  plugins: [stylesAsText, wasmAsGzip],
  loader: { ".safetensors": "base64" },
  // The generated bindings mention import.meta for a default path that we never use.
  logOverride: { "empty-import-meta": "silent" },
};

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} [options]
 */
async function script(entry, options) {
  const { outputFiles } = await build({
    ...common,
    format: "iife",
    ...options,
    entryPoints: [`www/src/entries/${entry}.js`],
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * index.html with its icon, styles and script inside it.
 * @param {string} code
 */
async function standalonePage(code) {
  const [page, styles, icon] = await Promise.all(
    ["index.html", "page.css", "icon.svg"].map((name) => readFile(`www/${name}`, "utf8")),
  );
  // "<!--" in a script element would change where the HTML parser sees its end.
  const inline = code.replaceAll("<!--", "\\x3C!--");
  return page
    .replace("icon.svg", `data:image/svg+xml,${encodeURIComponent(icon.trim())}`)
    .replace(/<link rel="stylesheet".*\n.*preload.*/, () => `<style>${styles}</style>`)
    .replace(
      /<p class="fallback">[^]*?<\/p>/,
      '<p class="fallback">Neuromata needs JavaScript, which is switched off or blocked here.</p>',
    )
    .replace(/<script .*/, () => `<script>${inline}</script>`);
}

/**
 * The page's script and the full core, compressed together. LZMA leaves a quarter less than gzip, which keeps
 * the single file short enough for tools that put it into a data URL.
 * @param {string} code
 */
async function packed(code) {
  const script = Buffer.from(code);
  const bytes = Buffer.concat([script, await readFile("pkg/neuromata_bg.wasm")]);
  return {
    PACKED: JSON.stringify(Buffer.from(compress(bytes, 9)).toString("base64")),
    SCRIPT_BYTES: String(script.length),
  };
}

await writeBindings();
await rm("dist", { recursive: true, force: true });
await mkdir("dist");
const fullWorker = await script("worker");
const define = { WORKER_SOURCE: JSON.stringify(fullWorker) };
const unpacker = await script("unpack", { define: await packed(await script("standalone", { define })) });
const { name, version, license, type } = JSON.parse(await readFile("package.json", "utf8"));

await Promise.all([
  build({
    ...common,
    entryPoints: { neuromata: "www/src/entries/site.js" },
    outdir: "dist",
    format: "esm",
    splitting: true,
    chunkNames: "part-[hash]",
  }),
  writeFile("dist/full-worker.js", fullWorker),
  writeFile("dist/lesson.js", await script("lesson")),
  writeLesson(),
  writeFile("dist/neuromata.html", await standalonePage(unpacker)),
  copyFile("target/first-view/neuromata_bg.wasm", "dist/first.wasm"),
  copyFile("pkg/neuromata_bg.wasm", "dist/full.wasm"),
  ...["index.html", "page.css", "icon.svg"].map((file) => copyFile(`www/${file}`, `dist/${file}`)),
  // A server that renders pages imports the element too, and has nothing to define it in.
  writeFile(
    "pkg/element.js",
    `if (globalThis.customElements) {\n${await script("element", { define })}}\nexport {};\n`,
  ),
  copyFile("www/element.d.ts", "pkg/element.d.ts"),
  // Lets Node import the folder by its path, wherever it is copied.
  writeFile(
    "pkg/package.json",
    JSON.stringify({ name, version, license, type, main: "neuromata.js", types: "neuromata.d.ts" }, null, 2),
  ),
]);
