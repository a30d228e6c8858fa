/** What a visit fetches, and what works without a network. */

import assert from "node:assert/strict";
import { cp, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { offline } from "../offline/plugin.js";
import { compressedBytes, DIST, serve } from "./browser.js";
import {
  example,
  handLink,
  heading,
  newPage,
  openTab,
  press,
  see,
  seeBoard,
  tilesLink,
  TWENTY_EIGHT_MOVES,
  upload,
} from "./harness.js";

const FIRST_LOAD_BYTES = 500_000;

/** A test with a server and a browser profile of its own. */
function hostTest(name, body, options) {
  test(name, async (context) => {
    const folder = await mkdtemp(join(tmpdir(), "parlour-"));
    await cp(DIST, folder, { recursive: true });
    const [server, page] = [await serve(pathToFileURL(`${folder}/`)), await newPage(options)];
    context.after(async () => {
      await page.close();
      server.close();
      await rm(folder, { recursive: true });
    });
    await body({ page, server, folder });
  });
}

const untilKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

for (const [kind, hash, result] of [
  ["board", tilesLink(TWENTY_EIGHT_MOVES), "28 moves"],
  ["hand", handLink("3 3 8 8"), "The most elegant solution"],
]) {
  hostTest(
    `opening and solving a ${kind} fetches less than the limit`,
    async ({ page, server }) => {
      await page.goto(server.url + hash);
      await press(page, "Solve");
      await heading(page, result);
      const bytes = await compressedBytes(server.asked);
      assert.ok(bytes < FIRST_LOAD_BYTES, `${bytes} bytes of ${server.asked}`);
    },
    { serviceWorkers: "block" },
  );
}

hostTest(
  "both puzzles work offline after one visit, and pictures after one use",
  async ({ page, server }) => {
    await page.goto(server.url);
    await untilKept(page);
    assert.deepEqual(
      server.asked.filter((name) => name.includes("picture")),
      [],
    );
    await press(page, "From a picture");
    await upload(page, "Choose a picture", example("screenshot.png"));
    await see(page, "This is what was read");
    server.close();

    await page.goto("about:blank");
    await page.goto(server.url + tilesLink(TWENTY_EIGHT_MOVES));
    await press(page, "Solve");
    await heading(page, "28 moves");
    await press(page, "From a picture");
    await upload(page, "Choose a picture", example("screenshot.png"));
    await press(page, "Use this board");
    await seeBoard(page, "4 1 3/7 2 6/0 5 8");
    await openTab(page, "24 & Countdown");
    await see(page, "Set up a hand");
    await press(page, "Solve");
    await heading(page, "The most elegant solution");
  },
);

hostTest("a new version replaces the cached one", async ({ page, server, folder }) => {
  const cacheNames = () => page.evaluate(() => caches.keys());
  await page.goto(server.url);
  await untilKept(page);
  const [first] = await cacheNames();
  for (const version of ["second", "third"]) {
    const index = join(folder, "index.html");
    await writeFile(
      index,
      (await readFile(index, "utf8")).replace(/<body.*>/, `<body id="${version}">`),
    );
    offline.writeBundle({ dir: folder });
    await page.addInitScript(() => {
      navigator.serviceWorker.oncontrollerchange = () => (window.isReplaced = true);
    });
    await page.reload();
    assert.equal(await page.evaluate(() => document.body.id), version);
    await page.waitForFunction(() => window.isReplaced);
  }
  server.close();
  await page.reload();
  await page.locator("#third .stage").waitFor();
  assert.ok(!(await cacheNames()).includes(first));
});

hostTest("the browser finds it fit to install", async ({ page, server }) => {
  await page.goto(server.url);
  await untilKept(page);
  const session = await page.context().newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  const { display, icons } = JSON.parse(data);
  assert.deepEqual([errors, display], [[], "standalone"]);
  const files = await readdir(DIST);
  assert.ok(icons.length > 0 && icons.every((icon) => files.includes(icon.src)));
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  // A test's profile is a private one.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});
