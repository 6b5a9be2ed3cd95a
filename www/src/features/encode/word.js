// The controls that choose the word.
/** @import { Session } from "../../session.js" */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { RANDOM_WORD_LENGTH } from "../../engine/tape.js";
import { iconButton, valueOf } from "../../ui/controls.js";
import { scrubber, speedChoice } from "../../ui/transport.js";
import { shortened, visible } from "../../ui/words.js";

const LONGEST_SHOWN_WORD = 20_000;
const MOST_SYMBOL_KEYS = 6;
/** A word of up to this many symbols has room on the tape, where a click picks the position. */
const LONGEST_WITHOUT_SCRUBBER = 12;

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

/** @param {Session} session */
export function wordControls(session) {
  const { model, playback } = session;
  const random = (/** @type {boolean} */ accepted, /** @type {string} */ label) =>
    html`<button aria-label="Random ${label} word" aria-disabled=${!model.recipe}
      @click=${() => playRandomWord(session, accepted)}>${label}</button>`;
  const position = `${playback.step} of ${playback.last} symbols read`;
  return html`<div class="panel word-controls" role="group" aria-label="Choice of the word">
    <span class="field word">${wordField(session)} ${symbolKeys(session)}</span>
    <span class="field">Random ${random(true, "accepted")} ${random(false, "rejected")}</span>
    ${speedChoice(playback)}
    ${playback.last > LONGEST_WITHOUT_SCRUBBER ? scrubber(playback, position) : nothing}
  </div>`;
}

/** @param {Session} session */
function wordField(session) {
  const { model, playback } = session;
  const { text, word } = model.tape;
  const isLong = text.length > LONGEST_SHOWN_WORD;
  const paste = (/** @type {ClipboardEvent} */ event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.length <= LONGEST_SHOWN_WORD) return;
    // The field would take seconds to lay it out.
    event.preventDefault();
    setWord(session, pasted);
  };
  return html`<label class="field">Word
    <input type="text" spellcheck="false" autocapitalize="off" autocomplete="off" aria-describedby="narration"
      placeholder=${isLong ? shortened(text, 24) : `${model.emptySign}, the empty word`}
      aria-invalid=${Boolean(model.recipe && word?.problem)}
      .value=${live(isLong ? "" : text)}
      @input=${(/** @type {Event} */ event) => setWord(session, valueOf(event))}
      @paste=${paste}
      @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && playback.play()} />
  </label>`;
}

/**
 * Writes the word with a pointer.
 * @param {Session} session
 */
function symbolKeys(session) {
  const { automaton, alphabet, tape } = session.model;
  if (!automaton || alphabet.length > MOST_SYMBOL_KEYS) return nothing;
  const symbols = () => Array.from(tape.symbols, (symbol) => alphabet[symbol]);
  const write = (/** @type {string[]} */ word) => setWord(session, automaton.writeWord(word));
  const key = (/** @type {string} */ symbol) =>
    html`<button class="key" aria-label="Add ${visible(symbol)} to the word" title="Add it to the word"
      @click=${() => write([...symbols(), symbol])}>${shortened(visible(symbol), 5)}</button>`;
  const erase = () => write(tape.word?.problem ? symbols() : symbols().slice(0, -1));
  return html`${alphabet.map(key)} ${iconButton("erase", "Erase the last symbol", erase)}`;
}
