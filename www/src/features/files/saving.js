/** No event says that a download has begun, so its address is kept for this long. */
const URL_LIFETIME_MS = 60_000;

/**
 * Hands a file to the user.
 * @param {string} name
 * @param {BlobPart} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS);
}
