// The link, the offline page and the HTML that put a document somewhere else.
/** @import { FullSession } from "../../session.js" */

/** @typedef {{ panels: string, theme: string, readonly: boolean, remember?: string }} Look */

/** The page fits itself to its frame, and at this height its stage and tape are whole. */
const FRAME_HEIGHT = 680;

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/**
 * The address of a page that opens links, if there is one.
 * @param {FullSession} session
 */
export function pageAddress({ host }) {
  if (host.assets.site) return new URL("index.html", host.assets.site).href;
  return host.isPage && /^(https?|file):/.test(location.href) ? location.href.split(/[?#]/)[0] : undefined;
}

/** @param {string} address */
export function isOnThisComputer(address) {
  const { protocol, hostname } = new URL(address);
  return protocol === "file:" || ["localhost", "127.0.0.1", "[::1]"].includes(hostname);
}

/**
 * The one-file page, opening on this document.
 * @param {FullSession} session
 * @param {FullSession["document"]} document
 */
export async function offlinePage({ host }, document) {
  const page = new DOMParser().parseFromString((await host.assets.standalone?.()) ?? "", "text/html");
  // An escaped "<" can neither end the script element nor open a comment in it.
  const textContent = JSON.stringify(document).replaceAll("<", "\\u003c");
  const script = Object.assign(page.createElement("script"), { type: "application/json", textContent });
  page.querySelector("neuromata-lab")?.replaceChildren(script);
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}

/** @param {Look} look */
const settingsOf = ({ panels, theme, readonly, remember }) => ({
  panels,
  ...(theme && { theme }),
  ...(readonly && { readonly: "" }),
  ...(remember && { remember }),
});

/**
 * @param {string} page
 * @param {string} fragment
 * @param {Look} look
 */
export function iframeSnippet(page, fragment, look) {
  const address = escaped(`${page}?${new URLSearchParams(settingsOf(look))}#${fragment}`);
  return (
    `<iframe src="${address}" title="Neuromata" ` +
    `width="100%" height="${FRAME_HEIGHT}" style="border:0"></iframe>`
  );
}

/**
 * What is inside the element shows only if the script never defines it.
 * @param {URL | undefined} site
 * @param {string} fragment
 * @param {Look} look
 */
export function elementSnippet(site, fragment, look) {
  const address = (/** @type {string} */ file) => escaped(new URL(file, site).href);
  const attributes = Object.entries({ ...settingsOf(look), link: fragment }).map(([name, value]) =>
    name === "readonly" ? name : `${name}="${escaped(value)}"`,
  );
  const script = site ? `<script type="module" src="${address("neuromata.js")}"></script>\n` : "";
  const way = site ? ` <a href="${address(`index.html#${fragment}`)}">Open the figure by itself.</a>` : "";
  const failure =
    "Neuromata has not loaded. " +
    `This page must come from the same site as its script, or use the iframe.${way}`;
  return `${script}<neuromata-lab ${attributes.join(" ")}>\n<p>${failure}</p></neuromata-lab>`;
}

/**
 * Says whether it worked, as a frame may be denied the clipboard.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
