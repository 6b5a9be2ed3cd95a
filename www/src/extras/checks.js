/** @import { Session } from "../state/session.js" */
/** @import { TestResult } from "../../../pkg/neuromata.js" */
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { messageOf } from "../engine.js";
import { panel, table, valueOf } from "../views/controls.js";
import { counted, level, shortened, verdictWord } from "../views/words.js";

/** Characters times the size of a step. The list is run again at every keystroke. */
const MOST_TEST_WORK = 5e7;

/**
 * @param {string} label
 * @param {string} placeholder
 * @param {string} value
 * @param {(value: string) => void} change
 */
export const textBox = (label, placeholder, value, change) =>
  html`<textarea aria-label=${label} placeholder=${placeholder} rows="5" spellcheck="false" autocapitalize="off" .value=${live(value)}
    @input=${(/** @type {Event} */ event) => change(valueOf(event))}></textarea>`;

/** @param {Session} session */
export function checkPanels(session) {
  const { tests, compare } = session.document;
  return html`<div class="row">
    ${panel(
      session,
      { id: "tests", title: "Test list" },
      {
        List: () => html`<div class="side-by-side">
        ${textBox("Words to test", "One word per line:\nabb, accept\nab, reject\nλ", tests, (tests) => session.edit({ tests }, "tests"))}
        <div>${guard([session.model.network, tests], () => testResults(session))}</div>
      </div>`,
      },
    )}
    ${panel(
      session,
      { id: "compare", title: "Compare" },
      {
        Text: () => html`<div class="side-by-side">
        ${textBox("Second automaton or expression", "A second expression, or an automaton as text, JFLAP or DOT", compare, (compare) => session.edit({ compare }, "compare"))}
        <p role="status">${comparison(session)}</p>
      </div>`,
      },
    )}
  </div>`;
}

/**
 * @param {Session} session
 * @param {string} word
 */
const wordButton = (session, word) =>
  html`<button class="word-button" title="Put it on the tape" @click=${() => session.loadWord(word, "finish")}>${shortened(word.trim(), 24) || "λ"}</button>`;

/** @param {TestResult} result */
function outcome({ error, expected, automaton, output = 0 }) {
  if (error)
    return `✗ ${error.replace(/^Line \d+, column \d+: | at position \d+ of the word|, which is .*/g, "")}`;
  if (output > 0.5 !== automaton) return "✗ the network errs";
  if (expected === undefined) return "";
  return expected === automaton ? "✓" : `✗ expected ${verdictWord(expected)}`;
}

/** @param {Session} session */
function testResults(session) {
  const { network } = session.model;
  const { tests } = session.document;
  if (!network || !tests.trim())
    return html`<p class="hint">Write λ for the empty word. A verdict after a comma is checked.</p>`;
  try {
    const longest = Math.floor(MOST_TEST_WORK / Math.max(network.stepSize, 100));
    if (tests.length > longest)
      throw new Error(
        `The list has ${counted(tests.length, "character")}; with this network the page runs up to ${longest.toLocaleString("en")}.`,
      );
    const results = network.test(tests);
    const failing = results.filter((result) => outcome(result).length > 1).length;
    return table(
      `${counted(results.length, "word")}, ${failing} failing`,
      ["Word", "Automaton", "Network", "y", "Check"],
      results.length,
      (index) => {
        const { text, error, automaton = false, output = 0 } = results[index];
        const check = html`<span class=${outcome(results[index]).length > 1 ? "failing" : ""}>${outcome(results[index])}</span>`;
        return [
          wordButton(session, text),
          ...(error ? ["", "", ""] : [verdictWord(automaton), verdictWord(output > 0.5), level(output)]),
          check,
        ];
      },
    );
  } catch (error) {
    return html`<p class="problem">${messageOf(error)}</p>`;
  }
}

/** @param {Session} session */
function comparison(session) {
  const { recipe } = session.model;
  if (!recipe || !session.document.compare.trim()) return nothing;
  const { result, error } = session.tasks.compare.ask(session.engine, {
    ...recipe,
    plus: session.document.plus,
    other: session.document.compare,
  });
  if (error.includes("two readings")) {
    const choice = (/** @type {"union" | "repeat"} */ plus, /** @type {string} */ label) =>
      html`<button @click=${() => session.edit({ plus })}>${label}</button>`;
    return html`What does “+” mean here? ${choice("union", "Union")} ${choice("repeat", "Repetition")}`;
  }
  if (!result) return error ? html`<span class="failing">${error}</span>` : "Comparing…";
  if (result.word === undefined) return "✓ They accept the same words.";
  return html`They differ. A shortest word that only the ${result.inFirst ? "first" : "second"} accepts:
    ${result.readable ? wordButton(session, result.word) : html`<code>${shortened(result.word, 60)}</code>`}`;
}
