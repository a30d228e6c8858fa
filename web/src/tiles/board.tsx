import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Art, artStyle, pieceStyle } from "./art";
import { BoardTable } from "./board-table";
import type { Position } from "./engine/types";
import { placeOf } from "./puzzle";

const SLIDE_MS = 160;

interface Props {
  position: Position;
  hinted: number[];
  art?: Art;
  /** The moves that are made in a second, if it plays by itself. */
  speed?: number;
  /** Whether tiles are being swapped rather than slid, and the one that is picked up, if any. */
  swapping?: boolean;
  held?: number;
  onTile?: (tile: number) => void;
}

export function Board({
  position,
  hinted,
  art,
  speed,
  swapping,
  held,
  onTile,
}: Props): JSX.Element {
  const { width, height, tiles, labels, goal } = position;
  const slideMs = speed ? Math.min(1.5 * SLIDE_MS, 1000 / speed) : SLIDE_MS;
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
    else if (event.key === "Enter" || event.key === " ") onTile?.(tiles[cursor]!);
    else return;
    event.preventDefault();
  }

  // Elements stay in the tiles' order, since moving one in the document would end its animation.
  function drawTile(tile: number) {
    if (tile === 0 && !swapping) return null;
    const cell = tiles.indexOf(tile);
    const [column, row] = place(cell);
    const label = labels[cell]!;
    const hint = hinted.indexOf(tile) + 1;
    const name = `${tile ? `Tile ${label}` : "Blank"}, ${placeOf(cell, width).toLowerCase()}`;
    return (
      <div
        key={tile}
        id={`tile-${tile}`}
        class={tile ? "tile" : "tile blank"}
        role="button"
        aria-label={hint ? `${name}, hint ${hint}` : name}
        aria-pressed={swapping ? held === tile : undefined}
        data-home={goal[cell] === label || undefined}
        data-hint={hint || undefined}
        data-cursor={(swapping && cell === cursor) || undefined}
        style={{
          "--column": column,
          "--row": row,
          "--length": label.length,
          ...pieceStyle(art, position, label),
        }}
        onClick={() => {
          setCursor(cell);
          onTile?.(tile);
        }}
      >
        <span class="face">{tile > 0 && <span class="numeral">{label}</span>}</span>
      </div>
    );
  }

  return (
    <div class="tray" style={artStyle(art, position)}>
      <div
        class="board"
        role="application"
        aria-roledescription="board"
        aria-label={`${width} by ${height} board`}
        aria-describedby="board-message"
        aria-activedescendant={swapping ? `tile-${tiles[cursor]}` : undefined}
        tabIndex={0}
        data-solved={position.solved || undefined}
        data-picture={art ? true : undefined}
        style={{ "--slide": `${slideMs}ms` }}
        onKeyDown={swapping ? moveCursor : undefined}
      >
        {tiles.map((_, tile) => drawTile(tile))}
      </div>
      <div class="unseen">
        <BoardTable label="The board, row by row" labels={labels} width={width} />
      </div>
    </div>
  );
}
