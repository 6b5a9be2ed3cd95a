/** @import { Session } from "../state/session.js" */
/** @import { Diagram, Point } from "../../../pkg/neuromata.js" */
/** @import { Lights, Selection } from "./diagram.js" */
import { html, nothing, svg } from "lit";
import { iconButton } from "../views/controls.js";
import { Camera } from "./camera.js";
import { drawDiagram } from "./diagram.js";
import { SizedFigure, define } from "./sized.js";

/** A press that moves less than this many pixels is a click. */
const DRAG_THRESHOLD = 5;

/**
 * @param {Element | null | undefined} element
 * @returns {Selection | null}
 */
export function selectionAt(element) {
  const { from, to } =
    /** @type {SVGElement | null | undefined} */ (element?.closest("[data-from]"))?.dataset ?? {};
  return from ? { from: Number(from), to: to ? Number(to) : undefined } : null;
}

/** The automaton's diagram, which turns pointers into panning, zooming, selecting and dragging. */
export class DiagramEditor extends SizedFigure {
  /** @override */
  static properties = { diagram: {}, lights: {}, selection: {}, connecting: {}, problem: {} };

  camera = new Camera();
  /** @type {Map<number, Point>} The pointers that are down, on the screen. */
  #pointers = new Map();
  /** @type {{ target: Selection | null, origin: Point, grip: Point, moved: boolean, draws: boolean } | undefined} */
  #press;
  /** @type {Point | undefined} The loose end of a move that is being drawn. */
  #loose;

  constructor() {
    super();
    this.session = /** @type {Session} */ ({});
    this.diagram = /** @type {Diagram} */ ({});
    /** @type {Lights} */
    this.lights = {};
    this.hint = "";
    this.problem = "";
    /** @type {Selection | null} */
    this.selection = null;
    /** Whether the next state that is chosen is the target of a new move. */
    this.connecting = false;
  }

