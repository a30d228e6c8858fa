import assert from "node:assert/strict";
import {
  answer,
  enterBoard,
  handLink,
  pageTest,
  press,
  tilesLink,
  upload,
  visit,
} from "./harness.js";

// Short and unbroken, so that the messages quote it whole.
const MARKUP = "<hr>";

async function assertStaysText(page, quoted = MARKUP) {
  await page.getByRole("alert").filter({ hasText: quoted }).waitFor();
  assert.equal(await page.locator("hr").count(), 0);
}

pageTest("markup in a board, a goal or a file's name stays text", "", async (page) => {
  await enterBoard(page, `1 2/${MARKUP} 0`);
  await assertStaysText(page);
  await enterBoard(page, MARKUP, "Use as goal");
  await assertStaysText(page, `goal "${MARKUP}`);
  const file = { name: `${MARKUP}.png`, mimeType: "image/png", buffer: Buffer.from(MARKUP) };
  await upload(page, "Add a picture", file);
  await assertStaysText(page, `${MARKUP}.png`);
});

pageTest(
  "markup in a hand, a target or an answer stays text",
  handLink("3 3 8 8"),
  async (page) => {
    await answer(page, MARKUP);
    await assertStaysText(page, "<");
    assert.equal(await page.getByLabel("Your answer").inputValue(), MARKUP);
    await page.getByLabel("Your own numbers").fill(`1 2 ${MARKUP}`);
    await press(page, "Use this hand");
    await assertStaysText(page);
    await page.getByLabel("Your own numbers").fill("1 2");
    await page.getByLabel("Target").fill(`3${MARKUP}`);
    await press(page, "Use this hand");
    await assertStaysText(page, `3${MARKUP}`);
  },
);

pageTest("markup in a link stays text", "", async (page) => {
  const links = [
    tilesLink(`1 2/${MARKUP} 0`),
    tilesLink("1 2/3 0", MARKUP),
    handLink(MARKUP),
    handLink("1", MARKUP),
    handLink("1", 1, MARKUP),
  ];
  for (const link of links) {
    await visit(page, link);
    await assertStaysText(page);
  }
});

pageTest(
  "markup as a tile's label stays text",
  tilesLink(`${MARKUP} a/a 0`, `a ${MARKUP}/a 0`),
  async (page) => {
    await press(page, "Free or alike tiles");
    assert.equal(await page.getByRole("button", { name: MARKUP }).count(), 2);
    assert.equal(await page.locator("hr").count(), 0);
  },
);
