/** @import { Session } from "../state/session.js" */
import { LitElement, html, nothing } from "lit";
import { define } from "../figures/sized.js";
import { writeFragment } from "../state/link.js";
import { select, toggle } from "../views/controls.js";
import { save } from "./saving.js";

const PANELS = {
  encode: ["header", "source", "automaton", "network", "tape", "gain", "trace", "plots", "tests"],
  stability: ["header", "source", "proof", "automaton", "network", "tape", "gain", "why", "trace", "plots"],
  learn: ["header", "training", "machines", "evaluation"],
};
const USUAL_PANELS = ["automaton", "network", "tape", "gain", "proof", "training", "machines"];
/** Mail programs and some course platforms cut addresses about here. */
const SAFE_LINK_LENGTH = 8000;

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/**
 * The one-file page, opening on this document.
 * @param {Session} session
 */
async function standalonePage({ host, document }) {
  const page = new DOMParser().parseFromString((await host.assets.standalone?.()) ?? "", "text/html");
  // An escaped "<" can neither end the script element nor open a comment in it.
  const textContent = JSON.stringify(document).replaceAll("<", "\\u003c");
  page
    .querySelector("neuromata-lab")
    ?.replaceChildren(Object.assign(page.createElement("script"), { type: "application/json", textContent }));
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}

/** The link, the files and the embed snippets for the current document. */
class Sharing extends LitElement {
  /** @override */
  static properties = { fragment: {}, panels: {}, theme: {}, readonly: {}, copied: {} };

  constructor() {
    super();
    this.session = /** @type {Session} */ ({});
    this.fragment = "";
    this.panels = USUAL_PANELS;
    this.theme = "";
    this.readonly = false;
    this.copied = "";
  }

  /** @override */
  createRenderRoot() {
    return this;
  }

  /** @override */
  async firstUpdated() {
    this.fragment = await writeFragment(this.session.document);
  }

  /**
   * @param {string} label
   * @param {string} text
   */
  #snippet(label, text) {
    const copy = async (/** @type {Event} */ event) => {
      /** @type {Element} */ (event.target).parentElement?.querySelector("textarea")?.select();
      // A frame may be denied the clipboard; the text is then at least selected.
      this.copied = await Promise.resolve()
        .then(() => navigator.clipboard.writeText(text))
        .then(
          () => `${label} copied.`,
          () => `${label} selected; copy it with the keyboard.`,
        );
    };
    return html`<div class="snippet">
      <span>${label}</span><textarea readonly rows=${text.split("\n").length} aria-label=${label} .value=${text}></textarea><button aria-label="Copy ${label}" @click=${copy}>Copy</button>
    </div>`;
  }

  /** @override */
  render() {
    const { session, fragment } = this;
    if (!fragment) return nothing;
    const { site, standalone } = session.host.assets;
    const page =
      site?.href ??
      (session.host.hasAttribute("page") && /^(https?|file):/.test(location.href)
        ? location.href.split(/[?#]/)[0]
        : "");
    const link = `${site ? new URL("index.html", site) : page}#${fragment}`;
    return html`${page ? this.#snippet("Link", link) : nothing}
      ${page && link.length > SAFE_LINK_LENGTH ? html`<p class="note">This link has ${link.length.toLocaleString("en")} characters, and some programs would cut it. A file is safer.</p>` : nothing}
      <div class="choices">
        <span>File</span>
        <button @click=${() => save("neuromata.json", JSON.stringify(session.document, null, 2))}>Save the document</button>
        ${standalone ? html`<button @click=${() => session.act(async () => save("neuromata.html", await standalonePage(session)))}>Save as a page that works offline</button>` : nothing}
      </div>
      <p class="hint" role="status">${this.copied}</p>
      ${this.#embed(page && link)}`;
  }

  /** @param {string} link */
  #embed(link) {
    const { host, document } = this.session;
    const offered = PANELS[document.view];
    const panels = offered.filter((panel) => this.panels.includes(panel)).join(" ");
    const settings = [
      ["panels", panels],
      ...(this.theme ? [["theme", this.theme]] : []),
      ...(this.readonly ? [["readonly", ""]] : []),
    ];
    const attributes = [...settings, ["link", this.fragment]].map(([name, value]) =>
      name === "readonly" ? name : `${name}="${escaped(value)}"`,
    );
    const script = host.assets.site
      ? `<script type="module" src="${escaped(new URL("neuromata.js", host.assets.site).href)}"></script>\n`
      : "";
    const frame = `<iframe src="${escaped(link.replace("#", `?${new URLSearchParams(settings)}#`))}" title="Neuromata" width="100%" height="640" style="border:0"></iframe>`;
    const choose = (/** @type {string} */ panel, /** @type {boolean} */ shown) =>
      (this.panels = shown ? [...this.panels, panel] : this.panels.filter((other) => other !== panel));
    return html`<h3>Embed</h3>
      <div class="choices" role="group" aria-label="Panels"><span>Panels</span>${offered.map((panel) => toggle(panel, this.panels.includes(panel), (shown) => choose(panel, shown)))}</div>
      <div class="choices">
        <span>Options</span>
        ${select(
          "Theme",
          [
            ["", "The reader’s theme"],
            ["light", "Light"],
            ["dark", "Dark"],
          ],
          this.theme,
          (theme) => (this.theme = theme),
        )}
        ${toggle("Read-only", this.readonly, (readonly) => (this.readonly = readonly))}
      </div>
      ${this.#snippet("Element", `${script}<neuromata-lab ${attributes.join(" ")}></neuromata-lab>`)} ${link ? this.#snippet("Iframe", frame) : nothing}
      <h3>Preview</h3>
      <neuromata-lab link=${this.fragment} panels=${panels} theme=${this.theme || nothing} ?readonly=${this.readonly}
        @neuromata-ready=${keepInside} @neuromata-change=${keepInside} @neuromata-step=${keepInside} @neuromata-learned=${keepInside}></neuromata-lab>`;
  }
}

/**
 * The host page should not take the preview's events for its own lab's.
 * @param {Event} event
 */
const keepInside = (event) => event.stopPropagation();

define("neuromata-sharing", Sharing);
