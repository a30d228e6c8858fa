/** Serves web/dist as a plain static host would, under a sub-path, and opens it in Chromium. */

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";

export const DIST = new URL("../dist/", import.meta.url);
const FOLDER = "/some/folder/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function serve(dist = DIST) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    try {
      if (!pathname.startsWith(FOLDER)) throw new Error("outside the folder");
      const name = pathname.slice(FOLDER.length) || "index.html";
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
  return { url: `http://127.0.0.1:${server.address().port}${FOLDER}`, close: () => server.close() };
}

export function launch() {
  const executablePath = process.env.CHROMIUM;
  if (!executablePath)
    throw new Error("set CHROMIUM to the browser's path, or use scripts/test web");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
