// Turns a figure into an SVG or PNG file, drawn afresh in the colours that the user chose.
/** @import { Picture } from "../../ui/figure.js" */
import { html, render } from "lit";
import { Chart } from "#core";
import { using } from "../../engine/derived.js";
import { failure } from "../../engine/errors.js";
import { gridPicture } from "../../ui/grid-picture.js";
import { paletteOf } from "../../ui/plot.js";
import { networkPicture } from "../encode/network-picture.js";

/** @typedef {"light" | "transparent" | "dark"} Background A transparent picture has the light theme's ink. */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {{ text: string, width: number, height: number }} SvgFile */

/** A plot of this size has text of about 9 points at 15 cm. */
const CHART_BOX = { x: 0, y: 0, width: 600, height: 380 };
/** At 300 dots to the inch, this many pixels fill the width of a page. */
const PRINT_PIXELS = 2400;
const [LEAST_PNG_SCALE, LARGEST_PNG_SIDE] = [3, 8000];
const MARGIN = 8;
/** What the style sheet says about a figure, which a file has to carry itself. */
const PAINT = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "opacity",
];
const LETTERING = [
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
  "paint-order",
];

/**
 * @param {Picture} picture
 * @param {Background} background
 * @param {ParentNode} root A place that the lab's style sheet reaches.
 * @returns {SvgFile}
 */
export function svgFile(picture, background, root) {
  const easel = document.createElement("div");
  easel.className = `easel ${background === "dark" ? "dark" : "light"}`;
  root.append(easel);
  try {
    const drawable = drawableOf(picture);
    const { box, markup } =
      "chart" in drawable ? chartMarkup(drawable.chart, easel) : drawingMarkup(drawable.content, easel);
    const [x, y, width, height] = [box.x, box.y, box.width, box.height].map(Math.round);
    const color = getComputedStyle(easel).getPropertyValue("--surface");
    const paper =
      background === "transparent"
        ? ""
        : `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${color}"/>\n`;
    const size = `viewBox="${x} ${y} ${width} ${height}" width="${width}" height="${height}"`;
    return {
      text: `<svg xmlns="http://www.w3.org/2000/svg" ${size}>\n${paper}${markup}\n</svg>\n`,
      width,
      height,
    };
  } finally {
    easel.remove();
  }
}

/**
 * Grids and the network are laid out for a file only here, which keeps that code out of the first view.
 * @param {Picture} picture
 */
function drawableOf(picture) {
  if ("grid" in picture) return gridPicture(picture.grid);
  if ("network" in picture) return networkPicture(picture.network);
  return picture;
}

/**
 * @param {() => { free(): void }} make
 * @param {Element} easel
 */
function chartMarkup(make, easel) {
  const { width, height } = CHART_BOX;
  const markup = using(make(), (chart) =>
    chart instanceof Chart ? chart.toSvg(width, height, paletteOf(easel)) : "",
  );
  return { box: CHART_BOX, markup };
}

/**
 * @param {unknown} content
 * @param {HTMLElement} easel
 */
function drawingMarkup(content, easel) {
  render(html`<svg class="drawing">${content}</svg>`, easel);
  const drawn = /** @type {SVGSVGElement} */ (easel.querySelector("svg"));
  for (const extra of drawn.querySelectorAll(".halo, .pulse")) extra.remove();
  const { x, y, width, height } = drawn.getBBox();
  const markup = [...drawn.children].map((child) =>
    new XMLSerializer().serializeToString(withOwnStyles(child)),
  );
  const box = { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  return { box, markup: markup.join("\n") };
}

/**
 * A copy that looks the same without a style sheet.
 * @param {Element} element
 */
function withOwnStyles(element) {
  const copy = /** @type {Element} */ (element.cloneNode());
  const style = getComputedStyle(element);
  for (const name of ["class", "style", "data-from", "data-to"]) copy.removeAttribute(name);
  const names = { g: ["opacity"], title: [], text: [...PAINT, ...LETTERING] }[element.localName] ?? PAINT;
  for (const name of names) copy.setAttribute(name, style.getPropertyValue(name));
  if (element.children.length) copy.append(...[...element.children].map(withOwnStyles));
  else copy.textContent = element.textContent.trim();
  return copy;
}

/** @param {SvgFile} file */
export async function pngFile({ text, width, height }) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const scale = Math.min(
    Math.max(LEAST_PNG_SCALE, PRINT_PIXELS / width),
    LARGEST_PNG_SIDE / Math.max(width, height),
  );
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.round(scale * width),
    height: Math.round(scale * height),
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  // toBlob waits until the browser is idle, which can take many seconds.
  const [, base64] = canvas.toDataURL().split(",");
  if (!base64) throw failure("limit", "The picture is too large to save as a PNG. Save it as an SVG.");
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}
