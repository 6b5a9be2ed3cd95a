/** @import { FullSession } from "../../session.js" */
import { html, nothing } from "lit";
import { button, select, toggle } from "../../ui/controls.js";
import { reveal } from "../../ui/settle.js";
import { questions } from "../encode/questions.js";
import { textBox } from "../files/text-box.js";
import { examplesReview } from "./examples-review.js";
import { METHODS, indexOfMethod } from "./methods.js";
import { configure } from "./training.js";

const TEXT_BOXES = {
  target: { label: "Target", placeholder: "An expression, an automaton, or a Mealy or Moore machine" },
  examples: { label: "Examples", placeholder: "One per line: abb, accept. Or open a CSV or Abbadingo file." },
};
const STARTER_EXAMPLES = "λ a b aa ab ba bb aaa aab aba abb baa bab bba bbb abab abba baab bbaa aabab"
  .split(" ")
  .map((word) => `${word}, ${word.endsWith("ab") ? "accept" : "reject"}`)
  .join("\n");
const AMOUNTS = [1, 2, 4, 8, 16, 32, 64].map(
  (scale) => /** @type {const} */ ([scale, scale > 1 ? `${scale} times as many` : "the usual number"]),
);
const FORMS = /** @type {const} */ ([
  [undefined, "automatic"],
  ["moore", "on states (Moore)"],
  ["mealy", "on arrows (Mealy)"],
]);
const NOISES = [0, 0.01, 0.02, 0.05, 0.1, 0.2];
const UNITS = [undefined, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128];
const LARGEST_SEED = 2 ** 32 - 1;
/** It must not be in the gallery, or it would be shown as that entry. */
const STARTER_TARGET = "(a|b)*ab(a|b)";

/**
 * Where the examples come from, how to train, and the buttons that run it.
 * @param {FullSession} session
 */
export function learnSetup(session) {
  const { readonly } = session.host;
  return html`<div class="panel setup" role="group" aria-label="Learning set-up">
    <div class="controls">${runButtons(session)} ${readonly ? nothing : settings(session)}</div>
    ${readonly ? nothing : dataText(session)}
  </div>`;
}

/** @param {FullSession} session */
function runButtons(session) {
  const { training } = session.jobs;
  const { status, isUnderWay } = training;
  const train = () => {
    training.start(session);
    reveal(session, "[data-panel=learned]");
  };
  // Train has a button of its own: leaving a field starts a run, and that click must not pause it.
  const pauseButton =
    status === "paused"
      ? button("Resume", () => training.resume())
      : button("Pause", () => training.pause(), { disabled: !isUnderWay });
  const cancelButton = button("Cancel", () => training.cancel(), {
    disabled: !isUnderWay,
    title: "Ends the run, and keeps its best machine",
  });
  return html`<span class="field run">
    ${button("Train", train, { kind: "primary" })}
    ${pauseButton}
    ${button("Step", () => training.step(session), { disabled: status === "running" })}
    ${cancelButton}
  </span>`;
}

/** @param {FullSession} session */
const galleryOf = ({ examples, machines }) => [...examples, ...machines];

/** @param {FullSession} session */
function dataChoice(session) {
  const { learning } = session.document;
  const gallery = galleryOf(session);
  const target = gallery.find(({ source }) => source === learning.target)?.id ?? "target";
  const choose = (/** @type {string} */ id) => {
    if (id === "automaton") return configure(session, { data: id });
    if (id === "examples")
      return configure(session, { data: id, examples: learning.examples || STARTER_EXAMPLES });
    const own = target === "target" && learning.target;
    configure(session, {
      data: "target",
      target: gallery.find((entry) => entry.id === id)?.source ?? (own || STARTER_TARGET),
    });
  };
  /** @type {[string, string][]} */
  const sources = [
    ["automaton", "The automaton in Encode"],
    ["examples", "Your own examples"],
    ["target", "Another target"],
  ];
  for (const { id, title } of gallery) sources.push([id, title]);
  return select("Learn from", sources, learning.data === "target" ? target : learning.data, choose);
}

/**
 * A link may hold a value that a menu does not offer.
 * @template {number | undefined} T
 * @param {T[]} values
 * @param {T} current
 * @param {(value: T) => string} name
 */
const offered = (values, current, name) =>
  [...new Set([...values, current])].map((value) => /** @type {const} */ ([value, name(value)]));

/** @param {FullSession} session */
function mainSettings(session) {
  const { learning } = session.document;
  const { data, holdOut, noise } = learning;
  const noises = offered(NOISES, noise, (share) =>
    share ? `${Number((100 * share).toPrecision(3))}%` : "none",
  );
  const methods = METHODS.map(({ name }, index) => /** @type {const} */ ([index, name]));
  const chooseMethod = (/** @type {number} */ index) =>
    configure(session, { architecture: METHODS[index].architecture, method: METHODS[index].method });
  const forExamples = toggle("Hold out a fifth", holdOut, (holdOut) => configure(session, { holdOut }));
  const forTarget = select("Wrong labels", noises, noise, (noise) => configure(session, { noise }));
  return html`${data === "examples" ? forExamples : forTarget}
    ${select("Method", methods, indexOfMethod(learning), chooseMethod)}`;
}

/** @param {FullSession} session */
function moreSettings(session) {
  const { data, scale, traces, form, units, seed } = session.document.learning;
  const changeSeed = (/** @type {Event} */ event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const used = Math.min(LARGEST_SEED, Math.max(0, Math.round(Number(field.value || seed))));
    field.value = String(used);
    configure(session, { seed: used });
  };
  const forTarget = [
    select("Words", AMOUNTS, scale, (scale) => configure(session, { scale })),
    toggle("Label each prefix", traces, (traces) => configure(session, { traces })),
  ];
  const sizes = offered(UNITS, units, (count) => String(count ?? "automatic"));
  return html`${data === "examples" ? nothing : forTarget}
    ${select("Outputs", FORMS, form, (form) => configure(session, { form }))}
    ${select("State units", sizes, units, (units) => configure(session, { units }))}
    <label class="field">Seed
      <input type="number" min="0" data-saved=${seed} .value=${String(seed)} @change=${changeSeed} />
    </label>`;
}

/**
 * On a phone the options wait behind a button, so that the machine is on the first screen.
 * @param {FullSession} session
 */
function settings(session) {
  const { ui } = session;
  const isOpen = ui.modes.options === "open";
  const flip = () => ui.show({ modes: { ...ui.modes, options: isOpen ? "" : "open" } });
  return html`<button class="options-toggle" aria-expanded=${isOpen} @click=${flip}>Options</button>
    ${dataChoice(session)}
    <span class="options ${isOpen ? "open" : ""}">${mainSettings(session)} ${moreSettings(session)}</span>`;
}

/** @param {FullSession} session */
function dataText(session) {
  const { learning } = session.document;
  const { training } = session.jobs;
  const field = learning.data;
  const isFromGallery = galleryOf(session).some(({ source }) => source === learning.target);
  if (field === "automaton")
    return session.model.problem
      ? questions(session, session.document.source, session.model.problem)
      : nothing;
  if (field === "target" && isFromGallery) return nothing;
  const change = (/** @type {string} */ text) => training.stage(session, { [field]: text }, "learning");
  const { content } = textBox(session, { ...TEXT_BOXES[field], value: learning[field], change });
  if (field === "target") return html`${content}${questions(session, learning.target, training.error)}`;
  return html`<div class="examples">${content}${examplesReview(session)}</div>`;
}
