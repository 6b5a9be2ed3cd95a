// Hands files to the user, and turns figures into pictures.

const PNG_SCALE = 3;
const LARGEST_PNG_SIDE = 8000;
/** What the style sheet says about a figure, which a file has to carry itself. */
const PAINT =
  "fill stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin opacity font-family font-size font-weight text-anchor dominant-baseline".split(
    " ",
  );

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The whole figure as a file of its own, whatever part of it is in view.
 * @param {SVGSVGElement} figure
 */
export function svgFile(figure) {
  const copy = /** @type {SVGSVGElement} */ (figure.cloneNode(true));
  const originals = figure.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, index) => {
    if (element.matches(".halo, .pulse, .reach")) return element.remove();
    const style = getComputedStyle(originals[index]);
    for (const name of ["class", "tabindex", "role", "aria-label", "data-from", "data-to", "data-unit"])
      element.removeAttribute(name);
    for (const name of PAINT) element.setAttribute(name, portable(style.getPropertyValue(name)));
  });
  const { x, y, width, height } = figure.getBBox();
  const box = [x - 6, y - 6, width + 12, height + 12].map(Math.round);
  const background = getComputedStyle(figure).getPropertyValue("--surface");
  const content = [...copy.children]
    .map((child) => new XMLSerializer().serializeToString(child))
    .join("\n")
    .replace(/<!--.*?-->/g, "");
  const text = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box.join(" ")}" width="${box[2]}" height="${box[3]}">
<rect x="${box[0]}" y="${box[1]}" width="${box[2]}" height="${box[3]}" fill="${background}"/>\n${content}\n</svg>\n`;
  return { text, width: box[2], height: box[3] };
}

/**
 * Lends a copy of a state diagram with nothing lit or marked, as a slide or a textbook wants it.
 * @template T
 * @param {SVGSVGElement} diagram
 * @param {(copy: SVGSVGElement) => T} use
 */
export function withPlain(diagram, use) {
  const copy = /** @type {SVGSVGElement} */ (diagram.cloneNode(true));
  for (const part of copy.querySelectorAll(".state, .arrow")) part.setAttribute("class", part.classList[0]);
  for (const badge of copy.querySelectorAll(".badge")) badge.remove();
  diagram.after(copy);
  try {
    return use(copy);
  } finally {
    copy.remove();
  }
}

/**
 * Drawing programs know rgb(), but not the color() that a browser computes for a mix.
 * @param {string} value
 */
const portable = (value) =>
  value.replace(
    /color\(srgb ([^)]*)\)/,
    (_, parts) => `rgb(${parts.split(" ").map((/** @type {number} */ part) => Math.round(255 * part))})`,
  );

/**
 * @param {Element} figure An SVG figure, or one that holds a canvas.
 * @returns {Promise<Blob>}
 */
export async function pngFile(figure) {
  const canvas = figure.querySelector("canvas") ?? document.createElement("canvas");
  if (figure instanceof SVGSVGElement) {
    const { text, width, height } = svgFile(figure);
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
    await image.decode();
    const scale = Math.min(PNG_SCALE, LARGEST_PNG_SIDE / Math.max(width, height));
    Object.assign(canvas, { width: scale * width, height: scale * height });
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  }
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The picture is too large to save.")))),
  );
}
