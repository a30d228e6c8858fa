/** On a small screen, results and Cancel are in view, and buttons stay under the finger. */

import assert from "node:assert/strict";
import {
  button,
  handLink,
  HARD_5X5,
  pageTest,
  press,
  tilesLink,
  TWENTY_EIGHT_MOVES,
  visit,
} from "./harness.js";

/** Fails unless `element` is wholly on the screen, with nothing over its middle. */
async function assertInView(element) {
  await element.first().waitFor();
  const fault = await element.first().evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight + 1) return `it spans ${top} to ${bottom}`;
    const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return element.contains(over) || over.contains(element) ? "" : `${over.outerHTML} covers it`;
  });
  assert.equal(fault, "", `${element}`);
}

/** Presses buttons, and fails if that moves Undo or leaves a result out of view. */
async function pressAndSee(page, names, ...results) {
  const before = await button(page, "Undo").boundingBox();
  await press(page, ...names);
  for (const result of results) await assertInView(result);
  assert.deepEqual(await button(page, "Undo").boundingBox(), before, `after ${names}`);
}

for (const [width, height] of [
  [390, 664],
  [1366, 625],
]) {
  const options = { viewport: { width, height } };

  pageTest(
    `tiles fit ${width}x${height}`,
    tilesLink(TWENTY_EIGHT_MOVES),
    async (page) => {
      const board = page.locator(".board");
      await pressAndSee(page, ["Hint"], page.getByText("28 moves away"), board);
      await pressAndSee(
        page,
        ["Solve"],
        page.getByText("Optimal", { exact: true }),
        button(page, "Play"),
        board,
      );
      await pressAndSee(page, ["Step forward", "Undo"], page.getByText("Move 1 of 28"));

      await visit(page, tilesLink(HARD_5X5));
      await pressAndSee(page, ["Solve"], button(page, "Cancel"), page.locator(".badge"));
      await press(page, "Prove the shortest");
      await assertInView(button(page, "Cancel"));
    },
    options,
  );

  pageTest(
    `hands fit ${width}x${height}`,
    "",
    async (page) => {
      for (const link of [handLink("3 6 8 9"), handLink("25 50 75 100 3 6", 952, "countdown")]) {
        await visit(page, link);
        await pressAndSee(page, ["Hint"], page.getByText("Try "));
        await pressAndSee(
          page,
          ["Card 3", "Times", "Card 6", "Check"],
          page.getByText("It leaves"),
        );
        await pressAndSee(page, ["Undo", "Solve"], page.locator(".expression"));
      }
    },
    options,
  );
}
