/** @import { FullSession } from "../../session.js" */
import { html, nothing } from "lit";
import { button, select, toggle, valueOf } from "../../ui/controls.js";
import { questions } from "../encode/questions.js";
import { textBox } from "../files/text-box.js";
import { examplesReview } from "./examples-review.js";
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
const METHODS = /** @type {const} */ ([
  ["default", "Fit, then penalty"],
  ["paper", "As printed"],
  ["plain", "No penalty"],
]);

/**
 * Where the examples come from, how to train, and the buttons that run it.
 * @param {FullSession} session
 */
export function learnSetup(session) {
  const { readonly } = session.host;
  return html`<div class="panel setup" role="group" aria-label="Learning set-up">
    <div class="controls">${runButtons(session)} ${readonly ? nothing : [dataChoice(session), settings(session)]}</div>
    ${readonly ? nothing : dataText(session)}
  </div>`;
}

/** @param {FullSession} session */
function runButtons(session) {
  const { training } = session.jobs;
  const { status } = training;
  /** @type {Partial<Record<typeof status, [string, () => void]>>} */
  const whileUnderWay = {
    running: ["Pause", () => training.pause()],
    paused: ["Resume", () => training.resume()],
  };
  const [label, action] = whileUnderWay[status] ?? ["Train", () => training.start(session)];
  return html`<span class="field run">
    ${button(label, action, { kind: "primary" })}
    ${button("Step", () => training.step(session), { disabled: status === "running" })}
    ${button("Cancel", () => training.cancel(), { disabled: !whileUnderWay[status] })}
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
      target: gallery.find((entry) => entry.id === id)?.source ?? (own || "(ab)*"),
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

/** @param {FullSession} session */
function settings(session) {
  const { data, holdOut, scale, traces, form, method, seed } = session.document.learning;
  const changeSeed = (/** @type {Event} */ event) =>
    configure(session, { seed: Math.abs(Math.round(Number(valueOf(event)))) >>> 0 });
  const forExamples = toggle("Hold out a fifth", holdOut, (holdOut) => configure(session, { holdOut }));
  const forTarget = [
    select("Words", AMOUNTS, scale, (scale) => configure(session, { scale })),
    toggle("Label each prefix", traces, (traces) => configure(session, { traces })),
  ];
  return html`${data === "examples" ? forExamples : forTarget}
    ${select("Outputs", FORMS, form, (form) => configure(session, { form }))}
    ${select("Method", METHODS, method, (method) => configure(session, { method }))}
    <label class="field">Seed <input type="number" min="0" data-saved=${seed} .value=${String(seed)} @change=${changeSeed} /></label>`;
}

/** @param {FullSession} session */
function dataText(session) {
  const { learning } = session.document;
  const { training } = session.jobs;
  const field = learning.data;
  const isFromGallery = galleryOf(session).some(({ source }) => source === learning.target);
  if (field === "automaton" || (field === "target" && isFromGallery)) return nothing;
  const change = (/** @type {string} */ text) => training.stage(session, { [field]: text }, "learning");
  const { content } = textBox(session, { ...TEXT_BOXES[field], value: learning[field], change });
  if (field === "target") return html`${content}${questions(session, learning.target, training.error)}`;
  return html`<div class="examples">${content}${examplesReview(session)}</div>`;
}
