/** A search never moves the board, and what it found is never lost. */

import assert from "node:assert/strict";
import {
  boardOf,
  button,
  HARD_5X5,
  heading,
  moveCount,
  openTab,
  pageTest,
  press,
  see,
  seeBoard,
  tilesLink,
} from "./harness.js";

/** Its proof takes the page several seconds. */
const TRANSPOSED = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0";

const numberIn = async (element) => Number(/\d+/.exec(await element.textContent()));
const lengthOf = (page) => numberIn(page.locator(".player h2"));
const boundOf = (page) => numberIn(page.locator(".panel-foot p"));

/** Waits for the number in `element` to pass a test, and gives it. */
async function numberOnce(element, passes) {
  for (let tries = 0; tries < 1000; tries++) {
    const number = await numberIn(element);
    if (passes(number)) return number;
    await element.page().waitForTimeout(50);
  }
  assert.fail(`${element} never changed as it should`);
}

/** Leaves a route on show that the search had little time for. */
async function solveHastily(page) {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      Worker.prototype.postMessage = post;
      post.call(this, { ...request, input: { ...request.input, effort: "fast", seconds: 0 } });
    };
  });
  await press(page, "Solve");
  await see(page, "Not proved optimal");
}

pageTest(
  "a cancelled search leaves its best solution and bound",
  tilesLink(HARD_5X5),
  async (page) => {
    await solveHastily(page);
    const [first, firstBound] = [await lengthOf(page), await boundOf(page)];
    await press(page, "Look for shorter");
    const best = page.getByText(/Best so far/);
    const shown = await numberOnce(best, (length) => length < first);
    await press(page, "Cancel");
    assert.ok((await lengthOf(page)) <= shown);

    await press(page, "Prove the shortest");
    const bound = page.locator(".busy").getByText(/at least/);
    const proved = await numberOnce(bound, (bound) => bound > firstBound);
    await press(page, "Cancel");
    assert.ok((await boundOf(page)) >= proved);
    await page.getByLabel("Moves played").press("End");
    await see(page, `Solved in ${await lengthOf(page)} moves`);
  },
);

pageTest(
  "a route that is found while another is followed is only offered",
  tilesLink("8 6 7 4/2 5 13 12/3 0 1 9/10 11 14 15"),
  async (page) => {
    await solveHastily(page);
    await press(page, "Step forward", "Step forward");
    const [board, length] = [await boardOf(page), await lengthOf(page)];
    await press(page, "Prove the shortest");
    await see(page, "Found an optimal route");
    assert.deepEqual([await boardOf(page), await lengthOf(page)], [board, length]);
    await press(page, "Show it");
    assert.equal(await page.locator(".badge").textContent(), "Optimal");
    assert.ok((await lengthOf(page)) < length);
    assert.equal(await moveCount(page), 0);
  },
);

pageTest("Restart ends the search", tilesLink(TRANSPOSED), async (page) => {
  await press(page, "Solve");
  await button(page, "Cancel").waitFor();
  const stopped = page.workers()[0].waitForEvent("close");
  await press(page, "Restart");
  await stopped;
  assert.equal(await page.locator(".player, .busy").count(), 0);
});

pageTest(
  "a solution waits, names each tile, and is stepped by arrows and taps",
  tilesLink("4 1 3/7 2 6/0 5 8"),
  async (page) => {
    await press(page, "Solve");
    await see(page, "Slide 7 down. Move 1 of 6.");
    assert.ok(await button(page, "Play").isVisible());
    for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    await see(page, "Slide 4 down. Move 2 of 6.");
    await page.click("[data-hint='1']");
    await see(page, "Slide 1 left. Move 3 of 6.");
    await press(page, "Back to my moves");
    await seeBoard(page, "4 1 3/7 2 6/0 5 8");
  },
  { reducedMotion: "no-preference" },
);

pageTest("a proof runs on behind the other tab, and Back", tilesLink("1 2/0 3"), async (page) => {
  await page.evaluate((hash) => (location.hash = hash), tilesLink(TRANSPOSED));
  await seeBoard(page, TRANSPOSED);
  await press(page, "Solve");
  await button(page, "Cancel").waitFor();
  await page.goBack();
  await see(page, "(for another board)");
  await page.goForward();
  await openTab(page, "24 & Countdown");
  await see(page, "Set up a hand");
  await press(page, "Solve");
  await heading(page, "The most elegant solution");
  await page.goBack();
  page.setDefaultTimeout(120_000);
  await heading(page, "72 moves");
});

pageTest(
  "a hint follows the route on show, and leaves its proof running",
  tilesLink(HARD_5X5),
  async (page) => {
    await solveHastily(page);
    const length = await lengthOf(page);
    await press(page, "Prove the shortest", "Hint");
    await see(page, `You are ${length} moves away`);
    await press(page, "Hint");
    await button(page, "Cancel").waitFor();
  },
);

pageTest("Restart ends a hint that is being looked for", tilesLink(TRANSPOSED), async (page) => {
  await press(page, "Hint");
  await see(page, "Looking ahead");
  await press(page, "Restart");
  await see(page, "Tap a tile to slide it");
});
