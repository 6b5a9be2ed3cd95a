/**
 * @param {readonly unknown[]} a
 * @param {readonly unknown[]} b
 */
export const sameKeys = (a, b) => a.length === b.length && a.every((key, index) => Object.is(key, b[index]));

/**
 * Uses an object of the core and frees it, as its memory is outside the garbage collector's sight.
 * @template {{ free(): void }} Owned
 * @template T
 * @param {Owned} owned
 * @param {(owned: Owned) => T} use
 */
export function using(owned, use) {
  try {
    return use(owned);
  } finally {
    owned.free();
  }
}

/**
 * A value that is computed again only when its keys change. It owns the value, and frees it.
 * @template T
 */
export class Derived {
  /** @type {T | undefined} */
  value;
  /** @type {import("./engine.js").NeuromataError | undefined} */
  error;
  /** @type {unknown[]} */
  #keys = [];

  /**
   * @param {unknown[]} keys
   * @param {() => T | undefined} compute
   */
  update(keys, compute) {
    if (sameKeys(keys, this.#keys)) return this.value;
    this.clear();
    this.#keys = keys;
    try {
      this.value = compute();
    } catch (error) {
      this.error = /** @type {typeof this.error} */ (error);
    }
    return this.value;
  }

  clear() {
    /** @type {{ free?: () => void } | undefined} */ (this.value)?.free?.();
    this.value = this.error = undefined;
    this.#keys = [];
  }
}
