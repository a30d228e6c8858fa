import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Position } from "../engine/types";
import { BoardTable } from "./board-table";

interface Props {
  position: Position;
  hinted: number[];
  picture?: string;
  slideMs: number;
  /** Whether tiles are being swapped rather than slid, and the one that is picked up, if any. */
  swapping: boolean;
  held?: number;
  onTile: (tile: number) => void;
}

export function Board({
  position,
  hinted,
  picture,
  slideMs,
  swapping,
  held,
  onTile,
}: Props): JSX.Element {
  const { width, height, tiles, goal } = position;
  const [cursor, setCursor] = useState(0);
  const place = (cell: number) => [cell % width, Math.floor(cell / width)] as const;

  function moveCursor(event: KeyboardEvent) {
    const strides: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -width,
      ArrowDown: width,
    };
    const stride = strides[event.key];
    if (stride) setCursor((cursor + stride + tiles.length) % tiles.length);
    else if (event.key === "Enter" || event.key === " ") onTile(tiles[cursor]!);
    else return;
    event.preventDefault();
  }

  // Elements stay in the tiles' order, since moving one in the document would end its animation.
  function drawTile(tile: number) {
    if (tile === 0 && !swapping) return null;
    const cell = tiles.indexOf(tile);
    const [column, row] = place(cell);
    const [homeColumn, homeRow] = place(goal.indexOf(tile));
    const hint = hinted.indexOf(tile) + 1;
    const name = `${tile ? `Tile ${tile}` : "Blank"}, row ${row + 1}, column ${column + 1}`;
    return (
      <div
        key={tile}
        id={`tile-${tile}`}
        class={tile ? "tile" : "tile blank"}
        role="button"
        aria-label={hint ? `${name}, hint ${hint}` : name}
        aria-pressed={swapping ? held === tile : undefined}
        data-home={goal[cell] === tile || undefined}
        data-hint={hint || undefined}
        data-cursor={(swapping && cell === cursor) || undefined}
        style={{
          "--column": column,
          "--row": row,
          "--home-column": homeColumn,
          "--home-row": homeRow,
        }}
        onClick={() => {
          setCursor(cell);
          onTile(tile);
        }}
      >
        <span class="face">{tile > 0 && <span class="numeral">{tile}</span>}</span>
      </div>
    );
  }

  return (
    <div class="tray" style={{ "--width": width, "--height": height }}>
      <div
        class="board"
        role="application"
        aria-roledescription="board"
        aria-label={`${width} by ${height} board`}
        aria-describedby="board-message"
        aria-activedescendant={swapping ? `tile-${tiles[cursor]}` : undefined}
        tabIndex={0}
        data-solved={position.solved || undefined}
        data-picture={picture ? true : undefined}
        style={{ "--slide": `${slideMs}ms`, "--picture": picture ? `url("${picture}")` : "none" }}
        onKeyDown={swapping ? moveCursor : undefined}
      >
        {tiles.map((_, tile) => drawTile(tile))}
      </div>
      <div class="unseen">
        <BoardTable label="The board, row by row" tiles={tiles} width={width} />
      </div>
    </div>
  );
}
