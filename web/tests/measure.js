/**
 * Measures the built page in Chromium, alone or taking turns with another build.
 * Usage: measure.js [4x4 BOARDS [5x5 BOARDS [ANOTHER DIST FOLDER]]]
 */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { cpus } from "node:os";
import { pathToFileURL } from "node:url";
import { compressedBytes, DIST, launch, serve } from "./browser.js";

const [smallBoards = 51, largeBoards = 10] = process.argv.slice(2, 4).map(Number);
if (![smallBoards, largeBoards].every((count) => Number.isInteger(count) && count >= 0)) {
  console.error("error: give the numbers of 4x4 and 5x5 boards, such as 51 10");
  process.exit(2);
}

const TRANSPOSED = "#tiles=1,5,9,13/2,6,10,14/3,7,11,15/4,8,12,0&goal=blank-last&v=1";
const TRANSPOSED_MOVES = 72;
const HAND = "#hand=3,3,8,8&target=24&rules=24&v=1";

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

/** Links to uniformly random boards, from the page's own Scramble. */
async function randomLinks(browser, url, side, count) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.getByLabel("Columns").selectOption(`${side}`);
  await page.getByLabel("Rows").selectOption(`${side}`);
  const links = [];
  while (links.length < count) {
    await page.getByRole("button", { name: "Scramble" }).dispatchEvent("click");
    links.push(await page.evaluate(() => location.hash));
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
  console.log(`${name}: ${runs.filter((run) => run.optimal).length} of ${runs.length} proved`);
  console.log(`  from opening the link  ${spread("fromLoad", 1, 2, "s")}`);
  console.log(`  from pressing Solve    ${spread("fromPress", 1, 2, "s")}`);
  console.log(`  length                 ${spread("moves", 1, 0, "moves")}`);
  console.log(`  the tab's peak memory  ${spread("bytes", 1e6, 0, "MB")}`);
}

/** What a visit to `hash` fetches: before it can be played, or in all once it is kept for offline. */
async function fetchedBytes({ server, dist }, hash, isKept) {
  const page = await browser.newPage({ serviceWorkers: isKept ? "allow" : "block" });
  server.asked.length = 0;
  await page.goto(server.url + hash);
  await page.locator(".stage").waitFor();
  await page.waitForTimeout(isKept ? 4000 : 1000);
  await page.close();
  return Math.round((await compressedBytes(server.asked, dist)) / 1000);
}

async function open(name, dist) {
  return { name, dist, server: await serve(dist) };
}

/** Returns every build's runs. The builds take turns, and must agree on each length they prove. */
async function measure(work, links) {
  const runs = builds.map(() => []);
  for (const link of links) {
    for (const [at, { server }] of builds.entries())
      runs[at].push(await solveFresh(browser, server.url + link));
    const proved = runs.map((own) => own.at(-1)).filter((run) => run.optimal);
    for (const run of proved) assert.equal(run.moves, proved[0].moves, link);
  }
  if (links.length > 0) builds.forEach(({ name }, at) => report(`${work}, ${name}`, runs[at]));
  return runs.flat();
}

const browser = await launch();
const builds = [await open("web/dist", DIST)];
try {
  const other = process.argv[4];
  if (other) builds.push(await open(other, pathToFileURL(`${other}/`)));
  console.log(`Chromium ${browser.version()} on ${cpus().length} cores of ${cpus()[0]?.model}`);
  for (const build of builds) {
    console.log(`Fetched from ${build.name}, with gzip:`);
    console.log(`  to open a board        ${await fetchedBytes(build, "", false)} kB`);
    console.log(`  to open a hand         ${await fetchedBytes(build, HAND, false)} kB`);
    console.log(`  to work offline        ${await fetchedBytes(build, "", true)} kB`);
  }
  const random = (side, count) => randomLinks(browser, builds[0].server.url, side, count);
  await measure("Random 4x4", await random(4, smallBoards));
  const hard = Array(Math.floor(smallBoards / 17)).fill(TRANSPOSED);
  for (const run of await measure("The transposed 4x4", hard))
    assert.ok(run.optimal && run.moves === TRANSPOSED_MOVES);
  await measure("Random 5x5", await random(5, largeBoards));
} finally {
  await browser.close();
  for (const { server } of builds) server.close();
}
