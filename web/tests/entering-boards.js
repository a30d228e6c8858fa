/** What is typed, what is swapped and what is on the board stay in step. */

import assert from "node:assert/strict";
import {
  boardOf,
  button,
  choose,
  enterBoard,
  GOAL,
  hashOf,
  heading,
  moveCount,
  openTab,
  pageTest,
  press,
  see,
  seeBoard,
  tilesLink,
  TWENTY_EIGHT_MOVES,
  typeBoard,
} from "./harness.js";

const SMALL = "1 2 3/4 0 6/7 5 8";

async function swap(page, first, second) {
  await page.click(`#tile-${first}`);
  await page.click(`#tile-${second}`);
}

pageTest("Solve and Hint mean the board that was just typed", tilesLink(GOAL), async (page) => {
  await typeBoard(page, TWENTY_EIGHT_MOVES.replaceAll("/", "\n"));
  await press(page, "Solve");
  await heading(page, "28 moves");
  assert.equal(await boardOf(page), TWENTY_EIGHT_MOVES);
  await typeBoard(page, SMALL);
  await press(page, "Hint");
  await see(page, "Slide 5, then 8.");
});

pageTest("a typed slip is named, and no other board is solved", "", async (page) => {
  await typeBoard(page, "1 2 3 4 5 6 7 8 9 10 11 12 13 14 14 0");
  await press(page, "Solve");
  await see(page, "14 is there twice");
  assert.equal(await page.locator(".player").count(), 0);
  await press(page, "Scramble");
  const scramble = await boardOf(page);
  await press(page, "Solve");
  await see(page, "Optimal");
  assert.equal(await boardOf(page), scramble);
});

pageTest(
  "Undo, Restart and Back bring back a board that was swapped",
  tilesLink(SMALL),
  async (page) => {
    const ways = [
      () => press(page, "Undo", "Undo"),
      () => press(page, "Restart"),
      () => page.evaluate(() => history.go(-2)),
    ];
    await press(page, "Swap tiles");
    for (const goBack of ways) {
      await swap(page, 1, 2);
      await swap(page, 3, 4);
      assert.equal(await boardOf(page), "2 1 4/3 0 6/7 5 8");
      await goBack();
      await seeBoard(page, SMALL);
      assert.equal(await hashOf(page), tilesLink(SMALL));
    }
  },
);

pageTest("the board on show becomes the goal", tilesLink("1 2/3 0"), async (page) => {
  await press(page, "Swap tiles");
  await swap(page, 1, 2);
  await press(page, "Use as goal");
  await see(page, "This board is at its goal.");
  assert.equal(await hashOf(page), tilesLink("2 1/3 0", "2 1/3 0"));
});

pageTest("the chosen size shapes a board on one line", "", async (page) => {
  await choose(page, "Columns", "8");
  await choose(page, "Rows", "2");
  await enterBoard(page, "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15");
  assert.equal(await boardOf(page), "1 2 3 4 5 6 7 8/9 10 11 12 13 14 0 15");

  await typeBoard(page, "1 2 3 4 5 6 7 8 9 10 10 0");
  await choose(page, "Columns", "3");
  await choose(page, "Rows", "4");
  await press(page, "Solve");
  await see(page, "10 is there twice and 11 is missing");
  await enterBoard(page, "1 2 3 4 5 6 7 0 8");
  await see(page, "3x4 board has 12 cells, not 9");
  await press(page, "Read it as a square");
  assert.equal(await boardOf(page), "1 2 3/4 5 6/7 0 8");
});

pageTest("another goal leaves the page's own scramble playable", "", async (page) => {
  for (const goal of ["Blank first", "Snail", "Blank last"]) {
    await choose(page, "Goal", goal);
    assert.ok(await button(page, "Solve").isEnabled(), goal);
    assert.equal(await page.getByRole("alert").count(), 0);
  }
});

