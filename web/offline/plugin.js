import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Writes the service worker, with the list of this build's files. */
export const offline = {
  name: "offline",
  writeBundle({ dir }) {
    const assets = readdirSync(join(dir, "assets")).map((name) => `assets/${name}`);
    const all = [...assets, ...readdirSync(new URL("../public", import.meta.url))].sort();
    const hash = createHash("sha256");
    for (const name of ["index.html", ...all]) hash.update(readFileSync(join(dir, name)));
    // The picture reader is kept only once it has been used.
    const optional = all.filter((name) => name.startsWith("assets/picture"));
    const files = all.filter((name) => !optional.includes(name));
    const build = JSON.stringify({ version: hash.digest("hex").slice(0, 16), files, optional });
    const worker = readFileSync(new URL("worker.js", import.meta.url), "utf8");
    writeFileSync(join(dir, "offline.js"), `const BUILD = ${build};\n${worker}`);
  },
};
