// Pictures of the network in training.
/** @import { Snapshot } from "../../../../pkg/neuromata.js" */
/** @import { Size } from "../../ui/sized.js" */
import { nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { COLORS, colorOf } from "../../ui/machine.js";
import { table } from "../../ui/table.js";
import { shortened, significant, textWidth, visible } from "../../ui/words.js";

const TOP = 52;
const COLUMN_NAMES = ["state, symbol", "layer", "next state", "layer", "output"];
const MOST_NAMED_SYMBOLS = 8;
const LAYER_NAMES = ["hidden", "state", "output hidden", "output"];
/** Weights are drawn in a few strengths, each as one path, which keeps the replay smooth. */
const STRENGTHS = [0.15, 0.5, 1.2, 2.5];

/**
 * Each weight of a layer with its unit, and the input (or, past those, the symbol) that it comes from.
 * @param {Snapshot} snapshot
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
 * The paper's Fig. 1, with the present weights.
 * @param {Snapshot} snapshot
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
 * @param {Snapshot} snapshot
 * @param {string[]} symbols
 * @param {Size} size
 */
function drawLearner(snapshot, symbols, { width, height }) {
  const { layers } = snapshot;
  const counts = [layers[1] + symbols.length, ...layers];
  const names = symbols.length <= MOST_NAMED_SYMBOLS ? symbols : [];
  const left = Math.max(50, 24 + Math.max(0, ...names.map((name) => textWidth(name, 13))));
  const x = (/** @type {number} */ column) => left + (column * (width - left - 34)) / 4;
  const gap = (/** @type {number} */ column) => Math.min(30, (height - TOP - 6) / counts[column]);
  /** @type {(column: number, index: number) => number} */
  const y = (column, index) => (TOP + height) / 2 - 3 + (index - (counts[column] - 1) / 2) * gap(column);
  const unit = (/** @type {number} */ column, /** @type {number} */ index) => {
    const isState = column === 2 || (column === 0 && index < layers[1]);
    return svg`<circle class=${isState ? "state-unit" : ""} cx=${x(column)} cy=${y(column, index)} r=${Math.min(7, 0.4 * gap(column))} />`;
  };
  return svg`<g class="learner">
    ${drawWeights(snapshot, (column, index) => `${x(column).toFixed(1)} ${y(column, index).toFixed(1)}`)}
    <path class="feedback" d="M${x(2)} 32V18H${x(0)}V26" /><path class="feedback-head" d="M${x(0)} 34l-4.5 -9h9z" />
    <text class="heading middle" x=${x(1)} y="9">feedback</text>
    ${COLUMN_NAMES.map((name, column) => svg`<text class="heading middle" x=${x(column)} y="42">${name}</text>`)}
    ${counts.map((count, column) => Array.from({ length: count }, (_, index) => unit(column, index)))}
    ${names.map((name, index) => svg`<text class="mono end" font-size="13" x=${x(0) - 12} y=${y(0, layers[1] + index)}>${name}</text>`)}
  </g>`;
}

/**
 * @param {Snapshot} snapshot
 * @param {(column: number, index: number) => string} place
 */
function drawWeights(snapshot, place) {
  const { layers, weights } = snapshot;
  const isMealy = weights[2].length > layers[2] * (layers[1] + 1);
  const paths = STRENGTHS.map(() => ["", ""]);
  for (const layer of layers.keys()) {
    const from = layer === 2 && isMealy ? 0 : layer;
    for (const { weight, unit, input } of weightsOf(snapshot, layer)) {
      const strength = STRENGTHS.findLastIndex((least) => Math.abs(weight) >= least);
      if (strength >= 0)
        paths[strength][Number(weight < 0)] += `M${place(from, input)}L${place(layer + 1, unit)}`;
    }
  }
  return paths.map(
    (
      [positive, negative],
      strength,
    ) => svg`<g opacity=${0.2 + 0.22 * strength} stroke-width=${0.6 + 0.35 * strength}>
      <path class="positive" d=${positive} /><path class="negative" d=${negative} />
    </g>`,
  );
}

/** @param {Snapshot} snapshot */
export const layerTable = (snapshot) =>
  table("Layers", ["Layer", "Units", "Weights", "Largest"], 4, (layer) => [
    LAYER_NAMES[layer],
    snapshot.layers[layer],
    snapshot.weights[layer].length,
    significant(snapshot.weights[layer].reduce((most, weight) => Math.max(most, Math.abs(weight)), 0)),
  ]);

/**
 * Hidden states, two units to a square.
 * @param {Snapshot} snapshot
 * @param {number[]} machineStates For each hidden state, its state in the machine, once that is known.
 * @returns {(size: Size) => unknown}
 */
export const stateDrawing =
  ({ layers: [, units], states }, machineStates) =>
  ({ width, height }) => {
    const squares = units / 2;
    const sideWith = (/** @type {number} */ across) =>
      Math.min(width / across - 34, height / Math.ceil(squares / across) - 24);
    const choices = Array.from({ length: squares }, (_, index) => index + 1);
    const across = choices.reduce((best, next) => (sideWith(next) > sideWith(best) ? next : best));
    const side = sideWith(across);
    const margin = (width - across * (side + 34)) / 2;
    const square = (/** @type {number} */ pair) => {
      const dots = Array(COLORS).fill("");
      for (let probe = 0; probe * units < states.length; probe++) {
        const [x, y] = states.subarray(probe * units + 2 * pair);
        dots[(machineStates[probe] ?? 0) % COLORS] +=
          `M${(((1 + x) * side) / 2).toFixed(1)} ${(((1 - y) * side) / 2).toFixed(1)}h0`;
      }
      return svg`<g transform="translate(${margin + 26 + (pair % across) * (side + 34)} ${5 + Math.floor(pair / across) * (side + 24)})">
        <path class="square" d="M0 0h${side}v${side}H0zM${side / 2} 0v${side}M0 ${side / 2}h${side}" />
        <text class="heading middle" x=${side / 2} y=${side + 10}>unit ${2 * pair + 1}</text>
        <text class="heading middle" transform="translate(-11 ${side / 2}) rotate(-90)">unit ${2 * pair + 2}</text>
        ${side > 110 ? svg`<text class="heading" y=${side + 10}>−1</text><text class="heading end" x=${side} y=${side + 10}>1</text>` : nothing}
        ${dots.map((path, state) => svg`<path class="dots ${colorOf(state)}" d=${path} />`)}
      </g>`;
    };
    return side > 0 ? svg`<g class="learner">${choices.map((_, pair) => square(pair))}</g>` : nothing;
  };

/**
 * @param {Snapshot} snapshot
 * @param {number[]} machineStates
 */
export const stateTable = ({ layers: [, units], states }, machineStates) =>
  table("Hidden states", ["Word", "State of the machine", "Hidden state"], states.length / units, (probe) => [
    probe + 1,
    probe in machineStates ? `q${machineStates[probe]}` : "",
    Array.from(states.subarray(probe * units, (probe + 1) * units), (value) => value.toFixed(2)).join(" "),
  ]);
