"""Usage: make.py KIND COUNT SOURCES FOLDER

Draws pictures of boards into FOLDER, with the typefaces and photographs under SOURCES, and prints a
line of JSON for each. KIND is numbers, pieces, photos, guesses, large or none. A picture that is
there already is kept, unless the scripts have changed.
"""

import json
import sys
import zlib
from pathlib import Path
from random import choice, randint, random, seed, uniform

import numpy as np
from boards import (
    cartoon,
    colour,
    font,
    in_one_style,
    ink_on,
    noise,
    numbered,
    photograph,
    pieces,
    to_image,
)
from PIL import Image, ImageDraw, ImageFilter, ImageOps

# Once a picture has guided a change to the reader, take a new seed before measuring.
SEED = 3
SIZES = [(3, 3)] * 4 + [(4, 4)] * 6 + [(5, 5)] * 4
SIZES += [(2, 2), (3, 2), (4, 3), (3, 5), (5, 4), (6, 6), (7, 7), (8, 8)]
SCREENS = [
    (390, 844),
    (720, 1280),
    (1080, 1920),
    (1280, 720),
    (1366, 768),
    (800, 600),
    (1920, 1080),
]
LABELS = ["Moves: {}", "{}", "Time 0:{}", "Level {}", "Best {}", "New game", "Shuffle", "15 Puzzle"]


def on_screen(board, screen, faces, photos, preview=None):
    """The board alone, or among a toolbar, buttons, scores and perhaps a preview."""
    ground = choice([(255, 255, 255), colour(), colour()])
    if random() < 0.2:
        return ImageOps.expand(board, choice([0, randint(2, 60)]), ground)
    screen = (max(screen[0], board.width), max(screen[1], board.height + 60))
    image = photograph(photos, screen) if random() < 0.12 else Image.new("RGB", screen, ground)
    draw, bar = ImageDraw.Draw(image), colour()
    x, y = randint(0, screen[0] - board.width), randint(50, screen[1] - board.height)
    draw.rectangle((0, 0, screen[0], 40), bar)
    draw.text((12, 10), "12:45   example.org/puzzle   87%", ink_on(bar), font(choice(faces), 17))
    taken = [(x - 8, y - 8, x + board.width + 8, y + board.height + 8)]

    def claim(box):
        is_free = all(
            box[0] > r or box[2] < left or box[1] > b or box[3] < t for left, t, r, b in taken
        )
        taken.extend([box] * is_free)
        return is_free

    if preview and random() < 0.5:
        small = ImageOps.scale(preview, uniform(0.25, 0.6) * board.width / preview.width)
        left, top = randint(0, screen[0] - small.width), randint(50, screen[1] - small.height)
        if claim((left, top, left + small.width, top + small.height)):
            image.paste(small, (left, top))
    for _ in range(randint(4, 24)):
        face, text = font(choice(faces), randint(12, 44)), choice(LABELS).format(randint(0, 59))
        place = (randint(0, screen[0]), randint(50, screen[1]))
        box = np.add(draw.textbbox(place, text, face), [-12, -8, 12, 8]).tolist()
        if claim(box):
            fill = choice([ground, colour()])
            draw.rounded_rectangle(box, choice([0, 8]), fill, choice([None, ink_on(fill)]))
            draw.text(place, text, ink_on(fill), face)
    image.paste(board, (x, y))
    return image


