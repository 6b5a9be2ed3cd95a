// Why no NFA has fewer states: the fooling set, and what a search adds to it.
/** @import { FullSession } from "../../../session.js" */
/** @import { Smallest } from "./jobs.js" */
import { html, nothing } from "lit";
import { button } from "../../../ui/controls.js";
import { table } from "../../../ui/table.js";
import { counted, shortened, verdictWord, visible } from "../../../ui/phrases.js";
import { playWord } from "../../encode/word.js";
import { term } from "../terms.js";
import { claim, showSmallest } from "./offer.js";

const LONGEST_SHOWN_WORD = 40;

/** @param {FullSession} session */
export function smallestProof(session) {
  return html`<div class="panel fewest" data-panel="smallest" role="group" aria-labelledby="smallest-title">
    <div class="panel-head">
      <h2 id="smallest-title">How few states can an NFA of this language have?</h2>
    </div>
    ${content(session)}
  </div>`;
}

/** @param {FullSession} session */
function content(session) {
  const { model, jobs, host, document } = session;
  const { result, error, status } = jobs.smallest.ofSource;
  if (status === "running") return html`<p class="placeholder" role="status">Searching…</p>`;
  if (!result || !model.recipe) {
    const reason = model.isBlank
      ? "There is no automaton yet."
      : "This waits for the problem above to be corrected.";
    return html`<p class="placeholder">${(model.recipe && error?.message) || reason}</p>`;
  }
  const canShow = !host.readonly && document.variant !== "smallest" && result.size < model.states.length;
  const hasPairs = result.foolingSet.length > 1;
  return html`<div class="argument">
    <div class="reasons">
      <p>
        <b>${claim(result)}</b> That takes ${counted(result.size + 1, "unit")}, one of them for the output.
        ${canShow ? button("Show that NFA", () => showSmallest(session), { kind: "link" }) : nothing}
      </p>
      ${remainder(result)} ${hasPairs ? foolingArgument(session, result) : nothing}
    </div>
    ${hasPairs ? pairs(session, result) : nothing}
  </div>`;
}

/**
 * @param {FullSession} session
 * @param {Smallest} smallest
 */
function foolingArgument(session, { foolingSet, crossings }) {
  const count = foolingSet.length;
  return html`<p>
      Why at least ${count}? Take ${count} pairs of a beginning and an ending
      that together make an accepted word${crossings ? " (the framed cells)" : ""}.
      On its way to accepting, an NFA is in some state between the two.
    </p>
    <p>
      If two pairs shared that state, the NFA would also accept each one’s beginning with the other’s ending.
      But for any two pairs, at least one of those is rejected${crossings ? " (✗)" : ""}.
      So each pair needs its own state.
      Such a list is a ${term(session, "fooling set")}.
    </p>
    ${crossings ? example(session, foolingSet, crossings) : nothing}`;
}

/**
 * The argument for the first two pairs.
 * @param {FullSession} session
 * @param {Smallest["foolingSet"]} foolingSet
 * @param {boolean[][]} crossings
 */
function example(session, [first, second], crossings) {
  const swapped = crossings[0][1] ? { ...second, suffix: first.suffix } : { ...first, suffix: second.suffix };
  const cut = (/** @type {typeof first} */ { prefix, suffix }) =>
    html`<code>${written(session, prefix)}</code> then <code>${written(session, suffix)}</code>`;
  const hasEmptyPart = [first, second].some(({ prefix, suffix }) => !prefix.length || !suffix.length);
  return html`<p>
    For example, ${cut(first)} is accepted, and so is ${cut(second)}, but ${cut(swapped)} is not.
    ${hasEmptyPart ? `${session.model.emptySign} is the empty word.` : nothing}
  </p>`;
}

/**
 * What the fooling set leaves open.
 * @param {Smallest} smallest
 */
function remainder({ size, lowerBound, foolingSet }) {
  const bySearch = lowerBound > Math.max(1, foolingSet.length);
  const byHand = foolingSet.length > 1 ? " The argument that can be checked by hand reaches less far." : "";
  const searched =
    "An exhaustive search has ruled out every NFA of up to " +
    `${counted(lowerBound - 1, "state")}.${byHand}`;
  const found = counted(size, "state");
  const open = `The search ran out of steps, so it is open whether fewer than ${found} would do.`;
  return html`${bySearch ? html`<p>${searched}</p>` : nothing}
    ${lowerBound < size ? html`<p>${open}</p>` : nothing}`;
}

/**
 * @param {FullSession} session
 * @param {string[]} word
 */
function written({ model }, word) {
  const text = word.length ? model.automaton?.writeWord(word) : model.emptySign;
  return shortened(visible(text ?? ""), LONGEST_SHOWN_WORD);
}

/**
 * @param {FullSession} session
 * @param {Smallest} smallest
 */
function pairs(session, { foolingSet, crossings }) {
  const code = (/** @type {string[]} */ word) => html`<code>${written(session, word)}</code>`;
  if (!crossings) {
    const row = (/** @type {number} */ index) => [
      index + 1,
      code(foolingSet[index].prefix),
      code(foolingSet[index].suffix),
    ];
    return table("The fooling set", ["Pair", "Beginning", "Ending"], foolingSet.length, row);
  }
  /** @type {(row: number, column: number) => unknown} */
  const cell = (row, column) => {
    const word = [...foolingSet[row].prefix, ...foolingSet[column].suffix];
    const accepted = crossings[row][column];
    const label = `${written(session, word)} is ${verdictWord(accepted)}ed. Play it.`;
    const play = () => playWord(session, session.model.automaton?.writeWord(word) ?? "");
    return html`<button class="crossing ${accepted ? "holds" : "failing"} ${row === column ? "own" : ""}"
      tabindex=${row === column ? 0 : -1} aria-label=${label} title=${label}
      @click=${play}>${accepted ? "✓" : "✗"}</button>`;
  };
  const invitation = session.host.shows("tape") ? " Press a cell to play its word." : "";
  return table(
    `Is a row’s beginning, then a column’s ending, accepted?${invitation}`,
    ["Ending →", ...foolingSet.map(({ suffix }) => code(suffix))],
    foolingSet.length,
    (row) => [code(foolingSet[row].prefix), ...foolingSet.map((_, column) => cell(row, column))],
  );
}
