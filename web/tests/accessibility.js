import assert from "node:assert/strict";
import axe from "axe-core";
import {
  answer,
  choose,
  enterBoard,
  example,
  handLink,
  pageTest,
  press,
  see,
  tilesLink,
  upload,
  visit,
} from "./harness.js";

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  assert.deepEqual(found, []);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `the page is ${overflow} pixels wider than the screen`);
}

for (const [colorScheme, width] of [
  ["light", 390],
  ["dark", 1280],
]) {
  const options = { colorScheme, viewport: { width, height: 844 } };

  pageTest(
    `axe finds nothing in the tiles: ${colorScheme}, ${width} pixels`,
    tilesLink("8 6 7/2 5 4/3 0 1"),
    async (page) => {
      await press(page, "Hint");
      await see(page, "31 moves away");
      await assertAccessible(page);
      await press(page, "Solve", "Step forward");
      await enterBoard(page, "1 1");
      await assertAccessible(page);
      await press(page, "Swap tiles");
      await assertAccessible(page);
    },
    options,
  );

  pageTest(
    `axe finds nothing in goals, reviews, lessons and pictures: ${colorScheme}, ${width} pixels`,
    tilesLink("4 1 3/7 2 6/0 5 8"),
    async (page) => {
      await page.click("#tile-5");
      await press(page, "Review my moves");
      await see(page, "led away");
      await assertAccessible(page);
      await press(page, "Free or alike tiles", "First row");
      await assertAccessible(page);
      await press(page, "Close", "Learn A*", "Step forward", "Race");
      await see(page, "It estimated");
      await assertAccessible(page);
      await press(page, "Back to the game", "From a picture");
      await upload(page, "Choose a picture", example("pieces.png"));
      await see(page, "Make the finished picture");
      await assertAccessible(page);
      await upload(page, "Add the solved picture", example("solved.png"));
      await see(page, "This is what was read");
      await assertAccessible(page);
      await press(page, "Use this board");
      await page.locator(".board[data-picture]").waitFor();
      await assertAccessible(page);
    },
    options,
  );

  pageTest(
    `axe finds nothing in the numbers: ${colorScheme}, ${width} pixels`,
    handLink("2 3 4 6"),
    async (page) => {
      await press(page, "Solve");
      await see(page, "The most elegant solution");
      await answer(page, "2+3");
      await assertAccessible(page);
      await press(page, "List all");
      await see(page, "distinct solutions");
      await press(page, "Card 2", "Plus", "Card 3", "Hint");
      await page.locator(".notice.plain").waitFor();
      await assertAccessible(page);
      await press(page, "Worksheet");
      await page.locator("iframe").waitFor();
      await assertAccessible(page);
      await press(page, "Close");
      await choose(page, "Game", "Four fours");
      await page.getByText("Extra operations").click();
      await answer(page, "44/44");
      await see(page, "1 of 100 made");
      await press(page, "List all");
      await page.getByRole("list", { name: "A solution for each target" }).waitFor();
      await assertAccessible(page);
    },
    options,
  );
}

pageTest("the theme is switched, and remembered", "", async (page) => {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  await press(page, "Switch between light and dark");
  const dark = await paper();
  assert.notEqual(dark, light);
  await visit(page, "");
  assert.equal(await paper(), dark);
});

pageTest("tiles glide unless motion is reduced", "", async (page) => {
  const glide = () =>
    page.locator("#tile-1").evaluate((tile) => getComputedStyle(tile).transitionDuration);
  assert.equal(await glide(), "0s");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.notEqual(await glide(), "0s");
});
