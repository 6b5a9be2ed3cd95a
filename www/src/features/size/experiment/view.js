// How often is an NFA smaller than the minimal DFA?
/** @import { ChartPoint, Trial } from "#core" */
/** @import { FullSession } from "../../../session.js" */
import { html, nothing } from "lit";
import { Chart, tallyTrials, trialsCsv } from "#core";
import { button } from "../../../ui/controls.js";
import { figure } from "../../../ui/figure.js";
import { panelsOf } from "../../../ui/panels.js";
import { plotFigure } from "../../../ui/plot.js";
import { table } from "../../../ui/table.js";
import { term as basicTerm } from "../../../ui/terms.js";
import { counted } from "../../../ui/phrases.js";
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
    <span>Compare it with the minimal ${basicTerm(session, "DFA")} on random languages.
      The answer depends on where they come from, so try all three sources.</span>`;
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
  const state = isRunning ? `so far, of ${count.toLocaleString("en")}` : "before it stopped";
  const atLeast = undecidedButSmaller < undecided ? "at least " : "";
  const means =
    `Where it is decided, the minimal DFA has ${meanDfaStates?.toFixed(1)} states on average, ` +
    `and the smallest NFA ${meanNfaStates?.toFixed(1)}.`;
  const open =
    `Undecided means that the exact smallest size was not proved; in ${undecidedButSmaller} of those, ` +
    "an NFA smaller than the DFA was found all the same.";
  const answer = html`<p>
      <strong>An NFA is smaller in ${atLeast}${smaller + undecidedButSmaller}
        of ${counted(trials.length, noun)}</strong>
      with ${counted(size, unit)}${trials.length < count ? ` (${state})` : ""}.
      <span class="smaller">Smaller: ${smaller}</span> <span class="same">Same size: ${same}</span>
      <span class="undecided">Undecided: ${undecided}</span>
    </p>
    <p class="hint">${meanDfaStates === undefined ? nothing : means} ${undecided ? open : nothing}</p>`;
  const problem =
    `The DFA of trial ${trials.length + 1} is too large to build, ` +
    `so choose a smaller size or fewer symbols. ${task.error?.message}`;
  const failure = task.error?.kind === "limit" ? problem : task.error?.message;
  return html`<div class="panel tally" data-panel="tally" role="status" aria-busy=${isRunning}>
    ${trials.length ? answer : html`<p>${isRunning ? "Measuring…" : "No trial was finished."}</p>`}
    ${task.error ? html`<p class="problem">${failure}</p>` : nothing}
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
  const { trials, picked } = experiment;
  const caption = html`Below the dashed line the NFA is smaller.
    A larger mark stands for more trials; press one to list them.
    A ${term(session, "dead state")} is not counted.`;
  const describe = (/** @type {ChartPoint} */ point) =>
    `DFA ${point.x}, NFA ${point.y}: ${counted(trialsAt(trials, point).length, "trial")}`;
  return plotFigure(
    session,
    { id: "sizes", title: "Smallest NFA against minimal DFA", caption },
    {
      keys: [trials, picked],
      make: () => Chart.sizes(trials, picked?.x, picked?.y),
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
    const number = trials.indexOf(trial) + 1;
    const open = () => {
      session.goTo({ source: source.trimEnd(), variant: "smallest", view: "encode" });
      const text =
        `This is trial ${number}. Its DFA has ${counted(dfaStates, "state")}; ` +
        "Encode counts one more if there is a dead state.";
      session.ui.show({ message: { text } });
    };
    const least = outcome === "undecided" ? `${lowerBound} to ${nfaStates}` : nfaStates;
    return [number, dfaStates, least, button("Open in Encode", open, { kind: "link" })];
  };
  const caption = picked ? `The ${counted(listed.length, "trial")} at the chosen mark` : "All trials";
  const columns = ["Trial", "DFA states", "Smallest NFA", html`<span class="unseen">Action</span>`];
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
