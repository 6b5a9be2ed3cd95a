/** @import { LabDocument } from "../document/document.js" */

/**
 * All that decides which automaton is shown, in a form that can be sent to a worker. The smallest
 * form is sent as its own text.
 * @typedef {Pick<LabDocument, "source" | "plus" | "alphabet">
 *   & { variant: Exclude<LabDocument["variant"], "smallest"> }} Recipe
 */

/**
 * The document's answers to what an expression leaves open, as the core takes them.
 * @param {Pick<Recipe, "plus" | "alphabet">} document
 */
export const choicesOf = ({ plus, alphabet }) => ({ plus, alphabet: alphabet.trim() || undefined });
