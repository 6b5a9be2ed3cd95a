// A network's weight matrices as heat maps.
/** @import { Network, Tensor } from "#core" */
/** @import { Point, Size } from "../../ui/sized.js" */
import { html, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { drawing } from "../../ui/drawing.js";
import { table } from "../../ui/table.js";
import { shortened, significant } from "../../ui/phrases.js";

/** They stand side by side, so more would be too narrow to read. */
const MOST_MAPS = 8;
const AFTER_ALL_LAYERS = 100;
const SHADES = 8;
/** Smaller cells share a patch of this size, which shows the largest of them. */
const SMALLEST_PATCH = 2.5;
/** About as many patches as fit across a map. */
const MOST_DISTINCT_CELLS = 50;
const LARGEST_CELL = 26;
const [HEAD, GAP, GATE_ROOM] = [34, 10, 13];
/**
 * PyTorch’s letters for the blocks of rows, and what they stand for.
 * @type {Record<string, Record<string, string>>}
 */
const GATES = {
  gru: { r: "reset gate", z: "update gate", n: "new value" },
  lstm: { i: "input gate", f: "forget gate", g: "new value", o: "output gate" },
};
/** @type {Record<string, string>} The matrices of our own networks, from input to output. */
const OWN_TITLES = {
  transition_shares: "transitions",
  emission_shares: "outputs",
  W_xxu: "state to state",
  W_yxu: "state to output",
  "state_hidden.symbol_weight": "input to f",
  "state_hidden.weight": "state to f",
  "state.weight": "f to state",
  "output_hidden.symbol_weight": "input to h",
  "output_hidden.weight": "state to h",
  "output.weight": "h to output",
};

/**
 * @typedef {Tensor & { title: string, rows: number, columns: number, largest: number, gates: string[] }}
 *   HeatMap
 */

/** @type {WeakMap<Network, Tensor[]>} Copying the weights out of the core is slow. */
const copied = new WeakMap();

/** @param {Network} network */
function tensorsOf(network) {
  try {
    if (!copied.has(network)) copied.set(network, network.tensors());
  } catch {
    // A sparse second-order network can be too large to write out.
    copied.set(network, []);
  }
  return copied.get(network) ?? [];
}

/** @param {Float32Array} values */
const largestOf = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/**
 * A matrix's name in plain words, and its place from input to output.
 * @param {string} name
 * @returns {{ title: string, place: number }}
 */
function roleOf(name) {
  const [, kind, digits] = /^rnn\.weight_(ih|hh)_l(\d+)$/.exec(name) ?? [];
  const layer = Number(digits) + 1;
  if (kind === "ih") return { title: `into layer ${layer}`, place: 2 * layer - 1 };
  if (kind === "hh") return { title: `within layer ${layer}`, place: 2 * layer };
  if (name.startsWith("embedding")) return { title: "embedding", place: 0 };
  if (name.startsWith("fc")) return { title: "to the output", place: AFTER_ALL_LAYERS };
  return { title: OWN_TITLES[name] ?? name, place: Object.keys(OWN_TITLES).indexOf(name) };
}

/** @type {WeakMap<Network, HeatMap[]>} */
const mapped = new WeakMap();

/** @param {Network} network */
function mapsOf(network) {
  const asMap = (/** @type {Tensor} */ tensor) => {
    const { name, shape, values } = tensor;
    // A softmax network's matrices, one for each symbol, stand one above another.
    const rows = name.endsWith("_shares") ? values.length / shape[shape.length - 1] : shape[0];
    const gates = name.startsWith("rnn") ? Object.keys(GATES[network.architecture] ?? {}) : [];
    return {
      ...tensor,
      title: roleOf(name).title,
      rows,
      columns: values.length / rows,
      largest: largestOf(values),
      gates,
    };
  };
  if (!mapped.has(network)) {
    const matrices = tensorsOf(network).filter(({ shape, values }) => shape.length > 1 && values.length);
    mapped.set(
      network,
      matrices
        .sort((a, b) => roleOf(a.name).place - roleOf(b.name).place)
        .slice(0, MOST_MAPS)
        .map(asMap),
    );
  }
  return mapped.get(network) ?? [];
}

/**
 * Side by side, each with the same room.
 * @param {HeatMap[]} maps
 * @param {Size} size
 */
function boxesOf(maps, { width, height }) {
  const room = (width - GAP) / maps.length;
  return maps.map(({ rows, columns, gates }, index) => {
    const indent = gates.length ? GATE_ROOM : 0;
    return {
      room,
      left: GAP + index * room,
      x: GAP + index * room + indent,
      width: Math.min(room - GAP - indent, columns * LARGEST_CELL),
      height: Math.min(height - HEAD - 4, rows * LARGEST_CELL),
    };
  });
}

/**
 * @param {HeatMap} map
 * @param {ReturnType<typeof boxesOf>[number]} box
 */
function drawMap({ title, rows, columns, values, largest, gates }, { room, left, x, width, height }) {
  if (width <= 0 || height <= 0) return nothing;
  const [across, down] = [
    Math.min(columns, Math.ceil(width / SMALLEST_PATCH)),
    Math.min(rows, Math.ceil(height / SMALLEST_PATCH)),
  ];
  const patches = new Float32Array(across * down);
  values.forEach((value, index) => {
    const patch =
      Math.floor((Math.floor(index / columns) * down) / rows) * across +
      Math.floor(((index % columns) * across) / columns);
    if (Math.abs(value) > Math.abs(patches[patch])) patches[patch] = value;
  });
  const paths = Array(2 * SHADES + 1).fill("");
  patches.forEach((value, patch) => {
    paths[SHADES + Math.round((SHADES * value) / (largest || 1))] +=
      `M${patch % across} ${Math.floor(patch / across)}h1v1h-1z`;
  });
  const shape = (/** @type {string} */ path, /** @type {number} */ index) =>
    path && index !== SHADES
      ? svg`<path class=${index > SHADES ? "above-zero" : "below-zero"} d=${path}
        opacity=${Math.abs(index - SHADES) / SHADES} />`
      : nothing;
  const gate = (/** @type {string} */ name, /** @type {number} */ index) =>
    svg`<text class="heading" x=${left} y=${HEAD + ((index + 0.5) * height) / gates.length}>${name}</text>
      <path class="map-edge" d="M${left} ${HEAD + (index * height) / gates.length}H${x + width}" />`;
  const letters = Math.floor((room - 4) / 6.3);
  const size = `${rows}×${columns}`;
  const scale = Number(largest.toPrecision(2));
  const facts = [`${size}, up to ${scale}`, `${size}, ±${scale}`, `±${scale}`];
  const patchShapes = paths.map(shape);
  return svg`<text font-size="12" x=${left} y="9">${shortened(title, letters)}</text>
    <text class="heading" x=${left} y="24">${facts.find((text) => text.length < letters)}</text>
    <g shape-rendering="crispEdges"
      transform="translate(${x} ${HEAD}) scale(${width / across} ${height / down})">${patchShapes}</g>
    <rect class="map-edge" x=${x} y=${HEAD} width=${width} height=${height} />${gates.map(gate)}`;
}

/**
 * @param {Network} network
 * @param {Size} size
 */
function drawMaps(network, size) {
  const maps = mapsOf(network);
  return boxesOf(maps, size).map((box, index) => drawMap(maps[index], box));
}

/**
 * @param {Network} network
 * @param {Point} point
 * @param {Size} size
 */
function describe(network, point, size) {
  const maps = mapsOf(network);
  const boxes = boxesOf(maps, size);
  const index = boxes.findIndex(
    ({ x, width, height }) =>
      point.x >= x && point.x < x + width && point.y >= HEAD && point.y < HEAD + height,
  );
  if (index < 0) return undefined;
  const { name, rows, columns, values } = maps[index];
  const { x, width, height } = boxes[index];
  const [row, column] = [
    Math.floor(((point.y - HEAD) / height) * rows),
    Math.floor(((point.x - x) / width) * columns),
  ];
  return html`${name}[${row}, ${column}] = <b>${significant(values[row * columns + column])}</b>`;
}

/** @param {Network} network */
export const weightsDrawing = (network) =>
  drawing({
    label: "Heat maps of the weights. Its menu has a table.",
    draw: (size) => guard([network, size], () => drawMaps(network, size)),
    describe: (point, size) => describe(network, point, size),
  });

/** @param {Network} network */
export function weightsKey(network) {
  const { architecture } = network;
  if (architecture === "softmax")
    return (
      "Transitions: a row shows where one unit sends its activity, with a block of rows for each symbol. " +
      "Outputs: a row shows the units that stand for one class."
    );
  const isCrowded = mapsOf(network).some(
    ({ rows, columns }) => Math.max(rows, columns) > MOST_DISTINCT_CELLS,
  );
  const crowding = isCrowded ? " Where cells crowd, the largest shows." : "";
  const gates = Object.entries(GATES[architecture] ?? {}).map(([letter, name]) => `${letter} ${name}`);
  const rows = gates.length ? ` Rows: ${gates.join(", ")}.` : "";
  const maps =
    architecture === "won-park" ? " f and h are the hidden layers of its state map and output map." : "";
  return (
    "A cell is the weight from its column to its row: blue if positive, orange if negative, " +
    `fainter if nearer to 0.${rows}${maps}${crowding}`
  );
}

/** @param {Network} network */
export const weightsPicture = (network) => ({
  content: svg`<g>${drawMaps(network, { width: 200 * mapsOf(network).length, height: 320 })}</g>`,
});

/** @param {Network} network */
export function weightsTable(network) {
  const tensors = tensorsOf(network);
  return table(
    "The tensors of weights and biases",
    ["Tensor", "Shape", "Largest absolute value"],
    tensors.length,
    (index) => {
      const { name, shape, values } = tensors[index];
      return [name, shape.join(" × ") || "1", significant(largestOf(values))];
    },
  );
}