pageTest("text and moves outlast the other tab, and Back", tilesLink(SMALL), async (page) => {
  await page.click("#tile-5");
  await typeBoard(page, "8 6 7");
  await openTab(page, "24 & Countdown");
  await page.getByLabel("Your own numbers").fill("1 5 5");
  await page.getByLabel("Your answer").fill("1+");
  await page.goBack();
  assert.equal(await page.getByLabel("Paste or type a board").inputValue(), "8 6 7");
  await page.goForward();
  assert.equal(await page.getByLabel("Your own numbers").inputValue(), "1 5 5");
  assert.equal(await page.getByLabel("Your answer").inputValue(), "1+");
  await openTab(page, "Sliding tiles");
  await press(page, "Scramble");
  await page.goBack();
  await seeBoard(page, "1 2 3/4 5 6/7 0 8");
  assert.equal(await moveCount(page), 1);
});

pageTest("the box shows every row of a board", "", async (page) => {
  for (const rows of [4, 6]) {
    await typeBoard(page, Array(rows).fill("1 2 3 4").join("\n"));
    const box = page.getByLabel("Paste or type a board");
    assert.ok(await box.evaluate((box) => box.scrollHeight <= box.clientHeight));
  }
});

pageTest("a new error takes the place of an old one", "#tiles=1,2", async (page) => {
  await enterBoard(page, "1 1/2 0");
  assert.match(await page.getByRole("alert").textContent(), /1 is there twice/);
  await enterBoard(page, "2 1/3 0");
  assert.match(await page.getByRole("alert").textContent(), /No solution/);
  await enterBoard(page, "2 2/3 0");
  assert.match(await page.getByRole("alert").textContent(), /2 is there twice/);
});

pageTest("swapping ends with Escape, Done or Scramble, and keeps the focus", "", async (page) => {
  const hasFocus = () => page.locator(".board").evaluate((it) => it === document.activeElement);
  for (const end of [() => page.keyboard.press("Escape"), () => press(page, "Done swapping")]) {
    await press(page, "Swap tiles");
    await see(page, "Pick two tiles to swap");
    await end();
    await see(page, "Tap a tile to slide it");
    assert.ok(await hasFocus());
  }
  await press(page, "Swap tiles", "Scramble");
  await see(page, "Tap a tile to slide it");
});

pageTest("a setting that is chosen after typing leaves the text to be solved", "", async (page) => {
  await typeBoard(page, TWENTY_EIGHT_MOVES);
  await choose(page, "Goal", "First row");
  await choose(page, "A move is", "Each push");
  await press(page, "Solve");
  await see(page, "Optimal");
  assert.equal(await boardOf(page), TWENTY_EIGHT_MOVES);
  assert.match(await hashOf(page), /goal=1,2,3,4\/\?.*metric=multi/);
});

pageTest(
  "the goal is whichever came last, the text or the swaps",
  tilesLink("1 2/3 0"),
  async (page) => {
    await enterBoard(page, "0 1/3 2", "Use as goal");
    await press(page, "Use as goal");
    assert.equal(await hashOf(page), tilesLink("1 2/3 0", "0 1/3 2"));
    await typeBoard(page, "3 1/2 0");
    await press(page, "Swap tiles");
    await swap(page, 1, 2);
    await press(page, "Use as goal");
    assert.equal(await hashOf(page), tilesLink("2 1/3 0", "2 1/3 0"));
  },
);

pageTest("Restart can be undone", tilesLink(SMALL), async (page) => {
  await page.click("#tile-4");
  await page.click("#tile-1");
  await press(page, "Restart", "Undo");
  assert.equal(await moveCount(page), 2);
  await press(page, "Solve", "Step forward", "Restart");
  await choose(page, "A move is", "Each push");
  await press(page, "Undo");
  assert.equal(await moveCount(page), 3);
  await press(page, "Swap tiles");
  await swap(page, 2, 3);
  const swapped = await boardOf(page);
  await press(page, "Restart", "Undo");
  assert.equal(await boardOf(page), swapped);
});

pageTest(
  "to step through a solution passes over what was typed",
  tilesLink(SMALL),
  async (page) => {
    await press(page, "Solve");
    await typeBoard(page, TWENTY_EIGHT_MOVES);
    await press(page, "Step forward", "Solve");
    await see(page, "Solved in 2 moves");
  },
);
