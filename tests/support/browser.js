// A browser and a file server on this machine, for the tests and the benchmarks.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { chromium } from "playwright-core";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const launchChromium = (...args) =>
  chromium.launch({
    executablePath: process.env.CHROME,
    args: ["--disable-background-networking", "--disable-component-update", ...args],
  });

/**
 * Serves a folder under a prefix, and some pages by their paths. Like Moodle, it knows no type for
 * .wasm. `requests` lists the paths that were asked for.
 */
export async function serve(folder, { prefix = "/", pages = {}, headers = {} } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.endsWith("/") ? `${pathname}index.html` : pathname;
    requests.push(path);
    const file = () =>
      path.startsWith(prefix) &&
      readFile(join(folder, normalize(path.slice(prefix.length - 1)))).catch(() => undefined);
    const body = pages[path] ?? (await file());
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
      ...headers,
    });
    response.end(body || "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, url: origin + prefix, requests, pages };
}
