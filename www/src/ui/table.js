import { html, nothing } from "lit";
import { button } from "./controls.js";
import { Part, define } from "./part.js";

const ROWS_PER_PAGE = 100;

/**
 * @typedef {object} TableSpec
 * @property {string} caption
 * @property {unknown[]} columns
 * @property {number} count
 * @property {(index: number) => unknown[]} row Its first cell heads the row.
 */

/** A table of any length, a page at a time. */
class PagedTable extends Part {
  /** @override */
  static properties = { spec: {}, page: {} };

  constructor() {
    super();
    this.spec = /** @type {TableSpec} */ ({});
    this.page = 0;
  }

  /** @override */
  render() {
    const { caption, columns, count, row } = this.spec;
    const pages = Math.ceil(count / ROWS_PER_PAGE);
    const page = this.page < pages ? this.page : 0;
    const first = page * ROWS_PER_PAGE;
    const rows = Array.from({ length: Math.min(count - first, ROWS_PER_PAGE) }, (_, index) =>
      row(first + index),
    );
    return html`<div class="table" tabindex="0" role="group" aria-label=${caption}>
        <table>
          <caption>${caption}</caption>
          <thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
          <tbody>${rows.map(tableRow)}</tbody>
        </table>
      </div>
      ${pages > 1 ? this.#pager(page, pages) : nothing}`;
  }

  /**
   * @param {number} page
   * @param {number} pages
   */
  #pager(page, pages) {
    return html`<p class="pager">
      ${button("Previous rows", () => (this.page = page - 1), { disabled: page === 0 })}
      Page ${page + 1} of ${pages.toLocaleString("en")}
      ${button("Next rows", () => (this.page = page + 1), { disabled: page === pages - 1 })}
    </p>`;
  }
}

define("neuromata-table", PagedTable);

/** @param {unknown[]} cells */
const tableRow = ([head, ...cells]) =>
  html`<tr><th scope="row">${head}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;

/**
 * @param {TableSpec["caption"]} caption
 * @param {TableSpec["columns"]} columns
 * @param {TableSpec["count"]} count
 * @param {TableSpec["row"]} row
 */
export const table = (caption, columns, count, row) =>
  html`<neuromata-table .spec=${{ caption, columns, count, row }}></neuromata-table>`;
