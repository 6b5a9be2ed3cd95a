/** @import { Assets, FullEngine, SmallEngine } from "./engine/engine.js" */
/** @import { LabDocument } from "./document/document.js" */
/** @import { Automaton, Network } from "#core" */
import { ANY_WORD, NO_SUBSETS } from "./document/document.js";
import { Store } from "./document/store.js";
import { messageOf } from "./engine/errors.js";
import { Model } from "./engine/model.js";
import { NETWORK_PANELS, namesIn } from "./ui/panels.js";
import { Playback } from "./ui/playback.js";
import { Screen } from "./ui/screen.js";

/**
 * What a session needs of its element.
 * @typedef {object} Host
 * @property {ShadowRoot | null} shadowRoot
 * @property {number} offsetHeight
 * @property {Promise<unknown>} updateComplete
 * @property {() => void} requestUpdate
 * @property {(name: string, detail: unknown) => void} emit
 * @property {() => void} remember Saves the document wherever the element keeps it.
 * @property {() => void} branch Leaves the document where the browser's Back button finds it.
 * @property {() => void} reset Opens the document that the element began with.
 * @property {(panel: string) => boolean} shows
 * @property {(name: string) => string | null} getAttribute
 * @property {boolean} isPage
 * @property {boolean} readonly
 * @property {boolean} dark
 * @property {Assets} assets
 */

/**
 * What comes with the full engine.
 * @typedef {object} Jobs
 * @property {import("./engine/analyses.js").Analyses} analyses
 * @property {import("./features/learn/training.js").Training} training
 * @property {import("./features/encode/first-order/model.js").FirstOrder} firstOrder
 * @property {import("./features/inspect/inspection.js").Inspection} inspection
 * @property {import("./features/size/smallest/search.js").SmallestSearch} smallest
 * @property {import("./features/size/subsets/construction.js").Construction} construction
 * @property {import("./features/size/experiment/experiment.js").Experiment} experiment
 * @property {import("./features/exercise/exercising.js").Exercising} exercising
 */

/**
 * A session whose model was made by the full core, and so has all its methods.
 * @typedef {{ engine: FullEngine, jobs: Jobs,
 *   model: { typed?: Automaton, automaton?: Automaton, network?: Network } } & Session} FullSession
 */

/** Ties together one element's document, what follows from it, and its screen. Views only read it. */
export class Session {
  model = new Model();
  refresh = () => this.host.requestUpdate();
  ui = new Screen(this.refresh);
  playback = new Playback(this.refresh, (step) => this.place({ step }));
  /** @type {Jobs | undefined} */
  jobs;
  #hasFailedToLoad = false;

