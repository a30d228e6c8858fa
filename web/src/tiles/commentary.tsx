import type { JSX } from "preact";
import { counted } from "../text";
import type { Push } from "./engine/types";
import { placeOf } from "./puzzle";
import type { Game } from "./use-game";
import type { Hint } from "./use-hint";

interface Props {
  game: Game;
  hint?: Hint;
  hinting: boolean;
  swapping: boolean;
  held?: number;
}

/** As in "7 down". */
export function pushWords({ label, direction }: Push): string {
  return `${label} ${direction}`;
}

function comment({ game, hint, hinting, swapping, held }: Props): string {
  const { position, moves, replay, next } = game;
  if (swapping) {
    const label = held ? position.labels[position.tiles.indexOf(held)] : "the blank";
    if (held !== undefined) return `Now pick the tile to swap with ${label}.`;
    return `Pick two tiles to swap. ${position.whyUnsolvable ? "Not solvable" : "Solvable"} as it is.`;
  }
  if (replay && next) {
    const verb = next.letters.length > 1 ? "Push" : "Slide";
    return `${verb} ${pushWords(next)}. Move ${replay.index + 1} of ${replay.route.pushes.length}.`;
  }
  if (position.solved)
    return moves ? `Solved in ${counted(position.length, "move")}.` : "This board is at its goal.";
  if (position.whyUnsolvable) return "No moves can solve this board.";
  if (hint) {
    const tiles = hint.pushes.map((push) => push.label).join(", then ");
    const way = hint.optimal ? "" : " by this route";
    return `Slide ${tiles}. You are ${counted(hint.movesLeft, "move")} away${way}.`;
  }
  return hinting ? "Looking ahead…" : "Tap a tile to slide it, or use the arrow keys.";
}

/** The line under the board, and for screen readers, what the last move did. */
export function Commentary(props: Props): JSX.Element {
  const { position, replay, next } = props.game;
  const blank = placeOf(position.tiles.indexOf(0), position.width).toLowerCase();
  return (
    <div class="commentary" role="status" aria-live={replay?.playing ? "off" : "polite"}>
      <p id="board-message" class={next && !props.swapping ? "instruction" : undefined}>
        {comment(props)}
      </p>
      <p class="unseen">{`${counted(position.length, "move")} made. The blank is in ${blank}.`}</p>
    </div>
  );
}
