// How the trained network does on its examples, and beyond them.
/** @import { FullSession } from "../../session.js" */
/** @import { Comparison, Evaluation } from "#core" */
/** @import { Size } from "../../ui/sized.js" */
/** @import { Result } from "./training.js" */
import { html } from "lit";
import { Chart } from "#core";
import { drawing } from "../../ui/drawing.js";
import { figure } from "../../ui/figure.js";
import { plotFigure } from "../../ui/plot.js";
import { table } from "../../ui/table.js";
import { counted, shortened } from "../../ui/phrases.js";
import { nameOfStage } from "./methods.js";
import { columnAt, drawOutputs, widthFor } from "./outputs.js";
import { labelName } from "./report.js";

/**
 * @param {FullSession} session
 * @param {Result} result
 * @param {Evaluation} evaluation
 */
export function evaluationFigures(session, result, evaluation) {
  const { training, unseen, areTraces } = evaluation;
  const withoutTarget = result.heldOut ? "Held-out words" : "Longer words, labelled by the machine";
  const unseenTitle = session.jobs.training.data?.target ? "Unseen, longer words" : withoutTarget;
  const examples = {
    id: "outputs",
    title: "Some of the examples",
    number: 3,
    rows: training,
    isTrace: areTraces[0],
  };
  const beyond = { id: "unseen", title: unseenTitle, number: 4, rows: unseen, isTrace: areTraces[1] };
  return html`<div class="row plots tall">
    ${outputsFigure(session, result, examples)}
    ${outputsFigure(session, result, beyond)}
    ${accuracyFigure(session, evaluation)}
  </div>`;
}

/**
 * What was observed beside what the network produces.
 * @param {FullSession} session
 * @param {Result} result
 * @param {{ id: string, title: string, number: number, rows: Comparison[], isTrace: boolean }} set
 */
function outputsFigure(session, result, { id, title, number, rows, isTrace }) {
  const { networks } = result;
  const outputs = session.jobs.training.data?.outputs ?? [];
  const named = (/** @type {string} */ output) => labelName(result, output);
  const { stage } = networks.findLast((network) => network.stage !== "rounded") ?? networks[0];
  const strip = { rows, outputs, named, isTrace };
  const draw = (/** @type {Size} */ size) => drawOutputs(strip, size);
  const inputOf = (/** @type {Comparison} */ { input }) => shortened(input, 40) || session.model.emptySign;
  const describe = (/** @type {{ x: number }} */ { x }, /** @type {Size} */ size) => {
    const row = rows[columnAt(x, rows.length, size)];
    return row && `${inputOf(row)}: label ${named(row.observed)}, network ${named(row.produced)}`;
  };
  const rowAt = (/** @type {number} */ at) => [
    inputOf(rows[at]),
    named(rows[at].observed),
    named(rows[at].produced),
  ];
  const right = rows.filter(({ observed, produced }) => observed === produced).length;
  const shown = isTrace
    ? `${counted(rows.length, "step")} of one trace`
    : `${counted(rows.length, "word")}, picked to include every label`;
  const others = right < rows.length ? "; ✗ marks the others" : "";
  return figure(session, {
    id,
    title,
    modes: {
      Figure: () => drawing({ label: "Labels and outputs. Its menu lists them in a table.", draw, describe }),
      Table: () => table(title, ["Input", "Label", "Network"], rows.length, rowAt),
    },
    picture: () => ({ content: draw({ width: widthFor(strip), height: 220 }) }),
    caption:
      `${shown}, drawn as in Fig. ${number} of Won and Park’s paper. ` +
      `The network ${nameOfStage(stage, networks)} gets ${right} of them right${others}.`,
  });
}

/**
 * @param {FullSession} session
 * @param {Evaluation} evaluation
 */
function accuracyFigure(session, evaluation) {
  const { lengths, curves } = evaluation;
  const reference = session.jobs.training.data?.target ? "the target" : "its machine";
  const shares = curves.map(
    ({ stage, accuracy }) => `${Math.round(100 * (accuracy.at(-1) ?? 0))}% ${nameOfStage(stage, curves)}`,
  );
  const caption =
    `How often the network agrees with ${reference} on random words. ` +
    `At ${counted(lengths.at(-1) ?? 0, "symbol")}: ${shares.join(", ")}.`;
  return plotFigure(
    session,
    { id: "accuracy", title: "On longer words", caption },
    { keys: [evaluation], make: () => Chart.accuracy(Uint32Array.from(lengths), curves) },
  );
}
