/** @import { Session } from "../../../session.js" */
/** @import { FullEngine } from "../../../engine/engine.js" */
/** @import { FoundForm } from "../../../engine/model.js" */
import { VIEWS_OF_SOURCE } from "../../../document/document.js";
import { TYPING_PAUSE_MS } from "../../../engine/analyses.js";
import { Task } from "../../../engine/task.js";

/** The searches for a smaller NFA: of the source, and of a machine that was learned or extracted. */
export class SmallestSearch {
  /** @type {string | undefined} While a search runs, the form before it stays on screen. */
  #lastText;
  /** @type {string | undefined} What `ofMachine` is about. */
  machineText;

  /**
   * @param {FullEngine} engine
   * @param {Session} session
   */
  constructor(engine, session) {
    this.ofSource = new Task("smallestNfa", engine, () => session.sync());
    this.ofMachine = new Task("smallestNfa", engine, session.refresh);
  }

  /**
   * Starts the search if the document has a use for it, and gives the model what there is of its answer.
   * @param {Session} session
   * @returns {FoundForm | undefined}
   */
  followSource({ document, host }) {
    const { source, plus, alphabet, variant, view } = document;
    const isOffered = host.shows("automaton") && !host.readonly;
    const isExplained = view === "subsets" && host.shows("smallest");
    const isWanted = VIEWS_OF_SOURCE.includes(view) && (variant === "smallest" || isOffered || isExplained);
    this.ofSource.debounceMs = variant === "smallest" ? 0 : TYPING_PAUSE_MS;
    this.ofSource.ask(isWanted && source.trim() ? { source, plus, alphabet } : undefined);

    const { result, error, status } = this.ofSource;
    this.#lastText = isWanted && variant === "smallest" ? (result?.text ?? this.#lastText) : undefined;
    return status === "running" ? { text: this.#lastText } : { text: this.#lastText, error, isFinal: true };
  }

  /** @param {Session} session */
  followMachine(session) {
    const source = (this.machineText = session.host.readonly ? undefined : machineOnScreen(session));
    this.ofMachine.ask(source ? { source, plus: undefined, alphabet: "" } : undefined);
  }

  suspend() {
    this.ofSource.ask(undefined);
    this.ofMachine.ask(undefined);
  }
}

/**
 * The text of the one automaton that Learn or Inspect could send to Encode.
 * @param {Session} session
 */
function machineOnScreen({ document, jobs, host }) {
  if (!jobs || !host.shows("header")) return undefined;
  const { training, inspection } = jobs;
  if (document.view === "learn" && training.status === "done" && training.result?.acceptors.length === 1)
    return training.result.acceptors[0].text.trimEnd();
  if (document.view === "inspect" && inspection.isExtracted && inspection.machine?.isAcceptor)
    return inspection.machine.text.trimEnd();
  return undefined;
}
