// The controls that choose the word.
/** @import { Session } from "../../session.js" */
/** @import { Reel } from "../../ui/tape.js" */
import { html } from "lit";
import { RANDOM_WORD_LENGTH } from "../../engine/tape.js";
import { wordPanel } from "../../ui/word.js";

/**
 * Puts the user's word on the tape, read to its end. The page never replaces it.
 * @param {Session} session
 * @param {string} word
 */
export function setWord({ store, playback }, word) {
  playback.pause();
  store.edit({ word, suggestedWord: undefined }, "word");
  playback.seek(Infinity);
}

/**
 * Plays a word that the page chose.
 * @param {Session} session
 * @param {string} word
 * @param {{ gain?: number }} [settings]
 */
export function playWord({ store, playback }, word, settings) {
  // As a suggestion, the empty word would mean "any word".
  store.edit({ ...settings, word, suggestedWord: word || undefined, step: 0 });
  playback.play();
}

/**
 * @param {Session} session
 * @param {boolean} accepted
 */
function playRandomWord(session, accepted) {
  const { model, ui } = session;
  if (!model.recipe) return;
  try {
    const word = model.automaton?.randomWord(accepted, RANDOM_WORD_LENGTH, Math.random() * 2 ** 32);
    if (word !== undefined) playWord(session, word);
    else
      ui.show({ message: { text: `This automaton accepts ${accepted ? "no word at all" : "every word"}.` } });
  } catch (error) {
    ui.fail(error);
  }
}

/**
 * @param {Session} session
 * @returns {Reel}
 */
export function reelOf({ model, playback }) {
  const { symbols, word } = model.tape;
  return {
    playback,
    alphabet: model.alphabet,
    symbols,
    foreign: word?.foreign,
    rest: word?.rest,
    isStale: model.isStale,
  };
}

/** @param {Session} session */
export function wordControls(session) {
  const { automaton, recipe, tape, emptySign } = session.model;
  const random = (/** @type {boolean} */ accepted, /** @type {string} */ label) =>
    html`<button aria-label="Random ${label} word" aria-disabled=${!recipe}
      @click=${() => playRandomWord(session, accepted)}>${label}</button>`;
  const entry = {
    text: tape.text,
    emptySign,
    isInvalid: Boolean(recipe && tape.word?.problem),
    speller: automaton,
    set: (/** @type {string} */ word) => setWord(session, word),
  };
  return wordPanel(
    reelOf(session),
    entry,
    html`<span class="field">Random ${random(true, "accepted")} ${random(false, "rejected")}</span>`,
  );
}
