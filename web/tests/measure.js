/** Measures the built page in Chromium. Usage: measure.js [4x4 BOARDS [5x5 BOARDS]] */

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { cpus } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { DIST, launch, serve } from "./browser.js";

const [smallBoards = 51, largeBoards = 10] = process.argv.slice(2).map(Number);
if (![smallBoards, largeBoards].every((count) => Number.isInteger(count) && count >= 0)) {
  console.error("error: give the numbers of 4x4 and 5x5 boards, such as 51 10");
  process.exit(2);
}

async function compressedBytes() {
  let bytes = 0;
  for (const entry of await readdir(fileURLToPath(DIST), {
    recursive: true,
    withFileTypes: true,
  })) {
    if (entry.isFile())
      bytes += gzipSync(await readFile(join(entry.parentPath, entry.name))).length;
  }
  return bytes;
}

/** The peak resident memory of the largest tab's process, its worker included. Linux only. */
async function peakBytes(browser) {
  if (process.platform !== "linux") return NaN;
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    // A spare process may have ended since it was listed.
    .map(({ id }) => readFile(`/proc/${id}/status`, "utf8").catch(() => ""));
  return Math.max(
    ...(await Promise.all(peaks)).map((status) => 1024 * (/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0)),
  );
}

/** Runs in the page: presses Solve as soon as it is there, and notes when the answer shows. */
function solveAtOnce() {
  window.timing = new Promise((resolve) => {
    let pressed;
    new MutationObserver(() => {
      const button = document.querySelector(".actions .primary");
      if (button && !pressed) {
        pressed = performance.now();
        button.click();
      }
      if (document.querySelector(".player, .bad")) {
        resolve({
          fromLoad: performance.now() / 1000,
          fromPress: (performance.now() - pressed) / 1000,
        });
      }
    }).observe(document, { childList: true, subtree: true });
  });
}

/** A link to a uniformly random board, from the page's own Scramble. */
async function randomLinks(browser, url, side, count) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.getByLabel("Columns").selectOption(`${side}`);
  await page.getByLabel("Rows").selectOption(`${side}`);
  const links = [];
  while (links.length < count) {
    await page.getByRole("button", { name: "Scramble" }).dispatchEvent("click");
    links.push(await page.evaluate(() => location.href));
  }
  await page.close();
  return links;
}

/** Solves a board in a new profile, with nothing cached, and replays the answer to check it. */
async function solveFresh(browser, link) {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  await page.addInitScript(solveAtOnce);
  await page.goto(link);
  const timing = await page.evaluate(() => window.timing);
  await page.getByLabel("Moves played").press("End");
  assert.match(await page.locator("#board-message").textContent(), /^Solved in/);
  const moves = Number(await page.locator("#move-count").textContent());
  const optimal = (await page.locator(".badge").textContent()) === "Optimal";
  const bytes = await peakBytes(browser);
  await page.close();
  return { ...timing, moves, optimal, bytes };
}

function report(name, runs) {
  const spread = (field, scale, digits, unit) => {
    const values = runs.map((run) => run[field] / scale).sort((first, second) => first - second);
    const [median, most] = [values[values.length >> 1], values.at(-1)].map((value) =>
      value.toFixed(digits),
    );
    return `median ${median} ${unit}, most ${most} ${unit}`;
  };
  console.log(
    `${runs.length} random ${name} boards, ${runs.filter((run) => run.optimal).length} proved optimal`,
  );
  console.log(`  from opening the link  ${spread("fromLoad", 1, 2, "s")}`);
  console.log(`  from pressing Solve    ${spread("fromPress", 1, 2, "s")}`);
  console.log(`  length                 ${spread("moves", 1, 0, "moves")}`);
  console.log(`  the tab's peak memory  ${spread("bytes", 1e6, 0, "MB")}`);
}

const [server, browser] = await Promise.all([serve(), launch()]);
try {
  console.log(`Chromium ${browser.version()} on ${cpus().length} cores of ${cpus()[0]?.model}`);
  console.log(`All of web/dist, with gzip: ${Math.round((await compressedBytes()) / 1000)} kB`);
  for (const [side, count] of [
    [4, smallBoards],
    [5, largeBoards],
  ]) {
    if (count === 0) continue;
    const runs = [];
    for (const link of await randomLinks(browser, server.url, side, count))
      runs.push(await solveFresh(browser, link));
    report(`${side}x${side}`, runs);
  }
} finally {
  await browser.close();
  server.close();
}
