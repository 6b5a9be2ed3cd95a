/** @import { FullSession } from "../../session.js" */
/** @import { Figure } from "../../ui/figure.js" */
/** @import { Background } from "./pictures.js" */
/** @import { Format } from "#core" */
import { html, nothing } from "lit";
import { Network, trialsCsv } from "#core";
import { using } from "../../engine/derived.js";
import { parseDepicted } from "../../engine/machine.js";
import { select, toggle } from "../../ui/controls.js";
import { Part, define } from "../../ui/part.js";
import { ARCHITECTURES } from "../encode/architecture.js";
import { withPinned } from "../editor/source-edits.js";
import { pngFile, svgFile } from "./pictures.js";
import { save } from "./saving.js";

/** @type {[Format, string, string][]} */
const FORMATS = [
  ["text", "Text", "txt"],
  ["jff", "JFLAP", "jff"],
  ["dot", "DOT", "dot"],
  ["tikz", "TikZ", "tex"],
];
/** @type {[Background, string][]} */
const BACKGROUNDS = [
  ["light", "White"],
  ["transparent", "Transparent"],
  ["dark", "Dark"],
];

/** @typedef {[label: string, file: string, content: () => BlobPart | Promise<BlobPart>]} Choice */

/**
 * @param {FullSession} session
 * @param {string} title
 * @param {Choice[]} choices
 */
function group(session, title, choices) {
  const download = (/** @type {Choice} */ [label, file, content]) =>
    html`<button title=${file}
      @click=${() => session.act(async () => save(file, await content()))}>${label}</button>`;
  const buttons = choices.map(download);
  return html`<div class="choices" role="group" aria-label=${title}><span>${title}</span>${buttons}</div>`;
}

/**
 * @param {string} name
 * @param {(format: Format) => string} write
 * @returns {Choice[]}
 */
const machineFiles = (name, write) =>
  FORMATS.map(([format, label, ending]) => [label, `${name}.${ending}`, () => write(format)]);

/**
 * `lend` calls its argument with the network, which it may make just for that call and then free.
 * @param {string} name
 * @param {(write: (network: Network) => BlobPart) => BlobPart} lend
 * @returns {Choice[]}
 */
const networkFiles = (name, lend) => [
  ["ONNX", `${name}.onnx`, () => lend((network) => network.toOnnx())],
  ["safetensors", `${name}.safetensors`, () => lend((network) => network.toSafetensors())],
];

/** @param {FullSession} session */
function learnedFiles(session) {
  const { learned, networks } = session.jobs.training.result ?? {};
  const trained = networks?.at(-1);
  if (!learned || !trained) return html`<p class="hint">No machine has been learned yet.</p>`;
  const network = networkFiles("learned", (write) => using(Network.load(trained.bytes), write));
  return [
    group(session, "Extracted machine", depictedFiles("learned", learned)),
    group(session, "Trained network", network),
  ];
}

/**
 * @param {string} name
 * @param {{ text: string, isAcceptor: boolean }} depicted
 */
const depictedFiles = (name, depicted) =>
  machineFiles(name, (format) => using(parseDepicted(depicted), (machine) => machine.export(format)));

/** @param {FullSession} session */
function inspectedFiles(session) {
  const { network, machine, isExtracted, portrayal } = session.jobs.inspection;
  const { text } = portrayal;
  if (!network) return html`<p class="hint">There is no network.</p>`;
  return [
    machine && isExtracted
      ? group(session, "Extracted automaton", depictedFiles("extracted", machine))
      : nothing,
    group(
      session,
      "Network",
      runnableFiles(text, (write) => write(network)),
    ),
  ];
}

/**
 * @param {string} word
 * @param {(write: (network: Network) => BlobPart) => BlobPart} lend
 * @returns {Choice[]}
 */
const runnableFiles = (word, lend) => [
  ...networkFiles("network", lend),
  // The byte order mark makes spreadsheets read the names as UTF-8.
  ["Trace as CSV", "trace.csv", () => lend((network) => `\uFEFF${network.traceCsv(word)}`)],
];

/** @param {FullSession} session */
function encodedFiles(session) {
  const { automaton, network, tape, isStale, problem } = session.model;
  if (session.model.isSearching) return html`<p class="hint">The smallest NFA is still being sought.</p>`;
  if (isStale)
    return html`<p class="problem">Nothing can be exported until the text is corrected.
      ${problem?.message}</p>`;
  if (!automaton) return html`<p class="hint">There is no automaton yet.</p>`;
  const files = machineFiles("automaton", (format) => withPinned(session, (pinned) => pinned.export(format)));
  const { architecture } = session.document;
  const [, kind] = ARCHITECTURES.find(([kind]) => kind === architecture) ?? [];
  const automatonFiles = group(session, "Automaton", files);
  if (!network) return [automatonFiles, nothing];
  const runnable = runnableFiles(tape.text, (write) =>
    session.isFirstOrder ? using(automaton.encode({ architecture }), write) : write(network),
  );
  return [automatonFiles, group(session, session.isFirstOrder ? `Network (${kind})` : "Network", runnable)];
}

/** @param {FullSession} session */
const experimentFiles = (session) =>
  group(session, "Trials", [["CSV", "sizes.csv", () => trialsCsv(session.jobs.experiment.trials)]]);

const exerciseFiles = () =>
  html`<p class="hint">An exercise is given out with Share, and its marks are saved from their table.</p>`;

const FILES = {
  encode: encodedFiles,
  stability: encodedFiles,
  subsets: encodedFiles,
  experiment: experimentFiles,
  learn: learnedFiles,
  inspect: inspectedFiles,
  teacher: exerciseFiles,
  exercise: exerciseFiles,
};

/** The files and pictures of what is on screen. */
class Exporting extends Part {
  /** @override */
  static properties = { background: {}, isLit: {} };

  constructor() {
    super();
    this.session = /** @type {FullSession} */ ({});
    /** @type {Figure[]} */
    this.figures = [];
    this.withFiles = true;
    /** @type {Background} */
    this.background = "light";
    this.isLit = true;
  }

  /** @override */
  render() {
    const { session, withFiles, figures } = this;
    const files = () => FILES[session.document.view](session);
    const pictures = figures.length ? this.#pictures() : nothing;
    return html`${withFiles ? html`<h3>Files</h3>${files()}` : nothing} ${pictures}`;
  }

  #pictures() {
    const hasAutomaton = this.figures.some(({ id }) => id === "automaton");
    const lighting = hasAutomaton
      ? toggle("Light the active states", this.isLit, (isLit) => (this.isLit = isLit))
      : nothing;
    return html`<h3>Pictures</h3>
      <div class="choices">
        ${select("Background", BACKGROUNDS, this.background, (background) => (this.background = background))}
        ${lighting}
      </div>
      ${this.figures.map((figure) => this.#picture(figure))}`;
  }

  /** @param {Figure} figure */
  #picture({ id, title, picture }) {
    if (!picture) return nothing;
    const file = () => svgFile(picture({ isLit: this.isLit }), this.background, this);
    return group(this.session, title, [
      ["SVG", `${id}.svg`, () => file().text],
      ["PNG for print", `${id}.png`, () => pngFile(file())],
    ]);
  }
}

define("neuromata-export", Exporting);
