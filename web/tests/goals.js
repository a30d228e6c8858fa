import assert from "node:assert/strict";
import {
  boardOf,
  choose,
  enterBoard,
  hashOf,
  heading,
  moveCount,
  pageTest,
  press,
  see,
  tilesLink,
} from "./harness.js";

const HARDEST = "8 6 7/2 5 4/3 0 1";

pageTest("the first row and the fringe are presets", tilesLink(HARDEST), async (page) => {
  await choose(page, "Goal", "First row");
  assert.match(await hashOf(page), /&goal=1,2,3\/\?,\?,\?\/\?,\?,\?&v=2$/);
  await press(page, "Solve");
  await heading(page, "21 moves");
  await page.getByLabel("Moves played").press("End");
  assert.match(await boardOf(page), /^1 2 3\//);
  await see(page, "Solved in 21 moves");
  await choose(page, "Goal", "Fringe");
  assert.match(await hashOf(page), /&goal=1,2,3\/4,\?,\?\/7,\?,\?&v=2$/);
});

pageTest("tapping frees cells and makes tiles alike", tilesLink("2 1 3/4 0 5"), async (page) => {
  await see(page, "No solution");
  await press(page, "Free or alike tiles", "Row 2, column 3: blank", "Alike tiles");
  await press(page, "Row 1, column 1: 1", "Row 1, column 2: 2", "Use this goal");
  assert.equal(await hashOf(page), "#tiles=1,1,3/4,0,5&goal=1,1,3/4,5,?&v=2");
  await press(page, "Solve");
  await heading(page, "1 move");
  await press(page, "Scramble");
  assert.equal((await boardOf(page)).split(/[ /]/).sort().join(""), "011345");
  await choose(page, "Goal", "Blank last");
  assert.equal((await boardOf(page)).split(/[ /]/).sort().join(""), "012345");
  await see(page, /Tap a tile|at its goal/);
});

pageTest("a goal and a board of labels are typed", tilesLink(HARDEST), async (page) => {
  await enterBoard(page, "R R R/G G B/B B 0", "Use as goal");
  await press(page, "Use it with a board of its tiles");
  await enterBoard(page, "R G B/G B R/B 0 R");
  await press(page, "Solve");
  await heading(page, "13 moves");
});

pageTest(
  "a push of several tiles may count as one move",
  tilesLink("1 2 3/4 5 6/0 7 8"),
  async (page) => {
    await page.click("#tile-8");
    assert.equal(await moveCount(page), 2);
    await choose(page, "A move is", "Each push");
    await see(page, "Solved in 1 move.");
    await press(page, "Restart", "Solve");
    await see(page, "Push 8 left. Move 1 of 1.");
  },
);

pageTest("tiles that were made alike get their numbers back", tilesLink(HARDEST), async (page) => {
  for (const [first, second] of [
    ["1: 1", "3: 3"],
    ["3: 3", "1: 1"],
  ]) {
    await press(page, "Free or alike tiles", "Alike tiles");
    await press(page, `Row 1, column ${first}`, `Row 1, column ${second}`, "Use this goal");
    await choose(page, "Goal", "Blank last");
    assert.equal(await hashOf(page), tilesLink(HARDEST));
  }
});
