// The parts of Encode that differ for an Elman network, a GRU or an LSTM.
/** @import { Moment } from "../../../engine/tape.js" */
/** @import { FullSession } from "../../../session.js" */
/** @import { GridSpec } from "../../../ui/grid.js" */
import { html, nothing } from "lit";
import { MOST_DRAWN_STATES } from "../../../document/limits.js";
import { drawing } from "../../../ui/drawing.js";
import { emptyFigure, figure, modeOf } from "../../../ui/figure.js";
import { grid } from "../../../ui/grid.js";
import { isOn } from "../../../ui/neuron.js";
import { table } from "../../../ui/table.js";
import { NO_VERDICT, judgement, stepSentence, tapePanel, verdictBox } from "../../../ui/tape.js";
import { term } from "../../../ui/network-terms.js";
import { counted, level, shortened, significant, visible } from "../../../ui/phrases.js";
import { weightsDrawing, weightsKey, weightsPicture } from "../../inspect/weights.js";
import { ARCHITECTURES, architectureChoice } from "../architecture.js";
import { gainPlaceholder } from "../gain.js";
import { obstacleToReading } from "../narration.js";
import { tapeStateOf } from "../word.js";
import { drawFirstOrder } from "./drawing.js";

/** A sentence only counts the units if more than this are on. */
const MOST_NAMED = 3;
/** The heat map shows this many steps at a time. */
const WINDOW_STEPS = 200;
const MOST_LISTED_SOURCES = 40;

/**
 * @param {FullSession} session
 * @param {Moment | undefined} moment
 */
export const firstOrderParts = (session, moment) => ({
  lead: () => lead(session),
  tape: () => tape(session),
  gain: () => sizes(session),
  figure: () => networkFigure(session, moment),
  trace: () => traceFigure(session),
  plots: () => nothing,
});

/** @param {FullSession} session */
function lead(session) {
  const { model, jobs, document } = session;
  const [, name] = ARCHITECTURES.find(([kind]) => kind === document.architecture) ?? [];
  const { network, wiring } = jobs.firstOrder;
  const gates =
    wiring.gateBias === undefined
      ? ""
      : `Here biases of ±${significant(wiring.gateBias)} hold the gates still, ` +
        "so it works like an Elman RNN.";
  const kind = term(session, document.architecture, name, gates);
  const claim =
    model.recipe && network
      ? html`This ${kind} is exactly this automaton, on words of any length.`
      : html`Any finite automaton can be made into a standard ${kind}.`;
  return html`<b>${claim}</b>
    <span>It has a unit for each way into a state, and Export saves it for PyTorch.</span>`;
}

/** @param {FullSession} session */
function tape(session) {
  const { model, playback, jobs, answers } = session;
  const { firstOrder } = jobs;
  const tapeState = tapeStateOf(session);
  if (!answers) {
    const why = obstacleToReading(model) ?? html`<span class="failing">${firstOrder.problem?.reason}</span>`;
    return tapePanel(tapeState, model.recipe ? NO_VERDICT : nothing, why);
  }
  const levels = firstOrder.levelsAt(playback.step) ?? [];
  const on = [...firstOrder.wiring.entries.keys()].filter((unit) => isOn(levels[unit]));
  const subject = unitsInWords(firstOrder, on);
  const start = playback.last
    ? html`<b>Press Play</b> to read the word a symbol at a time. The units all begin at ½.
      The clock is off, which means “in the start state”.`
    : html`The word is empty, so the clock is off, which means “in the start state”.
      At the end, ${judgement(answers)}`;
  const narration = playback.step
    ? stepSentence(tapeState, `${subject} ${on.length > 1 ? "are" : "is"} on`, judgement(answers))
    : start;
  return tapePanel(tapeState, verdictBox(playback, answers, term(session, "output", "y")), narration);
}

/**
 * @param {FullSession["jobs"]["firstOrder"]} firstOrder
 * @param {number[]} units
 */
function unitsInWords(firstOrder, units) {
  if (!units.length) return "no unit but the clock";
  if (units.length > MOST_NAMED) return counted(units.length, "unit");
  const names = new Intl.ListFormat("en").format(units.map((unit) => firstOrder.unitName(unit, 10)));
  return `${units.length > 1 ? "units" : "unit"} ${names}`;
}

/**
 * The four encodings side by side.
 * @param {FullSession} session
 */
function sizes({ document, jobs, model }) {
  const { sizes } = jobs.firstOrder;
  if (!sizes || !model.recipe) return gainPlaceholder("The sizes appear once there is an automaton.");
  const current = (/** @type {number} */ index) =>
    ARCHITECTURES[index][0] === document.architecture ? "true" : nothing;
  const row = (/** @type {string} */ title, /** @type {"units" | "weights"} */ key) => {
    const cells = sizes.map(
      (size, index) => html`<td aria-current=${current(index)}>${size[key].toLocaleString("en")}</td>`,
    );
    return html`<tr><th scope="row">${title}</th>${cells}</tr>`;
  };
  const headings = ARCHITECTURES.map(
    ([, name], index) => html`<th scope="col" aria-current=${current(index)}>${name}</th>`,
  );
  return html`<div class="panel gain sizes">
    <table>
      <caption>This automaton as each kind of network</caption>
      <thead><tr><td></td>${headings}</tr></thead>
      <tbody>${row("Units", "units")}${row("Weights", "weights")}</tbody>
    </table>
  </div>`;
}

