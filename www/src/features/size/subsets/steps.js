// The buttons that work through the construction as a textbook does. Each step is a word on the tape,
// so that the NFA and the network show it too.
/** @import { FullSession } from "../../../session.js" */
/** @import { LabDocument } from "../../../document/document.js" */
/** @import { Construction } from "./construction.js" */
import { html } from "lit";
import { NO_SUBSETS } from "../../../document/document.js";
import { button } from "../../../ui/controls.js";

/**
 * @param {FullSession} session
 * @param {string[]} symbols
 * @param {number} step
 * @param {Partial<LabDocument>} change
 */
function putOnTape({ model, store, playback }, symbols, step, change) {
  playback.pause();
  const word = model.automaton?.writeWord(symbols) ?? "";
  store.edit({ ...change, word, suggestedWord: undefined, step }, "subsets");
}

/**
 * @param {FullSession} session
 * @param {ReturnType<Construction["at"]>} construction
 */
export function stepButtons(session, { built, wholeError }) {
  const { document, store, playback, model, jobs } = session;
  const { words, isWhole } = document.subsets;
  const next = () => {
    const word = built?.nextWord ?? [];
    putOnTape(session, word, word.length - 1, jobs.construction.keepingWord(session));
    // As a step of its own, the last symbol is animated.
    playback.seek(word.length);
  };
  const back = () => {
    const last = words.at(-1);
    if (isWhole) store.edit({ subsets: { words, isWhole: false } });
    else if (!last) playback.seek(playback.step - 1);
    else
      putOnTape(
        session,
        last.filter((symbol) => model.alphabet.includes(symbol)),
        last.length,
        { subsets: { words: words.slice(0, -1), isWhole } },
      );
  };
  const finish = () => {
    if (wholeError)
      session.ui.show({ message: { text: `The whole DFA is too large to show. ${wholeError.message}` } });
    else store.edit({ subsets: { words, isWhole: true } });
  };
  const clear = () => {
    playback.pause();
    store.edit({ subsets: NO_SUBSETS, step: 0 });
  };
  const isBare = !isWhole && !words.length && playback.step === 0;
  const isComplete = Boolean(built && !built.nextWord);
  return html`<div class="controls construction-steps" role="group" aria-label="Subset construction">
    ${button("Back", back, { disabled: isBare })}
    ${button("Next transition", next, { disabled: !built?.nextWord, title: "Puts a word on the tape that ends in the first missing transition" })}
    ${button("Build all", finish, { disabled: isComplete })}
    ${button("Start over", clear, { disabled: isBare })}
  </div>`;
}
