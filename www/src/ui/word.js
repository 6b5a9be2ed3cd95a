// The controls that choose the word on a tape.
/** @import { TapeState } from "./tape.js" */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { iconButton, valueOf } from "./controls.js";
import { scrubber, speedChoice } from "./transport.js";
import { shortened, visible } from "./phrases.js";

const LONGEST_SHOWN_WORD = 20_000;
const MOST_SYMBOL_KEYS = 6;
/** A word of up to this many symbols has room on the tape, where a click picks the position. */
const LONGEST_WITHOUT_SCRUBBER = 12;

/**
 * @typedef {object} Entry
 * @property {string} text
 * @property {string} emptySign
 * @property {boolean} isInvalid
 * @property {{ writeWord(symbols: string[]): string } | undefined} speller
 * @property {(word: string) => void} set
 */

/**
 * @param {TapeState} tapeState
 * @param {Entry} entry
 * @param {unknown} suggestions Controls that choose a word for the user.
 */
export function wordPanel(tapeState, entry, suggestions) {
  const { playback } = tapeState;
  const position = `${playback.step} of ${playback.last} symbols read`;
  return html`<div class="panel word-controls" role="group" aria-label="Choice of the word">
    <span class="field word">${wordField(tapeState, entry)} ${symbolKeys(tapeState, entry)}</span>
    ${suggestions} ${speedChoice(playback)}
    ${playback.last > LONGEST_WITHOUT_SCRUBBER ? scrubber(playback, position) : nothing}
  </div>`;
}

/**
 * @param {TapeState} tapeState
 * @param {Entry} entry
 */
function wordField({ playback }, { text, emptySign, isInvalid, set }) {
  const isLong = text.length > LONGEST_SHOWN_WORD;
  const paste = (/** @type {ClipboardEvent} */ event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.length <= LONGEST_SHOWN_WORD) return;
    // The field would take seconds to lay it out.
    event.preventDefault();
    set(pasted);
  };
  const playOnEnter = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter") playback.play();
  };
  return html`<label class="field">Word
    <input type="text" spellcheck="false" autocapitalize="off" autocomplete="off" aria-describedby="narration"
      placeholder=${isLong ? shortened(text, 24) : `${emptySign}, the empty word`}
      aria-invalid=${isInvalid}
      .value=${live(isLong ? "" : text)}
      @input=${(/** @type {Event} */ event) => set(valueOf(event))}
      @paste=${paste}
      @keydown=${playOnEnter} />
  </label>`;
}

/**
 * Writes the word with a pointer.
 * @param {TapeState} tapeState
 * @param {Entry} entry
 */
function symbolKeys({ alphabet, symbols }, { speller, isInvalid, set }) {
  if (!speller || alphabet.length > MOST_SYMBOL_KEYS) return nothing;
  const word = () => Array.from(symbols, (symbol) => alphabet[symbol]);
  const write = (/** @type {string[]} */ word) => set(speller.writeWord(word));
  const key = (/** @type {string} */ symbol) =>
    html`<button class="key" aria-label="Add ${visible(symbol)} to the word" title="Add it to the word"
      @click=${() => write([...word(), symbol])}>${shortened(visible(symbol), 5)}</button>`;
  const erase = () => write(isInvalid ? word() : word().slice(0, -1));
  return html`${alphabet.map(key)} ${iconButton("erase", "Erase the last symbol", erase)}`;
}
