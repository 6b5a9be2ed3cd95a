// What an experiment draws, and the buttons that run it.
/** @import { FullSession } from "../../../session.js" */
/** @import { LabDocument } from "../../../document/document.js" */
import { html, nothing } from "lit";
import { MOST_EXPERIMENT_SEED } from "../../../document/limits.js";
import { button, select } from "../../../ui/controls.js";

const KINDS = /** @type {const} */ ([
  ["nfa", "random NFAs"],
  ["dfa", "random DFAs"],
  ["expression", "random expressions"],
]);
const SIZES = [2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30, 40];
const SYMBOLS = [1, 2, 3, 4];
const COUNTS = [20, 100, 300, 1000];

const METHODS = {
  nfa:
    "On each symbol, each state leads to a random state, and in one case of four to a second state too. " +
    "Half the states accept, on average.",
  dfa: "On each symbol, each state leads to one random state. Half the states accept, on average.",
  expression:
    "Random letters are joined by “or” and by writing one after the other, and one part in five gets a star.",
};

/** @param {FullSession} session */
export function setupPanel(session) {
  const { document, store, host, jobs } = session;
  const settings = document.experiment;
  const change = (/** @type {Partial<LabDocument["experiment"]>} */ change) =>
    store.edit({ experiment: { ...settings, ...change } });
  /** @type {(label: string, name: "size" | "symbols" | "count", usual: number[]) => unknown} */
  const number = (label, name, usual) => {
    // A document may hold a value that the list lacks.
    const values = [...new Set([...usual, settings[name]])].sort((a, b) => a - b);
    const options = values.map((value) => /** @type {const} */ ([value, value.toLocaleString("en")]));
    return select(label, options, settings[name], (value) => change({ [name]: value }));
  };
  const { task } = jobs.experiment;
  const choices = () => [
    select("Source", KINDS, settings.kind, (kind) => change({ kind })),
    number(settings.kind === "expression" ? "Length in letters" : "States in each", "size", SIZES),
    number("Alphabet size", "symbols", SYMBOLS),
    number("Trials", "count", COUNTS),
    button("New random sample", () => change({ seed: (settings.seed + 1) % (MOST_EXPERIMENT_SEED + 1) }), {
      kind: "primary",
    }),
  ];
  return html`<div class="panel setup" data-panel="setup" role="group" aria-label="Set-up of the experiment">
    <div class="controls">
      ${host.readonly ? nothing : choices()}
      ${
        task.status === "cancelled"
          ? button("Run again", () => jobs.experiment.restart(session))
          : button("Stop", () => task.cancel(), { disabled: task.status !== "running" })
      }
    </div>
    <p class="hint">${METHODS[settings.kind]}</p>
  </div>`;
}
