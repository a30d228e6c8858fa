/** The pieces of a board that was cut out of a picture. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { addressOf } from "../ui/image";
import type { Reading } from "./jobs";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Draws the piece of `cell` at the given column and row. */
function draw(context: Context, reading: Reading, cell: number, column: number, row: number) {
  const { image, width } = reading;
  const side = image.width / width;
  const [x, y] = [(cell % width) * side, Math.floor(cell / width) * side];
  context.putImageData(image, column * side - x, row * side - y, x, y, side, side);
}

export function Piece({ reading, cell }: { reading: Reading; cell: number }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const side = reading.image.width / reading.width;
  useLayoutEffect(
    () => draw(canvas.current!.getContext("2d")!, reading, cell, 0, 0),
    [reading, cell],
  );
  return <canvas ref={canvas} width={side} height={side} />;
}

/** The address of a picture that has the pieces in the order of their numbers in `tiles`. */
export function piecesInOrder(reading: Reading, tiles: number[]): Promise<string> {
  const { image, width } = reading;
  const canvas = new OffscreenCanvas(image.width, image.height);
  const context = canvas.getContext("2d")!;
  for (const [cell, tile] of tiles.entries()) {
    if (tile) draw(context, reading, cell, (tile - 1) % width, Math.floor((tile - 1) / width));
  }
  return addressOf(canvas);
}
