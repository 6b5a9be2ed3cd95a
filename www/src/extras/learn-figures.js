// Pictures of the network in training.
/** @import { Comparison, Snapshot } from "../../../pkg/neuromata.js" */
import { html, svg } from "lit";
import { table } from "../views/controls.js";
import { shortened, significant, visible } from "../views/words.js";

const [WIDTH, HEIGHT, TOP] = [440, 270, 44];
const COLUMNS = [40, 135, 225, 315, 405];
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
 */
export function networkPicture(snapshot, alphabet) {
  const { layers, weights } = snapshot;
  const isMealy = weights[2].length > layers[2] * (layers[1] + 1);
  const counts = [layers[1] + alphabet.length, ...layers];
  /** @type {(column: number, index: number) => number} */
  const y = (column, index) =>
    TOP +
    (HEIGHT - TOP) / 2 +
    (index - (counts[column] - 1) / 2) * Math.min(22, (HEIGHT - TOP - 12) / counts[column]);
  const paths = STRENGTHS.map(() => ["", ""]);
  for (const layer of layers.keys()) {
    const from = layer === 2 && isMealy ? 0 : layer;
    for (const { weight, unit, input } of weightsOf(snapshot, layer)) {
      const strength = STRENGTHS.findLastIndex((least) => Math.abs(weight) >= least);
      if (strength >= 0)
        paths[strength][Number(weight < 0)] +=
          `M${COLUMNS[from]} ${y(from, input).toFixed(1)}L${COLUMNS[layer + 1]} ${y(layer + 1, unit).toFixed(1)}`;
    }
  }
  const kind = (/** @type {number} */ column, /** @type {number} */ index) =>
    column === 2 || (column === 0 && index < layers[1]) ? "state-unit" : "";
  return html`<svg data-figure="learner" class="learner" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="The ${isMealy ? "Mealy" : "Moore"} network and its weights. The Table button sums them up.">
    ${paths.map(([positive, negative], strength) => svg`<g opacity=${0.2 + 0.22 * strength} stroke-width=${0.6 + 0.35 * strength}><path class="positive" d=${positive} /><path class="negative" d=${negative} /></g>`)}
    <path class="feedback" d="M${COLUMNS[2]} 22V8H${COLUMNS[0]}V22m-4-6l4 6l4-6" />
    ${["x[t−1], u[t]", "hidden", "x[t]", "hidden", "y[t]"].map((name, column) => svg`<text x=${COLUMNS[column] + (column ? 0 : 8)} y="36">${name}</text>`)}
    ${counts.map((count, column) => Array.from({ length: count }, (_, index) => svg`<circle class=${kind(column, index)} cx=${COLUMNS[column]} cy=${y(column, index)} r=${count > 20 ? 3.5 : 5} />`))}
    ${alphabet.length <= 8 ? alphabet.map((symbol, index) => svg`<text x=${COLUMNS[0] - 22} y=${y(0, layers[1] + index) + 4}>${shortened(visible(symbol), 3)}</text>`) : ""}
  </svg>
  <p class="hint">Solid weights are positive, dashed ones negative.</p>`;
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
 * State vectors, two units to a square.
 * @param {Snapshot} snapshot
 * @param {number[]} machineStates For each vector, its state in the machine, once that is known.
 */
export function statePicture({ layers: [, units], states }, machineStates) {
  const [side, across] = [100, units > 8 ? 3 : 2];
  const square = (/** @type {number} */ pair) => {
    const dots = Array(8).fill("");
    for (let probe = 0; probe * units < states.length; probe++) {
      const [x, y] = states.subarray(probe * units + 2 * pair);
      dots[(machineStates[probe] ?? 0) % dots.length] +=
        `M${(((1 + x) * side) / 2).toFixed(1)} ${(((1 - y) * side) / 2).toFixed(1)}h0`;
    }
    return svg`<g transform="translate(${26 + (pair % across) * (side + 36)} ${8 + Math.floor(pair / across) * (side + 30)})">
      <path class="square" d="M0 0h${side}v${side}H0zM${side / 2} 0v${side}M0 ${side / 2}h${side}" />
      <text x=${side / 2} y=${side + 15}>x${2 * pair + 1}</text><text x="-14" y=${side / 2 + 4}>x${2 * pair + 2}</text>
      ${dots.map((path, color) => svg`<path class="dots color-${color}" d=${path} />`)}
    </g>`;
  };
  return html`<svg data-figure="states" class="learner" viewBox="0 0 ${across * (side + 36) + 4} ${2 * (side + 30)}" role="img" aria-label="State vectors. The Table button lists them.">
      ${Array.from({ length: units / 2 }, (_, pair) => square(pair))}
    </svg>
    <p class="hint">A dot per word, −1 to 1; a colour per extracted state.</p>`;
}

/**
 * @param {Snapshot} snapshot
 * @param {number[]} machineStates
 */
export const stateTable = ({ layers: [, units], states }, machineStates) =>
  table("State vectors", ["Word", "State", "Vector"], Math.min(40, states.length / units), (probe) => [
    probe + 1,
    probe in machineStates ? `q${machineStates[probe]}` : "",
    Array.from(states.subarray(probe * units, (probe + 1) * units), (value) => value.toFixed(2)).join(" "),
  ]);

/**
 * The paper's Figs. 3 and 4: what was observed beside what the network produces.
 * @param {string} caption
 * @param {Comparison[]} comparisons
 */
export function comparisonStrip(caption, comparisons) {
  const isTrace = comparisons.every(({ input }) => [...input].length <= 1);
  const wrong = comparisons.filter(({ observed, produced }) => observed !== produced).length;
  const outputs = [...new Set(comparisons.flatMap(({ observed, produced }) => [observed, produced]))].sort();
  const height = (/** @type {string} */ output) =>
    (100 * (outputs.indexOf(output) + 0.25)) / (outputs.length - 0.75);
  return html`<p class="strip-caption">${caption}: <b>${comparisons.length - wrong} of ${comparisons.length}</b> right</p>
    <div class="strip" aria-hidden="true">
      ${comparisons.map(
        ({
          input,
          observed,
          produced,
        }) => html`<span class=${observed === produced ? "" : "failing"} title="${shortened(input, 80) || "λ"}: observed ${observed}, produced ${produced}">
          <span class="bars"><i class="observed" .style=${`height:${height(observed)}%`}></i><i class="produced" .style=${`height:${height(produced)}%`}></i></span>
          ${observed === produced ? shortened(observed, 2) : "✗"}${isTrace ? html`<small>${input}</small>` : ""}
        </span>`,
      )}
    </div>`;
}
