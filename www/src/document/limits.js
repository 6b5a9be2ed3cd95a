// The page's limits that several parts share. The core has its own.

/** Past this, diagrams give way to matrices. */
export const MOST_DRAWN_STATES = 60;
/** In characters. A text area with megabytes in it takes seconds to lay out. */
export const LONGEST_EDITABLE = 300_000;
export const MOST_GAIN = 1e8;
/** Saved documents may be larger than automaton files, and a short link could inflate to gigabytes. */
export const MOST_DOCUMENT_BYTES = 64e6;
/** In base64, such a file still fits a saved document. */
export const MOST_NETWORK_BYTES = 40e6;
/** An experiment's trials have the seeds from its own seed times this on, which must fit 32 bits. */
export const MOST_TRIALS = 1000;
export const MOST_EXPERIMENT_SEED = 4_000_000;
