import { spawnSync } from "node:child_process";

/** The options of a test that needs Python modules. Outside CI it is skipped without them. */
export function needsPython(...modules) {
  const isThere = spawnSync("python3", ["-c", `import ${modules.join(", ")}`]).status === 0;
  return { skip: !isThere && !process.env.CI && `needs Python with ${modules.join(", ")}` };
}
