// What a run has found: first how far the examples bear the machine out, then what is known of the network.
/** @import { FullSession } from "../../session.js" */
/** @import { Support } from "#core" */
/** @import { Result } from "./training.js" */
import { html, nothing } from "lit";
import { button, notes } from "../../ui/controls.js";
import { term } from "../../ui/network-terms.js";
import { reveal } from "../../ui/settle.js";
import { counted, shortened, verdictWord } from "../../ui/phrases.js";
import { play } from "../inspect/tape.js";
import { nameOfStage } from "./methods.js";

/** @param {Support} support */
export const explained = ({ labels, explained }) =>
  explained === labels
    ? `gets all ${counted(labels, "label")} right`
    : `agrees with ${explained.toLocaleString("en")} of the ${counted(labels, "label")}`;

/**
 * Whether a disagreement is more likely the label's fault than the machine's.
 * @param {FullSession} session
 * @param {Result} result
 */
export const blamesLabels = ({ jobs: { training } }, { flipped }) =>
  training.status === "done" && !training.frames.at(-1)?.advice && flipped?.count !== 0;

/**
 * @param {FullSession} session
 * @param {Result} result
 */
const equalsTarget = ({ jobs }, { difference }) => Boolean(jobs.training.data?.target) && !difference;

/**
 * A label as a person would call it.
 * @param {Result} result
 * @param {string} label
 */
export const labelName = ({ hasVerdicts }, label) => (hasVerdicts ? verdictWord(label === "1") : label);

/** @param {number} seconds */
export const inSeconds = (seconds) => `${Number(seconds.toPrecision(2))} s`;

/**
 * Symbols are run together only if each is one character.
 * @param {FullSession} session
 * @param {string[]} word
 */
export function spelled({ jobs, model }, word) {
  const hasLongSymbols = jobs.training.data?.alphabet.some((symbol) => [...symbol].length > 1);
  return word.join(hasLongSymbols ? " " : "") || model.emptySign;
}

/** @type {(text: unknown) => unknown} */
const good = (text) => html`<li class="holds">✓ ${text}</li>`;
/** @type {(text: unknown) => unknown} */
const bad = (text) => html`<li class="failing">✗ ${text}</li>`;
/** @type {(text: unknown) => unknown} */
const doubtful = (text) => html`<li class="doubtful">? ${text}</li>`;

/**
 * @param {FullSession} session
 * @param {Result} result
 */
export function report(session, result) {
  const { status, frames } = session.jobs.training;
  const cancelled =
    status === "cancelled" ? `Cancelled after ${counted(frames.at(-1)?.epoch ?? 0, "epoch")}. ` : "";
  const states = counted(result.learned.size, "state");
  const fit = explained(result.support);
  return html`<p class="finding">${cancelled}<strong>A machine of ${states}</strong> ${fit}.</p>
    <ul class="facts">${facts(session, result)}</ul>
    ${notes(cautions(session, result))}`;
}

/**
 * @param {FullSession} session
 * @param {Result} result
 */
export const aboutNetwork = (session, result) =>
  html`<p class="panel about-network">
    ${origin(session, result)} ${proof(session, result)} ${breaking(session, result)}
  </p>`;

/**
 * Few spreadsheets have a row for it, and the start state's label may then rest on nothing.
 * @param {FullSession} session
 */
function lacksEmptyWord({ jobs }) {
  const summary = jobs.analyses.readExamples.result?.summary;
  return summary !== undefined && summary.kind !== "traces" && summary.lengths[0] > 0;
}

/**
 * @param {FullSession} session
 * @param {Result} result
 */
