/** @import { Diagram, DrawnArrow } from "#small-core" */
import { roles } from "./diagram.js";
import { table } from "./table.js";

/**
 * @param {Diagram} diagram
 * @param {Set<number>} [active]
 */
export function diagramTable({ states, arrows }, active) {
  const drawn = [...states.keys()].filter((index) => !states[index].isInner);
  const transition = (/** @type {DrawnArrow} */ { label, text, to, innerStates }) =>
    `${innerStates.length ? text : label} → ${states[to].name}`;
  return table("States and transitions", ["State", "Kind", "Transitions"], drawn.length, (row) => {
    const [index, state] = [drawn[row], states[drawn[row]]];
    const kinds = [...roles(state, Boolean(active?.has(index))), state.label && `labelled “${state.label}”`];
    const leaving = arrows.filter(({ from }) => from === index);
    const name = state.text.includes("…") ? state.name : state.text;
    return [name, kinds.filter(Boolean).join(", "), leaving.map(transition).join("; ")];
  });
}
