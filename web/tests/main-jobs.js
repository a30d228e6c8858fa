/** One pass through each main job. These run in Firefox too. */

import assert from "node:assert/strict";
import {
  answer,
  choose,
  enterBoard,
  example,
  GOAL,
  handLink,
  heading,
  openTab,
  pageTest,
  press,
  see,
  seeBoard,
  tilesLink,
  TWENTY_EIGHT_MOVES,
  upload,
} from "./harness.js";

pageTest("a board is typed, proved and followed to the goal", "", async (page) => {
  await enterBoard(page, TWENTY_EIGHT_MOVES);
  await press(page, "Solve");
  await heading(page, "28 moves");
  await see(page, "Proved: there is no shorter way.");
  await page.getByLabel("Moves played").press("End");
  await seeBoard(page, GOAL);
});

pageTest(
  "a board is played, reviewed and studied",
  tilesLink("1 2 3/4 5 6/7 0 8"),
  async (page) => {
    await page.click("#tile-7");
    await page.click("#tile-8");
    await press(page, "Review my moves");
    await heading(page, "3 moves, 2 lost");
    await press(page, "Restart", "Learn A*");
    await see(page, "It opens 3 boards");
  },
);

pageTest("a board is read from a screenshot", "", async (page) => {
  await press(page, "From a picture");
  await upload(page, "Choose a picture", example("screenshot.png"));
  await press(page, "Use this board");
  await seeBoard(page, "4 1 3/7 2 6/0 5 8");
});

pageTest("a hand is played, checked, solved and printed", handLink("1 2 3 4"), async (page) => {
  await press(page, "Card 1", "Times", "Card 2", "Times", "Card 3", "Times", "Card 4");
  await see(page, "That’s right");
  await answer(page, "1+2+3+4");
  await see(page, "It makes 10, not 24.");
  await press(page, "Solve");
  await heading(page, "The most elegant solution");
  await press(page, "Worksheet");
  await page.locator("#printout").waitFor({ state: "attached" });
  assert.equal(await page.locator("#printout .puzzles li").count(), 12);
});

pageTest("the other tab loads, and four fours are filled in", "", async (page) => {
  await openTab(page, "24 & Countdown");
  await choose(page, "Game", "Four fours");
  await answer(page, "4! + 4 + 4/4");
  await see(page, "Your 29:");
});
