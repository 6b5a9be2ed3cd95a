import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "pkg", "target", "tests/fuzz/target"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  {
    files: ["www/src/**"],
    languageOptions: {
      globals: {
        ...globals.browser,
        WORKER_SOURCE: "readonly",
        PACKED: "readonly",
        SCRIPT_BYTES: "readonly",
      },
    },
  },
  // Tests and benchmarks run in Node, and hand functions to the browser.
  {
    files: ["www/tooling/**", "tests/**", "benches/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
