/** @import { Session } from "../state/session.js" */
/** @import { Format, Network } from "../../../pkg/neuromata.js" */
import { html, nothing } from "lit";
import { Automaton, Machine } from "../../../pkg/neuromata.js";
import { using } from "../state/derived.js";
import { pngFile, save, svgFile, withPlain } from "./saving.js";

/** @type {[Format, string, string][]} */
const FORMATS = [
  ["text", "Text", "txt"],
  ["jff", "JFLAP", "jff"],
  ["dot", "DOT", "dot"],
  ["tikz", "TikZ", "tex"],
];

/** @typedef {[label: string, file: string, content: () => BlobPart | Promise<BlobPart>]} Choice */

/**
 * @param {Session} session
 * @param {unknown} title
 * @param {Choice[]} choices
 */
function group(session, title, choices) {
  const choose = (/** @type {Choice} */ [, file, content]) => {
    session.show({ message: undefined });
    session.act(async () => save(file, await content()));
  };
  return html`<div class="choices" role="group" aria-label=${title}>
    <span>${title}</span>${choices.map((choice) => html`<button title=${choice[1]} @click=${() => choose(choice)}>${choice[0]}</button>`)}
  </div>`;
}

/**
 * @param {string} name
 * @param {(format: Format) => string} write
 * @returns {Choice[]}
 */
const machineFiles = (name, write) =>
  FORMATS.map(([format, label, ending]) => [label, `${name}.${ending}`, () => write(format)]);

/**
 * @param {string} name
 * @param {(write: (network: Network) => BlobPart) => BlobPart} lend
 * @returns {Choice[]}
 */
const networkFiles = (name, lend) => [
  ["ONNX", `${name}.onnx`, () => lend((network) => network.toOnnx())],
  ["safetensors", `${name}.safetensors`, () => lend((network) => network.toSafetensors())],
];

/** @param {Session} session */
function dataGroups(session) {
  const { model, document, training } = session;
  if (document.view === "learn") {
    const learned = training?.result?.learned;
    if (!learned) return nothing;
    const parse = () => (learned.isAcceptor ? Automaton : Machine).parse(learned.text);
    const files = machineFiles("learned", (format) => using(parse(), (machine) => machine.export(format)));
    const encoded = networkFiles("learned", (write) =>
      using(Automaton.parse(learned.text), (automaton) => using(automaton.encode(), write)),
    );
    return html`${group(session, "Extracted machine", files)}
    ${learned.isAcceptor ? group(session, "Its encoded network", encoded) : nothing}`;
  }
  const { network } = model;
  return html`${
    model.automaton &&
    group(
      session,
      "Automaton",
      machineFiles("automaton", (format) => model.withPinned((automaton) => automaton.export(format))),
    )
  }
  ${
    network &&
    group(session, "Network", [
      ...networkFiles("network", (write) => write(network)),
      // The byte order mark makes spreadsheets read the names as UTF-8.
      ["Trace as CSV", "trace.csv", () => `\uFEFF${network.traceCsv(document.word)}`],
    ])
  }`;
}

/** @param {Session} session */
export function exportChoices(session) {
  const figures = [...(session.host.shadowRoot?.querySelectorAll("[data-figure]") ?? [])];
  const pictures = figures.map((figure) => {
    const name = figure.getAttribute("data-figure");
    const title = figure.closest(".panel")?.querySelector("h2")?.cloneNode(true);
    if (title instanceof Element) title.querySelector("small")?.remove();
    /** @type {Choice[]} */
    const choices = [["PNG", `${name}.png`, () => pngFile(figure)]];
    if (figure instanceof SVGSVGElement) choices.push(["SVG", `${name}.svg`, () => svgFile(figure).text]);
    if (figure instanceof SVGSVGElement && name === "automaton")
      choices.push(
        ["Unlit PNG", `${name}-unlit.png`, () => withPlain(figure, pngFile)],
        ["Unlit SVG", `${name}-unlit.svg`, () => withPlain(figure, svgFile).text],
      );
    return group(session, title?.textContent?.trim(), choices);
  });
  return html`<h3>Files</h3>${dataGroups(session)}<h3>Pictures, as they are now</h3>${pictures}`;
}
