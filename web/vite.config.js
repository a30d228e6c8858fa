import { readFileSync } from "node:fs";
import { defineConfig } from "vite";
import { offline } from "./offline/plugin.js";

/** Vite lists the licences of the scripts that it bundles, but not those of the fonts. */
const fontLicenses = {
  name: "font-licenses",
  generateBundle() {
    const read = (font) =>
      readFileSync(new URL(`node_modules/${font}/LICENSE`, import.meta.url), "utf8");
    const source = ["@fontsource/fraunces", "@fontsource-variable/outfit"].map(read).join("\n");
    this.emitFile({ type: "asset", fileName: "font-licenses.txt", source });
  },
};

export default defineConfig({
  plugins: [fontLicenses, offline],
  // Relative addresses let the page work from any folder of any host.
  base: "./",
  build: { assetsInlineLimit: 0, modulePreload: false, license: { fileName: "licenses.md" } },
});
