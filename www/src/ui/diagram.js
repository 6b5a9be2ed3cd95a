// Draws the geometry that the core computes for a state diagram.
/** @import { Curve, Diagram, DrawnArrow, DrawnState } from "#small-core" */
import { nothing, svg } from "lit";
import { keyed } from "lit/directives/keyed.js";

/**
 * @typedef {object} Lights
 * @property {Set<number>} [active]
 * @property {Set<number>} [reached] The active states, and those that empty transitions lead to.
 * @property {{ states: Set<number>, chi: number }} [widest] The states whose units have the widest fan-in.
 * @property {number} [pointed]
 * @property {(arrow: DrawnArrow) => boolean} [isTaken]
 * @property {number} [beat] Changes when the transitions just taken should be animated.
 * @property {(state: number) => string} [colorOf] The class of a state's own colour.
 */

/**
 * A state, or the arrow between two.
 * @typedef {{ from: number, to?: number, isByPointer?: boolean }} Selection
 */
/** @typedef {{ selection?: Selection }} Editing Given where things can be selected. */

const [HEAD_LENGTH, HEAD_WIDTH] = [11, 4.5];

/**
 * A curve that stops short of its tip, and the arrowhead that completes it.
 * @param {Curve} curve
 */
function arrowPaths([a, b, c, tip]) {
  // A curve turns even within its last pixels, so the head follows a chord of it, not its tangent.
  const share = 1 - Math.min(0.3, HEAD_LENGTH / (3 * Math.hypot(tip.x - c.x, tip.y - c.y) || 1));
  const on = (/** @type {"x" | "y"} */ axis) =>
    (1 - share) ** 3 * a[axis] +
    3 * (1 - share) ** 2 * share * b[axis] +
    3 * (1 - share) * share ** 2 * c[axis] +
    share ** 3 * tip[axis];
  const angle = Math.atan2(tip.y - on("y"), tip.x - on("x"));
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  /** @type {(back: number, aside: number) => string} */
  const near = (back, aside) =>
    `${(tip.x - back * dx - aside * dy).toFixed(1)} ${(tip.y - back * dy + aside * dx).toFixed(1)}`;
  return {
    line: `M${a.x} ${a.y}C${b.x} ${b.y} ${c.x} ${c.y} ${near(3, 0)}`,
    head:
      `M${near(0, 0)}L${near(HEAD_LENGTH, HEAD_WIDTH)}` +
      `L${near(HEAD_LENGTH - 2.5, 0)}L${near(HEAD_LENGTH, -HEAD_WIDTH)}Z`,
  };
}

/** @param {Curve} curve */
function startArrow(curve) {
  const { line, head } = arrowPaths(curve);
  return svg`<g class="arrow"><path class="line" d=${line} /><path class="head" d=${head} /></g>`;
}

/**
 * @param {DrawnState} state
 * @param {number} chi
 */
const widestMark = ({ center, halfHeight }, chi) =>
  svg`<g class="badge" transform="translate(${center.x} ${center.y + halfHeight - 7})">
    <rect x="-14" y="-6" width="28" height="13" rx="6" /><text>χ=${chi}</text>
  </g>`;

/**
 * @param {DrawnState} state
 * @param {boolean} isActive
 */
export const roles = ({ start, accepting }, isActive) =>
  [start && "start", accepting && "accepting", isActive && "active"].filter(Boolean);

/**
 * @param {DrawnState} state
 * @param {number} index
 * @param {Lights} lights
 * @param {Editing} [editing]
 */
function drawState(state, index, lights, editing) {
  const { name, label, text, center, halfWidth, halfHeight, accepting, start } = state;
  const idleLight = lights.reached?.has(index) ? "reached" : "";
  const light = lights.active?.has(index) ? "active" : idleLight;
  const ring = (/** @type {string} */ kind, /** @type {number} */ grow) =>
    svg`<ellipse class=${kind} cx=${center.x} cy=${center.y}
      rx=${halfWidth + grow} ry=${halfHeight + grow} />`;
  if (state.isInner) return light ? ring("bead", 0) : nothing;

  const isSelected = editing?.selection?.from === index && editing.selection.to === undefined;
  const marks = [
    light,
    isSelected && "selected",
    lights.pointed === index && "pointed",
    lights.colorOf?.(index),
  ];
  const description = [`State ${name}`, ...roles(state, Boolean(light))].join(", ");
  const hint = label ?? (text.includes("…") && name);
  return svg`${start && startArrow(start.curve)}
    <g class="state ${marks.filter(Boolean).join(" ")}" data-from=${index}
      tabindex=${editing ? 0 : nothing} role=${editing ? "button" : nothing}
      aria-label=${editing ? description : nothing}>
      ${hint ? svg`<title>${hint}</title>` : nothing}
      ${ring("halo", 6)}${ring("body", 0)}${accepting ? ring("inner", -4) : nothing}
      <text x=${center.x} y=${center.y}>${text}</text>
    </g>
    ${lights.widest?.states.has(index) ? widestMark(state, lights.widest.chi) : nothing}`;
}

/**
 * @param {DrawnArrow} arrow
 * @param {Lights} lights
 * @param {Selection} [selection]
 */
function drawArrow(arrow, lights, selection) {
  const { from, to, text, textBox } = arrow;
  const { line, head } = arrowPaths(arrow.curve);
  const isTaken = lights.isTaken?.(arrow);
  const isSelected = selection?.from === from && selection.to === to;
  const pulse =
    isTaken && lights.beat
      ? keyed(lights.beat, svg`<path class="pulse" pathLength="1" d=${line} />`)
      : nothing;
  return svg`<g class="arrow ${isTaken ? "taken" : ""} ${isSelected ? "selected" : ""}"
    data-from=${from} data-to=${to}>
    <path class="halo" d=${line} /><path class="line" d=${line} /><path class="head" d=${head} />
    ${pulse}
    <text x=${(textBox.min.x + textBox.max.x) / 2} y=${(textBox.min.y + textBox.max.y) / 2}>${text}</text>
  </g>`;
}

/**
 * @param {Diagram} diagram
 * @param {Lights} [lights]
 * @param {Editing} [editing]
 */
export const drawDiagram = ({ states, arrows }, lights = {}, editing = undefined) =>
  svg`<g class="diagram">
    ${arrows.map((arrow) => drawArrow(arrow, lights, editing?.selection))}
    ${states.map((state, index) => drawState(state, index, lights, editing))}
  </g>`;
