// The controls that choose the word.
/** @import { Session } from "../../session.js" */
/** @import { TapeState } from "../../ui/tape.js" */
import { html, nothing } from "lit";
import { RANDOM_WORD_LENGTH } from "../../engine/tape.js";
import { wordPanel } from "../../ui/word.js";

/**
 * The subset construction keeps what it has met in a word that leaves the tape.
 * @param {Session} session
 */
const keepingWord = (session) => session.jobs?.construction.keepingWord(session);

/**
 * Puts the user's word on the tape, read to its end. The page never replaces it.
 * @param {Session} session
 * @param {string} word
 */
export function setWord(session, word) {
  const { store, playback } = session;
  playback.pause();
  store.edit({ ...keepingWord(session), word, suggestedWord: undefined }, "word");
  playback.seek(Infinity);
}

/**
 * Plays a word that the page chose.
 * @param {Session} session
 * @param {string} word
 * @param {{ gain?: number }} [settings]
 */
export function playWord(session, word, settings) {
  const { store, playback } = session;
  // As a suggestion, the empty word would mean "any word".
  store.edit({ ...keepingWord(session), ...settings, word, suggestedWord: word || undefined, step: 0 });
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
 * @returns {TapeState}
 */
export function tapeStateOf({ model, playback }) {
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
    tapeStateOf(session),
    entry,
    session.omits("random")
      ? nothing
      : html`<span class="field">Random ${random(true, "accepted")} ${random(false, "rejected")}</span>`,
  );
}
