// The test list and Compare.
/** @import { FullSession } from "../../session.js" */
/** @import { Network, TestResult } from "#core" */
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { messageOf } from "../../engine/errors.js";
import { notes } from "../../ui/controls.js";
import { table } from "../../ui/table.js";
import { counted, level, shortened, verdictWord } from "../../ui/phrases.js";
import { textBox } from "../files/text-box.js";
import { isQuestion, questions } from "./questions.js";
import { setWord } from "./word.js";

/** Characters times the size of a step. The list is run again at every keystroke. */
const MOST_TEST_WORK = 5e7;
/** A character is counted as at least this much work, so that a tiny network's list has a limit too. */
const LEAST_STEP_WORK = 100;
const WAITING = html`<p class="hint">No result until there is an automaton without a problem.</p>`;

/** @param {FullSession} session */
export function checkPanels(session) {
  const { document, store, model } = session;
  const tests = textBox(session, {
    label: "Words to test",
    placeholder: `One word per line:\nabb, accept\nab, reject\n${model.emptySign}`,
    value: document.tests,
    change: (tests) => store.edit({ tests }, "tests"),
  });
  const other = textBox(session, {
    label: "Second automaton or expression",
    placeholder: "Type it, or drop its file here",
    value: document.compare,
    change: (compare) => store.edit({ compare }, "compare"),
  });
  const network = model.recipe && (session.isFirstOrder ? session.jobs.firstOrder.network : model.network);
  const results = guard([network, document.tests], () => (network ? testResults(session, network) : WAITING));
  return html`<div class="row">
    ${check("tests", "Test list", tests, results)} ${check("compare", "Compare", other, comparison(session))}
  </div>`;
}

/** @type {(id: string, title: string, input: ReturnType<typeof textBox>, result: unknown) => unknown} */
const check = (id, title, input, result) =>
  html`<div class="panel" data-panel=${id} role="group" aria-label=${title}
    @dragover=${(/** @type {DragEvent} */ event) => event.preventDefault()} @drop=${input.onDrop}>
    <div class="panel-head"><h2>${title}</h2></div>
    <div class="side-by-side">${input.content}<div class="result">${result}</div></div>
  </div>`;

/**
 * @param {FullSession} session
 * @param {string} word
 */
const wordButton = (session, word) =>
  html`<button class="word-button" title="Put it on the tape" @click=${() => setWord(session, word)}>
    ${shortened(word.trim(), 24) || session.model.emptySign}
  </button>`;

/** @param {TestResult} result */
function outcome({ passed, expected, automaton, foreignSymbol, reason }) {
  const foreign =
    foreignSymbol === undefined ? "" : `“${shortened(foreignSymbol, 12)}” is not in the alphabet`;
  if (automaton === undefined) return `✗ ${foreign || reason}`;
  const remark = foreign && ` (${foreign})`;
  if (passed) return expected === undefined ? "" : `✓${remark}`;
  if (expected === undefined || expected === automaton) return "✗ the network errs";
  return `✗ expected ${verdictWord(expected)}${remark}`;
}

/**
 * @param {FullSession} session
 * @param {TestResult} result
 */
function testRow(session, result) {
  const { line, text, automaton, output, accepted, passed } = result;
  const mark = html`<span class=${passed ? "" : "failing"}>${outcome(result)}</span>`;
  if (automaton === undefined) return [line, shortened(text, 24), "", "", mark];
  if (output === undefined) return [line, shortened(text, 24), verdictWord(automaton), "no input", mark];
  const network = html`${verdictWord(Boolean(accepted))} <small>y&nbsp;=&nbsp;${level(output)}</small>`;
  return [line, wordButton(session, text), verdictWord(automaton), network, mark];
}

/**
 * @param {FullSession} session
 * @param {Network} network
 */
function testResults(session, network) {
  const { tests } = session.document;
  if (!tests.trim())
    return html`<p class="hint">Write ${session.model.emptySign} for the empty word.
      A verdict after a comma is checked.</p>`;
  const longest = Math.floor(MOST_TEST_WORK / Math.max(network.stepSize, LEAST_STEP_WORK));
  if (tests.length > longest) {
    return html`<p class="problem">The list has ${counted(tests.length, "character")};
      with this network the page runs up to ${longest.toLocaleString("en")}.</p>`;
  }
  try {
    const results = network.test(tests);
    const { failing, unchecked, notices } = results;
    const sorted = results.toSorted((a, b) => Number(a.passed) - Number(b.passed));
    const unjudged = unchecked ? `, ${unchecked} with no verdict to check` : "";
    const order = failing ? " (listed first)" : "";
    const caption = `${counted(results.length, "word")}, ${failing} failing${order}${unjudged}`;
    const columns = ["Line", "Word", "Automaton", "Network", "Check"];
    return [
      table(caption, columns, sorted.length, (index) => testRow(session, sorted[index])),
      notes(notices),
    ];
  } catch (error) {
    return html`<p class="problem">${messageOf(error)}</p>`;
  }
}

/** @param {FullSession} session */
function comparison(session) {
  const { compare } = session.document;
  const { result, error } = session.jobs.analyses.compare;
  const answer = session.model.recipe ? difference(session) : WAITING;
  return html`<div role="status">${compare.trim() ? answer : nothing}</div>
    ${notes(result?.notices ?? [])} ${questions(session, compare, error)}`;
}

/** @param {FullSession} session */
function difference(session) {
  const { result, error } = session.jobs.analyses.compare;
  if (error) return isQuestion(error) ? nothing : html`<p class="failing">${error.message}</p>`;
  if (!result) return html`<p>Comparing…</p>`;
  if (!result.difference) return html`<p>✓ They accept the same words.</p>`;
  const { word, firstAccepts, firstCanRead } = result.difference;
  return html`<p>They differ. A shortest word that only the ${firstAccepts ? "first" : "second"} accepts:
    ${firstCanRead ? wordButton(session, word) : html`<code>${shortened(word, 60)}</code>`}</p>`;
}
