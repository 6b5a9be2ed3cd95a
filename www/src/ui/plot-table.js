/** @import { Chart } from "../engine/engine.js" */
import { using } from "../engine/derived.js";
import { table } from "./table.js";
import { significant } from "./phrases.js";

const MOST_TABLE_POINTS = 31;

/**
 * @param {string} title
 * @param {() => Chart} make
 */
export function plotTable(title, make) {
  const { x, y, series } = using(make(), (chart) => chart.data);
  const rows = series.flatMap(([name, points]) => {
    const stride = Math.ceil(points.length / MOST_TABLE_POINTS);
    return points
      .filter((_, index) => index % stride === 0)
      .map((point) => [name, ...point.map(significant)]);
  });
  return table(title, ["Series", x, y], rows.length, (index) => rows[index]);
}