function facts(session, result) {
  const { support, difference, heldOut, networkScore } = result;
  const transitions = counted(support.transitions, "transition");
  const isFailure = Boolean(session.jobs.training.frames.at(-1)?.advice);
  const list = [];
  if (session.jobs.training.data?.target)
    list.push(
      difference
        ? bad(html`differs from the target on <code>${shortened(spelled(session, difference), 40)}</code>`)
        : good("equal to the target"),
    );
  if (isFailure || (!result.fits && !blamesLabels(session, result)))
    list.push(bad("does not explain the examples"));
  else {
    if (result.suspects.length) list.push(suspicion(session, result));
    if (support.open)
      list.push(
        doubtful(
          html`${term(session, "open", `the examples leave open ${support.open}`)} of its ${transitions}`,
        ),
      );
    else if (!difference && !(result.thin && !session.jobs.training.data?.target))
      list.push(good(html`the examples ${term(session, "open", "pin down")} all its ${transitions}`));
  }
  if (lacksEmptyWord(session)) list.push(doubtful("no example is the empty word, so its label is a guess"));
  if (heldOut) {
    const words = counted(heldOut.count, "held-out word");
    const ofNetwork = result.stage === "rounded" ? "" : ` and the network ${networkScore}`;
    list.push(html`<li>of ${words}, the machine gets ${heldOut.machine} right${ofNetwork}</li>`);
  }
  return list;
}

/**
 * @param {FullSession} session
 * @param {Result} result
 */
function suspicion(session, { suspects, flipped }) {
  const rows = `${counted(suspects.length, "row")} ${suspects.length === 1 ? "looks" : "look"} wrong`;
  const show = button("List them", () => reveal(session, "[data-panel=suspects]"));
  const list = session.host.shows("machines") ? show : nothing;
  if (flipped?.areTheSuspects) return good(html`${rows}: just those that the noise changed ${list}`);
  return doubtful(html`${rows}${flipped ? `, and the noise changed ${flipped.count}` : ""} ${list}`);
}

/**
 * @param {FullSession} session
 * @param {Result} result
 */
function cautions(session, result) {
  const { fits, thin, difference } = result;
  const advice = session.jobs.training.frames.at(-1)?.advice;
  if (advice) return [advice];
  if (thin && !equalsTarget(session, result))
    return [
      "These are few labels for so many states, so other machines may fit as well. More examples would help.",
    ];
  return fits && difference
    ? ["Fitting every label did not make it right. Try more words, or another seed."]
    : [];
}

/**
 * @param {FullSession} session
 * @param {Result} result
 */
function origin(session, { architecture, merged, elapsed }) {
  const time = inSeconds(elapsed / 1000);
  const wasSecond = session.jobs.training.frames[0]?.architecture !== architecture;
  if (merged)
    return html`Found in ${time} by ${term(session, "merging", "merging states")},
      as no network did as well.`;
  if (architecture === "won-park")
    return html`Found in ${time} by ${term(session, "won-park", "Won and Park’s network")}.`;
  const firstTry = wasSecond
    ? "; Won and Park’s network was tried first, but gave no small machine that fits"
    : "";
  return html`Found in ${time} by ${term(session, "softmax", "a second-order network")},
    then ${term(session, "finishing", "finished on the examples")}${firstTry}.`;
}

/**
 * @param {FullSession} session
 * @param {Result} result
 */
function proof(session, result) {
  const { proved, stage, networks } = result;
  const name = nameOfStage(stage, networks);
  const caution = equalsTarget(session, result) ? "" : " That does not make the machine right.";
  if (!proved) return html`It is not proved that the network ${name} equals this machine on long words.`;
  if (stage === "rounded")
    return html`There is no proof for the network as trained. It is proved that
      ${term(session, stage, "a copy with weights of 0 and 1")}
      equals this machine on words of every length.${caution}`;
  const which = stage === "anchored" ? term(session, stage, name) : name;
  return html`It is proved that the network ${which} equals this machine on words of every length.${caution}`;
}

/**
 * @param {FullSession} session
 * @param {Result} result
 */
function breaking(session, result) {
  const { firstStage, probe } = session.jobs.training;
  const word = firstStage?.word;
  if (!word) return nothing;
  const { stage } = result.networks[0];
  const breakIt = () => {
    session.jobs.training.replay.pause();
    probe.open(result, stage);
    play(session, probe.portrayal, probe.portrayal.portrait?.writeWord(word) ?? "");
  };
  const action = session.host.shows("training")
    ? button("Break it", breakIt, { title: "Plays that word" })
    : nothing;
  return html`<span>The network ${nameOfStage(stage, result.networks)} disagrees with the machine
    on a word of ${counted(word.length, "symbol")}. ${action}</span>`;
}
