// Figures 1 and 2 of Carrasco, Oncina and Forcada.
/** @import { ChartPoint } from "#small-core" */
/** @import { Session } from "../../session.js" */
/** @import { Network } from "../../engine/engine.js" */
import { html } from "lit";
import { toggle } from "../../ui/controls.js";
import { emptyFigure } from "../../ui/figure.js";
import { plotFigure } from "../../ui/plot.js";
import { term } from "../../ui/terms.js";
import { atMost, gainText, significant } from "../../ui/phrases.js";

const TITLES = { eta: "Figure 1: least gain η(χ)", epsilon: "Figure 2: largest leak ε(χ)" };

/** @param {ChartPoint} point */
const isBound = ({ series, x }) => x > 1 && !/log χ|1\/χ|H =/.test(series);

/** @param {Session} session */
export function boundsPlots(session) {
  const { model, document, store, engine } = session;
  const { network, isStale } = model;
  if (!network)
    return [emptyFigure(session, "eta", TITLES.eta), emptyFigure(session, "epsilon", TITLES.epsilon)];
  const { Chart } = engine.core;
  const { logarithmic, allSigmoids, sigmoid } = document;
  const keys = [network.chi, network.gain, sigmoid, logarithmic, allSigmoids];
  const options = [
    toggle("Logarithmic scale", logarithmic, (logarithmic) => store.edit({ logarithmic })),
    toggle("All four sigmoids", allSigmoids, (allSigmoids) => store.edit({ allSigmoids })),
  ];
  /** @type {(id: keyof typeof TITLES, caption: unknown, remark: (point: ChartPoint) => string) => unknown} */
  const plot = (id, caption, remark) =>
    plotFigure(
      session,
      { id, title: TITLES[id], caption, options, isStale },
      {
        keys,
        make: () => Chart[id](network, logarithmic, allSigmoids),
        remark: (point) => (isBound(point) ? remark(point) : ""),
      },
    );
  return [
    plot("eta", etaCaption(session, network), ({ x, y }) => `η / ln χ = ${significant(y / Math.log(x))}`),
    plot("epsilon", epsilonCaption(session, network), ({ x, y }) => `ε · χ = ${significant(y * x)}`),
  ];
}

/**
 * @param {Session} session
 * @param {Network} network
 */
function etaCaption(session, { chi, eta, gain }) {
  let relation = "right on it, with no room for rounding";
  if (gain > eta) relation = "above it";
  if (gain < eta) relation = "below it";
  return html`The more inputs a unit has, the larger its weights must be.
    For ${term(session, "χ", "fan-in χ")}&nbsp;=&nbsp;${chi},
    any gain above ${term(session, "η")}&nbsp;=&nbsp;${eta.toFixed(3)} is enough;
    H&nbsp;=&nbsp;${gainText(gain)} is ${relation}.`;
}

/**
 * @param {Session} session
 * @param {Network} network
 */
function epsilonCaption(session, { eps0, gain }) {
  const curve = html`An off unit leaks a little above 0.
    The more inputs add up, the less each may leak: ${term(session, "ε")}.`;
  if (eps0 === undefined)
    return html`${curve} H&nbsp;=&nbsp;${gainText(gain)} is below η, where no bound holds for all automata.`;
  return html`${curve} At H&nbsp;=&nbsp;${gainText(gain)} off stays off, under ${atMost(eps0)}.`;
}
