// The state units of Won and Park's network in training.
/** @import { WonParkSnapshot } from "#core" */
/** @import { Size } from "../../ui/sized.js" */
import { nothing, svg } from "lit";
import { COLORS, colorOf } from "../../ui/machine.js";
import { table } from "../../ui/table.js";
import { packSquares } from "./squares.js";

/** The room that each square needs for its axes' names. */
const MARGINS = { width: 34, height: 24 };
/** A smaller square has no room for −1 and 1 beside its axis's name. */
const LEAST_LABELLED_SIDE = 110;

/**
 * Hidden states, two units to a square.
 * @param {WonParkSnapshot} snapshot
 * @param {number[]} machineStates For each hidden state, its state in the machine, once that is known.
 * @returns {(size: Size) => unknown}
 */
export const stateDrawing =
  ({ layers: [, units], states }, machineStates) =>
  ({ width, height }) => {
    const squares = Math.ceil(units / 2);
    const { across, side } = packSquares(squares, { width, height }, MARGINS);
    const margin = (width - across * (side + MARGINS.width)) / 2;
    const square = (/** @type {number} */ pair) => {
      // An odd unit out shares a square with the one before it.
      const first = Math.min(2 * pair, units - 2);
      const dots = Array(COLORS).fill("");
      for (let probe = 0; probe * units < states.length; probe++) {
        const [x, y] = states.subarray(probe * units + first);
        dots[(machineStates[probe] ?? 0) % COLORS] +=
          `M${(((1 + x) * side) / 2).toFixed(1)} ${(((1 - y) * side) / 2).toFixed(1)}h0`;
      }
      const x = margin + 26 + (pair % across) * (side + MARGINS.width);
      const y = 5 + Math.floor(pair / across) * (side + MARGINS.height);
      const ends = svg`<text class="heading" y=${side + 10}>−1</text>
        <text class="heading end" x=${side} y=${side + 10}>1</text>`;
      return svg`<g transform="translate(${x} ${y})">
        <path class="square" d="M0 0h${side}v${side}H0zM${side / 2} 0v${side}M0 ${side / 2}h${side}" />
        <text class="heading middle" x=${side / 2} y=${side + 10}>unit ${first + 1}</text>
        <text class="heading middle"
          transform="translate(-11 ${side / 2}) rotate(-90)">unit ${first + 2}</text>
        ${side > LEAST_LABELLED_SIDE ? ends : nothing}
        ${dots.map((path, state) => svg`<path class="dots ${colorOf(state)}" d=${path} />`)}
      </g>`;
    };
    return side > 0
      ? svg`<g class="learner">${Array.from({ length: squares }, (_, pair) => square(pair))}</g>`
      : nothing;
  };

/**
 * @param {WonParkSnapshot} snapshot
 * @param {number[]} machineStates
 */
export const stateTable = ({ layers: [, units], states }, machineStates) =>
  table("Hidden states", ["Word", "State of the machine", "Hidden state"], states.length / units, (probe) => [
    probe + 1,
    probe in machineStates ? `q${machineStates[probe]}` : "",
    Array.from(states.subarray(probe * units, (probe + 1) * units), (value) => value.toFixed(2)).join(" "),
  ]);
