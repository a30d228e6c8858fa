import type { JSX } from "preact";
import { counted } from "../text";
import type { Game } from "./use-game";
import type { Hint } from "./use-hint";

interface Props {
  game: Game;
  hint?: Hint;
  hinting: boolean;
  swapping: boolean;
  held?: number;
}

function comment({ game, hint, hinting, swapping, held }: Props): string {
  const { position, moves, replay } = game;
  if (swapping) {
    if (held !== undefined) return `Now pick the tile to swap with ${held || "the blank"}.`;
    return `Pick two tiles to swap. ${position.whyUnsolvable ? "Not solvable" : "Solvable"} as it is.`;
  }
  if (position.solved)
    return moves ? `Solved in ${counted(moves.length, "move")}.` : "This board is at its goal.";
  if (position.whyUnsolvable) return "No moves can solve this board.";
  if (replay?.playing) return "Playing the solution.";
  if (replay)
    return `Move ${replay.index} of ${replay.route.moves.length}. Slide a tile to take over.`;
  if (hint) {
    const way = hint.optimal ? "" : " by this route";
    return `Slide ${hint.tiles.join(", then ")}. You are ${counted(hint.movesLeft, "move")} away${way}.`;
  }
  return hinting ? "Looking ahead…" : "Tap a tile to slide it, or use the arrow keys.";
}

/** The line under the board, and for screen readers, what the last move did. */
export function Commentary(props: Props): JSX.Element {
  const { moves, position, replay } = props.game;
  const cell = position.tiles.indexOf(0);
  const [row, column] = [Math.floor(cell / position.width) + 1, (cell % position.width) + 1];
  return (
    <div class="commentary" role="status">
      <p id="board-message">{comment(props)}</p>
      {!replay?.playing && (
        <p class="unseen">{`${counted(moves.length, "move")} made. The blank is in row ${row}, column ${column}.`}</p>
      )}
    </div>
  );
}
