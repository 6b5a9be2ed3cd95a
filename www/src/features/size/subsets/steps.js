// The buttons that work through the construction as a textbook does. Each step is a word on the tape,
// so that the NFA and the network show it too.
/** @import { FullSession } from "../../../session.js" */

/** @import { Construction } from "./construction.js" */
import { html } from "lit";
import { NO_SUBSETS } from "../../../document/document.js";
import { button } from "../../../ui/controls.js";

/**
 * Reads a word whose last symbol takes the first missing transition. The user's own word is set aside.
 * @param {FullSession} session
 * @param {string[]} symbols
 */
function next(session, symbols) {
  const { document, model, store, playback, jobs } = session;
  const { words } = jobs.construction.keepingWord(session).subsets ?? document.subsets;
  const subsets = { words, isWhole: false, ownWord: document.subsets.ownWord ?? document.word };
  const word = model.automaton?.writeWord(symbols) ?? "";
  playback.pause();
  store.edit({ subsets, word, step: symbols.length - 1 });
  // As a step of its own, the last symbol is animated.
  playback.seek(symbols.length);
}

/** @param {FullSession} session */
function back(session) {
  const { document, model, store, playback } = session;
  const { words, isWhole, ownWord } = document.subsets;
  const last = words.at(-1)?.filter((symbol) => model.alphabet.includes(symbol));
  playback.pause();
  if (isWhole) store.edit({ subsets: { ...document.subsets, isWhole: false } });
  else if (last) {
    const subsets = { words: words.slice(0, -1), isWhole, ownWord };
    store.edit({
      subsets,
      word: model.automaton?.writeWord(last),
      step: last.length,
    });
  } else if (ownWord === undefined) playback.seek(playback.step - 1);
  else startOver(session);
}

/** @param {FullSession} session */
function startOver({ document, store, playback }) {
  playback.pause();
  store.edit({ subsets: NO_SUBSETS, word: document.subsets.ownWord ?? document.word, step: 0 });
}

/**
 * @param {FullSession} session
 * @param {ReturnType<Construction["at"]>} construction
 */
export function stepButtons(session, { built, wholeError }) {
  const { document, store, playback, model, ui } = session;
  const { words, isWhole, ownWord } = document.subsets;
  const buildAll = () => {
    if (wholeError)
      ui.show({ message: { text: `The whole DFA is too large to show. ${wholeError.message}` } });
    else store.edit({ subsets: { ...document.subsets, isWhole: true } });
  };
  const isBare = !isWhole && !words.length && playback.step === 0 && ownWord === undefined;
  const nextWord = model.recipe && built?.nextWord;
  const hasShortNames = built && !built.names[0].includes(model.states[built.sets[0][0]]);
  return html`<div class="controls construction-steps" role="group" aria-label="Subset construction">
    ${button("Back", () => back(session), { disabled: isBare })}
    ${button("Next transition", () => next(session, nextWord ?? []), { disabled: !nextWord })}
    ${button("Build all", buildAll, { disabled: !nextWord })}
    ${button("Start over", () => startOver(session), { disabled: isBare })}
    <p class="hint">
      ${ownWord === undefined ? "" : "Each step puts a word on the tape. Start over brings yours back."}
      ${hasShortNames && ownWord === undefined ? "In the diagram, {0,1} is short for {q0, q1}." : ""}
    </p>
  </div>`;
}
