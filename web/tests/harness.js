/** What the tests share: one browser, a fresh page for each test, and a player's actions. */

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch, serve } from "./browser.js";

let server;
let browser;

before(async () => {
  [server, browser] = await Promise.all([serve(), launch()]);
});

after(async () => {
  await browser?.close();
  server?.close();
});

/** A test on a fresh page at `hash`. It also fails on any script error or outside request. */
export function pageTest(name, hash, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ reducedMotion: "reduce", ...options });
    const faults = [];
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.context().on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(server.url) && !url.startsWith("blob:")) faults.push(`requested ${url}`);
    });
    try {
      await page.goto(server.url + hash);
      await page.locator(".stage").waitFor();
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

export function tilesLink(board, goal = "blank-last") {
  return `#tiles=${board}&goal=${goal}&v=1`.replaceAll(" ", ",");
}

export function handLink(numbers, target = 24, rules = "24") {
  return `#hand=${numbers.replaceAll(" ", ",")}&target=${target}&rules=${rules}&v=1`;
}

export const hashOf = (page) => page.evaluate(() => location.hash);

/** Loads the page anew, as someone who was sent the link would. */
export async function visit(page, hash) {
  await page.goto("about:blank");
  await page.goto(server.url + hash);
  await page.locator(".stage").waitFor();
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function press(page, ...names) {
  for (const name of names) await button(page, name).first().click();
}

export const see = (page, text) => page.getByText(text).first().waitFor();

export async function enterBoard(page, text, action = "Use as board") {
  await page.getByLabel("Paste or type a board").fill(text);
  await press(page, action);
}

export async function answer(page, text) {
  await page.getByLabel("Your answer").fill(text);
  await press(page, "Check");
}

/** The board, read from where its tiles are drawn. */
export function boardOf(page) {
  return page.locator(".board").evaluate((board) => {
    const frame = board.getBoundingClientRect();
    const tiles = [...board.querySelectorAll(".tile:not(.blank)")];
    const side = tiles[0].getBoundingClientRect().width;
    const cells = (length) => Math.round(length / side);
    const rows = Array.from({ length: cells(frame.height) }, () =>
      Array(cells(frame.width)).fill(0),
    );
    for (const tile of tiles) {
      const { left, top } = tile.getBoundingClientRect();
      rows[cells(top - frame.top)][cells(left - frame.left)] = tile.textContent;
    }
    return rows.map((row) => row.join(" ")).join("/");
  });
}
