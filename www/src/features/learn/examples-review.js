// Shows what was read from the examples, so that a misreading is seen before any training.
/** @import { FullSession } from "../../session.js" */
/** @import { Summary } from "#core" */
import { html, nothing } from "lit";
import { notes, toggle } from "../../ui/controls.js";
import { table } from "../../ui/table.js";
import { counted, shortened, visible } from "../../ui/phrases.js";

const LABEL_HEADS = { verdicts: "Verdict", classes: "Class", traces: "Output at each step" };

/** @param {FullSession} session */
export function examplesReview(session) {
  const { accept } = session.document.learning;
  const { result, error } = session.jobs.analyses.readExamples;
  const content = () => {
    if (error) return html`<p class="problem" role="alert">${error.message}</p>`;
    if (!result?.summary) return html`<p class="hint">Reading…</p>`;
    const { summary, alphabet, notices, classes } = result;
    return html`<div class="review-columns">
      <div>${facts(summary, alphabet)} ${classQuestion(session, classes, accept)} ${notes(notices)}</div>
      ${firstRows(summary)}
    </div>`;
  };
  return html`<section class="review" aria-labelledby="review-title">
    <h2 id="review-title">What was read</h2>
    ${content()}
  </section>`;
}

/**
 * Each symbol in a box of its own, so that "ab" cannot be taken for "a" and "b".
 * @param {string[]} symbols
 */
const boxed = (symbols) =>
  symbols.map((symbol) => html`<code class="symbol">${shortened(visible(symbol), 24)}</code> `);

/**
 * @param {Summary} summary
 * @param {string[]} alphabet
 */
function facts({ kind, rows, lengths: [shortest, longest], counts }, alphabet) {
  const lengths =
    shortest === longest ? counted(longest, "symbol") : `${shortest} to ${counted(longest, "symbol")}`;
  const tally = counts.map(
    ([label, count]) => html`<span>${boxed([label])}× ${count.toLocaleString("en")}</span> `,
  );
  return html`<dl class="review-facts">
    <dt>Examples</dt><dd>${counted(rows, "row")}, with words of ${lengths}</dd>
    <dt>Symbols</dt><dd>${alphabet.length ? boxed(alphabet) : "none"}</dd>
    <dt>${kind === "traces" ? "Outputs" : "Labels"}</dt><dd class="tally">${tally}</dd>
  </dl>`;
}

/**
 * @param {FullSession} session
 * @param {string[]} classes
 * @param {string} accept
 */
function classQuestion(session, classes, accept) {
  if (!classes.length) return nothing;
  const choice = (/** @type {string} */ label) =>
    toggle(shortened(label, 24), label === accept, (isChosen) =>
      session.jobs.training.stage(session, { accept: isChosen ? label : "" }),
    );
  return html`<p class="question" role="group" aria-labelledby="accept-question">
    <b id="accept-question">Which label means “accept”?</b> <span class="field">${classes.map(choice)}</span>
  </p>`;
}

/** @param {Summary} summary */
function firstRows({ kind, rows, firstRows }) {
  const caption = rows > firstRows.length ? `The first ${firstRows.length} rows` : "The rows";
  return table(caption, ["Line", "Word", LABEL_HEADS[kind]], firstRows.length, (index) => {
    const { line, word, length, labels } = firstRows[index];
    const rest = length > word.length ? `… (${counted(length, "symbol")})` : "";
    return [
      line,
      length ? html`${boxed(word)}${rest}` : "the empty word",
      kind === "traces" ? boxed(labels) : labels[0],
    ];
  });
}
