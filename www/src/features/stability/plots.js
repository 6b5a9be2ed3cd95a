// Why a gain is enough, or not.
/** @import { FullSession } from "../../session.js" */
/** @import { Network } from "#core" */
import { html, nothing } from "lit";
import { Chart } from "#core";
import { plotFigure } from "../../ui/plot.js";
import { term } from "../../ui/terms.js";
import { atLeast, atMost, counted, gainText } from "../../ui/phrases.js";

/** @param {FullSession} session */
export function stabilityPlots(session) {
  const { network, isStale } = session.model;
  if (!network) return nothing;
  const { result, early } = session.jobs.analyses.gainMap;
  const map = result ?? early;
  const keys = [network.chi, network.gain, network.sigmoid, map];
  /** @type {(id: string, title: string, caption: unknown, make: () => Chart) => unknown} */
  const plot = (id, title, caption, make) =>
    plotFigure(session, { id, title, caption, isStale }, { keys, make });
  const column = (/** @type {"gain" | "length"} */ name) =>
    Float64Array.from(map?.refuted ?? [], (sample) => sample[name]);
  return [
    plot("low-map", "Does off stay off?", lowCaption(network), () => Chart.lowCobweb(network)),
    plot("high-map", "Does on stay on?", highCaption(network), () => Chart.highCobweb(network)),
    plot("fixed-points", "Where units settle", settlingCaption(session), () => Chart.fixedPoints(network)),
    plot("failures", "How soon it fails", failureCaption(session), () =>
      Chart.failureLengths(network, map?.smallest ?? NaN, column("gain"), column("length")),
    ),
  ];
}

/** @param {Network} network */
function lowCaption({ eps0, chi }) {
  const story = chi
    ? `The steps follow an off unit that is fed by ${counted(chi, "unit")} like it.`
    : "No unit here has an input, so the steps follow one that would have a single one.";
  if (eps0 !== undefined)
    return html`<b>Yes: leaks settle at ${atMost(eps0)} or less.</b>
      ${story} They stop where the curve meets the diagonal.`;
  return html`<b>In the worst case, no.</b>
    ${story} Near 0 the curve stays above the diagonal, so the leak grows.`;
}

/** @param {Network} network */
function highCaption({ eps1 }) {
  const answer =
    eps1 === undefined ? "No: it fades towards ½." : `Yes: it settles at ${atLeast(eps1)} or more.`;
  return html`<b>${answer}</b> The steps follow a unit that is barely on, and fed by one like it.`;
}

/** @param {FullSession} session */
const settlingCaption = (session) =>
  html`<b>From ${term(session, "η")} on, off stays low in any automaton with this χ.</b>
    The curves are where units end up on a long word, at worst. Yours may do with less gain.`;

/** @param {FullSession} session */
function failureCaption({ jobs }) {
  const { result, status } = jobs.analyses.gainMap;
  const last = result?.refuted.at(-1);
  if (status === "running") return "Searching for counterexamples…";
  if (!result) return "The search did not finish.";
  if (!last) return "No gain gave a counterexample.";
  return html`<b>The higher the gain, the fewer words fail.</b> Each dot is a misjudged word; the one at
    H = ${gainText(last.gain)} has ${counted(last.length, "symbol")}.`;
}
