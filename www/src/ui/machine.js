// A machine that is only looked at, and the colours of its states.
/** @import { Session } from "../session.js" */
import { html, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { Camera, visibleIn } from "../features/editor/camera.js";
import { drawDiagram } from "./diagram.js";
import { diagramTable } from "./diagram-table.js";
import { drawing } from "./drawing.js";
import { figure } from "./figure.js";
import { counted, shortened } from "./phrases.js";

export const COLORS = 8;
const LONGEST_SHOWN_TEXT = 20_000;

/**
 * The class of a state's colour, which is the same in every figure.
 * @param {number} state
 */
export const colorOf = (state) => `color-${state % COLORS}`;

/**
 * @param {Session} session
 * @param {{ id: string, title: string, caption: unknown, isStale?: boolean, tools?: unknown }} head
 * @param {ReturnType<typeof import("../engine/machine.js").depicted>} machine
 * @param {import("./diagram.js").Lights} [lights]
 */
export function machineFigure(session, head, { diagram, wholeDiagram, size, text, isCrowded }, lights) {
  const subtitle = counted(size, "state");
  if (!diagram || !wholeDiagram) {
    const asText = () =>
      html`<pre class="table" tabindex="0" role="group"
        aria-label=${head.title}>${shortened(text, LONGEST_SHOWN_TEXT)}</pre>`;
    return figure(session, { ...head, subtitle, modes: { Text: asText } });
  }
  const draw = (/** @type {import("./sized.js").Size} */ room) => {
    const view = new Camera().view(diagram.bounds, room);
    const { min } = visibleIn(view, room);
    const content = guard([diagram, lights?.active], () => drawDiagram(diagram, lights));
    return svg`<g transform="scale(${view.scale}) translate(${-min.x} ${-min.y})">${content}</g>`;
  };
  const modes = {
    Diagram: () => drawing({ label: `${head.title}. Its menu lists its transitions in a table.`, draw }),
    Table: () => diagramTable(diagram, lights?.active),
  };
  return figure(session, {
    ...head,
    subtitle,
    modes: isCrowded ? { Table: modes.Table, Diagram: modes.Diagram } : modes,
    picture: () => ({ content: drawDiagram(wholeDiagram, { colorOf: lights?.colorOf }) }),
  });
}
