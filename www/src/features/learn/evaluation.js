// How the trained network does on its examples, and beyond them.
/** @import { FullSession } from "../../session.js" */
/** @import { Comparison, Evaluation } from "../../../../pkg/neuromata.js" */
/** @import { Size } from "../../ui/sized.js" */
import { html, nothing, svg } from "lit";
import { Chart } from "../../../../pkg/neuromata.js";
import { drawing } from "../../ui/drawing.js";
import { figure } from "../../ui/figure.js";
import { plotFigure } from "../../ui/plot.js";
import { table } from "../../ui/table.js";
import { shortened, textWidth } from "../../ui/words.js";

const [LEFT, RIGHT] = [62, 10];

/** @typedef {{ name: string, rows: Comparison[] }} WordSet */

/**
 * @param {FullSession} session
 * @param {Evaluation} evaluation
 */
export const evaluationFigures = (session, evaluation) =>
  html`<div class="row plots tall">${outputsFigure(session, evaluation)} ${accuracyFigure(session, evaluation)}</div>`;

/**
 * Won and Park's Figs. 3 and 4: what was observed beside what the network produces.
 * @param {FullSession} session
 * @param {Evaluation} evaluation
 */
function outputsFigure(session, { training, unseen }) {
  const { model, document, jobs } = session;
  const withoutTarget = document.learning.holdOut ? "Held-out words" : "Longer words, against the machine";
  const sets = [
    { name: "Some of the examples", rows: training },
    { name: jobs.training.data?.target ? "Unseen, longer words" : withoutTarget, rows: unseen },
  ];
  const all = sets.flatMap(({ name, rows }) => rows.map((row) => ({ ...row, name })));
  const draw = (/** @type {Size} */ size) => sets.map((set, index) => strip(set, index, size));
  const describe = (
    /** @type {{ x: number, y: number }} */ { x, y },
    /** @type {Size} */ { width, height },
  ) => {
    const { rows } = sets[Number(y > height / 2)];
    const row = rows[Math.floor(((x - LEFT) / (width - LEFT - RIGHT)) * rows.length)];
    return (
      row && `${shortened(row.input, 24) || model.emptySign}: label ${row.observed}, network ${row.produced}`
    );
  };
  const rowAt = (/** @type {number} */ index) => {
    const { input, name, observed, produced } = all[index];
    return [shortened(input, 50) || model.emptySign, name, observed, produced];
  };
  return figure(session, {
    id: "outputs",
    title: "Right and wrong outputs",
    modes: {
      Figure: () => drawing({ label: "Labels and outputs. Its menu lists them in a table.", draw, describe }),
      Table: () => table("Outputs", ["Input", "Set", "Label", "Network"], all.length, rowAt),
    },
    picture() {
      const widest = Math.max(
        30,
        ...all
          .flatMap(({ observed, produced }) => [observed, produced])
          .map((output) => 8 + textWidth(output, 12)),
      );
      return {
        content: draw({
          width: LEFT + RIGHT + widest * Math.max(training.length, unseen.length),
          height: 260,
        }),
      };
    },
    caption:
      "Each column is one word; point at it to see which. ✗ marks a wrong output. For an automaton, 1 is accept and 0 is reject.",
  });
}

/**
 * @param {WordSet} set
 * @param {number} index
 * @param {Size} size
 */
function strip({ name, rows }, index, { width, height }) {
  const right = rows.filter(({ observed, produced }) => observed === produced).length;
  const cell = (width - LEFT - RIGHT) / rows.length;
  const tall = Math.min(34, (height / 2 - 40) / 2);
  const letters = Math.max(2, Math.floor(cell / textWidth("m", 12)));
  const box = (/** @type {string} */ output, /** @type {number} */ y, /** @type {boolean} */ isWrong) =>
    svg`<rect class="output-cell ${isWrong ? "misjudged" : ""}" x="1" y=${y} width=${Math.max(1, cell - 2)} height=${Math.max(1, tall - 2)} rx="3" />
      <text class="mono middle ${isWrong ? "inverse" : ""}" font-size="12" x=${cell / 2} y=${y + tall / 2 - 1}>${shortened(output, letters)}</text>`;
  const column = (/** @type {Comparison} */ { observed, produced }, /** @type {number} */ at) =>
    svg`<g transform="translate(${at * cell} 24)">
      ${box(observed, 0, false)} ${box(produced, tall, observed !== produced)}
      ${observed === produced ? nothing : svg`<text class="middle" x=${cell / 2} y=${2 * tall + 7}>✗</text>`}
    </g>`;
  return svg`<g transform="translate(${LEFT} ${(index * height) / 2})">
    <text x=${10 - LEFT} y="12">${name}: ${right} of ${rows.length} right</text>
    <text class="heading end" x="-4" y=${23 + tall / 2}>label</text>
    <text class="heading end" x="-4" y=${23 + 1.5 * tall}>network</text>
    ${rows.map(column)}
  </g>`;
}

/**
 * @param {FullSession} session
 * @param {Evaluation} evaluation
 */
function accuracyFigure(session, evaluation) {
  const { lengths, withPenalty = [], withoutPenalty = [] } = evaluation;
  const reference = session.jobs.training.data?.target ? "the target" : "its machine";
  const share = Math.round(100 * (withPenalty.at(-1) ?? withoutPenalty.at(-1) ?? 0));
  const caption = `How often the network agrees with ${reference} on random words. At ${lengths.at(-1)?.toLocaleString("en")} symbols, the trained network does on ${share}%.`;
  const make = () =>
    Chart.accuracy(
      Float64Array.from(lengths),
      Float64Array.from(withPenalty),
      Float64Array.from(withoutPenalty),
    );
  return plotFigure(
    session,
    { id: "accuracy", title: "On longer words", caption },
    { keys: [evaluation], make },
  );
}
