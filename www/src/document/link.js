// A document as a URL fragment: "v", its version and a dot, and then its JSON, deflated, in base64url.
/** @import { LabDocument } from "./document.js" */
import { failure } from "../engine/errors.js";
import { VERSION, newerVersion, parseDocument } from "./document.js";
import { MOST_DOCUMENT_BYTES } from "./limits.js";

/** @param {LabDocument} document */
export async function writeFragment(document) {
  const stream = new Blob([JSON.stringify(document)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} link A whole link, or its fragment. */
export async function readFragment(link) {
  const [, version, data] = /^v(\d+)\.(.*)$/s.exec(link.slice(link.indexOf("#") + 1).trim()) ?? [];
  if (Number(version) > VERSION) throw newerVersion(Number(version));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_DOCUMENT_BYTES) throw new Error();
      output.enqueue(chunk);
    },
  });
  const inflate = async () => {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (character) =>
      character.charCodeAt(0),
    );
    return new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).text();
  };
  const json = await inflate().catch(() => {
    throw size > MOST_DOCUMENT_BYTES
      ? failure("limit", "This link holds more than the limit of 64 MB.")
      : failure("invalid", "This link is damaged or cut short. Ask for it again, or for the saved file.");
  });
  return parseDocument(json);
}
