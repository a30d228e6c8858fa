"""Usage: examples.py FOLDER. Draws the manual's pictures, in Pillow's typeface Aileron (CC0)."""

import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

TILES = [4, 1, 3, 7, 2, 6, 0, 5, 8]
SIDE, GUTTER = 80, 4


def window(faces: list[Image.Image]) -> Image.Image:
    image = Image.new("RGB", (380, 330), "#eef0f4")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(16)
    draw.rectangle((0, 0, 380, 34), "#2b3245")
    draw.text((12, 8), "8 Puzzle", "white", font)
    draw.text((292, 60), "Moves 12\nBest 31", "#2b3245", font)
    draw.rectangle((20, 54, 275, 309), "#2b3245")
    for cell, tile in enumerate(TILES):
        if tile:
            x, y = (GUTTER + at * (SIDE + GUTTER) for at in (cell % 3, cell // 3))
            image.paste(faces[tile - 1], (20 + x, 54 + y))
    return image


def numbered(tile: int) -> Image.Image:
    face = Image.new("RGB", (SIDE, SIDE), "#f2b950")
    ImageDraw.Draw(face).text((40, 40), str(tile), "#2b3245", ImageFont.load_default(42), "mm")
    return face


def landscape() -> Image.Image:
    """Its first two pieces are plain sky."""
    image = Image.new("RGB", (3 * SIDE, 3 * SIDE), "#8fc7ee")
    draw = ImageDraw.Draw(image)
    draw.ellipse((172, 36, 232, 96), "#ffe066")
    draw.polygon([(0, 150), (60, 90), (110, 135), (140, 105), (240, 170), (0, 240)], "#77809a")
    draw.ellipse((-80, 150, 330, 380), "#5aa552")
    draw.polygon([(95, 240), (20, 240), (120, 152), (132, 152)], "#d9c08a")
    draw.ellipse((165, 120, 215, 185), "#24613a")
    return image


def main() -> None:
    solved = landscape()
    homes = [(x * SIDE, y * SIDE) for y in range(3) for x in range(3)]
    pieces = window([solved.crop((x, y, x + SIDE, y + SIDE)) for x, y in homes])
    screenshot = window([numbered(tile) for tile in range(1, 9)])
    for name, image in {"screenshot": screenshot, "pieces": pieces, "solved": solved}.items():
        image.quantize(64).save(Path(sys.argv[1]) / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
