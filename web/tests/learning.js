/** Reviews of a player's moves, and the lesson on A*. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { explain, initSync } from "../generated/tiles.js?of-its-own";
import {
  boardOf,
  choose,
  heading,
  moveCount,
  pageTest,
  press,
  see,
  seeBoard,
  tilesLink,
} from "./harness.js";

const BOARD = "4 1 3/7 2 6/0 5 8";
const KEYS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };

async function play(page, letters) {
  for (const letter of letters) await page.keyboard.press(KEYS[letter]);
}

pageTest("a review names each mistake, and loses no move", tilesLink(BOARD), async (page) => {
  await play(page, "DLRDLULRUL");
  await press(page, "Review my moves");
  await heading(page, "10 moves, 4 lost");
  await page.getByText("Move 2: 2 left led away, and 4 down was best.").click();
  await see(page, "Slide 4 down. Move 1 of 5.");
  await press(page, "Show the shorter route");
  await see(page, "Slide 7 down. Move 1 of 6.");
  await press(page, "Back to my moves");
  await see(page, "Solved in 10 moves");
});

pageTest("unfinished moves are reviewed too", tilesLink(BOARD), async (page) => {
  await play(page, "DD");
  await press(page, "Review my moves");
  await heading(page, "2 moves, no mistakes");
  await play(page, "U");
  await press(page, "Review my moves");
  await heading(page, "3 moves, 2 lost");
});

pageTest(
  "A* is stepped through, with its open list and its tree",
  tilesLink(BOARD),
  async (page) => {
    const nodes = () => page.locator(".tree circle").count();
    await press(page, "Learn A*");
    await see(page, "It opens 2 boards.");
    assert.equal(await page.locator("#step-cost").textContent(), "g 0 + h 6 = 6");
    const rows = await page.locator(".open-list tbody tr").allInnerTexts();
    assert.deepEqual(
      rows.map((row) => row.replace(/\s+/g, " ")),
      ["7 down new 1 5 6", "5 left new 1 7 8"],
    );
    assert.equal(await nodes(), 3);
    await page.keyboard.press("ArrowRight");
    await seeBoard(page, "4 1 3/0 2 6/7 5 8");
    assert.equal(await nodes(), 5);
    await page.getByLabel("Steps taken").press("End");
    await see(page, "so 6 moves is the fewest");
    await press(page, "Back to the game");
    assert.deepEqual([await boardOf(page), await moveCount(page)], [BOARD, 0]);
  },
);

pageTest("two heuristics race", tilesLink("8 6 7/2 5 4/3 0 1"), async (page) => {
  await press(page, "Learn A*");
  await see(page, "A* takes this board");
  await choose(page, "First", "Misplaced tiles");
  await press(page, "Race");
  await see(page, "Linear conflict wins.");
  assert.equal(await page.getByText("found 31 moves").count(), 2);
  await press(page, "Try an easy board");
  await see(page, "A* takes this board");
  assert.equal(await page.locator(".lane").count(), 0);
});

test("the open list that is shown is the one that A* follows", () => {
  initSync({ module: readFileSync(new URL("../generated/tiles_bg.wasm", import.meta.url)) });
  globalThis.reportProgress = () => {};
  for (const heuristic of ["misplaced", "manhattan", "linear-conflict", "patterns"]) {
    const { steps } = JSON.parse(explain("8 6 7/2 5 4/3 0 1", "blank-last", heuristic, 200));
    assert.ok(steps.length > 20);
    for (const [index, step] of steps.slice(1).entries()) {
      assert.equal(steps[index].front[0], step.node);
      assert.equal(step.front.length, Math.min(step.open, 6));
    }
  }
});

pageTest("the game under review outlasts Undo and a hint", tilesLink(BOARD), async (page) => {
  await play(page, "DLRDLULRUL");
  await press(page, "Review my moves");
  await page.getByText("Move 2:").click();
  await see(page, "Move 1 of 5.");
  await press(page, "Undo");
  await see(page, "Solved in 10 moves");
  await press(page, "Show the shorter route", "Hint");
  await see(page, "6 moves away");
  await press(page, "Bring back my earlier moves");
  await heading(page, "10 moves, 4 lost");
});
