// Installs the packages into empty projects, as a user would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { launchChromium, serve } from "../support/browser.js";

const root = resolve(".");
const gitUrl = pathToFileURL(root).href;
const slow = { skip: !process.env.NEUROMATA_ALL_TESTS && "it takes minutes; set NEUROMATA_ALL_TESTS=1" };

function project(context, files) {
  const folder = mkdtempSync(join(tmpdir(), "neuromata-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  // Sharing compiled dependencies saves minutes.
  const env = { ...process.env, CARGO_TARGET_DIR: join(root, "target", "installed") };
  return {
    folder,
    run: (program, ...args) =>
      execFileSync(program, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" }),
  };
}

const APP = {
  "package.json": '{ "type": "module" }',
  "in-node.js": `import { readFile } from "node:fs/promises";
    import init, { Automaton } from "neuromata";
    import "neuromata/element";
    const wasm = new URL(import.meta.resolve("neuromata/neuromata_bg.wasm"));
    await init({ module_or_path: await readFile(wasm) });
    console.log(Automaton.fromRegex("(a|b)*abb").encode().run("babb").accepted);`,
  "index.html": `<neuromata-lab automaton="a*b"></neuromata-lab><output></output>
    <script type="module" src="./main.ts"></script>`,
  "main.ts": `import init, { Automaton } from "neuromata";
    import "neuromata/element";
    await init();
    const network = Automaton.fromRegex("a+", { plus: "repeat" }).encode({ gain: 9 });
    const output: number = network.run(["a"]).output;
    document.querySelector("output")!.value = output.toFixed(3);
    const lab = document.querySelector("neuromata-lab")!;
    lab.addEventListener("neuromata-step", (event) => event.detail.accepted);
    // @ts-expect-error There is no such format.
    export const wrong = () => Automaton.parse("").export("pdf");`,
};

async function checkInstalled({ folder, run }) {
  assert.equal(run("node", "in-node.js"), "true\n");
  run(
    join(root, "node_modules/.bin/tsc"),
    "--noEmit",
    "--strict",
    "--target",
    "es2022",
    "--module",
    "preserve",
    "main.ts",
  );
  await build({ root: folder, logLevel: "error" });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto((await serve(join(folder, "dist"))).url);
    await page.getByText("0.989").waitFor();
    await page.getByText("DFA needs 3").first().waitFor();
    // Only the worker can fill this in.
    await page.locator(".gain-track .unknown").waitFor({ state: "attached" });
  } finally {
    await browser.close();
  }
}

test("the tarball works in Node, under tsc and in a Vite page", async (context) => {
  const app = project(context, APP);
  const [{ filename }] = JSON.parse(
    execFileSync("npm", ["pack", "--json", "--ignore-scripts", "--pack-destination", app.folder], {
      encoding: "utf8",
      stdio: "pipe",
    }),
  );
  app.run("npm", "install", "--no-audit", `./${filename}`);
  await checkInstalled(app);
});

test("so does the package from a git URL", slow, async (context) => {
  const app = project(context, APP);
  app.run("npm", "install", "--no-audit", `git+${gitUrl}`);
  await checkInstalled(app);
});

test("the crate works as a git dependency, and brings no browser crates", slow, (context) => {
  const { run } = project(context, {
    "Cargo.toml": `[package]
      name = "user"
      edition = "2024"
      [dependencies]
      neuromata = { git = "${gitUrl}" }`,
    "src/main.rs": `fn main() -> neuromata::Result<()> {
      let automaton = neuromata::Automaton::from_regex("(a|b)*abb", None)?;
      let network = automaton.encode(None, Default::default())?;
      println!("{}", network.run(&automaton.alphabet().read("babb")?)?.accepted);
      Ok(())
    }`,
  });
  assert.equal(run("cargo", "run", "--quiet"), "true\n");
  assert.doesNotMatch(run("cargo", "tree"), /wasm-bindgen|web-sys|js-sys|plotters-canvas/);
});
