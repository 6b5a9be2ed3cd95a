/** @import { Session } from "../state/session.js" */
/** @import { Chart, ChartPoint } from "../../../pkg/neuromata.js" */
import { html, nothing } from "lit";
import "../figures/plot.js";
import { using } from "../state/derived.js";
import { panel, table, toggle } from "./controls.js";
import { significant } from "./words.js";

/**
 * A plot with its table.
 * @param {Session} session
 * @param {{ id: string, title: string, tools?: unknown, remark?: (point: ChartPoint) => string }} head
 * @param {unknown[]} keys It is made again when one of these changes.
 * @param {() => Chart} make
 */
export function plotPanel(session, head, keys, make) {
  return panel(session, head, {
    Plot: () =>
      html`<neuromata-plot data-figure=${head.id} .label=${head.title} .keys=${[session.engine, ...keys]} .make=${make} .remark=${head.remark} .dark=${session.host.dark}></neuromata-plot>`,
    Table: () => {
      const { x, y, series } = using(make(), (chart) => chart.data);
      const thinned = (/** @type {[number, number][]} */ points) =>
        points.filter((_, index) => index % Math.ceil(points.length / 31) === 0);
      const rows = series.flatMap(([name, points]) =>
        thinned(points).map((point) => [name, ...point.map(significant)]),
      );
      return table(head.title, ["Series", x, y], rows.length, (index) => rows[index]);
    },
  });
}

/**
 * The paper's Figures 1 and 2.
 * @param {Session} session
 */
export function boundsPanels(session) {
  const { network } = session.model;
  if (!network) return nothing;
  const { Chart } = session.engine.core;
  const { logarithmic, allSigmoids, sigmoid } = session.document;
  const keys = [network.chi, sigmoid, logarithmic, allSigmoids];
  const tools = html`${toggle("Log", logarithmic, (logarithmic) => session.set({ logarithmic }))} ${toggle("4 sigmoids", allSigmoids, (allSigmoids) => session.set({ allSigmoids }))}`;
  /** @type {(point: ChartPoint) => boolean} */
  const isBound = ({ series, x }) => x > 1 && !series.includes("log χ") && series !== "1/χ";
  return [
    plotPanel(
      session,
      {
        id: "eta",
        title: "Least gain η(χ)",
        tools,
        remark: (point) => (isBound(point) ? `η / ln χ = ${significant(point.y / Math.log(point.x))}` : ""),
      },
      keys,
      () => Chart.eta(network, logarithmic, allSigmoids),
    ),
    plotPanel(
      session,
      {
        id: "epsilon",
        title: "Low band ε(χ)",
        tools,
        remark: (point) => (isBound(point) ? `ε · χ = ${significant(point.y * point.x)}` : ""),
      },
      keys,
      () => Chart.epsilon(network, logarithmic, allSigmoids),
    ),
  ];
}
