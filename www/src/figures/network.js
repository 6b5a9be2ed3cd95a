/** @import { Session } from "../state/session.js" */
/** @import { Moment } from "../state/model.js" */
import { html, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { shortened, significant, standing, visible } from "../views/words.js";
import { SizedFigure, define } from "./sized.js";

const [HEAD, LEAST_ROW, MOST_ROW] = [40, 15, 38];
/** Above this many steps a second there is no time to see a signal travel. */
const FASTEST_ANIMATED = 8;

/** @param {number} value */
const shade = (value) => `color-mix(in srgb, var(--on) ${Math.round(100 * value)}%, var(--weight))`;

/** The network unrolled over one step: x[t−1], the weights that the symbol selects, x[t] and y. */
class NetworkFigure extends SizedFigure {
  /** @override */
  static properties = { moment: {} };

  constructor() {
    super();
    this.session = /** @type {Session} */ ({});
    this.moment = /** @type {Moment} */ ({});
  }

  /** Where things stand, for the present size. */
  #measure() {
    const { states } = this.session.model;
    const width = this.width - 14;
    const row = Math.max(LEAST_ROW, Math.min(MOST_ROW, (this.height - HEAD - 4) / (states.length + 1.3)));
    const font = Math.min(15, row - 3);
    const letters = Math.min(width < 450 ? 4 : 8, Math.max(...states.map((name) => name.length)));
    const name = 0.62 * font * letters + 12;
    const gauge = Math.min(150, 0.2 * width);
    const [left, right] = [name + gauge, width - gauge - name - 4.4 * font];
    const top = (/** @type {number} */ unit) => HEAD + (unit + (unit === states.length ? 0.8 : 0.5)) * row;
    return {
      width,
      row,
      font,
      letters,
      name,
      gauge,
      left,
      right,
      top,
      height: top(states.length) + row / 2 + 2,
    };
  }

  /** @param {KeyboardEvent} event */
  #walkUnits(event) {
    const units = this.session.model.states.length + 1;
    const step = { ArrowDown: 1, ArrowUp: units - 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const pointed = ((this.session.ui.pointed ?? units - 1) + step) % units;
    this.session.show({ pointed });
    this.firstElementChild?.scrollTo({ top: this.#measure().top(pointed) - this.height / 2 });
  }

  /** @override */
  render() {
    const { model, playback, ui } = this.session;
    if (!this.width || !model.network) return nothing;
    const { symbol, step, now, before } = this.moment;
    const at = this.#measure();
    const { bands } = model.network;
    const animated = playback.advanced && !(playback.playing && playback.speed > FASTEST_ANIMATED);
    const point = (/** @type {number | undefined} */ pointed) =>
      pointed !== ui.pointed && this.session.show({ pointed });
    const rowUnder = (/** @type {PointerEvent} */ event) => {
      const unit = /** @type {Element} */ (event.target).closest("[data-unit]")?.getAttribute("data-unit");
      point(unit ? Number(unit) : undefined);
    };
    const shown = symbol ?? model.word[0];
    const input = (/** @type {string} */ text) =>
      at.right - at.left < 150
        ? `${step ? "×" : "next"} ${shortened(text, step ? 7 : 4)}`
        : `${step ? "×" : "next:"} u = ${shortened(text, 8)}`;
    return html`<div class="scroller" tabindex="0" role="group" aria-label="Network. The up and down keys read each unit's equation."
      @keydown=${this.#walkUnits} @blur=${() => point(undefined)} @pointerover=${rowUnder} @pointerleave=${(/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && point(undefined)}>
      <svg data-figure="network" class="network ${animated ? "animated" : ""}" aria-hidden="true" width=${at.width} height=${at.height} viewBox="0 0 ${at.width} ${at.height}"
        font-size=${at.font} .style=${`--beat:${Math.min(0.9, playback.playing ? 0.9 / playback.speed : 0.6)}s`}>
        <defs><pattern id="forbidden" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path class="hatch" d="M3 0V6" /></pattern></defs>
        <text class="caption" x=${at.name + at.gauge / 2} y="14">${step ? `x[${step - 1}]` : ""}</text>
        <text class="caption" x=${at.right + at.gauge / 2} y="14">x[${step}]</text>
        <text class="caption symbol" x=${(at.left + at.right) / 2} y="14">${shown === undefined ? "" : input(visible(model.alphabet[shown]))}</text>
        <text class="band" x=${at.right + bands[0] * at.gauge + 4} y="33" text-anchor="end">low ≤ ${significant(Number(bands[0].toPrecision(2)))}</text>
        <text class="band" x=${at.right + bands[1] * at.gauge - 4} y="33">high ≥ ${bands[1] > 0.995 ? Math.min(bands[1], 0.999).toFixed(3) : bands[1].toFixed(2)}</text>
        ${this.#weights(at, shown, before?.values, animated)}
        ${Array.from(now.values, (value, unit) => {
          const text = shortened(model.unitName(unit), at.letters);
          const place = standing(value, now.expected[unit], bands);
          return svg`<g data-unit=${unit} class="unit ${place} ${unit === ui.pointed ? "pointed" : ""} ${unit === model.states.length ? "output" : ""}" transform="translate(0 ${at.top(unit)})">
            ${
              unit < model.states.length
                ? svg`<g class=${before ? "" : "dormant"}><rect class="reach" x="0" y=${-at.row / 2} width=${at.left} height=${at.row} />
                  <text x=${at.name - 6} text-anchor="end">${text}</text>${this.#gauge(at, at.name, before?.values[unit] ?? 0, bands)}</g>`
                : nothing
            }
            <rect class="reach" x=${at.right} y=${-at.row / 2} width=${at.width - at.right} height=${at.row} />
            <g class="now">${this.#gauge(at, at.right, value, bands)}</g>
            <text class="name" x=${at.right + at.gauge + 6}>${text}</text>
            <text class="value" x=${at.right + at.gauge + at.name + 4}>${value.toFixed(2)}${{ wrong: " ✗", forbidden: " !", low: "", high: "" }[place]}</text>
          </g>`;
        })}
      </svg>
    </div>`;
  }

  /**
   * @param {{ gauge: number, row: number }} at
   * @param {number} x
   * @param {number} value
   * @param {Float64Array} bands
   */
  #gauge({ gauge, row }, x, value, [low, high]) {
    const half = Math.min(row / 2 - 1.5, 11);
    const frame = () => svg`<rect class="gauge" x=${x} y=${-half} width=${gauge} height=${2 * half} />
      <rect class="forbidden-band" x=${x + low * gauge} y=${-half} width=${(high - low) * gauge} height=${2 * half} />`;
    return svg`${guard([x, gauge, half, low, high], frame)}
      <rect class="bar" x=${x} y=${-half * 0.6} width=${Math.max(1.5, value * gauge)} height=${1.2 * half} fill=${shade(value)} />`;
  }

  /**
   * @param {{ left: number, right: number, top: (unit: number) => number }} at
   * @param {number | undefined} symbol
   * @param {Float64Array | undefined} before
   * @param {boolean} animated
   */
  #weights({ left, right, top }, symbol, before, animated) {
    const weights = this.session.model.weights(symbol);
    const middle = (left + right) / 2;
    const links = Array.from({ length: weights.length / 2 }, (_, index) => {
      const [unit, source] = weights.subarray(2 * index);
      return {
        unit,
        signal: before?.[source] ?? 0,
        path: `M${left} ${top(source)}C${middle} ${top(source)} ${middle} ${top(unit)} ${right} ${top(unit)}`,
      };
    });
    const { pointed } = this.session.ui;
    const pulses = animated
      ? links
          .filter(({ signal }) => signal > 0.3)
          .map(({ path }) => svg`<path class="pulse" pathLength="1" d=${path} />`)
      : nothing;
    return svg`${links.map(({ unit, signal, path }) => svg`<path class="weight ${pointed === undefined || pointed === unit ? "" : "dimmed"}" d=${path} stroke=${shade(signal)} stroke-width=${1.2 + 2.3 * signal} />`)}
      ${keyed(this.moment.step, svg`<g>${pulses}</g>`)}`;
  }
}

define("neuromata-network", NetworkFigure);
