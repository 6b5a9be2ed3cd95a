/** @import { Assets } from "./engine/engine.js" */
/** @import { LabDocument } from "./document/document.js" */
import { LitElement, html, unsafeCSS } from "lit";
import { Address } from "./document/address.js";
import {
  SETTING_ATTRIBUTES,
  SOURCE_ATTRIBUTES,
  describedDocument,
  exampleFields,
  settingFields,
} from "./document/attributes.js";
import { VERSION, readDocument } from "./document/document.js";
import { messageOf } from "./engine/errors.js";
import { Session } from "./session.js";
import { frame } from "./ui/frame.js";
import { listenOnPage } from "./ui/input.js";
import { isShown } from "./ui/panels.js";
import { settleDom } from "./ui/settle.js";
import styles from "./ui/styles/index.css";

const LOOK_ATTRIBUTES = ["panels", "omit", "theme", "readonly"];

/** `<neuromata-lab>`. docs/embedding.md lists its attributes and events. */
class Lab extends LitElement {
  /** @override */
  static styles = unsafeCSS(styles);

  /** @override */
  static get observedAttributes() {
    return [...super.observedAttributes, ...SOURCE_ATTRIBUTES, ...SETTING_ATTRIBUTES, ...LOOK_ATTRIBUTES];
  }

  /** @type {Assets} */
  static assets;

  /** @type {Session | undefined} */
  #session;
  /** @type {Address | undefined} */
  #address;
  /** @type {LabDocument | undefined} The one that the host page set, which outranks the attributes. */
  #assigned;
  /** @type {LabDocument | undefined} The one that the host page last gave, in any way. */
  #original;
  /** @type {Element | null | undefined} */
  #focused;
  #failure = "";
  /** Counts the loads that have begun, so that one can tell that a later one has overtaken it. */
  #loads = 0;
  /** The detail of the last step event, as JSON, so that none is sent twice. */
  #lastStep = "";
  #scheme = matchMedia("(prefers-color-scheme: dark)");
  #refresh = () => this.requestUpdate();

  get assets() {
    return Lab.assets;
  }
  get isPage() {
    return this.hasAttribute("page");
  }
  /** @returns {boolean} */
  get readonly() {
    return this.hasAttribute("readonly");
  }
  /** @param {boolean | string} readonly A framework passes on a bare attribute as "". */
  set readonly(readonly) {
    this.toggleAttribute("readonly", readonly === "" || Boolean(readonly));
  }

  get dark() {
    const theme = this.getAttribute("theme");
    return theme === "dark" || (theme !== "light" && this.#scheme.matches);
  }

  /** @returns {LabDocument | undefined} */
  get document() {
    return this.#session?.snapshot;
  }
  /** @param {Partial<LabDocument>} document */
  set document(document) {
    this.#assigned = this.#original = readDocument({ neuromata: VERSION, ...document });
    this.#session?.open(this.#assigned);
  }

  play() {
    this.#withTape((playback) => playback.play());
  }
  pause() {
    this.#withTape((playback) => playback.pause());
  }
  /** @param {number} step */
  seek(step) {
    this.#withTape((playback) => playback.seek(step));
  }

  /**
   * A document that was set a moment ago may still wait for the core that can read it, or for its automaton.
   * @param {(playback: Session["playback"]) => void} action
   */
  #withTape(action) {
    const session = this.#session;
    if (!session) return;
    const run = () => action(session.wordPlayback);
    const runOnTape = () => (session.stage === "inspect" ? session.jobs?.inspection.whenReady(run) : run());
    if (session.awaitsFullEngine) session.loadFullEngine().then(runOnTape);
    else runOnTape();
  }

