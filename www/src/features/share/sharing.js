/** @import { FullSession } from "../../session.js" */
import { html, nothing } from "lit";
import { readInspection } from "../../document/document.js";
import { writeFragment } from "../../document/link.js";
import { button, notes, select, toggle } from "../../ui/controls.js";
import { PANELS } from "../../ui/panels.js";
import { Part, define } from "../../ui/part.js";
import { openTeacherView } from "../exercise/teacher/subject.js";
import { save } from "../files/saving.js";
import "./inner-lab.js";
import {
  copyText,
  elementSnippet,
  iframeSnippet,
  isOnThisComputer,
  offlinePage,
  pageAddress,
} from "./snippets.js";

/** Mail programs and some course platforms cut addresses about here. */
const SAFE_LINK_LENGTH = 8000;
/** In characters of base64, which weights hardly deflate from. Longer addresses fail in some browsers. */
const LONGEST_LINKED_FILE = 58_000;
const REMEMBERED_NAME_LENGTH = 12;
/** @type {[string, string][]} */
const THEMES = [
  ["", "The reader’s"],
  ["light", "Light"],
  ["dark", "Dark"],
];

/** The link, the files and the embed snippets for the current document. */
class Sharing extends Part {
  /** @override */
  static properties = { fragment: {}, panels: {}, theme: {}, readonly: {}, copied: {} };

  constructor() {
    super();
    this.session = /** @type {FullSession} */ ({});
    this.fragment = "";
    /** @type {string[]} */
    this.panels = [];
    this.theme = "";
    this.readonly = false;
    this.copied = "";
  }

  /**
   * From the teacher's view, it is always the students' document that is shared. From any other,
   * an exercise that is still being written is not for the readers.
   */
  get #shared() {
    const { session } = this;
    return session.jobs.exercising.assignment.document ?? { ...session.snapshot, exercise: undefined };
  }

  get #isExercise() {
    return this.#shared.view === "exercise";
  }

  get #fitsLink() {
    return this.#shared.inspection.file.length <= LONGEST_LINKED_FILE;
  }

  /** @override */
  async firstUpdated() {
    const shared = this.#shared;
    this.fragment = await writeFragment(
      this.#fitsLink ? shared : { ...shared, inspection: readInspection({}) },
    );
    this.panels = PANELS[shared.view].usual;
  }

  /** @override */
  render() {
    const { session, fragment } = this;
    if (!fragment) return nothing;
    if (!this.#fitsLink && ["inspect", "exercise"].includes(this.#shared.view))
      return html`<p class="note">This network is too large for a link. Save a file, and share that or
        embed it with <code>&lt;neuromata-lab src="…"&gt;</code>.</p>${this.#files()}`;
    const page = pageAddress(session);
    return html`${this.#warning()} ${page ? this.#link(page) : nothing} ${this.#files()}
      <p class="hint copied" role="status">${this.copied}</p>
      ${this.#embed(page)}`;
  }

  #warning() {
    const { model, jobs } = this.session;
    if (!this.#isExercise)
      return model.problem
        ? html`<p class="problem">What you share has the text as it is now, with its problem.
          ${model.problem.message}</p>`
        : nothing;
    const error = jobs.exercising.problem ?? jobs.exercising.solution.error;
    return html`${error ? html`<p class="problem">No student can solve this. ${error.message}</p>` : nothing}
      <p class="note">All of these open the students’ view.
        It hides the answer, but cannot keep it from a determined student.</p>`;
  }

  /** @param {string} page */
  #link(page) {
    const link = `${page}#${this.fragment}`;
    const length = link.length.toLocaleString("en");
    const cautions = [];
    if (isOnThisComputer(page))
      cautions.push(
        "This copy of Neuromata is on your computer, so its links and snippets work only there. " +
          "The offline page works anywhere.",
      );
    if (!this.#fitsLink)
      cautions.push("The network in Inspect is too large for a link, and is left out. A file keeps it.");
    if (link.length > SAFE_LINK_LENGTH)
      cautions.push(`This link has ${length} characters, and some programs would cut it. A file is safer.`);
    return html`${this.#snippet("Link", link)} ${notes(cautions)}`;
  }

  #files() {
    const { session } = this;
    const shared = this.#shared;
    const name = this.#isExercise ? "exercise" : "neuromata";
    const savePage = () => session.act(async () => save(`${name}.html`, await offlinePage(session, shared)));
    const setExercise = () => session.act(() => openTeacherView(session));
    const saveDocument = () =>
      save(`${name}.json`, JSON.stringify(this.#isExercise ? shared : session.snapshot, null, 2));
    const teach = html`<div class="choices">
      <span>Teach</span>${button("Set an exercise on this", setExercise)}
    </div>`;
    return html`<div class="choices">
      <span>File</span>
      ${session.host.assets.standalone ? button("Save as a page that works offline", savePage) : nothing}
      ${button("Save the document", saveDocument)}
    </div>
    ${this.#isExercise || session.host.readonly ? nothing : teach}`;
  }

  /**
   * @param {string} label
   * @param {string} text
   */
  #snippet(label, text) {
    const copy = async (/** @type {Event} */ event) => {
      /** @type {Element} */ (event.target).parentElement?.querySelector("textarea")?.select();
      this.copied = (await copyText(text))
        ? `${label} copied.`
        : `${label} selected; copy it with the keyboard.`;
    };
    return html`<div class="snippet">
      <span>${label}</span>
      <textarea readonly rows=${text.split("\n").length} aria-label=${label} .value=${text}></textarea>
      <button aria-label="Copy ${label}" @click=${copy}>Copy</button>
    </div>`;
  }

  /** @param {string | undefined} page */
  #embed(page) {
    const { fragment, theme, readonly } = this;
    const { site } = this.session.host.assets;
    const look = { panels: this.panels.join(" "), theme, readonly };
    // A fragment ends in a checksum, which makes a name that no other exercise has.
    const remember = this.#isExercise ? fragment.slice(-REMEMBERED_NAME_LENGTH) : undefined;
    const iframe = page && [
      this.#snippet("Iframe", iframeSnippet(page, fragment, look)),
      html`<p class="note">Works in any page, slide or course platform whose readers can open the link.</p>`,
    ];
    const element = (site || !page) && [
      this.#snippet("Element", elementSnippet(site, fragment, { ...look, remember })),
      html`<p class="note">Takes only the height that it needs,
        but works only in a page on the same site as Neuromata, and not from a disk.</p>`,
    ];
    return html`<h3>Embed</h3>
      ${this.#options()} ${iframe || nothing} ${element || nothing}
      <h3>Preview</h3>
      <neuromata-inner-lab><neuromata-lab link=${fragment} panels=${look.panels} theme=${theme || nothing}
        ?readonly=${readonly}></neuromata-lab></neuromata-inner-lab>`;
  }

  #options() {
    const { usual, others } = PANELS[this.#shared.view];
    const choice = (/** @type {string} */ panel) =>
      toggle(panel, this.panels.includes(panel), (isShown) => {
        this.panels = isShown ? [...this.panels, panel] : this.panels.filter((other) => other !== panel);
      });
    const toggles = [...usual, ...others].map(choice);
    const readonlyToggle = this.#isExercise
      ? nothing
      : toggle("Read-only", this.readonly, (readonly) => (this.readonly = readonly));
    return html`<div class="choices" role="group" aria-label="Panels"><span>Panels</span>${toggles}</div>
      <div class="choices">
        <span>Options</span>
        ${select("Theme", THEMES, this.theme, (theme) => (this.theme = theme))}
        ${readonlyToggle}
      </div>`;
  }
}

define("neuromata-sharing", Sharing);
