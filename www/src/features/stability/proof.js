/** @import { FullSession } from "../../session.js" */
/** @import { Network } from "#core" */
import { html, nothing } from "lit";
import { Runner } from "../../engine/runner.js";
import { button } from "../../ui/controls.js";
import { reveal } from "../../ui/settle.js";
import { term } from "../../ui/terms.js";
import { counted, gainText, shortened } from "../../ui/phrases.js";
import { knownGains, standingOf } from "../encode/gain.js";
import { playWord } from "../encode/word.js";

/** A counterexample plays faster if it would take longer than this. */
const WATCHABLE_SECONDS = 14;
const HARMLESS_DRIFT =
  "Units may enter the forbidden band, but in this automaton they never change a verdict.";

/**
 * @param {FullSession} session
 * @param {{ gain: number, word: string }} counterexample
 */
function play(session, { gain, word }) {
  playWord(session, word, { gain });
  session.playback.fitInto(WATCHABLE_SECONDS);
  reveal(session, ".neurons");
}

/**
 * @param {FullSession} session
 * @param {Network} network
 */
async function breakIt(session, network) {
  const { recipe } = session.model;
  if (!recipe) return;
  const runner = new Runner(session.engine);
  const input = { ...recipe, sigmoid: network.sigmoid, gain: knownGains(session, network).refutedUpTo };
  const failure = await runner.run("visibleFailure", input).finally(() => runner.stop());
  if (failure && session.model.recipe && session.model.network === network) play(session, failure);
}

/**
 * The verdict at this gain, and the least gain that can be proved.
 * @param {FullSession} session
 */
export function proofStrip(session) {
  const { recipe, network } = session.model;
  const waiting = "Nothing is proved until there is an automaton without a problem.";
  const content = recipe && network ? proof(session, network) : html`<p class="verdict hint">${waiting}</p>`;
  return html`<div class="panel proof" role="group" aria-label="Proof">${content}</div>`;
}

/**
 * @param {FullSession} session
 * @param {Network} network
 */
function proof(session, network) {
  const obstacle = whyUnbreakable(session, network);
  // The failure is chosen just under the highest refuted gain, which only the finished search knows.
  const disabled = !session.jobs.analyses.gainMap.result?.refuted.length;
  const title = "Lower the gain, and play a word that the network misjudges";
  const remark = obstacle ? html`<small>${obstacle}</small>` : nothing;
  const onClick = () => session.act(() => breakIt(session, network));
  return html`<p class="verdict ${standingOf(session)}" role="status">${verdict(session, network)}</p>
    <p class="gains">${leastGain(session, network)}${remark}</p>
    ${button("Break it", onClick, { disabled, kind: "primary", title })}`;
}

/**
 * @param {FullSession} session
 * @param {Network} network
 */
function verdict(session, network) {
  const { result, error } = session.jobs.analyses.verify;
  const at = `At H = ${gainText(network.gain)}`;
  switch (standingOf(session)) {
    case "proved":
      return html`<strong>✓ Proved</strong> ${at} the network is right on every word, of any length.
        ${network.gain < network.eta ? HARMLESS_DRIFT : ""}`;
    case "refuted":
      return html`<strong>✗ Refuted</strong> ${at} it misjudges
        ${counterexample(session, result?.counterexample)}`;
    case "checking":
      return html`<strong>Checking…</strong>`;
    default: {
      const found = result
        ? `${at} neither a proof nor a counterexample was found.`
        : "The search was cancelled.";
      const sinks = network.eps1 === undefined ? "Its units sink towards ½, where rounding decides." : "";
      return html`<strong>? Unknown</strong> ${error?.message ?? found} ${sinks}`;
    }
  }
}

/**
 * @param {FullSession} session
 * @param {{ gain: number, word: string, length: number } | undefined} found
 */
function counterexample(session, found) {
  const { symbols, word } = session.model.tape;
  if (word?.reading.endsWrongly && !word.problem)
    return `the word on the tape, a counterexample of ${counted(symbols.length, "symbol")}.`;
  if (!found) return "some words.";
  return html`this counterexample of ${counted(found.length, "symbol")}:
    <button class="word-button" title="Play it"
      @click=${() => play(session, found)}>${shortened(found.word, 18)}</button>`;
}

/**
 * @param {FullSession} session
 * @param {Network} network
 */
function leastGain(session, network) {
  const { gainMap, verify } = session.jobs.analyses;
  const cancel = () => {
    gainMap.cancel();
    verify.cancel();
  };
  const retry = () => {
    session.jobs.analyses.stop();
    session.sync();
  };
  const searching = html`<progress aria-label="Search for the least gain"
    .value=${gainMap.progress}></progress> ${button("Cancel", cancel)}`;
  const least = gainMap.result
    ? html`<b>${gainMap.result.smallest.toFixed(4)}</b>`
    : html`not known ${button("Run again", retry)}`;
  const shown = gainMap.status === "running" ? searching : least;
  const eta = html`${term(session, "η")} = ${network.eta.toFixed(4)}`;
  return html`<span>Least gain proved for this automaton: ${shown}</span>
    <span>For every automaton with χ = ${network.chi}: ${eta}</span>`;
}

/**
 * @param {FullSession} session
 * @param {Network} network
 */
function whyUnbreakable({ jobs }, { chi }) {
  if (jobs.analyses.gainMap.result?.refuted.length !== 0) return "";
  if (chi <= 1) return "It cannot be broken: no unit has two inputs, so leaks never add up.";
  return "It could not be broken: at no gain did the search find a word whose verdict the leaks change.";
}
