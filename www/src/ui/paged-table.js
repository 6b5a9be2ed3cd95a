// The element behind `table`. The first view has no table, so it comes with the other features.
/** @import { TableSpec } from "./table.js" */
import { html, nothing } from "lit";
import { button } from "./controls.js";
import { Part, define } from "./part.js";

const ROWS_PER_PAGE = 100;

/** A table of any length, a page at a time. */
class PagedTable extends Part {
  /** @override */
  static properties = { spec: {}, page: {} };

  constructor() {
    super();
    this.spec = /** @type {TableSpec} */ ({});
    this.page = 0;
  }

  /** @type {number | undefined} */
  #followed;

  /** @override */
  willUpdate() {
    const { current } = this.spec;
    if (current !== undefined && current !== this.#followed) this.page = Math.floor(current / ROWS_PER_PAGE);
  }

  /** @override */
  updated() {
    const [box, row] = [this.querySelector(".table"), this.querySelector("tr[aria-current]")];
    // scrollIntoView would move the page as well.
    if (box && row instanceof HTMLElement && this.spec.current !== this.#followed)
      box.scrollTop = row.offsetTop - box.clientHeight / 2;
    this.#followed = this.spec.current;
  }

  /** @override */
  render() {
    const { caption, columns, count, row, current } = this.spec;
    const pages = Math.ceil(count / ROWS_PER_PAGE);
    const page = this.page < pages ? this.page : 0;
    const first = page * ROWS_PER_PAGE;
    const rows = Array.from({ length: Math.min(count - first, ROWS_PER_PAGE) }, (_, index) =>
      tableRow(row(first + index), first + index === current),
    );
    return html`<div class="table" tabindex="0" role="group" aria-label=${caption}>
        <table>
          <caption>${caption}</caption>
          <thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
          <tbody>${rows}</tbody>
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

/**
 * @param {unknown[]} cells
 * @param {boolean} isCurrent
 */
function tableRow([head, ...cells], isCurrent) {
  const data = cells.map((cell) => html`<td>${cell}</td>`);
  return html`<tr aria-current=${isCurrent || nothing}><th scope="row">${head}</th>${data}</tr>`;
}
