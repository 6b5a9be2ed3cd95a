// The figure of the hidden states, and the lights of the machine beside it. Learn shows both too.
/** @import { Session } from "../../session.js" */
/** @import { Lights } from "../../ui/diagram.js" */
/** @import { Portrayal } from "./portrayal.js" */
import { html, nothing } from "lit";
import { drawing } from "../../ui/drawing.js";
import { figure } from "../../ui/figure.js";
import { colorOf } from "../../ui/machine.js";
import { term } from "../../ui/network-terms.js";
import { KINDS_OF_DOT, journeyTable, projection } from "./projection.js";

/**
 * @param {Session} session
 * @param {Portrayal} portrayal
 * @param {number} states Those of the machine.
 * @param {unknown} [footer]
 */
export function statesFigure(session, portrayal, states, footer) {
  const draw = projection(portrayal);
  const repeat = states > KINDS_OF_DOT ? ` (both repeat after ${KINDS_OF_DOT})` : "";
  const label =
    "The hidden states as dots in a plane, with the word’s way through them. Its menu has a table.";
  return figure(session, {
    id: "states",
    title: "Hidden states",
    subtitle: "in the two directions that tell states apart best",
    modes: { Figure: () => drawing({ label, draw }), Table: () => journeyTable(portrayal) },
    picture: () => ({ content: draw({ width: 640, height: 440 }) }),
    caption:
      session.ui.modes.states === "Table"
        ? nothing
        : html`A dot is the network’s ${term(session, "hidden", "hidden state")} after one short word.
          Its colour and shape tell the automaton’s state after the same word${repeat}.`,
    footer,
  });
}

/**
 * The machine's state at the tape's position, and the transition that led there.
 * @param {Portrayal} portrayal
 * @returns {Lights}
 */
export function lightsOf({ word, playback: { step, advanced } }) {
  const [state, before] = [word?.states[step], word?.states[step - 1]];
  return {
    colorOf,
    active: new Set(state === undefined ? [] : [state]),
    isTaken: ({ from, to }) => from === before && to === state,
    beat: advanced ? step : undefined,
  };
}
