// Which network is inspected, what was read from its file, and what was assumed.
/** @import { Inspected } from "../../document/document.js" */
/** @import { FullSession } from "../../session.js" */
/** @import { Inspection } from "./inspection.js" */
import { html, nothing } from "lit";
import { readInspection } from "../../document/document.js";
import { fileButton, select, valueOf } from "../../ui/controls.js";
import { term } from "../../ui/network-terms.js";
import { counted, shortened } from "../../ui/phrases.js";
import { openNetwork, showNetwork } from "./file.js";
import { adjust } from "./inspection.js";

const EXAMPLES = /** @type {const} */ ([
  ["wrong", "Example: subtly wrong"],
  ["proved", "Example: proved right"],
]);
const REFERENCES = /** @type {const} */ ([
  ["extracted", "the extracted automaton"],
  ["automaton", "the automaton in Encode"],
]);
const ACTIVATIONS = /** @type {const} */ ([
  ["tanh", "tanh"],
  ["relu", "ReLU"],
]);
const KINDS = {
  "second-order": "a second-order network",
  rnn: "an Elman RNN",
  gru: "a GRU",
  lstm: "an LSTM",
  "won-park": "a network from Learn",
  softmax: "a second-order network from Learn",
};
const STORY = "It was trained to reject just the words that contain 000, and gets every training word right.";

/** @typedef {NonNullable<Inspection["facts"]>} Facts */

/** @param {FullSession} session */
export function setup(session) {
  const { document, host, jobs } = session;
  const { facts, problem } = jobs.inspection;
  const { file, alphabet, classes, activation, headActivation } = document.inspection;
  const isAdjusted = Boolean(alphabet || classes || activation || headActivation);
  const read = facts
    ? html`${account(session, facts)} ${file ? "" : STORY}`
    : html`<span class="failing">${problem?.message}</span>`;
  const assumed = () => {
    const fields = host.readonly ? nothing : options(session);
    return html`<div class="controls assumed">${fields}${assumptions(facts)}</div>`;
  };
  return html`<div class="panel setup inspected">
    ${host.readonly ? nothing : choices(session)}
    <p class="account">${read}</p>
    ${file || isAdjusted ? assumed() : nothing}
  </div>`;
}

/** @param {FullSession} session */
function choices(session) {
  const { file, name, example, against } = session.document.inspection;
  /** @type {(readonly ["file" | Inspected["example"], string])[]} */
  const networks = file ? [["file", shortened(name || "A network file", 40)], ...EXAMPLES] : [...EXAMPLES];
  const choose = (/** @type {"file" | Inspected["example"]} */ example) => {
    if (example !== "file")
      showNetwork(session, { view: "inspect", inspection: readInspection({ example }) });
  };
  const open = (/** @type {File} */ chosen) => session.act(() => openNetwork(session, chosen));
  return html`<div class="controls">
    ${select("Network", networks, file ? "file" : example, choose)}
    ${fileButton("Open your own…", "Open a network file", open)}
    <span class="hint drop-hint">.safetensors, .pt or .onnx; nothing is uploaded</span>
    ${select("Check against", REFERENCES, against, (against) => adjust(session, { against }))}
  </div>`;
}

/**
 * @param {FullSession} session
 * @param {Facts} facts
 */
function account(session, { architecture, layers, embedding, head, inputs, classes, isAcceptor }) {
  const isUniform = layers.every((units) => units === layers[0]);
  const size = isUniform
    ? `${counted(layers.length, "layer")} of ${counted(layers[0], "unit")}`
    : `layers of ${layers.join(" and ")} units`;
  const embedded = embedding ? ` (each embedded as ${counted(embedding, "number")})` : "";
  const input = `${counted(inputs.length, "input")}${embedded}`;
  const deepHead = head.length > 1 ? `a head of ${counted(head.length, "layer")} that ends in ` : "";
  const output = `${deepHead}${counted(head[head.length - 1], "output")}`;
  const kind = term(session, architecture, KINDS[architecture]);
  const forClasses = isAcceptor ? "" : ` for ${classes.length} classes`;
  return html`This is ${kind} with ${size}, ${input} and ${output}${forClasses}.`;
}

/** @param {Facts | undefined} facts */
const assumptions = (facts) =>
  facts?.assumptions.length
    ? html`<p class="hint"><b>Assumed:</b> ${facts.assumptions.join(" ")}</p>`
    : nothing;

/**
 * Names as one would type them into a list.
 * @param {string[]} names
 */
export const listed = (names) =>
  names.map((name) => (/^(\w+|<\w+>)$/.test(name) ? name : JSON.stringify(name))).join(", ");

/** @param {FullSession} session */
function options(session) {
  const { inspection } = session.document;
  const { facts } = session.jobs.inspection;
  /**
   * @param {string} label
   * @param {"alphabet" | "classes"} field
   * @param {string[] | undefined} names
   * @param {string} title
   */
  const names = (label, field, names, title) => {
    const value = inspection[field] || listed(names ?? []);
    // Other symbols cannot spell the word on the tape.
    const typed = (/** @type {Event} */ event) =>
      adjust(session, { [field]: valueOf(event), word: undefined, step: 0 });
    return html`<label class="field" title=${title}>${label}
      <input type="text" spellcheck="false" autocapitalize="off" autocomplete="off"
        data-saved=${value} .value=${value} @change=${typed} />
    </label>`;
  };
  /** @type {(label: string, field: "activation" | "headActivation") => unknown} */
  const activation = (label, field) =>
    facts?.[field] && facts.format !== "ONNX"
      ? select(label, ACTIVATIONS, facts[field], (chosen) => adjust(session, { [field]: chosen }))
      : nothing;
  const hasClasses = inspection.classes || (facts && !facts.isAcceptor);
  return [
    names(
      "Inputs",
      "alphabet",
      facts?.inputs,
      "The symbol of each input, in order. <pad> is never given, and <start> is given before every word.",
    ),
    hasClasses
      ? names("Classes", "classes", undefined, "The name of each output, in order. Empty for the file’s own.")
      : nothing,
    activation("Units", "activation"),
    activation("Head", "headActivation"),
  ];
}
