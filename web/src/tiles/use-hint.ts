import { useEffect } from "preact/hooks";
import { sentence } from "../text";
import { useStateFor } from "../ui/use-state-for";
import type { TilesJob } from "./engine";
import { pushes } from "./engine/instant";
import type { Found, Push } from "./engine/types";
import type { TilePuzzle } from "./puzzle";
import type { Game } from "./use-game";

const TILES_MARKED = 3;

/** Past this many cells a shortest route is rarely proved, so a hint settles for a quick one. */
const CELLS_PROVED = 16;
const QUICK_SECONDS = 0.6;
const PROOF_SECONDS = 5;

export interface Hint {
  pushes: Push[];
  movesLeft: number;
  optimal: boolean;
}

/** The next tiles to slide. A route is kept while the player follows it, and found anew if not. */
export function useHint(
  puzzle: TilePuzzle,
  game: Game,
  job: TilesJob,
  wanted: boolean,
): Hint | undefined {
  const [plan, setPlan] = useStateFor<{ after: string; found: Found } | undefined>(
    puzzle,
    undefined,
  );
  const { moves, position } = game;
  const isOnRoute =
    plan && moves.startsWith(plan.after) && (plan.after + plan.found.moves).startsWith(moves);
  const isNeeded = wanted && !position.solved && !position.whyUnsolvable;

  useEffect(() => {
    if (!isNeeded || isOnRoute) return;
    const { goal, metric } = puzzle;
    const seconds = position.tiles.length > CELLS_PROVED ? QUICK_SECONDS : PROOF_SECONDS;
    const input = { board: position.board, goal, metric, effort: "auto", seconds } as const;
    job.start("Finding a hint", "solve", input, (found) => {
      if (found.status === "solved") setPlan({ after: moves, found });
      else job.fail(sentence(found.note));
    });
  }, [puzzle, moves, isNeeded]);

  if (!isNeeded || !isOnRoute) return undefined;
  const rest = pushes(puzzle, moves, plan.found.moves.slice(moves.length - plan.after.length));
  return {
    pushes: rest.slice(0, TILES_MARKED),
    movesLeft: rest.length,
    optimal: plan.found.optimal,
  };
}
