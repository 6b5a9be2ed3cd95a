import { nothing, svg } from "lit";

/**
 * Whether a unit is on. For the output y, that is whether the network accepts.
 * @param {number} value
 */
export const isOn = (value) => value > 0.5;

/**
 * A circle around the origin, filled from below as far as its value.
 * @param {number} value
 * @param {number} radius
 */
export function neuron(value, radius) {
  // An arc whose ends meet is not drawn, so the circle is never quite full.
  const surface = radius * (1 - 2 * Math.min(value, 0.9999));
  const half = Math.sqrt(radius ** 2 - surface ** 2);
  const filling = `M${-half} ${surface}A${radius} ${radius} 0 ${Number(isOn(value))} 0 ${half} ${surface}Z`;
  return svg`<circle class="unlit" r=${radius} />
    ${value > 0 ? svg`<path class="lit" d=${filling} />` : nothing}
    <circle class="rim" r=${radius} />`;
}
