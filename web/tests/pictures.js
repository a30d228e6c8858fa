import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  button,
  example,
  GOAL,
  hashOf,
  heading,
  pageTest,
  press,
  see,
  seeBoard,
  tilesLink,
  upload,
} from "./harness.js";

const BOARD = "4 1 3/7 2 6/0 5 8";

/** Pastes or drops a file on the page. */
function hand(page, how, path) {
  return page.evaluate(
    ([how, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "mine.png", { type: "image/png" }));
      const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      document.body.dispatchEvent(new (how === "paste" ? ClipboardEvent : DragEvent)(how, options));
    },
    [how, [...readFileSync(path)]],
  );
}

/** A picture of a 3x3 board, 300 pixels a side, turned by `angle` about the middle of 500. */
async function drawn(page, labels, angle = 0) {
  const address = await page.evaluate(
    ([labels, angle]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 500, height: 500 });
      const pen = canvas.getContext("2d");
      Object.assign(pen, { fillStyle: "#567", font: "600 56px Outfit", textAlign: "center" });
      pen.fillRect(0, 0, 500, 500);
      pen.translate(250, 250);
      pen.rotate(angle);
      for (const [cell, label] of labels.entries()) {
        const [x, y] = [100 * (cell % 3) - 150, 100 * Math.floor(cell / 3) - 150];
        pen.fillStyle = label ? "#eee" : "#234";
        pen.fillRect(x + 3, y + 3, 94, 94);
        pen.fillStyle = "#111";
        if (label) pen.fillText(label, x + 50, y + 70);
      }
      return canvas.toDataURL();
    },
    [labels, angle],
  );
  const buffer = Buffer.from(address.split(",")[1], "base64");
  return { name: "drawn.png", mimeType: "image/png", buffer };
}

const styleOf = (element, part, name) =>
  element.evaluate((it, [part, name]) => getComputedStyle(it, part)[name], [part, name]);

for (const how of ["paste", "drop"]) {
  pageTest(
    `a screenshot is read after a ${how}, and followed on its own pieces`,
    "",
    async (page) => {
      const sent = [];
      page.on("request", (request) => request.method() !== "GET" && sent.push(request.url()));
      await hand(page, how, example("screenshot.png"));
      await press(page, "Use this board");
      await seeBoard(page, BOARD);
      await press(page, "Solve");
      await see(page, "Slide 7 down");
      assert.match(
        await styleOf(page.locator("#tile-7 .face"), "::before", "backgroundImage"),
        /blob:/,
      );
      assert.deepEqual(sent, []);
      assert.equal(await hashOf(page), tilesLink(BOARD));
    },
  );
}

pageTest("a photo at an angle is read once its corners are placed", "", async (page) => {
  const angle = 0.6;
  await press(page, "From a picture");
  await page.locator("dialog input[capture]").waitFor({ state: "attached" });
  await upload(page, "Take a photo", await drawn(page, [4, 1, 3, 7, 2, 6, 0, 5, 8], angle));
  await page.locator("dialog :is(.cells, .bad)").first().waitFor();
  const frame = await page.locator(".photo").boundingBox();
  for (const [corner, name] of ["Top left", "Top right", "Bottom right", "Bottom left"].entries()) {
    const turn = angle + ((corner - 1.5) * Math.PI) / 2;
    const [x, y] = [Math.cos(turn), Math.sin(turn)].map((part) => 0.5 + 0.3 * Math.SQRT2 * part);
    await button(page, `${name} corner`).hover();
    await page.mouse.down();
    await page.mouse.move(frame.x + x * frame.width, frame.y + y * frame.height);
    await page.mouse.up();
  }
  await page.keyboard.press("ArrowLeft");
  await press(page, "Use this board");
  await seeBoard(page, BOARD);
});

pageTest("doubtful cells are ringed, and corrected", "", async (page) => {
  await press(page, "From a picture");
  await upload(page, "Choose a picture", await drawn(page, [4, 1, 8, 7, 2, 6, 0, 5, 8]));
  await see(page, "Look at the ringed tiles");
  await page.getByLabel("Row 1, column 3, doubtful").selectOption("8");
  await see(page, "No solution, as it stands");
  await page.getByLabel("Row 3, column 3, doubtful").selectOption("8");
  await press(page, "Confirm and use");
  await seeBoard(page, BOARD);
});

pageTest("pieces are matched with the solved picture", "", async (page) => {
  await hand(page, "drop", example("pieces.png"));
  await upload(page, "Add the solved picture", example("solved.png"));
  await press(page, "Use this board");
  await seeBoard(page, "4 1 3/7 1 6/0 5 8");
  await press(page, "Solve");
  await heading(page, "6 moves");
});

pageTest("without it, the player arranges them by eye", "", async (page) => {
  const piece = (cell) => page.getByRole("button", { name: new RegExp(`: piece ${cell}$`) });
  await hand(page, "drop", example("pieces.png"));
  await see(page, "the order is a guess");
  await press(page, "Arrange by eye");
  await page.getByRole("button", { name: "Row 1, column 1: piece 1" }).waitFor();
  await piece(7).click();
  await press(page, "The picked piece is the gap");
  for (const [place, cell] of [2, 5, 3, 1, 8, 6, 4, 9].entries()) {
    await page.locator(".pieces button").nth(place).click();
    await piece(cell).click();
  }
  await button(page, "Top left corner").press("ArrowRight");
  await press(page, "Confirm and use");
  await seeBoard(page, BOARD);
  assert.equal(await hashOf(page), tilesLink(BOARD));
});

pageTest("what is no picture, or shows no puzzle, is named", "", async (page) => {
  await press(page, "From a picture");
  await upload(page, "Choose a picture", {
    name: "a.png",
    mimeType: "image/png",
    buffer: Buffer.from("a"),
  });
  await see(page, "“a.png” can’t be read as a picture");
  await upload(page, "Choose a picture", await drawn(page, []));
  await see(page, "No sliding puzzle was found");
});

pageTest(
  "a picture on the tiles hides no ring, and shows in the goal",
  tilesLink(GOAL),
  async (page) => {
    const face = (tile) => page.locator(`#tile-${tile} .face`);
    const edge = async (tile) => {
      const { x, y, height } = await face(tile).boundingBox();
      return page.screenshot({ clip: { x: x + 1, y: y + height / 2, width: 2, height: 2 } });
    };
    await page.click("#tile-15");
    await upload(page, "Add a picture", example("solved.png"));
    await button(page, "Remove picture").waitFor();
    assert.match(
      await styleOf(page.locator(".goal td").first(), "::before", "backgroundImage"),
      /blob:/,
    );
    await page.evaluate(() => scrollTo(0, 0));
    const [plain, plainFirst] = [await edge(15), await edge(1)];
    await press(page, "Hint");
    await see(page, "Slide 15.");
    assert.notDeepEqual(await edge(15), plain);
    await button(page, "Swap tiles").press("Enter");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await page.evaluate(() => scrollTo(0, 0));
    assert.notDeepEqual(await edge(1), plainFirst);
    await press(page, "Remove picture");
    assert.equal(await styleOf(face(6), "::before", "backgroundImage"), "none");
  },
);
