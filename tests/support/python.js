import { spawnSync } from "node:child_process";

/** The options of a test that needs Python modules. Without them it is skipped, unless all tests must run. */
export function needsPython(...modules) {
  const isThere = spawnSync("python3", ["-c", `import ${modules.join(", ")}`]).status === 0;
  return { skip: !isThere && !process.env.NEUROMATA_ALL_TESTS && `needs Python with ${modules.join(", ")}` };
}