  get #editable() {
    return !this.session.host.readonly;
  }

  /** @param {(editing: typeof import("../extras/editing.js")) => void} action */
  #edit(action) {
    if (this.#editable) this.session.act((extras) => action(extras.editing));
  }

  /** @param {{ clientX: number, clientY: number }} event */
  #onDiagram({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.querySelector("svg")?.getScreenCTM()?.inverse(),
    );
    return { x: Math.round(x), y: Math.round(y) };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button) return;
    const origin = { x: event.clientX, y: event.clientY };
    this.#pointers.set(event.pointerId, origin);
    const target =
      this.#editable && this.#pointers.size === 1 ? selectionAt(/** @type {Element} */ (event.target)) : null;
    const [at, center] = [this.#onDiagram(event), this.diagram.states[target?.from ?? 0].center];
    this.#press = {
      target,
      origin,
      grip: { x: center.x - at.x, y: center.y - at.y },
      moved: this.#pointers.size > 1,
      draws: event.shiftKey,
    };
    /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [press, last] = [this.#press, this.#pointers.get(event.pointerId)];
    const here = { x: event.clientX, y: event.clientY };
    if (
      !press ||
      !last ||
      !(press.moved ||= Math.hypot(here.x - press.origin.x, here.y - press.origin.y) > DRAG_THRESHOLD)
    )
      return;
    this.#pointers.set(event.pointerId, here);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const at = this.#onDiagram(event);
    const state = press.target?.to === undefined ? press.target?.from : undefined;
    if (other) {
      const apart = (/** @type {Point} */ point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      this.camera.zoom(apart(here) / apart(last), this.#onDiagram({ clientX: other.x, clientY: other.y }));
    } else if (state === undefined) this.camera.pan(here.x - last.x, here.y - last.y);
    else if (press.draws) this.#loose = at;
    else
      this.#edit((editing) =>
        editing.moveState(this, state, { x: at.x + press.grip.x, y: at.y + press.grip.y }),
      );
    this.requestUpdate();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, wasDrawing] = [this.#press, this.#loose];
    this.#pointers.delete(event.pointerId);
    this.#press = this.#loose = undefined;
    this.requestUpdate();
    if (!press || event.type === "pointercancel") return;
    const under = selectionAt(
      /** @type {ShadowRoot} */ (this.getRootNode()).elementFromPoint(event.clientX, event.clientY),
    );
    const from = press.target?.from ?? 0;
    if (wasDrawing && under && under.to === undefined)
      this.#edit((editing) => editing.connect(this, from, under.from));
    else if (!press.moved) this.#edit((editing) => editing.choose(this, press.target));
  }

  /** A plain wheel scrolls the page, as a diagram inside a course page must let it. */
  #wheel = {
    passive: false,
    handleEvent: (/** @type {WheelEvent} */ event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.#zoom(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 150), this.#onDiagram(event));
    },
  };

  /** A finger on a state drags it; anywhere else it may scroll the page. */
  #touch = {
    passive: false,
    handleEvent: (/** @type {TouchEvent} */ event) =>
      this.#editable && /** @type {Element} */ (event.target).closest(".state") && event.preventDefault(),
  };

  /**
   * @param {number} factor
   * @param {Point} [anchor]
   */
  #zoom(factor, anchor) {
    this.camera.zoom(factor, anchor);
    this.requestUpdate();
  }

  fit() {
    this.camera.follows = true;
    this.requestUpdate();
  }

  /** @param {Event} event */
  #point(event) {
    const under = event.type.endsWith("out") ? null : selectionAt(/** @type {Element} */ (event.target));
    const pointed = under?.to === undefined ? under?.from : undefined;
    if (pointed !== this.session.ui.pointed) this.session.show({ pointed });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { extras } = this.session.engine;
    if (this.#editable && extras?.editing.onKey(this, event)) return event.preventDefault();
    const [right, down] =
      { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] }[event.key] ?? [];
    if (!event.shiftKey || right === undefined) return;
    event.preventDefault();
    this.camera.pan(right, down);
    this.requestUpdate();
  }

  /** @override */
  willUpdate() {
    // Undo or typing may have taken away what was selected.
    const { selection, diagram } = this;
    const exists =
      selection?.to === undefined
        ? diagram.states[selection?.from ?? 0]
        : diagram.arrows.find(({ from, to }) => from === selection.from && to === selection.to);
    if (!exists) Object.assign(this, { selection: null, connecting: false });
    this.session.ui.isSteering = !this.camera.follows;
  }

  /** @override */
  render() {
    const tail = this.#loose && this.diagram.states[this.#press?.target?.from ?? 0].center;
    const bar = this.selection && this.session.engine.extras?.editing.selectionBar(this, this.selection);
    return html`<svg data-figure="automaton" class="diagram ${this.camera.follows ? "" : "steered"}" role="group" tabindex="0"
        aria-label="State diagram.${this.#editable ? " Enter selects a state, N adds one." : ""} Shift and the arrow keys pan."
        viewBox=${this.width ? this.camera.viewBox(this.diagram.bounds, this.width, this.height - 30) : "0 0 1 1"}
        @pointerdown=${this.#down} @pointermove=${this.#move} @pointerup=${this.#up} @pointercancel=${this.#up}
        @pointerover=${this.#point} @pointerout=${this.#point} @focusin=${this.#point} @focusout=${this.#point}
        @wheel=${this.#wheel} @touchstart=${this.#touch} @keydown=${this.#key}
        @dblclick=${(/** @type {MouseEvent} */ event) => {
          const [target, at] = [selectionAt(/** @type {Element} */ (event.target)), this.#onDiagram(event)];
          this.#edit((editing) => (target ? editing.focusField(this) : editing.addState(this, at)));
        }}>
        ${drawDiagram(this.diagram, this.lights, this.#editable ? this.selection : undefined)}
        ${tail ? svg`<path class="loose" d="M${tail.x} ${tail.y}L${this.#loose?.x} ${this.#loose?.y}" />` : nothing}
      </svg>
      ${this.problem ? html`<p class="problem floating" role="alert">${this.problem}</p>` : nothing}
      <div class="diagram-bar">
        ${
          bar ||
          html`${
            this.#editable
              ? html`<button @click=${() => this.#edit((editing) => editing.addState(this, null))}>Add state</button>
                <button @click=${() => this.#edit((editing) => editing.tidy(this))}>Tidy</button>`
              : nothing
          }
          <p class="hint">${this.hint || (this.#editable ? "Drag a state to move it; click one to edit it." : "")}</p>
          ${iconButton("minus", "Zoom out", () => this.#zoom(0.8))} ${iconButton("plus", "Zoom in", () => this.#zoom(1.25))}
          ${iconButton("fit", "Fit to view", () => this.fit())}`
        }
      </div>`;
  }
}

define("neuromata-diagram", DiagramEditor);
