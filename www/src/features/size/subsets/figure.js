// The DFA of sets, as a diagram or as the textbook's table.
/** @import { Diagram, Point } from "#core" */
/** @import { FullSession } from "../../../session.js" */
/** @import { Moment } from "../../../engine/tape.js" */
/** @import { Lights } from "../../../ui/diagram.js" */
/** @import { Size } from "../../../ui/sized.js" */
/** @import { Construction } from "./construction.js" */
/** @import { Position } from "./view.js" */
import { html, svg } from "lit";
import { drawDiagram } from "../../../ui/diagram.js";
import { drawing } from "../../../ui/drawing.js";
import { emptyFigure, figure } from "../../../ui/figure.js";
import { table } from "../../../ui/table.js";
import { term as basicTerm } from "../../../ui/terms.js";
import { counted, visible } from "../../../ui/phrases.js";
import { Camera, visibleIn } from "../../editor/camera.js";
import { derivation, setName } from "./sentences.js";
import { stepButtons } from "./steps.js";

const TITLE = "DFA of sets";
/** Below this, names cannot be read, so the view follows the present state and leaves the rest out. */
const LEAST_SCALE = 0.5;
const MOST_SCALE = 1.1;
/** With more states than this, names of sets do not fit in a diagram's states or a table's cells. */
const MOST_STATES_FOR_NAMES = 10;

/**
 * @param {FullSession} session
 * @param {Moment | undefined} moment
 * @param {ReturnType<Construction["at"]> | undefined} construction
 * @param {Position | undefined} position
 */
export function subsetsFigure(session, moment, construction, position) {
  const { model, playback } = session;
  if (!moment || !construction) return emptyFigure(session, "subsets", TITLE, "There is no automaton yet.");
  const head = {
    id: "subsets",
    title: TITLE,
    isStale: model.isStale,
    footer: stepButtons(session, construction),
  };
  if (!position)
    return figure(session, {
      ...head,
      modes: { Figure: () => html`<p class="placeholder">${construction.error?.message}</p>` },
    });

  const { built, now, before } = position;
  const { diagram } = built;
  /** @type {Lights} */
  const lights = {
    active: new Set(now === undefined ? [] : [now]),
    isTaken: ({ from, symbols }) => from === before && symbols.includes(moment.symbol ?? -1),
    beat: playback.advanced ? playback.step : undefined,
  };
  const diagrams = diagram && {
    Diagram: () => followed(diagram, lights, diagram.states[now ?? 0].center, LEAST_SCALE),
    "Whole diagram": () => followed(diagram, lights, diagram.states[0].center, 0),
  };
  const Table = () => setTable(session, position);
  const hasShortNames = construction.plan?.sets.every((set) => set.length <= MOST_STATES_FOR_NAMES);
  return figure(session, {
    ...head,
    subtitle: progress(session, built, construction.wholeSize),
    modes: hasShortNames ? { ...diagrams, Table } : { Table, ...diagrams },
    caption: model.tape.word?.problem
      ? "The word cannot be read to its end."
      : derivation(session, moment, position),
    picture:
      diagram &&
      (({ isLit }) => ({
        content: drawDiagram(built.unabridgedDiagram(), isLit ? { ...lights, beat: undefined } : {}),
      })),
  });
}

/**
 * @param {FullSession} session
 * @param {Position["built"]} built
 * @param {number | undefined} wholeSize
 */
function progress(session, { names, nextWord }, wholeSize) {
  if (nextWord)
    return wholeSize
      ? `so far ${names.length.toLocaleString("en")} of ${counted(wholeSize, "state")}`
      : `so far ${counted(names.length, "state")}; the whole is too large to show`;
  const minimal = session.model.smallDfaSize ?? session.jobs.analyses.dfaSize.result;
  const complete = `complete, with ${counted(names.length, "state")}`;
  return minimal && minimal < names.length
    ? html`${complete} (the minimal ${basicTerm(session, "DFA")} has ${minimal})`
    : complete;
}

/**
 * @param {Diagram} diagram
 * @param {Lights} lights
 * @param {Point} focus What stays in view if not all of the diagram does.
 * @param {number} leastScale
 */
function followed(diagram, lights, focus, leastScale) {
  const { min, max } = diagram.bounds;
  const draw = (/** @type {Size} */ room) => {
    const fitted = new Camera().view(diagram.bounds, room);
    const scale = Math.max(leastScale, Math.min(MOST_SCALE, fitted.scale));
    /** @type {(axis: "x" | "y", length: number) => number} */
    const middle = (axis, length) => {
      const half = length / scale / 2;
      if (max[axis] - min[axis] <= 2 * half) return fitted[axis];
      return Math.max(min[axis] + half, Math.min(max[axis] - half, focus[axis]));
    };
    const corner = visibleIn({ x: middle("x", room.width), y: middle("y", room.height), scale }, room).min;
    const transform = `scale(${scale}) translate(${-corner.x}px, ${-corner.y}px)`;
    const note = svg`<rect class="cropped" width=${room.width} height="18" />
      <text class="heading end"
        x=${room.width - 8} y="8">A part. For all of it, choose Whole diagram under ⋯.</text>`;
    return [
      svg`<g class="following" .style=${`transform:${transform}`}>${drawDiagram(diagram, lights)}</g>`,
      scale > fitted.scale ? note : undefined,
    ];
  };
  return drawing({ label: "The DFA of sets. Its menu lists its transitions in a table.", draw });
}

/**
 * A row for each set, with the units that are on in it and where each symbol leads.
 * @param {FullSession} session
 * @param {Position} position
 */
function setTable({ model }, { built, now }) {
  const { names, sets, moves, accepting } = built;
  const { states, alphabet } = model;
  const isWide = states.length > MOST_STATES_FOR_NAMES;
  /** @type {unknown[][]} */
  const targets = names.map(() => alphabet.map(() => "?"));
  for (let at = 0; at < moves.length; at += 3) {
    const [from, symbol, to] = moves.subarray(at);
    targets[from][symbol] = isWide ? to + 1 : setName(model, built, to);
  }
  const row = (/** @type {number} */ set) => {
    const members = new Set(sets[set]);
    const pattern = states.map((_, state) => (members.has(state) ? "●" : "○")).join("");
    const name = isWide ? [] : [setName(model, built, set)];
    return [
      set + 1,
      ...name,
      html`<span class="pattern" role="img" aria-label=${names[set]} title=${names[set]}>${pattern}</span>`,
      accepting[set] ? "yes" : "no",
      ...targets[set],
    ];
  };
  const columns = [
    "No.",
    ...(isWide ? [] : ["Set"]),
    "Units on (●)",
    "Accepts",
    ...alphabet.map((symbol) => `On ${visible(symbol)}`),
  ];
  return table(
    "The sets in the order that they were met. “?” is not worked out yet.",
    columns,
    names.length,
    row,
    now,
  );
}