  reset() {
    if (this.#original) this.#session?.open(this.#original);
  }

  remember() {
    if (this.#session) this.#address?.remember(this.#session.snapshot);
  }

  branch() {
    if (this.#session) this.#address?.branch(this.#session.snapshot);
  }

  /** @param {string} panel */
  shows(panel) {
    return isShown(panel, this.getAttribute("panels"), this.#session?.document.view, this.#original?.view);
  }

  /**
   * @param {string} name
   * @param {unknown} detail
   */
  emit(name, detail) {
    this.dispatchEvent(new CustomEvent(`neuromata-${name}`, { detail, bubbles: true, composed: true }));
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.#adoptEarlyProperties();
    this.#scheme.addEventListener("change", this.#refresh);
    // An iframe has no attributes of its own to pass on, so the page takes them from its query.
    for (const [name, value] of this.isPage ? new URLSearchParams(location.search) : [])
      if (LOOK_ATTRIBUTES.includes(name)) this.setAttribute(name, value);
    if (this.#session) this.#session.sync();
    else this.#load();
  }

  /** A property that was set before the element was defined would hide its accessor for good. */
  #adoptEarlyProperties() {
    for (const name of ["document", "readonly"].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      try {
        Reflect.set(this, name, value);
      } catch (error) {
        // There is no caller left to throw to, and the element should still start.
        reportError(error);
      }
    }
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#scheme.removeEventListener("change", this.#refresh);
    this.#session?.suspend();
  }

  /**
   * @override
   * @param {string} name
   * @param {string | null} _before
   * @param {string | null} value
   */
  attributeChangedCallback(name, _before, value) {
    const session = this.#session;
    this.requestUpdate();
    if (LOOK_ATTRIBUTES.includes(name)) {
      if (this.isConnected) session?.sync();
      return;
    }
    if (!this.#loads) return;
    this.#assigned = undefined;
    if (!session || SOURCE_ATTRIBUTES.includes(name)) {
      this.#load();
      return;
    }
    try {
      const changed = (/** @type {LabDocument | undefined} */ document) =>
        readDocument({ ...document, ...settingFields(name, value) });
      this.#original = changed(this.#original);
      session.store.set(changed(session.document));
    } catch (error) {
      session.ui.fail(error);
    }
  }

  async #load() {
    const load = ++this.#loads;
    const engine = await this.assets.first().catch((error) => void this.#giveUp(error));
    if (!engine) return;
    if (this.isPage) this.#address ??= new Address(() => this.#followAddress());
    /** @type {unknown} */
    let problem;
    const note = (/** @type {unknown} */ error) => void (problem = error);
    const saved = this.#session ? undefined : await this.#address?.read().catch(note);
    const described = await describedDocument(this, this.assets).catch(note);
    if (load !== this.#loads) return;

    const stock = () => readDocument({ neuromata: VERSION, ...exampleFields(engine.core, "paper") });
    const document = this.#assigned ?? saved ?? described ?? this.document ?? stock();
    this.#original = document;
    const isFirst = !this.#session;
    const session = (this.#session ??= new Session(this, engine, document));
    if (isFirst) session.sync();
    else session.open(document);
    if (session.awaitsFullEngine) await session.loadFullEngine();
    // A damaged link stays in the address, so that a reload says so again.
    if (problem) session.ui.fail(problem);
    else this.#address?.keep(session.snapshot);
    if (!isFirst) return;
    if (this.isPage) listenOnPage(session);
    await this.updateComplete;
    this.emit("ready", session.snapshot);
  }

  /** Opens what a link or the Back button has led to. If that is nothing, the work stays and is saved. */
  async #followAddress() {
    const session = this.#session;
    const document = await this.#address?.read().catch((error) => session?.ui.fail(error));
    if (document) session?.open(document);
    else this.remember();
  }

  /** @param {unknown} error */
  #giveUp(error) {
    const isBlocked =
      !globalThis.WebAssembly || error instanceof WebAssembly.CompileError || error instanceof EvalError;
    const why =
      "It needs WebAssembly with SIMD, which this browser lacks, " +
      "or this site's Content-Security-Policy forbids ('wasm-unsafe-eval' allows it).";
    this.#failure = `Neuromata cannot start. ${isBlocked ? why : messageOf(error)}`;
    this.requestUpdate();
  }

  /** @override */
  willUpdate() {
    this.#focused = this.shadowRoot?.activeElement;
  }

  /** @override */
  render() {
    const session = this.isConnected ? this.#session : undefined;
    const loading = () =>
      html`<p class="loading"
        role=${this.#failure ? "alert" : "status"}>${this.#failure || "Loading Neuromata…"}</p>`;
    return html`<div class="lab ${this.dark ? "dark" : "light"} ${this.isPage ? "page" : "embedded"}"
      lang="en">
      ${session ? frame(session) : loading()}
    </div>
    <div class="place-holder" .style=${`height:${session?.ui.heightBefore ?? 0}px`}></div>`;
  }

  /** @override */
  updated() {
    const session = this.#session;
    if (!session || !this.isConnected || !this.shadowRoot) return;
    settleDom(session, this.shadowRoot, this.#focused);
    const { answers, wordPlayback } = session;
    if (!answers) return;
    const { output, accepted, automatonAccepts } = answers;
    const detail = { step: wordPlayback.step, length: wordPlayback.last, output, accepted, automatonAccepts };
    const key = JSON.stringify(detail);
    if (key !== this.#lastStep) this.emit("step", detail);
    this.#lastStep = key;
  }
}

/** @param {Assets} assets */
export function defineLab(assets) {
  // A course page may well include the script once for each element.
  if (customElements.get("neuromata-lab")) return;
  Lab.assets = assets;
  customElements.define("neuromata-lab", Lab);
}
