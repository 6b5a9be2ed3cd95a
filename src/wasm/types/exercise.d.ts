/** `learned` is what the learner made of the examples, in the text format. */
export type Mark = MarkFields & { learned?: string };
export interface MarkedAnswer { name: string; file?: string; mark: Mark }
/** How many symbols a word may have. */
export interface Lengths { leastLength?: number; mostLength?: number }
