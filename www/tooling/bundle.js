// Writes dist/, and the element's part of pkg/, once build.sh has compiled both cores.
import { build } from "esbuild";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";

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

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  minify: true,
  target: "es2022",
  charset: "utf8",
  loader: { ".wasm": "binary" },
  plugins: [stylesAsText],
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

await rm("dist", { recursive: true, force: true });
await mkdir("dist");
const fullWorker = await script("full-worker");
const define = { WORKER_SOURCE: JSON.stringify(fullWorker) };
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
  writeFile("dist/first-worker.js", await script("first-worker")),
  writeFile("dist/full-worker.js", fullWorker),
  writeFile("dist/lesson.js", await script("lesson")),
  writeFile("dist/neuromata.html", await standalonePage(await script("standalone", { define }))),
  copyFile("target/first-view/neuromata_bg.wasm", "dist/first.wasm"),
  copyFile("pkg/neuromata_bg.wasm", "dist/full.wasm"),
  ...["index.html", "lesson.html", "page.css", "lesson.css", "icon.svg"].map((file) =>
    copyFile(`www/${file}`, `dist/${file}`),
  ),
  writeFile("pkg/element.js", await script("element", { define, format: "esm" })),
  copyFile("www/element.d.ts", "pkg/element.d.ts"),
  // Lets Node import the folder by its path, wherever it is copied.
  writeFile(
    "pkg/package.json",
    JSON.stringify({ name, version, license, type, main: "neuromata.js", types: "neuromata.d.ts" }, null, 2),
  ),
]);