def in_photo(board, size, photos):
    """The board on a table, tilted, blurred, unevenly lit and noisy; and its corners, roughly."""
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    turn, scale = uniform(-0.3, 0.3), uniform(0.45, 0.62) * min(size) / max(board.size)
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    corners = (square - 0.5 + np.random.uniform(-0.11, 0.11, (4, 2))) * board.size * scale
    corners = corners @ rotation + np.divide(size, 2)
    rows = []
    for (x, y), (u, v) in zip(corners, square * board.size, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    matrix = np.linalg.solve(rows, (square * board.size).ravel()).tolist()
    seen = board.convert("RGBA").transform(
        size, Image.Transform.PERSPECTIVE, matrix, Image.Resampling.BILINEAR
    )
    image = photograph(photos, size)
    image.paste(seen, mask=seen)
    image = image.filter(ImageFilter.GaussianBlur(uniform(0.5, 2) * size[0] / 1100))
    light = uniform(0.7, 0.95) + 0.3 * noise(size, (3, 3))
    glare = 70 * np.maximum(noise(size, (5, 4)) - 0.3, 0)
    grain = uniform(1, 6) * np.random.default_rng(0).standard_normal((*size[::-1], 1), np.float32)
    corners += np.random.normal(0, 0.007 * scale * board.width, (4, 2))
    return to_image(np.asarray(image) * light + (glare + grain)), corners.round().astype(int)


def save(image, stem, kinds=("png", "jpg", "jpg", "webp")):
    path = f"{stem}.{choice(kinds)}"
    image.save(path, quality=randint(55, 95), compress_level=1, method=0)
    return path


def rescaled(image):
    scale = choice([1, 1, uniform(0.75, 1.2)])
    return image.resize((round(image.width * scale), round(image.height * scale)))


def differences(picture, width, height):
    """The root mean square difference between each two pieces, short of their rims."""
    levels = np.asarray(picture.resize((10 * width, 10 * height), Image.Resampling.BOX), float)
    cut = (
        levels.reshape(height, 10, width, 10, 3)[:, 1:-1, :, 1:-1]
        .swapaxes(1, 2)
        .reshape(width * height, -1)
    )
    return np.sqrt(((cut[:, None] - cut[None]) ** 2).mean(2)).round(1).tolist()


def make(kind, stem, faces, photos):
    width, height = choice([size for size in SIZES if kind != "guesses" or max(size) <= 4])
    screen, case = choice(SCREENS), {}
    room = round(min(screen) * uniform(0.45, 0.92))
    if kind == "numbers":
        board, tiles = numbered(width, height, faces, room)
        case["path"] = save(rescaled(on_screen(board, screen, faces, photos)), stem)
    elif kind == "none":
        image = on_screen(photograph(photos, (room, room)), screen, faces, photos)
        return {"path": save(image, stem), "width": 0, "tiles": []}
    elif kind in ("photos", "large"):
        board, tiles = numbered(width, height, faces, 640)
        image, corners = in_photo(board, (4000, 3000) if kind == "large" else (1100, 825), photos)
        case = {"path": save(image, stem, ["jpg"]), "corners": ",".join(map(str, corners.ravel()))}
    else:
        # Small tiles of flat colours, as in a game's window.
        is_game = kind == "pieces" and random() < 0.3
        step = randint(30, 48) if is_game else max(36, room // max(width, height))
        width, height = (5, 5) if is_game and random() < 0.7 else (width, height)
        piece = randint(40, 110)
        size = (width * piece, height * piece)
        picture = cartoon(size) if is_game or random() < 0.1 else photograph(photos, size)
        board, solved, tiles = pieces(picture, width, height, step)
        preview = picture if kind == "pieces" else None
        window, same_window = in_one_style(
            lambda each: on_screen(each, screen, faces, photos, preview), [board, solved]
        )
        case["path"] = save(rescaled(window), stem)
        case["differences"] = differences(picture, width, height)
        if kind == "pieces":
            shown = choice([picture] * 3 + [solved, same_window, None]) or on_screen(
                solved, screen, faces, photos
            )
            case["solved"] = save(shown, f"{stem}-solved")
    return {**case, "width": width, "tiles": tiles}


def main():
    kind, count, sources, folder = sys.argv[1:]
    files = sorted(path for path in Path(sources).rglob("*") if path.is_file())
    faces = [path for path in files if path.suffix in (".ttf", ".otf")]
    photos = [
        path for path in files if path.suffix in (".jpg", ".png") and path.stat().st_size > 100_000
    ]
    scripts = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    folder = Path(folder).resolve() / f"{zlib.crc32(b''.join(scripts)):08x}"
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(int(count)):
        stem = folder / f"{kind}-{number}"
        truth = stem.with_suffix(".json")
        if not truth.exists():
            seed(f"{SEED} {Path(sources).name} {kind} {number}")
            np.random.seed(randint(0, 2**31))
            truth.write_text(json.dumps(make(kind, stem, faces, photos)))
        print(truth.read_text(), flush=True)


if __name__ == "__main__":
    main()
