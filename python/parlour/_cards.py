"""The picture of a hand."""

from collections.abc import Iterable
from html import escape

_LETTER = 12
"""The width of a letter, in a monospaced type 20 high."""
_MARGIN = 10
_LONGEST = 80


def draw_hand(numbers: Iterable[object], target: object, *lines: str | None) -> str:
    """An SVG of the cards and the target, above those of `lines` that have text."""
    shapes, left = [], _MARGIN
    cards = [(number, "#f7eedc") for number in numbers] + [(target, "#f6b13d")]
    for place, (number, colour) in enumerate(cards, 1):
        if place == len(cards):
            shapes.append(_text("→", left + 6, 49, "#ffffff"))
            left += 34
        label = _shortened(str(number))
        width = _LETTER * max(len(label), 2) + 24
        shapes.append(
            f'<rect x="{left}" y="{_MARGIN}" width="{width}" height="64" rx="7" fill="{colour}"/>'
        )
        shapes.append(_text(label, left + (width - _LETTER * len(label)) // 2, 49, "#233142"))
        left += width + _MARGIN
    width, height = left, 64 + 2 * _MARGIN
    for line in map(_shortened, filter(None, lines)):
        shapes.append(_text(line, _MARGIN, height + 18, "#ffffff"))
        width, height = max(width, _LETTER * len(line) + 2 * _MARGIN), height + 30
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="monospace" font-size="20">'
        f'<rect width="{width}" height="{height}" rx="10" fill="#233142"/>{"".join(shapes)}</svg>'
    )


def _shortened(text: str) -> str:
    start = "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST])
    return start + "…" * (len(text) > _LONGEST)


def _text(text: str, x: int, y: int, colour: str) -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}">{escape(text)}</text>'