  /**
   * @param {Host} host
   * @param {SmallEngine | FullEngine} engine
   * @param {LabDocument} document
   */
  constructor(host, engine, document) {
    this.host = host;
    this.engine = engine;
    this.store = new Store(document, () => this.#changed());
    const [examples, machines] = engine.core.gallery();
    this.examples = examples;
    this.machines = machines;
  }

  get document() {
    return this.store.document;
  }

  /** The document as it is on screen, with the word that the page chose if it chose one. */
  get snapshot() {
    const { document, model, playback } = this;
    // An automaton that only stands in has no say in it.
    if (!model.recipe) return { ...document };
    const isSuggested = document.word === document.suggestedWord;
    const word = model.tape.text;
    return { ...document, step: playback.step, ...(isSuggested && { word, suggestedWord: word }) };
  }

  /** The view whose figures are on screen. An exercise borrows those of Encode or Inspect. */
  get stage() {
    const { view, exercise } = this.document;
    if (view !== "exercise") return view;
    return exercise && this.engine.features?.isInspected(exercise) ? "inspect" : "encode";
  }

  /**
   * Whether a figure or a part of one is left out, by the element's author or by an exercise.
   * @param {string} part
   */
  omits(part) {
    const { view, exercise } = this.document;
    const withheld = view === "exercise" && exercise && this.engine.features?.withheldParts(exercise);
    return namesIn(this.host.getAttribute("omit"))
      .concat(withheld || [])
      .includes(part);
  }

  /** Whether anything on screen is about the network. If not, the tape speaks of the automaton alone. */
  get showsNetwork() {
    return !this.omits("network") && NETWORK_PANELS.some((panel) => this.host.shows(panel));
  }

  /** Whether the network on screen is a first-order encoding. Stability is about the second-order one. */
  get isFirstOrder() {
    return this.stage === "encode" && this.document.architecture !== "second-order";
  }

  /** What moves the word that is on screen. */
  get wordPlayback() {
    return (this.stage === "inspect" && this.jobs?.inspection.playback) || this.playback;
  }

  /** The answers of the network on screen and of its automaton at the tape's position, if they have any. */
  get answers() {
    const { model, playback, jobs } = this;
    if (this.stage === "inspect") return jobs?.inspection.portrayal.answers;
    const moment = model.recipe && !model.tape.word?.problem ? model.tape.at(playback.step) : undefined;
    return this.isFirstOrder ? moment && jobs?.firstOrder.answersAt(moment) : moment;
  }

  /**
   * Saves a position on a tape, which is no change of the work.
   * @param {Partial<LabDocument>} position
   */
  place(position) {
    this.store.place(position);
    this.host.remember();
  }

  /** The session itself, once it has the full engine. */
  get full() {
    return this.jobs && /** @type {FullSession} */ (/** @type {unknown} */ (this));
  }

  /** Whether the document has to wait for the full core before there is a tape. */
  get awaitsFullEngine() {
    const { model, document } = this;
    const needsIt =
      Boolean(model.problem) ||
      model.isSearching ||
      this.isFirstOrder ||
      ["inspect", "exercise"].includes(document.view);
    return !this.engine.features && !this.#hasFailedToLoad && needsIt;
  }

  /** Brings the model and the jobs up to date. Rendering never does. */
  sync() {
    const { document, model, engine } = this;
    this.jobs ??= engine.features?.createJobs(engine, this);
    model.derive(engine, document, this.jobs?.smallest.followSource(this));
    this.playback.resize(model.tape.symbols.length, document.step);
    this.ui.forgetWhatIsGone(model);
    const { full } = this;
    full?.jobs.analyses.follow(full);
    full?.jobs.training.follow(full);
    full?.jobs.firstOrder.follow(full);
    full?.jobs.inspection.follow(full);
    this.jobs?.smallest.followMachine(this);
    this.jobs?.experiment.follow(this);
    full?.jobs.exercising.follow(full);
    const { view, variant, gain, tests, compare } = document;
    if (view === "subsets" || view === "experiment") this.ui.sizePage = view;
    const isFirstView =
      view === "encode" && variant === "typed" && !(gain || tests || compare || this.isFirstOrder);
    if (!this.#hasFailedToLoad && !(isFirstView && model.recipe && model.smallDfaSize)) this.loadFullEngine();
    this.refresh();
  }

  #changed() {
    this.ui.forgetRemarks();
    this.sync();
    this.host.remember();
    this.host.emit("change", this.snapshot);
  }

  /** Replaces the first view's small core with the whole one, and brings in the other features. */
  async loadFullEngine() {
    if (this.full) return this.full;
    try {
      const engine = await this.host.assets.full();
      if (engine !== this.engine) {
        this.engine = engine;
        this.sync();
      }
    } catch (error) {
      this.#hasFailedToLoad = true;
      this.ui.fail(`Part of Neuromata could not be loaded. ${messageOf(error)}`);
    }
    return this.full;
  }

  /**
   * Runs an action that needs the full engine, and shows any failure as a message.
   * @param {(session: FullSession, features: FullEngine["features"]) => unknown} action
   */
  async act(action) {
    try {
      const full = this.full ?? (await this.loadFullEngine());
      if (full) await action(full, full.engine.features);
    } catch (error) {
      this.ui.fail(error);
    }
  }

  /**
   * Puts another automaton, or a whole document, in place of this one. It can be undone.
   * @param {Partial<LabDocument>} fields
   */
  open(fields) {
    const layout = { positions: [], positionsFor: undefined, layouts: {} };
    this.wordPlayback.pause();
    this.model.forgetLastGood();
    this.ui.forgetAutomaton();
    this.store.edit({
      variant: "typed",
      gain: undefined,
      step: 0,
      subsets: NO_SUBSETS,
      ...layout,
      ...ANY_WORD,
      ...fields,
    });
  }

  /**
   * Opens something at the user's wish. Unlike undo, the way back to their work outlives a reload.
   * @param {Partial<LabDocument>} fields
   */
  goTo(fields) {
    this.host.branch();
    this.open(fields);
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    this.wordPlayback.pause();
    this.ui.forgetEditing();
    this.ui.show({ isDrawing: false });
    this.store.travel(direction);
  }

  /** Frees the workers and the core's memory, until the next `sync`. */
  suspend() {
    this.playback.pause();
    this.jobs?.analyses.stop();
    this.jobs?.training.suspend();
    this.jobs?.firstOrder.clear();
    this.jobs?.inspection.suspend();
    this.jobs?.smallest.suspend();
    this.jobs?.experiment.suspend();
    this.jobs?.exercising.suspend();
    this.model.clear();
  }
}
