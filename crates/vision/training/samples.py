"""Numbers, and marks that aren't numbers, as the reader cuts them from a picture."""

import random
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

WIDTH, HEIGHT, MARGIN = 32, 24, 2
# The classes of the first digit, after 0 to 9.
ONE_DIGIT, NO_NUMBER = 10, 11
# Letters that pass for digits, such as O and l, are left out.
LETTERS = "ACEFHKLMNPRUVWXYacdefhkmnprtuvwxy#%&+<=>?@*"
NOT_ORDINARY = ("math", "initials", "_i.", "_k.", "hairline", "chorus", "allsc")
CANVAS = (128, 80)


def families(folder: Path) -> list[list[Path]]:
    """The faces of each package. TeX Gyre holds many unrelated families, so it counts as four."""
    found = []
    for package in sorted(folder.iterdir()):
        faces = [
            face
            for face in sorted(package.rglob("*.[ot]tf"))
            if face.is_file() and not any(word in face.name.lower() for word in NOT_ORDINARY)
        ]
        upright = [face for face in faces if "italic" not in face.name.lower()]
        found += [faces + upright * 2] * (4 if "texgyre" in package.name else 1)
    return found


@cache
def glyph(face: Path, character: str) -> Image.Image:
    image = Image.new("L", CANVAS)
    ImageDraw.Draw(image).text((30, 56), character, 255, ImageFont.truetype(face, 46), "ls")
    left, _, right, _ = image.getbbox() or (0, 0, 1, 1)
    return image.crop((left, 0, right, CANVAS[1]))


def written(face: Path, text: str) -> Image.Image:
    glyphs = [glyph(face, character) for character in text]
    gap = random.randint(-1, 8) + random.randint(0, 7) * text.count("1")
    image = Image.new("L", CANVAS)
    left = (CANVAS[0] - sum(each.width + gap for each in glyphs)) // 2
    for each in glyphs:
        image.paste(255, (left, 0), each)
        left += each.width + gap
    return image


def not_a_number(face: Path) -> Image.Image:
    kind = random.randrange(8)
    if kind < 2:
        return written(face, "".join(random.choices(LETTERS, k=random.randint(1, 2))))
    if kind == 2:
        return written(
            face,
            "".join(random.sample([random.choice(LETTERS), "0123456789"[random.randrange(10)]], 2)),
        )
    if kind < 5:
        side = random.randint(3, 7)
        noise = Image.frombytes("L", (side, side), random.randbytes(side * side))
        blot = noise.resize((random.randint(24, 70), 40), Image.Resampling.BICUBIC)
        image = Image.new("L", CANVAS)
        image.paste(
            blot.point([min(255, max(0, 4 * level - 400)) for level in range(256)]), (30, 20)
        )
        return image
    # A tile, its outline, or the hole in a digit.
    image = Image.new("L", CANVAS)
    draw, half = ImageDraw.Draw(image), random.randint(26, 36)
    number = written(face, str(random.randrange(1, 64)))
    if kind == 5:
        draw.ellipse((64 - random.randint(7, 24), 20, 64 + random.randint(7, 24), 60), 255)
        return image
    box, radius = (64 - half, 40 - half, 64 + half, 40 + half), random.randint(0, half - 1)
    if kind == 6:
        draw.rounded_rectangle(box, radius, 255)
        return ImageChops.subtract(image, number)
    draw.rounded_rectangle(box, radius, None, 255, random.randint(1, 4))
    return ImageChops.add(image, number)


def worn(image: Image.Image) -> Image.Image:
    """At another size, slant, weight and sharpness."""
    shrink = random.choice([1, 1, 2, 2, 3, 4])
    turn, shear, stretch = random.gauss(0, 0.04), random.gauss(0, 0.06), random.uniform(0.85, 1.2)
    a, b, d = stretch, turn + shear, -turn
    matrix = (a, b, 64 - 64 * a - 40 * b + random.random() * 4, d, 1, random.random() * 4 - 64 * d)
    image = image.transform(CANVAS, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    if random.random() < 0.25:
        image = image.filter(ImageFilter.BoxBlur(random.uniform(0.5, 1.5))).point(BOLDER)
    image = image.reduce(shrink)
    if random.random() < 0.4:
        image = image.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 2.4) / shrink))
    return image


BOLDER = [min(255, 4 * level) for level in range(256)]


def cut(image: Image.Image) -> tuple[np.ndarray, float] | None:
    """The patch around the ink, as `patch` in network.rs cuts it, and the ink's aspect."""
    levels = np.asarray(image)
    ink = levels > levels.max() * random.uniform(0.25, 0.6)
    columns, rows = np.flatnonzero(ink.any(0)), np.flatnonzero(ink.any(1))
    if len(rows) < 5:
        return None
    width, height = columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0]
    x, y = columns[0] + width / 2, rows[0] + height / 2
    across = max(width, height / 2) / 2 * WIDTH / (WIDTH - 2 * MARGIN)
    down = height / 2 * HEIGHT / (HEIGHT - 2 * MARGIN)
    box = [x - across, y - down, x + across, y + down]
    box = [edge + random.gauss(0, 0.015 * height) for edge in box]
    if min(box) < 0 or box[2] > image.width or box[3] > image.height:
        return None
    patch = image.resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR, tuple(box))
    return np.asarray(patch, np.float32) / levels.max(), width / height


def sample(faces: list[list[Path]]) -> tuple[np.ndarray, float, int, int]:
    """A patch, its aspect, and the classes of its first and last digits."""
    while True:
        face, chance, last = (
            random.choice(random.choice(faces)),
            random.random(),
            random.randrange(10),
        )
        if chance < 0.2:
            first, image = NO_NUMBER, not_a_number(face)
        elif chance < 0.45:
            first, image = ONE_DIGIT, written(face, str(last))
        else:
            first = random.choice([*range(10), 1, 1, 1, 1, 2, 2, 3, 4, 5])
            image = written(face, f"{first}{last}")
        if found := cut(worn(image)):
            return *found, first, last
