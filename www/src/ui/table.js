import { html } from "lit";

/**
 * @typedef {object} TableSpec
 * @property {string} caption
 * @property {unknown[]} columns
 * @property {number} count
 * @property {(index: number) => unknown[]} row Its first cell heads the row.
 * @property {number} [current] A row that is marked, and brought into view whenever it changes.
 */

/**
 * @param {TableSpec["caption"]} caption
 * @param {TableSpec["columns"]} columns
 * @param {TableSpec["count"]} count
 * @param {TableSpec["row"]} row
 * @param {TableSpec["current"]} [current]
 */
export const table = (caption, columns, count, row, current = undefined) =>
  html`<neuromata-table .spec=${{ caption, columns, count, row, current }}></neuromata-table>`;
