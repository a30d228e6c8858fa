/** The two ways for a player to settle what a picture shows. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { placeOf } from "../tiles/puzzle";
import { Button } from "../ui/button";
import type { Reading } from "./jobs";
import { Piece } from "./pieces";

/** The tile in each cell of the board, and of its goal. */
export interface Settled {
  tiles: number[];
  goal: number[];
}

interface Props {
  reading: Reading;
  settled: Settled;
  onChange: (settled: Settled) => void;
}

function swapped<Item>(items: Item[], first: number, second: number): Item[] {
  return items.with(first, items[second]!).with(second, items[first]!);
}

/** Each piece with the tile that it was read as. To choose another swaps the two. */
export function TileCheck({ reading, settled, onChange }: Props): JSX.Element {
  const { width, height, doubtful } = reading;
  const { tiles } = settled;
  const choices = [...new Set(tiles)].sort((first, second) => first - second);
  const choose = (cell: number, tile: number) =>
    onChange({ ...settled, tiles: swapped(tiles, cell, tiles.indexOf(tile)) });
  return (
    <>
      <p class="aside">
        {doubtful.includes(true)
          ? "Look at the ringed tiles, and change any number that is wrong."
          : "This is what was read. Tap a tile to change its number."}
      </p>
      <div class="cells pieces" style={{ "--width": width, "--height": height }}>
        {tiles.map((tile, cell) => (
          <div data-doubtful={doubtful[cell] || undefined}>
            <Piece reading={reading} cell={cell} />
            <span class="numeral" aria-hidden="true">
              {tile || "gap"}
            </span>
            <select
              aria-label={placeOf(cell, width) + (doubtful[cell] ? ", doubtful" : "")}
              value={tile}
              onChange={(event) => choose(cell, Number(event.currentTarget.value))}
            >
              {choices.map((choice) => (
                <option value={choice}>{choice || "gap"}</option>
              ))}
            </select>
          </div>
        ))}
      </div>
    </>
  );
}

/** The pieces as the finished picture. Each is numbered by the place that the player gives it. */
export function Arrange({ reading, settled, onChange }: Props): JSX.Element {
  const { width, height } = reading;
  const [held, setHeld] = useState<number | undefined>(undefined);
  const order = settled.goal.map((tile) => settled.tiles.indexOf(tile));
  const gap = settled.tiles.indexOf(0);

  function settle(order: number[], gap: number) {
    const pieces = order.filter((cell) => cell !== gap);
    const tiles = order.map((_, cell) => pieces.indexOf(cell) + 1);
    onChange({ tiles, goal: order.map((cell) => tiles[cell]!) });
    setHeld(undefined);
  }

  function tap(place: number) {
    if (held === undefined) setHeld(place);
    else settle(swapped(order, held, place), gap);
  }

  return (
    <>
      <p class="aside">Make the finished picture: tap two pieces to swap them.</p>
      <div class="cells pieces" style={{ "--width": width, "--height": height }}>
        {order.map((cell, place) => (
          <button
            type="button"
            aria-label={`${placeOf(place, width)}: ${cell === gap ? "the gap" : `piece ${cell + 1}`}`}
            aria-pressed={held === place}
            onClick={() => tap(place)}
          >
            <Piece reading={reading} cell={cell} />
            {cell === gap && <span class="numeral">gap</span>}
          </button>
        ))}
      </div>
      <Button unavailable={held === undefined} onClick={() => settle(order, order[held!]!)}>
        The picked piece is the gap
      </Button>
    </>
  );
}