/**
 * @param {FullSession} session
 * @param {Moment | undefined} moment
 */
function networkFigure(session, moment) {
  const { model, jobs } = session;
  const { network, units, problem, levels } = jobs.firstOrder;
  const head = {
    id: "network",
    title: "Network",
    tools: architectureChoice(session),
    isStale: model.isStale,
  };
  if (!network || !levels || !moment) {
    const why = problem?.reason ?? "The network appears once there is an automaton with a start state.";
    return figure(session, { ...head, modes: { Figure: () => html`<p class="placeholder">${why}</p>` } });
  }
  const label = "The network’s neurons and weights. Its menu gives the values as a table.";
  const modes = {
    ...(units <= MOST_DRAWN_STATES && {
      Neurons: () => drawing({ label, draw: (size) => drawFirstOrder(session, size) }),
    }),
    Weights: () => weightsDrawing(network),
    Table: () => unitTable(session),
  };
  const mode = modeOf(session, { id: "network", modes });
  const isDrawn = mode === "Neurons";
  return figure(session, {
    ...head,
    subtitle: counted(units, "unit"),
    modes,
    picture: () =>
      isDrawn
        ? { content: drawFirstOrder(session, { width: Math.max(600, 150 + 52 * units), height: 340 }) }
        : weightsPicture(network),
    caption: isDrawn
      ? "Each unit is a state, entered on the symbol above it. " +
        "It turns on if that symbol is read (solid wires) and its wire comes from a unit that was on, " +
        "or at first from the start state. y adds up the ringed units."
      : mode === "Weights" && weightsKey(network),
  });
}

/** @param {FullSession} session */
function unitTable({ jobs: { firstOrder }, playback: { step } }) {
  const [now, before] = [firstOrder.levelsAt(step) ?? [], step ? firstOrder.levelsAt(step - 1) : undefined];
  const { entries, sources } = firstOrder.wiring;
  const name = (/** @type {number} */ unit) => firstOrder.unitName(unit, 24);
  const sourcesOf = (/** @type {number} */ unit) =>
    unit === entries.length ? [] : sources[Math.min(unit, entries.length)];
  return table(
    `Units after ${counted(step, "symbol")}, each named by its state and symbol`,
    ["Unit", "Before", "Fed by", "Now"],
    firstOrder.units,
    (unit) => [
      name(unit),
      before ? level(before[unit]) : "",
      Array.from(sourcesOf(unit).slice(0, MOST_LISTED_SOURCES), name).join(", "),
      level(now[unit]),
    ],
  );
}

/** @param {FullSession} session */
function traceFigure(session) {
  const { model, playback, jobs } = session;
  const { levels, units, problem } = jobs.firstOrder;
  if (!levels) return emptyFigure(session, "trace", "Units over time", problem && "This network is not run.");
  const first = Math.floor(Math.max(playback.step - 1, 0) / WINDOW_STEPS) * WINDOW_STEPS;
  const window = levels.subarray(first * units, (first + WINDOW_STEPS + 1) * units);
  const name = (/** @type {number} */ unit, length = 12) =>
    jobs.firstOrder.unitName(unit, Math.ceil(length / 2));
  /** @type {GridSpec} */
  const spec = {
    label: "Heat map of the units over time",
    keys: [levels, first],
    rows: units,
    columns: window.length / units,
    rowName: name,
    columnName: (column, length) =>
      first + column
        ? shortened(visible(model.alphabet[model.tape.symbols[first + column - 1]]), length)
        : "▸",
    cells: (put) =>
      window.forEach((value, index) => put(index % units, Math.floor(index / units), Math.min(value, 1))),
    column: playback.step - first,
    describe: (unit, column) =>
      html`<b>${name(unit, 24)}</b> is ${level(window[column * units + unit])} at step ${first + column}`,
    onPoint: () => {},
    onPick: (column) => playback.seek(first + column),
  };
  const onAt = (/** @type {number} */ column) =>
    [...Array(units).keys()].filter((unit) => isOn(window[column * units + unit]));
  const asTable = () =>
    table("Units over time", ["Step", "Symbol", "Units that are on"], spec.columns, (column) => [
      first + column,
      spec.columnName(column, Infinity),
      onAt(column)
        .map((unit) => name(unit, 48))
        .join(", "),
    ]);
  return figure(session, {
    id: "trace",
    title: "Units over time",
    subtitle: spec.columns <= playback.last ? `steps ${first}–${first + spec.columns - 1}` : "",
    tools: html`<span class="scale" aria-hidden="true">0<i></i>1</span>`,
    isStale: model.isStale,
    modes: { "Heat map": () => grid(spec), Table: asTable },
    picture: () => ({ grid: spec }),
    caption:
      "A row for each unit, named state·symbol, and a column for each symbol that is read. " +
      "Values are scaled to run from 0 to 1.",
  });
}
