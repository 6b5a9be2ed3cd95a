/** `automaton` is proved smallest if its `size` is `lowerBound`. It may have several start states. */
export interface SmallestNfa {
  automaton: Automaton;
  lowerBound: number;
  /**
   * Words of the language, each cut in two. Of any two, one prefix with the other's suffix is no word of the language,
   * so each needs a state of its own. If there are fewer than `lowerBound`, the rest of the proof was an exhaustive search.
   */
  foolingSet: { prefix: string[]; suffix: string[] }[];
}
export interface SubsetDfa {
  /** Its states are named as sets, in the order in which they were met. */
  automaton: Automaton;
  /** For each of its states, the indices of the NFA's states in it. */
  sets: number[][];
  /** Whether each set accepts. */
  accepting: boolean[];
  
  /** A shortest word whose last symbol takes a move that is still missing. A complete construction has none. */
  nextWord?: string[];
}
/** The alphabet is the first `symbols` letters, by default a and b. The default seed is 1. */
export interface RandomOptions { symbols?: number; seed?: number }
