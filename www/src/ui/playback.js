/** Steps per second that the speed control offers. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 30, 200];
/** Play begins this far into a step, so that the first symbol follows the press at once. */
const HEAD_START = 0.8;
/** A tab in the background gets no frames, and should not leap ahead on its return. */
const LONGEST_FRAME_MS = 250;

/** A position on a tape of steps, which can move by itself. */
export class Playback {
  step = 0;
  last = 0;
  playing = false;
  speed = 1;
  /** Whether the position was reached by one step forwards, which is the move worth animating. */
  advanced = false;
  #frame = 0;

  /**
   * @param {() => void} changed
   * @param {(step: number) => void} [moved]
   */
  constructor(changed, moved) {
    this.changed = changed;
    this.moved = moved;
  }

  /**
   * @param {number} last
   * @param {number} step Where to stand, if the tape reaches that far.
   */
  resize(last, step) {
    this.last = last;
    this.advanced &&= step === this.step;
    this.step = Math.min(step, last);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.changed();
  }

  /**
   * Chooses the slowest speed that plays the whole tape in this time.
   * @param {number} seconds
   */
  fitInto(seconds) {
    this.setSpeed(SPEEDS.find((speed) => speed * seconds >= this.last) ?? Math.max(...SPEEDS));
  }

  /**
   * The same for a word, which plays at a symbol a second at least.
   * @param {number} seconds
   */
  fitWordInto(seconds) {
    this.fitInto(Math.min(seconds, this.last || 1));
  }

  /** @param {number} step */
  seek(step) {
    this.pause();
    this.#moveTo(step);
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  play() {
    this.pause();
    if (this.step >= this.last) this.#moveTo(0);
    this.playing = true;
    let before = performance.now();
    // The steps that are due, with their fraction.
    let owed = HEAD_START;
    const tick = (/** @type {number} */ now) => {
      owed += (Math.min(Math.max(now - before, 0), LONGEST_FRAME_MS) / 1000) * this.speed;
      before = now;
      this.playing = this.step + Math.floor(owed) < this.last;
      if (owed >= 1 || !this.playing) this.#moveTo(this.step + Math.floor(owed));
      owed %= 1;
      if (this.playing) this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
    this.changed();
  }

  /** @param {number} step */
  #moveTo(step) {
    const target = Math.max(0, Math.min(Math.round(step) || 0, this.last));
    this.advanced = target === this.step + 1;
    this.step = target;
    this.moved?.(target);
    this.changed();
  }
}
