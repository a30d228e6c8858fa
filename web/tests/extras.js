/** The extra operations, four fours and the year game. */

import assert from "node:assert/strict";
import {
  answer,
  button,
  cardsOf,
  choose,
  handLink,
  hashOf,
  pageTest,
  press,
  see,
  visit,
} from "./harness.js";

const FOURS =
  "#hand=4,4,4,4&target=1&rules=24&allow=power,factorial,root,join,point,minus&targets=1-100&v=2";

pageTest(
  "an extra operation is allowed, tapped and solved with",
  handLink("1 2 5"),
  async (page) => {
    await answer(page, "5^2-1");
    await see(page, "is not allowed");
    await page.getByText("Extra operations").click();
    await page.getByLabel("Powers").check();
    await press(page, "Hint");
    await see(page, "Try 5 ^ 2.");
    await press(page, "Card 5", "To the power of", "Card 2", "Minus", "Card 1");
    await see(page, "That’s right");
    await press(page, "Solve");
    await see(page, "5^2 − 1 = 24");
  },
);

pageTest("four fours fill a grid, which the browser keeps", handLink("1 2 3 4"), async (page) => {
  const tap = (place) => page.locator(".slot").nth(place).locator(".card").click();
  await choose(page, "Game", "Four fours");
  assert.equal(await hashOf(page), FOURS);
  await answer(page, "44/44");
  await see(page, "1 of 100 made");
  await press(page, "Next");
  await see(page, "Make 2");

  await tap(0);
  await press(page, "Join to");
  await tap(1);
  await tap(2);
  await press(page, "Square root", "Card 4", "Factorial", "Join to", "Card 2");
  await see(page, "That step isn’t allowed");
  assert.deepEqual(await cardsOf(page), ["44", "2", "24"]);
  await press(page, "Card 44", "Plus", "Card 2", "Plus", "Card 24");
  await see(page, "It makes 70.");

  await visit(page, FOURS);
  await press(page, "Target 70, made");
  await see(page, "Your 70: (44 + √4) + 4!");
  await press(page, "Target 71", "Solve");
  await see(page, "(.4 + 4! + 4) ÷ .4 = 71");
  await press(page, "List all");
  await button(page, "Target 73, no solution").waitFor();
  await see(page, "the search is bounded");
});

pageTest("stored answers of version 1 are read, and wrong ones left out", "", async (page) => {
  await page.evaluate(() =>
    localStorage.setItem(
      "parlour-targets-v1 4,4,4,4 24 power,factorial,root,join,point,minus",
      '{"16":"4+4+4+4","17":"4+4+4+4","18":7}',
    ),
  );
  await visit(page, FOURS);
  await see(page, "1 of 100 made");
  await button(page, "Target 16, made").waitFor();
});

pageTest(
  "the year game takes this year or another, and prints",
  handLink("1 2 3 4"),
  async (page) => {
    await choose(page, "Game", "The year game");
    assert.equal((await cardsOf(page)).join(""), `${new Date().getFullYear()}`);
    await page.getByLabel("Your own numbers").fill("1984");
    await press(page, "Use this hand");
    await answer(page, "1+9+8+4");
    await see(page, "Your 22:");
    await press(page, "Worksheet");
    await see(page.frameLocator("iframe"), "Make 1 to 100");
  },
);

pageTest("a false equation fills no target", FOURS, async (page) => {
  await answer(page, "4+4+4+4=17");
  await see(page, "Not quite");
  await see(page, "0 of 100 made");
  await press(page, "Target 5", "Target 6", "Undo");
  assert.equal(await page.getByLabel("Your answer").inputValue(), "4+4+4+4=17");
});

pageTest(
  "an extra that is allowed in mid-play leaves the cards",
  handLink("1 2 3 4"),
  async (page) => {
    await press(page, "Card 1", "Plus", "Card 4");
    await page.getByText("Extra operations").click();
    await page.getByLabel("Powers").check();
    await button(page, "To the power of").waitFor();
    assert.deepEqual(await cardsOf(page), ["2", "3", "5"]);
  },
);

pageTest("text that was passed over stays out of the hand", handLink("1 2 3 4"), async (page) => {
  await page.getByLabel("Your own numbers").fill("3 3 8 8");
  await press(page, "Use this hand");
  await page.getByLabel("Your own numbers").fill("1 2 5 7 9");
  await press(page, "Card 8", "Times", "Card 3");
  await page.getByText("Extra operations").click();
  await page.getByLabel("Powers").check();
  assert.match(await hashOf(page), /^#hand=3,3,8,8&.*allow=power/);
});
