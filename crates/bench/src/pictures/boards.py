"""Boards of numbered tiles and of picture tiles, in many styles."""

import colorsys
from functools import cache
from random import choice, getstate, randint, random, randrange, sample, setstate, uniform

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFont, ImageOps

font = cache(ImageFont.truetype)


def colour(lightness=None, hue=None):
    lightness = uniform(0.05, 0.95) if lightness is None else lightness
    parts = colorsys.hls_to_rgb(random() if hue is None else hue, lightness, uniform(0, 0.9))
    return tuple(round(255 * part) for part in parts)


def shade(rgb, change):
    return tuple(min(255, max(0, level + change)) for level in rgb)


def ink_on(ground):
    is_dark = np.dot(ground, [0.3, 0.59, 0.11]) < 125
    return colour(uniform(0.88, 1) if is_dark else uniform(0, 0.18))


def noise(size, cells):
    """Smooth noise from -1 to 1."""
    levels = Image.fromarray(np.random.uniform(-1, 1, cells[::-1]).astype(np.float32))
    return np.asarray(levels.resize(size, Image.Resampling.BICUBIC))[..., None]


def to_image(levels):
    return Image.fromarray(np.clip(levels, 0, 255).astype(np.uint8))


def surface(size, rgb, finish):
    if finish == "wood":
        return to_image(rgb + 16 * noise(size, (3, 30)) + 9 * noise(size, (7, size[1] // 2)))
    if finish == "shaded":
        return to_image(rgb + np.linspace(28, -28, size[1])[:, None, None] * np.ones((size[0], 1)))
    return Image.new("RGB", size, rgb)


def bevel(tile, depth):
    draw, (w, h) = ImageDraw.Draw(tile, "RGBA"), tile.size
    inner = [(w - depth, depth), (depth, depth), (depth, h - depth)]
    draw.polygon([(0, h), (0, 0), (w, 0), *inner], (255, 255, 255, 110))
    inner[1] = (w - depth, h - depth)
    draw.polygon([(0, h), (w, h), (w, 0), *inner], (0, 0, 0, 110))


def lay_out(tiles, width, pitch, gutter, ground, radius):
    """A framed board of tiles, each an image or None."""
    frame = choice([0, 0, randint(1, 4), round(pitch[0] * uniform(0.05, 0.25))])
    size = (width * pitch[0] + gutter, len(tiles) // width * pitch[1] + gutter)
    board = surface(size, ground, choice(["flat", "flat", "flat", "wood"]))
    mask = Image.new("L", (2 * (pitch[0] - gutter), 2 * (pitch[1] - gutter)))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 2 * radius, 255)
    for cell, tile in enumerate(tiles):
        if tile:
            place = (cell % width * pitch[0] + gutter, cell // width * pitch[1] + gutter)
            board.paste(tile, place, mask.reduce(2))
    return ImageOps.expand(board, frame, choice([ground, colour()]))


def numbered(width, height, faces, room):
    """A board of at most `room` pixels a side, and its tiles."""
    tiles = sample(range(width * height), width * height)
    step = max(30, min(220, room // max(width, height)))
    pitch = (step, choice([step] * 5 + [round(step * uniform(0.75, 1.1))]))
    gutter = choice([0, 1, 2, round(step * uniform(0.02, 0.1))])
    size = (pitch[0] - gutter, pitch[1] - gutter)
    finish, edge = choice(["flat", "flat", "shaded", "wood"]), choice(["none", "line", "bevel"])
    scheme, base = choice(["one", "one", "two", "rows", "fringe"]), colour()
    if finish == "wood":
        scheme, base = "one", shade((190, 140, 85), randint(-70, 40))
    palette = [colour(uniform(0.4, 0.75), at / 8) for at in range(8)]
    is_in_corner = step > 60 and random() < 0.08
    face = font(
        choice(faces), max(13, round(size[1] * (0.25 if is_in_corner else uniform(0.3, 0.62))))
    )
    has_shadow, inks, images = random() < 0.15, {}, []
    for tile in tiles:
        row, column = divmod(max(tile - 1, 0), width)
        schemes = {"one": base, "two": [base, palette[0]][tile % 2], "rows": palette[row]}
        ground = schemes.get(scheme, palette[min(row, column)])
        image, ink = surface(size, ground, finish), inks.setdefault(ground, ink_on(ground))
        draw = ImageDraw.Draw(image)
        if edge == "line":
            draw.rectangle((0, 0, size[0] - 1, size[1] - 1), None, ink, 1 + step // 90)
        elif edge == "bevel":
            bevel(image, 1 + step // 16)
        x, y, anchor = (
            (step // 8, step // 12, "la") if is_in_corner else (size[0] / 2, size[1] / 2, "mm")
        )
        if has_shadow:
            draw.text((x + step / 50, y + step / 50), str(tile), shade(ground, -60), face, anchor)
        draw.text((x, y), str(tile), ink, face, anchor)
        images.append(image if tile else None)
    radius = 0 if edge == "line" else choice([0, 0.08, 0.2, 0 if is_in_corner else 0.48]) * size[1]
    return lay_out(images, width, pitch, gutter, choice([base, colour(), colour()]), radius), tiles


@cache
def opened(path):
    image = Image.open(path)
    image.draft("RGB", (1200, 900))
    image = image.convert("RGB")
    image.thumbnail((1200, 1200))
    return image


def photograph(paths, size):
    """A part of one of the pictures."""
    image = opened(choice(paths))
    scale = min(image.width / size[0], image.height / size[1]) * uniform(0.65, 0.999)
    w, h = size[0] * scale, size[1] * scale
    x, y = uniform(0, image.width - w), uniform(0, image.height - h)
    return image.resize(size, Image.Resampling.BILINEAR, (x, y, x + w, y + h))


def cartoon(size):
    """A figure in a few flat colours, on a ground that leaves some pieces plain."""
    image, colours = Image.new("RGB", size, colour()), [colour() for _ in range(5)]
    draw, outline = ImageDraw.Draw(image), choice([None, (10, 10, 10)])
    for _ in range(randint(14, 40)):
        middle, reach = np.random.uniform(0.15, 0.85, 2), uniform(0.05, 0.3)
        points = (middle + np.random.uniform(-reach, reach, (randint(3, 5), 2))) * size
        if random() < 0.3:
            draw.ellipse((*points.min(0), *points.max(0)), choice(colours), outline, 2)
        else:
            draw.polygon([tuple(point) for point in points], choice(colours), outline)
    return image


def in_one_style(draw, subjects):
    """Draws each subject with the same random choices."""
    state, grain = getstate(), np.random.get_state()
    for subject in subjects:
        setstate(state)
        np.random.set_state(grain)
        yield draw(subject)


def pieces(picture, width, height, step):
    """A shuffled board of the picture's pieces, the same board solved, and the first's tiles."""
    count, gutter = width * height, choice([0, 0, 1, 2, round(step * uniform(0.03, 0.1))])
    edge, radius = choice(["none", "none", "line", "bevel"]), choice([0, 0, 0.1]) * step
    # A gutter either covers the rim of each piece, or the pieces shrink to make room for it.
    side, hidden = step - gutter, choice([0, gutter])
    lit = picture.resize(
        (width * (side + hidden), height * (side + hidden)), Image.Resampling.LANCZOS
    )
    lit = ImageEnhance.Brightness(lit).enhance(choice([1, uniform(0.75, 1.15)]))
    images = [None]
    for home in range(count - 1):
        x, y = (at * (side + hidden) + hidden // 2 for at in (home % width, home // width))
        images.append(lit.crop((x, y, x + side, y + side)))
        if edge == "line":
            ImageDraw.Draw(images[-1]).rectangle((0, 0, side - 1, side - 1), None, (30, 30, 30))
        elif edge == "bevel":
            bevel(images[-1], 1 + step // 24)
    tiles, ground = (
        solvable(width, height),
        choice([(0, 0, 0), (255, 255, 255), colour(), colour()]),
    )
    board, solved = in_one_style(
        lambda order: lay_out(
            [images[tile] for tile in order], width, (step, step), gutter, ground, radius
        ),
        [tiles, [*range(1, count), 0]],
    )
    return board, solved, tiles


def solvable(width, height):
    """A walk from the goal, now and then a short one."""
    tiles, blank = [*range(1, width * height), 0], width * height - 1
    for _ in range(choice([40, 2000, 2000, 2000, 2001])):
        dx, dy = [(1, 0), (-1, 0), (0, 1), (0, -1)][randrange(4)]
        x, y = blank % width + dx, blank // width + dy
        if 0 <= x < width and 0 <= y < height:
            tiles[blank], tiles[y * width + x], blank = tiles[y * width + x], 0, y * width + x
    return tiles
