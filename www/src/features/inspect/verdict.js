// What is known of the network on words of every length.
/** @import { FullSession } from "../../session.js" */
import { html, nothing } from "lit";
import { button } from "../../ui/controls.js";

import { term } from "../../ui/network-terms.js";
import { counted, shortened } from "../../ui/phrases.js";
import { adjust } from "./inspection.js";
import { listed } from "./setup.js";
import { play } from "./tape.js";

/** The characters that are shown at each end of a long counterexample. */
const SHOWN_END = 14;

/** @param {FullSession} session */
export const verdict = (session) =>
  html`<div class="panel outcome" role="status">${obstacle(session) ?? finding(session)}</div>`;

/** @param {FullSession} session */
function obstacle(session) {
  const { model, host, jobs } = session;
  const { network, problem, facts, isExtracted, task } = jobs.inspection;
  if (!network)
    return html`<p>No verdict until the network can be read.
      ${host.shows("model") ? nothing : problem?.message}</p>`;
  if (!isExtracted && !model.recipe) {
    const what = model.problem ? `has a problem. ${model.problem.message}` : "is still blank.";
    return html`<p class="problem">The automaton in Encode ${what}</p>`;
  }
  if (!task.error) return undefined;
  const symbols = listed(model.alphabet);
  const canRename =
    !isExtracted &&
    !host.readonly &&
    facts?.alphabet.length === model.alphabet.length &&
    symbols !== listed(facts.alphabet);
  const rename = () => adjust(session, { alphabet: symbols, word: undefined, step: 0 });
  const renameButton = canRename ? button(`Call the inputs ${shortened(symbols, 30)}`, rename) : nothing;
  return html`<p class="problem">${task.error.message} ${renameButton}</p>`;
}

/** @param {FullSession} session */
function finding(session) {
  const { task, machine, isExtracted, portrayal } = session.jobs.inspection;
  const { portrait } = portrayal;
  const { result } = task;
  const what = isExtracted
    ? `the extracted ${machine?.isAcceptor ? "automaton" : "machine"}`
    : "the automaton in Encode";
  if (task.status === "cancelled")
    return html`<p><strong>Stopped.</strong> Nothing is known of long words.</p>`;
  if (!result) {
    const firstStage = isExtracted ? "Extracting the automaton" : "Checking";
    const doing = machine ? "Looking for a proof, or for a word that the network gets wrong" : firstStage;
    return html`<p>${doing}…</p>${button("Stop", () => task.cancel())}`;
  }
  if (result.verdict === "proved")
    return html`<p><strong class="holds">✓ Proved.</strong> The network gives the same answer as ${what}
      ${term(session, "proved", "on every word, of any length")}.</p>`;
  if (!result.word || !portrait)
    return html`<p><strong>? Unknown.</strong> No word was found on which the network
      differs from ${what}, and no proof that there is none.
      Large networks often end here.</p>`;
  const word = portrait.writeWord(result.word);
  const shown = word
    ? html`<code>${bothEnds(word)}</code> (${counted(result.word.length, "symbol")})`
    : "the empty word";
  const breakButton = button("Break it", () => play(session, portrayal, word), {
    kind: "primary",
    title: "Plays the counterexample",
  });
  return html`<p class="refutation"><strong class="failing">✗ Not on every word.</strong>
    The network differs from ${what} on this
    ${term(session, "counterexample")}: ${shown}</p>
    ${breakButton}`;
}

/**
 * A long counterexample often repeats itself in the middle, and is decided at its ends.
 * @param {string} word
 */
function bothEnds(word) {
  const characters = [...word];
  if (characters.length <= 2 * SHOWN_END + 1) return word;
  return `${characters.slice(0, SHOWN_END).join("")}…${characters.slice(-SHOWN_END).join("")}`;
}
