// The ways to train that the page offers, and the names of the networks that they give.
/** @import { Learning } from "../../document/document.js" */
/** @import { Stage } from "#core" */

/** @type {({ name: string } & Pick<Learning, "architecture" | "method">)[]} */
export const METHODS = [
  { name: "Automatic", architecture: undefined, method: "default" },
  { name: "Fit, then penalty", architecture: "won-park", method: "default" },
  { name: "As printed", architecture: "won-park", method: "paper" },
  { name: "No penalty", architecture: "won-park", method: "plain" },
  { name: "Second-order", architecture: "softmax", method: "default" },
];

/**
 * Only Won and Park's network has other methods than the default, so those need not name it.
 * @param {Pick<Learning, "architecture" | "method">} learning
 */
export const indexOfMethod = ({ architecture, method }) =>
  METHODS.findIndex(
    (choice) => choice.method === method && (method !== "default" || choice.architecture === architecture),
  );

/**
 * What follows "the network", as in the legend of the plot for longer words.
 * @param {Stage} stage
 * @param {{ stage: Stage }[]} all The stages of its run.
 */
export function nameOfStage(stage, all) {
  const hasPenalty = all.some((other) => other.stage === "regulated");
  return {
    fitted: hasPenalty ? "before the penalty" : "as trained",
    regulated: "with the penalty",
    anchored: "after anchoring",
    rounded: "after rounding",
  }[stage];
}
