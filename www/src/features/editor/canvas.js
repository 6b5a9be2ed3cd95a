/** @import { Diagram, Point } from "#small-core" */
/** @import { FullSession, Session } from "../../session.js" */
/** @import { Lights, Selection } from "../../ui/diagram.js" */
import { html, nothing, svg } from "lit";
import { drawDiagram } from "../../ui/diagram.js";
import { define } from "../../ui/part.js";
import { SizedFigure } from "../../ui/sized.js";
import { Camera, visibleIn } from "./camera.js";

/**
 * A pointer that is down.
 * @typedef {object} Press
 * @property {Selection} [target]
 * @property {Point} origin
 * @property {Point} grip From the pointer to the centre of the state that it holds.
 * @property {boolean} hasMoved
 * @property {boolean} draws Whether a drag draws a transition, and leaves the state where it is.
 */

/** A press that moves less than this is a click. */
const DRAG_THRESHOLD = 5;
const KEY_PAN = 40;
/** A mouse wheel reports far more at once than a trackpad, and would zoom in leaps. */
const MOST_WHEEL_DELTA = 40;
/** This much scrolling zooms by a factor of e. */
const WHEEL_DELTA_PER_ZOOM = 150;
/** @type {Diagram} */
const BLANK = { states: [], arrows: [], bounds: { min: { x: 0, y: 0 }, max: { x: 480, y: 260 } } };

/**
 * @param {EventTarget | null} target
 * @returns {Selection | undefined}
 */
export function selectionAt(target) {
  const part = target instanceof Element ? target.closest("[data-from]") : null;
  const { from, to } = part instanceof SVGElement ? part.dataset : {};
  return from ? { from: Number(from), to: to ? Number(to) : undefined } : undefined;
}

/** @param {Selection | undefined} selection */
export const stateOf = (selection) => (selection?.to === undefined ? selection?.from : undefined);

/** @param {Session} session */
export const isLocked = (session) => session.host.readonly || session.omits("editing");

/** @param {Session} session */
export const canEdit = (session) => !isLocked(session) && !session.model.isStale;

/** The automaton's diagram, which turns pointers into panning, zooming, selecting and dragging. */
export class Canvas extends SizedFigure {
  /** @override */
  static properties = { lights: {}, refits: {}, opened: {} };

  #camera = new Camera();
  /** @type {Map<number, Point>} The pointers that are down. */
  #pointers = new Map();
  /** @type {Press | undefined} */
  #press;
  /** @type {Point | undefined} The loose end of a transition that is being drawn. */
  #loose;

  constructor() {
    super();
    this.session = /** @type {Session} */ ({});
    /** @type {Lights} */
    this.lights = {};
    this.refits = this.opened = 0;
  }

