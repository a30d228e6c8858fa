/** Serves web/dist as a plain static host would, under a sub-path, and opens a browser. */

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";

export const DIST = new URL("../dist/", import.meta.url);
const FOLDER = "/some/folder/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/** `asked` lists the files that were requested. */
export async function serve(dist = DIST) {
  const asked = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    try {
      if (!pathname.startsWith(FOLDER)) throw new Error("outside the folder");
      const name = pathname.slice(FOLDER.length) || "index.html";
      asked.push(name);
      const body = await readFile(new URL(`./${name}`, dist));
      response.writeHead(200, {
        "content-type": TYPES[extname(name)] ?? "application/octet-stream",
      });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  return { url, asked, close: () => server.close().closeAllConnections() };
}

/** `CHROMIUM` or `FIREFOX`. The variable of that name holds the browser's path. */
const name = process.env.PARLOUR_BROWSER ?? "CHROMIUM";

/** Playwright is held at 1.64: later ones send Debian's Firefox a command that it lacks. */
export function launch() {
  const firefoxUserPrefs = { "ui.prefersReducedMotion": 1 };
  const executablePath = process.env[name];
  if (!executablePath)
    throw new Error(`set ${name} to the browser's path, or use scripts/test web`);
  return name === "FIREFOX"
    ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs })
    : chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** The bytes of these files of `dist` under gzip, each counted once. */
export async function compressedBytes(names, dist = DIST) {
  const read = [...new Set(names)].map((name) => readFile(new URL(`./${name}`, dist)));
  return (await Promise.all(read)).reduce((sum, file) => sum + gzipSync(file).length, 0);
}
