// The hidden states in a plane, with the tape's word moving through them.
/** @import { Size } from "../../ui/sized.js" */
/** @import { Portrayal, ReadWord } from "./portrayal.js" */
import { nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { COLORS, colorOf } from "../../ui/machine.js";
import { table } from "../../ui/table.js";
import { textWidth } from "../../ui/phrases.js";

const KEY_HEIGHT = 22;
const MARGIN = { left: 34, right: 26, top: KEY_HEIGHT + 16, bottom: 32 };
/** The steps that stay visible as rings, and the latest of them, which are also joined by a line. */
const [TRAIL, TAIL] = [300, 3];
/** The area of the figure that each name needs, so that the names leave the dots in view. */
const ROOM_PER_LABEL = 8000;
const LABEL_HEIGHT = 20;
/** The outlines of dots, from their centre: a disc, a square, a triangle, a diamond and a cross. */
const SHAPES = [
  "m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0",
  "m-2.8-2.8h5.6v5.6h-5.6z",
  "m0-4.2l4 7h-8z",
  "m0-4.2l4 4.2-4 4.2-4-4.2z",
  "m-1.2-4h2.4v2.8h2.8v2.4h-2.8v2.8h-2.4v-2.8h-2.8v-2.4h2.8z",
];
/** The two counts have no common factor, so every pair of colour and shape occurs. */
export const KINDS_OF_DOT = COLORS * SHAPES.length;

/** @typedef {(x: number, y: number) => [number, number]} Place */

/**
 * @param {Float64Array} dots
 * @param {ReadWord} word
 * @param {Size} size
 * @returns {Place}
 */
function placing(dots, word, { width, height }) {
  const [[left, right], [bottom, top]] = [word.x, word.y].map((journey, axis) => {
    const values = [...dots.filter((_, index) => index % 3 === axis), ...journey];
    const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
    return most - least > 1e-6 ? [least, most] : [least - 1, most + 1];
  });
  return (x, y) => [
    MARGIN.left + ((x - left) / (right - left)) * (width - MARGIN.left - MARGIN.right),
    MARGIN.top + ((top - y) / (top - bottom)) * (height - MARGIN.top - MARGIN.bottom),
  ];
}

/**
 * Each state's dots, as places in the figure.
 * @param {Float64Array} dots
 * @param {Place} place
 */
function clustersOf(dots, place) {
  /** @type {Map<number, [number, number][]>} */
  const clusters = new Map();
  for (let at = 0; at < dots.length; at += 3) {
    const points = clusters.get(dots[at + 2]) ?? [];
    clusters.set(dots[at + 2], points);
    points.push(place(dots[at], dots[at + 1]));
  }
  return clusters;
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * The dot nearest to the middle of a cluster. The middle itself may lie among another state's dots.
 * @param {[number, number][]} points
 */
function centralDot(points) {
  const [x, y] = [0, 1].map((axis) => median(points.map((point) => point[axis])));
  const distance = (/** @type {[number, number]} */ point) => Math.hypot(point[0] - x, point[1] - y);
  return points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
}

/**
 * A name beside each cluster, so that colour is not all that tells them apart.
 * @param {Map<number, [number, number][]>} clusters
 * @param {Size} size
 */
function labels(clusters, { width, height }) {
  /** @type {{ x: number, y: number, half: number }[]} */
  const taken = [];
  const named = [...clusters].slice(0, Math.floor((width * height) / ROOM_PER_LABEL));
  const centers = named.map(([, points]) => centralDot(points));
  return named.map(([state], index) => {
    const [centerX, centerY] = centers[index];
    const half = textWidth(`q${state}`, 14) / 2 + 6;
    const inwards = centerX > width / 2 ? -1 : 1;
    const spots = [-1, 1, 0, -2, 2, -3, 3].flatMap((row) =>
      [inwards, -inwards].map((side) => ({
        x: centerX + side * (half + 12),
        y: centerY + row * (LABEL_HEIGHT + 2),
        half,
      })),
    );
    const isFree = (/** @type {(typeof taken)[number]} */ { x, y }) =>
      y > KEY_HEIGHT + LABEL_HEIGHT / 2 &&
      y < height - MARGIN.bottom &&
      x - half > MARGIN.left - 10 &&
      x + half < width &&
      centers.every(
        ([dotX, dotY]) => Math.abs(dotX - x) > half + 6 || Math.abs(dotY - y) > LABEL_HEIGHT / 2 + 6,
      ) &&
      taken.every(
        (other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > LABEL_HEIGHT,
      );
    const spot = spots.find(isFree);
    if (!spot) return nothing;
    taken.push(spot);
    return svg`<g class="cluster-name ${colorOf(state)}">
      <path d="M${centerX} ${centerY}L${spot.x} ${spot.y}" />
      <rect x=${spot.x - half} y=${spot.y - LABEL_HEIGHT / 2}
        width=${2 * half} height=${LABEL_HEIGHT} rx="10" />
      <text class="mono middle" font-size="14" x=${spot.x} y=${spot.y}>q${state}</text>
    </g>`;
  });
}

/**
 * @param {Map<number, [number, number][]>} clusters
 * @param {Size} size
 */
function background(clusters, { width, height }) {
  const paths = [...clusters].map(([state, points]) => {
    const shape = SHAPES[state % SHAPES.length];
    const outlines = points.map(([x, y]) => `M${x.toFixed(1)} ${y.toFixed(1)}${shape}`);
    return svg`<path class="cluster ${colorOf(state)}" d=${outlines.join("")} />`;
  });

  return svg`<path class="axes" d="M20 8V${height - 18}H${width - 8}" />
    <text class="heading end" x=${width - 10} y=${height - 9}>first direction →</text>
    <text class="heading end" transform="translate(10 10) rotate(-90)">second direction →</text>
    ${paths}`;
}

/**
 * @param {ReadWord} word
 * @param {number} step
 * @param {Place} place
 */
function journey(word, step, place) {
  const at = (/** @type {number} */ index) => place(word.x[index], word.y[index]);
  const since = (/** @type {number} */ count) =>
    Array.from({ length: Math.min(count, step) + 1 }, (_, back) => step - back);
  const ring = (/** @type {number} */ index) => {
    const [x, y] = at(index);
    return svg`<circle class="visited ${colorOf(word.states[index])}" cx=${x} cy=${y} r="6" />`;
  };
  const hop = (/** @type {number} */ index) =>
    svg`<path class="hop" opacity=${1 / (1 + 1.5 * (step - index))}
      d="M${at(index - 1).join(" ")}L${at(index).join(" ")}" />`;
  const [x, y] = at(step);
  const isWrong = word.labels[step] !== word.expected[step] && !Number.isNaN(word.labels[step]);
  const traveller = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ radius) =>
    svg`<g class="traveller ${colorOf(word.states[step])} ${isWrong ? "astray" : ""}">
      <circle cx=${x} cy=${y} r=${radius} />
    </g>`;
  const when = step ? "now" : "now, before any symbol";
  const remark = isWrong ? "now: a wrong answer" : when;
  // The words stand in a key, where they cover no dot and no name.
  const [left, middle] = [MARGIN.left + 6, KEY_HEIGHT / 2];
  return svg`${since(TAIL).slice(0, -1).map(hop)} ${since(TRAIL).slice(1).map(ring)} ${traveller(x, y, 9)}
    <g class="dot-key">
      <circle class="visited" cx=${left} cy=${middle} r="6" />
      <text x=${left + 12} y=${middle}>earlier steps</text>
      ${traveller(left + 124, middle, 6)}<text x=${left + 138} y=${middle}>${remark}</text>
    </g>`;
}

/**
 * @param {Portrayal} portrayal
 * @returns {(size: Size) => unknown}
 */
export const projection =
  ({ dots, word, playback }) =>
  (size) => {
    if (!dots || !word) return nothing;
    const place = placing(dots, word, size);
    const still = (/** @type {() => unknown} */ draw) => guard([dots, word, size], draw);
    return svg`<g class="projection">
      ${still(() => background(clustersOf(dots, place), size))} ${journey(word, playback.step, place)}
      ${still(() => labels(clustersOf(dots, place), size))}
    </g>`;
  };

/** @param {Portrayal} portrayal */
export function journeyTable({ word, symbols }) {
  if (!word || !symbols) return nothing;
  const columns = [
    "Step",
    "Symbol",
    "Automaton’s state",
    "Nearest dots",
    "First direction",
    "Second direction",
  ];
  return table("The word’s way through the hidden states", columns, word.x.length, (step) => [
    step,
    step ? symbols.alphabet[word.symbols[step - 1]] : "",
    `q${word.states[step]}`,
    `q${word.nearest[step]}`,
    word.x[step].toFixed(2),
    word.y[step].toFixed(2),
  ]);
}