  get #diagram() {
    return this.session.model.diagram ?? BLANK;
  }
  get #view() {
    return this.#camera.view(this.#diagram.bounds, this.size);
  }

  /** @param {(session: FullSession, editing: typeof import("./editing.js")) => void} action */
  #edit(action) {
    if (canEdit(this.session)) this.session.act((full, features) => action(full, features.editing));
  }

  /** @param {Point} point In the figure's units. */
  #onDiagram(point) {
    const view = this.#view;
    const { min } = visibleIn(view, this.size);
    return { x: Math.round(min.x + point.x / view.scale), y: Math.round(min.y + point.y / view.scale) };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button) return;
    const origin = this.pointOf(event);
    this.#pointers.set(event.pointerId, origin);
    const isAlone = this.#pointers.size === 1;
    const target = isAlone && canEdit(this.session) ? selectionAt(event.target) : undefined;
    const at = this.#onDiagram(origin);
    const center = target ? this.#diagram.states[target.from].center : at;
    const grip = { x: center.x - at.x, y: center.y - at.y };
    this.#press = { target, origin, grip, hasMoved: !isAlone, draws: event.shiftKey };
    /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    const last = this.#pointers.get(event.pointerId);
    const here = this.pointOf(event);
    if (!press || !last) return;
    press.hasMoved ||= distance(here, press.origin) > DRAG_THRESHOLD;
    if (!press.hasMoved) return;
    this.#pointers.set(event.pointerId, here);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const state = stateOf(press.target);
    const at = this.#onDiagram(here);
    if (other) this.zoomBy(distance(here, other) / (distance(last, other) || 1), this.#onDiagram(other));
    else if (state !== undefined && press.draws) this.#loose = at;
    else if (state !== undefined) this.#drag(state, { x: at.x + press.grip.x, y: at.y + press.grip.y });
    // A swipe over a diagram that is all in view is meant for the page.
    else if (event.pointerType === "mouse" || this.#camera.steered)
      this.#pan({ x: here.x - last.x, y: here.y - last.y });
    this.requestUpdate();
  }

  /**
   * @param {number} state
   * @param {Point} point
   */
  #drag(state, point) {
    this.#camera.frozen = this.#view;
    this.#edit((session, editing) => editing.moveState(session, state, point));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    const wasDrawing = this.#loose;
    const camera = this.#camera;
    if (camera.frozen) camera.hold(camera.frozen, this.size);
    this.#pointers.delete(event.pointerId);
    this.#press = this.#loose = camera.frozen = undefined;
    this.requestUpdate();
    if (!press || event.type === "pointercancel") return;
    const root = /** @type {ShadowRoot} */ (this.getRootNode());
    const from = stateOf(press.target);
    const to = stateOf(selectionAt(root.elementFromPoint(event.clientX, event.clientY)));
    if (wasDrawing && from !== undefined && to !== undefined)
      this.#edit((session, editing) => editing.connect(session, from, to));
    else if (!press.hasMoved)
      this.#edit((session, editing) =>
        editing.choose(session, press.target && { ...press.target, isByPointer: true }),
      );
  }

  /** @param {MouseEvent} event */
  #doubleClick(event) {
    if (selectionAt(event.target)) return this.#edit((session, editing) => editing.focusField(session));
    const at = this.#onDiagram(this.pointOf(event));
    this.#camera.hold(this.#view, this.size);
    this.#edit((session, editing) => editing.addState(session, at));
  }

  /** A plain wheel scrolls the page, as a diagram inside a course page must let it. */
  #wheel = {
    passive: false,
    handleEvent: (/** @type {WheelEvent} */ event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const delta = Math.max(-MOST_WHEEL_DELTA, Math.min(MOST_WHEEL_DELTA, event.deltaY));
      this.zoomBy(Math.exp(-delta / WHEEL_DELTA_PER_ZOOM), this.#onDiagram(this.pointOf(event)));
    },
  };

  /** A finger on a state drags it; anywhere else it may scroll the page. */
  #touch = {
    passive: false,
    handleEvent: (/** @type {TouchEvent} */ event) => {
      if (canEdit(this.session) && stateOf(selectionAt(event.target)) !== undefined) event.preventDefault();
    },
  };

  /**
   * @param {number} factor
   * @param {Point} [anchor]
   */
  zoomBy(factor, anchor) {
    this.#camera.zoom(this.#view, factor, anchor);
    this.requestUpdate();
  }

  fit() {
    this.#camera.fit();
    this.requestUpdate();
  }

  /** @param {Point} shift */
  #pan(shift) {
    this.#camera.pan(this.#view, shift, this.#diagram.bounds);
    this.requestUpdate();
  }

  /** @param {Event} event */
  #point(event) {
    const { ui } = this.session;
    const pointed = event.type.endsWith("out") ? undefined : stateOf(selectionAt(event.target));
    ui.point(pointed);
    if (event.type === "focusin" && pointed !== undefined && ui.selection)
      this.#edit((session, editing) => editing.followFocus(session, pointed));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { full } = this.session;
    if (full && canEdit(full) && full.engine.features.editing.onKey(full, event))
      return event.preventDefault();
    const [x, y] =
      { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key] ?? [];
    if (!event.shiftKey || x === undefined) return;
    event.preventDefault();
    this.#pan({ x: KEY_PAN * x, y: KEY_PAN * y });
  }

  /**
   * @override
   * @param {Map<string, unknown>} changed
   */
  willUpdate(changed) {
    if (changed.has("refits")) this.#camera.release();
    if (changed.has("opened")) this.#camera.fit();
  }

  /** @override */
  render() {
    if (!this.size.width || !this.size.height) return nothing;
    const { min, max } = visibleIn(this.#view, this.size);
    const isEditable = canEdit(this.session);
    const loose = this.#loose;
    const tail = this.#diagram.states[this.#press?.target?.from ?? 0]?.center;
    const editingKeys = isEditable ? " Enter selects a state, N adds one." : "";
    const diagram = drawDiagram(
      this.#diagram,
      this.lights,
      isEditable ? { selection: this.session.ui.selection } : undefined,
    );
    return html`<svg class="drawing canvas ${this.#camera.steered ? "steered" : ""}" role="group" tabindex="0"
      aria-label="State diagram.${editingKeys} Shift and the arrow keys pan."
      viewBox="${min.x} ${min.y} ${max.x - min.x} ${max.y - min.y}"
      @pointerdown=${this.#down} @pointermove=${this.#move} @pointerup=${this.#up} @pointercancel=${this.#up}
      @pointerover=${this.#point} @pointerout=${this.#point} @focusin=${this.#point} @focusout=${this.#point}
      @wheel=${this.#wheel} @touchstart=${this.#touch} @keydown=${this.#key} @dblclick=${this.#doubleClick}
    >
      ${diagram}
      ${loose ? svg`<path class="loose" d="M${tail.x} ${tail.y}L${loose.x} ${loose.y}" />` : nothing}
    </svg>`;
  }
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

define("neuromata-diagram", Canvas);
