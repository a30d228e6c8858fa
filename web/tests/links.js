import assert from "node:assert/strict";
import { boardOf, cardsOf, enterBoard, hashOf, pageTest, press, see, visit } from "./harness.js";

// People have these links. Never change one: add a new version beside them.
const VERSION_1 = {
  named: "#tiles=1,2,3/4,5,6/7,0,8&goal=blank-last&v=1",
  custom: "#tiles=1,2,3/4,0,5&goal=1,2,3/0,4,5&v=1",
  blankFirst: "#tiles=1,0,2/3,4,5/6,7,8&goal=blank-first&v=1",
  snail: "#tiles=1,2,3/8,4,0/7,6,5&goal=snail&v=1",
  krypto: "#hand=2,1,2,2,3&target=24&rules=krypto&v=1",
  fractions: "#hand=1/2,-3,13,4&target=-5/2&rules=24&v=1",
  countdown: "#hand=25,50,75,100,3,6&target=952&rules=countdown&v=1",
};

pageTest("links of version 1 are read", VERSION_1.named, async (page) => {
  assert.equal(await boardOf(page), "1 2 3/4 5 6/7 0 8");
  await visit(page, VERSION_1.custom);
  await page.click("#tile-4");
  await see(page, "Solved in 1 move");
  await visit(page, VERSION_1.fractions);
  await see(page, "Make −5/2");
  const names = await page
    .locator(".card")
    .evaluateAll((cards) => cards.map((card) => card.ariaLabel));
  assert.deepEqual(names, ["Card 1/2", "Card -3", "Card 13", "Card 4"]);
  await visit(page, VERSION_1.countdown);
  await see(page, "Make 952");
  assert.equal(await page.getByLabel("Game").inputValue(), "Countdown");
});

pageTest("links of version 1 keep their goal and their rules", "", async (page) => {
  for (const [link, tile] of [
    [VERSION_1.blankFirst, "#tile-1"],
    [VERSION_1.snail, "#tile-4"],
  ]) {
    await visit(page, link);
    assert.equal(await hashOf(page), link);
    await page.click(tile);
    await see(page, "Solved in 1 move");
  }
  await visit(page, VERSION_1.krypto);
  await see(page, "Make 24");
  assert.equal(await page.locator(".card").count(), 5);
  assert.equal(await page.getByLabel("Game").inputValue(), "Krypto");
  assert.equal(await hashOf(page), VERSION_1.krypto);
});

pageTest(
  "links of version 1 are written and copied",
  "",
  async (page) => {
    await enterBoard(page, "123456708");
    assert.equal(await hashOf(page), VERSION_1.named);
    await enterBoard(page, "1 2 3/4 _ 5");
    await enterBoard(page, "1 2 3/_ 4 5", "Use as goal");
    assert.equal(await hashOf(page), VERSION_1.custom);
    await page.getByRole("link", { name: "24 & Countdown" }).click();
    await page.getByLabel("Your own numbers").fill("0.5 -3 K 4");
    await page.getByLabel("Target").fill("-2.5");
    await press(page, "Use this hand", "Copy link");
    await see(page, "Copied");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied, page.url().split("#")[0] + VERSION_1.fractions);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest(
  "Back returns to the last puzzle, and the other tab keeps the moves",
  VERSION_1.named,
  async (page) => {
    await press(page, "Scramble");
    await page.goBack();
    await page.getByRole("button", { name: "Tile 8, row 3, column 3" }).waitFor();
    assert.equal(await boardOf(page), "1 2 3/4 5 6/7 0 8");
    await page.click("#tile-8");
    await page.getByRole("link", { name: "24 & Countdown" }).click();
    await see(page, "Set up a hand");
    await page.getByRole("link", { name: "Sliding tiles" }).click();
    await see(page, "Solved in 1 move");
  },
);

pageTest("a damaged link gets a message", "", async (page) => {
  const damaged = [
    ["#hand=25,50,75,100,3,6&target=95", /cut short/],
    ["#tiles=1,2/3,0&goal=snail&v=3", /version 1 and 2/],
    ["#tiles=1,2/2,0&goal=snail&v=1", /2 is there twice/],
    ["#tiles=1,2/3,0&goal=%E0%A4%A&v=1", /goal/],
    ["#hand=1/2,3&target=5&rules=countdown&v=1", /not allowed/],
    ["#hand=4,4&target=1&rules=24&targets=1-9999&v=2", /200 targets/],
    [`#hand=${"1,".repeat(5000)}`, /longer/],
    ["#tiles=1,2/3,0&goal=snail&metric=far&v=2", /metric/],
  ];
  for (const [hash, cause] of damaged) {
    await visit(page, hash);
    const message = await page.getByRole("alert").textContent();
    assert.match(message, /This link is damaged/);
    assert.match(message, cause);
    assert.equal(await hashOf(page), hash);
  }
  await press(page, "Play the puzzle below instead");
  assert.match(await hashOf(page), /^#tiles=.*&v=1$/);
});

pageTest("a link opens with a sentence's punctuation after it", "", async (page) => {
  for (const ending of [".", ")", ").", "%29,", "!”"]) {
    await visit(page, VERSION_1.named + ending);
    assert.equal(await hashOf(page), VERSION_1.named);
  }
  await visit(page, `${VERSION_1.countdown}.`);
  await see(page, "Make 952");
});

pageTest("a hand's link that was cut short opens the hands' tab", "#hand=25,50,7", async (page) => {
  await see(page, "it may have been cut short");
  await see(page, "Set up a hand");
});

// People have these too.
const VERSION_2 = {
  labels: "#tiles=R,G%26,R/0,G%26,R&goal=R,G%26,R/G%26,R,0&metric=multi&v=2",
  free: "#tiles=1,2,0/4,5,3&goal=1,2,3/?,?,?&v=2",
  run: "#hand=4,4,4,4&target=1&rules=24&allow=root,join&targets=1-20&v=2",
};

pageTest("links of version 2 are read and written", "", async (page) => {
  for (const [link, tile] of [
    [VERSION_2.labels, "Tile R, row 2, column 3"],
    [VERSION_2.free, "Tile 3, row 2, column 3"],
  ]) {
    await visit(page, link);
    assert.equal(await hashOf(page), link);
    await press(page, tile);
    await see(page, "Solved in 1 move.");
  }
  await visit(page, VERSION_2.run);
  await see(page, "0 of 20 made");
  assert.deepEqual(await cardsOf(page), ["4", "4", "4", "4"]);
  assert.equal(await hashOf(page), VERSION_2.run);
});
