import assert from "node:assert/strict";
import { answer, button, cardsOf, handLink, hashOf, pageTest, press, see } from "./harness.js";

pageTest(
  "a typed answer gets the checker's verdict and reason",
  handLink("1 2 7 7"),
  async (page) => {
    await answer(page, "7*7/2*1");
    await see(page, "It makes 49/2, not 24.");
    await answer(page, "(7×7 − 1) ÷ 2 = 24");
    await see(page, "That’s right");
  },
);

pageTest(
  "cards and signs are tapped, with hints that follow",
  handLink("3 3 8 8"),
  async (page) => {
    await press(page, "Card 3", "Plus", "Card 8", "Hint");
    await see(page, "A dead end");
    await press(page, "Undo", "Hint");
    await see(page, "Try 8 ÷ 3.");
    await press(page, "Card 8", "Divided by", "Card 3", "Hint");
    await see(page, "Try 3 − (8/3).");
    await press(page, "Card 3", "Minus", "Card 8/3", "Card 8", "Divided by", "Card 1/3");
    await see(page, "That’s right");
    assert.equal(await page.getByLabel("Your answer").inputValue(), "8 ÷ (3 − (8 ÷ 3))");
  },
);

pageTest(
  "the elegant solution has steps, and all are listed",
  handLink("2 5 5 10"),
  async (page) => {
    await press(page, "Solve");
    await see(page, "(5 − 2 ÷ 10) × 5 = 24");
    assert.deepEqual(await page.locator(".steps b").allTextContents(), ["1/5", "24/5", "24"]);
    await page.getByLabel("Your own numbers").fill("1 2 3 4");
    await press(page, "Use this hand", "List all");
    await see(page, "distinct solutions");
    const solutions = await page.locator(".solutions li").allTextContents();
    assert.ok(solutions.length >= 3);
    for (const solution of solutions) {
      await answer(page, solution);
      await see(page, "That’s right");
    }
  },
);

pageTest("a hand with no solution says so", handLink("1 1 1 1"), async (page) => {
  await press(page, "Solve");
  await see(page, "No solution");
});

pageTest(
  "Countdown keeps its own rules",
  handLink("1 2 3 4 5 6", 999, "countdown"),
  async (page) => {
    await press(page, "Card 1", "Divided by", "Card 2");
    await see(page, "these rules allow only");
    assert.equal((await cardsOf(page)).length, 6);
    await press(page, "Solve");
    await see(page, "No solution: the closest is 960");
    await page.getByLabel("Your own numbers").fill("1 2 3 4 5 6 = 30");
    await press(page, "Use this hand", "Card 5", "Times", "Card 6");
    await see(page, "That’s right");
  },
);

pageTest("hands are dealt by game and difficulty", handLink("1 1 1 1"), async (page) => {
  await page.getByLabel("Difficulty").selectOption("Expert");
  await page.waitForURL((url) => url.hash !== handLink("1 1 1 1"));
  await page.getByLabel("Game").selectOption("Countdown");
  await page.waitForURL(/rules=countdown/);
  assert.equal((await cardsOf(page)).length, 6);
  await press(page, "Solve");
  await see(page, "The most elegant solution");
});

pageTest(
  "large numbers keep every digit",
  handLink("9007199254740993 1", "9007199254740994"),
  async (page) => {
    await press(page, "Solve");
    await see(page, "1 + 9007199254740993 = 9007199254740994");
    assert.match(await hashOf(page), /=9007199254740993,/);
  },
);

pageTest(
  "a worksheet has a difficulty, and is all that is printed",
  handLink("3 3 8 8"),
  async (page) => {
    await press(page, "Worksheet");
    await page.getByRole("dialog").getByLabel("Difficulty").selectOption("Hard");
    const sheet = page.frameLocator("iframe");
    await see(sheet, "hard · sheet");
    assert.equal(await sheet.locator(".puzzles li").count(), 12);
    await page.evaluate(() => (window.print = () => (document.title = "Sent to the printer")));
    await press(page, "Print");
    assert.equal(await page.title(), "Sent to the printer");

    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator(".puzzles li:visible").count(), 12);
    assert.ok(await page.getByText("Answer key").isVisible());
    assert.equal(await page.locator("dialog:visible, .stage:visible").count(), 0);
    const pages = (await page.pdf()).toString("latin1").match(/\/Type\s*\/Page\b/g);
    assert.equal(pages.length, 2);

    await page.emulateMedia({ media: "screen" });
    await press(page, "Close");
    await button(page, "Print").waitFor({ state: "detached" });
    assert.equal(await page.locator("#printout").count(), 0);
  },
);
