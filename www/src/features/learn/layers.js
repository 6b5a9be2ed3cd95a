// Won and Park's network in training, as in their Fig. 1.
/** @import { WonParkSnapshot } from "#core" */
/** @import { Size } from "../../ui/sized.js" */
import { svg } from "lit";
import { guard } from "lit/directives/guard.js";

import { table } from "../../ui/table.js";
import { shortened, significant, textWidth, visible } from "../../ui/phrases.js";

const TOP = 52;
/** The groups of units: the inputs, and then the four layers. */
const GROUP_NAMES = ["state, symbol", "layer", "next state", "layer", "output"];
const HEADING = 20;
const MOST_NAMED_SYMBOLS = 8;
const LAYER_NAMES = ["hidden", "state", "output hidden", "output"];
/** Weights are drawn in a few strengths, each as one path, which keeps the replay smooth. */
const STRENGTHS = [0.15, 0.5, 1.2, 2.5];

/**
 * Each weight of a layer with its unit, and the input (or, past those, the symbol) that it comes from.
 * @param {WonParkSnapshot} snapshot
 * @param {number} layer
 */
function* weightsOf({ layers, weights }, layer) {
  const inputs = layers[layer === 0 ? 1 : layer - 1];
  const stride = weights[layer].length / layers[layer];
  for (const [index, weight] of weights[layer].entries()) {
    const column = index % stride;
    if (column !== inputs)
      yield { weight, unit: Math.floor(index / stride), input: column < inputs ? column : column - 1 };
  }
}

/**
 * Only a Mealy network's output sees the symbol.
 * @param {WonParkSnapshot} snapshot
 */
export const isMealy = ({ layers, weights }) => weights[2].length > layers[2] * (layers[1] + 1);

/**
 * Where each group stands: how far across, and the top and bottom of its room. A Mealy network's
 * output is a branch of its own below, as it does not pass through the next state.
 * @param {WonParkSnapshot} snapshot
 * @param {number} height
 */
function placesOf(snapshot, height) {
  const whole = { top: TOP, bottom: height - 6 };
  if (!isMealy(snapshot)) return GROUP_NAMES.map((_, group) => ({ ...whole, across: group / 4 }));
  const middle = (whole.top + whole.bottom) / 2;
  const [upper, lower] = [
    { ...whole, bottom: middle - HEADING / 2 },
    { ...whole, top: middle + HEADING / 2 },
  ];
  return [
    { ...whole, across: 0 },
    ...[upper, lower].flatMap((room) => [
      { ...room, across: 0.5 },
      { ...room, across: 1 },
    ]),
  ];
}

/**
 * The paper's Fig. 1, with the present weights.
 * @param {WonParkSnapshot} snapshot
 * @param {string[]} alphabet
 * @returns {(size: Size, nameLength?: number) => unknown}
 */
export const learnerDrawing =
  (snapshot, alphabet) =>
  (size, nameLength = 6) =>
    guard([snapshot, size], () =>
      drawLearner(
        snapshot,
        alphabet.map((symbol) => shortened(visible(symbol), nameLength)),
        size,
      ),
    );

/**
 * @param {WonParkSnapshot} snapshot
 * @param {string[]} symbols
 * @param {Size} size
 */
function drawLearner(snapshot, symbols, { width, height }) {
  const { layers } = snapshot;
  const counts = [layers[1] + symbols.length, ...layers];
  const names = symbols.length <= MOST_NAMED_SYMBOLS ? symbols : [];
  const left = Math.max(50, 24 + Math.max(0, ...names.map((name) => textWidth(name, 13))));
  const places = placesOf(snapshot, height);
  const x = (/** @type {number} */ group) => left + places[group].across * (width - left - 38);
  const gap = (/** @type {number} */ group) =>
    Math.min(30, (places[group].bottom - places[group].top) / counts[group]);
  /** @type {(group: number, index: number) => number} */
  const y = (group, index) =>
    (places[group].top + places[group].bottom) / 2 + (index - (counts[group] - 1) / 2) * gap(group);
  const unit = (/** @type {number} */ column, /** @type {number} */ index) => {
    const isState = column === 2 || (column === 0 && index < layers[1]);
    return svg`<circle class=${isState ? "state-unit" : ""} cx=${x(column)} cy=${y(column, index)}
      r=${Math.min(7, 0.4 * gap(column))} />`;
  };
  const heading = (/** @type {string} */ name, /** @type {number} */ group) =>
    svg`<text class="heading middle" x=${x(group)} y=${places[group].top - 10}>${name}</text>`;
  const symbolName = (/** @type {string} */ name, /** @type {number} */ index) =>
    svg`<text class="mono end" font-size="13" x=${x(0) - 12} y=${y(0, layers[1] + index)}>${name}</text>`;
  return svg`<g class="learner">
    ${drawWeights(snapshot, (column, index) => `${x(column).toFixed(1)} ${y(column, index).toFixed(1)}`)}
    <path class="feedback" d="M${x(2)} 32V18H${x(0)}V26" />
    <path class="feedback-head" d="M${x(0)} 34l-4.5 -9h9z" />
    <text class="heading middle" x=${x(1)} y="9">feedback</text>
    ${GROUP_NAMES.map(heading)}
    ${counts.map((count, column) => Array.from({ length: count }, (_, index) => unit(column, index)))}
    ${names.map(symbolName)}
  </g>`;
}

/**
 * @param {WonParkSnapshot} snapshot
 * @param {(column: number, index: number) => string} place
 */
function drawWeights(snapshot, place) {
  const { layers } = snapshot;
  const paths = STRENGTHS.map(() => ({ positive: "", negative: "" }));
  for (const layer of layers.keys()) {
    const from = layer === 2 && isMealy(snapshot) ? 0 : layer;
    for (const { weight, unit, input } of weightsOf(snapshot, layer)) {
      const strength = STRENGTHS.findLastIndex((least) => Math.abs(weight) >= least);
      if (strength < 0) continue;
      const line = `M${place(from, input)}L${place(layer + 1, unit)}`;
      if (weight < 0) paths[strength].negative += line;
      else paths[strength].positive += line;
    }
  }
  return paths.map(
    ({ positive, negative }, strength) =>
      svg`<g opacity=${0.2 + 0.22 * strength} stroke-width=${0.6 + 0.35 * strength}>
        <path class="positive" d=${positive} /><path class="negative" d=${negative} />
      </g>`,
  );
}

/** @param {WonParkSnapshot} snapshot */
export const layerTable = (snapshot) =>
  table("Layers", ["Layer", "Units", "Weights", "Largest"], 4, (layer) => [
    LAYER_NAMES[layer],
    snapshot.layers[layer],
    snapshot.weights[layer].length,
    significant(snapshot.weights[layer].reduce((most, weight) => Math.max(most, Math.abs(weight)), 0)),
  ]);
