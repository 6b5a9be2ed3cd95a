// How often is an NFA smaller than the minimal DFA?
/** @import { ChartPoint, Trial } from "../../../../../pkg/neuromata.js" */
/** @import { FullSession } from "../../../session.js" */
import { html, nothing } from "lit";
import { Chart, tallyTrials, trialsCsv } from "../../../../../pkg/neuromata.js";
import { button } from "../../../ui/controls.js";
import { figure } from "../../../ui/figure.js";
import { panelsOf } from "../../../ui/panels.js";
import { plotFigure } from "../../../ui/plot.js";
import { table } from "../../../ui/table.js";
import { term as basicTerm } from "../../../ui/terms.js";
import { counted } from "../../../ui/words.js";
import { save } from "../../files/saving.js";
import { sizeLead } from "../tabs.js";
import { term } from "../terms.js";
import { setupPanel } from "./setup.js";

const DRAWN = {
  nfa: ["random NFA", "state"],
  dfa: ["random DFA", "state"],
  expression: ["random expression", "letter"],
};

/** @param {FullSession} session */
export function experimentView(session) {
  const part = panelsOf(session);
  const lead = html`<b>Does an ${term(session, "NFA")} often save units?</b>
    <span>Draw random languages, and compare each one’s least NFA with its minimal ${basicTerm(session, "DFA")}.</span>`;
  return html`
    ${part("header", () => sizeLead(session, lead))}
    ${part("setup", () => setupPanel(session))}
    ${part("tally", () => tallyPanel(session))}
    <div class="row stage experiment">
      ${part("sizes", () => sizesFigure(session))} ${part("trials", () => trialsFigure(session))}
    </div>
  `;
}

/** @param {FullSession} session */
function tallyPanel({ document, jobs }) {
  const { trials, task } = jobs.experiment;
  const { kind, size, count } = document.experiment;
  const { smaller, same, undecided, undecidedButSmaller, meanDfaStates, meanNfaStates } = tallyTrials(trials);
  const [noun, unit] = DRAWN[kind];
  const isRunning = task.status === "running";
  const state = isRunning
    ? ` so far, of ${count.toLocaleString("en")}`
    : trials.length < count
      ? ", then stopped"
      : "";
  const means = `Where it is decided, the minimal DFA has ${meanDfaStates?.toFixed(1)} states on average, and the least NFA ${meanNfaStates?.toFixed(1)}.`;
  const open = `In an undecided trial the search ran out of steps before it proved the least size. In ${undecidedButSmaller} of them it had found an NFA smaller than the DFA.`;
  return html`<div class="panel tally" data-panel="tally" role="status" aria-busy=${isRunning}>
    <p>
      Of ${counted(trials.length, noun)} with ${counted(size, unit)}${state}:
      <b class="smaller">an NFA is smaller in ${smaller}</b>, <b class="same">no NFA is smaller in ${same}</b>, and
      <b class="undecided">it is undecided in ${undecided}</b>.
    </p>
    <p class="hint">${meanDfaStates === undefined ? nothing : means} ${undecided ? open : nothing}</p>
    ${task.error ? html`<p class="problem">A trial was too large. ${task.error.message}</p>` : nothing}
  </div>`;
}

/**
 * @param {Trial[]} trials
 * @param {{ x: number, y: number }} point
 */
const trialsAt = (trials, { x, y }) =>
  trials.filter(({ dfaStates, nfaStates }) => dfaStates === x && nfaStates === y);

/** @param {FullSession} session */
function sizesFigure(session) {
  const { experiment } = session.jobs;
  const { trials } = experiment;
  const caption = html`Below the dashed line the NFA is smaller. A larger mark stands for more trials; press one to list them.
    A ${term(session, "dead state")} is not counted.`;
  const describe = (/** @type {ChartPoint} */ point) =>
    `DFA ${point.x}, NFA ${point.y}: ${counted(trialsAt(trials, point).length, "trial")}`;
  return plotFigure(
    session,
    { id: "sizes", title: "Least NFA against minimal DFA", caption },
    {
      keys: [trials],
      make: () => Chart.sizes(trials),
      describe,
      onPick: ({ x, y }) => experiment.pick({ x, y }),
    },
  );
}

/** @param {FullSession} session */
function trialsFigure(session) {
  const { jobs } = session;
  const { trials, picked } = jobs.experiment;
  const listed = picked ? trialsAt(trials, picked) : trials;
  const row = (/** @type {number} */ index) => {
    const trial = listed[index];
    const { source, dfaStates, nfaStates, lowerBound, outcome } = trial;
    const open = () => session.goTo({ source: source.trimEnd(), variant: "smallest", view: "encode" });
    const least = outcome === "undecided" ? `${lowerBound} to ${nfaStates}` : nfaStates;
    return [trials.indexOf(trial) + 1, dfaStates, least, button("Open in Encode", open, { kind: "link" })];
  };
  const caption = picked ? `The ${counted(listed.length, "trial")} at the chosen mark` : "All trials";
  const columns = ["Trial", "DFA states", "Least NFA", html`<span class="unseen">Action</span>`];
  const saveCsv = () => session.act(() => save("sizes.csv", trialsCsv(trials)));
  return figure(session, {
    id: "trials",
    title: "Trials",
    tools: [
      picked ? button("List all", () => jobs.experiment.pick(undefined)) : nothing,
      button("Save CSV", saveCsv, { disabled: !trials.length }),
    ],
    modes: { Table: () => table(caption, columns, listed.length, row) },
  });
}
