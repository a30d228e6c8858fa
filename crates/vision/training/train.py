"""Usage: train.py FONTS OUTPUT. Trains the network that src/numbers/network.rs runs."""

import random
import sys
from pathlib import Path

import numpy as np
from samples import HEIGHT, NO_NUMBER, WIDTH, families, sample

SAMPLES, EPOCHS, BATCH, HIDDEN = 160_000, 14, 200, 160
FIRST, LAST = slice(0, 12), slice(12, 22)
rng = np.random.default_rng(1)


def pooling(length: int) -> np.ndarray:
    """Each pixel's share in each zone of four."""
    distances = np.arange(length)[None] - (np.arange(length // 4)[:, None] * 4 + 1.5)
    return np.maximum(0, 1 - abs(distances) / 4).astype(np.float32)


def features(patches: np.ndarray, aspects: np.ndarray) -> np.ndarray:
    """The same as `features` in network.rs, after adding noise and grain."""
    count = len(patches)
    strength = rng.random((count, 1, 1), np.float32) ** 3
    grain = rng.standard_normal((count, HEIGHT // 2, WIDTH // 2), np.float32)
    patches = patches + 0.1 * strength * grain.repeat(2, 1).repeat(2, 2)
    rim = np.hstack([patches[:, 0], patches[:, -1], patches[:, 1:-1, 0], patches[:, 1:-1, -1]])
    ground = np.median(rim, 1)[:, None, None]
    ink = (patches - ground) / np.maximum(patches.max((1, 2), keepdims=True) - ground, 1e-3)
    ink = np.clip(ink, 0.15, 0.85)
    x, y = np.zeros_like(ink), np.zeros_like(ink)
    x[:, 1:-1, 1:-1] = ink[:, 1:-1, 2:] - ink[:, 1:-1, :-2]
    y[:, 1:-1, 1:-1] = ink[:, 2:, 1:-1] - ink[:, :-2, 1:-1]
    straight = [x - abs(y), -x - abs(y), y - abs(x), -y - abs(x)]
    slanting = [1.4 * np.minimum(a, b) for a in (x, -x) for b in (y, -y)]
    zones = [pooling(HEIGHT) @ np.maximum(way, 0) @ pooling(WIDTH).T for way in straight + slanting]
    zones = np.stack(zones, -1).reshape(count, -1)
    zones = 8 * np.sqrt(zones / (zones.sum(1, keepdims=True) + 1e-6))
    return np.hstack([zones, 2 * np.log(aspects)[:, None], np.ones((count, 1))]).astype(np.float32)


def errors(scores: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """The gradient of the cross-entropy."""
    odds = np.exp(scores - scores.max(1, keepdims=True))
    odds /= odds.sum(1, keepdims=True)
    odds[np.arange(len(odds)), classes] -= 1
    return odds


def train(inputs: np.ndarray, first: np.ndarray, last: np.ndarray) -> list[np.ndarray]:
    """One hidden layer, by AdamW with dropout."""
    shapes = [(inputs.shape[1], HIDDEN), (HIDDEN, LAST.stop)]
    layers = [rng.standard_normal(shape, np.float32) / shape[0] ** 0.5 for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    batches = [b for _ in range(EPOCHS) for b in rng.permutation(len(inputs)).reshape(-1, BATCH)]
    for step, batch in enumerate(batches):
        given = inputs[batch]
        hidden = np.maximum(given @ layers[0], 0)
        hidden *= (rng.random(hidden.shape, np.float32) > 0.1) / np.float32(0.9)
        scores = hidden @ layers[1]
        is_number = (first[batch] != NO_NUMBER)[:, None]
        wrong = np.hstack(
            [
                errors(scores[:, FIRST], first[batch]),
                errors(scores[:, LAST], last[batch]) * is_number,
            ]
        )
        gradients = [given.T @ (wrong @ layers[1].T * (hidden > 0)), hidden.T @ wrong]
        rate = 0.004 * min(step / 200, 1 - step / len(batches))
        for layer, mean, square, gradient in zip(layers, means, squares, gradients, strict=True):
            mean += 0.1 * (gradient + 1e-9 - mean)
            square += 0.01 * (gradient**2 + 1e-12 - square)
            layer -= rate * (mean / np.sqrt(square) + 0.05 * layer)
    return layers


def main() -> None:
    random.seed(1)
    faces, chunks = families(Path(sys.argv[1])), []
    for _ in range(SAMPLES // 500):
        drawn = zip(*(sample(faces) for _ in range(500)), strict=True)
        patches, aspects, first, last = map(np.array, drawn)
        chunks.append((features(patches, aspects), first, last))
    inputs, first, last = map(np.concatenate, zip(*chunks, strict=True))
    kept = 4000
    layers = train(inputs[kept:], first[kept:], last[kept:])
    scores = np.maximum(inputs[:kept] @ layers[0], 0) @ layers[1]
    is_right = scores[:, FIRST].argmax(1) == first[:kept]
    is_right &= (scores[:, LAST].argmax(1) == last[:kept]) | (first[:kept] == NO_NUMBER)
    print(f"{is_right.mean():.2%} right of {kept} samples that were kept aside")
    with Path(sys.argv[2]).open("wb") as output:
        for weights in (weights for layer in layers for weights in layer.T):
            scale = max(abs(weights).max(), 1e-6) / 127
            output.write(np.array(scale, "<f4").tobytes())
            output.write(np.round(weights / scale).astype(np.int8).tobytes())


if __name__ == "__main__":
    main()
