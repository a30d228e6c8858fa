/** What is typed, tapped and checked stays in step with the hand. */

import assert from "node:assert/strict";
import {
  answer,
  button,
  cardsOf,
  choose,
  handLink,
  hashOf,
  heading,
  pageTest,
  press,
  see,
} from "./harness.js";

const typeNumbers = (page, text) => page.getByLabel("Your own numbers").fill(text);
const answerOf = (page) => page.getByLabel("Your answer").inputValue();

pageTest(
  "a typed round and target outlast the choice of a game",
  handLink("1 2 3 4"),
  async (page) => {
    await typeNumbers(page, "25 50 75 100 3 6");
    await page.getByLabel("Target").fill("952");
    await choose(page, "Game", "Countdown");
    assert.equal(await hashOf(page), handLink("25 50 75 100 3 6", 952, "countdown"));

    await page.getByLabel("Target").fill("");
    await typeNumbers(page, "3 3 8 8");
    await choose(page, "Game", "The 24 game");
    assert.equal(await hashOf(page), handLink("3 3 8 8"));
  },
);

pageTest("an empty target is the one that it shows", handLink("1 2 3 4", 952), async (page) => {
  assert.equal(await page.getByLabel("Target").getAttribute("placeholder"), "24");
  await typeNumbers(page, "2 5 5 10");
  await press(page, "Solve");
  await see(page, "(5 − 2 ÷ 10) × 5 = 24");
  await typeNumbers(page, "3 3 8 8");
  await press(page, "Hint");
  await see(page, "Try 8 ÷ 3.");
});

pageTest(
  "a result may be tapped again, and so may the winning card",
  handLink("2 3 4 1"),
  async (page) => {
    await press(page, "Card 2", "Times", "Card 3", "Card 6", "Times", "Card 4", "Times");
    await button(page, "Card 1").dblclick();
    await press(page, "Card 24");
    assert.ok(await page.getByText("That’s right").isVisible());
  },
);

pageTest("a hint on an impossible hand says so after a step", handLink("1 1 1 1"), async (page) => {
  await press(page, "Card 1", "Plus");
  await page.locator(".card").nth(1).click();
  await press(page, "Hint");
  await see(page, "It is proved that these cards can’t make 24.");
});

pageTest(
  "the closest value is hinted at, and praised",
  handLink("2 3 4", 100, "countdown"),
  async (page) => {
    await press(page, "Card 2", "Times", "Card 3", "Hint");
    await see(page, "No solution: the closest is 24");
    await see(page, /Try (4 × 6|6 × 4)/);
    await press(page, "Times", "Card 4");
    await see(page, "As close as it gets");
    await press(page, "Restart");
    await answer(page, "4*3*2");
    await see(page, "nothing is nearer to 100 than 24");
    await answer(page, "4*3+2");
    await see(page, "It makes 14");
  },
);

pageTest("Check follows the working, also after Undo", handLink("1 2 3 4"), async (page) => {
  await press(page, "Card 1", "Plus", "Card 2", "Card 4", "Times", "Card 3", "Undo", "Check");
  await see(page, "True so far");
  await see(page, "which can still make 24");
  assert.equal(await answerOf(page), "1 + 2");
  await press(page, "Restart", "Card 1", "Divided by", "Card 2", "Check");
  await see(page, "It leaves 3, 4, 1/2");
});

pageTest("working is an answer", handLink("1 4 6 8"), async (page) => {
  await answer(page, "8-4=4\n4x6=24\n24x1=24");
  await see(page, "That’s right");
  await answer(page, "8-4=4 then 8x6=48");
  await see(page, "Step 2: 8 is used too many times");
});

pageTest("every listed solution can be seen", handLink("2 4 6 8"), async (page) => {
  await press(page, "List all");
  await heading(page, "distinct solutions");
  const count = Number(/\d+/.exec(await page.locator(".live h2").textContent()));
  assert.equal(await page.locator(".solutions li").count(), count);
  assert.ok(await page.locator(".solutions").evaluate((it) => it.scrollHeight <= it.clientHeight));
});

pageTest(
  "a hand has keys for signs and Undo, and starts again",
  handLink("1 2 3 4"),
  async (page) => {
    for (const [card, key] of [
      [1, "+"],
      [2, "*"],
      [4, "-"],
    ]) {
      await press(page, `Card ${card}`);
      await page.keyboard.press(key);
    }
    assert.deepEqual(await cardsOf(page), ["3", "12"]);
    await page.keyboard.press("Control+z");
    assert.deepEqual(await cardsOf(page), ["3", "3", "4"]);
    await press(page, "Restart");
    assert.deepEqual([await cardsOf(page), await answerOf(page)], [["1", "2", "3", "4"], ""]);
    await press(page, "Card 1", "Undo");
    assert.deepEqual(await cardsOf(page), ["3", "3", "4"]);
  },
);

pageTest(
  "what is typed outlasts a difficulty, and a used target ends with its hand",
  handLink("1 2 3 4"),
  async (page) => {
    await typeNumbers(page, "5 5 5 1");
    await choose(page, "Difficulty", "Easy");
    await press(page, "Solve");
    await page.locator(".expression").waitFor();
    assert.equal(await hashOf(page), handLink("5 5 5 1"));

    await typeNumbers(page, "25 50 75 100 3 6");
    await choose(page, "Game", "Countdown");
    await page.waitForURL(/hand=25,50,75,100,3,6&target=\d{3}&rules=countdown/);
    await page.getByLabel("Target").fill("952");
    await press(page, "Use this hand", "Deal");
    await page.waitForURL((url) => url.hash !== handLink("25 50 75 100 3 6", 952, "countdown"));
    assert.equal(await page.getByLabel("Target").inputValue(), "");
  },
);

pageTest(
  "a false claim earns no praise for coming close",
  handLink("2 3 4", 100, "countdown"),
  async (page) => {
    await answer(page, "2*3*4=100");
    await see(page, "Not quite");
  },
);
